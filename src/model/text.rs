//! Text that is safe to show. A report holds no other kind, so no renderer can leak a secret or a control code.

use std::borrow::{Borrow, Cow};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::{Deref, Range};

use arcstr::ArcStr;
use serde::{Deserialize, Deserializer, Serialize};

use crate::mask::{self, MASK};

/// The most bytes kept of one line or message.
const LONGEST: usize = 2000;
const REMEMBERED: usize = 2048;

thread_local! {
    static RECENT: RefCell<Vec<Option<Text>>> = RefCell::new(vec![None; REMEMBERED]);
    static RECENT_NAMES: RefCell<Vec<Option<Text>>> = RefCell::new(vec![None; REMEMBERED]);
}

/// One line of text with no control codes. Unless it is a name or a path, its secrets are masked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct Text(#[schemars(with = "String")] ArcStr);

impl Text {
    /// Masks `raw`, puts it on one line, and cuts it if it is very long.
    pub fn new(raw: &str) -> Text {
        // Dumps repeat themselves. Remembering recent text saves masking it again, and shares its memory.
        let slot = foldhash::fast::FixedState::default().hash_one(raw) as usize % REMEMBERED;
        RECENT.with_borrow_mut(|recent| match &recent[slot] {
            Some(known) if *known == raw => known.clone(),
            _ => {
                let text = Text::masked(raw);
                recent[slot] = Some(text.clone()).filter(|text| *text == raw);
                text
            }
        })
    }

    /// A name or a path. These tell objects and files apart, so they are never masked: two that looked like keys
    /// would become one.
    pub(crate) fn name(raw: &str) -> Text {
        let slot = foldhash::fast::FixedState::default().hash_one(raw) as usize % REMEMBERED;
        RECENT_NAMES.with_borrow_mut(|recent| match &recent[slot] {
            Some(known) if *known == raw => known.clone(),
            _ => recent[slot].insert(Masked { line: raw, secrets: Vec::new() }.around(0)).clone(),
        })
    }

    fn masked(raw: &str) -> Text {
        // Most text is a name or a reason, which cannot hold a secret.
        let short = raw.len() < 20;
        let plain = |byte: u8| {
            matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.' | b'/') || short && byte.is_ascii_uppercase()
        };
        if raw.len() < LONGEST
            && raw.bytes().all(plain)
            && !["sk-", "xox", "glpat-"].iter().any(|key| raw.starts_with(key))
        {
            return Text(raw.into());
        }
        Masked::new(raw).around(0)
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A line whose secrets have been found, so that any part of it can be cut out safely.
pub struct Masked<'a> {
    line: &'a str,
    secrets: Vec<Range<usize>>,
}

impl<'a> Masked<'a> {
    pub fn new(line: &'a str) -> Masked<'a> {
        Masked { line, secrets: mask::find(line) }
    }

    /// The whole line or, if that is too long, the part around this offset.
    pub fn around(&self, offset: usize) -> Text {
        let start = offset.saturating_sub(LONGEST / 2).min(self.line.len().saturating_sub(LONGEST));
        self.cut(start..self.line.len(), if start > 0 { "…" } else { "" })
    }

    /// Each line, however long, with its tabs. A secret may run over several, and then each has a mask.
    pub fn lines(&self) -> impl Iterator<Item = Cow<'a, str>> {
        let mut next = 0;
        self.line.split('\n').map(move |line| {
            let range = next..next + line.len();
            next = range.end + 1;
            let first = self.secrets.partition_point(|secret| secret.end <= range.start);
            let mut secrets = self.secrets[first..].iter().take_while(|secret| secret.start < range.end).peekable();
            if secrets.peek().is_none() && is_printable(line) {
                return line.into();
            }
            let (mut text, mut from) = (String::with_capacity(line.len()), range.start);
            for secret in secrets {
                // Indentation is no secret, and keeps a block of YAML in its place.
                let indented = range.end - line.trim_start_matches(' ').len();
                self.copy(from..secret.start.max(indented), '\t', &mut text);
                text.push_str(MASK);
                from = secret.end;
            }
            self.copy(from..range.end, '\t', &mut text);
            text.into()
        })
    }

