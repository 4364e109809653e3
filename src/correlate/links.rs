//! Decides which finding accounts for which. The result is a forest, whose roots lead incidents.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::detect::Finding;
use crate::model::{Kind, Ref, Severity};
use crate::rules::RuleSet;
use crate::rules::spec::{Role, Via};
use crate::snapshot::Snapshot;

/// Seconds by which two things that are over may miss each other and still be one event.
pub const TOGETHER: i64 = 120;
/// The link of a rival account of one failure, which the lead outranks but does not explain.
pub const ALSO_SEEN: &str = "also seen on the same object";

#[derive(Clone, Copy)]
pub struct Link {
    pub parent: usize,
    /// Why the two are linked, in words.
    pub reason: &'static str,
}

pub struct Forest<'a> {
    findings: &'a [Finding],
    rules: &'a RuleSet,
    snapshot: &'a Snapshot<'a>,
    pub links: Vec<Option<Link>>,
    /// Whether a finding accounts for another.
    explains: Vec<bool>,
}

/// What a cause and its effect must share.
#[derive(PartialEq, Eq, Hash)]
enum Scope<'a> {
    Object(Ref),
    Place(Via, Option<&'a str>),
}

impl<'a> Forest<'a> {
    /// `findings` are in the order of their subjects.
    pub fn new(findings: &'a [Finding], rules: &'a RuleSet, snapshot: &'a Snapshot<'a>) -> Forest<'a> {
        let mut forest = Forest {
            findings,
            rules,
            snapshot,
            links: vec![None; findings.len()],
            explains: vec![false; findings.len()],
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
        match self.rules[self.findings[at].rule].spec.role {
            Role::Suspect if self.explains[at] => Role::Cause,
            role => role,
        }
    }

    /// Lower is a better account of what happened. A guess from a log yields even to a plain description.
    pub fn rank(&self, at: usize) -> impl Ord + Send + use<> {
        let (finding, role) = (&self.findings[at], self.role(at));

        let evidence = (role == Role::Cause)
            .then(|| (Reverse(finding.confidence), finding.origin, finding.age.unwrap_or(0) / 300));
        (Reverse(finding.state), role == Role::Suspect, finding.is_guess(), role, evidence, finding.rule, at)
    }

