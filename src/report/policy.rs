//! What a recurring job needs: ignores with reasons, and a baseline against which to tell what is new.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ignored, Incident, Member, Report};
use crate::model::{GapKind, Ref, Severity, State, Text, Time};
use crate::rules::id_matches;

/// Incidents to set aside. Each field that is given must match, and may end in `*`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ignore {
    /// The rule that leads the incident.
    pub rule: Option<String>,
    /// The namespace of everything that it affects.
    pub namespace: Option<String>,
    /// The name of its subject, or of the workload that it affects.
    pub name: Option<String>,
    /// Why. The report shows it.
    pub reason: String,
    /// From this time on, the ignore no longer applies.
    #[schemars(with = "Option<String>")]
    pub expires: Option<Time>,
}

impl Ignore {
    /// A fault that also reaches other namespaces or workloads is not ignored.
    fn covers(&self, incident: &Incident) -> bool {
        let fits =
            |pattern: &Option<String>, text: &str| pattern.as_ref().is_none_or(|pattern| id_matches(pattern, text));
        let namespaces = || incident.affected.iter().chain([&incident.subject]).filter_map(Ref::namespace);
        let in_namespace = self.namespace.is_none()
            || namespaces().next().is_some() && namespaces().all(|namespace| fits(&self.namespace, namespace));
        let mut workloads = incident.affected.iter().filter(|id| {
            ["Deployment", "StatefulSet", "DaemonSet", "CronJob", "DeploymentConfig"].contains(&&*id.kind)
        });
        let only_workload = workloads.next().filter(|_| workloads.next().is_none());
        fits(&self.rule, &incident.rule)
            && in_namespace
            && only_workload.into_iter().chain([&incident.subject]).any(|id| fits(&self.name, &id.name))
    }
}

pub fn ignore(incidents: &mut Vec<Incident>, ignores: &[Ignore]) -> Vec<Ignored> {
    let mut ignored = Vec::new();
    incidents.retain(|incident| {
        let Some(ignore) = ignores.iter().find(|ignore| ignore.covers(incident)) else { return true };
        let (rule, title, subject) = (incident.rule.clone(), incident.title.clone(), incident.subject.clone());
        ignored.push(Ignored { rule, title, subject, reason: Text::new(&ignore.reason) });
        false
    });
    ignored
}

/// The part of an earlier JSON report that tells what is new. It reads no more, so that it keeps reading old reports.
#[derive(Debug, Default, Deserialize)]
pub struct Baseline {
    incidents: Vec<Known>,
}

#[derive(Debug, Deserialize)]
struct Known {
    fingerprint: String,
    state: State,
    severity: Severity,
    #[serde(default)]
    findings: Vec<KnownFinding>,
}

#[derive(Debug, Deserialize)]
struct KnownFinding {
    rule: String,
    subject: Ref,
}

pub fn finding_key(rule: &str, subject: &Ref) -> String {
    format!("{rule} on {subject}")
}

impl Baseline {
    /// Sets `new` on each incident.
    pub fn mark(&self, incidents: &mut [Incident]) {
        let keyed: Vec<(String, &Known)> = self
            .incidents
            .iter()
            .flat_map(|known| {
                let findings = known.findings.iter().map(|finding| finding_key(&finding.rule, &finding.subject));
                findings.chain([known.fingerprint.clone()]).map(move |key| (key, known))
            })
            .collect();
        let is_new = is_new(keyed.iter().map(|(key, known)| (&**key, known.state, known.severity)));
        for incident in incidents {
            let mut keys = incident.findings.iter().take(1).map(Member::key).chain([incident.fingerprint.to_string()]);
            incident.new = Some(keys.all(|key| is_new(&key, incident.state, incident.severity)));
        }
    }
}

/// Given the earlier incidents, tells whether one was not among them, had recovered and is active again, or is more severe.
pub fn is_new<'a>(earlier: impl Iterator<Item = (&'a str, State, Severity)>) -> impl Fn(&str, State, Severity) -> bool {
    let mut known: HashMap<&str, (State, Severity)> = HashMap::new();
    for (fingerprint, state, severity) in earlier {
        let worst = known.entry(fingerprint).or_insert((state, severity));
        *worst = (state, severity).max(*worst);
    }
    move |fingerprint, state, severity| known.get(fingerprint).is_none_or(|known| state > known.0 || severity > known.1)
}

impl Report {
    /// Whether an active incident is this severe, and new if there is a baseline. With `since`, one that recovered counts too.
    pub fn reaches(&self, severity: Severity, since: Option<Time>) -> bool {
        self.incidents
            .iter()
            .filter(|incident| incident.new != Some(false) && incident.severity >= severity)
            .any(|incident| incident.state == State::Active || since.is_some() && incident.last_seen >= since)
    }

    /// Whether any file was damaged or refused, so that a clean result cannot be trusted.
    pub fn is_incomplete(&self) -> bool {
        self.gaps.iter().any(|gap| gap.kind != GapKind::Missing)
    }
}
