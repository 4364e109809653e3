//! Why a pod fits on no node.
//!
//! Each node reports only the first filter that it fails, so the filter that comes last among those reported is the
//! blocker. Since 1.34 a taint, a selector and an affinity can give the same message, and only the nodes tell.

use foldhash::HashMap;

use super::{Seen, listing, placement, pods};
use crate::detect::{Observation, activity};
use crate::model::{Confidence, Form, Kind, Object, Ref, State, selector};
use crate::snapshot::{Pod, Snapshot};

/// What the scheduler says and the blocker that it means, in the order of its filters.
const FILTERS: &[(&str, &str)] = &[
    ("plugin(s) [NodeAffinity]", "placement"),
    ("no nodes available", "no-nodes"),
    ("were unschedulable", "cordon"),
    ("taint", "taint"),
    ("node affinity/selector", "placement"),
    ("match node selector", "placement"),
    ("match Pod's node affinity", "placement"),
    ("free ports", "host-port"),
    ("Too many pods", "pods"),
    ("Insufficient ", "resource"),
    ("Insufficient pods", "pods"),
    ("Insufficient memory", "memory"),
    ("Insufficient cpu", "cpu"),
    ("ReadWriteOncePod", "volume-exclusive"),
    ("had no available disk", "volume-exclusive"),
    ("max volume count", "volume-limit"),
    ("enough free storage", "volume-space"),
    ("volume node affinity", "volume-zone"),
    ("PersistentVolume's node affinity", "volume-zone"),
    ("available volume zone", "volume-zone"),
    ("persistent volumes to bind", "claim"),
    ("unbound", "claim"),
    ("is being deleted", "claim"),
    ("bound to non-existent", "claim"),
    ("waiting for ephemeral volume", "claim"),
    ("\" not found", "claim-missing"),
    ("persistentvolume \"", "claim"),
    ("topology spread", "spread"),
    ("pod affinity/anti-affinity", "pod-affinity"),
    ("pod affinity rules", "pod-affinity"),
    ("anti-affinity rules", "anti-affinity"),
    ("cannot allocate all claims", "devices"),
    ("running PreBind", "claim"),
];

