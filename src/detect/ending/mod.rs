//! How a log ends: its last words, and the other errors near them.

mod blame;
mod course;

pub use course::Course;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::last_words::{self, shape};
use super::shutdown;
use crate::model::{Evidence, Run, Source, Stamp, Time};
use crate::parse::record::{self, Level, Line, Record, Telling};
use crate::rules::{Harmless, TextSource};
use crate::scan::{Log, Shape};
use crate::snapshot::{Clock, OwnedLog, Snapshot};
use crate::thresholds::{NEAR_RECORDS, SHUTDOWN};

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
    /// The dump shows that the run which wrote it is over.
    has_ended: bool,
    /// Its pod's status says that it crashes.
    is_down: bool,
    clock: &'a Clock,
    harmless: &'a Harmless,
    records: OnceCell<Vec<Record>>,
    last_words: OnceCell<Option<Record>>,
    last_stamp: OnceCell<Option<Stamp>>,
}

impl<'a> Ending<'a> {
    pub fn of(owned: &OwnedLog<'a>, snapshot: &Snapshot<'a>) -> Ending<'a> {
        let (log, clock, harmless) = (owned.log, snapshot.clock, &*snapshot.cluster.harmless);
        let is_down =
            snapshot.pod(&owned.subject).is_some_and(|pod| matches!(pod.plain_status(), "CrashLoopBackOff" | "Error"));
        let (records, last_words, last_stamp) = Default::default();
        Ending {
            log,
            has_ended: is_down || owned.run == Run::Previous,
            is_down,
            clock,
            harmless,
            records,
            last_words,
            last_stamp,
        }
    }

    /// Latest first. They reach beyond what is near the end, so that repeats show.
    fn records(&self) -> &[Record] {
        self.records.get_or_init(|| record::parse_last(self.log.tail(), 2 * NEAR_RECORDS))
    }

    /// The records after a line, latest first.
    fn after(&self, line: usize) -> impl Iterator<Item = &Record> {
        self.records().iter().take_while(move |record| record.start() > line)
    }

    fn complaints(&self) -> impl Iterator<Item = &Record> {
        self.records().iter().filter(|record| record.level >= Level::Warning)
    }

    /// The record that best tells why the run ended. A lease that was given up on the way out tells nothing.
    fn last_words(&self) -> Option<&Record> {
        let find = || match last_words::among(self.records(), self.harmless) {
            Some(at) => Some(self.records()[at].clone()),
            None => self.crash_before_a_long_shutdown(),
        };
        self.last_words.get_or_init(find).as_ref().filter(|words| !self.is_lease_given_up(&words.telling_line().text))
    }

    /// A program may write any number of lines as it shuts down, but it takes little time and does no more work.
    fn crash_before_a_long_shutdown(&self) -> Option<Record> {
        let record = self.latest_error().filter(|record| record.level == Level::Fatal)?;
        let is_soon = self.seconds_after(record.stamp).is_none_or(|seconds| seconds <= SHUTDOWN);
        let tidies_up = |later: &Record| {
            let text = later.text().to_ascii_lowercase();
            ["shut", "clos", "stop", "exit"].iter().any(|stem| text.contains(stem))
        };
        let has_ended = self.has_ended || self.after(record.start()).any(tidies_up);
        (is_soon && has_ended && !self.after(record.start()).any(Record::tells_of_success)).then_some(record)
    }

    /// Of the whole log.
    fn latest_error(&self) -> Option<Record> {
        let mut shapes: Vec<&Shape> = self.log.errors.0.values().collect();
        shapes.sort_by_key(|shape| Reverse(shape.last().line));
        let mut records = shapes.into_iter().take(NEAR_RECORDS).filter_map(Shape::record);
        records.find(|record| !record.is_only_a_heading() && !self.harmless.covers(TextSource::LOG, &record.text()))
    }

    /// Whether this line only marks the release of a lease in an orderly shutdown.
    pub fn is_lease_given_up(&self, line: &str) -> bool {
        shutdown::tells_of_lease_ending(line) && shutdown::gave_up_lease(self.log.tail().map(|(_, line)| line))
    }

    fn quote(&self, record: &Record, line: &Line) -> Evidence {
        let source = Source { file: self.log.file.clone(), line: line.number };
        source.quote(self.clock.time(record.stamp), line.text.as_str())
    }

    fn quote_cause(&self, record: &Record) -> Evidence {
        self.quote(record, record.telling_line())
    }

    /// The cause in a record and, where that is only the end of a story, the one before it.
    fn summary(&self, words: &Record) -> String {
        let summary = words.summary();
        let position = self.records().iter().position(|record| record.start() == words.start());
        match position.and_then(|at| last_words::prelude(self.records(), at, self.harmless)) {
            Some(before) => format!("{}; before that: {}", summary.trim_end_matches('.'), before.summary()),
            None => summary,
        }
    }

    /// The last words, shortened for a title, and their quotation.
    pub fn quote_last_words(&self) -> Option<(String, Evidence)> {
        let Some(words) = self.last_words() else { return self.usage().or_else(|| self.parting_line()) };
        Some((self.summary(words), self.quote_cause(words)))
    }

    /// Scripts and small tools say why they give up on a bare line, often with no word of failure.
    fn parting_line(&self) -> Option<(String, Evidence)> {
        let last = self.records().first().filter(|last| self.is_down && !last.is_declared && last.stamp.is_none())?;
        let wording = last.wording();
        let gives_a_reason = wording.telling() == Telling::Why && !wording.has_a_workaround();
        gives_a_reason.then(|| (format!("its last line is: {}", last.summary()), self.quote_cause(last)))
    }

    /// A program that prints only how it is used was given no arguments that it could act on.
    fn usage(&self) -> Option<(String, Evidence)> {
        // Of a disk, a number follows the word.
        let is_usage = |text: &str| {
            let rest =
                ["Usage:", "usage:", "USAGE:", "Usage of "].iter().find_map(|opening| text.strip_prefix(opening));
            rest.is_some_and(|rest| !rest.trim_start().starts_with(char::is_numeric) && !rest.contains('%'))
        };
        let (line, text) =
            self.log.tail().find(|(_, text)| text.contains("sage") && is_usage(record::undated(text).trim_start()))?;
        if self.after(line).any(|record| record.is_declared) {
            return None;
        }
        let summary = "it prints its usage, so its command or arguments are missing or wrong".to_owned();
        Some((summary, Source { file: self.log.file.clone(), line }.quote(None, &*text)))
    }

    /// The further lines of a message that this line leaves open with a colon, unmasked.
    pub fn sequel(&self, number: usize, text: &str) -> Option<String> {
        if !text.trim_end().ends_with(':') {
            return None;
        }
        let record = self.records().iter().find(|record| record.lines().iter().any(|line| line.number == number))?;
        let later = record.lines().iter().filter(|line| line.number > number);
        let sequel = later
            .take_while(|line| !record::is_a_setting(&line.text))
            .map(|line| line.text.trim())
            .collect::<Vec<_>>()
            .join(" ");
        (!sequel.is_empty()).then_some(sequel)
    }

    pub fn quote_last_record(&self) -> Option<Evidence> {
        self.records().first().map(|record| self.quote_cause(record))
    }

    /// The warnings and errors near the end, latest first.
    pub fn errors(&self) -> Vec<LoggedError> {
        let last_words = self.last_words().map(Record::start);
        let describe = |record: &Record| LoggedError {
            text: record.text(),
            evidence: self.quote_cause(record),
            is_last_words: Some(record.start()) == last_words,
            is_a_warning: record.level < Level::Error,
        };
        self.complaints().take(NEAR_RECORDS).map(describe).collect()
    }

    /// The commonest errors besides the last words, so that a fault that no rule knows still surfaces.
    pub fn repeated_errors(&self) -> Vec<Evidence> {
        let mut by_shape: BTreeMap<u64, (usize, &Record)> = BTreeMap::new();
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
            quoted.push(Evidence { note, ..self.quote_cause(latest) });
        }
        quoted
    }

    /// The latest error near the end that holds this word.
    pub fn complains_of(&self, word: &str) -> Option<Evidence> {
        // Most logs never name it, and need not be parsed.
        if !self.log.tail().any(|(_, line)| line.contains(word)) {
            return None;
        }
        for record in self.complaints().filter(|record| record.level >= Level::Error || record.tells_of_failure()) {
            if let Some(line) = record.lines().iter().rfind(|line| holds_word(&line.text, word)) {
                return Some(self.quote(record, line));
            }
        }
        None
    }

    /// Seconds from a line to the end of the log.
    pub fn seconds_after(&self, stamp: Option<Stamp>) -> Option<i64> {
        let end = (*self.last_stamp.get_or_init(|| self.log.last_stamp()))?;
        // Any year will do for the difference of two times that have none.
        let reference = self.clock.now.or(Time::from_seconds(1 << 30));
        Some(end.near(reference)?.since(stamp?.near(reference)?))
    }
}

