//! Now is the capture time. Older archives, earlier boots and old kernel lines are the past.

use serde_json::{Value, json};

use crate::support::*;

const OOM: &str = "Out of memory: Killed process 4242 (java) total-vm:9000kB, anon-rss:8000kB";

fn silent_node() -> Value {
    let ready = json!({"type": "Ready", "status": "Unknown", "lastTransitionTime": "2026-03-04T10:30:00Z"});
    json!({"kind": "Node", "metadata": {"name": "node-a", "uid": "n"}, "status": {"conditions": [ready]}})
}

fn active(report: &Value) -> Vec<String> {
    let rows = columns(&report["findings"], "state rule");
    rows.iter().filter_map(|row| row.strip_prefix("active ")).map(String::from).collect()
}

#[test]
fn a_must_gathers_insights_archives_are_history() {
    let dump = Folder::new();
    dump.write("namespaces/shop/core/pods.yaml", list([healthy("web")]));
    let old =
        tar("config/pod/data/gone.json", crashing("gone", 1, "Error").to_string().replace("shop", "data").as_bytes());
    dump.write("insights-data/insights-operator/insights-2026-03-01-100000.tar.gz", gzip(&old));
    let report = report(&[&dump.path("")]);
    assert_eq!((causes(&report), columns(&report["containers"], "pod")), (vec![], vec!["web".to_owned()]));
    assert_eq!(columns(&report["timeline"], "name type"), ["gone exit"]);
}

#[test]
fn only_a_nodes_present_lines_explain_its_state() {
    let journal = |day: &str| format!("Mar {day} 10:29:00 node-a kernel: {OOM}\n");
    for (name, log, is_present) in [
        ("nodes/node-a/journal", journal("04"), true),
        ("nodes/node-a/journal-previous", journal("04"), false),
        (
            "nodes/node-a/journal",
            journal("04") + "-- Boot 0a1b --\nMar 04 10:29:30 node-a kernel: Linux version 6\n",
            false,
        ),
        ("nodes/node-a/dmesg", format!("[Wed Mar  4 10:29:00 2026] {OOM}\n"), true),
        ("nodes/node-a/dmesg", format!("[Mon Feb  2 10:29:00 2026] {OOM}\n"), false),
        ("nodes/node-a/dmesg", format!("[  100.000001] {OOM}\n[2600000.000001] eth0: link up\n"), false),
    ] {
        let dump = Folder::new();
        dump.write("nodes.json", list([silent_node()]));
        dump.write(name, &log);
        let found = active(&report(&[&dump.path("")]));
        assert_eq!(
            found.iter().any(|rule| rule.contains("node-out-of-memory")),
            is_present,
            "{name}: {log} gave {found:?}"
        );
    }
}

#[test]
fn a_lease_dates_a_dump() {
    let lease = json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "spec": {"renewTime": "2026-03-04T10:42:00.000001Z"},
        "metadata": {"name": "node-a", "namespace": "kube-node-lease", "creationTimestamp": "2025-01-01T00:00:00Z"}});
    assert_eq!(paste(list([lease]))["captured_at"], "2026-03-04T10:42:00Z");
}
