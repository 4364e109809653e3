//! The most telling error of a log, and what the lines after it show to have become of it.

use super::Ending;
use crate::detect::last_words;
use crate::model::{Evidence, Stamp};
use crate::parse::log_line;
use crate::parse::record::{Level, Record, Telling};
use crate::rules::TextSource;
use crate::scan::Shape;
use crate::thresholds::{CALM_AFTER_ERROR, FATAL_RECORDS, LONG_RUN, NEAR_RECORDS, OUTCOME_RECORDS};

/// What the rest of a log makes of an error in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// The program died.
    Crashed,
    Repeating,
    /// It is no error, but the program says again and again that it waits.
    Waiting,
    /// It came once, and nothing after it shows that the program got over it.
    Last,
    /// It is one warning among other lines, which healthy programs write too.
    Mentioned,
    Passed,
}

impl Course {
    /// The value of `course` in a rule.
    pub fn name(self) -> &'static str {
        match self {
            Course::Crashed => "crashed",
            Course::Repeating => "repeating",
            Course::Waiting => "waiting",
            Course::Last => "last",
            Course::Mentioned => "mentioned",
            Course::Passed => "passed",
        }
    }
}

/// The most telling error of a log.
pub struct Complaint {
    pub summary: String,
    pub evidence: Evidence,
    pub stamp: Option<Stamp>,
    /// The host of a journal's line.
    pub host: Option<String>,
    pub count: u64,
    pub course: Course,
    /// Next to nothing was logged after it.
    pub is_final: bool,
}

impl Ending<'_> {
    /// The last words or, failing those, the latest error or warning, with what became of it.
    pub fn complaint(&self) -> Option<Complaint> {
        let is_worth_a_mention = |record: &&Record| {
            record.wording().telling() == Telling::Why
                && !record.wording().has_a_workaround()
                && !self.harmless.covers(TextSource::LOG, &record.text())
        };
        let warning = || self.complaints().find(is_worth_a_mention).cloned();
        if self.last_words().is_none()
            && let Some((summary, evidence)) = self.usage()
        {
            let course = Course::Last;
            return Some(Complaint { summary, evidence, stamp: None, host: None, count: 1, course, is_final: true });
        }
        let record = self.last_words().cloned().or_else(|| self.latest_error()).or_else(warning)?;
        // "It failed" with no logger around it may be anyone's words.
        let is_anyones = record.level == Level::Error && !record.is_declared && record.stamp.is_none();
        let says_nothing = is_anyones && record.wording().telling() == Telling::Outcome;
        if says_nothing || self.is_lease_given_up(&record.telling_line().text) {
            return None;
        }
        let count = match self.shape_at(record.start()) {
            Some(shape) => shape.count,
            None => last_words::repeats(self.records(), &record).max(1) as u64,
        };
        let is_all_there_is = self.records().len() <= 1 + OUTCOME_RECORDS;
        let course = if self.has_passed(record.start(), record.stamp) {
            Course::Passed
        } else if self.ends_in_a_crash() || record.level == Level::Fatal || self.ended_its_unit(&record) {
            Course::Crashed
        } else if record.level <= Level::Info && !record.tells_of_failure() {
            Course::Waiting
        } else if count > 1 {
            Course::Repeating
        } else if record.level >= Level::Error || is_all_there_is || self.after(record.start()).next().is_none() {
            Course::Last
        } else {
            Course::Mentioned
        };
        let host = log_line::journal_host(&record.lines()[0].text).map(str::to_owned);
        Some(Complaint {
            summary: self.summary(&record),
            evidence: self.quote_cause(&record),
            stamp: record.stamp,
            host,
            count,
            course,
            is_final: self.after(record.start()).count() <= OUTCOME_RECORDS,
        })
    }

    fn shape_at(&self, last_line: usize) -> Option<&Shape> {
        self.log.errors.0.values().find(|shape| shape.last().line == last_line)
    }

    fn ends_in_a_crash(&self) -> bool {
        let last = self.records().iter().take(FATAL_RECORDS);
        last.take_while(|record| !record.tells_of_success()).any(|record| record.level == Level::Fatal)
    }

    /// Whether systemd saw the program fail right after this record.
    fn ended_its_unit(&self, record: &Record) -> bool {
        let later: Vec<&Record> = self.after(record.start()).collect();
        later.iter().rev().take(1 + OUTCOME_RECORDS).any(|next| next.text().contains(": Main process exited, code="))
    }

    /// Whether later lines show that the program got over the error at this line. With no state of its pod to go by,
    /// they are all that can.
    pub fn has_passed(&self, line: usize, stamp: Option<Stamp>) -> bool {
        let first = self.shape_at(line).map(|shape| (shape.first, shape.count));
        // An error that has come every hour is not over after half of one.
        let period = first.and_then(|(first, count)| {
            Some((self.seconds_after(first.stamp)? - self.seconds_after(stamp)?) / (count as i64 - 1).max(1))
        });
        let calm = self.seconds_after(stamp);
        // A program that logs little may just not have tried again yet.
        let needed = if self.after(line).count() >= FATAL_RECORDS { CALM_AFTER_ERROR } else { LONG_RUN };
        if calm.is_some_and(|calm| calm >= needed.max(2 * period.unwrap_or(0))) {
            return true;
        }
        if self.ends_in_a_crash() || self.last_words().is_some_and(|words| words.start() > line) {
            return false;
        }
        // What also succeeded between its repeats is other work.
        let since_first = first.map_or(line, |(first, _)| first.line);
        let mut successes = self.after(since_first).filter(|record| record.tells_of_success()).peekable();
        if successes.peek().is_some() && successes.all(|record| record.start() > line) {
            return true;
        }
        let keeps_coming = calm.zip(period).is_some_and(|(calm, period)| period > 0 && calm <= 2 * period);
        self.after(line).count() > NEAR_RECORDS && !keeps_coming && self.last_words().is_none()
    }
}

#[cfg(test)]
mod tests {
    use crate::detect::testing::alarms;

    #[test]
    fn an_error_that_ends_a_unit_is_fatal() {
        let journal = "Jan 01 00:00:01 n1 books[9]: ERROR the ledger has no pages\n\
            Jan 01 00:00:01 n1 systemd[1]: books.service: Main process exited, code=exited, status=1/FAILURE\n";
        assert!(alarms(journal)[0].contains("Fatal error: the ledger has no pages"));
    }
}
