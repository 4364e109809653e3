//! Turns passages into the lines that are printed: filtered, masked, and written as text or JSON.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::io::Write;

use serde::Serialize;

use super::Form;
use super::filter::Filter;
use super::lines::Line;
use super::moment::Moment;
use super::sources::Source;
use crate::detect::subject_of;
use crate::model::{Kind, Masked, Ref, Text};
use crate::parse::log_line;
use crate::parse::record::{self, Level};
use crate::render::terminal::RESET;
use crate::report::SecretMasker;
use crate::snapshot::Snapshot;

/// Green, yellow, blue, magenta and cyan, plain and bright. Red would look like an error.
const COLOURS: [u8; 10] = [32, 33, 34, 35, 36, 92, 93, 94, 95, 96];

/// Lines that are ready to print.
#[derive(Default)]
pub struct Batch {
    pub text: Vec<u8>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// Where it ends in its batch's text.
    pub end: usize,
    pub time: Option<Moment>,
    pub opens_a_record: bool,
    /// Of its owner, time and text, if another log may hold the same line.
    pub digest: Option<u64>,
}

pub struct Printer<'s, 'a> {
    pub snapshot: &'s Snapshot<'a>,
    pub secrets: &'s SecretMasker,
    pub filter: &'s Filter<'s>,
    pub form: Form,
    pub has_times: bool,
    pub has_sources: bool,
    pub is_coloured: bool,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    time: Option<String>,
    namespace: Option<&'a str>,
    pod: Option<&'a str>,
    container: Option<&'a str>,
    node: Option<&'a str>,
    level: Option<Level>,
    file: Text,
    line: usize,
    text: &'a str,
}

/// A line that passed the filters.
struct Kept<'t> {
    line: &'t Line<'t>,
    text: &'t str,
    level: Option<Level>,
    owner: &'t Ref,
}

impl Printer<'_, '_> {
    /// With `only_counts`, the entries have no text, which saves masking it unless a regex must see it.
    pub fn add(&self, source: &Source, passage: &[Line], only_counts: bool, batch: &mut Batch) {
        let filter = self.filter;
        if !filter.could_pass(passage) {
            return;
        }
        let owner = self.owner(source, &passage[0]);
        if source.may_be_a_journal() && filter.node.as_ref().is_some_and(|node| *node != owner.name) {
            return;
        }
        let levels = if filter.level.is_some() || self.form == Form::Json { levels(passage) } else { Vec::new() };
        let level_of = |position: usize| levels.get(position).copied().flatten();
        let is_grave_enough =
            |position| filter.level.is_none_or(|least| level_of(position).unwrap_or(Level::Info) >= least);
        if !(0..passage.len()).any(is_grave_enough) {
            return;
        }
        let texts = if only_counts && filter.pattern.is_none() { Vec::new() } else { self.masked(passage) };
        let is_matched = self.matches(passage, &texts);
        for (position, line) in passage.iter().enumerate() {
            // Among the lines of other logs, a blank one would only take up room.
            let is_filler = line.raw.is_empty() && self.has_sources;
            if is_filler
                || !filter.is_in_time(line)
                || !is_grave_enough(position)
                || is_matched.get(position) == Some(&false)
            {
                continue;
            }
            let text = texts.get(position).map_or("", |text| text);
            if !only_counts {
                self.write(source, &Kept { line, text, level: level_of(position), owner: &owner }, &mut batch.text);
            }
            // Where nothing tells whose two files are, the same words at the same instant do.
            let identity =
                ((owner.kind != Kind::File).then_some(&*owner), &source.owned.container, line.time, line.message);
            let digest = (source.may_be_stored_twice && line.time.is_some())
                .then(|| foldhash::quality::FixedState::default().hash_one(identity));
            batch.entries.push(Entry {
                end: batch.text.len(),
                time: line.time,
                opens_a_record: line.opens_a_record,
                digest,
            });
        }
    }

