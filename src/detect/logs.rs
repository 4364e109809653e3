//! Turns what the scan of each log counted into observations, now that its owner and the capture time are known.

use rayon::prelude::*;

use super::activity;
use super::dating::{self, Dating};
use super::ending::{Course, Ending};
use super::observation::{Observation, Origin};
use crate::model::{Confidence, Evidence, Kind, Ref, Run, Source, Stamp, State, Text, Voice};
use crate::rules::spec::Role;
use crate::rules::{Logs, Pattern, Rule, RuleSet, TextSource};
use crate::scan::{Excerpt, Hit};
use crate::snapshot::{OwnedLog, PodState, Snapshot};
use crate::thresholds::RECENT;

/// What stands for each capture in the observation that holds all the sets that were not kept.
pub const OTHERS: &str = "(others)";

/// The rule that knows the words with which programs exit on purpose.
const PLANNED_RESTART: &str = "planned-restart";
/// The most sightings among which a copy is looked for, so that many logs of one pod do not cost their square.
const COMPARED: usize = 100;
/// Two logs with no times are the same if this many of their last lines are.
const SAME_END: usize = 5;

/// The matches of one rule, with one set of captures, in one log.
struct Sighting<'a> {
    observation: Observation,
    log: &'a OwnedLog<'a>,
    hit: &'a Hit<Excerpt>,
}

pub fn find(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Observation> {
    let mut sightings: Vec<Sighting> =
        snapshot.logs.par_iter().flat_map_iter(|log| sightings(log, rules, snapshot)).collect();
    sightings.sort_by(|a, b| {
        super::identity(&a.observation).cmp(&super::identity(&b.observation)).then(b.hit.count.cmp(&a.hit.count))
    });
    let mut observations = Vec::new();
    for same in sightings.chunk_by(|a, b| super::identity(&a.observation) == super::identity(&b.observation)) {
        for (at, sighting) in same.iter().enumerate() {
            let mut observation = sighting.observation.clone();
            if same[at.saturating_sub(COMPARED)..at].iter().any(|larger| is_copy(larger, sighting)) {
                (observation.count, observation.cutoff.later) = (0, 0);
            }
            observations.push(observation);
        }
    }
    observations
}

/// Collectors store a log twice, whole or in part, and a container that waits to restart has one log under two names.
fn is_copy(larger: &Sighting, other: &Sighting) -> bool {
    let (a, b) = (larger.hit, other.hit);
    if std::ptr::eq(larger.log, other.log) {
        return false;
    }
    let same_first_text = a.first.text == b.first.text;
    match (a.first.stamp, a.last.stamp, b.first.stamp) {
        // Only times of one sort can be compared.
        (Some(first @ Stamp::At(_)), Some(last), Some(start @ Stamp::At(_)))
        | (Some(first @ Stamp::Yearless(_)), Some(last), Some(start @ Stamp::Yearless(_))) => {
            let same_first = same_first_text && first == start;
            let same_last = a.last.text == b.last.text && Some(last) == b.last.stamp;
            let starts_within = first < start && start < last;
            same_first || same_last || starts_within
        }
        _ if !same_first_text => false,
        _ if larger.log.run == other.log.run && larger.log.run != Run::Rotated => true,
        _ => larger.log.log.tail().take(SAME_END).eq(other.log.log.tail().take(SAME_END)),
    }
}

pub fn reads(pattern: &Pattern, log: &OwnedLog, subject: &Ref, snapshot: &Snapshot) -> bool {
    pattern.sources.iter().filter_map(TextSource::logs).any(|logs| match logs {
        Logs::All => true,
        Logs::Node => subject.kind == Kind::Node || subject.kind == Kind::File,
        // A journal tells of every pod's pulls and mounts, which say little of why a node that the dump holds is failing.
        Logs::NodeAlone => matches!(subject.kind, Kind::Node | Kind::File) && snapshot.get(subject).is_none(),
        Logs::Container => subject.kind != Kind::Node,
        Logs::Previous => log.run == Run::Previous,
        Logs::Current => log.run == Run::Current && subject.kind != Kind::Node,
    })
}

fn sightings<'a>(log: &'a OwnedLog<'a>, rules: &RuleSet, snapshot: &Snapshot) -> Vec<Sighting<'a>> {
    let ending = Ending::of(log, snapshot);
    let mut found = Vec::new();
    for ((position, host), tally) in &log.log.tallies {
        let rule = &rules[*position];
        let subject = subject_of(log, host.as_deref(), snapshot);
        let Some(pattern) = rule.pattern().filter(|pattern| reads(pattern, log, &subject, snapshot)) else { continue };
        let owned = OwnedLog { subject, container: log.container.clone(), ..*log };
        let owner_state = activity::of_log(&owned, snapshot);
        let mut reading = Reading { log: &owned, ending: &ending, rule, owner_state, planned_restart: None, snapshot };
        // While a container keeps failing, whatever it logs may be why.
        if owner_state == Some(State::Recovered) {
            reading.planned_restart = planned_restart(log, &ending, rules);
        }
        for (hit, has_captures) in tally.hits() {
            if rule.builtin && owned.subject.kind != Kind::Node && ending.is_lease_given_up(&hit.last.text) {
                continue;
            }
            let mut observation = Observation { rule: *position, ..reading.observe(hit) };
            for (name, capture) in pattern.capture_names().zip(&hit.first.captures) {
                observation = observation.with(name, if has_captures { capture.as_deref() } else { Some(OTHERS) });
            }
            found.push(Sighting { observation, log, hit });
        }
    }
    found
}

/// The line near a log's end at which its program says that it exits on purpose.
fn planned_restart(log: &OwnedLog, ending: &Ending, rules: &RuleSet) -> Option<usize> {
    let (_, tally) = log.log.tallies.iter().find(|((position, _), _)| rules[*position].id == PLANNED_RESTART)?;
    let line = &tally.sets.values().next()?.last;
    ending.confidence_in(line).map(|_| line.line)
}

/// One file may hold the journals of several nodes. Unless its path names one, each line's host is its subject.
pub fn subject_of(log: &OwnedLog, host: Option<&str>, snapshot: &Snapshot) -> Ref {
    let is_unplaced = matches!(log.subject.kind, Kind::Node | Kind::File) && log.log.owner.node.is_none();
    match host {
        Some(host) if is_unplaced => snapshot.node_named(host),
        _ => log.subject.clone(),
    }
}

/// That kubectl gets no answer says less than any error of the programs that should give it.
fn a_program_complains(snapshot: &Snapshot) -> bool {
    let mut pasted = snapshot.logs.iter().filter(|log| log.log.picked && log.log.voice == Voice::Program);
    pasted.any(|log| Ending::of(log, snapshot).complaint().is_some_and(|complaint| complaint.course != Course::Passed))
}

/// One rule's view of one log.
struct Reading<'a> {
    log: &'a OwnedLog<'a>,
    ending: &'a Ending<'a>,
    rule: &'a Rule,
    /// What the state of the log's owner makes of an error near its end.
    owner_state: Option<State>,
    /// The line at which the program chose to exit. No error before or after it is then why the run ended.
    planned_restart: Option<usize>,
    snapshot: &'a Snapshot<'a>,
}

