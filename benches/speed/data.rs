//! Synthetic dumps. They are the same on every run.

use std::fmt::Write;

const WORDS: [&str; 16] = [
    "lease",
    "volume",
    "replica",
    "endpoint",
    "manifest",
    "session",
    "handshake",
    "quota",
    "snapshot",
    "cursor",
    "upstream",
    "checksum",
    "tenant",
    "shard",
    "journal",
    "gateway",
];
const TROUBLES: [&str; 8] = [
    "was refused",
    "timed out",
    "is corrupt",
    "went missing",
    "is exhausted",
    "was revoked",
    "cannot be read",
    "has expired",
];

/// A number that looks random, from another.
fn mix(seed: usize) -> usize {
    ((seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as usize
}

/// Regexes like those that people write: mostly literal, some with a class, a few that ignore case.
pub fn patterns(count: usize) -> Vec<String> {
    let pattern = |n: usize| {
        let (word, trouble, tag) = (WORDS[n % 16], TROUBLES[n / 16 % 8], n / 128);
        match n % 4 {
            0 => format!("(?i){word} {trouble} in zone {tag}"),
            1 => format!(r"{word} \S+ {trouble} in zone {tag}"),
            _ => format!("{word} {trouble} in zone {tag}"),
        }
    };
    (0..count).map(pattern).collect()
}

pub fn rules(patterns: &[String], title: &str) -> String {
    let rule = |(n, regex)| {
        format!("- {{id: r{n}, title: '{title}', severity: info, match: {{in: [log], regex: '{regex}'}}}}\n")
    };
    "rules:\n".to_owned() + &patterns.iter().enumerate().map(rule).collect::<String>()
}

/// klog lines behind a runtime's prefix, or JSON lines. One in 200 tells of trouble.
pub fn log(bytes: usize, json: bool) -> String {
    let (mut text, mut n) = (String::with_capacity(bytes + 300), 0);
    while text.len() < bytes {
        n += 1;
        let (word, other, clock) = (
            WORDS[mix(n) % 16],
            WORDS[mix(n + 7) % 16],
            format!("{:02}:{:02}:{:02}", n / 360_000 % 24, n / 6000 % 60, n / 100 % 60),
        );
        let said = match n % 200 {
            0 => format!("{word} {} in zone 0", TROUBLES[mix(n + 3) % 8]),
            _ => format!(
                "Synced {word} team-{}/{other}-{:x} after {}ms, request id{n}",
                mix(n) % 40,
                mix(n + 1),
                mix(n + 2) % 900
            ),
        };
        let _ = match json {
            true => {
                writeln!(text, r#"{{"level":"info","ts":"2026-03-04T{clock}Z","logger":"{other}","msg":"{said}"}}"#)
            }
            false => writeln!(
                text,
                "2026-03-04T{clock}.{:09}Z I0304 {clock}.000000       1 {other}_controller.go:{}] {said}",
                mix(n) % 999_999_999,
                mix(n) % 900
            ),
        };
    }
    text
}

/// Copies of the example's pods in ever new namespaces, each padded to the size of a real one.
pub fn pods(count: usize) -> String {
    const PODS: &str = include_str!("../../examples/shop/namespaces/shop/core/pods.yaml");
    let fields: String = WORDS
        .iter()
        .map(|word| {
            format!("          f:{word}:\n            .: {{}}\n            f:name: {{}}\n            f:value: {{}}\n")
        })
        .collect();
    let managed = format!(
        "  metadata:\n    managedFields:\n{}",
        format!("    - manager: kubelet\n      fieldsV1:\n        f:spec:\n{fields}").repeat(2)
    );
    let items =
        PODS["apiVersion: v1\nitems:\n".len()..PODS.len() - "kind: PodList\n".len()].replace("  metadata:\n", &managed);
    let copies = (0..count.div_ceil(12)).map(|copy| {
        items
            .replace("namespace: shop", &format!("namespace: team-{copy}"))
            .replace("node-", &format!("node-{}", copy / 8))
    });
    format!("apiVersion: v1\nitems:\n{}kind: PodList\n", copies.collect::<String>())
}

pub fn events(count: usize) -> String {
    let event = |n: usize| {
        let (pod, word) = (n / 10, WORDS[mix(n) % 16]);
        format!(
            r#"{{"kind":"Event","metadata":{{"name":"e{n}"}},"involvedObject":{{"kind":"Pod","namespace":"team-{}","name":"web-{pod}"}},"type":"Warning","reason":"Unhealthy","message":"Readiness probe failed: {word} {n}","lastTimestamp":"2026-03-04T10:{:02}:00Z"}}"#,
            pod / 100,
            n % 60
        )
    };
    format!("{{\"kind\":\"EventList\",\"items\":[\n{}\n]}}\n", (0..count).map(event).collect::<Vec<_>>().join(",\n"))
}

/// The example ticket's description of a pod, for many pods.
pub fn descriptions(count: usize) -> String {
    let ticket = include_str!("../../examples/ticket.md");
    let one = &ticket[ticket.find("Name: ").unwrap_or(0)..ticket.rfind("```").unwrap_or(0)];
    (0..count).map(|n| one.replace("exporter-", &format!("exporter{n}-")) + "\n\n").collect()
}

pub fn table(count: usize) -> String {
    let row = |n: usize| {
        format!(
            "{:<12}{:<40}1/1     Running   {:<11}{}m\n",
            format!("team-{}", n / 100),
            format!("{}-{n}-5d8f7c9b64-x2x4z", WORDS[n % 16]),
            n % 3,
            n % 900 + 1
        )
    };
    format!(
        "{:<12}{:<40}READY   STATUS    RESTARTS   AGE\n{}",
        "NAMESPACE",
        "NAME",
        (0..count).map(row).collect::<String>()
    )
}
