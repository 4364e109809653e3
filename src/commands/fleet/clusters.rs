//! Which bundles are of one cluster, and what is new in each since the one before.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Bundle;
use crate::report::Report;
use crate::report::nights::{Digest, Night};

/// What a bundle shares with the others of its cluster.
#[derive(Default, Serialize, Deserialize)]
pub struct Kinship {
    /// The cluster's own ids.
    ids: Vec<Digest>,
    /// What tells in their absence: uids of lasting objects, and the list of nodes.
    hints: Vec<Digest>,
}

impl Kinship {
    pub fn of(report: &Report) -> Kinship {
        let identity = &report.memory.identity;
        let mut hints: Vec<Digest> = identity.uids.iter().copied().collect();
        // A lone node is often called `minikube` or `localhost`, whoever's it is.
        let nodes: Vec<&str> = report.cluster.nodes.iter().map(|node| node.as_str()).collect();
        if nodes.len() > 1 {
            hints.push(Digest::of(&nodes));
        }
        Kinship { ids: identity.ids().collect(), hints }
    }
}

/// Sets `cluster` and `superseded` on each bundle, and `new` on its incidents.
pub fn relate(bundles: &mut [Bundle]) {
    let kinships: Vec<&Kinship> = bundles.iter().map(|bundle| &bundle.kinship).collect();
    for (cluster, mut members) in group(&kinships) {
        members.sort_by_key(|position| bundles[*position].captured_at);
        let mut earlier: Option<Night> = None;
        for (position, number) in members.iter().zip(1..) {
            let bundle = &mut bundles[*position];
            bundle.cluster = Some(cluster.to_string());
            bundle.superseded = number < members.len();
            if members.len() > 1 {
                earlier = follow(bundle, earlier);
            }
        }
    }
}

/// Compares the bundle with the night before, and gives what the next one is to be compared with.
fn follow(bundle: &mut Bundle, earlier: Option<Night>) -> Option<Night> {
    let Some(mut night) = bundle.night() else { return earlier };
    if let Some(earlier) = earlier {
        let comparison = night.follow(&earlier);
        for (incident, new) in bundle.incidents.iter_mut().zip(comparison.new) {
            incident.new = Some(new);
        }
        night.sightings.extend(comparison.unobserved.into_iter().map(|(_, carried)| carried));
    }
    Some(night)
}

/// The positions of each cluster's bundles. Those with ids come first, so that a hint never joins two different ids.
fn group(kinships: &[&Kinship]) -> BTreeMap<Digest, Vec<usize>> {
    let mut order: Vec<usize> = (0..kinships.len()).collect();
    order.sort_by_key(|position| std::cmp::Reverse(kinships[*position].ids.len()));
    let mut cluster_of: HashMap<Digest, Digest> = HashMap::default();
    let mut clusters: BTreeMap<Digest, Vec<usize>> = BTreeMap::new();
    for position in order {
        let Kinship { ids, hints } = kinships[position];
        let telling = if ids.is_empty() { hints } else { ids };
        let Some(first) = telling.first() else { continue };
        let cluster = *telling.iter().find_map(|mark| cluster_of.get(mark)).unwrap_or(first);
        for mark in ids.iter().chain(hints) {
            cluster_of.entry(*mark).or_insert(cluster);
        }
        clusters.entry(cluster).or_default().push(position);
    }
    for members in clusters.values_mut() {
        members.sort_unstable();
    }
    clusters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinship(ids: &[&str], hints: &[&str]) -> Kinship {
        let digests = |names: &[&str]| names.iter().map(|name| Digest::of(&[name])).collect();
        Kinship { ids: digests(ids), hints: digests(hints) }
    }

    #[test]
    fn a_hint_places_a_bundle_with_no_id_and_never_joins_two_ids() {
        let bundles = [
            kinship(&[], &["uid"]),
            kinship(&["a"], &["uid", "nodes"]),
            kinship(&["b"], &["nodes"]),
            kinship(&[], &[]),
        ];
        let mut groups: Vec<Vec<usize>> = group(&bundles.iter().collect::<Vec<_>>()).into_values().collect();
        groups.sort();
        assert_eq!(groups, [vec![0, 1], vec![2]]);
    }
}
