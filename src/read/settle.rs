//! Gives each file its place once every path is known, and accounts for it: a row in the files table, and a gap if it
//! does not hold what it should.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Content, Dump, Reading, Readings, Record};
use crate::input::NoText;
use crate::layout::{self, Place, Promise, Roots, Row};
use crate::model::{
    Extent, File, FileRow, Gap, GapKind, Kind, Listing, ReadAs, Ref, Run, Source, Text, UNNAMED, Voice,
};
use crate::parse::Parsed;
use crate::parse::kubectl_error::Cause;
use crate::rules::RuleSet;
use crate::scan::Log;

/// All that one file gave.
struct Settled {
    file: Arc<File>,
    place: Place,
    bytes: u64,
    content: Content,
    shows_pods: bool,
    parsed: Parsed,
    logs: Vec<Log>,
    extents: Vec<Extent>,
    failures: Vec<Gap>,
}

pub fn settle(mut readings: Readings, rules: &RuleSet) -> Dump {
    readings.par_sort_unstable_by(|a, b| a.file.cmp(&b.file));
    join_parts(&mut readings);
    let members = readings.iter().filter(|reading| reading.content != Content::NoText(NoText::Archive));
    let roots = Roots::recognise(
        members.map(|reading| (&*reading.file, reading.place.as_ref().and_then(|place| place.marker))),
    );
    let reports = own_reports(&readings);
    let mut files: Vec<Box<Settled>> =
        readings.into_par_iter().map(|reading| Box::new(Settled::new(*reading, &roots, &reports, rules))).collect();
    copy_to_hard_links(&mut files);
    let rows: Vec<FileRow> = files.par_iter_mut().map(|file| file.account(&roots)).collect();
    let mut dump = Dump { files: with_archives(rows, &files), ..Dump::default() };
    dump.logs.reserve_exact(files.iter().map(|file| file.logs.len()).sum());
    for file in files {
        file.add_to(&mut dump, &roots);
    }
    Dump { roots, ..dump }
}

/// A file may have been read in parts, on several threads.
fn join_parts(sorted: &mut Readings) {
    sorted.dedup_by(|part, whole| {
        if whole.file != part.file {
            return false;
        }
        if whole.content == Content::Unread {
            whole.content = part.content.clone();
        }
        whole.shows_pods |= part.shows_pods;
        whole.bytes = whole.bytes.max(part.bytes);
        whole.parsed.append(std::mem::take(&mut part.parsed));
        whole.scans.append(&mut part.scans);
        whole.extents.append(&mut part.extents);
        whole.failures.append(&mut part.failures);
        true
    });
}

const TABLES: [&str; 7] = ["incidents", "findings", "containers", "conditions", "timeline", "objects", "errors"];

/// The folders that `--out-dir` wrote. Read again, last night's report would be tonight's evidence.
fn own_reports(readings: &[Box<Reading>]) -> HashSet<String> {
    let folders_with = |name: &str| -> HashSet<String> {
        readings
            .iter()
            .filter(|reading| reading.file.path.ends_with(name))
            .map(|reading| reading.file.folder().to_owned())
            .collect()
    };
    &folders_with("incidents.csv") & &folders_with("findings.csv")
}

fn is_report(file: &File, folders: &HashSet<String>) -> bool {
    let is_output = |(stem, suffix): (&str, &str)| stem == "report" || suffix == "csv" && TABLES.contains(&stem);
    !folders.is_empty() && folders.contains(file.folder()) && file.name().split_once('.').is_some_and(is_output)
}

/// tar stores identical files once. The content has gone by when the second name comes, so what it gave is copied.
fn copy_to_hard_links(files: &mut [Box<Settled>]) {
    if !files.iter().any(|file| matches!(file.content, Content::NoText(NoText::SameAs(_)))) {
        return;
    }
    let positions: HashMap<Arc<File>, usize> =
        files.iter().enumerate().map(|(at, file)| (file.file.clone(), at)).collect();
    for at in 0..files.len() {
        let Content::NoText(NoText::SameAs(path)) = &files[at].content else { continue };
        let target = positions.get(&File { path: path.clone(), ..*files[at].file });
        match target.and_then(|target| files.get_disjoint_mut([at, *target]).ok()) {
            Some([link, target]) if target.content != Content::NoText(NoText::Unwanted) => link.copy_from(target),
            _ => files[at].content = Content::NoText(NoText::BrokenLink),
        }
    }
}

