//! Structures within text: all that lies below a telling key is secret, in YAML, JSON or a printed map.
//!
//! Such text is often cut short or holds templates, so it is read by its indentation and brackets, and not parsed.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::names::{self, Holds};
use super::{Finder, Span, compile, values, words};

/// The data of a Secret that is printed whole, as kubectl prints one that it failed to apply.
pub const SECRET_DATA: Finder = Finder { hints: &["data\"", "data'", "data:"], find: find_secret_data };

/// How far from its data a Secret's kind is looked for.
const KIND_WITHIN: usize = 4096;

fn find_secret_data(text: &str, hints: &[usize], spans: &mut Vec<Span>) {
    static KIND: LazyLock<Regex> =
        LazyLock::new(|| compile(r#"(?i:kind)["':=\x20]+Secret\b | v1\.Secret\b | &Secret\{"#));
    let mut done = 0;
    for &hint in hints {
        if hint < done || text[..hint].ends_with(|letter: char| letter.is_alphanumeric() || letter == '-') {
            continue;
        }
        let near = &text.as_bytes()[hint.saturating_sub(KIND_WITHIN)..text.len().min(hint + KIND_WITHIN)];
        if memchr::memmem::find(near, b"Secret").is_none() || !KIND.is_match(near) {
            continue;
        }
        let rest = text[hint + "data".len()..].trim_start_matches(['"', '\'', ':', ' ']);
        let rest = ["map[string][]byte", "map[string][]uint8", "map"]
            .iter()
            .find_map(|map| rest.strip_prefix(map))
            .unwrap_or(rest);
        let start = text.len() - rest.len();
        let span = if rest.starts_with(['{', '[']) {
            start + 1..start + 1 + values::bracketed(&rest.as_bytes()[1..])
        } else if rest.starts_with(['\n', '\r']) {
            lines_below(text, hint, start)
        } else {
            continue;
        };
        done = span.end;
        spans.push(span);
    }
}

/// A field of a multipart form. Its name stands in a header, and its value after a blank line, up to the next boundary.
pub const FORM_PARTS: Finder = Finder { hints: &["form-data"], find: find_form_parts };

fn find_form_parts(text: &str, _hints: &[usize], spans: &mut Vec<Span>) {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        compile(
            r#"(?i) form-data; \x20* name="? (?<name>[^";\s]+) "?
               (?: ;[^\r\n]* )? (?: \r?\n content-[^\r\n]* )*
               (?: \s+ (?<value> \S (?s:.*?) ) )?? \s* (?: \s-- | \z )"#,
        )
    });
    for part in PART.captures_iter(text.as_bytes()) {
        let (Some(name), Some(value)) = (part.name("name"), part.name("value")) else {
            continue;
        };
        if !names::is_secret_name(&text[name.range()]) {
            continue;
        }
        // A value on the line of its name is in a form that was flattened, so the lines below are something else.
        let is_flattened = !text[name.end()..value.start()].contains('\n');
        let line_end = memchr::memchr(b'\n', value.as_bytes()).filter(|_| is_flattened);
        spans.push(value.start()..line_end.map_or(value.end(), |length| value.start() + length));
    }
}

/// Whether a scalar is secret, given its own key and what a key above it holds. `secret: {secretName: db}` is not.
pub fn is_secret_below(above: Holds, key: &str, value: &str) -> bool {
    if words::is_placeholder(value) {
        return false;
    }
    let holds = match names::holds(key) {
        Some(Holds::Maybe) => Holds::Maybe,
        Some(own) => own,
        // An object's name or uid may look random, and a description is masked as any text is.
        None if is_about_object(key) && value.contains('-') => return false,
        None if names::describes(key) && value.contains(' ') => return false,
        None if names::describes(key) => Holds::Maybe,
        None if key.is_empty() => above,
        None if above == Holds::Maybe => above,
        None => Holds::Token,
    };
    match holds {
        Holds::Maybe => !words::is_name(value) && !words::is_code(value),
        Holds::SecretOrName => !words::is_reference(value) && !words::is_number(value),
        Holds::Token | Holds::Password => true,
    }
}

