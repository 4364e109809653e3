//! Decides which observation accounts for which. The result is a forest, whose roots lead incidents.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::detect::Observation;
use crate::model::{Kind, Ref, Severity};
use crate::rules::RuleSet;
use crate::rules::spec::{Role, Via};
use crate::snapshot::Snapshot;
use crate::thresholds::TOGETHER;

/// The link of a rival account of one failure, which the lead outranks but does not explain.
pub const ALSO_SEEN: &str = "also seen on the same object";

#[derive(Clone, Copy)]
pub struct Link {
    pub parent: usize,
    /// Why the two are linked, in words.
    pub reason: &'static str,
}

pub struct Forest<'a> {
    observations: &'a [Observation],
    rules: &'a RuleSet,
    snapshot: &'a Snapshot<'a>,
    pub links: Vec<Option<Link>>,
    /// Whether an observation accounts for another.
    explains: Vec<bool>,
}

/// What a cause and its effect must share.
#[derive(PartialEq, Eq, Hash)]
enum Scope<'a> {
    Object(Ref),
    Place(Via, Option<&'a str>),
}

impl<'a> Forest<'a> {
    /// `observations` are in the order of their subjects.
    pub fn new(observations: &'a [Observation], rules: &'a RuleSet, snapshot: &'a Snapshot<'a>) -> Forest<'a> {
        let mut forest = Forest {
            observations,
            rules,
            snapshot,
            links: vec![None; observations.len()],
            explains: vec![false; observations.len()],
        };
        forest.link_by_rules();
        forest.link_within_objects();
        forest.link_dependents();
        forest
    }

    pub fn root(&self, mut at: usize) -> usize {
        while let Some(link) = self.links[at] {
            at = link.parent;
        }
        at
    }

    /// A suspect that explains something is a cause.
    pub fn role(&self, at: usize) -> Role {
        match self.rules[self.observations[at].rule].spec.role {
            Role::Suspect if self.explains[at] => Role::Cause,
            role => role,
        }
    }

    /// Lower is a better account of what happened. A guess from a log yields even to a plain description.
    pub fn rank(&self, at: usize) -> impl Ord + Send + use<> {
        let (observation, role) = (&self.observations[at], self.role(at));

        let evidence = (role == Role::Cause)
            .then(|| (Reverse(observation.confidence), observation.origin, observation.age.unwrap_or(0) / 300));
        (
            Reverse(observation.state),
            role == Role::Suspect,
            observation.is_guess(),
            role,
            evidence,
            observation.rule,
            at,
        )
    }

    fn live(&self) -> impl Iterator<Item = usize> + use<'a> {
        let observations = self.observations;
        (0..observations.len()).filter(|at| observations[*at].state.is_some())
    }

    fn link(&mut self, child: usize, parent: usize, reason: &'static str) -> bool {
        let possible = self.links[child].is_none() && self.root(parent) != child;
        if possible {
            self.links[child] = Some(Link { parent, reason });
        }
        possible
    }

    /// What is going on explains what is going on. What is over must have happened at the same time as its cause.
    fn agree(&self, cause: &Observation, effect: &Observation) -> bool {
        if effect.is_active() {
            return cause.is_active();
        }
        let (Some(start), Some(end), Some(time)) = (cause.first, cause.last, effect.last) else {
            return cause
                .age
                .zip(effect.age)
                .is_none_or(|(cause, effect)| cause.abs_diff(effect) <= TOGETHER.unsigned_abs())
                && !cause.is_active();
        };
        time.since(start) >= -TOGETHER && (cause.is_active() || time.since(end) <= TOGETHER)
    }

    fn scope(&self, observation: &'a Observation, via: Via) -> Scope<'a> {
        match via {
            Via::Object => Scope::Object(observation.subject.clone()),
            // A log with no owner is one machine's.
            Via::Node => self
                .snapshot
                .node_of(&observation.subject)
                .map_or_else(|| Scope::Object(observation.subject.clone()), |node| Scope::Place(via, Some(node))),
            Via::Namespace => Scope::Place(via, observation.subject.namespace()),
            Via::Cluster => Scope::Place(via, None),
        }
    }

    fn link_by_rules(&mut self) {
        let (observations, rules) = (self.observations, self.rules);
        let mut causes: Vec<usize> =
            self.live().filter(|at| !rules[observations[*at].rule].explains.is_empty()).collect();
        causes.sort_by_cached_key(|at| (Reverse(rules[observations[*at].rule].spec.severity), self.rank(*at)));
        let mut wanted: HashMap<usize, Vec<Via>> = HashMap::default();
        for (via, effects) in causes.iter().flat_map(|at| &rules[observations[*at].rule].explains) {
            for effect in effects {
                let vias = wanted.entry(*effect).or_default();
                vias.extend((!vias.contains(via)).then_some(*via));
            }
        }
        let mut waiting: HashMap<(usize, Scope), Vec<usize>> = HashMap::default();
        for (at, observation) in self.live().map(|at| (at, &observations[at])) {
            for via in wanted.get(&observation.rule).into_iter().flatten() {
                let needed = observation.needs.iter().filter(|_| *via == Via::Object).cloned().map(Scope::Object);
                [self.scope(observation, *via)]
                    .into_iter()
                    .chain(needed)
                    .for_each(|scope| waiting.entry((observation.rule, scope)).or_default().push(at));
            }
        }
        // The closest relation first, so that a cause on the same object wins over one that is merely in the cluster.
        for (via, reason) in [
            (Via::Object, "same object"),
            (Via::Node, "same node"),
            (Via::Namespace, "same namespace"),
            (Via::Cluster, "same cluster, at the same time"),
        ] {
            for &cause in &causes {
                let effects = rules[observations[cause].rule]
                    .explains
                    .iter()
                    .filter(|(own, _)| *own == via)
                    .flat_map(|(_, effects)| effects);
                for effect in effects {
                    let Some(candidates) = waiting.get_mut(&(*effect, self.scope(&observations[cause], via))) else {
                        continue;
                    };
                    candidates.retain(|&child| {
                        let linked =
                            self.agree(&observations[cause], &observations[child]) && self.link(child, cause, reason);
                        self.explains[cause] |= linked;
                        self.links[child].is_none()
                    });
                }
            }
        }
    }

    /// A container fails for one reason at a time. A node or a namespace can have several faults at once.
    fn link_within_objects(&mut self) {
        let (observations, rules) = (self.observations, self.rules);
        let live: Vec<usize> = self.live().collect();
        for same in
            live.chunk_by(|a, b| observations[*a].subject == observations[*b].subject).filter(|same| same.len() > 1)
        {
            let (mut ranked, mut leaders) = (same.to_vec(), Vec::<usize>::new());
            ranked.sort_by_cached_key(|at| self.rank(*at));
            let has_many_faults =
                [Kind::Node, Kind::Namespace, Kind::File].contains(&observations[same[0]].subject.kind);
            for at in ranked {
                let (observation, rule) = (&observations[at], &rules[observations[at].rule]);
                let stands_alone = self.role(at) == Role::Cause && (has_many_faults || !rule.builtin);
                let accounts = |leader: &&usize| {
                    let (leader, its_rule) = (&observations[**leader], &rules[observations[**leader].rule]);
                    let same_container = leader.container.is_none()
                        || observation.container.is_none()
                        || leader.container == observation.container;
                    let weighty = observation.is_guess()
                        || its_rule.spec.severity >= rule.spec.severity
                        || its_rule.builtin && its_rule.spec.severity > Severity::Info;
                    same_container
                        && leader.state == observation.state
                        && weighty
                        && (its_rule.builtin || self.role(at) != Role::Cause)
                };
                let leader = leaders.iter().take(20).find(accounts).copied().filter(|_| !stands_alone);
                let reason = if self.role(at) == Role::Symptom { "same object" } else { ALSO_SEEN };
                if !leader.is_some_and(|leader| self.link(at, leader, reason)) && self.role(at) != Role::Suspect {
                    leaders.push(at);
                }
            }
        }
    }

    /// A symptom folds under the trouble of what its object owns or needs.
    fn link_dependents(&mut self) {
        let observations = self.observations;
        let mut troubles = HashMap::default();
        let telling = |at: &usize| {
            self.role(*at) != Role::Suspect && self.rules[observations[*at].rule].spec.severity > Severity::Info
        };
        let troubled = |at: usize| {
            let observation = &observations[at];
            // An owner's own symptoms are what is to be explained, so they count for its owners only.
            let itself = (self.role(at) == Role::Cause
                || !observation.needs.is_empty()
                || [Kind::Pod, Kind::PersistentVolumeClaim].contains(&observation.subject.kind))
            .then(|| observation.subject.clone());
            let ids: Vec<Ref> = self.snapshot.owners(&observation.subject).into_iter().chain(itself).collect();
            (at, ids, self.rank(self.root(at)))
        };
        let live: Vec<usize> = self.live().collect();
        let troubled: Vec<_> = live.into_par_iter().filter(telling).map(troubled).collect();
        for (at, ids, rank) in &troubled {
            for id in ids {
                let best = troubles.entry((id, observations[*at].state)).or_insert((*at, rank));
                *best = if rank < best.1 { (*at, rank) } else { *best };
            }
        }
        for at in self.live() {
            let observation = &observations[at];
            let owned =
                (observation.subject.kind != Kind::Pod).then_some((&observation.subject, "it owns the failing object"));
            for (id, reason) in observation.needs.iter().map(|id| (id, "it depends on the failing object")).chain(owned)
            {
                if let Some(&(parent, _)) =
                    troubles.get(&(id, observation.state)).filter(|_| self.role(at) == Role::Symptom)
                {
                    self.link(at, parent, reason);
                }
            }
        }
    }
}
