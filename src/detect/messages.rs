//! Runs rules over events, statuses, conditions and fields.

use std::borrow::Cow;
use std::cell::LazyCell;

use rayon::prelude::*;

use super::ending::Ending;
use super::observation::{Observation, Origin};
use super::status_messages::StatusMessage;
use super::{activity, logs, shutdown};
use crate::model::{Event, Evidence, Kind, Object, Source, State, Text, Time, Value, redact, secrets};
use crate::parse::log_line;
use crate::rules::{Pattern, Rule, RuleSet, TextSource};
use crate::scan::{self, Scanner, Sought, Window};
use crate::snapshot::{OwnedLog, Pod, Snapshot};

pub fn find(rules: &RuleSet, snapshot: &Snapshot, window: Window) -> Vec<Observation> {
    let is_of_messages =
        |source: &TextSource| matches!(source, TextSource::Event | TextSource::Status | TextSource::Condition);
    let scanner =
        Scanner::new(rules, |sought| sought.step.is_none() && sought.pattern.sources.iter().any(is_of_messages));
    let matcher = Matcher { scanner, snapshot, has_user_rules: rules.all().iter().any(|rule| !rule.builtin) };
    let of_event = |event: &Event| {
        let (first, last) = (snapshot.clock.time(event.first), snapshot.clock.time(event.last));
        let is_seen = window.open_ended().holds(last) || window.open_ended().holds(first);
        let mut found = if is_seen { matcher.event(event) } else { Vec::new() };
        for observation in &mut found {
            if window.until.is_some() && first.or(last) > window.until {
                observation.cutoff.later = observation.count;
            }
        }
        found
    };
    let mut observations: Vec<Observation> = snapshot.cluster.events.par_iter().flat_map_iter(of_event).collect();
    let by_field: Vec<usize> = (0..rules.all().len())
        .filter(|position| {
            rules[*position].pattern().is_some_and(|it| it.sources.iter().any(|source| source.path().is_some()))
        })
        .collect();
    observations.par_extend(snapshot.cluster.objects.par_iter().flat_map_iter(|object| {
        let mut found = Vec::new();
        matcher.conditions(object, &mut found);
        matcher.status(object, &mut found);
        for position in &by_field {
            matcher.fields(object, *position, &mut found);
        }
        found
    }));
    for log in &snapshot.logs {
        matcher.pasted_messages(log, &mut observations);
    }
    observations
}

/// Gives an observation the captures of a match, and returns the quotation for it.
fn sighting(
    pattern: &Pattern,
    text: &str,
    source: &Source,
    time: Option<Time>,
    observation: &mut Observation,
) -> Evidence {
    let scan::Quoted { text, matched, captures, .. } = scan::quote(pattern, text);
    for (name, capture) in pattern.capture_names().zip(captures) {
        observation.values.push((name.into(), capture.as_deref().into()));
    }
    Evidence { matched, ..source.quote(time, text) }
}

/// A message that a pattern matches, or else the part of it that it does.
pub fn matching_text<'t>(pattern: &Pattern, rule: &Rule, whole: &'t str, parts: &[&'t str]) -> Option<&'t str> {
    if pattern.is_match(whole.as_bytes()) {
        return Some(whole);
    }
    // Only an anchor can match a part and not the whole.
    let is_anchored = !rule.builtin && pattern.spec.regex.contains(['^', '$']);
    parts.iter().copied().find(|part| is_anchored && pattern.is_match(part.as_bytes()))
}

struct Matcher<'a> {
    scanner: Scanner<'a>,
    snapshot: &'a Snapshot<'a>,
    has_user_rules: bool,
}

/// A built-in rule is tried only on what may be a fault. The user's count every match.
fn counts_every_match(rule: &Rule) -> bool {
    !rule.builtin || rule.on_healthy()
}

