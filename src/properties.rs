//! Seeded property tests that hold the two fast kernels equal to the libraries, and the parsers to never panicking.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::fuzzing::{analyses, cuts, makes_records, masks, parses, scan_agrees, scans, yaml_agrees};
use crate::scan::Scanner;
use crate::{Input, Options, RuleSet};

pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let mut runner =
        TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() });
    let outcome = runner.run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn pieces(of: &'static [&'static str], count: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    vec(select(of), count).prop_map(|pieces| pieces.concat())
}

const SCALAR: &[&str] = &[
    "a",
    "b c",
    " ",
    "\n",
    "\n\n",
    "'",
    "\"",
    "\\",
    ": ",
    ":",
    " #",
    "#",
    "- ",
    "-",
    "0",
    "7",
    "010",
    "0x1f",
    "1e3",
    ".5",
    "+",
    "null",
    "true",
    "~",
    "é",
    "\t",
    "{}",
    "[",
    "|",
    "*",
    "2026-03-04T10:00:00Z",
];

#[test]
fn the_fast_reader_agrees_with_the_library_on_what_the_library_writes() {
    let leaf = prop_oneof![
        pieces(SCALAR, 0..5).prop_map(serde_json::Value::from),
        any::<i32>().prop_map(Into::into),
        Just(serde_json::Value::Null)
    ];
    let tree = leaf.prop_recursive(4, 24, 4, |inner| {
        let map = vec((select(&["kind", "spec", "name", "status", "f:x", "a b", "7"][..]), inner.clone()), 0..4);
        prop_oneof![vec(inner, 0..4).prop_map(serde_json::Value::from), map.prop_map(serde_json::Value::from_iter)]
    });
    let accepted = Cell::new(0);
    check(2000, tree, |tree| {
        let text = serde_yaml::to_string(&serde_json::json!({"status": tree})).unwrap();
        accepted.update(|count| count + u32::from(yaml_agrees(&text)));
    });
    assert!(accepted.get() > 1800, "the shortcut took only {} documents", accepted.get());
}

#[test]
fn the_fast_reader_agrees_with_the_library_on_what_people_write() {
    const OPENING: &[&str] = &[
        "", "", " ", "  ", "  ", "    ", "- ", "k: ", "status: ", "spec:", "'q': ", "k: |", "k: |-", "k: |1+", "k: '",
        "k: \"",
    ];
    let line = (pieces(OPENING, 0..3), pieces(SCALAR, 0..3)).prop_map(|(opening, rest)| opening + &rest);
    let accepted = Cell::new(0);
    check(40_000, vec(line, 1..5), |lines| {
        accepted.update(|count| count + u32::from(yaml_agrees(&format!("top: {}", lines.join("\n")))))
    });
    assert!(accepted.get() > 2000, "the shortcut took only {} documents", accepted.get());
}

#[test]
fn the_scanner_counts_what_each_regex_counts() {
    const PATTERN: &[&str] = &[
        "timeout",
        "refused by",
        "Connection",
        "(?i)",
        "(lost|found it)",
        "(?:a|connection reset)",
        "[tT]ime",
        "\\d+",
        ".*",
        " ",
        "x?",
        "^",
        "$",
        "\\b",
        "\\s",
        "[^a]",
        "é",
        "(?:by ){2}",
        "|",
    ];
    const TEXT: &[&str] = &[
        "timeout",
        "TIMEOUT",
        "refused by",
        "Connection",
        "connection reset",
        "lost",
        "found it",
        "Time",
        "42",
        " ",
        "x",
        "a",
        "É",
        "é",
        "by ",
        "\n",
        "\r\n",
        "\n2026-03-04T10:00:00Z ",
        "\n\tat ",
    ];
    let folder = tempfile::tempdir().unwrap();
    check(60, (vec(pieces(PATTERN, 1..4), 1..24), vec(pieces(TEXT, 0..120), 8)), |(patterns, logs)| {
        let rule = |(index, regex)| serde_json::json!({"id": format!("r{index}"), "title": "t", "severity": "info", "match": {"in": if index % 3 == 2 { "record" } else { "log" }, "regex": regex}});
        let file = folder.path().join("rules.yaml");
        std::fs::write(
            &file,
            serde_json::json!({"rules": patterns.iter().enumerate().map(rule).collect::<Vec<_>>()}).to_string(),
        )
        .unwrap();
        let rules = RuleSet::load(false, &[file]).unwrap();
        let scanner = Scanner::new(&rules, |_| true);
        logs.iter().for_each(|log| scan_agrees(&scanner, log.as_bytes()));
    });
}

