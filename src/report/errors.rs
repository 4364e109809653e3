//! The `errors` table: each shape of error in a workload's or a node's logs, the most unusual first.
//!
//! Every cluster logs thousands of errors, so the count says little. What an engineer looks for is the one that was not
//! there before. Each sign of that is worth some points, and the row names the signs that it has.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{ErrorRow, Incident, Scope, Sign};
use crate::detect::subject_of;
use crate::model::{Kind, Ref, Severity, Source, Text, Time, Voice};
use crate::parse::record::Level;
use crate::rules::TextSource;
use crate::scan::{LATEST, Shape};
use crate::snapshot::{OwnedLog, Snapshot};
use crate::thresholds::{LEAD_TIME, NEW_ERROR, RECENT, RISE, SHORT_RUN, SMALLEST_BURST};

/// The most rows.
const ROWS: usize = 500;

impl Sign {
    fn points(self) -> i32 {
        match self {
            Sign::New | Sign::Ongoing => 3,
            Sign::Rising | Sign::Fatal | Sign::InIncident => 2,
            Sign::NearIncident | Sign::OneReplica => 1,
            Sign::Widespread => -2,
            Sign::Harmless => -100,
        }
    }
}

/// A shape as one log has it.
struct Sighting<'a> {
    log: &'a OwnedLog<'a>,
    subject: Ref,
    shape: &'a Shape,
    first: Option<Time>,
    last: Option<Time>,
}

/// A workload or a node, its container, and the digest of a shape.
type Key<'a> = (Ref, Option<&'a Text>, u64);

/// What the signs of one shape are judged against.
struct Surroundings<'a> {
    snapshot: &'a Snapshot<'a>,
    in_incidents: HashSet<&'a Ref>,
    /// When each active incident began, earliest first.
    onsets: Vec<Time>,
    /// For each workload, its pods that have a log.
    replicas: HashMap<Ref, HashSet<&'a Ref>>,
    /// For each digest, how many workloads log it.
    spread: HashMap<u64, usize>,
}

pub fn rows(snapshot: &Snapshot, incidents: &[Incident], scope: &Scope) -> Vec<ErrorRow> {
    let mut groups: BTreeMap<Key, Vec<Sighting>> = BTreeMap::new();
    let mut replicas: HashMap<Ref, HashSet<&Ref>> = HashMap::default();
    for log in snapshot.logs.iter().filter(|log| log.log.voice == Voice::Program && scope.holds(&log.subject)) {
        replicas.entry(snapshot.workload(&log.subject)).or_default().insert(&log.subject);
        for (digest, shape) in &log.log.errors_until.as_ref().unwrap_or(&log.log.errors).0 {
            let subject = subject_of(log, shape.host.as_deref(), snapshot);
            let (first, last) = (snapshot.clock.time(shape.first.stamp), snapshot.clock.time(shape.last().stamp));
            let group = groups.entry((snapshot.workload(&subject), log.container.as_ref(), *digest)).or_default();
            add(group, Sighting { log, subject, shape, first, last });
        }
    }
    let alarms = || incidents.iter().filter(|incident| incident.is_alarm(Severity::Warning));
    let mut surroundings = Surroundings {
        snapshot,
        in_incidents: alarms().flat_map(|incident| &incident.affected).collect(),
        onsets: alarms().filter_map(|incident| incident.first_seen).collect(),
        replicas,
        spread: HashMap::default(),
    };
    surroundings.onsets.sort();
    for (_, _, digest) in groups.keys() {
        *surroundings.spread.entry(*digest).or_default() += 1;
    }
    let mut ranked: Vec<_> = groups.iter().map(|(key, group)| (surroundings.signs(key, group), key, group)).collect();
    ranked.sort_by_cached_key(|(signs, (owner, container, _), group)| {
        (Reverse((points(signs), count(group))), owner, *container, group[0].first, group[0].shape.first.line)
    });

    // Only a record that is parsed can be known to be harmless, so no more are parsed than the table has room for.
    let mut rows: Vec<ErrorRow> = Vec::new();
    for batch in ranked.chunks(ROWS) {
        rows.par_extend(batch.par_iter().filter_map(|(signs, key, group)| row(key, group, signs.clone(), snapshot)));
        if rows.iter().filter(|row| !row.signs.contains(&Sign::Harmless)).count() >= ROWS / 2 {
            break;
        }
    }
    rows.sort_by_key(|row| row.signs.contains(&Sign::Harmless));
    rows.truncate(ROWS);
    rows
}

/// Collectors store a log twice, whole or in part. The copy with more lines stands for both.
fn add<'a>(group: &mut Vec<Sighting<'a>>, new: Sighting<'a>) {
    let is_copy = |known: &&mut Sighting| {
        let (a, b) = (known.shape, new.shape);
        let is_alike = a.first.stamp == b.first.stamp || a.last().stamp == b.last().stamp;
        is_alike && (a.first.stamp.is_some() || (a.count, a.last().line) == (b.count, b.last().line))
    };
    // Logs come in the order of their subjects.
    match group.iter_mut().rev().take_while(|known| known.subject == new.subject).find(is_copy) {
        Some(known) if known.shape.count < new.shape.count => *known = new,
        Some(_) => {}
        None => group.push(new),
    }
}

fn points(signs: &[Sign]) -> i32 {
    signs.iter().map(|sign| sign.points()).sum()
}

fn count(group: &[Sighting]) -> u64 {
    group.iter().map(|sighting| sighting.shape.count).sum()
}

