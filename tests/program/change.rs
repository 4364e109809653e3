//! Diffs, histories, baselines and settings.

use serde_json::{Value, json};

use crate::support::*;

fn at_version(mut pod: Value, version: u32, ready: &str, time: &str) -> Value {
    pod["metadata"]["resourceVersion"] = json!(version.to_string());
    pod["status"]["conditions"] =
        json!([{"type": "Ready", "status": ready, "lastTransitionTime": format!("2026-03-04T{time}Z")}]);
    pod
}

#[test]
fn two_objects_differ_only_in_what_means_something() {
    let (folder, mut good, mut bad) = (
        Folder::new(),
        at_version(healthy("good"), 1, "True", "09:00:00"),
        at_version(healthy("bad"), 2, "True", "10:00:00"),
    );
    good["spec"]["containers"][0]["env"] =
        json!([{"name": "MODE", "value": "a"}, {"name": "DB_PASSWORD", "value": "hidden-old"}]);
    bad["spec"]["containers"][0]["env"] =
        json!([{"name": "DB_PASSWORD", "value": "hidden-new"}, {"name": "MODE", "value": "b"}]);
    bad["status"]["podIP"] = json!("10.0.0.9");
    bad["metadata"]["managedFields"] = json!([{"manager": "helm", "fieldsV1": {"f:spec": {"f:containers": {"k:{\"name\":\"app\"}": {"f:env": {"k:{\"name\":\"MODE\"}": {"f:value": {}}}}}}}}]);
    let files = [folder.write("good.json", good.to_string()), folder.write("bad.json", bad.to_string())];
    assert_eq!(
        columns(&report(&["diff", &files[0], &files[1]])["changes"], "path old new manager"),
        [
            "spec.containers[name=app].env[name=DB_PASSWORD].value *** *** null",
            "spec.containers[name=app].env[name=MODE].value a b helm",
        ]
    );
    let all = report(&["diff", &files[0], &files[1], "--all"]).to_string();
    assert!(all.contains("podIP") && !all.contains("hidden"));
}

#[test]
fn a_changed_secret_shows_without_its_data() {
    let folder = Folder::new();
    let secret = |data: &str| {
        let applied =
            json!({"kubectl.kubernetes.io/last-applied-configuration": json!({"data": {"k": data}}).to_string()});
        folder.write(data, json!({"kind": "Secret", "metadata": {"name": "s", "uid": "u", "annotations": applied}, "data": {"k": data}}).to_string())
    };
    let changes = &report(&["diff", &secret("aGlkZGVu"), &secret("b3RoZXI"), "--all"])["changes"];
    assert_eq!(columns(changes, "old new"), ["*** ***", "*** ***"]);
}

#[test]
fn a_unified_diff_has_two_sides() {
    let patch = "--- a.yaml\n+++ b.yaml\n@@ -1,4 +1,4 @@\n kind: Pod\n metadata:\n   name: web\n-  uid: a\n+  uid: b\n@@ -30,3 +30,4 @@\n   restartPolicy: Always\n+  schedulerName: other\n status:\n   phase: Pending\n";
    assert_eq!(
        columns(&run_with(&["diff", "-", "-o", "json"], patch).json()["changes"], "change path new"),
        ["added spec.schedulerName other"]
    );
    assert_eq!(columns(&paste(patch)["containers"], "pod pod_status"), ["web Pending"]);
    assert_eq!(run(&["diff", SHOP]).code, 2);
}

#[test]
fn incidents_are_new_resolved_persisting_or_unobserved() {
    let folder = Folder::new();
    let mut elsewhere = crashing("far", 1, "Error");
    elsewhere["metadata"]["namespace"] = json!("data");
    let old = folder.write(
        "old.json",
        list([crashing("fixed", 1, "Error"), crashing("stuck", 1, "Error"), healthy("broke"), elsewhere]),
    );
    let new = folder.write(
        "new.json",
        list([healthy("fixed"), crashing("stuck", 1, "Error"), crashing("broke", 137, "OOMKilled")]),
    );
    let incidents = &report(&["diff", &old, &new])["incidents"];
    assert_eq!(
        ["new", "resolved", "persisting", "unobserved"]
            .map(|state| columns(&incidents[state], "subject/name").concat()),
        ["broke", "fixed", "stuck", "far"]
    );
}

#[test]
fn snapshots_in_any_order_give_transitions_and_the_newest_state() {
    let folder = Folder::new();
    let snapshots = [
        folder.write(
            "1/pods.json",
            list([
                at_version(healthy("web"), 1, "False", "09:00:00"),
                at_version(crashing("gone", 1, "Error"), 2, "False", "09:00:00"),
            ]),
        ),
        folder.write("2/pods.json", list([at_version(healthy("web"), 5, "True", "09:10:00")])),
        folder.write("3/pods.json", list([at_version(healthy("web"), 9, "True", "09:50:00")])),
    ];
    for order in [[0, 1, 2], [2, 0, 1]] {
        let report = report(&order.map(|at| snapshots[at].as_str()));
        let web: Vec<String> =
            columns(&report["timeline"], "name summary").into_iter().filter(|row| row.starts_with("web")).collect();
        assert_eq!(
            web,
            [
                "web Ready became False",
                "web Ready went from False to True",
                "web Ready flapped: it left True and came back"
            ]
        );
        assert_eq!((columns(&report["containers"], "pod"), causes(&report)), (vec!["web".to_owned()], vec![]));
    }
}

