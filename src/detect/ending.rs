//! How a log ends: its last words, and the errors that repeat near them.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use crate::model::{Confidence, Evidence, Source, Stamp};
use crate::parse::log_line;
use crate::scan::{Excerpt, Log};
use crate::snapshot::Clock;

/// Lines, not counting stack frames, within which a message is still part of the ending.
const NEAR_LINES: usize = 25;
/// Seconds within which it is: a graceful shutdown writes many lines at once.
const NEAR_SECONDS: i64 = 10;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Gravity {
    Ordinary,
    Error,
    Fatal,
}

struct Line {
    number: usize,
    stamp: Option<Stamp>,
    text: String,
    gravity: Gravity,
}

/// A warning or an error near the end of a log.
pub struct LoggedError {
    /// The whole record on one line, unmasked, without its time and its stack frames.
    pub text: String,
    pub evidence: Evidence,
    pub is_last_words: bool,
}

pub struct Ending<'a> {
    log: &'a Log,
    /// Last first, without stack frames.
    lines: Vec<Line>,
    end: Option<Stamp>,
}

fn is_stack_frame(text: &str) -> bool {
    let go_call = text.ends_with(')')
        && text.split('(').next().is_some_and(|name| name.contains('.') && !name.contains(' ') || name == "panic");
    // A program that fails often prints its usage, which explains flags such as `--fatal-warnings`.
    let usage = text.trim_start().starts_with('-') || text.starts_with("      ");
    let indented = text.starts_with([' ', '\t']) && (usage || gravity(text) < Gravity::Fatal);
    text.trim().len() < 3
        || go_call
        || indented
        || ["goroutine ", "created by ", "at ", "[signal ", "Node.js v"].iter().any(|opening| text.starts_with(opening))
}

fn gravity(text: &str) -> Gravity {
    const FATAL: [&str; 8] = [
        "panic:",
        "fatal",
        "caused by:",
        "exception in thread",
        "panicked at",
        "unhandled exception",
        "[emerg]",
        "uncaught",
    ];
    const ERROR: [&str; 14] = [
        "error",
        "fail",
        "exception",
        "cannot",
        "can't",
        "could not",
        "unable to",
        "denied",
        "refused",
        "invalid",
        "not found",
        "no such",
        "timed out",
        "unknown",
    ];
    let lower = text[..text.floor_char_boundary(400)].to_ascii_lowercase();
    let class = text.split_once(": ").map_or("", |(class, _)| class);
    let raised = !class.contains(' ') && (class.ends_with("Error") || class.ends_with("Exception"));
    let calm = ["level=info", "\"level\":\"info\"", " info ", "[info]", "level=debug"]
        .iter()
        .any(|level| lower.contains(level));
    match text.as_bytes() {
        [b'F', b'0' | b'1', _, _, _, b' ', ..] => Gravity::Fatal,
        [b'E', b'0' | b'1', _, _, _, b' ', ..] => Gravity::Error,
        [b'I', b'0' | b'1', _, _, _, b' ', ..] => Gravity::Ordinary,
        _ if calm => Gravity::Ordinary,
        _ if raised || FATAL.iter().any(|word| lower.contains(word)) => Gravity::Fatal,
        _ if ERROR.iter().any(|word| lower.contains(word)) => Gravity::Error,
        _ => Gravity::Ordinary,
    }
}

/// A line with whatever varies between its repeats taken out.
fn shape(text: &str) -> String {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty() && !word.contains(char::is_numeric))
        .collect::<Vec<_>>()
        .join(" ")
}

