//! Counts the errors of a log by their shape, whether or not a rule knows them.
//!
//! Two lines have one shape if they differ only in words that hold a digit: times, addresses, ids and generated names.
//! As with a rule's captures, the shapes that are kept are the lowest, so their counts are exact in any order of blocks.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::packed::Searcher;
use bstr::ByteSlice;
use compact_str::CompactString;
use foldhash::HashMap;

use super::Window;
use crate::model::Stamp;
use crate::parse::log_line::{self, klog_level};
use crate::parse::record::{self, Level, Record, bounds};

/// The most shapes kept of one log.
const SHAPES: usize = 1000;
/// The latest lines of a shape whose times are kept, to tell whether it comes more often than it did.
pub const LATEST: usize = 10;
/// The start of a line that makes its shape, and in which its level is looked for.
const HEAD: usize = 1000;
/// The most bytes kept of a record after its first line.
const CONTINUATION: usize = 4 << 10;

/// Parts of the levels and words of errors. A line with none is passed over unparsed.
const STEMS: [&str; 22] = [
    "rror",
    "ERR",
    "eror",
    "fail",
    "Fail",
    "FAIL",
    "atal",
    "FATA",
    "anic",
    "PANIC",
    "xception",
    "annot",
    "nable to",
    "ould not",
    "enied",
    "efused",
    "crit",
    "CRIT",
    "emerg",
    "SEVERE",
    "\"s\":\"E",
    "l\":50",
];

#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub line: usize,
    pub stamp: Option<Stamp>,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub count: u64,
    pub level: Level,
    /// The host of a journal's line.
    pub host: Option<CompactString>,
    pub first: Occurrence,
    /// Oldest first, and never empty.
    pub latest: Vec<Occurrence>,
    /// The lines of the last record, unmasked. Most frames are blank, and are only counted.
    sample: Box<[u8]>,
}

impl Shape {
    pub fn last(&self) -> Occurrence {
        self.latest[self.latest.len() - 1]
    }

    pub fn record(&self) -> Option<Record> {
        let lines = (self.last().line..).zip(self.sample.lines().map(ByteSlice::to_str_lossy));
        record::parse(lines.filter(|(_, line)| !line.is_empty())).into_iter().next()
    }

    fn absorb(&mut self, other: Shape) {
        self.count += other.count;
        if other.first.line < self.first.line {
            self.first = other.first;
        }
        if other.last().line > self.last().line {
            self.sample = other.sample;
        }
        self.latest.extend(other.latest);
        self.latest.sort_by_key(|occurrence| occurrence.line);
        self.latest.drain(..self.latest.len().saturating_sub(LATEST));
    }
}

/// By the digest of each shape.
#[derive(Clone, Debug, Default)]
pub struct Errors(pub BTreeMap<u64, Shape>);

impl Errors {
    pub fn absorb(&mut self, other: Errors) {
        for (digest, shape) in other.0 {
            match self.0.get_mut(&digest) {
                Some(known) => known.absorb(shape),
                None => _ = self.0.insert(digest, shape),
            }
        }
        while self.0.len() > SHAPES {
            self.0.pop_last();
        }
    }

