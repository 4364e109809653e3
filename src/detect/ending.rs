//! How a log ends: its last words, the errors near them, and whether a given line is why the run ended.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::shutdown;
use crate::model::{Confidence, Evidence, Source, Stamp, Time};
use crate::parse::record::{self, Level, Line, Record};
use crate::scan::{Excerpt, Log};
use crate::snapshot::Clock;
use crate::thresholds::{FATAL_RECORDS, NEAR_RECORDS, NEAR_SECONDS, OUTCOME_RECORDS};

/// How many other errors are quoted beside the last words.
const OTHER_ERRORS: usize = 2;

/// A warning or an error near the end of a log.
pub struct LoggedError {
    /// The whole record on one line, unmasked, without its time and its stack frames.
    pub text: String,
    pub evidence: Evidence,
    pub is_last_words: bool,
    /// Its level is no more than a warning.
    pub is_a_warning: bool,
}

/// The end of one log. Nothing is parsed until it is asked for.
pub struct Ending<'a> {
    log: &'a Log,
    records: OnceCell<Vec<Record>>,
    last_stamp: OnceCell<Option<Stamp>>,
}

impl<'a> Ending<'a> {
    pub fn of(log: &'a Log) -> Ending<'a> {
        Ending { log, records: OnceCell::new(), last_stamp: OnceCell::new() }
    }

    /// Latest first. They reach beyond what is near the end, so that repeats show.
    fn records(&self) -> &[Record] {
        self.records.get_or_init(|| record::parse_last(self.log.tail(), 2 * NEAR_RECORDS))
    }

    fn complaints(&self) -> impl Iterator<Item = &Record> {
        self.records().iter().filter(|record| record.level >= Level::Warning)
    }

    /// The record that best tells why the run ended. A lease that was given up on the way out tells nothing.
    fn last_words(&self) -> Option<&Record> {
        last_words(self.records()).filter(|words| !self.is_lease_given_up(&words.telling_line().text))
    }

    /// Whether this line only marks the release of a lease in an orderly shutdown.
    pub fn is_lease_given_up(&self, line: &str) -> bool {
        shutdown::tells_of_lease_ending(line) && shutdown::gave_up_lease(self.log.tail().map(|(_, line)| line))
    }

    fn quote(&self, record: &Record, line: &Line, clock: &Clock) -> Evidence {
        Source { file: self.log.file.clone(), line: line.number }.quote(clock.time(record.stamp), line.text.as_str())
    }

    fn quote_cause(&self, record: &Record, clock: &Clock) -> Evidence {
        self.quote(record, record.telling_line(), clock)
    }

    /// The last words, shortened for a title, and their quotation.
    pub fn quote_last_words(&self, clock: &Clock) -> Option<(String, Evidence)> {
        let words = self.last_words()?;
        Some((words.summary(), self.quote_cause(words, clock)))
    }

    pub fn quote_last_record(&self, clock: &Clock) -> Option<Evidence> {
        self.records().first().map(|record| self.quote_cause(record, clock))
    }

    /// The warnings and errors near the end, latest first.
    pub fn errors(&self, clock: &Clock) -> Vec<LoggedError> {
        let last_words = self.last_words().map(Record::start);
        let describe = |record: &Record| LoggedError {
            text: record.text(),
            evidence: self.quote_cause(record, clock),
            is_last_words: Some(record.start()) == last_words,
            is_a_warning: record.level < Level::Error,
        };
        self.complaints().take(NEAR_RECORDS).map(describe).collect()
    }

    /// The commonest errors besides the last words, so that a fault that no rule knows still surfaces.
    pub fn repeated_errors(&self, clock: &Clock) -> Vec<Evidence> {
        let mut by_shape: BTreeMap<String, (usize, &Record)> = BTreeMap::new();
        for record in self.complaints() {
            if record.level >= Level::Error || record.tells_of_failure() {
                by_shape.entry(shape(record)).or_insert((0, record)).0 += 1;
            }
        }
        if let Some(words) = self.last_words() {
            by_shape.remove(&shape(words));
        }
        let mut repeats: Vec<(usize, &Record)> = by_shape.into_values().collect();
        repeats.sort_by_key(|(count, latest)| Reverse((*count, latest.start())));
        let mut quoted = Vec::new();
        for (count, latest) in repeats.into_iter().take(OTHER_ERRORS) {
            let note = (count > 1).then(|| format!("{count} lines of this shape near the end").into());
            quoted.push(Evidence { note, ..self.quote_cause(latest, clock) });
        }
        quoted
    }

    /// The latest error near the end that holds this word.
    pub fn complains_of(&self, word: &str, clock: &Clock) -> Option<Evidence> {
        // Most logs never name it, and need not be parsed.
        if !self.log.tail().any(|(_, line)| line.contains(word)) {
            return None;
        }
        for record in self.complaints().filter(|record| record.level >= Level::Error || record.tells_of_failure()) {
            if let Some(line) = record.lines().iter().rfind(|line| holds_word(&line.text, word)) {
                return Some(self.quote(record, line, clock));
            }
        }
        None
    }

    /// Seconds from a line to the end of the log.
    pub fn seconds_after(&self, stamp: Option<Stamp>, clock: &Clock) -> Option<i64> {
        let end = (*self.last_stamp.get_or_init(|| self.log.last_stamp()))?;
        // Any year will do for the difference of two times that have none.
        let reference = clock.now.or(Time::from_seconds(1 << 30));
        Some(end.near(reference)?.since(stamp?.near(reference)?))
    }

    /// How sure it is that a line tells why the run ended; `None` if it came long before.
    pub fn confidence_in(&self, hit: &Excerpt, clock: &Clock) -> Option<Confidence> {
        let later = || self.records().iter().take_while(|record| record.start() > hit.line);
        let is_near_in_time = self.seconds_after(hit.stamp, clock).is_some_and(|seconds| seconds <= NEAR_SECONDS);
        if later().count() > NEAR_RECORDS && !is_near_in_time {
            return None;
        }
        if !is_near_in_time && self.is_warning_before_the_tail(hit) {
            return Some(Confidence::Low);
        }
        let Some(words) = self.last_words().filter(|words| words.telling_line().number > hit.line) else {
            return Some(Confidence::High);
        };
        // Another error came after it. That is usually its outcome, unless it is a crash some way off that no rule knows.
        let between = later().filter(|record| record.start() < words.start()).count();
        // A framework that fails to start logs what went wrong first, and a chain of exceptions as it gives up.
        let is_outcome = between <= OUTCOME_RECORDS || words.is_chain();
        if is_outcome || !words.is_crash() || self.is_known_to_a_rule(words) {
            return Some(Confidence::Medium);
        }
        Some(Confidence::Low)
    }

    /// A long trace can fill the whole tail. The lines before it are then unknown, and a mere warning among them is
    /// unlikely to be what the trace belongs to.
    fn is_warning_before_the_tail(&self, hit: &Excerpt) -> bool {
        let Some((first_kept, _)) = self.log.tail().last() else { return false };
        if first_kept <= hit.line + NEAR_RECORDS {
            return false;
        }
        record::parse([(hit.line, hit.text.as_str())]).iter().all(|record| record.level <= Level::Warning)
    }

    fn is_known_to_a_rule(&self, record: &Record) -> bool {
        let mut hits = self.log.tallies.values().flat_map(|tally| tally.sets.values());
        hits.any(|hit| record.lines().iter().any(|line| line.number == hit.last.line))
    }
}

/// What a container's termination message says, shortened for a title. It is often the end of its log.
pub fn summary_of_message(message: &str) -> Option<String> {
    let mut records = record::parse((1..).zip(message.lines()));
    records.reverse();
    if let Some(words) = last_words(&records) {
        return (!shutdown::is_release_in(message, &words.telling_line().text)).then(|| words.summary());
    }
    // A program may also write the message itself, in any words. Routine logging is not that, nor is a usage text.
    let last = records.first()?;
    let is_final = message.trim_end().lines().count() == last.lines().last()?.number;
    (is_final && last.stamp.is_none()).then(|| last.summary())
}

/// Of records that come latest first: the crash or, failing that, the last error.
fn last_words(records: &[Record]) -> Option<&Record> {
    if let Some(crash) = records.iter().take(FATAL_RECORDS).find(|record| record.is_crash()) {
        return Some(crash);
    }
    if let Some(error) = records.iter().take(NEAR_RECORDS).find(|record| record.level == Level::Error) {
        return Some(error);
    }
    // A program carries on after a warning, so one counts only if next to nothing follows it.
    records.iter().take(1 + OUTCOME_RECORDS).find(|record| record.level == Level::Warning && record.tells_of_failure())
}

/// A record's cause, with whatever varies between its repeats taken out.
fn shape(record: &Record) -> String {
    let words = record.telling_line().text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty() && !word.contains(char::is_numeric)).collect::<Vec<_>>().join(" ")
}

