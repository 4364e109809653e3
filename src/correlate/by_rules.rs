//! Links that a rule's `explains` asks for: a node that is down accounts for the pods on it that are not ready.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::forest::{Forest, Reason};
use super::timing;
use crate::model::Ref;
use crate::rules::spec::{Role, Via};
use crate::snapshot::Snapshot;

/// What a cause and its effect must share.
#[derive(PartialEq, Eq, Hash)]
enum Shared<'o> {
    Object(&'o Ref),
    Node(&'o str),
    Namespace(Option<&'o str>),
    Cluster,
}

fn shared<'o>(subject: &'o Ref, via: Via, snapshot: &'o Snapshot) -> Shared<'o> {
    match via {
        Via::Object => Shared::Object(subject),
        // A log with no owner is one machine's.
        Via::Node => snapshot.node_of(subject).map_or(Shared::Object(subject), Shared::Node),
        Via::Namespace => Shared::Namespace(subject.namespace()),
        Via::Cluster | Via::Calls | Via::Uses | Via::Graph => Shared::Cluster,
    }
}

pub fn link(forest: &mut Forest, relations: &[Via]) {
    let mut causes: Vec<usize> = forest.live().filter(|at| !forest.rule(*at).explains.is_empty()).collect();
    causes.sort_by_cached_key(|at| (Reverse(forest.rule(*at).spec.severity), forest.precedence(*at)));
    for via in relations {
        link_via(forest, &causes, *via);
    }
}

fn link_via(forest: &mut Forest, causes: &[usize], via: Via) {
    let (observations, rules, snapshot) = (forest.observations, forest.rules, forest.graph.snapshot);
    let effects_of =
        |rule: usize| rules[rule].explains.iter().filter(move |(own, _)| *own == via).flat_map(|(_, effects)| effects);
    let rules_of_causes: HashSet<usize> = causes.iter().map(|cause| observations[*cause].rule).collect();
    let explained: HashSet<&usize> = rules_of_causes.into_iter().flat_map(effects_of).collect();

    let mut waiting: HashMap<(usize, Shared), Vec<usize>> = HashMap::default();
    for at in forest.live().filter(|at| explained.contains(&observations[*at].rule)) {
        let observation = &observations[at];
        let needed = if via == Via::Object { &observation.needs[..] } else { &[] };
        for subject in [&observation.subject].into_iter().chain(needed) {
            waiting.entry((observation.rule, shared(subject, via, snapshot))).or_default().push(at);
        }
    }
    for &cause in causes {
        for effect_rule in effects_of(observations[cause].rule) {
            let key = (*effect_rule, shared(&observations[cause].subject, via, snapshot));
            let Some(effects) = waiting.get_mut(&key) else { continue };
            effects.retain(|&effect| {
                // A symptom may lead its object's other symptoms by now, and they all go together.
                let leader = forest.leader(effect);
                let child = if forest.role(leader) == Role::Symptom { leader } else { effect };
                if timing::allows(&observations[cause], &observations[effect], snapshot) {
                    forest.link(child, cause, Reason::Rule(via));
                }
                forest.link_of(child).is_none()
            });
        }
    }
}
