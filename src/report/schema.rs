//! The report: all that a renderer sees. Its JSON form is a stable interface, and the JSON Schema comes from these types.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::anonymize::Identifiers;
use super::nights::{Memory, StoredTrace, Trace, View};
use super::pod_details::PodDetails;
use crate::detect::episodes::EpisodeKind;
use crate::model::{Confidence, Evidence, FileRow, Gap, Kind, Ref, Severity, State, Text, Time};
use crate::snapshot::{ContainerRole, Health};

/// The version of the JSON report that this release writes.
pub const SCHEMA_VERSION: u32 = 1;

/// The analysis of one cluster. What the dump does not say is null, never 0 or a guess.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// Raised only when a field changes its meaning or goes away.
    pub schema_version: u32,
    /// The paths that were read.
    pub inputs: Vec<Text>,
    /// When the dump was taken. Everything is judged as of this time.
    pub captured_at: Option<Time>,
    /// Where that time comes from. An inferred time is only a lower bound.
    pub captured_at_source: Option<Text>,
    /// What the report was narrowed to.
    #[serde(default)]
    pub scope: Scope,
    /// How much there is, and how much of it is in trouble.
    pub summary: Summary,
    /// The cluster's identity and versions.
    pub cluster: Cluster,
    /// Most important first.
    pub incidents: Vec<Incident>,
    /// What the cluster was doing, oldest first.
    #[serde(default)]
    pub episodes: Vec<Episode>,
    /// With a baseline: its active incidents that this dump shows to be over.
    #[serde(default)]
    pub resolved: Vec<Sighting>,
    /// With a baseline: its active incidents that this dump could not have shown. They are carried forward.
    #[serde(default)]
    pub unobserved: Vec<Sighting>,
    /// Incidents that the settings ignore.
    pub ignored: Vec<Ignored>,
    /// Every match of a rule.
    pub findings: Vec<Finding>,
    /// Each shape of error in the logs, the most unusual first. There are at most 500.
    #[serde(default)]
    pub errors: Vec<ErrorRow>,
    /// The latest state of each container.
    pub containers: Vec<ContainerRow>,
    /// The latest state of each condition.
    pub conditions: Vec<ConditionRow>,
    /// Oldest first. A dump keeps only the last transition and the last exit, so this is never a full history.
    pub timeline: Vec<Moment>,
    /// Every object but events.
    pub objects: Vec<ObjectRow>,
    /// What could not be read, or was not captured.
    pub gaps: Vec<Gap>,
    /// How the input was understood, where that is not plain.
    pub notes: Vec<Text>,
    /// What this dump showed to be wrong with a rule, such as a `when` that failed. That rule may have missed something.
    pub mistakes: Vec<Text>,
    /// What became of each file. Only `--table files` shows it.
    #[serde(skip)]
    pub files: Vec<FileRow>,
    /// What only the HTML page shows of each pod.
    #[serde(skip)]
    pub(crate) pod_details: Vec<PodDetails>,
    /// Pods that have such details, and were past the limit on them.
    #[serde(skip)]
    pub(crate) pods_without_details: usize,
    /// Its folder lies beside a fleet's summary.
    #[serde(skip)]
    pub(crate) is_in_fleet: bool,
    /// What [`Report::anonymize`] replaces.
    #[serde(skip)]
    pub(crate) identifiers: Identifiers,
    /// For the run that takes this report as its baseline.
    #[serde(default)]
    pub(crate) memory: Memory,
    /// For the same run: one for each incident.
    #[serde(default)]
    pub(crate) traces: Vec<StoredTrace>,
    /// What the dump shows, for a comparison with a baseline.
    #[serde(skip)]
    pub(crate) view: View,
}

/// What `-n`, `--since` and `--until` narrowed a report to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scope {
    /// Empty for all of them.
    pub namespaces: Vec<Text>,
    /// What was over before this time is left out.
    pub since: Option<Time>,
    /// What began after this time is left out.
    pub until: Option<Time>,
}

