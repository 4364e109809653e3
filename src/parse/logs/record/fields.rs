//! The keys and values of a structured line, in JSON or logfmt.
//!
//! The readers are lenient, since a line may have been cut or masked. Nested keys count like outer ones.

use super::{chain, trace};

/// Each key with its value as written, less the quotes.
#[derive(Clone, Debug, Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn of_json(text: &str) -> Fields {
        let mut fields = Vec::new();
        let mut rest = text;
        while let Some((_, opened)) = rest.split_once('"') {
            let (key, after_key) = quoted(opened);
            rest = after_key;
            let Some(after_colon) = after_key.trim_start().strip_prefix(':').map(str::trim_start) else { continue };
            if !after_colon.starts_with(['{', '[']) {
                let (value, after_value) = value(after_colon, &[',', '}']);
                fields.push((key.to_owned(), value.to_owned()));
                rest = after_value;
            }
        }
        Fields(fields)
    }

    /// The pairs with which the text starts.
    pub fn of_logfmt(text: &str) -> Fields {
        let mut fields = Vec::new();
        let mut rest = text;
        while let Some((key, after_key)) = rest.trim_start().split_once('=') {
            // logr quotes its keys.
            let key = key.strip_prefix('"').and_then(|key| key.strip_suffix('"')).unwrap_or(key);
            if key.contains([' ', '"']) {
                break;
            }
            // Some loggers do not quote an error, which then runs to the end of the line.
            let is_open =
                ["err", "error"].contains(&key) && !after_key.starts_with('"') && !is_before_a_pair(after_key);
            let (value, after_value) = if is_open { (after_key, "") } else { value(after_key, &[' ']) };
            fields.push((key.to_owned(), value.to_owned()));
            rest = after_value;
        }
        Fields(fields)
    }

    /// The value of the first of these keys that has one.
    fn first_of(&self, keys: &[&str]) -> Option<&str> {
        for wanted in keys {
            for (key, value) in &self.0 {
                if key.eq_ignore_ascii_case(wanted) && !["", "null", "<nil>"].contains(&value.as_str()) {
                    return Some(value);
                }
            }
        }
        None
    }

    pub fn level(&self) -> Option<&str> {
        self.first_of(&[
            "level",
            "severity",
            "lvl",
            "log.level",
            "levelname",
            "loglevel",
            "@level",
            "@l",
            "s",
            "error_severity",
        ])
    }

    pub fn message(&self) -> Option<String> {
        self.first_of(&["msg", "message", "@message", "@m", "@mt", "event"]).map(unescape)
    }

    /// The error that goes with the message. Beside a `msg`, a `message` is that of a nested error.
    pub fn error(&self) -> Option<String> {
        if let Some(exception) = self.stack().and_then(innermost_exception) {
            return Some(exception);
        }
        match self.first_of(&["err", "error", "error.message", "errmsg", "exception.message", "reason", "cause"]) {
            Some(error) => Some(unescape(error)),
            None => self.first_of(&["msg"]).and(self.first_of(&["message"])).map(unescape),
        }
    }

    /// What went wrong, in the JSON with which a command or a server answered.
    pub fn complaint(&self) -> Option<String> {
        self.first_of(&["stderr", "error_description", "errorMessage", "message", "reason", "error", "msg"])
            .map(unescape)
    }

    /// A stack trace, as written.
    pub fn stack(&self) -> Option<&str> {
        self.first_of(&["stacktrace", "stack", "stack_trace", "error.stack_trace", "exception", "exc_info", "@x"])
    }
}

/// Whether the first word of this text is followed by `key=`.
fn is_before_a_pair(text: &str) -> bool {
    text.split(' ').nth(1).and_then(|word| word.split_once('=')).is_some_and(|(key, _)| !key.contains(['"', '/']))
}

/// The cause in a stack trace that was logged as one string.
fn innermost_exception(stack: &str) -> Option<String> {
    let is_one = |line: &&str| trace::is_exception(line) && chain::says_something(line);
    let line = stack.split("\\n").filter(is_one).last()?;
    Some(unescape(trace::without_introduction(line)))
}

/// Splits text that follows an opening quote at the closing one.
pub fn quoted(text: &str) -> (&str, &str) {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        if byte == b'"' && !is_escaped {
            return (&text[..at], &text[at + 1..]);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (text, "")
}

/// The value with which the text starts, and what follows it.
fn value<'a>(text: &'a str, ends: &[char]) -> (&'a str, &'a str) {
    match text.strip_prefix('"') {
        Some(opened) => quoted(opened),
        None => text.split_at(text.find(ends).unwrap_or(text.len())),
    }
}

/// A value on one line. JSON's escapes cover nearly all of Go's.
pub fn unescape(value: &str) -> String {
    let is_plain = value.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'\\' && byte != b'"');
    if is_plain && !value.contains("  ") {
        return value.trim().to_owned();
    }
    match serde_json::from_str::<String>(&format!("\"{value}\"")) {
        Ok(plain) => plain.split_whitespace().collect::<Vec<_>>().join(" "),
        Err(_) => value.replace("\\\"", "\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_was_cut_still_gives_its_fields() {
        let fields = Fields::of_json(r#"{"msg":"say \"no\"","tags":["a"],"error":"disk go"#);
        assert_eq!(fields.message().as_deref(), Some("say \"no\""));
        assert_eq!(fields.error().as_deref(), Some("disk go"));
    }
}
