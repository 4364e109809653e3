//! An earlier JSON report, read as the night before.

use foldhash::HashMap;
use serde::Deserialize;

use super::identity::Marks;
use super::key::Key;
use super::legacy::{self, Blurred};
use super::view::Shown;
use super::{Digest, Memory, Night, StoredTrace, Trace, View};
use crate::Error;
use crate::model::{GapKind, Kind, Ref, State, Text, Time};
use crate::report::{Incident, Report, Scope, Sighting};
use crate::snapshot::Health;

/// An earlier JSON report of any release, against which to tell what is new. The default is an empty one.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "Stored")]
pub struct Baseline {
    night: Night,
    blurred: Vec<Blurred>,
}

/// The part of a report that is read. All but `incidents` may be absent, so that old reports keep opening.
#[derive(Deserialize)]
struct Stored {
    incidents: Vec<Sighting>,
    #[serde(default)]
    unobserved: Vec<Sighting>,
    memory: Option<Memory>,
    #[serde(default)]
    traces: Vec<StoredTrace>,
    captured_at: Option<Time>,
    #[serde(default)]
    scope: Scope,
    #[serde(default)]
    cluster: StoredCluster,
    #[serde(default)]
    containers: Vec<StoredContainer>,
    #[serde(default)]
    objects: Vec<StoredObject>,
    #[serde(default)]
    gaps: Vec<StoredGap>,
    #[serde(default)]
    ignored: Vec<StoredIgnored>,
    #[serde(default)]
    summary: StoredSummary,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StoredCluster {
    pub id: Option<String>,
    pub openshift: Vec<serde::de::IgnoredAny>,
    pub nodes: Vec<String>,
}

#[derive(Deserialize)]
struct StoredContainer {
    namespace: Option<String>,
    pod: String,
    /// `Kind/name`.
    workload: Option<String>,
}

#[derive(Deserialize)]
struct StoredObject {
    kind: Kind,
    namespace: Option<String>,
    name: String,
    health: Health,
}

#[derive(Deserialize)]
struct StoredGap {
    kind: GapKind,
}

#[derive(Deserialize)]
struct StoredIgnored {
    subject: Ref,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredSummary {
    events: usize,
    logs: usize,
}

/// The tables of a stored report, by object.
pub struct Tables<'a> {
    owners: HashMap<(Option<&'a str>, &'a str), (&'a str, &'a str)>,
    pub health: HashMap<(&'a str, Option<&'a str>, &'a str), Health>,
    pub shown: HashMap<Digest, Shown>,
    marks: Marks,
}

impl<'a> Tables<'a> {
    fn new(containers: &'a [StoredContainer], objects: &'a [StoredObject]) -> Tables<'a> {
        let mut tables = Tables {
            owners: HashMap::default(),
            health: HashMap::default(),
            shown: HashMap::default(),
            marks: Marks::default(),
        };
        for row in containers {
            if let Some(owner) = row.workload.as_deref().and_then(|workload| workload.split_once('/')) {
                tables.owners.insert((row.namespace.as_deref(), &row.pod), owner);
            }
        }
        for row in objects {
            let key = tables.key(&row.kind, row.namespace.as_deref(), &row.name);
            tables.health.insert((&row.kind, row.namespace.as_deref(), &row.name), row.health);
            tables.marks.add_workload(key);
            let shown = tables.shown.entry(key.digest()).or_default();
            shown.degraded |= row.health == Health::Degraded;
            shown.in_doubt |= row.health == Health::Progressing;
            if row.kind == Kind::Pod {
                shown.pods += 1;
                shown.ready_pods += u32::from(row.health == Health::Healthy);
                // A dump that lacks a pod and its owner knows it by its own name.
                let alias = Key::of_object("Pod", row.namespace.as_deref(), &row.name);
                if alias != key {
                    tables.shown.entry(alias.digest()).or_default().pods += 1;
                }
            }
        }
        tables
    }

    pub fn key<'b>(&self, kind: &'b str, namespace: Option<&'b str>, name: &'b str) -> Key<'b>
    where
        'a: 'b,
    {
        match self.owners.get(&(namespace, name)) {
            Some((owner_kind, owner_name)) if kind == "Pod" => Key::of_owner(owner_kind, namespace, owner_name),
            _ => Key::of_object(kind, namespace, name),
        }
    }
}

