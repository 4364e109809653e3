//! Which record of a log's end best tells what went wrong.
//!
//! A failing program says why once, and then says in ever vaguer words that it fails. So the search starts at its last
//! error, and goes back if that one tells little.

use crate::parse::record::{Level, Record, Telling};
use crate::rules::{Harmless, TextSource};
use crate::scan::digest_of;
use crate::thresholds::{FATAL_RECORDS, NEAR_RECORDS, OUTCOME_RECORDS, WAITING_LOOP};

/// Of records that come latest first: the position of the last words.
pub fn among(records: &[Record], harmless: &Harmless) -> Option<usize> {
    let is_suspect =
        |at: &usize| !records[*at].is_only_a_heading() && !harmless.covers(TextSource::LOG, &records[*at].text());
    let near = || 0..records.len().min(NEAR_RECORDS);
    let crash = near().take(FATAL_RECORDS).filter(|at| records[*at].is_crash()).find(is_suspect);
    let error = || near().filter(|at| records[*at].level >= Level::Error).find(is_suspect);
    let lesser =
        |level| near().filter(|at| records[*at].level == level && is_a_last_complaint(records, *at)).find(is_suspect);
    let last = crash.or_else(error).or_else(|| lesser(Level::Warning)).or_else(|| lesser(Level::Info));
    let Some(last) = last else { return awaited(records) };

    // Why there was no answer is often in the warning of the library that asked.
    let is_a_timeout = records[last].wording().names_only_a_timeout();
    if is_a_timeout && let Some(before) = records.get(last + 1).filter(|before| before.level >= Level::Warning) {
        let (wording, is_at_once) = (before.wording(), before.stamp.is_some() && before.stamp == records[last].stamp);
        if is_at_once && wording.names_a_fault() && !wording.names_only_a_timeout() && is_suspect(&(last + 1)) {
            return Some(last + 1);
        }
    }
    let telling = records[last].wording().telling();
    let reach = match telling {
        Telling::Why => return Some(last),
        // A crash that says what failed is not to be put down to an error that the program had lived with.
        Telling::What | Telling::Detail
            if records[last].is_crash() && !super::failure::gives_up(&records[last].text()) =>
        {
            return Some(last);
        }
        Telling::What | Telling::Detail if records[last].is_declared => OUTCOME_RECORDS + 1,
        _ => NEAR_RECORDS,
    };
    let mut best = (telling, last);
    // Some loggers give each line of one report a header of its own.
    let is_of_one_report = |at: usize| records[at].stamp.is_some() && records[at].stamp == records[last].stamp;
    for at in (0..records.len()).filter(|at| at.abs_diff(last) <= reach || is_of_one_report(*at)) {
        let record = &records[at];
        let is_next_to_an_outcome = telling == Telling::Outcome && at.abs_diff(last) <= OUTCOME_RECORDS + 1;
        if record.level < Level::Error && !(is_next_to_an_outcome && record.tells_of_failure()) {
            continue;
        }
        let telling = record.wording().telling();
        if telling > best.0 && is_suspect(&at) {
            best = (telling, at);
        }
    }
    Some(best.1)
}

/// The error just before the last words, if those name no fault and the two are plainly about one thing.
pub fn prelude<'r>(records: &'r [Record], at: usize, harmless: &Harmless) -> Option<&'r Record> {
    let (words, wording) = (&records[at], records[at].wording());
    if wording.names_a_fault() && !wording.names_only_a_timeout() || super::failure::is_a_bug(&words.text()) {
        return None;
    }
    for before in records[at + 1..].iter().take(OUTCOME_RECORDS + 1) {
        let said = before.wording();
        if before.level < Level::Warning || said.telling() < Telling::What || said.has_a_workaround() {
            continue;
        }
        let (shared, new) = said.compare(&wording);
        let is_at_once = before.level >= Level::Error && before.stamp.is_some() && before.stamp == words.stamp;
        if new > 1
            && (shared > 0 || is_at_once)
            && shape(before) != shape(words)
            && !harmless.covers(TextSource::LOG, &before.text())
        {
            return Some(before);
        }
    }
    None
}

/// Whether a record below the level of an error is what its program is stuck on.
///
/// A program carries on after a warning, so one counts only if next to nothing follows it, or if it keeps coming.
fn is_a_last_complaint(records: &[Record], at: usize) -> bool {
    let record = &records[at];
    if record.wording().has_a_workaround() {
        return false;
    }
    let complains = match record.level {
        Level::Warning => record.tells_of_failure(),
        Level::Info if record.is_declared => return is_stuck(records, at),
        _ => false,
    };
    complains && (at <= OUTCOME_RECORDS || repeats(records, record) > 1)
}

