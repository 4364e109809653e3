//! What naive tools get wrong.

use serde_json::{Value, json};

use crate::support::*;

fn with_log(pod: Value, name: &str, log: &str) -> Value {
    let dump = Folder::new();
    dump.write("pod.json", pod.to_string());
    dump.write(&format!("namespaces/shop/pods/web/app/app/logs/{name}.log"), log);
    report(&[&dump.path("")])
}

#[test]
fn the_example_has_five_causes_with_the_widest_first() {
    let report = report(&[SHOP]);
    assert_eq!(
        causes(&report),
        [
            "active pull-dns-timeout node-b",
            "active database-login-refused orders",
            "active service-selector-mismatch billing",
            "active oom-killed reports-9b7c5d4f68-z6bhs",
            "recovered node-rebooted node-c",
        ]
    );
    let affected = columns(&report["incidents"][0]["affected"], "name");
    assert!(
        affected.contains(&"search-7c9d6b8f54-q7x2m".into()) && !affected.contains(&"search-7c9d6b8f54-h5jpl".into()),
        "only the failing replica"
    );
    assert_eq!(report, crate::support::report(&[SHOP, "-j", "1"]));
}

#[test]
fn status_is_what_kubectl_prints() {
    let (done, waiting) = (
        json!({"terminated": {"exitCode": 0, "reason": "Completed"}}),
        |reason: &str| json!({"waiting": {"reason": reason}}),
    );
    let status = |init: &[Value], apps: &[Value], extra: Value| {
        let statuses = |prefix: &str, states: &[Value]| {
            states
                .iter()
                .enumerate()
                .map(|(at, state)| json!({"name": format!("{prefix}{at}"), "ready": true, "state": state}))
                .collect::<Value>()
        };
        let mut pod = json!({"kind": "Pod", "metadata": {"name": "web", "deletionTimestamp": extra["deleted"]},
            "status": {"phase": "Running", "reason": extra["reason"], "initContainerStatuses": statuses("i", init), "containerStatuses": statuses("a", apps)}});
        pod["status"]["phase"] = json!(extra["phase"].as_str().unwrap_or("Running"));
        columns(&paste(pod.to_string())["containers"], "pod_status").swap_remove(0)
    };
    let running = json!({"running": {}});
    assert_eq!(status(&[done.clone(), running.clone()], &[waiting("PodInitializing")], json!({})), "Init:1/2");
    assert_eq!(status(&[json!({"terminated": {"exitCode": 3}})], &[], json!({})), "Init:ExitCode:3");
    assert_eq!(status(&[], &[waiting("ErrImagePull"), waiting("CrashLoopBackOff")], json!({})), "ErrImagePull");
    assert_eq!(status(&[], &[done.clone(), running.clone()], json!({})), "NotReady");
    assert_eq!(
        status(&[], &[json!({"terminated": {"exitCode": 137, "reason": "Error"}})], json!({"reason": "Evicted"})),
        "Error"
    );
    assert_eq!(status(&[], &[running], json!({"deleted": "2026-03-04T10:00:00Z"})), "Terminating");
    assert_eq!(status(&[], &[done], json!({"deleted": "2026-03-04T10:00:00Z", "phase": "Succeeded"})), "Completed");
}

#[test]
fn exit_codes_say_no_more_than_they_know() {
    for (code, reason, rule, meaning) in [
        (137, "OOMKilled", "oom-killed", "killed for lack of memory"),
        (137, "Error", "container-killed", "signal 9 (SIGKILL)"),
        (0, "Completed", "container-exits-cleanly", "success"),
        (-1073741819, "Error", "container-crashes", "Windows status 0xC0000005: access violation"),
    ] {
        let report = paste(crashing("web", code, reason).to_string());
        assert_eq!(
            (causes(&report), &report["containers"][0]["exit_meaning"]),
            (vec![format!("active {rule} web")], &json!(meaning))
        );
    }
}

#[test]
fn odd_values_stand_as_they_are() {
    let state = json!({"running": {}, "waiting": {"reason": "W"}, "terminated": {"exitCode": -7, "reason": "T", "finishedAt": "2878-01-01T00:00:00Z"}});
    let report = paste(pod("web", json!({"restartCount": -3, "ready": "perhaps", "state": state})).to_string());
    assert_eq!(
        columns(&report["containers"], "restart_count ready state exit_code finished_at"),
        ["-3 null terminated -7 2878-01-01T00:00:00Z"]
    );
    assert!(report["captured_at"].is_null());
}

