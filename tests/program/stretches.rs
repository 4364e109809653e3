//! A text is a run of tables, documents, logs and prose, and each is read as what it is.

use serde_json::json;

use crate::support::*;

const HEADER: &str = "NAME    READY   STATUS             RESTARTS   AGE\n";
const BROKEN: &str = "web-0   0/1     CrashLoopBackOff   6          12m\n";
const WELL: &str = "web-0   1/1     Running            0          40m\n";

fn pods(text: impl Into<Vec<u8>>) -> Vec<String> {
    columns(&paste(text)["containers"], "pod pod_status")
}

#[test]
fn a_table_is_read_under_any_decoration() {
    let each_line = |before: &str, after: &str| {
        [HEADER, BROKEN].map(|line| format!("{before}{}{after}\n", line.trim_end())).concat()
    };
    for text in [
        format!("```{HEADER}{}```\n", BROKEN.trim_end()),
        format!("{{code}}{HEADER}{}{{code}}\n", BROKEN.trim_end()),
        format!("{HEADER}{}", BROKEN.replace("CrashLoopBackOff", "**CrashLoopBackOff**")),
        format!("┌──── Pods(shop)[1] ────┐\n{}└────┘\n", each_line("│ ", " │").replace("NAME ", "NAME↑")),
        each_line("2026-03-04T10:42:00.1234567Z ", ""),
        each_line("[10:42:00] ", ""),
        "| Name | Ready | Status | Restarts | Age |\n|---|---|---|--:|---|\n| `web-0` | 0/1 | CrashLoopBackOff | 6 | 12m |\n".into(),
        "||NAME||READY||STATUS||RESTARTS||AGE||\n|web-0|0/1|CrashLoopBackOff|6|12m|\n".into(),
        "NAME,READY,STATUS,RESTARTS,NODE,AGE\nweb-0,0/1,CrashLoopBackOff,\"6 (9s ago)\",,12m\n".into(),
        "NAME;READY;STATUS;RESTARTS;AGE\r\nweb-0;0/1;CrashLoopBackOff;6;12m\r\n".into(),
    ] {
        assert_eq!(pods(text.clone()), ["web-0 CrashLoopBackOff"], "{text}");
    }
}

#[test]
fn what_opens_a_file_does_not_decide_the_rest() {
    let yaml = serde_yaml::to_string(&crashing("web-0", 1, "Error")).unwrap();
    for line in [
        "2026-03-04T10:00:00Z served a request\n",
        "E0304 10:00:00.1 7 a.go:1] slow\n",
        "a note\n",
        "{\"level\":\"info\"}\n",
    ] {
        for count in [5, 40_000] {
            for objects in [format!("{HEADER}{BROKEN}"), yaml.clone()] {
                let filler = line.repeat(count);
                assert_eq!(pods(format!("{filler}{objects}{filler}")), ["web-0 CrashLoopBackOff"], "{count} of {line}");
            }
        }
    }
}

#[test]
fn a_long_log_in_a_transcript_keeps_its_owner_its_lines_and_its_end() {
    let served = "2026-03-04T10:00:00Z served a request for the list of orders\n".repeat(30_000);
    let text = format!(
        "$ kubectl get pods\n{HEADER}{BROKEN}$ kubectl logs web-0\n{served}write /data: no space left on device\n$ kubectl get pods\n{HEADER}{BROKEN}"
    );
    assert_eq!(columns(&paste(text)["incidents"], "subject/name evidence/0/line"), ["web-0 30005"]);
}

#[test]
fn a_log_in_a_ci_job_keeps_its_times() {
    let job = [
        "+ kubectl get pods",
        HEADER.trim_end(),
        BROKEN.trim_end(),
        "+ kubectl logs web-0",
        "write /data: no space left on device",
    ];
    let report = paste(job.map(|line| format!("2026-03-04T10:42:00.5Z {line}\n")).concat());
    assert_eq!(
        columns(&report["incidents"], "subject/name evidence/0/line evidence/0/time"),
        ["web-0 5 2026-03-04T10:42:00Z"]
    );
}

