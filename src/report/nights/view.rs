//! What a dump shows, so that "it is no longer there" can be told from "it is not in this dump".

use foldhash::{HashMap, HashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::identity::Marks;
use super::key::{self, Key};
use super::{Digest, Trace};
use crate::model::{Form, GapKind, Kind, Object, Ref, Time};
use crate::report::{Report, Scope};
use crate::snapshot::{Health, Pod, PodState, Snapshot};

/// Kinds whose empty list is worth knowing about: deleting the last of them in a namespace is a common way to end a fault.
const OFTEN_EMPTIED: [Kind; 7] = [
    Kind::Pod,
    Kind::Deployment,
    Kind::StatefulSet,
    Kind::DaemonSet,
    Kind::Job,
    Kind::Service,
    Kind::PersistentVolumeClaim,
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct View {
    pub captured_at: Option<Time>,
    /// Some file was damaged or refused, so that nothing can be concluded from an absence.
    pub damaged: bool,
    /// `--since` or `--until` left out messages.
    pub windowed: bool,
    /// `-n` left out namespaces.
    pub narrowed: bool,
    /// By key.
    pub objects: HashMap<Digest, Shown>,
    /// The kinds, by namespace, of which the dump would hold any object that exists.
    pub lists: HashSet<Digest>,
    /// The namespaces of which the dump holds anything, within the report's scope.
    pub namespaces: HashSet<Digest>,
    /// Those of them whose pods it holds.
    pub pod_namespaces: HashSet<Digest>,
    /// The keys of all that has a log.
    pub logged: HashSet<Digest>,
    pub has_events: bool,
    pub has_logs: bool,
    /// The objects that may have been cut short.
    #[serde(skip)]
    pub cut: HashSet<Ref>,
    /// The incidents that the settings ignore. They are not over, for all that the report leaves them out.
    pub ignored: Vec<Trace>,
    pub marks: Marks,
}

/// The objects that share one key.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shown {
    /// Pods that are meant to be running.
    pub pods: u32,
    pub ready_pods: u32,
    /// One of them has failed.
    pub degraded: bool,
    /// One of them may yet fail, or does not say how it is.
    pub in_doubt: bool,
    /// One of its pods has restarted.
    pub restarted: bool,
    /// The least that is known of any of them.
    pub detail: Detail,
}

/// How much of an object a dump gives, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// A row of `kubectl get`.
    Table,
    /// What `kubectl describe` prints.
    Describe,
    /// YAML or JSON.
    #[default]
    Full,
}

impl Detail {
    fn of(object: &Object) -> Detail {
        match object.form {
            Form::Table => Detail::Table,
            Form::Describe => Detail::Describe,
            Form::Manifest | Form::Api => Detail::Full,
        }
    }

    pub fn is_full(&self) -> bool {
        *self == Detail::Full
    }
}

impl View {
    pub fn of(snapshot: &Snapshot, report: &Report) -> View {
        let (cluster, scope) = (snapshot.cluster, &report.scope);
        let mut view = View {
            captured_at: report.captured_at,
            damaged: report.is_incomplete(),
            windowed: scope.since.is_some() || scope.until.is_some(),
            narrowed: !scope.namespaces.is_empty(),
            has_events: !cluster.events.is_empty() || cluster.is_listed(Kind::Event, None),
            has_logs: !snapshot.logs.is_empty(),
            cut: last_in_damaged_files(snapshot),
            marks: Marks::of(snapshot),
            ..View::default()
        };
        for object in cluster.objects.iter().filter(|object| object.exists() && is_visible(&object.id, scope)) {
            if view.damaged && view.cut.contains(&object.id) {
                view.objects.entry(key_in(snapshot, &object.id).digest()).or_default().in_doubt = true;
                continue;
            }
            match snapshot.pod(&object.id) {
                Some(pod) => view.add_pod(pod),
                None => view.add_object(object, snapshot),
            }
        }
        for log in snapshot.logs.iter().filter(|log| is_visible(&log.subject, scope)) {
            view.logged.insert(key_in(snapshot, &log.subject).digest());
        }
        view.add_lists(snapshot, scope);
        view
    }

    /// Whether nothing was lost from the dump, or left out of the report.
    pub fn is_whole(&self) -> bool {
        !self.damaged && !self.narrowed && !self.windowed
    }

    /// Whether it holds the pods of this namespace.
    pub fn has_pods_in(&self, namespace: Option<Digest>) -> bool {
        namespace.is_some_and(|namespace| self.pod_namespaces.contains(&namespace))
    }

