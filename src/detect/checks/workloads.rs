//! Workloads that lack pods, failed Jobs, disruption budgets and quotas.

use super::Seen;
use super::addresses::Callers;
use crate::detect::Observation;
use crate::model::{Kind, Object, Ref, State, quantity, selector};
use crate::snapshot::{PodState, Snapshot, health};

pub fn short(snapshot: &Snapshot, seen: &mut Seen) {
    let mut states: foldhash::HashMap<&Ref, (bool, bool)> = foldhash::HashMap::default();
    for (workload, pod) in snapshot.pods.iter().filter_map(|pod| Some((pod.workload.as_ref()?, pod))) {
        let (failing, starting) = states.entry(workload).or_default();
        (*failing, *starting) =
            (*failing || pod.state == PodState::Failing, *starting || pod.state == PodState::Starting);
    }
    for workload in [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::DeploymentConfig]
        .into_iter()
        .flat_map(|kind| snapshot.live(kind))
    {
        let Some((available, wanted)) =
            health::replicas(workload).filter(|(available, wanted)| available < wanted && !workload.is_deleted())
        else {
            continue;
        };
        // The pods are the better witnesses: a count may have been read a moment before they were ready.
        let settling = match states.get(&workload.id) {
            Some((failing, starting)) => {
                !failing && (*starting || workload.status().get("replicas").int().is_none_or(|pods| pods >= wanted))
            }
            None => workload.status().entries().is_empty(),
        };
        if !settling {
            let condition = workload
                .condition("ReplicaFailure")
                .or(workload.condition("Available").filter(|condition| condition.is_false()));
            let count =
                workload.status().first_of(&["readyReplicas", "numberAvailable", "unavailableReplicas", "replicas"]);
            let text = format!(
                "{available} of {wanted} pods are available{}",
                condition.map(|condition| format!("; {condition}")).unwrap_or_default()
            );
            let observation = Observation::about(&workload.id).citing(
                workload,
                condition.map_or(count, |condition| condition.words()),
                condition.and_then(|condition| condition.changed()),
                text,
            );
            seen.push(("workload-short", observation.with("available", available).with("wanted", wanted)));
        }
    }
}

pub fn failed_jobs(snapshot: &Snapshot, seen: &mut Seen) {
    for job in snapshot.live(Kind::Job) {
        let observation = Observation {
            state: Some(if snapshot.is_satisfied(job) { State::Recovered } else { State::Active }),
            ..Observation::about(&job.id)
        };
        let event = snapshot.events_of(&job.id).iter().find(|event| event.reason == "BackoffLimitExceeded");
        if let Some(failed) = job.condition("Failed").filter(|failed| failed.is_true()) {
            seen.push(("job-failed", observation.citing_condition(job, &failed).with("why", failed.reason())));
        } else if let Some(event) = event.filter(|_| !job.holds("Complete")) {
            seen.push((
                "job-failed",
                observation.citing_event(event, snapshot.clock).with("why", event.reason.as_str()),
            ));
        }
    }
}

pub fn budgets(snapshot: &Snapshot, seen: &mut Seen) {
    for budget in snapshot.live(Kind::PodDisruptionBudget) {
        let count = |key| budget.status().get(key).int();
        if count("disruptionsAllowed") != Some(0) || count("expectedPods") == Some(0) {
            continue;
        }
        let selector = budget.spec().get("selector");
        let covered = || {
            snapshot
                .pods_in(budget.id.namespace())
                .iter()
                .filter(|pod| !selector.is_null() && selector::selects(selector, pod.object.labels()))
        };
        let cordoned = |node: &&str| {
            snapshot.find(Kind::Node, None, node).is_some_and(|node| node.spec().get("unschedulable").is_true())
        };
        let needs: Vec<Ref> = covered().filter(|pod| pod.is_troubled()).take(20).map(|pod| pod.id().clone()).collect();
        let unhealthy = count("currentHealthy") < count("expectedPods") || !needs.is_empty();
        let observation = Observation { needs, ..Observation::about(&budget.id) }.citing(
            budget,
            budget.status().get("disruptionsAllowed"),
            None,
            "it allows 0 disruptions",
        );
        seen.push((
            "budget-blocks",
            observation
                .with("unhealthy", unhealthy)
                .with("draining", covered().filter_map(|pod| pod.node).find(cordoned)),
        ));
    }
}

