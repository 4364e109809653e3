//! The scheduler's filters that depend only on labels and taints, run again against the nodes of the dump.
//!
//! Since 1.34 a taint, a selector and an affinity can give the same message, and only the nodes tell them apart.

use foldhash::HashMap;

use super::filters::{self, Blocker};
use super::listing;
use super::scheduling::Verdict;
use crate::model::selector::{has_labels, meets, selects, show_labels};
use crate::model::{Form, Kind, Object, Value, quantity};
use crate::snapshot::{Pod, Snapshot};

/// The most sets of constraints that are tried on every node. It bounds the time; for more, the message must do.
const TRIED: usize = 500;
const CORDON: &str = "node.kubernetes.io/unschedulable";

/// The nodes whose labels and taints the dump gives.
pub struct Nodes<'a> {
    /// In the order of their names.
    all: Vec<&'a Object>,
    has_workers: bool,
    /// By constraints: replicas share theirs, and there may be thousands of them and of nodes.
    verdicts: HashMap<String, Option<Verdict>>,
    largest: HashMap<String, Option<f64>>,
}

/// Where a pod may run.
struct Constraints<'a> {
    selector: &'a Value,
    terms: &'a [Value],
    tolerations: &'a Value,
}

impl<'a> Nodes<'a> {
    pub fn new(snapshot: &Snapshot<'a>) -> Nodes<'a> {
        let all: Vec<&Object> = snapshot.live(Kind::Node).filter(|node| node.form > Form::Table).collect();
        let has_workers = all.iter().any(|node| is_worker(node));
        Nodes { all, has_workers, verdicts: HashMap::default(), largest: HashMap::default() }
    }

    /// Whether the dump holds as many nodes as the scheduler's message counts.
    pub fn are_all_of(&self, message: &str) -> bool {
        !self.all.is_empty() && filters::node_count(message) <= Some(self.all.len())
    }

    /// The most of a resource that any node can give to pods.
    pub fn largest(&mut self, resource: &str) -> Option<f64> {
        *self.largest.entry(resource.to_owned()).or_insert_with(|| {
            let mut largest = 0.0;
            for node in &self.all {
                let allocatable = node.status().get("allocatable");
                if allocatable.is_null() {
                    return None;
                }
                largest = quantity::parse(allocatable.get(resource)).unwrap_or(0.0).max(largest);
            }
            Some(largest)
        })
    }

    /// `None` if some node would take the pod: then the dump does not show all that it asks for.
    pub fn verdict(&mut self, pod: &Pod<'a>, snapshot: &Snapshot<'a>) -> Option<Verdict> {
        let constraints = Constraints {
            selector: pod.spec("nodeSelector", snapshot),
            terms: required_terms(pod.spec("affinity", snapshot)),
            tolerations: pod.spec("tolerations", snapshot),
        };
        if let Some(name) = pinned_node(constraints.terms)
            && let Ok(position) = self.all.binary_search_by(|node| node.id.name.as_str().cmp(name))
        {
            return constraints.against(&self.all[position..=position], false);
        }
        let key = serde_json::to_string(&(constraints.selector, constraints.terms, constraints.tolerations)).ok()?;
        if self.verdicts.len() >= TRIED && !self.verdicts.contains_key(&key) {
            return None;
        }
        // Control-plane nodes are kept out of use on purpose. They count if the pod asks for them, or if they are all.
        let spare_control_plane = self.has_workers
            && !names_control_plane(&show_labels(constraints.selector))
            && !names_control_plane(&show_terms(constraints.terms));
        self.verdicts.entry(key).or_insert_with(|| constraints.against(&self.all, spare_control_plane)).clone()
    }
}

impl Constraints<'_> {
    fn against(&self, nodes: &[&Object], spare_control_plane: bool) -> Option<Verdict> {
        let mut any_selected = false;
        let mut obstacles = Vec::new();
        for node in nodes.iter().filter(|node| has_labels(node.labels(), self.selector)) {
            let obstacle = self.obstacle(node);
            if spare_control_plane && obstacle.is_some() && !is_worker(node) {
                continue;
            }
            any_selected = true;
            if meets_terms(node, self.terms) {
                obstacles.push(obstacle?);
            }
        }
        if !any_selected {
            return Some(Verdict::sure(Blocker::Selector, show_labels(self.selector)));
        }
        match most_telling(obstacles) {
            Some(taint) => Some(of_taint(taint)),
            None => Some(Verdict::sure(Blocker::Affinity, show_terms(self.terms))),
        }
    }

