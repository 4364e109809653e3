//! Cuts text into stretches, each a table, a document, a `describe`, a log or prose, and hands each to its parser.
//!
//! What opens a file never decides the rest of it. Every step keeps the number of lines, so that evidence points into
//! the file as it was saved.

mod bounds;
mod decoration;
mod delimited;
mod prefix;
mod prose;
mod spread;
mod stamps;
mod wrapping;

pub use bounds::{can_end_here, may_hold_more_than_a_log};
pub use decoration::{LARGEST_PASTE, strip_colours, without_terminal_codes};
pub(super) use prefix::first_within;
pub(super) use stamps::Stamps;

use super::command::{self, Command};
use super::kubectl_error::{self, Cause, KubectlError};
use super::lines::{count_lines, first_line};
use super::{Reader, crictl, describe, events, fragment, json, patch, sections, systemctl, table, usage, yaml};
use crate::model::{Kind, Voice};

/// Reads the stretch at the start of the text, which is at this line. Returns its length; 0 declines it.
type Parser = fn(&mut Reader, &str, usize) -> usize;

/// The most quotes, margins and frames around one another.
const DEEPEST_QUOTE: usize = 6;
/// The start of a line that is enough to tell what it opens.
const TELLING: usize = 4096;

pub(super) fn read(reader: &mut Reader, text: &str, line: usize) {
    let text = decoration::remove(text, !reader.context.file.is_named_as_objects());
    reader.is_a_ticket = !reader.context.file.is_named_as_objects() && prose::is_a_ticket(&text);
    reader.is_typed = text.len() <= bounds::TYPED;
    stretches(reader, &text, line, 0);
}

fn parser_for(text: &str) -> Option<Parser> {
    let line = first_line(&text[..text.floor_char_boundary(TELLING)]).trim_end();
    let after_bracket = text.get(1..).unwrap_or_default().trim_ascii_start();
    let parser: Parser = match line.as_bytes().first()? {
        b'{' if usage::summary::starts(text) => usage::summary::read,
        b'{' if after_bracket.starts_with('"') => return starts_json(first_line(text)).then_some(json::read),
        b'{' if yaml::top_key(after_bracket).is_some_and(fragment::is_object_key) => yaml::read_flow,
        b'"' if line.ends_with(['{', '[', ','])
            && line[1..].split_once("\":").is_some_and(|(key, _)| fragment::is_object_key(key)) =>
        {
            json::read
        }
        b'[' if after_bracket.starts_with('{') || line == "[]" => json::read,
        _ if patch::is_patch(text) => patch::read,
        _ if delimited::starts(text) => delimited::read,
        _ if events::starts(line) => events::read,
        _ if describe::starts(line) => describe::read,
        _ if usage::top::starts(line) => usage::top::read,
        _ if usage::df::starts(line) => usage::df::read,
        _ if crictl::starts(line) => crictl::read,
        _ if table::starts(line) => table::read,
        _ if systemctl::starts(text) => systemctl::read,
        _ if yaml::top_key(line).is_some() => yaml::read,
        b'-' if starts_yaml_item(line) => yaml::read,
        _ => return None,
    };
    Some(parser)
}

fn starts_yaml_item(line: &str) -> bool {
    let key = line.strip_prefix("- ").and_then(yaml::top_key);
    key.is_some_and(|key| ["apiVersion", "kind", "metadata"].contains(&key))
}

/// JSON on one line is an entry of a log, unless it has the keys of an object. `{"status":200}` has one of them too, so
/// a first key counts only if it holds more than a scalar.
fn starts_json(line: &str) -> bool {
    let line = line.trim_end();
    if !line.ends_with('}') {
        return true;
    }
    let Some((key, value)) = line[1..].trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"')) else {
        return false;
    };
    let Some(value) = value.strip_prefix(':') else { return false };
    let head = &line[..line.floor_char_boundary(200)];
    if head.contains("\"audit.k8s.io") {
        return false;
    }
    if fragment::is_object_key(key) && (value.trim_start().starts_with(['{', '[']) || key == "apiVersion") {
        return true;
    }
    if ["containerID", "restartCount"].contains(&key) {
        return line.contains("tate\":");
    }
    let has = |member: &str| line.contains(member);
    (has("\"metadata\":") || has("\"items\":") || key == "kind" && has("\"status\":"))
        && (has("\"apiVersion\":") || has("\"kind\":"))
        && (key == "kind" || !has("\"msg\":"))
}

/// What a quoted or indented line has before its text.
fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()]
}

fn stretches(reader: &mut Reader, text: &str, mut line: usize, depth: usize) {
    let mut rest = text;
    while !rest.is_empty() {
        let (read, after) = rest.split_at(stretch(reader, rest, line, depth));
        if !after.is_empty() {
            line += count_lines(read);
        }
        rest = after;
    }
}

