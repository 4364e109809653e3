//! Phrases and selections that the reports for people share.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::EpisodeKind;
use crate::model::{GapKind, Kind, Ref, Severity, State, Text, Time, UNNAMED, plural};
use crate::report::{ContainerRow, Episode, ErrorRow, Incident, Report, Scope};

/// What makes an error unusual, by the names that the JSON report gives.
pub fn signs(row: &ErrorRow, separator: &str) -> String {
    let names = row.signs.iter().filter_map(|sign| Some(serde_json::to_value(sign).ok()?.as_str()?.to_owned()));
    names.collect::<Vec<_>>().join(separator)
}

/// At most this many characters, with an ellipsis in place of the middle: a message's point is often at its end.
pub fn shorten(text: &str, most: usize) -> String {
    /// A longer piece is part of a name or a URL, and worth keeping.
    const LONGEST_WORD: usize = 12;
    let count = text.chars().count();
    if count <= most {
        return text.to_owned();
    }
    let offset = |letters: usize| text.char_indices().nth(letters).map_or(text.len(), |(at, _)| at);
    let (end, start) = (offset(most / 3), offset(count + most / 3 + 1 - most.max(1)));
    // Halves of two words would read as a third, so each side gives up its broken word.
    let is_broken = |at: usize| !text[..at].ends_with(' ') && !text[at..].starts_with(' ');
    let end = text[..end].rfind(' ').filter(|space| is_broken(end) && end - space <= LONGEST_WORD).unwrap_or(end);
    let start = match text[start..].find(' ') {
        Some(length) if is_broken(start) && length <= LONGEST_WORD => start + length + 1,
        _ => start,
    };
    format!("{}…{}", text[..end].trim_end(), text[start..].trim_start())
}

/// As many whole items as fit in this many characters. A cut through the middle would join one's start to another's end.
pub fn first_of(items: &[String], most: usize) -> String {
    let mut text = shorten(items.first().map_or("", String::as_str), most);
    for (position, item) in items.iter().enumerate().skip(1) {
        let room_for_more = if position + 1 < items.len() { 3 } else { 0 };
        if text.chars().count() + "; ".len() + item.chars().count() + room_for_more > most {
            return text + "; …";
        }
        text = text + "; " + item;
    }
    text
}

/// A path without what it shares with every other: the input's own, and must-gather's folder named after an image.
pub fn short_path<'a>(file: &'a str, report: &Report) -> &'a str {
    let within = |input: &Text| {
        let rest = file.strip_prefix(&**input)?;
        let name_start = input.rfind('/').map_or(0, |slash| slash + 1);
        if rest.is_empty() || report.inputs.len() > 1 {
            Some(&file[name_start..])
        } else {
            rest.strip_prefix(['/', '!'])
        }
    };
    let path = report.inputs.iter().find_map(within).unwrap_or(file);
    path.split_once("-sha256-").and_then(|(_, rest)| rest.split_once('/')).map_or(path, |(_, rest)| rest)
}

/// The names of the inputs.
pub fn title(report: &Report) -> String {
    let names: Vec<&str> =
        report.inputs.iter().take(3).map(|input| input.rsplit('/').next().unwrap_or(input)).collect();
    names.join(", ") + if report.inputs.len() > 3 { ", …" } else { "" }
}

/// `2026-03-04 10:42`.
pub fn minute(time: Time) -> String {
    time.to_string().replacen('T', " ", 1).rsplit_once(':').map_or(String::new(), |(minute, _)| minute.to_owned())
}

/// "Only namespace shop.", and the same for times, unless the report is of the whole dump.
pub fn scope(scope: &Scope) -> Option<String> {
    let second = |time: Time| time.to_string().replacen('T', " ", 1).replacen('Z', " UTC", 1);
    let mut limits = Vec::new();
    match &scope.namespaces[..] {
        [] => {}
        [only] => limits.push(format!("namespace {only}")),
        several => limits.push(format!("namespaces {}", several.join(", "))),
    }
    if let Some(since) = scope.since {
        limits.push(format!("what was going on since {}", second(since)));
    }
    if let Some(until) = scope.until {
        limits.push(format!("what had begun, or may have, by {}", second(until)));
    }
    if limits.is_empty() { None } else { Some(format!("Only {}.", limits.join(", and only "))) }
}

