//! Links, grouping and ranking, most of them with an unrelated fault beside the one in question.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::properties::check;
use crate::scenario::{Run, Scenario, ago, node, object, owned, pod, service, warning, with};
use crate::{EpisodeKind, Severity};

const REFUSED: &str = "dial tcp ledger:80: connect: connection refused";

fn ledger(run: Run) -> Scenario {
    Scenario::of([pod("ledger-0", run), service("ledger", "ledger", "10.96.0.7")])
}

fn chain() -> Scenario {
    ledger(Run::OutOfMemory)
        .crash("till", REFUSED)
        .and([service("till", "till", "10.96.0.8"), pod("web", Run::Unready)])
        .log("web", "error: connect ECONNREFUSED 10.96.0.8:80")
}

#[test]
fn a_chain_is_one_incident_at_its_far_end_and_outranks_a_single_pod() {
    let report = chain().and([pod("mailer", Run::OutOfMemory)]).report();
    let subjects: Vec<&str> = report.incidents.iter().map(|incident| &*incident.subject.name).collect();
    assert_eq!(subjects, ["ledger-0", "mailer"]);
    let links: Vec<&str> = report.incidents[0].chain.iter().map(|link| &*link.text).collect();
    assert_eq!(
        links,
        ["till calls Service ledger, which selects ledger-0", "web calls Service till, which selects till"]
    );
}

#[test]
fn a_service_with_one_ready_pod_explains_nothing() {
    let scenario = ledger(Run::OutOfMemory).and([pod("ledger-1", Run::Ready)]).crash("till", REFUSED);
    assert_eq!(scenario.incidents(), ["connect-refused till:", "oom-killed ledger-0:"]);
}

#[test]
fn a_pod_with_a_fault_of_its_own_stays_apart_from_what_it_complained_of() {
    let scenario = ledger(Run::OutOfMemory)
        .and([pod("till", Run::OutOfMemory), pod("cart", Run::Crashing)])
        .log("till", &format!("error: {REFUSED}"))
        .log("cart", &format!("warning: {REFUSED}\nserving\nserving\nserving\npanic: assignment to entry in nil map"));
    assert_eq!(scenario.incidents(), ["container-crashes cart:", "oom-killed ledger-0:", "oom-killed till:"]);
}

#[test]
fn a_failure_is_followed_through_a_server_that_stays_ready() {
    let scenario = ledger(Run::OutOfMemory)
        .and([pod("till", Run::Ready), service("till", "till", "10.96.0.8")])
        .log("till", &format!("error: {REFUSED}"))
        .crash("web", "GET http://till/basket: status 503");
    assert_eq!(scenario.incidents(), ["oom-killed ledger-0: web"]);
}

#[test]
fn two_workloads_that_fail_on_each_other_are_one_incident() {
    let scenario = Scenario::of([service("ledger", "ledger", "10.96.0.7"), service("till", "till", "10.96.0.8")])
        .crash("till", REFUSED)
        .crash("ledger", "dial tcp till:80: connect: connection refused");
    assert_eq!(scenario.incidents().len(), 1);
}

#[test]
fn a_replica_with_no_log_goes_with_the_one_that_has() {
    let replicas = ["till-1", "till-2"].map(|name| owned(pod(name, Run::Crashing), "StatefulSet", "till"));
    let scenario = ledger(Run::OutOfMemory).and(replicas).log("till-1", &format!("fatal: {REFUSED}"));
    assert_eq!(scenario.incidents(), ["oom-killed ledger-0: till-1 till-2"]);
}

#[test]
fn a_node_does_not_explain_a_pod_that_failed_before_it_went_silent() {
    let earlier = with(pod("cart", Run::Unready), "/status/conditions/0/lastTransitionTime", json!(ago(200)));
    let scenario = Scenario::of([node("node-a", "Unknown", 20), pod("till", Run::Unready), earlier]);
    assert_eq!(scenario.incidents(), ["node-silent node-a: till", "pod-not-ready cart:"]);
}

#[test]
fn nodes_that_fail_together_or_all_fail_are_one_incident() {
    let count = |since: [i64; 2], third: &str| {
        Scenario::of([
            node("node-a", "Unknown", since[0]),
            node("node-b", "Unknown", since[1]),
            node("node-c", third, 500),
        ])
        .incidents()
        .len()
    };
    assert_eq!([count([20, 21], "True"), count([20, 200], "True"), count([20, 200], "Unknown")], [1, 2, 1]);
}