/// Reads whatever starts here, and returns its length, which is never 0.
fn stretch(reader: &mut Reader, text: &str, line: usize, depth: usize) -> usize {
    let one_line = text.len().min(first_line(text).len() + 1);
    let first = text[..one_line].trim_end();
    if first.is_empty() || first == "---" || first == "..." {
        reader.transcript.set_apart = true;
        return one_line;
    }
    if command::is_fence(first) {
        reader.transcript.pass_fence();
        return one_line;
    }
    // The rest of a log that has begun needs none of the questions below.
    if reader.transcript.log_started && !reader.transcript.set_apart && reader.prefix.is_none() {
        let length = bounds::log_lines(text, reader.is_typed);
        if length > 0 {
            reader.loose(&text[..length], line, Voice::Program);
            return length;
        }
    }
    if let Some(stamp) = stamps::length(first) {
        if depth < DEEPEST_QUOTE && stamps::is_of_a_ci_job(reader, &first[stamp..]) {
            return stamps::read(reader, text, line, depth, stamps::split);
        }
        if let Some(length) = relayed(reader, text, line, depth) {
            return length;
        }
        if !stamps::opens_an_event(first, stamp) {
            reader.loose(&text[..one_line], line, Voice::Program);
            return one_line;
        }
    }
    // A line of YAML within quotes would pass for a quoted key.
    if first.trim_start().starts_with('"')
        && let Some(length) = relayed(reader, text, line, depth)
    {
        return length;
    }
    if let Some(command) = sections::command(first, &reader.transcript) {
        reader.transcript.run(command, false);
        reader.transcript.command_line = line;
        return one_line;
    }
    if reader.command().log.is_none() && describe::conditions::starts(text) {
        reader.transcript.end_output();
        return describe::conditions::read(reader, text, line);
    }
    let margin = margin(first);
    if !margin.is_empty() && margin.len() < first.len() && depth < DEEPEST_QUOTE {
        // `describe` indents its events, but not the further lines of their messages.
        let is_an_event = !margin.contains('>') && events::starts(&first[margin.len()..]);
        if is_an_event && reader.command().log.is_none() && !first.contains("Events:") {
            let length = events::read(reader, text, line);
            if length > 0 {
                reader.transcript.end_output();
                return length;
            }
        }
        // Markdown and frames indent a whole log, whose lines would then all seem to continue one record.
        let opens_a_block = reader.is_typed && (reader.transcript.set_apart || !reader.transcript.log_started);
        let is_quoted = margin.contains('>')
            || opens_a_block
            || command::is_break(&first[margin.len()..])
            || reader.command().log.is_none() && parser_for(&text[margin.len()..]).is_some();
        if is_quoted {
            return unquote(reader, text, margin, line, depth);
        }
    }
    if let Some(command) = Command::parse(first) {
        reader.transcript.run(command, !reader.stamps.is_empty());
        reader.transcript.command_line = line;
        return one_line;
    }
    if let Some(metadata) = fragment::snapshot_title(first) {
        reader.transcript.run(Command { snapshot: Some(metadata), ..Command::default() }, false);
        return one_line;
    }
    // Go writes an empty list as `null`.
    let is_empty_list = first.starts_with("No resources found") || first == "null" && reader.context.expects_objects();
    if is_empty_list && reader.command().log.is_none() {
        reader.parsed.recognised = true;
        if let Some(kind) = reader.command().kind {
            reader.listed(Kind::named(kind), line);
        }
        return one_line;
    }
    if let Some(length) = structure(reader, text, line) {
        return length;
    }
    if let Some(length) = relayed(reader, text, line, depth) {
        return length;
    }
    let voice = voice(reader, first);
    reader.loose(&text[..one_line], line, voice);
    one_line
}

/// Whether this is a row of a relayed table that other lines have interrupted.
fn has_known_prefix(reader: &Reader, line: &str) -> bool {
    let Some(known) = &reader.prefix else { return false };
    prefix::split(known, line).is_some_and(|(_, rest)| table::starts(rest))
}

/// Reads the output that starts here behind a tool's prefix.
fn relayed(reader: &mut Reader, text: &str, line: usize, depth: usize) -> Option<usize> {
    if depth >= DEEPEST_QUOTE || reader.command().log.is_some() && stamps::length(first_line(text)).is_some() {
        return None;
    }
    if !has_known_prefix(reader, first_line(text)) {
        reader.prefix = Some(prefix::before_output(text)?.to_owned());
    }
    let known = reader.prefix.clone()?;
    Some(stamps::read(reader, text, line, depth, |line| prefix::split(&known, line)))
}

