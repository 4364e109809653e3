//! The user's own rules.

use crate::support::*;

#[test]
fn every_builtin_example_holds_and_a_wrong_one_fails() {
    let all = run(&["rules", "test", "--rules", "examples/rules.yaml"]);
    assert_eq!(all.code, 0, "{}", all.out);
    let wrong = Folder::new();
    let file = wrong.write(
        "r.yaml",
        "rules:\n- {id: a, title: A, severity: info, match: {in: log, regex: apple}, examples: {quiet: [an apple]}}",
    );
    let failed = run(&["rules", "test", "--no-builtin-rules", "--rules", &file]);
    assert!(failed.code == 1 && failed.out.contains("rule `a`, `quiet` example 1: it fired"), "{}", failed.out);
}

#[test]
fn a_bad_rule_names_its_file_rule_and_field() {
    let folder = Folder::new();
    for (fields, message) in [
        ("title: T, match: {in: [log], regex: '('}", "field `match.regex`"),
        ("title: T, match: {in: [logs], regex: a}", "did you mean `log`?"),
        ("title: '{{ hots }}', match: {in: [log], regex: '(?P<host>a)'}", "did you mean `host`?"),
        ("title: T, when: restarts_count > 3", "field `when`: `restarts_count` is unknown"),
        ("title: T, check: container-dead", "field `check`"),
        ("title: T, when: ready, replaces: [oom-kiled]", "did you mean `oom-killed`?"),
    ] {
        let run = run(&[
            SHOP,
            "--rules",
            &folder.write("mine.yaml", format!("rules:\n- {{id: mine, severity: info, {fields}}}")),
        ]);
        assert!(
            run.code == 2 && run.err.contains("mine.yaml: rule `mine`") && run.err.contains(message),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_rule_file_may_come_from_windows() {
    let (folder, text) =
        (Folder::new(), include_str!("../../examples/rules.yaml").replace('\n', "\r\n").replace("warning", "Warning"));
    folder.write(
        "rules/MINE.YML",
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
    assert!(
        causes(&report(&[SHOP, "--rules", &folder.path("rules")]))
            .contains(&"active queue-lost web-6c7b8d5f94-r5tqx".to_owned())
    );
}

#[test]
fn capture_sets_are_capped_and_counts_stay_exact_across_blocks() {
    let dump = Folder::new();
    let log: String =
        (0..60_000).map(|line| format!("2026-03-04T10:00:00Z lost queue{:03} for good\n", line % 200)).collect();
    let file = dump.write("namespaces/shop/pods/web/app/app/logs/current.log", log);
    let report =
        report(&[&file, "--no-builtin-rules", "--rules", &dump.rule(r"^lost (?P<queue>\w+)", "Lost {{ queue }}")]);
    let rows = columns(&report["findings"], "title count evidence/0/line evidence/1/line");
    assert_eq!(rows.len(), 51);
    assert!(
        rows.contains(&"Lost queue007 300 8 59808".to_owned())
            && rows.contains(&"Lost (others) 45000 51 60000".to_owned()),
        "{rows:?}"
    );
}

#[test]
fn a_rule_can_read_any_field_of_any_kind() {
    let folder = Folder::new();
    let rules = folder.write("r.yaml", "rules:
- {id: by-path, title: 'Sink {{ host }}', severity: info, match: {in: [object.spec.sinks.url], regex: '^http://(?P<host>.*)'}}
- {id: by-when, title: '{{ name }} keeps {{ object.spec.days }} days', severity: info, kinds: [Pipeline], when: object.spec.days < 7}");
    let object = "apiVersion: example.com/v1\nkind: Pipeline\nmetadata: {name: logs}\nspec: {days: 2, sinks: [{url: 'https://a'}, {url: 'http://b'}]}\n";
    assert_eq!(
        columns(&run_with(&["-", "-o", "json", "--rules", &rules], object).json()["findings"], "title"),
        ["Sink b", "logs keeps 2 days"]
    );
}

#[test]
fn a_users_cause_absorbs_the_symptom_but_never_hides_a_worse_fault() {
    let dump = Folder::new();
    dump.write("d/web.log", "licence has expired\n");
    let rule = dump.rule("licence has expired", "Licence");
    dump.write("d/pod.json", crashing("web", 1, "Error").to_string());
    assert_eq!(causes(&report(&[&dump.path("d"), "--rules", &rule])), ["active own web"]);
    dump.write("d/pod.json", crashing("web", 137, "OOMKilled").to_string());
    assert_eq!(causes(&report(&[&dump.path("d"), "--rules", &rule])), ["active oom-killed web", "active own web"]);
}
