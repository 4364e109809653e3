//! A Secret, ConfigMap, key or ServiceAccount that is needed and absent. Absence counts only against a whole list.

use super::Seen;
use crate::detect::Observation;
use crate::model::{Form, Kind, Value};
use crate::snapshot::{Pod, PodState, Snapshot};

fn missing(observation: Observation, kind: Kind, name: &str, key: Option<&str>) -> (&'static str, Observation) {
    ("reference-missing", observation.with("missing_kind", kind.as_str()).with("missing_name", name).with("key", key))
}

pub fn of_pod(pod: &Pod, snapshot: &Snapshot, seen: &mut Seen) {
    if pod.state != PodState::Failing
        || !pod.is_setting_up()
        || pod.is_unscheduled()
        || pod.plain_status().contains("Image")
    {
        return;
    }
    let mut needs: Vec<(Kind, &Value)> = Vec::new();
    for volume in pod.object.spec().get("volumes").items() {
        needs.extend([(Kind::Secret, volume.get("secret")), (Kind::ConfigMap, volume.get("configMap"))]);
    }
    for container in &pod.containers {
        needs.extend(container.spec.get("envFrom").items().iter().flat_map(|source| {
            [(Kind::Secret, source.get("secretRef")), (Kind::ConfigMap, source.get("configMapRef"))]
        }));
        let sources = container.spec.get("env").items().iter().map(|variable| variable.get("valueFrom"));
        needs.extend(sources.flat_map(|source| {
            [(Kind::Secret, source.get("secretKeyRef")), (Kind::ConfigMap, source.get("configMapKeyRef"))]
        }));
    }
    let namespace = pod.id().namespace();
    let absent = needs.into_iter().filter(|(_, need)| !need.get("optional").is_true()).find_map(|(kind, need)| {
        let field = need.get("name").or(need.get("secretName"));
        let name = field.str()?;
        let holder = snapshot.find(kind.clone(), namespace, name).filter(|holder| holder.form == Form::Api);
        let key = need.get("key").str().filter(|key| {
            holder.is_some_and(|holder| {
                ["data", "binaryData"].iter().all(|field| holder.body.get(field).get(key).is_null())
            })
        });
        (key.is_some() || snapshot.lacks(kind.clone(), namespace, name)).then_some((kind, name, key, field))
    });
    if let Some((kind, name, key, field)) = absent {
        let text = format!(
            "the pod needs {}{kind} {name}, which the dump's list lacks",
            key.map(|key| format!("the key {key} of ")).unwrap_or_default()
        );
        seen.push(missing(Observation::about(pod.id()).citing(pod.object, field, None, text), kind, name, key));
    }
}

pub fn of_workloads(snapshot: &Snapshot, seen: &mut Seen) {
    let workloads = [Kind::ReplicaSet, Kind::StatefulSet].into_iter().flat_map(|kind| snapshot.live(kind));
    for workload in workloads.filter(|workload| {
        workload.spec().get("replicas").int() > Some(workload.status().get("replicas").int().unwrap_or(0))
    }) {
        let account = workload.spec().at("template.spec.serviceAccountName");
        if let Some(name) =
            account.str().filter(|name| snapshot.lacks(Kind::ServiceAccount, workload.id.namespace(), name))
        {
            let text = format!("its pods run as ServiceAccount {name}, which the dump's list lacks");
            seen.push(missing(
                Observation::about(&workload.id).citing(workload, account, None, text),
                Kind::ServiceAccount,
                name,
                None,
            ));
        }
    }
}