type Verdict = (&'static str, String, Confidence);

pub fn unschedulable(snapshot: &Snapshot, seen: &mut Seen) {
    // Replicas have one verdict, and there may be thousands of them and of nodes.
    let mut verdicts: HashMap<(Option<Ref>, &str), Verdict> = HashMap::default();
    for pod in snapshot.pods.iter().filter(|pod| pod.is_troubled() && pod.is_unscheduled()) {
        let mut observation = Observation { needs: pods::claims(pod).collect(), ..Observation::about(pod.id()) };
        let condition = pod
            .object
            .condition("PodScheduled")
            .filter(|condition| condition.is_false() && condition.reason() != Some("SchedulingGated"));
        let event = activity::events(pod, "FailedScheduling", snapshot).pop();
        if let Some(condition) = condition.filter(|condition| condition.message().is_some() || event.is_none()) {
            observation = observation.citing_condition(pod.object, &condition);
        } else if let Some(event) = event {
            observation = observation.citing_event(event, snapshot.clock);
        } else {
            continue;
        }
        let message = condition
            .and_then(|condition| condition.message())
            .or(event.map(|event| event.message.as_str()))
            .unwrap_or_default();
        let key = (
            snapshot
                .owners(pod.id())
                .into_iter()
                .next()
                .filter(|owner| owner.kind == Kind::ReplicaSet)
                .or(Some(pod.id().clone())),
            message,
        );
        report(observation, verdicts.entry(key).or_insert_with(|| verdict(Some(pod), message, snapshot)).clone(), seen);
    }
    let unseen_pods = snapshot.cluster.events.iter().filter(|event| {
        event.reason == "FailedScheduling"
            && !event.message.contains("deleting pod")
            && snapshot.find(Kind::Pod, event.object.namespace(), &event.object.name).is_none()
    });
    for event in unseen_pods.filter(|event| activity::of_event(event, snapshot) == Some(State::Active)) {
        report(
            Observation::about(&event.object).citing_event(event, snapshot.clock),
            verdict(None, &event.message, snapshot),
            seen,
        );
    }
}

fn report(observation: Observation, (blocker, detail, confidence): Verdict, seen: &mut Seen) {
    seen.push((
        "unschedulable",
        Observation { confidence, ..observation }.with("blocker", blocker).with("detail", detail),
    ));
}

fn is_control_plane(taint: &str) -> bool {
    taint.starts_with("node-role.kubernetes.io/") || taint.starts_with("CriticalAddonsOnly")
}

fn of_taint(taint: String) -> Verdict {
    let blocker = match taint.strip_prefix("node.kubernetes.io/") {
        Some(key) if key.starts_with("unschedulable") => "cordon",
        Some(_) => "node-not-ready",
        None => "taint",
    };
    (blocker, taint, Confidence::High)
}

fn verdict(pod: Option<&Pod>, message: &str, snapshot: &Snapshot) -> Verdict {
    let message = message.split(" preemption:").next().unwrap_or_default();
    let reported = || FILTERS.iter().filter(|(phrase, _)| message.contains(phrase)).map(|(_, blocker)| *blocker);
    let requested = |resource: &str| {
        let amounts = pod
            .into_iter()
            .flat_map(Pod::apps)
            .filter_map(|app| app.spec.at("resources.requests").get(resource).scalar());
        amounts.collect::<Vec<_>>().join(" + ")
    };
    let blocker = reported().next_back().unwrap_or("other");
    let detail = match blocker {
        "cpu" | "memory" => requested(blocker),
        "anti-affinity" | "host-port" if pod.is_some_and(|pod| has_leaving_sibling(pod, snapshot)) => {
            return ("predecessor", String::new(), Confidence::Medium);
        }
        "resource" => listing(
            message
                .split("Insufficient ")
                .skip(1)
                .filter_map(|rest| rest.split([',', ' ']).next())
                .map(|name| name.trim_end_matches('.')),
        ),
        "claim-missing" => message.split('"').nth(1).unwrap_or_default().to_owned(),
        "cordon" | "taint" | "placement" => {
            return pod
                .and_then(|pod| against_nodes(pod, message, snapshot))
                .unwrap_or_else(|| by_message(pod, message, blocker, snapshot));
        }
        _ => String::new(),
    };
    (blocker, detail, Confidence::High)
}

fn has_leaving_sibling(pod: &Pod, snapshot: &Snapshot) -> bool {
    let in_time = |other: &Pod| {
        snapshot.clock.since(other.object.metadata().get("deletionTimestamp").time()).is_none_or(|overdue| overdue < 60)
    };
    snapshot.pods_in(pod.id().namespace()).iter().any(|other| {
        other.object.is_deleted() && other.workload.is_some() && other.workload == pod.workload && in_time(other)
    })
}

fn against_nodes(pod: &Pod, message: &str, snapshot: &Snapshot) -> Option<Verdict> {
    let nodes: Vec<&Object> = snapshot.live(Kind::Node).filter(|node| node.form > Form::Table).collect();
    let total = message.split_once('/').and_then(|(_, rest)| rest.split(' ').next()?.parse::<usize>().ok());
    if nodes.is_empty() || total > Some(nodes.len()) || pod.object.form == Form::Table {
        return None;
    }
    let (selector, terms) =
        (pod.spec("nodeSelector", snapshot), placement::required_terms(pod.spec("affinity", snapshot)));
    // Control-plane nodes are kept out of use on purpose, so they count only if the pod asks for them or there are no others.
    let roles = |text: &str| text.contains("master") || text.contains("control-plane");
    let asks = selector::show_labels(selector) + &placement::show_terms(terms);
    let is_worker = |node: &&Object| {
        !node
            .labels()
            .entries()
            .iter()
            .any(|(key, value)| key.contains("role") && (roles(key) || value.str().is_some_and(roles)))
    };
    let obstacle = |node: &&Object| {
        let cordoned =
            node.spec().get("unschedulable").is_true().then(|| "node.kubernetes.io/unschedulable".to_owned());
        placement::untolerated(node, pod.spec("tolerations", snapshot)).or(cordoned)
    };
    let spare_control_plane = !roles(&asks) && nodes.iter().any(is_worker);
    let usable: Vec<&Object> =
        nodes.into_iter().filter(|node| !spare_control_plane || is_worker(node) || obstacle(node).is_none()).collect();
    let selected: Vec<&Object> =
        usable.into_iter().filter(|node| selector::has_labels(node.labels(), selector)).collect();
    let wanted: Vec<&Object> = selected.iter().copied().filter(|node| placement::meets_terms(node, terms)).collect();
    if selected.is_empty() {
        return Some(("selector", selector::show_labels(selector), Confidence::High));
    }
    if wanted.is_empty() {
        return Some(("affinity", placement::show_terms(terms), Confidence::High));
    }
    // If some node has no obstacle, the dump does not show all that the pod asks for.
    let obstacles = wanted.iter().map(obstacle).collect::<Option<Vec<_>>>()?;
    obstacles
        .into_iter()
        .min_by_key(|taint| (is_control_plane(taint), taint.starts_with("node.kubernetes.io/")))
        .map(of_taint)
}

fn by_message(pod: Option<&Pod>, message: &str, blocker: &str, snapshot: &Snapshot) -> Verdict {
    let taints = message
        .split("taint {")
        .skip(1)
        .filter_map(|rest| rest.split('}').next())
        .map(|taint| taint.trim_end_matches([':', ' ']).replace(": ", "="));
    let (ordinary, others): (Vec<String>, Vec<String>) = taints.partition(|taint| is_control_plane(taint));
    let selector = pod.map(|pod| pod.spec("nodeSelector", snapshot)).filter(|selector| !selector.is_null());
    let has_affinity = pod.is_some_and(|pod| {
        pod.object.form != Form::Api || !placement::required_terms(pod.spec("affinity", snapshot)).is_empty()
    });
    let unnamed_taint = message.contains("taint") && !message.contains("taint {");
    match (blocker, others.into_iter().min_by_key(|taint| taint.starts_with("node.kubernetes.io/")), selector) {
        ("placement", taint, _) if taint.is_some() || unnamed_taint => {
            ("placement", "tainted".to_owned(), Confidence::High)
        }
        ("placement", _, Some(selector)) if selector.entries().is_empty() => (
            "affinity",
            pod.map(|pod| placement::show_terms(placement::required_terms(pod.spec("affinity", snapshot))))
                .unwrap_or_default(),
            Confidence::High,
        ),
        ("placement", _, Some(selector)) => (
            "selector",
            selector::show_labels(selector),
            if has_affinity { Confidence::Medium } else { Confidence::High },
        ),
        ("placement", ..) => ("placement", String::new(), Confidence::High),
        (_, Some(taint), _) => of_taint(taint),
        _ if message.contains("were unschedulable") && !unnamed_taint => ("cordon", String::new(), Confidence::High),
        _ => ("taint", listing(ordinary), Confidence::High),
    }
}
