//! Where a value starts and ends, in whichever language printed it.

use super::{Span, words};

/// How far a value with no quotes is followed. It bounds the work on a huge line with no spaces.
const LONGEST_BARE: usize = 4096;
/// The longest type that a value is looked for in: `Optional[`, `SecretStr(`, `[]string{`.
const LONGEST_WRAPPER: usize = 40;

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Bare,
    Quoted,
    /// In brackets or braces, and so perhaps a structure.
    Bracketed,
}

pub struct Written {
    pub form: Form,
    /// Without its quotes or brackets.
    pub span: Span,
}

/// Reads the value that starts here.
pub fn read(text: &str, start: usize) -> Option<Written> {
    let start = start + wrapper(&text[start..]);
    let rest = &text.as_bytes()[start..];
    let inside = |opening: usize, length: usize| start + opening..start + opening + length;
    let (form, span) = match *rest.first()? {
        // The decoded text shows this value better.
        b'\\' if matches!(rest.get(1), Some(b'"' | b'\'' | b'\\' | b'n' | b'u')) => return None,
        quote @ (b'"' | b'\'') if rest.starts_with(&[quote; 3]) => (Form::Quoted, inside(3, quoted(&rest[3..], quote))),
        quote @ (b'"' | b'\'' | b'`') => (Form::Quoted, inside(1, quoted(&rest[1..], quote))),
        b'(' if matches!(rest.get(1), Some(b'"' | b'\'')) => {
            (Form::Bracketed, inside(1, memchr::memchr(b')', &rest[1..]).unwrap_or(rest.len() - 1)))
        }
        b'[' | b'{' if !rest.starts_with(b"{{") => {
            let length = bracketed(&rest[1..]);
            // `{noop}walrus` goes on after its brace.
            if rest.get(length + 2).is_some_and(u8::is_ascii_alphanumeric) {
                (Form::Bare, inside(0, bare(rest)))
            } else {
                (Form::Bracketed, inside(1, length))
            }
        }
        _ => (Form::Bare, inside(0, remark(rest).unwrap_or_else(|| bare(rest)))),
    };
    Some(Written { form, span: span.start..text.floor_char_boundary(span.end) })
}

/// The length of the words that go on with a value, each after a space. A comment or a label ends them, and so does
/// a comma or a closing quote, unless the value has its line to itself.
pub fn further_words(line: &str, has_the_line: bool) -> usize {
    let mut length = 0;
    while let Some(rest) = line[length..].strip_prefix(' ') {
        let end = if has_the_line { rest.find(' ').unwrap_or(rest.len()) } else { bare(rest.as_bytes()) };
        let (word, after) = rest.split_at(rest.floor_char_boundary(end));
        let is_a_label = word.contains('=') || word.ends_with(':') || after.starts_with(':');
        if word.is_empty() || word.starts_with('#') || is_a_label {
            break;
        }
        length = line.len() - after.len();
    }
    length
}

/// The length of the lines of words into which YAML folds a value. They are indented further than its key.
pub fn folded_lines(rest: &str, indent: usize) -> usize {
    let (mut length, mut end) = (0, 0);
    for line in rest.split_inclusive('\n') {
        let words = line.trim();
        let is_folded = line.len() - line.trim_start().len() > indent && !words.contains(':') && words::is_plain(words);
        if end > 0 && (words.is_empty() || !is_folded) {
            break;
        }
        if end > 0 {
            length = end + line.trim_end().len();
        }
        end += line.len();
    }
    length
}

/// The length of what a language prints before a string: `b'…'`, `Some("…")`, `map[…]`, `string(8) "…"`.
fn wrapper(rest: &str) -> usize {
    let after_type = rest.strip_prefix("[]").or(rest.strip_prefix('&')).unwrap_or(rest);
    let letters = after_type.bytes().take(LONGEST_WRAPPER).take_while(u8::is_ascii_alphabetic).count();
    let (name, after) = after_type.split_at(letters);
    let length = rest.len() - after.len();
    match (name, after.as_bytes()) {
        ("b" | "u" | "r", [b'\'' | b'"', ..]) => length,
        ("map" | "Optional" | "string" | "byte", [b'[' | b'{', ..]) => length,
        (_, [b'{', ..]) if after_type.len() < rest.len() => length,
        ("string", [b'(', b'0'..=b'9', ..]) => after.find(") ").map_or(0, |end| length + end + 2),
        (_, [b'(', b'"' | b'\'', ..]) if letters > 0 => length + 1,
        _ => 0,
    }
}

