//! The columns of pods, and of what runs and scales them.

use super::row::{NONE, Row, UNKNOWN, joined, selector, text};
use crate::model::{Form, Value, format_age_as_kubectl};
use crate::snapshot::{Container, ContainerRole, Pod};

pub fn pod(row: &mut Row) {
    let Some(pod) = row.snapshot.pod(&row.object.id) else { return };
    row.add("READY", ready(pod));
    row.add("STATUS", pod.status.as_deref().unwrap_or(UNKNOWN));
    row.add("RESTARTS", restarts(pod, row));
    row.add_age();
    if !row.is_wide {
        return;
    }
    row.add("IP", row.field_or("status.podIP", NONE));
    match pod.node {
        Some(node) => row.add_name("NODE", crate::Text::name(node).to_string()),
        None => row.add("NODE", row.absent(NONE)),
    }
    row.add("NOMINATED NODE", row.field_or("status.nominatedNodeName", NONE));
    let gates = row.at("spec.readinessGates").items();
    let is_passed = |gate: &&Value| gate.get("conditionType").str().is_some_and(|name| row.object.holds(name));
    let passed = format!("{}/{}", gates.iter().filter(is_passed).count(), gates.len());
    row.add("READINESS GATES", if gates.is_empty() { row.absent(NONE) } else { passed });
}

fn ready(pod: &Pod) -> String {
    let printed = pod.object.printed();
    if !pod.is_detailed()
        && let (Some(ready), Some(all)) = (printed.get("ready").int(), printed.get("containers").int())
    {
        return format!("{ready}/{all}");
    }
    let serving = || pod.containers.iter().filter(|container| container.serves());
    if serving().next().is_none() || !pod.object.exists() {
        return UNKNOWN.to_owned();
    }
    let is_ready = |container: &&Container| container.ready() == Some(true) && container.is("running");
    format!("{}/{}", serving().filter(is_ready).count(), serving().count())
}

/// The restarts of init containers count only while the pod is waiting for those.
fn restarts(pod: &Pod, row: &Row) -> String {
    let is_initializing =
        pod.status.as_deref().is_some_and(|status| status.starts_with("Init:")) && !pod.object.holds("Initialized");
    let counts =
        |container: &&Container| if is_initializing { container.role < ContainerRole::App } else { container.serves() };
    let counted = || pod.containers.iter().filter(counts);
    let printed = pod.object.printed();
    let (count, ago) = match pod.object.form {
        Form::Table | Form::Manifest => (printed.get("restarts").int(), printed.get("restarted").int()),
        Form::Describe | Form::Api => {
            let last = counted().filter_map(|container| container.last_exit()?.finished()).max();
            (
                Some(counted().filter_map(Container::restarts).fold(0, i64::saturating_add)),
                row.snapshot.clock.since(last),
            )
        }
    };
    match (count, ago) {
        (Some(count @ 1..), Some(ago)) => format!("{count} ({} ago)", format_age_as_kubectl(ago)),
        (Some(count), _) => count.to_string(),
        (None, _) => UNKNOWN.to_owned(),
    }
}

/// `spec` is the path of the spec that holds the template and the selector.
fn add_template(row: &mut Row, spec: &str, has_selector: bool) {
    let containers = row.at(spec).at("template.spec.containers");
    row.add_wide("CONTAINERS", row.or_none(joined(containers, "name")));
    row.add_wide("IMAGES", row.or_none(joined(containers, "image")));
    if has_selector {
        row.add_wide("SELECTOR", row.or_none(selector(row.at(spec).get("selector"))));
    }
}

pub fn deployment(row: &mut Row) {
    row.add("READY", row.fraction("status.readyReplicas", "spec.replicas"));
    row.add("UP-TO-DATE", row.count("status.updatedReplicas"));
    row.add("AVAILABLE", row.count("status.availableReplicas"));
    row.add_age();
    add_template(row, "spec", true);
}

pub fn replica_set(row: &mut Row) {
    row.add("DESIRED", row.count("spec.replicas"));
    row.add("CURRENT", row.count("status.replicas"));
    row.add("READY", row.count("status.readyReplicas"));
    row.add_age();
    add_template(row, "spec", true);
}

pub fn stateful_set(row: &mut Row) {
    row.add("READY", row.fraction("status.readyReplicas", "spec.replicas"));
    row.add_age();
    add_template(row, "spec", false);
}

pub fn daemon_set(row: &mut Row) {
    row.add("DESIRED", row.count("status.desiredNumberScheduled"));
    row.add("CURRENT", row.count("status.currentNumberScheduled"));
    row.add("READY", row.count("status.numberReady"));
    row.add("UP-TO-DATE", row.count("status.updatedNumberScheduled"));
    row.add("AVAILABLE", row.count("status.numberAvailable"));
    row.add("NODE SELECTOR", row.or_none(selector(row.at("spec.template.spec.nodeSelector"))));
    row.add_age();
    add_template(row, "spec", true);
}

