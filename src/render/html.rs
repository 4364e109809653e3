//! One self-contained page.

use std::io::{self, Write};

use crate::report::Report;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(
        super::templates::render("report.html", include_str!("../../reports/templates/report.html"), &report.summary)?
            .as_bytes(),
    )
}
