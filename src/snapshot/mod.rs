//! One cluster at one time: copies merged, owners followed, logs tied to pods, and each object's health judged.

pub mod changes;
mod clock;
mod container;
mod conventions;
mod copies;
mod exit;
pub mod health;
mod logs;
mod merge;
mod pod;
mod printer;
mod versions;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

pub use clock::{Clock, newest_time};
pub use container::{Container, ContainerRole};
pub use exit::Exit;
pub use health::Health;
pub use logs::{OwnedLog, is_generated, is_named_as_a_log};
pub use pod::{Pod, PodState};
pub use versions::last_completed_version;

use crate::Error;
use crate::layout::Roots;
use crate::model::{Event, FileRow, Form, Gap, Kind, Object, Ref, Run, SecretValue, Text, Time, Unit, Usage};
use crate::read::Dump;
use crate::rules::Harmless;
use crate::scan::Log;

/// What a [`Snapshot`] borrows.
pub struct Cluster {
    pub objects: Vec<Object>,
    pub earlier: Vec<Object>,
    pub events: Vec<Event>,
    pub units: Vec<Unit>,
    pub usage: Vec<Usage>,
    pub secret_values: Vec<SecretValue>,
    pub files: Vec<FileRow>,
    pub gaps: Vec<Gap>,
    pub notes: Vec<Text>,
    pub clock: Clock,
    /// OpenShift's cluster ID, or else the uid of `kube-system`.
    pub id: Option<Text>,
    pub roots: Roots,
    pub harmless: Arc<Harmless>,
    /// It was read for a command that needs only some of it.
    pub has_unopened_files: bool,
    pub logs: Vec<Log>,
    listed: merge::Listed,
}

impl Cluster {
    pub fn new(dump: Dump, as_of: Option<Time>, harmless: Arc<Harmless>) -> Result<Cluster, Error> {
        let Dump { mut parsed, past, logs, records, files, roots, has_unopened_files } = dump;
        let id = cluster_id(&parsed.objects)?;
        parsed.notes.extend(separate_nodes(&parsed.objects));
        merge::drop_runtimes_pods(&mut parsed.objects);
        merge::adopt_namespaces(&mut parsed.objects, &mut parsed.events);
        let (merged, events) = rayon::join(
            || merge::merge_objects(parsed.objects, past, &parsed.listings, &roots),
            || merge::merge_events(parsed.events),
        );
        let merge::Merged { objects, earlier, listed, notes } = merged;
        parsed.notes.extend(notes);
        let clock = Clock::new(as_of, &records, &objects, &events, &logs);
        parsed.units.sort();
        Ok(Cluster {
            objects,
            earlier,
            events,
            units: parsed.units,
            usage: parsed.usage,
            secret_values: parsed.secret_values,
            files,
            gaps: parsed.gaps,
            notes: parsed.notes,
            clock,
            id,
            roots,
            harmless,
            has_unopened_files,
            logs,
            listed,
        })
    }

    pub fn has_lists(&self) -> bool {
        !self.listed.is_empty()
    }

    /// The kinds of which there is a list, though perhaps an empty one.
    pub fn listed_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.listed.iter().map(|(kind, _)| kind)
    }

    pub fn is_listed(&self, kind: Kind, namespace: Option<&str>) -> bool {
        [namespace, None].iter().any(|scope| self.listed.contains(&(kind.clone(), scope.map(Text::name))))
    }
}

/// Bundles of different clusters are never merged.
fn cluster_id(objects: &[Object]) -> Result<Option<Text>, Error> {
    let mut ids = [BTreeMap::new(), BTreeMap::new()];
    for object in objects {
        let (which, id) = match object.id.kind {
            Kind::ClusterVersion => (0, object.spec().get("clusterID")),
            Kind::Namespace if object.id.name == "kube-system" => (1, object.metadata().get("uid")),
            _ => continue,
        };
        if let Some(id) = id.str() {
            let file = ids[which].entry(id).or_insert(&object.source.file.path);
            *file = (&object.source.file.path).min(file);
        }
    }
    match ids.iter().find(|ids| ids.len() > 1) {
        Some(ids) => Err(Error::MixedClusters(
            ids.iter().map(|(id, file)| Text::new(&format!("{id} in {file}")).to_string()).collect(),
        )),
        None => Ok(ids.iter().find_map(|ids| ids.keys().next()).map(|id| Text::new(id))),
    }
}

