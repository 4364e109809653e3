//! One match of one step, and where such matches come from.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io;

use rayon::prelude::*;

use crate::detect::status_messages::StatusMessage;
use crate::detect::{Origin, activity, logs, messages};
use crate::model::{Event, Object, Ref, Source, Stamp, Text, Time};
use crate::parse::log_line;
use crate::rules::{Mistakes, Sequence, TextSource};
use crate::scan::{Batch, Scanner, Sought};
use crate::snapshot::{OwnedLog, Snapshot};

#[derive(Clone)]
pub struct Occurrence {
    pub step: usize,
    pub time: Time,
    /// `time` is a real one, and not only good for comparing with others.
    pub is_dated: bool,
    /// Only some logs are that exact.
    pub nanoseconds: Option<u32>,
    /// An event that repeated may have come at any time from `time` to this.
    pub until: Time,
    /// Which log or message it is from. Only within one is the order known of what has the same time.
    pub stream: usize,
    pub origin: Origin,
    pub subject: Ref,
    pub container: Option<Text>,
    pub source: Source,
    /// What the regex saw. It is unmasked.
    pub text: String,
}

/// A line that matches two steps takes the later first, or it would follow itself.
pub type Order = (Time, u32, usize, usize, Reverse<usize>);

impl Occurrence {
    pub fn order(&self) -> Order {
        (self.time, self.nanoseconds.unwrap_or(0), self.stream, self.source.line, Reverse(self.step))
    }

    /// Whether the dump leaves open which of the two came first.
    pub fn coincides_with(&self, other: &Occurrence) -> bool {
        let is_told_apart = self.nanoseconds.zip(other.nanoseconds).is_some_and(|(own, others)| own != others);
        self.time == other.time && self.stream != other.stream && !is_told_apart
    }

    /// Collectors store a log twice, and one container writes one log at a time.
    pub fn is_a_copy_of(&self, other: &Occurrence) -> bool {
        let are_lines = self.origin == Origin::Log && other.origin == Origin::Log;
        are_lines && self.coincides_with(other) && self.subject == other.subject && self.container == other.container
    }
}

/// A pasted journal has no year, and nothing beside it may give one. Any year will do to put its lines in order.
pub fn time_of(stamp: Option<Stamp>, snapshot: &Snapshot) -> Option<Time> {
    match stamp? {
        Stamp::Yearless(civil) if snapshot.clock.now.is_none() => Time::from_civil(civil),
        _ => snapshot.clock.time(stamp),
    }
}

/// Lines that wait in the spool.
pub struct Lines<'a> {
    pub batch: &'a Batch,
    pub log: &'a OwnedLog<'a>,
    pub stream: usize,
    pub subject: Ref,
}

impl Lines<'_> {
    /// Their occurrences, and how many lines have no time and so make none.
    pub fn read(&self, sequence: &Sequence, snapshot: &Snapshot) -> io::Result<(Vec<Occurrence>, usize)> {
        let (mut occurrences, mut undated) = (Vec::new(), 0);
        for found in self.batch.read()? {
            if !logs::reads(&sequence.steps[found.step], self.log, &self.subject, snapshot) {
                continue;
            }
            let stamp = log_line::stamp(&found.head);
            let Some(time) = time_of(stamp, snapshot) else {
                undated += 1;
                continue;
            };
            occurrences.push(Occurrence {
                step: found.step,
                time,
                is_dated: snapshot.clock.time(stamp).is_some(),
                nanoseconds: log_line::nanoseconds(&found.head),
                until: time,
                stream: self.stream,
                origin: Origin::Log,
                subject: self.subject.clone(),
                container: self.log.container.clone(),
                source: Source { file: self.log.log.file.clone(), line: found.line },
                text: found.text.into_owned(),
            });
        }
        Ok((occurrences, undated))
    }
}

/// An event, a condition or a message in a status.
struct Message<'a> {
    sort: TextSource,
    whole: String,
    parts: &'a [&'a str],
    subject: &'a Ref,
    container: Option<&'a str>,
    first: Option<Time>,
    last: Option<Time>,
    count: u64,
    /// The dump shows only its last time, and not whether it came before.
    has_no_history: bool,
    /// The type of a condition.
    condition: Option<&'a str>,
}

/// The steps that events, conditions and statuses match, each with its rule.
pub fn in_messages(scanner: &Scanner, snapshot: &Snapshot, mistakes: &Mistakes) -> Vec<(usize, Occurrence)> {
    let reads = |sort: TextSource| scanner.sought.iter().any(|sought| sought.pattern.sources.contains(&sort));
    let mut found: Vec<Vec<(usize, Occurrence)>> = Vec::new();
    if reads(TextSource::Event) {
        let events = snapshot.cluster.events.par_iter().map(|event| in_event(event, scanner, snapshot, mistakes));
        found.par_extend(events.filter(|found| !found.is_empty()));
    }
    if reads(TextSource::Condition) || reads(TextSource::Status) {
        let objects = snapshot.cluster.objects.par_iter().flat_map_iter(|object| in_object(object, scanner, snapshot));
        found.par_extend(objects.filter(|found| !found.is_empty()));
    }
    let streams = found.into_iter().zip(snapshot.logs.len()..);
    streams
        .flat_map(|(found, stream)| found.into_iter().map(move |(rule, it)| (rule, Occurrence { stream, ..it })))
        .collect()
}

