//! Log records: a line and its continuations, with a time, a level, a message, fields and a chain of errors.
//!
//! One parser reads every format, since a single log often mixes several: a shell script starts a JVM, whose logger
//! gives way to a bare stack trace. It costs far more than the scan, so only the ends of logs come here.

pub mod bounds;
mod cause;
mod chain;
mod fields;
mod header;
mod level;
mod parser;
mod trace;
mod wording;

use cause::message_of;
pub use cause::{beyond_a_title, cause_after, cause_in};
pub use level::Level;
pub use trace::is_a_setting;
pub use wording::{Telling, Wording};

use super::log_line;
use crate::model::{Stamp, Text};
use fields::Fields;
use header::Header;
use parser::Parser;

/// The most lines after an exception that are taken for more of its message.
const MESSAGE_LINES: usize = 2;

/// A line of a record that is no stack frame.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    /// As the program wrote it, unmasked.
    pub text: String,
    /// Whether it is a link in the chain of errors, and not just a detail.
    is_link: bool,
}

#[derive(Clone, Debug)]
pub struct Record {
    /// Never empty.
    lines: Vec<Line>,
    pub stamp: Option<Stamp>,
    /// The level that it declares or, failing that, the one that its words suggest.
    pub level: Level,
    /// Whether its logger gave the level.
    pub is_declared: bool,
    /// Its first line, less the time, the level, the logger and the fields.
    message: String,
    fields: Fields,
    /// Whether it holds an exception.
    has_exception: bool,
}

/// The records of these numbered lines, in order.
pub fn parse<T: AsRef<str>>(lines: impl IntoIterator<Item = (usize, T)>) -> Vec<Record> {
    let mut parser = Parser::default();
    for (number, raw) in lines {
        parser.add(number, raw.as_ref());
    }
    parser.records
}

/// About `count` records from the end of a log, latest first. The lines come last first too.
pub fn parse_last<T: AsRef<str>>(lines: impl Iterator<Item = (usize, T)>, count: usize) -> Vec<Record> {
    let mut last_lines = Vec::new();
    let mut openings = 0;
    for (number, raw) in lines {
        if !is_continuation(raw.as_ref()) {
            openings += 1;
        }
        last_lines.push((number, raw));
        if openings == count {
            break;
        }
    }
    let mut records = parse(last_lines.into_iter().rev());
    records.reverse();
    records
}

/// The level that a line's logger gave it. A word within its message, such as `--debug`, is none.
pub fn declared_level(line: &str) -> Option<Level> {
    Header::of(line.trim()).level
}

/// The level of a klog line, which most of a cluster's are, with none of the work of taking it apart.
pub fn obvious_level(line: &str) -> Option<Level> {
    log_line::is_klog(line).then(|| Level::of_field(&line[..1]))?
}

/// Whether a line has a time or a level of its own.
pub fn has_a_header(line: &str) -> bool {
    let header = Header::of(line.trim());
    header.is_dated || header.level.is_some()
}

/// The line without what the container runtime put before it.
fn written(raw: &str) -> &str {
    trace::without_json_quotes(str::from_utf8(log_line::message(raw.as_bytes())).unwrap_or(raw))
}

/// Whether a line belongs to the record above it, by its looks alone.
pub fn is_continuation(raw: &str) -> bool {
    let text = written(raw);
    trace::is_indented(text) || trace::is_frame(text)
}

/// Whether a line says only where the program was.
pub fn is_frame(raw: &str) -> bool {
    trace::is_frame(written(raw))
}

/// A line less its time, whose letters would tell repeats apart.
pub fn undated(line: &str) -> &str {
    header::without_time(line)
}

impl Record {
    fn open(number: usize, raw: &str, header: Header) -> Record {
        let text = written(raw);
        let has_exception = trace::is_exception(&header.message);
        let level = match header.level {
            Some(level) => level,
            None if has_exception => Level::Fatal,
            None => Level::suggested_by(&header.message).max(Level::suggested_by(text).min(Level::Error)),
        };
        Record {
            lines: vec![Line { number, text: text.to_owned(), is_link: true }],
            stamp: log_line::stamp(raw),
            level,
            is_declared: header.level.is_some(),
            message: header.message,
            fields: header.fields,
            has_exception,
        }
    }

