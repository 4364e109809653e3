//! References among objects of any kind: `…Ref` and `secretName` in a spec, owners, and what makes a Secret.

use foldhash::HashMap;

use super::{Edge, Graph, Relation};
use crate::model::{Kind, Object, Ref, Value};
use crate::snapshot::{Snapshot, health};

/// Where an object names a Secret that it makes, by its kind. An empty path stands for its own name.
const PRODUCED: [(&str, &[&str]); 7] = [
    ("Certificate", &["secretName"]),
    ("ExternalSecret", &["target.name", ""]),
    ("SealedSecret", &["template.metadata.name", ""]),
    ("VaultStaticSecret", &["destination.name"]),
    ("VaultDynamicSecret", &["destination.name"]),
    ("Issuer", &["acme.privateKeySecretRef.name"]),
    ("ClusterIssuer", &["acme.privateKeySecretRef.name"]),
];
/// Crossplane's resources, of whatever kind, name theirs here.
const CONNECTION_SECRET: &str = "writeConnectionSecretToRef.name";
/// These name what uses the object, or what it acts on. It does not need them to be well.
const POINTING_BACK: [&str; 5] = ["claimRef", "nodeRef", "scaleTargetRef", "targetRef", "roleRef"];

/// The field that names the Secret which this object makes.
fn produced_secret(object: &Object) -> Option<&Value> {
    let known = PRODUCED.iter().find(|(kind, _)| *kind == &*object.id.kind);
    for path in known.map_or(&[CONNECTION_SECRET][..], |(_, paths)| paths) {
        let field = if path.is_empty() { object.metadata().get("name") } else { object.spec().at(path) };
        if field.str().is_some() {
            return Some(field);
        }
    }
    None
}

pub(super) fn index_reversed(snapshot: &Snapshot) -> HashMap<Ref, Vec<Edge>> {
    let mut edges: HashMap<Ref, Vec<Edge>> = HashMap::default();
    for object in snapshot.cluster.objects.iter().filter(|object| object.exists()) {
        if let Kind::Other(_) = object.id.kind
            && let Some(field) = produced_secret(object)
        {
            let secret = Ref::new(Kind::Secret, object.id.namespace(), field.str().unwrap_or_default());
            edges.entry(secret).or_default().push(Edge::new(Relation::ProducedBy, object.id.clone(), object, field));
        }
        // The snapshot follows the owners of pods itself.
        if let Some(owner) = object.owner().filter(|owner| matches!(owner.kind, Kind::Other(_))) {
            let owner = if snapshot.get(&owner).is_some() { owner } else { Ref { namespace: None, ..owner } };
            let field = object.metadata().get("ownerReferences");
            edges.entry(owner).or_default().push(Edge::new(Relation::Owns, object.id.clone(), object, field));
        }
    }
    edges
}

/// The kind that a key stands for where the reference gives none: `issuerRef`, `passwordSecretRef`, `caSecretName`.
fn kind_of_key(key: &str) -> Option<Kind> {
    let stem = key.strip_suffix("Ref").or(key.strip_suffix("Refs"));
    let lower = stem.or(key.strip_suffix("Name"))?.to_ascii_lowercase();
    if lower.ends_with("secret") || lower.ends_with("secretkey") {
        return Some(Kind::Secret);
    }
    if lower.ends_with("configmap") || lower.ends_with("configmapkey") {
        return Some(Kind::ConfigMap);
    }
    let (initial, rest) = stem?.split_at_checked(1)?;
    Some(Kind::named(&(initial.to_ascii_uppercase() + rest)))
}

/// A reference as it is written.
struct Written<'a> {
    kind: Kind,
    namespace: Option<&'a str>,
    name: &'a Value,
}

fn collect<'a>(value: &'a Value, found: &mut Vec<Written<'a>>) {
    for item in value.items() {
        collect(item, found);
    }
    for (key, inner) in value.entries() {
        let Some(by_key) = kind_of_key(key).filter(|_| !POINTING_BACK.contains(&key.as_str())) else {
            collect(inner, found);
            continue;
        };
        for reference in inner.items().iter().chain([inner]) {
            let name = if reference.str().is_some() { reference } else { reference.get("name") };
            if name.str().is_none() {
                // `secretRef: {accessKeySecretRef: …}` only groups references.
                collect(reference, found);
            } else if !reference.get("optional").is_true() {
                let kind = reference.get("kind").str().map_or(by_key.clone(), Kind::named);
                found.push(Written { kind, namespace: reference.get("namespace").str(), name });
            }
        }
    }
}

