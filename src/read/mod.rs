//! Reads every input once, in parallel: objects are parsed and logs are scanned as they pass.
//!
//! Files arrive in any order, so each leaves a [`Reading`]. Once all are in, `settle` gives each its place.

mod content;
mod feed;
mod focus;
mod settle;
mod text;

use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use bstr::ByteSlice;
use rayon::Scope;

use crate::input::{self, Entry, Input, NoText, Sink, spool};
use crate::layout::{self, Place, Roots, Row};
use crate::model::{Extent, File, FileRow, Gap, Limits, LogOwner, Object, Time};
use crate::parse::kubectl_error::{self, Cause, KubectlError};
use crate::parse::{Parsed, Shape};
use crate::rules::RuleSet;
use crate::scan::{Log, LogScan, Scanner, Window};
use content::Content;
pub use feed::whole_records;
use feed::{Feed, Piece};
pub use focus::{Focus, KeptLogs};
use text::TextReader;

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
    pub focus: Focus<'a>,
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

/// All that the inputs held.
#[derive(Default)]
pub struct Dump {
    pub parsed: Parsed,
    /// Objects from an older archive within the dump.
    pub past: Vec<Object>,
    pub logs: Vec<Log>,
    pub records: Vec<Record>,
    pub files: Vec<FileRow>,
    pub roots: Roots,
    /// The focus left some files unopened.
    pub has_unopened_files: bool,
}

/// What one file, or one part of it, gave.
struct Reading {
    file: Arc<File>,
    /// Known already only if the path is a collector's marker.
    place: Option<Place>,
    bytes: u64,
    on_disk: Option<Arc<Path>>,
    /// Where all its text can be read again, in case it turns out to be one log.
    extents: Vec<Extent>,
    content: Content,
    /// Its start shows the state of pods to a reader's eye, whether or not that could be parsed.
    shows_pods: bool,
    parsed: Parsed,
    scans: Vec<Arc<LogScan>>,
    /// Why it could not be read, or not to its end.
    failures: Vec<Gap>,
}

impl Reading {
    fn new(file: Arc<File>, place: Option<Place>, content: Content) -> Reading {
        Reading {
            file,
            place,
            bytes: 0,
            on_disk: None,
            extents: Vec::new(),
            content,
            shows_pods: false,
            parsed: Parsed::default(),
            scans: Vec::new(),
            failures: Vec::new(),
        }
    }
}

type Readings = Vec<Box<Reading>>;

struct Reader<'a> {
    settings: &'a Settings<'a>,
    shape: Shape,
    scanner: OnceLock<Scanner<'a>>,
    queued: AtomicUsize,
    has_unopened_files: AtomicBool,
    /// Each is boxed, since a list of large items is slow to grow and to sort.
    readings: Mutex<Readings>,
}

pub fn read(inputs: &[Input], settings: &Settings) -> Dump {
    let fields = settings.rules.all().iter().flat_map(|rule| rule.fields());
    let Focus { fields: more, diff, .. } = settings.focus;
    let shape = Shape::of_objects(fields.chain(more.iter().copied()).chain(diff.map(|_| "")));
    let (scanner, queued, has_unopened_files, readings) = Default::default();
    let reader = Reader { settings, shape, scanner, queued, has_unopened_files, readings };
    rayon::scope(|scope| {
        for (position, input) in inputs.iter().enumerate() {
            let reader = &reader;
            scope.spawn(move |scope| input::read(scope, input, position, reader));
        }
    });
    let readings = reader.readings.into_inner().expect("no task panics");
    Dump { has_unopened_files: reader.has_unopened_files.into_inner(), ..settle::settle(readings, settings.rules) }
}

impl<'scope, 'a: 'scope> Sink<'scope> for &'scope Reader<'a> {
    type Place = Option<Place>;

