//! Whether an object's present state bears out what an event or a log line says about it.

use crate::model::{Confidence, Event, Kind, Object, Ref, Run, State, Voice};
use crate::snapshot::{Container, Health, OwnedLog, Pod, PodState, Snapshot, health};
use crate::thresholds::RECENT;

/// For rules that count on healthy objects too. What has no time is taken as going on.
pub fn by_recency(age: Option<i64>) -> State {
    if age.is_none_or(|age| age <= RECENT) { State::Active } else { State::Recovered }
}

/// What the state of an object makes of a message that is part of that state.
pub fn of_status(id: &Ref, snapshot: &Snapshot) -> Option<State> {
    match snapshot.pod(id).map(|pod| pod.state) {
        Some(PodState::Superseded) => Some(State::Recovered),
        Some(PodState::Ready | PodState::Finished | PodState::Leaving) => None,
        _ => match snapshot.health(id) {
            Health::Healthy | Health::Suspended => None,
            Health::Unknown => {
                let cluster = snapshot.cluster;
                // Someone who saves an object by itself has a reason to.
                let by_itself = |object: &Object| {
                    cluster.roots.is_picked(&object.source.file) && !cluster.is_listed(id.kind.clone(), id.namespace())
                };
                (id.kind == Kind::Pod || snapshot.get(id).is_none_or(by_itself)).then_some(State::Active)
            }
            Health::Degraded | Health::Progressing => Some(State::Active),
        },
    }
}

/// What became of a container's latest death.
pub fn of_death(pod: &Pod, container: &Container, snapshot: &Snapshot) -> Option<State> {
    container.death()?;
    match pod.state {
        PodState::Leaving | PodState::Finished => None,
        PodState::Failing if container.is_crashing(snapshot.clock) || container.is_blocked() => Some(State::Active),
        _ => Some(State::Recovered),
    }
}

/// Whether an event is about this very pod, and not an earlier one of the same name.
pub fn belongs(event: &Event, pod: &Pod, snapshot: &Snapshot) -> bool {
    let metadata = pod.object.metadata();
    let uids = [metadata.get("uid"), metadata.get("annotations").get("kubernetes.io/config.mirror")];
    match event.object_uid.as_deref().filter(|_| uids[0].str().is_some()) {
        Some(uid) => uids.iter().any(|known| known.str() == Some(uid)),
        None => snapshot.clock.age(event.last).zip(pod.age).is_none_or(|(event, pod)| event <= pod + pod / 4 + 120),
    }
}

/// The events of a pod with this reason, latest last.
pub fn events<'a>(pod: &Pod, reason: &str, snapshot: &Snapshot<'a>) -> Vec<&'a Event> {
    let mut events: Vec<&Event> = snapshot
        .events_of(pod.id())
        .iter()
        .filter(|event| event.reason == reason && belongs(event, pod, snapshot))
        .collect();
    events.sort_by_key(|event| (std::cmp::Reverse(snapshot.clock.age(event.last)), event.source.line));
    events
}

const SETTING_UP: &[&str] = &[
    "FailedCreatePodContainer",
    "FailedPrepareDynamicResources",
    "FailedPodSandBoxStatus",
    "FailedMountOnFilesystemMismatch",
    "Failed",
    "FailedMount",
    "FailedAttachVolume",
    "FailedMapVolume",
    "FailedCreatePodSandBox",
    "NetworkNotReady",
    "FailedToRetrieveImagePullSecret",
    "InspectFailed",
    "ErrImageNeverPull",
    "VolumePermissionChangeInProgress",
];

/// A later event of one of these reasons makes an event history.
fn successors(reason: &str) -> &'static [&'static str] {
    match reason {
        "FailedScheduling" => &["FailedScheduling", "Scheduled"],
        "FailedCreate" => &["FailedCreate"],
        "FailedMount" | "FailedAttachVolume" | "FailedCreatePodSandBox" | "NetworkNotReady" => {
            &["Pulling", "Pulled", "Started"]
        }
        "ProvisioningFailed" | "ExternalProvisioning" => &["ProvisioningSucceeded"],
        _ => &[],
    }
}

fn is_overtaken(event: &Event, stateless: bool, snapshot: &Snapshot) -> bool {
    let success = match &*event.reason {
        "Failed" => "Started",
        "FailedCreate" => "SuccessfulCreate",
        _ => "",
    };
    let (successors, age) = (successors(&event.reason), snapshot.clock.age(event.last));
    let succeeds = |other: &&Event| {
        successors.contains(&&*other.reason)
            || stateless && other.reason == success && other.container == event.container
    };
    let later = |other: &Event| snapshot.clock.age(other.last).zip(age).is_some_and(|(other, own)| other < own);
    // The window keeps a flood of events about one object from costing its square.
    let siblings = snapshot.events_of(&event.object);
    (!successors.is_empty() || !success.is_empty())
        && siblings[siblings.len().saturating_sub(500)..].iter().filter(succeeds).any(later)
}

/// `secret "x" not found` is history once the dump holds that Secret.
fn is_refuted(event: &Event, snapshot: &Snapshot) -> bool {
    let named = event.message.rsplit_once("\" not found").and_then(|(start, _)| start.rsplit_once(" \""));
    named.is_some_and(|(start, name)| {
        let kind = start.rsplit(' ').next().and_then(Kind::by_word);
        kind.is_some_and(|kind| snapshot.find(kind.clone(), event.object.namespace(), name).is_some())
    })
}

