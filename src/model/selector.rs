//! Label selectors, as Services, workloads, policies and the scheduler use them.

use super::Value;

/// `a=b,c=d`.
pub fn show_labels(labels: &Value) -> String {
    labels
        .entries()
        .iter()
        .map(|(key, value)| format!("{key}={}", value.scalar().unwrap_or_default()))
        .collect::<Vec<_>>()
        .join(",")
}

pub fn has_labels(labels: &Value, wanted: &Value) -> bool {
    wanted.entries().iter().all(|(key, value)| !labels.get(key).is_null() && labels.get(key).scalar() == value.scalar())
}

/// Whether a value meets one of `matchExpressions` or `matchFields`.
pub fn meets(value: &Value, requirement: &Value) -> bool {
    let values = requirement.get("values").items();
    let listed = || values.iter().any(|listed| !value.is_null() && listed.scalar() == value.scalar());
    let bound = || value.int().zip(values.first().and_then(Value::int));
    match requirement.get("operator").str() {
        Some("In") => listed(),
        Some("NotIn") => !listed(),
        Some("Exists") => !value.is_null(),
        Some("DoesNotExist") => value.is_null(),
        Some("Gt") => bound().is_some_and(|(value, bound)| value > bound),
        Some("Lt") => bound().is_some_and(|(value, bound)| value < bound),
        _ => true,
    }
}

/// A selector with `matchLabels` and `matchExpressions`.
pub fn selects(selector: &Value, labels: &Value) -> bool {
    let expressions = selector.get("matchExpressions").items();
    has_labels(labels, selector.get("matchLabels"))
        && expressions.iter().all(|wanted| meets(labels.get(wanted.get("key").str().unwrap_or_default()), wanted))
}
