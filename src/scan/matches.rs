//! What the rules match in one block of a log.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;

use bstr::ByteSlice;
use compact_str::CompactString;
use foldhash::HashMap;

use super::excerpt::{CONTEXT, Place, Sample, head};
use super::steps::{Batch, StepMatch};
use super::tally::{Cutoff, Hit, Tally};
use super::{Scanner, Sought, Window};
use crate::parse::lines::count_lines;
use crate::parse::log_line;
use crate::parse::record::bounds;
use crate::rules::{Groups, Logs, TextSource};

/// A rule, and the host of a journal line: one file may hold the journals of several nodes.
pub type Key = (usize, Option<CompactString>);

/// The record around the latest line that asked for one.
#[derive(Default)]
struct Record<'b> {
    place: Place,
    text: Cow<'b, [u8]>,
    /// The patterns that were tried on it. Several of its lines may be candidates for one.
    tried: Vec<usize>,
}

pub struct Matches<'s, 'b> {
    scanner: &'s Scanner<'s>,
    block: &'b [u8],
    window: Window,
    /// The log is known to be a container's, even where its lines look like a journal's.
    of_pod: bool,
    tallies: HashMap<Key, Tally<Place>>,
    steps: HashMap<Key, Vec<StepMatch<'b>>>,
    record: Option<Record<'b>>,
    /// An offset, and the number of the line that starts there.
    counted: (usize, usize),
    groups: Groups,
    captures: Vec<u8>,
}

impl<'s, 'b> Matches<'s, 'b> {
    pub fn find(scanner: &'s Scanner, block: &'b [u8], first_line: usize, window: Window, of_pod: bool) -> Self {
        let (tallies, steps, groups, captures) = Default::default();
        let counted = (0, first_line);
        let mut matches =
            Matches { scanner, block, window, of_pod, tallies, steps, record: None, counted, groups, captures };
        scanner.candidates(block, |line, ids| matches.try_line(line, ids));
        matches
    }

    /// Lines are asked about in order.
    fn number_of(&mut self, line: &Range<usize>) -> usize {
        let (offset, number) = self.counted;
        self.counted = (line.start, number + count_lines(&self.block[offset..line.start]));
        self.counted.1
    }

    fn move_to_record_of(&mut self, line: &Range<usize>) -> &mut Record<'b> {
        if self.record.as_ref().is_none_or(|record| record.place.bytes.end < line.start) {
            let bytes = bounds::start(self.block, line.clone())..bounds::end(self.block, line.clone());
            let first = self.number_of(line) - count_lines(&self.block[bytes.start..line.start]);
            let text = bounds::text(&self.block[bytes.clone()]);
            self.record = Some(Record { place: Place { line: first, bytes }, text, tried: Vec::new() });
        }
        self.record.get_or_insert_default()
    }

    fn try_line(&mut self, line: Range<usize>, ids: &[usize]) {
        let (block, of_pod) = (self.block, self.of_pod);
        let stored = &block[line.clone()];
        let host =
            LazyCell::new(
                || if of_pod { None } else { log_line::journal_host(&head(stored)).map(CompactString::from) },
            );
        // A journal's line is a node's. Whose other lines are may be known only later.
        let reads = |logs| match logs {
            Logs::All => true,
            Logs::Node | Logs::NodeAlone => !of_pod,
            Logs::Container | Logs::Previous | Logs::Current => host.is_none(),
        };
        for &id in ids {
            let sought = self.scanner.sought[id];
            if sought.pattern.reads(TextSource::Record) {
                let record = self.move_to_record_of(&line);
                if record.tried.contains(&id) {
                    continue;
                }
                record.tried.push(id);
                let (place, text) = (record.place.clone(), record.text.clone());
                if sought.pattern.is_match_with(&text, &mut self.groups) {
                    self.add(sought, place, text, &host);
                }
            } else if sought.pattern.sources.iter().filter_map(TextSource::logs).any(reads) {
                let message = log_line::message(stored);
                if sought.pattern.is_match_with(message, &mut self.groups) {
                    let place = Place { line: self.number_of(&line), bytes: line.clone() };
                    self.add(sought, place, message.into(), &host);
                }
            }
        }
    }

    fn add(&mut self, sought: Sought, place: Place, text: Cow<'b, [u8]>, host: &Option<CompactString>) {
        let block = self.block;
        let time = self.window.time_of(&block[place.bytes.clone()]);
        let is_within = self.window.holds(time);
        if !is_within && (sought.step.is_some() || !self.window.open_ended().holds(time)) {
            return;
        }
        let key = (sought.rule, host.clone());
        let Some(step) = sought.step else {
            self.captures.clear();
            self.groups.add_to_key(&mut self.captures, &text, sought.pattern.capture_indexes());
            let cutoff = Cutoff { later: u64::from(!is_within), last: time.filter(|_| is_within) };
            let hit = Hit { count: 1, first: place.clone(), last: place, cutoff };
            return self.tallies.entry(key).or_default().add(&self.captures, hit);
        };
        let mut dated = head(&block[place.bytes.clone()]);
        if log_line::stamp(&dated).is_none() && !sought.pattern.reads(TextSource::Record) {
            dated = head(&block[self.move_to_record_of(&place.bytes).place.bytes.clone()]);
        }
        let text = match text {
            Cow::Borrowed(bytes) => bytes.to_str_lossy(),
            Cow::Owned(bytes) => bytes.to_str_lossy().into_owned().into(),
        };
        self.steps.entry(key).or_default().push(StepMatch { step, line: place.line, head: dated, text });
    }

    pub fn store_steps(&self) -> Vec<Batch> {
        let store =
            |((rule, host), matches): (&Key, &Vec<StepMatch>)| Batch::store(*rule, host, matches, &self.scanner.spool);
        self.steps.iter().flat_map(store).collect()
    }

    /// The tallies, with the lines that they keep taken out of the block.
    pub fn into_samples(self) -> Vec<(Key, Tally<Sample>)> {
        let mut sampled = Vec::new();
        for (key, tally) in self.tallies {
            let Some(pattern) = self.scanner.rules[key.0].pattern() else { continue };
            let tally = tally.map(|hit| {
                let last = Sample::of(pattern, self.block, hit.last, CONTEXT);
                let first = if hit.count == 1 { last.clone() } else { Sample::of(pattern, self.block, hit.first, 0) };
                Hit { count: hit.count, first, last, cutoff: hit.cutoff }
            });
            sampled.push((key, tally));
        }
        sampled
    }
}
