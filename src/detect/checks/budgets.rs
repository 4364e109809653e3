//! Disruption budgets that allow no eviction.

use foldhash::HashMap;

use super::Seen;
use super::services::NEEDED_PODS;
use crate::detect::Observation;
use crate::model::{Kind, LabelIndex, selector};
use crate::snapshot::{Pod, PodState, Snapshot};

pub fn blocking(snapshot: &Snapshot, seen: &mut Seen) {
    let mut indexes: HashMap<Option<&str>, LabelIndex<&Pod>> = HashMap::default();
    for budget in snapshot.live(Kind::PodDisruptionBudget) {
        let count = |key| budget.status().get(key).int();
        if count("disruptionsAllowed") != Some(0) || count("expectedPods") == Some(0) {
            continue;
        }
        let (namespace, wanted) = (budget.id.namespace(), budget.spec().get("selector"));
        let index = indexes.entry(namespace).or_insert_with(|| {
            LabelIndex::new(snapshot.pods_in(namespace).iter().map(|pod| (pod.object.labels(), pod)))
        });
        // An empty selector covers every pod, and an absent one none.
        let candidates = if wanted.is_null() { Vec::new() } else { index.matching(wanted.get("matchLabels")) };
        let (mut needs, mut draining) = (Vec::new(), None);
        for pod in candidates.into_iter().filter(|pod| selector::selects(wanted, pod.object.labels())) {
            if pod.is_troubled() && needs.len() < NEEDED_PODS {
                needs.push(pod.id().clone());
            }
            if draining.is_none() && holds_up_drain(pod, snapshot) {
                draining = pod.node;
            }
        }
        let unhealthy = count("currentHealthy") < count("expectedPods") || !needs.is_empty();
        let observation = Observation { needs, ..Observation::about(&budget.id) }
            .citing(budget, budget.status().get("disruptionsAllowed"), None, "it allows 0 disruptions")
            .with("unhealthy", unhealthy)
            .with("draining", draining);
        seen.push(("budget-blocks", observation));
    }
}

/// A drain leaves a DaemonSet's pods alone, and evicts those that have ended whatever their budget.
fn holds_up_drain(pod: &Pod, snapshot: &Snapshot) -> bool {
    let Some(node) = pod.node.and_then(|name| snapshot.find(Kind::Node, None, name)) else {
        return false;
    };
    let is_daemon = pod.workload.as_ref().is_some_and(|workload| workload.kind == Kind::DaemonSet);
    let has_ended = matches!(pod.state, PodState::Finished | PodState::Leaving) || pod.has_failed();
    node.spec().get("unschedulable").is_true() && !is_daemon && !has_ended
}

#[test]
fn only_a_pod_that_a_drain_evicts_can_hold_it_up() {
    use super::testing::{assert_says, object};
    let status = "status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}";
    let budget = object("PodDisruptionBudget", "all", "", &format!("spec: {{selector: {{}}}}\n{status}"));
    let node = object("Node", "n1", "", "spec: {unschedulable: true}");
    for (owner, rule) in [("StatefulSet", "budget-blocks-drain"), ("DaemonSet", "budget-allows-none")] {
        let body = "spec: {nodeName: n1}\nstatus: {phase: Running, conditions: [{type: Ready, status: 'True'}]}";
        let pod = object("Pod", "a-0", &format!("ownerReferences: [{{kind: {owner}, name: a}}]"), body);
        assert_says(&[&budget, &node, &pod], rule);
    }
}
