//! What earlier releases stored keeps working. `tests/released/<version>` holds files that the release of that name wrote
//! or accepted, from `examples/`. They are never made again.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

const FIRST: &str = "tests/released/0.1.0";

fn stored(name: &str) -> Value {
    serde_json::from_slice(&fs::read(format!("{FIRST}/{name}")).unwrap()).unwrap()
}

fn night(baseline: &Value, dumps: &[&str]) -> Run {
    let folder = Folder::new();
    let baseline = folder.write("report.json", baseline.to_string());
    run(&[dumps, &["--baseline", &baseline, "--fail-on", "warning", "-o", "json"]].concat())
}

#[track_caller]
fn assert_quiet(night: &Run) {
    let report = night.json();
    assert_eq!((night.code, &report["resolved"], &report["unobserved"]), (0, &json!([]), &json!([])));
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn its_baselines_raise_no_alert_on_the_same_cluster() {
    assert_quiet(&night(&stored("baseline.json"), &[SHOP]));
    assert_quiet(&night(&stored("baseline-anonymized.json"), &[SHOP]));
    assert_quiet(&night(&stored("baseline-anonymized.json"), &[SHOP, "--anonymize"]));
}

#[test]
fn nor_if_it_named_and_graded_every_fault_differently() {
    let mut baseline = stored("baseline.json");
    for incident in baseline["incidents"].as_array_mut().unwrap() {
        incident["rule"] = json!("another-rule");
        incident["fingerprint"] = json!("another fingerprint");
        incident["severity"] = json!("warning");
        incident["findings"] = json!([]);
    }
    assert_quiet(&night(&baseline, &[SHOP]));
}

#[test]
fn nor_if_it_overlooked_a_fault() {
    let mut baseline = stored("baseline.json");
    baseline["incidents"] = json!([]);
    assert_quiet(&night(&baseline, &[SHOP]));
}

#[test]
fn a_fault_that_came_since_does_alert() {
    let folder = Folder::new();
    let mut pod = crashing("mail", 1, "Error");
    pod["metadata"]["namespace"] = json!("office");
    let more = folder.write("mail.json", pod.to_string());
    for name in ["baseline.json", "baseline-anonymized.json"] {
        let night = night(&stored(name), &[SHOP, &more]);
        let incidents = columns(&night.json()["incidents"], "new subject/name");
        let new: Vec<&String> = incidents.iter().filter(|row| row.starts_with("true")).collect();
        assert!(night.code == 1 && new == ["true mail"], "{incidents:?}");
    }
}

#[test]
fn no_field_of_its_report_is_gone() {
    fn assert_kept(path: &str, old: &Value, new: &Value) {
        match (old, new) {
            (Value::Object(fields), Value::Object(kept)) => {
                for (name, value) in fields.iter().filter(|(name, _)| !["before", "after"].contains(&name.as_str())) {
                    let kept = kept.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                    assert_kept(&format!("{path}.{name}"), value, kept);
                }
            }
            (Value::Array(rows), Value::Array(kept)) if !rows.is_empty() => assert_kept(path, &rows[0], &kept[0]),
            _ => {}
        }
    }
    assert_kept("", &stored("baseline.json"), &report(&[SHOP]));
}

#[test]
fn its_rules_and_settings_apply() {
    let tested = run(&["rules", "test", "--rules", &format!("{FIRST}/rules.yaml")]);
    assert_eq!(tested.code, 0, "{}{}", tested.out, tested.err);
    let report = report(&[SHOP, "--settings", &format!("{FIRST}/settings.yaml")]);
    assert_eq!(columns(&report["ignored"], "subject/name"), ["billing"]);
    let findings = columns(&report["findings"], "rule severity");
    assert!(findings.contains(&"oom-killed critical".into()) && findings.contains(&"team-image info".into()));
}

#[test]
fn its_fleet_folder_is_brought_up_to_date() {
    let folder = Folder::new();
    copy(&Path::new(FIRST).join("fleet"), Path::new(&folder.path("fleet")));
    folder.write("inbox/ticket.md", fs::read("examples/ticket.md").unwrap());
    for status in ["analyzed", "unchanged"] {
        assert_eq!(run(&["fleet", &folder.path("inbox"), "--out-dir", &folder.path("fleet")]).code, 0);
        let summary: Value = serde_json::from_str(&folder.read("fleet/fleet.json")).unwrap();
        assert_eq!(columns(&summary["bundles"], "status superseded"), [format!("{status} false")]);
    }
    assert!(folder.read("fleet/ticket.md/report.json").contains("\"unobserved\""));
}