#[test]
fn restarts_are_judged_by_rate_and_recency() {
    let restarted = |count: u32, as_of: &[&str]| {
        let last = json!({"terminated": {"exitCode": 1, "startedAt": "2026-03-04T09:59:00Z", "finishedAt": "2026-03-04T10:00:00Z"}});
        let pod = pod(
            "web",
            json!({"ready": true, "restartCount": count, "state": {"running": {"startedAt": "2026-03-04T10:00:20Z"}}, "lastState": last}),
        );
        columns(&run_with(&[&["-", "-o", "json"], as_of].concat(), pod.to_string()).json()["incidents"], "state")
            .concat()
    };
    assert_eq!(restarted(6, &["--as-of", "2026-03-04 10:01"]), "active");
    assert_eq!(restarted(6, &["--as-of", "2026-03-05"]), "recovered");
    assert_eq!(restarted(1, &["--as-of", "2026-03-04 10:01"]), "recovered");
    assert_eq!(restarted(6, &[]), "recovered", "an inferred time never proves that something was recent");
}

#[test]
fn a_log_line_counts_only_while_the_state_bears_it_out() {
    let dns = "dial tcp: lookup db: i/o timeout\n";
    let calm = with_log(healthy("web"), "current", dns);
    assert_eq!(
        (causes(&calm), columns(&calm["findings"], "rule state")),
        (vec![], vec!["dns-timeout null".to_owned()])
    );
    assert_eq!(causes(&with_log(crashing("web", 1, "Error"), "previous", dns)), ["active dns-timeout web"]);
    assert_eq!(
        causes(&with_log(crashing("web", 1, "Error"), "previous", "dial tcp 10.0.0.1:5432: i/o timeout\n")),
        ["active connect-timeout web"]
    );
    for served in [5, 100] {
        let log = format!(
            "{dns}{}panic: index out of range\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:9\n",
            "served a request\n".repeat(served)
        );
        let report = with_log(crashing("web", 2, "Error"), "previous", &log);
        assert_eq!(
            columns(&report["incidents"], "title explained"),
            ["Container app exits with code 2: panic: index out of range false"]
        );
    }
}

#[test]
fn an_earlier_pods_events_are_not_this_pods() {
    let waiting = pod("web", json!({"restartCount": 0, "state": {"waiting": {"reason": "ImagePullBackOff"}}}));
    let event = |uid: &str| {
        json!({"kind": "Event", "metadata": {"name": "e"}, "involvedObject": {"kind": "Pod", "namespace": "shop", "name": "web", "uid": uid},
        "type": "Warning", "reason": "Failed", "message": "Failed to pull image \"app:1\": toomanyrequests: slow down"})
    };
    assert_eq!(causes(&paste(list([waiting.clone(), event("web")]))), ["active pull-rate-limited web"]);
    assert_eq!(causes(&paste(list([waiting, event("other")]))), ["active image-pull-failing web"]);
}

#[test]
fn a_dead_node_explains_its_pods_and_stays_under_n() {
    let node = json!({"kind": "Node", "metadata": {"name": "node-a"}, "status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}});
    let stale = |name: &str, namespace: &str| {
        let mut pod = healthy(name);
        pod["metadata"]["namespace"] = json!(namespace);
        pod["status"]["conditions"] = json!([{"type": "Ready", "status": "False"}]);
        pod
    };
    let dump = list([node, stale("web", "shop"), stale("db", "data")]);
    let report = run_with(&["-", "-o", "json", "-n", "data"], dump.clone()).json();
    assert_eq!(
        (causes(&report), columns(&report["containers"], "pod")),
        (vec!["active node-silent node-a".to_owned()], vec!["db".to_owned()])
    );
    assert_eq!(run_with(&["-", "-n", "dta"], dump).code, 2);
}

#[test]
fn since_and_until_narrow_the_report() {
    assert!(!causes(&report(&[SHOP, "--since", "30m"])).concat().contains("rebooted"));
    assert_eq!(
        causes(&report(&[SHOP, "--until", "2026-03-04 10:00"])).last().unwrap(),
        "recovered node-rebooted node-c"
    );
    let lost = |args: &[&str]| {
        columns(
            &report(&[&[SHOP, "--no-builtin-rules", "--rules", "examples/rules.yaml"], args].concat())["findings"],
            "count",
        )
    };
    assert_eq!((lost(&[]), lost(&["--since", "2026-03-04T12:41:00+02:00"])), (vec!["2".to_owned()], vec![]));
}