impl Matcher<'_> {
    /// Calls back with each rule that `reads` a text and matches it, or one of its parts.
    fn each(
        &self,
        reads: impl Fn(&Rule) -> bool,
        whole: &str,
        parts: &[&str],
        mut found: impl FnMut(Sought, &Rule, &str),
    ) {
        let whole = if whole.contains('\n') { Cow::from(whole.replace('\n', " ")) } else { Cow::from(whole) };
        self.scanner.candidates(whole.as_bytes(), |_, ids| {
            for &id in ids {
                let sought @ Sought { pattern, .. } = self.scanner.sought[id];
                let rule = &self.scanner.rules[sought.rule];
                if reads(rule)
                    && let Some(text) = matching_text(pattern, rule, &whole, parts)
                {
                    found(sought, rule, text);
                }
            }
        });
    }

    /// A message pasted by itself may have come from an event or a status as well as from a log.
    fn pasted_messages(&self, log: &OwnedLog, observations: &mut Vec<Observation>) {
        let is_loose =
            self.snapshot.get(&log.subject).is_none() || log.subject.kind == Kind::Pod && log.log.owner.pod.is_none();
        if !log.log.picked || !is_loose {
            return;
        }
        // A healthy pod's log may quote any error.
        let Some(state) = activity::of_status(&log.subject, self.snapshot) else { return };
        let reads = |rule: &Rule| {
            let was_scanned = |pattern| logs::reads(pattern, log, &log.subject, self.snapshot);
            (rule.reads(TextSource::Event) || rule.reads(TextSource::Status))
                && !rule.pattern().is_some_and(was_scanned)
        };
        let ending = Ending::of(log, self.snapshot);
        for (line, text) in log.log.tail() {
            let Some(confidence) = activity::of_voice(log.log.voice, &text, self.snapshot) else { continue };
            let source = Source { file: log.log.file.clone(), line };
            self.each(reads, &text, &[], |Sought { rule: position, pattern, .. }, _, matched| {
                if ending.has_passed(line, log_line::stamp(&text)) {
                    return;
                }
                let mut observation = Observation {
                    rule: position,
                    origin: Origin::Log,
                    state: Some(state),
                    confidence,
                    sequel: ending.sequel(line, &text),
                    ..Observation::about(&log.subject)
                };
                let quoted = sighting(pattern, matched, &source, None, &mut observation);
                observations.push(observation.resting_on(quoted));
            });
        }
    }

    fn event(&self, event: &Event) -> Vec<Observation> {
        let (snapshot, mut observations) = (self.snapshot, Vec::new());
        let event_state = LazyCell::new(|| activity::of_event(event, snapshot));
        // The timeline has the warnings that are history.
        let reads = |rule: &Rule| rule.reads(TextSource::Event) && (counts_every_match(rule) || event_state.is_some());
        self.each(
            reads,
            &event.text(),
            &[&event.message, &event.reason],
            |Sought { rule: position, pattern, .. }, rule, text| {
                let mut state = *event_state;
                if state.is_none() && rule.on_healthy() {
                    state = Some(activity::by_recency(snapshot.clock.age(event.last)));
                }
                let mut observation = Observation {
                    rule: position,
                    origin: Origin::Event,
                    state,
                    container: container_name(event.container.as_deref(), snapshot.pod(&event.object)),
                    count: event.count,
                    ..Observation::about(&event.object)
                };
                let quoted = sighting(pattern, text, &event.source, snapshot.clock.time(event.last), &mut observation);
                observations.push(observation.quoting_event(event, quoted, snapshot.clock));
            },
        );
        observations
    }

    fn conditions(&self, object: &Object, observations: &mut Vec<Observation>) {
        let is_pod = self.snapshot.pod(&object.id).is_some();
        let reads = |rule: &Rule| rule.reads(TextSource::Condition) && rule.is_about(&object.id.kind);
        for condition in object.conditions() {
            // Most conditions in a dump are true ones of pods, which no built-in rule is about.
            if is_pod && condition.is_true() && !self.has_user_rules {
                continue;
            }
            self.each(reads, &condition.to_string(), &[], |Sought { rule: position, pattern, .. }, rule, text| {
                // A pod is judged as a whole. Any other object's condition is its own word on its present state.
                let mut state = activity::of_status(&object.id, self.snapshot);
                if state.is_none() && (!is_pod || rule.on_healthy()) {
                    state = Some(State::Active);
                }
                let mut observation =
                    Observation { rule: position, origin: Origin::Status, state, ..Observation::about(&object.id) };
                let source = object.source_of(condition.words());
                let quoted = sighting(pattern, text, &source, condition.changed(), &mut observation);
                observations.push(observation.resting_on(quoted));
            });
        }
    }

    fn status(&self, object: &Object, observations: &mut Vec<Observation>) {
        let object_state = activity::of_status(&object.id, self.snapshot);
        for said in StatusMessage::all(object) {
            let (joined, [message, reason]) = said.texts();
            let may_be_fault = object_state.is_some() || said.is_past;
            let reads = |rule: &Rule| {
                rule.reads(TextSource::Status)
                    && rule.is_about(&object.id.kind)
                    && (may_be_fault || counts_every_match(rule))
            };
            self.each(reads, &joined, &[message, reason], |Sought { rule: position, pattern, .. }, rule, text| {
                let mut state = said.state(object, object_state, self.snapshot);
                if state.is_none() && rule.on_healthy() {
                    state = Some(if said.is_past { State::Recovered } else { State::Active });
                }
                let mut observation = Observation {
                    rule: position,
                    origin: Origin::Status,
                    state,
                    container: container_name(said.container, self.snapshot.pod(&object.id)),
                    ..Observation::about(&object.id)
                };
                let quoted = sighting(pattern, text, &said.source(object), said.time(), &mut observation);
                // A termination message is often the end of a log, orderly shutdown and all.
                if rule.builtin && shutdown::is_release_in(message, quoted.matched.as_deref().unwrap_or_default()) {
                    return;
                }
                observations.push(observation.resting_on(quoted));
            });
        }
    }

    fn fields(&self, object: &Object, position: usize, observations: &mut Vec<Observation>) {
        let rule = &self.scanner.rules[position];
        let Some(pattern) = rule.pattern().filter(|_| rule.is_about(&object.id.kind)) else { return };
        for path in pattern.sources.iter().filter_map(TextSource::path) {
            let is_secret_data = object.id.kind == Kind::Secret && !path.starts_with("metadata") && path != "type";
            values_at(&object.body, path, "", &mut |name: &str, field: &Value, text: &str| {
                if !pattern.is_match(text.as_bytes()) {
                    return;
                }
                let state =
                    activity::of_status(&object.id, self.snapshot).or(rule.on_healthy().then_some(State::Active));
                let mut observation =
                    Observation { rule: position, origin: Origin::Status, state, ..Observation::about(&object.id) };
                let text = if is_secret_data || redact::is_hidden(name) { secrets::MASK } else { text };
                let quoted = sighting(pattern, text, &object.source_of(field), None, &mut observation);
                let text = format!("{path} is {}", quoted.text).into();
                observations.push(observation.resting_on(Evidence { text, quoted: false, ..quoted }));
            });
        }
    }
}

