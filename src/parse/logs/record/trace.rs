//! The lines of which runtimes build their stack traces.

use crate::parse::lines::split_word;

pub const TRACEBACK: &str = "Traceback (most recent call last)";

/// What runtimes write before an exception's name.
const INTRODUCTIONS: [&str; 5] = ["Caused by: ", "---> ", "[cause]: ", "Unhandled exception. ", "Uncaught "];

pub fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// Whether a line says where the program was, or how it is used, and not what went wrong.
pub fn is_frame(line: &str) -> bool {
    const OPENINGS: [&str; 7] = ["at ", "goroutine ", "created by ", "[signal ", "Node.js v", "--- End of ", "File \""];
    // A program that fails often prints its usage, which explains flags such as `--fatal-warnings`.
    const INDENTED_OPENINGS: [&str; 4] = ["-", "... ", "from ", "/"];
    let text = line.trim();
    let opens_with = |openings: &[&str]| openings.iter().any(|opening| text.starts_with(opening));
    // A rule, or the sign of lines that someone left out.
    let has_no_words = text.len() < 3 || !text.contains(char::is_alphanumeric);
    if has_no_words || opens_with(&OPENINGS) || is_go_call(text) || is_source_line(text) {
        return true;
    }
    is_indented(line) && opens_with(&INDENTED_OPENINGS) && !is_inner_exception(text)
}

/// `/src/main.go:9 +0x1d`, `#2 0x7f00 in open()` or Ruby's `/app/a.rb:3:in 'open'`, in a paste that lost its indentation.
fn is_source_line(text: &str) -> bool {
    let (place, rest) = split_word(text.strip_prefix("from ").unwrap_or(text));
    let is_go = place.contains(".go:") && (rest.is_empty() || rest.starts_with("+0x"));
    let is_native = place.starts_with('#') && rest.starts_with("0x");
    is_go || is_native || place.contains(".rb:") && place.ends_with(":in") && rest.ends_with('\'')
}

/// Elasticsearch writes a trace as a JSON list with a string on each line.
pub fn without_json_quotes(line: &str) -> &str {
    let item = line.strip_prefix("\"stacktrace\": [").unwrap_or(line);
    let Some(inner) = item.strip_prefix('"') else { return line };
    let inner = ["\",", "\"] }", "\"]}"].iter().find_map(|end| inner.trim_end().strip_suffix(end));
    inner.filter(|inner| inner.starts_with("at ") || inner.starts_with("... ") || is_exception(inner)).unwrap_or(line)
}

/// `main.(*Books).open(0xc000012345)`.
fn is_go_call(text: &str) -> bool {
    let Some((name, _)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) else { return false };
    name == "panic" || name.contains('.') && !name.contains(char::is_whitespace)
}

pub fn joins_tracebacks(line: &str) -> bool {
    line.starts_with("During handling of the above exception") || line.starts_with("The above exception was the direct")
}

pub fn is_inner_exception(line: &str) -> bool {
    ["Caused by:", "---> ", "[cause]: "].iter().any(|opening| line.trim_start().starts_with(opening))
}

/// Rust's `anyhow` lists the causes under one "Caused by:", as `    1: connection refused`.
pub fn is_numbered_cause(line: &str) -> bool {
    is_indented(line) && line.trim_start().split_once(": ").is_some_and(|(number, _)| number.parse::<u8>().is_ok())
}

/// The line from the name of its exception on. Ruby puts the place first, and the name last.
pub fn without_introduction(line: &str) -> &str {
    if is_numbered_cause(line) {
        return line.split_once(": ").map_or(line, |(_, cause)| cause);
    }
    let line = line.trim();
    if let Some(message) = ruby_exception(line) {
        return message;
    }
    if let Some((_, exception)) = line.strip_prefix("Exception in thread \"").and_then(|rest| rest.split_once("\" ")) {
        return exception;
    }
    INTRODUCTIONS.iter().find_map(|opening| line.strip_prefix(opening)).unwrap_or(line)
}

/// `app.rb:3:in 'open': no ledger (Books::Missing)`.
fn ruby_exception(line: &str) -> Option<&str> {
    if !line.ends_with(')') {
        return None;
    }
    let (place, message) = line.split_once("': ")?;
    (place.contains(".rb:") && place.contains(":in ")).then_some(message)
}

fn class_of(line: &str) -> &str {
    split_word(without_introduction(line)).0.trim_end_matches(':')
}

/// Whether a line starts with the name of an exception. A bare `Error:` is how any program complains.
pub fn is_exception(line: &str) -> bool {
    let class = class_of(line);
    let is_class = ["Error", "Exception"].iter().any(|ending| class.ends_with(ending) && class != *ending);
    // Ruby's classes need not end in Error: `Books::Missing: no ledger`.
    let is_rubys =
        class.contains("::") && class.starts_with(char::is_uppercase) && line.contains(&format!("{class}: "));
    (is_class || is_rubys) && !class.contains(['=', '"', '+']) || ruby_exception(line).is_some()
}

/// Whether the line is just an exception that is named with its package.
pub fn is_qualified(line: &str) -> bool {
    class_of(line).contains('.') && without_introduction(line) == line.trim()
}

/// Whether the message is still to come: after a colon, or under .NET's `fail: Books.Worker[0]`.
pub fn announces_message(line: &str) -> bool {
    let (level, category) = split_word(line);
    let is_dotnet = ["warn:", "fail:", "crit:"].contains(&level) && category.ends_with(']') && !category.contains(' ');
    // klog opens a value of several lines with `<`.
    let end = line.trim_end();
    is_dotnet || end.ends_with("err=<") || end.ends_with(':') && !line.starts_with(TRACEBACK)
}

/// Whether a line could be one of the settings that a program prints: `  value: x`, `  - name: y` or `  secrets:`.
///
/// Only the lines above it show whether it is a secret, so it must never be quoted by itself.
pub fn is_a_setting(line: &str) -> bool {
    let (key, value) = split_word(line.trim_start().trim_start_matches("- "));
    let is_one_value = !value.trim_end().contains(' ') || value.starts_with(['"', '\'']);
    let is_a_key = key.ends_with(':') && (is_indented(line) || key.starts_with(char::is_lowercase));
    is_a_key && is_one_value && !is_exception(line)
}

/// PostgreSQL gives each further part of an error a line with a header of its own.
pub fn is_database_detail(message: &str) -> bool {
    ["DETAIL:  ", "HINT:  ", "STATEMENT:  ", "CONTEXT:  "].iter().any(|label| message.contains(label))
}
