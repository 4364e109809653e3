//! One line of a log: the runtime's prefix, its time, and the host of a journal entry.

use std::borrow::Cow;

use bstr::ByteSlice;
use jiff::civil::DateTime;

use crate::model::{Stamp, Time};
use crate::parse::lines::split_word;

fn starts_with_date(line: &[u8]) -> bool {
    matches!(
        line,
        [
            b'0'..=b'9',
            _,
            _,
            b'0'..=b'9',
            b'-' | b'/',
            b'0' | b'1',
            _,
            b'-' | b'/',
            _,
            b'0'..=b'9',
            b'T' | b' ',
            _,
            _,
            b':',
            _,
            _,
            b':',
            _,
            _,
            ..
        ]
    )
}

/// What the container wrote: the line less the time that `--timestamps` or the runtime put before it, and CRI's tags.
pub fn message(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if !starts_with_date(line) || line[10] != b'T' {
        return line;
    }
    // Runtimes write nine digits of a second, which can be checked at once.
    let is_fraction = |byte: &u8| byte.is_ascii_digit() | (*byte == b'.');
    let zone = match line[19..].first_chunk::<11>() {
        Some([fraction @ .., b'Z' | b'+' | b'-'])
            if fraction.iter().fold(true, |all, byte| all & is_fraction(byte)) =>
        {
            29
        }
        _ => 19 + line[19..].iter().take_while(|byte| is_fraction(byte)).count(),
    };
    match &line[zone..] {
        [b'Z', b' ', rest @ ..] | [b'+' | b'-', _, _, b':', _, _, b' ', rest @ ..] => match rest {
            [b's', b't', b'd', _, _, _, b' ', b'F' | b'P', rest @ ..] => rest.strip_prefix(b" ").unwrap_or(rest),
            _ => rest,
        },
        [b'Z'] => &[],
        _ => line,
    }
}

/// Whether the runtime continues this line in a later record of the same stream.
pub fn is_partial(line: &[u8]) -> bool {
    if line.starts_with(DOCKER) {
        return line.rfind(b"\\n\",").is_none() && line.rfind(b"\\n\"}").is_none();
    }
    let prefix = &line[..line.len().min(48)];
    starts_with_date(line) && (prefix.contains_str(" stdout P ") || prefix.contains_str(" stderr P "))
}

/// How each of Docker's records starts.
const DOCKER: &[u8] = b"{\"log\":";

/// Rewrites Docker's JSON records as CRI's, and joins partial ones. Each line stays at the number at which it started.
pub fn unwrap_records(block: &[u8]) -> Cow<'_, [u8]> {
    #[derive(serde::Deserialize)]
    struct Docker<'a> {
        log: String,
        time: &'a str,
        stream: Option<&'a str>,
    }
    let docker = block.starts_with(DOCKER);
    let cri = block[..block.len().min(48)].contains_str(" std")
        && (block.contains_str("stdout P ") || block.contains_str("stderr P "));
    if !docker && !cri {
        return block.into();
    }
    let mut lines: Vec<Cow<[u8]>> = Vec::new();
    // For standard output and standard error, the line that is not finished. The other may write in between.
    let mut unfinished: [Option<usize>; 2] = [None, None];
    for line in block.lines() {
        let (line, is_unfinished) = match docker.then(|| serde_json::from_slice::<Docker>(line).ok()).flatten() {
            Some(Docker { log, time, stream }) => {
                let stream = if stream == Some("stderr") { "stderr" } else { "stdout" };
                let text = log.trim_end_matches(['\n', '\r']).replace('\n', " ");
                (Cow::from(format!("{time} {stream} F {text}").into_bytes()), !log.ends_with('\n'))
            }
            None => (line.into(), !docker && is_partial(line)),
        };
        let prefix = &line[..line.len() - message(&line).len()];
        let stream = usize::from(prefix.contains_str(" stderr "));
        let start = unfinished[stream].unwrap_or(lines.len());
        match lines.get_mut(start) {
            Some(first_part) => {
                first_part.to_mut().extend(message(&line));
                lines.push(Cow::default());
            }
            None => lines.push(line),
        }
        unfinished[stream] = is_unfinished.then_some(start);
    }
    let mut text = Vec::with_capacity(block.len());
    for line in lines {
        text.extend_from_slice(&line);
        text.push(b'\n');
    }
    text.into()
}

