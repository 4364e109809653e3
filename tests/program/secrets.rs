//! Secrets in specs, the values of the dump's own Secrets, and what identifies a cluster.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::*;

fn object(kind: &str, name: &str, mut fields: Value) -> Value {
    fields["apiVersion"] = json!("v1");
    fields["kind"] = json!(kind);
    fields["metadata"]["name"] = json!(name);
    fields["metadata"]["namespace"] = json!("shop");
    fields
}

fn secret(key: &str, value: &str) -> Value {
    object("Secret", "login", json!({"data": {key: STANDARD.encode(value)}}))
}

/// A crashed pod whose condition says this.
fn failing(name: &str, message: &str) -> Value {
    let mut pod = crashing(name, 1, "Error");
    pod["status"]["conditions"] = json!([{"type": "Ready", "status": "False", "message": message}]);
    pod
}

fn diff(old: Vec<Value>, new: Vec<Value>) -> String {
    let folder = Folder::new();
    let (old, new) = (folder.write("old.json", list(old)), folder.write("new.json", list(new)));
    run(&["diff", &old, &new, "--all", "-o", "json"]).json().to_string()
}

/// The diffs of an object whose `§` changes, and of one that gains these fields.
fn diffs_of(kind: &str, fields: &Value, old: &str, new: &str) -> [String; 2] {
    let with = |value: &str| object(kind, "a", serde_json::from_str(&fields.to_string().replace('§', value)).unwrap());
    [diff(vec![with(old)], vec![with(new)]), diff(vec![object(kind, "a", json!({"spec": {}}))], vec![with(new)])]
}

#[test]
fn a_diff_masks_specs_by_their_structure() {
    let container = |fields: Value| json!({"spec": {"containers": [fields]}});
    let values = |values: Value| json!({"spec": {"values": values}});
    for (kind, fields) in [
        ("Pod", container(json!({"name": "a", "env": [{"name": "MQPW", "value": "§"}]}))),
        ("Pod", container(json!({"name": "a", "env": [{"name": "SALT_2", "value": "§"}]}))),
        ("Pod", container(json!({"name": "a", "command": ["redis-cli"], "args": ["-a", "§"]}))),
        ("Pod", container(json!({"name": "a", "image": "r.example/mysql:8", "args": ["-p§"]}))),
        ("Pod", container(json!({"name": "a", "args": ["--api-key", "§"]}))),
        ("Release", values(json!({"credentials": {"mail": {"eu": ["§"]}}}))),
        ("Release", values(json!({"maps": {"key": "§"}}))),
        ("Release", values(json!({"apiKeys": [{"key": "§"}]}))),
        ("Release", values(json!({"set": [{"key": "db.password", "value": "§"}]}))),
        ("Release", values(json!({"alerts": {"webhookUrl": "https://chat.example/x/§"}}))),
        ("ConfigMap", json!({"data": {"a.json": "{\n \"secrets\": {\n  \"mail\": \"§\"\n }\n}"}})),
        ("ConfigMap", json!({"data": {"userlist.txt": "\"app\" \"§\""}})),
        ("ConfigMap", json!({"binaryData": {"store": "§"}})),
        ("Secret", json!({"metadata": {"annotations": {"backup.example/copy": "url=§"}}})),
    ] {
        for text in diffs_of(kind, &fields, "otter5canoe", "heron8kayak") {
            assert!(text.contains("***") && !text.contains("otter5") && !text.contains("heron8"), "{fields}: {text}");
        }
    }
}

#[test]
fn a_diff_shows_which_secret_is_used() {
    for spec in [
        json!({"volumes": [{"name": "a", "secret": {"secretName": "§"}}]}),
        json!({"imagePullSecrets": [{"name": "§"}]}),
        json!({"env": [{"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "§", "key": "password"}}}]}),
        json!({"auth": {"existingSecret": "§"}}),
        json!({"tolerations": [{"key": "§"}]}),
    ] {
        for text in diffs_of("Release", &json!({"spec": spec}), "mail-login", "mail-login-2") {
            assert!(text.contains("mail-login-2") && !text.contains("***"), "{text}");
        }
    }
}

#[test]
fn a_value_of_a_secret_is_masked_wherever_it_stands() {
    let dump = Folder::new();
    dump.write(
        "d/objects.json",
        list([failing("web", "the server refused otter5canoe"), secret("a", "otter5canoe\n")]),
    );
    dump.write("d/web.app.previous.log", "FATAL the server refused otter5canoe\n");
    let (input, rule) = (dump.path("d"), dump.rule("refused (?P<start>.{9})", "it refused {{ start }}"));
    run(&["fleet", &dump.path(""), "--out-dir", &dump.path("out")]);
    for text in [
        report(&[&input, "--rules", &rule]).to_string(),
        run(&["show", "pod/web", &input]).out,
        dump.read("out/d/report.json"),
    ] {
        assert!(text.contains("the server refused ***") && !text.contains("otter5"), "{text}");
    }
}

#[test]
fn a_diff_masks_the_values_of_both_sides() {
    let side = |value: &str| {
        vec![secret("a", value), object("ConfigMap", "a", json!({"data": {"motd": format!("say {value}")}}))]
    };
    let text = diff(side("otter5canoe"), side("heron8kayak"));
    assert!(text.contains("say ***") && !text.contains("otter5") && !text.contains("heron8"), "{text}");
}

#[test]
fn a_name_is_masked_neither_by_its_shape_nor_by_a_secret() {
    let name = "sk-inventoryprojection-0";
    let dump = list([failing(name, &format!("{name} is down")), secret("password", "inventoryprojection")]);
    for args in [&["-", "-o", "json"][..], &["-", "-o", "json", "--anonymize"]] {
        let text = run_with(args, dump.clone()).out;
        assert!(text.contains(&format!("{name} is down")) && !text.contains("***"), "{text}");
    }
}

#[test]
fn anonymizing_replaces_the_cluster_its_cloud_and_the_local_path() {
    let id = "12345678-aaaa-bbbb-cccc-123456789abc";
    let message = format!("acme-live-x7k2q-lb of the cluster {id} in acme-billing lost i-0123456789abcdef0");
    let status =
        json!({"infrastructureName": "acme-live-x7k2q", "platformStatus": {"gcp": {"projectID": "acme-billing"}}});
    let objects = [
        failing("web", &message),
        json!({"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure", "metadata": {"name": "cluster"}, "status": status}),
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "kube-system", "uid": id}}),
    ];
    let dump = Folder::new();
    dump.write("acme/objects.json", list(objects));
    let hidden = report(&[&dump.path("acme"), "--anonymize"]);
    let text = hidden.to_string();
    assert!(
        !["acme", "12345678", "0123456789abcdef0", &dump.path("")].iter().any(|left| text.contains(left)),
        "{text}"
    );
    assert!(text.contains("-lb of the cluster 00000000-"), "{text}");
    assert_eq!(hidden["inputs"][0], "input-1");
    assert_eq!(hidden["incidents"][0]["evidence"][0]["file"], "input-1/objects.json");
}
