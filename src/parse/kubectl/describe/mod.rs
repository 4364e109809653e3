//! The output of `kubectl describe`, back in the API's shape.

pub mod conditions;
mod outline;
mod pod;
pub mod values;

use serde_json::{Value as Json, json};

use crate::layout;
use crate::model::{Form, Time, UNKNOWN_KIND, Voice, parse_age};
use crate::parse::command::is_break;
use crate::parse::lines::{filled_lines, indent, split_word};
use crate::parse::record::Wording;
use crate::parse::{Reader, events, log_line, table};
use outline::Field;
use values::{access_modes, amounts, count_of, pairs, port, storage, taint};

/// A key that only one kind prints, in the order in which to try them.
const KINDS: &[(&str, &str)] = &[
    ("Schedule", "CronJob"),
    ("Pods Statuses", "Job"),
    ("StrategyType", "Deployment"),
    ("Desired Number of Nodes Scheduled", "DaemonSet"),
    ("Update Strategy", "StatefulSet"),
    ("Volume Claims", "StatefulSet"),
    ("Latest Version", "DeploymentConfig"),
    ("Pods Status", "ReplicaSet"),
    ("Containers", "Pod"),
    ("Init Containers", "Pod"),
    ("QoS Class", "Pod"),
    ("Node", "Pod"),
    ("State", "Pod"),
    ("Last State", "Pod"),
    ("Taints", "Node"),
    ("Roles", "Node"),
    ("Session Affinity", "Service"),
    ("Subsets", "Endpoints"),
    ("Reclaim Policy", "PersistentVolume"),
    ("Volume", "PersistentVolumeClaim"),
    ("Provisioner", "StorageClass"),
    ("Image pull secrets", "ServiceAccount"),
    ("Min available", "PodDisruptionBudget"),
    ("Max unavailable", "PodDisruptionBudget"),
    ("Min replicas", "HorizontalPodAutoscaler"),
    ("Ingress Class", "Ingress"),
    ("Default backend", "Ingress"),
];

pub fn starts(line: &str) -> bool {
    match line.split_once(':').map(|(key, value)| (key, value.trim())) {
        Some(("Name", name)) => !name.is_empty() && !name.contains(' '),
        Some(("Containers" | "Init Containers" | "Conditions", "")) => true,
        Some(("State" | "Last State", state)) => ["Waiting", "Running", "Terminated"].contains(&state),
        _ => false,
    }
}

/// Whether the line opens something that kubectl never prints among an object's fields.
fn opens_something_else(line: &str, after_blank: bool) -> bool {
    /// Markdown indents a block by this much. Arguments and variables, which may hold anything, are deeper.
    const CODE_MARGIN: usize = 4;
    match indent(line) {
        // Other tools than kubectl put tables of their own under a description.
        0 if after_blank
            && line.contains("  ")
            && line.bytes().all(|byte| byte == b' ' || byte.is_ascii_uppercase()) =>
        {
            true
        }
        0 => line.starts_with(['{', '>']) || line == "---" || log_line::starts_with_stamp(line),
        1..=CODE_MARGIN if after_blank => {
            let line = line.trim();
            ["{", "---"].contains(&line)
                || line.starts_with("apiVersion:")
                || table::is_header(line)
                || line.starts_with("Name:") && starts(line)
        }
        _ => false,
    }
}

/// The lines of one object, and where its events or the next section start.
fn extent(text: &str) -> (Vec<&str>, usize) {
    let (mut lines, mut length, mut in_data) = (Vec::new(), 0, false);
    // The lines of a message are printed as they are, and a container's last words are a log.
    // So is any text in a custom resource, which always ends with its events.
    let (mut in_message, mut is_custom) = (false, false);
    let mut rows = filled_lines(text).peekable();
    while let Some(row) = rows.next() {
        if length > 0 && !in_data && !in_message && !is_custom && opens_something_else(row.text, row.start > length) {
            return (lines, row.start);
        }
        if row.text.starts_with(' ') {
            in_message = row.text.trim_start().starts_with("Message:");
        }
        is_custom |= row.text.starts_with("API Version:");
        let next = rows.peek().map_or("", |next| next.text);
        let names_object = row.text.starts_with("Name:")
            && ["Namespace:", "Labels:", "Roles:", "IsDefaultClass:"].iter().any(|key| next.starts_with(key));
        // The data of a ConfigMap may look like anything.
        let other_section = !in_data
            && (is_break(row.text)
                || table::starts(row.text) && !row.text.starts_with(' ')
                || row.text.starts_with("apiVersion:"));
        let prose = !in_data
            && row.start > length
            && !row.text.starts_with([' ', '\t'])
            && !row.text.contains(':')
            && !row.text.contains("  ")
            && row.text != "Data";
        if length > 0 && (names_object || other_section || prose || row.text.starts_with("Events:")) {
            return (lines, row.start);
        }
        lines.extend((!in_data).then_some(row.text));
        in_data |= row.text == "Data" && next == "====";
        length = row.end;
    }
    (lines, length)
}

