//! Text as people save and paste it.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::*;

const TICKET: &str = include_str!("../../examples/ticket.md");
const ROW: &str = "pod container restart_count state reason last_exit_code pod_status";

fn rows(report: &Value) -> Vec<String> {
    columns(&report["containers"], ROW)
}

fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>().into_bytes()
    };
    let all = |mut reader: Box<dyn Read + '_>| {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    };
    vec![
        ("CRLF", each_line("", "\r")),
        ("byte order mark", format!("\u{feff}{text}").into()),
        ("UTF-16", format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("title and prompt", format!("Pods: see below\n\nme@box:~$ kubectl get pods -A\n{text}me@box:~$ \n").into()),
        ("indented", each_line("    ", "")),
        ("quoted", each_line("> ", "")),
        ("coloured", each_line("\x1b[32m", "\x1b[0m")),
        ("non-breaking spaces", text.replace("  ", "\u{a0} ").into()),
        ("tar.gz", gzip(&tar("a/pods", text.as_bytes()))),
        ("nested zip", zip("inner.zip", &zip("pods", text.as_bytes()))),
        ("zstd", zstd::encode_all(text.as_bytes(), 1).unwrap()),
        ("xz", all(Box::new(liblzma::read::XzEncoder::new(text.as_bytes(), 1)))),
        ("bzip2", all(Box::new(bzip2::read::BzEncoder::new(text.as_bytes(), bzip2::Compression::fast())))),
    ]
}

#[test]
fn every_saved_form_gives_the_same_result() {
    let as_json = format!("{:#}\n", serde_yaml::from_str::<Value>(PODS).unwrap());
    for (text, pods) in [(PODS, 12), (&as_json, 12), (TICKET, 2)] {
        let clean = paste(text);
        assert_eq!(rows(&clean).len(), pods);
        for (form, bytes) in saved_forms(text) {
            let report = paste(bytes);
            assert_eq!((rows(&report), causes(&report)), (rows(&clean), causes(&clean)), "{form}");
        }
    }
}

#[test]
fn a_transcript_merges_its_table_and_its_description() {
    let report = paste(TICKET);
    assert_eq!(
        rows(&report),
        [
            "exporter-6d8b7c9f54-x7kq2 exporter 6 waiting CrashLoopBackOff 137 CrashLoopBackOff",
            "store-0 null 0 null null null Running"
        ]
    );
    assert_eq!(causes(&report), ["active liveness-probe-wrong-port exporter-6d8b7c9f54-x7kq2"]);
    let quoted = &report["incidents"][0]["evidence"][0];
    assert!(TICKET.lines().nth(quoted["line"].as_u64().unwrap() as usize - 1).unwrap().contains("Unhealthy"));
    assert!(quoted["time"].is_null() && quoted["note"] == "75s ago", "an age stays relative");
    let dated = run_with(&["-", "-o", "json", "--as-of", "2026-03-04 10:41:15"], TICKET).json();
    assert_eq!(dated["incidents"][0]["evidence"][0]["time"], "2026-03-04T10:40:00Z");
}

#[test]
fn lost_indentation_is_rebuilt_and_said() {
    let flat = |text: &str| text.lines().map(|line| format!("{}\n", line.trim_start())).collect::<String>();
    for item in serde_yaml::from_str::<Value>(PODS).unwrap()["items"].as_array().unwrap() {
        let text = serde_yaml::to_string(item).unwrap();
        let report = paste(flat(&text));
        assert_eq!(rows(&report), rows(&paste(text)));
        assert!(report["notes"][0].as_str().unwrap().contains("indentation"));
    }
    assert_eq!(causes(&paste(flat(TICKET))), causes(&paste(TICKET)));
}

#[test]
fn a_field_that_could_be_in_two_places_stays_unknown() {
    let report = paste(
        "kind: Pod\nmetadata:\nname: web\nstatus:\nconditions:\n- message: a\nreason: Mine\nstatus: \"False\"\ntype: Ready\nphase: Failed\ncontainerStatuses:\n- name: app\nrestartCount: 1\nstate:\nwaiting:\nreason: Blocked\n",
    );
    assert_eq!(columns(&report["conditions"], "type reason"), ["Ready Mine"]);
    let report = paste(
        "kind: Pod\nmetadata:\nname: web\nstatus:\ncontainerStatuses:\n- name: app\nrestartCount: 1\nstate:\nwaiting:\nreason: Whose\n",
    );
    assert_eq!(columns(&report["containers"], "restart_count reason"), ["1 null"]);
    assert!(report["notes"][0].as_str().unwrap().contains("1 field could belong in more than one place"));
}

#[test]
fn snapshots_of_a_bare_spec_and_status() {
    let snapshot = |name: &str, version: u32, restarts: u32| {
        format!(
            "{name} created 2026-03-01 08:00:00, version {version}\n\ncontainers:\n- name: app\nnodeName: n\n\ncontainerStatuses:\n- name: app\n  restartCount: {restarts}\nphase: Running\n"
        )
    };
    let report = paste([snapshot("a", 9, 3), snapshot("b", 4, 0), snapshot("a", 5, 1)].concat());
    assert_eq!(columns(&report["containers"], "pod node restart_count"), ["a n 3", "b n 0"]);
}

