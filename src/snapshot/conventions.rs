//! The health of a kind that we do not know, read by the conventions that most controllers follow.

use super::Health::{self, *};
use crate::model::{Condition, Kind, Object, Value};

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
    "unreachable",
    "exceeded",
    "notfound",
];
/// The endings of conditions that should be true.
const GOOD: [&str; 16] = [
    "Ready",
    "Available",
    "Healthy",
    "Succeeded",
    "Success",
    "Established",
    "Synced",
    "Synchronized",
    "Accepted",
    "Programmed",
    "Admitted",
    "Reconciled",
    "Complete",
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
    "initializing",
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
    "rolling",
    "preparing",
    "migrating",
    "stopping",
    "promoting",
    "finali",
    "scheduled",
    "notready",
    "not_ready",
    "isnotready",
    "notcomplete",
    "notreconciled",
    "notall",
];
const PAUSED: &[&str] = &["paused", "suspended", "stopped", "hibernat"];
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

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    words.iter().any(|word| text.contains(word))
}

fn should_hold(name: &str) -> bool {
    GOOD.iter().any(|ending| name.ends_with(ending)) && !name.starts_with("Not") && !name.starts_with("Partially")
}

/// Whether a condition says that something is wrong. Polarity differs: `Degraded` is bad when true, `Ready` when false.
pub fn is_bad(condition: &Condition) -> bool {
    match condition.status {
        Some("True") | None => {
            ["NotReady", "PartiallyReady"].contains(&condition.name)
                || !condition.name.starts_with("No") && !should_hold(condition.name) && mentions(condition.name, BAD)
        }
        Some("False") => GOOD.contains(&condition.name),
        Some(_) => false,
    }
}

fn worst(all: impl Iterator<Item = Health>) -> Option<Health> {
    all.max_by_key(|health| [Healthy, Progressing, Degraded, Suspended].iter().position(|known| known == health))
}

/// What a one-word state such as a phase means.
fn of_word(word: &str) -> Option<Health> {
    match word.to_ascii_lowercase().as_str() {
        word if word.contains(' ') => None,
        word if mentions(word, BAD) || ["lost", "red", "noncompliant", "aborted", "canceled"].contains(&word) => {
            Some(Degraded)
        }
        word if mentions(word, PAUSED) => Some(Suspended),
        word if mentions(word, UNDER_WAY) || word == "yellow" => Some(Progressing),
        word => WELL.iter().any(|well| word == *well || word.ends_with(well) && word.len() > 12).then_some(Healthy),
    }
}

fn of_condition(condition: &Condition) -> Option<Health> {
    let (name, reason) = (condition.name, condition.reason().unwrap_or_default());
    let (failed, under_way) = (mentions(reason, BAD), mentions(reason, UNDER_WAY));
    Some(match condition.status {
        Some("True") if mentions(name, PAUSED) => Suspended,
        Some("False") if should_hold(name) && mentions(reason, PAUSED) => Suspended,
        _ if is_bad(condition) => {
            if under_way && !failed {
                Progressing
            } else {
                Degraded
            }
        }
        Some("True") if should_hold(name) => Healthy,
        Some("True") => {
            return (name.ends_with("ing") && name != "Progressing" && mentions(name, UNDER_WAY))
                .then_some(Progressing);
        }
        _ if failed && (should_hold(name) || name.ends_with("ed") && !mentions(name, BAD) || name == "Progressing") => {
            Degraded
        }
        _ if should_hold(name) || name.ends_with("Completed") && under_way => Progressing,
        _ => return None,
    })
}

