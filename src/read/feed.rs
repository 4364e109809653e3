//! A buffer over one file's text that hands out pieces with their line numbers.

use std::io::{self, Read};
use std::ops::Range;

use memchr::{memmem, memrchr};
use rayon::prelude::*;

use crate::model::Limits;
use crate::parse::lines::count_lines;
use crate::parse::log_line;

/// Bytes of a log for each task: enough to be worth one, and few enough to stay in a core's cache.
pub const BLOCK: usize = 256 << 10;
/// Bytes held back from each block, so that the last one always has a whole tail.
const HELD_BACK: usize = 16 << 10;

pub struct Piece {
    pub bytes: Vec<u8>,
    pub lines: Range<usize>,
}

pub struct Feed<'a> {
    text: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    /// The number of the line at `start`.
    line: usize,
    /// Bytes that the file is expected to hold still.
    expected: Option<usize>,
    done: bool,
    /// What ended the file early. All that came before it is still handed out.
    pub error: Option<io::Error>,
}

impl<'a> Feed<'a> {
    pub fn new(text: &'a mut dyn Read, size: Option<u64>) -> Feed<'a> {
        let expected = size.map(|size| size as usize);
        let mut feed = Feed { text, buffer: Vec::new(), start: 0, line: 1, expected, done: false, error: None };
        feed.fill(BLOCK);
        feed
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
        if wanted > 4 * BLOCK {
            // Fresh memory is slow to touch, so every core touches some.
            let mut large = vec![0; held + wanted];
            large.par_chunks_mut(2 << 20).for_each(|pages| pages.iter_mut().step_by(4096).for_each(|byte| *byte = 1));
            large[..held].copy_from_slice(&self.buffer);
            self.buffer = large;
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
    }

    /// The next bytes. Counting their lines can be left out where nothing follows.
    fn take(&mut self, length: usize, count: bool) -> Piece {
        let bytes = if self.start == 0 && length > self.buffer.len() / 2 {
            let mut rest = Vec::with_capacity(if self.done { 0 } else { BLOCK + self.buffer.len() - length });
            rest.extend_from_slice(&self.buffer[length..]);
            self.buffer.truncate(length);
            std::mem::replace(&mut self.buffer, rest)
        } else {
            self.start += length;
            self.buffer[self.start - length..self.start].to_vec()
        };
        let first = self.line;
        self.line += if count || !self.is_spent() { count_lines(&bytes) } else { 0 };
        Piece { bytes, lines: first..self.line }
    }

    pub fn take_line(&mut self) -> Vec<u8> {
        if !self.done && self.held().len() < 4096 {
            self.fill(BLOCK);
        }
        self.take(memchr::memchr(b'\n', self.held()).map_or(self.held().len(), |end| end + 1), false).bytes
    }

    /// Everything up to the marker, or to the end.
    pub fn document(&mut self, marker: &str, limits: &Limits) -> io::Result<Piece> {
        let (mut searched, at_start) = (0, self.line == 1);
        loop {
            limits.check_document(self.held().len())?;
            match memmem::find(&self.held()[searched..], marker.as_bytes()) {
                Some(at) => return Ok(self.take(searched + at, false)),
                None if self.done => return Ok(self.take(self.held().len(), false)),
                None => searched = self.held().len().saturating_sub(marker.len()),
            }
            // With no marker this far in, it is one large document and is read at once, unless it opens as a stream does.
            let is_one = || {
                at_start
                    && self.held().len() >= 16 * BLOCK
                    && memmem::find(&self.held()[..16 * BLOCK], b"NodeList").is_none()
            };
            let rest = self.expected.filter(|expected| limits.check_document(*expected).is_ok() && is_one());
            self.fill(rest.map_or(BLOCK, |rest| rest + 1));
        }
    }

    /// The next whole lines of a log that runs to the marker or the end, and whether they are its last.
    pub fn lines(&mut self, marker: Option<&str>, limits: &Limits) -> io::Result<(Piece, bool)> {
        let mut reach = 2 * BLOCK;
        loop {
            let (all, held) = (self.held().len(), &self.held()[..self.held().len().min(reach)]);
            if let Some(end) = marker
                .and_then(|marker| memmem::find(held, marker.as_bytes()))
                .or((self.done && held.len() == all).then_some(all))
            {
                return Ok((self.take(end, true), true));
            }
            if let Some(end) = (held.len() >= BLOCK).then(|| whole_records(&held[..held.len() - HELD_BACK])).flatten() {
                return Ok((self.take(end, true), false));
            }
            if held.len() > limits.max_line.saturating_mul(1 << 20) + BLOCK {
                return Err(Limits::passed(
                    format!("line {} is longer than {} MiB", self.line, limits.max_line),
                    "max-line",
                ));
            }
            if held.len() == all {
                self.fill(BLOCK.max(all / 2));
            }
            reach *= 2;
        }
    }
}

/// The length of the lines that end in this text, less any record that the next line continues.
fn whole_records(text: &[u8]) -> Option<usize> {
    let mut end = memrchr(b'\n', text)?;
    loop {
        let previous = memrchr(b'\n', &text[..end]);
        if !log_line::is_partial(&text[previous.map_or(0, |previous| previous + 1)..end]) {
            return Some(end + 1);
        }
        end = previous?;
    }
}
