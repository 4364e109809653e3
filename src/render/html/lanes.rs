//! Sorts the timeline's moments into a lane for each node and each workload, and picks the lanes worth drawing.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::causes::Blame;
use super::{Key, best, key};
use crate::report::{Moment, MomentType, Report};

/// The most lanes of nodes, and of workloads.
const LANES: usize = 14;

pub struct Lane<'a> {
    pub object: Key<'a>,
    /// The first incident that affects it.
    pub cause: Option<usize>,
    /// Oldest first.
    pub moments: Vec<&'a Moment>,
    exits: usize,
    troubles: usize,
}

#[derive(Default)]
struct Lanes<'a> {
    places: HashMap<Key<'a>, usize>,
    lanes: Vec<Lane<'a>>,
}

impl<'a> Lanes<'a> {
    fn add(&mut self, object: Key<'a>, moment: &'a Moment, blame: &Blame) {
        let at = *self.places.entry(object).or_insert_with(|| {
            self.lanes.push(Lane { object, cause: blame.of(object), moments: Vec::new(), exits: 0, troubles: 0 });
            self.lanes.len() - 1
        });
        let lane = &mut self.lanes[at];
        lane.moments.push(moment);
        lane.exits += usize::from(moment.what == MomentType::Exit);
        lane.troubles += usize::from(moment.trouble);
    }

    fn pick(self, wanted: impl Fn(&Lane) -> bool) -> (Vec<Lane<'a>>, usize) {
        let rank =
            |lane: &Lane<'a>| (lane.cause.unwrap_or(usize::MAX), Reverse((lane.exits, lane.troubles)), lane.object);
        best(self.lanes.into_iter().filter(wanted), LANES, rank)
    }
}

/// The lanes of nodes and then those of all else, each with how many there would be without a cap.
pub fn sort<'a>(moments: &[&'a Moment], report: &'a Report, blame: &Blame) -> [(Vec<Lane<'a>>, usize); 2] {
    let pods: HashMap<_, _> =
        report.containers.iter().map(|row| ((row.namespace.as_deref(), &*row.pod), row)).collect();
    let (mut nodes, mut workloads) = (Lanes::default(), Lanes::default());
    for moment in moments {
        let object @ (kind, namespace, name) = key(&moment.kind, &moment.namespace, &moment.name);
        match kind {
            "Node" => nodes.add(object, moment, blame),
            "Pod" => {
                let pod = pods.get(&(namespace, name));
                if let Some(node) = pod.and_then(|pod| pod.node.as_deref()) {
                    nodes.add(("Node", None, node), moment, blame);
                }
                let owner = pod.and_then(|pod| pod.workload.as_ref()?.split_once('/'));
                workloads.add(owner.map_or(object, |(kind, name)| (kind, namespace, name)), moment, blame);
            }
            "ReplicaSet" => {
                let owner = name.rsplit_once('-').map(|(name, _)| ("Deployment", namespace, name));
                workloads.add(owner.filter(|owner| blame.of(*owner).is_some()).unwrap_or(object), moment, blame);
            }
            _ => workloads.add(object, moment, blame),
        }
    }
    // In a small cluster, the quiet nodes show that the trouble was not everywhere.
    let few = nodes.lanes.len() <= LANES;
    let (mut nodes, count) = nodes.pick(|lane| few || lane.troubles > 0);
    nodes.sort_by_key(|lane| lane.object);
    [(nodes, count), workloads.pick(|lane| lane.troubles > 0)]
}
