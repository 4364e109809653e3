//! No rule, no silence: what a subject says in its own words, where no rule knows what is wrong with it.
//!
//! Each subject gives its one most telling message, from its log, its events or its status. That is a symptom, so it
//! leads an incident only if nothing else does, and otherwise lends its words to a title that has none.

use std::collections::BTreeMap;

use foldhash::HashSet;
use rayon::prelude::*;

use super::checks::Seen;
use super::ending::{Course, Ending};
use super::observation::{Observation, Origin};
use super::status_messages::StatusMessage;
use super::{activity, dating, logs};
use crate::model::{Confidence, Event, Kind, Object, Ref, Source, State, Text, Voice};
use crate::parse::record::{self, Telling, Wording};
use crate::rules::spec::Role;
use crate::rules::{RuleSet, TextSource};
use crate::scan::Window;
use crate::snapshot::{Health, OwnedLog, Snapshot};
use crate::thresholds::{CHOSEN_EVENTS, PERSISTENT_EVENT, RECENT};

/// How Kubernetes says that something fails, in messages that never say why. The checks already report that much.
const RESTATEMENTS: [&str; 13] = [
    "ack-off restarting failed container",
    " restarting failed container=",
    "Back-off pulling image",
    "Error: ErrImagePull",
    "Error: ImagePullBackOff",
    "containers with unready status",
    "containers with incomplete status",
    "does not have minimum availability",
    "has timed out progressing",
    "has reached the specified backoff limit",
    "could not be located when the pod was",
    "is waiting to start",
    "Kubelet stopped posting",
];

/// Where a message stands. Of two that tell as much, the later in this order is the closer to the fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Status,
    Event,
    Log,
}

struct Said {
    observation: Observation,
    telling: Telling,
    place: Place,
}

impl Said {
    fn new(mut observation: Observation, words: &str, place: Place) -> Said {
        let telling = telling_of(words);
        observation.error = Some(Text::new(words));
        let source = match place {
            Place::Status => "status",
            Place::Event => "event",
            Place::Log => "log",
        };
        Said { observation: observation.with("source", source), telling, place }
    }

    fn worth(&self) -> impl Ord + use<> {
        let Observation { state, confidence, age, count, .. } = self.observation;
        let wording = Wording::of(self.observation.error.as_deref().unwrap_or_default());
        let strength = (self.telling, wording.tells_of_failure());
        (state, confidence > Confidence::Low, strength, self.place, age.map(|age| -age / RECENT), count)
    }
}

pub fn telling_of(words: &str) -> Telling {
    let is_restatement = words == "Error syncing pod" || RESTATEMENTS.iter().any(|phrase| words.contains(phrase));
    if is_restatement { Telling::Outcome } else { Wording::of(words).telling() }
}