/// The references of Kubernetes and of OLM that follow no convention.
fn collect_by_kind<'a>(object: &'a Object, found: &mut Vec<Written<'a>>) {
    let (spec, status) = (object.spec(), object.status());
    let mut add = |kind: &str, namespace: &'a Value, name: &'a Value| {
        found.push(Written { kind: Kind::named(kind), namespace: namespace.str(), name });
    };
    let own = object.metadata().get("namespace");
    match (&*object.id.group, &*object.id.kind) {
        ("", "PersistentVolumeClaim") => {
            add("PersistentVolume", own, spec.get("volumeName"));
            add("StorageClass", own, spec.get("storageClassName"));
        }
        ("operators.coreos.com", "Subscription") => {
            add("InstallPlan", own, status.first_of(&["installPlanRef", "installplan"]).get("name"));
            add("ClusterServiceVersion", own, status.first_of(&["currentCSV", "installedCSV"]));
            add("CatalogSource", spec.get("sourceNamespace"), spec.get("source"));
        }
        ("operators.coreos.com", "InstallPlan") => {
            for name in spec.get("clusterServiceVersionNames").items() {
                add("ClusterServiceVersion", own, name);
            }
        }
        _ => {}
    }
}

impl<'a> Graph<'_, 'a> {
    /// What an object's spec refers to, whether or not that exists.
    pub fn references(&self, object: &'a Object) -> Vec<Edge> {
        let mut found = Vec::new();
        collect(object.spec(), &mut found);
        collect_by_kind(object, &mut found);
        let produced = produced_secret(object);
        let mut edges = Vec::new();
        for Written { kind, namespace, name: field } in found {
            let Some(name) = field.str().filter(|name| !name.is_empty()) else { continue };
            if produced.is_none_or(|produced| !std::ptr::eq(produced, field)) {
                let to = self.locate(kind, namespace.or(object.id.namespace()), name);
                edges.push(Edge::new(Relation::Uses, to, object, field));
            }
        }
        edges
    }

    /// A reference gives no group, and does not say whether its kind has namespaces. The dump's objects do.
    fn locate(&self, kind: Kind, namespace: Option<&str>, name: &str) -> Ref {
        for scope in [namespace, None] {
            let objects = self.snapshot.in_namespace(kind.clone(), scope);
            let found = objects.get(objects.partition_point(|object| &*object.id.name < name));
            if let Some(object) = found.filter(|object| object.id.name == name) {
                return object.id.clone();
            }
        }
        let is_global = kind.starts_with("Cluster") && &*kind != "ClusterServiceVersion";
        Ref::new(kind, namespace.filter(|_| !is_global), name)
    }

    /// A controller that deploys objects names the one that it waits for, as Flux's `Deployment/shop/web` or Fleet's
    /// `deployment.apps shop/web`.
    pub(super) fn named_in_conditions(&self, object: &'a Object) -> Vec<Edge> {
        let mut edges = Vec::new();
        for condition in object.conditions().filter(|condition| !condition.is_true()) {
            let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '-' && letter != '.';
            let words: Vec<&str> = condition.message().unwrap_or_default().split(is_separator).collect();
            for name in words.windows(3) {
                let Some(kind) = name[0].split('.').next().and_then(Kind::by_word) else { continue };
                if let Some(named) = self.snapshot.find(kind.clone(), Some(name[1]), name[2].trim_end_matches('.')) {
                    edges.push(Edge::new(Relation::Owns, named.id.clone(), object, condition.words()));
                }
            }
        }
        edges
    }

    /// The failing workloads that an OpenShift operator runs. Its conditions name them or their pods, and its own are in
    /// the namespace of its name.
    pub(super) fn operands(&self, operator: &'a Object) -> Vec<Edge> {
        let own_namespace = format!("openshift-{}", operator.id.name.trim_start_matches("openshift-"));
        let mut edges: Vec<Edge> = Vec::new();
        for condition in operator.conditions() {
            if !(health::is_bad(&condition) || condition.name == "Available" && condition.is_false()) {
                continue;
            }
            let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '-';
            let words: Vec<&str> = condition.message().unwrap_or_default().split(is_separator).collect();
            let namespaces = words.iter().copied().filter(|word| word.starts_with("openshift-"));
            for namespace in namespaces.chain([own_namespace.as_str()]) {
                for pod in self.snapshot.pods_in(Some(namespace)).iter().filter(|pod| pod.is_troubled()) {
                    let workload = pod.workload.as_ref().unwrap_or(pod.id());
                    let is_named = words.contains(&&*workload.name) || words.contains(&&*pod.id().name);
                    if is_named && edges.iter().all(|known| known.to != *workload) {
                        edges.push(Edge::new(Relation::Owns, workload.clone(), operator, condition.words()));
                    }
                }
            }
        }
        edges
    }
}

#[test]
fn a_key_tells_the_kind_that_it_refers_to() {
    for (key, kind) in [("issuerRef", "Issuer"), ("secretStoreRef", "SecretStore"), ("caSecretName", "Secret")] {
        assert_eq!(kind_of_key(key), Some(Kind::named(kind)), "{key}");
    }
    assert_eq!([kind_of_key("commonName"), kind_of_key("Ref")], [None, None]);
}
