//! Compares two objects field by field, matching list items by their keys and passing over churn.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use compact_str::CompactString;
use regex::Regex;
use serde_json::Value as Json;

use crate::model::redact::Place;
use crate::model::{Key, Object, Time, Value};

/// Fields that change by themselves, wherever they are.
const CHURN: [&str; 31] = [
    "uid",
    "resourceVersion",
    "generation",
    "observedGeneration",
    "managedFields",
    "selfLink",
    "generateName",
    "podIP",
    "podIPs",
    "hostIP",
    "hostIPs",
    "containerID",
    "printed",
    "pod-template-hash",
    "controller-revision-hash",
    "pod-template-generation",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
    "kubectl.kubernetes.io/last-applied-configuration",
    "deployment.kubernetes.io/revision",
    "k8s.v1.cni.cncf.io/network-status",
    "k8s.v1.cni.cncf.io/networks-status",
    "k8s.ovn.org/pod-networks",
    "cni.projectcalico.org/podIP",
    "cni.projectcalico.org/podIPs",
    "cni.projectcalico.org/containerID",
    "kubernetes.io/config.mirror",
    "control-plane.alpha.kubernetes.io/leader",
    "images",
    "currentRevision",
    "updateRevision",
];
/// What may tell the items of a list apart, best first.
const LIST_KEYS: [&str; 8] = ["mountPath", "name", "type", "containerPort", "port", "key", "kind", "ip"];

#[derive(Clone)]
enum Step {
    Field(Key),
    Item(&'static str, CompactString),
}

/// Where the older and the newer value stand, which decides how much of each is shown.
type Places<'a> = [Place<'a>; 2];

pub struct Difference {
    pub path: String,
    pub old: Json,
    pub new: Json,
    pub manager: Option<String>,
    /// Where the new value stands.
    pub line: Option<usize>,
}

struct Comparison<'a> {
    new: &'a Object,
    /// Show churn too.
    all: bool,
    path: Vec<Step>,
    found: Vec<Difference>,
}

pub fn compare(old: &Object, new: &Object, all: bool) -> Vec<Difference> {
    let mut comparison = Comparison { new, all, path: Vec::new(), found: Vec::new() };
    comparison.values(&old.body, &new.body, [Place::top(&old.id.kind), Place::top(&new.id.kind)]);
    comparison.found
}

/// Text without generated names and, in a status, without ephemeral ports, addresses, ids and back-off times.
fn steady(text: &str, in_status: bool) -> String {
    static GENERATED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)(?:-[b-df-hj-np-tv-xz24-9]{5,10}){1,2}\b").expect("the pattern is fixed"));
    static VOLATILE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\d+(?:\.\d+){3}(?::\d{5})?|:\d{5}\b|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|back-off \w+")
            .expect("the pattern is fixed")
    });
    let text = if in_status { VOLATILE.replace_all(text, "") } else { text.into() };
    GENERATED.replace_all(&text, "").into_owned()
}