    /// The errors among the whole lines of `block`, of which the first has this number.
    pub fn of(block: &[u8], first_line: usize, window: Window, has_hosts: bool) -> Errors {
        // For each digest: the level of its first line, and all its lines if that is an error.
        let mut found: HashMap<u64, (Option<Level>, Vec<_>)> = HashMap::default();
        let (mut start, mut record_end) = (0, 0);
        for (offset, end) in memchr::memchr_iter(b'\n', block).chain([block.len()]).enumerate() {
            let range = std::mem::replace(&mut start, end + 1)..end;
            let message = log_line::message(&block[range.clone()]);
            if range.start < record_end || !may_be_an_error(message) {
                continue;
            }
            let line = &block[range.clone()];
            let mut digest = digest_of(message);
            // One file may hold the journals of several nodes.
            if has_hosts && let Some(host) = log_line::journal_host(&head_of(line)) {
                digest ^= foldhash::fast::FixedState::default().hash_one(host);
            }
            let (Some(_), lines) = found.entry(digest).or_insert_with(|| (level_of(line), Vec::new())) else {
                continue;
            };
            record_end = bounds::end(block, range.clone());
            if window.holds(window.time_of(line)) {
                lines.push((first_line + offset, range));
            }
        }
        let mut errors = Errors::default();
        for (digest, (level, lines)) in found {
            if let Some(level) = level.filter(|_| !lines.is_empty()) {
                errors.0.insert(digest, shape_of(&lines, level, block, has_hosts));
            }
        }
        errors
    }
}

fn head_of(line: &[u8]) -> std::borrow::Cow<'_, str> {
    let head = &line[..line.len().min(HEAD)];
    str::from_utf8(head).map_or_else(|_| head.to_str_lossy(), Into::into)
}

/// Every line of every log comes here.
fn may_be_an_error(message: &[u8]) -> bool {
    static SEARCHER: LazyLock<Option<Searcher>> = LazyLock::new(|| Searcher::new(STEMS));
    if matches!(message, [] | [b' ' | b'\t', ..]) {
        return false;
    }
    match klog_level(message) {
        Some(level) => matches!(level, b'E' | b'F'),
        None if declares_no_error(message) => false,
        // A processor with no vector instructions has no such searcher.
        None => SEARCHER.as_ref().is_none_or(|searcher| searcher.find(&message[..message.len().min(HEAD)]).is_some()),
    }
}

fn declares_no_error(message: &[u8]) -> bool {
    from_level(message)
        .is_some_and(|level| ["info", "debug", "warn"].iter().any(|lesser| level.starts_with_str(lesser)))
}

/// A line of JSON or logfmt from its level on, if that is its first field or comes right after its time.
fn from_level(message: &[u8]) -> Option<&[u8]> {
    const LONGEST_TIME: usize = 48;
    let after_time = |parting: u8| {
        let has_time = ["time=", "ts=", "{\"time\":", "{\"ts\":"].iter().any(|key| message.starts_with_str(key));
        let end = message.iter().take(LONGEST_TIME).position(|byte| *byte == parting).filter(|_| has_time)?;
        Some(&message[end + 1..])
    };
    match message {
        [b'{', fields @ ..] => after_time(b',').unwrap_or(fields).strip_prefix(b"\"level\":\""),
        [b't' | b'l', ..] => after_time(b' ').unwrap_or(message).strip_prefix(b"level="),
        _ => None,
    }
}

/// `None` if the line opens no error.
fn level_of(line: &[u8]) -> Option<Level> {
    let message = log_line::message(line);
    let declares_an_error =
        from_level(message).is_some_and(|level| level.starts_with(b"error ") || level.starts_with(b"error\""));
    if declares_an_error || klog_level(message) == Some(b'E') {
        return Some(Level::Error);
    }
    let line = head_of(line);
    let level = record::declared_level(&line).or_else(|| Some(record::parse([(0, &line)]).first()?.level));
    level.filter(|level| *level >= Level::Error && !record::is_continuation(&line))
}

