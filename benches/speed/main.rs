//! Times kubopsy beside the tools that people use in its place. `docs/performance.md` says how to run it.
//!
//! `cargo bench -- [WORD] [PATH]` runs the cases whose name holds the word. A path is a real dump to add.

mod broken;
mod data;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const RG: &str = "rg -uuu --no-unicode -c -f patterns.txt";
const TO_CSV: &str =
    "'.items[] | .metadata.name as $p | .status.containerStatuses[]? | [$p, .name, .restartCount] | @csv'";
const OWN: &str = "--no-builtin-rules -o json --rules";
const RUNS: usize = 3;

struct Case {
    name: String,
    /// Writes `in`, in the working folder.
    make: Box<dyn Fn()>,
    ours: String,
    peer: Option<String>,
}

fn case(name: &str, make: impl Fn() + 'static, ours: &str, peer: Option<String>) -> Case {
    Case { name: name.to_owned(), make: Box::new(make), ours: ours.to_owned(), peer }
}

fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    path.as_ref()
        .parent()
        .map(fs::create_dir_all)
        .transpose()
        .and_then(|_| fs::write(path, content))
        .expect("the folder is writable");
}

/// The seconds that a shell command takes, if it works. ripgrep exits 1 when nothing matches.
fn shell(command: &str) -> Option<f64> {
    let started = Instant::now();
    let status = Command::new("sh").args(["-c", command]).stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
    (status.success() || command.starts_with("rg") && status.code() == Some(1)).then(|| started.elapsed().as_secs_f64())
}

fn median(command: &str) -> Option<f64> {
    let mut times = (0..RUNS).map(|_| shell(command)).collect::<Option<Vec<f64>>>()?;
    times.sort_by(f64::total_cmp);
    Some(times[RUNS / 2])
}

fn logs() {
    let log = data::log(12_500_000, false);
    (0..24).for_each(|pod| write(format!("in/namespaces/a/pods/p{pod}/app/app/logs/current.log"), &log));
}

fn then(make: impl Fn(), command: &'static str) -> impl Fn() {
    move || {
        make();
        shell(command);
    }
}

/// Each command that looks around a dump, on a folder and on its archive, beside a search of the same.
fn browsing() -> Vec<Case> {
    const QUESTIONS: [(&str, &str, &str); 8] = [
        ("get pods", "get pods -A -d in", "-c 'kind: Pod'"),
        ("get one pod as YAML", "get pod reports-9b7c5d4f68-z6bhs -n team-7 -o yaml -d in", "'namespace: team-7$'"),
        ("top pods", "top pods -d in", "web-7"),
        ("show a pod", "show pod/reports -n team-7 in", "'namespace: team-7$'"),
        ("logs of one pod", "logs p7 -d in", "-g '**/p7/**' ''"),
        ("logs that match a regex", "logs --grep 'request id777$' -d in", "'request id777$'"),
        ("all logs merged", "logs -d in", "''"),
        ("the first merged line", "logs -d in | head -1", "'' in | head -1; true"),
    ];
    let make = || {
        logs();
        write("in/cluster-scoped-resources/core/pods.yaml", data::pods(3000));
        let usage: String = (0..3000).map(|n| format!("web-{n}   5m   64Mi\n")).collect();
        write("in/timestamp", "2026-03-04 10:42:00");
        write("in/top.txt", format!("NAME   CPU(cores)   MEMORY(bytes)\n{usage}"));
    };
    let mut cases = Vec::new();
    for (name, ours, search) in QUESTIONS {
        let (search, rest) = search.split_once(" in").unwrap_or((search, ""));
        cases.push(case(name, make, ours, Some(format!("rg -uuu {search} in{rest}"))));
        let pack = then(make, "tar -czf packed.tar.gz in && rm -r in && mv packed.tar.gz in.tar.gz");
        let ours = ours.replace(" in", " in.tar.gz");
        cases.push(case(
            &format!("{name}, tar.gz"),
            pack,
            &ours,
            Some(format!("rg -uuu --text -z {search} in.tar.gz{rest}")),
        ));
    }
    cases
}