/// The length of a quoted string's content. One that is never closed ends with its line.
pub fn quoted(rest: &[u8], quote: u8) -> usize {
    let mut at = 0;
    while at < rest.len() {
        if rest[at] == b'\\' || rest[at..].starts_with(&[quote; 2]) && at > 0 && rest.get(at + 2) != Some(&quote) {
            at += 2;
        } else if rest[at] == quote {
            return at;
        } else {
            at += 1;
        }
    }
    memchr::memchr(b'\n', rest).unwrap_or(rest.len())
}

/// The length up to the bracket that closes the one just opened.
pub fn bracketed(rest: &[u8]) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < rest.len() {
        match rest[at] {
            b'"' => at += quoted(&rest[at + 1..], b'"') + 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 0 => return at,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    rest.len()
}

/// The length of `<set to the key 'a' in secret 'b'>` or `{{ .Values.a }}`, which hold spaces.
fn remark(rest: &[u8]) -> Option<usize> {
    let end: &[u8] = match rest {
        [b'<', b'a'..=b'z', ..] => b">",
        [b'{', b'{', ..] => b"}}",
        _ => return None,
    };
    Some(memchr::memmem::find(&rest[..rest.len().min(LONGEST_BARE)], end)? + end.len())
}

/// The length of a value with no quotes. A password may hold any sign, so a sign ends it only if what follows is the
/// next field, or nothing: `a&b;c` is one value, and `a&user=b` is not.
pub fn bare(rest: &[u8]) -> usize {
    let mut depth = 0;
    for (at, byte) in rest.iter().enumerate().take(LONGEST_BARE) {
        let next = &rest[at + 1..];
        let is_last = || next.first().is_none_or(|next| next.is_ascii_whitespace() || b",;:.\"')]}/>\\".contains(next));
        let ends = match byte {
            b'(' | b'[' | b'{' => {
                depth += 1;
                false
            }
            b')' | b']' | b'}' if depth > 0 => {
                depth -= 1;
                false
            }
            b')' | b']' | b'}' | b'"' | b'\'' | b'`' => is_last(),
            b'&' | b';' | b',' => is_last() || opens_field(next),
            b':' => next.first().is_none_or(u8::is_ascii_whitespace),
            b'<' => next.starts_with(b"/"),
            b'\\' => matches!(next.first(), Some(b'n' | b'r' | b'"')) || next.starts_with(b"u0026"),
            _ => byte.is_ascii_whitespace(),
        };
        if ends {
            return at;
        }
    }
    rest.len().min(LONGEST_BARE)
}

/// Whether a field's name and its `=` or `:` stand here. ODBC's names may hold a space.
fn opens_field(text: &[u8]) -> bool {
    let text = text.strip_prefix(b"amp;").unwrap_or(text);
    let name = text.iter().take_while(|byte| byte.is_ascii_alphabetic() || b"_-. ".contains(byte)).count();
    name > 0 && matches!(text.get(name), Some(b'=' | b':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_ends_where_the_next_field_begins() {
        for (text, value) in [
            ("a&b;c,d next", "a&b;c,d"),
            ("walrus&user=b", "walrus"),
            ("walrus;Initial Catalog=b", "walrus"),
            ("wal(r)us), x", "wal(r)us"),
            (r#""wal\"rus" x"#, r#"wal\"rus"#),
            ("'it''s' x", "it''s"),
            (r#"Some("walrus")"#, "walrus"),
            ("{wal;rus};x=1", "wal;rus"),
        ] {
            assert_eq!(&text[read(text, 0).unwrap().span], value);
        }
    }
}
