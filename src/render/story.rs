//! What happened, in a few sentences: the worst incidents, what was under way, and what is over.
//!
//! It says only what the report's incidents, chains, changes and episodes hold, so each claim has its source further down.

use std::collections::BTreeSet;

use super::{spread, words};
use crate::EpisodeKind;
use crate::model::{Kind, Severity, State, Time, plural};
use crate::report::{ConditionRow, Episode, Incident, ObjectRow, Report};
use crate::snapshot::Health;

/// The most incidents that are told one by one.
const TOLD: usize = 3;
/// Characters of a title within a sentence.
const TITLE: usize = 200;
/// A dump of no more objects than this is about those, and each is described.
const FEW_OBJECTS: usize = 3;
/// The most episodes that are told of the past.
const PAST_EPISODES: usize = 3;

pub struct Paragraph {
    pub text: String,
    /// The position of the incident that it is about.
    pub incident: Option<usize>,
}

fn plain(text: String) -> Paragraph {
    Paragraph { text, incident: None }
}

pub fn tell(report: &Report) -> Vec<Paragraph> {
    let mut story: Vec<Paragraph> = impossible_values(report).into_iter().map(plain).collect();
    let alarms: Vec<(usize, &Incident)> =
        report.incidents.iter().enumerate().filter(|(_, incident)| incident.is_alarm(Severity::Warning)).collect();
    let faults: Vec<(usize, &Incident)> =
        alarms.iter().copied().filter(|(_, incident)| waiting_rollout(incident, report).is_none()).collect();
    let under_way = under_way(report);
    // What is broken comes first. Where little is, the order of time reads better.
    if faults.iter().any(|(_, incident)| incident.severity >= Severity::Error) {
        story.extend(present(&faults, false, report));
        story.extend(under_way);
        story.extend(past(report, "Earlier, "));
    } else {
        story.extend(past(report, ""));
        story.extend(under_way);
        story.extend(present(&faults, !story.is_empty(), report));
    }
    if alarms.is_empty() {
        story.extend(at_the_capture(report).into_iter().map(plain));
    }
    story
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "in web: The title", or only the title if that names its subject.
fn told(opening: &[String], incident: &Incident) -> String {
    let (place, title) = words::place_and_title(incident);
    let opening: Vec<String> = opening.iter().cloned().chain(place.map(|place| format!("in {place}"))).collect();
    let title = words::brief(&title, TITLE);
    if opening.is_empty() { format!("{title}.") } else { format!("{}: {title}.", opening.join(", ")) }
}

/// A small number at the start of a sentence.
fn spelled(count: usize) -> String {
    let small = ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    count.checked_sub(1).and_then(|at| small.get(at)).map_or(count.to_string(), |word| (*word).to_owned())
}

/// Generated test data fills every field at random. No finding in it says anything about a cluster.
fn impossible_values(report: &Report) -> Option<String> {
    const YEAR: i64 = 365 * 86_400;
    let is_far_ahead =
        |time: Option<Time>| time.zip(report.captured_at).is_some_and(|(time, now)| time.since(now) > YEAR);
    for row in &report.containers {
        let example = match row.restart_count {
            Some(count @ ..0) => format!("a restart count of {count}"),
            _ if is_far_ahead(row.finished_at.or(row.last_finished_at)) => "an exit years after the capture".to_owned(),
            _ => continue,
        };
        return Some(format!(
            "The values of pod {} are impossible: it has {example}. It may be test data, so do not rely on what is said of it.",
            row.pod
        ));
    }
    let row = report.conditions.iter().find(|row| is_far_ahead(row.last_transition_time))?;
    Some(format!(
        "The values of {} {} are impossible: a condition changed years after the capture. It may be test data.",
        row.kind, row.name
    ))
}

fn present(faults: &[(usize, &Incident)], follows_more: bool, report: &Report) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    for (position, incident) in faults.iter().take(TOLD) {
        let mut opening = Vec::new();
        opening.extend((follows_more || !paragraphs.is_empty()).then(|| "separately".to_owned()));
        opening.extend(incident.first_seen.map(|time| format!("from {}", words::clock(time, report))));
        let mut text = capitalized(&told(&opening, incident)) + &reach(incident);
        if let Some(change) = incident.changes.last().filter(|_| incident.episode.is_none()) {
            let time = change.time.map(|time| format!(", at {}", words::clock(time, report))).unwrap_or_default();
            text.push_str(&format!(" Just before{time}, {}.", words::shorten(&change.text, TITLE)));
        }
        paragraphs.push(Paragraph { text, incident: Some(*position) });
    }
    if let Some(others) = faults.get(TOLD..).filter(|others| !others.is_empty()) {
        let mut names: Vec<String> = Vec::new();
        let mut seen = BTreeSet::new();
        for (_, incident) in others {
            let subject = words::known_as(incident);
            names.extend(seen.insert(subject).then(|| words::name_of(subject)));
        }
        let count = if others.len() == 1 {
            "One more incident is".to_owned()
        } else {
            format!("{} more incidents are", spelled(others.len()))
        };
        paragraphs.push(plain(format!("{count} active, in {}.", words::some_of(&names))));
    }
    paragraphs
}

