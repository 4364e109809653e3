//! One screen: the conclusion first, a source for each claim, and what is unknown.
//!
//! Colour codes are always written. The stream strips them where there is no terminal, or `NO_COLOR` is set.

use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{evidence, spread, story, words};
use crate::model::{Evidence, Kind, Severity, State, plural};
use crate::report::{Incident, Report, Sighting};

pub const BOLD: &str = "\x1b[1m";
pub const DIM: &str = "\x1b[2m";
pub const RESET: &str = "\x1b[0m";
const RED: &str = "\x1b[1;31m";
pub const YELLOW: &str = "\x1b[1;33m";
const GREEN: &str = "\x1b[32m";
/// How many resolved incidents are named, and how many unobserved ones. The screen is for what is wrong now.
const EARLIER: usize = 3;
/// How many unusual errors are shown.
const ERRORS: usize = 3;
/// The most lines of a summary, however tall the window is. It is to be taken in at a glance.
const LONGEST: usize = 44;
/// The most lines of one paragraph of the story.
const STORY_LINES: usize = 3;

#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    pub height: usize,
}

impl Screen {
    /// For a pipe or a file.
    pub const PLAIN: Screen = Screen { width: 120, height: LONGEST };

    /// The lines that hold as much as this many do on a plain screen. It is for text that a cut would spoil.
    fn lines_for(self, plain_lines: usize) -> usize {
        (plain_lines * Screen::PLAIN.width).div_ceil(self.width.clamp(20, Screen::PLAIN.width))
    }

    /// `text` after a label, on at most this many lines. What does not fit is taken from its middle.
    pub fn paragraph(self, label: (&str, &str), (text, style): (&str, &str), most: usize) -> Vec<String> {
        self.fit(label, style, most, |length| words::shorten(text, length))
    }

    /// `shortened` gives the text in about so many characters. If it will not shrink enough, it takes more lines.
    fn fit(
        self,
        (label, label_style): (&str, &str),
        style: &str,
        most: usize,
        shortened: impl Fn(usize) -> String,
    ) -> Vec<String> {
        let (indent, room) = (label.width(), self.width.saturating_sub(label.width()).max(20));
        let mut length = room * most;
        let lines = loop {
            let lines = wrap(&shortened(length), room);
            if lines.len() <= most || length <= 1 {
                break lines;
            }
            length -= (length / 20).max(1);
        };
        let margin = |index| if index == 0 { format!("{label_style}{label}{RESET}") } else { " ".repeat(indent) };
        lines.iter().enumerate().map(|(index, line)| format!("{}{style}{line}{RESET}", margin(index))).collect()
    }
}

fn wrap(mut text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        let mut used = 0;
        let Some((limit, _)) = text.char_indices().find(|(_, letter)| {
            used += letter.width().unwrap_or(0);
            used > width
        }) else {
            lines.push(text.to_owned());
            return lines;
        };
        let space = if text[limit..].starts_with(' ') {
            Some(limit)
        } else {
            text[..limit].rfind(' ').filter(|space| *space > limit / 3)
        };
        let (line, rest) = text.split_at(space.unwrap_or(limit));
        lines.push(line.to_owned());
        text = rest.trim_start();
    }
}

/// The label of an incident, and its colour.
pub fn badge(incident: &Incident) -> (String, &'static str) {
    let (word, style) = match (incident.state, incident.severity) {
        (State::Recovered, _) => ("recovered".to_owned(), GREEN),
        (_, Severity::Info) => ("info".to_owned(), DIM),
        (_, severity) => (severity.name().to_uppercase(), if severity == Severity::Warning { YELLOW } else { RED }),
    };
    (format!("{word:<10}"), style)
}

fn margin(label: &str) -> String {
    format!("{label:>8}  ")
}

fn news(incident: &Incident) -> &'static str {
    if incident.new == Some(true) {
        "NEW: "
    } else if incident.is_held_back() {
        "UNCONFIRMED: "
    } else {
        ""
    }
}

/// The dump's own words are labelled "evidence", and ours "in short".
fn cite(item: &Evidence, report: &Report, screen: Screen) -> Vec<String> {
    let label = margin(if item.quoted { "evidence" } else { "in short" });
    let mut lines = screen.fit((&label, DIM), "", 2, |length| evidence::excerpt(item, length));
    let source = format!("{}:{}{}", words::short_path(&item.file, report), item.line, evidence::aside(item));
    lines.extend(screen.paragraph((&margin(""), DIM), (&source, DIM), 2));
    lines
}

