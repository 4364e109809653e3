//! A container: its spec joined to its status, and whether it is crashing or has recovered.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Clock;
use super::exit::Exit;
use crate::model::{Form, Object, Time, UNNAMED, Value};
use crate::thresholds::{
    LONG_RUN, QUICK_LOOP_RESTARTS, RECENT, REGULAR_RUNS, RUN_MARGIN, SHORT_RUN, SLOW_LOOP_RESTARTS, SLOWEST_LEAK,
};

/// What a container is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ContainerRole {
    /// It runs to its end before the others start.
    Init,
    /// An init container that keeps running.
    Sidecar,
    /// An ordinary container.
    App,
    /// Added for debugging.
    Ephemeral,
}

#[derive(Clone, Copy)]
pub struct Container<'a> {
    pub name: &'a str,
    pub role: ContainerRole,
    pub spec: &'a Value,
    pub status: &'a Value,
    pod: &'a Object,
}

impl<'a> Container<'a> {
    pub fn all(pod: &'a Object) -> Vec<Container<'a>> {
        const GROUPS: [(ContainerRole, &str, &str); 3] = [
            (ContainerRole::Init, "initContainers", "initContainerStatuses"),
            (ContainerRole::App, "containers", "containerStatuses"),
            (ContainerRole::Ephemeral, "ephemeralContainers", "ephemeralContainerStatuses"),
        ];
        let name = |fields: &'a Value| fields.get("name").str().unwrap_or(UNNAMED);
        let mut all = Vec::with_capacity(pod.spec().get("containers").items().len());
        for (role, spec_key, status_key) in GROUPS {
            let (specs, statuses) = (pod.spec().get(spec_key), pod.status().get(status_key));
            for spec in specs.items() {
                all.push(Container { name: name(spec), role, spec, status: statuses.named(name(spec)), pod });
            }
            // A fragment may hold a status and no spec.
            for status in statuses.items() {
                let spec = specs.named(name(status));
                if spec.is_null() {
                    all.push(Container { name: name(status), role, spec, status, pod });
                }
            }
        }
        let apps_started =
            all.iter().any(|container| container.role == ContainerRole::App && container.started().is_some());
        // When a pod's sandbox is made anew, its apps stay terminated while its init containers run again.
        let apps_wait_for_init =
            all.iter().all(|container| container.role != ContainerRole::App || container.is("terminated"));
        for container in &mut all {
            if container.role == ContainerRole::Init && container.keeps_running(apps_started && !apps_wait_for_init) {
                container.role = ContainerRole::Sidecar;
            }
        }
        all
    }

    /// `describe` does not print an init container's restart policy, but only a sidecar outlives the app's start.
    fn keeps_running(&self, apps_started: bool) -> bool {
        if self.spec.get("restartPolicy").str() == Some("Always") {
            return true;
        }
        self.pod.form == Form::Describe && apps_started && (self.is("running") || self.is("waiting"))
    }

    /// The name of the state, and its fields. Of several at once, the most final wins.
    pub fn state(&self) -> Option<(&'static str, &'a Value)> {
        let state = self.status.get("state");
        ["terminated", "waiting", "running"]
            .into_iter()
            .map(|name| (name, state.get(name)))
            .find(|(_, fields)| !fields.is_null())
    }

    pub fn is(&self, state: &str) -> bool {
        self.state().is_some_and(|(name, _)| name == state)
    }

    pub fn reason(&self) -> Option<&'a str> {
        self.state()?.1.get("reason").str()
    }

