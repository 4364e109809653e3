//! A match in a log with the lines around it.
//!
//! Masking costs far more than copying, and a later block replaces most of what an earlier one found. So the lines are
//! copied while the log is scanned, and quoted once it is over.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;

use super::Quoted;
use super::tally::{Hit, Located};
use crate::model::{Stamp, Text};
use crate::parse::log_line;
use crate::parse::record::bounds;
use crate::rules::Pattern;

/// Lines quoted on each side of a match.
pub const CONTEXT: usize = 2;
/// The start of a line, in which its time and its host are looked for.
const HEAD: usize = 300;
/// Longer lines than this are quoted at once, which cuts them short.
const LONGEST_COPY: usize = 8 << 10;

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

/// A line or a record: the number of its first line, and its bytes in the block.
#[derive(Clone, Default)]
pub struct Place {
    pub line: usize,
    pub bytes: Range<usize>,
}

impl Located for Place {
    fn line(&self) -> usize {
        self.line
    }
}

/// What is kept of a match until its log is over.
#[derive(Clone)]
pub enum Sample {
    Copied { lines: Box<[u8]>, place: Place, context: usize },
    Quoted(Excerpt),
}

impl Located for Sample {
    fn line(&self) -> usize {
        match self {
            Sample::Copied { place, .. } => place.line,
            Sample::Quoted(excerpt) => excerpt.line,
        }
    }
}

impl Sample {
    pub fn of(pattern: &Pattern, block: &[u8], place: Place, context: usize) -> Sample {
        let Range { start, end } = place.bytes;
        let above: usize = block[..start].lines_with_terminator().rev().take(context).map(<[u8]>::len).sum();
        // The first of these is what is left of the match's own line.
        let below: usize = block[end..].lines_with_terminator().take(context + 1).map(<[u8]>::len).sum();
        let lines = &block[start - above..end + below];
        if lines.len() > LONGEST_COPY {
            return Sample::Quoted(excerpt(pattern, block, place, context));
        }
        Sample::Copied { lines: lines.into(), place: Place { bytes: above..above + end - start, ..place }, context }
    }

    fn quote(self, pattern: &Pattern) -> Excerpt {
        match self {
            Sample::Copied { lines, place, context } => excerpt(pattern, &lines, place, context),
            Sample::Quoted(excerpt) => excerpt,
        }
    }
}

impl Hit<Sample> {
    pub fn quote(self, pattern: &Pattern) -> Hit<Excerpt> {
        let last = self.last.quote(pattern);
        let first = if self.count == 1 { last.clone() } else { self.first.quote(pattern) };
        Hit { count: self.count, first, last, cutoff: self.cutoff }
    }
}

pub fn head(stored: &[u8]) -> Cow<'_, str> {
    stored[..stored.len().min(HEAD)].lines().next().unwrap_or_default().to_str_lossy()
}

fn excerpt(pattern: &Pattern, block: &[u8], place: Place, context: usize) -> Excerpt {
    let stored = &block[place.bytes.clone()];
    let Quoted { text, matched, captures, lines_above, above } =
        super::quote(pattern, &bounds::text(stored).to_str_lossy());
    let quote_line = |line| Text::new(&log_line::message(line).to_str_lossy());
    let mut before = above;
    if lines_above == 0 {
        before.extend(block[..place.bytes.start].lines().rev().take(context).map(quote_line));
        before.reverse();
    }
    let after = block[place.bytes.start..].lines().skip(lines_above + 1).take(context).map(quote_line).collect();
    let stamp = log_line::stamp(&head(stored));
    Excerpt { line: place.line + lines_above, stamp, text, matched, captures, before, after }
}

#[test]
fn a_copy_is_quoted_as_its_block_would_be() {
    let spec = serde_yaml::from_str("{in: [log], regex: torn}").unwrap();
    let (pattern, block) = (Pattern::new(spec, None), b"a\nb\n\npage torn\r\nd\ne\nf\n");
    let quoted = Sample::of(&pattern, block, Place { line: 4, bytes: 5..15 }, CONTEXT).quote(&pattern);
    assert_eq!((quoted.line, quoted.text.as_str()), (4, "page torn"));
    assert_eq!([quoted.before, quoted.after].concat(), ["b", "", "d", "e"]);
}