    /// The first taint of the node that keeps the pod out, as `key=value:Effect`. A cordon counts as a taint.
    fn obstacle(&self, node: &Object) -> Option<String> {
        for taint in node.spec().get("taints").items() {
            let word = |key| taint.get(key).scalar().unwrap_or_default();
            let (key, value, effect) = (word("key"), word("value"), word("effect"));
            if effect != "PreferNoSchedule" && !self.tolerates(&key, &value, &effect) {
                return Some(format!("{key}={value}:{effect}").replace("=:", ":"));
            }
        }
        let cordoned = node.spec().get("unschedulable").is_true() && !self.tolerates(CORDON, "", "NoSchedule");
        cordoned.then(|| CORDON.to_owned())
    }

    fn tolerates(&self, key: &str, value: &str, effect: &str) -> bool {
        self.tolerations.items().iter().any(|toleration| {
            let word = |field| toleration.get(field).scalar().unwrap_or_default();
            (word("key").is_empty() || word("key") == key)
                && (word("effect").is_empty() || word("effect") == effect)
                && (word("operator") == "Exists" || word("value") == value)
        })
    }
}

fn names_control_plane(text: &str) -> bool {
    text.contains("master") || text.contains("control-plane")
}

fn is_worker(node: &Object) -> bool {
    !node.labels().entries().iter().any(|(key, value)| {
        key.contains("role") && (names_control_plane(key) || value.str().is_some_and(names_control_plane))
    })
}

/// Whether a taint is one that most clusters put on their control plane, and that pods are meant to respect.
fn is_customary(taint: &str) -> bool {
    taint.starts_with("node-role.kubernetes.io/") || taint.starts_with("CriticalAddonsOnly")
}

/// A taint that someone chose says most about this pod, then one that tells of a node's state, then a customary one.
fn most_telling(taints: Vec<String>) -> Option<String> {
    taints.into_iter().min_by_key(|taint| (is_customary(taint), taint.starts_with("node.kubernetes.io/")))
}

fn of_taint(taint: String) -> Verdict {
    if taint.starts_with(CORDON) {
        Verdict::sure(Blocker::Cordon, taint)
    } else if taint.starts_with("node.kubernetes.io/") {
        Verdict::sure(Blocker::NodeNotReady, taint)
    } else {
        Verdict::sure(Blocker::Taint, taint)
    }
}

fn required_terms(affinity: &Value) -> &[Value] {
    affinity.at("nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms").items()
}

/// The one node that the terms allow by name, as they do for a DaemonSet's pod.
fn pinned_node(terms: &[Value]) -> Option<&str> {
    let [term] = terms else { return None };
    let [field] = term.get("matchFields").items() else { return None };
    let [name] = field.get("values").items() else { return None };
    name.str().filter(|_| field.get("operator").str() == Some("In"))
}

fn meets_terms(node: &Object, terms: &[Value]) -> bool {
    for term in terms {
        let (expressions, fields) = (term.get("matchExpressions").items(), term.get("matchFields").items());
        // Unlike an empty label selector, an empty term matches nothing.
        if expressions.is_empty() && fields.is_empty() {
            continue;
        }
        if selects(term, node.labels()) && fields.iter().all(|field| meets(node.metadata().get("name"), field)) {
            return true;
        }
    }
    terms.is_empty()
}

