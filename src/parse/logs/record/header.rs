//! What a logger puts around a message: the time, the level, its own name and the fields.

use super::fields::{self, Fields};
use super::level::Level;
use crate::parse::lines::split_word;
use crate::parse::log_line;

/// The most words that a logger writes before its clock, or between its clock and its level.
const HEADER_WORDS: usize = 7;

/// One line, taken apart.
#[derive(Default)]
pub struct Header {
    /// Whether it has a time of its own, and so continues no other line.
    pub is_dated: bool,
    pub level: Option<Level>,
    pub message: String,
    pub fields: Fields,
}

impl Header {
    pub fn of(line: &str) -> Header {
        let entry = without_journal_prefix(line);
        if log_line::is_klog(entry) {
            return klog(entry);
        }
        let body = without_time(line);
        if log_line::is_klog(body) {
            return klog(body);
        }
        let is_dated = body.len() < line.len();
        if let Some(header) = structured(body) {
            return header;
        }
        // Tornado, and so Jupyter, writes `[E 2026-03-04 12:00:00.000 app books:7]`.
        if let Some(level) =
            line.strip_prefix('[').and_then(|rest| Level::of_letter(split_word(rest).0)).filter(|_| is_dated)
        {
            return Header { is_dated, level: Some(level), ..after_level(body) };
        }
        // The level may stand on either side of the time.
        let before_time = &entry[..entry.len() - body.len()];
        if let Some((level, _)) = split_level(before_time, true) {
            return Header { is_dated, level: Some(level), ..after_level(body) };
        }
        match split_level(body, is_dated) {
            Some((level, rest)) => Header { is_dated, level: Some(level), ..after_level(rest) },
            None if is_dated => Header { is_dated, ..after_level(body) },
            None => Header { message: body.to_owned(), ..Header::default() },
        }
    }

    /// The message with the error that goes with it.
    pub fn into_error(self) -> String {
        match self.fields.error() {
            Some(error) if self.message.is_empty() => error,
            Some(error) if !self.message.contains(&error) => {
                format!("{}: {error}", self.message.trim_end_matches([':', '.']))
            }
            _ => self.message,
        }
    }
}

fn without_journal_prefix(line: &str) -> &str {
    log_line::journal_host(line).and_then(|_| line.split_once(": ")).map_or(line, |(_, entry)| entry)
}

/// The first part of a header, and what follows it. A pair of brackets is one part, even with spaces in it or none after it.
fn split_part(text: &str) -> (&str, &str) {
    const LONGEST_BRACKET: usize = 120;
    let text = text.trim_start();
    let (word, _) = split_word(text);
    let head = &text[..text.floor_char_boundary(LONGEST_BRACKET)];
    let end = match head.find(']') {
        Some(close) if text.starts_with('[') && !text[close + 1..].starts_with([']', ':', '.']) => close + 1,
        _ => word.len(),
    };
    (&text[..end], text[end..].trim_start())
}

/// The line from the first word after its time. A viewer or a collector may have put its own time before the program's.
pub fn without_time(line: &str) -> &str {
    let line = without_journal_prefix(line);
    let Some(body) = after_clock(line) else { return line };
    if log_line::is_klog(body) {
        return body;
    }
    match after_clock(body) {
        Some(inner) if split_level(&body[..body.len() - inner.len()], true).is_none() => inner,
        _ => body,
    }
}

/// Dates are spelt in too many ways to list, but all end with a clock, and no sentence comes before it.
fn after_clock(line: &str) -> Option<&str> {
    let (mut rest, mut has_name) = (line, false);
    for _ in 0..HEADER_WORDS {
        let (part, after) = split_part(rest);
        if part.contains(['=', '"']) {
            return None;
        }
        if holds_clock(part) {
            return Some(without_zone(after));
        }
        let letters = part.trim_end_matches(',');
        // Names of months and days are short, and so is the letter with which Ruby starts.
        let is_of_a_date = letters.len() <= 3 && letters.starts_with(char::is_uppercase);
        let is_plain = part.starts_with(char::is_alphabetic) && !part.contains(char::is_numeric) && !is_of_a_date;
        if is_plain && (has_name || part.ends_with(':')) {
            return None;
        }
        // One word may be the name of a container or a level.
        has_name |= is_plain;
        rest = after;
    }
    None
}