/// Whether the line opens with a date, or with klog's or a journal's header.
pub fn starts_with_stamp(line: &str) -> bool {
    let bytes = line.strip_prefix('[').unwrap_or(line).as_bytes();
    starts_with_date(bytes) || is_klog(line) || syslog(line).is_some()
}

/// The letter of klog's level, at the start of a line or behind a journal's prefix. Most lines of a cluster have one.
pub fn klog_level(message: &[u8]) -> Option<u8> {
    const LONGEST_PREFIX: usize = 140;
    let letter = |text: &[u8]| match text {
        [level @ (b'I' | b'W' | b'E' | b'F'), b'0' | b'1', _, _, b'0'..=b'9', b' ', ..] => Some(*level),
        _ => None,
    };
    letter(message).or_else(|| {
        let process_end = memchr::memchr(b']', &message[..message.len().min(LONGEST_PREFIX)])?;
        letter(message[process_end..].strip_prefix(b"]: ")?)
    })
}

/// The nanoseconds of the first time of day near the start of a line, if it is that exact.
pub fn nanoseconds(line: &str) -> Option<u32> {
    let head = &line.as_bytes()[..line.len().min(200)];
    let is_clock = |text: &[u8]| matches!(text, [b'0'..=b'2', _, b':', b'0'..=b'5', _, b':', b'0'..=b'6', _]);
    let [b'.' | b',', fraction @ ..] = &head[head.windows(8).position(is_clock)? + 8..] else { return None };
    let digits = fraction.iter().take_while(|byte| byte.is_ascii_digit()).chain(std::iter::repeat(&b'0'));
    Some(digits.take(9).fold(0, |number, digit| number * 10 + u32::from(digit - b'0')))
}

pub fn is_klog(line: &str) -> bool {
    matches!(line.as_bytes(), [b'I' | b'W' | b'E' | b'F', b'0' | b'1', _, _, b'0'..=b'9', b' ', ..])
}

/// When a line was written: by its prefix, its klog or journal header, or a time field of JSON or logfmt.
pub fn stamp(line: &str) -> Option<Stamp> {
    let line = line.strip_prefix('[').unwrap_or(line);
    if starts_with_date(line.as_bytes()) {
        return dated(line).map(Stamp::At);
    }
    if let Some(time) = dmesg(line) {
        return Some(Stamp::At(time));
    }
    if is_klog(line) {
        return yearless(line.get(1..3)?.parse().ok()?, line.get(3..5)?, line.get(6..)?);
    }
    if let Some((stamp, _)) = syslog(line) {
        return Some(stamp);
    }
    if let Some(time) = redis(line).or_else(|| after_a_label(line)) {
        return Some(Stamp::At(time));
    }
    let head = &line[..line.floor_char_boundary(200)];
    ["\"ts\":", "\"time\":", "\"timestamp\":", "\"@timestamp\":", "\"$date\":", "time=", "ts=", " t="].iter().find_map(
        |key| {
            let value = head.split_once(key)?.1.trim_start_matches([' ', '"']).split(['"', ' ', ',', '}']).next()?;
            let epoch = || {
                value
                    .parse::<f64>()
                    .ok()
                    .filter(|seconds| (1e9..4e9).contains(seconds))
                    .and_then(|seconds| Time::from_seconds(seconds as i64))
            };
            Time::parse(value).or_else(epoch).map(Stamp::At)
        },
    )
}