/// Counts over the whole report.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// Incidents that held at the capture time, of severity warning or more.
    pub active: usize,
    /// Incidents that were over.
    pub recovered: usize,
    /// Active incidents of severity info.
    pub notices: usize,
    /// Pods in the dump.
    pub pods: usize,
    /// Pods that were failing.
    pub pods_failing: usize,
    /// Pods with a container that has restarted.
    pub pods_restarted: usize,
    /// Nodes in the dump, or named by its pods.
    pub nodes: usize,
    /// Nodes that were not ready, or under pressure.
    pub nodes_degraded: usize,
    /// Deployments, StatefulSets, DaemonSets and other outermost owners of pods.
    pub workloads: usize,
    /// Workloads in an active incident.
    pub workloads_affected: usize,
    /// Namespaces that hold any object.
    pub namespaces: usize,
    /// Namespaces in an active incident.
    pub namespaces_affected: usize,
    /// Events read.
    pub events: usize,
    /// Logs read.
    pub logs: usize,
}

/// The cluster that the dump is of.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Cluster {
    /// OpenShift's cluster ID, or else the uid of `kube-system`.
    pub id: Option<Text>,
    /// The versions of the kubelets, runtimes and operating systems.
    pub versions: Vec<Fact>,
    /// OpenShift's first questions.
    pub openshift: Vec<Fact>,
    /// The name of every node that the dump mentions.
    pub nodes: Vec<Text>,
}

/// One line about the cluster.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Fact {
    /// What it is about.
    pub topic: Text,
    /// What the dump says.
    pub text: Text,
    /// Whether that is as it should be; null if the dump does not tell.
    pub ok: Option<bool>,
}

/// One cause, with its symptoms.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Incident {
    /// The rule that names the cause.
    pub rule: Text,
    /// The cause in one line.
    pub title: Text,
    /// The highest among the cause and its symptoms.
    pub severity: Severity,
    /// Whether it held at the capture time.
    pub state: State,
    /// Where the fault is.
    pub subject: Ref,
    /// All that suffers from it, pods and their workloads included.
    pub affected: Vec<Ref>,
    /// What it rests on.
    pub evidence: Vec<Evidence>,
    /// How the fault reaches other workloads, from the cause outwards. Each link cites where its first step is written.
    #[serde(default)]
    pub chain: Vec<Evidence>,
    /// For each link of `chain`, the two that it joins.
    #[serde(default)]
    pub spread: Vec<Spread>,
    /// What was done just before it to its own workload, settings or node, oldest first. That is no proof of a cause.
    #[serde(default)]
    pub changes: Vec<Evidence>,
    /// Why this kind of fault happens.
    pub explanation: Option<Text>,
    /// What to try.
    pub remedy: Option<Text>,
    /// Further reading. These addresses come from its rules, and never from the dump.
    #[serde(default)]
    pub links: Vec<Text>,
    /// How firmly the evidence supports it.
    pub confidence: Confidence,
    /// False if no rule names a cause, and the title only describes the symptom.
    pub explained: bool,
    /// The earliest time in its findings.
    pub first_seen: Option<Time>,
    /// The latest.
    pub last_seen: Option<Time>,
    /// The same from run to run, and when pods are replaced.
    pub fingerprint: Text,
    /// The id of the episode that it is a part of.
    #[serde(default)]
    pub episode: Option<Text>,
    /// With a baseline: it was not active there, is more severe, has reached another workload, or took one's last ready pod.
    pub new: Option<bool>,
    /// The cause, then what it accounts for.
    pub findings: Vec<Member>,
    /// The JSON has it under `traces`, since it is no column of the table.
    #[serde(skip)]
    pub(crate) trace: Trace,
}

/// One step by which a fault spread.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Spread {
    /// The workload, or other object, that fails first.
    pub cause: Ref,
    /// The one that fails through it.
    pub effect: Ref,
}

