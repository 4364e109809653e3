//! An incident's chain as a tree, from the cause to its effects.

use super::words;
use crate::model::{Evidence, Ref};
use crate::report::Incident;

pub struct Branch<'a> {
    /// 0 for what fails through the cause itself.
    pub depth: usize,
    pub effect: &'a Ref,
    pub link: &'a Evidence,
}

/// Each effect, followed by those that fail through it.
pub fn tree(incident: &Incident) -> Vec<Branch<'_>> {
    let steps = &incident.spread;
    let is_an_effect = |id: &Ref| steps.iter().any(|step| step.effect == *id && step.effect != step.cause);
    // Two workloads may each fail through the other, and then neither is a root. So every step is a root of last resort.
    let mut roots: Vec<usize> = (0..steps.len().min(incident.chain.len())).collect();
    roots.sort_by_key(|at| is_an_effect(&steps[*at].cause));
    let mut waiting: Vec<(usize, usize)> = roots.iter().rev().map(|at| (*at, 0)).collect();
    let (mut branches, mut is_drawn) = (Vec::new(), vec![false; steps.len()]);
    while let Some((at, depth)) = waiting.pop() {
        if std::mem::replace(&mut is_drawn[at], true) {
            continue;
        }
        branches.push(Branch { depth, effect: &steps[at].effect, link: &incident.chain[at] });
        let further = roots.iter().rev().filter(|next| steps[**next].cause == steps[at].effect);
        waiting.extend(further.map(|next| (*next, depth + 1)));
    }
    branches
}

/// `ledger → till → shopfront`, for each path to an end of the tree.
pub fn paths(incident: &Incident) -> Vec<String> {
    let branches = tree(incident);
    let (mut paths, mut path) = (Vec::new(), vec![words::name_of(words::known_as(incident))]);
    for (at, branch) in branches.iter().enumerate() {
        path.truncate(branch.depth + 1);
        path.push(words::name_of(branch.effect));
        if branches.get(at + 1).is_none_or(|next| next.depth <= branch.depth) {
            paths.push(path.join(" → "));
        }
    }
    paths
}