fn is_about_object(key: &str) -> bool {
    words::split(key).last().is_some_and(|word| words::is_among(word, "name uid"))
}

/// The lines after the one that holds `from`, for as long as they lie deeper than the key at `key`.
fn lines_below(text: &str, key: usize, from: usize) -> Span {
    let column = key - text[..key].rfind('\n').map_or(0, |end| end + 1);
    let start = text[from..].find('\n').map_or(text.len(), |end| from + end + 1);
    let mut end = start;
    for line in text[start..].split_inclusive('\n') {
        let content = line.trim_start();
        let depth = line.len() - content.len();
        if !content.is_empty() && depth <= column && !(depth == column && content.starts_with("- ")) {
            break;
        }
        end += line.len();
    }
    start..start + text[start..end].trim_end().len()
}

/// Masks the YAML block of the key at `key`, whose colon ends at `start`. False if a value stands there instead.
pub fn indented(text: &str, key: usize, start: usize, holds: Holds, spans: &mut Vec<Span>) -> bool {
    let opening = text[start..].trim_start_matches(['|', '>', '-', '+']);
    if !opening.starts_with(['\n', '\r']) {
        return false;
    }
    let block = lines_below(text, key, start);
    if text[start..].starts_with(['|', '>']) && holds != Holds::Maybe {
        spans.push(block);
        return true;
    }
    let mut line_start = block.start;
    for line in text[block].split_inclusive('\n') {
        let item = line.trim().trim_start_matches("- ");
        let (key, value) = item.split_once(": ").unwrap_or(("", item));
        let value = value.trim_start();
        let end = line_start + line.trim_end().len();
        if !item.ends_with(':')
            && !item.starts_with('#')
            && is_secret_below(holds, key, value.trim_matches(['"', '\'']))
        {
            spans.push(end - value.len()..end);
        }
        line_start += line.len();
    }
    true
}

/// Masks the values within brackets: JSON, a Python dict, or a map or list as Go and Java print them.
pub fn bracketed(text: &str, inside: Span, holds: Holds, spans: &mut Vec<Span>) {
    let content = &text[inside.clone()];
    // ODBC puts a password in braces so that it may hold any sign.
    if holds == Holds::Password && !content.contains([':', '"', '\'']) {
        spans.extend((!words::is_placeholder(content)).then_some(inside));
        return;
    }
    let bytes = content.as_bytes();
    let (mut key, mut at) = ("", 0);
    while at < bytes.len() {
        let is_break = |byte: &u8| byte.is_ascii_whitespace() || b",:=>[]{}\"'\\".contains(byte);
        let (span, next) = match bytes[at] {
            quote @ (b'"' | b'\'') => {
                let end = bytes.len().min(at + 1 + values::quoted(&bytes[at + 1..], quote));
                (at + 1..end, bytes.len().min(end + 1))
            }
            // The decoded text shows these strings.
            b'\\' => return,
            byte if is_break(&byte) => {
                at += 1;
                continue;
            }
            _ => {
                let end = at + bytes[at..].iter().take_while(|byte| !is_break(byte)).count();
                (at..end, end)
            }
        };
        let (word, after) = (&content[span.clone()], content[next..].trim_start());
        // Base64 ends in `=`, and is no key.
        let is_key =
            (after.starts_with(':') || after.starts_with('=') && words::is_name(word)) && !after.starts_with("://");
        let is_type = content[next..].starts_with(['{', '[']);
        if is_key {
            key = word;
        } else if !is_type && !word.eq_ignore_ascii_case("bearer") && is_secret_below(holds, key, word) {
            spans.push(inside.start + span.start..inside.start + span.end);
        }
        at = next;
    }
}
