//! Scans a log once, block by block and in any order. Only counts, a few excerpts and the tail survive.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bstr::ByteSlice;
use compact_str::CompactString;
use foldhash::HashMap;

use super::Scanner;
use super::errors::Errors;
use super::tail::Tail;
use super::tally::{Hit, Located, Tally};
use crate::model::{Extent, File, LogOwner, Masked, Stamp, Text, Time, Voice};
use crate::parse::lines::count_lines;
use crate::parse::{log_line, record, strip_colours};
use crate::rules::Rule;

/// Lines quoted on each side of a match.
const CONTEXT: usize = 2;

/// The times that `--since` and `--until` let through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub since: Option<Time>,
    pub until: Option<Time>,
}

impl Window {
    /// What has no time is let through.
    pub fn holds(&self, time: Option<Time>) -> bool {
        time.is_none_or(|time| {
            self.since.is_none_or(|since| time >= since) && self.until.is_none_or(|until| time <= until)
        })
    }

    pub(super) fn holds_line(&self, line: &[u8]) -> bool {
        let reference = self.since.or(self.until);
        let stamp = || log_line::stamp(&line[..line.len().min(300)].to_str_lossy());
        reference.is_none() || self.holds(stamp().and_then(|stamp| stamp.near(reference)))
    }
}

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: usize,
    pub stamp: Option<Stamp>,
    pub text: Text,
    pub matched: Option<Text>,
    pub captures: Vec<Option<Text>>,
    pub before: Vec<Text>,
    pub after: Vec<Text>,
}

impl Located for Excerpt {
    fn line(&self) -> usize {
        self.line
    }
}

/// A line number, and the bytes of that line in its block.
impl Located for (usize, Range<usize>) {
    fn line(&self) -> usize {
        self.0
    }
}

/// A rule, and the host of a journal line: one file may hold the journals of several nodes.
type Key = (usize, Option<CompactString>);

#[derive(Clone, Debug)]
pub struct Log {
    pub file: Arc<File>,
    pub owner: LogOwner,
    /// The owner follows only from how people tend to name folders.
    pub guessed: bool,
    /// It is filed under a pod, but that may be a collector's helper that printed its node's journal.
    pub may_be_journal: bool,
    /// Someone chose this very file.
    pub picked: bool,
    pub voice: Voice,
    pub first_line: usize,
    /// The line at which a journal's last boot starts; 0 if it shows only one.
    pub last_boot: usize,
    pub tallies: BTreeMap<Key, Tally<Excerpt>>,
    pub errors: Errors,
    /// The time of its first line.
    pub first_stamp: Option<Stamp>,
    /// Where its text can be read again, in order. It is empty unless a command asked for that.
    pub extents: Vec<Extent>,
    tail: Tail,
    /// While it is scanned: the tail of the block before the last one so far.
    earlier_tail: Tail,
}

impl Log {
    pub fn new(file: Arc<File>, owner: LogOwner, first_line: usize) -> Log {
        Log {
            file,
            owner,
            guessed: false,
            may_be_journal: false,
            picked: false,
            voice: Voice::Program,
            first_line,
            last_boot: 0,
            tallies: BTreeMap::new(),
            errors: Errors::default(),
            first_stamp: None,
            extents: Vec::new(),
            tail: Tail::default(),
            earlier_tail: Tail::default(),
        }
    }

    fn note_ends(&mut self, block: &[u8], lines: Range<usize>) {
        if lines.start == self.first_line {
            self.first_stamp = block.lines().next().and_then(|line| log_line::stamp(&line.to_str_lossy()));
        }
        let last_line = (lines.end - usize::from(block.ends_with(b"\n") && !lines.is_empty())).max(lines.start);
        if last_line > self.earlier_tail.end() && !block.is_empty() {
            self.earlier_tail = Tail::of(block, last_line);
            if last_line > self.tail.end() {
                std::mem::swap(&mut self.tail, &mut self.earlier_tail);
            }
        }
    }

    /// The last lines with their numbers, last first. They are raw: quote them through [`Text`].
    pub fn tail(&self) -> impl Iterator<Item = (usize, std::borrow::Cow<'_, str>)> {
        self.tail.lines()
    }

    /// The last lines with their numbers, in order and masked. The lines above them may show that one is secret.
    pub fn last_lines(&self, count: usize) -> Vec<(usize, Text)> {
        /// Lines above that are looked at: more than a key or a block of settings has.
        const ABOVE: usize = 40;
        let mut tail: Vec<_> = self.tail().take(count + ABOVE).collect();
        tail.reverse();
        let messages: Vec<_> = tail.iter().map(|(_, line)| log_line::message(line.as_bytes()).to_str_lossy()).collect();
        let whole = messages.join("\n");
        let masked = Masked::new(&whole);
        let last = tail.iter().zip(masked.lines()).skip(tail.len().saturating_sub(count));
        last.map(|((number, _), line)| (*number, Text::new(&line))).collect()
    }

    /// Whether its last lines have times or levels.
    pub fn has_a_logger(&self) -> bool {
        self.last_stamp().is_some() || self.tail().take(200).any(|(_, line)| record::has_a_header(&line))
    }

    /// The time of the last line that has one.
    pub fn last_stamp(&self) -> Option<Stamp> {
        self.tail().take(200).find_map(|(_, line)| log_line::stamp(&line))
    }
}

