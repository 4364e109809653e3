//! The health of any object, in Argo CD's terms: a table by kind, and one generic reading of conditions for the rest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::conventions::is_bad;
use crate::model::{Form, Kind, Object};

/// How an object stood at the capture time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    /// It is as it should be.
    Healthy,
    /// It is not there yet, and may still get there.
    Progressing,
    /// It has failed.
    Degraded,
    /// It was paused on purpose.
    Suspended,
    /// The dump does not tell.
    Unknown,
}

use Health::*;

fn healthy_if(settled: bool) -> Health {
    if settled { Healthy } else { Progressing }
}

/// The available and the wanted pods of a workload.
pub fn replicas(workload: &Object) -> Option<(i64, i64)> {
    let status = |key| workload.status().get(key).int();
    let (available, wanted) = match workload.id.kind {
        Kind::DaemonSet => (
            status("numberAvailable").or(status("numberReady").filter(|_| workload.form != Form::Api)),
            status("desiredNumberScheduled")?,
        ),
        Kind::Job => return None,
        _ => (status("readyReplicas").or(status("availableReplicas")), workload.spec().get("replicas").int()?),
    };
    // The API leaves out a zero; `describe` leaves out the number.
    Some((available.or((workload.form == Form::Api).then_some(0))?, wanted))
}

pub fn of(object: &Object) -> Health {
    let (spec, status) = (object.spec(), object.status());
    let count = |key| status.get(key).int().unwrap_or(0);
    let stale = object.metadata().get("generation").int() > Some(count("observedGeneration"));
    let is_false = |name| object.condition(name).is_some_and(|condition| condition.is_false());
    let reason = |name| object.condition(name).and_then(|condition| condition.reason());
    let wanted = spec.get("replicas").int();
    let filled = replicas(object).map_or(Unknown, |(available, wanted)| healthy_if(available >= wanted));
    match (&*object.id.group, &*object.id.kind) {
        _ if !object.exists() && object.id.kind.resource().is_some_and(|kind| kind.group == &*object.id.group) => {
            Unknown
        }
        _ if object.is_deleted() => Progressing,
        ("apps", "Deployment") if spec.get("paused").is_true() => Suspended,
        ("apps", "Deployment" | "DaemonSet" | "StatefulSet" | "ReplicaSet") if stale => Progressing,
        ("apps", "Deployment") if reason("Progressing") == Some("ProgressDeadlineExceeded") => Degraded,
        ("apps", "Deployment") => {
            let updated = count("updatedReplicas");
            healthy_if(Some(updated) >= wanted && count("replicas") <= updated && count("availableReplicas") >= updated)
        }
        ("apps", "DaemonSet" | "StatefulSet")
            if spec.at("updateStrategy.type").str() == Some("OnDelete")
                && (object.id.kind == Kind::DaemonSet || filled == Healthy) =>
        {
            Healthy
        }
        ("apps", "DaemonSet") if count("updatedNumberScheduled") < count("desiredNumberScheduled") => Progressing,
        ("apps", "StatefulSet") if filled == Healthy => match spec.at("updateStrategy.rollingUpdate.partition").int() {
            Some(partition) => healthy_if(Some(count("updatedReplicas").saturating_add(partition)) >= wanted),
            None => healthy_if(
                status.get("updateRevision") == status.get("currentRevision")
                    || !spec.at("updateStrategy.rollingUpdate").is_null(),
            ),
        },
        ("apps", "ReplicaSet") | ("", "ReplicationController") if object.holds("ReplicaFailure") => Degraded,
        ("apps", "DaemonSet" | "StatefulSet" | "ReplicaSet") | ("", "ReplicationController") => filled,
        ("batch", "Job") if object.holds("Failed") => Degraded,
        ("batch", "Job") if object.holds("Suspended") => Suspended,
        ("batch", "Job") => healthy_if(object.holds("Complete")),
        ("batch", "CronJob") => {
            if spec.get("suspend").is_true() {
                Suspended
            } else {
                Healthy
            }
        }
        ("apps.openshift.io", "DeploymentConfig") if reason("Progressing") == Some("ProgressDeadlineExceeded") => {
            Degraded
        }
        ("apps.openshift.io", "DeploymentConfig") => {
            if wanted > Some(0)
                && is_false("Available")
                && count("availableReplicas") == 0
                && count("unavailableReplicas") > 0
            {
                return Degraded;
            }
            let rolled_out = reason("Progressing") == Some("NewReplicationControllerAvailable");
            healthy_if(wanted == Some(0) || !stale && rolled_out && (count("replicas") == 0 || !is_false("Available")))
        }
        ("serving.knative.dev", _)
            if object.conditions().any(|condition| condition.is_false() && condition.name.ends_with("Ready")) =>
        {
            Degraded
        }
        ("serving.knative.dev", _) => healthy_if(object.holds("Ready")),
        ("", "Node") => match object.condition("Ready") {
            None => Unknown,
            Some(_) if object.conditions().any(|condition| is_bad(&condition)) || !object.holds("Ready") => Degraded,
            Some(_) => {
                if spec.get("unschedulable").is_true() {
                    Suspended
                } else {
                    Healthy
                }
            }
        },
        ("", "Service") => healthy_if(
            spec.get("type").str() != Some("LoadBalancer") || !status.at("loadBalancer.ingress").items().is_empty(),
        ),
        ("networking.k8s.io", "Ingress") => healthy_if(!status.at("loadBalancer.ingress").items().is_empty()),
        ("policy", "PodDisruptionBudget") => {
            if count("currentHealthy") < count("desiredHealthy") {
                Degraded
            } else {
                Healthy
            }
        }
        ("autoscaling", "HorizontalPodAutoscaler") => {
            let failed = object.conditions().any(|condition| {
                condition.is_false()
                    && condition
                        .reason()
                        .is_some_and(|reason| reason.starts_with("Failed") || reason == "InvalidSelector")
            });
            if failed { Degraded } else { healthy_if(object.holds("AbleToScale")) }
        }
        ("certificates.k8s.io", _) if object.holds("Denied") || object.holds("Failed") => Degraded,
        ("certificates.k8s.io", _) => healthy_if(object.holds("Approved")),
        ("config.openshift.io", "ClusterOperator" | "ClusterVersion")
        | ("machineconfiguration.openshift.io", "MachineConfigPool")
            if object.conditions().next().is_some() =>
        {
            let failing = object.holds("Degraded") || object.holds("Failing") || is_false("Available");
            if failing { Degraded } else { healthy_if(!object.holds("Progressing") && !object.holds("Updating")) }
        }
        ("apiregistration.k8s.io", _) if object.conditions().next().is_none() => Progressing,
        ("", "Alert") => Unknown,
        _ => super::conventions::health(object),
    }
}
