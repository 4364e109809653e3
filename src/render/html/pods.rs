//! The report's containers, gathered into pods, and the node and workload that a moment belongs to.

use foldhash::HashMap;

use super::blame::Blame;
use super::{Key, key};
use crate::report::{ContainerRow, Moment, Report};

pub fn is_well(row: &ContainerRow) -> bool {
    row.ready == Some(true) || row.exit_code == Some(0) || row.pod_status.as_deref() == Some("Completed")
}

/// The rows of each pod.
pub fn all(report: &Report) -> impl Iterator<Item = &[ContainerRow]> {
    report.containers.chunk_by(|a, b| a.pod == b.pod && a.namespace == b.namespace)
}

/// The first row of each pod.
pub struct Pods<'a>(HashMap<Key<'a>, &'a ContainerRow>);

impl<'a> Pods<'a> {
    pub fn new(report: &'a Report) -> Pods<'a> {
        Pods(all(report).map(|rows| (key("Pod", &rows[0].namespace, &rows[0].pod), &rows[0])).collect())
    }

    pub fn node_of(&self, object: Key<'a>) -> Option<&'a str> {
        match object {
            ("Node", _, name) => Some(name),
            _ => self.0.get(&object)?.node.as_deref(),
        }
    }

    /// The node's lane and the other lane that a moment is drawn in. A pod goes by its workload.
    pub fn lanes_of(&self, moment: &'a Moment, blame: &Blame<'a>) -> (Option<&'a str>, Option<Key<'a>>) {
        let object @ (kind, namespace, name) = key(&moment.kind, &moment.namespace, &moment.name);
        match kind {
            "Node" => (Some(name), None),
            "Pod" => {
                let Some(pod) = self.0.get(&object) else { return (None, Some(object)) };
                let owner = pod.workload.as_ref().and_then(|workload| workload.split_once('/'));
                (pod.node.as_deref(), Some(owner.map_or(object, |(kind, name)| (kind, namespace, name))))
            }
            "ReplicaSet" => {
                let owner = name.rsplit_once('-').map(|(name, _)| ("Deployment", namespace, name));
                (None, Some(owner.filter(|owner| !blame.of_object(*owner).is_empty()).unwrap_or(object)))
            }
            _ => (None, Some(object)),
        }
    }
}
