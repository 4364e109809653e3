//! The incidents as the page tells them.

use std::collections::BTreeSet;

use serde::Serialize;

use super::pods::Pods;
use super::{Link, key_of, link};
use crate::model::{Confidence, Evidence, Kind, Severity, State, Text, Time};
use crate::render::{spread, words};
use crate::report::{Incident, Report};

/// The most incidents that are shown with their evidence.
pub const DETAILED: usize = 100;
/// The most that have at least a line of their own. Further ones are only rows of the search.
const NAMED: usize = 1000;
/// The most items of each list on a card, so that it fits about a screen.
const SYMPTOMS: usize = 8;
const QUOTES: usize = 8;
const PLACES: usize = 12;
const BRANCHES: usize = 24;
/// Characters.
const TITLE: usize = 240;

#[derive(Serialize)]
pub struct Cause<'a> {
    number: usize,
    fingerprint: &'a Text,
    title: String,
    rule: &'a Text,
    severity: Severity,
    recovered: bool,
    new: bool,
    held_back: bool,
    extent: String,
    explained: bool,
    /// The confidence, where it is less than high.
    doubt: Option<Confidence>,
    explanation: &'a Option<Text>,
    remedy: &'a Option<Text>,
    links: &'a [Text],
    changes: Vec<Quote<'a>>,
    /// Where the chain starts.
    origin: Link<'a>,
    chain: Vec<Branch<'a>>,
    more_branches: usize,
    pods: Vec<Link<'a>>,
    pod_count: usize,
    nodes: Vec<Link<'a>>,
    node_count: usize,
    /// Title, where it shows, and why it belongs here.
    symptoms: Vec<(String, String, &'a Text)>,
    more_symptoms: usize,
    evidence: Vec<Quote<'a>>,
    more_evidence: usize,
}

#[derive(Serialize)]
struct Quote<'a> {
    file: &'a str,
    line: usize,
    time: Option<Time>,
    /// The text before what the rule matched, that, and the text after it.
    parts: [&'a str; 3],
    quoted: bool,
    note: &'a Option<Text>,
    before: &'a [Text],
    after: &'a [Text],
}

#[derive(Serialize)]
struct Branch<'a> {
    depth: usize,
    effect: Link<'a>,
    how: Quote<'a>,
}

pub fn describe<'a>(report: &'a Report, pods: &Pods<'a>) -> Vec<Cause<'a>> {
    report.incidents.iter().zip(1..=DETAILED).map(|(incident, number)| cause(incident, number, report, pods)).collect()
}

/// The fingerprints and titles of the incidents after the detailed ones.
pub fn name_the_rest(report: &Report) -> Vec<(&Text, String)> {
    let rest = report.incidents.iter().take(NAMED).skip(DETAILED);
    rest.map(|incident| (&incident.fingerprint, words::shorten(&words::headline(incident), TITLE))).collect()
}

fn quote<'a>(evidence: &'a Evidence, report: &Report) -> Quote<'a> {
    let matched = evidence.matched.as_deref().filter(|matched| !matched.is_empty());
    let parts = matched.and_then(|matched| {
        let (before, after) = evidence.text.split_once(matched)?;
        Some([before, matched, after])
    });
    Quote {
        file: words::short_path(&evidence.file, report),
        line: evidence.line,
        time: evidence.time,
        parts: parts.unwrap_or([&evidence.text, "", ""]),
        quoted: evidence.quoted,
        note: &evidence.note,
        before: &evidence.before,
        after: &evidence.after,
    }
}

fn cause<'a>(incident: &'a Incident, number: usize, report: &Report, pods: &Pods<'a>) -> Cause<'a> {
    let symptoms = words::symptoms(incident);
    let shown = symptoms.iter().take(SYMPTOMS).map(|symptom| {
        let place = match symptom.others {
            0 => symptom.subject.to_string(),
            others => format!("{} and {others} more", symptom.subject),
        };
        (words::shorten(symptom.title, 200), place, symptom.link)
    });
    let tree = spread::tree(incident);
    let chain = tree.iter().take(BRANCHES).map(|branch| Branch {
        depth: branch.depth,
        effect: link(key_of(branch.effect)),
        how: quote(branch.link, report),
    });
    let affected_pods = incident.affected.iter().filter(|id| id.kind == Kind::Pod);
    let everything = incident.affected.iter().chain([&incident.subject]);
    let nodes: BTreeSet<&str> = everything.filter_map(|id| pods.node_of(key_of(id))).collect();
    Cause {
        number,
        fingerprint: &incident.fingerprint,
        title: words::shorten(&words::headline(incident), TITLE),
        rule: &incident.rule,
        severity: incident.severity,
        recovered: incident.state == State::Recovered,
        new: incident.new == Some(true),
        held_back: incident.is_held_back(),
        extent: words::extent(incident, report),
        explained: incident.explained,
        doubt: Some(incident.confidence).filter(|confidence| incident.explained && *confidence < Confidence::High),
        explanation: &incident.explanation,
        remedy: &incident.remedy,
        links: &incident.links,
        changes: incident.changes.iter().map(|change| quote(change, report)).collect(),
        origin: link(key_of(words::known_as(incident))),
        chain: chain.collect(),
        more_branches: tree.len().saturating_sub(BRANCHES),
        pods: affected_pods.take(PLACES).map(|id| link(key_of(id))).collect(),
        pod_count: incident.pods(),
        nodes: nodes.iter().take(PLACES).map(|node| link(("Node", None, node))).collect(),
        node_count: nodes.len(),
        symptoms: shown.collect(),
        more_symptoms: symptoms.len().saturating_sub(SYMPTOMS),
        evidence: incident.evidence.iter().take(QUOTES).map(|evidence| quote(evidence, report)).collect(),
        more_evidence: incident.evidence.len().saturating_sub(QUOTES),
    }
}
