//! The health of any object, in Argo CD's terms: a table by kind, and one generic reading of conditions for the rest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Condition, Form, Object};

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
    let (available, wanted) = match &*workload.id.kind {
        "DaemonSet" => (status("numberAvailable").or(status("numberReady")), status("desiredNumberScheduled")?),
        "Job" => return None,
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
        _ if !object.exists()
            && crate::model::kinds::by_name(&object.id.kind).is_some_and(|kind| kind.group == &*object.id.group) =>
        {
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
                && (object.id.kind == "DaemonSet" || filled == Healthy) =>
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
        ("batch", "Job") => healthy_if(object.holds("Complete") || object.condition("Suspended").is_some()),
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
            let rolled_out =
                reason("Progressing") == Some("NewReplicationControllerAvailable") && object.holds("Available");
            healthy_if(!stale && (rolled_out || wanted == Some(0)))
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
        ("", "Alert") => Unknown,
        _ => generic(object),
    }
}

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    words.iter().any(|word| text.contains(word))
}

const BAD: &[&str] = &[
    "degraded",
    "fail",
    "error",
    "stalled",
    "invalid",
    "unhealthy",
    "pressure",
    "unavailable",
    "denied",
    "rejected",
    "deadlock",
    "terminal",
];
const GOOD: [&str; 15] = [
    "Ready",
    "Available",
    "Healthy",
    "Succeeded",
    "Established",
    "Synced",
    "Accepted",
    "Programmed",
    "Admitted",
    "Reconciled",
    "Complete",
    "Completed",
    "Deployed",
    "Valid",
    "ResolvedRefs",
];
const UNDER_WAY: &[&str] = &[
    "progress",
    "pending",
    "creating",
    "updating",
    "provisioning",
    "reconciling",
    "initializ",
    "waiting",
    "starting",
    "deploying",
    "installing",
    "upgrading",
    "scaling",
    "deleting",
    "terminating",
    "issuing",
    "applying",
    "restarting",
    "rolling",
    "preparing",
    "migrating",
];

/// Whether a condition says that something is wrong. Polarity differs: `Degraded` is bad when true, `Ready` when false.
pub fn is_bad(condition: &Condition) -> bool {
    match condition.status {
        Some("True") | None => mentions(condition.name, BAD) && !condition.name.starts_with("No"),
        Some("False") => GOOD.contains(&condition.name),
        Some(_) => false,
    }
}

/// What a one-word state such as a phase means.
fn of_word(word: &str) -> Option<Health> {
    const WELL: [&str; 22] = [
        "ready",
        "running",
        "active",
        "healthy",
        "available",
        "bound",
        "succeeded",
        "success",
        "successful",
        "completed",
        "complete",
        "deployed",
        "provisioned",
        "green",
        "valid",
        "accepted",
        "established",
        "compliant",
        "ok",
        "stable",
        "created",
        "released",
    ];
    match word.to_ascii_lowercase().as_str() {
        word if mentions(word, BAD) || ["lost", "red", "noncompliant", "aborted"].contains(&word) => Some(Degraded),
        word if mentions(word, &["paused", "suspended", "stopped", "hibernat"]) => Some(Suspended),
        word if mentions(word, UNDER_WAY) || word == "yellow" => Some(Progressing),
        word => WELL.contains(&word).then_some(Healthy),
    }
}

fn generic(object: &Object) -> Health {
    let (spec, status) = (object.spec(), object.status());
    let paused = ["paused", "suspend", "suspended"].iter().any(|key| spec.get(key).is_true());
    if paused
        || object
            .conditions()
            .any(|condition| condition.is_true() && mentions(condition.name, &["paused", "suspended"]))
    {
        return Suspended;
    }
    let behind = |observed: Option<i64>| observed.is_some() && observed < object.metadata().get("generation").int();
    let main = ["Ready", "Available", "Healthy", "Succeeded"].into_iter().find_map(|name| object.condition(name));
    let main_fields =
        status.get("conditions").items().iter().find(|fields| fields.get("type").str() == main.map(|main| main.name));
    if behind(status.get("observedGeneration").int())
        || behind(main_fields.and_then(|fields| fields.get("observedGeneration").int()))
    {
        return Progressing;
    }
    let words = ["health", "phase", "state", "status", "currentStatus", "compliant"]
        .into_iter()
        .filter_map(|key| status.get(key).str());
    let by_word = words
        .filter_map(of_word)
        .max_by_key(|health| [Healthy, Progressing, Suspended, Degraded].iter().position(|known| known == health));
    let under_way = |condition: &Condition| {
        condition.reason().is_some_and(|reason| mentions(reason, UNDER_WAY) && !mentions(reason, BAD))
    };
    let busy = object
        .conditions()
        .any(|condition| condition.is_true() && mentions(condition.name, UNDER_WAY) && !condition.name.ends_with("ed"));
    let well = main.is_some_and(|main| main.is_true());
    let decisive =
        |condition: &Condition| !well || ["Degraded", "Stalled", "Failed", "Synced"].contains(&condition.name);
    let mut bad = object
        .conditions()
        .filter(|condition| is_bad(condition) && decisive(condition) && !under_way(condition))
        .peekable();
    match by_word {
        Some(health @ (Degraded | Suspended)) => health,
        _ if bad.peek().is_some()
            && bad.any(|condition| {
                !condition.is_false()
                    || condition.reason().is_some_and(|reason| mentions(reason, BAD))
                    || !busy && by_word.is_none()
            }) =>
        {
            Degraded
        }
        Some(Progressing) => Progressing,
        _ if main.is_some() => healthy_if(well),
        Some(health) => health,
        None if busy || object.conditions().any(|condition| is_bad(&condition)) => Progressing,
        None if object.conditions().any(|condition| condition.is_true()) => Healthy,
        // A custom resource with no status awaits its controller. Built-in kinds that never have one are simply there.
        None if status.entries().is_empty()
            && !spec.is_null()
            && object.id.group.contains('.')
            && !object.id.group.ends_with("k8s.io")
            && !object.id.group.ends_with("openshift.io") =>
        {
            Progressing
        }
        None => Unknown,
    }
}