pub fn job(row: &mut Row) {
    let job = row.object;
    let status = ["Complete", "Failed"].into_iter().find(|name| job.holds(name));
    let status = status.or(job.is_deleted().then_some("Terminating"));
    let status =
        status.or(["Suspended", "FailureTarget", "SuccessCriteriaMet"].into_iter().find(|name| job.holds(name)));
    row.add("STATUS", status.map_or_else(|| row.absent("Running"), String::from));
    let succeeded = row.count("status.succeeded");
    let completions = match (row.at("spec.completions").int(), row.at("spec.parallelism").int()) {
        (None, Some(parallelism @ 2..)) => format!("{succeeded}/1 of {parallelism}"),
        (None, _) if job.form == Form::Api => format!("{succeeded}/1"),
        _ => row.fraction("status.succeeded", "spec.completions"),
    };
    row.add("COMPLETIONS", completions);
    let duration = match (row.at("status.startTime").time(), row.at("status.completionTime").time()) {
        (Some(start), Some(end)) => format_age_as_kubectl(end.since(start)),
        (Some(start), None) if job.form == Form::Api => row.since(Some(start)),
        _ => row.absent(""),
    };
    row.add("DURATION", duration);
    row.add_age();
    add_template(row, "spec", true);
}

pub fn cron_job(row: &mut Row) {
    row.add("SCHEDULE", row.field("spec.schedule"));
    row.add("TIMEZONE", row.field_or("spec.timeZone", NONE));
    let suspended = row.at("spec.suspend").bool().map(|suspended| if suspended { "True" } else { "False" });
    row.add("SUSPEND", suspended.map_or_else(|| row.absent("<unset>"), String::from));
    row.add("ACTIVE", row.length(&["status.active"]));
    let last = row.at("status.lastScheduleTime").time();
    row.add("LAST SCHEDULE", if last.is_some() { row.since(last) } else { row.absent(NONE) });
    row.add_age();
    add_template(row, "spec.jobTemplate.spec", true);
}

pub fn autoscaler(row: &mut Row) {
    /// Further metrics are only counted.
    const SHOWN: usize = 2;
    let target = row.at("spec.scaleTargetRef");
    row.add("REFERENCE", format!("{}/{}", text(target.get("kind")), text(target.get("name"))));
    let mut targets = Vec::new();
    for (position, metric) in row.at("spec.metrics").items().iter().enumerate() {
        targets
            .push(metric_target(metric, row.at("status.currentMetrics").items().get(position).unwrap_or(&Value::Null)));
    }
    // Version 1 of the API knows only the CPU.
    if let Some(wanted) = row.at("spec.targetCPUUtilizationPercentage").int() {
        let current = row.at("status.currentCPUUtilizationPercentage").int();
        targets.push(format!("cpu: {}/{wanted}%", current.map_or(UNKNOWN.to_owned(), |current| format!("{current}%"))));
    }
    let more = targets.len().saturating_sub(SHOWN);
    targets.truncate(SHOWN);
    let more = if more > 0 { format!(" + {more} more...") } else { String::new() };
    row.add("TARGETS", row.or_none(targets.join(", ") + &more));
    row.add("MINPODS", row.field_or("spec.minReplicas", "<unset>"));
    row.add("MAXPODS", row.count("spec.maxReplicas"));
    row.add("REPLICAS", row.count("status.currentReplicas"));
    row.add_age();
}

/// `cpu: 40%/80%`.
fn metric_target(metric: &Value, status: &Value) -> String {
    const SOURCES: [&str; 5] = ["resource", "containerResource", "pods", "object", "external"];
    let Some(source) = SOURCES.into_iter().find(|source| !metric.get(source).is_null()) else {
        return UNKNOWN.to_owned();
    };
    let (target, current) = (metric.get(source).get("target"), status.get(source).get("current"));
    let measure =
        ["averageValue", "averageUtilization"].into_iter().find(|key| !target.get(key).is_null()).unwrap_or("value");
    let unit = if measure == "averageUtilization" { "%" } else { "" };
    let amount = |of: &Value| of.get(measure).scalar().map_or(UNKNOWN.to_owned(), |amount| format!("{amount}{unit}"));
    let name = metric.get(source).get("name").str().map(|name| format!("{name}: ")).unwrap_or_default();
    let average = if measure == "averageValue" && ["object", "external"].contains(&source) { " (avg)" } else { "" };
    format!("{name}{}/{}{average}", amount(current), amount(target))
}

pub fn budget(row: &mut Row) {
    row.add("MIN AVAILABLE", row.field_or("spec.minAvailable", "N/A"));
    row.add("MAX UNAVAILABLE", row.field_or("spec.maxUnavailable", "N/A"));
    row.add("ALLOWED DISRUPTIONS", row.count("status.disruptionsAllowed"));
    row.add_age();
}

pub fn revision(row: &mut Row) {
    let owner = row.object.owner().map(|owner| format!("{}.{}/{}", owner.kind.to_lowercase(), owner.group, owner.name));
    row.add("CONTROLLER", row.or_none(owner.unwrap_or_default()));
    row.add("REVISION", row.count("revision"));
    row.add_age();
}