    fn limits(self) -> &'scope Limits {
        self.settings.limits
    }

    fn place(self, file: &File) -> Option<Place> {
        layout::by_marker(file)
    }

    fn wants(self, place: &Option<Place>) -> bool {
        let Some(place) = place else { return true };
        if !self.settings.focus.opens(place) {
            self.has_unopened_files.store(true, Relaxed);
            return false;
        }
        !matches!(place.row, Row::Skip(_) | Row::OwnLog | Row::Patch)
    }

    fn enters(self, folder: &File) -> bool {
        let is_passed_over = self.settings.focus.opens_no_log() && layout::holds_only_logs(folder);
        if is_passed_over {
            self.has_unopened_files.store(true, Relaxed);
        }
        !is_passed_over
    }

    fn no_text(self, Entry { file, place, size, .. }: Entry<Option<Place>>, why: NoText) {
        self.add(Reading { bytes: size.unwrap_or(0), ..Reading::new(file, place, Content::NoText(why)) });
    }

    fn failed(self, file: &Arc<File>, gap: Gap) {
        let reading = Reading::new(file.clone(), layout::by_marker(file), Content::Unread);
        self.add(Reading { failures: vec![gap], ..reading });
    }

    fn text(self, scope: &Scope<'scope>, entry: Entry<Option<Place>>, text: &mut dyn Read) -> io::Result<()> {
        self.settings.progress.files.fetch_add(1, Relaxed);
        let mut feed = Feed::new(text, entry.size);
        let mut reading = Reading::new(entry.file, entry.place, Content::Text);
        (reading.on_disk, reading.bytes) = (entry.on_disk, entry.size.unwrap_or(0));
        reading.content = Content::of(&reading, feed.held());
        reading.shows_pods = reading.place.is_none() && content::shows_pods(feed.held());
        let outcome = if reading.content.is_text() { self.read_text(scope, &mut reading, &mut feed) } else { Ok(()) };
        reading.bytes = entry.size.unwrap_or(feed.bytes_read);
        self.add(reading);
        outcome?;
        feed.error.map_or(Ok(()), Err)
    }
}

impl<'scope, 'a: 'scope> Reader<'a> {
    fn add(&self, reading: Reading) {
        let reading = Box::new(reading);
        self.readings.lock().expect("no task panics").push(reading);
    }

    /// Whether a job is worth handing to another thread: its reader has more to read, and the queue has room. For a plain
    /// file the queue is short, since text is scanned faster while it is still in the cache. An archive's reader is the
    /// bottleneck.
    fn has_room(&self, file: &File, feed: &Feed) -> bool {
        let packed = file.path.contains('!');
        let room = if packed { QUEUE } else { rayon::current_num_threads() * feed::BLOCK };
        (packed || !feed.is_spent()) && self.queued.load(Relaxed) <= room && rayon::current_num_threads() > 1
    }

    /// Runs a job here or, given a scope, on another thread.
    fn run(&'scope self, scope: Option<&Scope<'scope>>, bytes: usize, job: impl FnOnce() + Send + 'scope) {
        let Some(scope) = scope else { return job() };
        self.queued.fetch_add(bytes, Relaxed);
        scope.spawn(move |_| {
            job();
            self.queued.fetch_sub(bytes, Relaxed);
        });
    }

    /// Makes a piece of this file readable later, if its logs are wanted.
    fn keep(&self, reading: &Reading, piece: &Piece) -> Option<Extent> {
        let spool = self.settings.focus.spool_for(reading.place.as_ref())?;
        let line = piece.lines.start;
        Some(match (&reading.on_disk, piece.offset) {
            (Some(path), Some(start)) => {
                Extent { line, file: Some(path.clone()), bytes: start..start + piece.bytes.len() as u64 }
            }
            _ => spool.put(&piece.bytes, line),
        })
    }

    fn scan(&self, scan: &LogScan, piece: Piece) {
        if self.settings.focus.skims_logs {
            return scan.skim(&piece.bytes, piece.lines);
        }
        let scanner = self.scanner.get_or_init(|| Scanner::of_logs(self.settings.rules));
        scan.add(scanner, self.settings.window, &piece.bytes, piece.lines);
    }

    fn count(&self, bytes: usize) {
        self.settings.progress.bytes.fetch_add(bytes as u64, Relaxed);
    }

    fn read_text(&'scope self, scope: &Scope<'scope>, reading: &mut Reading, feed: &mut Feed) -> io::Result<()> {
        feed.read_as_text();
        if let Some(place) = reading.place.as_ref().filter(|place| place.is_log()) {
            let (owner, is_a_containers) =
                (place.owner.clone(), place.owner.pod.is_some() && place.row != Row::LogOrJournal);
            return self.log(scope, reading, (owner, is_a_containers), feed, None);
        }
        loop {
            self.stretches(scope, reading, feed)?;
            if feed.is_spent() {
                return Ok(());
            }
            let owner = owner_in_marker(&feed.take_line().to_str_lossy());
            self.log(scope, reading, (owner, true), feed, Some(LOG_END))?;
            feed.take_line();
        }
    }

