//! What a tool puts before every line of the output that it relays: `[deploy : check] `, `debug-1  | ` or a quote.
//!
//! No list could hold every tool. But text that stands before the opening of kubectl's output, and again before the
//! next line, is no part of that output. Its digits may differ from line to line, as those of a time or a counter do.

use super::stamps;
use crate::parse::lines::{filled_lines, first_line};
use crate::parse::table;

/// A job's name, a host and a time fit in this many bytes.
const LONGEST: usize = 120;

/// The prefix of the first line, if kubectl's output opens after it and the next line has it too.
pub fn before_output(text: &str) -> Option<&str> {
    let line = first_line(text);
    let prefix = &line[..opening(text, line)?];
    // Signs alone are a comment's, a list's or a diff's.
    let is_a_tools = prefix.contains(|letter: char| letter.is_alphanumeric() || "|\"'".contains(letter));
    let next = first_line(text.get(line.len() + 1..)?);
    (is_a_tools && split(prefix, next).is_some()).then_some(prefix)
}

/// Where a header, a description or a document opens within the line that starts this text. Every line of a log comes here, so the search is
/// for one rare letter of each.
pub fn opening(text: &str, line: &str) -> Option<usize> {
    if let Some(prefix) = line.strip_suffix('{').filter(|prefix| (1..LONGEST).contains(&prefix.len())) {
        // A brace says little, so the first key decides.
        let (_, next) = split(prefix, text.lines().nth(1)?)?;
        return next.trim_start().starts_with("\"apiVersion\"").then_some(prefix.len());
    }
    let bytes = line.as_bytes();
    for at in memchr::memchr2_iter(b'N', b'V', &bytes[..bytes.len().min(LONGEST)]) {
        let start = match &bytes[at..] {
            [b'N', b'A', b'M', b'E', ..] | [b'N', b'a', b'm', b'e', b':', b' ', b' ', ..] => at,
            [b'V', ..] if bytes[..at].ends_with(b"api") => at - "api".len(),
            [b'N', ..] if bytes[..at].ends_with(b"LAST SEE") => at - "LAST SEE".len(),
            _ => continue,
        };
        let (prefix, rest) = line.split_at(start);
        if prefix.ends_with([' ', '\t', '"', '\'', '|', ']', ':']) && stamps::opens_output(unquoted(prefix, rest)) {
            return Some(start);
        }
    }
    None
}

/// Where the first line starts that has a table's header behind a margin, or that opens any output within quotes.
pub fn first_within(text: &str) -> Option<usize> {
    for line in filled_lines(text).skip(1) {
        let Some(at) = opening(&text[line.start..], line.text) else { continue };
        let (prefix, rest) = line.text.split_at(at);
        if prefix.trim_start() == "\"" || table::is_header(unquoted(prefix, rest)) {
            return Some(line.start);
        }
    }
    None
}

/// The line's own form of the prefix, and what follows it.
pub fn split<'a>(prefix: &str, line: &'a str) -> Option<(&'a str, &'a str)> {
    // An empty line may have lost the space that ends its prefix.
    let (own, rest) = line.split_at_checked(prefix.len().min(line.len()))?;
    let is_alike =
        |(a, b): (u8, u8)| a == b || a.is_ascii_digit() && b.is_ascii_digit() || a == b' ' && b.is_ascii_digit();
    let is_same = own.len() >= prefix.trim_end().len() && prefix.bytes().zip(own.bytes()).all(is_alike);
    is_same.then(|| (own, unquoted(prefix, rest)))
}

/// Ansible prints the lines as a list of strings.
fn unquoted<'a>(prefix: &str, rest: &'a str) -> &'a str {
    match prefix.chars().next_back() {
        Some(quote @ ('"' | '\'')) => rest.trim_end_matches([',', ' ']).strip_suffix(quote).unwrap_or(rest),
        _ => rest,
    }
}
