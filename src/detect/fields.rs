//! Runs the rules that have only `when` over the objects' fields.

use std::collections::BTreeSet;

use foldhash::HashMap;
use minijinja::Value;
use rayon::prelude::*;

use super::{Observation, activity};
use crate::model::{Kind, Object, State};
use crate::rules::{Field, Mistakes, RuleSet, Sort};
use crate::snapshot::Snapshot;

/// The rules about one kind that are tried on a whole object, or on each container, and all the variables that they use.
#[derive(Default)]
struct Batch {
    rules: Vec<usize>,
    variables: Vec<String>,
}

impl Batch {
    fn new(positions: impl Iterator<Item = usize>, rules: &RuleSet) -> Batch {
        let positions: Vec<usize> = positions.collect();
        let variables: BTreeSet<&String> =
            positions.iter().flat_map(|position| rules[*position].templates().variables(Field::When)).collect();
        Batch { variables: variables.into_iter().cloned().collect(), rules: positions }
    }
}

pub fn find(rules: &RuleSet, snapshot: &Snapshot, mistakes: &Mistakes) -> Vec<Observation> {
    let positions: Vec<usize> = (0..rules.all().len()).filter(|at| matches!(rules[*at].sort, Sort::Fields)).collect();
    let objects = &snapshot.cluster.objects;
    let mut batches: HashMap<&Kind, [Batch; 2]> = HashMap::default();
    for kind in objects.chunk_by(|a, b| a.id.kind == b.id.kind).map(|same| &same[0].id.kind) {
        let batch = |per_container: bool| {
            let fits = |at: &usize| {
                rules[*at].is_about(kind) && rules[*at].templates().asks_about_a_container() == per_container
            };
            Batch::new(positions.iter().copied().filter(fits), rules)
        };
        batches.insert(kind, [batch(false), batch(true)]);
    }
    let of_object = |object: &Object| {
        let [of_whole, of_containers] = &batches[&object.id.kind];
        let mut found = Vec::new();
        let mut apply = |batch: &Batch, about: Observation| {
            // Masking an object takes far longer than any one condition, so all the rules share one set of variables.
            let variables = Value::from_pairs(about.variables(&batch.variables, snapshot));
            for &position in &batch.rules {
                let rule = &rules[position];
                if rule
                    .render(Field::When, variables.clone(), &object.id, mistakes)
                    .is_some_and(|text| !text.is_empty())
                {
                    let state =
                        activity::of_status(&object.id, snapshot).or(rule.on_healthy().then_some(State::Active));
                    let text = format!("{} holds", rule.spec.when.as_deref().unwrap_or_default());
                    let observation = Observation { rule: position, state, ..about.clone() };
                    found.push(observation.citing(object, rule.first_field_in(&object.body), None, text));
                }
            }
        };
        if !of_whole.rules.is_empty() {
            apply(of_whole, Observation::about(&object.id));
        }
        if let Some(pod) = snapshot.pod(&object.id).filter(|_| !of_containers.rules.is_empty()) {
            for container in &pod.containers {
                apply(of_containers, Observation::about(&object.id).within(container.name));
            }
        }
        found
    };
    objects.par_iter().flat_map_iter(of_object).collect()
}
