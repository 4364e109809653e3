//! Links an observation to the trouble behind its target: what did this fail to reach, and what is wrong with that?
//!
//! A link needs a path through the graph, a fault at its end that can have this effect, and times that allow it.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::forest::{Forest, Reason};
use super::{by_object, timing};
use crate::detect::{Failure, Observation, Target};
use crate::graph::{Destination, Edge};
use crate::model::{Kind, Ref, State};
use crate::rules::spec::Role;
use crate::snapshot::{Health, PodState};
use crate::thresholds::LONGEST_PATH;

/// The most edges of one object that are followed. If that many of a Service's pods show no trouble, none will.
const EDGES: usize = 50;

/// A cause, and the edges to it from where the search began.
type Found = (usize, Vec<Edge>);

struct Search<'o> {
    /// The leading observations of each object.
    on: HashMap<&'o Ref, Vec<usize>>,
    /// Those that say they break it.
    breaking: HashMap<&'o Ref, Vec<usize>>,
    of_owned: HashMap<(Ref, Option<State>), usize>,
    /// The edges that pass a failure on. Thousands of pods may call one Service, so each is worked out once.
    onward: HashMap<(Ref, Option<Failure>, bool), Vec<Edge>>,
}

pub fn link(forest: &mut Forest) {
    let observations = forest.observations;
    let mut search = Search::new(forest);
    let mut followers: HashMap<usize, Vec<usize>> = HashMap::default();
    for at in forest.live().filter(|at| forest.leader(*at) != *at) {
        // An error that a later and different one followed is not what the container failed of.
        if !observations[at].targets.is_empty() && !observations[at].is_guess() {
            followers.entry(forest.leader(at)).or_default().push(at);
        }
    }
    // Where two workloads fail on each other, the one that failed first stays the root.
    let mut effects = forest.roots();
    effects.sort_by_key(|at| Reverse(observations[*at].first));
    for effect in effects {
        let observation = &observations[effect];
        let is_open = forest.is_open(effect);
        if observation.episode.is_some() || !is_open && observation.blames.is_none() {
            continue;
        }
        if is_open && let Some(cause) = search.best(forest, observation, search.breaking.get(&observation.subject)) {
            forest.link(effect, cause, Reason::Broken);
        }
        let others = followers.get(&effect).into_iter().flatten().filter(|_| is_open);
        for Target { path, failure } in [&effect].into_iter().chain(others).flat_map(|at| &observations[*at].targets) {
            if forest.link_of(effect).is_some() {
                break;
            }
            if let Some((cause, rest)) = search.behind(forest, observation, &path[path.len() - 1].to, *failure, 0) {
                forest.link(effect, cause, Reason::Path([path.clone(), rest].concat()));
            }
        }
    }
}

/// Workloads that cannot reach one host outside the cluster have one fault, whatever words their programs use.
pub fn link_by_outside_host(forest: &mut Forest) {
    let observations = forest.observations;
    let mut by_host: HashMap<_, Vec<usize>> = HashMap::default();
    for at in forest.live().filter(|at| observations[*at].is_active() && !observations[*at].is_guess()) {
        let (leader, Some(call)) = (forest.leader(at), observations[at].calls.first()) else { continue };
        if let Some(Destination::Outside(host)) = &call.to
            && forest.link_of(leader).is_none()
            && forest.is_open(leader)
        {
            by_host.entry((host, call.failure)).or_default().push(leader);
        }
    }
    let mut groups: Vec<Vec<usize>> = by_host.into_values().collect();
    groups.sort();
    for mut callers in groups {
        callers.sort_by_key(|at| forest.precedence(*at));
        let (first, snapshot) = (callers[0], forest.graph.snapshot);
        // The pods of one workload become one incident anyway, with that workload as its subject.
        let workload = snapshot.workload(&observations[first].subject);
        for caller in callers.into_iter().filter(|at| snapshot.workload(&observations[*at].subject) != workload) {
            forest.link(caller, first, Reason::SameFault);
        }
    }
}

