//! `kubopsy logs`.

use serde_json::{Value, json};

use crate::support::*;

fn path(pod: &str, file: &str) -> String {
    format!("namespaces/shop/pods/{pod}/app/app/logs/{file}")
}

/// Lines as a runtime stamps them, each at its second after 10:00.
fn stamped(lines: &[(f64, &str)]) -> String {
    lines.iter().map(|(second, text)| format!("2026-03-04T10:00:{second:012.9}Z {text}\n")).collect()
}

#[track_caller]
fn logs(args: &str, dump: &str) -> Vec<String> {
    let args: Vec<&str> = ["logs", "-d", dump].into_iter().chain(args.split_whitespace()).collect();
    let done = run(&args);
    assert_eq!(done.code, 0, "{}", done.err);
    done.out.lines().map(String::from).collect()
}

fn two_pods() -> Folder {
    let folder = Folder::new();
    let mut till = healthy("till-0");
    till["metadata"]["labels"] = json!({"app": "till"});
    till["spec"]["nodeName"] = json!("node-b");
    folder.write("namespaces/shop/core/pods.yaml", list([till, healthy("ledger-0")]));
    let trace =
        [(1.0, "ERROR no ledger"), (1.1, "a.BException: b"), (1.3, "\tat a.B.c(B.java:1)"), (5.0, "INFO again")];
    folder.write(&path("till-0", "current.log"), stamped(&trace));
    folder.write(&path("ledger-0", "previous.log"), stamped(&[(0.5, "FATAL disk gone")]));
    folder.write(&path("ledger-0", "current.log"), stamped(&[(1.2, "up"), (9.0, "ready")]));
    folder.write("timestamp", "2026-03-04 10:42:00\n");
    folder
}

#[test]
fn logs_merge_by_time_and_a_trace_stays_whole() {
    let wanted = [
        "ledger-0(previous) FATAL disk gone",
        "till-0 ERROR no ledger",
        "till-0 a.BException: b",
        "till-0 \tat a.B.c(B.java:1)",
        "ledger-0 up",
        "till-0 INFO again",
        "ledger-0 ready",
    ];
    assert_eq!(logs("-A", &two_pods().path("")), wanted);
}

#[test]
fn each_filter_narrows_them() {
    let folder = two_pods();
    let logs = |args| logs(args, &folder.path(""));
    assert_eq!(logs("ledger"), ["up", "ready"]);
    assert_eq!(logs("ledger-0 -p --timestamps"), ["2026-03-04T10:00:00.500000000Z FATAL disk gone"]);
    assert_eq!([logs("-l app=till --tail 1"), logs("--node node-b --tail 1")], [["INFO again"]; 2]);
    assert_eq!(logs("--since 10:00:05 --until 10:00:08"), ["till-0 INFO again"]);
    assert_eq!(
        [logs("till-0 --level error").len(), logs("--grep BExc").len(), logs("--grep BExc --records").len()],
        [3, 1, 3]
    );
}

#[test]
fn a_time_of_day_narrows_a_report_too() {
    assert_eq!(report(&[SHOP, "--since", "10:05"])["scope"]["since"], "2026-03-04T10:05:00Z");
}

#[test]
fn a_log_that_is_stored_twice_shows_once_but_a_repeated_line_stays() {
    let folder = Folder::new();
    let lines = [(1.0, "start"), (2.0, "retry"), (2.0, "retry"), (3.0, "end")];
    folder.write(&path("web-0", "current.log"), stamped(&lines[1..]));
    folder.write(&path("web-0", "current.insecure.log"), stamped(&lines[..3]));
    let texts: Vec<String> = logs("-A", &folder.path("")).iter().map(|line| line.replace("app ", "")).collect();
    assert_eq!(texts, ["start", "retry", "retry", "end"]);
}

#[test]
fn a_journal_of_several_nodes_is_parted_by_host() {
    let folder = Folder::new();
    let journal = "Mar 04 10:00:01.000001 node-a kubelet[7]: one\nMar 04 10:00:02.000001 node-b kubelet[7]: two\n";
    folder.write("host_service_logs/workers/kubelet_service.log", journal);
    folder.write("namespaces/shop/core/pods.yaml", list([healthy("web-0")]));
    assert_eq!(logs("node/node-a", &folder.path("")), [journal.lines().next().unwrap()]);
}

/// Far longer than any one read, with traces that fall across the ends of reads.
fn long_log() -> String {
    let line = |n: usize| {
        let text =
            if n % 7 < 3 { format!("\tat a.B.c(B.java:{n})") } else { format!("step {n} {}", "x ".repeat(n % 90)) };
        format!("2026-03-04T10:{:02}:{:02}.{:03}000001Z {text}\n", n / 60_000, n / 1000 % 60, n % 1000)
    };
    (3..20_003).map(line).collect()
}

