//! Gathers from a dump what has no shape to be known by: its names, its ids and the values of its Secrets.

use std::collections::BTreeSet;

use crate::mask::known::KnownValues;
use crate::model::{Kind, Object, Text};
use crate::report::{Cluster, Report};
use crate::snapshot::Snapshot;

/// The labels by which installers mark nodes and machines with their cluster's name.
const CLUSTER_LABELS: [&str; 4] = [
    "machine.openshift.io/cluster-api-cluster",
    "cluster.x-k8s.io/cluster-name",
    "alpha.eksctl.io/cluster-name",
    "kubernetes.azure.com/cluster",
];

/// What identifies one cluster, or must not be shown of it.
#[derive(Clone, Debug, Default)]
pub struct Identifiers {
    pub(super) inputs: Vec<Text>,
    pub(super) nodes: Vec<Text>,
    /// The cluster's names: OpenShift's infrastructure name, or what an installer called it.
    pub(super) clusters: BTreeSet<String>,
    /// The domains under which its API is served.
    pub(super) domains: BTreeSet<String>,
    /// The ids of the cluster and its machines.
    pub(super) ids: BTreeSet<String>,
    /// Cloud projects and resource groups.
    pub(super) projects: BTreeSet<String>,
    /// Each node's `providerID`.
    pub(super) providers: BTreeSet<String>,
    /// These keep their names, so a word in one is an ordinary word.
    pub(super) namespaces: BTreeSet<Text>,
    pub(super) secrets: KnownValues,
}

impl Identifiers {
    pub fn of(snapshot: &Snapshot, report: &Report) -> Identifiers {
        let mut found = Identifiers {
            inputs: report.inputs.clone(),
            nodes: report.cluster.nodes.clone(),
            ids: report.cluster.id.iter().map(Text::to_string).collect(),
            secrets: secrets_of(snapshot, &report.cluster),
            ..Identifiers::default()
        };
        // Objects are in order, so those of one namespace mostly stand together.
        for same in snapshot.cluster.objects.chunk_by(|a, b| a.id.namespace == b.id.namespace) {
            found.namespaces.extend(same[0].id.namespace.clone());
        }
        if let Some(system) = snapshot.find(Kind::Namespace, None, "kube-system") {
            found.ids.extend(system.metadata().get("uid").str().map(String::from));
        }
        for machine in snapshot.of_kind(Kind::Node).iter().chain(snapshot.of_kind(Kind::Machine)) {
            found.add_machine(machine);
        }
        for infrastructure in snapshot.of_kind(Kind::named("Infrastructure")) {
            found.add_infrastructure(infrastructure);
        }
        found
    }

    fn add_machine(&mut self, machine: &Object) {
        self.providers.extend(machine.spec().get("providerID").str().map(String::from));
        for label in CLUSTER_LABELS {
            self.clusters.extend(machine.labels().get(label).str().map(String::from));
        }
        for id in ["machineID", "systemUUID"] {
            self.ids.extend(machine.status().get("nodeInfo").get(id).str().map(String::from));
        }
    }

    fn add_infrastructure(&mut self, infrastructure: &Object) {
        let status = infrastructure.status();
        if let Some(name) = status.get("infrastructureName").str() {
            // It is the cluster's name and a random suffix.
            self.clusters.insert(name.to_owned());
            self.clusters.extend(name.rsplit_once('-').map(|(cluster, _)| cluster.to_owned()));
        }
        let domain = status.get("apiServerURL").str().and_then(|url| url.strip_prefix("https://api."));
        self.domains.extend(domain.and_then(|rest| rest.split([':', '/']).next()).map(String::from));
        for (_, platform) in status.get("platformStatus").entries() {
            for field in ["projectID", "resourceGroupName", "networkResourceGroupName"] {
                self.projects.extend(platform.get(field).str().map(String::from));
            }
        }
    }

    /// Those of both sides of a diff.
    pub fn union(&self, other: &Identifiers) -> Identifiers {
        Identifiers {
            inputs: [&self.inputs[..], &other.inputs].concat(),
            nodes: [&self.nodes[..], &other.nodes].concat(),
            clusters: &self.clusters | &other.clusters,
            domains: &self.domains | &other.domains,
            ids: &self.ids | &other.ids,
            projects: &self.projects | &other.projects,
            providers: &self.providers | &other.providers,
            namespaces: &self.namespaces | &other.namespaces,
            secrets: self.secrets.union(&other.secrets),
        }
    }
}

pub(super) fn secrets_of(snapshot: &Snapshot, cluster: &Cluster) -> KnownValues {
    KnownValues::new(&snapshot.cluster.secret_values, names_in(snapshot, cluster))
}

/// What a report calls things by.
fn names_in<'a>(snapshot: &'a Snapshot, cluster: &'a Cluster) -> impl Iterator<Item = &'a str> {
    let objects = snapshot.cluster.objects.iter().flat_map(|object| [Some(&*object.id.name), object.id.namespace()]);
    let containers = snapshot.pods.iter().flat_map(|pod| &pod.containers);
    let containers = containers.flat_map(|container| [Some(container.name), container.image()]);
    let cluster = cluster.nodes.iter().chain(&cluster.id).map(Text::as_str);
    objects.chain(containers).flatten().chain(cluster)
}
