//! The documented cron command, night after night.

use serde_json::{Value, json};

use crate::support::*;

/// A job that takes its own last report as its baseline.
struct Cron(Folder);

impl Cron {
    fn new() -> Cron {
        Cron(Folder::new())
    }

    fn run(&self, dump: &str, options: &[&str]) -> Run {
        let (out, baseline) = (self.0.path("out"), self.0.path("out/report.json"));
        run(&[&[dump, "--out-dir", &out, "--baseline", &baseline, "--fail-on", "error"], options].concat())
    }

    fn night_with(&self, objects: &[Value], options: &[&str]) -> i32 {
        self.run(&self.0.write("dump.json", list(objects.to_vec())), options).code
    }

    fn night(&self, objects: &[Value]) -> i32 {
        self.night_with(objects, &[])
    }

    /// A dump in which one file of objects is broken.
    fn damaged_night(&self, objects: &[Value]) -> i32 {
        self.0.write("damaged/objects.json", list(objects.to_vec()));
        self.0.write("damaged/more.json.gz", b"\x1f\x8b\x08 broken");
        self.run(&self.0.path("damaged"), &[]).code
    }

    fn report(&self) -> Value {
        serde_json::from_str(&self.0.read("out/report.json")).unwrap()
    }

    fn subjects(&self, array: &str) -> Vec<String> {
        columns(&self.report()[array], "subject/name")
    }
}

fn broken(name: &str) -> Value {
    crashing(name, 1, "Error")
}

fn of(workload: &str, mut pod: Value) -> Value {
    pod["metadata"]["ownerReferences"] = json!([{"apiVersion": "apps/v1", "kind": "StatefulSet", "name": workload}]);
    pod
}

fn within(namespace: &str, mut pod: Value) -> Value {
    pod["metadata"]["namespace"] = json!(namespace);
    pod
}

fn on(node: &str, mut pod: Value) -> Value {
    pod["spec"]["nodeName"] = json!(node);
    pod
}

fn lacking_secret(workload: &str) -> Value {
    let waiting = json!({"reason": "CreateContainerConfigError", "message": "secret \"db\" not found"});
    of(workload, pod(&format!("{workload}-0"), json!({"ready": false, "state": {"waiting": waiting}})))
}

fn node(name: &str, ready: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "uid": format!("uid of {name}")},
        "status": {"conditions": [{"type": "Ready", "status": ready}]}})
}

fn namespace(name: &str, uid: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "uid": uid}})
}

/// A Service whose selector is one letter off its pod's label, and that pod. Neither's own status shows the fault.
fn misselected() -> [Value; 2] {
    let mut pod = healthy("billing");
    pod["metadata"]["labels"] = json!({"app": "billing"});
    let service = json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "billing", "namespace": "shop", "uid": "s"},
        "spec": {"selector": {"app": "biling"}, "ports": [{"port": 80}]}});
    [service, pod]
}

#[test]
fn a_fault_alerts_again_when_it_reaches_another_workload_or_namespace() {
    let cron = Cron::new();
    let faults = [lacking_secret("cart"), lacking_secret("pay"), within("prod", lacking_secret("pay"))];
    for count in 1..=3 {
        assert_eq!([cron.night(&faults[..count]), cron.night(&faults[..count])], [1, 0], "{count}");
    }
}

#[test]
fn more_failing_pods_alert_only_when_the_last_ready_one_goes() {
    let cron = Cron::new();
    let night = |failing: usize| {
        let pod = |number| if number < failing { broken } else { healthy }(&format!("db-{number}"));
        cron.night(&[0, 1, 2].map(|number| of("db", pod(number))))
    };
    assert_eq!([night(1), night(2), night(3), night(3), night(2)], [1, 0, 1, 0, 0]);
}

#[test]
fn a_fault_alerts_when_it_grows_more_severe() {
    let cron = Cron::new();
    let mild = cron.0.write("settings.yaml", "severity: {container-crashes: warning}");
    assert_eq!([cron.night_with(&[broken("web")], &["--settings", &mild]), cron.night(&[broken("web")])], [0, 1]);
}

#[test]
fn another_account_of_the_same_failing_objects_is_neither_new_nor_resolved() {
    let cron = Cron::new();
    assert_eq!(cron.night(&[of("cart", broken("cart-0")), of("pay", broken("pay-0"))]), 1);
    assert_eq!(cron.night(&[lacking_secret("cart"), lacking_secret("pay")]), 0);
    assert_eq!((cron.subjects("incidents"), cron.subjects("resolved")), (vec!["db".to_owned()], vec![]));
}

#[test]
fn a_second_node_that_goes_down_is_new() {
    let cron = Cron::new();
    let night = |second| cron.night(&[node("a", "False"), node("b", second), healthy("web")]);
    assert_eq!([night("True"), night("False"), night("False")], [1, 1, 0]);
}

