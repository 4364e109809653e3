//! Each collector's layout ends in the same model.

use serde_json::json;

use crate::support::*;

const LINE: &str =
    "2026-03-04T09:59:59Z dial tcp: lookup db on 10.96.0.10:53: read udp 10.1.0.2:4000->10.96.0.10:53: i/o timeout\n";

#[test]
fn a_previous_log_explains_the_crash_in_every_layout() {
    let typed = crashing("web-0", 1, "Error");
    let mut bare = typed.clone();
    bare.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
    for (pods, content, log) in [
        (
            "mg/namespaces/shop/core/pods.yaml",
            list([typed.clone()]),
            "mg/namespaces/shop/pods/web-0/app/app/logs/previous.insecure.log",
        ),
        (
            "cluster-resources/pods/shop.json",
            format!("{:#}", json!([bare])),
            "cluster-resources/pods/logs/shop/web-0/app-previous.log",
        ),
        ("config/pod/shop/web-0.json", bare.to_string(), "config/pod/shop/logs/web-0/app_previous.log"),
        ("yamls/namespaced/shop/v1/pods.yaml", list([typed.clone()]), "logs/shop/web-0/app.log.1"),
        (
            "namespaces/shop/v1/pod/web-0.yaml",
            serde_yaml::to_string(&typed).unwrap(),
            "namespaces/shop/v1/pod/web-0/app/previous.log",
        ),
        ("pods.json", list([typed.clone()]), "pods/shop_web-0_app_previous.log"),
        ("resources/pods/namespaces/shop/web-0.json", typed.to_string(), "var/log/pods/shop_web-0_0a1b/app/3.log"),
        (
            "k/kubectl_get_-o_json_--namespace_shop_pods",
            list([typed.clone()]),
            "k/podlogs/web-0/kubectl_--namespace_shop_logs_web-0_-c_app",
        ),
        (
            "rke2/kubectl/pods",
            "NAMESPACE NAME READY STATUS RESTARTS AGE\nshop web-0 0/1 CrashLoopBackOff 4 9m\n".into(),
            "rke2/podlogs/shop-web-0-previous",
        ),
        ("what I saw.txt", typed.to_string(), "stuff/web-0.prev.txt"),
    ] {
        let dump = Folder::new();
        dump.write(pods, content);
        dump.write(log, LINE);
        let report = report(&[&dump.path("")]);
        assert_eq!(causes(&report), ["active dns-timeout web-0"], "{log}");
        assert_eq!(columns(&report["incidents"], "evidence/0/file evidence/0/line"), [format!("{} 1", dump.path(log))]);
    }
}

#[test]
fn a_cluster_info_stream_holds_objects_and_logs() {
    let marker = |word: &str, pod: &str| format!("==== {word} logs for container app of pod shop/{pod} ====\n");
    let pods = list([crashing("web-0", 1, "Error"), healthy("db-0")]);
    let stream = [
        pods.clone(),
        marker("START", "db-0"),
        "Request log error: gone\n".into(),
        marker("END", "db-0"),
        marker("START", "web-0"),
        "{\"kind\": \"Pod\"}\n".into(),
        LINE.trim().into(),
        marker("END", "web-0"),
        list([healthy("late")]),
    ];
    let report = paste(stream.concat());
    assert_eq!(columns(&report["containers"], "pod"), ["db-0", "late", "web-0"]);
    assert_eq!(
        columns(&report["incidents"], "rule evidence/0/line"),
        [format!("dns-timeout {}", pods.lines().count() + 6)]
    );
    assert!(columns(&report["gaps"], "kind reason")[0].starts_with("missing it holds an error in place"));
}