/// A line for each of the first few of the baseline's incidents.
fn earlier(label: &str, style: &str, sightings: &[Sighting], screen: Screen) -> Vec<String> {
    let label = format!("{label:<10}");
    let mut lines = Vec::new();
    for sighting in sightings.iter().take(EARLIER) {
        let text = format!("{}: {}", sighting.subject, sighting.title);
        lines.extend(screen.paragraph((&label, style), (&text, ""), 1));
    }
    if sightings.len() > EARLIER {
        lines.extend(screen.paragraph((&label, style), (&format!("and {} more", sightings.len() - EARLIER), DIM), 1));
    }
    lines
}

/// A line for each of the first few errors that keep coming outside any incident.
fn unusual_errors(report: &Report, screen: Screen) -> Vec<String> {
    let mut lines = Vec::new();
    for row in report.errors.iter().filter(|row| row.stands_out()).take(ERRORS) {
        let owner = row.owner().map(|name| format!("{name}, ")).unwrap_or_default();
        let text = format!("{owner}{} times: {}", row.count, row.text);
        lines.extend(screen.paragraph(("In logs   ", DIM), (&text, ""), 1));
    }
    lines
}

pub fn in_full(incident: &Incident, report: &Report, screen: Screen) -> Vec<String> {
    let (badge, style) = badge(incident);
    let new = news(incident);
    let title = [new, &words::headline(incident)].concat();
    let mut lines = screen.fit((&badge, style), BOLD, 2, |length| words::brief(&title, length));
    lines.extend(screen.paragraph((&margin("where"), DIM), (&words::extent(incident, report), ""), 2));
    if let Some(first) = incident.evidence.first() {
        lines.extend(cite(first, report, screen));
    }
    let paragraph = |label: &str, text: &str, most| screen.paragraph((&margin(label), DIM), (text, ""), most);
    let list =
        |label: &str, items: &[String]| screen.fit((&margin(label), DIM), "", 2, |most| words::first_of(items, most));
    let symptoms: Vec<String> = words::symptoms(incident)
        .iter()
        .filter(|symptom| !symptom.rival)
        .take(3)
        .map(|symptom| {
            let subject = symptom.subject;
            let place = match symptom.others {
                0 if subject.kind == Kind::Pod => "1 pod".to_owned(),
                0 => format!("{} {}", subject.kind, subject.name),
                others => {
                    format!("and the like in {}", plural(others, &format!("other {}", subject.kind.to_lowercase())))
                }
            };
            format!("{} ({place})", symptom.title.split(": ").next().unwrap_or_default())
        })
        .collect();
    let dated = |change: &Evidence| Some(format!("{} {}", words::clock(change.time?, report), change.text));
    if !incident.changes.is_empty() {
        lines.extend(list("before", &incident.changes.iter().filter_map(dated).collect::<Vec<_>>()));
    }
    if !incident.chain.is_empty() {
        lines.extend(list("spreads", &spread::paths(incident)));
    } else if !symptoms.is_empty() {
        lines.extend(list("explains", &symptoms));
    }
    lines.extend(incident.remedy.iter().flat_map(|remedy| paragraph("next", remedy, screen.lines_for(3))));
    lines.extend(incident.links.iter().take(1).flat_map(|link| paragraph("read", link, 2)));
    lines.push(String::new());
    lines
}

pub fn in_brief(incident: &Incident, screen: Screen) -> Vec<String> {
    let (badge, style) = badge(incident);
    let (new, others) =
        (news(incident), incident.pods().saturating_sub(usize::from(incident.subject.kind == Kind::Pod)));
    let pods = if others > 0 { format!(" (+{})", plural(others, "pod")) } else { String::new() };
    let text = format!("{new}{}", words::headline(incident));
    let room = screen.width.saturating_sub(badge.len() + pods.len()).max(20);
    let cut = if text.width() > room { wrap(&text, room - 1).swap_remove(0) + "…" } else { text };
    vec![format!("{style}{badge}{RESET}{cut}{DIM}{pods}{RESET}")]
}

