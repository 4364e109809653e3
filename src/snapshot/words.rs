//! What the names of conditions, reasons and phases mean, read word by word.
//!
//! `Installed` holds the letters of `stalled` and `NoErrors` those of `error`, so a name is first cut into its words,
//! and a word after `No` or `Not` means its opposite.

use super::Health;

/// How words of failure begin.
const BAD: &[&str] = &[
    "degraded",
    "fail",
    "error",
    "stalled",
    "invalid",
    "unhealthy",
    "pressure",
    "unavailable",
    "denied",
    "rejected",
    "deadlock",
    "terminal",
    "unreachable",
    "exceeded",
    "notfound",
];
/// Words that begin like a failure and name a feature.
const HARMLESS: [&str; 3] = ["failover", "failback", "failsafe"];
const NEGATIONS: [&str; 5] = ["no", "not", "non", "never", "without"];
/// Parts of words that tell of work in progress. Any prefix keeps that sense, as in `Restarting`.
const UNDER_WAY: &[&str] = &[
    "progress",
    "pending",
    "creating",
    "updating",
    "provisioning",
    "reconciling",
    "initializing",
    "waiting",
    "starting",
    "deploying",
    "installing",
    "upgrading",
    "scaling",
    "deleting",
    "terminating",
    "issuing",
    "applying",
    "rolling",
    "preparing",
    "migrating",
    "stopping",
    "promoting",
    "finali",
    "scheduled",
    "notready",
    "not_ready",
    "notcomplete",
    "notreconciled",
    "notall",
];
const PAUSED: &[&str] = &["paused", "suspended", "stopped", "hibernat"];
/// Whole words that tell of a settled state.
const WELL: &[&str] = &[
    "ready",
    "running",
    "active",
    "healthy",
    "available",
    "bound",
    "succeeded",
    "success",
    "successful",
    "completed",
    "complete",
    "deployed",
    "provisioned",
    "green",
    "valid",
    "accepted",
    "established",
    "compliant",
    "ok",
    "stable",
    "created",
    "released",
];
/// The words of [`WELL`] that are a verdict, so that their opposite is a failure and not a stage on the way.
const VERDICTS: [&str; 5] = ["healthy", "valid", "compliant", "successful", "ok"];

struct Word {
    /// In lower case.
    text: String,
    negated: bool,
}

/// Cuts `DNSNotReady`, `not-ready` or `NOT_READY` into words.
fn words(name: &str) -> Vec<Word> {
    let bytes = name.as_bytes();
    let mut words: Vec<Word> = Vec::new();
    for (at, byte) in bytes.iter().enumerate().filter(|(_, byte)| byte.is_ascii_alphabetic()) {
        let before = if at == 0 { b' ' } else { bytes[at - 1] };
        let ends_acronym = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        if !before.is_ascii_alphabetic() || byte.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_acronym) {
            let negated = words.last().is_some_and(|last| NEGATIONS.contains(&last.text.as_str()));
            words.push(Word { text: String::new(), negated });
        }
        if let Some(word) = words.last_mut() {
            word.text.push(byte.to_ascii_lowercase().into());
        }
    }
    words
}

pub fn says_failed(name: &str) -> bool {
    let words = words(name);
    for (at, Word { text, negated }) in words.iter().enumerate() {
        if *negated {
            if text == "found" {
                return true;
            }
            continue;
        }
        // `ErrorFree` and `FailureDomain` tell of no failure, and `NoKernelDeadlock` denies all that follows.
        let is_qualified = words.get(at + 1).is_some_and(|next| ["free", "domain", "domains"].contains(&&*next.text));
        if is_qualified || words[0].text == "no" || HARMLESS.iter().any(|harmless| text.starts_with(harmless)) {
            continue;
        }
        // A name in one case, such as `createfailed`, cannot be cut.
        if BAD.iter().any(|bad| text.starts_with(bad)) || text.ends_with("failed") || text.ends_with("error") {
            return true;
        }
    }
    false
}

pub fn says_under_way(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    UNDER_WAY.iter().any(|part| name.contains(part))
}

pub fn says_paused(name: &str) -> bool {
    words(name).iter().any(|word| !word.negated && PAUSED.iter().any(|paused| word.text.starts_with(paused)))
}

/// Whether the last word is denied, as in `ClusterNotReady`.
pub fn ends_negated(name: &str) -> bool {
    words(name).last().is_some_and(|word| word.negated)
}

/// What a state such as a phase means, if it is one name and not a sentence.
pub fn health_of_state(state: &str) -> Option<Health> {
    let lower = state.to_ascii_lowercase();
    if state.contains(' ') {
        return None;
    }
    if says_failed(state) || ["lost", "red", "noncompliant", "aborted", "canceled"].contains(&&*lower) {
        return Some(Health::Degraded);
    }
    if says_paused(state) {
        return Some(Health::Suspended);
    }
    if says_under_way(state) || lower == "yellow" {
        return Some(Health::Progressing);
    }
    let words = words(state);
    let last = words.last().filter(|last| WELL.contains(&&*last.text))?;
    if last.negated && VERDICTS.contains(&&*last.text) {
        return Some(Health::Degraded);
    }
    if words.iter().any(|word| word.negated || word.text == "partially") {
        return Some(Health::Progressing);
    }
    Some(Health::Healthy)
}

#[test]
fn a_failure_is_a_word_and_not_some_letters() {
    for name in ["Stalled", "SyncFailed", "TLSError", "CREATE_FAILED", "createfailed", "SecretNotFound", "NodeDegraded"]
    {
        assert!(says_failed(name), "{name}");
    }
    for name in ["Uninstalled", "NoFailures", "NotDegraded", "CompletedWithoutErrors", "FailoverEnabled", "ErrorFree"] {
        assert!(!says_failed(name), "{name}");
    }
}

#[test]
fn a_denied_state_is_not_that_state() {
    use Health::*;
    for (state, health) in [
        ("ServerRunning", Some(Healthy)),
        ("ServerNotRunning", Some(Progressing)),
        ("NotYetAvailable", Some(Progressing)),
        ("ShardNotHealthy", Some(Degraded)),
        ("ReplicaInactive", None),
        ("Unpaused", None),
    ] {
        assert_eq!(health_of_state(state), health, "{state}");
    }
}
