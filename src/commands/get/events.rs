//! Events as objects, whatever form they were read from.

use serde_json::json;

use crate::model::{Event, Form, Kind, Object, Ref, Value};
use crate::parse::{WHOLE, project};
use crate::snapshot::Clock;

/// An event in the form of the core API, which is the one that `kubectl get events` gives.
pub fn object(event: &Event, clock: &Clock) -> Object {
    let written = event.body.as_deref().unwrap_or(&Value::Null);
    let about = &event.object;
    // An event about a node or the like lies in `default`.
    let namespace = written.at("metadata.namespace").str().or(about.namespace());
    let namespace = namespace.or(about.kind.resource().filter(|kind| !kind.namespaced).map(|_| "default"));
    let printed = json!({"last": clock.age(event.last), "first": clock.age(event.first), "count": event.count});
    let mut body = if written.get("involvedObject").is_null() {
        let core = json!({
            "involvedObject": {
                "kind": about.kind,
                "namespace": about.namespace,
                "name": about.name,
                "uid": event.object_uid,
                "fieldPath": event.container.as_ref().map(|name| format!("spec.containers{{{name}}}")),
            },
            "type": if event.warning { "Warning" } else { "Normal" },
            "reason": event.reason,
            "message": event.message,
            "count": event.count,
            "firstTimestamp": clock.time(event.first),
            "lastTimestamp": clock.time(event.last),
            "metadata": written.get("metadata"),
            "source": written.get("deprecatedSource"),
            "reportingComponent": written.get("reportingController"),
            "reportingInstance": written.get("reportingInstance"),
        });
        project(&core, &WHOLE)
    } else {
        written.clone()
    };
    body.fill_from(&project(&json!({"printed": printed}), &WHOLE));
    Object {
        id: Ref::new(Kind::Event, namespace, event.name.as_deref().unwrap_or(&about.name)),
        form: if event.name.is_some() { Form::Api } else { Form::Describe },
        source: event.source.clone(),
        body,
    }
}
