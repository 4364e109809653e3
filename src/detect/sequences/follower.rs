//! Follows one sequence through the occurrences of one subject, oldest first. It remembers only the last `within`.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashMap;

use super::occurrence::Occurrence;
use crate::model::Time;
use crate::rules::{Groups, Sequence};
use crate::scan::{Hit, Located, Tally};

/// The first steps of a sequence, or all of them.
#[derive(Clone, Default)]
pub struct Chain {
    pub steps: Vec<Rc<Occurrence>>,
    /// Those of all its steps, as a key.
    captures: Vec<u8>,
    /// It is greater in a chain that was made later.
    number: usize,
}

impl Chain {
    pub fn end(&self) -> Time {
        self.steps[self.steps.len() - 1].time
    }
}

impl Located for Chain {
    fn line(&self) -> usize {
        self.number
    }
}

/// The latest occurrence of a step.
#[derive(Clone)]
struct Latest {
    occurrence: Rc<Occurrence>,
    captures: Vec<u8>,
    is_in_a_chain: bool,
}

/// How far the sequence has come for one set of shared captures.
struct Progress {
    /// For each step, the latest chain that ends in it. No earlier one could be continued where this one cannot.
    chains: Vec<Option<Chain>>,
    latest: Vec<Option<Latest>>,
    /// The chains that the absent step may yet follow, by the second in which they end.
    waiting: VecDeque<(Time, Tally<Chain>)>,
    /// The last time at which anything here may have occurred.
    until: Time,
}

pub struct Follower<'s> {
    sequence: &'s Sequence,
    shared_groups: Vec<Vec<usize>>,
    progress: HashMap<Vec<u8>, Progress>,
    /// The size of `progress` at which what is stale is next taken out.
    next_sweep: usize,
    chains_made: usize,
    found: Tally<Chain>,
    groups: Groups,
}

impl<'s> Follower<'s> {
    pub fn new(sequence: &'s Sequence) -> Follower<'s> {
        let (progress, found, groups) = Default::default();
        Follower {
            sequence,
            shared_groups: sequence.shared_groups(),
            progress,
            next_sweep: 1,
            chains_made: 0,
            found,
            groups,
        }
    }

    pub fn add(&mut self, occurrence: Occurrence) {
        let (step, time, within) = (occurrence.step, occurrence.time, self.sequence.within);
        let (pattern, text) = (&self.sequence.steps[step], occurrence.text.as_bytes());
        let (mut shared, mut captures) = (Vec::new(), Vec::new());
        if !pattern.named_groups().is_empty() && pattern.locate(text, &mut self.groups) {
            self.groups.add_to_key(&mut shared, text, self.shared_groups[step].iter().copied());
            self.groups.add_to_key(&mut captures, text, pattern.capture_indexes());
        }
        self.sweep(time);
        let steps = self.sequence.steps.len();
        let new =
            || Progress { chains: vec![None; steps], latest: vec![None; steps], waiting: VecDeque::new(), until: time };
        let mut progress = self.progress.remove(&shared).unwrap_or_else(new);
        progress.release(time.plus(-within - 1), &mut self.found);
        progress.until = progress.until.max(occurrence.until);
        if !progress.latest[step].as_ref().is_some_and(|latest| occurrence.is_a_copy_of(&latest.occurrence)) {
            self.take(&mut progress, Latest { occurrence: Rc::new(occurrence), captures, is_in_a_chain: false });
        }
        self.progress.insert(shared, progress);
    }

    fn take(&mut self, progress: &mut Progress, latest: Latest) {
        let step = latest.occurrence.step;
        if step < self.sequence.present_steps().len() {
            progress.latest[step] = Some(latest);
            return self.extend(progress, step);
        }
        progress.waiting.clear();
        // Of the absent step, what matters is how long it may have gone on.
        if progress.latest[step].as_ref().is_none_or(|known| known.occurrence.until <= latest.occurrence.until) {
            progress.latest[step] = Some(latest);
        }
    }

    /// Adds the latest occurrence of a step to the chain before it, if that is near enough.
    fn extend(&mut self, progress: &mut Progress, step: usize) {
        let Some(latest) = &mut progress.latest[step] else { return };
        let occurrence = latest.occurrence.clone();
        let mut chain = match step.checked_sub(1).map(|before| &progress.chains[before]) {
            None => Chain::default(),
            Some(Some(chain)) if occurrence.time.since(chain.end()) <= self.sequence.within => chain.clone(),
            Some(_) => return,
        };
        latest.is_in_a_chain = true;
        self.chains_made += 1;
        chain.steps.push(occurrence.clone());
        chain.captures.extend(&latest.captures);
        chain.number = self.chains_made;
        let next = progress.latest.get(step + 1).and_then(Option::as_ref);
        if step + 1 < self.sequence.present_steps().len() {
            // A step that has the same time in another log may well have followed.
            let is_due = next.is_some_and(|next| !next.is_in_a_chain && next.occurrence.coincides_with(&occurrence));
            progress.chains[step] = Some(chain);
            if is_due {
                self.extend(progress, step + 1);
            }
            return;
        }
        let captures = chain.captures.clone();
        let hit = Hit { count: 1, first: chain.clone(), last: chain, cutoff: Default::default() };
        if !self.sequence.ends_in_absence {
            return self.found.add(&captures, hit);
        }
        let may_follow = |absent: &Latest| {
            absent.occurrence.until > occurrence.time || absent.occurrence.coincides_with(&occurrence)
        };
        if next.is_some_and(may_follow) {
            return;
        }
        if progress.waiting.back().is_none_or(|(time, _)| *time < occurrence.time) {
            progress.waiting.push_back((occurrence.time, Tally::default()));
        }
        let last = progress.waiting.len() - 1;
        progress.waiting[last].1.add(&captures, hit);
    }

    /// Each set of shared captures costs memory, and a request's id is a new one on every line.
    fn sweep(&mut self, now: Time) {
        if self.progress.len() < self.next_sweep {
            return;
        }
        let stale = now.plus(-self.sequence.within - 1);
        for (_, mut progress) in self.progress.extract_if(|_, progress| progress.until <= stale) {
            progress.release(stale, &mut self.found);
        }
        self.next_sweep = 2 * self.progress.len() + 1;
    }

    /// `end` is how far the dump would have shown the absent step. A chain whose time had not run out by then is left out.
    pub fn finish(mut self, end: Option<Time>) -> Tally<Chain> {
        if let Some(end) = end {
            for progress in self.progress.values_mut() {
                progress.release(end.plus(-self.sequence.within), &mut self.found);
            }
        }
        self.found
    }
}

impl Progress {
    /// The absent step can no longer follow the chains that ended by this time.
    fn release(&mut self, ended_by: Time, found: &mut Tally<Chain>) {
        let count = self.waiting.partition_point(|(time, _)| *time <= ended_by);
        for (_, chains) in self.waiting.drain(..count) {
            found.absorb(chains);
        }
    }
}
