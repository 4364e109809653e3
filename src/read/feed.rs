//! A buffer over one file's text that hands out pieces with their line numbers.

use std::io::{self, Read};
use std::ops::Range;

use bstr::ByteSlice;
use memchr::{memchr, memmem, memrchr};

use crate::model::Limits;
use crate::parse::lines::count_lines;
use crate::parse::record::bounds;
use crate::parse::{self, log_line, strip_colours};

/// Bytes of a log for each task: enough to be worth one, and few enough to stay in a core's cache.
pub const BLOCK: usize = 256 << 10;
/// Bytes held back from each block, so that the last one always has a whole tail.
pub const HELD_BACK: usize = 16 << 10;

/// Bytes of a long list that are read at a time.
const ITEMS_AT_ONCE: usize = 12 << 20;

/// Takes a text, an offset in it and its first line. If the text opens a list, it reads the items up to about that offset,
/// and returns where they lay.
pub type ReadAhead<'f> = &'f mut dyn FnMut(&[u8], usize, usize) -> Option<Range<usize>>;

pub struct Piece {
    pub bytes: Vec<u8>,
    pub lines: Range<usize>,
    /// Where in its file it starts, if it stands there byte for byte.
    pub offset: Option<u64>,
}

/// The next part of a text.
pub struct Stretch {
    pub piece: Piece,
    /// No line of it could open a table, a document or a command.
    pub only_log: bool,
    /// It runs to the marker or the end.
    pub last: bool,
    /// The file could not be read beyond it.
    pub is_cut_short: bool,
}

pub struct Feed<'a> {
    text: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    /// The number of the line at `start`.
    line: usize,
    /// The offset of `start` in the file. It is unknown once any bytes have been taken out.
    offset: Option<u64>,
    /// Bytes that the file is expected to hold still.
    expected: Option<usize>,
    done: bool,
    is_text: bool,
    /// Its lines end in a carriage return alone.
    has_bare_returns: bool,
    pub bytes_read: u64,
    /// What ended the file early. All that came before it is still handed out.
    pub error: Option<io::Error>,
}

