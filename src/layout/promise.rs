//! What a file should hold, going by its place and its name. One that does not is damaged.

use super::{Place, Row, without_compression};
use crate::model::{File, Kind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    /// Objects: a collector keeps them there, or the file is named after a kind.
    Objects,
    /// Objects as a table or a description. If there are none, kubectl writes nothing there at all.
    Table,
    /// YAML or JSON of some sort, which may well be a chart's values.
    Document,
    Archive,
    Log,
    Nothing,
}

const ARCHIVES: [&str; 6] = ["tar", "tgz", "tbz2", "txz", "tzst", "zip"];
/// Words that people put around a kind when they name the output of a command.
const COMMAND_WORDS: [&str; 7] = ["kubectl", "oc", "get", "describe", "all", "wide", "list"];

/// `collected` says that the file lies within a collector's root. Collectors save much that only sounds like objects,
/// such as `/etc/services`, so less is read into a name there.
pub fn promise(file: &File, place: &Place, collected: bool) -> Promise {
    match place.row {
        Row::Objects(_) | Row::List => return Promise::Objects,
        Row::Unknown => {}
        _ if place.is_log() => return Promise::Log,
        _ => return Promise::Nothing,
    }
    let name = without_compression(file.name()).to_ascii_lowercase();
    let (stem, suffix) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_document = ["yaml", "yml", "json"].contains(&suffix);
    let is_output = !collected && ["", "txt", "out", "csv"].contains(&suffix);
    if ARCHIVES.contains(&suffix) || stem.ends_with(".tar") && !suffix.starts_with("sha") && suffix != "md5" {
        Promise::Archive
    } else if is_output && let Some(kind) = kind_named(stem) {
        // Every cluster has nodes, and a report without the pods would be no all-clear.
        if ["Pod", "Node"].contains(&kind) && !is_narrowed(stem) { Promise::Objects } else { Promise::Table }
    } else if is_document && !collected {
        if kind_named(stem).is_some() { Promise::Objects } else { Promise::Document }
    } else if is_document && kind_named(stem).is_some() {
        // A collector may keep a summary of its own under such a name.
        Promise::Document
    } else if suffix == "log" {
        Promise::Log
    } else {
        Promise::Nothing
    }
}

/// The kind in `pods`, `pods.kube-system`, `pods-2026-03-04` or `kubectl_get_pods_-A`. There is none in `pod-logs` or
/// `node-version`.
fn kind_named(stem: &str) -> Option<&'static str> {
    let first_part = stem.split('.').next().unwrap_or_default();
    let words: Vec<&str> = first_part.split(['-', '_', ' ', ',']).collect();
    let is_telling = |word: &&str| !COMMAND_WORDS.contains(word) && !word.bytes().all(|byte| byte.is_ascii_digit());
    let alone: String = words.iter().copied().filter(is_telling).collect();
    if let Some(kind) = Kind::by_word(&alone) {
        return Some(kind.as_str());
    }
    // In a whole command the kind follows the verb, whatever flags come after it.
    let verb = words.iter().position(|word| ["get", "describe"].contains(word))?;
    if verb > 0 && !words[..verb].iter().any(|word| ["kubectl", "oc", "k"].contains(word)) {
        return None;
    }
    Kind::by_word(words.get(verb + 1)?).map(Kind::as_str)
}

/// Whether the command in a name asks for a namespace or has a selector, and so may rightly find nothing.
fn is_narrowed(stem: &str) -> bool {
    stem.split(['-', '_', ' ', '=']).any(|word| ["n", "namespace", "l", "selector", "grep"].contains(&word))
}

impl Promise {
    /// Whether a file that fails it leaves part of the cluster unseen.
    pub fn is_of_objects(self) -> bool {
        matches!(self, Promise::Objects | Promise::Table | Promise::Document | Promise::Archive)
    }
}

#[test]
fn a_name_promises_only_what_it_plainly_says() {
    for (name, collected, promised) in [
        ("Pods.YAML", false, Promise::Objects),
        ("get-pods-wide.txt", false, Promise::Objects),
        ("kubectl_get_pods_-A_-o_wide.txt", false, Promise::Objects),
        ("oc get pods -n shop.txt", false, Promise::Table),
        ("nodes-2026-03-04.yaml", false, Promise::Objects),
        ("how-to-get-pods-ready.txt", false, Promise::Nothing),
        ("ingresses.txt", false, Promise::Table),
        ("deployments.json.gz", true, Promise::Document),
        ("objects.yaml", false, Promise::Document),
        ("dump.tar.gz", true, Promise::Archive),
        ("dump.tar.lz4", false, Promise::Archive),
        ("pod-logs.txt", false, Promise::Nothing),
        ("services", true, Promise::Nothing),
        ("config.json", true, Promise::Nothing),
    ] {
        assert_eq!(promise(&File::alone(name), &Place::default(), collected), promised, "{name}");
    }
}
