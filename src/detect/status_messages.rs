//! The reasons and messages at any depth of an object's status, and whether each still holds.

use super::activity;
use crate::model::{Condition, Object, Source, State, Time, Value};
use crate::snapshot::{Snapshot, health};

/// The fields in which controllers say what is wrong. All but the first are those of custom resources.
pub const MESSAGES: [&str; 5] = ["message", "failureMessage", "failureReason", "errorMessage", "lastError"];

pub struct StatusMessage<'a> {
    pub fields: &'a Value,
    pub container: Option<&'a str>,
    /// It is from a container's `lastState`.
    pub is_past: bool,
}

impl<'a> StatusMessage<'a> {
    pub fn all(object: &'a Object) -> Vec<StatusMessage<'a>> {
        let mut messages = Vec::new();
        collect(object.status(), None, false, &mut messages);
        messages
    }

    pub fn message(&self) -> Option<&'a str> {
        self.fields.first_of(&MESSAGES).str()
    }

    /// "Reason: message", as rules see it, and then the message and the reason alone.
    pub fn texts(&self) -> (String, [&'a str; 2]) {
        let (reason, message) =
            (self.fields.get("reason").str().unwrap_or_default(), self.message().unwrap_or_default());
        let joint = if reason.is_empty() || message.is_empty() { "" } else { ": " };
        ([reason, joint, message].concat(), [message, reason])
    }

    pub fn source(&self, object: &Object) -> Source {
        object.source_of(self.fields.first_of(&MESSAGES).or(self.fields.get("reason")))
    }

    pub fn time(&self) -> Option<Time> {
        self.fields.get("finishedAt").or(self.fields.get("lastTransitionTime")).time()
    }

    /// The message of an exit fares as that death does, and any other as its object.
    pub fn state(&self, object: &Object, object_state: Option<State>, snapshot: &Snapshot) -> Option<State> {
        if let Some(pod) = snapshot.pod(&object.id)
            && let Some(container) = self.container.and_then(|name| pod.container(name))
            && (self.is_past || container.exit().is_some())
        {
            return activity::of_death(pod, container, snapshot);
        }
        match Condition::new(self.fields) {
            Some(condition) if reports_all_well(&condition, object) => None,
            _ => object_state,
        }
    }
}

/// A condition that holds as it should may keep the message of an error that it got over.
fn reports_all_well(condition: &Condition, object: &Object) -> bool {
    // These two say what is under way, and why. So does any condition of an object that is being deleted.
    let is_under_way = condition.name == "Progressing" || condition.name == "DisruptionTarget" || object.is_deleted();
    condition.is_true() && !health::is_bad(condition) && !is_under_way
}

/// Gathers the reasons and messages at any depth of a status.
fn collect<'a>(value: &'a Value, container: Option<&'a str>, is_past: bool, found: &mut Vec<StatusMessage<'a>>) {
    if value.get("reason").str().is_some() || value.first_of(&MESSAGES).str().is_some() {
        found.push(StatusMessage { fields: value, container, is_past });
    }
    // OLM's conditions are a history of phases, and the present one is also at the top of the status.
    for item in
        value.items().iter().filter(|item| item.get("phase").is_null() || item.get("lastTransitionTime").is_null())
    {
        collect(item, container, is_past, found);
    }
    for (key, inner) in value.entries() {
        // `containerStatuses`, and those of init and ephemeral containers.
        if key.ends_with("ontainerStatuses") {
            for status in inner.items() {
                collect(status, status.get("name").str(), false, found);
            }
        } else if matches!(inner, Value::Map(_) | Value::List(_)) {
            collect(inner, container, is_past || key == "lastState", found);
        }
    }
}
