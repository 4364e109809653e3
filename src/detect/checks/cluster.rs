//! Deletions, nodes and their units, certificate requests, and any other object that reads as degraded.

use super::{Seen, listing};
use crate::detect::Observation;
use crate::model::{Kind, Object, Ref, State, format_age};
use crate::snapshot::{Health, Snapshot, health};

pub fn stuck_deletions(snapshot: &Snapshot, seen: &mut Seen) {
    for object in snapshot.cluster.objects.iter().filter(|object| object.is_deleted()) {
        let stamp = object.metadata().get("deletionTimestamp");
        // `describe` leaves that time out. A namespace gets its conditions only once its deletion has begun.
        let first_condition = || object.conditions().filter_map(|condition| condition.changed()).min();
        let due = stamp.time().or_else(|| first_condition().filter(|_| object.id.kind == Kind::Namespace));
        let finalizers: Vec<&str> = [object.metadata(), object.spec()]
            .iter()
            .flat_map(|part| part.get("finalizers").items())
            .filter_map(|name| name.str())
            .collect();
        let pod = snapshot.pod(&object.id);
        let running = pod.is_some_and(|pod| pod.containers.iter().any(|container| container.is("running")));
        let dead_node = pod.and_then(|pod| pod.node).is_some_and(|node| snapshot.is_node_down(node));
        // Finalizers hold a pod only once its containers have stopped.
        let finalizers = if running || dead_node { Vec::new() } else { finalizers };
        let waited = snapshot.clock.since(due).or(object.printed().get("deleted").int());
        let patience = if finalizers.is_empty() && (running || pod.is_none()) { 300 } else { 60 };
        // With nothing to date the capture by, someone who saves one object that is held by a finalizer does so for that reason.
        let by_itself = !snapshot.clock.firm && !finalizers.is_empty() && snapshot.cluster.objects.len() == 1;
        // A Secret or ConfigMap that a finalizer keeps still works, and holds up nothing but its namespace's deletion.
        let is_harmless = [Kind::Secret, Kind::ConfigMap].contains(&object.id.kind)
            && !object
                .id
                .namespace()
                .and_then(|name| snapshot.find(Kind::Namespace, None, name))
                .is_some_and(Object::is_deleted);
        if waited > Some(patience) && !is_harmless || dead_node || by_itself {
            let text = format!(
                "it is being deleted{}{}",
                due.map(|due| format!(", which was due at {due}")).unwrap_or_default(),
                finalizers.iter().map(|name| format!("; finalizer {name}")).collect::<String>()
            );
            let observation =
                Observation::about(&object.id).citing(object, stamp.or(object.status().get("phase")), due, text);
            seen.push((
                "deletion-stuck",
                observation
                    .with("finalizers", listing(finalizers))
                    .with("waited", waited.filter(|waited| *waited > 0).map(format_age)),
            ));
        }
    }
}

pub fn nodes(snapshot: &Snapshot, seen: &mut Seen) {
    for event in
        snapshot.cluster.events.iter().filter(|event| event.reason == "Rebooted" && event.object.kind == Kind::Node)
    {
        let observation =
            Observation { state: Some(State::Recovered), count: event.count, ..Observation::about(&event.object) };
        seen.push(("node-rebooted", observation.citing_event(event, snapshot.clock)));
    }
    for unit in snapshot.cluster.units.iter().filter(|unit| !unit.active.starts_with("active")) {
        // A node has one runtime, and the units of the others are rightly stopped.
        let is_runtime = |name: &str| ["containerd", "crio", "docker"].contains(&name);
        let spare =
            is_runtime(&unit.name)
                && snapshot.cluster.units.iter().any(|other| {
                    other.node == unit.node && is_runtime(&other.name) && other.active.starts_with("active")
                });
        let node = unit
            .node
            .as_deref()
            .map_or_else(|| Ref::new(Kind::Node, None, crate::model::UNNAMED), |node| snapshot.node_named(node));
        let observation = Observation::about(&node)
            .resting_on(unit.source.paraphrase(None, format!("{}.service is {}", unit.name, unit.active)));
        seen.extend((!spare).then(|| {
            (
                "unit-down",
                observation.with("unit", unit.name.as_str()).with("status", unit.active.split(" since").next()),
            )
        }));
    }
}

pub fn pending_requests(snapshot: &Snapshot, seen: &mut Seen) {
    for request in snapshot
        .live(Kind::CertificateSigningRequest)
        .filter(|request| request.conditions().next().is_none() && !request.is_stateless())
    {
        if snapshot.clock.since(request.created()).or(request.printed().get("age").int()).is_none_or(|age| age > 120) {
            let observation = Observation::about(&request.id).citing(
                request,
                request.status(),
                request.created(),
                "the request is neither approved nor denied",
            );
            seen.push(("request-pending", observation.with("signer", request.spec().get("signerName").str())));
        }
    }
}

pub fn degraded(snapshot: &Snapshot, seen: &mut Seen) {
    let has_own_checks = |kind: &Kind| {
        kind.is_workload()
            || [Kind::Pod, Kind::Node, Kind::PodDisruptionBudget, Kind::ClusterOperator, Kind::EtcdMember]
                .contains(kind)
    };
    for object in snapshot
        .cluster
        .objects
        .iter()
        .filter(|object| !has_own_checks(&object.id.kind) && snapshot.health(&object.id) == Health::Degraded)
    {
        let condition =
            object.conditions().find(health::is_bad).or(object.conditions().find(|condition| condition.is_false()));
        let word = ["phase", "state", "status", "health"].iter().find_map(|key| object.status().get(key).str());
        let said = ["message", "errorMessage", "reason"].iter().find_map(|key| object.status().get(key).str());
        let detail = condition
            .map(|condition| {
                condition.reason().map_or_else(|| condition.to_string().split(':').take(1).collect(), String::from)
            })
            .or(word.map(String::from));
        let field =
            object.status().first_of(&["message", "errorMessage", "reason", "phase", "state", "status", "health"]);
        let observation = match &condition {
            Some(condition) => Observation::about(&object.id).citing_condition(object, condition),
            None => Observation::about(&object.id).citing(
                object,
                field.or(object.status()),
                None,
                listing(word.into_iter().chain(said)),
            ),
        };
        seen.push(("object-degraded", observation.with("detail", detail)));
    }
}
