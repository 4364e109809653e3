//! Workloads that lack pods, and Jobs that gave up.

use foldhash::HashMap;

use super::Seen;
use crate::detect::Observation;
use crate::model::{Kind, Object, Ref, State};
use crate::snapshot::{PodState, Snapshot, health};

/// How the pods of a workload stand.
#[derive(Default)]
struct Pods {
    any_failing: bool,
    any_starting: bool,
}

pub fn short(snapshot: &Snapshot, seen: &mut Seen) {
    let mut by_workload: HashMap<&Ref, Pods> = HashMap::default();
    for pod in &snapshot.pods {
        if let Some(workload) = &pod.workload {
            let pods = by_workload.entry(workload).or_default();
            pods.any_failing |= pod.state == PodState::Failing;
            pods.any_starting |= pod.state == PodState::Starting;
        }
    }
    // A ReplicaSet speaks for itself only where the dump has neither its Deployment nor its pods.
    let is_alone = |set: &&Object| {
        let workload = snapshot.workload(&set.id);
        (workload == set.id || snapshot.get(&workload).is_none()) && !by_workload.contains_key(&workload)
    };
    let replica_sets = snapshot.live(Kind::ReplicaSet).filter(is_alone);
    for workload in Kind::LONG_RUNNING.into_iter().flat_map(|kind| snapshot.live(kind)).chain(replica_sets) {
        let Some((available, wanted)) = health::replicas(workload) else { continue };
        if available >= wanted || workload.is_deleted() || is_settling(workload, wanted, by_workload.get(&workload.id))
        {
            continue;
        }
        let (observation, text) =
            (Observation::about(&workload.id), format!("{available} of {wanted} pods are available"));
        let unavailable = workload.condition("Available").filter(|condition| condition.is_false());
        let observation = match workload.condition("ReplicaFailure").or(unavailable) {
            Some(condition) => {
                observation.citing(workload, condition.words(), condition.changed(), format!("{text}; {condition}"))
            }
            None => {
                let counts = ["readyReplicas", "numberAvailable", "unavailableReplicas", "replicas"];
                observation.citing(workload, workload.status().first_of(&counts), None, text)
            }
        };
        seen.push(("workload-short", observation.with("available", available).with("wanted", wanted)));
    }
}

/// The pods are the better witnesses: a workload's count may have been read a moment before they were ready.
fn is_settling(workload: &Object, wanted: i64, pods: Option<&Pods>) -> bool {
    let Some(pods) = pods else {
        return workload.status().entries().is_empty();
    };
    let all_exist = workload.status().get("replicas").int().is_none_or(|existing| existing >= wanted);
    !pods.any_failing && (pods.any_starting || all_exist)
}

pub fn failed_jobs(snapshot: &Snapshot, seen: &mut Seen) {
    for job in snapshot.live(Kind::Job).filter(|job| !job.holds("Complete")) {
        let state = Some(if snapshot.is_satisfied(job) { State::Recovered } else { State::Active });
        let observation = Observation { state, ..Observation::about(&job.id) };
        let event = snapshot.events_of(&job.id).iter().find(|event| event.reason == "BackoffLimitExceeded");
        if let Some(failed) = job.condition("Failed").filter(|failed| failed.is_true()) {
            seen.push(("job-failed", observation.citing_condition(job, &failed).with("why", failed.reason())));
        } else if let Some(event) = event {
            let observation = observation.citing_event(event, snapshot.clock);
            seen.push(("job-failed", observation.with("why", event.reason.as_str())));
        }
    }
}

#[test]
fn a_count_that_lags_behind_its_pods_is_no_fault() {
    use super::testing::{assert_says, incident, object};
    let set = object("StatefulSet", "db", "", "spec: {replicas: 1}\nstatus: {replicas: 1, readyReplicas: 0}");
    let ready = "status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}";
    let pod = object("Pod", "db-0", "ownerReferences: [{kind: StatefulSet, name: db}]", ready);
    assert_eq!(incident(&[&set, &pod]), "");
    assert_says(&[&set], "workload-unavailable");
}