impl<'a> Feed<'a> {
    pub fn new(text: &'a mut dyn Read, size: Option<u64>) -> Feed<'a> {
        let expected = size.map(|size| size as usize);
        let buffer = Vec::new();
        let mut feed = Feed {
            text,
            buffer,
            start: 0,
            line: 1,
            offset: Some(0),
            expected,
            done: false,
            is_text: false,
            has_bare_returns: false,
            bytes_read: 0,
            error: None,
        };
        // A log that is truncated while its writer holds it open starts with a hole, which may be gigabytes long.
        while feed.held().is_empty() && !feed.done {
            feed.fill(BLOCK);
            feed.start = feed.buffer.iter().take_while(|byte| **byte == 0).count();
            feed.offset = feed.offset.filter(|_| feed.start == 0);
        }
        if feed.start > 0 && !feed.done {
            feed.fill(BLOCK);
        }
        feed
    }

    /// From here on, the holes that a crash leaves in a text are taken out, and every line ends in a line feed.
    pub fn read_as_text(&mut self) {
        let held = self.held().trim_ascii_end();
        (self.is_text, self.has_bare_returns) = (true, memchr(b'\n', held).is_none() && memchr(b'\r', held).is_some());
        self.tidy(self.start);
    }

    fn tidy(&mut self, from: usize) {
        if self.has_bare_returns {
            self.buffer[from..].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
            self.offset = None;
        }
        if self.is_text && memchr(0, &self.buffer[from..]).is_some() {
            let mut rest = self.buffer.split_off(from);
            rest.retain(|byte| *byte != 0);
            self.buffer.append(&mut rest);
            self.offset = None;
        }
    }

    pub fn held(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub fn is_spent(&self) -> bool {
        self.done && self.held().is_empty()
    }

    fn fill(&mut self, bytes: usize) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        // One more than expected, so that the end is seen without growing again.
        let (held, wanted) = (
            self.buffer.len(),
            self.expected.map_or(bytes, |expected| bytes.min(expected.saturating_add(1).max(4096))),
        );
        if self.buffer.capacity() == 0 {
            self.buffer = new_buffer(wanted);
        }
        self.buffer.resize(held + wanted, 0);
        let mut end = held;
        while end < held + wanted && !self.done {
            match self.text.read(&mut self.buffer[end..]) {
                Ok(count) => (end, self.done) = (end + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.error, self.done) = (Some(error), true),
            }
        }
        self.buffer.truncate(end);
        self.expected = self.expected.and_then(|expected| expected.checked_sub(end - held));
        self.bytes_read += (end - held) as u64;
        self.tidy(held);
    }

    /// The next bytes. Counting their lines can be left out where nothing follows.
    fn take(&mut self, length: usize, count: bool) -> Piece {
        let bytes = if self.start == 0 && length > self.buffer.len() / 2 {
            let mut rest = if self.done { Vec::new() } else { new_buffer(BLOCK + self.buffer.len() - length) };
            rest.extend_from_slice(&self.buffer[length..]);
            self.buffer.truncate(length);
            std::mem::replace(&mut self.buffer, rest)
        } else {
            self.start += length;
            self.buffer[self.start - length..self.start].to_vec()
        };
        let first = self.line;
        self.line += if count || !self.is_spent() { count_lines(&bytes) } else { 0 };
        let offset = self.offset;
        self.offset = offset.map(|offset| offset + length as u64);
        Piece { bytes, lines: first..self.line, offset }
    }

    pub fn take_line(&mut self) -> Vec<u8> {
        if !self.done && self.held().len() < 4096 {
            self.fill(BLOCK);
        }
        self.take(memchr(b'\n', self.held()).map_or(self.held().len(), |end| end + 1), false).bytes
    }

    /// The next part of a text that runs to the marker or the end. Lines of a log come block by block. Anything else is
    /// held until it is over, but for the items that `read_ahead` takes out of a long list.
    pub fn stretch(&mut self, marker: &str, limits: &Limits, read_ahead: ReadAhead) -> io::Result<Stretch> {
        /// The start of a stretch is looked at first, since a whole document may be one line, too long for a log's.
        const OPENING: usize = 2048;
        if !self.done && self.held().len() < OPENING {
            self.fill(BLOCK);
        }
        // Half an entry of a JSON log would look like the start of a document, so a line of ordinary length is finished.
        let beyond = self.held().get(OPENING..self.held().len().min(HELD_BACK)).unwrap_or_default();
        let opening = self.held().len().min(OPENING + memchr(b'\n', beyond).unwrap_or(0));
        if !parse::may_hold_more_than_a_log(&self.held()[..opening]) {
            let (end, last) = self.end_of_lines(Some(marker), limits)?;
            if end <= opening || !parse::may_hold_more_than_a_log(&self.held()[..end]) {
                return Ok(Stretch { piece: self.take(end, true), only_log: true, last, is_cut_short: false });
            }
        }
        let (end, last) = self.end_of_structure(marker, limits, read_ahead)?;
        let is_cut_short = self.error.is_some() && end == self.held().len();
        Ok(Stretch { piece: self.take(end, false), only_log: false, last, is_cut_short })
    }

    fn end_of_structure(&mut self, marker: &str, limits: &Limits, read_ahead: ReadAhead) -> io::Result<(usize, bool)> {
        let (mut searched, mut next_look) = (0, BLOCK);
        let (mut may_be_a_list, mut taken_out) = (true, 0);
        loop {
            let held = self.held();
            limits.check_document(taken_out + held.len())?;
            match memmem::find(&held[searched..], marker.as_bytes()) {
                Some(at) => return Ok((searched + at, true)),
                None if self.done => return Ok((held.len(), true)),
                None => searched = held.len().saturating_sub(marker.len()),
            }
            if held.len() >= next_look {
                let latest = &held[held.len() - BLOCK..held.len() - HELD_BACK];
                if whole_lines(latest).is_some_and(|end| parse::can_end_here(&latest[..end]))
                    && let Some(end) = whole_records(latest)
                {
                    return Ok((held.len() - BLOCK + end, false));
                }
                // The longer a document has run, the less often it is worth asking whether it is over.
                next_look = held.len() + held.len() / 8;
            }
            // What is left must stay too long to be taken for a paste, whose markup comes off.
            let (length, left) = (held.len(), parse::LARGEST_PASTE + ITEMS_AT_ONCE / 8);
            if may_be_a_list && length >= left + ITEMS_AT_ONCE {
                match read_ahead(held, length - left, self.line) {
                    Some(items) => {
                        (taken_out, searched) = (taken_out + items.len(), searched - items.len());
                        self.take_out(items);
                    }
                    None => may_be_a_list = false,
                }
            }
            self.make_room();
            self.fill(BLOCK);
        }
    }

    /// The lines after these bytes keep their numbers. Those before them, a list's opening, are never cited.
    fn take_out(&mut self, bytes: Range<usize>) {
        self.line += count_lines(&self.held()[bytes.clone()]);
        self.buffer.drain(self.start + bytes.start..self.start + bytes.end);
        self.offset = None;
    }

    /// Growing a large buffer copies it, so it grows in large steps. Room that is never filled costs no memory.
    fn make_room(&mut self) {
        let held = self.buffer.len();
        if self.buffer.capacity() - held < BLOCK {
            self.buffer.reserve_exact(self.expected.map_or(held, |expected| expected.min(15 * held)) + BLOCK);
        }
    }

    /// The next whole lines of a log that runs to the marker or the end, and whether they are its last.
    pub fn lines(&mut self, marker: Option<&str>, limits: &Limits) -> io::Result<(Piece, bool)> {
        let (end, last) = self.end_of_lines(marker, limits)?;
        Ok((self.take(end, true), last))
    }

    fn end_of_lines(&mut self, marker: Option<&str>, limits: &Limits) -> io::Result<(usize, bool)> {
        let (mut reach, mut searched) = (2 * BLOCK, 0);
        loop {
            let (all, held) = (self.held().len(), &self.held()[..self.held().len().min(reach)]);
            if let Some(marker) = marker {
                if let Some(end) = memmem::find(&held[searched..], marker.as_bytes()) {
                    return Ok((searched + end, true));
                }
                searched = held.len().saturating_sub(marker.len());
            }
            if self.done && held.len() == all {
                return Ok((all, true));
            }
            if held.len() >= BLOCK
                && let Some(end) = whole_records(&held[..held.len() - HELD_BACK])
            {
                return Ok((end, false));
            }
            if held.len() > limits.max_line.saturating_mul(1 << 20) + BLOCK {
                let what = format!("line {} is longer than {} MiB", self.line, limits.max_line);
                return Err(Limits::passed(what, "max-line"));
            }
            if held.len() == all {
                self.fill(BLOCK.max(all / 2));
            }
            reach = reach.saturating_mul(2);
        }
    }
}

/// The allocator keeps memory apart by size, and fresh memory is slow. With few sizes, each file reuses the last one's.
fn new_buffer(bytes: usize) -> Vec<u8> {
    const SIZES: [usize; 2] = [2 * HELD_BACK, BLOCK + 4 * HELD_BACK];
    Vec::with_capacity(SIZES.into_iter().find(|size| *size >= bytes).unwrap_or(bytes))
}

/// The length of the lines that end in this text, less any record that a later line continues.
pub fn whole_records(text: &[u8]) -> Option<usize> {
    let end = whole_lines(text)?;
    // Whether the last record is over shows only in the line after it, so that record is left for the next block.
    let mut lines = text[..end].lines_with_terminator().rev().peekable();
    let mut start = end;
    while let (Some(line), Some(above)) = (lines.next(), lines.peek()) {
        start -= line.len();
        let (plain_above, plain) = (log_line::unwrap_records(above), log_line::unwrap_records(line));
        if !bounds::continues(&strip_colours(&plain_above), &strip_colours(&plain)) {
            return whole_lines(&text[..start]).or(Some(end));
        }
    }
    Some(end)
}

/// The length of the lines that end in this text, less any that the runtime finishes in a later one.
fn whole_lines(text: &[u8]) -> Option<usize> {
    /// The other stream may write between the parts of a record, so a cut is best after several whole lines.
    const CLEAN_RUN: usize = 8;
    let mut end = memrchr(b'\n', text)?;
    let (mut after_any, mut after_run, mut run) = (None, end + 1, 0);
    loop {
        let previous = memrchr(b'\n', &text[..end]);
        if log_line::is_partial(&text[previous.map_or(0, |previous| previous + 1)..end]) {
            (after_run, run) = (previous.map_or(0, |previous| previous + 1), 0);
        } else {
            after_any = after_any.or(Some(end + 1));
            run += 1;
        }
        match previous {
            _ if run == CLEAN_RUN => return Some(after_run),
            Some(previous) => end = previous,
            None => return after_any,
        }
    }
}
