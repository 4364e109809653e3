//! An unbound claim against the volumes and storage classes.

use super::{Seen, listing};
use crate::detect::Observation;
use crate::model::{Kind, Object, Value, quantity, selector};
use crate::snapshot::Snapshot;

fn class_of(object: &Object) -> Option<&str> {
    object.spec().get("storageClassName").str()
}

pub fn pending_claims(snapshot: &Snapshot, seen: &mut Seen) {
    for claim in snapshot
        .live(Kind::PersistentVolumeClaim)
        .filter(|claim| claim.phase() == Some("Pending") && !claim.is_deleted())
    {
        let class = class_of(claim).and_then(|name| snapshot.find(Kind::StorageClass, None, name));
        let events = snapshot.events_of(&claim.id);
        let latest = events.iter().min_by_key(|event| (snapshot.clock.age(event.last), !event.warning));
        // Such a claim is meant to wait until a pod that uses it is scheduled.
        let patient = class
            .is_some_and(|class| class.body.get("volumeBindingMode").str() == Some("WaitForFirstConsumer"))
            || latest.is_some_and(|event| event.reason == "WaitForFirstConsumer");
        let wanted = || {
            snapshot
                .pods_in(claim.id.namespace())
                .iter()
                .any(|pod| pod.is_troubled() && super::pods::claims(pod).any(|used| used == claim.id))
        };
        let young = claim
            .printed()
            .get("age")
            .int()
            .or(snapshot.clock.since(claim.created()))
            .is_some_and(|age| age < 60 && snapshot.clock.firm);
        if patient && !wanted() || young && !wanted() {
            continue;
        }
        let by_hand = class_of(claim).is_none()
            || class.is_some_and(|class| class.body.get("provisioner").str() == Some("kubernetes.io/no-provisioner"));
        let volumes = || snapshot.live(Kind::PersistentVolume);
        let nearest = volumes()
            .map(|volume| (mismatches(claim, volume), volume))
            .min_by_key(|(faults, volume)| (faults.len(), volume.phase() != Some("Available")));
        let mut observation = Observation::about(&claim.id).citing(
            claim,
            claim.status().get("phase"),
            None,
            format!("the claim is Pending; its storage class is {}", class_of(claim).unwrap_or("not set")),
        );
        let no_class = class_of(claim).filter(|name| {
            snapshot.lacks(Kind::StorageClass, None, name) && volumes().all(|volume| class_of(volume) != Some(name))
        });
        let (fault, detail) =
            match (no_class, nearest) {
                (Some(name), _) => ("no-class", name.to_owned()),
                (None, Some((faults, volume))) if (by_hand || class.is_none()) && faults.len() == 1 => {
                    observation.evidence.push(volume.source_of(volume.metadata().get("name")).paraphrase(
                        None,
                        format!("PersistentVolume {} would fit, but {}", volume.id.name, faults[0].1),
                    ));
                    (faults[0].0, format!("{} {}", volume.id.name, faults[0].1.trim_start_matches("it ")))
                }
                _ if by_hand
                    && (snapshot.cluster.is_listed(Kind::PersistentVolume, None)
                        || events.iter().any(|event| event.reason == "FailedBinding")) =>
                {
                    ("no-volume", String::new())
                }
                _ => ("other", String::new()),
            };
        let observation =
            latest.into_iter().fold(observation, |observation, event| observation.citing_event(event, snapshot.clock));
        seen.push(("claim-pending", observation.with("fault", fault).with("detail", detail)));
    }
}

/// Each way in which a volume does not fit a claim.
fn mismatches(claim: &Object, volume: &Object) -> Vec<(&'static str, String)> {
    let (wanted, offered) = (claim.spec(), volume.spec());
    let (request, capacity) = (wanted.at("resources.requests.storage"), offered.at("capacity.storage"));
    let text = |value: &Value| value.scalar().unwrap_or_default();
    let modes = |spec: &Value| listing(spec.get("accessModes").items().iter().filter_map(Value::str));
    let holder = offered.get("claimRef");
    let reserved = !holder.is_null()
        && (holder.get("name").str(), holder.get("namespace").str()) != (Some(&*claim.id.name), claim.id.namespace());
    let faults = [
        (
            class_of(claim) != class_of(volume),
            "class",
            format!(
                "it has the class {}, not {}",
                class_of(volume).unwrap_or("\"\""),
                class_of(claim).unwrap_or("\"\"")
            ),
        ),
        (
            quantity::parse(capacity).is_some_and(|capacity| quantity::parse(request) > Some(capacity)),
            "capacity",
            format!("it holds {}, not {}", text(capacity), text(request)),
        ),
        (
            !wanted.get("accessModes").items().iter().all(|mode| offered.get("accessModes").items().contains(mode)),
            "access-mode",
            format!("it offers {}, not {}", modes(offered), modes(wanted)),
        ),
        (
            !selector::selects(wanted.get("selector"), volume.labels()),
            "selector",
            format!("it lacks the labels {}", selector::show_labels(wanted.at("selector.matchLabels"))),
        ),
        (
            reserved || volume.phase() == Some("Released"),
            "occupied",
            format!("it is {} for claim {}", volume.phase().unwrap_or("reserved"), text(holder.get("name"))),
        ),
    ];
    faults.into_iter().filter(|(holds, ..)| *holds).map(|(_, fault, detail)| (fault, detail)).collect()
}
