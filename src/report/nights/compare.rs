//! One step from night to night.

use foldhash::{HashMap, HashSet};

use super::novelty::{Novelty, Told};
use super::outcome::{Outcome, Tonight};
use super::trace::Traced;
use super::{Digest, Night};
use crate::model::{Severity, State};
use crate::report::Sighting;

/// Seconds for which an incident is carried forward unseen. Without an end, every short-lived namespace that once held a
/// fault would stay in the report for good. Forgetting costs at most one more alert.
const CARRIED_FOR: i64 = 90 * 86_400;

pub struct Comparison {
    /// For each of tonight's incidents.
    pub new: Vec<bool>,
    /// Positions among the earlier night's incidents.
    pub resolved: Vec<usize>,
    /// The same, each with what is to be carried forward of it.
    pub unobserved: Vec<(usize, Sighting)>,
}

impl Night {
    /// Compares tonight with the night before, and takes over what the next night will need to know of that one.
    pub fn follow(&mut self, earlier: &Night) -> Comparison {
        let mut comparison = Comparison { new: self.mark_new(earlier), resolved: Vec::new(), unobserved: Vec::new() };
        let tonight = Tonight::new(self, earlier);
        let mut same_fingerprint: HashMap<&str, usize> = HashMap::default();
        for (position, sighting) in self.sightings.iter().enumerate() {
            if sighting.state == State::Active && !sighting.trace.held_back {
                same_fingerprint.insert(&sighting.fingerprint, position);
            }
        }
        let mut partly_seen: Vec<(usize, Vec<Traced>)> = Vec::new();
        for (position, sighting) in earlier.sightings.iter().enumerate() {
            // What was held back was never announced, and may be no more than an effect of the damage.
            if sighting.state != State::Active || sighting.trace.held_back {
                continue;
            }
            let successor = same_fingerprint.get(&*sighting.fingerprint).copied();
            match tonight.judge(sighting) {
                (Outcome::Persists, _) => {}
                (Outcome::Resolved, _) if successor.is_some() => {}
                (Outcome::Resolved, _) => comparison.resolved.push(position),
                (Outcome::Unobserved, outcomes) => match successor {
                    Some(successor) if self.sightings[successor].severity >= sighting.severity => {
                        partly_seen.push((successor, objects_where(sighting, &outcomes, &[Outcome::Unobserved])));
                    }
                    _ if self.is_long_past(sighting) => {}
                    _ => {
                        let mut carried = sighting.clone();
                        carried.trace.objects =
                            objects_where(sighting, &outcomes, &[Outcome::Unobserved, Outcome::Persists]);
                        comparison.unobserved.push((position, carried));
                    }
                },
            }
        }
        if earlier.view.damaged {
            drop_fragments(&mut comparison.resolved, earlier);
        }
        for (successor, unseen) in partly_seen {
            let objects = &mut self.sightings[successor].trace.objects;
            let seen: HashMap<Digest, usize> = objects.iter().zip(0..).map(|(object, at)| (object.key, at)).collect();
            for object in unseen {
                match seen.get(&object.key) {
                    Some(&at) => objects[at].remember(&object),
                    None => objects.push(object),
                }
            }
        }
        self.memory.identity.inherit(&earlier.memory.identity, self.view.damaged);
        self.memory.last_whole_capture = self.memory.last_whole_capture.or(earlier.memory.last_whole_capture);
        comparison
    }

    fn mark_new(&mut self, earlier: &Night) -> Vec<bool> {
        let told = Told::new(earlier, self);
        let novelties: Vec<Novelty> = self.sightings.iter().map(|sighting| told.judge(sighting)).collect();
        let mut new = Vec::new();
        for (sighting, novelty) in self.sightings.iter_mut().zip(novelties) {
            // Where last night's pods are lacking, old events and bare workloads look like faults, as they do after damage.
            let lost_its_pods = |object: &Traced| {
                let had_pods = earlier.view.objects.get(&object.key).is_some_and(|was| was.pods > 0);
                had_pods && object.namespace.is_some() && !self.view.has_pods_in(object.namespace)
            };
            let is_doubtful = self.view.damaged || sighting.trace.objects.iter().any(lost_its_pods);
            sighting.trace.held_back = is_doubtful && novelty == Novelty::Inferred;
            new.push(novelty != Novelty::Known && !sighting.trace.held_back);
        }
        new
    }

    fn is_long_past(&self, sighting: &Sighting) -> bool {
        match (self.view.captured_at, sighting.observed_at) {
            (Some(now), Some(observed)) => now.since(observed) > CARRIED_FOR,
            _ => false,
        }
    }
}

/// A damaged dump may tell part of a fault as an incident of its own, such as a Service whose pods were lost. That
/// incident's end is no recovery while the fault that it shared an object with goes on.
fn drop_fragments(resolved: &mut Vec<usize>, earlier: &Night) {
    let ended: HashSet<usize> = resolved.iter().copied().collect();
    let mut ongoing: HashSet<Digest> = HashSet::default();
    for (position, sighting) in earlier.sightings.iter().enumerate() {
        let is_alarm = sighting.state == State::Active && sighting.severity > Severity::Info;
        if is_alarm && !sighting.trace.held_back && !ended.contains(&position) {
            ongoing.extend(sighting.trace.objects.iter().map(|object| object.key));
        }
    }
    resolved.retain(|position| {
        let objects = &earlier.sightings[*position].trace.objects;
        !objects.iter().all(|object| ongoing.contains(&object.key))
    });
}

fn objects_where(sighting: &Sighting, outcomes: &[Outcome], wanted: &[Outcome]) -> Vec<Traced> {
    let mut objects = Vec::new();
    for (object, outcome) in sighting.trace.objects.iter().zip(outcomes) {
        if wanted.contains(outcome) {
            objects.push(object.clone());
        }
    }
    objects
}
