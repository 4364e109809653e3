//! Reads one file's stretches in order: structures go to the parsers, and the lines between them to logs.

use std::ops::Range;
use std::sync::Arc;

use bstr::ByteSlice;

use super::feed::{BLOCK, HELD_BACK, Piece, Stretch};
use super::{Content, Reader, Reading, Settings};
use crate::layout::{Place, Row};
use crate::model::{Extent, File, Gap, GapKind, LogOwner, Voice};
use crate::parse::{self, Context, Transcript};
use crate::scan::{Log, LogScan};

/// Lines of something else after which a log is over. What comes later is another log, even if the owner is the same.
const LONGEST_INTERRUPTION: usize = 200;

/// A log that more lines may yet join.
struct OpenLog {
    owner: Option<LogOwner>,
    voice: Voice,
    scan: Arc<LogScan>,
    /// The latest lines. They wait here, since a few more may join them.
    waiting: Piece,
}

pub struct TextReader<'r, 'a> {
    reader: &'r Reader<'a>,
    reading: Reading,
    place: Place,
    transcript: Transcript,
    open: Vec<OpenLog>,
    /// Lines to scan.
    ready: Vec<(Arc<LogScan>, Piece)>,
}

impl<'r, 'a> TextReader<'r, 'a> {
    pub fn new(reader: &'r Reader<'a>, of: &Reading) -> Self {
        TextReader {
            reader,
            reading: Reading {
                on_disk: of.on_disk.clone(),
                ..Reading::new(of.file.clone(), of.place.clone(), Content::Unread)
            },
            place: of.place.clone().unwrap_or_else(|| Place::by_name(&of.file)),
            transcript: Transcript::default(),
            open: Vec::new(),
            ready: Vec::new(),
        }
    }

    pub fn add(&mut self, Stretch { piece, only_log, is_cut_short, .. }: Stretch) {
        let may_be_a_log = only_log || !self.reading.file.is_named_as_objects();
        let extent = if may_be_a_log { self.reader.keep(&self.reading, &piece) } else { None };
        self.reading.extents.extend(extent.clone());
        if only_log && !self.is_health_file() {
            let owner = self.transcript.pass_log().cloned();
            return self.add_lines(owner, Voice::Program, piece, extent);
        }
        let context = Context { is_cut_short, ..context(self.reader, &self.reading.file, &self.place) };
        let text = piece.bytes.to_str_lossy();
        if self.is_health_file() {
            match parse::health_files::read(&text, &context) {
                Ok(objects) => self.reading.parsed.objects = objects,
                Err(error) => {
                    let reason = format!("it does not hold the expected JSON: {error}");
                    self.reading.parsed.gaps.push(Gap::new(GapKind::Missing, &context.file.path, reason));
                }
            }
            self.reading.parsed.recognised = true;
            return;
        }
        let mut parsed = parse::parse(&text, piece.lines.start, &context, &mut self.transcript);
        for loose in std::mem::take(&mut parsed.loose) {
            let piece = Piece { bytes: loose.text.into_bytes(), lines: loose.line..loose.end_line, offset: None };
            let extent = if loose.voice == Voice::Program { self.reader.keep(&self.reading, &piece) } else { None };
            self.add_lines(loose.owner, loose.voice, piece, extent);
        }
        self.reading.parsed.append(parsed);
    }

    /// As `feed::ReadAhead`.
    pub fn read_ahead(&mut self, text: &[u8], until: usize, line: usize) -> Option<Range<usize>> {
        if self.is_health_file() {
            return None;
        }
        let context = context(self.reader, &self.reading.file, &self.place);
        let (parsed, bytes) = parse::first_items(text, until, line, &context, &mut self.transcript)?;
        self.reading.parsed.append(parsed);
        self.reader.count(bytes.len());
        Some(bytes)
    }

    fn is_health_file(&self) -> bool {
        matches!(self.place.row, Row::EtcdHealth | Row::EtcdAlarms | Row::Alerts)
    }

    fn add_lines(&mut self, owner: Option<LogOwner>, voice: Voice, piece: Piece, extent: Option<Extent>) {
        let is_over = |log: &mut OpenLog| log.waiting.lines.end + LONGEST_INTERRUPTION < piece.lines.start;
        self.ready.extend(self.open.extract_if(.., is_over).map(|log| (log.scan, log.waiting)));
        let Some(log) = self.open.iter_mut().find(|log| log.owner == owner && log.voice == voice) else {
            let is_a_containers = owner.as_ref().is_some_and(|owner| owner.pod.is_some());
            let mut log = Log::new(self.reading.file.clone(), owner.clone().unwrap_or_default(), piece.lines.start);
            log.voice = voice;
            log.extents.extend(extent);
            let scan = Arc::new(LogScan::new(log, is_a_containers));
            self.reading.scans.push(scan.clone());
            return self.open.push(OpenLog { owner, voice, scan, waiting: piece });
        };
        if let Some(extent) = extent {
            log.scan.keep(extent);
        }
        // A few last lines join those before them, so that how the log ends is in one piece.
        if piece.bytes.len() >= HELD_BACK || log.waiting.bytes.len() > 4 * BLOCK {
            self.ready.push((log.scan.clone(), std::mem::replace(&mut log.waiting, piece)));
        } else {
            let between = piece.lines.start.saturating_sub(log.waiting.lines.end);
            log.waiting.bytes.extend(std::iter::repeat_n(b'\n', between));
            log.waiting.bytes.extend_from_slice(&piece.bytes);
            log.waiting.lines.end = piece.lines.end;
        }
    }

    pub fn take_ready(&mut self) -> Vec<(Arc<LogScan>, Piece)> {
        std::mem::take(&mut self.ready)
    }

    pub fn finish(self) {
        let ends = self.open.into_iter().map(|log| (log.scan, log.waiting));
        for (scan, piece) in self.ready.into_iter().chain(ends) {
            self.reader.scan(&scan, piece);
        }
        self.reader.add(self.reading);
    }
}

fn context<'c>(reader: &'c Reader, file: &'c Arc<File>, place: &'c Place) -> Context<'c> {
    let Settings { focus, limits, .. } = reader.settings;
    let verbatim = focus.verbatim_in(place).map(|kinds| (kinds, &reader.shape));
    let shape = if verbatim.is_some() { &parse::VERBATIM } else { &reader.shape };
    Context { file, place, shape, verbatim, limits, side: focus.diff.unwrap_or_default(), is_cut_short: false }
}