/// Reads kubectl's output where it breaks into the output of `kubectl logs`.
///
/// No prompt need show that a log is over: there may be a sentence, or a prompt that we do not know. A container seldom
/// prints how objects stand, and to take that for its log would hide every one of them.
fn after_a_log(reader: &mut Reader, text: &str, line: usize) -> Option<usize> {
    let first = first_line(text);
    let is_an_entry = first.starts_with("{\"") && !reader.transcript.set_apart;
    let is_output = stamps::opens_output(first) || table::starts(first) || delimited::starts(text);
    if !is_output || is_an_entry || line == reader.transcript.command_line + 1 {
        return None;
    }
    let parser = parser_for(text)?;
    // The namespace of the log says nothing of these objects. And in case the container did print them, they count as
    // from another source, so that a healthy copy cannot replace a failing one.
    let unknown = Command { context: Some(format!("line-{line}")), ..Command::default() };
    let logs = std::mem::replace(&mut reader.transcript.command, unknown);
    let before = reader.parsed.mark();
    let length = parser(reader, text, line);
    let tells_state = reader.parsed.tells_state_since(before);
    if tells_state && reader.transcript.set_apart {
        reader.transcript.end_output();
        return Some(length);
    }
    // With nothing to part it from the lines above, the log may well go on below.
    reader.transcript.command = logs;
    if !tells_state && length > 0 {
        reader.parsed.go_back_to(before);
        reader.loose(&text[..length], line, Voice::Program);
    }
    (length > 0).then_some(length)
}

/// Reads the table, document or description that starts here.
fn structure(reader: &mut Reader, text: &str, line: usize) -> Option<usize> {
    if reader.command().log.is_some() {
        return after_a_log(reader, text, line);
    }
    let parser = parser_for(text)?;
    let is_document = reader.context.file.is_named_as_objects();
    let is_within_a_log = reader.transcript.is_within_a_log() && !is_document && !reader.context.expects_objects();
    let (loose_before, before) = (reader.loose_bytes, reader.parsed.mark());
    let length = Some(parser(reader, text, line)).filter(|length| *length > 0)?;
    if reader.loose_bytes > loose_before {
        return Some(length);
    }
    if is_within_a_log && !reader.parsed.tells_state_since(before) {
        // An operator prints the manifests that it writes, and its logger may cut them short.
        reader.parsed.go_back_to(before);
    }
    if reader.parsed.mark() == before && !is_document && parser_gives_up_on(text) {
        // It only looked like a document, as a log's `status: ok` does.
        reader.loose(&text[..length], line, Voice::Program);
        return Some(length);
    }
    let after = reader.parsed.mark();
    if reader.is_a_ticket && after.gaps > before.gaps && after.objects == before.objects {
        // A document that someone cut in the middle of a message still has that message.
        reader.loose(&text[..length], line, Voice::Program);
    } else if reader.context.file.name().contains(".log") {
        reader.loose(&text[..length], line, Voice::Parsed);
    }
    reader.transcript.end_output();
    Some(length)
}

/// A table of something that we do not know is still no log. Other text that gave nothing may well be one.
fn parser_gives_up_on(text: &str) -> bool {
    !table::starts(first_line(text)) && !delimited::starts(text)
}

/// Who wrote a line that is no part of any structure.
fn voice(reader: &mut Reader, line: &str) -> Voice {
    if kubectl_error::is_warning(line) {
        return Voice::Kubectl;
    }
    let (transcript, command) = (&reader.transcript, reader.command());
    // Once a container's lines have begun, the same words are those of a kubectl that the container ran.
    let is_first_output = !transcript.log_started || command.log.is_none() && (transcript.set_apart || command.gets);
    if let Some(cause) = Cause::of(line).filter(|_| is_first_output) {
        let of_objects = command.gets;
        if cause != Cause::NoSuchLog && (of_objects || command.log.is_some() || !command.typed) {
            reader.parsed.errors.push(KubectlError { cause, of_objects, text: line.into() });
        }
        return Voice::Kubectl;
    }
    if !reader.stamps.is_empty() {
        return Voice::Program;
    }
    let set_apart = transcript.set_apart || !transcript.log_started;
    let is_narration = reader.is_a_ticket && set_apart && !transcript.in_fence && command.log.is_none();
    match prose::voice(line, set_apart) {
        Voice::Program if is_narration && (prose::is_a_sentence(line) || prose::is_a_heading(line)) => Voice::Hearsay,
        voice => voice,
    }
}

/// Reads the lines that share this margin as text of their own.
fn unquote(reader: &mut Reader, text: &str, margin: &str, line: usize, depth: usize) -> usize {
    let (mut inner, mut length) = (String::new(), 0);
    for quoted in text.split_inclusive('\n') {
        let blank = quoted.trim_start_matches([' ', '\t', '>']).trim().is_empty();
        match quoted.strip_prefix(margin) {
            Some(content) => inner.push_str(content),
            None if blank => inner.push('\n'),
            // People mark what they left out at the left margin, however deep the text around it is.
            None if quoted.trim() == "..." => inner.push_str(quoted),
            None => break,
        }
        length += quoted.len();
    }
    stretches(reader, &inner, line, depth + 1);
    length
}

#[test]
fn a_line_of_json_is_an_object_only_with_an_objects_keys() {
    assert!(starts_json(r#"{"kind":"Pod","metadata":{"name":"a"}}"#));
    assert!(starts_json(r#"{"status":{"phase":"Pending"}}"#));
    assert!(!starts_json(r#"{"status":500,"error":"no space left on device"}"#));
    assert!(!starts_json(r#"{"kind":"retry","after":3}"#));
    assert!(!starts_json(r#"{"level":"info","msg":"saw","kind":"Pod","metadata":{}}"#));
}
