//! What people write around the output that they paste. An error in a sentence is hearsay, and may even be denied.

use crate::model::Confidence;
use crate::parse::log_line;
use crate::scan::Log;

const SPEAKERS: [&str; 12] =
    ["i", "i'm", "i've", "my", "we", "we're", "we've", "our", "they", "customer", "anyone", "thanks"];
const DENIALS: [&str; 13] = [
    "ruled out",
    "is fixed",
    "was fixed",
    "we fixed",
    "i fixed",
    "is resolved",
    "no longer",
    "anymore",
    "used to",
    "yesterday",
    "last week",
    "n't see",
    "not see",
];

/// How far a line of this log can be believed; `None` if its writer sets it aside.
pub fn credit(log: &Log, line: &str) -> Option<Confidence> {
    if !log.file.named || log.owner.pod.is_some() || log_line::stamp(line).is_some() {
        return Some(Confidence::High);
    }
    let lower = line.to_lowercase().replace('’', "'");
    // Programs say "we" too, but after a label, as in "Error: we could not".
    let own_words = lower.split([':', '"', '`']).next().unwrap_or_default();
    if !own_words.split([' ', ',']).any(|word| SPEAKERS.contains(&word)) {
        return Some(Confidence::High);
    }
    (!DENIALS.iter().any(|denial| lower.contains(denial))).then_some(Confidence::Medium)
}