impl Reading<'_> {
    fn observe(&self, hit: &Hit<Excerpt>) -> Observation {
        let clock = self.snapshot.clock;
        let (state, confidence) = self.judge(hit);
        let mut observation = Observation {
            container: self.log.container.clone(),
            origin: Origin::Log,
            state,
            confidence,
            count: hit.count,
            cutoff: hit.cutoff,
            age: clock.age(hit.last.stamp),
            evidence: vec![self.quote(&hit.first)],
            sequel: self.ending.sequel(hit.first.line, &hit.first.text),
            ..Observation::about(&self.log.subject)
        };
        if hit.count > 1 {
            observation.evidence.push(self.quote(&hit.last));
        }
        observation.seen(clock.time(hit.first.stamp), clock.time(hit.last.stamp));
        observation
    }

    fn judge(&self, hit: &Hit<Excerpt>) -> (Option<State>, Confidence) {
        let line = &hit.last;
        let dating = dating::of(self.log, &line.text, line.line, line.stamp, self.snapshot);
        let credibility = activity::of_voice(self.log.log.voice, &line.text, self.snapshot);
        let ceiling = match dating {
            Dating::Present | Dating::LastBoot => credibility,
            Dating::Undated if self.snapshot.get(&self.log.subject).is_some() => Some(Confidence::Low),
            Dating::Undated | Dating::Past => None,
        };
        let mut confidence = self.confidence_by_position(line, hit.count).min(ceiling);
        if self.log.log.voice == Voice::Kubectl
            && self.rule.spec.role == Role::Symptom
            && a_program_complains(self.snapshot)
        {
            confidence = confidence.min(Some(Confidence::Low));
        }
        let mut state = if confidence.is_some() { self.owner_state } else { None };
        // A kernel's line of no known time and no known node could be about anything.
        let is_adrift = self.rule.builtin && dating == Dating::Undated && self.log.subject.kind == Kind::File;
        if state.is_none() && self.rule.on_healthy() && credibility.is_some() && !is_adrift {
            state = Some(if dating == Dating::Past { State::Recovered } else { self.by_recency(line) });
        }
        if state.is_some() && dating == Dating::LastBoot {
            state = Some(State::Recovered);
        }
        match confidence {
            // A rule that counts on healthy objects reports the line itself, and does not claim that it ended a run.
            Some(confidence) if !self.rule.on_healthy() => (state, confidence),
            _ => (state, Confidence::High),
        }
    }

    /// How sure it is, by where a line stands in the log, that it tells of the owner's trouble.
    fn confidence_by_position(&self, line: &Excerpt, count: u64) -> Option<Confidence> {
        let state = self.owner_state?;
        if let Some(planned) = self.planned_restart {
            return (line.line == planned).then_some(Confidence::High);
        }
        if self.log.subject.kind == Kind::Node {
            // A journal goes on while its node is broken, so there it is the time that tells.
            return match self.ending.seconds_after(line.stamp) {
                Some(seconds) => (seconds <= RECENT).then_some(Confidence::High),
                None => self.ending.confidence_in(line),
            };
        }
        // With no failing pod to show that the trouble goes on, the log itself must.
        let has_no_failing_pod = self.snapshot.pod(&self.log.subject).is_none_or(|pod| pod.state != PodState::Failing);
        if has_no_failing_pod && state == State::Active {
            // What someone pasted from several times has no one capture time.
            let is_old = !self.log.log.picked && self.age(line).is_some_and(|age| age > RECENT);
            if is_old || self.ending.has_passed(line.line, line.stamp) {
                return None;
            }
        }
        let confidence = self.ending.confidence_in(line);
        // One warning that the program went on from is how a retry looks, too.
        let is_passing = has_no_failing_pod && count == 1 && self.ending.is_a_passing_warning(line);
        if is_passing { confidence.min(Some(Confidence::Low)) } else { confidence }
    }

    /// A line with no time is going on only if its run may be.
    fn by_recency(&self, line: &Excerpt) -> State {
        match (self.age(line), self.log.run) {
            (None, Run::Previous | Run::Rotated) => State::Recovered,
            (age, _) => activity::by_recency(age),
        }
    }

    /// Seconds since a line, at least. The log's own end may be later than the capture time that is known.
    fn age(&self, line: &Excerpt) -> Option<i64> {
        let clock = self.snapshot.clock;
        clock.age(line.stamp).max(self.ending.seconds_after(line.stamp))
    }

    fn quote(&self, excerpt: &Excerpt) -> Evidence {
        let source = Source { file: self.log.log.file.clone(), line: excerpt.line };
        Evidence {
            matched: excerpt.matched.clone(),
            before: excerpt.before.clone(),
            after: excerpt.after.clone(),
            ..source.quote(self.snapshot.clock.time(excerpt.stamp), Text::clone(&excerpt.text))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::detect::testing::{Restarted, active_rules, findings, report};
    use crate::model::Confidence;

    const HEAP: &str = "java.lang.OutOfMemoryError: Java heap space";

    #[test]
    fn an_error_that_the_program_outlived_is_not_why_it_ended() {
        assert_eq!(active_rules(&format!("{HEAP}\nINFO stopping\n")), ["heap-exhausted"]);
        assert!(active_rules(&format!("{HEAP}\n{}", "INFO serving\n".repeat(40))).is_empty());
    }

    #[test]
    fn an_error_before_a_planned_restart_did_not_end_the_run() {
        let log = format!("{HEAP}\nRestart triggered because of file /certs/tls.crt was created\n");
        let found = findings(&(Restarted::default().dump() + "$ kubectl logs web -n shop --previous\n" + &log));
        let counted: Vec<_> =
            found.iter().filter(|finding| finding.state.is_some()).map(|finding| &*finding.rule).collect();
        assert_eq!(counted, ["planned-restart"]);
    }

    #[test]
    fn a_rule_is_sure_of_an_exception_however_long_its_trace() {
        let trace = "\tat com.example.books.Ledger.open(Ledger.java:1)\n".repeat(900);
        assert_eq!(
            report(&format!("$ kubectl logs web\nERROR {HEAP}\n{trace}")).incidents[0].confidence,
            Confidence::High
        );
    }

    #[test]
    fn a_planned_restart_is_no_lost_lease_and_no_crash() {
        let dump = Restarted::default().dump()
            + "$ kubectl logs web -n shop --previous\n\
            W0304 11:00:00.000001 1 a.go:1] Restart triggered because of file /certs/tls.crt was created\n\
            W0304 11:00:00.000002 1 a.go:2] leader election lost\n";
        let rules: Vec<_> = findings(&dump).into_iter().map(|finding| finding.rule).collect();
        assert_eq!(rules, ["planned-restart"]);
    }
}