#[test]
fn the_later_output_wins() {
    let described = |state: &str, ready: &str| {
        format!(
            "$ kubectl describe pod web-0\nName: web-0\nStatus: Running\nContainers:\n  app:\n    State: {state}\n    Ready: {ready}\n"
        )
    };
    let (crashed, ran) = (described("Waiting\n      Reason: CrashLoopBackOff", "False"), described("Running", "True"));
    let get = |row: &str| format!("$ kubectl get pods\n{HEADER}{row}");
    assert_eq!(pods(crashed.clone() + &get(WELL)), ["web-0 Running"]);
    assert_eq!(pods(ran + &get(BROKEN)), ["web-0 CrashLoopBackOff"]);
    assert_eq!(
        columns(&paste(crashed + &get(BROKEN))["containers"], "container"),
        ["app"],
        "the fuller one, if they agree"
    );
    let (old, new) = (BROKEN.replace("web-0", "web-7d9f8c6b54-x2x4z"), WELL.replace("web-0", "web-5c8d7f9b64-b7k9q"));
    assert_eq!(pods(get(&old) + &get(&new)), ["web-5c8d7f9b64-b7k9q Running"]);
    assert_eq!(pods(get(&old) + &get(&WELL.replace("web-0", "db-0 "))).len(), 2, "an excerpt replaces nothing");
}

#[test]
fn neither_prose_nor_kubectls_error_is_a_pods_log() {
    for after in [
        "listening on :8080\n\nI wonder if there is no space left on device.\n",
        "Unable to connect to the server: dial tcp: lookup api.example on 192.0.2.53:53: i/o timeout\n",
    ] {
        let report = paste(format!("$ kubectl get pods\n{HEADER}{BROKEN}$ kubectl logs web-0\n{after}"));
        let of_pod: Vec<String> = columns(&report["findings"], "subject/name title")
            .into_iter()
            .filter(|row| row.starts_with("web-0"))
            .collect();
        assert_eq!(of_pod, ["web-0 A container keeps exiting"], "{after}");
    }
    let ran_kubectl =
        paste(format!("{HEADER}{BROKEN}$ kubectl logs web-0\nsyncing\nError from server (Gone): too old\n"));
    assert!(columns(&ran_kubectl["incidents"], "title")[0].contains("too old"));
}

#[test]
fn pods_of_one_name_stay_apart_where_nothing_orders_them() {
    let in_context = |context: &str, row: &str| format!("$ kubectl --context {context} get pods\n{HEADER}{row}");
    assert_eq!(
        pods(in_context("eu", BROKEN) + &in_context("us", WELL)),
        ["web-0 CrashLoopBackOff", "web-0@us Running"]
    );
    let of_cluster = |mut pod: serde_json::Value, uid: &str, version: &str| {
        pod["metadata"]["uid"] = json!(uid);
        pod["metadata"]["resourceVersion"] = json!(version);
        pod["metadata"]["creationTimestamp"] = json!("2026-03-01T00:00:00Z");
        list([pod])
    };
    for (broken, well) in [
        (format!("{HEADER}{BROKEN}"), format!("{HEADER}{WELL}")),
        (of_cluster(crashing("web-0", 1, "Error"), "a", "5"), of_cluster(healthy("web-0"), "b", "900")),
    ] {
        for (first, second) in [("a", "b"), ("b", "a")] {
            let dump = Folder::new();
            dump.write(&format!("{first}/pods"), &broken);
            dump.write(&format!("{second}/pods"), &well);
            let report = report(&[&dump.path("")]);
            assert_eq!(columns(&report["incidents"], "state subject/name"), ["active web-0"]);
            assert!(report["notes"][0].as_str().unwrap().contains(&format!("web-0@{second}")));
        }
    }
}