/// A refused pod leaves an event, but a refused Service or claim leaves nothing but its absence.
pub fn quotas(snapshot: &Snapshot, seen: &mut Seen) {
    for quota in snapshot.live(Kind::ResourceQuota) {
        let namespace = quota.id.namespace();
        let unapplied = |kind: Kind| {
            snapshot.in_namespace(kind.clone(), namespace).iter().filter(move |object| {
                !object.exists() && (snapshot.cluster.is_listed(kind.clone(), namespace) || is_missed(object, snapshot))
            })
        };
        for (resource, hard) in quota.status().get("hard").entries() {
            let used = quota.status().get("used").get(resource);
            let Some((room, limit)) =
                quantity::parse(hard).zip(quantity::parse(used)).map(|(hard, used)| (hard - used, hard))
            else {
                continue;
            };
            let too_large =
                |claim: &&Object| quantity::parse(claim.spec().at("resources.requests.storage")) > Some(room);
            let blocked = match resource.trim_start_matches("count/") {
                "services" if room <= 0.0 => unapplied(Kind::Service)
                    .next()
                    .map(|service| service.id.clone())
                    .or_else(|| wanted_service(namespace, snapshot)),
                "persistentvolumeclaims" if room <= 0.0 => {
                    unapplied(Kind::PersistentVolumeClaim).next().map(|claim| claim.id.clone())
                }
                "requests.storage" => {
                    unapplied(Kind::PersistentVolumeClaim).find(too_large).map(|claim| claim.id.clone())
                }
                _ => None,
            };
            if blocked.is_some() || room <= 0.0 && limit > 0.0 {
                let field = used;
                let (used, hard) = (used.scalar().unwrap_or_default(), hard.scalar().unwrap_or_default());
                let observation = Observation::about(&quota.id).citing(
                    quota,
                    field,
                    None,
                    format!("{resource}: {used} of {hard} used"),
                );
                let observation = observation
                    .with("resource", resource.as_str())
                    .with("used", used.as_str())
                    .with("hard", hard.as_str());
                let name = blocked.as_ref().map(|blocked| format!("{} {}", blocked.kind, blocked.name));
                seen.push((
                    "quota-full",
                    Observation { breaks: blocked.into_iter().collect(), ..observation }.with("blocked", name),
                ));
            }
        }
    }
}

/// A Service that pods call and that would have a workload behind it, but does not exist.
fn wanted_service(namespace: Option<&str>, snapshot: &Snapshot) -> Option<Ref> {
    let mut called = Callers::new(namespace, snapshot)
        .0
        .into_iter()
        .filter(|address| address.namespace == namespace)
        .map(|address| address.service);
    let name = called.find(|name| {
        snapshot.lacks(Kind::Service, namespace, name) && snapshot.find(Kind::Deployment, namespace, name).is_some()
    })?;
    Some(Ref::new(Kind::Service, namespace, name))
}

/// Whether a waiting pod's events say that this object was not found.
fn is_missed(object: &Object, snapshot: &Snapshot) -> bool {
    let (pods, phrase) = (
        snapshot.pods_in(object.id.namespace()),
        format!("{} \"{}\" not found", object.id.kind.to_lowercase(), object.id.name),
    );
    pods.iter()
        .filter(|pod| pod.is_troubled())
        .flat_map(|pod| snapshot.events_of(pod.id()))
        .any(|event| event.message.contains(&phrase))
}