pub fn find(observations: &[Observation], rules: &RuleSet, snapshot: &Snapshot, window: Window, seen: &mut Seen) {
    if rules.all().iter().all(|rule| rule.spec.check.as_deref() != Some("unexplained")) {
        return;
    }
    let (mut troubled, mut explained) = (HashSet::default(), HashSet::default());
    let (mut probed, mut lines_with_a_rule) = (HashSet::default(), HashSet::default());
    for observation in observations.iter().filter(|observation| observation.is_active()) {
        let rule = &rules[observation.rule];
        // A probe that fails because its container is dead says nothing of why that died.
        if matches!(rule.spec.check.as_deref(), Some("probe-failing" | "container-died")) {
            probed.insert(&observation.subject);
        }
        // A rule that knows a failed object's message has judged it, if only as a suspect.
        if rule.spec.check.as_deref() == Some("object-degraded") && rule.spec.role == Role::Suspect {
            explained.insert(&observation.subject);
        }
        // The user's rule may be about something else than why its subject fails, so it speaks only for its own lines.
        if !rule.builtin && rule.spec.role == Role::Symptom && observation.origin == Origin::Log {
            lines_with_a_rule.extend(observation.evidence.iter().map(|quoted| (&quoted.file, quoted.line)));
        }
        if rule.builtin && rule.spec.role != Role::Suspect && !observation.is_guess() {
            troubled.insert(&observation.subject);
            if !observation.lacks_words(rule) {
                explained.insert(&observation.subject);
            }
        }
    }
    let is_open = |subject: &Ref| !explained.contains(subject);
    let is_in_scope = |event: &&Event| is_open(&event.object) && window.holds(snapshot.clock.time(event.last));
    let mut all: Vec<Said> =
        snapshot.cluster.events.par_iter().filter(is_in_scope).filter_map(|event| of_event(event, snapshot)).collect();
    let of_logs = |voice: Voice| {
        let logs = snapshot.logs.par_iter().filter(move |log| log.log.voice == voice);
        logs.filter_map(|log| of_log(log, &is_open, window, snapshot))
    };
    all.par_extend(of_logs(Voice::Program));
    let objects = snapshot.cluster.objects.par_iter().filter(|object| is_open(&object.id));
    all.par_extend(objects.filter_map(|object| of_status(object, troubled.contains(&object.id), snapshot)));
    // kubectl's own errors are mostly slips on the way to the output that matters.
    if troubled.is_empty() && !all.iter().any(|said| said.observation.is_active() && !said.observation.is_guess()) {
        all.par_extend(of_logs(Voice::Kubectl));
        let told = snapshot.logs.iter().filter(|log| log.log.picked && log.log.voice == Voice::Hearsay);
        if all.is_empty() && snapshot.cluster.objects.is_empty() {
            all.extend(told.filter_map(quoted_in));
        }
    }

    let mut best: BTreeMap<Ref, Said> = BTreeMap::new();
    for said in all {
        let subject = &said.observation.subject;
        let is_told = probed.contains(subject) && said.observation.value("why") == Some("Unhealthy");
        let has_a_rule = said.observation.evidence.iter().any(|it| lines_with_a_rule.contains(&(&it.file, it.line)));
        let adds_nothing = is_told || has_a_rule || said.telling == Telling::Outcome && troubled.contains(subject);
        if !adds_nothing && best.get(subject).is_none_or(|known| said.worth() >= known.worth()) {
            best.insert(subject.clone(), said);
        }
    }
    seen.extend(best.into_values().map(|said| ("unexplained", said.observation)));
}

fn of_log(log: &OwnedLog, is_open: &impl Fn(&Ref) -> bool, window: Window, snapshot: &Snapshot) -> Option<Said> {
    if activity::of_log(log, snapshot) != Some(State::Active) || log.subject.kind == Kind::Pod && !is_open(&log.subject)
    {
        return None;
    }
    let ending = Ending::of(log, snapshot);
    let words = ending.complaint()?;
    let subject = logs::subject_of(log, words.host.as_deref(), snapshot);
    let is_past =
        dating::of(log, &words.evidence.text, words.evidence.line, words.stamp, snapshot) != dating::Dating::Present;
    if !is_open(&subject) || is_past || !window.holds(words.evidence.time) {
        return None;
    }
    // A collector saves every log, and most hold some error. Only a log that someone chose is believed on little.
    let is_failing = snapshot.health(&subject) == Health::Degraded && subject.kind != Kind::Node;
    let is_recent = snapshot.clock.age(words.stamp).is_none_or(|age| age <= RECENT);
    let is_believed = match words.course {
        Course::Crashed | Course::Repeating => log.log.picked || is_failing || is_recent,
        Course::Last | Course::Waiting if snapshot.health(&subject) == Health::Healthy => {
            snapshot.logs.len() == 1 && words.is_final
        }
        Course::Last | Course::Waiting => log.log.picked || is_failing,
        Course::Mentioned | Course::Passed => log.log.picked && snapshot.get(&subject).is_none(),
    };
    let said_only_that = !log.log.picked && telling_of(&words.summary) == Telling::Outcome;
    if !is_believed || said_only_that {
        return None;
    }
    let observation = Observation {
        container: log.container.clone(),
        origin: Origin::Log,
        state: Some(if words.course == Course::Passed { State::Recovered } else { State::Active }),
        confidence: if words.course == Course::Mentioned { Confidence::Low } else { Confidence::High },
        count: words.count,
        age: snapshot.clock.age(words.stamp),
        ..Observation::about(&subject)
    };
    let mut observation = observation.resting_on(words.evidence).with("course", words.course.name());
    observation.evidence.extend(ending.repeated_errors());
    Some(Said::new(observation, &words.summary, Place::Log))
}