/// The sorts of rule that are no plain regex over lines.
fn rule_language() -> Vec<Case> {
    let own = format!("in {OWN} rules.yaml");
    let over_logs = |name, fields: &'static str| {
        let make = move || {
            logs();
            write("rules.yaml", format!("rules: [{{id: a, title: t, severity: info, {fields}}}]"));
        };
        case(name, make, &own, None)
    };
    let conditions = || {
        let rule =
            |n| format!("- {{id: r{n}, title: t, severity: info, kinds: Pod, when: object.spec.priority == {n}}}\n");
        write("in", data::pods(5000));
        write("rules.yaml", format!("rules:\n{}", (1..=1000).map(rule).collect::<String>()));
    };
    vec![
        over_logs("a rule over records", "match: {in: record, regex: '(?s)request id777.*id778'}"),
        over_logs(
            "a sequence that every line starts",
            "sequence: {by: pod, within: 1m, steps: [{in: log, regex: controller.go}, {in: log, regex: request id777}]}",
        ),
        case("1,000 when rules, 5,000 pods", conditions, &own, None),
    ]
}

fn cases(dump: Option<&Path>) -> Vec<Case> {
    let (rg, table, all) = (|| Some(format!("{RG} in")), "in --table containers", "in --out-dir out");
    let (yq, own) = (|| Some(format!("yq {TO_CSV} in")), format!("in {OWN} rules.yaml"));
    let pods = |count| move || write("in", data::pods(count));
    let with_rules = |patterns: Vec<String>, title| {
        move || {
            logs();
            write("patterns.txt", patterns.join("\n"));
            write("rules.yaml", data::rules(&patterns, title));
        }
    };
    let marked = |n| {
        format!(
            "==== START logs for container app of pod a/p{n} ====\n{}==== END logs for container app of pod a/p{n} ====\n",
            data::log(1 << 20, false)
        )
    };
    let mut cases = vec![
        case("one pod", || write("in", data::descriptions(1)), "in", rg()),
        case("200 rules, 300 MB of logs", logs, &own, rg()),
        case("built-in rules, 300 MB of logs", logs, all, rg()),
        case("2,000 rules", with_rules(data::patterns(2000), "t"), &own, rg()),
        case(
            "rules with no literal",
            with_rules([r"\d{12}", r"[A-Z]{9}\d", r"x\w+y\d\d z"].map(String::from).into(), "t"),
            &own,
            rg(),
        ),
        case("every line matches", with_rules(vec!["controller.go".into()], "t"), &own, rg()),
        case(
            "a capture differs on every line",
            with_rules(vec![r"request (?P<id>\w+)".into()], "{{ id }}"),
            &own,
            Some("rg -uuu --no-unicode -o -r '$id' -f patterns.txt in".into()),
        ),
        case("JSON logs, 200 MB", || write("in", data::log(200 << 20, true)), &own, rg()),
        case(
            "one 5 GB log",
            then(|| write("part", data::log(100 << 20, false)), "for n in $(seq 50); do cat part; done > in"),
            &own,
            rg(),
        ),
        case(
            "200,000 tiny files",
            || {
                (0..200_000)
                    .for_each(|n| write(format!("in/pods/a_p{n}_0a/app/0.log"), "2026-03-04T10:00:00Z stdout F up\n"))
            },
            all,
            rg(),
        ),
        case(
            "logs as tar.gz",
            then(logs, "tar -czf packed in && rm -r in && mv packed in"),
            all,
            Some("gzip -dc < in".into()),
        ),
        case(
            "logs as zip",
            then(logs, "zip -qr1 packed.zip in && rm -r in && mv packed.zip in"),
            all,
            Some("unzip -p in".into()),
        ),
        case(
            "a log as xz",
            then(|| write("in", data::log(100 << 20, false)), "xz -0 in && mv in.xz in"),
            all,
            Some("xz -dc < in".into()),
        ),
        case(
            "cluster-info stream, 200 MB",
            move || write("in", data::pods(1200) + &(0..200).map(marked).collect::<String>()),
            all,
            rg(),
        ),
        case(
            "a 200 MB log in a transcript",
            || write("in", data::table(3) + "$ kubectl logs web\n" + &data::log(200 << 20, false)),
            all,
            rg(),
        ),
        case("YAML pod list", pods(12_000), table, yq()),
        case("YAML pod list, CRLF", || write("in", data::pods(12_000).replace('\n', "\r\n")), table, yq()),
        case(
            "YAML pod list, UTF-16",
            || {
                write(
                    "in",
                    format!("\u{feff}{}", data::pods(12_000))
                        .encode_utf16()
                        .flat_map(u16::to_le_bytes)
                        .collect::<Vec<_>>(),
                )
            },
            table,
            yq(),
        ),
        case(
            "JSON pod list",
            then(pods(12_000), "yq -o json . in > json && mv json in"),
            table,
            Some(format!("jq -r {TO_CSV} in")),
        ),
        case("15,000 pods, every report", pods(15_000), all, None),
        case("150,000 pods, every report", pods(150_000), all, None),
        case("15,000 pods, anonymized", pods(15_000), "in --anonymize --out-dir out", None),
        case("15,000 pods, diff", pods(15_000), "diff in in", None),
        case("15,000 pods described", || write("in", data::descriptions(15_000)), all, None),
        case("a table of 150,000 pods", || write("in", data::table(150_000)), all, None),
        case(
            "a million events",
            || write("in", data::events(1_000_000)),
            all,
            Some("jq -r '.items[].message' in".into()),
        ),
        case(
            "1,000 unchanged bundles",
            || (0..1000).for_each(|n| write(format!("in/{n}.txt"), data::descriptions(1))),
            "fleet in --out-dir out",
            None,
        ),
    ];
    for (name, shape) in broken::SHAPES {
        for size in [500, 5000] {
            cases.push(case(
                &format!("broken, {size}: {name}"),
                move || write("in", broken::list(shape(size))),
                all,
                None,
            ));
        }
    }
    cases.extend(rule_language());
    cases.extend(browsing());
    let quoted = dump.map(|dump| format!("'{}'", dump.display().to_string().replace('\'', r"'\''")));
    cases.extend(
        quoted.map(|dump| case("your dump", || {}, &format!("{dump} --out-dir out"), Some(format!("{RG} {dump}")))),
    );
    cases
}