    fn live(&self) -> impl Iterator<Item = usize> + use<'a> {
        let findings = self.findings;
        (0..findings.len()).filter(|at| findings[*at].state.is_some())
    }

    fn link(&mut self, child: usize, parent: usize, reason: &'static str) -> bool {
        let possible = self.links[child].is_none() && self.root(parent) != child;
        if possible {
            self.links[child] = Some(Link { parent, reason });
        }
        possible
    }

    /// What is going on explains what is going on. What is over must have happened at the same time as its cause.
    fn agree(&self, cause: &Finding, effect: &Finding) -> bool {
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

    fn scope(&self, finding: &'a Finding, via: Via) -> Scope<'a> {
        match via {
            Via::Object => Scope::Object(finding.subject.clone()),
            // A log with no owner is one machine's.
            Via::Node => self
                .snapshot
                .node_of(&finding.subject)
                .map_or_else(|| Scope::Object(finding.subject.clone()), |node| Scope::Place(via, Some(node))),
            Via::Namespace => Scope::Place(via, finding.subject.namespace()),
            Via::Cluster => Scope::Place(via, None),
        }
    }

    fn link_by_rules(&mut self) {
        let (findings, rules) = (self.findings, self.rules);
        let mut causes: Vec<usize> = self.live().filter(|at| !rules[findings[*at].rule].explains.is_empty()).collect();
        causes.sort_by_cached_key(|at| (Reverse(rules[findings[*at].rule].spec.severity), self.rank(*at)));
        let mut wanted: HashMap<usize, Vec<Via>> = HashMap::default();
        for (via, effects) in causes.iter().flat_map(|at| &rules[findings[*at].rule].explains) {
            for effect in effects {
                let vias = wanted.entry(*effect).or_default();
                vias.extend((!vias.contains(via)).then_some(*via));
            }
        }
        let mut waiting: HashMap<(usize, Scope), Vec<usize>> = HashMap::default();
        for (at, finding) in self.live().map(|at| (at, &findings[at])) {
            for via in wanted.get(&finding.rule).into_iter().flatten() {
                let needed = finding.depends.iter().filter(|_| *via == Via::Object).cloned().map(Scope::Object);
                [self.scope(finding, *via)]
                    .into_iter()
                    .chain(needed)
                    .for_each(|scope| waiting.entry((finding.rule, scope)).or_default().push(at));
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
                let effects = rules[findings[cause].rule]
                    .explains
                    .iter()
                    .filter(|(own, _)| *own == via)
                    .flat_map(|(_, effects)| effects);
                for effect in effects {
                    let Some(candidates) = waiting.get_mut(&(*effect, self.scope(&findings[cause], via))) else {
                        continue;
                    };
                    candidates.retain(|&child| {
                        let linked = self.agree(&findings[cause], &findings[child]) && self.link(child, cause, reason);
                        self.explains[cause] |= linked;
                        self.links[child].is_none()
                    });
                }
            }
        }
    }

    /// A container fails for one reason at a time. A node or a namespace can have several faults at once.
    fn link_within_objects(&mut self) {
        let (findings, rules) = (self.findings, self.rules);
        let live: Vec<usize> = self.live().collect();
        for same in live.chunk_by(|a, b| findings[*a].subject == findings[*b].subject).filter(|same| same.len() > 1) {
            let (mut ranked, mut leaders) = (same.to_vec(), Vec::<usize>::new());
            ranked.sort_by_cached_key(|at| self.rank(*at));
            let has_many_faults = [Kind::Node, Kind::Namespace, Kind::File].contains(&findings[same[0]].subject.kind);
            for at in ranked {
                let (finding, rule) = (&findings[at], &rules[findings[at].rule]);
                let stands_alone = self.role(at) == Role::Cause && (has_many_faults || !rule.builtin);
                let accounts = |leader: &&usize| {
                    let (leader, its_rule) = (&findings[**leader], &rules[findings[**leader].rule]);
                    let same_container = leader.container.is_none()
                        || finding.container.is_none()
                        || leader.container == finding.container;
                    let weighty = finding.is_guess()
                        || its_rule.spec.severity >= rule.spec.severity
                        || its_rule.builtin && its_rule.spec.severity > Severity::Info;
                    same_container
                        && leader.state == finding.state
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
        let findings = self.findings;
        let mut troubles = HashMap::default();
        let telling = |at: &usize| {
            self.role(*at) != Role::Suspect && self.rules[findings[*at].rule].spec.severity > Severity::Info
        };
        let troubled = |at: usize| {
            let finding = &findings[at];
            // An owner's own symptoms are what is to be explained, so they count for its owners only.
            let itself = (self.role(at) == Role::Cause
                || !finding.depends.is_empty()
                || [Kind::Pod, Kind::PersistentVolumeClaim].contains(&finding.subject.kind))
            .then(|| finding.subject.clone());
            let ids: Vec<Ref> = self.snapshot.owners(&finding.subject).into_iter().chain(itself).collect();
            (at, ids, self.rank(self.root(at)))
        };
        let live: Vec<usize> = self.live().collect();
        let troubled: Vec<_> = live.into_par_iter().filter(telling).map(troubled).collect();
        for (at, ids, rank) in &troubled {
            for id in ids {
                let best = troubles.entry((id, findings[*at].state)).or_insert((*at, rank));
                *best = if rank < best.1 { (*at, rank) } else { *best };
            }
        }
        for at in self.live() {
            let finding = &findings[at];
            let owned = (finding.subject.kind != Kind::Pod).then_some((&finding.subject, "it owns the failing object"));
            for (id, reason) in finding.depends.iter().map(|id| (id, "it depends on the failing object")).chain(owned) {
                if let Some(&(parent, _)) =
                    troubles.get(&(id, finding.state)).filter(|_| self.role(at) == Role::Symptom)
                {
                    self.link(at, parent, reason);
                }
            }
        }
    }
}
