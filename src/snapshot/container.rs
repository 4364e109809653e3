//! A container: its spec joined to its status, and what its exit code means.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Clock;
use crate::model::{Object, Time, UNNAMED, Value};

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
}

/// One end of a container's run.
#[derive(Clone, Copy)]
pub struct Exit<'a>(&'a Value);

impl<'a> Container<'a> {
    pub fn all(pod: &'a Object) -> Vec<Container<'a>> {
        const GROUPS: [(ContainerRole, &str, &str); 3] = [
            (ContainerRole::Init, "initContainers", "initContainerStatuses"),
            (ContainerRole::App, "containers", "containerStatuses"),
            (ContainerRole::Ephemeral, "ephemeralContainers", "ephemeralContainerStatuses"),
        ];
        let name = |fields: &'a Value| fields.get("name").str().unwrap_or(UNNAMED);
        let mut all = Vec::new();
        for (role, spec_key, status_key) in GROUPS {
            let (specs, statuses) = (pod.spec().get(spec_key), pod.status().get(status_key));
            all.extend(specs.items().iter().map(|spec| Container {
                name: name(spec),
                role,
                spec,
                status: statuses.named(name(spec)),
            }));
            let unspecified = statuses.items().iter().filter(|status| specs.named(name(status)).is_null());
            all.extend(unspecified.map(|status| Container { name: name(status), role, spec: specs.named(""), status }));
        }
        // `describe` does not print an init container's restart policy, but only a sidecar outlives the app's start.
        let apps_started =
            all.iter().any(|container| container.role == ContainerRole::App && container.started().is_some());
        let guess = pod.form == crate::model::Form::Describe && apps_started;
        for container in all.iter_mut().filter(|container| container.role == ContainerRole::Init) {
            if container.spec.get("restartPolicy").str() == Some("Always")
                || guess && matches!(container.state(), Some(("running" | "waiting", _)))
            {
                container.role = ContainerRole::Sidecar;
            }
        }
        all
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

    /// Its latest exit, unless that was the end of its work.
    pub fn death(&self) -> Option<Exit<'a>> {
        let restarts_anyway = self.serves() && self.last_exit().is_some_and(|last| !last.failed());
        self.exit()
            .map_or(self.last_exit(), |exit| (exit.failed() || restarts_anyway).then_some(exit))
            .filter(|_| self.role != ContainerRole::Ephemeral)
    }

    /// Whether it is dead now, or will die again: restarts are judged by rate and recency, never by their total.
    pub fn is_crashing(&self, clock: &Clock) -> bool {
        if self.waiting_reason() == Some("CrashLoopBackOff") {
            return true;
        }
        let Some(death) = self.death().filter(|_| !self.is("waiting")) else { return false };
        let (Some(up), true) = (clock.since(self.started().or(death.finished())), self.is("running")) else {
            return self.ready() != Some(true) || self.is("terminated");
        };
        let ran = death.ran().unwrap_or(0);
        if self.ready() != Some(true) {
            return up < 600 + ran.min(3000) && !death.is_lost();
        }
        // Ready, but it has not yet outlived its last run.
        let often = self.restarts() >= Some(if ran < 600 { 2 } else { 5 });
        clock.firm && often && !death.is_lost() && ran < 86_400 && up < ran + 120
    }
}

impl<'a> Exit<'a> {
    fn within(state: &'a Value) -> Option<Exit<'a>> {
        Some(Exit(state.get("terminated"))).filter(|exit| !exit.0.is_null())
    }

    pub fn code(self) -> Option<i64> {
        self.0.get("exitCode").int()
    }

    pub fn signal(self) -> Option<i64> {
        self.0.get("signal").int().filter(|signal| *signal != 0)
    }

    pub fn reason(self) -> Option<&'a str> {
        self.0.get("reason").str()
    }

    pub fn message(self) -> Option<&'a str> {
        self.0.get("message").str()
    }

    pub fn started(self) -> Option<Time> {
        self.0.get("startedAt").time()
    }

    pub fn finished(self) -> Option<Time> {
        self.0.get("finishedAt").time()
    }

    /// The field that says most about it. The reason `Error` says less than the code.
    pub fn telling_field(self) -> &'a Value {
        match self.reason() {
            None | Some("Error" | "Completed" | "Unknown") => self.0.first_of(&["exitCode", "reason"]),
            Some(_) => self.0.get("reason"),
        }
    }

    /// Seconds from start to exit.
    pub fn ran(self) -> Option<i64> {
        Some(self.finished()?.since(self.started()?))
    }

    pub fn failed(self) -> bool {
        self.code().is_some_and(|code| code != 0) || self.reason() == Some("OOMKilled")
    }

    /// The runtime found the container gone, as after a reboot, and saw no exit.
    pub fn is_lost(self) -> bool {
        self.reason() == Some("Unknown") && self.code() == Some(255)
    }

    /// What the exit code says, and no more: 137 alone is not an OOM kill.
    pub fn meaning(self) -> Option<String> {
        const SIGNALS: [&str; 15] = [
            "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV", "USR2", "PIPE", "ALRM",
            "TERM",
        ];
        let code = self.code()?;
        let meaning = match (self.reason(), code) {
            (Some("OOMKilled"), 137) => "killed for lack of memory",
            (Some("OOMKilled"), _) => "one of its processes was killed for lack of memory",
            (Some("ContainerStatusUnknown"), _) => "the kubelet lost the container; no exit was observed",
            (Some("StartError" | "ContainerCannotRun"), _) => "the runtime could not start the process",
            _ if self.is_lost() => "the runtime found it gone, as after a node or runtime restart",
            (_, 0) => "success",
            (_, 126) => "command not executable",
            (_, 127) => "command not found",
            (_, 129..=143) => return Some(format!("signal {} (SIG{})", code - 128, SIGNALS[code as usize - 129])),
            (_, 144..=192) => return Some(format!("signal {}", code - 128)),
            (_, 1..=255) => "the program's own error code",
            (_, -1) => "the runtime has no exit code",
            _ => return windows_status(code as u32),
        };
        Some(meaning.to_owned())
    }

    /// "exited with code 137 (OOMKilled)".
    pub fn describe(self) -> String {
        let code = self.code().map(|code| format!(" with code {code}")).unwrap_or_default();
        format!("exited{code}{}", self.reason().map(|reason| format!(" ({reason})")).unwrap_or_default())
    }
}

fn windows_status(status: u32) -> Option<String> {
    let name = match status {
        0xC000_0005 => ": access violation",
        0xC000_00FD => ": stack overflow",
        0xC000_0135 => ": a DLL is missing",
        0xC000_013A => ": stopped from the console",
        0xC000_0142 => ": a DLL failed to initialise",
        0xC000_0409 => ": fail-fast",
        0xE043_4352 => ": unhandled .NET exception",
        0xC000_0000..=0xC0FF_FFFF => "",
        _ => return None,
    };
    Some(format!("Windows status 0x{status:08X}{name}"))
}
