//! A pod, and how it stood at the capture time.

use compact_str::CompactString;

use super::container::{Container, ContainerRole};
use super::{Snapshot, printer};
use crate::model::{Kind, Object, Ref, Value};

/// Seconds that a pod may take to become ready, beyond what its probes allow, before that counts as failing.
const GRACE: i64 = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PodState {
    /// The dump shows no state.
    Unknown,
    Ready,
    Finished,
    /// Not ready yet, and nothing says that it will not be.
    Starting,
    /// Being deleted.
    Leaving,
    Failing,
    /// It failed for good, and the cluster has since got over it.
    Superseded,
}

pub struct Pod<'a> {
    pub object: &'a Object,
    pub containers: Vec<Container<'a>>,
    pub node: Option<&'a str>,
    /// Its outermost owner.
    pub workload: Option<Ref>,
    /// kubectl's STATUS column.
    pub status: Option<CompactString>,
    pub state: PodState,
    /// Seconds since it was created, at least.
    pub age: Option<i64>,
}

impl<'a> Pod<'a> {
    pub fn new(object: &'a Object, snapshot: &Snapshot<'a>) -> Pod<'a> {
        let containers = Container::all(object);
        let clock = snapshot.clock;
        let by_events = snapshot
            .events_of(&object.id)
            .iter()
            .filter(|event| event.object_uid.is_none())
            .filter_map(|event| clock.age(event.first))
            .max();
        let age = object
            .printed()
            .get("age")
            .int()
            .or(clock.since(object.created()))
            .or(clock.since(object.status().get("startTime").time()).max(by_events));
        let status = printer::pod_status(object, &containers);
        let (node, workload) = (object.spec().get("nodeName").str(), snapshot.owners(&object.id).pop());
        let mut pod = Pod { object, containers, node, workload, status, state: PodState::Unknown, age };
        pod.state = pod.judge(snapshot);
        pod
    }

    pub fn id(&self) -> &'a Ref {
        &self.object.id
    }

    pub fn container(&self, name: &str) -> Option<&Container<'a>> {
        self.containers.iter().find(|container| container.name == name)
    }

    pub fn apps(&self) -> impl Iterator<Item = &Container<'a>> {
        self.containers.iter().filter(|container| container.role == ContainerRole::App)
    }

    /// Whether the dump gives its containers' states, and not only a row of a table.
    pub fn is_detailed(&self) -> bool {
        self.containers.iter().any(|container| !container.status.is_null())
    }

    /// The STATUS without its `Init:` prefix.
    pub fn plain_status(&self) -> &str {
        self.status.as_deref().map_or("", |status| status.strip_prefix("Init:").unwrap_or(status))
    }

    pub fn is_troubled(&self) -> bool {
        matches!(self.state, PodState::Failing | PodState::Starting)
    }

    pub fn is_unscheduled(&self) -> bool {
        let scheduled = self.node.is_some() || self.is_detailed() || self.object.holds("PodScheduled");
        !scheduled && matches!(self.plain_status(), "Pending" | "SchedulingGated")
    }

    /// Whether a container has yet to be started: pulls, mounts and the sandbox matter only until then.
    pub fn is_setting_up(&self) -> bool {
        let waits = |container: &Container| {
            container.is_blocked() || container.is_creating() && container.reason() != Some("PodInitializing")
        };
        match self.is_detailed() {
            true => self.containers.iter().any(waits) || self.containers.iter().all(Container::is_creating),
            false => !["Running", "CrashLoopBackOff", "Error", "Completed", "OOMKilled"].contains(&self.plain_status()),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.object.phase() == Some("Failed")
            || self.object.phase().is_none() && ["Evicted", "ContainerStatusUnknown"].contains(&self.plain_status())
    }

    /// A field of its spec. `describe` leaves some out, which the owner's template or a manifest may still give.
    pub fn spec(&self, key: &str, snapshot: &Snapshot<'a>) -> &'a Value {
        let own = self.object.spec().get(key);
        if !own.is_null() || self.object.form == crate::model::Form::Api {
            return own;
        }
        let templates = snapshot.owners(self.id()).into_iter().filter_map(|owner| snapshot.get(&owner));
        templates.map(|owner| owner.spec().at("template.spec").get(key)).fold(own, Value::or)
    }

    fn is_ready(&self) -> Option<bool> {
        let printed = self.object.printed();
        let by_containers = || {
            self.is_detailed().then(|| {
                self.containers
                    .iter()
                    .filter(|container| container.serves())
                    .all(|container| container.ready() == Some(true))
            })
        };
        let by_table = || {
            let all_ready = printed.get("ready").int()? == printed.get("containers").int()?;
            Some(all_ready && matches!(self.plain_status(), "Running" | ""))
        };
        self.object.condition("Ready").map(|ready| ready.is_true()).or_else(by_containers).or_else(by_table)
    }

    fn judge(&self, snapshot: &Snapshot) -> PodState {
        let (object, clock, status) = (self.object, snapshot.clock, self.plain_status());
        let restarts = object.printed().get("restarts").int().unwrap_or(0);
        let restarting = restarts > 0
            && object.printed().get("restarted").int().or(self.age).is_some_and(|ago| ago < 900)
            && self.workload.as_ref().is_none_or(|owner| !owner.kind.ends_with("Job"));
        let calm = ["", "Running", "Pending", "ContainerCreating", "PodInitializing", "NotReady"].contains(&status)
            || status.contains('/');
        let broken = match self.is_detailed() {
            true => self.containers.iter().any(|container| container.is_blocked() || container.is_crashing(clock)),
            false => !calm || self.flaps_in_table(),
        };
        let refused = object.condition("PodScheduled").is_some_and(|scheduled| scheduled.is_false());
        match self.is_ready() {
            _ if !object.exists() => PodState::Unknown,
            _ if object.is_deleted() => PodState::Leaving,
            _ if object.phase() == Some("Succeeded")
                || object.phase().is_none() && status == "Completed" && !restarting =>
            {
                PodState::Finished
            }
            _ if self.has_failed() || !self.is_detailed() && status == "Error" && restarts == 0 => {
                if self.is_superseded(snapshot) { PodState::Superseded } else { PodState::Failing }
            }
            _ if broken || refused => PodState::Failing,
            Some(true) => PodState::Ready,
            None if status != "Pending" => PodState::Unknown,
            _ if self.waited(snapshot) > Some(self.allowance())
                || self.node.is_some_and(|node| snapshot.is_node_down(node)) =>
            {
                PodState::Failing
            }
            _ => PodState::Starting,
        }
    }

    /// `5 (40s ago)`, in a pod so young that its runs cannot have been much longer than that.
    pub fn flaps_in_table(&self) -> bool {
        let number = |key| self.object.printed().get(key).int();
        let (Some(restarts @ 3..), Some(ago), Some(age)) = (number("restarts"), number("restarted"), self.age) else {
            return false;
        };
        age / restarts < 3600 && ago < age / restarts + 60
    }

    /// Seconds for which it has not been ready, at least.
    pub fn waited(&self, snapshot: &Snapshot) -> Option<i64> {
        snapshot.clock.since(self.object.condition("Ready").and_then(|ready| ready.changed())).or(self.age)
    }

    fn allowance(&self) -> i64 {
        let number = |container: &Container, path| container.spec.at(path).int().unwrap_or(0).clamp(0, 3600);
        let allowed = |container: &Container| {
            number(container, "readinessProbe.initialDelaySeconds")
                + number(container, "startupProbe.periodSeconds") * number(container, "startupProbe.failureThreshold")
        };
        GRACE + self.containers.iter().map(allowed).max().unwrap_or(0).min(1800)
    }

    /// Failed pods linger for months. One is history if its owner has what it wants, or if it has none and is old.
    fn is_superseded(&self, snapshot: &Snapshot) -> bool {
        let owners = snapshot.owners(self.id());
        if let Some(owner) = owners
            .iter()
            .rev()
            .filter(|owner| owner.kind != Kind::CronJob)
            .find_map(|owner| snapshot.get(owner))
            .filter(|owner| owner.exists())
            && owner.id.kind.is_workload()
        {
            return snapshot.is_satisfied(owner);
        }
        let ended = self.containers.iter().filter_map(|container| container.exit()?.finished()).max();
        snapshot
            .clock
            .since(ended)
            .or(self.age.filter(|_| !self.is_detailed()))
            .is_some_and(|age| age > if self.is_detailed() { 900 } else { 86_400 })
    }
}
