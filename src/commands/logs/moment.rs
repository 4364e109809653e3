//! When a line was written, as exactly as it says. Reports need only seconds, but merging needs more.

use std::fmt;

use crate::model::Time;
use crate::parse::log_line;
use crate::snapshot::Clock;

const NANOSECONDS: i64 = 1_000_000_000;

/// Nanoseconds since the epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(i64);

impl From<Time> for Moment {
    fn from(time: Time) -> Moment {
        Moment(time.seconds().saturating_mul(NANOSECONDS))
    }
}

impl Moment {
    pub fn is_within_a_second_of(self, other: Moment) -> bool {
        self.0.abs_diff(other.0) < NANOSECONDS.unsigned_abs()
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // With every digit written, times sort as text.
        write!(formatter, "{:.9}", jiff::Timestamp::from_nanosecond(self.0.into()).map_err(|_| fmt::Error)?)
    }
}

/// Reads the times of one log's lines. Most share their minute with the line before, and then only seconds are read.
#[derive(Clone, Copy, Default)]
pub struct Reader {
    /// What stands before the seconds, its length, and the start of that minute.
    minute: Option<([u8; Reader::LONGEST_MINUTE], usize, Moment)>,
}

impl Reader {
    const LONGEST_MINUTE: usize = "2026-03-04T10:42:".len();

    pub fn read(&mut self, line: &str, clock: &Clock) -> Option<Moment> {
        if let Some((text, length, minute)) = &self.minute
            && let Some(rest) = line.as_bytes().strip_prefix(&text[..*length])
            && let Some((seconds, fraction)) = seconds_in(rest)
        {
            return Some(Moment(minute.0.saturating_add(seconds * NANOSECONDS + fraction)));
        }
        let time = clock.time(log_line::stamp(line))?;
        let Some(start) = start_of_seconds(line.as_bytes(), time.seconds() % 60) else { return Some(time.into()) };
        let (seconds, fraction) = seconds_in(&line.as_bytes()[start..])?;
        if start <= Reader::LONGEST_MINUTE && log_line::starts_with_stamp(line) {
            let mut text = [0; Reader::LONGEST_MINUTE];
            text[..start].copy_from_slice(&line.as_bytes()[..start]);
            self.minute = Some((text, start, time.plus(-seconds).into()));
        }
        Some(Moment(Moment::from(time).0.saturating_add(fraction)))
    }
}

/// Where the `07` of the first `10:42:07` with these seconds starts.
fn start_of_seconds(line: &[u8], seconds: i64) -> Option<usize> {
    /// A time further into a line is the message's own.
    const HEAD: usize = 200;
    let is_it = |at: &usize| {
        *at >= 3 && line[at - 3] == b':' && seconds_in(&line[at + 1..]).is_some_and(|(own, _)| own == seconds)
    };
    memchr::memchr_iter(b':', &line[..line.len().min(HEAD)]).find(is_it).map(|colon| colon + 1)
}

/// The seconds and the nanoseconds in `07.25`.
fn seconds_in(text: &[u8]) -> Option<(i64, i64)> {
    let [tens @ b'0'..=b'5', ones @ b'0'..=b'9', rest @ ..] = text else { return None };
    let (mut fraction, mut unit) = (0, NANOSECONDS);
    if let [b'.' | b',', digits @ ..] = rest {
        for digit in digits.iter().take(9).take_while(|digit| digit.is_ascii_digit()) {
            unit /= 10;
            fraction += i64::from(digit - b'0') * unit;
        }
    }
    Some((i64::from((tens - b'0') * 10 + (ones - b'0')), fraction))
}

#[test]
fn a_line_has_the_same_time_whatever_came_before_it() {
    let clock = Clock { now: Time::parse("2026-03-04T13:00:00Z"), ..Clock::default() };
    let mut reader = Reader::default();
    for (line, time) in [
        ("2026-03-04T12:00:07.25Z a", "2026-03-04T12:00:07.25Z"),
        ("2026-03-04T12:00:59.000000001Z b", "2026-03-04T12:00:59.000000001Z"),
        ("2026-03-04 14:01:00,5 +0200 c", "2026-03-04T12:01:00.5Z"),
        ("2026-03-04 14:01:02,5 +0200 d", "2026-03-04T12:01:02.5Z"),
        ("E0304 12:02:03.000004 1 a.go:1] e", "2026-03-04T12:02:03.000004Z"),
        ("Mar 04 12:02:04 node-1 kubelet[7]: f", "2026-03-04T12:02:04Z"),
        (r#"{"level":"info","time":"2026-03-04T12:02:05.75Z"}"#, "2026-03-04T12:02:05.75Z"),
    ] {
        assert_eq!(
            reader.read(line, &clock).unwrap().0,
            time.parse::<jiff::Timestamp>().unwrap().as_nanosecond() as i64
        );
    }
    assert_eq!(reader.read("took 00:00:05", &clock), None);
}