/// The error that someone quotes in a sentence, where they give nothing else.
fn quoted_in(log: &OwnedLog) -> Option<Said> {
    const FEWEST_WORDS: usize = 3;
    for (line, sentence) in log.log.tail() {
        let sentence = Text::new(&sentence);
        let mut quotations = ['`', '"'].into_iter().flat_map(|mark| sentence.split(mark).skip(1).step_by(2));
        let is_an_error =
            |quoted: &&str| quoted.split(' ').count() >= FEWEST_WORDS && Wording::of(quoted).tells_of_failure();
        if let Some(quoted) = quotations.find(is_an_error) {
            let evidence = Source { file: log.log.file.clone(), line }.quote(None, sentence.clone());
            let observation = Observation { origin: Origin::Log, ..Observation::about(&log.subject) };
            return Some(Said::new(
                observation.resting_on(evidence).with("course", "quoted"),
                &record::cause_in(quoted),
                Place::Log,
            ));
        }
    }
    None
}

fn of_event(event: &Event, snapshot: &Snapshot) -> Option<Said> {
    let is_picked =
        snapshot.cluster.events.len() <= CHOSEN_EVENTS && snapshot.cluster.roots.is_picked(&event.source.file);
    // Some controllers file their errors as Normal. That is looked for only among the few events that someone chose.
    let is_an_error = event.warning || is_picked && is_an_error_in_all_but_type(event);
    // A reboot is over by the time that it is told, and has its own check.
    if !is_an_error || event.reason == "Rebooted" || activity::of_event(event, snapshot) != Some(State::Active) {
        return None;
    }
    // Objects that have no status collect warnings on any cluster, and get over them unseen.
    let is_recent = snapshot.clock.age(event.last).is_none_or(|age| age <= RECENT);
    let is_failing = snapshot.health(&event.object) == Health::Degraded;
    if !(is_picked || is_failing || is_recent && event.count >= PERSISTENT_EVENT) {
        return None;
    }
    if snapshot.cluster.harmless.covers(TextSource::Event, &event.text()) {
        return None;
    }
    let observation = Observation { origin: Origin::Event, count: event.count, ..Observation::about(&event.object) };
    let observation = observation.citing_event(event, snapshot.clock).with("why", event.reason.as_str());
    let words = record::cause_in(if event.message.is_empty() { &event.reason } else { &event.message });
    Some(Said::new(observation, &words, Place::Event))
}

fn is_an_error_in_all_but_type(event: &Event) -> bool {
    // The kubelet's own Normal events only say what it does about a failure.
    !["BackOff", "Killing"].contains(&&*event.reason) && Wording::of(&event.text()).tells_of_failure()
}

