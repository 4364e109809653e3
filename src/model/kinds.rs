//! The kinds that kubectl and collectors name without saying their group.

use std::sync::LazyLock;

pub struct Kind {
    pub name: &'static str,
    pub group: &'static str,
    pub namespaced: bool,
    short: &'static str,
}

const fn namespaced(name: &'static str, group: &'static str, short: &'static str) -> Kind {
    Kind { name, group, namespaced: true, short }
}

const fn global(name: &'static str, group: &'static str, short: &'static str) -> Kind {
    Kind { name, group, namespaced: false, short }
}

static KINDS: &[Kind] = &[
    namespaced("Pod", "", "po"),
    namespaced("Event", "", "ev"),
    namespaced("Service", "", "svc"),
    namespaced("Endpoints", "", "ep"),
    namespaced("ConfigMap", "", "cm"),
    namespaced("Secret", "", ""),
    namespaced("ServiceAccount", "", "sa"),
    namespaced("PersistentVolumeClaim", "", "pvc"),
    namespaced("ResourceQuota", "", "quota"),
    namespaced("LimitRange", "", "limits"),
    namespaced("ReplicationController", "", "rc"),
    namespaced("Deployment", "apps", "deploy"),
    namespaced("ReplicaSet", "apps", "rs"),
    namespaced("StatefulSet", "apps", "sts"),
    namespaced("DaemonSet", "apps", "ds"),
    namespaced("Job", "batch", ""),
    namespaced("CronJob", "batch", "cj"),
    namespaced("HorizontalPodAutoscaler", "autoscaling", "hpa"),
    namespaced("PodDisruptionBudget", "policy", "pdb"),
    namespaced("Ingress", "networking.k8s.io", "ing"),
    namespaced("NetworkPolicy", "networking.k8s.io", "netpol"),
    namespaced("EndpointSlice", "discovery.k8s.io", ""),
    namespaced("Lease", "coordination.k8s.io", ""),
    namespaced("Role", "rbac.authorization.k8s.io", ""),
    namespaced("RoleBinding", "rbac.authorization.k8s.io", ""),
    namespaced("DeploymentConfig", "apps.openshift.io", "dc"),
    namespaced("Route", "route.openshift.io", ""),
    namespaced("Machine", "machine.openshift.io", ""),
    namespaced("MachineSet", "machine.openshift.io", ""),
    global("Node", "", "no"),
    global("Namespace", "", "ns"),
    global("PersistentVolume", "", "pv"),
    global("StorageClass", "storage.k8s.io", "sc"),
    global("VolumeAttachment", "storage.k8s.io", ""),
    global("APIService", "apiregistration.k8s.io", ""),
    global("CustomResourceDefinition", "apiextensions.k8s.io", "crd"),
    global("CertificateSigningRequest", "certificates.k8s.io", "csr"),
    global("ClusterOperator", "config.openshift.io", "co"),
    global("ClusterVersion", "config.openshift.io", ""),
    global("MachineConfigPool", "machineconfiguration.openshift.io", "mcp"),
];

pub fn by_name(name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.name == name)
}

/// The kind that a word stands for, in any of kubectl's spellings: `po`, `Pods`, `deployment.apps`.
pub fn by_word(word: &str) -> Option<&'static Kind> {
    static SPELLINGS: LazyLock<foldhash::HashMap<String, &Kind>> = LazyLock::new(|| {
        let spellings = |kind: &'static Kind| {
            let stems =
                [kind.name.to_ascii_lowercase(), kind.short.to_owned()].into_iter().filter(|stem| !stem.is_empty());
            let forms = stems.flat_map(|stem| {
                let plural = stem.strip_suffix('y').map_or(format!("{stem}es"), |start| format!("{start}ies"));
                [format!("{stem}s"), plural, stem]
            });
            forms.map(move |form| (form, kind))
        };
        // Where two kinds share a spelling, the first in the table has it.
        KINDS.iter().rev().flat_map(spellings).collect()
    });
    let (word, group) = word.split_once('.').unwrap_or((word, ""));
    let kind = SPELLINGS.get(&word.to_ascii_lowercase().replace(['-', '_'], ""))?;
    ["", "extensions", kind.group].contains(&group).then_some(kind)
}

/// Kinds that run pods from a template.
pub const WORKLOADS: [&str; 7] =
    ["Deployment", "StatefulSet", "DaemonSet", "DeploymentConfig", "Job", "ReplicaSet", "ReplicationController"];