    pub fn waiting_reason(&self) -> Option<&'a str> {
        self.reason().filter(|_| self.is("waiting"))
    }

    pub fn started(&self) -> Option<Time> {
        self.state()?.1.get("startedAt").time()
    }

    pub fn image(&self) -> Option<&'a str> {
        self.spec.get("image").or(self.status.get("image")).str()
    }

    pub fn ready(&self) -> Option<bool> {
        self.status.get("ready").bool()
    }

    pub fn restarts(&self) -> Option<i64> {
        self.status.get("restartCount").int()
    }

    pub fn exit(&self) -> Option<Exit<'a>> {
        Exit::within(self.status.get("state"))
    }

    pub fn last_exit(&self) -> Option<Exit<'a>> {
        Exit::within(self.status.get("lastState"))
    }

    /// Whether it counts towards the pod's READY.
    pub fn serves(&self) -> bool {
        matches!(self.role, ContainerRole::App | ContainerRole::Sidecar)
    }

    /// Whether it has not yet run, and nothing says that it cannot.
    pub fn is_creating(&self) -> bool {
        self.is("waiting") && matches!(self.reason(), None | Some("ContainerCreating" | "PodInitializing"))
    }

    /// Whether it waits for something other than its next restart.
    pub fn is_blocked(&self) -> bool {
        self.role != ContainerRole::Ephemeral
            && self.is("waiting")
            && !self.is_creating()
            && self.reason() != Some("CrashLoopBackOff")
    }

    /// Whether it runs, and its readiness probe has not passed.
    pub fn runs_unready(&self) -> bool {
        self.is("running") && self.ready() == Some(false)
    }

    /// Its latest exit, unless that was the end of its work.
    pub fn death(&self) -> Option<Exit<'a>> {
        if self.role == ContainerRole::Ephemeral {
            return None;
        }
        let Some(exit) = self.exit() else { return self.last_exit() };
        // If it was started again after a success, it will be after this one too.
        let restarts_anyway = self.serves() && self.last_exit().is_some_and(|last| !last.failed());
        (exit.failed() || restarts_anyway).then_some(exit)
    }

    /// Whether it is dead now, or will die again. Restarts are judged by rate and recency, never by their total.
    pub fn is_crashing(&self, clock: &Clock) -> bool {
        if self.is("waiting") {
            return self.reason() == Some("CrashLoopBackOff");
        }
        let Some(death) = self.death() else { return false };
        if self.is("terminated") {
            return true;
        }
        if self.is("running") && (death.is_lost() || death.was_stopped()) {
            return false;
        }
        let is_ready = self.ready() == Some(true);
        let Some(uptime) = self.uptime(death, clock) else { return !is_ready };
        let ran = death.ran().unwrap_or(0);
        if is_ready {
            // Otherwise the capture time is only a lower bound, and the container may have been up for days.
            return clock.is_current && self.is_between_crashes(death, uptime, clock);
        }
        // Once it has clearly outlived its last run, being unready is a fault of its own.
        uptime < LONG_RUN.min(ran + SHORT_RUN)
    }

    /// Seconds for which it has been running, at least.
    fn uptime(&self, death: Exit, clock: &Clock) -> Option<i64> {
        if !self.is("running") {
            return None;
        }
        let by_clock = clock.since(self.started().or(death.finished()))?;
        // A table's `3 (4h ago)` is the latest restart in the pod, counted from the true present.
        Some(by_clock.max(self.pod.printed().get("restarted").int().unwrap_or(0)))
    }

    /// A container that is ready has recovered once it has been up for longer than it takes to crash.
    fn is_between_crashes(&self, death: Exit, uptime: i64, clock: &Clock) -> bool {
        let (ran, restarts) = (death.ran().unwrap_or(0), self.restarts().unwrap_or(0));
        if uptime >= ran + RUN_MARGIN {
            return false;
        }
        if ran < SHORT_RUN {
            return restarts >= QUICK_LOOP_RESTARTS;
        }
        if restarts < SLOW_LOOP_RESTARTS || ran >= SLOWEST_LEAK {
            return false;
        }
        if uptime < RECENT {
            return true;
        }
        // One long run does not show how long a crash takes. The pod's whole life must agree with it.
        let age = clock.since(self.pod.created().or(self.pod.status().get("startTime").time()));
        let is_regular = age.is_some_and(|age| age / restarts <= ran * REGULAR_RUNS);
        // Only a leak is known to kill again after hours of good service.
        is_regular && (uptime < LONG_RUN || death.is_out_of_memory())
    }
}

#[cfg(test)]
mod tests {
    use crate::detect::testing::{Restarted, findings};
    use crate::model::State::{Active, Recovered};

    const HOUR: i64 = 3600;

    #[test]
    fn a_ready_container_crashes_until_it_outlives_its_last_run() {
        assert_eq!(Restarted { ran: 60, up: 30, ..Restarted::default() }.state(), Active);
        assert_eq!(Restarted { ran: 60, up: 300, ..Restarted::default() }.state(), Recovered);
        assert_eq!(Restarted { ran: 60, up: 30, restarts: 1, ..Restarted::default() }.state(), Recovered);
    }

    #[test]
    fn hours_of_readiness_are_recovery_however_long_the_last_run_was() {
        for exit in ["exitCode: 0", "exitCode: 1", "exitCode: 137", "exitCode: 255"] {
            let container = Restarted { exit, ran: 9 * HOUR, up: 3 * HOUR, age: 60 * HOUR, ..Restarted::default() };
            assert_eq!(container.state(), Recovered, "{exit}");
        }
    }

    #[test]
    fn a_leak_goes_on_only_if_it_kills_regularly() {
        let exit = "exitCode: 137, reason: OOMKilled";
        let leak = Restarted { exit, ran: 9 * HOUR, up: 3 * HOUR, age: 60 * HOUR, ..Restarted::default() };
        assert_eq!(leak.state(), Active);
        assert_eq!(Restarted { age: 2000 * HOUR, ..leak }.state(), Recovered);
    }

    #[test]
    fn a_server_that_was_stopped_is_no_command_that_ends() {
        let unready = Restarted { exit: "exitCode: 0", ready: false, up: 200, ..Restarted::default() };
        assert_eq!(Restarted { ran: 9 * HOUR, ..unready }.state(), Recovered);
        assert_eq!(Restarted { ran: 5, ..unready }.state(), Active);
    }

    #[test]
    fn the_last_line_of_a_quiet_log_is_not_the_present() {
        let dump = Restarted { ran: 60, up: 0, ..Restarted::default() }.pod()
            + "$ kubectl logs web -n shop\n2026-03-04T12:00:00Z listening\n";
        let states: Vec<_> = findings(&dump).into_iter().map(|finding| finding.state).collect();
        assert_eq!(states, [Some(Recovered)]);
    }
}
