//! What the failing revision of a workload changed from the one that still serves.
//!
//! The pods are compared, and not the templates, since every kind of workload and every form of dump has pods.

use serde_json::Value as Json;

use super::checks::listing;
use crate::model::{Evidence, Kind, Ref, Text, Time};
use crate::snapshot::changes::{self, Difference};
use crate::snapshot::{Pod, PodState, Snapshot};

/// Fields that differ between any two pods of a workload.
const OF_THE_POD_ITSELF: [&str; 4] = ["spec.nodeName", "spec.hostname", "spec.ephemeralContainers", "matchFields"];
/// The most characters of a value that are shown.
const LONGEST_VALUE: usize = 60;

pub struct Rollout {
    pub workload: Ref,
    /// "revision 4", or "the new revision".
    pub revision: String,
    /// "the image from shop:1.4 to shop:1.5". Empty if the change is in a field that is not kept.
    pub changes: String,
    pub evidence: Evidence,
    pub start: Option<Time>,
}

fn revision_of<'p>(pod: &'p Pod) -> Option<&'p str> {
    let labels = pod.object.labels();
    labels.first_of(&["pod-template-hash", "controller-revision-hash", "deployment"]).str()
}

/// The rollout that made this pod, if an older revision serves and no pod of this one does.
pub fn of(pod: &Pod, snapshot: &Snapshot) -> Option<Rollout> {
    let (workload, revision) = (pod.workload.as_ref()?, revision_of(pod)?);
    let mut serving = None;
    // Pods are in the order of their names, which start with their workload's.
    let pods = snapshot.pods_in(pod.id().namespace());
    let from = pods.partition_point(|other| other.id().name < workload.name);
    for other in pods[from..].iter().take_while(|other| other.id().name.starts_with(&*workload.name)) {
        if other.state != PodState::Ready || other.workload.as_ref() != Some(workload) {
            continue;
        }
        // If the same revision works elsewhere, or the serving one is the newer, no rollout is at fault.
        if revision_of(other)? == revision || number_of(other, snapshot) > number_of(pod, snapshot) {
            return None;
        }
        serving = serving.or(Some(other).filter(|other| other.object.form == pod.object.form));
    }
    let serving = serving?;
    let number = number_of(pod, snapshot);
    if number.is_none() && serving.object.created() > pod.object.created() {
        return None;
    }
    let mut differences = changes::compare(serving.object, pod.object, false);
    differences.retain(|difference| is_of_the_template(&difference.path, workload));
    let changes = listing(differences.iter().map(describe));
    let revision = number.map_or("the new revision".to_owned(), |number| format!("revision {number}"));
    let owner = pod.object.owner().and_then(|owner| snapshot.get(&owner)).filter(|owner| owner.id != *workload);
    let start = owner.unwrap_or(pod.object).created();
    let what = if changes.is_empty() {
        "differs in no field that is compared".to_owned()
    } else {
        format!("changed {changes}")
    };
    let text = format!("{revision} {what}; {} of the revision before is ready", serving.id().name);
    let line = differences.first().map(|difference| difference.line);
    let mut source = pod.object.source_of(pod.object.spec());
    source.line = line.flatten().unwrap_or(source.line);
    Some(Rollout { workload: workload.clone(), revision, changes, evidence: source.paraphrase(start, text), start })
}

fn number_of(pod: &Pod, snapshot: &Snapshot) -> Option<i64> {
    let replica_set = snapshot.get(&pod.object.owner()?)?;
    replica_set.metadata().get("annotations").get("deployment.kubernetes.io/revision").int()
}

fn is_of_the_template(path: &str, workload: &Ref) -> bool {
    let is_own_claim = workload.kind == Kind::StatefulSet && path.starts_with("spec.volumes");
    path.starts_with("spec.") && !is_own_claim && !OF_THE_POD_ITSELF.iter().any(|field| path.contains(field))
}

/// "FLUSH_EVERY from 15s to 0s", for the path `spec.containers[app].env[FLUSH_EVERY].value`.
fn describe(difference: &Difference) -> String {
    let path = difference.path.trim_start_matches("spec.");
    let in_container = path.strip_prefix("containers[").and_then(|rest| rest.split_once("]."));
    let field = in_container.map_or(path, |(_, field)| field);
    let variable = field.strip_prefix("env[").and_then(|rest| rest.split_once(']')).map(|(name, _)| name);
    let name =
        variable.map_or(if field == "image" { "the image" } else { field }, |name| name.trim_start_matches("name="));
    let (mut old, mut new) = (show(&difference.old), show(&difference.new));
    if field == "image"
        && let (Some((repository, old_tag)), Some((same, new_tag))) = (old.rsplit_once(':'), new.rsplit_once(':'))
        && repository == same
    {
        (old, new) = (old_tag.to_owned(), new_tag.to_owned());
    }
    match (&difference.old, &difference.new) {
        (Json::Null, _) => format!("{name}, which is new"),
        (_, Json::Null) => format!("{name}, which is gone"),
        _ if old == new || old.len().max(new.len()) > LONGEST_VALUE => name.to_owned(),
        _ => format!("{name} from {old} to {new}"),
    }
}

fn show(value: &Json) -> String {
    Text::new(&value.as_str().map_or_else(|| value.to_string(), String::from)).to_string()
}