/// The active incidents that would be new, were the dump not damaged.
pub fn held_back(report: &Report) -> usize {
    report.incidents.iter().filter(|incident| incident.is_held_back() && incident.state == State::Active).count()
}

/// "2 active incidents, 1 recovered".
pub fn verdict(report: &Report) -> String {
    let summary = &report.summary;
    let active =
        if summary.active == 0 { "no active incidents".to_owned() } else { plural(summary.active, "active incident") };
    let new = report
        .incidents
        .iter()
        .filter(|incident| incident.new == Some(true) && incident.is_alarm(crate::Severity::Warning))
        .count();
    let parts = [
        (new, format!("{new} new")),
        (held_back(report), format!("{} unconfirmed", held_back(report))),
        (report.resolved.len(), format!("{} resolved", report.resolved.len())),
        (report.unobserved.len(), format!("{} unobserved", report.unobserved.len())),
        (summary.recovered, format!("{} recovered", summary.recovered)),
        (summary.notices, plural(summary.notices, "notice")),
        (report.ignored.len(), format!("{} ignored", report.ignored.len())),
    ];
    let unread = if report.is_incomplete() && summary.active == 0 { " in what could be read" } else { "" };
    parts.into_iter().filter(|(count, _)| *count > 0).fold(active + unread, |text, (_, part)| format!("{text}, {part}"))
}

/// `10:42` on the day of the capture, and with its date on any other.
pub fn clock(time: Time, report: &Report) -> String {
    let (text, today) = (minute(time), report.captured_at.map(minute).unwrap_or_default());
    if text.get(..10) == today.get(..10) { text[11..].to_owned() } else { text }
}

/// What people call the subject by: a pod goes by its workload, which outlives it.
pub fn known_as(incident: &Incident) -> &Ref {
    let subject = &incident.subject;
    let owns_it = |id: &&Ref| {
        (Kind::LONG_RUNNING.contains(&id.kind) || matches!(id.kind, Kind::Job | Kind::CronJob))
            && id.namespace == subject.namespace
            && subject.name.strip_prefix(&*id.name).is_some_and(|rest| rest.starts_with('-'))
    };
    let owners = incident.affected.iter().filter(|_| subject.kind == Kind::Pod).filter(owns_it);
    // `web-api-0` starts with `web` too. A CronJob's Job has the longer name, but is made anew each time.
    owners.max_by_key(|id| (id.kind != Kind::Job, id.name.len())).unwrap_or(subject)
}

/// `web`, or `Service web` for what runs no pods.
pub fn name_of(id: &Ref) -> String {
    let is_plain = id.kind.is_workload() || matches!(id.kind, Kind::Pod | Kind::CronJob);
    if is_plain { id.name.to_string() } else { format!("{} {}", id.kind, id.name) }
}

/// A title in about this many characters. Its first clauses name the cause and its last is the innermost error, so those
/// between go first.
pub fn brief(title: &str, most: usize) -> String {
    let title = title.trim_end_matches(['.', ':', ' ']);
    let length = |clauses: &[&str]| clauses.iter().map(|clause| clause.chars().count() + ": ".len()).sum::<usize>();
    let clauses: Vec<&str> = title.split(": ").collect();
    if length(&clauses) <= most + ": ".len() {
        return title.to_owned();
    }
    // A clause that was itself cut, or that quotes a request, is a wrapper and says the least.
    let is_a_wrapper = |clause: &str| clause.contains(['…', '"']);
    let (mut head, mut tail) = (1, clauses.len());
    // A title may open with the place and the outage, and name the cause only then.
    while head < tail && !is_a_wrapper(clauses[head]) && length(&clauses[..=head]) <= most * 2 / 3 {
        head += 1;
    }
    while tail > head && length(&clauses[..head]) + length(&clauses[tail - 1..]) <= most {
        tail -= 1;
    }
    if tail == clauses.len() {
        return shorten(title, most);
    }
    format!("{}: …{}", clauses[..head].join(": "), clauses[tail..].join(": ").trim_start_matches('…'))
}