#[test]
fn a_second_fault_in_the_log_of_a_healthy_pod_is_new() {
    let cron = Cron::new();
    let rule = |id: &str| json!({"id": id, "title": id, "severity": "error", "match": {"in": "log", "regex": id}});
    let rules = cron.0.write("rules.yaml", json!({"rules": [rule("deadlock"), rule("corrupt")]}).to_string());
    cron.0.write("dump/pods.json", list([healthy("web")]));
    let night = |log: &str| {
        cron.0.write("dump/web.app.log", log);
        cron.run(&cron.0.path("dump"), &["--rules", &rules]).code
    };
    assert_eq!([night("deadlock\n"), night("deadlock\ncorrupt\n")], [1, 1]);
    cron.run(&cron.0.path("dump/pods.json"), &["--rules", &rules]);
    assert_eq!(cron.subjects("unobserved").len(), 2, "a dump with no logs cannot show them");
    assert_eq!((night("deadlock\n"), columns(&cron.report()["resolved"], "rule")), (0, vec!["corrupt".to_owned()]));
}

#[test]
fn a_recovery_is_announced_once_and_a_relapse_alerts() {
    let cron = Cron::new();
    cron.night(&[broken("web")]);
    let (dump, baseline) = (cron.0.write("well.json", list([healthy("web")])), cron.0.path("out/report.json"));
    for (format, words) in [
        ("summary", "Resolved  Pod shop/web"),
        ("markdown", "### Resolved"),
        ("html", "<h2>Resolved</h2>"),
        ("prometheus", "kubopsy_resolved_incidents 1"),
    ] {
        assert!(run(&[&dump, "--baseline", &baseline, "-o", format]).out.contains(words), "{format}");
    }
    assert_eq!((cron.night(&[healthy("web")]), cron.subjects("resolved")), (0, vec!["web".to_owned()]));
    assert_eq!((cron.night(&[healthy("web")]), cron.subjects("resolved")), (0, vec![]));
    assert_eq!(cron.night(&[broken("web")]), 1);
}

#[test]
fn what_a_dump_lacks_is_carried_forward_until_it_is_seen_or_known_to_be_gone() {
    let cron = Cron::new();
    let both = [healthy("web"), within("data", broken("db"))];
    assert_eq!(cron.night(&both), 1);
    for _ in 0..3 {
        assert_eq!((cron.night(&both[..1]), cron.subjects("unobserved")), (0, vec!["db".to_owned()]));
    }
    assert!(cron.0.read("out/report.md").contains("### Unobserved"));
    assert_eq!((cron.night(&both), cron.subjects("unobserved")), (0, vec![]));
    cron.night(&[healthy("web"), namespace("shop", "u")]);
    assert_eq!(cron.subjects("resolved"), ["db"], "the list of namespaces shows that it was deleted");
}

#[test]
fn what_stays_out_of_sight_for_months_is_forgotten() {
    let cron = Cron::new();
    cron.night_with(&[within("data", broken("db"))], &["--as-of", "2026-03-05"]);
    for (day, carried) in [("2026-05-01", 1), ("2026-07-01", 0)] {
        cron.night_with(&[healthy("web")], &["--as-of", day]);
        assert_eq!((cron.subjects("unobserved").len(), cron.subjects("resolved").len()), (carried, 0));
    }
}

#[test]
fn a_narrowed_run_or_an_ignore_resolves_nothing() {
    let cron = Cron::new();
    let objects = [broken("web"), within("data", broken("db")), node("a", "False")];
    cron.night(&objects);
    for options in [["-n", "shop"], ["--until", "2026-03-04T09:00:00Z"], ["--since", "2026-03-05"]] {
        assert_eq!((cron.night_with(&objects, &options), cron.subjects("resolved")), (0, vec![]), "{options:?}");
        assert_eq!(cron.night(&objects), 0, "{options:?}");
    }
    let settings = cron.0.write("settings.yaml", "ignore: [{name: a, reason: being replaced}]");
    assert_eq!(cron.night_with(&objects, &["--settings", &settings]), 0);
    assert!(cron.subjects("resolved").is_empty() && cron.subjects("unobserved").is_empty());
    assert_eq!(cron.night(&objects), 1, "it alerts once the ignore is lifted");
}

#[test]
fn in_a_damaged_dump_only_an_objects_own_state_is_new_and_the_rest_waits() {
    let cron = Cron::new();
    assert_eq!(cron.night(&[healthy("web")]), 0);
    assert_eq!(cron.damaged_night(&[broken("web")]), 1);
    let objects = [&misselected()[..], &[broken("web")]].concat();
    assert_eq!([cron.damaged_night(&objects), cron.damaged_night(&objects)], [3, 3]);
    assert!(cron.0.read("out/report.md").contains("1 unconfirmed"));
    assert_eq!([cron.night(&objects), cron.night(&objects)], [1, 0]);
}