    /// Text that is known to be one log, up to the marker or the end.
    fn log(
        &'scope self,
        scope: &Scope<'scope>,
        reading: &mut Reading,
        (owner, is_a_containers): (LogOwner, bool),
        feed: &mut Feed,
        end: Option<&str>,
    ) -> io::Result<()> {
        let (mut piece, mut last) = feed.lines(end, self.settings.limits)?;
        if last && let Some(error) = only_an_error(&piece.bytes) {
            reading.parsed.errors.push(error);
            return Ok(());
        }
        let scan = Arc::new(LogScan::new(Log::new(reading.file.clone(), owner, piece.lines.start), is_a_containers));
        reading.scans.push(scan.clone());
        if let Some(path) = &reading.on_disk
            && self.settings.focus.skims_logs
            && end.is_none()
            && piece.offset.is_some()
            && !last
        {
            scan.skim(&piece.bytes, piece.lines);
            return skim_end(path, reading.bytes, &scan);
        }
        loop {
            self.count(piece.bytes.len());
            if let Some(extent) = self.keep(reading, &piece) {
                scan.keep(extent);
            }
            let (scan, scope) = (scan.clone(), self.has_room(&reading.file, feed).then_some(scope));
            self.run(scope, piece.bytes.len(), move || self.scan(&scan, piece));
            if last {
                return Ok(());
            }
            (piece, last) = feed.lines(end, self.settings.limits)?;
        }
    }

    /// Text of any sort, up to the next log of a cluster-info stream or the end.
    fn stretches(&'scope self, scope: &Scope<'scope>, reading: &Reading, feed: &mut Feed) -> io::Result<()> {
        let mut text = TextReader::new(self, reading);
        loop {
            let stretch = match feed
                .stretch(LOG_START, self.settings.limits, &mut |held, until, line| text.read_ahead(held, until, line))
            {
                Ok(stretch) => stretch,
                Err(error) => {
                    text.finish();
                    return Err(error);
                }
            };
            self.count(stretch.piece.bytes.len());
            let scope = self.has_room(&reading.file, feed).then_some(scope);
            if stretch.last {
                // Nothing that follows depends on this, so all of it can go to another thread. Most files are one stretch.
                self.run(scope, stretch.piece.bytes.len(), move || {
                    text.add(stretch);
                    text.finish();
                });
                return Ok(());
            }
            text.add(stretch);
            for (scan, piece) in text.take_ready() {
                self.run(scope, piece.bytes.len(), move || self.scan(&scan, piece));
            }
        }
    }
}

/// A large plain log is left where it lies until its lines are wanted, so that the first of them come at once.
fn skim_end(path: &Arc<Path>, size: u64, scan: &LogScan) -> io::Result<()> {
    /// The lines between its start and its end are not counted, so the last get numbers beyond any real one.
    const UNCOUNTED: usize = usize::MAX / 2;
    let start = size.saturating_sub(feed::HELD_BACK as u64);
    let end = spool::read_range(&mut std::fs::File::open(path)?, start..size)?;
    let whole_lines = end.split_once_str("\n").map_or(&[][..], |(_, rest)| rest);
    scan.skim(whole_lines, UNCOUNTED..UNCOUNTED + 1);
    scan.keep(Extent { line: 1, file: Some(path.clone()), bytes: 0..size });
    Ok(())
}

/// The owner in `==== START logs for container app of pod shop/web-0 ====`.
fn owner_in_marker(marker: &str) -> LogOwner {
    let mut owner = LogOwner::default();
    let mut before = "";
    for word in marker.split_whitespace() {
        if before == "container" {
            owner.container = Some(word.to_owned());
        } else if let Some((namespace, pod)) = word.split_once('/') {
            (owner.namespace, owner.pod) = (Some(namespace.to_owned()), Some(pod.to_owned()));
        }
        before = word;
    }
    owner
}

/// Collectors save what kubectl says when it cannot get a log in the place of that log.
fn only_an_error(log: &[u8]) -> Option<KubectlError> {
    /// An error may come with a hint or two. More is a log that happens to start like one.
    const MOST_LINES: usize = 3;
    let mut lines = log.lines().filter(|line| !line.is_empty()).map(ByteSlice::to_str_lossy);
    let first = lines.find(|line| !kubectl_error::is_warning(line))?;
    let cause = Cause::of(&first).filter(|_| lines.nth(MOST_LINES - 1).is_none())?;
    Some(KubectlError { cause, of_objects: false, text: first.as_ref().into() })
}
