//! What no message says: comparisons of objects. Each check reports values, and rules decide what to call them.

mod addresses;
mod binding;
mod budgets;
mod cluster;
mod deaths;
mod degraded;
mod deletions;
mod filters;
mod labels;
mod placement;
mod pods;
mod ports;
mod probes;
mod quotas;
mod references;
mod requests;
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
use crate::rules::RuleSet;
use crate::snapshot::{Pod, PodState, Snapshot};

/// Observations that await a rule, each with the name of its check in `rules::checks`.
type Seen = Vec<(&'static str, Observation)>;

const OF_POD: [fn(&Pod, &Snapshot, &mut Seen); 5] =
    [deaths::died, probes::failing, pods::trouble, pods::custom_dns, references::of_pod];

const OF_CLUSTER: [fn(&Snapshot, &mut Seen); 13] = [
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
];

pub fn find(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Observation> {
    let mut by_check: HashMap<&str, Vec<usize>> = HashMap::default();
    for (position, rule) in rules.all().iter().enumerate() {
        rule.spec.check.iter().for_each(|check| by_check.entry(check).or_default().push(position));
    }
    if by_check.is_empty() {
        return Vec::new();
    }
    let run = |check: &dyn Fn(&mut Seen)| {
        let mut seen = Seen::new();
        check(&mut seen);
        seen
    };
    let quiet = |pod: &Pod| {
        pod.state == PodState::Ready
            && pod.object.printed().is_null()
            && pod.containers.iter().all(|container| container.last_exit().is_none())
    };
    let of_pods = snapshot
        .pods
        .par_iter()
        .filter(|pod| !quiet(pod))
        .flat_map_iter(|pod| run(&|seen| OF_POD.iter().for_each(|check| check(pod, snapshot, seen))));
    let of_cluster = OF_CLUSTER.par_iter().flat_map_iter(|check| run(&|seen| check(snapshot, seen)));
    let named = of_pods.chain(of_cluster).flat_map_iter(|(check, observation)| {
        // Of the built-in rules, the first that fits names the observation. Each of the user's has its say.
        let fitting = |builtin| {
            let of_check = by_check.get(check).into_iter().flatten().copied();
            of_check.filter(move |position| rules[*position].builtin == builtin)
        };
        let passes = |position: &usize| observation.passes(&rules[*position], snapshot);
        let positions: Vec<usize> =
            fitting(true).find(passes).into_iter().chain(fitting(false).filter(passes)).collect();
        std::iter::repeat_n(observation, positions.len())
            .zip(positions)
            .map(|(observation, rule)| Observation { rule, ..observation })
    });
    named.collect()
}

/// "a, b and c", or "a, b, c and 4 more".
fn listing<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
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
