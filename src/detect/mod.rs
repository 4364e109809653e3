//! Finds facts: matches of rules in text, and what checks see by comparing objects.

mod activity;
mod checks;
mod dating;
mod ending;
mod logs;
mod messages;
mod observation;
mod shutdown;
#[cfg(test)]
pub mod testing;

use rayon::prelude::*;

pub use observation::{Observation, Origin};

use crate::model::{Ref, Text};
use crate::rules::RuleSet;
use crate::rules::spec::Role;
use crate::scan::Window;
use crate::snapshot::Snapshot;

/// The most quotations for one observation.
const EVIDENCE: usize = 5;

/// What makes two observations one.
fn identity(
    observation: &Observation,
) -> (&Ref, usize, &Option<Text>, &[(compact_str::CompactString, minijinja::Value)]) {
    (&observation.subject, observation.rule, &observation.container, &observation.values)
}

/// The observations, in the order of their subjects.
pub fn detect(rules: &RuleSet, snapshot: &Snapshot, window: Window) -> Vec<Observation> {
    let (mut all, (in_logs, by_checks)) = rayon::join(
        || messages::find(rules, snapshot, window),
        || rayon::join(|| logs::find(rules, snapshot), || checks::find(rules, snapshot)),
    );
    all.extend(in_logs.into_iter().chain(by_checks).chain(by_conditions(rules, snapshot)));
    // The best borne out comes first, and so gives the evidence.
    all.par_sort_by(|a, b| {
        identity(a)
            .cmp(&identity(b))
            .then_with(|| (b.state, b.confidence, a.origin).cmp(&(a.state, a.confidence, b.origin)))
    });
    let by_subject = all.par_chunk_by(|a, b| a.subject == b.subject);
    by_subject
        .flat_map_iter(|same| {
            let mut observations: Vec<Observation> =
                same.chunk_by(|a, b| identity(a) == identity(b)).map(merge).collect();
            observations.retain(|observation| {
                let rule = &rules[observation.rule];
                let enough =
                    rule.pattern().and_then(|pattern| pattern.min_count).is_none_or(|least| observation.count >= least);
                let noise = rule.builtin && observation.state.is_none() && rule.spec.role != Role::Cause;
                enough && !noise && (observation.origin == Origin::Check || observation.passes(rule, snapshot))
            });
            let replaced = |general: &Observation| {
                observations.iter().any(|specific| {
                    let together = specific.container == general.container
                        || specific.container.is_none()
                        || general.container.is_none();
                    rules[specific.rule].replaces.contains(&general.rule)
                        && together
                        && specific.state >= general.state
                        && rules[general.rule].builtin
                })
            };
            let kept: Vec<bool> = observations.iter().map(|observation| !replaced(observation)).collect();
            observations.into_iter().zip(kept).filter(|(_, kept)| *kept).map(|(mut observation, _)| {
                observation.name(&rules[observation.rule], snapshot);
                observation
            })
        })
        .collect()
}

/// Sightings add up within one kind of source. Across them, they are one failure seen twice.
fn merge(same: &[Observation]) -> Observation {
    let mut merged = same[0].clone();
    for other in &same[1..] {
        if other.state == merged.state {
            merged.seen(other.first, other.last);
            merged.age = merged.age.into_iter().chain(other.age).min();
        }
        for quoted in other.evidence.iter().filter(|_| other.count > 0) {
            if merged.evidence.len() < EVIDENCE
                && merged.evidence.iter().all(|known| (&known.text, known.time) != (&quoted.text, quoted.time))
            {
                merged.evidence.push(quoted.clone());
            }
        }
    }
    let total = |origin| {
        same.iter()
            .filter(|observation| observation.origin == origin)
            .fold(0, |total: u64, observation| total.saturating_add(observation.count))
    };
    merged.count = [Origin::Check, Origin::Event, Origin::Log].into_iter().map(total).fold(1, u64::max);
    merged
}

/// The observations of rules that have only `when`.
fn by_conditions(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Observation> {
    let mut observations = Vec::new();
    for (position, rule) in
        rules.all().iter().enumerate().filter(|(_, rule)| rule.pattern().is_none() && rule.spec.check.is_none())
    {
        let objects: Vec<_> = snapshot.cluster.objects.iter().filter(|object| rule.is_about(&object.id.kind)).collect();
        let per_container = !objects.is_empty() && rule.is_per_container();
        observations.par_extend(objects.into_par_iter().flat_map_iter(|object| {
            let state =
                activity::of_status(&object.id, snapshot).or(rule.on_healthy().then_some(crate::model::State::Active));
            let whole = Observation { rule: position, state, ..Observation::about(&object.id) };
            let containers = snapshot.pod(&object.id).into_iter().flat_map(|pod| &pod.containers);
            let candidates = if per_container {
                containers.map(|container| whole.clone().within(container.name)).collect()
            } else {
                vec![whole]
            };
            let evidence = || format!("{} holds", rule.spec.when.as_deref().unwrap_or_default());
            candidates
                .into_iter()
                .filter(|observation| observation.passes(rule, snapshot))
                .map(move |observation| observation.citing(object, rule.first_field_in(&object.body), None, evidence()))
        }));
    }
    observations
}
