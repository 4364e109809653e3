//! Compares one dump of a cluster with the one before: what is new, what is over, and what could not be seen.
//!
//! `--baseline`, `diff` and `fleet` all come here. Rules, grouping and fingerprints change with the evidence and from
//! one release to the next, while the objects that fail stay the same. So each incident carries a [`Trace`] of those
//! objects, and traces are what is compared.
//!
//! A report is the whole of what the next night knows. All that is kept in it for that purpose is a digest of a real
//! name, so it is the same with and without `--anonymize`.

mod baseline;
mod compare;
mod digest;
mod identity;
mod key;
mod legacy;
mod novelty;
mod outcome;
mod trace;
mod view;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use baseline::Baseline;
pub use digest::Digest;
pub use identity::Identity;
pub use trace::{Trace, Tracer};
pub use view::View;

use super::{Incident, Report, Sighting};
use crate::model::{State, Text, Time};
use crate::snapshot::Snapshot;

/// The release that judges tonight's dump.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a report keeps about its dump as a whole, for the run that takes it as a baseline. Its form may change.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Memory {
    /// The release that wrote it. Null for 0.1.0.
    pub version: Option<String>,
    /// What tells this cluster from others.
    pub identity: Identity,
    /// When the latest dump that was neither damaged nor narrowed was taken.
    pub last_whole_capture: Option<Time>,
    /// Whether the report's names are stand-ins.
    pub anonymized: bool,
}

impl Memory {
    pub fn of(snapshot: &Snapshot, view: &View) -> Memory {
        Memory {
            version: Some(VERSION.to_owned()),
            identity: Identity::of(snapshot, &view.marks),
            last_whole_capture: view.captured_at.filter(|_| view.is_whole()),
            anonymized: false,
        }
    }
}

/// The trace of the incident that has this fingerprint and state.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct StoredTrace {
    /// The incident's fingerprint.
    fingerprint: Text,
    /// Its state.
    state: State,
    /// Its trace.
    trace: Trace,
}

impl Report {
    /// Copies the incidents' traces to where the JSON has them.
    pub(super) fn store_traces(&mut self) {
        let stored = |incident: &Incident| StoredTrace {
            fingerprint: incident.fingerprint.clone(),
            state: incident.state,
            trace: incident.trace.clone(),
        };
        self.traces = self.incidents.iter().map(stored).collect();
    }
}

/// One dump, as far as a comparison needs it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Night {
    /// Its incidents, in the report's order, and then any that it took over from earlier nights.
    pub sightings: Vec<Sighting>,
    pub memory: Memory,
    pub view: View,
}

impl Night {
    pub fn of(report: &Report) -> Night {
        let sighting = |incident| Sighting::of(incident, report.captured_at);
        Night {
            sightings: report.incidents.iter().map(sighting).collect(),
            memory: report.memory.clone(),
            view: report.view.clone(),
        }
    }

    /// For two single objects that the user compares: takes the other for an earlier state of this one, whatever its name.
    pub fn adopt(&mut self, other: &mut Night) {
        let (Some(key), Some(other_key)) = (self.view.objects.keys().next(), other.view.objects.keys().next()) else {
            return;
        };
        for sighting in &mut other.sightings {
            sighting.trace.objects.retain(|object| object.key == *other_key);
            for object in &mut sighting.trace.objects {
                object.key = *key;
            }
        }
        self.view.lists.extend(&other.view.lists);
    }
}

impl Sighting {
    fn of(incident: &Incident, captured_at: Option<Time>) -> Sighting {
        Sighting {
            rule: incident.rule.clone(),
            title: incident.title.clone(),
            severity: incident.severity,
            state: incident.state,
            subject: incident.subject.clone(),
            affected: incident.affected.clone(),
            first_seen: incident.first_seen,
            last_seen: incident.last_seen,
            fingerprint: incident.fingerprint.clone(),
            observed_at: captured_at,
            trace: incident.trace.clone(),
        }
    }

    /// Leaves only what holds no name from the cluster.
    fn withhold_names(&mut self) {
        self.title = self.rule.clone();
        self.subject.namespace = None;
        self.subject.name = Text::name("withheld");
        self.affected.clear();
    }
}
