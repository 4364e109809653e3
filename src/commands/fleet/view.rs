//! The fleet's page and its Markdown: each cluster as its latest bundle shows it, the worst first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value as Json, json};

use super::bundle::IncidentRow;
use super::{Bundle, Status, Summary};
use crate::model::{Severity, State};

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
/// The most clusters that are named for one cause.
const NAMED: usize = 8;

fn link(bundle: &Bundle) -> String {
    utf8_percent_encode(&bundle.name, IN_A_PATH).to_string()
}

fn alarms(bundle: &Bundle) -> impl Iterator<Item = &IncidentRow> {
    bundle.incidents.iter().filter(|incident| incident.state == State::Active && incident.severity > Severity::Info)
}

/// A bundle that could not be read may hide anything, so it comes before those that are known to be well.
fn rank(bundle: &Bundle) -> impl Ord {
    let worst = alarms(bundle).map(|incident| incident.severity).max();
    let of_the_worst = alarms(bundle).filter(|incident| Some(incident.severity) == worst).count();
    Reverse((worst, of_the_worst, alarms(bundle).count(), bundle.incomplete))
}

fn row(bundle: &Bundle) -> Json {
    let first = alarms(bundle).min_by_key(|incident| Reverse(incident.severity));
    json!({
        "name": bundle.name,
        "link": link(bundle),
        "error": bundle.error,
        "captured_at": bundle.captured_at,
        "incomplete": bundle.incomplete,
        "active": alarms(bundle).count(),
        "new": alarms(bundle).filter(|incident| incident.new == Some(true)).count(),
        "first": first,
    })
}

/// One rule that names a cause is one cause. A rule that names a symptom, such as a crash, is as many as it has titles.
fn causes(clusters: &[&Bundle]) -> Vec<Json> {
    let mut causes: BTreeMap<_, Vec<(&Bundle, &IncidentRow)>> = BTreeMap::new();
    for bundle in clusters {
        for incident in alarms(bundle) {
            let places = causes.entry((&incident.rule, (!incident.explained).then_some(&incident.title))).or_default();
            match places.last_mut().filter(|(last, _)| last.name == bundle.name) {
                Some((_, known)) if incident.new == Some(true) && known.new != Some(true) => *known = incident,
                Some(_) => {}
                None => places.push((bundle, incident)),
            }
        }
    }
    let severity = |places: &[(&Bundle, &IncidentRow)]| places.iter().map(|(_, incident)| incident.severity).max();
    let mut causes: Vec<_> = causes.into_values().collect();
    causes.sort_by_key(|places| Reverse((places.len() > 1, severity(places), places.len())));
    let mut rows = Vec::new();
    for places in causes {
        let place = |(bundle, incident): &(&Bundle, &IncidentRow)| json!({"name": bundle.name, "link": link(bundle), "fingerprint": incident.fingerprint, "new": incident.new});
        rows.push(json!({
            "rule": places[0].1.rule,
            "title": places[0].1.title,
            "severity": severity(&places),
            "clusters": places.len(),
            "places": places.iter().take(NAMED).map(place).collect::<Vec<_>>(),
        }));
    }
    rows
}

pub fn of(summary: &Summary) -> Json {
    let mut clusters: Vec<&Bundle> = summary.current().collect();
    clusters.sort_by_cached_key(|bundle| rank(bundle));
    let successors: BTreeMap<_, _> =
        summary.current().filter_map(|bundle| Some((bundle.cluster.as_ref()?, &bundle.name))).collect();
    let mut earlier = Vec::new();
    for bundle in summary.bundles.iter().filter(|bundle| bundle.superseded) {
        let latest = bundle.cluster.as_ref().and_then(|cluster| successors.get(cluster));
        earlier.push(
            json!({"name": bundle.name, "link": link(bundle), "captured_at": bundle.captured_at, "latest": latest}),
        );
    }
    json!({
        "troubled": clusters.iter().filter(|bundle| alarms(bundle).next().is_some()).count(),
        "failed": summary.count(Status::Failed),
        "causes": causes(&clusters),
        "clusters": clusters.into_iter().map(row).collect::<Vec<_>>(),
        "earlier": earlier,
    })
}