fn holds_clock(word: &str) -> bool {
    let is_clock = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'5', _, b':', b'0'..=b'6', b'0'..=b'9']);
    // The address of a device has more parts.
    word.as_bytes().windows("2:00:00".len()).any(is_clock) && word.matches(':').count() <= 4
}

fn without_zone(mut text: &str) -> &str {
    loop {
        let (word, rest) = split_word(text);
        let zone = word.trim_end_matches([']', ':']);
        let is_offset = zone.starts_with(['+', '-']) && zone[1..].starts_with(char::is_numeric);
        let is_name = ["UTC", "GMT", "AM", "PM", "am", "pm", "|"].contains(&zone);
        if !is_offset && !is_name {
            return text;
        }
        text = rest;
    }
}

/// `E0304 12:00:00.000001 1 run.go:74] "message" key="value"`, or plain text after the bracket.
fn klog(line: &str) -> Header {
    let text = line.split_once("] ").map_or(line, |(_, text)| text).trim_start();
    let plain = Header { is_dated: true, level: Level::of_field(&line[..1]), ..Header::default() };
    // logr's adapter writes the message as a field, after the logger's name.
    if let Some(at) = text.find("\"msg\"=") {
        let fields = Fields::of_logfmt(&text[at..]);
        return Header { message: fields.message().unwrap_or_default(), fields, ..plain };
    }
    if let Some((message, rest)) = text.strip_prefix('"').map(fields::quoted)
        && (rest.is_empty() || split_word(rest).0.contains('='))
    {
        return Header { message: fields::unescape(message), fields: Fields::of_logfmt(rest), ..plain };
    }
    Header { message: text.to_owned(), ..plain }
}

/// A line that is all JSON or logfmt.
fn structured(text: &str) -> Option<Header> {
    let fields = if text.starts_with('{') { Fields::of_json(text) } else { Fields::of_logfmt(text) };
    let level = fields.level().and_then(Level::of_field);
    let message = fields.message();
    if level.is_none() && message.is_none() {
        return None;
    }
    Some(Header { is_dated: true, level, message: message.unwrap_or_default(), fields })
}

/// Finds a level among the first words, and returns it with the text from which the message is to be taken.
///
/// "error" is also an English word, so it counts only where it is set apart: by capitals, brackets, a colon or a tab.
fn split_level(text: &str, is_dated: bool) -> Option<(Level, &str)> {
    let (mut rest, mut plain_words) = (text.trim_start(), 0);
    for position in 0..HEADER_WORDS {
        let (part, after) = split_part(rest);
        // etcd and MongoDB once wrote a letter after the time, and Telegraf still does.
        if position == 0 && is_dated && rest[part.len()..].starts_with([' ']) {
            let is_set_apart = part.ends_with('!') || after.starts_with('|') || rest[part.len()..].starts_with("  ");
            if let Some(level) = Level::of_letter(part.trim_end_matches('!')).filter(|_| is_set_apart) {
                return Some((level, after));
            }
        }
        let opened = part.trim_start_matches(['[', '<', ' ']);
        let (name, suffix) =
            opened.split_at(opened.find(|letter: char| !letter.is_alphabetic()).unwrap_or(opened.len()));
        let is_bracketed = opened.len() < part.len();
        let is_capitals = !name.contains(char::is_lowercase);
        let ends_here = suffix.is_empty() || suffix.starts_with([':', '[', ']', '>', '!']) || suffix.starts_with(' ');
        if let Some(level) = Level::named(name).filter(|_| ends_here) {
            // Python's default is `ERROR:logger:message`.
            if is_capitals && suffix.len() > 1 && suffix.starts_with(':') {
                let named = &rest[part.len() - suffix.len() + 1..];
                return Some((level, named.split_once(':').map_or(named, |(_, message)| message)));
            }
            if is_capitals || is_bracketed || rest[part.len()..].starts_with('\t') {
                return Some((level, after));
            }
            // In `panic: ...` and `Error: ...` the word is part of what is said.
            if position == 0 && suffix == ":" {
                return Some((level, text));
            }
            if position == 0 && level <= Level::Warning && !name.contains(char::is_uppercase) {
                return Some((level, after));
            }
        }
        // Plain words are the message itself. Only the name of a program or a thread may come before a level.
        plain_words += usize::from(part.chars().all(char::is_alphabetic));
        if plain_words > if is_dated { 2 } else { usize::from(!part.starts_with(char::is_uppercase)) } {
            break;
        }
        rest = after;
    }
    None
}

