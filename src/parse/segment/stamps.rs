//! The time that a CI system puts before every line of a job, kubectl's tables and documents included.
//!
//! A container's log has such times too. So they are taken off only once a line shows that kubectl is at work, and a
//! line that turns out to be a log's gets its time back.

use crate::parse::command::Command;
use crate::parse::lines::whole_lines;
use crate::parse::{Reader, describe, events, table};

/// The bytes of a time stamp and the space after it: `2026-03-04T10:42:00.1Z `, `[10:42:00] ` and the like.
pub fn length(line: &str) -> Option<usize> {
    let bytes = line.as_bytes();
    let bracketed = *bytes.first()? == b'[';
    let mut at = usize::from(bracketed);
    if !bytes.get(at)?.is_ascii_digit() {
        return after_job_and_step(line);
    }
    if let [_, _, _, _, b'-', _, _, b'-', _, _, b'T' | b' ', ..] = bytes[at..] {
        at += "2026-03-04T".len();
    }
    let [b'0'..=b'2', b'0'..=b'9', b':', _, _, b':', _, b'0'..=b'9', ..] = bytes[at..] else { return None };
    at += bytes[at..]
        .iter()
        .take_while(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.' | b',' | b'+' | b'-' | b'Z'))
        .count();
    if bracketed {
        at += usize::from(bytes.get(at) == Some(&b']'));
    }
    match bytes[at..] {
        // GitLab adds the number of the stream.
        [b' ', b'0'..=b'9', b'0'..=b'9', b'O' | b'E', b' ' | b'+', ..] => Some(at + " 00O ".len()),
        [b' ', ..] => Some(at + 1),
        _ => Some(at),
    }
}

/// `gh run view --log` puts the names of the job and the step first, each followed by a tab.
fn after_job_and_step(line: &str) -> Option<usize> {
    let start = memchr::memchr_iter(b'\t', &line.as_bytes()[..line.len().min(200)]).nth(1)? + 1;
    let rest = &line[start..];
    let is_dated = rest.starts_with("20") && rest.as_bytes().get(10) == Some(&b'T');
    Some(start + length(rest).filter(|_| is_dated)?)
}

/// Whether what follows a stamp is surely the start of something that kubectl was asked or printed.
pub fn opens_output(rest: &str) -> bool {
    let rest = rest.trim_start();
    match rest.as_bytes().first() {
        Some(b'N') => table::is_header(rest) || describe::starts(rest) || events::is_header(rest),
        Some(b'L') => rest.starts_with("LAST SEEN"),
        Some(b'E') => rest.trim_end() == "Events:",
        Some(b'a' | b'-') => rest.strip_prefix("- ").unwrap_or(rest).starts_with("apiVersion: "),
        Some(b'{') => rest.trim_end() == "{" || rest.starts_with("{\"apiVersion\""),
        Some(b'+' | b'$' | b'#' | b'k' | b'o') => is_command(rest),
        _ => false,
    }
}

/// `kubectl events` can print times in place of ages. The type follows, or first the repeats or a second time.
pub fn opens_an_event(line: &str, stamp: usize) -> bool {
    let next = line.as_bytes()[stamp..].trim_ascii_start().first();
    matches!(next, Some(b'W' | b'N' | b'(' | b'0'..=b'9')) && events::starts(line)
}

fn is_command(rest: &str) -> bool {
    Command::parse(rest).is_some_and(|command| command.gets || command.log.is_some())
}

pub(super) fn is_of_a_ci_job(reader: &Reader, rest: &str) -> bool {
    let is_within_a_stamp = !reader.stamps.is_empty();
    // After `kubectl logs`, stamps are the container's, unless the command had one too.
    let is_a_containers = reader.command().log.is_some() && !reader.transcript.stamped;
    !is_within_a_stamp && !is_a_containers && opens_output(rest)
}

/// The stamps, or other prefixes, that were taken off a run of lines.
#[derive(Default)]
pub struct Stamps {
    first_line: usize,
    /// All of them, one after another.
    text: String,
    /// Where each line's stamp ends in that text.
    ends: Vec<usize>,
}

impl Stamps {
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    fn of(&self, line: usize) -> &str {
        let Some(index) = line.checked_sub(self.first_line).filter(|index| *index < self.ends.len()) else { return "" };
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start..self.ends[index]]
    }

    /// The text, which starts at this line, with each stamp put back.
    pub fn restore(&self, text: &str, line: usize) -> String {
        let mut restored = String::with_capacity(text.len());
        for (offset, content) in whole_lines(text).enumerate() {
            restored.push_str(self.of(line + offset));
            restored.push_str(content);
        }
        restored
    }
}

/// Reads the lines that `split` parts into a prefix and the rest as text of their own, and returns their length.
pub(super) fn read(
    reader: &mut Reader,
    text: &str,
    line: usize,
    depth: usize,
    split: impl Fn(&str) -> Option<(&str, &str)>,
) -> usize {
    let (mut inner, mut stamps, mut read) = (String::new(), Stamps { first_line: line, ..Stamps::default() }, 0);
    for whole in whole_lines(text) {
        let stamped = whole.trim_end_matches('\n');
        let Some((stamp, rest)) = split(stamped).or(stamped.trim().is_empty().then_some(("", ""))) else { break };
        stamps.text.push_str(reader.stamps.of(line + stamps.ends.len()));
        stamps.text.push_str(stamp);
        stamps.ends.push(stamps.text.len());
        inner.push_str(rest);
        inner.push_str(&whole[stamped.len()..]);
        read += whole.len();
    }
    let outer = std::mem::replace(&mut reader.stamps, stamps);
    super::stretches(reader, &inner, line, depth + 1);
    reader.stamps = outer;
    read
}

/// A line's time stamp, and what follows it.
pub fn split(line: &str) -> Option<(&str, &str)> {
    line.split_at_checked(length(line)?)
}

#[test]
fn the_stamps_of_ci_systems() {
    for stamp in [
        "2026-03-04T10:42:00.1234567Z ",
        "2026-03-04T10:42:00.123456Z 01O ",
        "[2026-03-04T10:42:00.123Z] ",
        "[10:42:00] ",
        "10:42:00 ",
        "2026-03-04 10:42:00,123 ",
        "e2e\tShow pods\t2026-03-04T10:42:00.1234567Z ",
    ] {
        assert_eq!(length(&format!("{stamp}  NAME")), Some(stamp.len()), "{stamp}");
    }
    assert_eq!([length("10.0.0.1 - GET /"), length("5m  Warning  Failed"), length("[1] ready")], [None; 3]);
}