/// An archive goes by the best of its members, which follow it in the order of paths.
fn with_archives(mut rows: Vec<FileRow>, files: &[Box<Settled>]) -> Vec<FileRow> {
    for (at, archive) in files.iter().enumerate().rev() {
        if archive.content != Content::NoText(NoText::Archive) {
            continue;
        }
        let prefix = format!("{}!", archive.file.path);
        let first = files.partition_point(|file| file.file.path < prefix);
        let members = files[first..].iter().take_while(|file| file.file.path.starts_with(&prefix)).count();
        let best = rows[first..first + members].iter().map(|row| row.read_as).min();
        if let Some(read_as) = best.filter(|best| *best != ReadAs::Skipped) {
            (rows[at].read_as, rows[at].reason) = (read_as, None);
        }
    }
    rows
}

impl Settled {
    fn new(reading: Reading, roots: &Roots, reports: &HashSet<String>, rules: &RuleSet) -> Settled {
        let Reading { file, place, bytes, content, shows_pods, parsed, scans, extents, failures, .. } = reading;
        let mut place = place.unwrap_or_else(|| roots.place(&file));
        if is_report(&file, reports) {
            place.row = Row::Skip("an earlier report of kubopsy");
        }
        let mut logs = Vec::with_capacity(scans.len());
        logs.extend(scans.into_iter().filter_map(Arc::into_inner).map(|scan| scan.finish(rules)));
        let shows_pods = shows_pods && !roots.is_collected(&file);
        Settled { file, place, bytes, content, shows_pods, parsed, logs, extents, failures }
    }

    /// Objects say who they are, so they need no copy. An empty list does not: only its path tells whose it is.
    fn copy_from(&mut self, target: &Settled) {
        self.content = target.content.clone();
        self.bytes = target.bytes;
        self.extents.clone_from(&target.extents);
        self.parsed.recognised = target.parsed.recognised || target.holds_objects();
        self.parsed.errors.clone_from(&target.parsed.errors);
        for log in &target.logs {
            let owner = if log.owner == target.place.owner { &self.place.owner } else { &log.owner };
            let mut copy = log.clone();
            (copy.file, copy.owner) = (self.file.clone(), owner.clone());
            self.logs.push(copy);
        }
        if let Some(kind) = self.place.kind.filter(|_| target.parsed.recognised && !target.holds_objects()) {
            let namespace = self.place.owner.namespace.as_deref().map(Text::name);
            let source = Source { file: self.file.clone(), line: 1 };
            let whole = self.place.row == Row::List;
            self.parsed.listings.push(Listing { kind: Kind::named(kind), namespace, whole, asked: None, source });
        }
    }

    fn holds_objects(&self) -> bool {
        !(self.parsed.objects.is_empty() && self.parsed.events.is_empty() && self.parsed.units.is_empty())
    }

    /// Keeps what the file's place allows, and says what became of it.
    fn account(&mut self, roots: &Roots) -> FileRow {
        let promise = layout::promise(&self.file, &self.place, roots.is_collected(&self.file));
        if matches!(self.place.row, Row::Skip(_) | Row::OwnLog) {
            (self.parsed, self.logs, self.failures) = Default::default();
        } else if self.place.is_log() {
            // A container may print manifests and tables. They are no objects of the cluster.
            self.parsed = Parsed { errors: std::mem::take(&mut self.parsed.errors), ..Parsed::default() };
        } else if self.place.row == Row::Text {
            self.parsed.gaps.clear();
        }
        let gaps = self.gaps(promise);
        self.parsed.gaps.extend(gaps);
        self.settle_extents(promise == Promise::Log || roots.is_collected(&self.file));
        self.settle_logs(promise, roots.is_picked(&self.file));
        let (read_as, reason) = match self.read_as(promise) {
            Ok(read_as) => (read_as, None),
            Err(reason) => (ReadAs::Skipped, Some(reason)),
        };
        FileRow { file: Text::name(&self.file.path), bytes: self.bytes, read_as, reason }
    }

