//! Where a YAML document ends, and where its items start, from the unindented lines alone.

use std::ops::Range;

use crate::parse::lines::first_line;

pub struct Outline<'a> {
    pub length: usize,
    pub keys: Vec<&'a str>,
    /// The members of `items`, or of a bare list, each with its dash.
    pub items: Vec<Range<usize>>,
}

/// The key of an unindented line, if it could be one of an object's. `error:` is kubectl's.
pub fn top_key(line: &str) -> Option<&str> {
    let length = line.bytes().take(64).position(|byte| byte == b':')?;
    let key = line[..length].trim_matches(['"', '\'']);
    let plain = key.starts_with(|first: char| first.is_ascii_lowercase())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (plain && line.as_bytes().get(length + 1).is_none_or(|next| *next <= b' ') && key != "error" && key != "warning")
        .then_some(key)
}

impl<'a> Outline<'a> {
    /// With `stop`, the document ends at the first line that cannot belong to it. Streams need no `---` between documents.
    pub fn of(text: &'a str, stop: bool) -> Outline<'a> {
        let mut outline = Outline { length: text.len(), keys: Vec::new(), items: Vec::new() };
        let (mut at, mut in_items, mut comments) = (0, true, None);
        while at < text.len() {
            let line = first_line(&text[at..]);
            let next = next_unindented(text.as_bytes(), at + line.len());
            let key = top_key(line);
            let dash = line == "-" || line.starts_with("- ");
            if dash && in_items {
                outline.items.push(at..next);
            } else if let Some(key) = key.filter(|key| outline.admits(key) || !stop) {
                outline.keys.push(key);
                in_items = key == "items";
                if in_items {
                    outline.add_indented_items(text, at + line.len()..next);
                }
            } else if line.starts_with('#')
                || line.starts_with('\t') && top_key(line.trim_start_matches(['\t', ' ', '-'])).is_some()
                || in_items && line.starts_with(char::is_control)
            {
                outline.items.last_mut().filter(|_| in_items).into_iter().for_each(|item| item.end = next);
            } else if !dash && stop && at > 0 {
                // A root prompt looks like a comment, and belongs to what follows.
                outline.length = comments.unwrap_or(at);
                outline.items.last_mut().into_iter().for_each(|item| item.end = item.end.min(outline.length));
                break;
            }
            comments = (line.starts_with('#') && text[at + line.len()..next].trim().is_empty())
                .then(|| comments.unwrap_or(at));
            at = next;
        }
        outline
    }

    fn admits(&self, key: &str) -> bool {
        let bare_list = self.keys.is_empty() && !self.items.is_empty();
        !bare_list && self.keys.len() < 200 && !self.keys.contains(&key)
    }

    /// Other tools than kubectl indent a list under its key.
    fn add_indented_items(&mut self, text: &str, block: Range<usize>) {
        let body = &text[block.clone()];
        let content = body.trim_start();
        let Some(opening) = body[..body.len() - content.len()].rfind('\n').filter(|_| content.starts_with("- ")) else {
            return;
        };
        let marker = &body[opening..body.len() - content.len() + 2];
        let starts: Vec<usize> =
            memchr::memmem::find_iter(body.as_bytes(), marker).map(|at| block.start + at + 1).collect();
        let ends = starts.iter().skip(1).chain([&block.end]);
        self.items.extend(starts.iter().zip(ends).map(|(start, end)| *start..*end));
    }
}

/// The start of the next line that begins with anything but a space or a line break.
fn next_unindented(bytes: &[u8], from: usize) -> usize {
    let opens = |(previous, byte): (&u8, &u8)| (*previous == b'\n') & (*byte != b' ') & (*byte != b'\n');
    let mut at = from;
    // Whole blocks with no early exit, which the compiler turns into vector code.
    while let Some(block) = bytes[at..].first_chunk::<65>() {
        if block[..64].iter().zip(&block[1..]).fold(false, |found, pair| found | opens(pair)) {
            break;
        }
        at += 64;
    }
    bytes[at..].iter().zip(bytes[at..].iter().skip(1)).position(opens).map_or(bytes.len(), |offset| at + offset + 1)
}
