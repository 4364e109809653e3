//! Quotes a match. Each part is masked by what the whole text shows.

use crate::model::{Masked, Text};
use crate::parse::lines::count_lines;
use crate::rules::{Groups, Pattern, TextSource};

/// The most lines of a record that are quoted above the one in which the match ends.
const RECORD_LINES: usize = 12;

pub struct Quoted {
    pub text: Text,
    pub matched: Option<Text>,
    /// In the order of the pattern's capture names.
    pub captures: Vec<Option<Text>>,
    /// In a record, how many lines come before `text`, and the last of those.
    pub lines_above: usize,
    pub above: Vec<Text>,
}

pub fn quote(pattern: &Pattern, whole: &str) -> Quoted {
    let masked = Masked::new(whole);
    let mut groups = Groups::default();
    let is_found = pattern.locate(whole.as_bytes(), &mut groups);
    let group = |index| groups.get(index).filter(|_| is_found);
    let captures = pattern.capture_indexes().map(|index| Some(masked.part(group(index)?))).collect();
    let span = group(0).unwrap_or_default();
    if !pattern.reads(TextSource::Record) || !whole.contains('\n') {
        let (text, matched) = (masked.around(span.start), (!span.is_empty()).then(|| masked.part(span)));
        return Quoted { text, matched, captures, lines_above: 0, above: Vec::new() };
    }
    // Evidence is one line. A trace ends in what went wrong, so it is the line in which the match ends.
    let (bytes, last) = (whole.as_bytes(), span.end.saturating_sub(1).max(span.start));
    let start = memchr::memrchr(b'\n', &bytes[..last]).map_or(0, |line_break| line_break + 1);
    let end = memchr::memchr(b'\n', &bytes[last..]).map_or(whole.len(), |length| last + length);
    let (matched, lines_above) = (span.start.max(start)..span.end.min(end), count_lines(&bytes[..start]));
    let above = masked.lines().take(lines_above).skip(lines_above.saturating_sub(RECORD_LINES));
    Quoted {
        text: masked.part(start..end),
        matched: (!matched.is_empty()).then(|| masked.part(matched)),
        captures,
        lines_above,
        above: above.map(|line| Text::new(&line)).collect(),
    }
}