    fn gaps(&self, promise: Promise) -> Vec<Gap> {
        let gap = |kind, reason: &str| vec![Gap::new(kind, &self.file.path, reason)];
        let is_needed = promise.is_of_objects();
        let mut gaps = self.failures.clone();
        gaps.extend(self.parsed.errors.iter().filter_map(|error| error.gap(&self.file.path, is_needed)));
        if !gaps.is_empty() || !self.parsed.gaps.is_empty() || matches!(self.place.row, Row::Skip(_) | Row::OwnLog) {
            return gaps;
        }
        let gave_nothing = !self.holds_objects()
            && !self.parsed.recognised
            && self.parsed.errors.is_empty()
            && self.parsed.usage.is_empty();
        match &self.content {
            _ if self.place.row == Row::Patch => {
                gap(GapKind::Missing, "later changes were not applied, so the object beside this file may be stale")
            }
            Content::Utf16 => gap(GapKind::Refused, "it looks like UTF-16 with no byte order mark: save it as UTF-8"),
            Content::CollectorError(Cause::NoSuchLog, _) => Vec::new(),
            Content::CollectorError(cause, said) => {
                let lost_objects = *cause == Cause::Failed && self.place.kind.is_some();
                gap(
                    if lost_objects { GapKind::Damaged } else { GapKind::Missing },
                    &format!("the collector failed here: {said}"),
                )
            }
            Content::Binary if promise != Promise::Nothing => {
                gap(GapKind::Damaged, "it is binary data, not text or a known archive")
            }
            Content::WebPage if promise != Promise::Nothing && gave_nothing => {
                gap(GapKind::Damaged, "it holds a web page, perhaps a login or an error, in place of the download")
            }
            Content::NoText(NoText::Empty) if promise == Promise::Table => {
                gap(GapKind::Missing, "it is empty: either there are none, or the command failed")
            }
            Content::NoText(NoText::Empty) if is_needed => {
                gap(GapKind::Damaged, "it is empty, so whatever wrote it failed")
            }
            Content::NoText(NoText::BrokenLink) if is_needed => gap(GapKind::Damaged, "it is a link to nothing"),
            // A program may print pods in its log, and a log is known by its name or by a command.
            _ if self.shows_pods && !self.holds_objects() && promise != Promise::Log && !self.holds_a_pods_log() => {
                gap(
                    GapKind::Damaged,
                    "it shows the state of pods in a wrapping that was not understood: save kubectl's output by itself",
                )
            }
            Content::Names if is_needed && gave_nothing => {
                gap(GapKind::Missing, "it lists only names, which say nothing of how those objects stand")
            }
            Content::Unrelated if gave_nothing && matches!(self.place.row, Row::List | Row::Objects(_)) => {
                gap(GapKind::Damaged, "it should hold objects, but none was recognised")
            }
            Content::Text | Content::Document if gave_nothing => match promise {
                Promise::Objects | Promise::Table => {
                    gap(GapKind::Damaged, "it should hold objects, but none was recognised")
                }
                Promise::Document if self.content == Content::Text && !self.holds_a_log() => {
                    gap(GapKind::Damaged, "it is neither YAML nor JSON")
                }
                Promise::Archive if !self.holds_a_log() => gap(GapKind::Damaged, "it is no archive"),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn holds_a_pods_log(&self) -> bool {
        self.logs.iter().any(|log| log.owner.pod.is_some())
    }

    fn holds_a_log(&self) -> bool {
        self.logs
            .iter()
            .any(|log| log.voice == Voice::Program && (log.owner.pod.is_some() || log.last_stamp().is_some()))
    }

    /// A program may print tables, documents and prose. If the file is one log, those are lines of it like any other.
    fn settle_extents(&mut self, is_one_output: bool) {
        let is_unparted = self.logs.iter().all(|log| log.owner == Default::default());
        let is_one_log = self.place.is_log() || is_one_output && is_unparted && !self.holds_objects();
        if self.extents.is_empty() || !is_one_log {
            return;
        }
        self.extents.sort_by_key(|extent| extent.line);
        for log in self.logs.iter_mut().rev().filter(|log| log.voice == Voice::Program) {
            log.extents = std::mem::take(&mut self.extents);
        }
    }

    fn settle_logs(&mut self, promise: Promise, picked: bool) {
        let is_one_log = self.place.is_log();
        let has_lines = self.logs.iter().any(|log| log.voice == Voice::Program);
        // An error that stands in for a file's content is a gap. Only one that someone pasted is a symptom too.
        let stands_in = !has_lines && promise != Promise::Nothing && !self.parsed.errors.is_empty();
        self.logs.retain(|log| match log.voice {
            Voice::Program => true,
            _ if is_one_log => has_lines,
            Voice::Parsed => false,
            Voice::Kubectl => picked && !stands_in,
            Voice::Hearsay | Voice::Denial => true,
        });
        for log in &mut self.logs {
            // A page that was saved in place of a download is a gap, whatever error it shows.
            log.picked = picked && log.owner.section.is_none() && self.content != Content::WebPage;
            if is_one_log {
                let run = if log.voice == Voice::Program { self.place.owner.run } else { Run::Rotated };
                (log.owner, log.voice) = (self.place.owner.clone(), Voice::Program);
                log.owner.run = run;
                log.may_be_journal = self.place.row == Row::LogOrJournal;
            } else if log.voice == Voice::Program && log.owner == Default::default() {
                (log.owner, log.guessed) = (self.place.owner.clone(), self.place.guessed);
            }
        }
        for usage in self.parsed.usage.iter_mut().filter(|usage| usage.subject.name == UNNAMED) {
            if let Some(node) = &self.place.owner.node {
                usage.subject = Ref::new(Kind::Node, None, node);
            }
        }
        for unit in &mut self.parsed.units {
            unit.node = self.place.owner.node.clone().or(unit.node.take());
        }
    }

    /// What it was taken for, or why it was skipped.
    fn read_as(&self, promise: Promise) -> Result<ReadAs, Text> {
        let reason = match (&self.content, self.place.row) {
            (_, Row::Skip(reason)) => reason,
            (_, Row::OwnLog) | (Content::CaptureTime(_) | Content::CollectorError(..), _) => {
                return Ok(ReadAs::Collector);
            }
            (_, Row::Patch) => "changes to the object beside it, which are not applied",
            (Content::Text | Content::Document | Content::Names | Content::Unrelated | Content::WebPage, _) => {
                let is_empty_list = self.parsed.recognised
                    && (matches!(promise, Promise::Objects | Promise::Table) || !self.parsed.listings.is_empty());
                return Ok(if self.holds_objects() || is_empty_list {
                    ReadAs::Objects
                } else if !self.parsed.usage.is_empty() {
                    ReadAs::Usage
                } else if promise == Promise::Log || self.holds_a_log() {
                    ReadAs::Log
                } else {
                    ReadAs::Text
                });
            }
            (Content::Binary, _) => "it is binary data",
            (Content::Utf16, _) => "it looks like UTF-16 with no byte order mark",
            (Content::AuditLog, _) => layout::AUDIT_LOG,
            (Content::NoText(NoText::Empty), _) => "it is empty",
            (Content::NoText(NoText::Link), _) => "a link; what it points to within the dump is read in its own place",
            (Content::NoText(NoText::BrokenLink), _) => "a link to nothing",
            (Content::NoText(NoText::Archive), _) => "an archive with nothing to read",
            (Content::NoText(_) | Content::Unread, _) => {
                return Err(self.failures.first().map_or("it was not opened".into(), |gap| gap.reason.clone()));
            }
        };
        Err(reason.into())
    }

    fn add_to(mut self, dump: &mut Dump, roots: &Roots) {
        if roots.is_past(&self.file) {
            dump.past.append(&mut self.parsed.objects);
            self.parsed.listings.clear();
            self.parsed.usage.clear();
            for log in &mut self.logs {
                log.owner.run = Run::Rotated;
            }
        } else {
            self.add_records(&mut dump.records);
        }
        dump.parsed.append(self.parsed);
        dump.logs.append(&mut self.logs);
    }

    fn add_records(&self, records: &mut Vec<Record>) {
        let mut add = |time, in_name, origin: &str| {
            let record = Record { time, in_name, origin: origin.to_owned(), input: self.file.input };
            if records.last() != Some(&record) {
                records.push(record);
            }
        };
        for segment in layout::segments(&self.file.path) {
            if let Some(time) = layout::time_in_name(segment) {
                add(time, true, segment);
            }
        }
        if let Content::CaptureTime(time) = self.content {
            add(time, false, self.file.name());
        }
    }
}