impl From<Stored> for Baseline {
    fn from(stored: Stored) -> Baseline {
        let Stored {
            mut incidents,
            unobserved,
            memory,
            traces,
            captured_at,
            scope,
            cluster,
            containers,
            objects,
            gaps,
            ignored,
            summary,
        } = stored;
        let tables = Tables::new(&containers, &objects);
        let mut view = View {
            captured_at,
            damaged: gaps.iter().any(|gap| gap.kind != GapKind::Missing),
            windowed: scope.since.is_some() || scope.until.is_some(),
            narrowed: !scope.namespaces.is_empty(),
            has_events: summary.events > 0,
            has_logs: summary.logs > 0,
            ..View::default()
        };
        let memory = memory.unwrap_or_else(|| legacy::memory(&cluster, &tables.marks, &view));
        let mut blurred = Vec::new();
        // A fault that came and went twice gives two incidents of one fingerprint. Their traces are in the same order.
        let mut traces_of: HashMap<(Text, State), Vec<Trace>> = HashMap::default();
        for stored in traces.into_iter().rev() {
            traces_of.entry((stored.fingerprint, stored.state)).or_default().push(stored.trace);
        }
        for incident in &mut incidents {
            incident.observed_at = captured_at;
            incident.trace = match traces_of.get_mut(&(incident.fingerprint.clone(), incident.state)).and_then(Vec::pop)
            {
                Some(trace) => trace,
                None => legacy::trace(incident, &tables, &view, memory.anonymized, &mut blurred),
            };
        }
        incidents.extend(unobserved);
        if !memory.anonymized {
            view.marks.node_names = cluster.nodes.iter().map(|name| Digest::of(&[name])).collect();
        }
        view.objects = tables.shown;
        // What was ignored has not been told, and is new on the night that its ignore expires.
        for incident in &ignored {
            view.objects.remove(&Key::of(&incident.subject).digest());
        }
        Baseline { night: Night { sightings: incidents, memory, view }, blurred }
    }
}

impl Baseline {
    /// Sets `new` on each of the report's incidents, and fills its `resolved` and `unobserved`. Do this before
    /// [`Report::anonymize`]. It fails, and changes nothing, if the baseline is of another cluster.
    pub fn compare(&self, report: &mut Report) -> Result<(), Error> {
        let mut tonight = Night::of(report);
        if let Some(reason) = tonight.differs_from(&self.night) {
            return Err(Error::OtherCluster(reason));
        }
        let restored = legacy::restore_names(&self.night, &self.blurred, report);
        let earlier = restored.as_ref().unwrap_or(&self.night);
        let comparison = tonight.follow(earlier);
        for ((incident, sighting), new) in report.incidents.iter_mut().zip(tonight.sightings).zip(comparison.new) {
            incident.new = Some(new);
            incident.trace = sighting.trace;
        }
        let resolved = |position: usize| Sighting { trace: Default::default(), ..earlier.sightings[position].clone() };
        report.resolved = comparison.resolved.into_iter().map(resolved).collect();
        report.unobserved = comparison.unobserved.into_iter().map(|(_, carried)| carried).collect();
        report.memory = tonight.memory;
        report.store_traces();
        Ok(())
    }

    /// Sets `new` on each incident, taking the dump to be whole and of the same cluster. [`Baseline::compare`] checks both.
    pub fn mark(&self, incidents: &mut [Incident]) {
        let sightings = incidents.iter().map(|incident| Sighting::of(incident, None)).collect();
        let comparison = Night { sightings, ..Night::default() }.follow(&self.night);
        for (incident, new) in incidents.iter_mut().zip(comparison.new) {
            incident.new = Some(new);
        }
    }

    /// For a report that will be anonymized. A plain baseline may name nodes and hosts that tonight's dump does not, and
    /// that would therefore not be replaced.
    pub(crate) fn withhold_plain_names(&mut self) {
        if !self.night.memory.anonymized {
            self.night.sightings.iter_mut().for_each(Sighting::withhold_names);
        }
    }
}