/// A program that waits for something often says why at the level of information, again and again.
fn is_stuck(records: &[Record], at: usize) -> bool {
    let record = &records[at];
    if record.wording().names_a_fault() {
        return at == 0 || repeats(records, record) > 1;
    }
    let waits = || super::failure::is_waiting(&record.text()) && record.wording().telling() == Telling::Why;
    at <= OUTCOME_RECORDS && (record.tells_of_failure() || waits()) && repeats(records, record) > 1
}

/// If a log ends in a loop of waiting, the line that says for what.
fn awaited(records: &[Record]) -> Option<usize> {
    let is_of_a_loop = |record: &&Record| {
        let text = record.text().to_ascii_lowercase();
        // A list of checks gives each one's result at the end of its line.
        let is_over = ["ok", "done", "skip", "skipped"].iter().any(|end| text.rsplit([' ', '.']).next() == Some(end));
        !is_over
            && !super::failure::is_idle(&text)
            && ["waiting", "attempt", "retry", "sleeping"].iter().any(|word| text.contains(word))
    };
    let length = records.iter().take_while(is_of_a_loop).count();
    if length < WAITING_LOOP {
        return None;
    }
    records[..length].iter().position(|record| record.text().to_ascii_lowercase().contains("waiting for"))
}

/// How many of the records have the shape of this one.
pub fn repeats(records: &[Record], record: &Record) -> usize {
    let wanted = shape(record);
    records.iter().filter(|other| other.level == record.level && shape(other) == wanted).count()
}

/// A record's cause, with whatever varies between its repeats taken out.
pub fn shape(record: &Record) -> u64 {
    digest_of(record.telling_line().text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::record;

    fn words(log: &str) -> Option<String> {
        let mut records = record::parse((1..).zip(log.lines()));
        records.reverse();
        among(&records, &Harmless::default()).map(|at| records[at].summary())
    }

    #[test]
    fn a_crash_outranks_the_errors_of_tidying_up() {
        assert_eq!(words("FATAL no ledger\nERROR pool already closed").as_deref(), Some("no ledger"));
    }

    #[test]
    fn an_outcome_yields_to_the_error_before_it() {
        let log = "ERROR the ledger is corrupt\nINFO saving\nERROR Aborting\npanic: exit status 2";
        assert_eq!(words(log).as_deref(), Some("the ledger is corrupt"));
    }

    #[test]
    fn a_bug_is_not_put_down_to_an_earlier_error() {
        let log = "ERROR mail: connection refused\npanic: sum of entries overflows";
        assert_eq!(words(log).as_deref(), Some("panic: sum of entries overflows"));
    }

    #[test]
    fn a_warning_that_the_program_outlived_is_not_its_last_words() {
        assert_eq!(words("WARN cannot read the cache").as_deref(), Some("cannot read the cache"));
        assert_eq!(words(&format!("WARN cannot read the cache\n{}", "INFO serving\n".repeat(3))), None);
    }

    #[test]
    fn a_calm_line_counts_if_it_keeps_naming_a_fault() {
        let log = "INFO waiting: ticket rejected\nINFO sleeping\n";
        assert_eq!(words(log), None);
        assert_eq!(words(&log.repeat(2)).as_deref(), Some("waiting: ticket rejected"));
    }

    #[test]
    fn so_does_one_that_keeps_saying_what_it_lacks() {
        let log = "INFO waiting for the ledger: it has no pages\n";
        assert_eq!(words(log), None);
        assert!(words(&log.repeat(2)).is_some());
    }

    #[test]
    fn a_loop_of_waiting_tells_what_it_waits_for() {
        let log = format!("Waiting for the ledger\n{}", "Attempt 1\n".repeat(6));
        assert_eq!(words(&log).as_deref(), Some("Waiting for the ledger"));
        assert_eq!(words(&format!("{log}Opened\n")), None);
        assert_eq!(words(&"Waiting for a shelf: OK\n".repeat(7)), None);
    }

    #[test]
    fn a_fault_that_is_worked_round_is_none() {
        assert_eq!(words("The ledger does not exist, creating it"), None);
    }

    #[test]
    fn a_long_trace_does_not_hide_its_exception() {
        let log = format!("a.StoreException: no ledger\n{}", "\tat a.B.c(B.java:1)\n".repeat(200));
        assert_eq!(words(&log).as_deref(), Some("a.StoreException: no ledger"));
    }
}
