//! Whether two dumps are of one cluster.

use std::collections::BTreeSet;

use foldhash::HashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::key::Key;
use super::{Digest, Night};
use crate::model::{Kind, Object};
use crate::snapshot::Snapshot;

/// How many uids or names of one sort a report keeps. One that survives the night is enough.
const SAMPLE: usize = 32;
/// Kinds that outlive nodes and rollouts.
const LASTING: [Kind; 5] = [Kind::Namespace, Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::Service];
/// With no nodes to go by, fewer workloads than this may well all have been renamed or replaced.
const TELLING_WORKLOADS: usize = 3;

/// What tells a cluster from others. Each list is a sample.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Identity {
    /// Of OpenShift's cluster ID.
    pub openshift: Option<Digest>,
    /// Of the uid of the namespace `kube-system`.
    pub kube_system: Option<Digest>,
    /// Of the uids of namespaces, workloads and Services.
    pub uids: BTreeSet<Digest>,
    /// Of the uids of nodes. A digest of a name such as `ip-10-0-1-2` could be guessed back.
    pub node_uids: BTreeSet<Digest>,
    /// Of the names of workloads, but for those that every cluster has.
    pub workloads: BTreeSet<Digest>,
}

/// All that [`Identity`] samples, and the names of the nodes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    pub uids: HashSet<Digest>,
    pub node_uids: HashSet<Digest>,
    pub workloads: HashSet<Digest>,
    #[serde(skip)]
    pub node_names: HashSet<Digest>,
}

impl Marks {
    pub fn of(snapshot: &Snapshot) -> Marks {
        let mut marks = Marks::default();
        for object in LASTING.into_iter().flat_map(|kind| snapshot.live(kind)) {
            marks.uids.extend(uid(object));
            marks.add_workload(Key::of(&object.id));
        }
        for node in snapshot.live(Kind::Node) {
            marks.node_uids.extend(uid(node));
            marks.node_names.insert(Digest::of(&[&node.id.name]));
        }
        for pod in &snapshot.pods {
            marks.node_names.extend(pod.node.map(|name| Digest::of(&[name])));
            marks.add_workload(super::view::key_of_pod(pod));
        }
        marks
    }

    pub fn add_workload(&mut self, key: Key) {
        let is_platform = key.namespace.is_some_and(|name| name.starts_with("kube-") || name.starts_with("openshift-"));
        if key.is_workload() && !is_platform {
            self.workloads.insert(key.digest());
        }
    }
}

fn uid(object: &Object) -> Option<Digest> {
    Some(Digest::of(&[object.metadata().get("uid").str()?]))
}

/// The lowest digests: a fair sample, and much the same one every night.
fn sample<'a>(digests: impl IntoIterator<Item = &'a Digest>) -> BTreeSet<Digest> {
    let mut lowest = BTreeSet::new();
    for digest in digests {
        lowest.insert(*digest);
        if lowest.len() > SAMPLE {
            lowest.pop_last();
        }
    }
    lowest
}

impl Identity {
    pub fn of(snapshot: &Snapshot, marks: &Marks) -> Identity {
        let cluster_id = snapshot.live(Kind::ClusterVersion).find_map(|version| version.spec().get("clusterID").str());
        Identity {
            openshift: cluster_id.map(|id| Digest::of(&[id])),
            kube_system: snapshot.find(Kind::Namespace, None, "kube-system").and_then(uid),
            ..Identity::from_marks(marks)
        }
    }

    pub fn from_marks(marks: &Marks) -> Identity {
        Identity {
            openshift: None,
            kube_system: None,
            uids: sample(&marks.uids),
            node_uids: sample(&marks.node_uids),
            workloads: sample(&marks.workloads),
        }
    }

    /// The ids that settle the question by themselves.
    pub fn ids(&self) -> impl Iterator<Item = Digest> {
        self.openshift.into_iter().chain(self.kube_system)
    }

    /// Keeps what earlier dumps told of the cluster and this one does not.
    pub fn inherit(&mut self, earlier: &Identity, damaged: bool) {
        self.openshift = self.openshift.or(earlier.openshift);
        self.kube_system = self.kube_system.or(earlier.kube_system);
        for (own, earlier) in [
            (&mut self.uids, &earlier.uids),
            (&mut self.node_uids, &earlier.node_uids),
            (&mut self.workloads, &earlier.workloads),
        ] {
            if own.is_empty() || damaged && !earlier.is_empty() {
                own.clone_from(earlier);
            }
        }
    }
}

