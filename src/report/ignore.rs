//! Incidents that the settings set aside, each with its reason.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ignored, Incident, Report};
use crate::model::{Kind, Ref, State, Text, Time};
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
    /// The kind of its subject, or of the workload that it affects.
    pub kind: Option<String>,
    /// Its fingerprint, as reports give it.
    pub fingerprint: Option<String>,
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
            [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::CronJob, Kind::DeploymentConfig]
                .contains(&id.kind)
        });
        let only_workload = workloads.next().filter(|_| workloads.next().is_none());
        fits(&self.rule, &incident.rule)
            && in_namespace
            && fits(&self.fingerprint, &incident.fingerprint)
            && only_workload
                .into_iter()
                .chain([&incident.subject])
                .any(|id| fits(&self.name, &id.name) && self.is_of(&id.kind))
    }

    /// A kind may be written as kubectl takes it.
    fn is_of(&self, kind: &Kind) -> bool {
        let Some(word) = &self.kind else { return true };
        Kind::by_word(word) == Some(kind) || id_matches(&word.to_lowercase(), &kind.to_lowercase())
    }
}

/// Moves the incidents that an ignore covers from `incidents` to `ignored`.
pub fn apply(ignores: &[Ignore], report: &mut Report) {
    for incident in std::mem::take(&mut report.incidents) {
        let Some(ignore) = ignores.iter().find(|ignore| ignore.covers(&incident)) else {
            report.incidents.push(incident);
            continue;
        };
        let Incident { rule, title, subject, state, trace, .. } = incident;
        if state == State::Active {
            report.view.ignored.push(trace);
        }
        report.ignored.push(Ignored { rule, title, subject, reason: Text::new(&ignore.reason) });
    }
}
