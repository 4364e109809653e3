//! What no message says: comparisons of objects. Each check reports values, and rules decide what to call them.

mod addresses;
mod binding;
mod budgets;
mod cluster;
pub mod deaths;
mod degraded;
mod deletions;
mod expiry;
mod filters;
mod placement;
mod pods;
pub mod policies;
mod ports;
mod probes;
mod quotas;
mod references;
pub mod requests;
mod routes;
mod saturation;
mod scheduling;
mod services;
mod slips;
mod storage;
#[cfg(test)]
mod testing;
mod workloads;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Observation;
use crate::graph::Graph;
use crate::rules::{Mistakes, RuleSet};
use crate::snapshot::{Pod, PodState, Snapshot};

/// Observations that await a rule, each with the name of its check in `rules::checks`.
pub type Seen = Vec<(&'static str, Observation)>;

const OF_POD: [fn(&Pod, &Snapshot, &mut Seen); 5] =
    [deaths::died, probes::failing, pods::trouble, pods::custom_dns, references::of_pod];

const OF_CLUSTER: [fn(&Snapshot, &mut Seen); 17] = [
    scheduling::unschedulable,
    services::faults,
    addresses::faults,
    storage::pending_claims,
    references::of_workloads,
    workloads::short,
    workloads::failed_jobs,
    budgets::blocking,
    quotas::full,
    deletions::stuck,
    cluster::nodes,
    cluster::pending_requests,
    degraded::objects,
    probes::of_absent_pods,
    expiry::certificates,
    saturation::near_limits,
    cluster::pending_addresses,
];

const OF_GRAPH: [fn(&Graph, &mut Seen); 2] = [references::of_custom_resources, routes::backends];

pub fn find(rules: &RuleSet, graph: &Graph, mistakes: &Mistakes) -> Vec<Observation> {
    let snapshot = graph.snapshot;
    if rules.all().iter().all(|rule| rule.spec.check.is_none()) {
        return Vec::new();
    }
    let run = |check: &dyn Fn(&mut Seen)| {
        let mut seen = Seen::new();
        check(&mut seen);
        seen
    };
    let of_pod = |pod| run(&|seen| OF_POD.iter().for_each(|check| check(pod, snapshot, seen)));
    let of_pods = snapshot.pods.par_iter().filter(|pod| !has_no_history(pod)).flat_map_iter(of_pod);
    let of_cluster = OF_CLUSTER.par_iter().flat_map_iter(|check| run(&|seen| check(snapshot, seen)));
    let of_graph = OF_GRAPH.par_iter().flat_map_iter(|check| run(&|seen| check(graph, seen)));
    name(of_pods.chain(of_cluster).chain(of_graph).collect(), rules, snapshot, mistakes)
}

/// Most pods are ready and have never restarted. A row of a table does not show that much.
fn has_no_history(pod: &Pod) -> bool {
    pod.state == PodState::Ready
        && pod.object.printed().is_null()
        && pod.containers.iter().all(|container| container.last_exit().is_none())
}

/// Gives each observation its rules. Of the built-in ones, the first that fits names it. Each of the user's has its say.
pub fn name(seen: Seen, rules: &RuleSet, snapshot: &Snapshot, mistakes: &Mistakes) -> Vec<Observation> {
    let mut by_check: HashMap<&str, Vec<usize>> = HashMap::default();
    for (position, rule) in rules.all().iter().enumerate() {
        if let Some(check) = &rule.spec.check {
            by_check.entry(check).or_default().push(position);
        }
    }
    let name_one = |(check, observation): (&str, Observation)| {
        let (mut positions, mut is_named) = (Vec::new(), false);
        for &position in by_check.get(check).into_iter().flatten() {
            let rule = &rules[position];
            if !(rule.builtin && is_named) && observation.objection(rule, snapshot, mistakes).is_none() {
                is_named |= rule.builtin;
                positions.push(position);
            }
        }
        let copies = std::iter::repeat_n(observation, positions.len());
        copies.zip(positions).map(|(observation, rule)| Observation { rule, ..observation })
    };
    seen.into_par_iter().flat_map_iter(name_one).collect()
}

/// "a, b and c", or "a, b, c and 4 more".
pub fn listing<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let mut words: Vec<String> = items.iter().take(3).map(|item| item.as_ref().to_owned()).collect();
    let last = if items.len() > 3 { Some(format!("{} more", items.len() - 3)) } else { words.pop() };
    [words.join(", "), last.unwrap_or_default()]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" and ")
}

/// Whether one name looks like a slip of the other.
fn resembles(a: &str, b: &str) -> bool {
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let slips = if a.len().min(b.len()) < 8 { 1 } else { 2 };
    a != b
        && a.len().min(b.len()) > 3
        && a.len().abs_diff(b.len()) <= slips
        && digits(a) == digits(b)
        && strsim::damerau_levenshtein(a, b) <= slips
}
