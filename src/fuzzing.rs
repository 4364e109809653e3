//! What the fuzz targets and the property tests assert. Each function panics if its property does not hold.

use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;

use crate::layout::Place;
use crate::model::{File, Limits, LogOwner, Masked, Text};
use crate::parse::record::bounds;
use crate::parse::{self, Context, Shape, Side, WHOLE, log_line, yaml};
use crate::rules::{Logs, TextSource};
use crate::scan::{Log, LogScan, Scanner, Sought, Tally, Window};
use crate::{Format, Input, Options, RuleSet};

static RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::builtin);
static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::of_objects([]));

fn file() -> Arc<File> {
    Arc::new(File::alone("input"))
}

/// Whatever the fast YAML reader accepts, the library reads the same way. Returns whether it accepted the text.
///
/// Only the library refuses control characters, and takes some rare ones for line breaks. The reader is also
/// allowed to skip over a bad escape in a field that nobody wants.
pub fn yaml_agrees(text: &str) -> bool {
    let unusual = |letter: char| {
        letter.is_control() && letter != '\n' && letter != '\t'
            || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(letter)
    };
    let limits = Limits { max_depth: 120, max_aliases: u64::MAX, ..Limits::default() };
    if text.contains(unusual) || yaml::check(text, &limits).is_err() {
        return false;
    }
    let Some(whole) = yaml::fast(text, 1, &WHOLE, &limits) else { return false };
    assert_eq!(Ok(whole), yaml::library(text, 1, &WHOLE, &limits).map_err(|error| error.to_string()), "{text:?}");
    assert_eq!(yaml::fast(text, 1, &SHAPE, &limits), yaml::library(text, 1, &SHAPE, &limits).ok(), "{text:?}");
    true
}

/// Every span that the masker finds lies in the text, and what it shows of any line has no control code.
pub fn masks(text: &str) {
    let spans = crate::mask::find(text);
    assert!(spans.is_sorted_by(|a, b| a.end < b.start) && spans.iter().all(|span| span.end <= text.len()), "{text:?}");
    assert!(!Text::new(text).contains(char::is_control), "{text:?}");
    assert_eq!(Masked::new(text).lines().count(), text.split('\n').count());
}

/// The lines make records in their own order, and each can be put into words.
pub fn makes_records(text: &str) {
    let records = parse::record::parse((1..).zip(text.lines()));
    assert!(records.is_sorted_by_key(|record| record.start()), "{text:?}");
    for record in &records {
        assert!(record.telling_line().number >= record.start(), "{text:?}");
        record.summary();
    }
}

/// A text is cut only between lines, and the items that are read ahead of a list's end are whole ones of the text.
pub fn cuts(bytes: &[u8]) {
    parse::may_hold_more_than_a_log(bytes);
    parse::can_end_here(bytes);
    assert!(
        crate::read::whole_records(bytes).is_none_or(|end| end == 0 || bytes[end - 1] == b'\n'),
        "{:?}",
        bytes.as_bstr()
    );
    let (file, place, limits) = (file(), Place::default(), Limits::default());
    let read = parse::first_items(bytes, bytes.len() / 2, 1, &context(&file, &place, &limits), &mut Default::default());
    if let Some((parsed, taken)) = read {
        assert!(parsed.gaps.is_empty() && taken.end <= bytes.len(), "{:?}", bytes.as_bstr());
    }
}

fn context<'a>(file: &'a Arc<File>, place: &'a Place, limits: &'a Limits) -> Context<'a> {
    Context { file, place, shape: &SHAPE, verbatim: None, limits, side: Side::New, is_cut_short: false }
}

/// The text parses, and everything found in it points at one of its lines.
pub fn parses(text: &str) {
    let (file, place, limits) = (file(), Place::default(), Limits::default());
    let parsed = parse::parse(text, 1, &context(&file, &place, &limits), &mut Default::default());
    let lines = 1..=1 + text.matches(['\n', '\r']).count();
    let sources =
        parsed.objects.iter().map(|object| &object.source).chain(parsed.events.iter().map(|event| &event.source));
    assert!(sources.map(|source| source.line).all(|line| lines.contains(&line)), "{text:?}");
}

/// The whole analysis runs, and its reports hold no control code.
pub fn analyses(bytes: &[u8]) {
    let input = Input::Bytes { name: "input".into(), bytes: bytes.into() };
    let Ok(report) = crate::analyze(&[input], &RULES, &Options::default()) else { return };
    for format in [Format::Summary, Format::Markdown, Format::Csv] {
        let mut text = Vec::new();
        report.write(format, &mut text).expect("a report can be written");
        assert!(text.chars().all(|letter| letter == '\n' || !letter.is_control()));
    }
}

/// The scanner counts what running every regex on every line or record counts.
pub fn scan_agrees(scanner: &Scanner, log: &[u8]) {
    let scan = LogScan::new(Log::new(file(), LogOwner::default(), 1), true);
    scan.add(scanner, Window::default(), log, 1..1 + parse::lines::count_lines(log));
    let (scanned, unwrapped) = (scan.finish(scanner.rules), log_line::unwrap_records(log));
    let plain = parse::strip_colours(&unwrapped);
    scanned.last_stamp();
    log_line::journal_host(&plain.to_str_lossy());
    let stored: Vec<&[u8]> =
        plain.lines_with_terminator().map(|line| line.strip_suffix(b"\n").unwrap_or(line)).collect();
    let lines: Vec<Vec<u8>> = stored.iter().map(|line| log_line::message(line).to_vec()).collect();
    let records = stored.chunk_by(|above, line| bounds::continues(above, line));
    let records: Vec<Vec<u8>> = records.map(|lines| bounds::text(&lines.join(&b'\n')).into_owned()).collect();
    for Sought { rule, pattern, .. } in scanner.sought.iter().filter(|sought| sought.step.is_none()) {
        if pattern.sources.iter().filter_map(TextSource::logs).all(|logs| matches!(logs, Logs::Node | Logs::NodeAlone))
        {
            continue;
        }
        let tallies = scanned.tallies.iter().filter(|((of, _), _)| of == rule).map(|(_, tally)| tally);
        let counted: u64 = tallies.flat_map(Tally::hits).map(|(hit, _)| hit.count).sum();
        let texts = if pattern.reads(TextSource::Record) { &records } else { &lines };
        let expected = texts.iter().filter(|text| pattern.is_match(text)).count() as u64;
        assert_eq!(counted, expected, "{:?} on {:?}", pattern.spec, log.as_bstr());
    }
}

/// [`scan_agrees`] for the built-in rules.
pub fn scans(log: &[u8]) {
    static SCANNER: LazyLock<Scanner> = LazyLock::new(|| Scanner::of_logs(&RULES));
    scan_agrees(&SCANNER, log);
}