/// The time of a line that starts with a date, with the offset that follows it or else in UTC.
fn dated(line: &str) -> Option<Time> {
    let (civil, rest) = line.split_at_checked("2026-03-04 10:42:07".len())?;
    let time = Time::parse(civil)?;
    let after_fraction =
        rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.' || letter == ',');
    let zone = after_fraction.strip_prefix(' ').unwrap_or(after_fraction);
    let offset = match zone.strip_prefix(['+', '-']) {
        Some(digits) => digits.split(|letter: char| !letter.is_ascii_digit() && letter != ':').next()?.replace(':', ""),
        None => return Some(time),
    };
    // PostgreSQL writes whole hours as `+02`, and some loggers put ` - ` before the message.
    let (Some(Ok(hours @ 0..=14)), 2 | 4) = (offset.get(..2).map(str::parse::<i64>), offset.len()) else {
        return Some(time);
    };
    let seconds = hours * 3600 + offset[2..].parse::<i64>().unwrap_or(0) * 60;
    Some(time.plus(if zone.starts_with('+') { -seconds } else { seconds }))
}

/// `1:M 04 Mar 2026 10:42:07.123`.
fn redis(line: &str) -> Option<Time> {
    let (process, rest) = split_word(line);
    process.split_once(':').filter(|(id, role)| role.len() == 1 && id.parse::<u32>().is_ok())?;
    Time::from_civil(DateTime::strptime("%d %b %Y %T", rest.get(.."04 Mar 2026 10:42:07".len())?).ok()?)
}

/// Some loggers put the level or a name first: `ERROR 2026-03-04 10:42:07`, `E, [2026-03-04T10:42:07`.
fn after_a_label(line: &str) -> Option<Time> {
    const LONGEST_LABEL: usize = 12;
    let space = line.bytes().take(LONGEST_LABEL).position(|byte| byte == b' ')?;
    let rest = line[space..].trim_start_matches([' ', '[']);
    starts_with_date(rest.as_bytes()).then(|| dated(rest))?
}

/// `dmesg -T` writes `[Wed Mar  4 10:42:07 2026]`. The bracket before it is already gone.
fn dmesg(line: &str) -> Option<Time> {
    let (date, rest) = line.split_at_checked("Wed Mar  4 10:42:07 2026".len())?;
    if !rest.starts_with(']') {
        return None;
    }
    Time::from_civil(DateTime::strptime("%b %e %T %Y", date.get("Wed ".len()..)?).ok()?)
}

/// The seconds since boot with which the kernel's own buffer starts a line: `[ 6240.601626]`.
pub fn uptime(line: &str) -> Option<i64> {
    let (seconds, rest) = line.strip_prefix('[')?.trim_start().split_once('.')?;
    (rest.as_bytes().get(6) == Some(&b']')).then(|| seconds.parse().ok())?
}

fn yearless(month: i8, day: &str, clock: &str) -> Option<Stamp> {
    let field = |at: usize| clock.get(at..at + 2)?.parse().ok();
    DateTime::new(2000, month, day.parse().ok()?, field(0)?, field(3)?, field(6)?, 0).ok().map(Stamp::Yearless)
}

/// `Mar 04 10:42:07`, and what follows. journalctl writes the month in the node's language.
fn syslog(line: &str) -> Option<(Stamp, &str)> {
    const MONTHS: [&[&str]; 12] = [
        &["jan", "ene", "gen", "1月"],
        &["feb", "fév", "fev", "2月"],
        &["mar", "mär", "mrz", "mrt", "3月"],
        &["apr", "avr", "abr", "4月"],
        &["may", "mai", "mag", "mei", "5月"],
        &["jun", "juin", "giu", "6月"],
        &["jul", "juil", "lug", "7月"],
        &["aug", "aoû", "ago", "8月"],
        &["sep", "set", "9月"],
        &["oct", "okt", "ott", "out", "10月"],
        &["nov", "11月"],
        &["dec", "dez", "déc", "dic", "12月"],
    ];
    // Most lines that come here are no journal's, and have no clock this near their start.
    const BEFORE_THE_CLOCK: usize = 24;
    let is_a_clock = |text: &[u8]| matches!(text, [b' ' | b'\t', b'0'..=b'2', _, b':']);
    if !line.trim_start().as_bytes().windows(4).take(BEFORE_THE_CLOCK).any(is_a_clock) {
        return None;
    }
    let (month, rest) = split_word(&line[..line.floor_char_boundary(200)]);
    let (day, rest) = split_word(rest);
    let (clock, rest) = split_word(rest);
    let month = (day.len() <= 2 && clock.as_bytes().get(2) == Some(&b':')).then(|| month.to_lowercase())?;
    let number = MONTHS.iter().position(|names| names.iter().any(|name| month.starts_with(name)))?;
    Some((yearless(number as i8 + 1, day, clock)?, rest))
}