/// The subject's name if the title lacks it, and the title. One that speaks of its subject by its kind gets the name there.
pub fn place_and_title(incident: &Incident) -> (Option<String>, String) {
    let (subject, title) = (known_as(incident), incident.title.as_str());
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || letter == '-';
    let is_named = title
        .match_indices(&*subject.name)
        .any(|(at, name)| !title[..at].ends_with(is_in_a_name) && !title[at + name.len()..].starts_with(is_in_a_name));
    let has_no_name = matches!(subject.kind, Kind::File | Kind::ClusterVersion) || subject.name.starts_with(UNNAMED);
    if is_named || has_no_name {
        return (None, title.to_owned());
    }
    let after_kind = title.strip_prefix("The ").unwrap_or(title).strip_prefix(&*subject.kind);
    match after_kind.filter(|rest| rest.starts_with("'s ") || rest.starts_with(" reports")) {
        Some(rest) => (None, format!("{} {}{rest}", subject.kind, subject.name)),
        None => (Some(name_of(subject)), title.to_owned()),
    }
}

/// The title, naming its subject.
pub fn headline(incident: &Incident) -> String {
    match place_and_title(incident) {
        (Some(place), title) => format!("{place}: {title}"),
        (None, title) => title,
    }
}

/// The episodes into which incidents are folded, oldest first, each with those.
pub fn folded_by_episode(report: &Report) -> Vec<(&Episode, Vec<&Incident>)> {
    let mut folded: foldhash::HashMap<_, Vec<&Incident>> = Default::default();
    for incident in report.incidents.iter().filter(|incident| is_folded(incident)) {
        folded.entry(incident.episode.as_ref()).or_default().push(incident);
    }
    report.episodes.iter().filter_map(|episode| Some((episode, folded.remove(&Some(&episode.id))?))).collect()
}

/// It came and went as part of an episode, and is told only with that.
pub fn is_folded(incident: &Incident) -> bool {
    incident.state == State::Recovered && incident.episode.is_some() && incident.severity == Severity::Info
}

/// "a, b and c", or "a, b, c and 4 more".
pub fn some_of(names: &[String]) -> String {
    const NAMED: usize = 3;
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] if names.len() <= NAMED + 1 => format!("{} and {last}", others.join(", ")),
        _ => format!("{} and {} more", names[..NAMED].join(", "), names.len() - NAMED),
    }
}

/// "Node worker-2 · 4 pods · since 10:12".
pub fn extent(incident: &Incident, report: &Report) -> String {
    let clock = |time: Time| clock(time, report);
    let (pods, wide) = (incident.pods(), incident.subject.kind == Kind::Pod && incident.pods() > 1);
    let place = if wide {
        format!("{} and {}", incident.subject, plural(pods - 1, "other pod"))
    } else {
        incident.subject.to_string()
    };
    let count = (pods > 0 && incident.subject.kind != Kind::Pod).then(|| plural(pods, "pod"));
    let when = match incident.state {
        State::Active => incident.first_seen.map(|time| format!("seen from {}", clock(time))),
        State::Recovered => {
            incident.last_seen.map(|last| match incident.first_seen.filter(|first| last.since(*first) >= 60) {
                Some(first) => format!("seen from {} to {}", clock(first), clock(last)),
                None => format!("last seen {}", clock(last)),
            })
        }
    };
    // The titles of other episodes' incidents say so themselves.
    let episode = report.episode_of(incident);
    let during =
        episode.filter(|_| incident.severity > Severity::Info && incident.subject.kind != Kind::ClusterVersion);
    let during = during.and_then(|episode| match episode.kind {
        EpisodeKind::Install => Some("during the installation".to_owned()),
        EpisodeKind::Upgrade => Some("during the upgrade".to_owned()),
        _ => None,
    });
    [Some(place), count, when, during].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The findings of one rule that an incident accounts for.
#[derive(Serialize)]
pub struct Symptom<'a> {
    pub title: &'a Text,
    pub subject: &'a Ref,
    /// How many other objects show it.
    pub others: usize,
    pub link: &'a Text,
    pub rival: bool,
}

