//! An object or a key that is needed and absent. Absence counts only against a whole list.

use super::Seen;
use crate::detect::Observation;
use crate::graph::{Graph, settings_of};
use crate::model::{Form, Kind, Object};
use crate::snapshot::{Health, Pod, PodState, Snapshot};

fn missing(observation: Observation, kind: &Kind, name: &str, key: Option<&str>) -> (&'static str, Observation) {
    ("reference-missing", observation.with("missing_kind", kind.as_str()).with("missing_name", name).with("key", key))
}

pub fn of_pod(pod: &Pod, snapshot: &Snapshot, seen: &mut Seen) {
    // The kubelet needs them only between scheduling and the start, and a pod that waits for its image has them.
    let is_waiting = pod.state == PodState::Failing && pod.is_setting_up() && !pod.is_unscheduled();
    if !is_waiting || pod.plain_status().contains("Image") {
        return;
    }
    let namespace = pod.id().namespace();
    for (kind, reference) in settings_of(pod.object.spec()) {
        let field = reference.first_of(&["name", "secretName"]);
        let Some(name) = field.str().filter(|_| !reference.get("optional").is_true()) else { continue };
        let holder = snapshot.find(kind.clone(), namespace, name);
        let key = reference.get("key").str().filter(|key| holder.is_some_and(|holder| lacks_key(holder, key)));
        if key.is_some() || snapshot.lacks(kind.clone(), namespace, name) {
            let of_key = key.map(|key| format!("the key {key} of ")).unwrap_or_default();
            let text = format!("the pod needs {of_key}{kind} {name}, which the dump's list lacks");
            return seen.push(missing(
                Observation::about(pod.id()).citing(pod.object, field, None, text),
                &kind,
                name,
                key,
            ));
        }
    }
}

fn lacks_key(holder: &Object, key: &str) -> bool {
    holder.form == Form::Api && ["data", "binaryData"].iter().all(|field| holder.body.get(field).get(key).is_null())
}

/// The API server refuses a pod whose ServiceAccount does not exist, so there is no pod to look at.
pub fn of_workloads(snapshot: &Snapshot, seen: &mut Seen) {
    for workload in snapshot.live(Kind::ReplicaSet).chain(snapshot.live(Kind::StatefulSet)) {
        let pods = workload.status().get("replicas").int().unwrap_or(0);
        let account = workload.spec().at("template.spec.serviceAccountName");
        let Some(name) = account.str().filter(|_| workload.spec().get("replicas").int() > Some(pods)) else { continue };
        if snapshot.lacks(Kind::ServiceAccount, workload.id.namespace(), name) {
            let text = format!("its pods run as ServiceAccount {name}, which the dump's list lacks");
            let observation = Observation::about(&workload.id).citing(workload, account, None, text);
            seen.push(missing(observation, &Kind::ServiceAccount, name, None));
        }
    }
}

/// A custom resource may make what it names, or do without it. So an absence counts only if the resource has failed and
/// either says that name itself, or names another custom resource, such as its issuer, which nothing else would make.
pub fn of_custom_resources(graph: &Graph, seen: &mut Seen) {
    let snapshot = graph.snapshot;
    for object in snapshot.cluster.objects.iter().filter(|object| matches!(object.id.kind, Kind::Other(_))) {
        if snapshot.health(&object.id) != Health::Degraded {
            continue;
        }
        for edge in graph.references(object) {
            let (kind, name) = (&edge.to.kind, &*edge.to.name);
            let is_absent = snapshot.get(&edge.to).is_none();
            let complaint =
                object.conditions().find(|condition| condition.message().is_some_and(|said| said.contains(name)));
            let is_said_to_be = complaint.is_some_and(|condition| condition.to_string().contains("not found"));
            let is_listed = snapshot.cluster.is_listed(kind.clone(), edge.to.namespace());
            let is_custom = matches!(kind, Kind::Other(_)) && object.id.group != "operators.coreos.com";
            if !is_absent || !(is_said_to_be || is_listed && (complaint.is_some() || is_custom)) {
                continue;
            }
            let mut observation = Observation::about(&object.id);
            if let Some(condition) = complaint {
                observation = observation.citing_condition(object, &condition);
            }
            let text = format!("{} {} needs {kind} {name}, which is not in the dump", object.id.kind, object.id.name);
            seen.push(missing(observation.resting_on(edge.source.paraphrase(None, text)), kind, name, None));
        }
    }
}
