//! Keys and scalars for the fast reader: plain, quoted and literal, on one line or folded over several.

use std::borrow::Cow;

use memchr::{memchr, memchr2};
use serde::de::{self, Deserializer, Visitor, value};

use crate::parse::lines::whole_lines;

/// The fast reader is unsure, and the library must decide.
#[derive(Debug, thiserror::Error)]
#[error("not plain block YAML")]
pub struct Doubt;

impl de::Error for Doubt {
    fn custom<T>(_: T) -> Doubt {
        Doubt
    }
}

/// Eight bytes at a time: indentation is a third of what kubectl writes.
#[inline]
pub fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while let Some(word) = bytes[at..].first_chunk::<8>() {
        let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return at + others.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + bytes[at..].iter().take_while(|byte| **byte == b' ').count()
}

/// Where plain text from `at` stops: at the end of its line, a `:` that ends a key, a comment or a control byte.
#[inline]
fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES * 0x80);
    loop {
        while let Some(word) = bytes[at..].first_chunk::<8>().map(|word| u64::from_le_bytes(*word)) {
            let found = below(word, b' ')
                | below(word ^ (ONES * u64::from(b':')), 1)
                | below(word ^ (ONES * u64::from(b'#')), 1);
            if found != 0 {
                at += found.trailing_zeros() as usize / 8;
                break;
            }
            at += 8;
        }
        match bytes.get(at) {
            None | Some(..b' ') => return at,
            Some(b':') if bytes.get(at + 1).is_none_or(|next| *next <= b' ') => return at,
            Some(b'#') if bytes[at - 1] == b' ' => return at,
            _ => at += 1,
        }
    }
}

#[inline]
fn starts_plain(bytes: &[u8], at: usize) -> bool {
    match bytes.get(at) {
        Some(b'-') => bytes.get(at + 1).is_some_and(|next| *next > b' '),
        None
        | Some(
            ..=b'#'
            | b'%'
            | b'&'
            | b'\''
            | b'*'
            | b','
            | b':'
            | b'>'
            | b'?'
            | b'@'
            | b'['
            | b']'
            | b'`'
            | b'{'
            | b'|'
            | b'}',
        ) => false,
        Some(_) => true,
    }
}

/// The key at this position, and where its colon ends.
#[inline]
pub fn key(text: &str, at: usize) -> Option<(&str, usize)> {
    let bytes = text.as_bytes();
    let (key, colon) = if starts_plain(bytes, at) {
        let end = plain_end(bytes, at);
        (
            text.get(at..end)
                .filter(|key| !key.ends_with(' ') && !key.starts_with("--- ") && !key.starts_with("... "))?,
            end,
        )
    } else {
        let quote = *bytes.get(at).filter(|byte| matches!(byte, b'"' | b'\''))?;
        let length = bytes[at + 1..].iter().position(|byte| *byte == quote || *byte == b'\\' || *byte < b' ')?;
        (bytes[at + 1 + length] == quote).then_some((&text[at + 1..at + 1 + length], at + length + 2))?
    };
    let ends_key = bytes.get(colon) == Some(&b':') && matches!(bytes.get(colon + 1), None | Some(b' ' | b'\n'));
    // The library gives up on keys of over 1,024 characters.
    (ends_key && key.len() < 1000).then_some((key, colon + 1))
}

/// Visits the scalar at `at`, whose further lines must lie right of `parent`. Also returns where the next line starts.
#[inline]
pub fn visit<'de, V: Visitor<'de>>(
    text: &str,
    at: usize,
    parent: isize,
    visitor: V,
    wanted: bool,
) -> Result<(V::Value, usize), Doubt> {
    let bytes = text.as_bytes();
    if starts_plain(bytes, at) && parent >= 0 {
        let end = plain(bytes, at, parent)?;
        let value =
            if wanted { resolve(&fold(text[at..end].trim_end_matches(' ')), visitor) } else { visitor.visit_unit() };
        return Ok((value?, end + 1));
    }
    let (value, end) = match &bytes[at..] {
        [b'{', b'}', ..] => (visitor.visit_map(value::MapDeserializer::new(std::iter::empty::<((), ())>())), at + 2),
        [b'[', b']', ..] => (visitor.visit_seq(value::SeqDeserializer::new(std::iter::empty::<()>())), at + 2),
        [b'"' | b'\'', ..] => {
            let end = closing_quote(bytes, at, parent)? + 1;
            (if wanted { quoted(&text[at..end], visitor) } else { visitor.visit_unit() }, end)
        }
        [b'|', ..] if parent >= 0 => return literal(text, at, parent, visitor, wanted),
        _ => return Err(Doubt),
    };
    let end = skip_spaces(bytes, end);
    if matches!(bytes.get(end), None | Some(b'\n')) { Ok((value?, end + 1)) } else { Err(Doubt) }
}

/// The end of the last line of a plain scalar.
#[inline]
fn plain(bytes: &[u8], mut at: usize, parent: isize) -> Result<usize, Doubt> {
    loop {
        let end = plain_end(bytes, at);
        match bytes.get(end) {
            None => return Ok(end),
            Some(b'\n') => at = skip_spaces(bytes, end + 1),
            Some(_) => return Err(Doubt),
        }
        if (at - end - 1) as isize <= parent || matches!(bytes.get(at), None | Some(b'\n')) {
            return Ok(end);
        }
    }
}