#[test]
fn pods_that_a_damaged_dump_lost_are_neither_down_nor_recovered() {
    let cron = Cron::new();
    let pods = [of("db", broken("db-0")), of("db", healthy("db-1"))];
    assert_eq!(cron.night(&pods), 1);
    for part in [&pods[..1], &pods[1..]] {
        assert_eq!((cron.damaged_night(part), cron.subjects("resolved")), (3, vec![]));
        assert_eq!(cron.night(&pods), 0);
    }
    cron.damaged_night(&[of("db", healthy("db-0")), of("db", healthy("db-1"))]);
    assert_eq!(cron.subjects("resolved"), ["db-0"]);
}

#[test]
fn a_service_whose_pods_a_damaged_dump_lost_does_not_recover_when_they_are_back() {
    let cron = Cron::new();
    let [mut service, _] = misselected();
    service["spec"]["selector"] = json!({"app": "shop"});
    let mut pod = broken("billing");
    pod["metadata"]["labels"] = json!({"app": "shop"});
    let objects = [service, healthy("web"), pod];
    assert_eq!(cron.night(&objects), 1);
    assert_eq!((cron.damaged_night(&objects[..2]), cron.subjects("incidents")), (3, vec!["billing".to_owned()]));
    assert_eq!((cron.night(&objects), cron.subjects("resolved")), (0, vec![]));
}

#[test]
fn a_dump_that_lacks_the_pods_neither_alerts_on_their_old_events_nor_resolves_their_services() {
    let cron = Cron::new();
    let event = json!({"kind": "Event", "metadata": {"name": "e", "namespace": "shop"}, "type": "Warning",
        "involvedObject": {"kind": "Pod", "namespace": "shop", "name": "billing"}, "reason": "FailedScheduling",
        "message": "0/3 nodes are available: 3 Insufficient cpu."});
    let [service, pod] = misselected();
    let objects = [event, service, pod];
    assert_eq!(cron.night(&objects), 1);
    assert_eq!((cron.night(&objects[..2]), cron.subjects("incidents").len()), (0, 1));
    assert_eq!(columns(&cron.report()["unobserved"], "subject/kind"), ["Service"]);
    assert_eq!((cron.night(&objects), cron.subjects("resolved")), (0, vec![]));
}

#[test]
fn a_bundle_that_is_cut_anywhere_neither_alerts_nor_spoils_the_baseline() {
    let cron = Cron::new();
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_dir_all("shop", SHOP).unwrap();
    let bytes = gzip(&archive.into_inner().unwrap());
    let whole = cron.0.write("whole.tar.gz", &bytes);
    assert_eq!(cron.run(&whole, &[]).code, 1);
    for twentieths in 1..20 {
        let cut = cron.run(&cron.0.write("cut.tar.gz", &bytes[..bytes.len() * twentieths / 20]), &[]);
        assert!(cut.code >= 2 && cron.subjects("resolved").is_empty(), "{twentieths}: {}", cut.out);
        let next = cron.run(&whole, &[]);
        assert!(next.code == 0 && cron.subjects("resolved").is_empty(), "after {twentieths}: {}", next.out);
    }
}

#[test]
fn another_clusters_baseline_is_refused_and_kept() {
    for options in [&[][..], &["--anonymize"]] {
        let cron = Cron::new();
        assert_eq!(cron.night_with(&[namespace("kube-system", "eu"), broken("web")], options), 1);
        assert_eq!(cron.night_with(&[broken("web")], options), 0, "a dump with no id hands the id on");
        let before = cron.report();
        assert_eq!(cron.night_with(&[namespace("kube-system", "us"), broken("web")], options), 2);
        assert_eq!(cron.report(), before);
    }
}

#[test]
fn with_no_id_new_nodes_are_another_cluster_only_with_other_workloads() {
    let cron = Cron::new();
    assert_eq!(cron.night(&[node("a", "True"), on("a", broken("web"))]), 1);
    assert_eq!(cron.night(&[node("b", "True"), on("b", broken("web"))]), 0);
    assert_eq!(cron.night(&[node("c", "True"), on("c", broken("mail"))]), 2);
}

#[test]
fn anonymized_nights_are_not_misled_by_the_numbers_of_stand_ins() {
    let cron = Cron::new();
    let night = |nodes: &[Value]| cron.night_with(nodes, &["--anonymize"]);
    assert_eq!(night(&[node("maple", "False"), node("oak", "True")]), 1);
    assert_eq!(night(&[node("ash", "True"), node("maple", "False"), node("oak", "True")]), 0);
    assert_eq!(night(&[node("maple", "True"), node("oak", "False")]), 1);
}

#[test]
fn a_plain_baseline_leaks_no_name_into_an_anonymized_report() {
    let cron = Cron::new();
    cron.night(&[node("maple", "False"), node("oak", "True")]);
    assert_eq!(cron.night_with(&[node("oak", "True"), healthy("web")], &["--anonymize"]), 0);
    assert!(cron.subjects("resolved").len() == 1 && !cron.report().to_string().contains("maple"));
}
