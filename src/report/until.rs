//! What `--until` leaves in a report.
//!
//! A dump shows most faults by their latest signs, so the diagnosis sees all of it. `--until` then chooses among the
//! incidents, and changes no cause, state or severity.

use super::Conclusions;
use crate::correlate::Incident;
use crate::detect::Observation;
use crate::model::{Condition, Evidence, Object, Time};
use crate::snapshot::{Container, Snapshot, health};

impl Conclusions<'_> {
    pub(crate) fn end_at(&mut self, until: Time, snapshot: &Snapshot) {
        let mut is_kept: Vec<bool> = Vec::new();
        for observation in &self.observations {
            let earliest = onset(observation, snapshot).or_else(|| creation_of_subject(observation, snapshot));
            is_kept.push(earliest.is_none_or(|earliest| earliest <= until));
        }
        self.diagnosis.incidents.retain_mut(|incident| {
            let has_begun = may_have_begun(incident, until, &self.observations, snapshot);
            let lead = incident.lead();
            for (at, _) in &incident.members {
                is_kept[*at] = has_begun && (is_kept[*at] || *at == lead);
            }
            incident.members.retain(|(at, _)| is_kept[*at]);
            has_begun
        });
        for (at, observation) in self.observations.iter_mut().enumerate() {
            if is_kept[at] {
                cut_at(until, observation);
            } else {
                self.later.insert(at);
            }
        }
    }
}

/// An incident began with the first sign of any of its members, since a cause is no younger than its effects.
fn may_have_begun(incident: &Incident, until: Time, observations: &[Observation], snapshot: &Snapshot) -> bool {
    let members = || incident.members.iter().map(|(at, _)| &observations[*at]);
    let lead = &observations[incident.lead()];
    let first_sign = members().filter_map(|member| onset(member, snapshot)).min();
    if first_sign.is_some_and(|sign| sign <= until) {
        return true;
    }
    // A status and a log tell of the last run alone. Unless an event goes further back, a crash loop may be of any age.
    let is_of_the_last_run = |member: &Observation| match last_run_of_a_loop(member, snapshot) {
        Some(run) => member.first.is_none_or(|first| first >= run),
        None => true,
    };
    let is_of_any_age = last_run_of_a_loop(lead, snapshot).is_some() && members().all(is_of_the_last_run);
    let existed = creation_of_subject(lead, snapshot).is_none_or(|created| created <= until);
    existed && (first_sign.is_none() || is_of_any_age)
}

/// The earliest sign of an observation.
fn onset(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    if let Some(seen) = observation.first.or(observation.last) {
        return Some(seen);
    }
    // An observation with no time of its own is part of its object's trouble, which cannot be older than the object.
    let object = snapshot.get(&observation.subject)?;
    let death = containers(observation, snapshot).filter_map(|container| container.death()?.finished()).min();
    let trouble = death.or_else(|| first_bad_condition(object))?;
    Some(trouble).max(creation(object, snapshot))
}

/// When the last failed run began, if the observation is about a container that keeps dying.
fn last_run_of_a_loop(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    if !observation.is_active() {
        return None;
    }
    let looping = containers(observation, snapshot).filter(|container| container.restarts() > Some(1));
    looping.filter_map(Container::death).filter_map(|death| death.started().or(death.finished())).min()
}

fn containers<'s, 'a>(
    observation: &Observation,
    snapshot: &'s Snapshot<'a>,
) -> impl Iterator<Item = &'s Container<'a>> {
    let all = snapshot.pod(&observation.subject).into_iter().flat_map(|pod| &pod.containers);
    all.filter(|container| observation.container.as_ref().is_none_or(|name| *name == container.name))
}

fn creation_of_subject(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    creation(snapshot.get(&observation.subject)?, snapshot)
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

/// Drops what was seen after the window, unless that is all that shows the observation.
fn cut_at(until: Time, observation: &mut Observation) {
    if observation.first.or(observation.last) > Some(until) {
        return;
    }
    observation.count = observation.count.saturating_sub(observation.cutoff.later);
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
        let last_quoted = observation.evidence.iter().filter_map(|item| item.time).max();
        observation.last = last_quoted.max(observation.first).max(observation.cutoff.last);
    }
}
