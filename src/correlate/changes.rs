//! What changed just before an incident: rollouts, scaling, configuration and work on nodes.
//!
//! A cluster changes all the time, so being near in time is not enough. A change counts only if it was made to the
//! incident's own workload or node, or by an operator that changed that workload or its settings at the same time.

use foldhash::{HashMap, HashSet};

use super::Incident;
use crate::detect::Observation;
use crate::graph::{Graph, settings_of};
use crate::model::{Event, Evidence, Kind, Object, Ref, Time};
use crate::snapshot::Snapshot;
use crate::thresholds::{JUST_AFTER, JUST_BEFORE};

/// The most changes that are told of one incident.
const MOST: usize = 4;
/// A Deployment makes its first ReplicaSet, and scales that up, within this many seconds of being made itself.
const AT_ONCE: i64 = 10;

/// The reasons of the events by which a node tells that something was done to it.
const ON_NODES: [(&str, &str); 9] = [
    ("NodeNotSchedulable", "was cordoned"),
    ("Cordon", "was cordoned"),
    ("Drain", "was drained"),
    ("Reboot", "was told to reboot"),
    ("Rebooted", "rebooted"),
    ("OSUpdateStarted", "began to update its operating system"),
    ("Starting", "started its kubelet"),
    ("ScaleDown", "was picked for removal by the autoscaler"),
    ("RemovingNode", "was removed"),
];

/// A rollout that had not finished at the capture.
pub struct Unfinished {
    pub workload: Ref,
    pub revision: i64,
    pub start: Time,
}

#[derive(Default)]
pub struct Changes {
    /// Oldest first. Each is a clause in the past tense.
    pub told: Vec<Evidence>,
    pub rollout: Option<Unfinished>,
}

/// OpenShift's operators record each write as an event on themselves: `Updated ConfigMap/ca -n shop: ...`.
struct Write<'a> {
    event: &'a Event,
    /// What was written; `None` for a setting that the operator saw change.
    target: Option<Ref>,
    clause: String,
}

impl<'a> Write<'a> {
    fn of(event: &'a Event) -> Option<Write<'a>> {
        if event.reason.starts_with("Observe") {
            let (setting, _) =
                event.message.split_once(" changed to ").filter(|(setting, _)| !setting.contains(' '))?;
            return Some(Write { event, target: None, clause: format!("the setting {setting} changed") });
        }
        let verb = ["Updated", "Created", "Deleted"].into_iter().find(|verb| event.reason.ends_with(verb))?;
        let [said, object, "-n", namespace] = event.message.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
            return None;
        };
        let (kind, name) = object.split_once('/').filter(|_| said == verb)?;
        let target = Ref::new(Kind::by_word(kind)?.clone(), Some(namespace.trim_end_matches(':')), name);
        let clause = format!("{} {name} was {}", target.kind, verb.to_lowercase());
        Some(Write { event, target: Some(target), clause })
    }
}

/// What is looked up for many incidents, indexed once.
pub struct History<'s, 'a> {
    snapshot: &'s Snapshot<'a>,
    writes_by_operator: HashMap<&'a Ref, Vec<Write<'a>>>,
    /// For each object that was written, the operators that did.
    operators: HashMap<Ref, HashSet<&'a Ref>>,
    replica_sets: HashMap<Ref, Vec<&'a Object>>,
}

fn revision_of(replica_set: &Object) -> Option<i64> {
    replica_set.metadata().get("annotations").get("deployment.kubernetes.io/revision").int()
}

impl<'s, 'a> History<'s, 'a> {
    pub fn new(graph: &Graph<'s, 'a>) -> History<'s, 'a> {
        let snapshot = graph.snapshot;
        let (writes_by_operator, operators, replica_sets) = Default::default();
        let mut history = History { snapshot, writes_by_operator, operators, replica_sets };
        for write in snapshot.cluster.events.iter().filter(|event| !event.warning).filter_map(Write::of) {
            let operator = &write.event.object;
            if let Some(target) = &write.target {
                history.operators.entry(target.clone()).or_default().insert(operator);
            }
            history.writes_by_operator.entry(operator).or_default().push(write);
        }
        for replica_set in snapshot.live(Kind::ReplicaSet) {
            if let Some(owner) = replica_set.owner() {
                history.replica_sets.entry(owner).or_default().push(replica_set);
            }
        }
        history
    }

