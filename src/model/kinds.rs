//! The kinds that kubectl and collectors name without saying their group.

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
    let (word, group) = word.split_once('.').unwrap_or((word, ""));
    let word = word.to_ascii_lowercase().replace(['-', '_'], "");
    let singulars = [Some(word.clone()), word.strip_suffix("ies").map(|stem| format!("{stem}y"))];
    let stems = [word.strip_suffix('s'), word.strip_suffix("es")];
    let spellings = || singulars.iter().flatten().map(String::as_str).chain(stems.into_iter().flatten());
    KINDS.iter().filter(|kind| ["", "extensions", kind.group].contains(&group)).find(|kind| {
        spellings()
            .any(|spelling| kind.name.eq_ignore_ascii_case(spelling) || !spelling.is_empty() && kind.short == spelling)
    })
}

/// Kinds that run pods from a template.
pub const WORKLOADS: [&str; 7] =
    ["Deployment", "StatefulSet", "DaemonSet", "DeploymentConfig", "Job", "ReplicaSet", "ReplicationController"];
