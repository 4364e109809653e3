//! The tables under the causes. Each puts trouble first and stops at a cap, which the page states.

use std::cmp::Reverse;
use std::fmt::Write;

use foldhash::HashSet;
use minijinja::HtmlEscape;
use serde::Serialize;

use super::axis::second;
use super::blame::Blame;
use super::{Key, address, best, key, key_of};
use crate::model::{Kind, State, Text, Time};
use crate::render::words;
use crate::report::Report;
use crate::snapshot::Health;

/// The most rows of a table.
const ROWS: usize = 500;
/// The most characters of a message in a cell.
const LONGEST: usize = 300;
/// The most rows of errors. Those further down are routine.
const ERRORS: usize = 50;

#[derive(Serialize)]
pub struct Table {
    title: &'static str,
    about: &'static str,
    /// The file of `--out-dir` that has every row.
    file: &'static str,
    columns: &'static [&'static str],
    /// HTML, with the dump's text escaped.
    rows: String,
    shown: usize,
    total: usize,
}

/// Writes cells. Their end tags are optional in HTML, and would be a fifth of the page.
struct Cells<'a> {
    html: String,
    report: &'a Report,
}

impl Cells<'_> {
    fn text(&mut self, text: &str) -> &mut Self {
        // Only a long name may wrap.
        self.html.push_str(if text.len() > 28 { "<td class=list>" } else { "<td>" });
        _ = write!(self.html, "{}", HtmlEscape(text));
        self
    }

    fn maybe(&mut self, text: &Option<Text>) -> &mut Self {
        self.text(text.as_deref().unwrap_or_default())
    }

    fn message(&mut self, text: &str) -> &mut Self {
        let short = (text.len() > LONGEST).then(|| words::shorten(text, LONGEST));
        _ = write!(self.html, "<td class=long>{}", HtmlEscape(short.as_deref().unwrap_or(text)));
        self
    }

    fn number(&mut self, number: Option<impl Into<i128>>) -> &mut Self {
        self.html.push_str("<td class=n>");
        _ = number.map(|number| write!(self.html, "{}", number.into()));
        self
    }

    fn time(&mut self, time: Option<Time>) -> &mut Self {
        self.html.push_str("<td class=time>");
        self.html.extend(time.map(second));
        self
    }

    fn cause(&mut self, number: Option<usize>) -> &mut Self {
        self.html.push_str("<td class=n>");
        if let Some(number) = number {
            let fingerprint = HtmlEscape(&self.report.incidents[number - 1].fingerprint);
            _ = write!(self.html, "<a href=\"#{fingerprint}\">{number}</a>");
        }
        self
    }

    fn object(&mut self, object: Key, text: &str) -> &mut Self {
        _ = write!(self.html, "<td class=list><a href=\"#{}\">{}</a>", address(object), HtmlEscape(text));
        self
    }

    fn source(&mut self, file: &str, line: usize) -> &mut Self {
        _ = write!(self.html, "<td class=path>{}:{line}", HtmlEscape(words::short_path(file, self.report)));
        self
    }
}

fn table<T>(
    report: &Report,
    [title, about, file]: [&'static str; 3],
    columns: &'static [&'static str],
    (rows, total): (Vec<T>, usize),
    fill: impl Fn(&mut Cells, &T),
) -> Table {
    let mut cells = Cells { html: String::with_capacity(rows.len() * 400), report };
    for row in &rows {
        cells.html.push_str("\n<tr>");
        fill(&mut cells, row);
    }
    Table { title, about, file, columns, rows: cells.html, shown: rows.len(), total }
}

pub fn all(report: &Report, blame: &Blame) -> Vec<Table> {
    let tables = [exit_codes(report), conditions(report), findings(report, blame), errors(report)];
    tables.into_iter().filter(|table| table.total > 0).collect()
}

fn state(state: Option<State>) -> &'static str {
    match state {
        Some(State::Active) => "active",
        Some(State::Recovered) => "recovered",
        None => "not borne out",
    }
}

fn exit_codes(report: &Report) -> Table {
    table(
        report,
        ["Exit codes", "The latest exit of each container that failed or restarted.", "containers.csv"],
        &["Code", "Reason", "Meaning", "Containers"],
        best(words::exit_codes(report).into_iter(), ROWS, |_| ()),
        |cells, exit| {
            cells.number(Some(exit.code)).maybe(&exit.reason.cloned()).message(exit.meaning.map_or("", |text| text));
            cells.number(Some(exit.containers as u64));
        },
    )
}

fn conditions(report: &Report) -> Table {
    let unwell = report.objects.iter().filter(|object| matches!(object.health, Health::Degraded | Health::Progressing));
    let unwell: HashSet<_> = unwell.map(|object| key(&object.kind, &object.namespace, &object.name)).collect();
    let rows = report.conditions.iter().filter_map(|row| {
        let is_unwell = unwell.contains(&key(&row.kind, &row.namespace, &row.name));
        (is_unwell || row.kind == Kind::Node).then_some((row, is_unwell))
    });
    table(
        report,
        ["Conditions", "Of objects that were degraded or progressing, then of the other nodes.", "conditions.csv"],
        &["Kind", "Namespace", "Name", "Type", "Status", "Reason", "Since", "Message"],
        best(rows, ROWS, |(row, is_unwell)| (!is_unwell, row.kind == Kind::Pod)),
        |cells, (row, _)| {
            cells.text(&row.kind).maybe(&row.namespace).object(key(&row.kind, &row.namespace, &row.name), &row.name);
            cells.text(&row.condition).maybe(&row.status).maybe(&row.reason).time(row.last_transition_time);
            cells.message(row.message.as_deref().unwrap_or_default());
        },
    )
}

fn findings(report: &Report, blame: &Blame) -> Table {
    table(
        report,
        [
            "Findings",
            "Every match of a rule. One that its object's state does not bear out is in no incident.",
            "findings.csv",
        ],
        &["Cause", "Severity", "State", "Title", "Where", "Count", "Last seen", "Rule", "Source"],
        best(report.findings.iter(), ROWS, |finding| Reverse((finding.state, finding.severity))),
        |cells, it| {
            cells.cause(blame.of_fingerprint(&it.incident)).text(it.severity.name()).text(state(it.state));
            cells.message(&it.title).object(key_of(&it.subject), &it.subject.to_string());
            cells.number(Some(it.count)).time(it.last_seen).text(&it.rule);
            match it.evidence.first() {
                Some(quoted) => cells.source(&quoted.file, quoted.line),
                None => cells.text(""),
            };
        },
    )
}

fn errors(report: &Report) -> Table {
    table(
        report,
        ["Errors", "Each shape of error in the logs, the most unusual first.", "errors.csv"],
        &["Namespace", "Workload or node", "Container", "Count", "Last seen", "Error", "Signs", "Source"],
        (report.errors.iter().take(ERRORS).collect(), report.errors.len()),
        |cells, row| {
            cells.maybe(&row.namespace).maybe(&row.owner().cloned()).maybe(&row.container).number(Some(row.count));
            cells.time(row.last_seen).message(&row.text).text(&words::signs(row, ", "));
            for quoted in &row.evidence {
                cells.source(&quoted.file, quoted.line);
            }
        },
    )
}
