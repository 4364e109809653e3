//! Links that a rule's `explains` asks for along the graph: a Secret that is wrong accounts for the pods that mount it.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::forest::{Forest, Reason};
use super::timing;
use crate::graph::{Edge, Graph, Relation};
use crate::model::Ref;
use crate::rules::spec::{Role, Via};
use crate::thresholds::LONGEST_PATH;

/// The most objects that are looked at from one effect, the nearest first. In a mesh of services, all reach all.
const REACH: usize = 200;

pub fn link(forest: &mut Forest) {
    let (observations, rules) = (forest.observations, forest.rules);
    let along_edges = |rule: usize| rules[rule].explains.iter().filter(|(via, _)| via.is_an_edge());
    let mut causes: HashMap<&Ref, Vec<usize>> = HashMap::default();
    let mut rules_of_causes = HashSet::default();
    for at in forest.live().filter(|at| along_edges(observations[*at].rule).next().is_some()) {
        for id in observations[at].blames.iter().chain([&observations[at].subject]) {
            causes.entry(id).or_default().push(at);
        }
        rules_of_causes.insert(observations[at].rule);
    }
    let explained: HashSet<&usize> = rules_of_causes.into_iter().flat_map(along_edges).flat_map(|(_, of)| of).collect();
    let mut edges = Edges { graph: forest.graph, known: HashMap::default() };
    for effect in forest.live().filter(|at| explained.contains(&observations[*at].rule)) {
        let observation = &observations[effect];
        let explains = |cause: usize, path: &[Edge]| {
            let fits =
                |(via, effects): &(Via, Vec<usize>)| effects.contains(&observation.rule) && starts_by(*via, &path[0]);
            along_edges(observations[cause].rule).any(fits)
                && timing::allows(&observations[cause], observation, forest.graph.snapshot)
        };
        let mut paths = VecDeque::from_iter(observation.targets.iter().map(|target| target.path.clone()));
        paths.extend(edges.from(&observation.subject).iter().map(|edge| vec![edge.clone()]));
        let found = edges.search(paths, |path| {
            let candidates = causes.get(&path[path.len() - 1].to)?.iter().copied();
            candidates.filter(|cause| explains(*cause, path)).min_by_key(|cause| forest.precedence(*cause))
        });
        if let Some((cause, path)) = found {
            // A symptom may lead its object's other symptoms by now, and they all go together.
            let leader = forest.leader(effect);
            let child = if forest.role(leader) == Role::Symptom { leader } else { effect };
            if forest.link(child, cause, Reason::Path(path)) {
                forest.prove(cause);
            }
        }
    }
}

fn starts_by(via: Via, first: &Edge) -> bool {
    match via {
        Via::Calls => first.relation == Relation::Calls,
        Via::Uses => first.relation == Relation::Uses,
        _ => true,
    }
}

/// Each object's edges, worked out once.
struct Edges<'g, 's, 'a> {
    graph: &'g Graph<'s, 'a>,
    known: HashMap<Ref, Vec<Edge>>,
}

impl Edges<'_, '_, '_> {
    fn from(&mut self, id: &Ref) -> &[Edge] {
        let graph = self.graph;
        self.known.entry(id.clone()).or_insert_with(|| match graph.snapshot.get(id) {
            Some(object) => graph.needs(object),
            None => graph.edges(id),
        })
    }

    /// Goes outwards from these paths until `cause_at` knows the end of one.
    fn search(
        &mut self,
        mut paths: VecDeque<Vec<Edge>>,
        cause_at: impl Fn(&[Edge]) -> Option<usize>,
    ) -> Option<(usize, Vec<Edge>)> {
        let mut seen: HashSet<Ref> = HashSet::default();
        while let Some(path) = paths.pop_front() {
            if let Some(cause) = cause_at(&path) {
                return Some((cause, path));
            }
            if path.len() >= LONGEST_PATH {
                continue;
            }
            for edge in self.from(&path[path.len() - 1].to).iter().take(REACH - seen.len()) {
                if seen.insert(edge.to.clone()) {
                    paths.push_back([&path[..], std::slice::from_ref(edge)].concat());
                }
            }
        }
        None
    }
}