    fn owner<'s>(&self, source: &'s Source, first: &Line) -> Cow<'s, Ref> {
        match source.may_be_a_journal().then(|| log_line::journal_host(first.raw)).flatten() {
            Some(host) => Cow::Owned(subject_of(source.owned, Some(host), self.snapshot)),
            None => Cow::Borrowed(&source.owned.subject),
        }
    }

    fn masked<'t>(&self, passage: &[Line<'t>]) -> Vec<Cow<'t, str>> {
        let by_itself = |text: &'_ str| -> Option<String> {
            let masked = Masked::new(text).lines().next().unwrap_or_default();
            let masked = self.secrets.text(&masked);
            (masked != text).then(|| masked.into_owned())
        };
        if let [line] = passage {
            return vec![by_itself(line.message).map_or(line.message.into(), Cow::Owned)];
        }
        let whole = passage.iter().map(|line| line.written).collect::<Vec<_>>().join("\n");
        let mut texts = Vec::new();
        for (line, written) in passage.iter().zip(Masked::new(&whole).lines()) {
            let text = [&line.message[..line.message.len() - line.written.len()], &written].concat();
            // Some secrets are known only by filling a line, as the middle of a key does.
            texts.push(by_itself(&text).unwrap_or(text).into());
        }
        texts
    }

    /// For each line, whether the regex lets it through; empty if there is none.
    fn matches(&self, passage: &[Line], texts: &[Cow<str>]) -> Vec<bool> {
        let Some(pattern) = self.filter.pattern else { return Vec::new() };
        let mut is_matched: Vec<bool> = texts.iter().map(|text| pattern.matches(text)).collect();
        if self.filter.keeps_records {
            let mut start = 0;
            for record in passage.chunk_by(|_, next| !next.opens_a_record) {
                let flags = &mut is_matched[start..start + record.len()];
                flags.fill(flags.contains(&true));
                start += record.len();
            }
        }
        is_matched
    }

    fn write(&self, source: &Source, kept: &Kept, out: &mut Vec<u8>) {
        match self.form {
            Form::Text => self.write_text(source, kept, out).expect("it writes to memory"),
            Form::Json => serde_json::to_writer(&mut *out, &self.json(source, kept)).expect("it writes to memory"),
        }
        out.push(b'\n');
    }

    fn write_text(
        &self,
        source: &Source,
        Kept { line, text, owner, .. }: &Kept,
        out: &mut Vec<u8>,
    ) -> std::io::Result<()> {
        let of_the_node = (owner.kind == Kind::Node).then(|| format!("{}/{}", owner.name, source.service));
        let label = of_the_node.as_ref().unwrap_or(&source.label);
        if self.has_sources && self.is_coloured {
            let colour = COLOURS[foldhash::quality::FixedState::default().hash_one(label) as usize % COLOURS.len()];
            write!(out, "\x1b[{colour}m{label}{RESET} ")?;
        } else if self.has_sources {
            out.extend_from_slice(label.as_bytes());
            out.push(b' ');
        }
        if self.has_times {
            let prefix = &line.raw[..line.raw.len() - line.message.len()];
            let starts_with_its_time = log_line::message(line.raw.as_bytes()).len() < line.raw.len();
            match (prefix.split(' ').next().filter(|stamp| !stamp.is_empty()), line.time) {
                (Some(stamp), _) => write!(out, "{} ", stamp.escape_debug())?,
                (None, Some(time)) if !starts_with_its_time => write!(out, "{time} ")?,
                (None, _) => {}
            }
        }
        out.write_all(text.as_bytes())
    }

    fn json<'j>(&'j self, source: &'j Source, kept: &Kept<'j>) -> JsonLine<'j> {
        JsonLine {
            time: kept.line.time.map(|time| time.to_string()),
            namespace: kept.owner.namespace(),
            pod: (kept.owner.kind == Kind::Pod).then_some(&kept.owner.name),
            container: source.owned.container.as_deref(),
            node: self.snapshot.node_of(kept.owner),
            level: kept.level,
            file: Text::name(&source.owned.log.file.path),
            line: kept.line.number,
            text: kept.text,
        }
    }
}

/// The level of each line's record. `None` if it declares none, and its words suggest no trouble.
fn levels(passage: &[Line]) -> Vec<Option<Level>> {
    if let [line] = passage
        && let Some(level) = record::obvious_level(line.written)
    {
        return vec![Some(level)];
    }
    let mut levels = vec![None; passage.len()];
    for record in record::parse(passage.iter().map(|line| line.written).enumerate()) {
        levels[record.start()..].fill(Some(record.level).filter(|level| record.is_declared || *level > Level::Info));
    }
    levels
}