pub fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    let (lines, length) = extent(text);
    let root = Field::root(&lines);
    let by_keys = KINDS.iter().find(|(key, _)| root.has(key)).map(|(_, kind)| *kind);
    let by_shape = match () {
        _ if root.has("Data") => Some(if root.has("Type") { "Secret" } else { "ConfigMap" }),
        _ if lines.iter().any(|line| line.starts_with("Resource") && line.ends_with("Hard")) => Some("ResourceQuota"),
        _ if lines.iter().any(|line| line.trim_start().starts_with("PodScheduled")) => Some("Pod"),
        _ if lines.iter().any(|line| line.trim_start().starts_with("NamespaceDeletion")) => Some("Namespace"),
        _ if lines.iter().any(|line| line.trim_start().starts_with("AbleToScale")) => Some("HorizontalPodAutoscaler"),
        _ if lines.iter().any(|line| line.trim_start().starts_with("MemoryPressure")) => Some("Node"),
        _ => None,
    };
    let is_some_object = root.has("Conditions") || root.has("Name") && root.has("Namespace");
    let by_file = layout::kind_in(reader.context.file.name()).filter(|_| root.has("Labels"));
    let by_command = reader.command().any_kind().map(str::to_owned);
    let kind = root.text("Kind").or(by_keys).or(by_shape).or(by_command.as_deref()).or(by_file);
    let Some(kind) = kind.or(is_some_object.then_some(UNKNOWN_KIND)) else {
        reader.loose(&text[..length], line, Voice::Program);
        return length;
    };
    if kind == "Pod" && pod::is_a_template(&root, &lines) {
        return length;
    }
    let is_custom = root.has("API Version") || root.get("Status").has("Conditions");
    let mut object = if is_custom { custom_resource(&root) } else { builtin(kind, &root) };
    let owner = root
        .text("Controlled By")
        .or(root.text("Controllers"))
        .or(root.text("Created By"))
        .and_then(|owner| owner.split_once('/'));
    let finalizers = root.text("Finalizers").map(|list| list.trim_matches(['[', ']']).split(' ').collect::<Vec<_>>());
    object["metadata"] = json!({
        "name": root.text("Name"),
        "namespace": root.text("Namespace"),
        "labels": root.find("Labels").map(|labels| pairs(labels.lines())),
        "creationTimestamp": root.time("CreationTimestamp"),
        "finalizers": finalizers,
        "ownerReferences": owner.map(|(kind, name)| [json!({"kind": kind, "name": name})]),
    });
    // `Terminating`, or `Terminating (lasts 5m)`.
    if let Some(status) = root.text("Status").filter(|status| status.starts_with("Terminating")) {
        let lasts = status.split_once("lasts ").and_then(|(_, age)| parse_age(age.trim_end_matches(')')));
        object["printed"]["terminating"] = json!(true);
        object["printed"]["deleted"] = json!(lasts);
    }
    let known = reader.parsed.objects.len();
    reader.built(Some(kind), &object, Form::Describe, &text[..length], line);
    match reader.parsed.objects.get(known).map(|object| object.id.clone()) {
        Some(subject) if text[length..].starts_with("Events:") => {
            length
                + events::read_about(
                    reader,
                    &subject,
                    &text[length..],
                    line + crate::parse::lines::count_lines(&text[..length]),
                )
        }
        _ => length,
    }
}

