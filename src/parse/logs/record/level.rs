//! How grave a record is, by the name of its level or by its words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wording::Wording;

/// An access log gives the status of a request within this many bytes.
const HEAD: usize = 400;

/// How grave a log record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Also `trace`.
    Debug,
    /// Also `notice`.
    Info,
    /// The program carries on.
    #[value(alias = "warn")]
    Warning,
    /// Something failed.
    Error,
    /// Also `panic`, `critical` and `emerg`.
    Fatal,
}

impl Level {
    /// The level that loggers mean by this word, in any case.
    pub(super) fn named(word: &str) -> Option<Level> {
        if word.len() > "information".len() {
            return None;
        }
        match word.to_ascii_lowercase().as_str() {
            "trace" | "trce" | "debug" | "dbug" | "debu" | "dbg" => Some(Level::Debug),
            "info" | "inf" | "information" | "notice" | "note" => Some(Level::Info),
            "warn" | "warning" | "wrn" => Some(Level::Warning),
            "error" | "erro" | "eror" | "err" | "fail" | "severe" => Some(Level::Error),
            "fatal" | "fata" | "ftl" | "panic" | "dpanic" | "crit" | "critical" | "emerg" => Some(Level::Fatal),
            _ => None,
        }
    }

    /// The level in a field, which may also be a letter, as in klog and MongoDB, or a number, as in pino and bunyan.
    pub(super) fn of_field(value: &str) -> Option<Level> {
        match value {
            "D" | "10" | "20" => Some(Level::Debug),
            "I" | "30" => Some(Level::Info),
            "W" | "40" => Some(Level::Warning),
            "E" | "50" => Some(Level::Error),
            "F" | "60" => Some(Level::Fatal),
            _ => Level::named(value),
        }
    }

    /// The level that some loggers mean by one letter.
    pub(super) fn of_letter(letter: &str) -> Option<Level> {
        match letter {
            "C" => Some(Level::Fatal),
            _ if letter.len() == 1 => Level::of_field(letter),
            _ => None,
        }
    }

    /// A guess for a message that declares no level, as scripts and dying runtimes write them.
    pub(super) fn suggested_by(message: &str) -> Level {
        let head = message[..message.floor_char_boundary(HEAD)].to_ascii_lowercase();
        let wording = Wording::of(message);
        match http_status(&head) {
            // A failed request is worth a look, but no server dies of it.
            Some(500..=599) => Level::Warning,
            // The path of a request may hold any word.
            Some(_) => Level::Info,
            // The description of a metric, in Prometheus' format.
            None if message.starts_with("# HELP ") => Level::Info,
            None if wording.announces_a_crash() => Level::Fatal,
            // Command-line tools mark a check that failed.
            None if message.starts_with(['×', '✗', '✘', '❌']) => Level::Error,
            None if wording.has_a_workaround() => Level::Info,
            None if wording.tells_of_failure() || cites_a_setting(message) || is_a_tools_complaint(message) => {
                Level::Error
            }
            None if reports_server_error(&head) => Level::Warning,
            None => Level::Info,
        }
    }
}

/// Unix tools write their own name and a colon only before a complaint: `iptables: No chain by that name`.
fn is_a_tools_complaint(message: &str) -> bool {
    let Some((name, said)) = message.split_once(": ") else { return false };
    let is_a_tool =
        name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_./".contains(&byte));
    is_a_tool && Wording::of(said).opens_with_a_lack()
}

/// Parsers complain as compilers do, with no word of failure: `/etc/books.conf:31:1: ...`.
fn cites_a_setting(message: &str) -> bool {
    let is_a_place = |word: &str| match word.split(':').collect::<Vec<_>>()[..] {
        [file, line, column, ""] => file.contains('/') && line.parse::<u32>().is_ok() && column.parse::<u32>().is_ok(),
        _ => false,
    };
    message.split(' ').take(3).any(|word| word.ends_with(':') && is_a_place(word))
}

pub(super) fn is_a_served_request(message: &str) -> bool {
    matches!(http_status(&message[..message.floor_char_boundary(HEAD)].to_ascii_lowercase()), Some(200..=299))
}

/// The status in a line of an access log: `"GET /cart HTTP/1.1" 502`.
fn http_status(lowercase: &str) -> Option<u16> {
    let (_, after_protocol) = lowercase.split_once(" http/")?;
    let (version, rest) = after_protocol.split_once("\" ")?;
    if version.len() > "1.1".len() {
        return None;
    }
    rest.split(' ').next()?.parse().ok()
}

/// Whether a number from 500 to 599 follows a word that makes it an HTTP status: `status=503`, `returned 502`.
fn reports_server_error(lowercase: &str) -> bool {
    let mut previous = "";
    for word in lowercase.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        let introduces_status = ["status", "statuscode", "code", "http", "returned", "responded"].contains(&previous);
        if introduces_status && matches!(word.parse::<u16>(), Ok(500..=599)) {
            return true;
        }
        previous = word;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_judged_by_its_status_alone() {
        assert_eq!(Level::suggested_by(r#"- "GET /error.html HTTP/1.1" 200 12"#), Level::Info);
        assert_eq!(Level::suggested_by(r#"- "GET /cart HTTP/1.1" 502 12"#), Level::Warning);
        assert_eq!(Level::suggested_by("stock returned 503"), Level::Warning);
        assert_eq!(Level::suggested_by("loaded 503 items"), Level::Info);
    }
}
