//! Runs the rules that have only `when` over the objects' fields.

use std::cell::LazyCell;

use rayon::prelude::*;

use super::{Observation, activity, observation};
use crate::model::{Object, State};
use crate::rules::{Rule, RuleSet};
use crate::snapshot::Snapshot;

struct FieldRule<'r> {
    position: usize,
    rule: &'r Rule,
    is_per_container: bool,
}

pub fn find(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Observation> {
    let mut field_rules = Vec::new();
    for (position, rule) in rules.all().iter().enumerate() {
        if rule.pattern().is_none() && rule.spec.check.is_none() {
            field_rules.push(FieldRule { position, rule, is_per_container: rule.is_per_container() });
        }
    }
    if field_rules.is_empty() {
        return Vec::new();
    }
    snapshot.cluster.objects.par_iter().flat_map_iter(|object| of_object(object, &field_rules, snapshot)).collect()
}

fn of_object(object: &Object, rules: &[FieldRule], snapshot: &Snapshot) -> Vec<Observation> {
    // Masking an object takes far longer than any one condition, so all the rules share one masked copy.
    let masked = LazyCell::new(|| observation::masked(object));
    let own_state = LazyCell::new(|| activity::of_status(&object.id, snapshot));
    let about = LazyCell::new(|| Observation::about(&object.id));
    let mut found = Vec::new();
    for FieldRule { position, rule, is_per_container } in rules.iter().filter(|it| it.rule.is_about(&object.id.kind)) {
        let state = own_state.or(rule.on_healthy().then_some(State::Active));
        let mut whole = Observation { rule: *position, state, ..about.clone() };
        if rule.variables().iter().any(|name| name == "object") {
            whole = whole.with("object", masked.clone());
        }
        let mut candidates = Vec::new();
        if !is_per_container {
            candidates.push(whole);
        } else if let Some(pod) = snapshot.pod(&object.id) {
            candidates.extend(pod.containers.iter().map(|container| whole.clone().within(container.name)));
        }
        for mut observation in candidates.into_iter().filter(|observation| observation.passes(rule, snapshot)) {
            observation.values.clear();
            let text = format!("{} holds", rule.spec.when.as_deref().unwrap_or_default());
            found.push(observation.citing(object, rule.first_field_in(&object.body), None, text));
        }
    }
    found
}
