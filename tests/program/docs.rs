//! The manual's commands run, and the generated files are current. `UPDATE=1 cargo test` rewrites those.

use std::fs;

use crate::support::*;

#[test]
fn generated_files_are_current() {
    let folder = Folder::new();
    let summary = run(&[SHOP, "--out-dir", &folder.path("")]).out;
    let samples = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let samples = samples.map(|name| (format!("reports/samples/{name}"), folder.read(&name)));
    let others = [
        ("reports/samples/summary.txt".to_owned(), summary),
        ("docs/rule-reference.md".to_owned(), run(&["rules", "list", "-o", "markdown"]).out),
    ];
    let schemas =
        ["rules", "report", "settings"].map(|name| (format!("docs/schemas/{name}.json"), run(&["schema", name]).out));
    for (path, content) in samples.chain(others).chain(schemas) {
        if std::env::var_os("UPDATE").is_some() {
            fs::write(&path, &content).unwrap();
        }
        assert!(
            fs::read_to_string(&path).is_ok_and(|stored| stored == content),
            "{path} is out of date: run UPDATE=1 cargo test"
        );
    }
}

#[test]
fn the_readme_shows_real_output() {
    let (readme, summary) = (fs::read_to_string("README.md").unwrap(), run(&[SHOP]).out);
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(
        shown.lines().count() > 5
            && shown.lines().filter(|line| *line != "…").all(|line| summary.lines().any(|real| real == line))
    );
}

/// Every `kubopsy` line in an `sh` block, in a copy of the examples. A comment `# exits N` gives another code than 0.
#[cfg(unix)]
#[test]
fn the_manuals_commands_run() {
    use std::process::Command;
    let folder = Folder::new();
    assert!(Command::new("cp").args(["-r", "examples", &folder.path("")]).status().unwrap().success());
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_kubopsy")).parent().unwrap();
    let path = format!("{}:{}", program.display(), std::env::var("PATH").unwrap());
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|page| page.extension().is_some_and(|suffix| suffix == "md"));
    let mut count = 0;
    for page in pages.chain(["README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let lines = text.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
        for line in lines.filter(|line| ["kubopsy ", "mkdir ", "cp "].iter().any(|start| line.starts_with(start))) {
            let output =
                Command::new("sh").args(["-c", line]).current_dir(folder.path("")).env("PATH", &path).output().unwrap();
            let code = line.split_once("# exits ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
            assert_eq!(
                output.status.code(),
                Some(code),
                "{}: {line}\n{}",
                page.display(),
                String::from_utf8_lossy(&output.stderr)
            );
            count += 1;
        }
    }
    assert!(count > 15);
}

#[test]
fn the_benchmarks_labels_name_real_rules() {
    let ids = columns(&run(&["rules", "list", "-o", "json"]).json(), "id");
    for line in include_str!("../../benches/opsbench-labels.tsv").lines() {
        assert!(ids.iter().any(|id| line.starts_with(&format!("{id}\t"))), "{line}");
    }
}