#[test]
fn a_manifest_that_a_program_prints_is_neither_an_object_nor_damage() {
    let line = "I0304 10:00:00.000001       1 main.go:9] writing the manifest\n";
    let manifest = r#"{"kind":"Pod","apiVersion":"v1","metadata":{"name":"etcd","uid":"1"},"status":{}}"#;
    let report = paste(format!("{line}{manifest}\n{line}{} [cut]}}\n{line}", &manifest[..60]));
    assert_eq!(report["objects"], json!([]));
    assert!(!columns(&report["gaps"], "kind").contains(&"damaged".into()));
    assert_eq!(columns(&paste(format!("{line}\nThe pod:\n\n{manifest}\n"))["objects"], "name"), ["etcd"]);
}

fn is_damaged(text: impl Into<Vec<u8>>) -> bool {
    columns(&paste(text)["gaps"], "kind").contains(&"damaged".into())
}

const OTHER: &str = "db-0    1/1     Running            0          9d\n";

#[test]
fn output_after_a_log_is_no_part_of_it() {
    let yaml = serde_yaml::to_string(&crashing("web-0", 1, "Error")).unwrap();
    for between in ["\nThese are the others:\n\n", "➜  ops git:(dev) kubectl get po\n", "❯ kgpa\n", "λ pods\n", "^C\n"]
    {
        for objects in [format!("{HEADER}{BROKEN}"), yaml.clone()] {
            let text = format!("$ kubectl logs db-0 -n data\nstarted\n{between}{objects}");
            assert_eq!(pods(text.clone()), ["web-0 CrashLoopBackOff"], "{text}");
            assert_ne!(columns(&paste(text)["containers"], "namespace"), ["data"]);
        }
    }
    for prompt in ["➜  ops git:(dev) ✗ kubectl get pods", "❯ kgp"] {
        let text = format!("$ kubectl logs db-0\nstarted\n{prompt} -n shop\n{HEADER}{BROKEN}");
        assert_eq!(columns(&paste(text)["containers"], "namespace"), ["shop"], "{prompt}");
    }
}

#[test]
fn a_table_in_a_collectors_log_gives_no_objects() {
    let dump = Folder::new();
    dump.write("namespaces/shop/core/pods.yaml", list([healthy("job-0")]));
    let log = format!("checking\n\n{HEADER}{BROKEN}[step] {HEADER}[step] {BROKEN}");
    dump.write("namespaces/shop/pods/job-0/app/app/logs/current.log", log);
    assert_eq!(columns(&report(&[&dump.path("")])["containers"], "pod"), ["job-0"]);
}

#[test]
fn a_row_that_someone_marked_is_read() {
    let row = BROKEN.trim_end();
    for text in [
        format!("Look: ```{HEADER}{OTHER}{row}``` what now?\n"),
        format!("{{noformat}}{HEADER}{OTHER}{row}{{noformat}} since noon\n"),
        format!("{HEADER}*{row}*\n{OTHER}"),
        format!("{HEADER}_{row}_\n{OTHER}"),
        format!("{HEADER}=> {row}\n{OTHER}"),
        format!("{HEADER}{OTHER}{row}   <-- this one"),
    ] {
        assert_eq!(pods(text.clone()), ["db-0 Running", "web-0 CrashLoopBackOff"], "{text}");
        assert!(!is_damaged(text.clone()), "{text}");
    }
}

#[test]
fn a_table_cut_within_a_row_is_damaged() {
    for length in "web-".len()..BROKEN.trim_end().len() {
        assert!(is_damaged(format!("{HEADER}{OTHER}{}", &BROKEN[..length])), "{}", &BROKEN[..length]);
    }
    assert_eq!(pods(format!("{HEADER}{}", &BROKEN[..BROKEN.len() - 3])), ["web-0 CrashLoopBackOff"]);
    assert!(is_damaged("NAME,READY,STATUS,RESTARTS,AGE\ndb-0,1/1,Running,0,9d\nweb-0,0/1,Cra"));
    for after in ["", "thanks", "only 1/2 of them work\n", "so, what now?\n"] {
        assert!(!is_damaged(format!("{HEADER}{OTHER}{after}")), "{after}");
    }
}

