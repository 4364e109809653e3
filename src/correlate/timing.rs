//! Whether the times of two observations allow one to be the cause of the other.
//!
//! A dump keeps only the last exit and the last transition, so a fault is often older than its first sighting. Times
//! therefore rule a link out only where they are exact.

use crate::detect::{Observation, Origin};
use crate::model::{Kind, Time};
use crate::snapshot::Snapshot;
use crate::thresholds::{LEAD_TIME, RECENT, TOGETHER};

pub fn allows(cause: &Observation, effect: &Observation, snapshot: &Snapshot) -> bool {
    if effect.is_active() {
        cause.is_active() && is_in_order(cause, effect, snapshot)
    } else {
        coincided(cause, effect)
    }
}

/// For two things that are both going on.
fn is_in_order(cause: &Observation, effect: &Observation, snapshot: &Snapshot) -> bool {
    let is_after = |later: Option<Time>, earlier: Option<Time>, by: i64| {
        later.zip(earlier).is_some_and(|(later, earlier)| later.since(earlier) > by)
    };
    // A node records when it fell silent, and a pod when it stopped being ready.
    if is_after(fell_silent(cause, snapshot), became_unready(effect, snapshot), LEAD_TIME) {
        return false;
    }
    // A message that stopped long before a node went down is not why it did.
    let is_a_message = matches!(cause.origin, Origin::Event | Origin::Log);
    if is_a_message && is_after(fell_silent(effect, snapshot), cause.last, RECENT) {
        return false;
    }
    // An error that was last logged before the workload existed was not about that workload.
    let created = snapshot.get(&snapshot.workload(&cause.subject)).filter(|owner| owner.id.kind.is_workload());
    effect.origin != Origin::Log || !is_after(created.and_then(|workload| workload.created()), effect.last, LEAD_TIME)
}

fn fell_silent(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    if observation.subject.kind != Kind::Node || observation.origin != Origin::Status {
        return None;
    }
    let ready = snapshot.get(&observation.subject)?.condition("Ready")?;
    ready.changed().filter(|_| ready.status == Some("Unknown"))
}

fn became_unready(observation: &Observation, snapshot: &Snapshot) -> Option<Time> {
    let ready = snapshot.pod(&observation.subject)?.object.condition("Ready")?;
    ready.changed().filter(|_| ready.is_false())
}

/// What is over must have happened while its cause held.
pub fn coincided(cause: &Observation, effect: &Observation) -> bool {
    if let (Some(start), Some(end), Some(time)) = (cause.first, cause.last, effect.last) {
        return start.since(time) <= TOGETHER && (cause.is_active() || time.since(end) <= TOGETHER);
    }
    // Tables give ages in place of times.
    let are_apart =
        cause.age.zip(effect.age).is_some_and(|(cause, effect)| cause.abs_diff(effect) > TOGETHER.unsigned_abs());
    !cause.is_active() && !are_apart
}

#[test]
fn what_is_over_needs_a_cause_of_the_same_minutes() {
    use crate::model::{Ref, State};
    let over = |first: i64, last: i64| Observation {
        state: Some(State::Recovered),
        first: Time::from_seconds(first),
        last: Time::from_seconds(last),
        ..Observation::about(&Ref::new(Kind::Pod, None, "web"))
    };
    assert!(coincided(&over(1000, 1100), &over(1150, 1150)));
    assert!(!coincided(&over(1000, 1100), &over(1500, 1500)));
    assert!(!coincided(&over(1000, 1100), &over(500, 500)));
}