fn separate_nodes(objects: &[Object]) -> Option<Text> {
    let mut nodes: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
    objects
        .iter()
        .filter(|object| object.id.kind == Kind::Node)
        .for_each(|node| _ = nodes.entry(node.source.file.input).or_default().insert(&node.id.name));
    let first = nodes.values().next()?;
    let apart = nodes.values().any(|other| other.is_disjoint(first));
    apart.then(|| {
        "the inputs have no node in common, but were read as one cluster; if they are not, use `kubopsy fleet`".into()
    })
}

/// The run of a sorted slice whose key is this.
pub fn run_of<'s, T, K: Ord>(sorted: &'s [T], wanted: K, key: impl Fn(&'s T) -> K) -> std::ops::Range<usize> {
    let find = |is_before: &dyn Fn(K) -> bool| {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = (low + high) / 2;
            if is_before(key(&sorted[middle])) { low = middle + 1 } else { high = middle }
        }
        low
    };
    find(&|key| key < wanted)..find(&|key| key <= wanted)
}

pub struct Snapshot<'a> {
    pub cluster: &'a Cluster,
    pub clock: &'a Clock,
    /// In the order of their references, like everything here.
    pub pods: Vec<Pod<'a>>,
    pub logs: Vec<OwnedLog<'a>>,
    positions: foldhash::HashMap<&'a Ref, usize>,
    /// Of each object, by its position.
    health: Vec<Health>,
    /// Likewise, the owner that it names. Most steps of the diagnosis ask for that.
    named_owners: Vec<Option<Ref>>,
    /// The position of the first pod among the objects.
    first_pod: usize,
    /// For each workload with a pod that is being deleted, when the last of those is due to be gone.
    leaving_until: foldhash::HashMap<Ref, Time>,
    /// For each CronJob, its latest Job that succeeded.
    last_successes: foldhash::HashMap<Ref, &'a Ref>,
    pub has_troubled_pods: bool,
    versions: OnceLock<versions::Versions>,
}

impl<'a> Snapshot<'a> {
    pub fn new(cluster: &'a Cluster) -> Snapshot<'a> {
        let objects = &cluster.objects;
        let positions = objects.iter().enumerate().map(|(position, object)| (&object.id, position)).collect();
        // A kind that still has no status long after its creation is one that never gets any.
        let settled = |object: &Object| cluster.clock.firm && cluster.clock.since(object.created()) > Some(600);
        let unjudged = |object: &Object| {
            object.id.kind == Kind::Pod || object.is_stateless() || settled(object) && conventions::is_silent(object)
        };
        let health = objects
            .par_iter()
            .map(|object| if unjudged(object) { Health::Unknown } else { health::of(object) })
            .collect();
        let first_pod = objects.partition_point(|object| object.id.kind < Kind::Pod);
        let mut snapshot = Snapshot {
            cluster,
            clock: &cluster.clock,
            pods: Vec::new(),
            logs: Vec::new(),
            positions,
            health,
            named_owners: objects.par_iter().map(Object::owner).collect(),
            first_pod,
            leaving_until: Default::default(),
            last_successes: Default::default(),
            has_troubled_pods: false,
            versions: OnceLock::new(),
        };
        for pod in snapshot.of_kind(Kind::Pod) {
            if let Some(due) = pod.metadata().get("deletionTimestamp").time()
                && let Some(workload) = snapshot.owners(&pod.id).pop()
            {
                let latest = snapshot.leaving_until.entry(workload).or_insert(due);
                *latest = due.max(*latest);
            }
        }
        snapshot.last_successes = snapshot.find_last_successes();
        snapshot.pods = snapshot.of_kind(Kind::Pod).par_iter().map(|object| Pod::new(object, &snapshot)).collect();
        for (health, pod) in snapshot.health[first_pod..].iter_mut().zip(&snapshot.pods) {
            *health = match pod.state {
                PodState::Unknown => Health::Unknown,
                PodState::Ready | PodState::Finished => Health::Healthy,
                PodState::Starting | PodState::Leaving => Health::Progressing,
                PodState::Failing | PodState::Superseded => Health::Degraded,
            };
        }
        snapshot.has_troubled_pods = snapshot.pods.iter().any(Pod::is_troubled);
        snapshot.logs = logs::resolve(&cluster.logs, &snapshot);
        snapshot
    }

    pub fn get(&self, id: &Ref) -> Option<&'a Object> {
        self.positions.get(id).map(|position| &self.cluster.objects[*position])
    }

