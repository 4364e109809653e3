//! Large clusters that are broken in one way. A check that compares each object with every other shows up here.

use serde_json::{Value, json};

/// Each with its name, and what makes it at a size.
pub type Shape = (&'static str, fn(usize) -> Vec<Value>);

pub const SHAPES: [Shape; 7] = [
    ("Job pods that no node tolerates", untolerated),
    ("pods blocked on a host port", host_ports),
    ("claims that no volume fits", claims),
    ("budgets over crashing pods", budgets),
    ("selectors with a slip", selectors),
    ("failed Jobs of one CronJob", jobs),
    ("crashing pods that call each other", callers),
];

const WHEN: &str = "2026-03-04T10:30:00Z";

pub fn list(items: Vec<Value>) -> String {
    json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
}

fn object(kind: &str, name: &str, spec: Value, status: Value) -> Value {
    let metadata = json!({"name": name, "namespace": "mill", "uid": name, "labels": {"run": name},
        "creationTimestamp": "2026-03-04T09:00:00Z"});
    json!({"kind": kind, "metadata": metadata, "spec": spec, "status": status})
}

fn under(kind: &str, owner: &str, mut object: Value) -> Value {
    object["metadata"]["ownerReferences"] = json!([{"kind": kind, "name": owner, "controller": true}]);
    object
}

fn condition(name: &str, status: &str, reason: &str, message: &str) -> Value {
    json!([{"type": name, "status": status, "reason": reason, "message": message, "lastTransitionTime": WHEN}])
}

fn pod(name: &str, phase: &str, mut container: Value) -> Value {
    container["name"] = "main".into();
    let spec = json!({"nodeName": "host-0", "containers": [{"name": "main", "image": "mill:2"}]});
    object("Pod", name, spec, json!({"phase": phase, "containerStatuses": [container]}))
}

fn exit() -> Value {
    json!({"terminated": {"exitCode": 2, "reason": "Error", "finishedAt": WHEN}})
}

fn crashing(name: &str) -> Value {
    let waiting = json!({"waiting": {"reason": "CrashLoopBackOff"}});
    pod(name, "Running", json!({"ready": false, "restartCount": 9, "state": waiting, "lastState": exit()}))
}

fn refused(name: &str, message: &str) -> Value {
    let status =
        json!({"phase": "Pending", "conditions": condition("PodScheduled", "False", "Unschedulable", message)});
    object("Pod", name, json!({"containers": [{"name": "main", "image": "mill:2"}]}), status)
}

fn service(name: &str, selects: &str) -> Value {
    object("Service", name, json!({"selector": {"run": selects}, "ports": [{"port": 80}]}), json!({}))
}

fn untolerated(size: usize) -> Vec<Value> {
    let message = format!("0/{size} nodes are available: {size} node(s) had untolerated taint(s).");
    let (taints, ready) =
        (json!([{"key": "team", "effect": "NoSchedule"}]), condition("Ready", "True", "KubeletReady", ""));
    let node = |n| object("Node", &format!("host-{n}"), json!({"taints": taints}), json!({"conditions": ready}));
    (0..size)
        .map(node)
        .chain((0..4 * size).map(|n| under("Job", "grind", refused(&format!("grind-{n}"), &message))))
        .collect()
}

fn host_ports(size: usize) -> Vec<Value> {
    let message = "0/3 nodes are available: 3 node(s) didn't have free ports for the requested pod ports.";
    (0..4 * size).map(|n| under("DaemonSet", "probe", refused(&format!("probe-{n}"), message))).collect()
}

fn claims(size: usize) -> Vec<Value> {
    let wanted = json!({"storageClassName": "disk", "resources": {"requests": {"storage": "8Gi"}}});
    let offered = json!({"storageClassName": "disk", "capacity": {"storage": "2Gi"}});
    let pair = |n| {
        [
            object("PersistentVolumeClaim", &format!("bin-{n}"), wanted.clone(), json!({"phase": "Pending"})),
            object("PersistentVolume", &format!("disk-{n}"), offered.clone(), json!({"phase": "Available"})),
        ]
    };
    (0..size).flat_map(pair).collect()
}

fn budgets(size: usize) -> Vec<Value> {
    let pair = |n| {
        let name = format!("wheel-{n}");
        let spec = json!({"minAvailable": 1, "selector": {"matchLabels": {"run": name}}});
        let status = json!({"expectedPods": 1, "desiredHealthy": 1, "currentHealthy": 0, "disruptionsAllowed": 0});
        [crashing(&name), object("PodDisruptionBudget", &name, spec, status)]
    };
    (0..size).flat_map(pair).collect()
}

fn selectors(size: usize) -> Vec<Value> {
    let pair = |n| {
        let ready = pod(&format!("wheel-{n}"), "Running", json!({"ready": true, "state": {"running": {}}}));
        [ready, service(&format!("wheel-{n}"), &format!("whele-{n}"))]
    };
    (0..size).flat_map(pair).collect()
}

fn jobs(size: usize) -> Vec<Value> {
    let pair = |minute: usize| {
        let name = format!("sweep-{}", 29_500_000 + minute);
        let status = json!({"failed": 1, "conditions": condition("Failed", "True", "BackoffLimitExceeded", "")});
        let died = pod(&format!("{name}-b4m8z"), "Failed", json!({"ready": false, "state": exit()}));
        [under("Job", &name, died), under("CronJob", "sweep", object("Job", &name, json!({}), status))]
    };
    (0..4 * size).flat_map(pair).collect()
}

fn callers(size: usize) -> Vec<Value> {
    let pair = |n| {
        let name = format!("wheel-{n}");
        let mut caller = crashing(&name);
        caller["spec"]["containers"][0]["env"] =
            json!([{"name": "NEXT", "value": format!("http://wheel-{}", (n + 1) % size)}]);
        [caller, service(&name, &name)]
    };
    (0..size).flat_map(pair).collect()
}