fn main() {
    let (paths, words): (Vec<String>, Vec<String>) =
        env::args().skip(1).filter(|word| !word.starts_with("--")).partition(|word| Path::new(word).exists());
    let dump = paths.first().and_then(|path| fs::canonicalize(path).ok());
    let scratch = env::temp_dir().join(format!("kubopsy-bench-{}", std::process::id()));
    println!("| Case | Seconds | Peak MB | Peer | Its seconds | Ratio |\n|---|--:|--:|---|--:|--:|");
    for case in cases(dump.as_deref())
        .iter()
        .filter(|case| words.is_empty() || words.iter().any(|word| case.name.contains(word)))
    {
        write(scratch.join("patterns.txt"), data::patterns(200).join("\n"));
        write(scratch.join("rules.yaml"), data::rules(&data::patterns(200), "t"));
        env::set_current_dir(&scratch).expect("the folder was just made");
        (case.make)();
        let ours = format!("'{}' {}", env!("CARGO_BIN_EXE_kubopsy"), case.ours);
        // This run also warms the cache. The figure needs GNU time.
        shell(&format!("env time -f %M -o peak {ours}")).or_else(|| shell(&ours));
        let peak = fs::read_to_string("peak").ok().and_then(|kilobytes| kilobytes.trim().parse::<f64>().ok());
        let (own, theirs) = (median(&ours), case.peer.as_deref().and_then(median));
        let cell = |value: Option<f64>, digits| value.map_or(String::new(), |value| format!("{value:.digits$}"));
        let (peer, ratio) = (
            case.peer.as_deref().and_then(|peer| peer.split(' ').next()),
            theirs.zip(own).map(|(theirs, own)| theirs / own),
        );
        println!(
            "| {} | {} | {} | {} | {} | {} |",
            case.name,
            cell(own, 3),
            cell(peak.map(|peak| peak / 1024.0), 0),
            peer.unwrap_or_default(),
            cell(theirs, 3),
            cell(ratio, 1)
        );
        env::set_current_dir(env::temp_dir()).and_then(|()| fs::remove_dir_all(&scratch)).expect("the folder is ours");
    }
}
