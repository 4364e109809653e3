//! Many bundles, shards and overlapping runs.

use std::thread;

use serde_json::{Value, json};

use crate::support::*;

fn inbox(count: usize) -> Folder {
    let folder = Folder::new();
    for number in 0..count {
        folder.write(
            &format!("in/bundle-{number}.json"),
            list([crashing("web", 137, if number % 2 == 0 { "OOMKilled" } else { "Error" })]),
        );
    }
    folder
}

fn fleet(folder: &Folder, options: &[&str]) -> i32 {
    run(&[&["fleet", &folder.path("in"), "--out-dir", &folder.path("out")], options].concat()).code
}

fn summary(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("out/fleet.json")).unwrap()
}

#[test]
fn shards_run_as_separate_processes_and_add_up() {
    let folder = inbox(9);
    thread::scope(|scope| {
        // The last overlaps the first.
        for shard in ["0/3", "1/3", "2/3", "0/3"] {
            scope.spawn(|| assert_eq!(fleet(&folder, &["--shard", shard]), 0));
        }
    });
    assert!(!std::path::Path::new(&folder.path("out/fleet.json")).exists());
    assert_eq!(fleet(&folder, &["--fail-on", "error"]), 1);
    assert_eq!(columns(&summary(&folder)["bundles"], "status"), ["unchanged"; 9]);
    assert_eq!(
        columns(&summary(&folder)["causes"], "rule bundles/0"),
        ["oom-killed bundle-0.json", "container-killed bundle-1.json"]
    );
}

#[test]
fn only_what_changed_or_was_left_unfinished_is_done_again() {
    let folder = inbox(3);
    fleet(&folder, &[]);
    folder.write("in/bundle-0.json", list([healthy("web")]));
    std::fs::remove_file(folder.path("out/bundle-1.json/.bundle.json")).unwrap();
    folder.write("in/bundle-3.gz", b"\x1f\x8b\x08 broken");
    folder.write("in/.arriving", "x");
    assert_eq!(fleet(&folder, &[]), 3);
    assert_eq!(columns(&summary(&folder)["bundles"], "status"), ["analyzed", "analyzed", "unchanged", "failed"]);
    fleet(&folder, &["--rules", "examples/rules.yaml"]);
    assert_eq!(columns(&summary(&folder)["bundles"], "status")[2], "analyzed");
}

#[test]
fn what_the_same_clusters_previous_bundle_lacked_is_new() {
    let folder = Folder::new();
    let cluster = |day: u32| json!({"kind": "Namespace", "metadata": {"name": "kube-system", "uid": "u", "creationTimestamp": format!("2026-04-0{day}T00:00:00Z")}});
    folder.write("in/b.json", list([cluster(1), crashing("web", 1, "Error")]));
    folder.write("in/a.json", list([cluster(2), crashing("web", 1, "Error"), crashing("db", 137, "OOMKilled")]));
    fleet(&folder, &[]);
    assert_eq!(
        columns(&summary(&folder)["causes"], "rule new_in"),
        ["container-crashes []", "oom-killed [\"a.json\"]"]
    );
}

#[test]
fn a_cluster_counts_once_and_by_its_latest_bundle() {
    let folder = Folder::new();
    let cluster = |uid: &str, day: u32| json!({"kind": "Namespace", "metadata": {"name": "kube-system", "uid": uid, "creationTimestamp": format!("2026-04-0{day}T00:00:00Z")}});
    let (web, db) = (crashing("web", 1, "Error"), crashing("db", 137, "OOMKilled"));
    folder.write("in/eu-1.json", list([cluster("eu", 1), web.clone(), db]));
    // This one lacks the pods, which must not make their faults new in the next.
    folder.write("in/eu-2/namespaces.json", list([cluster("eu", 2)]));
    folder.write("in/eu-2/pods.yaml", "");
    folder.write("in/eu-3.json", list([cluster("eu", 3), web.clone(), healthy("db")]));
    folder.write("in/us.json", list([cluster("us", 1), web]));
    for status in ["analyzed", "unchanged"] {
        fleet(&folder, &[]);
        let summary = summary(&folder);
        assert_eq!(columns(&summary["bundles"], "status"), [status; 4]);
        assert_eq!(columns(&summary["bundles"], "superseded"), ["true", "true", "false", "false"]);
        assert_eq!(columns(&summary["causes"], "rule clusters new_in"), ["container-crashes 2 []", "oom-killed 0 []"]);
    }
}

#[test]
fn the_page_ranks_clusters_and_lists_only_what_their_latest_bundles_show() {
    let folder = Folder::new();
    let cluster = |uid: &str, day: u32| json!({"kind": "Namespace", "metadata": {"name": "kube-system", "uid": uid, "creationTimestamp": format!("2026-04-0{day}T00:00:00Z")}});
    folder.write("in/a-1.json", list([cluster("a", 1), crashing("db", 137, "OOMKilled")]));
    folder.write("in/a-2.json", list([cluster("a", 2), healthy("db")]));
    folder.write("in/b.json", list([cluster("b", 1), crashing("web", 1, "Error")]));
    folder.write("in/c.json", list([cluster("c", 1), crashing("web", 3, "Error")]));
    fleet(&folder, &[]);
    let (text, page) = (folder.read("out/fleet.md"), folder.read("out/fleet.html"));
    assert!(text.contains("2 of 3 clusters") && text.find("[b.json]") < text.find("[a-2.json]"), "{text}");
    assert!(!text.contains("oom-killed") && text.matches("| 1 | error | `container-crashes`").count() == 2, "{text}");
    let fingerprint = &columns(&summary(&folder)["bundles"], "incidents/0/fingerprint")[2];
    assert!(page.contains(&format!("./b.json/report.html#{fingerprint}")));
}