impl<'a> Ending<'a> {
    pub fn of(log: &'a Log) -> Ending<'a> {
        let lines = log.tail().filter_map(|(number, raw)| {
            let text = log_line::message(raw.as_bytes()).to_str_lossy();
            (!is_stack_frame(&text)).then(|| Line {
                number,
                stamp: log_line::stamp(&raw),
                gravity: gravity(&text),
                text: text.into_owned(),
            })
        });
        Ending { log, lines: lines.take(2 * NEAR_LINES).collect(), end: log.last_stamp() }
    }

    /// The exception or fatal error or, failing that, the last error.
    fn last_words(&self) -> Option<&Line> {
        let last = |gravity, within| self.lines.iter().take(within).find(|line| line.gravity == gravity);
        last(Gravity::Fatal, 12).or(last(Gravity::Error, NEAR_LINES))
    }

    fn quote(&self, line: &Line, clock: &Clock) -> Evidence {
        Source { file: self.log.file.clone(), line: line.number }.quote(clock.time(line.stamp), line.text.as_str())
    }

    pub fn quote_last_words(&self, clock: &Clock) -> Option<Evidence> {
        self.last_words().map(|line| self.quote(line, clock))
    }

    pub fn quote_last_line(&self, clock: &Clock) -> Option<Evidence> {
        self.lines.first().map(|line| self.quote(line, clock))
    }

    /// The commonest other shapes of error, so that a fault that no rule knows still surfaces.
    pub fn repeated_errors(&self, clock: &Clock) -> Vec<Evidence> {
        let mut shapes: BTreeMap<String, (usize, &Line)> = BTreeMap::new();
        let words = self.last_words().map(|line| shape(&line.text));
        self.lines
            .iter()
            .filter(|line| line.gravity > Gravity::Ordinary)
            .for_each(|line| shapes.entry(shape(&line.text)).or_insert((0, line)).0 += 1);
        let mut shapes: Vec<_> =
            shapes.into_iter().filter(|(shape, _)| Some(shape) != words.as_ref()).map(|(_, seen)| seen).collect();
        shapes.sort_by_key(|(count, line)| std::cmp::Reverse((*count, line.number)));
        let quote = |(count, line): (usize, &Line)| {
            let note = (count > 1).then(|| format!("{count} lines of this shape near the end").into());
            Evidence { note, ..self.quote(line, clock) }
        };
        shapes.into_iter().take(2).map(quote).collect()
    }

    /// The warnings and errors near the end, latest first.
    pub fn errors(&self, clock: &Clock) -> Vec<LoggedError> {
        let last_words = self.last_words().map(|line| line.number);
        let errors = self.lines.iter().filter(|line| line.gravity > Gravity::Ordinary).take(NEAR_LINES);
        let describe = |line: &Line| LoggedError {
            text: line.text.clone(),
            evidence: self.quote(line, clock),
            is_last_words: Some(line.number) == last_words,
        };
        errors.map(describe).collect()
    }

    /// Whether an error near the end holds this word.
    pub fn complains_of(&self, word: &str, clock: &Clock) -> Option<Evidence> {
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '-';
        let names = |line: &&Line| {
            line.text.match_indices(word).any(|(at, _)| {
                !line.text[..at].ends_with(is_name) && !line.text[at + word.len()..].starts_with(is_name)
            })
        };
        self.lines
            .iter()
            .filter(|line| line.gravity > Gravity::Ordinary)
            .find(names)
            .map(|line| self.quote(line, clock))
    }

    /// Seconds from a line to the end of the log.
    pub fn seconds_after(&self, stamp: Option<Stamp>, clock: &Clock) -> Option<i64> {
        let time = |stamp: Option<Stamp>| stamp?.near(clock.now.or(crate::model::Time::from_seconds(1 << 30)));
        Some(time(self.end)?.since(time(stamp)?))
    }

    /// How likely a line is to be why the run ended; `None` if it came long before.
    pub fn weigh(&self, hit: &Excerpt, clock: &Clock) -> Option<Confidence> {
        let later = self.lines.iter().take_while(|line| line.number > hit.line).count();
        if later > NEAR_LINES && self.seconds_after(hit.stamp, clock).is_none_or(|seconds| seconds > NEAR_SECONDS) {
            return None;
        }
        let Some(words) = self.last_words().filter(|words| words.number > hit.line) else {
            return Some(Confidence::High);
        };
        // A later error that a rule knows, or that ends a chain of exceptions, is usually the outcome of this one.
        let known = self
            .log
            .tallies
            .values()
            .flat_map(|tally| tally.sets.values())
            .any(|other| other.last.line == words.number);
        let between = self.lines.iter().filter(|line| (hit.line + 1..words.number).contains(&line.number)).count();
        let follows = known || between <= 2 || words.gravity < Gravity::Fatal || words.text.contains("Caused by");
        Some(if follows { Confidence::Medium } else { Confidence::Low })
    }
}
