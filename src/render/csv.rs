//! The CSV tables. Columns have the names of the JSON fields, flattened where those nest.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::words;
use crate::model::{Evidence, Ref, Text};
use crate::report::Report;

/// One of the report's tables.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Table {
    /// One row for each cause
    Incidents,
    /// One for each match of a rule
    Findings,
    /// One for each container
    Containers,
    /// One for each condition
    Conditions,
    /// One for each start, exit, transition and warning
    Timeline,
    /// One for each object, with its health
    Objects,
    /// One for each shape of error in the logs, the most unusual first
    Errors,
    /// One for each file of the input, with what it was read as
    Files,
}

const SUBJECT: &str = "subject_kind subject_namespace subject_name subject_group";
const EVIDENCE: &str = "evidence_file evidence_line evidence_time evidence_text";
const CONTAINERS: &str = "namespace pod container role workload image node pod_status ready restart_count state reason exit_code started_at \
    finished_at last_reason last_exit_code last_started_at last_finished_at exit_meaning";

fn first(evidence: &[Evidence]) -> impl Serialize {
    let first = evidence.first();
    (
        first.map(|first| &first.file),
        first.map(|first| first.line),
        first.and_then(|first| first.time),
        first.map(|first| &first.text),
    )
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(";")
}

fn path(id: &Ref) -> String {
    [Some(&*id.kind), id.namespace(), Some(&*id.name)].into_iter().flatten().collect::<Vec<_>>().join("/")
}

impl Report {
    /// Writes one table as CSV.
    pub fn write_table(&self, table: Table, out: &mut dyn Write) -> io::Result<()> {
        match table {
            Table::Incidents => {
                let columns = format!(
                    "rule title severity state {SUBJECT} affected {EVIDENCE} explanation remedy confidence explained first_seen last_seen fingerprint new findings episode chain changes spread links"
                );
                write_rows(&columns, &self.incidents, out, |row| {
                    let rules: std::collections::BTreeSet<&Text> =
                        row.findings.iter().map(|finding| &finding.rule).collect();
                    let what = (
                        &row.rule,
                        &row.title,
                        row.severity,
                        row.state,
                        &row.subject,
                        joined(row.affected.iter().map(path)),
                        first(&row.evidence),
                    );
                    let how =
                        (&row.explanation, &row.remedy, row.confidence, row.explained, row.first_seen, row.last_seen);
                    let chain = joined(row.chain.iter().map(|link| link.text.to_string()));
                    (
                        what,
                        how,
                        &row.fingerprint,
                        row.new,
                        joined(rules.into_iter().map(Text::to_string)),
                        &row.episode,
                        chain,
                        joined(row.changes.iter().map(|change| change.text.to_string())),
                        joined(row.spread.iter().map(|step| format!("{}>{}", path(&step.cause), path(&step.effect)))),
                        joined(row.links.iter().map(Text::to_string)),
                    )
                })
            }
            Table::Findings => write_rows(
                &format!(
                    "rule title severity state {SUBJECT} container count first_seen last_seen {EVIDENCE} incident"
                ),
                &self.findings,
                out,
                |row| {
                    (
                        &row.rule,
                        &row.title,
                        row.severity,
                        row.state,
                        &row.subject,
                        &row.container,
                        row.count,
                        row.first_seen,
                        row.last_seen,
                        first(&row.evidence),
                        &row.incident,
                    )
                },
            ),
            Table::Containers => write_rows(CONTAINERS, &self.containers, out, |row| row),
            Table::Conditions => write_rows(
                "kind namespace name type status reason message last_transition_time",
                &self.conditions,
                out,
                |row| row,
            ),
            Table::Timeline => write_rows(
                "time kind namespace name type summary condition from to trouble file line incident",
                &self.timeline,
                out,
                |row| row,
            ),
            Table::Objects => write_rows("group kind namespace name health", &self.objects, out, |row| row),
            Table::Errors => {
                let columns =
                    format!("namespace workload container node count first_seen last_seen text signs {EVIDENCE}");
                write_rows(&columns, &self.errors, out, |row| {
                    let place = (&row.namespace, &row.workload, &row.container, &row.node);
                    let signs = words::signs(row, ";");
                    (place, row.count, row.first_seen, row.last_seen, &row.text, signs, first(&row.evidence))
                })
            }
            Table::Files => write_rows("file bytes read_as reason", &self.files, out, |row| row),
        }
    }
}

/// `columns` are separated by spaces, and `cells` gives a row's values in their order.
pub fn write_rows<'a, T: Sync, C: Serialize>(
    columns: &str,
    rows: &'a [T],
    out: &mut dyn Write,
    cells: impl Fn(&'a T) -> C + Sync,
) -> io::Result<()> {
    writeln!(out, "{}", columns.replace(' ', ","))?;
    let text = |rows: &'a [T]| -> csv::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.serialize(cells(row)))?;
        defuse(writer.into_inner().map_err(|error| error.into_error())?)
    };
    for wave in rows.chunks(1 << 14) {
        wave.par_chunks(512)
            .map(text)
            .collect::<csv::Result<Vec<_>>>()?
            .iter()
            .try_for_each(|text| out.write_all(text))?;
    }
    Ok(())
}

/// A spreadsheet runs a cell that starts like a formula, unless it has an apostrophe before it. Numbers stay numbers.
fn defuse(text: Vec<u8>) -> csv::Result<Vec<u8>> {
    let is_sign = |byte: u8| (byte == b'=') | (byte == b'+') | (byte == b'-') | (byte == b'@');
    let opens_cell = |byte: u8| (byte == b',') | (byte == b'"') | (byte == b'\n');
    let any_inside = text
        .iter()
        .zip(text.iter().skip(1))
        .fold(false, |any, (before, byte)| any | opens_cell(*before) & is_sign(*byte));
    if !any_inside && !text.first().copied().is_some_and(is_sign) {
        return Ok(text);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in csv::ReaderBuilder::new().has_headers(false).from_reader(&text[..]).records() {
        let is_formula = |cell: &str| cell.bytes().next().is_some_and(is_sign) && cell.parse::<i64>().is_err();
        writer.write_record(
            record?.iter().map(|cell| if is_formula(cell) { format!("'{cell}") } else { cell.to_owned() }),
        )?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}
