//! "Now" is the capture time: never the machine's clock, and never a file's modification time.

use rayon::prelude::*;

use crate::model::{Event, Kind, Object, Stamp, Time};
use crate::read::Record;
use crate::scan::Log;

const HOUR: i64 = 3600;
/// The year 2100. A time beyond it is a test value or a broken clock.
const ABSURD: i64 = 4_102_444_800;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub now: Option<Time>,
    /// Where `now` comes from, in words.
    pub source: Option<String>,
    /// A collector or the user gave it, so ages can be turned into times.
    pub recorded: bool,
    /// It is recorded, or comes from something that is written all the time. Otherwise it is only a lower bound, and
    /// never proves that something was recent.
    pub firm: bool,
    /// It is firm, and does not rest on logs alone. A program that is well may have been silent for hours.
    pub is_current: bool,
}

impl Clock {
    pub fn new(as_of: Option<Time>, records: &[Record], objects: &[Object], events: &[Event], logs: &[Log]) -> Clock {
        let given = |time, source: String| Clock {
            now: Some(time),
            source: Some(source),
            recorded: true,
            firm: true,
            is_current: true,
        };
        if let Some(time) = as_of {
            return given(time, "--as-of".to_owned());
        }
        let exact = |stamp: Option<Stamp>| stamp?.near(None);
        let beats: Vec<Time> =
            objects.iter().filter_map(heartbeat).chain(events.iter().filter_map(|event| exact(event.last))).collect();
        let beat = latest(beats.clone());
        let in_objects = latest(objects.par_iter().filter_map(newest_time).chain(beats).collect());
        // A log's own times may be in any zone, so they count only where nothing else does, or close to it.
        let ends = logs.par_iter().filter_map(|log| exact(log.last_stamp()));
        let in_logs = latest(ends.filter(|end| beat.is_none_or(|beat| end.since(beat) < HOUR / 4)).collect());
        let inferred = in_objects.max(in_logs.filter(|_| beat.is_none()));
        let plausible = |record: &&Record| {
            in_objects.is_none_or(|inferred| {
                let lead = record.time.since(inferred);
                lead > -HOUR / 12 && (!record.in_name || lead < HOUR)
            })
        };
        match records.iter().filter(plausible).max() {
            Some(record) if Some(record.time) >= in_objects || !has_later_input(record, objects) => {
                given(record.time, format!("recorded in {}", record.origin))
            }
            _ => {
                let firm = beat.or(in_logs).zip(inferred).is_some_and(|(beat, now)| now.since(beat) < HOUR / 4);
                Clock {
                    now: inferred,
                    source: inferred.map(|_| "inferred from the latest time in the dump".to_owned()),
                    recorded: false,
                    firm,
                    is_current: firm && beat.is_some(),
                }
            }
        }
    }

    pub fn time(&self, stamp: Option<Stamp>) -> Option<Time> {
        match stamp? {
            Stamp::Ago(seconds) => self.now.filter(|_| self.recorded).map(|now| now.plus(-seconds)),
            stamp => stamp.near(self.now),
        }
    }

    /// Seconds before the capture. With an inferred clock, at least that many.
    pub fn age(&self, stamp: Option<Stamp>) -> Option<i64> {
        match stamp? {
            Stamp::Ago(seconds) => Some(seconds),
            stamp => self.since(stamp.near(self.now)),
        }
    }

    pub fn since(&self, time: Option<Time>) -> Option<i64> {
        Some(self.now?.since(time?))
    }
}

/// Whether another input holds something newer than this record, and so is a later snapshot.
fn has_later_input(record: &Record, objects: &[Object]) -> bool {
    objects.iter().any(|object| object.source.file.input != record.input && newest_time(object) > Some(record.time))
}

/// The latest time, passing over a few that stand months beyond all the others.
fn latest(mut times: Vec<Time>) -> Option<Time> {
    times.retain(|time| time.seconds() < ABSURD);
    times.sort_unstable();
    let crowd = *times.get(times.len().checked_sub(1 + usize::from(times.len() >= 50) * 2)?)?;
    times.into_iter().rfind(|time| time.since(crowd) < 90 * 24 * HOUR)
}

fn heartbeat(object: &Object) -> Option<Time> {
    if object.id.is(Kind::Lease) {
        return object.spec().get("renewTime").time();
    }
    let conditions =
        if object.id.kind == Kind::Node { object.status().get("conditions").items() } else { return None };
    conditions
        .iter()
        .map(|condition| condition.get("lastHeartbeatTime").time())
        .fold(object.printed().get("renewed").time(), Option::max)
}

/// The latest thing that an object says has happened. A `deletionTimestamp` may lie in the future.
pub fn newest_time(object: &Object) -> Option<Time> {
    let status = object.status();
    let containers = ["containerStatuses", "initContainerStatuses"].into_iter().flat_map(|key| status.get(key).items());
    let states = containers
        .flat_map(|container| container.get("state").entries().iter().chain(container.get("lastState").entries()));
    let runs = states.map(|(_, state)| state.get("finishedAt").or(state.get("startedAt")));
    let changes = status.get("conditions").items().iter().map(|condition| condition.get("lastTransitionTime"));
    let times = runs.chain(changes).chain([object.metadata().get("creationTimestamp"), status.get("startTime")]);
    times.filter_map(|time| time.time()).filter(|time| time.seconds() < ABSURD).max()
}
