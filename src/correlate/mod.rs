//! Observations are facts; incidents are conclusions. An incident is one cause with its symptoms folded beneath it.

mod links;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::detect::Observation;
use crate::model::{Kind, Ref, Severity, State, Text};
use crate::rules::RuleSet;
use crate::rules::spec::{Role, Shared};
use crate::snapshot::{Snapshot, is_generated};
use crate::thresholds::TOGETHER;
pub use links::ALSO_SEEN;
use links::Forest;

pub struct Group {
    /// Positions among the observations, the lead first, each with why it is here.
    pub members: Vec<(usize, &'static str)>,
    pub subject: Ref,
    pub affected: Vec<Ref>,
    pub severity: Severity,
    /// Whether the lead names a cause, and is not just a symptom.
    pub explained: bool,
    /// What identifies it from one run to the next.
    pub identity: String,
}

/// What the leads of one incident have in common, besides their rule and state.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Object(Ref),
    Workload(Ref, Option<Text>),
    /// A title, and a number for each stretch of time.
    Cluster(Text, usize),
}

/// The incidents, most important first.
pub fn correlate(observations: &[Observation], rules: &RuleSet, snapshot: &Snapshot) -> Vec<Group> {
    let forest = Forest::new(observations, rules, snapshot);
    let mut trees: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    (0..observations.len())
        .filter(|at| observations[*at].state.is_some())
        .for_each(|at| trees.entry(forest.root(at)).or_default().push(at));
    let mut roots: Vec<usize> = trees.keys().copied().filter(|root| forest.role(*root) != Role::Suspect).collect();
    roots.sort_by_key(|root| observations[*root].last);
    let mut scoped: BTreeMap<(usize, Option<State>, Scope), Vec<usize>> = BTreeMap::new();
    for (root, scope) in roots.iter().zip(scopes(&roots, observations, rules, snapshot)) {
        scoped.entry((observations[*root].rule, observations[*root].state, scope)).or_default().push(*root);
    }
    let mut groups: Vec<Group> = scoped
        .into_iter()
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(|((rule, _, scope), mut leads)| {
            leads.sort_by_cached_key(|lead| (Reverse(trees[lead].len()), forest.rank(*lead)));
            let mut members: Vec<(usize, &str)> = leads
                .iter()
                .enumerate()
                .map(|(index, lead)| (*lead, if index == 0 { "the cause" } else { "the same cause" }))
                .collect();
            members.extend(
                leads.iter().flat_map(|lead| &trees[lead]).filter_map(|at| Some((*at, forest.links[*at]?.reason))),
            );
            members[leads.len()..].sort_by_cached_key(|(at, _)| forest.rank(*at));
            let of = |(at, _): &(usize, &str)| &observations[*at];
            let subjects: BTreeSet<&Ref> = members.iter().map(|member| &of(member).subject).collect();
            let lead = &observations[leads[0]];
            let workloads: BTreeSet<Ref> =
                leads.iter().map(|lead| snapshot.workload(&observations[*lead].subject)).collect();
            let one_subject = leads.iter().all(|other| observations[*other].subject == lead.subject);
            let workload = snapshot.workload(&lead.subject);
            let own = if one_subject { lead.subject.clone() } else { workload.clone() };
            let (subject, identity) = match scope {
                Scope::Object(id) => (id.clone(), stable_name(&id)),
                Scope::Cluster(title, _) if workloads.len() > 1 => (lead.subject.clone(), title.to_string()),
                Scope::Workload(_, Some(container)) => (own, format!("{} {container}", stable_name(&workload))),
                _ => (own, stable_name(&workload)),
            };
            let owners = subjects.iter().flat_map(|id| snapshot.owners(id));
            let affected: BTreeSet<Ref> = owners
                .chain(subjects.iter().copied().cloned())
                .chain(lead.needs.iter().filter(|id| id.kind == Kind::Service).cloned())
                .collect();
            let raising = members.iter().filter(|(at, _)| {
                !rules[rule].pinned
                    && observations[*at].state == lead.state
                    && !observations[*at].is_guess()
                    && forest.role(*at) != Role::Suspect
            });
            let severity = raising
                .map(|member| rules[of(member).rule].spec.severity)
                .fold(rules[rule].spec.severity, Severity::max);
            let explained = forest.role(leads[0]) == Role::Cause;
            Group {
                members,
                subject,
                affected: affected.into_iter().collect(),
                severity,
                explained,
                identity: format!("{} {identity}", rules[rule].id),
            }
        })
        .collect();
    groups.par_sort_by_cached_key(|group| {
        let lead = &observations[group.members[0].0];
        let pods = group.affected.iter().filter(|id| id.kind == Kind::Pod).count().max(1);
        let when = if lead.is_active() { None } else { lead.last };
        (
            group.severity == Severity::Info,
            Reverse((lead.state, group.severity, group.explained, pods, lead.confidence, when)),
        )
    });
    groups
}

fn scopes(roots: &[usize], observations: &[Observation], rules: &RuleSet, snapshot: &Snapshot) -> Vec<Scope> {
    let shared = |observation: &Observation| rules[observation.rule].spec.shared;
    let mut on_node: HashMap<(usize, Option<State>, &str), BTreeSet<Ref>> = HashMap::default();
    for observation in
        roots.iter().map(|root| &observations[*root]).filter(|observation| shared(observation) == Some(Shared::Node))
    {
        if let Some(node) = snapshot.node_of(&observation.subject) {
            on_node
                .entry((observation.rule, observation.state, node))
                .or_default()
                .insert(snapshot.workload(&observation.subject));
        }
    }
    let mut waves = HashMap::default();
    let scope = |root: &usize| {
        let observation = &observations[*root];
        let node = snapshot.node_of(&observation.subject).filter(|node| {
            on_node.get(&(observation.rule, observation.state, *node)).is_some_and(|workloads| workloads.len() > 1)
        });
        if let Some(id) = observation.blames.clone().or(node.map(|node| Ref::new(Kind::Node, None, node))) {
            return Scope::Object(id);
        }
        if shared(observation) != Some(Shared::Cluster) {
            // Some forms name no container, and an incident must be the same in all of them.
            let has_several = snapshot.pod(&observation.subject).is_some_and(|pod| pod.containers.len() > 1);
            return Scope::Workload(
                snapshot.workload(&observation.subject),
                observation.container.clone().filter(|_| has_several),
            );
        }
        let time = observation.last.filter(|_| !observation.is_active());
        let (last, wave) = waves.entry((observation.rule, observation.state, &observation.title)).or_insert((time, 0));
        *wave += usize::from(time.zip(*last).is_some_and(|(time, last)| time.since(last) > TOGETHER));
        *last = time;
        Scope::Cluster(observation.title.clone(), *wave)
    };
    roots.iter().map(scope).collect()
}

/// A reference without the part of its name that changes each time the object is made again.
pub fn stable_name(id: &Ref) -> String {
    let generated = id
        .name
        .rsplit_once('-')
        .filter(|(_, suffix)| [Kind::Pod, Kind::Job].contains(&id.kind) && is_generated(suffix, 5..=5));
    format!("{}/{}/{}", id.kind, id.namespace().unwrap_or_default(), generated.map_or(&*id.name, |(stem, _)| stem))
}
