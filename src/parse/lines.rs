//! Small helpers for walking text by line.

/// The number of line breaks.
pub fn count_lines(text: impl AsRef<[u8]>) -> usize {
    bytecount::count(text.as_ref(), b'\n')
}

/// The text up to the first line break.
pub fn first_line(text: &str) -> &str {
    &text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())]
}

/// Each line with its line break, as `split_inclusive` gives them but several times faster.
pub fn whole_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(text.len().min(first_line(text).len() + 1));
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without trailing space.
    pub text: &'a str,
    /// Counted from 0.
    pub index: usize,
    pub start: usize,
    /// Where the next line starts.
    pub end: usize,
}

/// The lines that are not blank.
pub fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    // The standard library's search for a line break is several times slower than this one.
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|line_break| line_break + 1).chain([text.len()]);
    let lines = ends.enumerate().scan(0, |at, (index, end)| {
        let start = std::mem::replace(at, end);
        Some(Line { text: text[start..end].trim_end(), index, start, end })
    });
    lines.filter(|line| !line.text.is_empty())
}

/// In columns, with a tab as eight.
pub fn indent(line: &str) -> usize {
    line.bytes()
        .map_while(|byte| [(b' ', 1), (b'\t', 8)].iter().find(|(blank, _)| *blank == byte).map(|(_, width)| width))
        .sum()
}

/// The first word, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    // Printable ASCII is passed over without decoding it.
    let plain = text.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(text.len());
    let (word, rest) = text.split_at(text[plain..].find(char::is_whitespace).map_or(text.len(), |more| plain + more));
    (word, rest.trim_start())
}