#[test]
fn a_prefix_on_every_line_comes_off() {
    let pod = crashing("web-0", 1, "Error");
    for output in [format!("{HEADER}{BROKEN}"), serde_yaml::to_string(&pod).unwrap(), format!("{pod:#}\n")] {
        for prefix in ["[ci : smoke] ", "tools-2  | ", "module.a (remote-exec): ", "Mar  4 10:00:01 host sh[7]: "] {
            let text: String = output.lines().map(|line| format!("{prefix}{line}\n")).collect();
            assert_eq!(pods(format!("started\n{text}")), ["web-0 CrashLoopBackOff"], "{text}");
        }
    }
    let (header, row) = (HEADER.trim_end(), BROKEN.trim_end());
    let ansible = format!("ok: [a] => {{\n  \"lines\": [\n    \"{header}\",\n    \"{row}\"\n  ]\n}}\n");
    assert_eq!(pods(ansible), ["web-0 CrashLoopBackOff"]);
    let quoted: String =
        serde_yaml::to_string(&pod).unwrap().lines().map(|line| format!("    \"{line}\",\n")).collect();
    assert_eq!(pods(format!("ok: [a] => {{\n  \"lines\": [\n{quoted}  ]\n}}\n")), ["web-0 CrashLoopBackOff"]);
    assert_eq!(pods(format!("a | {HEADER}a | {OTHER}b | hello\na | {BROKEN}")).len(), 2, "another service broke in");
}

#[test]
fn a_spreadsheets_table_may_have_any_order_and_odd_cells() {
    for text in [
        "AGE,STATUS,READY,NAME\n12m,CrashLoopBackOff,0/1,web-0\n",
        "NAME,READY,STATUS,RESTARTS,AGE,\nweb-0,0/1,CrashLoopBackOff,6,12m,\n",
        "NAME,,READY,STATUS,RESTARTS,AGE\nweb-0,,0/1,CrashLoopBackOff,6,12m,\n",
        "NAME,READY,STATUS,RESTARTS,AGE\nÜber pod,1/1,Running,0,9d\nweb-0,0/1,CrashLoopBackOff,6,12m\n",
        "NAME,READY,STATUS,RESTARTS,AGE\n,1/1,Running,0,9d\nweb-0,0/1,CrashLoopBackOff,6,12m\n",
        "NAME,READY,STATUS,RESTARTS,AGE\n\"a\nb\",1/1,Running,0,9d\nweb-0,0/1,CrashLoopBackOff,6,12m\n",
    ] {
        let dump = Folder::new();
        let found = columns(&report(&[&dump.write("pods.csv", text)])["containers"], "pod pod_status");
        assert!(found.contains(&"web-0 CrashLoopBackOff".into()), "{text}");
    }
}

#[test]
fn a_log_with_non_breaking_spaces_keeps_its_match() {
    let log = "2026-03-04T10:00:00Z write /data: no space left on device\n";
    let expected = causes(&paste(log));
    assert_eq!(expected.len(), 1);
    assert_eq!(causes(&paste(log.replace(' ', "\u{a0}"))), expected);
}

#[test]
fn a_table_that_a_container_may_have_printed_hides_no_failure() {
    for between in ["", "\n"] {
        let text =
            format!("$ kubectl get pods\n{HEADER}{BROKEN}$ kubectl logs job-0\nchecking\n{between}{HEADER}{WELL}");
        assert_eq!(columns(&paste(text)["incidents"], "state subject/name"), ["active web-0"]);
    }
}
