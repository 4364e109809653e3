//! Whether one of tonight's incidents is new.

use foldhash::{HashMap, HashSet};

use super::trace::{Part, Status, Traced};
use super::view::Detail;
use super::{Digest, Night, View};
use crate::model::{Severity, State, Time};
use crate::report::Sighting;

/// How firmly an incident is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    Known,
    /// New by a message, an absence or a comparison of objects, any of which a damaged dump can get wrong.
    Inferred,
    /// New by the status of an object, which is true whatever else was lost.
    Evident,
}

/// The worst that the earlier incidents say about one object or one fingerprint.
#[derive(Clone, Copy)]
struct Worst {
    severity: Severity,
    status: Status,
    pods: u32,
    /// One of its pods was ready.
    serving: bool,
    detail: Detail,
    /// The severity was given by this release.
    same_release: bool,
    /// Each of those incidents is there again tonight, under its own fingerprint.
    all_persist: bool,
}

impl Worst {
    fn and(self, other: Worst) -> Worst {
        Worst {
            severity: self.severity.max(other.severity),
            status: self.status.max(other.status),
            pods: self.pods.max(other.pods),
            serving: self.serving && other.serving,
            detail: self.detail.min(other.detail),
            same_release: self.same_release && other.same_release,
            all_persist: self.all_persist && other.all_persist,
        }
    }
}

/// Earlier incidents, by their objects and by their fingerprints.
#[derive(Default)]
struct Index<'a> {
    objects: HashMap<Digest, Worst>,
    fingerprints: HashMap<&'a str, Worst>,
    /// Each object with the rules of its incidents.
    rules: HashSet<(Digest, &'a str)>,
}

impl<'a> Index<'a> {
    fn add(&mut self, sighting: &'a Sighting, persists: bool) {
        let whole = Worst {
            severity: sighting.severity,
            status: Status::Absent,
            pods: 0,
            serving: false,
            detail: Detail::Full,
            same_release: sighting.trace.is_of_this_release(),
            all_persist: persists,
        };
        self.fingerprints.entry(&sighting.fingerprint).and_modify(|known| *known = known.and(whole)).or_insert(whole);
        for object in &sighting.trace.objects {
            let worst = Worst {
                status: object.status,
                pods: object.pods,
                serving: object.ready_pods > 0,
                detail: object.detail,
                ..whole
            };
            self.rules.insert((object.key, &sighting.rule));
            for key in object.keys() {
                self.objects.entry(key).and_modify(|known| *known = known.and(worst)).or_insert(worst);
            }
        }
    }

    fn get(&self, object: &Traced) -> Option<Worst> {
        object.keys().filter_map(|key| self.objects.get(&key).copied()).reduce(Worst::and)
    }
}

/// What the earlier nights have already told.
pub struct Told<'a> {
    earlier: &'a Night,
    tonight: &'a View,
    active: Index<'a>,
    recovered: Index<'a>,
    /// Whether the earlier dump was judged by another release, which may have missed what this one sees.
    other_release: bool,
}