/// Something that the cluster was doing.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Episode {
    /// What its incidents refer to it by, within this report.
    pub id: Text,
    /// What sort of thing it was.
    pub kind: EpisodeKind,
    /// The same in words.
    pub title: Text,
    /// What it happened to.
    pub subject: Ref,
    /// When it began.
    pub start: Time,
    /// When it ended; null if it had not.
    pub end: Option<Time>,
}

/// An incident as an earlier report gave it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    /// The rule that named the cause.
    pub rule: Text,
    /// The cause in one line.
    pub title: Text,
    /// How severe it was.
    pub severity: Severity,
    /// Whether it held at that capture.
    pub state: State,
    /// Where the fault was.
    pub subject: Ref,
    /// All that suffered from it.
    pub affected: Vec<Ref>,
    /// The earliest time in its findings.
    pub first_seen: Option<Time>,
    /// The latest.
    pub last_seen: Option<Time>,
    /// Its fingerprint in that report.
    pub fingerprint: Text,
    /// When the last dump that showed it was taken.
    pub observed_at: Option<Time>,
    /// For the run that takes this report as its baseline.
    #[serde(default, skip_serializing_if = "Trace::is_empty")]
    pub(crate) trace: Trace,
}

/// A finding as part of an incident.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Member {
    /// Its rule.
    pub rule: Text,
    /// What it says.
    pub title: Text,
    /// What it is about.
    pub subject: Ref,
    /// The container, if it is about one.
    pub container: Option<Text>,
    /// How often it was seen.
    pub count: u64,
    /// Why it belongs to this incident.
    pub link: Text,
    /// It is another account of the same failure, which the cause outranks but does not explain.
    #[serde(default)]
    pub rival: bool,
}

/// An incident that the settings ignore.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Ignored {
    /// Its rule.
    pub rule: Text,
    /// What it says.
    pub title: Text,
    /// Where the fault is.
    pub subject: Ref,
    /// The reason given in the settings.
    pub reason: Text,
}

/// The lines of one workload's or node's logs that differ only in their numbers and ids.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct ErrorRow {
    /// The workload's namespace.
    pub namespace: Option<Text>,
    /// The workload, or a pod that has none.
    pub workload: Option<Text>,
    /// The container.
    pub container: Option<Text>,
    /// The node, for a node's own log.
    pub node: Option<Text>,
    /// How many records have this shape.
    pub count: u64,
    /// The time of the first.
    pub first_seen: Option<Time>,
    /// The time of the last.
    pub last_seen: Option<Time>,
    /// The cause in the last.
    pub text: Text,
    /// What makes it more or less unusual.
    pub signs: Vec<Sign>,
    /// The line of that cause.
    pub evidence: Vec<Evidence>,
}

/// What makes an error more or less unusual.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    /// It began within the last hour, well after its log did.
    New,
    /// It was logged within the last 15 minutes.
    Ongoing,
    /// It comes much more often than it did.
    Rising,
    /// Its level is fatal, or it is an uncaught exception.
    Fatal,
    /// Its pod or node is in an active incident.
    InIncident,
    /// It began within five minutes of an active incident.
    NearIncident,
    /// The workload's other pods do not log it.
    OneReplica,
    /// Several workloads log it.
    Widespread,
    /// A rule knows it to be harmless.
    Harmless,
}

/// A match of a rule.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The rule.
    pub rule: Text,
    /// Its title, with the captures filled in.
    pub title: Text,
    /// The rule's severity.
    pub severity: Severity,
    /// Null where the object's state does not bear it out, so that it is in no incident.
    pub state: Option<State>,
    /// What it is about: the Pod, for a container or its log.
    pub subject: Ref,
    /// The container, if it is about one.
    pub container: Option<Text>,
    /// Matching log lines, or an event's own count.
    pub count: u64,
    /// The first time that it was seen.
    pub first_seen: Option<Time>,
    /// The last.
    pub last_seen: Option<Time>,
    /// Quotations.
    pub evidence: Vec<Evidence>,
    /// The fingerprint of the incident that it belongs to.
    #[serde(default)]
    pub incident: Option<Text>,
}