fn builtin(kind: &str, root: &Field) -> Json {
    let replicas = |word| count_of(root.text("Replicas"), word);
    let mut object = match kind {
        "Pod" => pod::pod(root),
        "Node" => node(root),
        "Service" => service(root),
        "Deployment" => {
            json!({"spec": {"replicas": replicas("desired")}, "status": {"replicas": replicas("total"), "updatedReplicas": replicas("updated"),
            "availableReplicas": replicas(" available"), "readyReplicas": replicas(" available")}})
        }
        "ReplicaSet" | "StatefulSet" => {
            json!({"spec": {"replicas": replicas("desired")}, "status": {"replicas": replicas("current").or(replicas("total"))}})
        }
        "DaemonSet" => json!({"status": {
            "desiredNumberScheduled": root.number("Desired Number of Nodes Scheduled"),
            "currentNumberScheduled": root.number("Current Number of Nodes Scheduled"),
            "updatedNumberScheduled": root.number("Number of Nodes Scheduled with Up-to-date Pods"),
            "numberAvailable": root.number("Number of Nodes Scheduled with Available Pods")}}),
        "Job" => {
            let pods = |word| count_of(root.text("Pods Statuses"), word);
            let complete = root
                .time("Completed At")
                .map(|time| [json!({"type": "Complete", "status": "True", "lastTransitionTime": time})]);
            json!({"spec": {"suspend": root.text("Suspend"), "completions": root.number("Completions")},
                "status": {"completionTime": root.time("Completed At"), "active": pods("Active").or(pods("Running")), "succeeded": pods("Succeeded"),
                "failed": pods("Failed"), "startTime": root.time("Start Time"), "conditions": complete}})
        }
        "Endpoints" => {
            let addresses = |key| {
                root.get("Subsets")
                    .text(key)
                    .into_iter()
                    .flat_map(|list| list.split(','))
                    .map(|ip| json!({"ip": ip}))
                    .collect::<Json>()
            };
            json!({"subsets": [{"addresses": addresses("Addresses"), "notReadyAddresses": addresses("NotReadyAddresses")}]})
        }
        "PersistentVolume" | "PersistentVolumeClaim" => {
            json!({"status": {"phase": root.text("Status").map(|status| split_word(status).0)},
            "spec": storage(root.text("Capacity"), root.text("Access Modes").map(access_modes), root.text("StorageClass"), root.text("Volume"), root.text("Claim"))})
        }
        "Ingress" => {
            json!({"status": {"loadBalancer": {"ingress": root.text("Address").map(|ip| [json!({"ip": ip})])}}})
        }
        "StorageClass" => {
            json!({"provisioner": root.text("Provisioner"), "volumeBindingMode": root.text("VolumeBindingMode")})
        }
        "ResourceQuota" => {
            let rows = root
                .children
                .iter()
                .skip_while(|row| !row.line.starts_with("---"))
                .skip(1)
                .map(|row| split_word(row.line));
            let (used, hard): (Vec<_>, Vec<_>) =
                rows.map(|(name, rest)| ((name, split_word(rest).0), (name, split_word(rest).1))).unzip();
            json!({"status": {"used": Json::from_iter(used), "hard": Json::from_iter(hard)}})
        }
        "PodDisruptionBudget" => {
            let count = |key| root.get("Status").number(key);
            json!({"status": {"disruptionsAllowed": count("Allowed disruptions"), "currentHealthy": count("Current"), "desiredHealthy": count("Desired"),
                "expectedPods": count("Total")}})
        }
        // Plugins put a sign before the word.
        _ => {
            let phase = root
                .text("Status")
                .or(root.text("Phase").map(|phase| split_word(phase).0))
                .map(|status| status.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic()));
            json!({"status": {"phase": phase, "reason": root.text("Reason"), "message": message(root)}})
        }
    };
    if let Some(users) = root.find("Used By").or(root.find("Mounted By")) {
        object["printed"]["usedBy"] = json!(users.lines());
    }
    if let Some(template) = root.find("Pod Template") {
        object["spec"]["template"] =
            json!({"metadata": {"labels": pairs(template.get("Labels").lines())}, "spec": pod::spec(template)});
    }
    if let Some(selector) = root.text("Selector").filter(|_| kind != "Service") {
        object["spec"]["selector"] = json!({"matchLabels": pairs(selector.split(','))});
    }
    if root.has("Conditions") {
        object["status"]["conditions"] = conditions(root.get("Conditions"));
    }
    object
}