fn revision(name: &str, hash: &str, run: Run, interval: &str) -> serde_json::Value {
    let pod =
        with(owned(pod(name, run), "DaemonSet", "till"), "/metadata/labels/controller-revision-hash", json!(hash));
    let pod = with(pod, "/metadata/creationTimestamp", json!(ago(if hash == "new" { 30 } else { 600 })));
    with(
        pod,
        "/spec/containers/0/env",
        json!([{"name": "INTERVAL", "value": interval}, {"name": "DB_PASSWORD", "value": format!("pw-{hash}-81")}]),
    )
}

#[test]
fn a_failing_revision_is_told_by_what_it_changed() {
    let scenario =
        Scenario::of([revision("till-1", "old", Run::Ready, "15s"), revision("till-2", "new", Run::Crashing, "0s")]);
    let report = scenario.report();
    let title = &report.incidents[0].title;
    assert!(title.ends_with("since the new revision changed DB_PASSWORD and INTERVAL from 15s to 0s"), "{title}");
    assert_eq!(report.episodes[0].kind, EpisodeKind::Rollout);
    // The same revision works on another node, so the change is innocent.
    let report = scenario.and([revision("till-3", "new", Run::Ready, "0s")]).report();
    assert!(!report.incidents[0].title.contains("revision") && report.episodes.is_empty());
}

#[test]
fn the_containers_of_a_node_that_end_together_are_one_incident() {
    let together = [("cart", 0), ("till", 137), ("web", 143)].map(|(name, code)| pod(name, Run::Restarted(code, 180)));
    let scenario = Scenario::of(together).and([pod("mailer", Run::Restarted(1, 90))]);
    assert_eq!(
        scenario.incidents(),
        ["container-restarted mailer:", "node-containers-restarted node-a: cart till web"]
    );
    assert_eq!(scenario.report().episodes[0].kind, EpisodeKind::NodeRestart);
}

#[test]
fn controllers_that_lose_their_leases_together_are_led_by_the_server_that_went_first() {
    let on =
        |name: &str, node: &str, minutes| with(pod(name, Run::Restarted(1, minutes)), "/spec/nodeName", json!(node));
    let mut scenario = Scenario::of([on("kube-system/etcd-one", "one", 181), on("mailer", "four", 60)]);
    for (name, node) in [("backup", "two"), ("scaler", "three")] {
        scenario = scenario.and([on(name, node, 180)]).log(name, "fatal: leaderelection lost");
    }
    assert_eq!(scenario.incidents(), ["container-restarted mailer:", "control-plane-outage etcd-one: backup scaler"]);
}

#[test]
fn what_came_and_went_in_an_installation_is_a_notice_and_what_outlasts_it_is_not() {
    let history = json!({"history": [{"version": "4.17.1", "startedTime": ago(300), "completionTime": ago(260)}]});
    let version = with(object("config.openshift.io/v1", "ClusterVersion", "version", json!({})), "/status", history);
    let scenario = Scenario::of([version, pod("cart", Run::Restarted(1, 280)), pod("scaler", Run::Restarted(1, 270))])
        .log("scaler", "fatal: leaderelection lost")
        .and([pod("till", Run::OutOfMemory)]);
    let report = scenario.report();
    let told: Vec<_> = report
        .incidents
        .iter()
        .map(|incident| (&*incident.rule, incident.severity, incident.episode.is_some()))
        .collect();
    assert_eq!(
        told,
        [
            ("oom-killed", Severity::Error, false),
            ("episode-restarts", Severity::Info, true),
            ("lease-lost", Severity::Info, true)
        ]
    );
}

#[test]
fn an_unrelated_broken_workload_changes_no_other_incident() {
    const LAST_WORDS: &[&str] = &[
        "dial tcp 203.0.113.9:80: connect: connection refused",
        "dial tcp 127.0.0.1:80: connect: connection refused",
        "dial tcp: lookup nowhere.example.com: no such host",
        "connection refused",
        "write /data/ledger: no space left on device",
        "assignment to entry in nil map",
    ];
    const RUNS: &[Run] = &[Run::Crashing, Run::OutOfMemory, Run::Unready, Run::Creating, Run::Restarted(1, 90)];
    let faults = [
        chain(),
        Scenario::of([pod("cart-0", Run::Ready), service("cart", "cartt", "10.96.0.9")])
            .crash("web", "dial tcp cart:80: i/o timeout"),
        Scenario::of([
            node("node-b", "Unknown", 20),
            with(pod("far", Run::Unready), "/spec/nodeName", json!("node-b")),
        ]),
        Scenario::of(["cart", "till", "web"].map(|name| pod(name, Run::Restarted(137, 180)))),
    ];
    let stranger = (select(&["aside", "zebra", "lab/aside"][..]), select(RUNS), select(LAST_WORDS), any::<bool>());
    check(120, (0..faults.len(), stranger), |(fault, (name, run, words, has_service))| {
        let short = name.trim_start_matches("lab/");
        let mut larger = faults[fault].clone().and([pod(name, run)]).log(name, &format!("fatal: {words}"));
        larger = larger.and(has_service.then(|| service(name, short, "10.96.0.99")));
        let mut others = larger.incidents();
        let with_the_stranger = others.len();
        others.retain(|incident| !incident.contains(&format!(" {short}:")));
        assert!(others.len() < with_the_stranger, "{larger:?}");
        assert_eq!(others, faults[fault].incidents());
    });
}

