//! Records, sequences, versions and links in the user's rules, and what is said of mistakes in them.

use serde_json::json;

use crate::support::*;

fn rule_file(folder: &Folder, fields: &str) -> String {
    folder.write("mine.yaml", format!("rules:\n- {{id: mine, severity: error, {fields}}}"))
}

fn at(second: usize) -> String {
    format!("2026-03-04T{:02}:{:02}:{:02}Z", second / 3600, second / 60 % 60, second % 60)
}

#[test]
fn every_recipe_in_the_manual_holds() {
    let manual = std::fs::read_to_string("docs/rules.md").unwrap();
    let recipes: Vec<&str> = manual
        .split("```yaml\n")
        .skip(1)
        .map(|block| block.split("```").next().unwrap())
        .filter(|block| block.starts_with("rules:"))
        .collect();
    assert!(recipes.len() >= 6);
    for recipe in recipes {
        let folder = Folder::new();
        let tested = run(&["rules", "test", "--no-builtin-rules", &folder.write("recipe.yaml", recipe)]);
        assert!(tested.code == 0 && !tested.out.contains("no example"), "{recipe}\n{}{}", tested.out, tested.err);
    }
}

#[test]
fn records_and_sequences_are_counted_exactly_across_blocks_and_threads() {
    let folder = Folder::new();
    let frames = "\tat com.example.books.Ledger.open(Ledger.java:100)\n".repeat(40);
    let record = |n| {
        format!(
            "{} ERROR request {n} failed\na.BException: b\n{frames}Caused by: a.NoLedger\n{} INFO retry {n}\n",
            at(n),
            at(n + 2)
        )
    };
    let log: String = (0..900).map(record).collect();
    folder.write("dump/namespaces/shop/pods/web/app/app/logs/current.log", &log);
    folder.write("dump/namespaces/shop/pods/web/app/app/logs/previous.log", &log);
    let trace = r"in: record, regex: '(?s)request (?P<id>\d+) failed.*NoLedger'";
    let sequence =
        format!(r"sequence: {{by: pod, within: 5s, steps: [{{{trace}}}, {{in: log, regex: 'retry (?P<id>\d+)'}}]}}");
    for fields in [format!("match: {{{trace}}}"), sequence] {
        let file = rule_file(&folder, &format!("title: T, {fields}"));
        let with_threads = |count| report(&[&folder.path("dump"), "--no-builtin-rules", "--rules", &file, "-j", count]);
        let alone = with_threads("1");
        let total: u64 = alone["findings"].as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap()).sum();
        assert_eq!((total, &alone), (900, &with_threads("4")), "{fields}");
        let quoted = &alone["findings"][0]["evidence"][0];
        assert_eq!(log.lines().nth(quoted["line"].as_u64().unwrap() as usize - 1), Some("Caused by: a.NoLedger"));
    }
}

#[test]
fn a_mistake_is_told_with_its_rule_and_field_and_the_run_goes_on() {
    let folder = Folder::new();
    for (fields, message) in [
        ("kinds: [Pods], when: 'true'", "field `kinds`: `Pods` is no kind; did you mean `Pod`?"),
        (
            "kinds: [Deploymnet], when: 'true'",
            "field `kinds`: the dump has no `Deploymnet`; did you mean `Deployment`?",
        ),
        (
            "when: object.metadata.lables.app",
            "field `when`: in `object.metadata`, `lables` is unknown; did you mean `labels`?",
        ),
        ("match: {in: object.spec.contianers.image, regex: a}", "did you mean `containers`?"),
        ("when: \"name.startswith('w')\"", "write `x is startingwith('a')`"),
        (r"match: {in: log, regex: 'a\nb'}", "field `match.regex`: it needs a line break"),
        (
            "when: ready, remedy: '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}'",
            "ran too long",
        ),
    ] {
        let run = run(&[SHOP, "--rules", &rule_file(&folder, &format!("title: T, {fields}"))]);
        assert!(run.code == 0 && run.err.contains("rule `mine`") && run.err.contains(message), "{fields}: {}", run.err);
    }
}

#[test]
fn a_wrong_rule_is_refused() {
    let folder = Folder::new();
    let sequence = |within: &str, steps: &str| format!("sequence: {{by: pod, within: {within}, steps: [{steps}]}}");
    for (fields, message) in [
        ("when: name | lowr".to_owned(), "field `when`: unknown filter"),
        ("when: cluster.kubernets".to_owned(), "did you mean `kubernetes`?"),
        ("when: \"cluster.openshift < '4.8.2'\"".to_owned(), "is version("),
        ("when: \"false and image is version('~1')\"".to_owned(), "not a range of versions"),
        ("when: ready, links: ['javascript:alert(1)']".to_owned(), "field `links`"),
        (sequence("soon", "{in: log, regex: a}, {in: log, regex: b}"), "field `sequence.within`"),
        (sequence("1m", "{in: log, regex: a, absent: true}, {in: log, regex: b}"), "only the last step"),
        (sequence("1m", "{in: log, regex: a}, {in: logs, regex: b}"), "step 2, `in`: `logs` is unknown"),
    ] {
        let run = run(&[SHOP, "--rules", &rule_file(&folder, &format!("title: T, {fields}"))]);
        assert!(run.code == 2 && run.err.contains(message), "{fields}: {}", run.err);
    }
}

#[test]
fn an_example_that_a_condition_keeps_from_firing_fails() {
    let folder = Folder::new();
    for (fields, message) in [
        ("when: namespace == 'shop', match: {in: log, regex: apple}", "dropped by `when`, where namespace is none"),
        ("kinds: [Service], match: {in: log, regex: apple}", "dropped by `kinds`"),
        ("match: {in: log, regex: apple, min_count: 2}", "dropped by `min_count`"),
    ] {
        let file = rule_file(&folder, &format!("title: T, {fields}, examples: {{fires: [apple]}}"));
        let tested = run(&["rules", "test", "--no-builtin-rules", &file]);
        assert!(tested.code == 1 && tested.out.contains(message), "{fields}: {}", tested.out);
    }
}

