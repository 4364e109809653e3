//! Tells the reader what it may stream and what it must hold, so that memory does not follow the logs within a text.
//!
//! Neither answer decides what a line is. Text that is held goes through the whole segmenter, and text that is streamed
//! is what the segmenter would have taken for a log anyway.

use bstr::ByteSlice;

use super::{decoration, margin, parser_for, prefix, prose, stamps};
use crate::model::Voice;
use crate::parse::command::{self, Command};
use crate::parse::kubectl_error::{self, Cause};
use crate::parse::lines::{filled_lines, whole_lines};
use crate::parse::log_line::is_klog;
use crate::parse::{describe, fragment, sections, table, yaml};

/// Text up to this size may have been typed, and so have a sentence on any line. In more, one stands after a blank line.
pub const TYPED: usize = 64 << 10;
/// The end of a text that shows whether a document goes on.
const TAIL: usize = 64 << 10;
/// Unindented lines in a row that cannot be part of any structure. One might be a stray line of a message.
const CLEAR_LINES: usize = 8;

/// Whether any line here could open something other than a log.
pub fn may_hold_more_than_a_log(block: &[u8]) -> bool {
    // Most files are documents, and say so at once.
    if ["apiVersion:", "---\napiVersion:", "{\n"].iter().any(|opening| block.starts_with(opening.as_bytes())) {
        return true;
    }
    let text = block.to_str_lossy();
    if decoration::has_hard_spaces(&text) || text.len() <= TYPED && decoration::has_markup(&text) {
        return true;
    }
    let text = decoration::remove(&text, true);
    let mut end_of_last = 0;
    for line in filled_lines(&text) {
        let set_apart = line.start == 0 || line.start > end_of_last;
        end_of_last = line.end;
        if !is_only_a_logs(&text[line.start..], line.text, set_apart, text.len() <= TYPED) {
            return true;
        }
    }
    false
}

/// The length of the lines from here that can only continue a log. A blank line ends them.
pub fn log_lines(text: &str, is_typed: bool) -> usize {
    let mut length = 0;
    for whole in whole_lines(text) {
        let line = whole.trim_end();
        if matches!(line, "" | "---" | "...") || !is_only_a_logs(&text[length..], line, false, is_typed) {
            break;
        }
        length += whole.len();
    }
    length
}

/// Whether the line that starts this text can be nothing but a log's.
fn is_only_a_logs(text: &str, line: &str, set_apart: bool, is_typed: bool) -> bool {
    if prefix::opening(text, line).is_some() || is_typed && set_apart && !margin(line).is_empty() {
        return false;
    }
    if let Some(stamp) = stamps::length(line) {
        return !stamps::opens_output(&line[stamp..]) && !stamps::opens_an_event(line, stamp);
    }
    if is_klog(line) {
        return !kubectl_error::is_warning(line);
    }
    !opens(text, line) && (!set_apart && !is_typed || prose::voice(line, set_apart) == Voice::Program)
}

fn opens(text: &str, line: &str) -> bool {
    let margin = margin(line);
    let inner = &line[margin.len()..];
    if inner.starts_with("{\"") {
        return parser_for(&text[margin.len()..]).is_some();
    }
    margin.contains('>')
        || matches!(inner, "{" | "[" | "null")
        || inner.starts_with("No resources found")
        || sections::title(inner).is_some()
        || describe::conditions::starts(text)
        || command::is_fence(inner)
        || Cause::of(inner).is_some()
        || kubectl_error::is_warning(inner)
        || Command::parse(inner).is_some()
        || fragment::snapshot_title(inner).is_some()
        || parser_for(&text[margin.len()..]).is_some()
}

/// Whether these whole lines end in a log, so that nothing is cut in two if they are parsed without what follows.
pub fn can_end_here(text: &[u8]) -> bool {
    let tail = text[text.len().saturating_sub(TAIL)..].to_str_lossy();
    let tail = decoration::remove(&tail, true);
    let (mut clear, mut keys) = (0, Vec::new());
    // The first line may be only the end of one.
    for line in tail.split_once('\n').map_or("", |(_, rest)| rest).lines().rev() {
        if let Some(stamp) = stamps::length(line) {
            if stamps::opens_output(&line[stamp..]) {
                return false;
            }
            clear += 1;
        } else if clear < CLEAR_LINES && !line.starts_with([' ', '\t', '>']) && !line.is_empty() {
            // A logger repeats its few labels, such as `info:`. YAML that lost its indentation has ever new keys.
            keys.extend(yaml::top_key(line).filter(|key| !keys.contains(key)));
            if keys.len() > CLEAR_LINES / 2 || !is_klog(line) && may_continue(line) {
                return false;
            }
            clear += 1;
        }
    }
    clear >= CLEAR_LINES
}

/// Whether an unindented line could stand in the middle of a document, a description, a table or a diff.
fn may_continue(line: &str) -> bool {
    let is_label = |(label, _): (&str, &str)| {
        label.len() < 40 && label.starts_with(char::is_uppercase) && label.ends_with(char::is_lowercase)
    };
    if line.starts_with("{\"") {
        return !line.trim_end().ends_with('}');
    }
    line.starts_with(['-', '+', '@', '"', '{', '}', ']', '|'])
        || yaml::top_key(line).is_some_and(fragment::is_object_key)
        || line.split_once(':').is_some_and(is_label)
        || table::could_be_row(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOGS: [&str; 5] = [
        "2026-03-04T10:00:00Z  INFO  handled  /orders\n",
        "I0304 10:00:00.000001       1 main.go:9] synced\n",
        "{\"status\":200,\"path\":\"/\"}\n",
        "handled a request for /orders\n",
        "Caught an exception here\n\tat shop.Main.run(Main.java:9)\n",
    ];

    #[test]
    fn a_log_is_streamed_until_something_else_opens() {
        for log in LOGS.map(|line| line.repeat(50)) {
            assert!(!may_hold_more_than_a_log(log.as_bytes()), "{log}");
            assert!(can_end_here(format!("kind: Pod\n{log}").as_bytes()), "{log}");
            for opening in ["$ kubectl get pods\n", "apiVersion: v1\n", "10:00:01 + kubectl get pods\n"] {
                assert!(may_hold_more_than_a_log(format!("{log}{opening}").as_bytes()), "{opening}");
            }
        }
    }

    #[test]
    fn a_structure_is_never_cut() {
        for part in [
            "- apiVersion: v1\n  kind: Pod\n",
            "    \"name\": \"web\",\n",
            "{\"kind\": \"Pod\", \"metadata\": {}},\n",
            "Name:  web\nContainers:\n  app:\n",
            "db   ClusterIP   10.0.0.1   <none>   80/TCP   9d\n",
            "shop,web-0,0/1,Running,0,9d\n",
            "10:00:01 - apiVersion: v1\n10:00:01   kind: Pod\n",
        ] {
            assert!(!can_end_here(part.repeat(50).as_bytes()), "{part}");
        }
    }
}