/// The host of a journal or syslog line: `<time> <host> <unit>[<pid>]: ...`.
pub fn journal_host(line: &str) -> Option<&str> {
    /// A logger puts its level where a journal has the host: `<time> error pool[3]: ...`.
    const LEVELS: [&str; 12] =
        ["trace", "debug", "verbose", "info", "notice", "warn", "warning", "err", "error", "crit", "critical", "fatal"];
    let rest = if starts_with_date(line.as_bytes()) { split_word(line).1 } else { syslog(line)?.1 };
    let (host, rest) = split_word(rest);
    let unit = split_word(rest).0;
    let is_host =
        host.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-' || byte == b'.');
    let process = unit.strip_suffix("]:").and_then(|unit| unit.split_once('['));
    let is_unit = process.is_some_and(|(name, id)| !name.is_empty() && id.parse::<u32>().is_ok()) || unit == "kernel:";
    (is_host && is_unit && !LEVELS.contains(&host)).then_some(host)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_gives_its_time() {
        let noon = Time::parse("2026-03-04T12:00:00Z");
        for line in [
            "2026-03-04T14:00:00.123+02:00 stderr F boom",
            "2026/03/04 12:00:00 boom",
            "2026-03-04 14:00:00+02:00 boom",
            "2026-03-04 08:30:00,123 -0330 boom",
            "2026-03-04 14:00:00.123 +02 [7] LOG: boom",
            "2026-03-04 12:00:00 - 12 tries",
            "[Wed Mar  4 12:00:00 2026] boom",
            "1:M 04 Mar 2026 12:00:00.123 # boom",
            "E, [2026-03-04T12:00:00.000001 #1] ERROR -- : boom",
            r#"{"t":{"$date":"2026-03-04T12:00:00.123+00:00"},"s":"E"}"#,
            "E0304 12:00:00.000001       1 main.go:1] boom",
            "Mär 04 12:00:00 node-1 kubelet[7]: boom",
            r#"{"level":"warn","ts":1772625600.5,"msg":"boom"}"#,
            r#"time="2026-03-04T12:00:00Z" level=error"#,
        ] {
            assert_eq!(stamp(line).and_then(|stamp| stamp.near(noon)), noon, "{line}");
        }
    }

    #[test]
    fn a_level_is_no_host() {
        assert_eq!(journal_host("2026-03-04T12:00:00Z node-1 kubelet[7]: up"), Some("node-1"));
        assert_eq!(journal_host("2026-03-04T12:00:00Z error [db]: down"), None);
        assert_eq!(journal_host("2026-03-04T12:00:00Z warn pool[3]: slow"), None);
    }

    #[test]
    fn the_other_stream_does_not_cut_into_a_record() {
        let cri = ["stdout P a", "stderr F other", "stdout F b"].map(|rest| format!("2026-03-04T12:00:00Z {rest}\n"));
        let block = cri.concat();
        assert_eq!(
            unwrap_records(block.as_bytes()).lines().map(message).collect::<Vec<_>>(),
            [&b"ab"[..], b"other", b""]
        );
    }

    #[test]
    fn partial_records_are_joined_on_their_first_line() {
        let cri =
            "2026-03-04T12:00:00Z stdout P ab\n2026-03-04T12:00:00Z stdout F cd\n2026-03-04T12:00:01Z stdout F e\n";
        let docker = [("ab", 0), ("cd\\n", 0), ("e\\n", 1)]
            .map(|(log, second)| format!("{{\"log\":\"{log}\",\"time\":\"2026-03-04T12:00:0{second}Z\"}}\n"));
        for block in [cri, &docker.concat()] {
            let text = unwrap_records(block.as_bytes());
            assert_eq!(text.lines().map(message).collect::<Vec<_>>(), [&b"abcd"[..], b"", b"e"]);
        }
    }
}
