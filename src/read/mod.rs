//! Reads every input once, in parallel: objects are parsed and logs are scanned as they pass.

mod feed;

use std::io::{self, Read};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use bstr::ByteSlice;
use rayon::Scope;

use crate::input::{self, Entry, Input, Sink};
use crate::layout::{self, Place, Row};
use crate::model::{File, FileRow, Gap, GapKind, Limits, LogOwner, Text, Time};
use crate::parse::{self, Context, Parsed, Shape, Side, log_line};
use crate::rules::RuleSet;
use crate::scan::{Log, LogScan, Scanner, Window};
use feed::Feed;

/// Bytes that may wait for a thread. Past that, whoever reads does the work itself, so memory stays bounded.
const QUEUE: usize = 6 << 20;
/// `kubectl cluster-info dump` puts each log between these.
const LOG_START: &str = "==== START logs for ";
const LOG_END: &str = "==== END logs for ";

/// How much has been read so far. Watch it from another thread to show progress.
#[derive(Debug, Default)]
pub struct Progress {
    /// Files opened.
    pub files: AtomicU64,
    /// Bytes of text, after decompression.
    pub bytes: AtomicU64,
}

pub struct Settings<'a> {
    pub rules: &'a RuleSet,
    pub limits: &'a Limits,
    pub window: Window,
    /// Keep every field of every object.
    pub whole: bool,
    pub side: Side,
    pub progress: &'a Progress,
}

/// A collector's own word on when it ran.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub time: Time,
    /// A time in a bundle's name may be in any zone.
    pub in_name: bool,
    pub origin: String,
    pub input: usize,
}

/// All that the inputs held, in no particular order.
#[derive(Default)]
pub struct Dump {
    pub parsed: Parsed,
    pub logs: Vec<Log>,
    pub records: Vec<Record>,
    pub files: Vec<FileRow>,
}

struct Reader<'a> {
    settings: &'a Settings<'a>,
    shape: Shape,
    /// The kinds that rules name.
    kinds: foldhash::HashSet<&'a str>,
    scanner: OnceLock<Scanner<'a>>,
    queued: AtomicUsize,
    dump: Mutex<Dump>,
    scans: Mutex<Vec<Arc<LogScan>>>,
}

pub fn read(inputs: &[Input], settings: &Settings) -> Dump {
    let fields = settings.rules.all().iter().flat_map(|rule| rule.fields());
    let shape = Shape::of_objects(fields.chain(settings.whole.then_some("")));
    let (scanner, queued, dump, scans) = Default::default();
    let kinds = settings.rules.specs().flat_map(|rule| &rule.kinds).map(String::as_str).collect();
    let reader = Reader { settings, shape, kinds, scanner, queued, dump, scans };
    rayon::scope(|scope| {
        for (position, input) in inputs.iter().enumerate() {
            let reader = &reader;
            scope.spawn(move |scope| input::read(scope, input, position, reader));
        }
    });
    let mut dump = std::mem::take(&mut *lock(&reader.dump));
    dump.logs = lock(&reader.scans).drain(..).filter_map(Arc::into_inner).map(LogScan::finish).collect();
    dump
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no task panics")
}

impl<'scope, 'a: 'scope> Sink<'scope> for &'scope Reader<'a> {
    type Place = Place;

