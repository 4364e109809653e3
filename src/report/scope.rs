//! What `-n`, `--since` and `--until` leave in a report.

use super::Scope;
use crate::Options;
use crate::detect::Observation;
use crate::model::{Condition, Evidence, Kind, Object, Ref, Text, Time};
use crate::snapshot::{Snapshot, health};

impl Scope {
    pub(crate) fn of(options: &Options) -> Scope {
        let namespaces = options.namespaces.iter().map(|name| Text::name(name)).collect();
        Scope { namespaces, since: options.since, until: options.until }
    }

    pub(crate) fn holds_namespace(&self, namespace: Option<&str>) -> bool {
        self.namespaces.is_empty() || self.namespaces.iter().any(|wanted| Some(wanted.as_str()) == namespace)
    }

    pub(crate) fn holds(&self, id: &Ref) -> bool {
        self.holds_namespace(if id.kind == Kind::Namespace { Some(&id.name) } else { id.namespace() })
    }

    /// Drops the observations that lie outside the window, and from the others what was seen after its end.
    pub(crate) fn narrow(&self, observations: &mut Vec<Observation>, snapshot: &Snapshot) {
        if let Some(since) = self.since {
            // What still held at the capture is in any window that it began before the end of.
            observations
                .retain(|observation| observation.is_active() || observation.last.is_none_or(|last| last >= since));
        }
        if let Some(until) = self.until {
            observations.retain(|observation| onset(observation, snapshot).is_none_or(|onset| onset <= until));
            for observation in observations {
                cut_at(until, observation);
            }
        }
    }
}

/// When an observation began, as far as the dump tells.
fn onset(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    if let Some(seen) = observation.first.or(observation.last) {
        return Some(seen);
    }
    // An observation with no time of its own is part of its object's trouble, which cannot be older than the object.
    let object = snapshot.get(&observation.subject)?;
    let trouble = first_death(observation, snapshot).or_else(|| first_bad_condition(object));
    trouble.max(creation(object, snapshot))
}

fn first_death(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    let mut deaths = Vec::new();
    for container in &snapshot.pod(&observation.subject)?.containers {
        if observation.container.as_ref().is_none_or(|name| *name == container.name) {
            deaths.extend(container.death().and_then(|death| death.finished()));
        }
    }
    deaths.into_iter().min()
}

fn first_bad_condition(object: &Object) -> Option<Time> {
    let is_bad = |condition: &Condition| health::is_bad(condition) || condition.name == "Ready" && !condition.is_true();
    object.conditions().filter(is_bad).filter_map(|condition| condition.changed()).min()
}

fn creation(object: &Object, snapshot: &Snapshot) -> Option<Time> {
    if let Some(created) = object.created() {
        return Some(created);
    }
    // A table gives an age in place of a time.
    let age = object.printed().get("age").int()?;
    Some(snapshot.clock.now?.plus(-age))
}

/// For an observation that began within the window, and may have gone on after it.
fn cut_at(until: Time, observation: &mut Observation) {
    let is_within = |item: &Evidence| item.time.is_none_or(|time| time <= until);
    if observation.evidence.iter().any(is_within) {
        observation.evidence.retain(is_within);
    } else {
        // An event that repeats is dated by its last time, and said the same at its first.
        observation.evidence.truncate(1);
        for item in &mut observation.evidence {
            item.time = observation.first;
        }
    }
    if observation.last > Some(until) {
        observation.last = observation.evidence.iter().filter_map(|item| item.time).max().max(observation.first);
    }
}
