//! The incidents as the page tells them, and which objects each one accounts for.

use foldhash::HashMap;
use serde::Serialize;

use super::{Key, key};
use crate::model::{Confidence, Severity, State, Text, Time};
use crate::render::words;
use crate::report::{Incident, Report};

/// The most incidents that are shown with their evidence.
pub const DETAILED: usize = 100;
const SYMPTOMS: usize = 8;
const QUOTES: usize = 8;

/// The number of the first detailed incident that affects each object.
pub struct Blame<'a>(HashMap<Key<'a>, usize>);

impl<'a> Blame<'a> {
    pub fn new(report: &'a Report) -> Blame<'a> {
        let mut numbers = HashMap::default();
        for (incident, number) in report.incidents.iter().zip(1..=DETAILED) {
            for id in incident.affected.iter().chain([&incident.subject]) {
                numbers.entry(key(&id.kind, &id.namespace, &id.name)).or_insert(number);
            }
        }
        Blame(numbers)
    }

    pub fn of(&self, object: Key) -> Option<usize> {
        self.0.get(&object).copied()
    }
}

#[derive(Serialize)]
pub struct Cause<'a> {
    number: usize,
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
    /// Each link in words, with its file and line.
    chain: Vec<(&'a Text, &'a str, usize)>,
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
    text: &'a Text,
    quoted: bool,
    note: &'a Option<Text>,
    before: &'a [Text],
    after: &'a [Text],
}

pub fn describe(report: &Report) -> Vec<Cause<'_>> {
    report.incidents.iter().zip(1..=DETAILED).map(|(incident, number)| cause(incident, number, report)).collect()
}

fn cause<'a>(incident: &'a Incident, number: usize, report: &Report) -> Cause<'a> {
    let symptoms = words::symptoms(incident);
    let shown = symptoms.iter().take(SYMPTOMS).map(|symptom| {
        let place = match symptom.others {
            0 => symptom.subject.to_string(),
            others => format!("{} and {others} more", symptom.subject),
        };
        (words::shorten(symptom.title, 200), place, symptom.link)
    });
    let evidence = incident.evidence.iter().take(QUOTES).map(|quoted| Quote {
        file: words::short_path(&quoted.file, report),
        line: quoted.line,
        time: quoted.time,
        text: &quoted.text,
        quoted: quoted.quoted,
        note: &quoted.note,
        before: &quoted.before,
        after: &quoted.after,
    });
    Cause {
        number,
        title: words::shorten(&incident.title, 240),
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
        chain: incident
            .chain
            .iter()
            .map(|link| (&link.text, words::short_path(&link.file, report), link.line))
            .collect(),
        symptoms: shown.collect(),
        more_symptoms: symptoms.len().saturating_sub(SYMPTOMS),
        evidence: evidence.collect(),
        more_evidence: incident.evidence.len().saturating_sub(QUOTES),
    }
}