/// What the state words, flags and counts of a status say, at this level or, failing that, the next ones.
fn of_fields(status: &Value, levels: usize) -> Option<Health> {
    let of_field = |(key, value): &(crate::model::Key, Value)| {
        let key = key.to_ascii_lowercase();
        match value {
            _ if key.starts_with("desired") || key.starts_with("last") || key == "conditions" => None,
            Value::Bool(ready) if key == "ready" || key == "readytouse" => {
                Some(if *ready { Healthy } else { Progressing })
            }
            Value::Map(fields) if key == "error" && !fields.is_empty() => Some(Degraded),
            Value::Str(word)
                if ["state", "status", "phase", "health", "compliant"].iter().any(|ending| key.ends_with(ending)) =>
            {
                of_word(word)
            }
            _ => None,
        }
    };
    let inner = || {
        worst(
            status
                .entries()
                .iter()
                .filter(|(key, _)| key != "conditions" && levels > 0)
                .filter_map(|(_, value)| of_fields(value, levels - 1)),
        )
    };
    worst(status.entries().iter().filter_map(of_field)).or_else(inner)
}

pub fn health(object: &Object) -> Health {
    let (spec, status) = (object.spec(), object.status());
    let paused = |part: &Value| ["paused", "suspend", "suspended"].iter().any(|key| part.get(key).is_true());
    if paused(spec) || paused(spec.get("updateStrategy")) || paused(spec.at("updateStrategy.rollingUpdate")) {
        return Suspended;
    }
    // The Gateway API keeps conditions for each parent, ancestor or listener.
    let parts =
        ["parents", "ancestors", "listeners"].into_iter().flat_map(|key| status.get(key).items()).chain([status]);
    let all: Vec<&Value> = parts.flat_map(|part| part.get("conditions").items()).collect();
    let behind = |part: &Value| {
        part.get("observedGeneration")
            .int()
            .is_some_and(|observed| Some(observed) < object.metadata().get("generation").int())
    };
    if behind(status) || !all.is_empty() && all.iter().all(|fields| behind(fields)) {
        return Progressing;
    }
    let conditions = || all.iter().filter_map(|fields| Condition::new(fields));
    // Once the controller itself says Ready, only a plain contradiction counts.
    let ready = object.holds("Ready") || object.holds("Available");
    let decisive = |condition: &Condition| {
        !ready
            || should_hold(condition.name) && condition.is_false()
            || ["Ready", "Available", "Degraded", "Stalled", "Failed", "Paused", "Suspended", "Progressing"]
                .contains(&condition.name)
    };
    let by_conditions = worst(conditions().filter(decisive).filter_map(|condition| of_condition(&condition)));
    let by_fields = of_fields(status, if by_conditions.is_some() { 0 } else { 3 });
    let available = status.get("readyReplicas").or(status.get("numberReady")).int();
    let by_count = available
        .zip(spec.get("replicas").or(status.get("desiredNumberScheduled")).int())
        .map(|(available, wanted)| if available >= wanted { Healthy } else { Progressing });
    let unexplained =
        || conditions().all(|condition| !is_bad(&condition) || condition.is_false() && condition.reason().is_none());
    match worst([by_conditions, by_fields, by_count].into_iter().flatten()) {
        // Not ready, for no reason, while its phase says that it is on its way.
        Some(Degraded) if by_fields == Some(Progressing) && unexplained() => Progressing,
        Some(Degraded) if ready && by_conditions == Some(Healthy) => Progressing,
        Some(health) => health,
        None if conditions().any(|condition| condition.is_true() && condition.name.ends_with("ed")) => Healthy,
        // A custom resource that has no verdict yet awaits its controller.
        None if object.id.group.contains('.')
            && !object.id.group.ends_with("openshift.io")
            && (!spec.is_null() || !status.is_null()) =>
        {
            Progressing
        }
        None => Unknown,
    }
}

/// Whether [`health`] has nothing to go on but the lack of a verdict.
pub fn is_silent(object: &Object) -> bool {
    object.id.group.contains('.')
        && object.conditions().next().is_none()
        && of_fields(object.status(), 3).is_none()
        && !object.is_deleted()
        && object.id.kind != Kind::Ingress
}