pub struct LogScan {
    of_pod: bool,
    log: Mutex<Log>,
}

impl LogScan {
    /// With `of_pod`, the log is known to be a container's, even where its lines look like a journal's.
    pub fn new(log: Log, of_pod: bool) -> LogScan {
        LogScan { of_pod, log: Mutex::new(log) }
    }

    pub fn finish(self) -> Log {
        let mut log = self.log.into_inner().expect("no scan panics");
        log.tail = log.tail.after(&std::mem::take(&mut log.earlier_tail));
        log
    }

    /// `block` holds whole lines. `lines` runs from the number of its first to that number plus its line breaks.
    pub fn add(&self, scanner: &Scanner, window: Window, block: &[u8], lines: Range<usize>) {
        let block = log_line::unwrap_records(block);
        let block = &*strip_colours(&block);
        let mut tallies: HashMap<Key, Tally<(usize, Range<usize>)>> = HashMap::default();
        let (mut number, mut counted, mut key) = (lines.start, 0, Vec::new());
        scanner.candidates(block, |range, ids| {
            let line = &block[range.clone()];
            let head = || line[..line.len().min(300)].to_str_lossy();
            let message = log_line::message(line);
            let host = std::cell::LazyCell::new(|| {
                if self.of_pod { None } else { log_line::journal_host(&head()).map(CompactString::from) }
            });
            // A journal's line is a node's. Whose other lines are may be known only later.
            let reads = |source: &str| {
                source == "log"
                    || if source.starts_with("log.node") {
                        !self.of_pod
                    } else {
                        source.starts_with("log") && host.is_none()
                    }
            };
            let applies = |rule: &Rule| rule.sources().any(reads);
            for &id in ids.iter().filter(|id| applies(&scanner.rules[**id]) && scanner.rules[**id].is_match(message)) {
                if !window.holds_line(line) {
                    return;
                }
                number += count_lines(&block[std::mem::replace(&mut counted, range.start)..range.start]);
                capture_key(&scanner.rules[id], message, &mut key);
                tallies
                    .entry((id, host.clone()))
                    .or_default()
                    .add(&key, Hit { count: 1, first: (number, range.clone()), last: (number, range.clone()) });
            }
        });
        let mut quoted = Vec::new();
        for (key, tally) in tallies {
            for (captures, hit) in tally
                .sets
                .into_iter()
                .map(|(captures, hit)| (Some(captures), hit))
                .chain(tally.rest.map(|hit| (None, hit)))
            {
                let last = excerpt(&scanner.rules[key.0], block, hit.last, CONTEXT);
                let first =
                    if hit.count == 1 { last.clone() } else { excerpt(&scanner.rules[key.0], block, hit.first, 0) };
                quoted.push((key.clone(), captures, Hit { count: hit.count, first, last }));
            }
        }
        let errors = Errors::of(block, lines.start, window, !self.of_pod);
        let boot = if self.of_pod { None } else { last_boot(block) };
        let mut log = self.log.lock().expect("no scan panics");
        log.last_boot = log.last_boot.max(boot.map_or(0, |at| lines.start + count_lines(&block[..at])));
        for (key, captures, hit) in quoted {
            let tally = log.tallies.entry(key).or_default();
            match captures {
                Some(captures) => tally.add(&captures, hit),
                None => tally.add_to_rest(hit),
            }
        }
        log.errors.absorb(errors);
        log.note_ends(block, lines);
    }

    /// Takes a block as `add` does, but only for how the log starts and ends.
    pub fn skim(&self, block: &[u8], lines: Range<usize>) {
        let block = log_line::unwrap_records(block);
        self.log.lock().expect("no scan panics").note_ends(&strip_colours(&block), lines);
    }

    /// Notes where the next part of its text can be read again.
    pub fn keep(&self, extent: Extent) {
        self.log.lock().expect("no scan panics").extents.push(extent);
    }
}

/// Where journalctl last parts two boots.
fn last_boot(block: &[u8]) -> Option<usize> {
    let parting = |at: &usize| {
        let starts_line = *at == 0 || block[at - 1] == b'\n';
        starts_line && (block[*at..].starts_with(b"-- Boot ") || block[*at..].starts_with(b"-- Reboot --"))
    };
    memchr::memmem::find_iter(block, "-- ").filter(parting).last()
}

fn capture_key(rule: &Rule, message: &[u8], key: &mut Vec<u8>) {
    key.clear();
    let Some(found) = rule.capture_names().next().and_then(|_| rule.captures(message)) else { return };
    for (index, _) in rule.capture_names() {
        key.extend(
            found.get_group(index).map_or(&[][..], |span| &message[span.start..span.end.min(span.start + 2000)]),
        );
        key.push(0);
    }
}

fn excerpt(rule: &Rule, block: &[u8], (line, range): (usize, Range<usize>), context: usize) -> Excerpt {
    let message = |line| log_line::message(line).to_str_lossy();
    let super::Quoted { text, matched, captures } = super::quote(rule, &message(&block[range.clone()]));
    let mut before: Vec<Text> =
        block[..range.start].lines().rev().take(context).map(|line| Text::new(&message(line))).collect();
    before.reverse();
    let after = block[range.end..].lines().skip(1).take(context).map(|line| Text::new(&message(line))).collect();
    Excerpt { line, stamp: log_line::stamp(&block[range].to_str_lossy()), text, matched, captures, before, after }
}
