//! What an unhealthy pod shows when nothing says why. These make sure that every failing pod is in some incident.

use super::{Seen, deaths, listing};
use crate::detect::{Observation, activity};
use crate::model::{Kind, Ref, State, Value, format_age};
use crate::snapshot::{Container, Pod, PodState, Snapshot};

/// Seconds after which a pod that has no scheduling decision has been overlooked.
const UNSEEN: i64 = 60;

fn of_reason(reason: &str) -> &'static str {
    if reason.contains("Image") || reason.contains("Registry") { "pull" } else { "config" }
}

pub fn trouble(pod: &Pod, snapshot: &Snapshot, seen: &mut Seen) {
    let Some(state) = activity::of_status(pod.id(), snapshot).filter(|_| pod.state != PodState::Unknown) else {
        return;
    };
    let (object, status) = (pod.object, pod.plain_status());
    let base = Observation { state: Some(state), needs: claims(pod).collect(), ..Observation::about(pod.id()) };
    let mut report = |observation: Observation, trouble: &str, detail: &str| {
        seen.push(("pod-trouble", observation.with("trouble", trouble).with("detail", detail)))
    };
    for container in pod.containers.iter().filter(|container| container.is_blocked()) {
        let reason = container.reason().unwrap_or_default();
        let Some((_, waiting)) = container.state() else { continue };
        let text = match waiting.get("message").str() {
            Some(message) => format!("{reason}: {message}"),
            None => reason.to_owned(),
        };
        let quoted = object.source_of(waiting.first_of(&["message", "reason"])).quote(None, text);
        report(base.clone().within(container.name).resting_on(quoted), of_reason(reason), reason);
    }
    let told = |container: &Container| {
        container.is_blocked() || container.death().is_some() && container.is_crashing(snapshot.clock)
    };
    let reason = object.status().get("reason").str();
    if pod.containers.iter().any(told) && (reason.is_none() || !pod.has_failed()) {
        return;
    }
    let ready = object.condition("Ready");
    let said = object.status().get("message").str().map(str::to_owned).or(ready.map(|ready| ready.to_string()));
    let text = format!(
        "STATUS is {}{}",
        pod.status.as_deref().unwrap_or("unknown"),
        said.map(|said| format!("; {said}")).unwrap_or_default()
    );
    let field = match (object.status().first_of(&["message"]), ready) {
        (Value::Null, Some(ready)) => ready.words(),
        (message, _) => message.or(object.status().first_of(&["reason", "phase"])),
    };
    let mut observation = base.citing(object, field, ready.and_then(|ready| ready.changed()), text);
    let waited = pod.waited(snapshot).filter(|seconds| *seconds > 0).map(format_age).unwrap_or_default();
    let finished = pod.apps().any(|app| app.exit().is_some_and(|exit| !exit.failed()));
    let running = || pod.apps().filter(|app| app.is("running"));
    let refused = object.condition("PodScheduled").is_some_and(|scheduled| scheduled.is_false())
        || !activity::events(pod, "FailedScheduling", snapshot).is_empty();
    let (trouble, detail) = match status {
        _ if pod.has_failed() => ("failed", reason.unwrap_or(status).to_owned()),
        "SchedulingGated" => (
            "gated",
            listing(object.spec().get("schedulingGates").items().iter().filter_map(|gate| gate.get("name").str())),
        ),
        _ if pod.is_unscheduled() && refused => return,
        _ if pod.is_unscheduled() && object.form > crate::model::Form::Table && pod.age >= Some(UNSEEN) => {
            ("unseen", pod.spec("schedulerName", snapshot).str().unwrap_or("default-scheduler").to_owned())
        }
        _ if pod.state == PodState::Starting && snapshot.clock.firm => return,
        _ if finished
            && running().next().is_some()
            && snapshot.owners(pod.id()).first().is_some_and(|owner| owner.kind == Kind::Job)
            && pod.state != PodState::Starting =>
        {
            ("sidecar", listing(running().map(|app| app.name)))
        }
        _ if pod.state == PodState::Starting => ("starting", status.to_owned()),
        "CrashLoopBackOff" | "Error" | "OOMKilled" | "Completed" | "Running"
            if status == "CrashLoopBackOff" || !pod.is_detailed() && (status != "Running" || pod.flaps_in_table()) =>
        {
            let words = deaths::ending(pod, None, snapshot)
                .and_then(|ending| deaths::quote_ending(&ending, &mut observation, snapshot));
            ("crash", words.unwrap_or_default())
        }
        _ if status.contains("Err") || status.ends_with("BackOff") || status.starts_with("Invalid") => {
            (of_reason(status), status.to_owned())
        }
        _ if pod.is_setting_up() || status.contains('/') => ("creating", waited),
        _ => ("unready", waited),
    };
    if let Some(container) =
        pod.containers.iter().find(|container| container.is("running") && container.ready() == Some(false))
        && let Some(ending) = deaths::ending(pod, Some(container), snapshot)
    {
        deaths::quote_ending(&ending, &mut observation, snapshot);
    }
    let warnings = snapshot
        .events_of(pod.id())
        .iter()
        .filter(|event| event.warning && activity::of_event(event, snapshot) == Some(State::Active));
    let latest = warnings.min_by_key(|event| snapshot.clock.age(event.last));
    report(
        latest.into_iter().fold(observation, |observation, event| observation.citing_event(event, snapshot.clock)),
        trouble,
        &detail,
    );
}

pub fn claims<'a>(pod: &'a Pod) -> impl Iterator<Item = Ref> + 'a {
    let names = pod
        .object
        .spec()
        .get("volumes")
        .items()
        .iter()
        .filter_map(|volume| volume.at("persistentVolumeClaim.claimName").str());
    names.map(|name| Ref::new(Kind::PersistentVolumeClaim, pod.id().namespace(), name))
}

pub fn custom_dns(pod: &Pod, snapshot: &Snapshot, seen: &mut Seen) {
    if !pod.is_troubled() || pod.object.spec().get("hostNetwork").is_true() {
        return;
    }
    let Some(policy @ ("None" | "Default")) = pod.spec("dnsPolicy", snapshot).str() else { return };
    let servers: Vec<&str> =
        pod.spec("dnsConfig", snapshot).get("nameservers").items().iter().filter_map(|server| server.str()).collect();
    let is_cluster_dns = |server: &&str| {
        server.starts_with("169.254.")
            || snapshot.live(Kind::Service).any(|service| service.spec().get("clusterIP").str() == Some(server))
    };
    if !servers.iter().any(is_cluster_dns) && pod.id().namespace() != Some("kube-system") {
        let text = format!("dnsPolicy is {policy}, with the name servers [{}]", servers.join(", "));
        seen.push((
            "custom-dns",
            Observation::about(pod.id())
                .citing(pod.object, pod.object.spec().get("dnsPolicy"), None, text)
                .with("policy", policy)
                .with("servers", listing(servers)),
        ));
    }
}