    pub fn part(&self, range: Range<usize>) -> Text {
        self.cut(range, "")
    }

    fn cut(&self, range: Range<usize>, opening: &str) -> Text {
        let end = range.end.min(range.start + LONGEST);
        let mut text = String::with_capacity(end - range.start + 8) + opening;
        let mut from = range.start;
        for secret in self.secrets.iter().filter(|secret| secret.start < end && secret.end > range.start) {
            self.copy(from..secret.start, ' ', &mut text);
            text.push_str(MASK);
            from = secret.end;
        }
        self.copy(from..end, ' ', &mut text);
        if end < range.end {
            text.push('…');
        }
        Text(text.trim_end().into())
    }

    fn copy(&self, range: Range<usize>, tab: char, to: &mut String) {
        let (start, end) = (self.line.ceil_char_boundary(range.start), self.line.floor_char_boundary(range.end));
        let part = self.line.get(start..end).unwrap_or_default();
        if is_printable(part) {
            return to.push_str(part);
        }
        to.extend(part.chars().filter_map(|letter| match letter {
            '\r' => None,
            '\t' => Some(tab),
            '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
            // Bidirectional overrides reorder what a reader sees, and XML forbids the last two.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => Some('\u{fffd}'),
            _ if letter.is_control() => Some('\u{fffd}'),
            _ => Some(letter),
        }));
    }
}

fn is_printable(text: &str) -> bool {
    text.bytes().fold(true, |printable, byte| printable & matches!(byte, b' '..=b'~'))
}

impl Ord for Text {
    fn cmp(&self, other: &Text) -> Ordering {
        if ArcStr::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Text) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        *self.0 == **other
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        *self.0 == *other
    }
}

impl From<&str> for Text {
    fn from(raw: &str) -> Text {
        Text::new(raw)
    }
}

impl From<String> for Text {
    fn from(raw: String) -> Text {
        Text::new(&raw)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// What is read back was masked when it was written. It may be a name, so it is not masked again.
impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let written = Cow::<str>::deserialize(deserializer)?;
        let mut text = String::with_capacity(written.len());
        Masked { line: &written, secrets: Vec::new() }.copy(0..written.len(), ' ', &mut text);
        Ok(Text(text.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_masked_by_what_the_whole_line_shows() {
        let line = "login password=hunter2 refused";
        assert_eq!(&*Masked::new(line).part(17..line.len()), "*** refused");
    }

    #[test]
    fn a_long_line_is_cut_between_characters_around_the_match() {
        let line = format!("{}needle{}", "漢".repeat(2000), "é".repeat(2000));
        let text = Masked::new(&line).around(6000);
        assert!(text.starts_with("…漢") && text.contains("needle") && text.ends_with("é…") && text.len() < 2010);
    }

    #[test]
    fn a_name_stays_as_it_is_when_it_is_read_back() {
        let path = Text::name("runs/token=otter5canoe/pods.yaml");
        assert_eq!(serde_json::from_value::<Text>(serde_json::json!(path)).unwrap(), path);
    }

    #[test]
    fn lines_stay_apart_though_a_secret_runs_over_them() {
        let text = "a:\tb\npassword: |\n  otter5\n  canoe\nc: d\x07";
        assert_eq!(
            Masked::new(text).lines().collect::<Vec<_>>(),
            ["a:\tb", "password: |", "  ***", "  ***", "c: d\u{fffd}"]
        );
    }

    #[test]
    fn control_codes_do_not_survive() {
        assert_eq!(&*Text::new("a\x1b]0;x\x07\r\nb\u{202e}"), "a\u{fffd}]0;x\u{fffd} b\u{fffd}");
    }
}