    fn limits(self) -> &'scope Limits {
        self.settings.limits
    }

    fn wants(self, file: &File) -> Option<Place> {
        Some(layout::classify(&file.path)).filter(|place| match place.row {
            Row::Skip => false,
            Row::Bulky(kind) => self.settings.whole || self.kinds.contains(kind),
            _ => true,
        })
    }

    fn gap(self, gap: Gap) {
        lock(&self.dump).parsed.gaps.push(gap);
    }

    fn text(
        self,
        scope: &Scope<'scope>,
        Entry { file, place, size }: Entry<Place>,
        text: &mut dyn Read,
    ) -> io::Result<()> {
        self.settings.progress.files.fetch_add(1, Relaxed);
        let mut feed = Feed::new(text, size);
        self.note_time(&file, &place, feed.held());
        let head = feed.held()[..feed.held().len().min(if place.row == Row::Sections { 16 << 10 } else { 512 })]
            .to_str_lossy();
        let failure = || Text::new(&head.split_whitespace().take(40).collect::<Vec<_>>().join(" "));
        match place.row {
            Row::Failure => {
                self.gap(Gap::new(GapKind::Missing, &file.path, format!("the collector failed here: {}", failure())))
            }
            Row::Patch => self.gap(Gap::new(
                GapKind::Missing,
                &file.path,
                "later changes were not applied, so the object beside this file may be stale",
            )),
            _ if place.is_log() => self.log(scope, &file, place.owner, &mut feed, None)?,
            _ if is_binary(&head) => self.binary(&file, &head),
            Row::CaptureTime if !file.named => {}
            Row::Sections
                if !file.is_named_as_objects()
                    && !head.contains(LOG_START)
                    && !parse::holds_objects(&head, file.name().contains(".log")) =>
            {
                self.log(scope, &file, place.owner, &mut feed, None)?;
            }
            _ => self.sections(scope, &file, &place, &mut feed)?,
        }
        feed.error.map_or(Ok(()), Err)
    }
}

/// A crash leaves a run of NULs in a text file. Binary data has many, or other control characters too.
fn is_binary(head: &str) -> bool {
    let head = &head.as_bytes()[..head.len().min(512)];
    let runs = head.chunk_by(|a, b| a == b).filter(|run| run[0] == 0).count();
    runs > 2 || runs > 0 && (!head.contains(&b'\n') || head.iter().any(|byte| matches!(byte, 1..=8 | 14..=26)))
}

impl<'scope, 'a: 'scope> Reader<'a> {
    /// Runs a job on another thread if its reader has more to read and the queue has room. For a plain file the queue
    /// is short, since text is scanned faster while it is still in the cache. An archive's reader is the bottleneck.
    fn run(
        &'scope self,
        scope: &Scope<'scope>,
        bytes: usize,
        (file, feed): (&File, &Feed),
        job: impl FnOnce() + Send + 'scope,
    ) {
        self.settings.progress.bytes.fetch_add(bytes as u64, Relaxed);
        let packed = file.path.contains('!');
        let room = if packed { QUEUE } else { rayon::current_num_threads() * feed::BLOCK };
        if !packed && feed.is_spent() || self.queued.load(Relaxed) > room || rayon::current_num_threads() == 1 {
            return job();
        }
        self.queued.fetch_add(bytes, Relaxed);
        scope.spawn(move |_| {
            job();
            self.queued.fetch_sub(bytes, Relaxed);
        });
    }

    fn note_time(&self, file: &File, place: &Place, head: &[u8]) {
        let named =
            layout::segments(&file.path).filter_map(|segment| Some((layout::time_in_name(segment)?, true, segment)));
        let recorded = (place.row == Row::CaptureTime).then(|| layout::recorded_time(&head.to_str_lossy())).flatten();
        for (time, in_name, origin) in named.chain(recorded.map(|time| (time, false, file.name()))) {
            let (record, records) =
                (Record { time, in_name, origin: origin.to_owned(), input: file.input }, &mut lock(&self.dump).records);
            if records.last() != Some(&record) {
                records.push(record);
            }
        }
    }

    /// Bundles hold binaries that are no loss. One that was named, or that should have been text, is.
    fn binary(&self, file: &File, head: &str) {
        let nuls = head.bytes().take(64).filter(|byte| *byte == 0).count();
        if (28..=32).contains(&nuls) && !head.bytes().take(64).any(|byte| (1..9).contains(&byte)) {
            self.gap(Gap::new(
                GapKind::Refused,
                &file.path,
                "it looks like UTF-16 with no byte order mark: save it as UTF-8",
            ));
        } else if file.named || file.is_named_as_objects() {
            self.gap(Gap::new(GapKind::Damaged, &file.path, "it is binary data, not text or a known archive"));
        }
    }

    fn scan(&self, file: &Arc<File>, owner: LogOwner, line: usize) -> Arc<LogScan> {
        let scan = Arc::new(LogScan::new(file.clone(), owner, line));
        lock(&self.scans).push(scan.clone());
        scan
    }

