//! One self-contained page. The template lays it out; what grows with the cluster is capped first and written
//! directly, because a template is too slow for thousands of cells.

mod axis;
mod causes;
mod chart;
mod lanes;
mod tables;

use std::io::{self, Write};

use minijinja::context;
use minijinja::value::Serde;

use super::{templates, words};
use crate::model::{GapKind, Kind, Text};
use crate::report::{Report, Sighting};

const TEMPLATE: &str = concat!(
    include_str!("../../../reports/templates/head.html"),
    include_str!("../../../reports/templates/report.html")
);
/// The most gaps, notes, or ignored or earlier incidents that are listed.
const LISTED: usize = 50;

/// An object as the report's rows name it: kind, namespace and name.
type Key<'a> = (&'a str, Option<&'a str>, &'a str);

fn key<'a>(kind: &'a Kind, namespace: &'a Option<Text>, name: &'a Text) -> Key<'a> {
    (kind, namespace.as_deref(), name)
}

/// The `most` items of the lowest rank, in that order, and how many there were. Ties keep their order.
fn best<T, R: Ord>(items: impl Iterator<Item = T>, most: usize, rank: impl Fn(&T) -> R) -> (Vec<T>, usize) {
    let mut ranked: Vec<_> = items.enumerate().map(|(at, item)| ((rank(&item), at), item)).collect();
    let total = ranked.len();
    if total > most {
        ranked.select_nth_unstable_by(most, |a, b| a.0.cmp(&b.0));
        ranked.truncate(most);
    }
    ranked.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    (ranked.into_iter().map(|(_, item)| item).collect(), total)
}

/// The first of the baseline's incidents, and how many are left out.
fn earlier(sightings: &[Sighting]) -> minijinja::Value {
    let row = |it: &Sighting| (it.severity, words::shorten(&it.title, 240), it.subject.to_string(), it.observed_at);
    let rows: Vec<_> = sightings.iter().take(LISTED).map(row).collect();
    context! { rows => Serde(rows), more => sightings.len().saturating_sub(LISTED) }
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let blame = causes::Blame::new(report);
    let (gaps, gap_count) = best(report.gaps.iter(), LISTED, |gap| (gap.file.is_some(), gap.kind == GapKind::Missing));
    let gaps: Vec<_> = gaps
        .iter()
        .map(|gap| (gap.kind, gap.file.as_ref().map(|file| words::short_path(file, report)), &gap.reason))
        .collect();
    let ignored: Vec<_> =
        report.ignored.iter().take(LISTED).map(|it| (&it.title, it.subject.to_string(), &it.reason)).collect();
    let view = context! {
        style => include_str!("../../../reports/templates/page.css"),
        script => include_str!("../../../reports/templates/page.js"),
        version => env!("CARGO_PKG_VERSION"),
        title => words::title(report),
        scope => words::scope(&report.scope),
        verdict => words::verdict(report),
        resolved => earlier(&report.resolved),
        unobserved => earlier(&report.unobserved),
        incomplete => report.is_incomplete(),
        captured_at => Serde(report.captured_at),
        captured_at_source => Serde(&report.captured_at_source),
        inputs => Serde(&report.inputs[..report.inputs.len().min(LISTED)]),
        input_count => report.inputs.len(),
        summary => Serde(&report.summary),
        cluster_id => Serde(&report.cluster.id),
        versions => Serde(&report.cluster.versions),
        openshift => Serde(&report.cluster.openshift),
        nodes_known => report.objects.iter().any(|object| object.kind == Kind::Node),
        causes => Serde(causes::describe(report)),
        cause_count => report.incidents.len(),
        chart => Serde(chart::draw(report, &blame)),
        tables => Serde(tables::all(report, &blame)),
        gaps => Serde(gaps),
        gap_count => gap_count,
        notes => Serde(&report.notes[..report.notes.len().min(LISTED)]),
        note_count => report.notes.len(),
        ignored => Serde(ignored),
        ignored_count => report.ignored.len(),
    };
    let page = templates::environment("report.html").render_named_str("report.html", TEMPLATE, view);
    out.write_all(page.map_err(io::Error::other)?.as_bytes())
}