#[test]
fn explain_says_what_became_of_each_match() {
    let folder = Folder::new();
    folder.write("dump/pods.json", list(["cart", "till", "web"].map(healthy)));
    folder.write("dump/cart.app.log", "queue lost, as planned\n");
    folder.write("dump/till.app.log", "queue lost\n");
    folder.write("dump/web.app.log", "queue lost, password=hunter2hunter2\n");
    let file = rule_file(
        &folder,
        "title: Queue lost, when: name != 'till', match: {in: log, regex: queue lost, unless: planned}",
    );
    let told = run(&["rules", "explain", "mine", "--rules", &file, "--dump", &folder.path("dump")]).out;
    let outcomes: Vec<&str> =
        told.split("\n\n").skip(1).map(|fate| fate.trim().lines().last().unwrap().trim()).collect();
    assert_eq!(
        outcomes,
        ["leads incident 1: Queue lost", "dropped by `unless`", "dropped by `when`, where name is `till`"]
    );
    assert!(told.contains("web.app.log:1: queue lost") && !told.contains("hunter2"), "{told}");
}

#[test]
fn a_rules_link_is_live_and_a_dumps_is_not() {
    let folder = Folder::new();
    let log = folder.write("web.log", "ERROR see https://dump.example.com/a\n");
    let file = rule_file(
        &folder,
        r"title: 'See {{ url }}', links: ['https://kb.example.com/7?a=1&b=2'], match: {in: log, regex: 'see (?P<url>\S+)'}",
    );
    let written = |format| run(&[&log, "--rules", &file, "-o", format]).out;
    let (markdown, page) = (written("markdown"), written("html"));
    assert!(
        markdown.contains("<https://kb.example.com/7?a=1&b=2>")
            && markdown.contains("See `https://dump.example.com/a`"),
        "{markdown}"
    );
    assert!(page.contains(r#"href="https://kb.example.com/7?a=1&amp;b=2""#) && !page.contains(r#"href="https://dump"#));
}

#[test]
fn an_ignore_names_a_kind_or_a_fingerprint() {
    let folder = Folder::new();
    let first = &report(&[SHOP])["incidents"][0];
    let kind = first["subject"]["kind"].as_str().unwrap().to_lowercase() + "s";
    for ignore in
        [json!({"fingerprint": first["fingerprint"], "reason": "known"}), json!({"kind": kind, "reason": "known"})]
    {
        let settings = folder.write("settings.yaml", json!({"ignore": [ignore]}).to_string());
        let ignoring = report(&[SHOP, "--settings", &settings]);
        assert_eq!(ignoring["ignored"][0]["title"], first["title"]);
        assert!(!ignoring["incidents"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_template_that_never_ends_is_stopped() {
    let folder = Folder::new();
    let template =
        folder.write("a.txt", "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}");
    let run = run(&[SHOP, "--template", &template]);
    assert!(run.code == 2 && run.err.contains("ran too long"), "{}", run.err);
}

#[test]
fn a_rule_explains_only_along_the_edges_that_it_names() {
    let folder = Folder::new();
    let pod_with = |name: &str, container: serde_json::Value| {
        let mut pod = healthy(name);
        pod["metadata"]["labels"] = json!({"app": name});
        pod["spec"]["containers"] = json!([container]);
        pod
    };
    let reader = json!({"name": "app", "envFrom": [{"configMapRef": {"name": "old"}}]});
    let caller = json!({"name": "app", "env": [{"name": "LEDGER", "value": "http://ledger.shop.svc:80"}]});
    let metadata = |name| json!({"name": name, "namespace": "shop", "uid": name});
    let service = json!({"selector": {"app": "ledger"}, "ports": [{"port": 80}]});
    let objects = [
        json!({"kind": "ConfigMap", "metadata": metadata("old")}),
        json!({"kind": "Service", "metadata": metadata("ledger"), "spec": service}),
        pod_with("ledger", reader.clone()),
        pod_with("reader", reader),
        pod_with("caller", caller),
        healthy("stranger"),
    ];
    folder.write("dump/objects.json", list(objects));
    for name in ["reader", "caller", "stranger"] {
        folder
            .write(&format!("dump/namespaces/shop/pods/{name}/app/app/logs/current.log"), "ERROR settings rejected\n");
    }
    for (via, explained) in [("uses", &["reader"][..]), ("calls", &["caller"]), ("graph", &["caller", "reader"])] {
        let rules = json!({"rules": [
            {"id": "retired", "title": "Retired", "severity": "error", "role": "suspect", "kinds": ["ConfigMap"],
             "match": {"in": ["object.metadata.name"], "regex": "^old$"},
             "explains": [{"rules": ["rejected"], "via": via}]},
            {"id": "rejected", "title": "Rejected", "severity": "error", "role": "symptom",
             "match": {"in": ["log"], "regex": "settings rejected"}},
        ]});
        let file = folder.write("mine.yaml", rules.to_string());
        let report = report(&[&folder.path("dump"), "--no-builtin-rules", "--rules", &file]);
        let findings = report["findings"].as_array().unwrap();
        let cause = findings.iter().find(|finding| finding["rule"] == "retired").unwrap();
        let mut effects: Vec<_> = findings
            .iter()
            .filter(|finding| finding["rule"] == "rejected" && finding["incident"] == cause["incident"])
            .map(|finding| finding["subject"]["name"].as_str().unwrap())
            .collect();
        effects.sort();
        assert_eq!(effects, explained, "{via}");
    }
}
