//! Gives each line of a log its time, and finds which lines belong together.
//!
//! A *record* is a line with its stack trace, and stays whole among the lines of other logs. A *passage* is wider: all
//! that a program printed at once under one header, such as a block of settings. Only the lines above may show that a
//! line is secret, so a passage is masked as one text.

use std::ops::Range;

use super::moment::{self, Moment};
use crate::parse::log_line;
use crate::parse::record::bounds::{self, Above};
use crate::snapshot::Clock;

/// A log with no headers would otherwise be one passage, held in memory whole.
const LONGEST_PASSAGE: usize = 400;
const MOST_PASSAGE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub number: usize,
    /// As it is stored.
    pub raw: &'t str,
    /// Without what the container runtime put before it.
    pub message: &'t str,
    /// The end of `message`, after any time or journal header that stands before every line alike.
    pub written: &'t str,
    /// That of its record or, if that has none, of the last record that had one.
    pub time: Option<Moment>,
    pub opens_a_record: bool,
}

impl Line<'_> {
    /// The host and the process in a journal's header.
    fn unit(&self) -> (Option<&str>, Option<&str>) {
        let mut words = self.message[..self.message.len() - self.written.len()].split_whitespace();
        let (process, host) = (words.next_back(), words.next_back());
        (host, host.and(process))
    }
}

/// What one line leaves to the next.
#[derive(Clone, Copy, Default)]
pub struct State {
    /// Of the next line.
    pub number: usize,
    time: Option<Moment>,
    times: moment::Reader,
    has_runtimes_stamps: bool,
    pub may_be_a_journal: bool,
    above: Above,
}

#[derive(Default)]
pub struct Passages<'t> {
    pub lines: Vec<Line<'t>>,
    /// Each passage, as positions in `lines`.
    pub ranges: Vec<Range<usize>>,
    /// The last passage, if more of it may follow. It is not among the others.
    pub unfinished: &'t str,
}

impl State {
    /// Cuts whole lines into passages, and moves on to the end of those that are finished.
    pub fn cut<'t>(&mut self, text: &'t str, is_all: bool, clock: &Clock) -> Passages<'t> {
        let mut passages = Passages::default();
        let (mut start, mut start_offset, mut at_start) = (0, 0, *self);
        let mut offset = 0;
        let ends = memchr::memchr_iter(b'\n', text.as_bytes());
        for end in ends.chain((!text.is_empty() && !text.ends_with('\n')).then_some(text.len())) {
            let before = *self;
            let (line, has_a_header) = self.next(text[offset..end].trim_end_matches('\r'), clock);
            if let Some(first) = passages.lines.get(start) {
                let is_later = first.time.zip(line.time).is_some_and(|(first, own)| !own.is_within_a_second_of(first));
                let is_long = passages.lines.len() - start >= LONGEST_PASSAGE && line.opens_a_record;
                let is_full = is_long || offset - start_offset > MOST_PASSAGE_BYTES;
                if has_a_header || is_later || is_full || self.may_be_a_journal && first.unit() != line.unit() {
                    passages.ranges.push(start..passages.lines.len());
                    (start, start_offset, at_start) = (passages.lines.len(), offset, before);
                }
            }
            // A runtime stamps even a blank line. One with no stamp holds the place of a part that was joined to its record.
            if !(line.raw.is_empty() && self.has_runtimes_stamps) {
                passages.lines.push(line);
            }
            offset = end + 1;
        }
        if !is_all {
            (*self, passages.unfinished) = (at_start, &text[start_offset..]);
        } else if start < passages.lines.len() {
            passages.ranges.push(start..passages.lines.len());
        }
        passages
    }

    fn next<'t>(&mut self, raw: &'t str, clock: &Clock) -> (Line<'t>, bool) {
        let written = &raw[raw.len() - log_line::message(raw.as_bytes()).len()..];
        self.has_runtimes_stamps |= is_the_runtimes(&raw[..raw.len() - written.len()]);
        let message = if self.has_runtimes_stamps { written } else { raw };
        let own_time = self.times.read(raw, clock);
        let is_soon_after = own_time.zip(self.time).is_some_and(|(own, last)| own.is_within_a_second_of(last));
        let is_a_journals = self.may_be_a_journal && log_line::journal_host(raw).is_some();
        let entry = if is_a_journals { raw.split_once(": ") } else { None };
        let written = entry.map_or(written, |(_, entry)| entry);
        let written = if written.len() <= message.len() { written } else { message };
        let has_a_header = has_a_header(written);
        let mut opens_a_record = true;
        if !has_a_header && (own_time.is_none() || is_soon_after) {
            opens_a_record = !bounds::continues_after(|| self.above, written.as_bytes());
        }
        self.above = if has_a_header { Above::Other } else { Above::of(written.as_bytes()) };
        // A runtime stamps standard output and standard error apart, so a line may seem an instant older than the last.
        let is_jitter = is_soon_after && own_time < self.time;
        if opens_a_record && own_time.is_some() && !is_jitter {
            self.time = own_time;
        }
        let line = Line { number: self.number, raw, message, written, time: self.time, opens_a_record };
        self.number += 1;
        (line, has_a_header)
    }
}

/// Runtimes write nanoseconds, and programs hardly ever do. A program's own time is a part of its line, and stays.
fn is_the_runtimes(prefix: &str) -> bool {
    let fraction = prefix.as_bytes().get("2026-03-04T10:42:07.".len()..).unwrap_or_default();
    fraction.iter().take_while(|byte| byte.is_ascii_digit()).count() > 6 || prefix.trim_end().ends_with(['F', 'P'])
}

/// Whether a logger started the line, going by the commonest headers alone, since every line comes here.
fn has_a_header(message: &str) -> bool {
    ["{\"", "time=", "ts=", "level="].iter().any(|opening| message.starts_with(opening))
        || log_line::starts_with_stamp(message)
        || log_line::uptime(message).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: &str = "2026-03-04 12:00:00 ERROR no ledger\na.BException: b\n\tat a.B.c(B.java:1)\nsettings follow\n\
        2026-03-04 12:00:09 INFO again\n";

    #[test]
    fn a_trace_stays_with_its_record_and_shares_its_time() {
        let cut = State::default().cut(LOG, true, &Clock::default());
        assert_eq!(
            cut.lines.iter().map(|line| line.opens_a_record).collect::<Vec<_>>(),
            [true, false, false, true, true]
        );
        assert_eq!((cut.ranges, cut.lines[3].time), (vec![0..4, 4..5], cut.lines[0].time));
    }

    #[test]
    fn a_long_trace_is_one_passage() {
        let log = format!("2026-03-04 12:00:00 ERROR no ledger\n{}", "\tat a.B.c(B.java:1)\n".repeat(1024));
        assert_eq!(State::default().cut(&log, true, &Clock::default()).ranges.len(), 1);
    }

    #[test]
    fn an_unfinished_passage_is_handed_back() {
        let mut state = State::default();
        let cut = state.cut(LOG, false, &Clock::default());
        assert_eq!((cut.ranges.len(), cut.unfinished, state.number), (1, "2026-03-04 12:00:09 INFO again\n", 4));
    }

    #[test]
    fn only_the_runtimes_time_comes_off() {
        let message = |line| State::default().cut(line, true, &Clock::default()).lines[0].message;
        assert_eq!(message("2026-03-04T12:00:00.123456789Z up"), "up");
        assert_eq!(message("2026-03-04T12:00:00Z stdout F up"), "up");
        assert_eq!(message("2026-03-04T12:00:00.123Z up"), "2026-03-04T12:00:00.123Z up");
    }
}