/// `zone In (a, b)`.
fn show_terms(terms: &[Value]) -> String {
    let mut shown = Vec::new();
    for term in terms {
        for requirement in term.get("matchExpressions").items().iter().chain(term.get("matchFields").items()) {
            let word = |key| requirement.get(key).str().unwrap_or_default();
            let values: Vec<_> = requirement.get("values").items().iter().filter_map(Value::scalar).collect();
            shown.push(format!("{} {} ({})", word("key"), word("operator"), values.join(", ")).replace(" ()", ""));
        }
    }
    listing(shown)
}

/// What can be said of a cordon, a taint or a placement without the nodes.
pub fn by_message(pod: Option<&Pod>, message: &str, blocker: Blocker, snapshot: &Snapshot) -> Verdict {
    let (mut customary, mut chosen) = (Vec::new(), Vec::new());
    for rest in message.split("taint {").skip(1) {
        let inside = rest.split_once('}').map_or(rest, |(inside, _)| inside);
        let taint = inside.trim_end_matches([':', ' ']).replace(": ", "=");
        if is_customary(&taint) { customary.push(taint) } else { chosen.push(taint) }
    }
    let has_unnamed_taint = message.contains("taint") && !message.contains("taint {");
    if blocker == Blocker::Placement {
        // The node that the pod wants may be one of the tainted ones, which never reached the later filter.
        if has_unnamed_taint || !chosen.is_empty() {
            return Verdict::sure(Blocker::Placement, "tainted");
        }
        return by_spec(pod, snapshot);
    }
    if let Some(taint) = most_telling(chosen) {
        return of_taint(taint);
    }
    if message.contains("were unschedulable") && !has_unnamed_taint {
        return Verdict::sure(Blocker::Cordon, "");
    }
    Verdict::sure(Blocker::Taint, listing(customary))
}

/// Whether it is the selector or the affinity that rules the nodes out, going by which of them the pod has.
fn by_spec(pod: Option<&Pod>, snapshot: &Snapshot) -> Verdict {
    let Some(pod) = pod else {
        return Verdict::sure(Blocker::Placement, "");
    };
    let (selector, terms) = (pod.spec("nodeSelector", snapshot), required_terms(pod.spec("affinity", snapshot)));
    let is_whole = pod.object.form == Form::Api;
    if selector.is_null() && (!is_whole || terms.is_empty()) {
        Verdict::sure(Blocker::Placement, "")
    } else if selector.entries().is_empty() {
        Verdict::sure(Blocker::Affinity, show_terms(terms))
    } else if is_whole && terms.is_empty() {
        Verdict::sure(Blocker::Selector, show_labels(selector))
    } else {
        Verdict::likely(Blocker::Selector, show_labels(selector))
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_says, object, refused_pod};

    const REFUSAL: &str = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";

    fn affinity(term: &str) -> String {
        let required = "requiredDuringSchedulingIgnoredDuringExecution";
        format!("affinity: {{nodeAffinity: {{{required}: {{nodeSelectorTerms: [{term}]}}}}}}")
    }

    #[test]
    fn an_empty_term_matches_no_node() {
        let node = object("Node", "n1", "", "spec: {}");
        assert_says(&[&node, &refused_pod(&affinity("{}"), REFUSAL)], "unschedulable-affinity");
    }

    #[test]
    fn a_pod_with_only_an_affinity_needs_no_nodes_to_blame_it() {
        let spec = affinity("{matchExpressions: [{key: disk, operator: Exists}]}");
        assert_says(&[&refused_pod(&spec, REFUSAL)], "node affinity: disk Exists");
    }

    #[test]
    fn a_chosen_taint_says_more_than_the_control_planes() {
        let taints = "spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}";
        let control = object("Node", "a", "labels: {node-role.kubernetes.io/control-plane: ''}", taints);
        let worker = object("Node", "b", "", "spec: {taints: [{key: team, value: ml, effect: NoSchedule}]}");
        let pod = refused_pod("", "0/2 nodes are available: 2 node(s) had untolerated taint(s).");
        assert_says(&[&control, &worker, &pod], "team=ml:NoSchedule");
    }
}
