//! Makes observations: matches of rules in text, and what checks see by comparing objects.
//!
//! An observation is a fact about one subject. It knows what that subject failed to reach, but never why.

mod activity;
mod blanks;
mod bursts;
mod calls;
mod checks;
mod dating;
mod ending;
pub mod episodes;
mod failure;
mod fields;
mod last_words;
mod logs;
mod merge;
mod messages;
mod misspellings;
mod observation;
mod offers;
pub mod rollouts;
mod sequences;
mod shutdown;
mod status_messages;
mod targets;
#[cfg(test)]
pub mod testing;
mod unexplained;
mod wording;

use rayon::prelude::*;

pub use checks::{listing, requests};
pub use failure::Failure;
pub use logs::subject_of;
use merge::identity;
pub use observation::{Observation, Origin};
pub use targets::Target;
pub use wording::Objection;

use crate::graph::Graph;
use crate::model::{Confidence, Kind};
use crate::rules::spec::{Need, Role};
use crate::rules::{Mistakes, RuleSet};
use crate::scan::Window;
use crate::thresholds::RECENT;

/// The observations, in the order of their subjects.
pub fn detect(rules: &RuleSet, graph: &Graph, window: Window, mistakes: &Mistakes) -> Vec<Observation> {
    let snapshot = graph.snapshot;
    let (mut all, (in_logs, by_checks)) = rayon::join(
        || messages::find(rules, snapshot, window),
        || rayon::join(|| logs::find(rules, snapshot), || checks::find(rules, graph, mistakes)),
    );
    all.reserve_exact(in_logs.len() + by_checks.len());
    all.extend(in_logs.into_iter().chain(by_checks));
    all.extend(fields::find(rules, snapshot, mistakes));
    all.extend(sequences::find(rules, snapshot, window, mistakes));
    misspellings::find(rules, snapshot, mistakes);
    let mut observations = settle(all, rules, graph, mistakes);

    // These checks start from what the others saw.
    let mut seen = checks::Seen::new();
    if !snapshot.of_kind(Kind::NetworkPolicy).is_empty() {
        for observation in observations.iter().filter(|observation| is_going_on(observation)) {
            checks::policies::blocking(observation, graph, &mut seen);
        }
    }
    bursts::find(&observations, rules, graph, &mut seen);
    episodes::observe(snapshot, &mut seen);
    observations.retain(|observation| !is_noise(observation, rules));
    unexplained::find(&observations, rules, snapshot, window.open_ended(), &mut seen);
    if !seen.is_empty() {
        observations.extend(settle(checks::name(seen, rules, snapshot, mistakes), rules, graph, mistakes));
        observations.par_sort_by(|a, b| a.subject.cmp(&b.subject));
    }
    // Which of a stopped rule's observations got through depends on the threads.
    observations.retain(|observation| !mistakes.has_stopped(&rules[observation.rule]));
    observations
}

/// Makes one observation of each fact, drops those that a rule does not want, and completes the rest.
fn settle(mut all: Vec<Observation>, rules: &RuleSet, graph: &Graph, mistakes: &Mistakes) -> Vec<Observation> {
    merge::sort(&mut all);
    let of_one_subject = |same: &[Observation]| {
        let mut observations = merge::merge(same);
        observations.retain(|observation| is_wanted(observation, rules, graph, mistakes));
        merge::drop_replaced(&mut observations, rules);
        for observation in &mut observations {
            let rule = &rules[observation.rule];
            observation.blame(rule, graph.snapshot, mistakes);
            let is_a_logged_call =
                observation.origin == Origin::Log && matches!(rule.spec.needs, Some(Need::Service | Need::Dns));
            if is_a_logged_call && observation.state.is_some() && calls::is_incidental(observation, graph) {
                observation.confidence = Confidence::Low;
            }
            if observation.state.is_some() || is_going_on(observation) && rule.spec.needs.is_some() {
                targets::find(observation, rule, graph);
            }
            observation.name(rule, graph.snapshot, mistakes);
        }
        observations
    };
    all.par_chunk_by(|a, b| a.subject == b.subject).flat_map_iter(of_one_subject).collect()
}

fn is_wanted(observation: &Observation, rules: &RuleSet, graph: &Graph, mistakes: &Mistakes) -> bool {
    let rule = &rules[observation.rule];
    let may_be_blocked = rule.spec.needs == Some(Need::Service) && is_going_on(observation);
    if is_noise(observation, rules) && !may_be_blocked {
        return false;
    }
    if rule.spec.needs == Some(Need::ApiServer) && calls::is_not_the_api_server(observation, graph) {
        return false;
    }
    observation.origin == Origin::Check || observation.objection(rule, graph.snapshot, mistakes).is_none()
}

/// A symptom in the log of a healthy object is of no interest.
fn is_noise(observation: &Observation, rules: &RuleSet) -> bool {
    let rule = &rules[observation.rule];
    rule.builtin && observation.state.is_none() && rule.spec.role != Role::Cause
}

/// A pod may stay ready while its calls keep failing.
fn is_going_on(observation: &Observation) -> bool {
    let keeps_failing = observation.count > 1 && observation.age.is_some_and(|age| age <= RECENT);
    observation.is_active() || observation.state.is_none() && keeps_failing
}