#[test]
fn a_log_stored_twice_counts_once_and_two_runs_add_up() {
    let (dump, cri) = (Folder::new(), |time: &str| format!("2026-03-04T{time}Z stderr F lost it\n"));
    let first = cri("09:00:00") + &cri("09:00:01");
    dump.write("d/pods/shop_web-0_0a/app/0.log", &first);
    dump.write("d/containers/web-0_shop_app-0123456789abcdef.log", &first);
    dump.write("d/pods/shop_web-0_0a/app/1.log", cri("09:30:00"));
    let report = report(&[&dump.path("d"), "--no-builtin-rules", "--rules", &dump.rule("^lost it$", "Lost")]);
    assert_eq!(columns(&report["findings"], "subject/name container count"), ["web-0 app 3"]);
}

#[test]
fn one_journal_may_hold_several_nodes() {
    let dump = Folder::new();
    dump.write(
        "d/host_service_logs/masters/kubelet_service.log",
        ["a", "b", "a"].map(|host| format!("Dec 31 23:59:00 node-{host} kubelet[1]: lost it\n")).concat(),
    );
    dump.write("d/timestamp", "2026-01-01 02:05:00.5 +0200 EET m=+0.1\n");
    let report = report(&[&dump.path("d"), "--rules", &dump.rule("lost it", "Lost")]);
    assert_eq!(report["captured_at"], "2026-01-01T00:05:00Z");
    assert_eq!(
        columns(&report["findings"], "subject/kind subject/name count last_seen"),
        ["Node node-a 2 2025-12-31T23:59:00Z", "Node node-b 1 2025-12-31T23:59:00Z"]
    );
}

#[test]
fn an_event_in_both_api_groups_counts_once() {
    let (about, metadata) = (json!({"kind": "Pod", "name": "web-0", "namespace": "shop"}), json!({"name": "web-0.1"}));
    let message = "Error: secret \"db\" not found";
    let core = json!({"kind": "Event", "metadata": metadata, "involvedObject": about, "reason": "Failed", "message": message, "count": 3, "type": "Warning"});
    let newer = json!({"apiVersion": "events.k8s.io/v1", "kind": "Event", "metadata": metadata, "regarding": about, "reason": "Failed", "note": message,
        "series": {"count": 5, "lastObservedTime": "2026-03-04T10:00:00.000001Z"}, "type": "Warning"});
    assert_eq!(
        columns(&paste(list([core, newer]))["findings"], "rule count last_seen"),
        ["secret-missing 5 2026-03-04T10:00:00Z"]
    );
}

#[test]
fn a_must_gather_answers_openshifts_first_questions() {
    let dump = Folder::new();
    let operator = |name: &str, degraded: &str| {
        json!({"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": name},
        "status": {"conditions": [{"type": "Degraded", "status": degraded}]}})
    };
    let version = json!({"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "metadata": {"name": "version"},
        "status": {"desired": {"version": "4.18.2"}, "history": [{"state": "Partial", "version": "4.18.2"}, {"state": "Completed", "version": "4.17.9"}]}});
    dump.write("objects.json", list([operator("dns", "False"), operator("ingress", "True"), version]));
    dump.write(
        "etcd_info/endpoint_health.json",
        json!([{"endpoint": "https://a:2379", "health": false}, {"endpoint": "unixs://a:0", "health": false}])
            .to_string(),
    );
    let alerts = ["critical", "none"].map(
        |severity| json!({"state": "firing", "labels": {"alertname": format!("Of{severity}"), "severity": severity}}),
    );
    dump.write(
        "monitoring/prometheus/rules.json",
        json!({"data": {"groups": [{"rules": [{"alerts": alerts}]}]}}).to_string(),
    );
    let facts = columns(&report(&[&dump.path("")])["cluster"]["openshift"], "topic text");
    for fact in [
        "OpenShift 4.17.9, updating to 4.18.2",
        "Operators 1 of 2 degraded: ingress",
        "Pools not in the dump",
        "etcd 1 of 1 unhealthy: https://a:2379",
        "Alerts 1 firing as warning or critical: Ofcritical",
    ] {
        assert!(facts.contains(&fact.to_owned()), "{fact} is not in {facts:?}");
    }
}
