//! Decides which roots are one fault: the pods of a workload, the pods of a node, or the same thing on many nodes.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::forest::Forest;
use crate::detect::Observation;
use crate::model::{Kind, Ref, State, Text, Time};
use crate::rules::spec::Shared;
use crate::snapshot::Snapshot;
use crate::thresholds::{LEAD_TIME, TOGETHER};

/// What the roots of one fault have in common, besides their rule and state.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// The object that they blame, or their node.
    Object(Ref),
    /// A workload and, if its pods have several containers, one of those.
    Workload(Ref, Option<Text>),
    /// Many nodes, which the fault names.
    Nodes,
    /// A title, and a number for each stretch of time.
    Cluster(Text, usize),
    /// The observation of a burst or an installation: it is a fault by itself, or they are usual during it.
    Episode(usize),
}

pub struct Fault {
    pub scope: Scope,
    pub roots: Vec<usize>,
    /// Empty unless the scope is `Nodes`.
    pub nodes: Vec<Text>,
}

pub fn faults(forest: &Forest, roots: impl Iterator<Item = usize>) -> Vec<Fault> {
    let mut alike: BTreeMap<(usize, Option<State>), Vec<usize>> = BTreeMap::new();
    for root in roots {
        let observation = &forest.observations[root];
        alike.entry((observation.rule, observation.state)).or_default().push(root);
    }
    let mut faults = Vec::new();
    for mut roots in alike.into_values() {
        roots.sort_by_key(|root| forest.observations[*root].last);
        let mut scoped: BTreeMap<Scope, Vec<usize>> = BTreeMap::new();
        let mut scopes = Scopes::new(forest, &roots);
        for root in roots {
            let scope = match forest.usual_in.get(&root) {
                Some(episode) => Scope::Episode(*episode),
                None => scopes.of(root, &forest.observations[root]),
            };
            scoped.entry(scope).or_default().push(root);
        }
        for (scope, roots) in scoped {
            let nodes = scopes.on_many_nodes.take_if(|_| scope == Scope::Nodes).unwrap_or_default();
            faults.push(Fault { scope, roots, nodes });
        }
    }
    faults
}

/// For the roots of one rule and state.
struct Scopes<'o> {
    snapshot: &'o Snapshot<'o>,
    shared: Option<Shared>,
    /// The workloads that show the fault on each node, if it is one that a node can have.
    on_node: BTreeMap<&'o str, BTreeSet<Ref>>,
    /// The nodes that have it, if that is for one reason.
    on_many_nodes: Option<Vec<Text>>,
    /// For each title, when it was last seen and how many pauses there have been.
    waves: HashMap<&'o Text, (Option<Time>, usize)>,
}

impl<'o> Scopes<'o> {
    fn new<'s: 'o, 'a: 'o>(forest: &Forest<'o, 's, 'a>, roots: &[usize]) -> Scopes<'o> {
        let (snapshot, shared) = (forest.graph.snapshot, forest.rule(roots[0]).spec.shared);
        let mut on_node: BTreeMap<&str, BTreeSet<Ref>> = BTreeMap::new();
        let mut began: HashMap<&str, Option<Time>> = HashMap::default();
        for observation in roots.iter().map(|root| &forest.observations[*root]) {
            let is_of_a_node = shared == Some(Shared::Node) || observation.subject.kind == Kind::Node;
            if let Some(node) = snapshot.node_of(&observation.subject).filter(|_| is_of_a_node) {
                on_node.entry(node).or_default().insert(snapshot.workload(&observation.subject));
                let first = began.entry(node).or_insert(observation.first);
                *first = observation.first.min(*first);
            }
        }
        // Nodes fail for one reason if all of them do, or if they began together. One workload's pods prove neither.
        let (earliest, latest) = (began.values().min().copied().flatten(), began.values().max().copied().flatten());
        let began_together = earliest.zip(latest).is_some_and(|(earliest, latest)| latest.since(earliest) <= LEAD_TIME);
        let is_everywhere =
            forest.observations[roots[0]].is_active() && on_node.len() == snapshot.live(Kind::Node).count();
        let workloads: BTreeSet<&Ref> = on_node.values().flatten().collect();
        let is_one_fault = on_node.len() > 1 && workloads.len() > 1 && (began_together || is_everywhere);
        let on_many_nodes = is_one_fault.then(|| on_node.keys().map(|node| Text::name(node)).collect());
        Scopes { snapshot, shared, on_node, on_many_nodes, waves: HashMap::default() }
    }

    fn of(&mut self, root: usize, observation: &'o Observation) -> Scope {
        let subject = &observation.subject;
        if observation.episode.is_some() && self.on_many_nodes.is_none() {
            return Scope::Episode(root);
        }
        if let Some(blamed) = &observation.blames {
            return Scope::Object(blamed.clone());
        }
        if let Some((node, workloads)) =
            self.snapshot.node_of(subject).and_then(|node| self.on_node.get_key_value(node))
        {
            if self.on_many_nodes.is_some() {
                return Scope::Nodes;
            }
            if workloads.len() > 1 {
                return Scope::Object(Ref::new(Kind::Node, None, node));
            }
        }
        if self.shared == Some(Shared::Cluster) {
            let ended = observation.last.filter(|_| !observation.is_active());
            let (last, pauses) = self.waves.entry(&observation.title).or_insert((ended, 0));
            *pauses += usize::from(ended.zip(*last).is_some_and(|(ended, last)| ended.since(last) > TOGETHER));
            *last = ended;
            return Scope::Cluster(observation.title.clone(), *pauses);
        }
        // Some forms name no container, and an incident must be the same in all of them.
        let has_several = self.snapshot.pod(subject).is_some_and(|pod| pod.containers.len() > 1);
        Scope::Workload(self.snapshot.workload(subject), observation.container.clone().filter(|_| has_several))
    }
}