    /// The number of its first line.
    pub fn start(&self) -> usize {
        self.lines[0].number
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Whether it is the sort of record that a program dies with.
    pub fn is_crash(&self) -> bool {
        self.level == Level::Fatal || self.level == Level::Error && self.has_exception
    }

    /// Whether it only introduces what follows, or asks something. Someone may have typed it between their pastes.
    pub fn is_only_a_heading(&self) -> bool {
        let is_bare = !self.is_declared && self.stamp.is_none() && self.lines.len() == 1;
        is_bare && self.message.ends_with([':', '?']) && !self.message.contains(": ")
    }

    /// Whether the line of this number comes so soon after an exception, with no frame between, as to be more of its message.
    fn message_may_go_on(&self, number: usize) -> bool {
        let Some(link) = self.lines.iter().rposition(|line| line.is_link) else { return false };
        let after = self.lines.len() - link;
        after <= MESSAGE_LINES
            && self.lines[link].number + after == number
            && trace::is_exception(&self.lines[link].text)
    }

    /// Whether one of its exceptions was caused by another.
    pub fn is_chain(&self) -> bool {
        self.lines.iter().any(|line| trace::is_inner_exception(&line.text))
    }

    /// Whether its words speak of a failure, whatever its level.
    pub fn tells_of_failure(&self) -> bool {
        self.has_exception || Level::suggested_by(&self.own_error()) >= Level::Error
    }

    /// Whether its program says with it that it works.
    pub fn tells_of_success(&self) -> bool {
        // A row of a table tells how something else stands, and not what happened next.
        let is_a_row = !self.is_declared && self.stamp.is_none() && self.lines[0].text.trim().matches("  ").count() > 2;
        self.level <= Level::Info
            && !is_a_row
            && (level::is_a_served_request(&self.message) || Wording::of(&self.own_error()).tells_of_success())
    }

    /// The message and the error of its first line, unmasked.
    fn own_error(&self) -> String {
        Header { message: self.message.clone(), fields: self.fields.clone(), ..Header::default() }.into_error()
    }

    /// The words of its cause.
    pub fn wording(&self) -> Wording {
        Wording::of(&Header::of(self.telling_line().text.trim()).into_error())
    }

    /// All of it on one line, unmasked, without its time and its stack frames.
    pub fn text(&self) -> String {
        let mut text = header::without_time(&self.lines[0].text).to_owned();
        if let Some(stack) = self.fields.stack() {
            text = text.replace(stack, "");
        }
        for line in &self.lines[1..] {
            text.push(' ');
            text.push_str(line.text.trim());
        }
        text
    }

    /// The line of its cause: the innermost link that says something.
    pub fn telling_line(&self) -> &Line {
        let inner_links = || self.lines[1..].iter().rev().filter(|line| line.is_link);
        let is_telling = |line: &Line| Wording::of(&line.text).telling() > Telling::Outcome;
        if let Some(line) = inner_links().find(|line| chain::says_something(&line.text) && is_telling(line)) {
            return line;
        }
        // Under a line that only announces a failure, a detail may say what it is.
        if Wording::of(&self.own_error()).telling() < Telling::Why
            && let Some(detail) =
                self.lines[1..].iter().find(|line| !is_a_setting(&line.text) && Wording::of(&line.text).names_a_fault())
        {
            return detail;
        }
        // The bare name of an exception still says more than "Traceback" or "Startup failed".
        match inner_links().next() {
            Some(line) if !trace::is_exception(&self.message) && trace::is_exception(&line.text) => line,
            _ if self.message.starts_with(trace::TRACEBACK) => inner_links().next().unwrap_or(&self.lines[0]),
            _ => &self.lines[0],
        }
    }

    /// Its cause, masked and short enough for a title.
    pub fn summary(&self) -> String {
        let line = self.telling_line();
        let mut cause = message_of(&line.text);
        if line.is_link && (trace::is_exception(&line.text) || line.text.ends_with(['{', '['])) {
            let below = self.lines.iter().filter(|next| next.number > line.number).zip(line.number + 1..);
            for (next, _) in
                below.take(MESSAGE_LINES).take_while(|(next, number)| !next.is_link && next.number == *number)
            {
                cause = format!("{cause} {}", Text::new(next.text.trim()));
            }
        }
        // `Connection refused` does not say by what, and the link around it does.
        let around = self.lines.iter().rfind(|outer| outer.is_link && outer.number < line.number);
        let inner = trace::without_introduction(&cause);
        let reason = inner.split_once(": ").filter(|_| trace::is_exception(inner)).map_or(inner, |(_, reason)| reason);
        match around.map(|outer| message_of(&outer.text)) {
            Some(outer) if Wording::of(reason).is_bare() && !Wording::of(&outer).is_bare() => {
                cause_in(&if outer.contains(reason) { outer } else { format!("{outer}: {reason}") })
            }
            _ => cause_in(&cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(log: &str) -> Vec<Record> {
        parse((1..).zip(log.lines()))
    }

    #[track_caller]
    fn assert_one(log: &str, level: Level, summary: &str) {
        let read: Vec<_> = records(log).iter().map(|record| (record.level, record.summary())).collect();
        assert_eq!(read, [(level, summary.to_owned())], "{log}");
    }

    #[test]
    fn every_format_gives_its_level_and_its_message() {
        for line in [
            r#"E0304 12:00:00.000001       1 run.go:74] "no ledger" err="disk gone" try=2"#,
            "E0304 12:00:00.000001       1 run.go:74] no ledger: disk gone",
            r#"{"level":"error","ts":1772625600.5,"msg":"no ledger","error":"disk gone"}"#,
            r#"{"level":50,"err":{"type":"Error","message":"disk gone"},"msg":"no ledger"}"#,
            r#"time="2026-03-04T12:00:00Z" level=error msg="no ledger" error="disk gone""#,
            "2026-03-04T12:00:00.000Z\tERROR\tsetup\tno ledger\t{\"error\": \"disk gone\"}",
            "2026-03-04T12:00:00Z 2026-03-04T12:00:00.000Z\terror\tsetup\tno ledger\t{\"error\": \"disk gone\"}",
            "2026-03-04 12:00:00.123 ERROR 1 --- [   main] c.e.Books   : no ledger: disk gone",
            "12:00:00.123 [main] ERROR com.example.Books - no ledger: disk gone",
            "2026-03-04 12:00:00,123 - books - ERROR - no ledger: disk gone",
            "ERROR:books:no ledger: disk gone",
            "E, [2026-03-04T12:00:00.000001 #1] ERROR -- : no ledger: disk gone",
            "2026/03/04 12:00:00 [error] 7#7: *3 no ledger: disk gone",
            "2026-03-04 12:00:00.123 UTC [41] ERROR:  no ledger: disk gone",
            "2026-03-04T12:00:00.000001Z 0 [ERROR] [MY-000001] [Server] no ledger: disk gone",
            "Mar 04 12:00:00 node-1 books[7]: E0304 12:00:00.000001 7 run.go:74] no ledger: disk gone",
            "fail: Books.Worker[0]\n      no ledger: disk gone",
            r#"E0304 12:00:00.000001 1 sync.go:9] books/sync "msg"="no ledger" "error"="disk gone" "try"=2"#,
            "[2026-03-04T12:00:00,123][ERROR][o.e.Books ] [node-1] no ledger: disk gone",
            "books 12:00:00.12 ERROR ==> no ledger: disk gone",
            "ERROR [main] 2026-03-04 12:00:00,123 Books.java:12 - no ledger: disk gone",
            "[Nest] 1 - 03/04/2026, 2:00:00 PM ERROR [Books] no ledger: disk gone",
            "Wed, Mar 4 2026 2:00:00 pm | 2026-03-04 12:00:00.123 [error] <0.44.0> no ledger: disk gone",
            "2026-03-04 12:00:00.000001 E | no ledger: disk gone",
            r#"2026-03-04T12:00:00.000Z [ERROR] no ledger: try=2 error="disk gone""#,
            r#"2026-03-04T12:00:00.000Z  ERROR   setup   no ledger   {"error": "disk gone"}"#,
        ] {
            assert_one(line, Level::Error, "no ledger: disk gone");
        }
    }

    #[test]
    fn a_declared_level_outranks_the_words() {
        assert_one("level=info msg=\"0 fatal errors\"", Level::Info, "0 fatal errors");
        assert_one(
            "12:00:00 WARN retrying\njava.io.IOException: reset\n\tat a.B.c(B.java:1)",
            Level::Warning,
            "java.io.IOException: reset",
        );
    }

    #[test]
    fn javas_cause_is_the_innermost_that_says_something() {
        let log = "12:00:00 ERROR start failed\na.BeanException: no bean\n\tat a.B.c(B.java:1)\n\
            Caused by: a.StoreException: no ledger\n\t... 9 more\nCaused by: java.io.EOFException: null";
        assert_one(log, Level::Error, "a.StoreException: no ledger");
        assert_eq!(records(log)[0].telling_line().number, 4);
        assert!(!records(log)[0].text().contains("B.java"));
    }

    #[test]
    fn a_systems_error_keeps_the_link_that_says_what_failed() {
        let log = "a.StoreException: cannot reach ledger-db\nCaused by: java.net.ConnectException: Connection refused";
        assert_one(log, Level::Fatal, "a.StoreException: cannot reach ledger-db: Connection refused");
    }

    #[test]
    fn a_trace_within_json_gives_its_cause() {
        let line = r#"{"level":"error","message":"stopped","stack_trace":"a.BException: b\n\tat a\nCaused by: a.CException: no ledger"}"#;
        assert_one(line, Level::Error, "stopped: a.CException: no ledger");
        let lines = "{\"level\": \"ERROR\", \"message\": \"stopped\",\n\"stacktrace\": [\"a.CException: no ledger\",\n\"at a.B\"] }";
        assert_one(lines, Level::Error, "a.CException: no ledger");
    }

    #[test]
    fn an_exceptions_message_may_take_another_line() {
        let log = "A.ArgumentException: Value is empty.\nParameter name: ledger\n   at A.B()";
        assert_one(log, Level::Fatal, "A.ArgumentException: Value is empty. Parameter name: ledger");
    }

    #[test]
    fn pythons_cause_is_its_last_exception() {
        let log = "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n    fail()\nKeyError: 'x'\n\
            During handling of the above exception, another exception occurred:\n\
            Traceback (most recent call last):\n  File \"a.py\", line 3, in f\n    raise\nbooks.Unset: no ledger";
        assert_one(log, Level::Fatal, "books.Unset: no ledger");
    }

    #[test]
    fn a_traceback_after_a_warning_is_a_crash_of_its_own() {
        let log = "WARNING:books:slow\nTraceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'x'";
        assert_eq!(records(log).iter().map(|record| record.level).collect::<Vec<_>>(), [Level::Warning, Level::Fatal]);
    }

    #[test]
    fn other_runtimes_crashes_are_one_record_each() {
        let go = "panic: no ledger\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:9 +0x1d";
        assert_one(go, Level::Fatal, "panic: no ledger");
        let dotnet = "Unhandled exception. A.StartException: stopped\n ---> A.StoreException: no ledger\n   at A.B()";
        assert_one(dotnet, Level::Fatal, "A.StoreException: no ledger");
        let ruby = "app.rb:3:in 'open': no ledger (Books::Missing)\n\tfrom app.rb:9:in 'main'";
        assert_one(ruby, Level::Fatal, "no ledger (Books::Missing)");
        assert_one("thread 'main' panicked at src/main.rs:2:5:\nno ledger", Level::Fatal, "no ledger");
    }

    #[test]
    fn details_stay_in_the_text() {
        let node = &records("Error: no ledger\n    at open (a.js:1:1) {\n  port: 5432\n}")[0];
        assert!(node.is_crash());
        assert_eq!(node.text(), "Error: no ledger port: 5432");
    }

    #[test]
    fn a_usage_text_is_no_error() {
        assert_one("Usage of books:\n  -strict\n    \tmake any warning fatal", Level::Info, "Usage of books:");
    }

    #[test]
    fn a_summary_is_masked_by_what_the_whole_line_shows() {
        for log in ["level=error msg=\"login with password=otter5canoe\"", "ERROR\tpassword:\totter5canoe"] {
            assert!(!records(log)[0].summary().contains("otter5canoe"), "{log}");
        }
    }

    #[test]
    fn any_cut_of_a_line_is_read() {
        let line = "[é 12:00:00 é] ERROR [é] {\"é\":\"\\é\"} é=\"é\\\" E0304 é: é";
        for (start, _) in line.char_indices() {
            for (end, _) in line[start..].char_indices() {
                for record in records(&line[start..start + end]) {
                    let _ = (record.summary(), record.text());
                }
            }
        }
    }
}