/// What a container's termination message says, shortened for a title. It is often the end of its log.
pub fn summary_of_message(message: &str, harmless: &Harmless) -> Option<String> {
    let mut records = record::parse((1..).zip(message.lines()));
    records.reverse();
    if let Some(words) = last_words::among(&records, harmless).map(|at| &records[at]) {
        return (!shutdown::is_release_in(message, &words.telling_line().text)).then(|| words.summary());
    }
    // A program may also write the message itself, in any words. Routine logging is not that, nor is a usage text.
    let last = records.first()?;
    let is_final = message.trim_end().lines().count() == last.lines().last()?.number;
    (is_final && last.stamp.is_none()).then(|| last.summary())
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
    use crate::detect::testing::alarms;

    #[test]
    fn a_termination_message_may_be_any_words_but_a_usage_text() {
        let summary = |message| summary_of_message(message, &Harmless::default());
        assert_eq!(summary("licence expired\n").as_deref(), Some("licence expired"));
        assert_eq!(summary("Other flags:\n      --port int   Where to listen\n\n"), None);
    }

    #[test]
    fn a_name_within_a_longer_one_is_another() {
        assert!(holds_word("dial books:80", "books"));
        assert!(!holds_word("dial books-db:80", "books"));
    }

    #[test]
    fn last_words_that_name_no_fault_get_the_error_that_led_to_them() {
        let log = "WARN ledger shelf 3 could not be opened\nFATAL the ledger has no pages\n";
        assert_eq!(
            alarms(log),
            ["Fatal error: the ledger has no pages; before that: ledger shelf 3 could not be opened"]
        );
    }

    #[test]
    fn a_crashing_pod_is_quoted_on_a_bare_last_line_that_gives_a_reason() {
        let table = "NAME  READY  STATUS  RESTARTS  AGE\nweb  0/1  CrashLoopBackOff  5  3m\n$ kubectl logs web\n";
        let title = |log: &str| alarms(&format!("{table}{log}")).remove(0);
        assert!(
            title("Option shelf was removed in 3.0\n").ends_with("its last line is: Option shelf was removed in 3.0")
        );
        assert!(!title("Opening the ledger\n").contains("ledger"));
    }

    #[test]
    fn the_usage_of_a_disk_is_no_usage_text() {
        let log = |line: &str| alarms(&format!("$ kubectl logs web\n{line}\n"));
        assert_eq!(log("Usage: books [flags]").len(), 1);
        assert!(log("usage: 1.0 GiB used").is_empty());
    }

    #[test]
    fn a_title_follows_a_known_error_past_a_line_break() {
        let log = "ERROR failed to provision: x509: certificate is valid for:\n  shelf.example.com, not books\n";
        assert!(alarms(log)[0].contains("shelf.example.com"));
    }

    #[test]
    fn a_crash_is_found_before_a_long_shutdown() {
        let log = format!("FATAL the ledger has no pages\n{}", "closing a book\n".repeat(2000));
        assert_eq!(alarms(&log), ["Fatal error: the ledger has no pages"]);
    }
}
