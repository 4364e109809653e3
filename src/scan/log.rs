//! Scans a log once, block by block and in any order. Only counts, a few excerpts and the tail survive.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bstr::ByteSlice;

use super::Scanner;
use super::errors::Errors;
use super::excerpt::{Excerpt, Sample};
use super::matches::{Key, Matches};
use super::steps::Batch;
use super::tail::Tail;
use super::tally::Tally;
use crate::model::{Extent, File, LogOwner, Masked, Stamp, Text, Time, Voice};
use crate::parse::lines::count_lines;
use crate::parse::{log_line, record, strip_colours};
use crate::rules::RuleSet;

/// The times that `--since` and `--until` let through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub since: Option<Time>,
    pub until: Option<Time>,
    /// The capture time, if it is known before the reading. A line with no year is dated by it, or else by a bound.
    pub captured: Option<Time>,
}

impl Window {
    /// What has no time is let through.
    pub fn holds(&self, time: Option<Time>) -> bool {
        time.is_none_or(|time| {
            self.since.is_none_or(|since| time >= since) && self.until.is_none_or(|until| time <= until)
        })
    }

    /// What a diagnosis sees. A fault is often plain only from what came after it began.
    pub fn open_ended(self) -> Window {
        Window { until: None, ..self }
    }

    /// `None` also if there is no bound to compare it with.
    pub(super) fn time_of(&self, line: &[u8]) -> Option<Time> {
        let bound = self.since.or(self.until)?;
        log_line::stamp(&line[..line.len().min(300)].to_str_lossy())?.near(self.captured.or(Some(bound)))
    }
}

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
    /// The lines that match steps of sequences, in no order.
    pub batches: Vec<Batch>,
    pub errors: Errors,
    /// With `--until`, the errors up to then.
    pub errors_until: Option<Errors>,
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
            batches: Vec::new(),
            errors: Errors::default(),
            errors_until: None,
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
    samples: Mutex<BTreeMap<Key, Tally<Sample>>>,
}

impl LogScan {
    /// With `of_pod`, the log is known to be a container's, even where its lines look like a journal's.
    pub fn new(log: Log, of_pod: bool) -> LogScan {
        LogScan { of_pod, log: Mutex::new(log), samples: Mutex::default() }
    }

    pub fn finish(self, rules: &RuleSet) -> Log {
        let mut log = self.log.into_inner().expect("no scan panics");
        for (key, tally) in self.samples.into_inner().expect("no scan panics") {
            if let Some(pattern) = rules[key.0].pattern() {
                log.tallies.insert(key, tally.map(|hit| hit.quote(pattern)));
            }
        }
        log.tail = log.tail.after(&std::mem::take(&mut log.earlier_tail));
        log
    }

    /// `block` holds whole lines. `lines` runs from the number of its first to that number plus its line breaks.
    pub fn add(&self, scanner: &Scanner, window: Window, block: &[u8], lines: Range<usize>) {
        let block = log_line::unwrap_records(block);
        let block = &*strip_colours(&block);
        let matches = Matches::find(scanner, block, lines.start, window, self.of_pod);
        let batches = matches.store_steps();
        for (key, tally) in matches.into_samples() {
            self.samples.lock().expect("no scan panics").entry(key).or_default().absorb(tally);
        }
        let errors = Errors::of(block, lines.start, window.open_ended(), !self.of_pod);
        let errors_until = window.until.map(|_| Errors::of(block, lines.start, window, !self.of_pod));
        let boot = if self.of_pod { None } else { last_boot(block) };
        let mut log = self.log.lock().expect("no scan panics");
        log.last_boot = log.last_boot.max(boot.map_or(0, |at| lines.start + count_lines(&block[..at])));
        log.batches.extend(batches);
        log.errors.absorb(errors);
        if let Some(errors) = errors_until {
            log.errors_until.get_or_insert_default().absorb(errors);
        }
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