impl<'a> Told<'a> {
    pub fn new(earlier: &'a Night, tonight: &'a Night) -> Told<'a> {
        let active = tonight.sightings.iter().filter(|sighting| sighting.state == State::Active);
        let fingerprints: HashSet<&str> = active.map(|sighting| &*sighting.fingerprint).collect();
        let mut told = Told {
            earlier,
            tonight: &tonight.view,
            active: Index::default(),
            recovered: Index::default(),
            other_release: earlier.memory.version.as_deref() != Some(super::VERSION),
        };
        for sighting in earlier.sightings.iter().filter(|sighting| !sighting.trace.held_back) {
            let index = if sighting.state == State::Active { &mut told.active } else { &mut told.recovered };
            index.add(sighting, fingerprints.contains(&*sighting.fingerprint));
        }
        told
    }

    pub fn judge(&self, sighting: &Sighting) -> Novelty {
        if sighting.state == State::Recovered {
            return self.judge_recovered(sighting);
        }
        let same_fingerprint = self.active.fingerprints.get(&*sighting.fingerprint).copied();
        let led_before = |object: &Traced| self.active.rules.contains(&(object.key, &*sighting.rule));
        let same_rule = same_fingerprint.is_some() || sighting.trace.objects.iter().any(led_before);
        let mut worst = same_fingerprint;
        let mut novelty = Novelty::Known;
        for object in &sighting.trace.objects {
            match self.active.get(object) {
                Some(known) => {
                    worst = Some(worst.map_or(known, |worst| worst.and(known)));
                    novelty = novelty.max(self.worsened(object, known, sighting));
                }
                None => novelty = novelty.max(self.reached(object, sighting, same_fingerprint.is_some(), same_rule)),
            }
        }
        let is_new = match worst {
            None => !self.was_overlooked(sighting),
            Some(worst) if same_rule => self.is_more_severe(sighting, worst),
            Some(worst) if self.has_other_evidence(sighting, worst) => false,
            Some(worst) => self.is_more_severe(sighting, worst) || is_another_fault(sighting, worst),
        };
        if is_new { novelty.max(Novelty::Inferred) } else { novelty }
    }

    /// What is over is new only if it came and went since the last look.
    fn judge_recovered(&self, sighting: &Sighting) -> Novelty {
        if self.is_before_last_look(sighting.last_seen) {
            return Novelty::Known;
        }
        for index in [&self.active, &self.recovered] {
            let covers = |known: Option<Worst>| known.is_some_and(|known| known.severity >= sighting.severity);
            let mut objects = sighting.trace.objects.iter().filter(|object| object.part != Part::Bystander);
            if covers(index.fingerprints.get(&*sighting.fingerprint).copied())
                || objects.all(|object| covers(index.get(object)))
            {
                return Novelty::Known;
            }
        }
        Novelty::Inferred
    }

    /// For an object that was in an incident before: whether it has begun to fail, or lost its last ready pod.
    fn worsened(&self, object: &Traced, known: Worst, sighting: &Sighting) -> Novelty {
        // A notice, such as one about an image's tag, is not what made its pods fail.
        if object.status != Status::Failing || object.part == Part::Bystander || sighting.severity == Severity::Info {
            return Novelty::Known;
        }
        if known.status == Status::Well {
            return self.by_status(object, sighting);
        }
        if !known.serving || object.ready_pods > 0 {
            return Novelty::Known;
        }
        if object.pods >= known.pods {
            return Novelty::Evident;
        }
        // The ready pods may be in a file that was lost.
        Novelty::Inferred
    }

    /// For an object that was in no active incident: whether the fault has spread to it, or is only told more fully.
    fn reached(&self, object: &Traced, sighting: &Sighting, same_fingerprint: bool, same_rule: bool) -> Novelty {
        let was = self.earlier.view.objects.get(&object.key);
        let was_degraded = self.earlier.view.is_whole() && was.is_some_and(|was| was.degraded);
        let was_unwell = was.is_some_and(|was| was.degraded || was.in_doubt);
        let overlooked = self.was_overlooked(sighting);
        match (object.part, object.status) {
            (Part::Bystander, _) => Novelty::Known,
            (Part::Workload | Part::Node, Status::Failing) if overlooked && was_unwell => Novelty::Known,
            (Part::Node, Status::Failing) if was_degraded => Novelty::Known,
            // Its failed pods were there before, and were then taken for history.
            (Part::Workload, Status::Failing)
                if was_degraded && object.ended && self.is_before_last_look(sighting.last_seen) =>
            {
                Novelty::Known
            }
            (Part::Workload | Part::Node, Status::Failing) => self.by_status(object, sighting),
            (Part::Subject, Status::Failing) if overlooked || was_degraded || same_fingerprint => Novelty::Known,
            (Part::Subject, Status::Failing) => self.by_status(object, sighting),
            // Another account of the same fault may blame another object.
            (Part::Subject | Part::Node, _) => Novelty::Known,
            (Part::Workload, _) if overlooked => Novelty::Known,
            (Part::Workload, Status::Unsettled | Status::Absent) => Novelty::Inferred,
            // A workload that looks well has been reached if the same rule now matches in it, and not if another rule
            // merely counts it among those that suffer.
            (Part::Workload, Status::Well) if same_rule => Novelty::Inferred,
            (Part::Workload, Status::Well) => Novelty::Known,
        }
    }

    /// A failed pod or Job stays for months, and looks like a fault once the file with its owner or successor is lost.
    fn by_status(&self, object: &Traced, sighting: &Sighting) -> Novelty {
        let ended_since = match (sighting.last_seen, self.earlier.memory.last_whole_capture) {
            (Some(ended), Some(last_look)) => ended > last_look,
            _ => false,
        };
        if object.ended && !ended_since { Novelty::Inferred } else { Novelty::Evident }
    }

    /// Another release may grade the same fault differently, so its grade counts only against what began later.
    fn is_more_severe(&self, sighting: &Sighting, worst: Worst) -> bool {
        sighting.severity > worst.severity && (worst.same_release || !self.began_before_last_look(sighting))
    }

    /// Whether the objects were failing already, and another rule leads only because the dump was collected differently.
    fn has_other_evidence(&self, sighting: &Sighting, worst: Worst) -> bool {
        let (trace, earlier) = (&sighting.trace, &self.earlier.view);
        let detail = trace.objects.iter().map(|object| object.detail).min();
        let cites_log = trace.objects.iter().any(|object| object.logged);
        let is_other = detail != Some(worst.detail) && worst.same_release
            || trace.cites_event && !earlier.has_events
            || cites_log && !earlier.has_logs;
        is_other && worst.status >= Status::Unsettled && !earlier.damaged
    }

    /// Whether it was there to be found when another release, or a rule that was not written yet, passed over it.
    fn was_overlooked(&self, sighting: &Sighting) -> bool {
        if self.other_release && self.began_before_last_look(sighting) {
            return true;
        }
        let was_degraded = |object: &Traced| {
            object.part == Part::Subject
                && object.status == Status::Failing
                && self.earlier.view.objects.get(&object.key).is_some_and(|was| was.degraded)
        };
        self.earlier.view.is_whole() && matches!(&sighting.trace.objects[..], [only] if was_degraded(only))
    }

    /// What has no time began no later than the capture that shows it.
    fn began_before_last_look(&self, sighting: &Sighting) -> bool {
        self.is_before_last_look(sighting.first_seen.or(self.tonight.captured_at))
    }

    fn is_before_last_look(&self, time: Option<Time>) -> bool {
        match (time, self.earlier.memory.last_whole_capture) {
            (Some(time), Some(last_look)) => time <= last_look,
            _ => false,
        }
    }
}

/// Objects that look well can have several faults. This is one more if all the earlier ones are still there.
fn is_another_fault(sighting: &Sighting, worst: Worst) -> bool {
    let look_well = sighting.trace.objects.iter().all(|object| object.status <= Status::Well);
    look_well && worst.same_release && worst.all_persist
}
