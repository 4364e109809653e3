//! Cuts text into sections and hands each to its parser, whatever prose, prompts and quoting surround them.
//!
//! Every step keeps the number of lines, so that evidence points into the file as it was saved.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::{memchr, memmem};
use regex::bytes::Regex;

use super::command::{self, Command};
use super::lines::{count_lines, filled_lines, first_line};
use super::{Reader, describe, events, fragment, json, log_line, patch, systemctl, table, yaml};
use crate::model::GapKind;

/// Reads the section at the start of the text, which is at this line. Returns its length; 0 declines it.
type Parser = fn(&mut Reader, &str, usize) -> usize;

const DEEPEST_QUOTE: usize = 6;

pub fn read(reader: &mut Reader, text: &str, line: usize) {
    sections(reader, &tidy(text), line, 0);
}

pub fn strip_colours(text: &[u8]) -> Cow<'_, [u8]> {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\x1b\[[0-9;?]*[A-Za-z]").expect("the pattern is fixed"));
    if memchr(0x1b, text).is_some() { COLOUR.replace_all(text, &b""[..]) } else { text.into() }
}

/// Undoes what Windows, terminals and web pages add.
fn tidy(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if memchr::memchr2(b'\r', 0x1b, text.as_bytes()).is_some() {
        let plain = strip_colours(text.as_bytes());
        let plain = String::from_utf8_lossy(&plain);
        text =
            if plain.contains('\n') { plain.split('\r').collect::<String>() } else { plain.replace('\r', "\n") }.into();
    }
    // Only pastes come from web pages, and they are small.
    if text.len() < 4 << 20 {
        if text.contains('\0') {
            text = text.replace('\0', "").into();
        }
        if memmem::find(text.as_bytes(), "\u{a0}".as_bytes()).is_some() {
            text = text.replace('\u{a0}', " ").into();
        }
        if memmem::find_iter(text.as_bytes(), "\n|\n").nth(2).is_some() {
            let is_gutter = |line: &str| line.bytes().all(|byte| byte == b'|');
            text = text
                .trim_end()
                .trim_end_matches(" |")
                .lines()
                .flat_map(|line| [if is_gutter(line) { "" } else { line }, "\n"])
                .collect::<String>()
                .into();
        }
    }
    text
}

fn parser_for(text: &str) -> Option<Parser> {
    let line = first_line(&text[..text.floor_char_boundary(4096)]).trim_end();
    let after_bracket = text.get(1..).unwrap_or_default().trim_ascii_start();
    let parser: Parser = match line.as_bytes().first()? {
        b'{' if after_bracket.starts_with('"') => return starts_json(line, after_bracket).then_some(json::read),
        b'{' if yaml::top_key(after_bracket).is_some_and(fragment::is_object_key) => yaml::read_flow,
        b'"' if line.ends_with(['{', '[', ','])
            && line[1..].split_once("\":").is_some_and(|(key, _)| fragment::is_object_key(key)) =>
        {
            json::read
        }
        b'[' if after_bracket.starts_with('{') || line == "[]" => json::read,
        _ if patch::is_patch(text) => patch::read,
        _ if events::starts(line) => events::read,
        _ if describe::starts(line) => describe::read,
        _ if table::starts(line) => table::read,
        _ if systemctl::starts(text) => systemctl::read,
        _ if yaml::top_key(line).is_some() => yaml::read,
        b'-' if line
            .strip_prefix("- ")
            .and_then(yaml::top_key)
            .is_some_and(|key| ["apiVersion", "kind", "metadata"].contains(&key)) =>
        {
            yaml::read
        }
        _ => return None,
    };
    Some(parser)
}

/// A line of JSON may be an object or an entry of a log.
fn starts_json(line: &str, members: &str) -> bool {
    let key = members[1..].split('"').next().unwrap_or_default();
    !line.ends_with('}')
        || fragment::is_object_key(key) && !line.contains("\"audit.k8s.io")
        || (line.contains("\"apiVersion\":") || line.contains("\"kind\":"))
            && line.contains("\"metadata\":")
            && !line.contains("\"msg\":")
}

/// What a quoted or indented line has before its text.
fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()]
}

fn sections(reader: &mut Reader, text: &str, mut line: usize, depth: usize) {
    let mut rest = text;
    while !rest.is_empty() {
        let length = section(reader, rest, line, depth);
        let (read, after) = rest.split_at(length);
        line += if after.is_empty() { 0 } else { count_lines(read) };
        rest = after;
    }
}

/// Reads whatever starts here, and returns its length, which is never 0.
fn section(reader: &mut Reader, text: &str, line: usize, depth: usize) -> usize {
    let first = first_line(text);
    let one_line = text.len().min(first.len() + 1);
    let (first, margin) = (first.trim_end(), margin(first));
    if first.is_empty() || first == "---" || first == "..." {
        return one_line;
    }
    if command::is_fence(first) {
        // A command may stand in one fence and its output in the next.
        if reader.parsed.loose.last().is_some_and(|loose| Some(&loose.owner) == reader.command.log.as_ref()) {
            reader.command.log = None;
        }
        return one_line;
    }
    let inner = first.get(margin.len()..).unwrap_or_default();
    let quoted = || {
        margin.contains('>')
            || command::is_break(inner)
            || reader.command.log.is_none() && parser_for(&text[margin.len()..]).is_some()
    };
    if !margin.is_empty() && !inner.is_empty() && depth < DEEPEST_QUOTE && quoted() {
        return unquote(reader, text, margin, line, depth);
    }
    if let Some(command) = Command::parse(first) {
        reader.command = command;
        return one_line;
    }
    if let Some(metadata) = fragment::snapshot_title(first) {
        reader.command = Command { snapshot: Some(metadata), ..Command::default() };
        return one_line;
    }
    if log_line::is_kubectl_error(first) {
        reader.gap(GapKind::Missing, first);
    } else if let Some(kind) = reader.command.kind.filter(|_| first.starts_with("No resources found")) {
        reader.listed(kind.into(), line);
    } else if let Some(parser) = parser_for(text).filter(|_| reader.command.log.is_none())
        && let length @ 1.. = parser(reader, text, line)
    {
        return length;
    }
    reader.loose(&text[..one_line], line);
    one_line
}

/// Reads the lines that share this margin as text of their own.
fn unquote(reader: &mut Reader, text: &str, margin: &str, line: usize, depth: usize) -> usize {
    let (mut inner, mut length) = (String::new(), 0);
    for quoted in text.split_inclusive('\n') {
        let blank = quoted.trim_start_matches([' ', '\t', '>']).trim().is_empty();
        match quoted.strip_prefix(margin) {
            Some(content) => inner.push_str(content),
            None if blank => inner.push('\n'),
            None => break,
        }
        length += quoted.len();
    }
    sections(reader, &inner, line, depth + 1);
    length
}

/// Whether a file that starts like this is better read for objects than streamed as a log.
pub fn holds_objects(head: &str, named_as_log: bool) -> bool {
    let head = tidy(&head[..head.floor_char_boundary(16 << 10)]);
    let lines = filled_lines(&head).take(200);
    if lines.clone().take(5).filter(|line| log_line::stamp(line.text).is_some()).count() >= 4 {
        return false;
    }
    let opens = |line: super::lines::Line| parser_for(&head[line.start + margin(line.text).len()..]).is_some();
    let is_command = |line: super::lines::Line| {
        Command::parse(line.text).is_some_and(|command| command.kind.is_some() || command.log.is_some())
    };
    lines.clone().take(if named_as_log { 1 } else { 200 }).any(opens) || lines.clone().any(is_command)
}