impl<'o> Search<'o> {
    fn new(forest: &Forest<'o, '_, '_>) -> Search<'o> {
        let of_owned = by_object::troubles_of_owned(forest);
        let mut search =
            Search { on: HashMap::default(), breaking: HashMap::default(), of_owned, onward: HashMap::default() };
        for at in forest.live().filter(|at| forest.observations[*at].episode.is_none()) {
            let observation = &forest.observations[at];
            if forest.leader(at) == at && can_be_a_cause(forest, at) {
                search.on.entry(&observation.subject).or_default().push(at);
            }
            for broken in &observation.breaks {
                search.breaking.entry(broken).or_default().push(at);
            }
        }
        search
    }

    fn best(&self, forest: &Forest, effect: &Observation, candidates: Option<&Vec<usize>>) -> Option<usize> {
        let fits = |cause: &usize| {
            let cause = &forest.observations[*cause];
            cause.subject != effect.subject && timing::allows(cause, effect, forest.graph.snapshot)
        };
        candidates?.iter().copied().filter(fits).min_by_key(|cause| forest.precedence(*cause))
    }

    /// The trouble of this object or, if it only passes a failure on, of what it needs.
    fn behind(
        &mut self,
        forest: &Forest,
        effect: &Observation,
        id: &Ref,
        failure: Option<Failure>,
        depth: usize,
    ) -> Option<Found> {
        let snapshot = forest.graph.snapshot;
        if let Some(pod) = snapshot.pod(id)
            && pod.state == PodState::Ready
            && effect.is_active()
        {
            return None;
        }
        // A Service that exists resolves, whatever is behind it. Only a headless one with no ready pod does not.
        let has_address = snapshot
            .get(id)
            .is_some_and(|service| service.exists() && service.spec().get("clusterIP").str() != Some("None"));
        if failure == Some(Failure::Lookup) && id.kind == Kind::Service && has_address {
            return None;
        }
        let own = self.best(forest, effect, self.breaking.get(id)).or(self.best(forest, effect, self.on.get(id)));
        let owned = || self.of_owned.get(&(id.clone(), effect.state)).copied().filter(|_| id.kind.is_workload());
        let allowed = |cause: &usize| timing::allows(&forest.observations[*cause], effect, snapshot);
        // A workload's own symptom only says that it lacks pods. Their trouble says why.
        let found = own.filter(|own| forest.role(*own) == Role::Cause).or_else(owned).filter(allowed).or(own);
        if let Some(cause) = found {
            return Some((cause, Vec::new()));
        }
        if depth == LONGEST_PATH {
            return None;
        }
        let key = (id.clone(), failure, effect.is_active());
        let edges = self.onward.entry(key).or_insert_with(|| onward(forest, id, effect.is_active())).clone();
        let mut best: Option<Found> = None;
        for edge in edges {
            let Some((cause, mut path)) = self.behind(forest, effect, &edge.to, failure, depth + 1) else { continue };
            if best.as_ref().is_none_or(|(known, _)| forest.precedence(cause) < forest.precedence(*known)) {
                path.insert(0, edge);
                best = Some((cause, path));
            }
        }
        best
    }
}

fn can_be_a_cause(forest: &Forest, at: usize) -> bool {
    let observation = &forest.observations[at];
    match observation.subject.kind {
        // That a Service has no ready pod says nothing of why. That it selects nothing is a mere notice until it is called.
        Kind::Service => forest.role(at) == Role::Cause,
        // A container's restart in the past is a notice too, but it is why its callers failed at the time.
        Kind::Pod if !observation.is_active() => forest.role(at) != Role::Suspect,
        Kind::Pod => forest.role(at) == Role::Cause || forest.is_trouble(at),
        _ => forest.is_trouble(at),
    }
}

/// The edges along which an object with no trouble of its own passes on the trouble of others.
fn onward(forest: &Forest, id: &Ref, is_active: bool) -> Vec<Edge> {
    let snapshot = forest.graph.snapshot;
    let mut edges = forest.graph.edges(id);
    let passes_on = match &id.kind {
        // Traffic goes only to ready pods, so one of them is enough.
        Kind::Service => {
            !is_active || edges.iter().all(|edge| snapshot.pod(&edge.to).is_none_or(|pod| pod.state != PodState::Ready))
        }
        // An InstallPlan is complete once it has made its objects, however they then fare.
        Kind::Other(kind) if *kind == "InstallPlan" => true,
        // A Secret that exists still works while what renews it fails.
        Kind::Secret => snapshot.get(id).is_none_or(|secret| !secret.exists()),
        _ => snapshot.health(id) != Health::Healthy,
    };
    edges.truncate(if passes_on { EDGES } else { 0 });
    edges
}