    /// The object, if it exists: a manifest does not count.
    pub fn find(&self, kind: Kind, namespace: Option<&str>, name: &str) -> Option<&'a Object> {
        self.get(&Ref::new(kind, namespace, name)).filter(|object| object.exists())
    }

    /// Whether the dump would have held this object, and does not.
    pub fn lacks(&self, kind: Kind, namespace: Option<&str>, name: &str) -> bool {
        self.cluster.is_listed(kind.clone(), namespace) && self.find(kind, namespace, name).is_none()
    }

    pub fn health(&self, id: &Ref) -> Health {
        self.positions.get(id).map_or(Health::Unknown, |position| self.health[*position])
    }

    pub fn pod(&self, id: &Ref) -> Option<&Pod<'a>> {
        self.pods.get(self.positions.get(id)?.checked_sub(self.first_pod)?)
    }

    pub fn of_kind(&self, kind: Kind) -> &'a [Object] {
        &self.cluster.objects[run_of(&self.cluster.objects, &kind, |object| &object.id.kind)]
    }

    /// The objects of a well-known kind that exist.
    pub fn live(&self, kind: Kind) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
        self.of_kind(kind.clone()).iter().filter(move |object| object.exists() && object.id.is(kind.clone()))
    }

    pub fn in_namespace(&self, kind: Kind, namespace: Option<&str>) -> &'a [Object] {
        let objects = self.of_kind(kind);
        &objects[run_of(objects, namespace, |object| object.id.namespace())]
    }

    pub fn pods_in(&self, namespace: Option<&str>) -> &[Pod<'a>] {
        &self.pods[run_of(&self.pods, namespace, |pod| pod.id().namespace())]
    }

    pub fn events_of(&self, id: &Ref) -> &'a [Event] {
        &self.cluster.events[run_of(&self.cluster.events, id, |event| &event.object)]
    }

    pub fn logs_of(&self, id: &Ref) -> &[OwnedLog<'a>] {
        &self.logs[run_of(&self.logs, id, |log| &log.subject)]
    }

    /// For each container, the log of the run that ended if there is one, and otherwise that of the present run.
    pub fn telling_logs(&self, id: &Ref) -> impl Iterator<Item = &OwnedLog<'a>> {
        let logs = self.logs_of(id);
        logs.iter().filter(move |log| {
            let has_previous = logs.iter().any(|other| other.container == log.container && other.run == Run::Previous);
            log.run == if has_previous { Run::Previous } else { Run::Current }
        })
    }

    /// Its owner, that one's owner, and so on. Where the dump lacks them, generated names still tell.
    pub fn owners(&self, id: &Ref) -> Vec<Ref> {
        let mut owners: Vec<Ref> = Vec::new();
        // A static pod is owned by its node, and an installer pod by a ConfigMap: neither is a workload.
        while let Some(owner) = self
            .owner(owners.last().unwrap_or(id))
            .filter(|owner| owners.len() < 4 && owner.kind != Kind::Node && owner.kind != Kind::ConfigMap)
        {
            owners.push(owner);
        }
        owners
    }

    fn owner(&self, id: &Ref) -> Option<Ref> {
        if ![Kind::Pod, Kind::ReplicaSet, Kind::ReplicationController, Kind::Job].contains(&id.kind) {
            return None;
        }
        if let Some(&position) = self.positions.get(id).filter(|at| self.cluster.objects[**at].form > Form::Table) {
            return self.named_owners[position].clone();
        }
        let (stem, suffix) = id.name.rsplit_once('-')?;
        let named = |kind| Ref::new(kind, id.namespace(), stem);
        match id.kind {
            Kind::Pod if suffix.parse::<u32>().is_ok() => {
                Some(named(Kind::StatefulSet)).filter(|owner| self.get(owner).is_some())
            }
            Kind::Pod if is_generated(suffix, 5..=5) => [Kind::ReplicaSet, Kind::DaemonSet, Kind::Job]
                .into_iter()
                .map(named)
                .find(|owner| self.get(owner).is_some())
                .or_else(|| {
                    stem.rsplit_once('-')
                        .filter(|(_, hash)| is_generated(hash, 6..=10))
                        .map(|_| named(Kind::ReplicaSet))
                }),
            Kind::ReplicaSet if is_generated(suffix, 6..=10) => Some(named(Kind::Deployment)),
            Kind::Job if suffix.len() >= 8 && suffix.parse::<u64>().is_ok() => Some(named(Kind::CronJob)),
            _ => None,
        }
    }

    /// The workload of an object, or the object itself.
    pub fn workload(&self, id: &Ref) -> Ref {
        self.pod(id).map_or_else(|| self.owners(id).pop(), |pod| pod.workload.clone()).unwrap_or_else(|| id.clone())
    }

    /// The node that an object is, or runs on.
    pub fn node_of<'s>(&'s self, id: &'s Ref) -> Option<&'s str> {
        if id.kind == Kind::Node { Some(&id.name) } else { self.pod(id)?.node }
    }

    /// A journal may give only the first part of a node's name, or add a domain to it.
    pub fn node_named(&self, host: &str) -> Ref {
        let nodes = self.of_kind(Kind::Node);
        let from = nodes[nodes.partition_point(|node| &*node.id.name < host)..]
            .iter()
            .take_while(|node| node.id.name.starts_with(host));
        from.map(|node| &node.id)
            .find(|id| id.name.len() == host.len() || id.name[host.len()..].starts_with('.'))
            .or_else(|| Some(&self.find(Kind::Node, None, host.split_once('.')?.0)?.id))
            .cloned()
            .unwrap_or_else(|| Ref::new(Kind::Node, None, host))
    }

    pub fn has_leaving_pods(&self, workload: &Ref) -> bool {
        self.leaving_until.contains_key(workload)
    }

    pub fn is_node_down(&self, name: &str) -> bool {
        self.find(Kind::Node, None, name).and_then(|node| node.condition("Ready")).is_some_and(|ready| !ready.is_true())
    }

    /// Whether a workload has all its pods or, for a Job, whether it or a later run of its CronJob succeeded.
    pub fn is_satisfied(&self, workload: &Object) -> bool {
        if workload.id.kind != Kind::Job {
            return health::replicas(workload).is_some_and(|(available, wanted)| available >= wanted);
        }
        let last_success = |schedule: Ref| self.last_successes.get(&schedule);
        workload.holds("Complete")
            || self.owner(&workload.id).and_then(last_success).is_some_and(|last| **last > workload.id)
    }

    /// A CronJob names its Jobs after the minute for which they were scheduled, so the last by name is the latest.
    fn find_last_successes(&self) -> foldhash::HashMap<Ref, &'a Ref> {
        let mut last = foldhash::HashMap::default();
        for job in self.of_kind(Kind::Job).iter().filter(|job| job.holds("Complete")) {
            if let Some(schedule) = self.owner(&job.id).filter(|owner| owner.kind == Kind::CronJob) {
                last.insert(schedule, &job.id);
            }
        }
        last
    }
}
