//! Runs rules over events, statuses, conditions and fields.

use rayon::prelude::*;

use super::activity;
use super::observation::{Observation, Origin};
use crate::model::{Condition, Event, Evidence, Kind, Object, Source, State, Text, Time, Value, redact, secrets};
use crate::rules::{Rule, RuleSet};
use crate::scan::{self, Scanner, Window};
use crate::snapshot::{Container, OwnedLog, Snapshot, health};

pub fn find(rules: &RuleSet, snapshot: &Snapshot, window: Window) -> Vec<Observation> {
    let scanner = Scanner::new(rules, |source| !source.starts_with("log"));
    let matcher = Matcher { scanner, snapshot, own_rules: rules.all().iter().any(|rule| !rule.builtin) };
    let in_window = |event: &&Event| {
        window.holds(snapshot.clock.time(event.last)) || window.holds(snapshot.clock.time(event.first))
    };
    let mut observations: Vec<Observation> =
        snapshot.cluster.events.par_iter().filter(in_window).flat_map_iter(|event| matcher.event(event)).collect();
    let by_field: Vec<usize> = (0..rules.all().len())
        .filter(|position| rules[*position].sources().any(|source| source.starts_with("object.")))
        .collect();
    observations.par_extend(snapshot.cluster.objects.par_iter().flat_map_iter(|object| {
        let mut found = matcher.status(object);
        by_field.iter().for_each(|position| matcher.fields(object, *position, &mut found));
        found
    }));
    for log in &snapshot.logs {
        matcher.pasted_messages(log, &mut observations);
    }
    observations
}

/// Gives an observation the captures of a match, and returns the quotation for it.
fn sighting(rule: &Rule, text: &str, source: &Source, time: Option<Time>, observation: &mut Observation) -> Evidence {
    let scan::Quoted { text, matched, captures } = scan::quote(rule, text);
    for ((_, name), capture) in rule.capture_names().zip(captures) {
        observation.values.push((name.into(), capture.as_deref().into()));
    }
    Evidence { matched, ..source.quote(time, text) }
}

struct Matcher<'a> {
    scanner: Scanner<'a>,
    snapshot: &'a Snapshot<'a>,
    own_rules: bool,
}

/// A reason and a message from an object's status.
struct Said<'a> {
    fields: &'a Value,
    container: Option<&'a str>,
    /// It is from a container's `lastState`.
    past: bool,
}

