//! Quotas with no room left.
//!
//! A refused pod leaves an event, but a refused Service or claim leaves nothing but its absence.

use std::cell::LazyCell;

use super::Seen;
use super::addresses::Callers;
use crate::detect::Observation;
use crate::model::{Kind, Object, Ref, quantity};
use crate::snapshot::Snapshot;

pub fn full(snapshot: &Snapshot, seen: &mut Seen) {
    let callers = LazyCell::new(|| Callers::new(snapshot));
    for quota in snapshot.live(Kind::ResourceQuota) {
        let namespace = quota.id.namespace();
        for (resource, hard) in quota.status().get("hard").entries() {
            let used = quota.status().get("used").get(resource);
            let (Some(limit), Some(taken)) = (quantity::parse(hard), quantity::parse(used)) else { continue };
            let room = limit - taken;
            let first_unapplied = |kind| unapplied(kind, namespace, snapshot).first().map(|object| object.id.clone());
            let blocked = match resource.trim_start_matches("count/") {
                "services" if room <= 0.0 => {
                    first_unapplied(Kind::Service).or_else(|| wanted_service(namespace, &callers, snapshot))
                }
                "persistentvolumeclaims" if room <= 0.0 => first_unapplied(Kind::PersistentVolumeClaim),
                "requests.storage" => claim_larger_than(room, namespace, snapshot),
                _ => None,
            };
            // A limit of zero forbids something on purpose.
            if blocked.is_none() && (room > 0.0 || limit <= 0.0) {
                continue;
            }
            let (used_text, hard_text) = (used.scalar().unwrap_or_default(), hard.scalar().unwrap_or_default());
            let observation = Observation::about(&quota.id)
                .citing(quota, used, None, format!("{resource}: {used_text} of {hard_text} used"))
                .with("resource", resource.as_str())
                .with("used", used_text.as_str())
                .with("hard", hard_text.as_str())
                .with("blocked", blocked.as_ref().map(|blocked| format!("{} {}", blocked.kind, blocked.name)));
            seen.push(("quota-full", Observation { breaks: Vec::from_iter(blocked), ..observation }));
        }
    }
}

/// The manifests of a kind whose objects are known not to exist.
fn unapplied<'a>(kind: Kind, namespace: Option<&str>, snapshot: &Snapshot<'a>) -> Vec<&'a Object> {
    let is_listed = snapshot.cluster.is_listed(kind.clone(), namespace);
    let manifests = snapshot.in_namespace(kind, namespace).iter().filter(|object| !object.exists());
    manifests.filter(|manifest| is_listed || is_missed(manifest, snapshot)).collect()
}

fn claim_larger_than(room: f64, namespace: Option<&str>, snapshot: &Snapshot) -> Option<Ref> {
    for claim in unapplied(Kind::PersistentVolumeClaim, namespace, snapshot) {
        if quantity::parse(claim.spec().at("resources.requests.storage")) > Some(room) {
            return Some(claim.id.clone());
        }
    }
    None
}

/// A Service that pods call and that would have a workload behind it, but does not exist.
fn wanted_service<'a>(namespace: Option<&'a str>, callers: &Callers<'_, 'a>, snapshot: &Snapshot) -> Option<Ref> {
    for name in callers.called_in(namespace) {
        if snapshot.lacks(Kind::Service, namespace, name) && snapshot.find(Kind::Deployment, namespace, name).is_some()
        {
            return Some(Ref::new(Kind::Service, namespace, name));
        }
    }
    None
}

/// Whether a waiting pod's events say that this object was not found.
fn is_missed(object: &Object, snapshot: &Snapshot) -> bool {
    let phrase = format!("{} \"{}\" not found", object.id.kind.to_lowercase(), object.id.name);
    let mut waiting = snapshot.pods_in(object.id.namespace()).iter().filter(|pod| pod.is_troubled());
    waiting.any(|pod| snapshot.events_of(pod.id()).iter().any(|event| event.message.contains(&phrase)))
}