#[test]
fn an_init_container_that_waits_is_linked_to_what_its_command_names() {
    let waiting = |name, host: &str| {
        let command =
            json!([{"name": "wait", "command": ["sh", "-c", format!("until nc -z {host} 80; do sleep 2; done")]}]);
        let status = json!([{"name": "wait", "ready": false, "state": {"running": {"startedAt": ago(20)}}}]);
        let pod = with(
            pod(name, Run::Creating),
            "/status/containerStatuses/0/state/waiting/reason",
            json!("PodInitializing"),
        );
        with(with(pod, "/spec/initContainers", command), "/status/initContainerStatuses", status)
    };
    let scenario = ledger(Run::OutOfMemory).and([waiting("till", "ledger"), waiting("cart", "db.example.com")]);
    assert_eq!(scenario.incidents(), ["oom-killed ledger-0: till", "pod-not-starting cart:"]);
}

#[test]
fn the_callers_of_one_outside_host_are_one_incident() {
    let scenario = Scenario::default()
        .crash("cart", "dial tcp login.example.com:443: i/o timeout")
        .crash("till", "GET https://login.example.com/keys: request timed out")
        .crash("mailer", "dial tcp mail.example.com:443: i/o timeout");
    assert_eq!(scenario.incidents(), ["connect-timeout cart: till", "connect-timeout mailer:"]);
}

#[test]
fn callers_that_restarted_with_their_server_are_no_burst_of_the_node() {
    let mut scenario = ledger(Run::Restarted(1, 180));
    for name in ["cart", "till", "web"] {
        scenario = scenario.and([pod(name, Run::Restarted(1, 180))]).log(name, &format!("fatal: {REFUSED}"));
    }
    assert_eq!(scenario.incidents(), ["container-restarted ledger-0: cart till web"]);
}

#[test]
fn leases_that_are_lost_on_one_node_only_point_to_that_node() {
    let mut scenario = Scenario::of([with(pod("far", Run::Ready), "/spec/nodeName", json!("node-b"))]);
    for name in ["backup", "cleaner", "scaler"] {
        scenario = scenario.and([pod(name, Run::Restarted(1, 180))]).log(name, "fatal: leaderelection lost");
    }
    assert_eq!(scenario.incidents(), ["node-containers-restarted node-a: backup cleaner scaler"]);
}

#[test]
fn a_pod_that_is_not_ready_does_not_fail_of_what_it_warned_of_once() {
    let warned = format!("WARN cache is off: {REFUSED}");
    let probe = warning("Pod", "web", "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 404");
    let scenario = ledger(Run::OutOfMemory)
        .and([pod("cart", Run::Unready), pod("till", Run::Unready), pod("web", Run::Unready), probe])
        .log("cart", &warned)
        .log("till", &format!("{warned}\n{warned}"))
        .log("web", &format!("{warned}\n{warned}"));
    assert_eq!(
        scenario.incidents(),
        ["oom-killed ledger-0: till", "pod-not-ready cart:", "readiness-probe-failing web:"]
    );
}

#[test]
fn any_client_of_the_api_server_is_a_part_of_its_outage_and_no_other_is() {
    let mut scenario = Scenario::default();
    for (name, words) in [
        ("backup", "leaderelection lost"),
        ("flows", "HTTPSConnectionPool(host='10.96.0.1', port=443): Connection refused"),
        ("queue", "ConnectException: Failed to connect to /10.96.0.1:443"),
        ("cart", "runtime error: index out of range [3] with length 3"),
        ("locker", "dial tcp locks.example.com:2181: i/o timeout"),
    ] {
        let on_its_own_node = with(pod(name, Run::Restarted(1, 180)), "/spec/nodeName", json!(name));
        scenario = scenario.and([on_its_own_node]).log(name, &format!("fatal: {words}"));
    }
    assert_eq!(
        scenario.incidents(),
        [
            "connect-timeout locker:",
            "container-crashed-earlier cart:",
            "control-plane-outage kubernetes: backup flows queue"
        ]
    );
}
