//! One self-contained page. The template lays it out. What grows with the cluster is written directly, because a
//! template is too slow for thousands of cells, or is left as data for the page's script to search and draw.

mod axis;
mod blame;
mod causes;
mod chart;
mod data;
mod lanes;
mod marks;
mod pods;
mod script;
mod spans;
mod tables;

use std::io::{self, Write};

use minijinja::context;
use minijinja::value::Serde;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::{story, templates, words};
use crate::model::{GapKind, Kind, Ref, Text};
use crate::report::{Report, Sighting};

const TEMPLATE: &str = concat!(
    include_str!("../../../reports/templates/head.html"),
    include_str!("../../../reports/templates/cause.html"),
    include_str!("../../../reports/templates/timeline.html"),
    include_str!("../../../reports/templates/report.html")
);
const STYLE: &str =
    concat!(include_str!("../../../reports/templates/page.css"), include_str!("../../../reports/templates/lookup.css"));
/// The most gaps, notes, or ignored or earlier incidents that are listed.
const LISTED: usize = 50;

/// An object as the report's rows name it: kind, namespace and name.
type Key<'a> = (&'a str, Option<&'a str>, &'a str);

fn key<'a>(kind: &'a str, namespace: &'a Option<Text>, name: &'a Text) -> Key<'a> {
    (kind, namespace.as_deref(), name)
}

fn key_of(id: &Ref) -> Key<'_> {
    key(&id.kind, &id.namespace, &id.name)
}

/// What follows `#` in a link that opens an object, such as `Pod/shop/web-0`.
fn address((kind, namespace, name): Key) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    let parts = [Some(kind), namespace, Some(name)].into_iter().flatten();
    parts.map(|part| utf8_percent_encode(part, ESCAPED).to_string()).collect::<Vec<_>>().join("/")
}

#[derive(Serialize)]
struct Link<'a> {
    kind: &'a str,
    namespace: Option<&'a str>,
    name: &'a str,
    address: String,
}

fn link(object @ (kind, namespace, name): Key) -> Link {
    Link { kind, namespace, name, address: address(object) }
}

/// The `most` items of the lowest rank, in that order, and how many there were. Ties keep their order.
fn best<T, R: Ord>(items: impl Iterator<Item = T>, most: usize, rank: impl Fn(&T) -> R) -> (Vec<T>, usize) {
    let (mut ranked, mut total) = (Vec::new(), 0);
    let cut = |ranked: &mut Vec<((R, usize), T)>| {
        if ranked.len() > most {
            ranked.select_nth_unstable_by(most, |a, b| a.0.cmp(&b.0));
            ranked.truncate(most);
        }
    };
    for item in items {
        ranked.push(((rank(&item), total), item));
        total += 1;
        if ranked.len() > 2 * most {
            cut(&mut ranked);
        }
    }
    cut(&mut ranked);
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
    let (blame, pods) = rayon::join(|| blame::Blame::new(report), || pods::Pods::new(report));
    let (data, (chart, tables)) = rayon::join(
        || data::pack(report, &pods, &blame),
        || (chart::draw(report, &pods, &blame), tables::all(report, &blame)),
    );
    let story: Vec<_> = story::tell(report).into_iter().map(|paragraph| (paragraph.text, paragraph.incident)).collect();
    let (gaps, gap_count) = best(report.gaps.iter(), LISTED, |gap| (gap.file.is_some(), gap.kind == GapKind::Missing));
    let gaps: Vec<_> = gaps
        .iter()
        .map(|gap| (gap.kind, gap.file.as_ref().map(|file| words::short_path(file, report)), &gap.reason))
        .collect();
    let ignored: Vec<_> =
        report.ignored.iter().take(LISTED).map(|it| (&it.title, it.subject.to_string(), &it.reason)).collect();
    let view = context! {
        style => STYLE,
        script => script::joined(),
        version => env!("CARGO_PKG_VERSION"),
        title => words::title(report),
        scope => words::scope(&report.scope),
        verdict => words::verdict(report),
        story => Serde(story),
        is_in_fleet => report.is_in_fleet,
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
        causes => Serde(causes::describe(report, &pods)),
        other_causes => Serde(causes::name_the_rest(report)),
        cause_count => report.incidents.len(),
        chart => Serde(chart),
        left_out => Serde(&data.left_out),
        lacks_moments => data.lacks_moments,
        pods_without_details => report.pods_without_details,
        tables => Serde(tables),
        gaps => Serde(gaps),
        gap_count => gap_count,
        notes => Serde(&report.notes[..report.notes.len().min(LISTED)]),
        note_count => report.notes.len(),
        ignored => Serde(ignored),
        ignored_count => report.ignored.len(),
    };
    let page = templates::environment("report.html").render_named_str("report.html", TEMPLATE, view);
    out.write_all(page.map_err(io::Error::other)?.as_bytes())?;
    // The data comes last, so that a browser shows the rest while it reads this.
    out.write_all(b"<script type=\"application/json\" id=\"data\">")?;
    data.write(out)?;
    out.write_all(b"</script>\n</body>\n</html>\n")
}