    fn add_pod(&mut self, pod: &Pod) {
        let shown = self.objects.entry(key_of_pod(pod).digest()).or_default();
        shown.detail = shown.detail.min(Detail::of(pod.object));
        shown.restarted |= pod.object.printed().get("restarts").int() > Some(0)
            || pod.containers.iter().any(|container| container.restarts() > Some(0));
        match pod.state {
            PodState::Finished | PodState::Leaving | PodState::Superseded => return,
            PodState::Ready => shown.ready_pods += 1,
            PodState::Failing => shown.degraded = true,
            PodState::Starting | PodState::Unknown => shown.in_doubt = true,
        }
        shown.pods += 1;
    }

    fn add_object(&mut self, object: &Object, snapshot: &Snapshot) {
        let key = Key::of(&object.id);
        let shown = self.objects.entry(key.digest()).or_default();
        shown.detail = shown.detail.min(Detail::of(object));
        match snapshot.health(&object.id) {
            // A failed Job lingers after a later run has succeeded.
            Health::Degraded => shown.degraded |= !(key.is_job() && snapshot.is_satisfied(object)),
            // A workload's pods tell how it is.
            Health::Progressing | Health::Unknown => shown.in_doubt |= !key.is_workload(),
            Health::Healthy | Health::Suspended => {}
        }
    }

    fn add_lists(&mut self, snapshot: &Snapshot, scope: &Scope) {
        let cluster = snapshot.cluster;
        let mut places: HashSet<Option<&str>> = HashSet::default();
        for run in cluster.objects.chunk_by(|a, b| a.id.kind == b.id.kind && a.id.namespace == b.id.namespace) {
            let id = &run[0].id;
            // Under -n the report leaves out every fault of a node but those that reach the namespace.
            if run.iter().any(Object::exists) && scope.holds_namespace(id.namespace()) {
                self.lists.insert(key::list(&id.kind, id.namespace()));
                places.insert(id.namespace());
            }
        }
        let mentioned = cluster.events.iter().map(|event| &event.object);
        for id in mentioned.chain(snapshot.logs.iter().map(|log| &log.subject)) {
            if scope.holds_namespace(id.namespace()) {
                places.insert(id.namespace());
            }
        }
        for namespace in snapshot.live(Kind::Namespace).filter(|namespace| scope.holds(&namespace.id)) {
            // A list of namespaces names those that were not collected, too. Only a list of its pods brings one into view.
            if cluster.is_listed(Kind::Pod, Some(&namespace.id.name)) {
                places.insert(Some(&namespace.id.name));
            }
        }
        // A namespace is gone only if all namespaces were listed. A collector saves just those that it visits.
        if !cluster.is_listed(Kind::Namespace, None) {
            self.lists.remove(&key::list("Namespace", None));
        }
        // Prometheus reports all its alerts at once, and drops those that no longer fire.
        let has_alerts = !snapshot.of_kind(Kind::Alert).is_empty();
        for place in places {
            self.namespaces.extend(place.map(key::namespace));
            for kind in OFTEN_EMPTIED.into_iter().filter(|kind| cluster.is_listed(kind.clone(), place)) {
                self.lists.insert(key::list(&kind, place));
            }
            if self.lists.contains(&key::list("Pod", place)) {
                self.pod_namespaces.extend(place.map(key::namespace));
            }
            if has_alerts {
                self.lists.insert(key::list("Alert", place));
            }
        }
    }
}

/// What is left of an object that was cut short can look well or failed, whichever it was.
fn last_in_damaged_files(snapshot: &Snapshot) -> HashSet<Ref> {
    let lost = snapshot.cluster.gaps.iter().filter(|gap| gap.kind != GapKind::Missing);
    let damaged: HashSet<&str> = lost.filter_map(|gap| gap.file.as_deref()).collect();
    if damaged.is_empty() {
        return HashSet::default();
    }
    let mut last: HashMap<&str, &Object> = HashMap::default();
    for object in &snapshot.cluster.objects {
        let path = object.source.file.path.as_str();
        if damaged.contains(path) {
            let known = last.entry(path).or_insert(object);
            if object.source.line > known.source.line {
                *known = object;
            }
        }
    }
    last.into_values().map(|object| object.id.clone()).collect()
}

/// Under `-n`, what belongs to no namespace can still cause an incident in it.
pub fn is_visible(id: &Ref, scope: &Scope) -> bool {
    id.namespace.is_none() || scope.holds(id)
}

pub fn key_in<'a>(snapshot: &'a Snapshot, id: &'a Ref) -> Key<'a> {
    match snapshot.pod(id) {
        Some(pod) => key_of_pod(pod),
        None => Key::of(id),
    }
}

pub fn key_of_pod<'a>(pod: &'a Pod) -> Key<'a> {
    match &pod.workload {
        Some(owner) => Key::of_owner(&owner.kind, pod.id().namespace(), &owner.name),
        None => Key::of(pod.id()),
    }
}
