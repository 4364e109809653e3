//! Writes a report for people and for programs. A renderer sees only the report, whose text is already masked.

mod csv;
pub mod evidence;
pub mod files;
mod html;
pub mod json;
mod junit;
mod markdown;
mod prometheus;
mod spread;
pub mod story;
pub mod templates;
pub mod terminal;
pub mod turn;
pub mod words;

use std::io::{self, Write};

pub use csv::Table;
pub use csv::write_rows;

use crate::report::Report;

/// A way to write a report.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// One screen for a terminal
    Summary,
    /// A post-mortem to paste into a ticket
    #[value(alias = "md")]
    Markdown,
    /// One self-contained page with a drawn timeline
    Html,
    /// Everything, for programs
    Json,
    /// One table
    Csv,
    /// A test suite in which each active incident is a failure
    Junit,
    /// Gauges for node_exporter's textfile collector
    Prometheus,
}

impl Report {
    /// Writes the report. As CSV, that is the findings table; see [`Report::write_table`] for the others.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Summary => {
                let mut plain = anstream::StripStream::new(Vec::new());
                terminal::summary(self, terminal::Screen::PLAIN, &mut plain)?;
                out.write_all(&plain.into_inner())
            }
            Format::Markdown => markdown::write(self, out),
            Format::Html => html::write(self, out),
            Format::Json => json::write(self, out),
            Format::Csv => self.write_table(Table::Findings, out),
            Format::Junit => junit::write(self, out),
            Format::Prometheus => prometheus::write(self, out),
        }
    }
}
