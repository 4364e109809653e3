//! What kubectl or a collector writes in place of the objects or the log that it was asked for.

use crate::model::{Gap, GapKind, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The container has not run yet, or has run only once. There is no log to lack.
    NoSuchLog,
    /// The cluster has no such object or kind, which is an answer too.
    NotFound,
    /// The request failed, so nothing is known of what it asked for.
    Failed,
}

const OPENINGS: [&str; 13] = [
    "Error from server",
    "error: error from server",
    "Request log error",
    "Create log request error",
    "unable to retrieve container logs",
    "error: the server doesn't have",
    "error: a container name must be",
    "error: You must be logged in",
    "error: Missing or incomplete configuration",
    "error: error loading config file",
    "Error in configuration:",
    "Unable to connect to the server",
    "The connection to the server",
];

impl Cause {
    /// `None` if the line is no such error.
    pub fn of(line: &str) -> Option<Cause> {
        OPENINGS.iter().any(|opening| line.starts_with(opening)).then(|| Cause::of_message(line))
    }

    /// For text that is known to be an error.
    pub fn of_message(message: &str) -> Cause {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        if says(&["previous terminated container", "is waiting to start"]) {
            Cause::NoSuchLog
        } else if says(&["(NotFound)", "doesn't have a resource type", "could not find the requested resource"]) {
            Cause::NotFound
        } else {
            Cause::Failed
        }
    }
}

/// Whether a line is one that kubectl writes beside an answer.
pub fn is_warning(line: &str) -> bool {
    /// A container's own process has one of the first ids of its namespace. kubectl, on someone's machine, does not.
    const LOWEST_ID_ON_A_HOST: u32 = 100;
    if line.starts_with("Defaulted container ") {
        return true;
    }
    if !line.starts_with('E') {
        return false;
    }
    let mut header = line.split_ascii_whitespace().skip(2);
    let on_a_host = header.next().and_then(|id| id.parse::<u32>().ok()) >= Some(LOWEST_ID_ON_A_HOST);
    on_a_host && header.next().is_some_and(|source| source.starts_with("memcache.go:"))
}

#[derive(Clone)]
pub struct KubectlError {
    pub cause: Cause,
    /// A command shows that objects were asked for.
    pub of_objects: bool,
    pub text: Text,
}

impl KubectlError {
    /// Without its log a failing pod is still seen to fail. Without the objects, it would pass for a healthy cluster.
    pub fn gap(&self, file: &str, should_hold_objects: bool) -> Option<Gap> {
        let kind = match self.cause {
            Cause::NoSuchLog => return None,
            Cause::Failed if self.of_objects || should_hold_objects => GapKind::Damaged,
            _ => GapKind::Missing,
        };
        Some(Gap::new(kind, file, format!("it holds an error in place of the answer: {}", self.text)))
    }
}

#[test]
fn only_a_failed_request_leaves_something_unknown() {
    for (line, cause) in [
        (r#"Error from server (BadRequest): previous terminated container "a" in pod "b" not found"#, Cause::NoSuchLog),
        (r#"Error from server (NotFound): pods "b" not found"#, Cause::NotFound),
        (r#"error: the server doesn't have a resource type "routes""#, Cause::NotFound),
        ("Error from server (Forbidden): pods is forbidden", Cause::Failed),
    ] {
        assert_eq!(Cause::of(line), Some(cause), "{line}");
    }
    assert_eq!(Cause::of("error: could not open config"), None);
}