/// The story, unless it would only say again what the one incident below it says.
fn opening(report: &Report, screen: Screen, room: usize) -> Vec<String> {
    let story = story::tell(report);
    if report.incidents.len() == 1
        && report.episodes.is_empty()
        && story.iter().all(|paragraph| paragraph.incident.is_some())
    {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for paragraph in story {
        let more = screen.paragraph(("", ""), (&paragraph.text, ""), screen.lines_for(STORY_LINES));
        if lines.len() + more.len() > room.min(screen.height.min(LONGEST) / 3) {
            break;
        }
        lines.extend(more);
    }
    lines.extend((!lines.is_empty()).then(String::new));
    lines
}

pub fn summary(report: &Report, screen: Screen, out: &mut dyn Write) -> io::Result<()> {
    let counts = &report.summary;
    let inferred = report.captured_at_source.as_ref().is_some_and(|source| source.starts_with("inferred"));
    let captured = report
        .captured_at
        .map(|time| format!("captured {} UTC{}", words::minute(time), if inferred { " or later" } else { "" }));
    let size = match (counts.pods, counts.nodes) {
        (0, _) => format!(
            "{}, {} and {}",
            plural(report.objects.len(), "object"),
            plural(counts.events, "event"),
            plural(counts.logs, "log")
        ),
        (pods, 0) => plural(pods, "pod"),
        (pods, nodes) => format!("{} on {}", plural(pods, "pod"), plural(nodes, "node")),
    };
    let heading: Vec<String> = [Some(words::title(report)), captured, Some(size), Some(words::verdict(report))]
        .into_iter()
        .flatten()
        .collect();
    let mut lines = Vec::new();
    if let Some(scope) = words::scope(&report.scope) {
        lines.extend(screen.paragraph(("", ""), (&scope, YELLOW), 4));
    }
    lines.extend(screen.paragraph(("", ""), (&heading.join(" · "), BOLD), 3));
    if let Some((version, facts)) = report.cluster.openshift.split_first() {
        let of = |ok| facts.iter().filter(move |fact| fact.ok == ok);
        let named = |words: &str, ok| {
            Some(of(ok).map(|fact| &*fact.topic).collect::<Vec<_>>().join(", "))
                .filter(|topics| !topics.is_empty())
                .map(|topics| format!(" · {words}: {topics}"))
        };
        let calm: String = [Some(version.text.to_string()), named("fine", Some(true)), named("not in the dump", None)]
            .into_iter()
            .flatten()
            .collect();
        lines.extend(screen.paragraph(("OpenShift ", DIM), (&calm, ""), 2));
        lines.extend(
            of(Some(false))
                .flat_map(|fact| screen.paragraph((&format!("{:<10}", fact.topic), YELLOW), (&fact.text, ""), 2)),
        );
    }
    lines.push(String::new());
    let unread = words::unread(report).into_iter().map(|text| ("Not read  ", text)).take(4);
    let notes = report.notes.iter().map(|note| ("Note      ", note.to_string())).take(2);
    let mut footer = unusual_errors(report, screen);
    footer.extend(earlier("Resolved", GREEN, &report.resolved, screen));
    footer.extend(earlier("Not seen", YELLOW, &report.unobserved, screen));
    footer.extend(unread.chain(notes).flat_map(|(label, text)| screen.paragraph((label, DIM), (&text, DIM), 2)));
    // Detail for the first incidents, for as long as that leaves a line for a good many of the others.
    let pointer = |more: usize| {
        let more = if more > 0 { format!("{more} more. ") } else { String::new() };
        let text = format!("{more}For all of it: -o markdown, --out-dir DIR, or `kubopsy show pod/NAME PATH`.");
        screen.paragraph(("", ""), (&text, DIM), screen.lines_for(1))
    };
    let reserved = footer.len() + pointer(report.incidents.len()).len();
    let (room, mut shown) = (screen.height.min(LONGEST).saturating_sub(reserved), 0);
    let mut incidents: Vec<&Incident> =
        report.incidents.iter().filter(|incident| !words::is_folded(incident)).collect();
    incidents.sort_by_key(|incident| !(incident.new == Some(true) && incident.is_alarm(Severity::Warning)));
    // The first incident must still fit below the story and its blank line.
    let first = incidents.first().map_or(0, |incident| in_full(incident, report, screen).len());
    lines.extend(opening(report, screen, room.saturating_sub(lines.len() + first + 1)));
    for incident in &incidents {
        let full = in_full(incident, report, screen);
        if shown > 0 && lines.len() + full.len() + (incidents.len() - shown - 1).min(room / 3) > room {
            break;
        }
        lines.extend(full);
        shown += 1;
    }
    let brief = &incidents[shown..incidents.len().min(shown + room.saturating_sub(lines.len()))];
    lines.extend(brief.iter().flat_map(|incident| in_brief(incident, screen)));
    if shown < report.incidents.len() {
        lines.extend(pointer(incidents.len() - shown - brief.len()));
    }
    lines.extend(footer);
    writeln!(out, "{}", lines.join("\n").trim_end())
}
