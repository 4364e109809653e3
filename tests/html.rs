//! The HTML pages: inert, self-contained, bounded in size, and true to the report.

use base64::prelude::*;
use kubopsy::{Format, Input, Options, Report, RuleSet};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn killed_pod(name: &str, node: &str, at: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "shop"},
        "spec": {"nodeName": node, "containers": [{"name": "app", "image": "app:1"}]},
        "status": {"phase": "Running", "containerStatuses": [{
            "name": "app", "ready": false, "restartCount": 7, "state": {"waiting": {"reason": "CrashLoopBackOff"}},
            "lastState": {"terminated": {"exitCode": 137, "reason": "OOMKilled", "finishedAt": at}},
        }]},
    })
}

fn list(items: &[Value]) -> Vec<u8> {
    json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string().into_bytes()
}

fn analyze(items: &[Value]) -> Report {
    let input = Input::Bytes { name: "pods.json".into(), bytes: list(items).into() };
    kubopsy::analyze(&[input], &RuleSet::builtin(), &Options::default()).unwrap()
}

fn html(report: &Report) -> String {
    written(report, Format::Html)
}

fn written(report: &Report, format: Format) -> String {
    let mut text = Vec::new();
    report.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).unwrap_or_else(|| panic!("no {start}")).0
}

fn assert_only_own_script_runs(page: &str) {
    // A browser hashes the script after it has turned CRLF into LF.
    let script = between(page, r#"<script type="module">"#, "</script>").replace("\r\n", "\n");
    let hash = BASE64_STANDARD.encode(Sha256::digest(script));
    let policy = between(page, r#""Content-Security-Policy" content=""#, "\"");
    let allowed = between(policy, "default-src 'none'; script-src ", ";");
    assert!(allowed.contains(&format!("'sha256-{hash}'")), "head.html needs {hash}");
    assert!(allowed.split(' ').all(|source| source.starts_with("'sha256-")), "{allowed}");
    let data = page.matches(r#"<script type="application/json""#).count();
    assert_eq!(page.matches("<script").count() - data, 1);
    for load in [" src=", "<link", "url(", "@import"] {
        assert!(!page.contains(load), "{load}");
    }
}

/// What the page's script searches.
fn data(page: &str) -> Value {
    serde_json::from_str(between(page, r#"id="data">"#, "</script>")).unwrap()
}

#[test]
fn the_conclusion_comes_first_and_the_page_stands_alone() {
    let pods = [killed_pod("web", "worker-1", "2026-03-04T10:00:00Z")];
    let page = html(&analyze(&pods));
    assert_only_own_script_runs(&page);
    assert_eq!(between(&page, "<h1>", "</h1>"), "1 active incident");
    assert!(between(&page, "</h1>", "<h2>").contains("OOM-killed"));
    assert!(page.contains("pods.json:1") && page.contains("not a full history"));
    assert_eq!(page, html(&analyze(&pods)));
}

#[test]
fn text_from_the_dump_stays_text() {
    let hostile = r#""></script><blink x='{{ 191*7 }}'>`<blink>`"#;
    let mut pod = killed_pod(hostile, hostile, "2026-03-04T10:00:00Z");
    pod["status"]["conditions"] = json!([{"type": "Ready", "status": "False", "reason": hostile, "message": hostile,
        "lastTransitionTime": "2026-03-04T10:00:00Z"}]);
    let mut report = analyze(&[pod]);
    report.incidents[0].remedy = Some(hostile.into());
    report.incidents[0].evidence[0].before.push(hostile.into());
    let page = html(&report);
    assert!(page.contains("&lt;blink") && !page.contains("<blink") && !page.contains("1337"));
    assert!(data(&page)["strings"].as_array().unwrap().contains(&json!(hostile)));
}

#[test]
fn evidence_stands_in_its_context_and_new_incidents_are_marked() {
    let mut report = analyze(&[killed_pod("web", "worker-1", "2026-03-04T10:00:00Z")]);
    assert!(!html(&report).contains(r#"class="new""#));
    report.incidents[0].new = Some(true);
    let quoted = &mut report.incidents[0].evidence[0];
    quoted.quoted = true;
    quoted.matched = Some("w".into());
    (quoted.before, quoted.text, quoted.after) = (vec!["one".into()], "two".into(), vec!["three".into()]);
    let page = html(&report);
    assert!(page.contains("<span>one</span><samp class=\"cited\">t<mark>w</mark>o</samp><span>three</span>"));
    assert!(page.contains(r#"class="new""#));
}

#[test]
fn only_the_dumps_own_words_are_styled_as_a_quotation() {
    let mut report = analyze(&[killed_pod("web", "worker-1", "2026-03-04T10:00:00Z")]);
    report.incidents[0].evidence.truncate(1);
    let item = &mut report.incidents[0].evidence[0];
    (item.text, item.note, item.quoted) = ("it ran out".into(), Some("5m ago".into()), true);
    let forms = [
        (Format::Summary, "evidence  it ran out\n", "in short  it ran out\n"),
        (Format::Markdown, "(5m ago): `it ran out`\n", "(5m ago), in short: it ran out\n"),
        (Format::Html, ">it ran out</samp>", "In short:</span> it ran out</div>"),
        (Format::Junit, "(5m ago): it ran out", "(5m ago), in short: it ran out"),
    ];
    for quoted in [true, false] {
        report.incidents[0].evidence[0].quoted = quoted;
        for (format, quotation, paraphrase) in forms {
            let text = written(&report, format);
            assert_eq!((text.contains(quotation), text.contains(paraphrase)), (quoted, !quoted), "{format:?}");
            assert!(text.contains("5m ago"), "{format:?}");
        }
    }
}

#[test]
fn shortening_never_cuts_out_the_match() {
    let mut report = analyze(&[killed_pod("web", "worker-1", "2026-03-04T10:00:00Z")]);
    let item = &mut report.incidents[0].evidence[0];
    item.text = format!("{0}ECONNREFUSED {0}", "word ".repeat(150)).into();
    item.matched = Some("ECONNREFUSED".into());
    for format in [Format::Summary, Format::Markdown, Format::Html, Format::Junit] {
        assert!(written(&report, format).contains("ECONNREFUSED"), "{format:?}");
    }
}

#[test]
fn an_old_exit_does_not_flatten_a_wave() {
    let wave = (0..6).map(|at| killed_pod(&format!("web-{at}"), "worker-1", &format!("2026-03-04T10:0{at}:00Z")));
    let pods: Vec<Value> = wave.chain([killed_pod("old", "worker-2", "2025-09-01T00:00:00Z")]).collect();
    let page = html(&analyze(&pods));
    let lane = between(&page, "Moments of worker-1", "</svg>");
    let places: Vec<f64> =
        lane.split("<circle").skip(1).map(|mark| between(mark, "cx=\"", "%").parse().unwrap()).collect();
    assert!(places.len() == 6 && places[5] - places[0] > 60.0, "{places:?}");
    assert!(between(&page, "Moments of worker-2", "</svg>").contains("2025-09-01"));
}

#[test]
fn every_pod_can_be_looked_up_and_the_trouble_comes_first() {
    let healthy = (0..600).map(|at| {
        let mut pod = killed_pod(&format!("fine-{at}"), "worker-1", "");
        pod["status"]["containerStatuses"] = json!([{"name": "app", "ready": true, "state": {"running": {}}}]);
        pod
    });
    let pods: Vec<Value> = healthy.chain([killed_pod("zebra", "worker-1", "2026-03-04T10:00:00Z")]).collect();
    let page = html(&analyze(&pods));
    let data = data(&page);
    let pods = data["pods"].as_array().unwrap();
    let name_of_first = pods[0][1].as_u64().unwrap() as usize;
    assert_eq!((pods.len(), &data["strings"][name_of_first]), (601, &json!("zebra")));
}

#[test]
fn a_restart_between_two_captures_is_one_exit() {
    let mut before = killed_pod("web", "worker-1", "2026-03-04T09:00:00Z");
    let mut after = killed_pod("web", "worker-1", "2026-03-04T10:00:00Z");
    before["metadata"]["resourceVersion"] = json!("1");
    after["metadata"]["resourceVersion"] = json!("2");
    after["status"]["containerStatuses"][0]["restartCount"] = json!(8);
    let page = html(&analyze(&[before, after]));
    assert!(page.contains("<b>All exits</b> <small>tallest bar: 1<"));
}

#[test]
fn a_dump_without_times_or_trouble_has_a_page() {
    let page = html(&analyze(&[json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}})]));
    assert!(page.contains("No active incidents") && page.contains("dates no sign of trouble"));
}

#[test]
fn the_fleet_page_links_to_each_report() {
    let folder = tempfile::tempdir().unwrap();
    let (bundles, out) = (folder.path().join("bundles"), folder.path().join("out"));
    std::fs::create_dir_all(bundles.join("eu #1")).unwrap();
    let pods = list(&[killed_pod("web", "worker-1", "2026-03-04T10:00:00Z")]);
    std::fs::write(bundles.join("eu #1/pods.json"), pods).unwrap();
    assert_cmd::cargo::cargo_bin_cmd!("kubopsy")
        .arg("fleet")
        .arg(&bundles)
        .arg("--out-dir")
        .arg(&out)
        .output()
        .unwrap();
    let page = std::fs::read_to_string(out.join("fleet.html")).unwrap();
    assert_only_own_script_runs(&page);
    assert_eq!(page.matches(r#"href="./eu%20%231/report.html""#).count(), 1);
    let place = between(&page, "/report.html#", "\"");
    let report = std::fs::read_to_string(out.join("eu #1/report.html")).unwrap();
    assert!(report.contains(&format!(r#"id="{place}""#)) && report.contains(r#"href="../fleet.html""#));
}
