//! Builds small clusters for the engine's tests. All is in the namespace `shop` unless a name says `other/name`.

use serde_json::{Value, json};

use crate::Report;
use crate::detect::testing;
use crate::model::{Kind, Time};

/// So many minutes before the capture.
pub fn ago(minutes: i64) -> String {
    Time::parse("2026-03-04T12:00:00Z").expect("it is a time").plus(-60 * minutes).to_string()
}

fn metadata(name: &str) -> Value {
    let (namespace, name) = name.split_once('/').unwrap_or(("shop", name));
    json!({"name": name, "namespace": namespace, "uid": name, "creationTimestamp": ago(600)})
}

pub fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata(name), "spec": spec})
}

/// A custom resource whose Ready condition is false, with this message.
pub fn failed(kind: &str, name: &str, spec: Value, message: &str) -> Value {
    let mut resource = object("example.com/v1", kind, name, spec);
    resource["status"] =
        json!({"conditions": [{"type": "Ready", "status": "False", "reason": "Failed", "message": message}]});
    resource
}

#[derive(Clone, Copy, Debug)]
pub enum Run {
    Ready,
    Unready,
    Creating,
    Crashing,
    OutOfMemory,
    /// It exited with this code so many minutes ago, and has been ready since.
    Restarted(i64, i64),
}

/// A pod on `node-a` with one container, `app`. Its label `app` is its name without any ordinal.
pub fn pod(name: &str, run: Run) -> Value {
    let mut pod =
        object("v1", "Pod", name, json!({"nodeName": "node-a", "containers": [{"name": "app", "image": "app:1"}]}));
    let short = name.rsplit('/').next().unwrap_or(name);
    pod["metadata"]["labels"] = json!({"app": short.trim_end_matches(char::is_numeric).trim_end_matches('-')});
    let exit =
        |code, reason, minutes| json!({"terminated": {"exitCode": code, "reason": reason, "finishedAt": ago(minutes)}});
    let (running, backing_off) =
        (json!({"running": {"startedAt": ago(590)}}), json!({"waiting": {"reason": "CrashLoopBackOff"}}));
    let (state, last) = match run {
        Run::Ready | Run::Unready => (running, json!({})),
        Run::Creating => (json!({"waiting": {"reason": "ContainerCreating"}}), json!({})),
        Run::Crashing => (backing_off, exit(1, "Error", 1)),
        Run::OutOfMemory => (backing_off, exit(137, "OOMKilled", 1)),
        Run::Restarted(code, minutes) => {
            (json!({"running": {"startedAt": ago(minutes)}}), exit(code, "Error", minutes))
        }
    };
    let ready = matches!(run, Run::Ready | Run::Restarted(..));
    let restarts = usize::from(last != json!({}));
    pod["status"] = json!({
        "phase": "Running",
        "conditions": [{"type": "Ready", "status": if ready { "True" } else { "False" }, "lastTransitionTime": ago(20)}],
        "containerStatuses": [{"name": "app", "ready": ready, "restartCount": restarts, "state": state, "lastState": last}],
    });
    pod
}

/// The object with a field set. The path is a JSON pointer whose last part need not exist yet.
pub fn with(mut object: Value, path: &str, value: Value) -> Value {
    let (parent, key) = path.rsplit_once('/').expect("it is a pointer");
    object.pointer_mut(parent).expect("the parent exists")[key] = value;
    object
}

pub fn owned(object: Value, kind: &str, name: &str) -> Value {
    with(
        object,
        "/metadata/ownerReferences",
        json!([{"apiVersion": "apps/v1", "kind": kind, "name": name, "controller": true}]),
    )
}

/// A Service on port 80 for port 8080 of the pods with this `app` label.
pub fn service(name: &str, app: &str, ip: &str) -> Value {
    object(
        "v1",
        "Service",
        name,
        json!({"clusterIP": ip, "selector": {"app": app}, "ports": [{"port": 80, "targetPort": 8080}]}),
    )
}

pub fn node(name: &str, ready: &str, since: i64) -> Value {
    let reason = if ready == "Unknown" { "NodeStatusUnknown" } else { "KubeletReady" };
    let message = if ready == "Unknown" { "Kubelet stopped posting node status." } else { "ready" };
    let condition = json!({"type": "Ready", "status": ready, "reason": reason, "message": message, "lastTransitionTime": ago(since)});
    with(object("v1", "Node", name, json!({})), "/status", json!({"conditions": [condition]}))
}

pub fn warning(kind: &str, name: &str, reason: &str, message: &str) -> Value {
    let about = with(metadata(name), "/kind", json!(kind));
    json!({"apiVersion": "v1", "kind": "Event", "metadata": metadata(&format!("{name}.{reason}")), "involvedObject": about,
        "type": "Warning", "reason": reason, "message": message, "lastTimestamp": ago(1)})
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    objects: Vec<Value>,
    logs: String,
}

impl Scenario {
    pub fn of(objects: impl IntoIterator<Item = Value>) -> Scenario {
        Scenario::default().and(objects)
    }

    pub fn and(mut self, objects: impl IntoIterator<Item = Value>) -> Scenario {
        self.objects.extend(objects);
        self
    }

    /// The log of a pod's last run if it has had one, and otherwise of its present one.
    pub fn log(mut self, name: &str, lines: &str) -> Scenario {
        let (namespace, name) = name.split_once('/').unwrap_or(("shop", name));
        let pod = self.objects.iter().find(|object| object["kind"] == "Pod" && object["metadata"]["name"] == name);
        let ended = pod.and_then(|pod| pod.pointer("/status/containerStatuses/0/lastState/terminated/finishedAt"));
        let (flag, time) = ended.and_then(Value::as_str).map_or(("", ago(1)), |time| (" --previous", time.to_owned()));
        self.logs.push_str(&format!("$ kubectl logs {name} -n {namespace}{flag}\n"));
        self.logs.extend(lines.lines().map(|line| format!("{time} {line}\n")));
        self
    }

    /// A crashing pod with these last words.
    pub fn crash(self, name: &str, words: &str) -> Scenario {
        self.and([pod(name, Run::Crashing)]).log(name, &format!("fatal: {words}"))
    }

    pub fn report(&self) -> Report {
        let lease = object("coordination.k8s.io/v1", "Lease", "clock", json!({"renewTime": ago(0)}));
        let items: Vec<&Value> = self.objects.iter().chain([&lease]).collect();
        testing::report(&format!("{:#}\n{}", json!({"apiVersion": "v1", "kind": "List", "items": items}), self.logs))
    }

    /// Each incident as `rule subject: the other pods that it affects`, sorted.
    pub fn incidents(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for incident in self.report().incidents {
            let mut line = format!("{} {}:", incident.rule, incident.subject.name);
            for pod in incident.affected.iter().filter(|id| id.kind == Kind::Pod && **id != incident.subject) {
                line.push_str(&format!(" {}", pod.name));
            }
            lines.push(line);
        }
        lines.sort();
        lines
    }
}
