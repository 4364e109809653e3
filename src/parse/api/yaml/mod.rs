//! YAML documents. A list is split into its items, so that they are read in parallel and fail one at a time.

mod block;
mod ending;
mod guard;
mod outline;
mod scalar;

use std::io;
use std::ops::Range;

use memchr::memmem;
use rayon::prelude::*;

pub use guard::check;
pub use outline::top_key;

use super::long_list::OPENING;
use crate::model::{GapKind, Limits, Value, Voice};
use crate::parse::lines::count_lines;
use crate::parse::shape::{Origin, Shape, TOO_DEEP, WHOLE};
use crate::parse::{Reader, fragment, reindent, segment};
use ending::Ending;
use outline::Outline;

/// Items a task.
const BATCH: usize = 64;

/// One document, by the fast reader alone.
pub fn fast(text: &str, line: usize, shape: &Shape, limits: &Limits) -> Option<Value> {
    let mut block = block::Block::new(text);
    shape.read(&mut block, Origin { text, line }, limits.max_depth).ok().filter(|_| block.is_done())
}

/// One document, by the library alone.
pub fn library(text: &str, line: usize, shape: &Shape, limits: &Limits) -> io::Result<Value> {
    check(text, limits)?;
    shape.read(serde_yaml::Deserializer::from_str(text), Origin { text, line }, limits.max_depth).map_err(|error| {
        match error.to_string() {
            message if message.contains(TOO_DEEP) => limits.too_deep(),
            // The library counts lines from the start of the item, which would mislead.
            message => io::Error::other(message.split(" at line ").next().unwrap_or_default()),
        }
    })
}

pub fn value(text: &str, line: usize, shape: &Shape, limits: &Limits) -> io::Result<Value> {
    let read = fast(text, line, shape, limits).map_or_else(|| library(text, line, shape, limits), Ok);
    // troubleshoot redacts with this, unquoted, and YAML takes it for a broken alias.
    if read.is_err() && text.contains("***HIDDEN***") {
        library(&text.replace("***HIDDEN***", "HIDDEN"), line, shape, limits)
    } else if read.is_err() && text.contains("\n\t") {
        // YAML forbids tabs as indentation, but editors put them there.
        let spaced = |line: &str| {
            let content = line.trim_start_matches('\t');
            "  ".repeat(line.len() - content.len()) + content
        };
        library(&text.split_inclusive('\n').map(spaced).collect::<String>(), line, shape, limits)
    } else {
        read
    }
}

/// Reads the document that starts here, and returns its length. Keys that no object has are handed back as prose.
pub(in crate::parse) fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    if let Some(length) = reindent::flattened(text) {
        let rebuilt = reindent::rebuild(&text[..length]);
        reader.note(rebuilt.note());
        document(reader, &rebuilt.text, &Outline::of(&rebuilt.text, false), line, Ending::Followed);
        return length;
    }
    let outline = Outline::of(text, true);
    if outline.keys.iter().any(|key| fragment::is_object_key(key)) || outline.keys.is_empty() {
        let ending = match outline.length == text.len() {
            true if reader.context.is_cut_short => Ending::Cut,
            true => Ending::Last,
            false => Ending::Followed,
        };
        document(reader, &text[..outline.length], &outline, line, ending);
    } else {
        // `ok: [host] => {` only looks like a key, and a table may be indented below it.
        let table = if reader.context.file.is_named_as_objects() {
            None
        } else {
            segment::first_within(&text[..outline.length])
        };
        let length = table.unwrap_or(outline.length);
        reader.loose(&text[..length], line, Voice::Program);
        return length;
    }
    outline.length
}

fn document(reader: &mut Reader, text: &str, outline: &Outline, line: usize, ending: Ending) {
    let ends_at_the_cut = ending == Ending::Cut;
    let (shape, limits) = (reader.context.shape, reader.context.limits);
    let Some(span) = outline.items.first().zip(outline.items.last()).map(|(first, last)| first.start..last.end) else {
        let whole = outline.keys.iter().any(|key| ["kind", "metadata", "object"].contains(key));
        // One line such as `status: failed: no route` is a log's, and no broken object.
        let is_surely_an_object = outline.keys.len() > 1 && whole || text.contains("\n  ");
        return match value(text, line, if whole { shape } else { &WHOLE }, limits) {
            Ok(_) if ends_at_the_cut => {}
            Ok(body) if whole && ending == Ending::Last => ending::read_last(reader, body, text, line),
            Ok(body) if whole => reader.document(body, line),
            Ok(body) => fragment::read(reader, &body, text, line),
            Err(_) if is_a_template(text) => reader.parsed.recognised = true,
            Err(error) if is_surely_an_object => reader.failed(line, &error),
            Err(_) => {}
        };
    };
    let head = value(&[&text[..span.start], &text[span.end..]].concat(), line, shape, limits).unwrap_or_default();
    let mut items = &outline.items[..];
    // kubectl writes a list's kind after its items.
    let lacks_kind = outline.keys.contains(&"apiVersion") && !outline.keys.contains(&"kind");
    let cut = lacks_kind || ends_at_the_cut && span.end == text.len();
    if cut {
        reader.gap(GapKind::Damaged, "the list is cut short: the objects after the cut are lost");
        items = &items[..items.len() - usize::from(ends_at_the_cut || !text.ends_with('\n'))];
    }
    let kind = Reader::item_kind(&head);
    let parts = read_items(reader, text, items, kind, line);
    // An anchor may lie outside the item that uses it.
    let anchored = parts.iter().flat_map(|part| &part.parsed.gaps).any(|gap| gap.reason.contains("unknown anchor"));
    if let Some(body) = anchored.then(|| library(text, line, shape, limits).ok()).flatten() {
        return reader.document(body, line);
    }
    reader.list(kind, parts, !cut, line);
}

