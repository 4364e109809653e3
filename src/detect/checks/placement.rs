//! The scheduler's filters that depend only on labels and taints, run again against the nodes of the dump.

use super::listing;
use crate::model::selector::{meets, selects};
use crate::model::{Object, Value};

pub fn required_terms(affinity: &Value) -> &[Value] {
    affinity.at("nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms").items()
}

pub fn meets_terms(node: &Object, terms: &[Value]) -> bool {
    let by_name =
        |term: &Value| term.get("matchFields").items().iter().all(|wanted| meets(node.metadata().get("name"), wanted));
    terms.is_empty() || terms.iter().any(|term| selects(term, node.labels()) && by_name(term))
}

/// `zone In (a, b)`.
pub fn show_terms(terms: &[Value]) -> String {
    let requirements = terms
        .iter()
        .flat_map(|term| term.get("matchExpressions").items().iter().chain(term.get("matchFields").items()));
    listing(requirements.map(|requirement| {
        let word = |key| requirement.get(key).str().unwrap_or_default();
        let values: Vec<_> = requirement.get("values").items().iter().filter_map(Value::scalar).collect();
        format!("{} {} ({})", word("key"), word("operator"), values.join(", ")).replace(" ()", "")
    }))
}

/// The first taint of the node that keeps out a pod with these tolerations, as `key=value:Effect`.
pub fn untolerated(node: &Object, tolerations: &Value) -> Option<String> {
    let tolerates = |toleration: &Value, taint: &Value| {
        let agrees = |key| toleration.get(key).str().is_none() || toleration.get(key).str() == taint.get(key).str();
        agrees("key")
            && agrees("effect")
            && (toleration.get("operator").str() == Some("Exists")
                || toleration.get("value").scalar() == taint.get("value").scalar())
    };
    let mut taints =
        node.spec().get("taints").items().iter().filter(|taint| taint.get("effect").str() != Some("PreferNoSchedule"));
    let taint = taints.find(|taint| !tolerations.items().iter().any(|toleration| tolerates(toleration, taint)))?;
    let word = |key| taint.get(key).scalar().unwrap_or_default();
    Some(format!("{}={}:{}", word("key"), word("value"), word("effect")).replace("=:", ":"))
}