impl Surroundings<'_> {
    fn signs(&self, (workload, _, digest): &Key, group: &[Sighting]) -> Vec<Sign> {
        let clock = self.snapshot.clock;
        let first = group.iter().filter_map(|sighting| sighting.first).min();
        let last = group.iter().filter_map(|sighting| sighting.last).max();
        let is_ongoing = clock.since(last).is_some_and(|age| age <= RECENT);
        let is_alone = group.iter().all(|sighting| sighting.subject == group[0].subject) && count(group) > 1;
        let signs = [
            (Sign::New, clock.since(first).is_some_and(|age| age <= NEW_ERROR) && self.came_after_a_calm(group)),
            (Sign::Ongoing, is_ongoing),
            (Sign::Rising, is_ongoing && group.iter().any(|sighting| self.is_rising(sighting))),
            (Sign::Fatal, group.iter().any(|sighting| sighting.shape.level == Level::Fatal)),
            (Sign::InIncident, group.iter().any(|sighting| self.in_incidents.contains(&sighting.subject))),
            (Sign::NearIncident, first.is_some_and(|first| self.is_near_an_onset(first))),
            (Sign::OneReplica, is_alone && self.replicas.get(workload).is_some_and(|pods| pods.len() > 1)),
            (Sign::Widespread, self.spread[digest] >= SMALLEST_BURST),
        ];
        signs.into_iter().filter(|(_, holds)| *holds).map(|(sign, _)| sign).collect()
    }

    /// An error that is as old as its log is how the program starts, or was there before the log was cut.
    fn came_after_a_calm(&self, group: &[Sighting]) -> bool {
        group.iter().all(|sighting| {
            let start = self.snapshot.clock.time(sighting.log.log.first_stamp);
            sighting.first.zip(start).is_some_and(|(first, start)| first.since(start) > SHORT_RUN)
        })
    }

    /// Whether its latest lines came much faster than it has come over the whole log.
    fn is_rising(&self, sighting: &Sighting) -> bool {
        let (clock, shape) = (self.snapshot.clock, sighting.shape);
        let whole = clock.age(sighting.log.log.first_stamp);
        let (Some(whole), Some(lately)) = (whole, clock.age(shape.latest[0].stamp)) else { return false };
        let expected = shape.count as f64 * lately.max(1) as f64 / whole.max(1) as f64;
        shape.latest.len() == LATEST && LATEST as f64 >= RISE * expected
    }

    fn is_near_an_onset(&self, time: Time) -> bool {
        let next = self.onsets.partition_point(|onset| time.since(*onset) > LEAD_TIME);
        self.onsets.get(next).is_some_and(|onset| onset.since(time) <= LEAD_TIME)
    }
}

fn row((owner, container, _): &Key, group: &[Sighting], mut signs: Vec<Sign>, snapshot: &Snapshot) -> Option<ErrorRow> {
    let latest = group.iter().max_by_key(|sighting| sighting.last)?;
    let record = latest.shape.record()?;
    if snapshot.cluster.harmless.covers(TextSource::LOG, &record.text()) {
        signs.push(Sign::Harmless);
    }
    let line = record.telling_line();
    let source = Source { file: latest.log.log.file.clone(), line: line.number };
    let is_a_node = owner.kind == Kind::Node;
    Some(ErrorRow {
        namespace: owner.namespace.clone(),
        workload: (!is_a_node && owner.kind != Kind::File).then(|| owner.name.clone()),
        container: container.cloned(),
        node: is_a_node.then(|| owner.name.clone()),
        count: count(group),
        first_seen: group.iter().filter_map(|sighting| sighting.first).min(),
        last_seen: latest.last,
        text: record.summary().into(),
        signs,
        evidence: vec![source.quote(latest.last, line.text.as_str())],
    })
}

impl ErrorRow {
    /// Whether it is worth a place in a summary: it keeps coming, and no incident tells of its pods.
    pub fn stands_out(&self) -> bool {
        let has = |sign| self.signs.contains(&sign);
        has(Sign::Ongoing) && self.count > 1 && !has(Sign::InIncident) && !has(Sign::Harmless)
    }

    /// The workload or the node whose log has it.
    pub fn owner(&self) -> Option<&Text> {
        self.workload.as_ref().or(self.node.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::testing::report;

    #[test]
    fn an_error_that_has_just_begun_ranks_above_a_commoner_one() {
        let mut log = String::new();
        for minute in 0..60 {
            log += &format!("2026-03-04 11:{minute:02}:00 ERROR shelf {minute} is dusty\n");
            if minute > 56 {
                log += &format!("2026-03-04 11:{minute:02}:01 ERROR page {minute} is torn\n");
            }
        }
        let rows: Vec<_> =
            report(&log).errors.into_iter().map(|row| (row.text.to_string(), row.count, row.signs[0])).collect();
        assert_eq!(rows, [("page 59 is torn".into(), 3, Sign::New), ("shelf 59 is dusty".into(), 60, Sign::Ongoing)]);
    }

    #[test]
    fn a_log_that_is_stored_twice_counts_once() {
        let log = "2026-03-04 11:00:00 ERROR page 1 is torn\n2026-03-04 11:00:01 ERROR page 2 is torn\n";
        let rows = report(&format!("$ kubectl logs web\n{log}$ kubectl logs web --previous\n{log}")).errors;
        assert_eq!(rows.iter().map(|row| row.count).collect::<Vec<_>>(), [2]);
    }
}