    fn add_lines(&self, scan: &LogScan, block: &[u8], lines: Range<usize>, last: bool) {
        let scanner =
            self.scanner.get_or_init(|| Scanner::new(self.settings.rules, |source| source.starts_with("log")));
        scan.add(scanner, self.settings.window, block, lines, last);
    }

    fn log(
        &'scope self,
        scope: &Scope<'scope>,
        file: &Arc<File>,
        owner: LogOwner,
        feed: &mut Feed,
        end: Option<&str>,
    ) -> io::Result<()> {
        let (mut piece, mut last) = feed.lines(end, self.settings.limits)?;
        let opening = piece.bytes.lines().find(|line| !line.starts_with(b"Defaulted container")).unwrap_or_default();
        if last && count_filled(&piece.bytes) <= 3 && log_line::is_kubectl_error(&opening.to_str_lossy()) {
            self.gap(Gap::new(GapKind::Missing, &file.path, format!("it holds only an error: {}", opening.as_bstr())));
            return Ok(());
        }
        let scan = self.scan(file, owner, piece.lines.start);
        loop {
            let scan = scan.clone();
            self.run(scope, piece.bytes.len(), (file, feed), move || {
                self.add_lines(&scan, &piece.bytes, piece.lines, last)
            });
            if last {
                return Ok(());
            }
            (piece, last) = feed.lines(end, self.settings.limits)?;
        }
    }

    /// Documents, with any logs that stand between them.
    fn sections(
        &'scope self,
        scope: &Scope<'scope>,
        file: &Arc<File>,
        place: &Place,
        feed: &mut Feed,
    ) -> io::Result<()> {
        loop {
            let text = feed.document(LOG_START, self.settings.limits)?;
            let (own_file, own_place) = (file.clone(), place.clone());
            self.run(scope, text.bytes.len(), (file, feed), move || {
                self.document(&own_file, &own_place, &text.bytes, text.lines.start)
            });
            if feed.is_spent() {
                return Ok(());
            }
            let title = feed.take_line();
            let title = title.to_str_lossy();
            let words: Vec<&str> = title.split_whitespace().collect();
            let after = |word| words.iter().position(|known| *known == word).and_then(|at| words.get(at + 1)).copied();
            let (namespace, pod) = words
                .iter()
                .find_map(|word| word.split_once('/'))
                .map(|(namespace, pod)| (namespace.into(), pod.into()))
                .unzip();
            let owner =
                LogOwner { namespace, pod, container: after("container").map(String::from), ..LogOwner::default() };
            self.log(scope, file, owner, feed, Some(LOG_END))?;
            feed.take_line();
        }
    }

    fn document(&self, file: &Arc<File>, place: &Place, text: &[u8], line: usize) {
        let text = text.to_str_lossy();
        let context =
            Context { file, place, shape: &self.shape, limits: self.settings.limits, side: self.settings.side };
        let mut parsed = Parsed::default();
        if matches!(place.row, Row::EtcdHealth | Row::EtcdAlarms | Row::Alerts) {
            match parse::health_files::read(&text, &context) {
                Ok(objects) => parsed.objects = objects,
                Err(error) => parsed.gaps.push(Gap::new(
                    GapKind::Missing,
                    &file.path,
                    format!("it does not hold the expected JSON: {error}"),
                )),
            }
        } else {
            parsed = parse::parse(&text, line, &context);
        }
        let loose = std::mem::take(&mut parsed.loose);
        let empty = parsed.objects.is_empty()
            && parsed.events.is_empty()
            && parsed.listings.is_empty()
            && parsed.gaps.is_empty();
        if empty
            && (!loose.is_empty() || line == 1 && text.trim().is_empty())
            && file.is_named_as_objects()
            && (matches!(place.row, Row::List)
                || file.name().split('.').next().and_then(crate::model::kinds::by_word).is_some())
        {
            parsed.gaps.push(Gap::new(GapKind::Damaged, &file.path, "its name promises objects, but it holds none"));
        }
        for loose in loose {
            self.add_lines(
                &self.scan(file, loose.owner, loose.line),
                loose.text.as_bytes(),
                loose.line..loose.end_line,
                true,
            );
        }
        lock(&self.dump).parsed.append(parsed);
    }
}

fn count_filled(text: &[u8]) -> usize {
    text.lines().filter(|line| !line.is_empty()).take(10).count()
}
