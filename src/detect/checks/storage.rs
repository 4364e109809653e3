//! Why a claim is unbound: it waits for its pod, for a provisioner, or for a volume that is made by hand.

use foldhash::{HashMap, HashSet};

use super::binding::{self, Mismatch, Nearest, Volumes, class_of};
use super::filters::{self, Blocker};
use super::{Seen, pods, scheduling};
use crate::detect::Observation;
use crate::model::{Form, Kind, Object, Ref};
use crate::snapshot::{Pod, Snapshot};
use crate::thresholds::BINDING_PATIENCE;

/// The provisioner of a class whose volumes are made by hand.
const BY_HAND: &str = "kubernetes.io/no-provisioner";

enum Fault<'a> {
    NoClass(&'a str),
    /// The claim names a volume that does not exist.
    NoSuchVolume(&'a str),
    /// The volume would fit, but for this.
    Mismatch(&'a Object, Mismatch),
    /// The volume fits, but only on nodes that cannot take the pod.
    OutOfReach(&'a Object),
    NoVolume,
    /// With the provisioner that should make the volume, if the dump names one.
    Other(Option<&'a str>),
}

pub fn pending_claims(snapshot: &Snapshot, seen: &mut Seen) {
    let is_pending = |claim: &&Object| claim.phase() == Some("Pending") && !claim.is_deleted();
    let claims: Vec<&Object> = snapshot.live(Kind::PersistentVolumeClaim).filter(is_pending).collect();
    if claims.is_empty() {
        return;
    }
    let mut consumers: HashMap<Ref, &Pod> = HashMap::default();
    for pod in snapshot.pods.iter().filter(|pod| pod.is_troubled()) {
        consumers.extend(pods::claims(pod).map(|claim| (claim, pod)));
    }
    let volume_classes = snapshot.live(Kind::PersistentVolume).filter_map(class_of).collect();
    let mut storage = Storage { snapshot, volumes: Volumes::new(snapshot), volume_classes };
    for claim in claims {
        // The claim of an ephemeral volume belongs to its pod.
        let consumer = consumers.get(&claim.id).copied().or_else(|| snapshot.pod(&claim.owner()?));
        let refusal = consumer.and_then(|pod| scheduling::refusal(pod, snapshot)).map(|(_, message)| message);
        let is_excused = match consumer {
            None => waits_for_pod(claim, snapshot) || is_new(claim, snapshot),
            Some(_) => waits_for_pod(claim, snapshot) && refusal.is_some_and(is_about_other_things),
        };
        if !is_excused {
            let fault = storage.fault(claim, refusal.unwrap_or_default());
            seen.push(("claim-pending", observe(claim, &fault, snapshot)));
        }
    }
}

fn annotation<'a>(claim: &'a Object, key: &str) -> Option<&'a str> {
    claim.metadata().get("annotations").get(key).str()
}

fn storage_class<'a>(claim: &Object, snapshot: &Snapshot<'a>) -> Option<&'a Object> {
    snapshot.find(Kind::StorageClass, None, class_of(claim)?)
}

/// Whether the claim is meant to stay unbound until the scheduler has chosen a node for a pod that uses it.
fn waits_for_pod(claim: &Object, snapshot: &Snapshot) -> bool {
    if annotation(claim, "volume.kubernetes.io/selected-node").is_some()
        || claim.spec().get("volumeName").str().is_some()
    {
        return false;
    }
    if let Some(class) = storage_class(claim, snapshot)
        && class.body.get("volumeBindingMode").str() == Some("WaitForFirstConsumer")
    {
        return true;
    }
    let latest =
        snapshot.events_of(&claim.id).iter().min_by_key(|event| (snapshot.clock.age(event.last), !event.warning));
    latest.is_some_and(|event| event.reason == "WaitForFirstConsumer" || event.reason == "WaitForPodScheduled")
}

