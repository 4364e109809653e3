//! The cluster at a glance: its versions, OpenShift's first questions, and what the dump lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cluster, Fact};
use crate::model::{Gap, Kind, Object, Run, Text, plural};
use crate::snapshot::{Health, PodState, Snapshot, last_completed_version};

pub fn cluster(snapshot: &Snapshot) -> Cluster {
    let fact = |(topic, key): (&str, &str)| {
        let mut versions: BTreeMap<&str, usize> = BTreeMap::new();
        snapshot
            .live(Kind::Node)
            .filter_map(|node| node.status().get("nodeInfo").get(key).str())
            .for_each(|version| *versions.entry(version).or_default() += 1);
        let text: Vec<String> =
            versions.iter().map(|(version, count)| format!("{version} ({})", plural(*count, "node"))).collect();
        (!text.is_empty()).then(|| Fact { topic: topic.into(), text: text.join(", ").into(), ok: None })
    };
    let named = snapshot
        .of_kind(Kind::Node)
        .iter()
        .map(|node| &node.id)
        .chain(snapshot.logs.iter().map(|log| &log.subject))
        .chain(snapshot.cluster.events.iter().map(|event| &event.object));
    let nodes: BTreeSet<&str> = named
        .filter(|id| id.kind == Kind::Node)
        .map(|id| &*id.name)
        .chain(snapshot.pods.iter().filter_map(|pod| pod.node))
        .collect();
    Cluster {
        id: snapshot.cluster.id.clone(),
        versions: [("Kubelet", "kubeletVersion"), ("Runtime", "containerRuntimeVersion"), ("System", "osImage")]
            .into_iter()
            .filter_map(fact)
            .collect(),
        openshift: openshift(snapshot),
        nodes: nodes.into_iter().map(Text::name).collect(),
    }
}

fn openshift(snapshot: &Snapshot) -> Vec<Fact> {
    if snapshot.live(Kind::ClusterVersion).chain(snapshot.live(Kind::ClusterOperator)).next().is_none() {
        return Vec::new();
    }
    let degraded = |object: &Object| snapshot.health(&object.id) == Health::Degraded;
    let share = |topic: &str, kinds: &[Kind], bad: &str, is_bad: &dyn Fn(&Object) -> bool| {
        let all = kinds.iter().flat_map(|kind| snapshot.live(kind.clone()));
        let all: Vec<&Object> = all.filter(|object| !object.is_stateless()).collect();
        let names: Vec<&str> = all.iter().filter(|object| is_bad(object)).map(|object| &*object.id.name).collect();
        let shown = format!("{}{}", names[..names.len().min(6)].join(", "), if names.len() > 6 { ", …" } else { "" });
        let text = match (all.len(), names.len()) {
            (0, _) => "not in the dump".to_owned(),
            (all, 0) => format!("0 of {all} {bad}"),
            _ if topic == "Alerts" => format!("{} {bad}: {shown}", names.len()),
            (all, count) => format!("{count} of {all} {bad}: {shown}"),
        };
        Fact { topic: topic.into(), text: text.into(), ok: (!all.is_empty()).then_some(names.is_empty()) }
    };
    let serious = |alert: &Object| matches!(alert.labels().get("severity").str(), Some("warning" | "critical"));
    vec![
        version(snapshot),
        share("Operators", &[Kind::ClusterOperator], "degraded", &degraded),
        share("Pools", &[Kind::MachineConfigPool], "degraded", &degraded),
        share("Nodes", &[Kind::Node], "not ready", &|node| !node.holds("Ready")),
        share("Machines", &[Kind::Machine], "failed", &|machine| machine.phase() == Some("Failed")),
        share("CSRs", &[Kind::CertificateSigningRequest], "pending", &|request| request.conditions().next().is_none()),
        share("etcd", &[Kind::EtcdMember, Kind::EtcdAlarm], "unhealthy", &|member| !member.holds("Healthy")),
        share("Alerts", &[Kind::Alert], "firing as warning or critical", &serious),
    ]
}

fn version(snapshot: &Snapshot) -> Fact {
    let fact = |text: String, ok| Fact { topic: "OpenShift".into(), text: text.into(), ok };
    let Some(object) = snapshot.live(Kind::ClusterVersion).next() else {
        return fact("version not in the dump".to_owned(), None);
    };
    let desired = object.status().at("desired.version").str().unwrap_or("unknown");
    let text = match last_completed_version(object) {
        Some(current) if current != desired => format!("{current}, updating to {desired}"),
        None if object.holds("Progressing") => format!("installing {desired}"),
        _ => desired.to_owned(),
    };
    let failing = object
        .condition("Failing")
        .filter(|failing| failing.is_true())
        .map(|failing| format!("; failing: {}", failing.reason().unwrap_or("no reason given")));
    fact(text + failing.as_deref().unwrap_or_default(), Some(failing.is_none()))
}

/// What the collector left out, where that limits the diagnosis.
pub fn lacks(snapshot: &Snapshot) -> Vec<Gap> {
    let failing = || snapshot.pods.iter().filter(|pod| pod.state == PodState::Failing);
    let mut gaps = Vec::new();
    if snapshot.cluster.events.is_empty() && failing().next().is_some() {
        gaps.push(Gap::lacking(
            "no events: probe, mount and pull failures show only there (kubectl get events -A -o yaml)",
        ));
    }
    let unlogged = failing().flat_map(|pod| {
        let crashed = pod
            .containers
            .iter()
            .filter(|container| container.death().is_some() && container.is_crashing(snapshot.clock));
        crashed.filter(|container| {
            !snapshot.logs_of(pod.id()).iter().any(|log| {
                log.container.as_ref().is_none_or(|name| *name == container.name)
                    && (log.run == Run::Previous || !container.is("running"))
            })
        })
    });
    if let count @ 1.. = unlogged.count() {
        gaps.push(Gap::lacking(format!(
            "no previous log for {} (kubectl logs --previous)",
            plural(count, "crashed container")
        )));
    }
    if let count @ 1.. = failing().filter(|pod| pod.object.form == crate::model::Form::Table).count() {
        gaps.push(Gap::lacking(format!(
            "only a table row for {} (kubectl get pods -o yaml)",
            plural(count, "failing pod")
        )));
    }
    if let count @ 1.. = snapshot.pods.iter().filter(|pod| pod.object.is_stateless()).count() {
        gaps.push(Gap::lacking(format!(
            "no status for {}: the table has no such column (kubectl get pods -o yaml)",
            plural(count, "pod")
        )));
    }
    if snapshot.of_kind(Kind::Node).is_empty() && failing().any(|pod| pod.is_unscheduled()) {
        gaps.push(Gap::lacking("no nodes to hold the unscheduled pods against (kubectl get nodes -o yaml)"));
    }
    if snapshot.pods.iter().all(|pod| !pod.object.exists())
        && !snapshot.cluster.is_listed(Kind::Pod, None)
        && (!snapshot.logs.is_empty() || !snapshot.pods.is_empty())
    {
        gaps.push(Gap::lacking(
            "no pod status, so nothing shows what was failing at the capture (kubectl get pods -A -o yaml)",
        ));
    }
    gaps
}