/// A digest of the words that hold no digit.
pub fn digest_of(message: &[u8]) -> u64 {
    /// The name of a month or a day is no longer than this.
    const OF_A_DATE: usize = 3;
    let mut rest = &message[..message.len().min(HEAD)];
    while !rest.is_empty() {
        let word = rest.split(|byte| SORTS[usize::from(*byte)] == 0).next().unwrap_or_default();
        if word.len() > OF_A_DATE && !word.iter().any(u8::is_ascii_digit) {
            break;
        }
        rest = &rest[rest.len().min(word.len() + 1)..];
    }
    // Each byte is copied, and a word with a digit is then written over. A branch at every word would be mispredicted.
    let mut kept = [0; HEAD.next_power_of_two()];
    let (mut end, mut word_start, mut sorts) = (0, 0, 0);
    for &byte in rest {
        let sort = SORTS[usize::from(byte)];
        kept[end % kept.len()] = byte;
        let after_word = select_unpredictable(sorts & DIGIT != 0, word_start, end);
        end = select_unpredictable(sort == 0, after_word, end + 1);
        word_start = select_unpredictable(sort == 0, after_word, word_start);
        sorts = select_unpredictable(sort == 0, 0, sorts | sort);
    }
    xxhash_rust::xxh3::xxh3_64(&kept[..if sorts & DIGIT != 0 { word_start } else { end }])
}

const LETTER: u8 = 1;
const DIGIT: u8 = 2;
/// What each byte is to a word; 0 if it parts two.
static SORTS: [u8; 256] = {
    let mut sorts = [0; 256];
    let mut byte = 0;
    while byte < sorts.len() {
        sorts[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'_' | 0x80.. => LETTER,
            _ => 0,
        };
        byte += 1;
    }
    sorts
};

fn shape_of(lines: &[(usize, Range<usize>)], level: Level, block: &[u8], has_hosts: bool) -> Shape {
    let occurrence = |(line, range): &(usize, Range<usize>)| Occurrence {
        line: *line,
        stamp: log_line::stamp(&head_of(&block[range.clone()])),
    };
    let last = lines[lines.len() - 1].1.clone();
    let mut sample = block[last.clone()].to_vec();
    sample.push(b'\n');
    let mut room = CONTINUATION;
    let end = bounds::end(block, last.clone());
    for (at, line) in block[end.min(last.end + 1)..end].lines_with_terminator().enumerate() {
        // The first frames show what sort of trace it is.
        let is_kept = line.len() <= room && (at < 2 || !record::is_frame(&head_of(line)));
        sample.extend_from_slice(if is_kept { line } else { b"\n" });
        room -= if is_kept { line.len() } else { 0 };
    }
    Shape {
        count: lines.len() as u64,
        level,
        host: if has_hosts { log_line::journal_host(&head_of(&block[last])).map(Into::into) } else { None },
        first: occurrence(&lines[0]),
        latest: lines[lines.len().saturating_sub(LATEST)..].iter().map(occurrence).collect(),
        sample: sample.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(log: &str) -> Vec<(u64, String)> {
        let errors = Errors::of(log.as_bytes(), 1, Window::default(), true);
        let mut shapes: Vec<_> =
            errors.0.values().map(|shape| (shape.count, shape.record().unwrap().summary())).collect();
        shapes.sort();
        shapes
    }

    #[test]
    fn lines_that_differ_in_numbers_are_one_shape() {
        let log =
            "12:00:01 ERROR page 7 of a-1f is torn\n12:00:02 INFO 0 errors\n12:00:03 ERROR page 81 of b-2c is torn\n";
        assert_eq!(counted(log), [(2, "page 81 of b-2c is torn".to_owned())]);
    }

    #[test]
    fn only_a_level_in_its_usual_place_spares_a_line_the_parser() {
        assert!(declares_no_error(br#"{"ts":1772625600.5,"level":"info","msg":"0 errors"}"#));
        assert!(declares_no_error(br#"time="2026-03-04T12:00:00Z" level=warning msg="retry failed""#));
        assert!(!declares_no_error(br#"level=error msg="cannot set level=info""#));
    }

    #[test]
    fn a_record_counts_once_with_all_its_trace() {
        let record = format!(
            "12:00:01 ERROR sync failed\na.BException: b\n{}Caused by: a.CException: no ledger\n",
            "\tat a.B\n".repeat(900)
        );
        assert_eq!(counted(&record.repeat(3)), [(3, "a.CException: no ledger".to_owned())]);
    }
}