#[test]
fn different_clusters_are_never_merged() {
    let folder = Folder::new();
    let [a, b] = ["a", "b"].map(|uid| {
        folder.write(uid, json!({"kind": "Namespace", "metadata": {"name": "kube-system", "uid": uid}}).to_string())
    });
    let run = run(&[&a, &b]);
    assert!(
        run.code == 2 && run.err.contains(&a) && run.err.contains(&b) && run.err.contains("kubopsy fleet"),
        "{}",
        run.err
    );
}

#[test]
fn a_nightly_job_fails_only_on_what_is_new() {
    let folder = Folder::new();
    let replica = |name: &str| {
        let mut pod = crashing(name, 137, "OOMKilled");
        pod["metadata"]["ownerReferences"] = json!([{"kind": "ReplicaSet", "name": name.rsplit_once('-').unwrap().0}]);
        pod
    };
    let night = |pods: Vec<Value>| {
        run_with(
            &["-", "--baseline", &folder.path("report.json"), "--out-dir", &folder.path(""), "--fail-on", "error"],
            list(pods),
        )
    };
    let first = night(vec![replica("web-5d8f7c9b64-x2x4z")]);
    assert!(first.code == 1 && first.err.contains("counts as new"));
    assert_eq!(night(vec![replica("web-7c6b5d4f98-b7k9q")]).code, 0, "a renamed pod is not new");
    assert_eq!(night(vec![healthy("other")]).code, 0);
    assert_eq!(night(vec![replica("web-7c6b5d4f98-b7k9q")]).code, 1, "it is back");
    assert_eq!(run(&[SHOP, "--baseline", &folder.write("wrong.json", "[]")]).code, 2);
}

#[test]
fn a_stale_bundle_fails() {
    assert!(run(&[SHOP, "--max-age", "26h"]).err.contains("stale"));
    assert_eq!([run(&[SHOP, "--max-age", "26h"]).code, run(&[SHOP, "--max-age", "900y"]).code], [2, 0]);
}

#[test]
fn settings_override_and_ignore_but_lose_nothing() {
    let report = report(&[SHOP, "--settings", "examples/settings.yaml"]);
    assert_eq!(columns(&report["incidents"], "rule severity")[0], "oom-killed critical");
    assert_eq!(columns(&report["ignored"], "rule reason"), ["service-selector-mismatch billing is being retired"]);
    let folder = Folder::new();
    let with = |ignore: &str| {
        run(&[SHOP, "--fail-on", "error", "--settings", &folder.write("s.yaml", format!("ignore:\n- {{{ignore}}}"))])
    };
    assert_eq!(with("namespace: shop, reason: test").code, 0);
    let expired = with("namespace: shop, reason: test, expires: 2020-01-01");
    assert!(expired.code == 1 && expired.err.contains("expired"));
    assert_eq!(
        [with("reason: test").code, with("rule: oom-killed").code, with("rule: no-such, reason: test").code],
        [2; 3]
    );
}

#[test]
fn an_empty_list_is_not_a_quiet_night() {
    let folder = Folder::new();
    folder.write("dump/web.json", list([healthy("web")]));
    folder.write("dump/events.yaml", "");
    let night = run(&[&folder.path("dump"), "--fail-on", "error"]);
    assert!(night.code == 3 && night.out.contains("events.yaml"), "{}", night.out);
}

#[test]
fn a_diff_says_when_its_sides_are_different_clusters() {
    let folder = Folder::new();
    let [a, b] = ["a", "b"].map(|uid| {
        let namespace = json!({"kind": "Namespace", "metadata": {"name": "kube-system", "uid": uid}});
        folder.write(uid, list([namespace, healthy("web")]))
    });
    assert!(run(&["diff", &a, &b]).out.starts_with("These are different clusters"));
    assert!(run(&["diff", &a, &b, "-o", "markdown"]).out.contains("different clusters"));
    assert!(report(&["diff", &a, &b])["different_clusters"].is_string());
    assert!(report(&["diff", &a, &a])["different_clusters"].is_null());
}

#[test]
fn two_objects_of_different_names_are_one_before_and_after() {
    let folder = Folder::new();
    let (good, bad) = (healthy("good"), crashing("bad", 1, "Error"));
    let (good, bad) = (folder.write("good.json", good.to_string()), folder.write("bad.json", bad.to_string()));
    let other = folder.write("other.json", crashing("other", 1, "Error").to_string());
    for (old, new, section) in [(&good, &bad, "new"), (&bad, &good, "resolved"), (&other, &bad, "persisting")] {
        assert_eq!(columns(&report(&["diff", old, new])["incidents"][section], "subject/name"), ["bad"], "{section}");
    }
}

