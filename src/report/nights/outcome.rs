//! What became of one of the earlier night's active incidents.

use foldhash::{HashMap, HashSet};

use super::key;
use super::trace::{Part, Status, Trace, Traced};
use super::{Digest, Night, View};
use crate::model::{Severity, State};
use crate::report::Sighting;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Tonight's incidents tell all that it told.
    Persists,
    Resolved,
    /// Tonight's dump could not have shown it, or some part of it.
    Unobserved,
}

/// The worst that tonight's active incidents say about one object.
#[derive(Clone, Copy)]
struct Reported {
    severity: Severity,
    status: Status,
    pods: u32,
    /// Each of those incidents was there the night before too, under the same fingerprint.
    all_familiar: bool,
}

pub struct Tonight<'a> {
    view: &'a View,
    reported: HashMap<Digest, Reported>,
}

impl<'a> Tonight<'a> {
    pub fn new(night: &'a Night, earlier: &Night) -> Tonight<'a> {
        let was_active = earlier.sightings.iter().filter(|sighting| sighting.state == State::Active);
        let familiar: HashSet<&str> = was_active.map(|sighting| &*sighting.fingerprint).collect();
        let mut tonight = Tonight { view: &night.view, reported: HashMap::default() };
        for sighting in &night.sightings {
            if sighting.state == State::Active && !sighting.trace.held_back {
                tonight.add(sighting.severity, &sighting.trace, familiar.contains(&*sighting.fingerprint));
            }
        }
        // Whatever its grade, an incident that is ignored has not gone.
        for trace in &night.view.ignored {
            tonight.add(Severity::Critical, trace, false);
        }
        tonight
    }

    fn add(&mut self, severity: Severity, trace: &Trace, is_familiar: bool) {
        for object in &trace.objects {
            for key in object.keys() {
                let first = Reported { severity, status: object.status, pods: object.pods, all_familiar: true };
                let reported = self.reported.entry(key).or_insert(first);
                reported.severity = reported.severity.max(severity);
                reported.all_familiar &= is_familiar;
                reported.status = reported.status.max(object.status);
            }
        }
    }

    /// What became of the incident, and of each of its objects.
    pub fn judge(&self, earlier: &Sighting) -> (Outcome, Vec<Outcome>) {
        let objects = &earlier.trace.objects;
        let mut outcomes: Vec<Outcome> = objects.iter().map(|object| self.judge_object(object, earlier)).collect();
        self.distrust_partial_recovery(objects, &mut outcomes);
        // A Secret that is missing, or a Service in front of failing pods, says nothing about the end of a fault.
        let has_workload = objects.iter().any(|object| object.part == Part::Workload);
        let is_in_dump = objects.iter().any(|object| object.status != Status::Absent);
        let decides = |object: &Traced| match object.part {
            Part::Workload => true,
            Part::Bystander if has_workload => false,
            _ if has_workload => object.status == Status::Failing,
            _ => object.status != Status::Absent || !is_in_dump,
        };
        let any = |wanted| objects.iter().zip(&outcomes).any(|(object, outcome)| *outcome == wanted && decides(object));
        // A node that is back has recovered, even if a DaemonSet that it took down still fails elsewhere.
        let failed_node_is_back = objects.iter().zip(&outcomes).next().is_some_and(|(subject, outcome)| {
            subject.part == Part::Node && subject.status == Status::Failing && *outcome == Outcome::Resolved
        });
        let outcome = if objects.is_empty() || any(Outcome::Unobserved) {
            Outcome::Unobserved
        } else if any(Outcome::Persists) && !failed_node_is_back {
            Outcome::Persists
        } else {
            Outcome::Resolved
        };
        (outcome, outcomes)
    }

    /// The pods of a dead node can look well: in a table, or in a dump that lacks the node. While any of a fault may remain,
    /// such a dump is not taken at its word.
    fn distrust_partial_recovery(&self, objects: &[Traced], outcomes: &mut [Outcome]) {
        let some_persists = outcomes.contains(&Outcome::Persists);
        let lacks_node = |object: &Traced| {
            object.part == Part::Node
                && !self.view.lists.contains(&object.list)
                && !self.view.objects.contains_key(&object.key)
        };
        let node_is_lacking = objects.iter().any(|object| object.status == Status::Failing && lacks_node(object));
        for (object, outcome) in objects.iter().zip(outcomes) {
            let is_poorer = self.view.objects.get(&object.key).is_some_and(|shown| shown.detail < object.detail);
            if *outcome == Outcome::Resolved && (node_is_lacking || some_persists && is_poorer) {
                *outcome = Outcome::Unobserved;
            }
        }
    }

    fn judge_object(&self, object: &Traced, earlier: &Sighting) -> Outcome {
        let in_full = self.shows_in_full(object, &earlier.trace);
        // An object that looks well can have several faults, and one that it had already is no new account of this one.
        let has_own_end = object.status == Status::Well && earlier.trace.is_of_this_release();
        if let Some(reported) = object.keys().find_map(|key| self.reported.get(&key))
            && !(has_own_end && reported.all_familiar)
        {
            let as_severe = reported.severity >= earlier.severity;
            let still_unwell = reported.status >= Status::Unsettled;
            if in_full && (as_severe || still_unwell && reported.severity > Severity::Info) {
                return Outcome::Persists;
            }
            // Less of the evidence may make a fault look milder, and all of it would then make it look worse again.
            if as_severe && reported.status >= object.status && (reported.pods >= object.pods || !self.view.damaged) {
                return Outcome::Persists;
            }
        }
        if self.is_over(object, &earlier.trace, in_full) { Outcome::Resolved } else { Outcome::Unobserved }
    }

    /// Whether the dump holds as much about the object as the one in which the incident was found.
    fn shows_in_full(&self, object: &Traced, trace: &Trace) -> bool {
        let view = self.view;
        let shown = view.objects.get(&object.key);
        let has_log = match object.status {
            // A log that belongs to no object may have another name each night.
            Status::Absent => !view.logged.is_empty(),
            _ => view.logged.contains(&object.key),
        };
        !view.damaged
            && (trace.windowed || !view.windowed)
            && (view.has_events || !trace.cites_event)
            && (view.has_pods_in(object.namespace) || !trace.beside_pods || object.namespace.is_none())
            && (has_log || !object.logged)
            && shown.is_none_or(|shown| shown.detail >= object.detail)
            && (object.status == Status::Absent || view.lists.contains(&object.list))
    }

    fn is_over(&self, object: &Traced, trace: &Trace, in_full: bool) -> bool {
        let view = self.view;
        let Some(shown) = object.keys().find_map(|key| view.objects.get(&key)) else {
            return self.is_gone(object, in_full);
        };
        let all_ready = shown.ready_pods >= object.pods && shown.ready_pods > object.ready_pods;
        match object.status {
            Status::Absent | Status::Well if object.part == Part::Workload => in_full && !shown.in_doubt,
            Status::Absent | Status::Well => in_full,
            _ if shown.degraded || shown.in_doubt => false,
            // A table shows a pod that keeps crashing as running for much of the time, and few faults of any other kind.
            _ if shown.detail < object.detail => all_ready && !shown.restarted,
            // The pods that fail may be in a file that was lost, unless as many are ready as there were in all.
            _ if view.damaged && object.part == Part::Workload => all_ready,
            // A pod that is being deleted counts as neither ready nor failing, so only the lack of an incident tells.
            Status::Unsettled if view.windowed && !trace.windowed => all_ready,
            _ => object.part != Part::Workload || view.lists.contains(&object.list),
        }
    }

    fn is_gone(&self, object: &Traced, in_full: bool) -> bool {
        let view = self.view;
        if view.damaged {
            return false;
        }
        if let Some(namespace) = object.namespace
            && !view.namespaces.contains(&namespace)
        {
            return view.lists.contains(&key::list("Namespace", None)) && !view.objects.contains_key(&namespace);
        }
        match object.status {
            // It was known from messages alone, and those have ceased.
            Status::Absent => in_full && (object.namespace.is_some() || !view.narrowed),
            _ => view.lists.contains(&object.list),
        }
    }
}