/// The tools that come with an operator describe its objects in kubectl's manner, and list errors under a heading.
fn message<'a>(root: &Field<'a>) -> Option<&'a str> {
    let lists = ["Errors", "Validation errors", "Failure Reason"].into_iter().flat_map(|key| root.get(key).lines());
    root.text("Message").or(lists.into_iter().find(|line| Wording::of(line).tells_of_failure()))
}

/// Rows of `Type Status [heartbeat] [transition] [Reason [Message]]`.
fn conditions(field: &Field) -> Json {
    /// As in `Wed, 04 Mar 2026 10:42:00 +0000`.
    const WORDS_OF_A_TIME: usize = 6;
    let lines = field.lines();
    if field.has("Type") && (field.has("Status") || field.has("Message")) {
        return conditions::of_fields(&lines);
    }
    let header = lines.first().filter(|header| header.starts_with("Type")).copied().unwrap_or_default();
    let time_columns: Vec<&str> = header.split_whitespace().filter(|column| column.ends_with("Time")).collect();
    let mut conditions = Vec::new();
    for line in &lines {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, status @ ("True" | "False" | "Unknown"), rest @ ..] = &words[..] else { continue };
        let (times, rest) = rest.split_at(rest.len().min(time_columns.len() * WORDS_OF_A_TIME));
        let message = rest.get(1..).map(|words| words.join(" "));
        let mut condition = json!({"type": name, "status": status, "reason": rest.first(), "message": message});
        for (column, time) in time_columns.iter().zip(times.chunks(WORDS_OF_A_TIME)) {
            condition[column.replacen("Last", "last", 1)] = json!(Time::parse(&time.join(" ")));
        }
        conditions.push(condition);
    }
    conditions.into()
}

fn node(root: &Field) -> Json {
    let info = root.get("System Info");
    let requested = root.get("Allocated resources").children.iter().map(|row| split_word(row.line));
    json!({
        "spec": {"unschedulable": root.text("Unschedulable"), "taints": root.get("Taints").lines().into_iter().map(taint).collect::<Json>()},
        "status": {
            "capacity": amounts(root.get("Capacity")),
            "allocatable": amounts(root.get("Allocatable")),
            "addresses": root.get("Addresses").children.iter().map(|row| json!({"type": row.key, "address": row.value})).collect::<Json>(),
            "nodeInfo": {"kubeletVersion": info.text("Kubelet Version"), "containerRuntimeVersion": info.text("Container Runtime Version"),
                "osImage": info.text("OS Image"), "architecture": info.text("Architecture")},
        },
        "printed": {"renewed": root.get("Lease").time("RenewTime"), "requested": Json::from_iter(requested.map(|(name, rest)| (name, split_word(rest).0)))},
    })
}

fn service(root: &Field) -> Json {
    let mut ports: Vec<Json> = Vec::new();
    for field in &root.children {
        let (name, number, protocol) = port(field.value);
        match (field.key, ports.last_mut()) {
            ("Port", _) => ports.push(json!({"name": name, "port": number, "protocol": protocol})),
            ("TargetPort", Some(last)) => last["targetPort"] = json!(number),
            _ => {}
        }
    }
    let address = root.text("LoadBalancer Ingress").map(|address| json!({"ingress": [{"ip": address}]}));
    let mut endpoints = root.children.iter().filter(|field| field.key == "Endpoints").peekable();
    let has_endpoints = endpoints.peek().is_some().then(|| endpoints.any(|field| !field.lines().is_empty()));
    json!({"printed": {"hasEndpoints": has_endpoints}, "status": {"loadBalancer": address}, "spec": {"type": root.text("Type"), "clusterIP": root.text("IP"), "ports": ports,
        "selector": pairs(root.get("Selector").value.split(','))}})
}

/// Any other kind is printed field by field, with nothing between the items of a list.
fn custom_resource(root: &Field) -> Json {
    let status = root.get("Status");
    let mut fields = plain_fields(status);
    fields["conditions"] = conditions::of_fields(&status.get("Conditions").lines());
    json!({"apiVersion": root.text("API Version"), "status": fields})
}

/// `Failure Reason: x` is `failureReason` in the API.
fn plain_fields(parent: &Field) -> Json {
    let mut fields = json!({});
    for field in &parent.children {
        let mut key = field.key.replace(' ', "");
        if let Some(first) = key.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        fields[&key] = if field.value.is_empty() { plain_fields(field) } else { json!(field.lines().join("\n")) };
    }
    fields
}