pub fn of_event(event: &Event, snapshot: &Snapshot) -> Option<State> {
    let (id, age) = (&event.object, snapshot.clock.age(event.last));
    let object = snapshot.get(id).filter(|object| object.exists());
    let state = match (snapshot.pod(id).filter(|pod| pod.state != PodState::Unknown), object) {
        (Some(pod), _) => of_pod_event(event, pod, snapshot),
        (None, Some(workload)) if event.reason == "FailedCreate" && workload.id.kind != Kind::Job => {
            let pods = workload
                .status()
                .get("replicas")
                .or(workload.status().get("currentNumberScheduled"))
                .int()
                .unwrap_or(0);
            let wanted = workload.spec().get("replicas").int().or(health::replicas(workload).map(|(_, wanted)| wanted));
            (wanted > Some(pods)).then_some(State::Active)
        }
        (None, Some(_)) if snapshot.health(id) != Health::Unknown => of_status(id, snapshot),
        // The object is gone, or it is only a namespace that stands in for one.
        (None, None)
            if snapshot.cluster.is_listed(id.kind.clone(), id.namespace())
                || !snapshot.pods_in(id.namespace()).is_empty() && id.kind == Kind::Pod && age > Some(RECENT) =>
        {
            None
        }
        _ if id.kind == Kind::Namespace => None,
        _ => age.is_none_or(|age| age <= 4 * RECENT).then_some(State::Active),
    };
    state.filter(|_| !is_overtaken(event, object.is_none(), snapshot) && !is_refuted(event, snapshot))
}

fn of_pod_event(event: &Event, pod: &Pod, snapshot: &Snapshot) -> Option<State> {
    let container = event.container.as_deref().and_then(|name| pod.container(name));
    let holds = match &*event.reason {
        _ if !belongs(event, pod, snapshot) => false,
        "FailedKillPod" => return (pod.state == PodState::Leaving).then_some(State::Active),
        "Evicted" | "Preempted" | "Preempting" | "DeadlineExceeded" => {
            return of_status(pod.id(), snapshot).filter(|_| pod.has_failed());
        }
        "FailedScheduling" => pod.is_unscheduled(),
        "Failed" if container.is_some() || event.message.contains("start container") => {
            let never_ran = |container: &Container| {
                container.is_blocked()
                    || container.is_creating()
                    || container.death().is_some_and(|death| matches!(death.code(), Some(126..=128)))
            };
            container.map_or(pod.containers.iter().any(never_ran), never_ran) || !pod.is_detailed()
        }
        reason if SETTING_UP.contains(&reason) => {
            pod.is_setting_up() || reason == "Failed" && event.message.contains("OCI runtime")
        }
        // A probe that fails while the pod starts is no fault yet.
        _ => {
            pod.state == PodState::Failing
                && container
                    .is_none_or(|container| container.ready() != Some(true) || container.is_crashing(snapshot.clock))
        }
    };
    (holds && pod.is_troubled()).then_some(State::Active)
}

/// How far a line can be believed, going by who wrote it; `None` if it is no evidence.
pub fn of_voice(voice: Voice, line: &str, snapshot: &Snapshot) -> Option<Confidence> {
    match voice {
        Voice::Denial => None,
        // Beside real output, an error that someone names without quoting it is their guess.
        Voice::Hearsay if !snapshot.pods.is_empty() && !line.contains(['"', '`', '“', ':']) => None,
        Voice::Hearsay => Some(Confidence::Medium),
        _ => Some(Confidence::High),
    }
}

/// What the state of a log's owner makes of an error near its end.
pub fn of_log(log: &OwnedLog, snapshot: &Snapshot) -> Option<State> {
    let id = &log.subject;
    let Some(pod) = snapshot.pod(id).filter(|pod| pod.state != PodState::Unknown) else {
        return match snapshot.get(id).filter(|object| object.exists() && object.id.kind != Kind::Pod) {
            Some(_) => of_status(id, snapshot).filter(|_| log.run != Run::Rotated),
            None if snapshot.lacks(id.kind.clone(), id.namespace(), &id.name)
                || id.kind == Kind::File && !log.log.picked && !snapshot.pods.is_empty() =>
            {
                None
            }
            None if id.kind == Kind::Node
                && !snapshot.pods.is_empty()
                && !log.log.picked
                && snapshot.pods.iter().all(|pod| !pod.is_troubled()) =>
            {
                None
            }
            None => {
                let is_newer = |other: &OwnedLog| {
                    other.container == log.container
                        && matches!((other.run, log.run), (Run::Numbered(other), Run::Numbered(own)) if other > own)
                };
                let newer_run = snapshot.logs_of(id).iter().any(is_newer);
                (log.run != Run::Rotated).then_some(if newer_run { State::Recovered } else { State::Active })
            }
        };
    };
    if !pod.is_detailed() && log.run != Run::Rotated {
        let restarted = log.run == Run::Previous && pod.state == PodState::Ready;
        return if restarted {
            Some(State::Recovered)
        } else {
            of_status(id, snapshot).filter(|_| pod.state != PodState::Starting)
        };
    }
    let judge = |container: &Container| {
        let death =
            of_death(pod, container, snapshot).filter(|_| container.death().is_some_and(|death| !death.is_lost()));
        let unready = container.is("running") && container.ready() == Some(false) && pod.state == PodState::Failing;
        let waits_at_init = container.is("running") && !container.serves() && pod.state == PodState::Failing;
        match log.run {
            Run::Previous => death,
            Run::Current if unready || waits_at_init => Some(State::Active),
            Run::Current => death.filter(|state| *state == State::Active || !container.is("running")),
            _ => None,
        }
    };
    pod.containers
        .iter()
        .filter(|container| log.container.as_ref().is_none_or(|name| *name == container.name))
        .filter_map(judge)
        .max()
}
