//! The columns of `kubectl get`. The API server computes them, so no dump holds them but as a table that someone pasted.

mod cluster;
mod defined;
mod network;
mod openshift;
mod row;
mod storage;
mod workloads;

use rayon::prelude::*;

use crate::commands::resource::Resource;
use crate::commands::shown::Masker;
use crate::model::{Kind, Object, Text};
use crate::snapshot::Snapshot;
use row::Row;

/// The columns beside a kind's own.
#[derive(Clone, Copy, Default)]
pub struct Layout<'a> {
    pub has_namespace: bool,
    /// Each name has its kind before it.
    pub has_kind: bool,
    pub is_wide: bool,
    pub label_columns: &'a [String],
    pub has_labels: bool,
}

type Printer = fn(&mut Row);

/// The kinds whose columns take more than looking fields up.
fn printer(resource: &Resource) -> Option<Printer> {
    let group = if resource.is_well_known() { "" } else { &*resource.group };
    Some(match (&*resource.kind, group) {
        _ if !resource.is_well_known() && group.is_empty() => return None,
        ("Pod", "") => workloads::pod,
        ("Deployment", "") => workloads::deployment,
        ("ReplicaSet" | "ReplicationController", "") => workloads::replica_set,
        ("StatefulSet", "") => workloads::stateful_set,
        ("DaemonSet", "") => workloads::daemon_set,
        ("Job", "") => workloads::job,
        ("CronJob", "") => workloads::cron_job,
        ("HorizontalPodAutoscaler", "") => workloads::autoscaler,
        ("PodDisruptionBudget", "") => workloads::budget,
        ("ControllerRevision", "apps") => workloads::revision,
        ("Service", "") => network::service,
        ("Endpoints", "") => network::endpoints,
        ("EndpointSlice", "") => network::endpoint_slice,
        ("Ingress", "") => network::ingress,
        ("IngressClass", "networking.k8s.io") => network::ingress_class,
        ("NetworkPolicy", "") => network::policy,
        ("PersistentVolume", "") => storage::volume,
        ("PersistentVolumeClaim", "") => storage::claim,
        ("StorageClass", "") => storage::class,
        ("CSINode", "storage.k8s.io") => storage::csi_node,
        ("CSIDriver", "storage.k8s.io") => storage::csi_driver,
        ("Node", "") => cluster::node,
        ("Event", "") => cluster::event,
        ("Secret" | "ConfigMap", "") => cluster::data,
        ("ServiceAccount", "") => cluster::service_account,
        ("ResourceQuota", "") => cluster::quota,
        ("RoleBinding", "") | ("ClusterRoleBinding", "rbac.authorization.k8s.io") => cluster::binding,
        ("APIService", "") => cluster::api_service,
        ("CertificateSigningRequest", "") => cluster::signing_request,
        ("ValidatingWebhookConfiguration" | "MutatingWebhookConfiguration", "") => cluster::webhooks,
        ("PriorityClass", "scheduling.k8s.io") => cluster::priority_class,
        ("ClusterOperator", "") => openshift::operator,
        ("Route", "") => openshift::route,
        ("DeploymentConfig", "") => openshift::deployment_config,
        _ => return None,
    })
}

/// The headings, and then a row for each object.
pub fn rows(
    resource: &Resource,
    objects: &[&Object],
    layout: Layout,
    snapshot: &Snapshot,
    masker: &Masker,
) -> Vec<Vec<String>> {
    let printer = printer(resource);
    let defined = defined::columns(resource, objects, snapshot);
    let prefix = if layout.has_kind { resource.qualified() + "/" } else { String::new() };
    let row_of = |object: &&Object| {
        let mut row = Row::new(object, snapshot, masker, layout.is_wide);
        if layout.has_namespace {
            row.add_name("NAMESPACE", object.id.namespace().unwrap_or(row::UNKNOWN).to_owned());
        }
        if !resource.is(Kind::Event) {
            row.add_name("NAME", format!("{prefix}{}", object.id.name));
        }
        match printer {
            Some(print) => print(&mut row),
            None => defined::print(&defined, &mut row),
        }
        if layout.has_labels || !layout.label_columns.is_empty() {
            add_labels(&mut row, layout);
        }
        row.cells
    };
    let rows: Vec<_> = objects.par_iter().map(row_of).collect();
    let headings = rows.first().into_iter().flatten().map(|(heading, _)| Text::name(heading).to_string()).collect();
    let cells = rows.into_iter().map(|row| row.into_iter().map(|(_, cell)| cell).collect());
    std::iter::once(headings).chain(cells).collect()
}

fn add_labels(row: &mut Row, layout: Layout) {
    let labels = row.masker.field(row.object, "metadata.labels");
    let shown = |value: &serde_json::Value| super::jsonpath::plain(value);
    for key in layout.label_columns {
        let heading = key.rsplit('/').next().unwrap_or(key).to_uppercase();
        row.add(heading, labels.get(key).map(shown).unwrap_or_default());
    }
    if layout.has_labels {
        let pairs = labels.as_object().into_iter().flatten().map(|(key, value)| format!("{key}={}", shown(value)));
        row.add("LABELS", row.or_none(pairs.collect::<Vec<_>>().join(",")));
    }
}
