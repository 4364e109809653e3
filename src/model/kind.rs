//! The kind of an object, and what kubectl and collectors leave unsaid about the well-known ones.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Ref, Text};

/// How the API serves a well-known kind.
#[derive(Clone, Copy)]
pub(crate) struct Resource {
    pub group: &'static str,
    pub namespaced: bool,
    pub short_name: &'static str,
}

const fn namespaced(group: &'static str, short_name: &'static str) -> Resource {
    Resource { group, namespaced: true, short_name }
}

const fn global(group: &'static str, short_name: &'static str) -> Resource {
    Resource { group, namespaced: false, short_name }
}

macro_rules! kinds {
    ($($name:ident: $resource:expr,)*) => {
        /// The kind of an object. It reads as its name, such as `Pod`, and is ordered by that.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("`", stringify!($name), "`.")] $name,)*
            /// Any other kind, such as a custom resource's.
            Other(Text),
        }

        impl Kind {
            const KNOWN: &[Kind] = &[$(Kind::$name,)*];

            /// The kind of exactly this name.
            pub fn named(name: &str) -> Kind {
                match name {
                    $(stringify!($name) => Kind::$name,)*
                    _ => Kind::Other(Text::name(name)),
                }
            }

            /// Its name.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Kind::$name => stringify!($name),)*
                    Kind::Other(name) => name,
                }
            }

            pub(crate) fn resource(&self) -> Option<Resource> {
                match self {
                    $(Kind::$name => $resource,)*
                    Kind::Other(_) => None,
                }
            }
        }
    };
}

kinds! {
    Pod: Some(namespaced("", "po")),
    Event: Some(namespaced("", "ev")),
    Service: Some(namespaced("", "svc")),
    Endpoints: Some(namespaced("", "ep")),
    ConfigMap: Some(namespaced("", "cm")),
    Secret: Some(namespaced("", "")),
    ServiceAccount: Some(namespaced("", "sa")),
    PersistentVolumeClaim: Some(namespaced("", "pvc")),
    ResourceQuota: Some(namespaced("", "quota")),
    LimitRange: Some(namespaced("", "limits")),
    ReplicationController: Some(namespaced("", "rc")),
    Deployment: Some(namespaced("apps", "deploy")),
    ReplicaSet: Some(namespaced("apps", "rs")),
    StatefulSet: Some(namespaced("apps", "sts")),
    DaemonSet: Some(namespaced("apps", "ds")),
    Job: Some(namespaced("batch", "")),
    CronJob: Some(namespaced("batch", "cj")),
    HorizontalPodAutoscaler: Some(namespaced("autoscaling", "hpa")),
    PodDisruptionBudget: Some(namespaced("policy", "pdb")),
    Ingress: Some(namespaced("networking.k8s.io", "ing")),
    NetworkPolicy: Some(namespaced("networking.k8s.io", "netpol")),
    EndpointSlice: Some(namespaced("discovery.k8s.io", "")),
    Lease: Some(namespaced("coordination.k8s.io", "")),
    Role: Some(namespaced("rbac.authorization.k8s.io", "")),
    RoleBinding: Some(namespaced("rbac.authorization.k8s.io", "")),
    DeploymentConfig: Some(namespaced("apps.openshift.io", "dc")),
    Route: Some(namespaced("route.openshift.io", "")),
    Machine: Some(namespaced("machine.openshift.io", "")),
    MachineSet: Some(namespaced("machine.openshift.io", "")),
    Node: Some(global("", "no")),
    Namespace: Some(global("", "ns")),
    PersistentVolume: Some(global("", "pv")),
    StorageClass: Some(global("storage.k8s.io", "sc")),
    VolumeAttachment: Some(global("storage.k8s.io", "")),
    APIService: Some(global("apiregistration.k8s.io", "")),
    CustomResourceDefinition: Some(global("apiextensions.k8s.io", "crd")),
    CertificateSigningRequest: Some(global("certificates.k8s.io", "csr")),
    ClusterOperator: Some(global("config.openshift.io", "co")),
    ClusterVersion: Some(global("config.openshift.io", "")),
    MachineConfigPool: Some(global("machineconfiguration.openshift.io", "mcp")),
    ValidatingWebhookConfiguration: Some(global("admissionregistration.k8s.io", "")),
    MutatingWebhookConfiguration: Some(global("admissionregistration.k8s.io", "")),
    // These are ours: a log with no owner, and what a must-gather records beside the API's objects.
    File: None,
    Alert: None,
    EtcdMember: None,
    EtcdAlarm: None,
}

