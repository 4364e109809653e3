//! Reports are complete, inert and free of secrets.

use serde_json::json;

use crate::support::*;

const TABLES: [&str; 6] = ["incidents", "findings", "containers", "conditions", "timeline", "objects"];

/// Each output by its name.
fn outputs(args: &[&str]) -> Vec<(&'static str, String)> {
    let formats = ["summary", "markdown", "html", "json", "junit", "prometheus"]
        .map(|format| (format, run(&[args, &["-o", format]].concat()).out));
    formats.into_iter().chain(TABLES.map(|table| (table, run(&[args, &["--table", table]].concat()).out))).collect()
}

/// A crashed pod whose log and conditions say this, and a rule that quotes it.
fn saying(dump: &Folder, text: &str) -> [String; 3] {
    let mut pod = crashing("web", -1, "Error");
    pod["status"]["conditions"] =
        json!([{"type": "Ready", "status": "False", "message": text, "lastTransitionTime": "2026-03-04T10:00:00Z"}]);
    dump.write("d/pod.json", pod.to_string());
    dump.write("d/namespaces/shop/pods/web/app/app/logs/previous.log", format!("fatal {text}\n"));
    [dump.path("d"), "--rules".into(), dump.rule("^fatal (?P<rest>.*?)(?P<end>.{8})$", "{{ rest }} and {{ end }}")]
}

#[test]
fn no_output_holds_a_secret() {
    let dump = Folder::new();
    let args = saying(&dump, "dial postgres://app:hidden-one@db:5432 with token=hiddentwo");
    let args = args.each_ref().map(String::as_str);
    let shown = ("show", run(&["show", "pod/web", args[0]]).out);
    for (name, text) in outputs(&args).into_iter().chain([shown]) {
        assert!(!text.is_empty() && !text.contains("hidden-one") && !text.contains("iddentwo"), "{name}: {text}");
    }
    assert!(report(&args).to_string().contains("app:***@db:5432"));
}

#[test]
fn text_from_a_dump_stays_text() {
    let dump = Folder::new();
    let args = saying(&dump, "=1+1 <b>x</b> [a](http://b) | `c` @all \x1b]0;t\x07 {{ 7*7 }} the end.");
    for (name, text) in outputs(&args.each_ref().map(String::as_str)) {
        assert!(!text.contains(['\x1b', '\x07']) && !text.contains(" 49 "), "{name}");
        match name {
            "markdown" => assert!(text.contains(r"web: =1+1 \<b\>x\</b\> \[a\](http\://b) \| \`c\` \@all"), "{text}"),
            "findings" | "incidents" | "conditions" => {
                assert!(text.contains(",'=1+1") && !text.contains(",=1"), "{text}")
            }
            "containers" => assert!(text.contains(",Error,-1,"), "{text}"),
            "html" | "junit" => assert!(!text.contains("<b>x")),
            _ => {}
        }
    }
}

#[test]
fn csv_columns_are_the_json_fields() {
    let report = report(&[SHOP]);
    for table in TABLES {
        let text = run(&[SHOP, "-o", "csv", "--table", table]).out;
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let header = reader.headers().unwrap().clone();
        let records: Vec<_> = reader.records().map(Result::unwrap).collect();
        assert_eq!(records.len(), report[table].as_array().unwrap().len());
        for (field, value) in report[table][0].as_object().unwrap() {
            let column = header
                .iter()
                .position(|name| name == field)
                .or(header.iter().position(|name| name.starts_with(&format!("{field}_"))));
            let cell = &records[0][column.unwrap_or_else(|| panic!("{table} lacks {field}"))];
            assert!(
                value.as_str().is_none_or(|text| text == cell) && (!value.is_null() || cell.is_empty()),
                "{table}.{field}"
            );
        }
    }
}

#[test]
fn anonymizing_is_consistent_and_changes_no_conclusion() {
    for (name, text) in outputs(&[SHOP, "--anonymize"]) {
        assert!(!["node-b", "192.0.2.", "registry.example"].iter().any(|word| text.contains(word)), "{name}");
    }
    let hidden = report(&[SHOP, "--anonymize"]);
    assert_eq!(
        columns(&hidden["incidents"], "rule fingerprint"),
        columns(&report(&[SHOP])["incidents"], "rule fingerprint")
    );
    assert_eq!(hidden["incidents"][0]["subject"]["name"], hidden["containers"][2]["node"]);
}

#[test]
fn a_post_mortem_of_a_large_outage_fits_in_a_ticket() {
    let pods = (0..900).map(|number| {
        let mut pod = crashing(&format!("{}-{number}", "long-name".repeat(20)), 1, "Error");
        pod["status"]["containerStatuses"][0]["lastState"]["terminated"]["message"] = json!("it_broke* ".repeat(200));
        pod
    });
    let dump = list(pods);
    let text = run_with(&["-", "-o", "markdown"], dump.clone()).out;
    assert!(text.len() <= 65_536 && text.contains("890 more like these are in `incidents.csv`"), "{}", text.len());
    let screen = run_with(&["-"], dump).out;
    assert!(screen.lines().count() <= 44 && screen.lines().all(|line| line.chars().count() <= 120), "{screen}");
}

#[test]
fn machines_get_failures_and_gauges() {
    assert_eq!(run(&[SHOP, "-o", "junit"]).out.matches("<failure ").count(), 4);
    assert!(
        run(&[SHOP, "-o", "prometheus"]).out.contains("kubopsy_incidents{severity=\"error\",state=\"active\"} 4\n")
    );
    assert!(
        run(&[SHOP, "--template", "examples/chat.txt"])
            .out
            .starts_with("4 active incidents at 2026-03-04 10:42:00 UTC\n• ERROR Node node-b")
    );
}

#[test]
fn show_gives_one_object() {
    let text = run(&["show", "pod/reports", SHOP]).out;
    assert!(
        ["CrashLoopBackOff", "killed for lack of memory", "loaded 1840000 rows"].iter().all(|word| text.contains(word))
            && !text.contains("orders"),
        "{text}"
    );
    let ambiguous = run(&["show", "pod/orders", SHOP]);
    assert!(ambiguous.code == 2 && ambiguous.err.contains("orders-8d5c7b6f49-t9cfw"));
}