/// `is_troubled` says that some check has found the object to fail. Otherwise its message has to show that by itself.
fn of_status(object: &Object, is_troubled: bool, snapshot: &Snapshot) -> Option<Said> {
    if !is_troubled && (object.id.kind == Kind::Pod || snapshot.health(&object.id) == Health::Healthy) {
        return None;
    }
    // Someone who shows just this object, cut off before its verdict, does so for its message.
    let is_alone = snapshot.cluster.objects.len() == 1;
    let mut best: Option<Said> = None;
    let object_state = Some(activity::of_status(&object.id, snapshot)?);
    for found in StatusMessage::all(object) {
        let Some(message) = found.message() else { continue };
        if found.state(object, object_state, snapshot) != Some(State::Active) {
            continue;
        }
        let wording = Wording::of(message);
        let is_a_complaint = if is_troubled || is_alone { wording.tells_of_failure() } else { wording.names_a_fault() };
        if !is_a_complaint || snapshot.cluster.harmless.covers(TextSource::Status, message) {
            continue;
        }
        let observation = Observation { origin: Origin::Status, ..Observation::about(&object.id) };
        let observation = observation.resting_on(found.source(object).quote(found.time(), message));
        let said = Said::new(observation, &record::cause_in(message), Place::Status);
        if best.as_ref().is_none_or(|best| said.telling > best.telling) {
            best = Some(said);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use crate::detect::testing::{Restarted, alarms};

    #[test]
    fn a_pasted_log_leads_in_its_own_words() {
        assert_eq!(alarms("12:00:00 FATAL the ledger has no pages\n"), ["Fatal error: the ledger has no pages"]);
        assert_eq!(alarms(&"12:00:00 ERROR page 7 is torn\n".repeat(3)), ["Repeating error: page 7 is torn"]);
    }

    #[test]
    fn a_sentence_counts_only_for_the_error_that_it_quotes() {
        assert_eq!(alarms("We get `page 7 is corrupt` at night.\n"), ["The report quotes an error: page 7 is corrupt"]);
        assert!(alarms("We think that it fails at night.\n\n12:00:00 INFO tick\n").is_empty());
    }

    #[test]
    fn an_error_that_later_lines_show_to_be_over_is_no_alarm() {
        let error = "2026-03-04 12:00:00 ERROR page 7 is torn\n";
        assert_eq!(alarms(error).len(), 1);
        assert!(alarms(&format!("{error}2026-03-04 12:00:05 INFO ledger opened successfully\n")).is_empty());
        assert!(alarms(&format!("{error}2026-03-04 13:00:00 INFO tick\n")).is_empty());
    }

    #[test]
    fn a_symptom_with_no_words_takes_those_of_its_event() {
        let dump = "NAME  READY  STATUS  RESTARTS  AGE\nweb  0/1  ContainerCreating  0  1h\n\n\
            1m  Warning  FailedWeaving  pod/web  weave: loom 3 is jammed\n";
        assert_eq!(alarms(dump), ["The pod has not started after 60m: weave: loom 3 is jammed"]);
    }

    #[test]
    fn a_ready_pod_is_suspected_only_of_what_its_pasted_log_ends_with() {
        let with_log = |log: &str| alarms(&format!("{}$ kubectl logs web -n shop\n{log}", Restarted::default().dump()));
        assert_eq!(with_log(&"ERROR page 7 is torn\n".repeat(3)).len(), 1);
        assert!(with_log(&format!("ERROR page 7 is torn\n{}", "INFO tick\n".repeat(40))).is_empty());
    }

    #[test]
    fn a_failure_that_a_rule_takes_lightly_is_not_told_again() {
        let dump = "apiVersion: migration.k8s.io/v1alpha1\nkind: StorageVersionMigration\nmetadata: {name: a}\nstatus: \
            {conditions: [{type: Failed, status: 'True', message: the server could not find the requested resource}]}\n";
        assert!(alarms(dump).is_empty());
    }

    #[test]
    fn one_warning_among_a_whole_clusters_events_is_no_alarm() {
        let warning = "1m  Warning  FailedWeaving  pod/web  loom 3 is jammed\n";
        let others: String =
            (0..super::CHOSEN_EVENTS).map(|n| format!("1m  Normal  Pulled  pod/a{n}  done\n")).collect();
        assert_eq!(alarms(warning).len(), 1);
        assert!(alarms(&format!("{warning}{others}")).is_empty());
    }

    #[test]
    fn a_condition_that_names_a_fault_counts_while_its_reason_says_to_wait() {
        let waiting = |message: &str| {
            alarms(&format!(
                "apiVersion: example.com/v1\nkind: Loom\nmetadata: {{name: a}}\n\
                status: {{conditions: [{{type: Ready, status: 'False', reason: Pending, message: {message}}}]}}\n"
            ))
        };
        assert_eq!(waiting("thread red does not exist"), ["Loom a reports: thread red does not exist"]);
        assert!(waiting("threading").is_empty());
    }
}