/// The container that a message names, or else the only one that it can be about.
pub fn container_name(named: Option<&str>, pod: Option<&Pod>) -> Option<Text> {
    match (named, pod) {
        (Some(name), _) => Some(Text::name(name)),
        (None, Some(pod)) if pod.containers.len() == 1 => Some(Text::name(pod.containers[0].name)),
        _ => None,
    }
}

/// Visits each scalar at a dotted path, through lists and keys that hold dots, with the name that it goes by.
fn values_at(value: &Value, path: &str, name: &str, visit: &mut impl FnMut(&str, &Value, &str)) {
    for item in value.items() {
        values_at(item, path, name, visit);
    }
    if path.is_empty()
        && let Some(text) = value.scalar()
    {
        visit(name, value, &text);
    }
    for (key, inner) in value.entries() {
        if let Some(rest) = path_below(path, key) {
            values_at(inner, rest, redact::name_of(key, value), visit);
        }
    }
}

/// What is left of a path below a key. Once a path is used up, everything below is on it.
fn path_below<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    if path.is_empty() || path == key {
        return Some("");
    }
    path.strip_prefix(key)?.strip_prefix('.')
}

#[cfg(test)]
mod tests {
    use super::path_below;
    use crate::detect::testing::{Restarted, findings};

    #[test]
    fn a_key_may_hold_dots() {
        assert_eq!(path_below("example.com/tier.name", "example.com/tier"), Some("name"));
        assert_eq!(path_below("specs", "spec"), None);
    }

    #[test]
    fn a_termination_message_tells_a_lost_lease_from_one_given_up() {
        let is_lost = |exit| {
            findings(&Restarted { exit, ..Restarted::default() }.dump()).iter().any(|found| found.rule == "lease-lost")
        };
        assert!(is_lost(r#"exitCode: 1, message: "serving\nleader election lost""#));
        assert!(!is_lost(r#"exitCode: 1, message: "got SIGTERM\nleader election lost""#));
    }
}
