//! The columns of nodes, events, configuration and the API's own machinery.

use super::row::{NONE, Row, UNKNOWN, text};
use crate::model::{Kind, Value, format_age_as_kubectl};

pub fn node(row: &mut Row) {
    let mut status = match row.object.condition("Ready") {
        Some(ready) if ready.is_true() => "Ready".to_owned(),
        Some(_) => "NotReady".to_owned(),
        None => row.absent("Unknown"),
    };
    if row.at("spec.unschedulable").is_true() {
        status.push_str(",SchedulingDisabled");
    }
    row.add("STATUS", status);
    let mut roles = Vec::new();
    for (key, value) in row.object.labels().entries() {
        roles.extend(
            key.strip_prefix("node-role.kubernetes.io/").or(value.str().filter(|_| key == "kubernetes.io/role")),
        );
    }
    roles.sort_unstable();
    roles.dedup();
    let has_none = roles.is_empty() && !row.object.labels().entries().is_empty();
    row.add("ROLES", if has_none { NONE.to_owned() } else { row.or_none(roles.join(",")) });
    row.add_age();
    row.add("VERSION", row.field("status.nodeInfo.kubeletVersion"));
    for (heading, kind) in [("INTERNAL-IP", "InternalIP"), ("EXTERNAL-IP", "ExternalIP")] {
        let address = row.at("status.addresses").items().iter().find(|address| address.get("type").str() == Some(kind));
        row.add_wide(heading, row.or_none(address.map(|address| text(address.get("address"))).unwrap_or_default()));
    }
    row.add_wide("OS-IMAGE", row.field_or("status.nodeInfo.osImage", UNKNOWN));
    row.add_wide("KERNEL-VERSION", row.field_or("status.nodeInfo.kernelVersion", UNKNOWN));
    row.add_wide("CONTAINER-RUNTIME", row.field_or("status.nodeInfo.containerRuntimeVersion", UNKNOWN));
}

pub fn event(row: &mut Row) {
    let age = |row: &Row, path| row.at(path).int().map_or(UNKNOWN.to_owned(), format_age_as_kubectl);
    row.add("LAST SEEN", age(row, "printed.last"));
    row.add("TYPE", row.field("type"));
    row.add("REASON", row.field("reason"));
    let about = format!("{}/{}", row.field("involvedObject.kind").to_lowercase(), row.field("involvedObject.name"));
    row.add_name("OBJECT", crate::Text::name(&about).to_string());
    row.add_wide("SUBOBJECT", text(row.at("involvedObject.fieldPath")));
    let component =
        text(row.at("source.component").str().map_or(row.at("reportingComponent"), |_| row.at("source.component")));
    let source = match row.at("source.host").str().or(row.at("reportingInstance").str()) {
        Some(host) => format!("{component}, {host}"),
        None => component,
    };
    row.add_wide("SOURCE", source);
    row.add("MESSAGE", row.field("message").trim());
    row.add_wide("FIRST SEEN", age(row, "printed.first"));
    row.add_wide("COUNT", row.count("printed.count"));
    row.add_wide("NAME", row.object.id.name.as_str());
}

pub fn data(row: &mut Row) {
    if row.object.id.kind == Kind::Secret {
        row.add("TYPE", row.field("type"));
    }
    row.add("DATA", row.length(&["data", "binaryData", "stringData"]));
    row.add_age();
}

pub fn service_account(row: &mut Row) {
    row.add("SECRETS", row.length(&["secrets"]));
    row.add_age();
}

pub fn quota(row: &mut Row) {
    let mut amounts = Vec::new();
    for (name, hard) in row.at("status.hard").entries() {
        amounts.push((name, row.at("status.used").get(name).scalar().unwrap_or("0".into()), text(hard)));
    }
    amounts.sort();
    for (heading, is_limit) in [("REQUEST", false), ("LIMIT", true)] {
        let own = amounts.iter().filter(|(name, ..)| name.starts_with("limits.") == is_limit);
        row.add(heading, own.map(|(name, used, hard)| format!("{name}: {used}/{hard}")).collect::<Vec<_>>().join(", "));
    }
    row.add_age();
}

pub fn binding(row: &mut Row) {
    row.add("ROLE", format!("{}/{}", row.field("roleRef.kind"), row.field("roleRef.name")));
    row.add_age();
    for (heading, kind) in [("USERS", "User"), ("GROUPS", "Group"), ("SERVICEACCOUNTS", "ServiceAccount")] {
        let name = |subject: &Value| match kind {
            "ServiceAccount" => format!("{}/{}", text(subject.get("namespace")), text(subject.get("name"))),
            _ => text(subject.get("name")),
        };
        let subjects = row.at("subjects").items().iter().filter(|subject| subject.get("kind").str() == Some(kind));
        row.add_wide(heading, subjects.map(name).collect::<Vec<_>>().join(", "));
    }
}

pub fn api_service(row: &mut Row) {
    let service = row.at("spec.service");
    let name = service.get("name").str().map(|name| format!("{}/{name}", text(service.get("namespace"))));
    row.add("SERVICE", name.unwrap_or_else(|| row.absent("Local")));
    let available = row.object.condition("Available");
    let status = available.and_then(|condition| condition.status).unwrap_or("Unknown");
    let reason = available.filter(|condition| !condition.is_true()).and_then(|condition| condition.reason());
    row.add("AVAILABLE", reason.map_or(status.to_owned(), |reason| format!("{status} ({reason})")));
    row.add_age();
}

pub fn signing_request(row: &mut Row) {
    row.add_age();
    row.add("SIGNERNAME", row.field_or("spec.signerName", NONE));
    row.add("REQUESTOR", row.field("spec.username"));
    let duration = row.at("spec.expirationSeconds").int().map(format_age_as_kubectl);
    row.add("REQUESTEDDURATION", row.or_none(duration.unwrap_or_default()));
    let has = |name: &&str| row.object.condition(name).is_some();
    let mut states = vec![["Denied", "Approved"].into_iter().find(has).unwrap_or("Pending")];
    states.extend(Some("Failed").filter(has));
    states.extend(row.at("status.certificate").str().map(|_| "Issued"));
    row.add("CONDITION", states.join(","));
}

pub fn webhooks(row: &mut Row) {
    row.add("WEBHOOKS", row.length(&["webhooks"]));
    row.add_age();
}

pub fn priority_class(row: &mut Row) {
    row.add("VALUE", row.count("value"));
    row.add("GLOBAL-DEFAULT", row.field_or("globalDefault", "false"));
    row.add_age();
    row.add("PREEMPTIONPOLICY", row.field("preemptionPolicy"));
}
