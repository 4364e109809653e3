//! The post-mortem's sections: one for each set of like incidents, and one for each episode that is over.

use foldhash::HashMap;
use serde_json::{Value as Json, json};

use crate::Confidence;
use crate::model::{Evidence, Severity, plural};
use crate::render::{evidence, spread, words};
use crate::report::{Incident, Report};

/// Characters of one item of evidence: about four lines of a ticket.
const EXCERPT: usize = 420;
/// Characters of a heading.
const HEADING: usize = 160;
/// The most rows of each sort in a section.
const QUOTATIONS: usize = 3;
const LINKS: usize = 10;
const SYMPTOMS: usize = 6;
const LIKE_INCIDENTS: usize = 10;

/// Incidents with their numbers, which are those that every report gives them.
pub type Section<'r> = Vec<(usize, &'r Incident)>;

/// Incidents are alike if one rule explains them. A rule that names only a symptom may stand for any number of causes,
/// so there the words must be the same too.
pub fn sections(report: &Report) -> Vec<Section<'_>> {
    let (mut sections, mut positions) = (Vec::<Section>::new(), HashMap::default());
    for (incident, number) in report.incidents.iter().zip(1..).filter(|(incident, _)| !words::is_folded(incident)) {
        let words = (!incident.explained).then_some(&incident.title);
        let likeness =
            (&incident.rule, words, incident.state, incident.severity, incident.new, incident.is_held_back());
        let position = *positions.entry(likeness).or_insert(sections.len());
        if position == sections.len() {
            sections.push(Vec::new());
        }
        sections[position].push((number, incident));
    }
    sections
}

fn citation(item: &Evidence, report: &Report) -> Json {
    json!({
        "source": format!("{}:{}", words::short_path(&item.file, report), item.line),
        "text": evidence::excerpt(item, EXCERPT),
        "clock": item.time.map(|time| words::clock(time, report)),
        "quoted": item.quoted,
        "note": item.note,
    })
}

pub fn view(section: &Section, report: &Report) -> Json {
    let (number, first) = section[0];
    let mut heading = words::brief(&words::headline(first), HEADING);
    if section.len() > 1 {
        heading.push_str(&format!(", and {} like it", section.len() - 1));
    }
    // Under a shared heading, one quotation each is enough to tell them apart.
    let quotations = if section.len() > 1 { 1 } else { QUOTATIONS };
    let incidents = section
        .iter()
        .take(LIKE_INCIDENTS)
        .map(|(number, incident)| of_incident(*number, incident, quotations, report));
    json!({
        "number": number,
        "heading": heading,
        "rule": first.rule,
        "severity": first.severity,
        "state": first.state,
        "new": first.new,
        "held_back": first.is_held_back(),
        "explained": first.explained,
        "explanation": first.explanation,
        "links": first.links,
        "alarm": first.is_alarm(Severity::Warning),
        "incidents": incidents.collect::<Vec<_>>(),
        "more": section.len().saturating_sub(LIKE_INCIDENTS),
    })
}

fn of_incident(number: usize, incident: &Incident, quotations: usize, report: &Report) -> Json {
    let cited = |items: &[Evidence]| items.iter().map(|item| citation(item, report)).collect::<Vec<_>>();
    let tree = spread::tree(incident);
    let branch = |branch: &spread::Branch| json!({"indent": "  ".repeat(branch.depth + 1), "link": citation(branch.link, report)});
    // What the chain shows needs no second telling.
    let symptoms = if tree.is_empty() { words::symptoms(incident) } else { Vec::new() };
    let is_a_guess = incident.explained && incident.confidence < Confidence::High;
    json!({
        "number": number,
        "headline": words::brief(&words::headline(incident), HEADING),
        "name": words::name_of(words::known_as(incident)),
        "subject": incident.subject.to_string(),
        "extent": words::extent(incident, report),
        "confidence": is_a_guess.then_some(incident.confidence),
        "remedy": incident.remedy,
        "evidence": cited(&incident.evidence[..incident.evidence.len().min(quotations)]),
        "changes": cited(&incident.changes),
        "tree": tree.iter().take(LINKS).map(branch).collect::<Vec<_>>(),
        "more_links": tree.len().saturating_sub(LINKS),
        "symptoms": &symptoms[..symptoms.len().min(SYMPTOMS)],
    })
}

/// The latest episodes into which incidents are folded, with a row for each of those.
pub fn past(report: &Report, most: usize) -> Vec<Json> {
    let mut episodes = Vec::new();
    for (episode, within) in words::folded_by_episode(report).into_iter().rev().take(most) {
        let row = |incident: &&Incident| {
            let span =
                [incident.first_seen, incident.last_seen].map(|time| time.map(|time| words::clock(time, report)));
            let source = incident.evidence.first().map(|item| citation(item, report));
            // Its subject is only one of many.
            let what = if incident.pods() > 1 { incident.title.to_string() } else { words::headline(incident) };
            json!({"what": words::brief(&what, HEADING), "pods": plural(incident.pods(), "pod"), "from": span[0], "to": span[1], "evidence": source})
        };
        let rows: Vec<Json> = within.iter().take(LIKE_INCIDENTS).map(row).collect();
        episodes.push(json!({"episode": episode, "rows": rows, "more": within.len().saturating_sub(LIKE_INCIDENTS)}));
    }
    episodes.reverse();
    episodes
}
