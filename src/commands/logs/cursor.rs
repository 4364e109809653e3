//! Walks one log, holding only a few of its lines at a time.

use std::collections::VecDeque;
use std::io;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::lines::State;
use super::print::{Batch, Entry, Printer};
use super::sources::Source;
use crate::input::Spool;
use crate::model::Limits;
use crate::parse::{log_line, strip_colours};
use crate::read::whole_records;

/// Bytes of the first read. It is small, so that the first lines of a thousand logs come at once.
pub const FIRST_READ: usize = 4 << 10;
/// Each read is twice the last, up to this.
pub const LARGEST_READ: usize = 512 << 10;
/// While reads give nothing they grow to this, whatever the cursor's share of memory is.
const LARGEST_SEARCH: usize = 64 << 10;
/// Passages for each task.
const SHARE: usize = 128;

/// How far a log has been read.
#[derive(Clone, Default)]
struct Position {
    extent: usize,
    /// Within that extent.
    offset: u64,
    state: State,
    /// The start of a passage that the next read may go on with.
    unfinished: String,
}

pub struct Cursor<'s, 'a> {
    source: &'s Source<'s, 'a>,
    spool: &'s Spool,
    printer: &'s Printer<'s, 'a>,
    longest_line: usize,
    position: Position,
    /// The extent and the offset at which the latest text ends that might match `--grep`.
    looked_ahead: (usize, u64),
    next_read: usize,
    ready: VecDeque<Batch>,
    /// Entries of the first batch that have been taken.
    taken: usize,
    /// Bytes that are ready and not yet taken.
    held: usize,
    /// Entries to pass over before any is ready.
    skipped: usize,
}

impl<'s, 'a> Cursor<'s, 'a> {
    pub fn new(
        source: &'s Source<'s, 'a>,
        spool: &'s Spool,
        printer: &'s Printer<'s, 'a>,
        longest_line: usize,
    ) -> Self {
        let (mut position, ready): (Position, _) = Default::default();
        position.state.may_be_a_journal = source.may_be_a_journal();
        Cursor {
            source,
            spool,
            printer,
            longest_line,
            position,
            looked_ahead: (0, 0),
            next_read: FIRST_READ,
            ready,
            taken: 0,
            held: 0,
            skipped: 0,
        }
    }

    fn is_read_to_the_end(&self) -> bool {
        self.position.extent == self.source.owned.log.extents.len()
    }