/// How two sets of marks compare.
#[derive(Clone, Copy, PartialEq)]
enum Overlap {
    /// One side has none.
    Unknown,
    Shared,
    Disjoint,
}

fn overlap<'a>(earlier: impl IntoIterator<Item = &'a Digest>, tonight: &HashSet<Digest>) -> Overlap {
    let mut overlap = Overlap::Unknown;
    for digest in earlier {
        if tonight.contains(digest) {
            return Overlap::Shared;
        }
        if !tonight.is_empty() {
            overlap = Overlap::Disjoint;
        }
    }
    overlap
}

impl Night {
    /// Why this dump is of another cluster than the earlier one, if anything shows that it is.
    pub fn differs_from(&self, earlier: &Night) -> Option<&'static str> {
        let (own, other) = (&self.memory.identity, &earlier.memory.identity);
        if own.ids().any(|id| other.ids().any(|other| other == id)) {
            return None;
        }
        if own.openshift.is_some() && other.openshift.is_some() {
            return Some("their cluster IDs differ");
        }
        if own.kube_system.is_some() && other.kube_system.is_some() {
            return Some("the uids of their kube-system namespaces differ");
        }
        // From here on it is a heuristic. A cluster may replace all its nodes in a night, or have all its workloads
        // deployed anew, but hardly both. Two damaged dumps of one cluster may just hold different parts of it.
        if self.view.damaged || earlier.view.damaged {
            return None;
        }
        let marks = &self.view.marks;
        let nodes = match overlap(&earlier.view.marks.node_names, &marks.node_names) {
            Overlap::Unknown => overlap(&other.node_uids, &marks.node_uids),
            by_name => by_name,
        };
        let uids = overlap(&other.uids, &marks.uids);
        let workloads = overlap(&other.workloads, &marks.workloads);
        let are_many = other.workloads.len().min(marks.workloads.len()) >= TELLING_WORKLOADS;
        match (nodes, uids, workloads) {
            (Overlap::Shared, _, _) | (_, Overlap::Shared, _) => None,
            (Overlap::Disjoint, Overlap::Disjoint, _) => Some("they have no node and no uid in common"),
            (Overlap::Disjoint, _, Overlap::Disjoint) => Some("they have no node and no workload in common"),
            (Overlap::Unknown, _, Overlap::Disjoint) if are_many => Some("they have no workload in common"),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn night(nodes: &str, uids: &str, workloads: &str) -> Night {
        let digests = |names: &str| names.split_whitespace().map(|name| Digest::of(&[name])).collect();
        let mut night = Night::default();
        night.view.marks = Marks {
            node_names: digests(nodes),
            uids: digests(uids),
            workloads: digests(workloads),
            ..Marks::default()
        };
        night.memory.identity = Identity::from_marks(&night.view.marks);
        night
    }

    #[test]
    fn new_nodes_or_new_workloads_alone_do_not_make_another_cluster() {
        let earlier = night("a b", "u1 u2", "web db");
        assert_eq!(night("c d", "u2 u3", "cart").differs_from(&earlier), None);
        assert_eq!(night("c d", "", "web").differs_from(&earlier), None);
        assert_eq!(night("b c", "u3", "cart").differs_from(&earlier), None);
    }

    #[test]
    fn both_together_do() {
        let earlier = night("a b", "u1 u2", "web db");
        assert!(night("c d", "u3 u4", "web db").differs_from(&earlier).is_some(), "staging beside production");
        assert!(night("c d", "", "cart").differs_from(&earlier).is_some());
    }

    #[test]
    fn an_id_is_compared_only_with_its_own_sort() {
        let (mut whole, mut cut) = (Night::default(), Night::default());
        whole.memory.identity.openshift = Some(Digest::of(&["id"]));
        cut.memory.identity.kube_system = Some(Digest::of(&["uid"]));
        assert_eq!(cut.differs_from(&whole), None);
        whole.memory.identity.kube_system = Some(Digest::of(&["another uid"]));
        assert!(cut.differs_from(&whole).is_some());
    }
}
