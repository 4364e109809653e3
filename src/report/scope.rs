//! What `-n`, `--since` and `--until` leave in a report.

use super::Scope;
use crate::detect::Observation;
use crate::graph::Graph;
use crate::model::{Condition, Evidence, Kind, Object, Ref, Text, Time};
use crate::snapshot::{Snapshot, health};
use crate::{Options, RuleSet, correlate};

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
    pub(crate) fn narrow(&self, observations: &mut Vec<Observation>, rules: &RuleSet, graph: &Graph) {
        if let Some(since) = self.since {
            // What still held at the capture is in any window that it began before the end of.
            observations
                .retain(|observation| observation.is_active() || observation.last.is_none_or(|last| last >= since));
        }
        if let Some(until) = self.until {
            let parents = correlate::parents(observations, rules, graph);
            let mut is_kept = had_begun(until, observations, &parents, graph.snapshot).into_iter();
            observations.retain(|_| is_kept.next() == Some(true));
            for observation in observations {
                cut_at(until, observation);
            }
        }
    }
}

/// For each observation, whether it had begun by then, or may have.
///
/// A dump dates many causes by their last occurrence alone, and many effects not at all. But a cause is no younger than
/// its effect, and an effect no older than its cause, so each takes from the other what its own time leaves open.
fn had_begun(until: Time, observations: &[Observation], parents: &[Option<usize>], snapshot: &Snapshot) -> Vec<bool> {
    let onsets: Vec<Option<Time>> = observations.iter().map(|observation| onset(observation, snapshot)).collect();
    let mut verdicts: Vec<Option<bool>> = onsets.iter().map(|onset| onset.map(|onset| onset <= until)).collect();
    for at in 0..observations.len() {
        if onsets[at].is_none_or(|onset| onset > until) {
            continue;
        }
        let mut cause = parents[at];
        while let Some(position) = cause.filter(|position| verdicts[*position] != Some(true)) {
            (verdicts[position], cause) = (Some(true), parents[position]);
        }
    }
    let mut undecided = Vec::new();
    for at in 0..observations.len() {
        let mut cause = Some(at);
        while let Some(position) = cause.filter(|position| verdicts[*position].is_none()) {
            undecided.push(position);
            cause = parents[position];
        }
        let mut may_have_begun = cause.is_none_or(|position| verdicts[position] == Some(true));
        while let Some(position) = undecided.pop() {
            let created = snapshot.get(&observations[position].subject).and_then(|object| creation(object, snapshot));
            may_have_begun &= created.is_none_or(|created| created <= until);
            verdicts[position] = Some(may_have_begun);
        }
    }
    verdicts.into_iter().map(|verdict| verdict == Some(true)).collect()
}

/// When an observation began, if the dump tells.
fn onset(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    let (death, restarts) = first_death(observation, snapshot).unzip();
    let seen = observation.first.or(observation.last);
    // A status keeps only the last death, which says nothing of when a series of them began.
    if observation.is_active() && restarts > Some(1) && seen.is_none_or(|seen| Some(seen) == death) {
        return None;
    }
    if seen.is_some() {
        return seen;
    }
    // An observation with no time of its own is part of its object's trouble, which cannot be older than the object.
    let object = snapshot.get(&observation.subject)?;
    let trouble = death.or_else(|| first_bad_condition(object))?;
    Some(trouble).max(creation(object, snapshot))
}

/// The earliest death that the statuses still show, and how often that container has restarted.
fn first_death(observation: &Observation, snapshot: &Snapshot) -> Option<(Time, i64)> {
    let mut deaths = Vec::new();
    for container in &snapshot.pod(&observation.subject)?.containers {
        if observation.container.as_ref().is_none_or(|name| *name == container.name)
            && let Some(time) = container.death().and_then(|death| death.finished())
        {
            deaths.push((time, container.restarts().unwrap_or(0)));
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

/// Drops what was seen after the window, unless that is all that shows the observation.
fn cut_at(until: Time, observation: &mut Observation) {
    if observation.first.or(observation.last) > Some(until) {
        return;
    }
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