    pub fn before(&self, incident: &Incident, observations: &[Observation]) -> Changes {
        let lead = &observations[incident.lead()];
        let began = incident.members.iter().filter_map(|(at, _)| observations[*at].first).min();
        // What is usual during an installation needs no other reason.
        let Some(began) = began.filter(|_| !incident.is_usual && incident.subject.kind != Kind::ClusterVersion) else {
            return Changes::default();
        };
        let mut search = Search { history: self, began, changes: Changes::default() };
        let workload = self.snapshot.workload(&lead.subject);
        search.creation(&incident.subject);
        if search.changes.told.is_empty() && workload != incident.subject {
            search.creation(&workload);
        }
        // The settings of a new workload are all new too.
        if search.changes.told.is_empty() {
            search.writes(&lead.subject, &workload);
        }
        if !search.rollout(incident, &lead.subject, &workload) {
            search.scaling(&workload);
        }
        if let Some(node) = self.snapshot.node_of(&incident.subject).or(self.snapshot.node_of(&lead.subject)) {
            search.node(&Ref::new(Kind::Node, None, node));
        }
        let mut changes = search.changes;
        changes.told.sort_by_key(|change| change.time);
        let mut seen = HashSet::default();
        changes.told.retain(|change| seen.insert(change.text.clone()));
        // The first set the others off, and the last came closest.
        if changes.told.len() > MOST {
            changes.told.drain(1..changes.told.len() - (MOST - 1));
        }
        changes.rollout = changes.rollout.filter(|_| lead.is_active());
        changes
    }
}

struct Search<'h, 's, 'a> {
    history: &'h History<'s, 'a>,
    began: Time,
    changes: Changes,
}

impl<'a> Search<'_, '_, 'a> {
    fn is_just_before(&self, time: &Time) -> bool {
        (-JUST_AFTER..=JUST_BEFORE).contains(&self.began.since(*time))
    }

    /// An event that repeats keeps only its first and its last time.
    fn time_of(&self, event: &Event) -> Option<Time> {
        let clock = self.history.snapshot.clock;
        [event.last, event.first]
            .into_iter()
            .filter_map(|stamp| clock.time(stamp))
            .find(|time| self.is_just_before(time))
    }

    fn tell(&mut self, object: &Object, time: Time, clause: String) {
        let field = object.metadata().get("creationTimestamp");
        self.changes.told.push(object.source_of(field).paraphrase(Some(time), clause));
    }

    /// Pods, and what controllers make for them, are created all the time. Their owner's change is the one to tell.
    fn creation(&mut self, id: &Ref) {
        let Some(object) = self.history.snapshot.get(id).filter(|object| object.owner().is_none()) else { return };
        if let Some(time) = object.created().filter(|time| self.is_just_before(time)) {
            let verb = if id.kind == Kind::Node { "joined the cluster" } else { "was created" };
            self.tell(object, time, format!("{} {} {verb}", id.kind, id.name));
        }
    }

    /// Whether there was one.
    fn rollout(&mut self, incident: &Incident, pod: &Ref, workload: &Ref) -> bool {
        if let Some(rollout) = &incident.rollout
            && let Some(start) = rollout.start.filter(|_| !rollout.changes.is_empty())
        {
            let clause = format!("{} of {} changed {}", rollout.revision, workload.name, rollout.changes);
            self.changes.told.push(rollout.evidence.citation().paraphrase(Some(start), clause));
            return true;
        }
        let snapshot = self.history.snapshot;
        let sets = self.history.replica_sets.get(workload).map_or(&[][..], Vec::as_slice);
        let is_recent =
            |set: &&&Object| revision_of(set) > Some(1) && set.created().is_some_and(|time| self.is_just_before(&time));
        let Some(newest) = sets.iter().filter(is_recent).max_by_key(|set| revision_of(set)) else { return false };
        let (Some(revision), Some(start)) = (revision_of(newest), newest.created()) else { return false };
        self.tell(newest, start, format!("{} began to roll out revision {revision}", workload.name));
        // A pod that is being deleted no longer counts among its ReplicaSet's replicas, but still holds its place.
        let has_older_pods = sets.iter().any(|set| set.id != newest.id && set.status().get("replicas").int() > Some(0))
            || snapshot.has_leaving_pods(workload);
        if has_older_pods && snapshot.owners(pod).contains(&newest.id) {
            self.changes.rollout = Some(Unfinished { workload: workload.clone(), revision, start });
        }
        true
    }