/// What else suffers from it.
fn reach(incident: &Incident) -> String {
    let effects: Vec<String> = spread::tree(incident).iter().map(|branch| words::name_of(branch.effect)).collect();
    match (effects.len(), incident.pods()) {
        (0, 0..=1) => String::new(),
        (0, pods) => format!(" It affects {pods} pods."),
        (1, _) => format!(" Through it, {} fails too.", effects[0]),
        _ => format!(" Through it, {} fail too.", words::some_of(&effects)),
    }
}

/// The rollout that this incident is no more than a pause in.
fn waiting_rollout<'r>(incident: &Incident, report: &'r Report) -> Option<&'r Episode> {
    let is_mild = incident.state == State::Active && incident.severity < Severity::Error;
    report.episode_of(incident).filter(|episode| is_mild && episode.kind == EpisodeKind::Rollout)
}

/// The installation, upgrade and rollouts that had not ended.
fn under_way(report: &Report) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    for episode in
        report.episodes.iter().filter(|episode| episode.end.is_none() && episode.subject.kind == Kind::ClusterVersion)
    {
        let start = words::clock(episode.start, report);
        paragraphs.push(plain(format!("{} began at {start}, and had not ended at the capture.", episode.title)));
    }
    let mut rollouts: Vec<(usize, &Incident, &Episode)> = Vec::new();
    for (position, incident) in report.incidents.iter().enumerate() {
        rollouts.extend(waiting_rollout(incident, report).map(|episode| (position, incident, episode)));
    }
    rollouts.sort_by_key(|(.., episode)| episode.start);
    let Some((first, ..)) = rollouts.first() else { return paragraphs };
    let mut clauses = Vec::new();
    for (_, incident, episode) in rollouts.iter().take(TOLD) {
        // The last change before a rollout is the rollout itself.
        let trigger =
            incident.changes.first().filter(|change| incident.changes.len() > 1 && change.time <= Some(episode.start));
        let after = trigger
            .and_then(|change| Some(format!(", after {} at {}", change.text, words::clock(change.time?, report))));
        clauses.push(format!(
            "{} since {}{}",
            episode.subject.name,
            words::clock(episode.start, report),
            after.unwrap_or_default()
        ));
    }
    let count = if rollouts.len() == 1 {
        "A rollout was".to_owned()
    } else {
        format!("{} rollouts were", spelled(rollouts.len()))
    };
    let more = if rollouts.len() > TOLD { "; and more" } else { "" };
    paragraphs.push(Paragraph {
        text: format!("{count} still going at the capture: {}{more}.", clauses.join("; ")),
        incident: Some(*first),
    });
    paragraphs
}

fn past(report: &Report, opening: &str) -> Vec<Paragraph> {
    let ended: Vec<&Episode> = report.episodes.iter().filter(|episode| episode.end.is_some()).collect();
    let latest = &ended[ended.len().saturating_sub(PAST_EPISODES)..];
    let mut paragraphs: Vec<Paragraph> = latest.iter().map(|episode| past_episode(episode, report)).collect();
    let is_alone =
        |(_, incident): &(usize, &Incident)| incident.state == State::Recovered && incident.episode.is_none();
    let mut recovered = report.incidents.iter().enumerate().filter(is_alone);
    if let Some((position, incident)) = recovered.next() {
        let until =
            incident.last_seen.map_or("for a while".to_owned(), |time| format!("up to {}", words::clock(time, report)));
        let others = match recovered.count() {
            0 => String::new(),
            count => format!(", as {} {}", if count == 1 { "has" } else { "have" }, plural(count, "other incident")),
        };
        let text = format!("{} That has passed{others}.", told(&[until], incident));
        paragraphs.push(Paragraph { text, incident: Some(position) });
    }
    for (at, paragraph) in paragraphs.iter_mut().enumerate() {
        paragraph.text = capitalized(&[if at == 0 { opening } else { "" }, &paragraph.text].concat());
    }
    paragraphs
}

