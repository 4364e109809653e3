//! Makes one observation of a fact that was seen several times, or that several rules know.

use compact_str::CompactString;
use rayon::prelude::*;

use super::{Observation, Origin};
use crate::model::{Ref, Text};
use crate::rules::RuleSet;

/// The most quotations for one observation.
const EVIDENCE: usize = 5;

/// What makes two observations one.
pub fn identity(observation: &Observation) -> (&Ref, usize, &Option<Text>, &[(CompactString, minijinja::Value)]) {
    (&observation.subject, observation.rule, &observation.container, &observation.values)
}

/// Among sightings of one fact, the firmest comes first, and so gives the evidence.
pub fn sort(all: &mut [Observation]) {
    all.par_sort_by(|a, b| {
        let firmness = || (b.state, b.confidence, a.origin).cmp(&(a.state, a.confidence, b.origin));
        identity(a).cmp(&identity(b)).then_with(firmness)
    });
}

pub fn merge(sorted: &[Observation]) -> Vec<Observation> {
    sorted.chunk_by(|a, b| identity(a) == identity(b)).map(merge_one).collect()
}

fn merge_one(same: &[Observation]) -> Observation {
    let mut merged = same[0].clone();
    for other in &same[1..] {
        if other.state == merged.state {
            merged.seen(other.first, other.last);
            merged.cutoff.last = merged.cutoff.last.max(other.cutoff.last);
            merged.age = merged.age.into_iter().chain(other.age).min();
            merged.breaks.extend(other.breaks.iter().cloned());
        }
        // A count of 0 marks the second copy of a log.
        for quoted in other.evidence.iter().filter(|_| other.count > 0) {
            let is_new = merged.evidence.iter().all(|known| (&known.text, known.time) != (&quoted.text, quoted.time));
            if is_new && merged.evidence.len() < EVIDENCE {
                merged.evidence.push(quoted.clone());
            }
        }
    }
    merged.breaks.sort();
    merged.breaks.dedup();
    // Sightings add up within one kind of source. Across them, they are one failure seen twice.
    let (mut count, mut count_until) = (1, 1);
    for origin in [Origin::Check, Origin::Event, Origin::Log] {
        let (mut all, mut later) = (0_u64, 0_u64);
        for observation in same.iter().filter(|observation| observation.origin == origin) {
            all = all.saturating_add(observation.count);
            later = later.saturating_add(observation.cutoff.later);
        }
        (count, count_until) = (count.max(all), count_until.max(all.saturating_sub(later)));
    }
    (merged.count, merged.cutoff.later) = (count, count - count_until);
    merged
}

/// Drops each built-in observation that a more exact one, about the same subject, `replaces`.
pub fn drop_replaced(observations: &mut Vec<Observation>, rules: &RuleSet) {
    let replaces = |exact: &Observation, general: &Observation| {
        exact.shares_a_container_with(general)
            && rules[exact.rule].replaces.contains(&general.rule)
            && exact.state >= general.state
            && rules[general.rule].builtin
    };
    let is_kept = |general| !observations.iter().any(|exact| replaces(exact, general));
    let mut kept = observations.iter().map(is_kept).collect::<Vec<bool>>().into_iter();
    observations.retain(|_| kept.next().unwrap_or(true));
}
