//! Runs a miniature dump through the whole engine, for the tests beside each check.

use std::sync::LazyLock;

use crate::analysis::{Options, analyze};
use crate::input::Input;
use crate::model::Time;
use crate::rules::RuleSet;

/// Each incident as `rule: title | remedy`, most important first. The dump is captured at noon on 1 January 2026.
pub fn incidents(documents: &[&str]) -> Vec<String> {
    static RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::builtin);
    let input = Input::Bytes { name: "dump.yaml".into(), bytes: documents.join("\n---\n").as_bytes().into() };
    let options = Options { as_of: Time::parse("2026-01-01T12:00:00Z"), ..Options::default() };
    let mut lines = Vec::new();
    for incident in analyze(&[input], &RULES, &options).unwrap().incidents {
        lines.push(format!("{}: {} | {}", incident.rule, incident.title, incident.remedy.unwrap_or_default()));
    }
    lines
}

/// The only incident, or nothing if there is none.
#[track_caller]
pub fn incident(documents: &[&str]) -> String {
    let mut all = incidents(documents);
    assert!(all.len() <= 1, "{all:#?}");
    all.pop().unwrap_or_default()
}

#[track_caller]
pub fn assert_says(documents: &[&str], wanted: &str) {
    let said = incident(documents);
    assert!(said.contains(wanted), "{said:?} lacks {wanted:?}");
}

/// An object in the namespace `shop`, an hour old. `metadata` and `body` are YAML for its other fields.
pub fn object(kind: &str, name: &str, metadata: &str, body: &str) -> String {
    let usual = format!("name: {name}, namespace: shop, uid: {name}, creationTimestamp: 2026-01-01T11:00:00Z");
    format!("kind: {kind}\nmetadata: {{{usual}, {metadata}}}\n{body}")
}

/// A ready pod with the label `app: NAME`.
pub fn ready_pod(name: &str, spec: &str) -> String {
    let status = "{phase: Running, conditions: [{type: Ready, status: 'True'}]}";
    object("Pod", name, &format!("labels: {{app: {name}}}"), &format!("spec: {{{spec}}}\nstatus: {status}"))
}

/// The pod `web`, which the scheduler has refused in these words.
pub fn refused_pod(spec: &str, message: &str) -> String {
    let condition = format!("{{type: PodScheduled, status: 'False', reason: Unschedulable, message: {message:?}}}");
    object("Pod", "web", "", &format!("spec: {{{spec}}}\nstatus: {{phase: Pending, conditions: [{condition}]}}"))
}
