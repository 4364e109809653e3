//! A pod's STATUS column, as the API server's table printer computes it. It is no field of the pod.

use compact_str::{CompactString, format_compact};

use super::container::{Container, ContainerRole};
use super::exit::Exit;
use crate::model::Object;

fn exit_reason(exit: Exit) -> CompactString {
    match (exit.reason(), exit.signal()) {
        (Some(reason), _) => reason.into(),
        (None, Some(signal)) => format_compact!("Signal:{signal}"),
        (None, None) => format_compact!("ExitCode:{}", exit.code().unwrap_or(0)),
    }
}

/// `None` once every init container has finished or, for a sidecar, started.
fn initializing(containers: &[Container]) -> Option<CompactString> {
    let inits = || containers.iter().filter(|container| container.role < ContainerRole::App);
    let passed = |container: &Container| {
        let started = container.status.get("started").bool().unwrap_or(container.is("running"));
        container.status.is_null()
            || container.exit().is_some_and(|exit| exit.code() == Some(0))
            || container.role == ContainerRole::Sidecar && started
    };
    let (index, container) = inits().enumerate().find(|(_, container)| !passed(container))?;
    let reason = container
        .exit()
        .map(exit_reason)
        .or(container.reason().filter(|reason| *reason != "PodInitializing").map(Into::into));
    Some(
        reason.map_or_else(
            || format_compact!("Init:{index}/{}", inits().count()),
            |reason| format_compact!("Init:{reason}"),
        ),
    )
}

pub fn pod_status(pod: &Object, containers: &[Container]) -> Option<CompactString> {
    if pod.phase().is_none() && containers.iter().all(|container| container.status.is_null()) && !pod.is_deleted() {
        return pod.printed().get("status").scalar();
    }
    let reason = pod.status().get("reason").str();
    let gated = pod
        .condition("PodScheduled")
        .and_then(|condition| condition.reason())
        .filter(|reason| *reason == "SchedulingGated");
    let gated = gated.or((pod.form == crate::model::Form::Describe && !pod.spec().get("schedulingGates").is_null())
        .then_some("SchedulingGated"));
    let init = initializing(containers);
    let mut status = init.clone().or(gated.or(reason).or(pod.phase()).map(Into::into));
    if init.is_none() || pod.holds("Initialized") {
        // The printer walks the statuses in their own order, which is not the spec's.
        let listed = pod.status().get("containerStatuses").items().iter();
        let apps = || {
            listed
                .clone()
                .filter_map(|status| containers.iter().find(|container| std::ptr::eq(container.status, status)))
        };
        status = apps().find_map(|app| app.waiting_reason().map(Into::into).or(app.exit().map(exit_reason))).or(status);
        if status.as_deref() == Some("Completed") {
            let running = apps().any(|app| app.is("running") && app.ready() == Some(true));
            let failure = apps().filter_map(Container::exit).find(|exit| exit.code() != Some(0)).map(exit_reason);
            status = if running && pod.holds("Ready") {
                Some("Running".into())
            } else {
                failure.or(running.then(|| "NotReady".into())).or(status)
            };
        }
    }
    match pod.is_deleted() {
        true if reason == Some("NodeLost") => Some("Unknown".into()),
        true if !matches!(pod.phase(), Some("Succeeded" | "Failed")) => Some("Terminating".into()),
        _ => status,
    }
}