#[test]
fn mangled_text_is_still_analysed() {
    const SOURCES: [&str; 3] = [
        include_str!("../examples/shop/namespaces/shop/core/pods.yaml"),
        include_str!("../examples/ticket.md"),
        include_str!("../examples/shop/namespaces/shop/core/events.yaml"),
    ];
    check(
        150,
        (select(&SOURCES[..]), any::<bool>(), vec((0..3000usize, 0..30usize, select(SCALAR)), 1..20)),
        |(source, flatten, edits)| {
            let source: String = source
                .split_inclusive('\n')
                .take(120)
                .map(|line| if flatten { line.trim_start_matches(' ') } else { line })
                .collect();
            let mut bytes = source.into_bytes();
            for (at, length, piece) in edits {
                let at = at % bytes.len();
                bytes.splice(at..bytes.len().min(at + length), piece.bytes());
            }
            parses(&String::from_utf8_lossy(&bytes));
            masks(&String::from_utf8_lossy(&bytes));
            makes_records(&String::from_utf8_lossy(&bytes));
            cuts(&bytes);
            analyses(&bytes);
            scans(&bytes[..bytes.len().min(300)]);
        },
    );
}

/// One pod as a table, as YAML, as JSON or as a description.
fn stretch(form: usize, name: &str) -> String {
    match form {
        0 => format!("NAME   READY   STATUS    RESTARTS   AGE\n{name}  1/1     Running   0          4m\n"),
        1 => format!("---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: {name}\nstatus:\n  phase: Running\n"),
        2 => format!(
            "{{\n  \"kind\": \"Pod\",\n  \"metadata\": {{\"name\": \"{name}\"}},\n  \"status\": {{\"phase\": \"Running\"}}\n}}\n"
        ),
        _ => {
            format!("Name:         {name}\nNamespace:    shop\nNode:         node-a/192.0.2.1\nStatus:       Running\n")
        }
    }
}

#[test]
fn no_stretch_hides_another() {
    const BETWEEN: &[&str] = &[
        "\n",
        "We then tried this once more.\n",
        "2026-03-04T10:00:00Z served a request\n",
        "E0304 10:00:00.000001       7 main.go:12] slow\n",
        "{\"level\":\"info\",\"msg\":\"started\"}\n",
        "$ kubectl get pods\n",
    ];
    const FENCES: &[(&str, &str)] = &[("", ""), ("```\n", "```\n"), ("{code}\n", "{code}\n")];
    let part = (pieces(BETWEEN, 0..4), select(FENCES), 0..4usize, select(&["", "> ", "    "][..]));
    let rules = RuleSet::load(false, &[]).unwrap();
    check(200, (vec(part, 1..6), select(&["\n", "\r\n"][..])), |(parts, line_end)| {
        let (mut text, mut names) = (String::new(), Vec::new());
        for (number, (between, (opening, closing), form, margin)) in parts.into_iter().enumerate() {
            names.push(format!("pod-{number}"));
            text.push_str(&between);
            // With nothing before it, an indented block would go on with a YAML value.
            if between.trim().is_empty() && margin.starts_with(' ') {
                text.push_str("And this is what it printed next:\n\n");
            }
            for line in [opening, &stretch(form, &names[number]), closing].concat().lines() {
                text.push_str(&format!("{margin}{line}\n"));
            }
            text.push('\n');
        }
        let input = Input::Bytes { name: "input".into(), bytes: text.replace('\n', line_end).into_bytes().into() };
        let report = crate::analyze(&[input], &rules, &Options::default()).unwrap();
        let mut found: Vec<&str> = report.objects.iter().map(|object| &*object.name).collect();
        found.sort_unstable();
        assert_eq!(found, names, "{text}");
    });
}

/// What fuzzing found.
#[test]
fn regressions() {
    assert!(yaml_agrees("- p***HIDDEN***"));
}
