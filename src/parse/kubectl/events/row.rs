//! One row of a table of events, in each layout that kubectl has had.

use crate::model::{Event, Kind, Ref, Source, Stamp, Time, parse_age};
use crate::parse::lines::split_word;
use crate::parse::table::Header;

/// The first `Warning` or `Normal` among the opening cells of a line, and where it stands.
fn find_type(line: &str) -> Option<(usize, &'static str)> {
    const OPENING: usize = 300;
    for at in memchr::memchr2_iter(b'W', b'N', &line.as_bytes()[..line.len().min(OPENING)]) {
        if let Some(kind) = ["Warning", "Normal"].into_iter().find(|kind| line[at..].starts_with(kind)) {
            return Some((at, kind));
        }
    }
    None
}

#[derive(Default)]
pub struct Row<'a> {
    pub namespace: Option<&'a str>,
    pub object: Option<(&'a str, &'a str)>,
    /// The component that sent it.
    pub source: &'a str,
    field_path: &'a str,
    warning: bool,
    pub reason: &'a str,
    message: &'a str,
    count: u64,
    first: Option<Stamp>,
    last: Option<Stamp>,
}

fn stamp(word: &str) -> Option<Stamp> {
    parse_age(word).map(Stamp::Ago).or_else(|| Time::parse(word).map(Stamp::At))
}

fn is_age(word: &str) -> bool {
    word == "<unknown>"
        || word == "<invalid>"
        || word.starts_with(|first: char| first.is_ascii_digit()) && stamp(word).is_some()
}

/// Old tables name the event, which is its object's name and a time in hexadecimal.
fn object_name(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((object, time)) if time.len() == 16 && time.bytes().all(|byte| byte.is_ascii_hexdigit()) => object,
        _ => name,
    }
}

impl<'a> Row<'a> {
    /// Reads a row by its words, since pastes lose their columns.
    pub fn parse(line: &'a str) -> Option<Row<'a>> {
        let (at, kind) = find_type(line)?;
        let (before, after) = (line[..at].trim(), &line[at + kind.len()..]);
        let (reason, mut rest) = split_word(after.strip_prefix([' ', '\t'])?);
        let mut row = Row { warning: kind == "Warning", reason, count: 1, ..Row::default() };
        if before.is_empty() {
            // describe: type, reason, age, source, message.
            let after_ages = match row.ages(rest) {
                Some(after_ages) => after_ages,
                None => return row.without_ages(after, rest),
            };
            let (source, message) = split_word(after_ages);
            row.source = source;
            // The source may be blank. No component is named like `MountVolume.SetUp` or `Error:`.
            let sourceless = source.starts_with(char::is_uppercase) && (source.contains('.') || source.ends_with(':'));
            rest = if sourceless {
                after_ages.trim_start()
            } else if source.ends_with(',') {
                split_word(message).1
            } else {
                message
            };
        } else {
            let (first, others) = split_word(before);
            row.namespace = (!is_age(first)).then_some(first);
            let mut others =
                row.ages(if row.namespace.is_some() { others } else { before })?.split_whitespace().peekable();
            // Before 1.8: first seen, last seen, count, source and field path come first.
            if let Some(last) = others.next_if(|word| is_age(word)) {
                row.last = stamp(last);
                row.count = others.next().and_then(|count| count.parse().ok()).unwrap_or(1);
            }
            let others: Vec<&str> = others.collect();
            row.field_path = others.iter().find(|word| word.starts_with("spec.")).copied().unwrap_or_default();
            row.object = others
                .windows(2)
                .find(|pair| Kind::named(pair[1]).resource().is_some())
                .map(|pair| (pair[1], object_name(pair[0])));
            let (object, message) = split_word(rest);
            if let Some(object) = object.split_once('/').filter(|_| others.is_empty()) {
                (row.object, rest) = (Some(object), message);
            }
        }
        let (path, message) = split_word(rest);
        if path.starts_with("spec.") && path.contains('{') {
            (row.field_path, rest) = (path, message);
        }
        row.message = rest;
        Some(row)
    }

    /// A row whose ages were cut away still has its columns, and a reason that is no English word.
    fn without_ages(mut self, after_type: &str, rest: &'a str) -> Option<Row<'a>> {
        let has_columns = after_type.starts_with("  ") || after_type.starts_with('\t');
        let is_a_reason = self.reason.chars().skip(1).any(char::is_uppercase)
            || ["Failed", "Unhealthy", "Evicted"].contains(&self.reason);
        if !is_a_reason || !has_columns && !self.reason.starts_with("Failed") {
            return None;
        }
        let (first, message) = split_word(rest);
        self.message = match first.split_once('/') {
            Some(object) if Kind::by_word(object.0).is_some() || rest[first.len()..].starts_with("  ") => {
                self.object = Some(object);
                message
            }
            _ if first == "kubelet" || first.ends_with("-controller") || first.ends_with("-scheduler") => {
                self.source = first;
                message
            }
            _ => rest,
        };
        Some(self)
    }

    /// Whether it is an event even with no header above it. `2026-03-04T10:00:00Z Warning disk is slow` is a log's line.
    pub fn stands_alone(&self) -> bool {
        let is_reason = self.reason.starts_with(char::is_uppercase) && self.reason.chars().all(char::is_alphanumeric);
        is_reason && (self.object.is_some() || !matches!(self.last, Some(Stamp::At(_))))
    }

    /// Reads `5m` or `5m (x3 over 9m)`, and returns what follows.
    fn ages(&mut self, text: &'a str) -> Option<&'a str> {
        let (age, rest) = Some(split_word(text)).filter(|(age, _)| is_age(age))?;
        (self.first, self.last) = (stamp(age), stamp(age));
        let Some((repeats, rest)) = rest.strip_prefix("(x").and_then(|rest| rest.split_once(')')) else {
            return Some(rest);
        };
        let (count, first) = repeats.split_once(" over ")?;
        (self.count, self.first) = (count.parse().ok()?, stamp(first));
        Some(rest)
    }

    /// A wide table has columns around the message, which only the header can tell from it.
    pub fn widen(&mut self, header: &Header, line: &'a str) {
        let Some(cells) = header.aligned(line) else { return };
        let cell = |name| header.position(name).map(|column| cells[column]);
        self.message = cell("MESSAGE").unwrap_or(self.message);
        self.count = cell("COUNT").and_then(|count| count.parse().ok()).unwrap_or(self.count);
        self.first = cell("FIRST SEEN").and_then(stamp).or(self.first);
    }

    pub fn into_event(self, object: Ref, source: Source) -> Event {
        Event {
            body: None,
            object,
            object_uid: None,
            is_described: self.object.is_none(),
            container: Event::container_in(self.field_path),
            warning: self.warning,
            reason: self.reason.into(),
            message: self.message.to_owned(),
            count: self.count,
            first: self.first,
            last: self.last,
            name: None,
            source,
        }
    }
}