impl Kind {
    /// The kinds that run pods from a template.
    pub(crate) const WORKLOADS: [Kind; 7] = [
        Kind::Deployment,
        Kind::StatefulSet,
        Kind::DaemonSet,
        Kind::DeploymentConfig,
        Kind::Job,
        Kind::ReplicaSet,
        Kind::ReplicationController,
    ];

    /// The workloads that people make themselves, and whose pods are meant to keep running.
    pub(crate) const LONG_RUNNING: [Kind; 4] =
        [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::DeploymentConfig];

    pub(crate) fn is_workload(&self) -> bool {
        Kind::WORKLOADS.contains(self)
    }

    /// The kind that a word stands for, in any of kubectl's spellings: `po`, `Pods`, `deployment.apps`.
    pub(crate) fn by_word(word: &str) -> Option<&'static Kind> {
        static SPELLINGS: LazyLock<foldhash::HashMap<String, &Kind>> = LazyLock::new(|| {
            let mut spellings = foldhash::HashMap::default();
            for kind in Kind::KNOWN {
                for spelling in kind.spellings() {
                    // Where two kinds share a spelling, the first in the table has it.
                    spellings.entry(spelling).or_insert(kind);
                }
            }
            spellings
        });
        let (word, group) = word.split_once('.').unwrap_or((word, ""));
        let kind = *SPELLINGS.get(&word.to_ascii_lowercase().replace(['-', '_'], ""))?;
        ["", "extensions", kind.resource()?.group].contains(&group).then_some(kind)
    }

    /// A word in lower case, after each plural that it might have.
    pub(crate) fn with_plurals(stem: String) -> [String; 3] {
        let plural = stem.strip_suffix('y').map_or(format!("{stem}es"), |start| format!("{start}ies"));
        [format!("{stem}s"), plural, stem]
    }

    fn spellings(&self) -> Vec<String> {
        let Some(resource) = self.resource() else { return Vec::new() };
        let mut spellings = Vec::new();
        for stem in [self.to_ascii_lowercase(), resource.short_name.to_owned()] {
            if !stem.is_empty() {
                spellings.extend(Kind::with_plurals(stem));
            }
        }
        spellings
    }
}

/// The kinds that a command asks about, as far as they can be told before the dump's own definitions are read.
#[derive(Clone, Debug, Default)]
pub struct Kinds {
    pub known: Vec<Kind>,
    /// Every kind that is not a well-known one.
    pub custom: bool,
}

impl Kinds {
    pub fn holds(&self, id: &Ref) -> bool {
        if id.is_well_known() { self.known.contains(&id.kind) } else { self.custom }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty() && !self.custom
    }
}

impl Deref for Kind {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Ord for Kind {
    fn cmp(&self, other: &Kind) -> Ordering {
        if self == other { Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Kind) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
        Ok(Kind::named(&Cow::<str>::deserialize(deserializer)?))
    }
}

impl JsonSchema for Kind {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Kind".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

#[test]
fn kubectls_spellings_name_a_kind() {
    for word in ["netpol", "NetworkPolicies", "network-policies", "networkpolicy.networking.k8s.io"] {
        assert_eq!(Kind::by_word(word), Some(&Kind::NetworkPolicy), "{word}");
    }
    assert_eq!([Kind::by_word("services.serving.knative.dev"), Kind::by_word("file")], [None, None]);
    assert!(Kind::named("Certificate") < Kind::Pod && Kind::Pod < Kind::named("Widget"));
}