fn after_level(text: &str) -> Header {
    // zap's console format has columns: the logger, the caller, the message, and then the fields as JSON.
    let (columns, mut fields) = match split_json(text) {
        Some((columns, json)) => (columns, Fields::of_json(json)),
        None => (text, Fields::default()),
    };
    let mut message = columns;
    while let Some((column, rest)) = message.split_once('\t').or_else(|| message.split_once("   "))
        && !column.contains(' ')
        && !rest.trim().is_empty()
    {
        message = rest.trim_start();
    }
    // Other console formats end with pairs, of which the error is the one that matters.
    if let Some(at) = [" error=", " err="].iter().find_map(|key| message.find(key)) {
        fields = Fields::of_logfmt(&message[at..]);
        let first_pair = message.find('=').and_then(|sign| message[..sign].rfind(' '));
        message = &message[..first_pair.unwrap_or(at)];
    }
    Header { message: without_logger(message.trim()).to_owned(), fields, ..Header::default() }
}

/// A paste may have turned the tab before the fields into spaces.
fn split_json(text: &str) -> Option<(&str, &str)> {
    if let Some(parts) = text.split_once("\t{") {
        return Some(parts);
    }
    let at = text.find(" {\"").filter(|at| text.ends_with('}') && text[*at..].contains("\"error\": "))?;
    Some((&text[..at], &text[at + 1..]))
}

/// Passes over the thread, the process and the logger's name: `1 --- [main] c.e.Books : `.
fn without_logger(mut text: &str) -> &str {
    loop {
        let (part, after) = split_part(text);
        let next = split_word(after).0;
        let is_separator = part.chars().all(|letter| "-:|=>#*".contains(letter));
        // nginx writes `7#7: *3`, and Erlang `<0.44.0>`.
        let is_process = part.contains(['#', '*', '<']) && !part.contains(char::is_alphabetic);
        let is_source = [".go:", ".java:", ".cc:", ".py:"].iter().any(|ending| part.contains(ending));
        let is_name = next == "---" || part.contains('.') && ["-", ":"].contains(&next);
        let is_bracketed = part.starts_with('[') && part.ends_with(']');
        if after.is_empty() || !(is_separator || is_process || is_source || is_name || is_bracketed || part == "LOG:") {
            return text;
        }
        text = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_in_a_sentence_is_only_a_word() {
        for line in [
            "2026/03/04 12:00:00 no error so far",
            "Debug port cannot be opened",
            "set level to INFO",
            "2026/03/04 12:00:00 set the level to ERROR",
        ] {
            assert_eq!(Header::of(line).level, None, "{line}");
        }
    }

    #[test]
    fn a_time_within_a_message_stays() {
        assert_eq!(without_time("expired at 12:00:00 today"), "expired at 12:00:00 today");
        assert_eq!(without_time("1:M 04 Mar 2026 12:00:00.123 # no ledger"), "# no ledger");
        assert_eq!(without_time("[2026-03-04 12:00:00 +0000] no ledger"), "no ledger");
    }
}
