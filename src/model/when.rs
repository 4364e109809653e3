//! The bounds that people give to `--since` and `--until`.

use std::str::FromStr;

use super::{Time, parse_age};

#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub enum When {
    At(Time),
    /// Seconds before the capture.
    Before(i64),
    /// A time of day as it was written, with any zone. It is on the day of the capture.
    OnTheDay(String),
}

fn on_day_of(day: Time, clock: &str) -> Option<Time> {
    let day = day.to_string();
    let (hours, rest) = clock.split_once(':')?;
    Time::parse(&format!("{}T{hours:0>2}:{rest}", day.split('T').next()?))
}

impl FromStr for When {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<When, Self::Err> {
        let text = text.trim();
        if let Some(seconds) = parse_age(&text.to_ascii_lowercase()) {
            return Ok(When::Before(seconds));
        }
        if let Some(time) = Time::parse(text) {
            return Ok(When::At(time));
        }
        let any_day = Time::from_seconds(1_000_000_000).and_then(|day| on_day_of(day, text));
        any_day.map(|_| When::OnTheDay(text.to_owned())).ok_or(
            "write a time as 10:42, 2026-03-04, \"2026-03-04 10:42\" or 2026-03-04T10:42:00+02:00, or an age as 2h",
        )
    }
}

impl TryFrom<String> for When {
    type Error = &'static str;

    fn try_from(text: String) -> Result<When, Self::Error> {
        text.parse()
    }
}

impl When {
    pub fn needs_the_capture_time(&self) -> bool {
        !matches!(self, When::At(_))
    }

    fn time(&self, captured: Option<Time>) -> Result<Time, String> {
        let unknown =
            |what: &str| format!("{what} the capture time, which is not known here: give a date and time, or --as-of");
        match self {
            When::At(time) => Ok(*time),
            When::Before(seconds) => Ok(captured.ok_or_else(|| unknown("an age counts back from"))?.plus(-seconds)),
            When::OnTheDay(clock) => captured
                .and_then(|day| on_day_of(day, clock))
                .ok_or_else(|| unknown("a time of day takes its date from")),
        }
    }

    /// The two bounds as times.
    pub fn bounds(
        since: Option<&When>,
        until: Option<&When>,
        captured: Option<Time>,
    ) -> Result<[Option<Time>; 2], String> {
        let start = since.map(|since| since.time(captured)).transpose()?;
        let end = until.map(|until| until.time(captured)).transpose()?;
        // It was meant for the day before, or in another zone. Either way, an empty answer would mislead.
        if let (Some(When::OnTheDay(clock)), Some(captured)) = (since, captured)
            && start > Some(captured)
        {
            return Err(format!(
                "--since {clock} is after the capture at {captured}; times are UTC, and another day needs its date"
            ));
        }
        if end.is_some() && start > end {
            return Err("--since is later than --until".to_owned());
        }
        Ok([start, end])
    }
}

#[test]
fn a_time_of_day_is_on_the_day_of_the_capture() {
    let since = |text: &str| When::bounds(Some(&text.parse()?), None, Time::parse("2026-03-04T10:42:00Z"));
    for text in ["9:05", "09:05:00", "09:05Z", "11:05+02:00", "97m", "2026-03-04 09:05"] {
        assert_eq!(since(text), Ok([Time::parse("2026-03-04T09:05:00Z"), None]), "{text}");
    }
    assert!(since("23:50").unwrap_err().contains("after the capture") && since("25:00").is_err());
}