fn in_event(event: &Event, scanner: &Scanner, snapshot: &Snapshot, mistakes: &Mistakes) -> Vec<(usize, Occurrence)> {
    let message = Message {
        sort: TextSource::Event,
        whole: event.text(),
        parts: &[&event.message, &event.reason],
        subject: &event.object,
        container: event.container.as_deref(),
        first: snapshot.clock.time(event.first),
        last: snapshot.clock.time(event.last),
        count: event.count,
        // The default table of `kubectl get events` has no count and no first time.
        has_no_history: event.name.is_none()
            && !event.is_described
            && event.first.is_none_or(|first| Some(first) == event.last),
        condition: None,
    };
    if message.last.is_none() && matches!(event.last, Some(Stamp::Ago(_))) {
        message.each_match(scanner, |Sought { rule, .. }, _| {
            let problem = "events that match have only ages, and the dump does not say when it was taken; give --as-of";
            mistakes.add(&scanner.rules[rule], "sequence", problem.to_owned());
        });
    }
    let mut found = message.matches(|| event.source.clone(), scanner, snapshot);
    found.retain(|_| snapshot.pod(&event.object).is_none_or(|pod| activity::belongs(event, pod, snapshot)));
    found
}

fn in_object(object: &Object, scanner: &Scanner, snapshot: &Snapshot) -> Vec<Vec<(usize, Occurrence)>> {
    let message = |sort, whole, time| Message {
        sort,
        whole,
        parts: &[],
        subject: &object.id,
        container: None,
        first: time,
        last: time,
        count: 1,
        has_no_history: false,
        condition: None,
    };
    let mut found = Vec::new();
    for condition in object.conditions() {
        let message = Message {
            condition: Some(condition.name),
            ..message(TextSource::Condition, condition.to_string(), condition.changed())
        };
        found.push(message.matches(|| object.source_of(condition.words()), scanner, snapshot));
    }
    for said in StatusMessage::all(object) {
        let (whole, parts) = said.texts();
        let message =
            Message { parts: &parts, container: said.container, ..message(TextSource::Status, whole, said.time()) };
        found.push(message.matches(|| said.source(object), scanner, snapshot));
    }
    found
}

impl Message<'_> {
    /// Calls back with each step that matches, and the text that it does.
    fn each_match(&self, scanner: &Scanner, mut each: impl FnMut(Sought, &str)) {
        let whole =
            if self.whole.contains('\n') { Cow::from(self.whole.replace('\n', " ")) } else { Cow::from(&self.whole) };
        scanner.candidates(whole.as_bytes(), |_, ids| {
            for sought in ids.iter().map(|id| scanner.sought[*id]).filter(|it| it.pattern.sources.contains(&self.sort))
            {
                if let Some(text) =
                    messages::matching_text(sought.pattern, &scanner.rules[sought.rule], &whole, self.parts)
                {
                    each(sought, text);
                }
            }
        });
    }

    fn matches(&self, source: impl Fn() -> Source, scanner: &Scanner, snapshot: &Snapshot) -> Vec<(usize, Occurrence)> {
        let mut found = Vec::new();
        let Some(last) = self.last else { return found };
        let at_last = |sought: Sought, text: &str| Occurrence {
            step: sought.step.unwrap_or_default(),
            time: last,
            is_dated: true,
            nanoseconds: None,
            until: last,
            stream: 0,
            origin: if self.sort == TextSource::Event { Origin::Event } else { Origin::Status },
            subject: self.subject.clone(),
            container: messages::container_name(self.container, snapshot.pod(self.subject)),
            source: source(),
            text: text.to_owned(),
        };
        let is_absent =
            |sought: &Sought| scanner.rules[sought.rule].sequence().map(|it| it.present_steps().len()) == sought.step;
        let at_any_time_before = |sought: Sought, text: &str| Occurrence {
            time: last.plus(-last.seconds()),
            is_dated: false,
            ..at_last(sought, text)
        };
        self.each_match(scanner, |sought, text| {
            // An event keeps only the first and the last of its times.
            if let Some(first) = self.first.filter(|first| *first < last) {
                let until = if self.count > 2 { last } else { first };
                found.push((sought.rule, Occurrence { time: first, until, ..at_last(sought, text) }));
            }
            if self.has_no_history && is_absent(&sought) {
                found.push((sought.rule, at_any_time_before(sought, text)));
            }
            found.push((sought.rule, at_last(sought, text)));
        });
        // Before its last transition, a condition may have had any status, the one that must not follow included.
        if let Some(name) = self.condition {
            let asks_about_it = |sought: &&Sought| {
                sought.pattern.reads(TextSource::Condition) && sought.pattern.spec.regex.contains(name)
            };
            for sought in scanner.sought.iter().filter(|sought| is_absent(sought)).filter(asks_about_it) {
                found.push((sought.rule, at_any_time_before(*sought, "")));
            }
        }
        found
    }
}
