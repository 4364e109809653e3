//! Tells a lease that was given up from one that was lost.
//!
//! client-go makes the same callback in both cases, so a controller that is asked to stop also logs "leader election
//! lost". The order tells them apart: a loss starts with failures to renew, and a release starts with the shutdown.

use crate::model::{Stamp, Time};
use crate::parse::log_line;
use crate::thresholds::{LEASE_RENEWAL, NEAR_RECORDS, SHUTDOWN};

const LEASE_ENDS: [&str; 4] =
    ["leader election lost", "leaderelection lost", "stopped leading", "failed to renew lease"];
const LEASE_TROUBLE: [&str; 4] = [
    "error retrieving resource lock",
    "error retrieving lease lock",
    "failed to update lock",
    "failed to update lease",
];
const SHUTDOWN_BEGINS: [&str; 6] = [
    "sigterm",
    "received signal",
    "shutting down",
    "graceful-termination",
    "restart triggered",
    "received termination",
];
/// What Go says when the program itself calls off a request. A timeout is "deadline exceeded".
const CALLED_OFF: &str = "context canceled";

struct Line {
    lowercase: String,
    stamp: Option<Stamp>,
}

impl Line {
    fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.lowercase.contains(phrase))
    }

    /// Whether it was written at most this long before another. `None` if either has no time.
    fn is_within(&self, seconds: i64, later: &Line) -> Option<bool> {
        let end = later.stamp?.near(Time::from_seconds(1 << 30))?;
        Some(end.since(self.stamp?.near(Some(end))?) <= seconds)
    }
}

pub fn tells_of_lease_ending(text: &str) -> bool {
    let lowercase = text.to_ascii_lowercase();
    LEASE_ENDS.iter().any(|phrase| lowercase.contains(phrase))
}

/// Whether this part of a termination message only marks the release of a lease.
pub fn is_release_in(message: &str, part: &str) -> bool {
    tells_of_lease_ending(part) && gave_up_lease(message.lines().rev())
}

/// Whether the lease in these lines, which come last first, ended because the program was already stopping.
pub fn gave_up_lease<T: AsRef<str>>(lines: impl Iterator<Item = T>) -> bool {
    let read = |raw: &str| Line { lowercase: raw.to_ascii_lowercase(), stamp: log_line::stamp(raw) };
    let lines: Vec<Line> = lines.map(|raw| read(raw.as_ref())).collect();
    let Some(last_end) = lines.iter().find(|line| line.says(&LEASE_ENDS)) else { return false };
    let is_recent = |line: &Line| line.is_within(LEASE_RENEWAL, last_end) != Some(false);
    if lines.iter().any(|line| line.says(&LEASE_TROUBLE) && !line.says(&[CALLED_OFF]) && is_recent(line)) {
        return false;
    }
    // A loss starts a shutdown too, so only what came before the first word of it counts.
    let Some(first) = lines.iter().rposition(|line| line.says(&LEASE_ENDS) && is_recent(line)) else { return false };
    let end = &lines[first];
    if end.says(&[CALLED_OFF]) {
        return true;
    }
    if end.says(&["deadline exceeded"]) {
        return false;
    }
    for (distance, line) in lines[first + 1..].iter().enumerate() {
        if line.says(&SHUTDOWN_BEGINS) && line.is_within(SHUTDOWN, end).unwrap_or(distance < NEAR_RECORDS) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line has its minute and second before it.
    fn gave_up(lines: &[&str]) -> bool {
        gave_up_lease(lines.iter().rev().map(|line| format!("2026-03-04 12:{line}")))
    }

    #[test]
    fn a_lease_that_ends_in_a_shutdown_was_given_up() {
        assert!(gave_up(&["00:00 Received SIGTERM", "00:01 leader election lost"]));
        assert!(gave_up(&["00:00 failed to renew lease a/b: context canceled", "00:00 leaderelection lost"]));
    }

    #[test]
    fn a_shutdown_that_follows_the_loss_changes_nothing() {
        assert!(!gave_up(&[
            "00:00 failed to renew lease a/b: timed out",
            "00:00 Shutting down",
            "00:07 leader election lost"
        ]));
        assert!(!gave_up(&[
            "00:00 error retrieving resource lock a/b: EOF",
            "00:09 Shutting down",
            "00:09 leader election lost"
        ]));
    }

    #[test]
    fn something_that_shut_down_long_before_is_unrelated() {
        assert!(!gave_up(&["00:00 Shutting down a watcher", "05:00 leader election lost"]));
    }
}