/// It starts with a small letter.
fn past_episode(episode: &Episode, report: &Report) -> Paragraph {
    let (start, end) =
        (words::clock(episode.start, report), episode.end.map(|end| words::clock(end, report)).unwrap_or_default());
    let span = if start == end { format!("at {start}") } else { format!("from {start} to {end}") };
    let within: Vec<(usize, &Incident)> = report
        .incidents
        .iter()
        .enumerate()
        .filter(|(_, incident)| incident.episode.as_ref() == Some(&episode.id))
        .collect();
    let mut text = match episode.kind {
        EpisodeKind::Install => format!("the cluster was installed {span}."),
        EpisodeKind::Upgrade => format!("the cluster was upgraded {span}."),
        EpisodeKind::NodeRestart => format!("the containers on {} were restarted {span}.", episode.subject.name),
        EpisodeKind::ControlPlaneOutage => format!("the control plane was out {span}."),
        EpisodeKind::RestartBurst => format!("many containers ended together {span}."),
        EpisodeKind::Rollout => format!("{} was rolled out {span}.", episode.subject.name),
    };
    let affected = within.iter().flat_map(|(_, incident)| &incident.affected);
    let pods = affected.filter(|id| id.kind == Kind::Pod).collect::<BTreeSet<_>>().len();
    if episode.subject.kind != Kind::ClusterVersion {
        if let Some((_, cause)) =
            within.first().filter(|(_, first)| first.explained && episode.kind != EpisodeKind::NodeRestart)
        {
            text.push_str(&format!(" {}", capitalized(&told(&[], cause))));
        }
        text.push_str(&format!(" That took {} down for a while.", plural(pods, "pod")));
    } else if pods > 0 {
        let usual =
            if within.iter().all(|(_, incident)| incident.severity == Severity::Info) { ", as is usual" } else { "" };
        text.push_str(&format!(" Meanwhile {} failed and recovered{usual}.", plural(pods, "pod")));
        text.push_str(&commonest_faults(&within));
    }
    Paragraph { text, incident: within.first().map(|(position, _)| *position) }
}

/// What happened to the most pods during an installation or an upgrade.
fn commonest_faults(within: &[(usize, &Incident)]) -> String {
    let pods_with = |rule: &str| {
        let members = within.iter().flat_map(|(_, incident)| &incident.findings);
        members.filter(|member| member.rule == rule).map(|member| &member.subject).collect::<BTreeSet<_>>().len()
    };
    // The API server is replaced several times during either, and these are the two marks that this leaves.
    match (pods_with("apiserver-unreachable"), pods_with("lease-lost")) {
        (0, 0) => String::new(),
        (cut_off, 0) => format!(" {} could not reach the API server at times.", plural(cut_off, "pod")),
        (0, leases) => format!(" Controllers in {} lost their leases.", plural(leases, "pod")),
        (_, leases) => format!(
            " The API server was out of reach at times, and controllers in {} lost their leases.",
            plural(leases, "pod")
        ),
    }
}

/// With no active incident: how things stood, as far as the dump tells.
fn at_the_capture(report: &Report) -> Vec<String> {
    let summary = &report.summary;
    if summary.pods == 0 && report.objects.len() <= FEW_OBJECTS {
        return report.objects.iter().map(|object| described(object, report)).collect();
    }
    let is_known = summary.pods > 0 && summary.pods_failing == 0 && !report.is_incomplete();
    let is_unwell = |object: &ObjectRow| object.kind == Kind::Pod && object.health != Health::Healthy;
    if !is_known || report.objects.iter().any(is_unwell) {
        return Vec::new();
    }
    vec![format!("No pod was failing at the capture, of {} in the dump.", summary.pods)]
}

/// How an object stands, by the condition that says most.
fn described(object: &ObjectRow, report: &Report) -> String {
    let is_its_own =
        |row: &&ConditionRow| (&row.kind, &row.namespace, &row.name) == (&object.kind, &object.namespace, &object.name);
    let conditions = report.conditions.iter().filter(is_its_own);
    let telling = conditions
        .min_by_key(|row| (row.status.as_deref() == Some("True"), std::cmp::Reverse(row.last_transition_time)));
    let health = match object.health {
        Health::Unknown => "does not show whether it is well".to_owned(),
        health => format!("is {}", serde_json::json!(health).as_str().unwrap_or_default()),
    };
    let mut text = format!("{} {} {health}", object.kind, object.name);
    if let Some(row) = telling {
        text.push_str(&format!(". Its condition {} is {}", row.condition, row.status.as_deref().unwrap_or("unset")));
        if let Some(said) = row.message.as_ref().or(row.reason.as_ref()) {
            text.push_str(&format!(": {}", words::shorten(said.trim_end_matches('.'), TITLE)));
        }
    }
    text + "."
}
