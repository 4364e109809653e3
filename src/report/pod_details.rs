//! What the HTML page shows when a pod's name is opened, beyond what the report's tables hold.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Incident, Scope};
use crate::model::{Evidence, Ref, Text};
use crate::snapshot::{OwnedLog, Pod, Snapshot};

/// The most pods with details. At a few kilobytes each, more would make the page too large to send.
const PODS: usize = 2000;
/// The latest events of each.
const EVENTS: usize = 12;
/// The last lines of each log, and the characters of each line.
const LINES: usize = 12;
const LINE_LENGTH: usize = 400;

#[derive(Debug, Serialize, Deserialize)]
pub struct PodDetails {
    pub pod: Ref,
    /// Oldest first.
    pub events: Vec<Evidence>,
    pub earlier_events: usize,
    pub logs: Vec<LogEnd>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct LogEnd {
    pub container: Option<Text>,
    pub is_previous: bool,
    pub file: Text,
    pub lines: Vec<Text>,
}

/// The details, and the number of pods that were left without. Those in incidents are the last to be.
pub fn build(snapshot: &Snapshot, incidents: &[Incident], scope: &Scope) -> (Vec<PodDetails>, usize) {
    let mut ranks: foldhash::HashMap<&Ref, usize> = Default::default();
    for (rank, incident) in incidents.iter().enumerate() {
        for id in &incident.affected {
            ranks.entry(id).or_insert(rank);
        }
    }
    let has_restarted = |pod: &Pod| pod.containers.iter().any(|container| container.restarts() > Some(0));
    let wants_logs = |pod: &Pod| ranks.contains_key(pod.id()) || has_restarted(pod);
    let has_details = |pod: &&Pod| {
        let id = pod.id();
        scope.holds(id) && (!snapshot.events_of(id).is_empty() || wants_logs(pod) && !snapshot.logs_of(id).is_empty())
    };
    let mut pods: Vec<&Pod> = snapshot.pods.par_iter().filter(has_details).collect();
    pods.sort_by_cached_key(|pod| (ranks.get(pod.id()).copied().unwrap_or(usize::MAX), Reverse(has_restarted(pod))));
    let left_out = pods.len().saturating_sub(PODS);
    pods.truncate(PODS);
    (pods.into_par_iter().map(|pod| details(pod, wants_logs(pod), snapshot)).collect(), left_out)
}

fn details(pod: &Pod, wants_logs: bool, snapshot: &Snapshot) -> PodDetails {
    let clock = snapshot.clock;
    let mut events: Vec<_> = snapshot.events_of(pod.id()).iter().collect();
    events.sort_by_key(|event| Reverse(clock.age(event.last)));
    let earlier_events = events.len().saturating_sub(EVENTS);
    let mut quoted = Vec::new();
    for event in &events[earlier_events..] {
        let mut evidence = event.source.quote(clock.time(event.last), event.text());
        evidence.note = (event.count > 1).then(|| format!("{} times", event.count).into());
        quoted.push(evidence);
    }
    let logs = if wants_logs { snapshot.telling_logs(pod.id()).map(end_of).collect() } else { Vec::new() };
    PodDetails { pod: pod.id().clone(), events: quoted, earlier_events, logs }
}

fn end_of(owned: &OwnedLog) -> LogEnd {
    let cut = |line: Text| match line.len() > LINE_LENGTH {
        true => Text::name(&format!("{}…", &line[..line.floor_char_boundary(LINE_LENGTH)])),
        false => line,
    };
    LogEnd {
        container: owned.container.clone(),
        is_previous: owned.run == crate::model::Run::Previous,
        file: Text::name(&owned.log.file.path),
        lines: owned.log.last_lines(LINES).into_iter().map(|(_, line)| cut(line)).collect(),
    }
}
