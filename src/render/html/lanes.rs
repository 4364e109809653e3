//! Sorts the timeline's moments into a lane for each node and each workload, and picks the lanes worth drawing.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::blame::Blame;
use super::pods::Pods;
use super::{Key, best};
use crate::report::{Moment, MomentType};

/// The most lanes of nodes, and of workloads, that are seen at first. Both groups together fill a screen.
pub const UNFOLDED: usize = 14;
/// The most of each that are drawn. A must-gather has about half as many workloads.
const LANES: usize = 300;

pub struct Lane<'a> {
    pub object: Key<'a>,
    /// The causes that its moments belong to.
    pub causes: BTreeSet<usize>,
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
    fn add(&mut self, object: Key<'a>, moment: &'a Moment, cause: Option<usize>) {
        let at = *self.places.entry(object).or_insert_with(|| {
            self.lanes.push(Lane { object, causes: BTreeSet::new(), moments: Vec::new(), exits: 0, troubles: 0 });
            self.lanes.len() - 1
        });
        let lane = &mut self.lanes[at];
        lane.moments.push(moment);
        lane.causes.extend(cause);
        lane.exits += usize::from(moment.what == MomentType::Exit);
        lane.troubles += usize::from(moment.what != MomentType::Start);
    }

    fn pick(self, wanted: impl Fn(&Lane) -> bool) -> (Vec<Lane<'a>>, usize) {
        let rank = |lane: &Lane<'a>| {
            (lane.causes.first().copied().unwrap_or(usize::MAX), Reverse((lane.exits, lane.troubles)), lane.object)
        };
        best(self.lanes.into_iter().filter(wanted), LANES, rank)
    }
}

/// The lanes of nodes and then those of all else, each with how many there would be without a cap.
pub fn sort<'a>(moments: &[&'a Moment], pods: &Pods<'a>, blame: &Blame<'a>) -> [(Vec<Lane<'a>>, usize); 2] {
    let (mut nodes, mut workloads) = (Lanes::default(), Lanes::default());
    for moment in moments {
        let ((node, owner), cause) = (pods.lanes_of(moment, blame), blame.of_moment(moment));
        if let Some(node) = node {
            nodes.add(("Node", None, node), moment, cause);
        }
        if let Some(owner) = owner {
            workloads.add(owner, moment, cause);
        }
    }
    // In a small cluster, the quiet nodes show that the trouble was not everywhere.
    let few = nodes.lanes.len() <= UNFOLDED;
    let (mut nodes, count) = nodes.pick(|lane| few || lane.troubles > 0);
    if few {
        nodes.sort_by_key(|lane| lane.object);
    }
    [(nodes, count), workloads.pick(|lane| lane.troubles > 0)]
}