#[test]
fn kyaml_and_watch_streams() {
    let item = |name: &str| {
        format!(
            "\n    kind: \"Pod\",\n    metadata: {{\n      name: \"{name}\",\n    }},\n    status: {{\n      phase: \"Pending\",\n    }},"
        )
    };
    let kyaml = format!(
        "---\n{{\n  apiVersion: \"v1\",\n  items: [{{{}\n  }}, {{{}\n  }}],\n  kind: \"List\",\n}}\n",
        item("a"),
        item("b")
    );
    assert_eq!(columns(&paste(kyaml)["containers"], "pod pod_status"), ["a Pending", "b Pending"]);
    let watch = [("ADDED", "a"), ("ADDED", "b"), ("DELETED", "a")]
        .map(|(change, name)| format!("{}\n", json!({"type": change, "object": healthy(name)})));
    assert_eq!(columns(&paste(watch.concat())["containers"], "pod"), ["b"]);
}

#[test]
fn rows_and_messages_with_nothing_around_them() {
    assert_eq!(causes(&paste("shop web-0 0/1 OOMKilled 3 (9s ago) 5m\n")), ["active oom-killed web-0"]);
    assert_eq!(
        causes(&paste(
            "  Warning  FailedScheduling  9s  default-scheduler  0/3 nodes are available: 3 Insufficient memory.\n"
        )),
        ["active unschedulable-memory unnamed"]
    );
    assert_eq!(
        causes(&paste("Failed to pull image \"a:1\": toomanyrequests: slow down\n")),
        ["active pull-rate-limited stdin"]
    );
}

#[test]
fn damage_costs_only_what_it_touches() {
    let many = list((0..4000).map(|number| healthy(&format!("pod-{number:04}"))));
    let third = PODS.match_indices("- apiVersion: v1").nth(2).unwrap().0;
    for (name, bytes, pods) in [
        ("cut YAML", PODS.as_bytes()[..third + 40].to_vec(), 2),
        ("broken YAML item", [&PODS[..third + 17], "  \"{[: \n", &PODS[third + 17..]].concat().into(), 11),
        ("cut JSON", many.as_bytes()[..many.find("pod-3000").unwrap()].to_vec(), 3000),
        ("broken JSON item", many.replacen("\"pod-2500\"", "oops", 1).into(), 3999),
    ] {
        let report = paste(bytes.clone());
        assert_eq!(
            (rows(&report).len(), columns(&report["gaps"], "kind file")[0].as_str()),
            (pods, "damaged stdin"),
            "{name}"
        );
        assert_eq!(run_with(&["-", "--fail-on", "critical"], bytes).code, 3, "{name}");
    }
    let packed = gzip(&tar("pods.json", many.as_bytes()));
    let report = paste(&packed[..packed.len() / 2]);
    assert!(rows(&report).len() > 1000 && columns(&report["gaps"], "file").contains(&"stdin!pods.json".to_owned()));
}

#[test]
fn a_large_list_keeps_its_line_numbers() {
    let items = || {
        (0..4000)
            .map(|number| if number == 3777 { crashing("odd", 1, "Error") } else { healthy(&format!("pod-{number}")) })
    };
    let yaml = serde_yaml::to_string(&json!({"apiVersion": "v1", "items": items().collect::<Value>(), "kind": "List"}))
        .unwrap();
    for text in [list(items()), yaml] {
        let line = paste(text.clone())["incidents"][0]["evidence"][0]["line"].as_u64().unwrap() as usize;
        let cited = text.lines().nth(line - 1).unwrap();
        assert_eq!(cited.replace(['"', ','], "").trim(), "exitCode: 1");
    }
}

#[test]
fn input_with_nothing_in_it_is_refused_with_advice() {
    for (text, word) in
        [("Dear support,\nit is broken.\n", "kubectl get"), ("{\n\"Items\": [{\"Name\": \"a\"}]\n}", "Go field names")]
    {
        let run = run_with(&["-"], text);
        assert!(run.code == 2 && run.err.contains(word), "{}", run.err);
    }
    let missing = run(&["no/such/path"]);
    assert!(missing.code == 2 && missing.err.contains("no/such/path"));
}

#[test]
fn an_error_that_the_writer_sets_aside_is_no_evidence() {
    let event = "Warning  Failed  5s  kubelet  Error: container has runAsNonRoot and image will run as root (pod: \"web_shop(1)\")\n\n";
    let denied = paste(format!("{event}We ruled out \"no space left on device\".\n"));
    assert_eq!(causes(&denied), ["active runs-as-root web"]);
    let told = paste("We get \"write /data/x: no space left on device\" at night.\n");
    assert_eq!(columns(&told["incidents"], "confidence"), ["medium"]);
    assert!(!told["incidents"][0]["remedy"].as_str().unwrap().contains("stdin"));
}

#[test]
fn members_cut_out_of_json_are_read() {
    let status = r#"{"name": "app", "restartCount": 4, "lastState": {"terminated": {"exitCode": 137}}}"#;
    let report =
        paste(format!("The part that matters:\n    \"containerStatuses\": [\n      {status}\n    ],\nThanks\n"));
    assert_eq!(columns(&report["containers"], "container restart_count last_exit_code"), ["app 4 137"]);
}

#[test]
fn a_tab_or_a_run_of_nuls_loses_nothing() {
    let pod = "kind: Pod\nmetadata:\n  name: web\n  uid: a\nstatus:\n  containerStatuses:\n  - {name: app, restartCount: 2}\n";
    for odd in [pod.replace("\n  name", "\n\tname"), pod.replace("\nstatus", "\n\0\0\0status")] {
        assert_eq!(columns(&paste(odd)["containers"], "pod restart_count"), ["web 2"]);
    }
}
