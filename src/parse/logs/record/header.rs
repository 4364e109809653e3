//! What a logger puts around a message: the time, the level, its own name and the fields.

use super::fields::{self, Fields};
use super::level::Level;
use crate::parse::lines::split_word;
use crate::parse::log_line;

/// The most words that a logger writes before its clock, or between its clock and its level.
const HEADER_WORDS: usize = 5;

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
        let body = without_time(line);
        let is_dated = body.len() < line.len();
        let entry = without_journal_prefix(line);
        if log_line::is_klog(entry) {
            return klog(entry);
        }
        if let Some(header) = structured(body) {
            return header;
        }
        match split_level(body, is_dated) {
            Some((level, rest)) => Header { is_dated, level: Some(level), ..after_level(rest) },
            None => Header { is_dated, message: body.to_owned(), ..Header::default() },
        }
    }
}

fn without_journal_prefix(line: &str) -> &str {
    match (log_line::journal_host(line), line.split_once(": ")) {
        (Some(_), Some((_, entry))) => entry,
        _ => line,
    }
}

/// The line from the first word after its time. Dates are spelt in too many ways to list, but all end with a clock.
pub fn without_time(line: &str) -> &str {
    let line = without_journal_prefix(line);
    let mut rest = line;
    for _ in 0..HEADER_WORDS {
        let (word, after) = split_word(rest);
        if word.contains(['=', '"']) {
            break;
        }
        if holds_clock(word) {
            return without_zone(after);
        }
        // Names of months and days are short, and so is the letter with which Ruby starts.
        let is_name = word.trim_start_matches('[').len() <= 3 && word.contains(char::is_uppercase);
        if !word.contains(char::is_numeric) && (!is_name || Level::named(word).is_some()) {
            break;
        }
        rest = after;
    }
    line
}

fn holds_clock(word: &str) -> bool {
    let is_clock = |bytes: &[u8]| matches!(bytes, [b'0'..=b'2', _, b':', b'0'..=b'5', _, b':', b'0'..=b'6', _]);
    word.as_bytes().windows("12:00:00".len()).any(is_clock)
}

fn without_zone(text: &str) -> &str {
    let (word, rest) = split_word(text);
    let zone = word.trim_end_matches(']');
    let is_offset = zone.starts_with(['+', '-']) && zone[1..].starts_with(char::is_numeric);
    let ends_bracket = word.ends_with(']') && !word.contains('[');
    if is_offset || ends_bracket || ["UTC", "GMT"].contains(&zone) { rest } else { text }
}

/// `E0304 12:00:00.000001 1 run.go:74] "message" key="value"`, or plain text after the bracket.
fn klog(line: &str) -> Header {
    let text = line.split_once("] ").map_or(line, |(_, text)| text);
    let plain = Header { is_dated: true, level: Level::of_field(&line[..1]), ..Header::default() };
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
    let mut rest = text;
    for position in 0..HEADER_WORDS {
        let (word, after) = split_word(rest);
        let opened = word.trim_start_matches(['[', '<']);
        let (name, suffix) =
            opened.split_at(opened.find(|letter: char| !letter.is_alphabetic()).unwrap_or(opened.len()));
        if let Some(level) =
            Level::named(name).filter(|_| suffix.is_empty() || suffix.starts_with([':', '[', ']', '>']))
        {
            let is_capitals = !name.contains(char::is_lowercase);
            let is_column = rest[word.len()..].starts_with('\t');
            // Python's default is `ERROR:logger:message`.
            if is_capitals && suffix.len() > 1 && suffix.starts_with(':') {
                let named = &rest[word.len() - suffix.len() + 1..];
                return Some((level, named.split_once(':').map_or(named, |(_, message)| message)));
            }
            if is_capitals || is_column || opened.len() < word.len() {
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
        // With no time before them, plain words are the message itself.
        if !is_dated && word.chars().all(char::is_alphabetic) {
            break;
        }
        rest = after;
    }
    None
}

fn after_level(text: &str) -> Header {
    // zap's console format has columns: the logger, the caller, the message, and then the fields as JSON.
    let (columns, fields) = match text.split_once("\t{") {
        Some((columns, json)) => (columns, Fields::of_json(json)),
        None => (text, Fields::default()),
    };
    let mut message = columns;
    while let Some((column, rest)) = message.split_once('\t')
        && !column.contains(' ')
    {
        message = rest;
    }
    Header { message: without_logger(message.trim()).to_owned(), fields, ..Header::default() }
}

/// Passes over the thread, the process and the logger's name: `1 --- [main] c.e.Books : `.
fn without_logger(mut text: &str) -> &str {
    loop {
        let (word, after) = split_word(text);
        let next = split_word(after).0;
        let is_separator = word.chars().all(|letter| "-:|".contains(letter));
        let is_nginx_id = word.contains(['#', '*']) && !word.contains(char::is_alphabetic);
        let is_name = next == "---" || word.contains('.') && ["-", ":"].contains(&next);
        let rest = match text.strip_prefix('[').and_then(|opened| opened.split_once("] ")) {
            Some((_, rest)) => rest.trim_start(),
            None if is_separator || is_nginx_id || is_name => after,
            None => return text,
        };
        if rest.is_empty() {
            return text;
        }
        text = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_in_a_sentence_is_only_a_word() {
        for line in ["2026/03/04 12:00:00 no error so far", "Debug port cannot be opened", "set level to INFO"] {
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
