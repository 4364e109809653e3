//! The columns of the OpenShift kinds that no definition describes.

use super::row::{Row, text};
use crate::model::{Condition, Value};

/// MESSAGE is that of the gravest thing that the operator reports.
pub fn operator(row: &mut Row) {
    let operator = row.object;
    let version = row.at("status.versions").named("operator").get("version");
    row.add("VERSION", version.scalar().map_or_else(|| row.absent(""), String::from));
    for name in ["Available", "Progressing", "Degraded"] {
        let status = operator.condition(name).and_then(|condition| condition.status);
        row.add(name.to_uppercase(), status.unwrap_or_default());
    }
    let available = operator.condition("Available");
    row.add("SINCE", available.map_or(String::new(), |condition| row.since(condition.changed())));
    let if_true = |name| operator.condition(name).filter(Condition::is_true);
    let gravest = available.filter(Condition::is_false).or(if_true("Degraded")).or(if_true("Progressing"));
    row.add("MESSAGE", gravest.and_then(|condition| condition.message()).unwrap_or_default());
}

pub fn route(row: &mut Row) {
    let (mut refusal, mut is_admitted) = (None, false);
    for router in row.at("status.ingress").items() {
        let conditions = router.get("conditions").items().iter().filter_map(Condition::new);
        for admitted in conditions.filter(|condition| condition.name == "Admitted") {
            is_admitted |= admitted.is_true();
            refusal = refusal.or(admitted.reason().filter(|_| admitted.is_false()));
        }
    }
    // A route that names only a subdomain gets its host from the router.
    let host = row.at("spec.host").str().or(row
        .at("status.ingress")
        .items()
        .iter()
        .find_map(|router| router.get("host").str()));
    row.add("HOST/PORT", refusal.filter(|_| !is_admitted).or(host).map_or_else(|| row.absent(""), String::from));
    row.add("PATH", row.field("spec.path"));
    let backends: Vec<&Value> =
        [row.at("spec.to")].into_iter().chain(row.at("spec.alternateBackends").items()).collect();
    let weight = |backend: &Value| backend.get("weight").int().unwrap_or(100).clamp(0, 256);
    let total: i64 = backends.iter().map(|backend| weight(backend)).sum();
    let shown = |backend: &&Value| match backends.len() {
        1 => text(backend.get("name")),
        _ => format!("{}({}%)", text(backend.get("name")), weight(backend) * 100 / total.max(1)),
    };
    row.add("SERVICES", backends.iter().map(shown).collect::<Vec<_>>().join(","));
    row.add("PORT", row.field_or("spec.port.targetPort", "<all>"));
    let policies = ["termination", "insecureEdgeTerminationPolicy"].map(|key| row.at("spec.tls").get(key).str());
    row.add("TERMINATION", policies.into_iter().flatten().collect::<Vec<_>>().join("/"));
    row.add("WILDCARD", row.field("spec.wildcardPolicy"));
}

pub fn deployment_config(row: &mut Row) {
    row.add("REVISION", row.count("status.latestVersion"));
    row.add("DESIRED", row.count("spec.replicas"));
    row.add("CURRENT", row.count("status.updatedReplicas"));
    let mut triggers = Vec::new();
    for trigger in row.at("spec.triggers").items() {
        match trigger.at("imageChangeParams.from.name").str() {
            Some(image) => triggers.push(format!("image({image})")),
            None => triggers.push("config".to_owned()),
        }
    }
    triggers.sort();
    row.add("TRIGGERED BY", triggers.join(","));
}
