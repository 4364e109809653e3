//! Reads the first items of a list whose end is not in memory yet, so that no list is ever held whole.
//!
//! It takes only items that are beyond doubt. At anything else it stops, and the ordinary reader then has the opening of
//! the list and all the items that are left. So damage is found and told in one place, whatever a list's length.

use std::ops::Range;

use super::{json, yaml};
use crate::model::Kind;
use crate::parse::{Context, Parsed, Reader, Transcript};

/// What stands before a list's items is no longer than this.
pub(super) const OPENING: usize = 4 << 10;

/// `text` starts where a list may, at this line. The items that start before `until` are read, if they can be, and the
/// bytes that they took are returned. Each must end within the text.
pub fn first_items(
    text: &[u8],
    until: usize,
    line: usize,
    context: &Context,
    transcript: &mut Transcript,
) -> Option<(Parsed, Range<usize>)> {
    if transcript.command.log.is_some() {
        return None;
    }
    // The last character may be cut in two.
    let text = str::from_utf8(&text[..text.iter().rposition(u8::is_ascii)?]).ok()?;
    let until = text.floor_char_boundary(until);
    let reader = Reader::new(context, transcript.clone(), None);
    let read = if text.trim_start().starts_with('{') { json::first_items } else { yaml::first_items };
    let (parts, bytes) = read(&reader, text, until, line).filter(|(_, bytes)| !bytes.is_empty())?;
    let mut parsed = Parsed::default();
    for part in parts {
        part.parsed.note_kinds(&mut transcript.kinds_read_ahead);
        parsed.append(part.parsed);
    }
    Some((parsed, bytes))
}

impl Parsed {
    pub(in crate::parse) fn note_kinds(&self, kinds: &mut Vec<Kind>) {
        for object in self.objects.iter().filter(|object| object.exists()) {
            if !kinds.contains(&object.id.kind) {
                kinds.push(object.id.kind.clone());
            }
        }
    }
}
