//! Takes command lines as kubectl's users type them.

use std::ffi::OsString;
use std::path::Path;

/// Moves `-n NAME` and the like behind the verb, and spells out kubectl's verbs that are only a `get` here. A word that
/// names a file stays a path to analyse.
pub fn respell(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut verb = 1;
    while let Some(flag) = words.get(verb).and_then(|word| word.to_str()) {
        match flag {
            "-n" | "--namespace" | "-d" | "--dump" => verb += 2,
            _ if flag == "-A" || flag.starts_with("--namespace=") || flag.starts_with("--dump=") => verb += 1,
            _ => break,
        }
    }
    let own: &[&str] = match words.get(verb).filter(|word| !Path::new(word).exists()).and_then(|word| word.to_str()) {
        Some("events") => &["get", "events"],
        Some("api-resources" | "get") => &["get"],
        Some("logs") => &["logs"],
        Some("top") => &["top"],
        Some("show" | "describe") => &["show"],
        _ => return words,
    };
    words.remove(verb);
    words.splice(1..1, own.iter().map(OsString::from));
    words
}

#[test]
fn a_namespace_may_come_before_the_verb() {
    let respelled = |line: &str| respell(line.split(' ').map(OsString::from).collect()).join(" ".as_ref());
    assert_eq!(respelled("k -n shop get pods"), "k get -n shop pods");
    assert_eq!(respelled("k -A events"), "k get events -A");
    assert_eq!(respelled("k -n shop examples"), "k -n shop examples");
}
