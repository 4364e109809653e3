//! Finds the secrets in text.
//!
//! Most are known by what stands around them: a telling name, a URL, a program's flag. A few have a shape of their own.
//! [`known`] finds the rest, by the values that the dump's Secrets hold.
//!
//! Nearly all text holds none, and much text passes through here. So one automaton looks for the hints of every finder,
//! a finder runs only where its hint was seen, and a regex is compiled only when its finder first runs.

mod assignments;
mod blocks;
mod commands;
mod escapes;
pub mod known;
pub mod names;
mod prose;
#[cfg(test)]
mod tests;
mod tokens;
mod urls;
mod values;
pub mod words;

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::bytes::Regex;

pub use blocks::is_secret_below;
pub use names::is_secret_name;
pub use tokens::is_only_certificates;

/// What stands in for a secret.
pub const MASK: &str = "***";

/// Layers of escaping that are looked through: a form within a JSON body, within a JSON log line.
const ESCAPE_LAYERS: usize = 3;

/// Where a secret lies in its text.
pub type Span = Range<usize>;

/// One kind of secret.
struct Finder {
    /// The finder runs only on text that holds one of these, in any case.
    hints: &'static [&'static str],
    /// Takes the text and the offsets of the hints in it.
    find: fn(&str, &[usize], &mut Vec<Span>),
}

static FINDERS: [Finder; 11] = [
    assignments::FINDER,
    blocks::SECRET_DATA,
    blocks::FORM_PARTS,
    commands::FLAGS,
    commands::STATEMENTS,
    urls::LOGINS,
    urls::WEBHOOKS,
    tokens::PREFIXED,
    tokens::KEYS,
    tokens::BASIC_AUTH,
    tokens::PASSWORD_FILES,
];

/// Every hint in one automaton, and for each hint the position of its finder.
static HINTS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let (mut hints, mut owners) = (Vec::new(), Vec::new());
    for (position, finder) in FINDERS.iter().enumerate() {
        hints.extend(finder.hints);
        owners.resize(hints.len(), position);
    }
    let automaton = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .kind(Some(AhoCorasickKind::DFA))
        .prefilter(false)
        .build::<_, &&str>(hints);
    (automaton.expect("the hints are fixed"), owners)
});

/// Where the secrets are, in order and without overlaps. The text may have several lines.
pub fn find(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    find_through_escapes(text, ESCAPE_LAYERS, &mut spans);
    spans.extend(tokens::key_line(text));
    merged(spans)
}

fn find_through_escapes(text: &str, layers: usize, spans: &mut Vec<Span>) {
    let (automaton, owners) = &*HINTS;
    let mut hits: [Vec<usize>; FINDERS.len()] = Default::default();
    for hint in automaton.find_overlapping_iter(text) {
        hits[owners[hint.pattern()]].push(hint.start());
    }
    if hits.iter().all(Vec::is_empty) {
        return;
    }
    for (finder, offsets) in FINDERS.iter().zip(&hits) {
        if !offsets.is_empty() {
            (finder.find)(text, offsets, spans);
        }
    }
    // A shell joins a line that ends in a backslash to the next. Blanks of the same length keep every span in its place.
    if text.contains("\\\n") || text.contains("\\\r\n") {
        let joined = text.replace("\\\n", "  ").replace("\\\r\n", "   ");
        find_through_escapes(&joined, 0, spans);
    }
    if layers > 0
        && let Some(decoded) = escapes::decode(text)
    {
        let mut inner = Vec::new();
        find_through_escapes(&decoded.text, layers - 1, &mut inner);
        spans.extend(inner.into_iter().map(|span| decoded.original(span)));
    }
}

/// Sorts the spans, and joins those that touch.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    let mut joined: Vec<Span> = Vec::new();
    for span in spans {
        match joined.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => joined.push(span),
        }
    }
    joined
}

/// The text with a mask in place of each span.
fn apply(text: &str, spans: Vec<Span>) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut from = 0;
    for span in merged(spans) {
        masked.push_str(&text[from..text.floor_char_boundary(span.start).max(from)]);
        masked.push_str(MASK);
        from = text.ceil_char_boundary(span.end);
    }
    masked + &text[from..]
}

/// Compiles one of our own patterns. Spaces in it are layout, and its classes are ASCII.
fn compile(pattern: &str) -> Regex {
    Regex::new(&format!("(?x-u){pattern}")).expect("the pattern is fixed")
}

/// The span of the last group that takes part in each match.
fn last_groups<'a>(regex: &'a Regex, text: &'a str) -> impl Iterator<Item = Span> + 'a {
    regex.captures_iter(text.as_bytes()).filter_map(|found| Some(found.iter().flatten().last()?.range()))
}
