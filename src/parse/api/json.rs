//! JSON documents. The items of a list are read in parallel, and fail one at a time.

use std::io;
use std::ops::Range;

use memchr::memmem::Finder;
use rayon::prelude::*;
use serde::de::IgnoredAny;

use super::long_list::OPENING;
use crate::model::{GapKind, Key, Limits, Value};
use crate::parse::Reader;
use crate::parse::fragment;
use crate::parse::lines::count_lines;
use crate::parse::shape::{Origin, Shape, TOO_DEEP, WHOLE, Wanted};

/// Bytes of a list for each task.
const SHARE: usize = 256 << 10;

fn skip_blanks(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_ascii_start().len()
}

/// The value that starts at `at`, on this line, and where it ends. With no shape, it is only skipped.
pub(in crate::parse) fn value_at(
    text: &str,
    at: usize,
    line: usize,
    shape: Option<&Shape>,
    limits: &Limits,
) -> io::Result<(Value, usize)> {
    let mut json = serde_json::Deserializer::from_str(&text[at..]);
    let value = match shape {
        Some(shape) => shape.read(&mut json, Origin { text: &text[at..], line }, limits.max_depth),
        None => serde::Deserialize::deserialize(&mut json).map(|IgnoredAny| Value::Null),
    };
    let value = value.map_err(|error| match error.to_string() {
        message if message.contains(TOO_DEEP) => limits.too_deep(),
        _ if error.is_eof() => io::Error::new(io::ErrorKind::UnexpectedEof, "it is cut short"),
        message => io::Error::other(message.split(" at line ").next().unwrap_or_default()),
    })?;
    Ok((value, at + json.into_iter::<IgnoredAny>().byte_offset()))
}

/// Reads the object, the array or the members with no braces around them that start here, and returns its length.
pub fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    if text.starts_with('[') {
        let known_gaps = reader.parsed.gaps.len();
        let length = items(reader, text, 1, None, line);
        if is_foreign(reader, text) {
            reader.parsed.gaps.truncate(known_gaps);
        }
        return length;
    }
    let mut at = usize::from(text.starts_with('{'));
    members(reader, text, &mut at, line).unwrap_or_else(|error| {
        let head = &text[..text.floor_char_boundary(4096)];
        if !is_foreign(reader, text) {
            reader.failed(line, &error);
        }
        let closing = if head.starts_with("{\n") { "\n}" } else { "\n" };
        text[at..].find(closing).map_or(text.len(), |end| at + end + closing.len())
    })
}

/// Other JSON than Kubernetes' is none of our business, broken or not.
fn is_foreign(reader: &Reader, text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(4096)];
    let keys = ["\"kind\"", "\"metadata\"", "\"apiVersion\"", "\"containerStatuses\"", "\"restartCount\""];
    !reader.context.expects_objects() && !keys.iter().any(|key| head.contains(key))
}

/// The top level is walked by hand, so that `items` can be split.
fn members(reader: &mut Reader, text: &str, at: &mut usize, line: usize) -> io::Result<usize> {
    let (limits, bare) = (reader.context.limits, *at == 0);
    let (mut entries, mut is_list, mut shape) = (Vec::new(), false, None);
    let (mut counted, mut member_line) = (0, line);
    loop {
        *at = skip_blanks(text, *at);
        if text[*at..].starts_with('}') || is_list && *at == text.len() || bare && !text[*at..].starts_with('"') {
            break;
        }
        let (key, end) = value_at(text, *at, line, Some(&WHOLE), limits)?;
        let colon = skip_blanks(text, end);
        let Some(key) = key.scalar().filter(|_| text[colon..].starts_with(':')) else {
            return Err(io::Error::other("expected a key"));
        };
        *at = skip_blanks(text, colon + 1);
        let shape = *shape.get_or_insert(if fragment::is_inner_key(&key) { &WHOLE } else { reader.context.shape });
        if key == "items" && text[*at..].starts_with('[') {
            let head = Value::Map(entries.clone().into());
            *at = items(reader, text, *at + 1, Reader::item_kind(&head), line);
            is_list = true;
        } else {
            let wanted = if let Wanted::As(shape) = shape.wants(&key) { Some(shape) } else { None };
            // What follows the items of a list is never cited, and counting their lines again would take time.
            if !is_list {
                member_line += count_lines(&text[counted..*at]);
                counted = *at;
            }
            let (value, end) = value_at(text, *at, member_line, wanted, limits)?;
            let mut key = Key::from(key.as_str());
            key.set_line(member_line);
            entries.extend((!value.is_null()).then_some((key, value)));
            *at = end;
        }
        *at = skip_blanks(text, *at);
        *at += usize::from(text[*at..].starts_with(','));
    }
    let body = Value::Map(entries.into());
    match body.get("kind").or(body.get("metadata")).or(body.get("object")).or(body.get("Items")).or(body.get("Spec")) {
        _ if is_list => {}
        Value::Null => fragment::read(reader, &body, &text[..*at], line),
        _ => reader.document(body, line),
    }
    Ok(text.len().min(*at + usize::from(!bare)))
}

/// A stretch of a list that one task read.
struct Stretch<'a> {
    part: Reader<'a>,
    /// Where the next item starts or, once the list is over, where it ends.
    end: usize,
    over: bool,
}

struct List<'a> {
    text: &'a str,
    /// How the first item opens, with the indentation before it. The others very likely open the same way.
    opening: Finder<'a>,
    indent: usize,
}