#[test]
fn a_narrowed_report_opens_with_its_scope() {
    let args = [SHOP, "-n", "shop", "--since", "2026-03-04T09:00:00Z"];
    assert_eq!(report(&args)["scope"], json!({"namespaces": ["shop"], "since": "2026-03-04T09:00:00Z", "until": null}));
    let scope = "Only namespace shop, and only what was going on since 2026-03-04 09:00:00 UTC.";
    for (format, follows) in [("summary", "active incident"), ("markdown", "## Summary"), ("html", "<h1>")] {
        let text = run(&[&args[..], &["-o", format]].concat()).out;
        assert!(text.split_once(follows).unwrap().0.contains(scope), "{format}");
        assert!(!run(&[SHOP, "-o", format]).out.contains("Only namespace"));
    }
}

#[test]
fn what_began_after_until_is_left_out() {
    let unpulled = |name: &str, created: &str| {
        let mut pod = pod(name, json!({"ready": false, "state": {"waiting": {"reason": "ImagePullBackOff"}}}));
        pod["metadata"]["creationTimestamp"] = json!(format!("2026-03-04T{created}:00Z"));
        pod
    };
    let event = json!({"kind": "Event", "metadata": {"name": "e", "namespace": "shop"}, "type": "Warning", "reason": "Failed",
        "involvedObject": {"kind": "Pod", "namespace": "shop", "name": "early", "uid": "early"}, "count": 9,
        "message": "Failed to pull image \"app:1\": manifest unknown",
        "firstTimestamp": "2026-03-04T09:01:00Z", "lastTimestamp": "2026-03-04T10:05:00Z"});
    let mut died_once = crashing("died", 1, "Error");
    died_once["status"]["containerStatuses"][0]["restartCount"] = json!(1);
    let dump = list([unpulled("early", "09:00"), unpulled("late", "09:50"), died_once, event]);
    assert_eq!(causes(&paste(dump.clone())).len(), 3);
    let report = run_with(&["-", "-o", "json", "--until", "2026-03-04T09:30:00Z"], dump).json();
    assert_eq!(columns(&report["incidents"], "subject/name last_seen"), ["early 2026-03-04T09:01:00Z"]);
    assert!(report["incidents"][0]["evidence"][0]["text"].as_str().unwrap().contains("manifest unknown"));
    assert!(!report["findings"].to_string().contains("T10:"));
}

#[test]
fn until_keeps_a_cause_and_its_effects_together() {
    let incidents = |until| causes(&report(&["examples/shop", "--until", until]));
    // One pod of the node fails by then, and orders is still well. When the OOM kills began is unknown.
    let early = incidents("10:20").join("\n");
    assert!(early.contains("pull-dns-timeout node-b") && early.contains("oom-killed reports"), "{early}");
    assert!(!early.contains("orders") && !early.contains("workload-unavailable"), "{early}");
    for until in ["10:30", "10:39", "2099-01-01"] {
        assert_eq!(incidents(until), causes(&report(&["examples/shop"])), "{until}");
    }
}

#[test]
fn until_counts_the_lines_up_to_then_whatever_their_year() {
    let folder = Folder::new();
    let lines = ["10:00", "10:10", "10:20"].map(|time| format!("Mar 04 {time}:00 node-a app[1]: ERROR page torn\n"));
    folder.write("dump/journal.log", lines.concat());
    folder.write("dump/pods.json", list([crashing("web", 1, "Error")]));
    folder.write("rules.yaml", "rules: [{id: torn, title: t, severity: info, match: {in: [log], regex: page torn}}]");
    let (dump, rules) = (folder.path("dump"), folder.path("rules.yaml"));
    let counted = |bound: [&str; 2]| {
        let report = report(&[&[&*dump, "--no-builtin-rules", "--rules", &*rules], &bound[..]].concat());
        [columns(&report["findings"], "count last_seen"), columns(&report["errors"], "count last_seen")].concat()
    };
    assert_eq!(counted(["--until", "2026-03-04T10:15:00Z"]), ["2 2026-03-04T10:10:00Z"; 2]);
    assert_eq!(counted(["--until", "2027-01-01"]), ["3 2026-03-04T10:20:00Z"; 2]);
    assert_eq!(counted(["--since", "2025-06-01"]), ["3 2026-03-04T10:20:00Z"; 2]);
}

#[test]
fn a_firing_alert_keeps_its_own_severity() {
    let folder = Folder::new();
    let alerts = ["critical", "warning", "none"].map(
        |severity| json!({"state": "firing", "labels": {"alertname": format!("Of{severity}"), "severity": severity}}),
    );
    folder.write("monitoring/alerts.json", json!({"data": {"alerts": alerts}}).to_string());
    folder.write("namespaces/shop/core/pods.yaml", list([healthy("web")]));
    assert_eq!(
        columns(&report(&[&folder.path("")])["incidents"], "subject/name severity"),
        ["Ofcritical critical", "Ofwarning warning"]
    );
}
