//! The objects that an incident is about, and how each of them stood.

use foldhash::{HashMap, HashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::key::{self, Key};
use super::view::{Detail, Shown, is_visible, key_in};
use super::{Digest, VERSION, View};
use crate::model::{Kind, Ref};
use crate::report::{Incident, Scope};
use crate::snapshot::{Health, Snapshot};

/// What a later run compares an incident by. Its form may change.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Trace {
    /// The release that judged it. Null for 0.1.0.
    pub version: Option<String>,
    /// It would have been new, had the dump been whole. The next whole dump decides.
    #[serde(skip_serializing_if = "is_false")]
    pub held_back: bool,
    /// Its evidence includes an event.
    #[serde(skip_serializing_if = "is_false")]
    pub cites_event: bool,
    /// The dump held the pods of its subject's namespace, with which any object there may have been compared.
    #[serde(skip_serializing_if = "is_false")]
    pub beside_pods: bool,
    /// It was seen through `--since` or `--until`.
    #[serde(skip_serializing_if = "is_false")]
    pub windowed: bool,
    /// One for each workload or other object.
    pub objects: Vec<Traced>,
}

/// A workload with all its pods, or any other object.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Traced {
    /// What it is known by.
    pub key: Digest,
    /// The list that would hold it: for a fault in pods, the pods of its namespace.
    pub list: Digest,
    /// Its namespace.
    pub namespace: Option<Digest>,
    /// The part that it plays.
    pub part: Part,
    /// What its own status says.
    pub status: Status,
    /// How many pods it had.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub pods: u32,
    /// How many of them were ready. The pods of a job serve nobody, and are not counted.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ready_pods: u32,
    /// The incident quotes a log, and this has one.
    #[serde(default, skip_serializing_if = "is_false")]
    pub logged: bool,
    /// How much of it the dump gave.
    #[serde(default, skip_serializing_if = "Detail::is_full")]
    pub detail: Detail,
    /// For a pod that goes by its owner in one form of dump and by its own name in another: the keys of those names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Digest>,
    /// Whether it failed for good, like an evicted pod. Only its owner can tell whether that still matters.
    #[serde(default, skip_serializing_if = "is_false")]
    pub ended: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// The part that an object plays in an incident.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// It runs pods, or is one.
    Workload,
    /// It is a node.
    Node,
    /// The fault is in it.
    Subject,
    /// It only suffers along with the others, like the Service of a failing Deployment.
    Bystander,
}

/// What an object's own status says, worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The dump does not hold it.
    Absent,
    /// Nothing is wrong by it: only a message or a comparison with other objects shows the fault.
    Well,
    /// It may be failing or not.
    Unsettled,
    /// It has failed.
    Failing,
}

/// What a dump says of one object that an incident names.
pub struct Member<'a> {
    pub id: &'a Ref,
    pub key: Key<'a>,
    /// `None` if the dump does not hold it.
    pub health: Option<Health>,
    pub ended: bool,
    pub shown: Shown,
    pub logged: bool,
}

impl Member<'_> {
    fn status(&self) -> Status {
        match self.health {
            None => Status::Absent,
            Some(Health::Degraded) => Status::Failing,
            Some(Health::Progressing) => Status::Unsettled,
            Some(Health::Unknown) if self.id.kind == Kind::Pod => Status::Unsettled,
            Some(Health::Healthy | Health::Suspended | Health::Unknown) => Status::Well,
        }
    }

    fn part(&self, subject: &Ref) -> Part {
        if self.key.is_workload() {
            Part::Workload
        } else if self.id.kind == Kind::Node {
            Part::Node
        } else if self.id == subject {
            Part::Subject
        } else {
            Part::Bystander
        }
    }
}