impl Matcher<'_> {
    /// Calls back with each rule that `reads` them and matches one of the texts. The first text holds all the others.
    fn each(&self, reads: impl Fn(&Rule) -> bool, texts: &[&str], mut found: impl FnMut(usize, &Rule, &str)) {
        let whole =
            if texts[0].contains('\n') { texts[0].replace('\n', " ").into() } else { std::borrow::Cow::from(texts[0]) };
        self.scanner.candidates(whole.as_bytes(), |_, positions| {
            for (position, rule) in positions.iter().map(|position| (*position, &self.scanner.rules[*position])) {
                if !reads(rule) {
                    continue;
                }
                // Only an anchor can match a part and not the whole.
                let anchored =
                    rule.pattern().is_some_and(|pattern| !rule.builtin && pattern.regex.contains(['^', '$']));
                let parts = texts[1..].iter().copied().filter(|_| anchored);
                if let Some(text) = [&*whole].into_iter().chain(parts).find(|text| rule.is_match(text.as_bytes())) {
                    found(position, rule, text);
                }
            }
        });
    }

    /// A message pasted by itself may have come from an event or a status as well as from a log.
    fn pasted_messages(&self, log: &OwnedLog, observations: &mut Vec<Observation>) {
        let is_loose =
            log.subject.kind == Kind::File || self.snapshot.pod(&log.subject).is_some() && log.log.owner.pod.is_none();
        if !log.log.picked || !is_loose {
            return;
        }
        // A healthy pod's log may quote any error.
        let state = activity::of_status(&log.subject, self.snapshot);
        let reads = |rule: &Rule| {
            (rule.reads("event") || rule.reads("status")) && !rule.sources().any(|source| source.starts_with("log"))
        };
        for (line, text) in log.log.tail().filter(|_| state.is_some()) {
            let Some(confidence) = activity::of_voice(log.log.voice, &text, self.snapshot) else { continue };
            let source = Source { file: log.log.file.clone(), line };
            self.each(reads, &[&text], |position, rule, matched| {
                let mut observation = Observation {
                    rule: position,
                    origin: Origin::Log,
                    state,
                    confidence,
                    ..Observation::about(&log.subject)
                };
                let quoted = sighting(rule, matched, &source, None, &mut observation);
                observations.push(observation.resting_on(quoted));
            });
        }
    }

    fn event(&self, event: &Event) -> Vec<Observation> {
        let (snapshot, mut observations) = (self.snapshot, Vec::new());
        let borne_out = std::cell::LazyCell::new(|| activity::of_event(event, snapshot));
        // The timeline has the warnings that are history. Only the user's rules count those too.
        let reads = |rule: &Rule| rule.reads("event") && (!rule.builtin || rule.on_healthy() || borne_out.is_some());
        self.each(reads, &[&event.text(), &event.message, &event.reason], |position, rule, text| {
            let anyway = || rule.on_healthy().then(|| activity::by_recency(snapshot.clock.age(event.last)));
            let state = borne_out.or_else(anyway);
            let only = || {
                snapshot.pod(&event.object).filter(|pod| pod.containers.len() == 1).map(|pod| pod.containers[0].name)
            };
            let container = event.container.as_deref().or_else(only).map(Text::name);
            let mut observation = Observation {
                rule: position,
                origin: Origin::Event,
                state,
                container,
                count: event.count,
                ..Observation::about(&event.object)
            };
            let quoted = sighting(rule, text, &event.source, snapshot.clock.time(event.last), &mut observation);
            observations.push(observation.quoting_event(event, quoted, snapshot.clock));
        });
        observations
    }

    fn status(&self, object: &Object) -> Vec<Observation> {
        let (snapshot, mut observations, mut said) = (self.snapshot, Vec::new(), Vec::new());
        let (state, pod) = (activity::of_status(&object.id, snapshot), snapshot.pod(&object.id));
        for condition in object.conditions().filter(|condition| self.own_rules || pod.is_none() || !condition.is_true())
        {
            self.each(
                |rule| rule.reads("condition") && rule.is_about(&object.id.kind),
                &[&condition.to_string()],
                |position, rule, text| {
                    let mut observation = Observation {
                        rule: position,
                        origin: Origin::Status,
                        state: state.or((pod.is_none() || rule.on_healthy()).then_some(State::Active)),
                        ..Observation::about(&object.id)
                    };
                    let source = object.source_of(condition.words());
                    let quoted = sighting(rule, text, &source, condition.changed(), &mut observation);
                    observations.push(observation.resting_on(quoted));
                },
            );
        }
        collect(object.status(), None, false, &mut said);
        for Said { fields, container, past } in said {
            let part = |key| fields.get(key).str().unwrap_or_default();
            let (reason, message) = (part("reason"), part("message"));
            let joined = [reason, if reason.is_empty() || message.is_empty() { "" } else { ": " }, message].concat();
            self.each(
                |rule| {
                    rule.reads("status")
                        && rule.is_about(&object.id.kind)
                        && (!rule.builtin || rule.on_healthy() || state.is_some() || past)
                },
                &[&joined, message, reason],
                |position, rule, text| {
                    let named: Option<&Container> = pod.zip(container).and_then(|(pod, name)| pod.container(name));
                    let content = Condition::new(fields).is_some_and(|condition| {
                        condition.is_true()
                            && !health::is_bad(&condition)
                            && !object.is_deleted()
                            && condition.name != "DisruptionTarget"
                    });
                    let borne_out = match pod.zip(named) {
                        Some((pod, named)) if past || named.exit().is_some() => {
                            activity::of_death(pod, named, snapshot)
                        }
                        _ => state.filter(|_| !content || fields.get("type").str() == Some("Progressing")),
                    };
                    let state =
                        borne_out.or(rule.on_healthy().then_some(if past { State::Recovered } else { State::Active }));
                    let only = pod.filter(|pod| pod.containers.len() == 1).map(|pod| pod.containers[0].name);
                    let mut observation = Observation {
                        rule: position,
                        origin: Origin::Status,
                        state,
                        container: container.or(only).map(Text::name),
                        ..Observation::about(&object.id)
                    };
                    let source = object.source_of(fields.first_of(&["message", "reason"]));
                    let quoted = sighting(rule, text, &source, time_of(fields), &mut observation);
                    observations.push(observation.resting_on(quoted));
                },
            );
        }
        observations
    }

    fn fields(&self, object: &Object, position: usize, observations: &mut Vec<Observation>) {
        let rule = &self.scanner.rules[position];
        for path in rule
            .sources()
            .filter(|_| rule.is_about(&object.id.kind))
            .filter_map(|source| source.strip_prefix("object."))
        {
            let mut visit = |name: &str, field: &Value, text: &str| {
                let hidden = redact::is_hidden(name)
                    || object.id.kind == Kind::Secret && !path.starts_with("metadata") && path != "type";
                if rule.is_match(text.as_bytes()) {
                    let state =
                        activity::of_status(&object.id, self.snapshot).or(rule.on_healthy().then_some(State::Active));
                    let mut observation =
                        Observation { rule: position, origin: Origin::Status, state, ..Observation::about(&object.id) };
                    let text = if hidden { secrets::MASK } else { text };
                    let quoted = sighting(rule, text, &object.source_of(field), None, &mut observation);
                    let text = format!("{path} is {}", quoted.text).into();
                    observations.push(observation.resting_on(Evidence { text, quoted: false, ..quoted }));
                }
            };
            values_at(&object.body, path, "", &mut visit);
        }
    }
}

fn time_of(fields: &Value) -> Option<Time> {
    fields.get("finishedAt").or(fields.get("lastTransitionTime")).time()
}

fn collect<'a>(value: &'a Value, container: Option<&'a str>, past: bool, said: &mut Vec<Said<'a>>) {
    if value.get("reason").str().or(value.get("message").str()).is_some() {
        said.push(Said { fields: value, container, past });
    }
    value.items().iter().for_each(|item| collect(item, container, past, said));
    for (key, inner) in value.entries().iter().filter(|(_, inner)| matches!(inner, Value::Map(_) | Value::List(_))) {
        match key.ends_with("ontainerStatuses") {
            true => inner.items().iter().for_each(|status| collect(status, status.get("name").str(), false, said)),
            false => collect(inner, container, past || key == "lastState", said),
        }
    }
}

/// Visits each scalar at a dotted path, through lists and keys that hold dots, with the name that it goes by.
fn values_at(value: &Value, path: &str, name: &str, visit: &mut impl FnMut(&str, &Value, &str)) {
    value.items().iter().for_each(|item| values_at(item, path, name, visit));
    value.scalar().filter(|_| path.is_empty()).into_iter().for_each(|text| visit(name, value, &text));
    for (key, inner) in value.entries() {
        let rest =
            path.strip_prefix(key.as_str()).and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some("")));
        if let Some(rest) = rest.or(path.is_empty().then_some("")) {
            values_at(inner, rest, redact::name_of(key, value), visit);
        }
    }
}
