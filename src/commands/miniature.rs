//! Makes a rule's example lines into a dump, in which a failing object says them where the rule looks.

use serde_json::{Value, json};

use crate::rules::{Logs, Pattern, Rule, TextSource};

/// The rule fires if it does on any of these. There is none for a line that cannot stand in the rule's first source.
pub fn dumps(lines: &[&str], pattern: &Pattern, rule: &Rule) -> Vec<String> {
    let names = |kind: &str| rule.spec.kinds.iter().any(|known| known.eq_ignore_ascii_case(kind));
    let kind = rule.spec.kinds.first().map(String::as_str);
    let object = |kind: &str, mut body: Value| {
        body["kind"] = kind.into();
        body["metadata"]["name"] = body["metadata"]["name"].as_str().unwrap_or("example").into();
        body["metadata"]["uid"] = "1".into();
        body.to_string()
    };
    let line = lines.iter().find(|line| pattern.is_match(line.as_bytes())).copied().unwrap_or_default();
    let dump = match &pattern.sources[0] {
        TextSource::Log(Logs::Node | Logs::NodeAlone) => journal(lines),
        TextSource::Log(Logs::All) if names("Node") && !names("Pod") => journal(lines),
        TextSource::Log(Logs::Current) => return container_logs(lines, ""),
        TextSource::Log(_) | TextSource::Record => return container_logs(lines, " --previous"),
        TextSource::Event => {
            let (reason, message) =
                line.split_once(": ").filter(|(reason, _)| !reason.contains(' ')).unwrap_or(("", line));
            let about = json!({"kind": kind.unwrap_or("Pod"), "name": "example"});
            let count = lines.iter().filter(|line| pattern.is_match(line.as_bytes())).count();
            object(
                "Event",
                json!({"involvedObject": about, "type": "Warning", "reason": reason, "message": message, "count": count}),
            )
        }
        TextSource::Status => object(kind.unwrap_or("Pod"), json!({"status": {"phase": "Failed", "message": line}})),
        TextSource::Condition => {
            let (head, message) = line.split_once(": ").map_or((line, None), |(head, message)| (head, Some(message)));
            let Some((name, rest)) = head.split_once('=') else { return Vec::new() };
            let (status, reason) = rest.split_once(' ').map_or((rest, None), |(status, reason)| (status, Some(reason)));
            let condition = json!({"type": name, "status": status, "reason": reason, "message": message});
            object(kind.unwrap_or("Example"), json!({"status": {"conditions": [condition]}}))
        }
        TextSource::Field(path) => {
            let mut body = path.rsplit('.').fold(json!(line), |inner, key| json!({key: inner}));
            if body["status"].is_null() || body["status"].is_object() && body["status"]["phase"].is_null() {
                body["status"]["phase"] = "Failed".into();
            }
            body["apiVersion"] = "v1".into();
            object(kind.unwrap_or("Example"), body)
        }
    };
    vec![dump]
}

fn journal(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("Jan 01 00:00:00 example kernel: {line}\n")).collect()
}

/// The log of a container that keeps crashing, and of one that runs again.
fn container_logs(lines: &[&str], flag: &str) -> Vec<String> {
    // The runtime's prefix comes off before rules see a line, so the example may have a time of its own.
    let log: String = lines.iter().map(|line| format!("2026-01-01T00:00:00Z stderr F {line}\n")).collect();
    let dump = |(state, ready): (Value, bool)| {
        let container =
            json!({"name": "app", "state": state, "ready": ready, "lastState": {"terminated": {"exitCode": 1}}});
        let status = json!({"phase": "Running", "containerStatuses": [container]});
        let pod = json!({"kind": "Pod", "metadata": {"name": "example", "uid": "1"}, "status": status});
        format!("{pod}\n$ kubectl logs example{flag}\n{log}")
    };
    [(json!({"waiting": {"reason": "CrashLoopBackOff"}}), false), (json!({"running": {}}), true)].map(dump).into()
}