fn closing_quote(bytes: &[u8], start: usize, parent: isize) -> Result<usize, Doubt> {
    let (quote, mut at) = (bytes[start], start + 1);
    loop {
        at += memchr::memchr3(quote, b'\n', b'\\', &bytes[at..]).ok_or(Doubt)?;
        at = match (bytes[at], bytes.get(at + 1)) {
            (b'\n', _) => {
                let next = skip_spaces(bytes, at + 1);
                let outside = (next - at - 1) as isize <= parent.max(0) && bytes.get(next) != Some(&b'\n');
                if outside { return Err(Doubt) } else { next }
            }
            (b'\\', Some(b'"' | b'\\')) if quote == b'"' => at + 2,
            (b'\\', _) => at + 1,
            (b'\'', Some(b'\'')) => at + 2,
            _ => return Ok(at),
        };
    }
}

/// Joins the lines of a scalar as YAML does: a line break is a space, and a blank line is a line break.
fn fold(raw: &str) -> Cow<'_, str> {
    if memchr(b'\n', raw.as_bytes()).is_none() {
        return raw.into();
    }
    let mut lines = raw.split('\n').peekable();
    let mut folded = String::with_capacity(raw.len()) + lines.next().unwrap_or_default().trim_end_matches([' ', '\t']);
    let mut after_blank = false;
    while let Some(line) = lines.next() {
        let last = lines.peek().is_none();
        let line = if last { line.trim_start_matches([' ', '\t']) } else { line.trim_matches([' ', '\t']) };
        let blank = line.is_empty() && !last;
        folded.push_str(if blank {
            "\n"
        } else if after_blank {
            ""
        } else {
            " "
        });
        folded.push_str(line);
        after_blank = blank;
    }
    folded.into()
}

fn quoted<'de, V: Visitor<'de>>(raw: &str, visitor: V) -> Result<V::Value, Doubt> {
    let inner = &raw[1..raw.len() - 1];
    if raw.starts_with('\'') {
        let folded = fold(inner);
        return if folded.contains('\'') {
            visitor.visit_str(&folded.replace("''", "'"))
        } else {
            visitor.visit_str(&folded)
        };
    }
    if memchr2(b'\\', b'\n', inner.as_bytes()).is_none() {
        return visitor.visit_str(inner);
    }
    // JSON's escapes are YAML's commonest, and mean the same. An escaped line break or space is YAML's alone.
    let escapes = (!inner.contains("\\\n") && !inner.contains("\\ \n") && !inner.contains("\\u"))
        .then(|| serde_json::from_str::<String>(&fold(raw)).ok());
    let text = escapes.flatten().or_else(|| serde_yaml::from_str(raw).ok());
    visitor.visit_str(&text.ok_or(Doubt)?)
}

/// A `|` block. Its indentation is given as a digit, or else is that of its first line.
fn literal<'de, V: Visitor<'de>>(
    text: &str,
    at: usize,
    parent: isize,
    visitor: V,
    wanted: bool,
) -> Result<(V::Value, usize), Doubt> {
    let bytes = text.as_bytes();
    let header = &bytes[at + 1..at + memchr(b'\n', &bytes[at..]).ok_or(Doubt)?];
    let (given, chomping) = match header {
        [digit @ b'1'..=b'9', chomping @ ..] => (Some(parent as usize + usize::from(digit - b'0')), chomping),
        chomping => (None, chomping),
    };
    let start = at + header.len() + 2;
    let indent = given.unwrap_or_else(|| skip_spaces(bytes, start) - start);
    let blank_first = given.is_none() && bytes.get(start + indent).is_none_or(|first| *first < b' ');
    if indent as isize <= parent || blank_first || !matches!(chomping, [] | [b'-' | b'+']) {
        return Err(Doubt);
    }
    let mut end = start;
    while end < bytes.len() {
        let first = skip_spaces(bytes, end);
        if first - end < indent && bytes.get(first) == Some(&b'\t') {
            return Err(Doubt);
        }
        if first - end < indent && bytes.get(first) != Some(&b'\n') {
            break;
        }
        end = memchr(b'\n', &bytes[first..]).map_or(bytes.len(), |length| first + length + 1);
    }
    if !wanted {
        return Ok((visitor.visit_unit()?, end));
    }
    let mut content = String::with_capacity(end - start);
    for line in whole_lines(&text[start..end]) {
        content.push_str(&line[skip_spaces(line.as_bytes(), 0).min(indent)..]);
    }
    let body = content.trim_end_matches('\n').len();
    content.truncate(match chomping {
        b"+" => content.len(),
        b"" if body > 0 => body + 1,
        _ => body,
    });
    Ok((visitor.visit_string(content)?, end))
}

/// Whether plain text is null, a boolean, a number or a string. Unusual numbers are left to the library.
#[inline]
fn resolve<'de, V: Visitor<'de>>(plain: &str, visitor: V) -> Result<V::Value, Doubt> {
    match plain.as_bytes() {
        b"null" | b"Null" | b"NULL" | b"~" => visitor.visit_unit(),
        b"true" | b"True" | b"TRUE" => visitor.visit_bool(true),
        b"false" | b"False" | b"FALSE" => visitor.visit_bool(false),
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => {
            match (plain.parse(), plain.trim_start_matches(['-', '+']).as_bytes()) {
                (Ok(number), [b'1'..=b'9', ..] | [b'0']) if !plain.starts_with('+') => visitor.visit_i64(number),
                (_, [b'0', b'x' | b'o' | b'b', ..] | [b'.', _, _, _]) => by_library(plain, visitor),
                _ if plain.trim_start_matches('+').parse::<f64>().is_ok() => by_library(plain, visitor),
                _ => visitor.visit_str(plain),
            }
        }
        _ => visitor.visit_str(plain),
    }
}

#[cold]
fn by_library<'de, V: Visitor<'de>>(plain: &str, visitor: V) -> Result<V::Value, Doubt> {
    let value: serde_yaml::Value = serde_yaml::from_str(plain).map_err(|_| Doubt)?;
    value.deserialize_any(visitor).map_err(|_| Doubt)
}
