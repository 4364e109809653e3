//! Takes one layer of escaping off a text, so that no finder needs to know of JSON strings, URL encoding or HTML.

use super::Span;

/// A text without its escapes.
pub struct Decoded {
    pub text: String,
    /// After each escape: the offset in `text`, and how many bytes have been saved up to there.
    saved: Vec<(usize, usize)>,
}

impl Decoded {
    /// Where this part of the decoded text lies in the original.
    pub fn original(&self, span: Span) -> Span {
        let shifted = |offset: usize| {
            let escapes_before = self.saved.partition_point(|(end, _)| *end <= offset);
            offset + self.saved[..escapes_before].last().map_or(0, |(_, saved)| *saved)
        };
        shifted(span.start)..shifted(span.end)
    }
}

/// `None` if the text has no escapes. Only those of ASCII are decoded, since only they can be syntax.
pub fn decode(text: &str) -> Option<Decoded> {
    let mut decoded = Decoded { text: String::new(), saved: Vec::new() };
    let mut from = 0;
    for at in memchr::memchr3_iter(b'\\', b'%', b'&', text.as_bytes()) {
        if at < from {
            continue;
        }
        let Some((letter, length)) = escape(&text[at..]) else { continue };
        decoded.text.push_str(&text[from..at]);
        decoded.text.push(letter);
        from = at + length;
        decoded.saved.push((decoded.text.len(), from - decoded.text.len()));
    }
    if from == 0 {
        return None;
    }
    decoded.text.push_str(&text[from..]);
    Some(decoded)
}

/// The character that the start of this text stands for, and the length of its escape.
fn escape(text: &str) -> Option<(char, usize)> {
    const ENTITIES: [(&str, char); 7] = [
        ("&quot;", '"'),
        ("&#34;", '"'),
        ("&#39;", '\''),
        ("&apos;", '\''),
        ("&lt;", '<'),
        ("&gt;", '>'),
        ("&amp;", '&'),
    ];
    let hex = |digits: Span| {
        let code = u8::from_str_radix(text.get(digits.clone())?, 16).ok()?;
        code.is_ascii().then_some((char::from(code), digits.end))
    };
    match text.as_bytes() {
        [b'%', ..] => hex(1..3),
        [b'\\', b'u', ..] => hex(2..6),
        [b'\\', b'x', ..] => hex(2..4),
        [b'\\', b'n', ..] => Some(('\n', 2)),
        [b'\\', b'r', ..] => Some(('\r', 2)),
        [b'\\', b't', ..] => Some(('\t', 2)),
        [b'\\', sign @ (b'"' | b'\'' | b'\\' | b'/'), ..] => Some((char::from(*sign), 2)),
        _ => ENTITIES.iter().find(|(entity, _)| text.starts_with(entity)).map(|(entity, sign)| (*sign, entity.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoded_span_leads_back_to_its_escapes() {
        let text = r#"é\"a%3Db%21c&quot;"#;
        let decoded = decode(text).unwrap();
        assert_eq!(decoded.text, "é\"a=b!c\"");
        assert_eq!(&text[decoded.original(5..8)], "b%21c");
    }
}
