//! What a must-gather saves from etcd and Prometheus, as objects with conditions like any other.

use std::io;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::layout::Row;
use crate::model::{Form, Kind, Object, Ref, Source};
use crate::parse::{Context, WHOLE, project};

#[derive(Deserialize)]
struct Endpoint {
    endpoint: String,
    health: bool,
    error: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Alerts {
    data: Option<Box<Alerts>>,
    groups: Vec<Alerts>,
    rules: Vec<Alerts>,
    alerts: Vec<Json>,
}

impl Alerts {
    fn flatten(self) -> Vec<Json> {
        let inner = self.data.map(|data| *data).into_iter().chain(self.groups).chain(self.rules);
        inner.flat_map(Alerts::flatten).chain(self.alerts).collect()
    }
}

pub fn read(text: &str, context: &Context) -> io::Result<Vec<Object>> {
    let object = |kind, namespace, name: &str, labels: &Json, condition: Json| {
        let body = project(&json!({"metadata": {"labels": labels}, "status": {"conditions": [condition]}}), &WHOLE);
        Object {
            id: Ref::new(kind, namespace, name),
            form: Form::Api,
            source: Source { file: context.file.clone(), line: 1 },
            body,
        }
    };
    Ok(match context.place.row {
        Row::EtcdHealth => {
            // Old versions also list each member's local socket, which never answers.
            let members = serde_json::from_str::<Vec<Endpoint>>(text)?
                .into_iter()
                .filter(|member| member.endpoint.starts_with("http"));
            let condition =
                |member: &Endpoint| json!({"type": "Healthy", "status": member.health, "message": member.error});
            members
                .map(|member| object(Kind::EtcdMember, None, &member.endpoint, &Json::Null, condition(&member)))
                .collect()
        }
        Row::EtcdAlarms => {
            let alarms: Json = serde_json::from_str(text)?;
            let names = alarms["alarms"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|alarm| if alarm["alarm"] == 2 { "CORRUPT" } else { "NOSPACE" });
            names
                .map(|name| {
                    object(
                        Kind::EtcdAlarm,
                        None,
                        name,
                        &Json::Null,
                        json!({"type": "Firing", "status": true, "reason": name}),
                    )
                })
                .collect()
        }
        _ => {
            let alerts = serde_json::from_str::<Alerts>(text)?.flatten();
            let firing = alerts.iter().filter(|alert| alert["state"] == "firing").filter_map(|alert| {
                let (labels, notes) = (&alert["labels"], &alert["annotations"]);
                let message = ["summary", "message", "description"].iter().find_map(|key| notes[key].as_str());
                let condition = json!({"type": "Firing", "status": true, "reason": labels["severity"], "message": message, "lastTransitionTime": alert["activeAt"]});
                Some(object(Kind::Alert, labels["namespace"].as_str(), labels["alertname"].as_str()?, labels, condition))
            });
            firing.collect()
        }
    })
}
