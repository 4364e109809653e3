//! Replaces addresses, host names and node names throughout a result.
//!
//! It works on the serialized form, so no field can be missed. Stand-ins are numbered in order of appearance and not
//! derived from what they replace, so they cannot be guessed back.

use std::collections::HashMap;
use std::net::{Ipv4Addr, Ipv6Addr};

use aho_corasick::{AhoCorasick, MatchKind};
use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Report, Rewrite};
use crate::model::Text;
use crate::snapshot::Snapshot;

/// Endings that make a dotted word a host name and not a file, a field or a Java class.
const DOMAINS: &str = "com|net|org|io|dev|cloud|app|ai|co|edu|gov|mil|biz|info|internal|local|localdomain|lan|corp|home|intra|intranet|private|lab|test|example\
    |tech|site|online|xyz|eu|us|uk|de|fr|nl|ch|at|be|it|es|se|no|dk|fi|pl|cz|ru|cn|jp|kr|in|au|nz|ca|br|mx|ar|za|il|tr|sg|hk|tw|ie|pt";
/// Names that belong to Kubernetes and its public registries, and say nothing about a customer.
const PUBLIC: [&str; 11] = [
    "k8s.io",
    "kubernetes.io",
    "openshift.io",
    "x-k8s.io",
    "coreos.com",
    "docker.io",
    "quay.io",
    "gcr.io",
    "ghcr.io",
    "redhat.io",
    "github.com",
];
/// Fields that programs match on, and that hold nothing from the dump.
const KEPT: [&str; 9] = ["rule", "fingerprint", "severity", "state", "health", "confidence", "role", "group", "kind"];

/// What identifies one cluster, and has no shape to be known by.
#[derive(Clone, Debug, Default)]
pub struct Identifiers {
    nodes: Vec<Text>,
}

impl Identifiers {
    pub fn of(_snapshot: &Snapshot, report: &Report) -> Identifiers {
        Identifiers { nodes: report.cluster.nodes.clone() }
    }

    /// Those of both sides of a diff.
    pub fn union(&self, other: &Identifiers) -> Identifiers {
        Identifiers { nodes: [&self.nodes[..], &other.nodes].concat() }
    }
}

pub struct Anonymizer {
    nodes: AhoCorasick,
    /// The stand-in for each pattern of `nodes`.
    node_names: Vec<String>,
    pattern: Regex,
    stand_ins: HashMap<String, String>,
}

impl Anonymizer {
    pub fn new(Identifiers { nodes }: &Identifiers) -> Anonymizer {
        let short = |name: &'_ Text| {
            name.split('.').next().filter(|short| short.parse::<u8>().is_err()).unwrap_or(name).to_owned()
        };
        let (names, node_names): (Vec<String>, _) = nodes
            .iter()
            .zip(1..)
            .flat_map(|(name, number)| [name.to_string(), short(name)].map(|name| (name, format!("node-{number}"))))
            .unzip();
        let nodes =
            AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).ascii_case_insensitive(true).build(names);
        let pattern = format!(
            r"(?xi-u) (?:https?|tcp|grpc)://(?P<url>[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+) | (?P<host>\b(?:[a-z0-9][a-z0-9-]*\.)+(?:{DOMAINS})\b)(?P<more>\.[a-z]|\()?
            | (?P<v4>\d{{1,3}}(?:\.\d{{1,3}}){{3}}) | (?P<dashed>\b(?:ip|ec2)(?:-\d{{1,3}}){{4}}) | (?P<v6>[0-9a-f]{{0,4}}(?::[0-9a-f]{{0,4}}){{2,7}})"
        );
        Anonymizer {
            nodes: nodes.expect("node names are short"),
            node_names,
            pattern: Regex::new(&pattern).expect("the pattern is fixed"),
            stand_ins: HashMap::new(),
        }
    }

    fn value(&mut self, value: &mut Value) -> bool {
        match value {
            Value::String(text) => {
                let hidden = self.text(text);
                std::mem::replace(text, hidden) != *text
            }
            Value::Array(items) => items.iter_mut().fold(false, |changed, item| self.value(item) | changed),
            Value::Object(fields) => {
                let own = fields.iter_mut().filter(|(key, value)| !KEPT.contains(&key.as_str()) || !value.is_string());
                own.fold(false, |changed, (_, value)| self.value(value) | changed)
            }
            _ => false,
        }
    }

    pub fn text(&mut self, text: &str) -> String {
        let mut named = String::with_capacity(text.len());
        self.nodes.replace_all_with(text, &mut named, |found, name, named| {
            // A node called `master` must not rewrite `mastered`, nor `worker-1` rewrite `worker-10`.
            let inside = text[..found.start()].ends_with(char::is_alphanumeric)
                || text[found.end()..].starts_with(char::is_alphanumeric);
            named.push_str(if inside { name } else { &self.node_names[found.pattern()] });
            true
        });
        let stand_ins = &mut self.stand_ins;
        let replaced = self.pattern.replace_all(&named, |found: &Captures| {
            let (whole, Some(part)) = (&found[0], found.iter().skip(1).flatten().next()) else { return String::new() };
            let (name, number) = (part.as_str().to_ascii_lowercase(), stand_ins.len() + 1);
            let is = |group| found.name(group).is_some();
            let stand_in = match () {
                _ if is("v4") => name
                    .parse::<Ipv4Addr>()
                    .ok()
                    .filter(|ip| !ip.is_loopback() && !ip.is_unspecified())
                    .map(|_| Ipv4Addr::from(0xf000_0000 + number as u32).to_string()),
                _ if is("v6") => name
                    .parse::<Ipv6Addr>()
                    .ok()
                    .filter(|ip| ip.segments()[0] > 0xff)
                    .map(|_| format!("2001:db8::{number:x}")),
                _ if is("dashed") => Some(format!("host-{number}")),
                _ if PUBLIC.iter().any(|public| {
                    name.strip_suffix(public).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
                }) =>
                {
                    None
                }
                _ if name.ends_with(".svc")
                    || name.ends_with(".cluster.local")
                    || is("more")
                        && name.matches('.').count() == 1
                        && ["java.", "sun.", "org."].iter().any(|start| name.starts_with(start)) =>
                {
                    None
                }
                _ => Some(format!("host-{number}.invalid")),
            };
            stand_in.map_or(whole.to_owned(), |stand_in| {
                whole.replacen(part.as_str(), stand_ins.entry(name).or_insert(stand_in), 1)
            })
        });
        replaced.into_owned()
    }
}

impl Rewrite for Anonymizer {
    /// Rewrites each item by itself, so that a large table is never held twice.
    fn rewrite<T: Serialize + DeserializeOwned + Send>(&mut self, items: &mut [T]) {
        for item in items {
            let mut value = serde_json::to_value(&*item).expect("results serialize");
            if self.value(&mut value) {
                *item = serde_json::from_value(value).expect("only text was changed");
            }
        }
    }
}

impl Report {
    /// Replaces addresses, host names and node names, each by the same stand-in wherever it appears.
    pub fn anonymize(&mut self) {
        self.cluster.id = None;
        self.rewrite(&mut Anonymizer::new(&self.identifiers));
    }
}