impl Comparison<'_> {
    fn field(&self, from_end: usize) -> &str {
        let mut fields = self
            .path
            .iter()
            .rev()
            .filter_map(|step| if let Step::Field(key) = step { Some(key.as_str()) } else { None });
        fields.nth(from_end).unwrap_or_default()
    }

    fn is_in(&self, section: &str) -> bool {
        matches!(self.path.first(), Some(Step::Field(key)) if key == section)
    }

    fn is_churn(&self, old: &Value, new: &Value) -> bool {
        let (key, in_status) = (self.field(0), self.is_in("status"));
        let is_time = |value: &Value| {
            value.is_null() || value.str().is_some_and(|text| text.len() >= 20 && Time::parse(text).is_some())
        };
        let may_be_generated = in_status && key != "image"
            || ["name", "secretName"].contains(&key)
                && ["ownerReferences", "volumes", "volumeMounts", "secret"].contains(&self.field(1));
        let in_data = self.is_in("data") || self.is_in("stringData");
        !in_data
            && (CHURN.contains(&key) && (key != "images" || in_status)
                || self.path.len() == 1 && ["apiVersion", "kind"].contains(&key)
                || self.path.len() == 2 && self.is_in("metadata") && key == "name"
                || !self.is_in("spec") && key != "deletionTimestamp" && is_time(old) && is_time(new)
                || may_be_generated
                    && old
                        .str()
                        .zip(new.str())
                        .is_some_and(|(old, new)| steady(old, in_status) == steady(new, in_status)))
    }

    fn within<'v>(&mut self, step: Step, old: &'v Value, new: &'v Value, places: Places<'v>) {
        self.path.push(step);
        self.values(old, new, places);
        self.path.pop();
    }

    fn values<'v>(&mut self, old: &'v Value, new: &'v Value, places: Places<'v>) {
        if old == new || !self.all && self.is_churn(old, new) {
            return;
        }
        let is_map = |value: &Value| matches!(value, Value::Map(_));
        let is_records =
            |value: &Value| value.is_null() || matches!(value, Value::List(items) if items.iter().all(is_map));
        // Labels that appear with their map are still told one by one.
        let opens = self.path.len() == 1 || ["labels", "annotations"].contains(&self.field(0));
        if is_map(old) && is_map(new) || opens && [old, new].iter().all(|value| is_map(value) || value.is_null()) {
            let keys: BTreeSet<&Key> = old.entries().iter().chain(new.entries()).map(|(key, _)| key).collect();
            for key in keys {
                if old.get(key) != new.get(key) {
                    let places = [places[0].member(key, old), places[1].member(key, new)];
                    self.within(Step::Field(key.clone()), old.get(key), new.get(key), places);
                }
            }
        } else if is_records(old) && is_records(new) {
            self.lists(old.items(), new.items(), places);
        } else if old.scalar().is_none() || old.scalar() != new.scalar() {
            self.record(old, new, places);
        }
    }

    fn lists<'v>(&mut self, old: &'v [Value], new: &'v [Value], places: Places<'v>) {
        let generated = ["volumes", "ownerReferences"].contains(&self.field(0)) && !self.all;
        let label = |item: &Value, key| {
            item.get(key).scalar().map(|label| if generated { steady(&label, false).into() } else { label })
        };
        // The label goes into the path, which is shown whole.
        let is_secret = |key: &str, item: &'v Value| {
            let label = item.get(key).str().unwrap_or_default();
            key == "key" && places[1].member("key", item).hides(label)
        };
        let tells = |key: &&str| {
            if old.iter().chain(new).any(|item| is_secret(key, item)) {
                return false;
            }
            [old, new].iter().all(|items| {
                items.iter().filter_map(|item| item.get(key).scalar()).collect::<BTreeSet<_>>().len() == items.len()
            })
        };
        let order = if self.field(0) == "ownerReferences" { &LIST_KEYS[6..] } else { &LIST_KEYS[..] };
        let Some(&key) = order.iter().find(|key| tells(key)) else {
            if old.len() == new.len() && !old.iter().all(|item| new.contains(item)) {
                return old
                    .iter()
                    .zip(new)
                    .enumerate()
                    .for_each(|(at, (old, new))| self.within(Step::Item("", at.to_string().into()), old, new, places));
            }
            old.iter().filter(|item| !new.contains(item)).for_each(|item| self.record(item, &Value::Null, places));
            return new
                .iter()
                .filter(|item| !old.contains(item))
                .for_each(|item| self.record(&Value::Null, item, places));
        };
        let mut pairs = std::collections::BTreeMap::new();
        for (side, item) in old.iter().map(|item| (0, item)).chain(new.iter().map(|item| (1, item))) {
            pairs.entry(label(item, key).unwrap_or_default()).or_insert([&Value::Null; 2])[side] = item;
        }
        pairs.into_iter().for_each(|(label, [old, new])| self.within(Step::Item(key, label), old, new, places));
    }

    fn record<'v>(&mut self, old: &'v Value, new: &'v Value, places: Places<'v>) {
        let step = |step: &Step| match step {
            Step::Field(key) => format!(".{key}"),
            Step::Item("", index) => format!("[{index}]"),
            Step::Item(key, label) => format!("[{key}={label}]"),
        };
        let path = self.path.iter().map(step).collect::<String>().trim_start_matches('.').to_owned();
        let manager = self.manager().filter(|_| !new.is_null());
        let line = self.new.body.line_of(new);
        self.found.push(Difference { path, old: places[0].show(old), new: places[1].show(new), manager, line });
    }

    /// The manager whose fields hold this path. An atomic list is owned whole, so the path may go on beyond them.
    fn manager(&self) -> Option<String> {
        let owns = |entry: &&Value| {
            let mut fields = entry.get("fieldsV1");
            for (depth, step) in self.path.iter().enumerate() {
                if depth > 1 && fields.entries().is_empty() {
                    break;
                }
                fields = match step {
                    Step::Field(key) => fields.get(&format!("f:{key}")),
                    Step::Item(_, label) => {
                        let keyed = fields.entries().iter().filter(|(key, _)| key.starts_with("k:"));
                        let by_uid = keyed
                            .clone()
                            .next()
                            .filter(|(key, _)| key.contains("\"uid\"") && keyed.clone().count() == 1);
                        keyed
                            .clone()
                            .find(|(key, _)| {
                                key.contains(&format!("\"{label}\"")) || key.contains(&format!(":{label},"))
                            })
                            .or(by_uid)
                            .map_or(&Value::Null, |(_, inner)| inner)
                    }
                };
                if fields.is_null() {
                    return false;
                }
            }
            true
        };
        let latest = self
            .new
            .metadata()
            .get("managedFields")
            .items()
            .iter()
            .filter(owns)
            .max_by_key(|entry| entry.get("time").time())?;
        latest.get("manager").str().map(String::from)
    }
}