pub fn symptoms(incident: &Incident) -> Vec<Symptom<'_>> {
    let mut symptoms: Vec<(&Text, Symptom)> = Vec::new();
    // A pod counts once, however many of its containers show the symptom.
    let mut seen = std::collections::HashSet::new();
    for member in incident
        .findings
        .iter()
        .filter(|member| member.rule != incident.rule && seen.insert((&member.rule, &member.subject)))
    {
        match symptoms.iter_mut().find(|(rule, _)| **rule == member.rule) {
            Some((_, symptom)) => symptom.others += 1,
            None => symptoms.push((
                &member.rule,
                Symptom {
                    title: &member.title,
                    subject: &member.subject,
                    others: 0,
                    link: &member.link,
                    rival: member.rival,
                },
            )),
        }
    }
    symptoms.into_iter().map(|(_, symptom)| symptom).collect()
}

/// What was not read, in a sentence or two.
pub fn unread(report: &Report) -> Vec<String> {
    let of = |kind| {
        report.gaps.iter().filter(move |gap| gap.kind == kind).filter_map(|gap| Some((gap.file.as_ref()?, &gap.reason)))
    };
    let lost = [(GapKind::Damaged, "damaged"), (GapKind::Refused, "refused"), (GapKind::Missing, "not collected")]
        .into_iter()
        .filter_map(|(kind, word)| {
            let (file, reason) = of(kind).next()?;
            let more = Some(of(kind).count() - 1)
                .filter(|more| *more > 0)
                .map(|more| format!(" and {more} more"))
                .unwrap_or_default();
            Some(format!("{word}: {}{more}: {reason}", short_path(file, report)))
        });
    lost.chain(report.gaps.iter().filter(|gap| gap.file.is_none()).map(|gap| gap.reason.to_string())).collect()
}

/// The containers that restarted most.
pub fn restarts(report: &Report, most: usize) -> (Vec<&ContainerRow>, usize) {
    let mut rows: Vec<&ContainerRow> = report.containers.iter().filter(|row| row.restart_count > Some(0)).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.restart_count));
    let total = rows.len();
    rows.truncate(most);
    (rows, total)
}

/// Containers whose latest exit was alike.
#[derive(Serialize)]
pub struct ExitCode<'a> {
    pub code: i64,
    pub reason: Option<&'a Text>,
    pub meaning: Option<&'a Text>,
    pub containers: usize,
}

/// The latest exits of the containers that failed or restarted, commonest first.
pub fn exit_codes(report: &Report) -> Vec<ExitCode<'_>> {
    let mut counts = BTreeMap::new();
    for row in &report.containers {
        let exit = row
            .exit_code
            .map(|code| (code, row.reason.as_ref()))
            .or(row.last_exit_code.map(|code| (code, row.last_reason.as_ref())));
        if let Some((code, reason)) = exit.filter(|_| row.exit_code != Some(0)) {
            *counts.entry((code, reason, row.exit_meaning.as_ref())).or_default() += 1;
        }
    }
    let mut codes: Vec<ExitCode> = counts
        .into_iter()
        .map(|((code, reason, meaning), containers)| ExitCode { code, reason, meaning, containers })
        .collect();
    codes.sort_by_key(|code| std::cmp::Reverse(code.containers));
    codes
}

#[test]
fn a_long_title_loses_its_wrappers_and_keeps_both_ends() {
    let title = "Pulls fail: no resolver: failed to do request: Head \"https://r.example/v2/a\": dial tcp: i/o timeout";
    assert_eq!(brief(title, 200), title);
    assert_eq!(brief(title, 50), "Pulls fail: no resolver: …dial tcp: i/o timeout");
}

#[test]
fn a_cut_leaves_whole_words() {
    assert_eq!(shorten("the resolver of the node does not answer in time", 30), "the…not answer in time");
    assert_eq!(shorten("abcdefghijklmnopqrstuvwxyz", 10), "abc…uvwxyz");
}

#[test]
fn a_list_is_cut_between_its_items() {
    let items = ["web is down", "mail is slow", "till is gone"].map(String::from);
    assert_eq!(first_of(&items, 30), "web is down; mail is slow; …");
    assert_eq!(first_of(&items, 39), items.join("; "));
}
