//! Counts one rule's matches by their captures, in bounded memory.
//!
//! The sets that are kept are the lowest in byte order. Those are the same however a log is split or merged, and a set
//! that ends up among them was never dropped on the way, so its count is exact.

use std::collections::BTreeMap;

use crate::model::Time;

/// The most sets of captures kept for one rule in one log.
const SETS: usize = 50;

#[derive(Clone, Debug)]
pub struct Hit<At> {
    pub count: u64,
    pub first: At,
    pub last: At,
    pub cutoff: Cutoff,
}

/// Where `--until` falls among some sightings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cutoff {
    /// How many came after it.
    pub later: u64,
    /// The time of the last that did not.
    pub last: Option<Time>,
}

pub trait Located: Clone {
    fn line(&self) -> usize;
}

impl<At: Located> Hit<At> {
    fn absorb(&mut self, other: Hit<At>) {
        self.count += other.count;
        self.cutoff.later += other.cutoff.later;
        self.cutoff.last = self.cutoff.last.max(other.cutoff.last);
        if other.first.line() < self.first.line() {
            self.first = other.first;
        }
        if other.last.line() > self.last.line() {
            self.last = other.last;
        }
    }
}

#[derive(Clone, Debug)]
pub struct Tally<At> {
    pub sets: BTreeMap<Vec<u8>, Hit<At>>,
    /// Every match whose captures are not in `sets`.
    pub rest: Option<Hit<At>>,
}

impl<At> Default for Tally<At> {
    fn default() -> Self {
        Tally { sets: BTreeMap::new(), rest: None }
    }
}

impl<At: Located> Tally<At> {
    pub fn add(&mut self, captures: &[u8], hit: Hit<At>) {
        // Most rules have no captures, and so one set. Comparing empty slices is oddly slow in some C libraries.
        if captures.is_empty()
            && let Some(mut only) = self.sets.first_entry()
        {
            return only.get_mut().absorb(hit);
        }
        if self.sets.len() == SETS && self.sets.last_key_value().is_some_and(|(highest, _)| captures > &highest[..]) {
            return self.add_to_rest(hit);
        }
        if let Some(known) = self.sets.get_mut(captures) {
            return known.absorb(hit);
        }
        self.sets.insert(captures.to_vec(), hit);
        if let Some((_, dropped)) = (self.sets.len() > SETS).then(|| self.sets.pop_last()).flatten() {
            self.add_to_rest(dropped);
        }
    }

    pub fn absorb(&mut self, other: Tally<At>) {
        for (captures, hit) in other.sets {
            self.add(&captures, hit);
        }
        if let Some(hit) = other.rest {
            self.add_to_rest(hit);
        }
    }

    pub fn map<To>(self, mut change: impl FnMut(Hit<At>) -> Hit<To>) -> Tally<To> {
        let sets = self.sets.into_iter().map(|(captures, hit)| (captures, change(hit))).collect();
        Tally { sets, rest: self.rest.map(change) }
    }

    /// Each hit, and whether it has one set of captures. The last may stand for all the other sets.
    pub fn hits(&self) -> impl Iterator<Item = (&Hit<At>, bool)> {
        self.sets.values().map(|hit| (hit, true)).chain(self.rest.iter().map(|hit| (hit, false)))
    }

    fn add_to_rest(&mut self, hit: Hit<At>) {
        match &mut self.rest {
            Some(rest) => rest.absorb(hit),
            None => self.rest = Some(hit),
        }
    }
}
