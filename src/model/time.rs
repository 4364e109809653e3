//! Points in time, and the ways in which dumps spell them.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroI64;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A point in time, to the second. It prints as RFC 3339 in UTC.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(NonZeroI64);

/// Added to the seconds of a time. No valid time is then zero, so an optional one takes no more room.
const SHIFT: i64 = 1 << 40;

impl fmt::Debug for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Time {
    /// Reads RFC 3339, the dates of `kubectl describe`, Go's default format and that of `date`.
    /// A time with no zone is UTC. Go's zero time and the epoch stand for "never", and read as nothing.
    pub fn parse(text: &str) -> Option<Time> {
        let text = text.trim();
        let in_any_form =
            || Time::from_seconds(text.parse::<Timestamp>().ok().or_else(|| parse_other(text))?.as_second());
        parse_usual(text).or_else(in_any_form).filter(|time| time.seconds() > 0)
    }

    /// The time this many seconds after the epoch.
    pub fn from_seconds(seconds: i64) -> Option<Time> {
        Timestamp::from_second(seconds).ok()?;
        NonZeroI64::new(seconds + SHIFT).map(Time)
    }

    /// Seconds since the epoch.
    pub fn seconds(self) -> i64 {
        self.0.get() - SHIFT
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.seconds()).expect("it was in range when it was made")
    }

    /// Seconds from `earlier` to this time.
    pub fn since(self, earlier: Time) -> i64 {
        self.seconds() - earlier.seconds()
    }

    pub(crate) fn plus(self, seconds: i64) -> Time {
        Time::from_seconds(self.seconds().saturating_add(seconds)).unwrap_or(self)
    }

    pub(crate) fn from_civil(civil: DateTime) -> Option<Time> {
        Time::from_seconds(Offset::UTC.to_timestamp(civil).ok()?.as_second())
    }
}

/// `2026-03-04T10:42:07`, alone or with `Z`. Nearly every time in a dump is so, and a general parser takes far longer.
fn parse_usual(text: &str) -> Option<Time> {
    let bytes = text.strip_suffix('Z').unwrap_or(text).as_bytes();
    let &[c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2, b'T' | b' ', h1, h2, b':', n1, n2, b':', s1, s2] = bytes else {
        return None;
    };
    let pair = |tens: u8, ones: u8| {
        (tens.is_ascii_digit() && ones.is_ascii_digit()).then(|| ((tens - b'0') * 10 + (ones - b'0')) as i8)
    };
    let year = i16::from(pair(c1, c2)?) * 100 + i16::from(pair(y1, y2)?);
    Time::from_civil(
        DateTime::new(year, pair(m1, m2)?, pair(d1, d2)?, pair(h1, h2)?, pair(n1, n2)?, pair(s1, s2)?, 0).ok()?,
    )
}

fn parse_other(text: &str) -> Option<Timestamp> {
    let words: Vec<&str> = text.split_whitespace().take(7).collect();
    if let [date, time, offset, ..] = words[..]
        && let Ok(exact) = format!("{date}T{time}{offset}").parse()
    {
        return Some(exact);
    }
    if words.len() == 6 {
        // The weekday is left out: it may be translated, or wrong in an edited paste.
        let dated = words[1..].join(" ");
        if let Ok(exact) = Timestamp::strptime("%d %b %Y %T %z", &dated) {
            return Some(exact);
        }
        let formats = ["%b %d %T UTC %Y", "%b %d %T GMT %Y", "%d %b %Y %T UTC", "%d %b %Y %T GMT"];
        let civil = formats.iter().find_map(|format| DateTime::strptime(format, &dated).ok())?;
        return Offset::UTC.to_timestamp(civil).ok();
    }
    let civil = text.trim_end_matches(" UTC").replacen('/', "-", 2).parse().ok()?;
    Offset::UTC.to_timestamp(civil).ok()
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.timestamp().fmt(formatter)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = [0; 32];
        let mut rest = &mut text[..];
        let printer = jiff::fmt::temporal::DateTimePrinter::new();
        printer
            .print_timestamp(&self.timestamp(), jiff::fmt::StdIoWrite(&mut rest))
            .map_err(serde::ser::Error::custom)?;
        let length = 32 - rest.len();
        serializer.serialize_str(str::from_utf8(&text[..length]).map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        let text = String::deserialize(deserializer)?;
        let wrong = || serde::de::Error::custom(format!("{text:?} is not a date: write it as 2026-03-04"));
        Time::parse(&text).ok_or_else(wrong)
    }
}

impl schemars::JsonSchema for Time {
    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "format": "date-time"})
    }
}

/// A time as the dump gives it, before the capture time is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stamp {
    /// Seconds before the capture, as in kubectl's tables.
    Ago(i64),
    /// klog and journals give no year or zone. The year held here is a leap year, and means nothing.
    Yearless(DateTime),
    At(Time),
}