    fn scaling(&mut self, workload: &Ref) {
        let snapshot = self.history.snapshot;
        let created = snapshot.get(workload).and_then(Object::created);
        let scalings = snapshot.events_of(workload).iter().filter(|event| event.reason == "ScalingReplicaSet");
        let dated = scalings.filter_map(|event| Some((self.time_of(event)?, event)));
        let Some((time, event)) = dated.max_by_key(|(time, _)| *time) else { return };
        // `Scaled up replica set web-7d9 from 2 to 5`, or in older versions `to 5 from 2`.
        let words: Vec<&str> = event.message.split_whitespace().collect();
        let size = words.windows(2).find(|pair| pair[0] == "to").map(|pair| pair[1]);
        if let (Some(direction), Some(size)) = (words.get(1), size)
            && created.is_none_or(|created| time.since(created) > AT_ONCE)
        {
            let clause = format!("{} was scaled {direction} to {size}", workload.name);
            self.changes.told.push(event.source.paraphrase(Some(time), clause));
        }
    }

    fn writes(&mut self, pod: &Ref, workload: &Ref) {
        let history = self.history;
        let mut own = vec![workload.clone()];
        for (kind, fields) in history.snapshot.pod(pod).iter().flat_map(|pod| settings_of(pod.object.spec())) {
            own.extend(
                fields.first_of(&["name", "secretName"]).str().map(|name| Ref::new(kind, pod.namespace(), name)),
            );
        }
        let mut operators: Vec<&Ref> =
            own.iter().filter_map(|id| history.operators.get(id)).flatten().copied().collect();
        operators.sort();
        operators.dedup();
        for operator in operators {
            let writes = history.writes_by_operator[operator].iter();
            let recent: Vec<(Time, &Write)> =
                writes.filter_map(|write| Some((self.time_of(write.event)?, write))).collect();
            let to_its_own =
                recent.iter().filter(|(_, write)| write.target.as_ref().is_some_and(|target| own.contains(target)));
            let Some(last) = to_its_own.map(|(time, _)| *time).max() else { continue };
            for (time, write) in recent.into_iter().filter(|(time, _)| *time <= last) {
                // That the workload itself was written is told by its rollout.
                let is_a_setting = |target: &Ref| {
                    matches!(target.kind, Kind::ConfigMap | Kind::Secret) && target.namespace == workload.namespace
                };
                if write.target.as_ref().is_none_or(is_a_setting) {
                    self.changes.told.push(write.event.source.paraphrase(Some(time), write.clause.as_str()));
                }
            }
        }
    }

    fn node(&mut self, node: &Ref) {
        let snapshot = self.history.snapshot;
        let joined = snapshot.get(node).and_then(Object::created);
        for event in snapshot.events_of(node) {
            let Some((_, clause)) = ON_NODES.iter().find(|(reason, _)| event.reason == *reason) else { continue };
            // kube-proxy gives the same reason, and a kubelet starts on every node that joins.
            let is_a_restart = |time: &Time| {
                event.message.contains("kubelet") && joined.is_none_or(|joined| time.since(joined) > JUST_AFTER)
            };
            if let Some(time) = self.time_of(event).filter(|time| event.reason != "Starting" || is_a_restart(time)) {
                self.changes.told.push(event.source.paraphrase(Some(time), format!("Node {} {clause}", node.name)));
            }
        }
    }
}