/// Reads a list from just after its `[`, and returns where it ends.
fn items(reader: &mut Reader, text: &str, start: usize, kind: Option<&str>, line: usize) -> usize {
    let (list, first) = List::new(text, start);
    let (mut next, mut parts) = (Cursor { at: first, counted: 0, line }, Vec::new());
    loop {
        // Each wave is as long as what has been read, so little is wasted if the list ends before the text does.
        let wave_end = (next.at + (next.at - first).clamp(SHARE, 64 * SHARE)).min(text.len());
        for stretch in list.wave(reader, kind, &mut next, wave_end) {
            parts.push(stretch.part);
            if stretch.over {
                reader.list(kind, parts, true, line);
                return stretch.end;
            }
        }
    }
}

/// See `long_list`.
pub(super) fn first_items<'a>(
    reader: &Reader<'a>,
    text: &str,
    until: usize,
    line: usize,
) -> Option<(Vec<Reader<'a>>, Range<usize>)> {
    let (before, after) = text[..text.floor_char_boundary(OPENING)].split_once("\"items\"")?;
    let length = after.find('[').filter(|length| after[..*length].trim() == ":")?;
    // This is a whole value only if those items are the outermost object's.
    let (head, _) = value_at(&format!("{before}\"items\":[]}}"), 0, line, Some(&WHOLE), reader.context.limits).ok()?;
    let (list, first) = List::new(text, before.len() + "\"items\"".len() + length + 1);
    let (mut parts, mut end) = (Vec::new(), first);
    for stretch in list.wave(reader, Reader::item_kind(&head), &mut Cursor { at: first, counted: 0, line }, until) {
        if stretch.over || !stretch.part.parsed.gaps.is_empty() {
            break;
        }
        end = stretch.end;
        parts.push(stretch.part);
    }
    Some((parts, first..end))
}

struct Cursor {
    /// Where the next item starts.
    at: usize,
    /// An offset that is no further on, and its line.
    counted: usize,
    line: usize,
}

impl<'t> List<'t> {
    /// The list whose `[` is just before `start`, and where its first item is.
    fn new(text: &'t str, start: usize) -> (List<'t>, usize) {
        let first = skip_blanks(text, start);
        let lead = text[start..first].rfind('\n').map_or(first, |newline| start + newline);
        let key_end =
            text[first..].bytes().take(200).position(|byte| byte == b':').map_or(first, |colon| first + colon);
        (List { text, opening: Finder::new(&text[lead..key_end]), indent: first - lead }, first)
    }

    /// Reads items from the cursor towards `until` in parallel, and moves the cursor past them.
    ///
    /// Where an item starts can be known only by reading those before it. So tasks start from guesses, and a stretch is
    /// kept only if the one before it ended exactly there.
    fn wave<'a>(&self, reader: &Reader<'a>, kind: Option<&str>, next: &mut Cursor, until: usize) -> Vec<Stretch<'a>> {
        let mut starts = vec![next.at];
        starts
            .extend((next.at + SHARE..until).step_by(SHARE).filter_map(|from| self.guess(reader, from, from + SHARE)));
        let (mut tasks, mut counted, mut line) = (Vec::new(), next.counted, next.line);
        for (index, &start) in starts.iter().enumerate() {
            line += count_lines(&self.text[counted..start]);
            counted = start;
            tasks.push((start, starts.get(index + 1).copied().unwrap_or(until), line));
        }
        let stretches: Vec<Stretch> =
            tasks.par_iter().map(|&(start, until, line)| self.stretch(reader.fork(kind), start, until, line)).collect();
        let mut kept = Vec::new();
        for (stretch, (start, _, line)) in stretches.into_iter().zip(tasks) {
            if start != next.at {
                break;
            }
            *next = Cursor { at: stretch.end, counted: start, line };
            kept.push(stretch);
        }
        kept
    }

    /// The first place in this range at which an object seems to start.
    fn guess(&self, reader: &Reader, from: usize, until: usize) -> Option<usize> {
        let window = self.text.as_bytes().get(from..until.min(self.text.len()))?;
        let mut starts = self.opening.find_iter(window).map(|found| from + found + self.indent).take(200);
        starts.find(|&start| {
            let read = || value_at(self.text, start, 1, Some(reader.context.shape), reader.context.limits);
            self.text.as_bytes().get(start) == Some(&b'{')
                && read().is_ok_and(|(item, _)| !item.get("metadata").is_null())
        })
    }

    fn stretch<'a>(&self, mut part: Reader<'a>, mut at: usize, until: usize, mut line: usize) -> Stretch<'a> {
        let text = self.text;
        loop {
            if text[at..].starts_with(']') {
                return Stretch { part, end: at + 1, over: true };
            }
            if at >= until && at < text.len() {
                return Stretch { part, end: at, over: false };
            }
            let next = match value_at(text, at, line, Some(part.context.shape), part.context.limits) {
                Ok((item, end)) => {
                    part.document(item, line);
                    let end = skip_blanks(text, end);
                    Some(skip_blanks(text, end + usize::from(text[end..].starts_with(','))))
                }
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    part.gap(
                        GapKind::Damaged,
                        format!("the list is cut short: the objects from line {line} on are lost"),
                    );
                    None
                }
                Err(error) => {
                    part.failed(line, &error);
                    self.guess(&part, at + 1, text.len())
                }
            };
            let Some(next) = next else { return Stretch { part, end: text.len(), over: true } };
            line += count_lines(&text[at..next]);
            at = next;
        }
    }
}