/// Whether the word stands by itself, and not within a longer name.
fn holds_word(text: &str, word: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '-';
    text.match_indices(word)
        .any(|(at, _)| !text[..at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(log: &str) -> Option<String> {
        let mut records = record::parse((1..).zip(log.lines()));
        records.reverse();
        last_words(&records).map(Record::summary)
    }

    #[test]
    fn a_crash_outranks_the_errors_of_tidying_up() {
        assert_eq!(words("FATAL no ledger\nERROR pool already closed").as_deref(), Some("no ledger"));
    }

    #[test]
    fn a_warning_that_the_program_outlived_is_not_its_last_words() {
        assert_eq!(words("WARN cannot read the cache").as_deref(), Some("cannot read the cache"));
        assert_eq!(words(&format!("WARN cannot read the cache\n{}", "INFO serving\n".repeat(3))), None);
    }

    #[test]
    fn a_long_trace_does_not_hide_its_exception() {
        let log = format!("a.StoreException: no ledger\n{}", "\tat a.B.c(B.java:1)\n".repeat(200));
        assert_eq!(words(&log).as_deref(), Some("a.StoreException: no ledger"));
    }

    #[test]
    fn a_termination_message_may_be_any_words_but_a_usage_text() {
        assert_eq!(summary_of_message("licence expired\n").as_deref(), Some("licence expired"));
        assert_eq!(summary_of_message("Other flags:\n      --port int   Where to listen\n\n"), None);
    }

    #[test]
    fn a_name_within_a_longer_one_is_another() {
        assert!(holds_word("dial books:80", "books"));
        assert!(!holds_word("dial books-db:80", "books"));
    }
}
