//! `kubopsy show`: everything that a dump says about one object.

mod find;
mod own;
mod related;

pub use find::{ancestors, find, find_all, find_typed, split};

use super::resource::DEFINITION_FIELDS;
use super::shown::Masker;
use crate::graph::{Graph, USED_FIELDS};
use crate::model::{Object, Ref, Text};
use crate::render::terminal::{BOLD, DIM, RESET, Screen};
use crate::render::words;
use crate::report::Report;
use crate::scan::Window;
use crate::snapshot::Snapshot;

/// The paths to read beside those of the diagnosis.
pub fn fields() -> Vec<&'static str> {
    [&DEFINITION_FIELDS[..], &USED_FIELDS, &own::SETTINGS].concat()
}

/// The text about one object, as it is built. It has colour codes.
struct Page<'s, 'a> {
    id: &'s Ref,
    object: Option<&'a Object>,
    snapshot: &'s Snapshot<'a>,
    report: &'s Report,
    /// Most of the text comes from the snapshot and not from the report, so the values of Secrets are still in it.
    masker: Masker,
    screen: Screen,
    text: String,
}

impl Page<'_, '_> {
    fn section(&mut self, title: &str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.text.push_str(&format!("\n{BOLD}{title}{RESET}\n{}\n", lines.join("\n").trim_end()));
        }
    }

    /// A text from the dump after a label, on a few lines.
    fn row(&self, label: &str, text: &str) -> Vec<String> {
        self.screen.paragraph((&format!("  {label}  "), DIM), (&self.masker.text(text), ""), 4)
    }

    fn place(&self, file: &str, line: usize) -> Text {
        Text::name(&format!("{}:{line}", words::short_path(file, self.report)))
    }

    /// ` -n shop`, or nothing.
    fn namespace_flag(&self) -> String {
        self.id.namespace().map(|namespace| format!(" -n {namespace}")).unwrap_or_default()
    }
}

pub fn page(id: &Ref, snapshot: &Snapshot, report: &Report, window: Window, screen: Screen) -> String {
    let masker = Masker { secrets: report.identifiers.secret_masker(), keeps_managed_fields: false };
    let mut page = Page { id, object: snapshot.get(id), snapshot, report, masker, screen, text: String::new() };
    page.heading();
    page.incidents();
    page.containers();
    page.conditions();
    page.status();
    page.settings();
    page.related(&Graph::new(snapshot));
    page.events(window);
    page.findings();
    page.errors();
    page.ends_of_logs();
    page.further();
    page.text
}