/// Whether the scheduler refuses a pod for a reason that has nothing to do with an unbound claim.
fn is_about_other_things(refusal: &str) -> bool {
    let refusal = filters::before_preemption(refusal);
    !refusal.contains(filters::NO_VOLUME_TO_BIND)
        && !matches!(filters::last_reported(refusal), Blocker::Claim | Blocker::Other)
}

fn is_new(claim: &Object, snapshot: &Snapshot) -> bool {
    let age = claim.printed().get("age").int().or(snapshot.clock.since(claim.created()));
    snapshot.clock.firm && age.is_some_and(|age| age < BINDING_PATIENCE)
}

struct Storage<'s, 'a> {
    snapshot: &'s Snapshot<'a>,
    volumes: Volumes<'a>,
    /// A class needs no StorageClass object to pair claims with volumes that were made by hand.
    volume_classes: HashSet<&'a str>,
}

impl<'a> Storage<'_, 'a> {
    fn fault(&mut self, claim: &'a Object, refusal: &str) -> Fault<'a> {
        let snapshot = self.snapshot;
        if let Some(name) = claim.spec().get("volumeName").str() {
            return self.of_named_volume(claim, name);
        }
        if let Some(class) = class_of(claim)
            && snapshot.lacks(Kind::StorageClass, None, class)
            && !self.volume_classes.contains(class)
        {
            return Fault::NoClass(class);
        }
        let has_event = |reason: &str| snapshot.events_of(&claim.id).iter().any(|event| event.reason == reason);
        let provisioner = self.provisioner(claim);
        let is_by_hand = class_of(claim).is_none() || provisioner == Some(BY_HAND);
        // Where a provisioner is to make a new volume, those that exist are beside the point.
        if !is_by_hand && (provisioner.is_some() || has_event("ExternalProvisioning") || has_event("Provisioning")) {
            return Fault::Other(provisioner);
        }
        match self.volumes.nearest(claim) {
            Nearest::Volume(volume) => match binding::mismatches(claim, volume)[..] {
                [] if refusal.contains(filters::NO_VOLUME_TO_BIND) && !volume.spec().get("nodeAffinity").is_null() => {
                    return Fault::OutOfReach(volume);
                }
                [] => return Fault::Other(None),
                [mismatch] => return Fault::Mismatch(volume, mismatch),
                _ => {}
            },
            Nearest::NotTried => return Fault::Other(None),
            Nearest::NoVolume => {}
        }
        if is_by_hand && (snapshot.cluster.is_listed(Kind::PersistentVolume, None) || has_event("FailedBinding")) {
            return Fault::NoVolume;
        }
        Fault::Other(None)
    }

    /// A claim that names its volume is bound to that one or to none, and nothing is provisioned for it.
    fn of_named_volume(&self, claim: &Object, name: &'a str) -> Fault<'a> {
        match self.snapshot.find(Kind::PersistentVolume, None, name) {
            Some(volume) => match binding::mismatches(claim, volume).last() {
                Some(mismatch) => Fault::Mismatch(volume, *mismatch),
                None => Fault::Other(None),
            },
            None if self.snapshot.lacks(Kind::PersistentVolume, None, name) => Fault::NoSuchVolume(name),
            None => Fault::Other(None),
        }
    }

    /// From the claim's class or, where the dump lacks that, from what the volume controller noted on the claim.
    fn provisioner(&self, claim: &'a Object) -> Option<&'a str> {
        if let Some(class) = storage_class(claim, self.snapshot) {
            return class.body.get("provisioner").str();
        }
        annotation(claim, "volume.kubernetes.io/storage-provisioner")
            .or(annotation(claim, "volume.beta.kubernetes.io/storage-provisioner"))
    }
}

fn observe(claim: &Object, fault: &Fault, snapshot: &Snapshot) -> Observation {
    let text = format!("the claim is Pending; its storage class is {}", class_of(claim).unwrap_or("not set"));
    let mut observation = Observation::about(&claim.id).citing(claim, claim.status().get("phase"), None, text);
    let mut near_miss = |volume: &Object, flaw: &str| {
        let text = format!("PersistentVolume {} would fit, but it {flaw}", volume.id.name);
        observation.evidence.push(volume.source_of(volume.metadata().get("name")).paraphrase(None, text));
        format!("{} {flaw}", volume.id.name)
    };
    // An empty class, unlike none, turns the default class down.
    let declines_default = claim.form == Form::Api && !claim.spec().get("storageClassName").is_null();
    let (name, detail) = match *fault {
        Fault::NoClass(class) => ("no-class", class.to_owned()),
        Fault::NoSuchVolume(volume) => ("no-such-volume", volume.to_owned()),
        Fault::Mismatch(volume, mismatch) => (mismatch.name(), near_miss(volume, &mismatch.describe(claim, volume))),
        Fault::OutOfReach(volume) => ("node-affinity", near_miss(volume, "is tied to other nodes")),
        Fault::NoVolume => ("no-volume", String::new()),
        Fault::Other(provisioner) => ("other", provisioner.unwrap_or_default().to_owned()),
    };
    let events = snapshot.events_of(&claim.id);
    if let Some(latest) = events.iter().min_by_key(|event| (snapshot.clock.age(event.last), !event.warning)) {
        observation = observation.citing_event(latest, snapshot.clock);
    }
    observation
        .with("fault", name)
        .with("detail", detail)
        .with("released", matches!(fault, Fault::Mismatch(_, Mismatch::Released)))
        .with("takes_default", class_of(claim).is_none() && !declines_default)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_says, incident, object, refused_pod};

    fn claim(metadata: &str, spec: &str) -> String {
        let spec = format!("spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}, {spec}}}");
        object("PersistentVolumeClaim", "data", metadata, &format!("{spec}\nstatus: {{phase: Pending}}"))
    }

    fn volume(spec: &str, phase: &str) -> String {
        let spec = format!("spec: {{accessModes: [ReadWriteOnce], capacity: {{storage: 1Gi}}, {spec}}}");
        object("PersistentVolume", "disk", "", &format!("{spec}\nstatus: {{phase: {phase}}}"))
    }

    #[test]
    fn only_a_released_volume_may_lose_its_claim_ref() {
        let holder = "claimRef: {namespace: shop, name: old}";
        assert_says(&[&claim("", ""), &volume(holder, "Released")], "claimRef");
        let bound = incident(&[&claim("", ""), &volume(holder, "Bound")]);
        assert!(bound.starts_with("claim-volume-taken") && !bound.contains("claimRef"), "{bound}");
    }

    #[test]
    fn a_provisioner_makes_other_volumes_irrelevant() {
        let noted = "annotations: {volume.beta.kubernetes.io/storage-class: ssd, \
                     volume.kubernetes.io/storage-provisioner: csi.acme.io}";
        assert_says(&[&claim(noted, ""), &volume("storageClassName: hdd", "Available")], "provisioner csi.acme.io");
    }

    #[test]
    fn a_named_volume_is_the_only_candidate() {
        let named = claim("", "volumeName: disk, volumeMode: Block, selector: {matchLabels: {a: b}}");
        assert_says(&[&named, &volume("", "Available")], "has the mode Filesystem, not Block");
    }

    #[test]
    fn a_claim_that_waits_for_its_pod_is_at_fault_only_if_the_scheduler_says_so() {
        let late = "provisioner: kubernetes.io/no-provisioner\nvolumeBindingMode: WaitForFirstConsumer";
        let (class, claim) = (object("StorageClass", "local", "", late), claim("", "storageClassName: local"));
        let volume = volume("storageClassName: local, nodeAffinity: {required: {}}", "Available");
        for (reason, wanted) in [
            ("1 Insufficient memory.", "unschedulable-memory"),
            ("1 node(s) didn't find available persistent volumes to bind.", "claim-volume-out-of-reach"),
        ] {
            let pod = refused_pod("volumes: [{persistentVolumeClaim: {claimName: data}}]", reason);
            assert_says(&[&class, &claim, &volume, &pod], wanted);
        }
    }
}