    /// Whether the rest of the log could give a line. A search for text is far quicker than dating every line, so with
    /// `--grep` it runs ahead, and what follows the last possible match is never cut into passages.
    fn could_give_more(&mut self) -> io::Result<bool> {
        let Some(pattern) = self.printer.filter.pattern else { return Ok(!self.is_read_to_the_end()) };
        let start = self.position.clone();
        if (start.extent, start.offset) < self.looked_ahead || pattern.could_match(&start.unfinished) {
            return Ok(!self.is_read_to_the_end());
        }
        while !self.is_read_to_the_end() {
            let stored = self.read(LARGEST_SEARCH)?;
            if pattern.could_match(strip_colours(&log_line::unwrap_records(&stored))) {
                self.looked_ahead = (self.position.extent, self.position.offset);
                self.position = start;
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn peek(&self) -> Option<&Entry> {
        self.ready.front().map(|batch| &batch.entries[self.taken])
    }

    /// Hands over the text of the next entry.
    pub fn take<T>(&mut self, with: impl FnOnce(&[u8]) -> T) -> T {
        let batch = &self.ready[0];
        let start = self.taken.checked_sub(1).map_or(0, |last| batch.entries[last].end);
        let text = &batch.text[start..batch.entries[self.taken].end];
        let result = with(text);
        self.held -= text.len();
        self.taken += 1;
        if self.taken == batch.entries.len() {
            self.ready.pop_front();
            self.taken = 0;
        }
        result
    }

    /// Reads on until some more lines are ready or the log ends. It may hold about `share` bytes.
    pub fn fill(&mut self, share: usize) -> io::Result<()> {
        // All cursors are first filled side by side, and later one at a time. A search does what it can in that first fill.
        let enough = self.held + if self.printer.filter.is_a_search() { share / 2 } else { 1 };
        let mut most = share;
        while self.held < enough && self.could_give_more()? {
            let length = self.next_read.min(most);
            self.next_read = (2 * length).min(LARGEST_READ);
            for batch in self.advance(length, false)?.into_iter().filter(|batch| !batch.entries.is_empty()) {
                self.held += batch.text.len();
                self.ready.push_back(batch);
            }
            while self.skipped > 0 && self.peek().is_some() {
                self.take(|_| ());
                self.skipped -= 1;
            }
            most = (2 * most).min(LARGEST_SEARCH.max(share));
        }
        Ok(())
    }

    /// Moves to the last lines that pass the filters. They are counted first and read again, so that none is held.
    pub fn go_to_last(&mut self, wanted: usize) -> io::Result<()> {
        let (mut reads, mut count) = (VecDeque::new(), 0);
        while self.could_give_more()? {
            let start = self.position.clone();
            let entries: usize = self.advance(LARGEST_READ, true)?.iter().map(|batch| batch.entries.len()).sum();
            if entries > 0 {
                reads.push_back((start, entries));
                count += entries;
            }
            while let Some((_, entries)) = reads.front().filter(|(_, entries)| count - entries >= wanted) {
                count -= entries;
                reads.pop_front();
            }
        }
        if let Some((start, _)) = reads.pop_front() {
            (self.position, self.skipped) = (start, count.saturating_sub(wanted));
        }
        Ok(())
    }

    fn advance(&mut self, length: usize, only_counts: bool) -> io::Result<Vec<Batch>> {
        let extents = &self.source.owned.log.extents;
        if self.position.offset == 0 && self.position.unfinished.is_empty() {
            self.position.state.number = extents[self.position.extent].line;
        }
        let stored = self.read(length)?;
        let unwrapped = log_line::unwrap_records(&stored);
        let mut text = std::mem::take(&mut self.position.unfinished);
        text.push_str(&strip_colours(&unwrapped).to_str_lossy());
        let next_line = self.position.state.number + memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let goes_on =
            self.position.offset > 0 || extents.get(self.position.extent).is_some_and(|next| next.line == next_line);
        let passages = self.position.state.cut(&text, !goes_on, self.printer.snapshot.clock);
        self.position.unfinished = passages.unfinished.to_owned();
        if self.printer.filter.pattern.is_some_and(|pattern| !pattern.could_match(&text)) {
            return Ok(Vec::new());
        }
        let print = |ranges: &[std::ops::Range<usize>]| {
            let mut batch = Batch::default();
            for range in ranges {
                self.printer.add(self.source, &passages.lines[range.clone()], only_counts, &mut batch);
            }
            batch
        };
        Ok(passages.ranges.par_chunks(SHARE).map(print).collect())
    }

    /// The next whole lines, in about this many bytes.
    fn read(&mut self, mut length: usize) -> io::Result<Vec<u8>> {
        let log = self.source.owned.log;
        let extent = &log.extents[self.position.extent];
        let named = |error: io::Error| io::Error::other(format!("{}: {error}", crate::Text::name(&log.file.path)));
        loop {
            let start = extent.bytes.start + self.position.offset;
            let end = extent.bytes.end.min(start + length as u64);
            let mut bytes = self.spool.read(extent, start..end).map_err(named)?;
            if end == extent.bytes.end {
                (self.position.extent, self.position.offset) = (self.position.extent + 1, 0);
            } else if let Some(whole) = whole_records(&bytes).or_else(|| bytes.ends_with(&[0]).then_some(bytes.len())) {
                bytes.truncate(whole);
                self.position.offset += whole as u64;
            } else if length > self.longest_line {
                return Err(named(Limits::passed("a line is too long".to_owned(), "max-line")));
            } else {
                length *= 2;
                continue;
            }
            // A crash leaves holes in a file.
            if memchr::memchr(0, &bytes).is_some() {
                bytes.retain(|byte| *byte != 0);
            }
            return Ok(bytes);
        }
    }
}