/// Folds the members that share a key into one.
pub fn fold<'a>(members: impl Iterator<Item = Member<'a>>, subject: &Ref) -> Vec<Traced> {
    let mut objects: Vec<Traced> = Vec::new();
    let mut positions: HashMap<Digest, usize> = HashMap::default();
    for member in members {
        let (id, key) = (member.id, member.key.digest());
        let position = *positions.entry(key).or_insert(objects.len());
        if position == objects.len() {
            objects.push(Traced {
                key,
                list: key::list(&id.kind, id.namespace()),
                namespace: id.namespace().map(key::namespace),
                part: member.part(subject),
                status: Status::Absent,
                pods: member.shown.pods,
                ready_pods: if member.key.is_job() { 0 } else { member.shown.ready_pods },
                logged: member.logged,
                detail: member.shown.detail,
                aliases: Vec::new(),
                ended: true,
            });
        }
        let traced = &mut objects[position];
        traced.status = traced.status.max(member.status());
        if member.status() == Status::Failing && !member.ended {
            traced.ended = false;
        }
        if id.kind == Kind::Pod {
            traced.list = key::list("Pod", id.namespace());
            let alias = Key::of(id).digest();
            if alias != key {
                traced.aliases.push(alias);
            }
        }
    }
    for traced in &mut objects {
        traced.ended &= traced.status == Status::Failing;
        traced.aliases.sort_unstable();
        traced.aliases.dedup();
    }
    objects
}

impl Trace {
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn is_of_this_release(&self) -> bool {
        self.version.as_deref() == Some(VERSION)
    }
}

impl Traced {
    /// Keeps what a fuller dump showed of the same object.
    pub fn remember(&mut self, fuller: &Traced) {
        if fuller.status >= self.status {
            self.status = fuller.status;
            self.list = fuller.list;
        }
        self.pods = self.pods.max(fuller.pods);
        self.logged |= fuller.logged;
        self.detail = self.detail.max(fuller.detail);
        self.ready_pods = self.ready_pods.max(fuller.ready_pods);
    }

    pub fn keys(&self) -> impl Iterator<Item = Digest> {
        [self.key].into_iter().chain(self.aliases.iter().copied())
    }
}

/// Traces the incidents of one dump.
pub struct Tracer<'a> {
    snapshot: &'a Snapshot<'a>,
    view: &'a View,
    scope: &'a Scope,
    log_files: HashSet<&'a str>,
    event_files: HashSet<&'a str>,
}

impl<'a> Tracer<'a> {
    pub fn new(snapshot: &'a Snapshot<'a>, view: &'a View, scope: &'a Scope) -> Tracer<'a> {
        let log_files = snapshot.logs.iter().map(|log| log.log.file.path.as_str()).collect();
        let event_files = snapshot.cluster.events.iter().map(|event| event.source.file.path.as_str()).collect();
        Tracer { snapshot, view, scope, log_files, event_files }
    }

    pub fn trace(&self, incident: &Incident) -> Trace {
        let cites = |files: &HashSet<&str>| incident.evidence.iter().any(|item| files.contains(item.file.as_str()));
        let cites_log = cites(&self.log_files);
        // What lies outside -n is left out, so that it still alerts when a wider run first reports on it.
        let affected = incident.affected.iter().filter(|id| is_visible(id, self.scope));
        let members = [&incident.subject].into_iter().chain(affected).map(|id| self.member(id, cites_log));
        let mut objects = fold(members, &incident.subject);
        objects.shrink_to_fit();
        Trace {
            version: Some(VERSION.to_owned()),
            held_back: false,
            cites_event: cites(&self.event_files),
            beside_pods: self.view.has_pods_in(incident.subject.namespace().map(key::namespace)),
            windowed: self.view.windowed,
            objects,
        }
    }

    fn member<'b>(&'b self, id: &'b Ref, cites_log: bool) -> Member<'b> {
        let key = key_in(self.snapshot, id);
        let digest = key.digest();
        let object = self.snapshot.get(id).filter(|object| object.exists());
        let health = if self.view.cut.contains(id) { Health::Progressing } else { self.snapshot.health(id) };
        Member {
            id,
            key,
            health: object.map(|_| health),
            ended: match self.snapshot.pod(id) {
                Some(pod) => pod.has_failed(),
                None => id.kind == Kind::Job,
            },
            shown: self.view.objects.get(&digest).copied().unwrap_or_default(),
            logged: cites_log && self.view.logged.contains(&digest),
        }
    }
}
