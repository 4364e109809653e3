//! `get`, `top` and `show`. The live test holds each kind's columns against kubectl's.

use serde_json::{Value, json};

use crate::support::*;

fn ask(command: &str, dump: &str) -> Run {
    let mut args: Vec<&str> = command.split(' ').collect();
    args.extend(["-d", dump]);
    run(&args)
}

fn of(command: &str, content: &str) -> Run {
    let folder = Folder::new();
    ask(command, &folder.write("dump.txt", content))
}

/// Each line with single spaces.
fn rows(run: &Run) -> Vec<String> {
    run.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn thing(version: &str, kind: &str, name: &str, mut fields: Value) -> Value {
    (fields["apiVersion"], fields["kind"]) = (json!(version), json!(kind));
    fields["metadata"] = json!({"name": name, "namespace": "shop", "uid": name});
    fields
}

#[test]
fn ages_count_back_from_the_capture() {
    let mut pod = crashing("web-0", 1, "Error");
    pod["metadata"]["creationTimestamp"] = json!("2026-03-04T07:00:00Z");
    let listed = of("get po -n shop --as-of 2026-03-04T10:03:20Z", &list([pod]));
    assert_eq!(rows(&listed), ["NAME READY STATUS RESTARTS AGE", "web-0 0/1 CrashLoopBackOff 4 (3m20s ago) 3h3m"]);
}

#[test]
fn an_absence_is_the_clusters_only_if_the_dump_lists_the_kind() {
    let absent = ask("get pod nobody -n shop", SHOP);
    assert!(absent.code == 2 && absent.err.contains("the cluster had no Pod nobody"), "{}", absent.err);
    let unlisted = ask("get ingress -n shop", SHOP);
    assert!(unlisted.code == 2 && unlisted.err.contains("the dump holds no Ingress"), "{}", unlisted.err);
    let alone = of("get pod nobody", &healthy("web-0").to_string());
    assert!(alone.err.contains("the cluster may have had it"), "{}", alone.err);
    let unmatched = ask("get pods -l app=nothing", SHOP);
    assert!(unmatched.code == 0 && unmatched.out.is_empty() && unmatched.err.contains("matches"));
}

#[test]
fn what_a_description_leaves_out_is_unknown_and_not_zero() {
    let described = "Name: db\nNamespace: shop\nReplicas: 3 desired | 3 total\nUpdate Strategy: RollingUpdate\n";
    assert_eq!(rows(&of("get sts -n shop", described))[1], "db ?/3 <unknown>");
    let table = "NAME   TYPE       CLUSTER-IP   EXTERNAL-IP   PORT(S)        AGE\nweb    NodePort   10.0.0.7     <none>        80:30080/TCP   9d\n";
    assert_eq!(rows(&of("get svc", table))[1], "web NodePort 10.0.0.7 <none> 80:30080/TCP 9d");
}

#[test]
fn a_custom_kind_has_the_names_and_columns_of_its_definition() {
    let columns = json!([{"name": "Load", "type": "number", "jsonPath": ".status.load"}]);
    let spec = json!({"group": "example.com", "names": {"kind": "Node", "plural": "nodes", "shortNames": ["xn"]},
        "versions": [{"name": "v1", "additionalPrinterColumns": columns}]});
    let dump = list([
        thing("apiextensions.k8s.io/v1", "CustomResourceDefinition", "nodes.example.com", json!({"spec": spec})),
        thing("example.com/v1", "Node", "theirs", json!({"status": {"load": 0.5}})),
        thing("v1", "Node", "real", json!({})),
    ]);
    for word in ["xn", "nodes.example.com", "Node.v1.example.com"] {
        assert_eq!(rows(&of(&format!("get {word} -n shop"), &dump)), ["NAME LOAD", "theirs 0.5"], "{word}");
    }
    assert_eq!(of("get nodes -o name", &dump).out, "node/real\n");
}

#[test]
fn a_whole_object_keeps_what_the_diagnosis_passes_over() {
    let file = format!("a:\n\tb\n{}\n", "long line ".repeat(3000));
    let fields = json!({"data": {"file": file}, "odd": {"ratio": 0.25, "unset": null}});
    let stored = thing("v1", "ConfigMap", "files", fields);
    assert_eq!(of("get cm files -o json", &stored.to_string()).json(), stored);
    let as_yaml = of("get cm files -o yaml", &stored.to_string()).out;
    assert_eq!(of("get cm files -o json", &as_yaml).json(), stored);
}

#[test]
fn no_form_of_output_shows_or_confirms_a_secret() {
    let mut pod = healthy("web-0");
    pod["spec"]["containers"][0]["env"] = json!([{"name": "DB_PASSWORD", "value": "otter5canoe"}]);
    pod["spec"]["containers"][0]["args"] = json!(["--greeting", "heron8kayak"]);
    let dump = list([
        pod,
        thing("v1", "Secret", "db", json!({"data": {"dsn": "aGVyb244a2F5YWs="}})),
        thing("v1", "ConfigMap", "files", json!({"data": {"a.yaml": "password: |\n  otter5canoe\nb: heron8kayak\n"}})),
    ]);
    for form in ["yaml", "json", "jsonpath={..*}", "custom-columns=A:.data,B:.spec"] {
        let shown = of(&format!("get pods,secrets,cm -o {form}"), &dump).out;
        assert!(shown.contains("dsn") && shown.contains("--greeting"), "{shown}");
        assert!(["otter5", "heron8", "aGVyb244"].iter().all(|secret| !shown.contains(secret)), "{shown}");
    }
    assert_eq!(of("get secrets --field-selector data.dsn=aGVyb244a2F5YWs=", &dump).out, "");
}

#[test]
fn control_codes_in_a_dump_do_not_reach_the_terminal() {
    let dump = thing("v1", "ConfigMap", "files", json!({"data": {"a\u{1b}[2J": "b\u{1b}]0;c\u{7}\u{9b}"}})).to_string();
    for command in
        ["get cm -o jsonpath={..data.*}", "get cm -o custom-columns=A:.data", "get cm -o json", "show cm/files"]
    {
        let shown = of(command, &dump).out;
        assert!(!shown.is_empty() && !shown.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{command}: {shown:?}");
    }
}

#[test]
fn two_measurements_of_one_pod_are_not_added_up() {
    let dump = "$ kubectl top pods -n shop --containers\nPOD     NAME   CPU(cores)   MEMORY(bytes)\nweb-0   app    30m          60Mi\n\
        web-0   mesh   5m           4Mi\nweb-0   app    40m          70Mi\n";
    assert_eq!(rows(&of("top pods -n shop", dump)), ["NAME CPU(cores) MEMORY(bytes)", "web-0 45m 74Mi"]);
    assert!(of("top nodes", dump).err.contains("holds no such usage"));
}

#[test]
fn show_follows_the_graph_both_ways() {
    let (mut caller, mut backend) = (healthy("till-0"), healthy("ledger-0"));
    caller["spec"]["containers"][0]["env"] = json!([{"name": "LEDGER_URL", "value": "http://ledger:80"}]);
    caller["spec"]["volumes"] = json!([{"projected": {"sources": [{"secret": {"name": "login"}}]}}]);
    backend["metadata"]["labels"] = json!({"app": "ledger"});
    let service = thing("v1", "Service", "ledger", json!({"spec": {"selector": {"app": "ledger"}}}));
    let dump = list([caller, backend, service, thing("v1", "Secret", "login", json!({}))]);
    let section = |command: &str, title: &str| {
        let page = of(command, &dump).out;
        page.split("\n\n").find(|section| section.starts_with(title)).unwrap_or_else(|| panic!("{page}")).to_owned()
    };
    assert!(section("describe svc ledger", "Backends").contains("ledger-0"));
    assert!(section("show svc/ledger", "Callers").contains("Pod till-0"));
    let users = section("show secret/login", "Used by");
    assert!(users.contains("till-0") && !users.contains("ledger-0"));
    assert_eq!(section("show node/node-a", "Pods").lines().count(), 4);
}

#[test]
fn a_remedy_offers_our_command_only_where_it_would_answer() {
    let folder = Folder::new();
    folder.write("namespaces/shop/core/pods.yaml", list([crashing("web-0", 139, "Error")]));
    let remedy = || report(&[&folder.path("")])["incidents"][0]["remedy"].as_str().unwrap().to_owned();
    assert!(remedy().contains("`kubectl logs"), "{}", remedy());
    folder.write("namespaces/shop/pods/web-0/app/app/logs/previous.log", "last words\n");
    let remedy = remedy();
    let offered =
        remedy.split('`').find_map(|part| part.strip_prefix("kubopsy ")).unwrap_or_else(|| panic!("{remedy}"));
    assert_eq!(ask(offered.trim_end_matches(" -d DUMP"), &folder.path("")).out, "last words\n");
}

#[test]
fn an_empty_list_is_known_by_its_files_name() {
    let folder = Folder::new();
    folder.write("yamls/namespaced/shop/example.com/v1/widgets.yaml", "apiVersion: v1\nitems: []\nkind: List\n");
    let listed = ask("get widgets.example.com", &folder.path(""));
    assert!(listed.code == 0 && listed.err.contains("is empty"), "{}", listed.err);
}