/// A container. A pod known only from a table has one row, with no container.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ContainerRow {
    /// The pod's namespace.
    pub namespace: Option<Text>,
    /// The pod's name.
    pub pod: Text,
    /// The container's name.
    pub container: Option<Text>,
    /// What it is for.
    pub role: Option<ContainerRole>,
    /// The pod's outermost owner, as `Kind/name`.
    pub workload: Option<Text>,
    /// The image in its spec.
    pub image: Option<Text>,
    /// The pod's node.
    pub node: Option<Text>,
    /// kubectl's STATUS column.
    pub pod_status: Option<Text>,
    /// Whether it was ready.
    pub ready: Option<bool>,
    /// Restarts over the pod's whole life.
    pub restart_count: Option<i64>,
    /// `waiting`, `running` or `terminated`.
    pub state: Option<Text>,
    /// The reason for that state.
    pub reason: Option<Text>,
    /// Its exit code, if it is terminated.
    pub exit_code: Option<i64>,
    /// When this run started.
    pub started_at: Option<Time>,
    /// When it ended.
    pub finished_at: Option<Time>,
    /// The reason for which the run before ended.
    pub last_reason: Option<Text>,
    /// That run's exit code.
    pub last_exit_code: Option<i64>,
    /// When that run started.
    pub last_started_at: Option<Time>,
    /// When it ended.
    pub last_finished_at: Option<Time>,
    /// What the latest exit code means.
    pub exit_meaning: Option<Text>,
}

/// A condition of an object.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct ConditionRow {
    /// The object's kind.
    pub kind: Kind,
    /// Its namespace.
    pub namespace: Option<Text>,
    /// Its name.
    pub name: Text,
    /// The condition's type.
    #[serde(rename = "type")]
    pub condition: Text,
    /// Usually `True`, `False` or `Unknown`.
    pub status: Option<Text>,
    /// Why.
    pub reason: Option<Text>,
    /// Why, in words.
    pub message: Option<Text>,
    /// The last change of `status` only.
    pub last_transition_time: Option<Time>,
}

/// What sort of thing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum MomentType {
    /// A container ended.
    Exit,
    /// A container started.
    Start,
    /// A condition changed.
    Condition,
    /// A warning event was last seen.
    Warning,
    /// Something differs between two captures.
    Change,
    /// Something was done just before an incident. The row's object is that incident's subject.
    Trigger,
}

/// A row of the timeline.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Moment {
    /// When.
    pub time: Time,
    /// The object's kind.
    pub kind: Kind,
    /// Its namespace.
    pub namespace: Option<Text>,
    /// Its name.
    pub name: Text,
    /// What sort of thing happened.
    #[serde(rename = "type")]
    pub what: MomentType,
    /// What happened, in words.
    pub summary: Text,
    /// The type of the condition that changed.
    pub condition: Option<Text>,
    /// Its status before; null if no capture shows it.
    pub from: Option<Text>,
    /// Its status after.
    pub to: Option<Text>,
    /// Whether it is a sign of trouble.
    pub trouble: bool,
    /// The file that tells.
    pub file: Text,
    /// The line on which the object starts.
    pub line: usize,
    /// The fingerprint of the incident that was going on then, and that it belongs to.
    #[serde(default)]
    pub incident: Option<Text>,
    /// The container that started or ended. It serves only to find the incident.
    #[serde(skip)]
    pub(crate) container: Option<Text>,
}

/// An object and its health.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct ObjectRow {
    /// The API group; empty for the core group.
    pub group: Text,
    /// Its kind.
    pub kind: Kind,
    /// Its namespace.
    pub namespace: Option<Text>,
    /// Its name.
    pub name: Text,
    /// How it stood at the capture time.
    pub health: Health,
}
