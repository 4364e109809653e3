//! Runs the rules that have only `when` over the objects' fields.

use rayon::prelude::*;

use super::{Observation, activity};
use crate::model::{Object, State};
use crate::rules::{Rule, RuleSet};
use crate::snapshot::Snapshot;

pub fn find(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Observation> {
    let mut observations = Vec::new();
    for (position, rule) in rules.all().iter().enumerate() {
        if rule.pattern().is_some() || rule.spec.check.is_some() {
            continue;
        }
        let objects: Vec<_> = snapshot.cluster.objects.iter().filter(|object| rule.is_about(&object.id.kind)).collect();
        let per_container = !objects.is_empty() && rule.is_per_container();
        let of_object = |object| of_object(object, (position, rule), per_container, snapshot);
        observations.par_extend(objects.into_par_iter().flat_map_iter(of_object));
    }
    observations
}

fn of_object(
    object: &Object,
    (position, rule): (usize, &Rule),
    per_container: bool,
    snapshot: &Snapshot,
) -> Vec<Observation> {
    let state = activity::of_status(&object.id, snapshot).or(rule.on_healthy().then_some(State::Active));
    let whole = Observation { rule: position, state, ..Observation::about(&object.id) };
    let mut candidates = Vec::new();
    if !per_container {
        candidates.push(whole);
    } else if let Some(pod) = snapshot.pod(&object.id) {
        candidates.extend(pod.containers.iter().map(|container| whole.clone().within(container.name)));
    }
    candidates.retain(|observation| observation.passes(rule, snapshot));
    let text = || format!("{} holds", rule.spec.when.as_deref().unwrap_or_default());
    let cite = |observation: Observation| observation.citing(object, rule.first_field_in(&object.body), None, text());
    candidates.into_iter().map(cite).collect()
}
