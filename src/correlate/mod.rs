//! Observations are facts; incidents are conclusions. An incident is one cause, with all that it accounts for.
//!
//! Each step below links observations that are not linked yet, so the closest relation wins. The result is a forest, and
//! the roots that are one fault become one incident.

mod by_edges;
mod by_episode;
mod by_object;
mod by_path;
mod by_rules;
mod changes;
mod episodes;
mod forest;
mod grouping;
mod incident;
mod ranking;
#[cfg(test)]
mod tests;
mod timing;

use rayon::prelude::*;

pub use forest::Reason;
pub use incident::{Incident, describe_path};

use crate::detect::Observation;
use crate::detect::episodes::Episode;
use crate::graph::Graph;
use crate::rules::RuleSet;
use crate::rules::spec::Via;
use forest::Forest;
use ranking::Rank;

pub struct Diagnosis {
    /// Most important first.
    pub incidents: Vec<Incident>,
    /// Oldest first.
    pub episodes: Vec<Episode>,
}

/// `observations` are in the order of their subjects.
pub fn correlate(observations: &[Observation], rules: &RuleSet, graph: &Graph) -> Diagnosis {
    let mut forest = Forest::new(observations, rules, graph);
    by_rules::link(&mut forest, &[Via::Object, Via::Node]);
    by_object::link_within_objects(&mut forest);
    by_edges::link(&mut forest);
    by_path::link(&mut forest);
    by_path::link_by_outside_host(&mut forest);
    by_object::link_replicas(&mut forest);
    by_object::link_owners(&mut forest);
    by_episode::link_bursts(&mut forest);
    by_rules::link(&mut forest, &[Via::Namespace, Via::Cluster]);
    by_episode::link_installations(&mut forest);

    let trees = forest.trees();
    let faults = grouping::faults(&forest, trees.keys().copied());
    let mut incidents: Vec<Incident> =
        faults.into_par_iter().map(|fault| Incident::of(fault, &trees, &forest)).collect();
    let history = changes::History::new(graph);
    incidents.par_iter_mut().for_each(|incident| incident.changes = history.before(incident, observations));
    incidents.par_sort_by_cached_key(|incident| std::cmp::Reverse(Rank::of(incident, observations)));
    ranking::put_pasted_words_first(&mut incidents, observations, graph.snapshot);
    let episodes = episodes::assign(&mut incidents, observations, graph.snapshot);
    Diagnosis { incidents, episodes }
}