#[test]
fn every_form_of_a_long_log_gives_the_same_lines() {
    let (folder, text, inner) = (Folder::new(), long_log(), path("web-0", "current.log"));
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marker = "logs for container app of pod shop/web-0 ====";
    let forms = [
        folder.write(&format!("plain/{inner}"), &text),
        folder.write(&format!("crlf/{inner}"), text.replace('\n', "\r\n")),
        folder.write(&format!("holed/{inner}"), "\0".repeat(600_000) + &text),
        folder.write(&format!("utf16/{inner}"), utf16),
        folder.write("a.tar.gz", gzip(&tar(&inner, text.as_bytes()))),
        folder.write("a.zip", zip(&inner, text.as_bytes())),
        folder.write("loose.log", &text),
        folder.write("stream.txt", format!("==== START {marker}\n{text}==== END {marker}\n")),
        folder.write("transcript.txt", format!("$ kubectl logs web-0 -n shop\n{text}")),
    ];
    let wanted: Vec<&str> = text.lines().collect();
    for dump in &forms {
        assert!(logs("--timestamps", dump) == wanted, "{dump}");
        assert!(logs("--timestamps --tail 9000", dump) == wanted[11_000..], "{dump}");
    }
    assert!(run_with(&["logs", "--timestamps", "-d", "-"], text.as_bytes()).out == text);
    let last: Value = serde_json::from_str(&logs("--tail 1 -o json", &forms[7])[0]).unwrap();
    assert_eq!((&last["line"], &last["pod"], &last["container"]), (&json!(20_001), &json!("web-0"), &json!("app")));
}

#[test]
fn a_table_or_a_document_in_a_log_is_printed_like_any_line() {
    let text = "starting\nNAME    READY   STATUS    RESTARTS   AGE\nweb-0   1/1     Running   0          9m\n{\n  \"a\": 1\n}\ndone\n";
    let folder = Folder::new();
    folder.write("yamls/namespaced/shop/v1/pods.yaml", list([healthy("web-0")]));
    folder.write("logs/shop/web-0/app.log", text);
    assert_eq!(logs("web-0", &folder.path("")), text.lines().collect::<Vec<_>>());
}

#[test]
fn secrets_are_masked_and_cannot_be_searched_for() {
    let folder = Folder::new();
    let secret = json!({"kind": "Secret", "metadata": {"name": "db", "uid": "1"}, "data": {"dsn": "aGVyb244a2F5YWs="}});
    folder.write("namespaces/shop/core/secrets.yaml", list([secret]));
    let lines = [
        (1.0, "token: |"),
        (1.0, "  otter5canoe"),
        (3.0, "said heron8kayak \x1b]0;x\x07"),
        (5.0, "password=otter5canoe"),
    ];
    folder.write(&path("web-0", "current.log"), stamped(&lines));
    let logs = |args| logs(args, &folder.path(""));
    assert_eq!(logs("web-0"), ["token: |", "  ***", "said *** \u{fffd}]0;x\u{fffd}", "password=***"]);
    assert_eq!(logs("web-0 --tail 3")[0], "  ***");
    assert!(logs("--grep otter5|heron8").is_empty());
    assert_eq!(logs(r"--grep password=o|=\*"), logs(r"--grep password=x|=\*"));
}

#[test]
fn a_time_before_each_line_does_not_hide_what_the_line_above_shows() {
    for prefix in ["2026-03-04T10:00:00Z", "Mar 04 10:00:00 node-a setup[7]:"] {
        let lines = ["- name: DB_PASSWORD", "  value: otter5canoe", "The admin password is:", "heron8kayak"];
        let text = lines.map(|line| format!("{prefix} {line}\n")).concat();
        let shown = run_with(&["logs", "-d", "-"], text).out;
        assert!(shown.matches(prefix).count() == 4 && shown.matches("***").count() == 2, "{shown}");
    }
}

#[test]
fn dockers_parts_are_joined_however_small_the_reads() {
    let part =
        |text: &str| json!({"log": text, "stream": "stdout", "time": "2026-03-04T10:00:00.1Z"}).to_string() + "\n";
    let long = "word ".repeat(3000);
    let text = [part(&long), part(&long), part("end\n"), part("next\n")].concat();
    let folder = Folder::new();
    let shown = logs("", &folder.write("shop_web-0_0a1b/app/0.log", text));
    assert!(shown == [format!("{long}{long}end"), "next".to_owned()]);
}

#[test]
fn a_search_of_long_logs_gives_the_lines_that_the_whole_listing_holds() {
    let folder = Folder::new();
    // Lines of two logs at one instant may come in either order, so these are never level.
    for (pod, gap, lag) in [("till-0", 4999, 0.0), ("ledger-0", 1, 0.0005)] {
        let line = |n: u32| {
            let said = if n.is_multiple_of(gap) { "ERROR page torn" } else { "INFO page written" };
            stamped(&[(f64::from(n) / 1000.0 + lag, &format!("{said}: {n}"))])
        };
        folder.write(&path(pod, "current.log"), (1..12_000).map(line).collect::<String>());
    }
    let logs = |args| logs(args, &folder.path(""));
    let mut torn = logs("");
    torn.retain(|line| line.contains("torn"));
    assert_eq!(torn.len(), 12_001);
    assert!(logs("--grep torn") == torn && logs("--level error") == torn);
}
