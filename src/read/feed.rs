//! A buffer over one file's text that hands out pieces with their line numbers.

use std::io::{self, Read};

use memchr::{memmem, memrchr};

use crate::model::Limits;
use crate::parse::lines::count_lines;
use crate::parse::log_line;

/// Bytes of a log for each task: enough to be worth one, and few enough to stay in a core's cache.
pub const BLOCK: usize = 512 << 10;
/// Bytes held back from each block, so that the last one always has a whole tail.
const HELD_BACK: usize = 32 << 10;

pub struct Feed<'a> {
    text: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    /// The number of the line at `start`.
    pub line: usize,
    /// Bytes that the file is expected to hold still.
    expected: usize,
    done: bool,
    /// What ended the file early. All that came before it is still handed out.
    pub error: Option<io::Error>,
}

impl<'a> Feed<'a> {
    pub fn new(text: &'a mut dyn Read, size: Option<u64>) -> Feed<'a> {
        let expected = size.map_or(usize::MAX, |size| size as usize);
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
        self.buffer.reserve(bytes.min(self.expected.saturating_add(64)));
        let outcome = self.text.take(bytes as u64).read_to_end(&mut self.buffer);
        self.expected = self.expected.saturating_sub(bytes);
        self.done = outcome.as_ref().map_or(true, |count| *count < bytes);
        self.error = outcome.err();
    }

    /// The next bytes, and the number of their first line.
    pub fn take(&mut self, length: usize) -> (Vec<u8>, usize) {
        let piece = if self.start == 0 && length > self.buffer.len() / 2 {
            let rest = self.buffer.split_off(length);
            std::mem::replace(&mut self.buffer, rest)
        } else {
            self.start += length;
            self.buffer[self.start - length..self.start].to_vec()
        };
        let next = self.line + if self.is_spent() { 0 } else { count_lines(&piece) };
        (piece, std::mem::replace(&mut self.line, next))
    }

    pub fn take_line(&mut self) -> Vec<u8> {
        if !self.done && self.held().len() < 4096 {
            self.fill(BLOCK);
        }
        self.take(memchr::memchr(b'\n', self.held()).map_or(self.held().len(), |end| end + 1)).0
    }

    /// Everything up to the marker, or to the end.
    pub fn document(&mut self, marker: &str, limits: &Limits) -> io::Result<(Vec<u8>, usize)> {
        let mut searched = 0;
        loop {
            limits.check_document(self.held().len())?;
            match memmem::find(&self.held()[searched..], marker.as_bytes()) {
                Some(at) => return Ok(self.take(searched + at)),
                None if self.done => return Ok(self.take(self.held().len())),
                None => searched = self.held().len().saturating_sub(marker.len()),
            }
            // Growing by doubling would copy a large file several times.
            if self.held().len() >= 2 * BLOCK && limits.check_document(self.expected).is_ok() {
                self.buffer.reserve_exact(self.expected + 64);
            }
            self.fill(BLOCK);
        }
    }

    /// The next whole lines of a log that runs to the marker or the end, and whether they are its last.
    pub fn lines(&mut self, marker: Option<&str>, limits: &Limits) -> io::Result<((Vec<u8>, usize), bool)> {
        loop {
            let held = self.held();
            if let Some(end) =
                marker.and_then(|marker| memmem::find(held, marker.as_bytes())).or(self.done.then_some(held.len()))
            {
                return Ok((self.take(end), true));
            }
            if let Some(end) = (held.len() >= BLOCK).then(|| whole_records(&held[..held.len() - HELD_BACK])).flatten() {
                return Ok((self.take(end), false));
            }
            if held.len() > limits.max_line.saturating_mul(1 << 20) + BLOCK {
                return Err(Limits::passed(
                    format!("line {} is longer than {} MiB", self.line, limits.max_line),
                    "max-line",
                ));
            }
            self.fill(BLOCK);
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
