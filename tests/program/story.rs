//! The story that reports open with, and what changed before each incident.

use serde_json::{Value, json};

use crate::support::*;

fn at(clock: &str) -> String {
    format!("2026-03-04T{clock}:00Z")
}

fn event(about: (&str, &str, &str), reason: &str, message: &str, clock: &str) -> Value {
    let (kind, namespace, name) = about;
    json!({"kind": "Event", "metadata": {"name": format!("{name}.{reason}.{clock}"), "namespace": namespace}, "type": "Normal",
        "involvedObject": {"kind": kind, "namespace": namespace, "name": name}, "reason": reason, "message": message,
        "lastTimestamp": at(clock)})
}

/// It last crashed at 10:00, and mounts the ConfigMap `settings`.
fn web() -> Value {
    let mut pod = crashing("web-0", 1, "Error");
    pod["spec"]["volumes"] = json!([{"configMap": {"name": "settings"}}]);
    pod
}

fn analysed(items: impl IntoIterator<Item = Value>, format: &str) -> Run {
    run_with(&["-", "--as-of", &at("10:02"), "-o", format], list(items))
}

#[test]
fn a_change_is_told_only_if_it_reached_the_incident_and_came_just_before() {
    let (keeper, other) = (("Deployment", "ops", "keeper"), ("Deployment", "ops", "other"));
    let items = [
        web(),
        event(keeper, "ObserveLimits", "maxConnections changed to 5", "09:57"),
        event(keeper, "ConfigMapUpdated", "Updated ConfigMap/settings -n shop: data.a", "09:58"),
        event(keeper, "ConfigMapUpdated", "Updated ConfigMap/long-ago -n shop: data.a", "08:00"),
        event(other, "ConfigMapUpdated", "Updated ConfigMap/unused -n shop: data.a", "09:58"),
        event(
            ("Node", "default", "node-a"),
            "NodeNotSchedulable",
            "Node node-a status is now: NodeNotSchedulable",
            "09:59",
        ),
        event(("Node", "default", "node-b"), "Rebooted", "Node node-b has been rebooted", "09:59"),
    ];
    let report = analysed(items.clone(), "json").json();
    let wanted = ["the setting maxConnections changed", "ConfigMap settings was updated", "Node node-a was cordoned"];
    assert_eq!(columns(&report["incidents"][0]["changes"], "text"), wanted);
    assert!(analysed(items, "markdown").out.contains("Just before, at 09:59, Node node-a was cordoned."));
}

#[test]
fn a_row_of_the_timeline_belongs_only_to_an_incident_that_explains_it() {
    let mut pod = web();
    let long_ago = json!({"terminated": {"exitCode": 0, "reason": "Completed", "finishedAt": "2026-03-01T10:00:00Z"}});
    let sidecar =
        json!({"name": "mesh", "ready": true, "restartCount": 1, "state": {"running": {}}, "lastState": long_ago});
    pod["status"]["containerStatuses"].as_array_mut().unwrap().push(sidecar);
    let report = analysed([pod], "json").json();
    let crash = &report["incidents"][0]["fingerprint"];
    let is_of_the_crash: Vec<bool> =
        report["timeline"].as_array().unwrap().iter().map(|row| row["incident"] == *crash).collect();
    assert_eq!(is_of_the_crash, [false, true]);
}

#[test]
fn like_incidents_share_a_section_but_two_unexplained_crashes_do_not() {
    let said = |name: &str, words: &str| {
        let mut pod = crashing(name, 1, "Error");
        pod["status"]["containerStatuses"][0]["lastState"]["terminated"]["message"] = json!(words);
        pod
    };
    let pods = [
        crashing("a", 137, "OOMKilled"),
        crashing("b", 137, "OOMKilled"),
        said("c", "FATAL no loom"),
        said("d", "FATAL no yarn"),
    ];
    let text = analysed(pods, "markdown").out;
    let headings: Vec<&str> = text.lines().filter(|line| line.starts_with("### ")).collect();
    assert!(
        headings.len() == 3 && headings.iter().filter(|heading| heading.ends_with("and 1 like it")).count() == 1,
        "{headings:?}"
    );
}

#[test]
fn the_summary_fits_one_screen_however_much_is_broken() {
    let pods = (0..300).map(|number| crashing(&format!("app{number}"), 3 + number % 100, "Error"));
    let summary = analysed(pods, "summary").out;
    assert!(summary.lines().count() <= 44 && summary.contains("more incidents are active"), "{summary}");
}

#[test]
fn the_story_gives_no_all_clear_for_a_dump_that_could_not_show_a_fault() {
    let all_clear = |text: String| run_with(&["-"], text).out.contains("No pod was failing");
    let whole = list([healthy("web-0"), healthy("web-1")]);
    assert!(all_clear(whole.clone()));
    assert!(!all_clear(whole[..whole.rfind("web-1").unwrap()].to_owned()));
}