impl Stamp {
    /// The time, if `reference` is enough to tell: a missing year is the one that lands nearest to it.
    pub fn near(self, reference: Option<Time>) -> Option<Time> {
        match self {
            Stamp::At(time) => Some(time),
            Stamp::Ago(_) => None,
            Stamp::Yearless(civil) => {
                let reference = reference?;
                let year = Offset::UTC.to_datetime(reference.timestamp()).year();
                let dated = |year| Time::from_civil(civil.with().year(year).build().ok()?);
                (year - 1..=year + 1).filter_map(dated).min_by_key(|time| time.since(reference).abs())
            }
        }
    }
}

const UNITS: [(char, i64); 5] = [('y', 365 * 86_400), ('d', 86_400), ('h', 3600), ('m', 60), ('s', 1)];

/// Seconds in an age as kubectl prints it, such as `3d4h`.
pub fn parse_age(text: &str) -> Option<i64> {
    let mut total = 0i64;
    for part in text.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let (digits, unit) = UNITS.iter().find_map(|(letter, unit)| Some((part.strip_suffix(*letter)?, unit)))?;
        total = total.checked_add(i64::from(digits.parse::<u32>().ok()?) * unit)?;
    }
    (!text.is_empty()).then_some(total)
}

/// An age in its largest sensible unit: `90s`, `14m`, `3d`.
pub fn format_age(seconds: i64) -> String {
    let (letter, unit) = UNITS.into_iter().find(|(_, unit)| seconds >= unit * 2).unwrap_or(('s', 1));
    format!("{}{letter}", seconds / unit)
}

/// An age as kubectl prints it: in two units while the smaller still matters, as `3m20s`, and then in one, as `14m`.
pub fn format_age_as_kubectl(seconds: i64) -> String {
    const MINUTE: i64 = 60;
    const HOUR: i64 = 60 * MINUTE;
    const DAY: i64 = 24 * HOUR;
    const YEAR: i64 = 365 * DAY;
    /// Below each bound: the position of the larger unit, and whether the next smaller one follows it.
    const STEPS: [(i64, usize, bool); 8] = [
        (2 * MINUTE, 4, false),
        (10 * MINUTE, 3, true),
        (3 * HOUR, 3, false),
        (8 * HOUR, 2, true),
        (2 * DAY, 2, false),
        (8 * DAY, 1, true),
        (2 * YEAR, 1, false),
        (8 * YEAR, 0, true),
    ];
    // A collector takes a while, so an object may be younger than the recorded time.
    let seconds = seconds.max(0);
    let (_, larger, has_smaller) = STEPS.into_iter().find(|(bound, ..)| seconds < *bound).unwrap_or((0, 0, false));
    let (letter, unit) = UNITS[larger];
    let mut age = format!("{}{letter}", seconds / unit);
    if has_smaller {
        let (smaller_letter, smaller_unit) = UNITS[larger + 1];
        let rest = seconds % unit / smaller_unit;
        if rest > 0 {
            age.push_str(&format!("{rest}{smaller_letter}"));
        }
    }
    age
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_instant() {
        for text in [
            "2026-03-04T10:42:07Z",
            "2026-03-04t10:42:07.5z",
            "2026-03-04T12:42:07+02:00",
            "2026-03-04 07:42:07.91501602 -0300 -03 m=+1.65",
            "Wed, 04 Mar 2026 18:42:07 +0800",
            "Wed Mar  4 10:42:07 UTC 2026",
            "2026-03-04 10:42:07",
            "2026/03/04 10:42:07",
        ] {
            assert_eq!(
                Time::parse(text).map(|time| time.to_string()).as_deref(),
                Some("2026-03-04T10:42:07Z"),
                "{text}"
            );
        }
    }

    #[test]
    fn never_is_not_a_time() {
        for text in ["Mon, 01 Jan 0001 00:00:00 +0000", "1970-01-01T00:00:00Z", "null", ""] {
            assert_eq!(Time::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_missing_year_allows_for_new_year() {
        let stamp = Stamp::Yearless(jiff::civil::datetime(2000, 12, 31, 23, 0, 0, 0));
        assert_eq!(stamp.near(Time::parse("2026-01-01T01:00:00Z")), Time::parse("2025-12-31T23:00:00Z"));
    }

    #[test]
    fn kubectls_ages_drop_the_smaller_unit_as_they_grow() {
        for age in ["119s", "2m", "9m59s", "179m", "3h1m", "47h", "2d1h", "729d", "2y1d", "9y"] {
            assert_eq!(format_age_as_kubectl(parse_age(age).unwrap()), age);
        }
        assert_eq!(format_age_as_kubectl(630), "10m");
    }

    #[test]
    fn ages() {
        assert_eq!(parse_age("2d3h"), Some(183_600));
        assert_eq!([parse_age("<unknown>"), parse_age("12"), parse_age("")], [None; 3]);
    }
}

#[test]
fn the_shortcut_reads_a_time_as_the_library_does_or_not_at_all() {
    for text in ["2026-03-04T10:42:07Z", "2024-02-29T23:59:59Z"] {
        assert_eq!(parse_usual(text).map(Time::timestamp), Some(text.parse().unwrap()));
    }
    for text in ["2026-02-30T10:42:07Z", "2026-03-04T10:42:07+02:00", "2026-03-04T10:4x:07Z"] {
        assert_eq!(parse_usual(text), None);
    }
}
