//! Which observation accounts for which. Each has at most one parent, and there are no cycles.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::ranking::Precedence;
use crate::detect::Observation;
use crate::graph::{Edge, Graph};
use crate::model::Severity;
use crate::rules::spec::{Role, Via};
use crate::rules::{Rule, RuleSet};

/// Why an observation belongs to its incident.
#[derive(Clone, Debug)]
pub enum Reason {
    Lead,
    /// It is the lead's fault again, in another pod or on another node.
    SameFault,
    /// It describes what its parent does to the same object.
    SameObject,
    /// It is another account of the same failure. Its parent outranks it, but does not explain it.
    Rival,
    /// Its parent's rule says that it `explains` this.
    Rule(Via),
    /// It failed to reach or use its parent's subject, by these edges.
    Path(Vec<Edge>),
    /// Its parent names its subject as one that it breaks.
    Broken,
    /// Its pod has no log, and fails as another pod of its owner does.
    Replica,
    /// Its subject owns its parent's.
    Owner,
    /// It happened within its parent, a burst or an installation.
    Within,
}

#[derive(Clone)]
pub struct Link {
    pub parent: usize,
    pub reason: Reason,
}

/// Observations go by their positions.
pub struct Forest<'f, 's, 'a> {
    pub observations: &'f [Observation],
    pub rules: &'f RuleSet,
    pub graph: &'f Graph<'s, 'a>,
    /// The roots that are usual during an installation or an upgrade, each with the observation of that.
    pub usual_in: HashMap<usize, usize>,
    links: Vec<Option<Link>>,
    /// The suspects that have been found to explain something.
    proven: Vec<bool>,
}

impl<'f, 's, 'a> Forest<'f, 's, 'a> {
    pub fn new(observations: &'f [Observation], rules: &'f RuleSet, graph: &'f Graph<'s, 'a>) -> Self {
        Forest {
            observations,
            rules,
            graph,
            usual_in: HashMap::default(),
            links: vec![None; observations.len()],
            proven: vec![false; observations.len()],
        }
    }

    /// The observations that count: the state of their subjects agrees with them.
    pub fn live(&self) -> impl Iterator<Item = usize> + use<'f> {
        let observations = self.observations;
        (0..observations.len()).filter(|at| observations[*at].state.is_some())
    }

    /// The live observations that nothing accounts for yet.
    pub fn roots(&self) -> Vec<usize> {
        self.live().filter(|at| self.links[*at].is_none()).collect()
    }

    pub fn rule(&self, at: usize) -> &'f Rule {
        &self.rules[self.observations[at].rule]
    }

    pub fn link_of(&self, at: usize) -> Option<&Link> {
        self.links[at].as_ref()
    }

    pub fn root(&self, mut at: usize) -> usize {
        while let Some(link) = &self.links[at] {
            at = link.parent;
        }
        at
    }

    /// The observation that speaks for this one's container.
    pub fn leader(&self, at: usize) -> usize {
        match &self.links[at] {
            Some(Link { parent, reason: Reason::SameObject | Reason::Rival }) => *parent,
            _ => at,
        }
    }

    /// A suspect that explains something is a cause.
    pub fn role(&self, at: usize) -> Role {
        match self.rule(at).spec.role {
            Role::Suspect if self.proven[at] => Role::Cause,
            role => role,
        }
    }

    /// Whether its cause could lie in another object. A container that ran out of memory needs no further explanation,
    /// whatever else is down. One that could not reach its database does.
    pub fn is_open(&self, at: usize) -> bool {
        let is_guess = self.observations[at].is_guess();
        self.role(at) == Role::Symptom || self.rule(at).spec.needs.is_some() || is_guess
    }

    /// Whether it shows that its subject is in trouble. A notice or an unproven suspect does not.
    pub fn is_trouble(&self, at: usize) -> bool {
        self.role(at) != Role::Suspect && self.rule(at).spec.severity > Severity::Info
    }

    pub fn precedence(&self, at: usize) -> Precedence {
        Precedence::of(&self.observations[at], self.role(at), at)
    }

    /// Returns false, and does nothing, if the child has a parent already or the link would close a cycle.
    pub fn link(&mut self, child: usize, parent: usize, reason: Reason) -> bool {
        if self.links[child].is_some() || self.root(parent) == child {
            return false;
        }
        self.proven[parent] |= matches!(reason, Reason::Rule(_) | Reason::Within);
        self.links[child] = Some(Link { parent, reason });
        true
    }

    /// A suspect has been found to explain something.
    pub fn prove(&mut self, at: usize) {
        self.proven[at] = true;
    }

    /// Each root that can lead an incident, with all the observations beneath it.
    pub fn trees(&self) -> BTreeMap<usize, Vec<usize>> {
        let mut trees: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for at in self.live() {
            let root = self.root(at);
            if self.role(root) != Role::Suspect {
                trees.entry(root).or_default().extend((at != root).then_some(at));
            }
        }
        trees
    }
}