/// One part for each batch of items. `line` is that of the text.
fn read_items<'a>(
    reader: &Reader<'a>,
    text: &str,
    items: &[Range<usize>],
    kind: Option<&str>,
    line: usize,
) -> Vec<Reader<'a>> {
    let (shape, limits) = (reader.context.shape, reader.context.limits);
    let (mut at, mut next_line) = (0, line);
    let mut batches = Vec::new();
    for batch in items.chunks(BATCH) {
        next_line += count_lines(&text[at..batch[0].start]);
        at = batch[0].start;
        batches.push((batch, next_line));
    }
    batches
        .into_par_iter()
        .map(|(batch, mut line)| {
            let mut part = reader.fork(kind);
            for item in batch {
                let source = &text[item.clone()];
                match value(source, line, shape, limits) {
                    Ok(list) => part.documents(list, line),
                    Err(error) => part.failed(line, &error),
                }
                line += count_lines(source);
            }
            part
        })
        .collect()
}

/// See `long_list`.
pub(super) fn first_items<'a>(
    reader: &Reader<'a>,
    text: &str,
    until: usize,
    line: usize,
) -> Option<(Vec<Reader<'a>>, Range<usize>)> {
    // An item that opens so has its own kind, which a list gives only after its items.
    const ITEM: &str = "\n- apiVersion: ";
    let start = text[..text.floor_char_boundary(OPENING)].find(ITEM)? + 1;
    let opening: Vec<&str> = text[..start].lines().filter(|line| *line != "---").collect();
    if !matches!(opening[..], [version, "items:"] if version.starts_with("apiVersion: ")) {
        return None;
    }
    let end = until + memmem::find(&text.as_bytes()[until..], ITEM.as_bytes())? + 1;
    let items = segment::without_terminal_codes(&text[start..end]);
    let outline = Outline::of(&items, true);
    // A later item may refer to an anchor.
    if outline.length < items.len() || may_have_an_anchor(&items) {
        return None;
    }
    let parts = read_items(reader, &items, &outline.items, None, line + count_lines(&text[..start]));
    parts.iter().all(|part| part.parsed.gaps.is_empty()).then_some((parts, start..end))
}

/// `key: &name` or `- &name`. Go prints a pointer as `&{` or `&v1.Pod{`, in many a message.
fn may_have_an_anchor(text: &str) -> bool {
    memchr::memchr_iter(b'&', text.as_bytes()).any(|at| {
        let name = text[at + 1..].split([' ', '\n']).next().unwrap_or_default();
        (text[..at].ends_with(": ") || text[..at].ends_with("- ")) && !name.is_empty() && !name.contains('{')
    })
}

/// A chart's template is no YAML until it is rendered. An object from a cluster may quote one, but has a uid.
fn is_a_template(text: &str) -> bool {
    let has_action = |line: &str| line.trim_start_matches([' ', '-']).starts_with("{{") || line.contains(": {{");
    text.lines().any(has_action) && !text.contains("\n  uid: ") && !text.contains("\n  creationTimestamp: ")
}

/// KYAML: flow style with a fixed layout, in which the items of a list part at `}, {`.
pub(in crate::parse) fn read_flow(reader: &mut Reader, text: &str, line: usize) -> usize {
    const OPEN: &str = "\n  items: [";
    let length = memchr::memmem::find(text.as_bytes(), b"\n}").map_or(text.len(), |end| end + 2);
    let (text, shape, limits) = (&text[..length], reader.context.shape, reader.context.limits);
    let Some((head, rest)) = text.split_once(OPEN).filter(|(_, rest)| rest.starts_with("{\n")) else {
        match library(text, line, shape, limits) {
            Ok(body) => reader.document(body, line),
            Err(error) => reader.failed(line, &error),
        }
        return length;
    };
    let (items, tail) = rest[1..].split_once("\n  }],").unwrap_or((&rest[1..], ""));
    let list = library(&[head, tail].concat(), line, shape, limits).unwrap_or_default();
    let (kind, mut next_line) = (Reader::item_kind(&list), line + count_lines(head) + 1);
    let numbered = items.split("\n  }, {").map(|item| {
        let after = next_line + count_lines(item) + 1;
        (item, std::mem::replace(&mut next_line, after))
    });
    let parts = numbered.collect::<Vec<_>>().into_par_iter().map(|(item, line)| {
        let mut part = reader.fork(kind);
        match library(&["{", item, "}"].concat(), line, shape, limits) {
            Ok(body) => part.document(body, line),
            Err(error) => part.failed(line, &error),
        }
        part
    });
    let parts = parts.collect();
    if tail.is_empty() {
        reader.gap(GapKind::Damaged, "the list is cut short: the objects after the cut are lost");
    }
    reader.list(kind, parts, !tail.is_empty(), line);
    length
}
