//! The rules by which Kubernetes binds a claim to a volume that already exists.

use foldhash::HashMap;

use super::listing;
use crate::model::{Form, Kind, Object, Value, quantity, selector};
use crate::snapshot::Snapshot;

/// The most sorts of claim that are tried on every volume. It bounds the time; more get no verdict.
const TRIED: usize = 200;

/// The class of a claim or a volume. The old annotation still wins over the field.
pub fn class_of(object: &Object) -> Option<&str> {
    let annotation = object.metadata().get("annotations").get("volume.beta.kubernetes.io/storage-class");
    annotation.or(object.spec().get("storageClassName")).str()
}

/// A way in which a volume does not fit a claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    Class,
    Capacity,
    AccessMode,
    VolumeMode,
    Selector,
    /// Another claim has it, or is about to.
    Occupied,
    /// Its claim is gone, and it keeps that claim's name and data.
    Released,
}

impl Mismatch {
    /// What rules call it.
    pub fn name(self) -> &'static str {
        match self {
            Mismatch::Class => "class",
            Mismatch::Capacity => "capacity",
            Mismatch::AccessMode => "access-mode",
            Mismatch::VolumeMode => "volume-mode",
            Mismatch::Selector => "selector",
            Mismatch::Occupied | Mismatch::Released => "occupied",
        }
    }

    /// Words that follow the volume's name: "holds 1Gi, not 2Gi".
    pub fn describe(self, claim: &Object, volume: &Object) -> String {
        let text = |value: &Value| value.scalar().unwrap_or_default();
        let class = |object| class_of(object).unwrap_or("\"\"");
        let modes = |object: &Object| listing(object.spec().get("accessModes").items().iter().filter_map(Value::str));
        match self {
            Mismatch::Class => format!("has the class {}, not {}", class(volume), class(claim)),
            Mismatch::Capacity => format!("holds {}, not {}", text(capacity(volume)), text(request(claim))),
            Mismatch::AccessMode => format!("offers {}, not {}", modes(volume), modes(claim)),
            Mismatch::VolumeMode => format!("has the mode {}, not {}", volume_mode(volume), volume_mode(claim)),
            Mismatch::Selector => match claim.spec().at("selector.matchLabels") {
                Value::Null => "has labels that the selector's expressions reject".to_owned(),
                labels => format!("lacks the labels {}", selector::show_labels(labels)),
            },
            Mismatch::Occupied | Mismatch::Released => {
                let phase = volume.phase().filter(|phase| *phase != "Available").unwrap_or("reserved");
                format!("is {phase} for claim {}", text(volume.spec().at("claimRef.name")))
            }
        }
    }
}

fn request(claim: &Object) -> &Value {
    claim.spec().at("resources.requests.storage")
}

fn capacity(volume: &Object) -> &Value {
    volume.spec().at("capacity.storage")
}

fn volume_mode(object: &Object) -> &str {
    object.spec().get("volumeMode").str().unwrap_or("Filesystem")
}

/// The namespace and name of the claim that a volume is bound to or kept for.
fn holder(volume: &Object) -> Option<(Option<&str>, &str)> {
    let claim = volume.spec().get("claimRef");
    Some((claim.get("namespace").str(), claim.get("name").str()?))
}

pub fn mismatches(claim: &Object, volume: &Object) -> Vec<Mismatch> {
    let (wanted, offered) = (claim.spec(), volume.spec());
    let is_kept_for_it = holder(volume) == Some((claim.id.namespace(), &claim.id.name));
    let is_named_by_it = wanted.get("volumeName").str().is_some();
    let mut found = Vec::new();
    // A volume that is kept for a claim is bound whatever its class and labels, and one that it names whatever its labels.
    if !is_kept_for_it && class_of(claim) != class_of(volume) {
        found.push(Mismatch::Class);
    }
    if !is_kept_for_it && !is_named_by_it && !selector::selects(wanted.get("selector"), volume.labels()) {
        found.push(Mismatch::Selector);
    }
    if let Some(capacity) = quantity::parse(capacity(volume))
        && quantity::parse(request(claim)) > Some(capacity)
    {
        found.push(Mismatch::Capacity);
    }
    if !wanted.get("accessModes").items().iter().all(|mode| offered.get("accessModes").items().contains(mode)) {
        found.push(Mismatch::AccessMode);
    }
    // Only the API's own form is sure to give the mode.
    if claim.form == Form::Api && volume.form == Form::Api && volume_mode(claim) != volume_mode(volume) {
        found.push(Mismatch::VolumeMode);
    }
    if volume.phase() == Some("Released") {
        found.push(Mismatch::Released);
    } else if holder(volume).is_some() && !is_kept_for_it {
        found.push(Mismatch::Occupied);
    }
    found
}

/// The volume that comes closest to fitting a claim.
#[derive(Clone, Copy)]
pub enum Nearest<'a> {
    Volume(&'a Object),
    NoVolume,
    NotTried,
}

/// The volumes that someone may have meant for a claim.
pub struct Volumes<'a> {
    candidates: Vec<&'a Object>,
    by_holder: HashMap<(Option<&'a str>, &'a str), &'a Object>,
    /// By what a claim asks for, which a StatefulSet's claims all share.
    nearest: HashMap<String, Nearest<'a>>,
}

impl<'a> Volumes<'a> {
    pub fn new(snapshot: &Snapshot<'a>) -> Volumes<'a> {
        let mut volumes =
            Volumes { candidates: Vec::new(), by_holder: HashMap::default(), nearest: HashMap::default() };
        for volume in snapshot.live(Kind::PersistentVolume).filter(|volume| !volume.is_deleted()) {
            if let Some(holder) = holder(volume) {
                volumes.by_holder.insert(holder, volume);
            }
            // A provisioner makes each volume for one claim, so nobody meant it for another.
            let provisioner = volume.metadata().get("annotations").get("pv.kubernetes.io/provisioned-by");
            if provisioner.is_null() || volume.phase() != Some("Bound") {
                volumes.candidates.push(volume);
            }
        }
        volumes
    }

    pub fn nearest(&mut self, claim: &'a Object) -> Nearest<'a> {
        if let Some(volume) = self.by_holder.get(&(claim.id.namespace(), claim.id.name.as_str()))
            && volume.phase() != Some("Released")
        {
            return Nearest::Volume(volume);
        }
        let key = serde_json::to_string(&(class_of(claim), claim.spec())).unwrap_or_default();
        if self.nearest.len() >= TRIED && !self.nearest.contains_key(&key) {
            return Nearest::NotTried;
        }
        *self.nearest.entry(key).or_insert_with(|| {
            let distance = |volume: &&&Object| (mismatches(claim, volume).len(), volume.phase() != Some("Available"));
            match self.candidates.iter().min_by_key(distance) {
                Some(volume) => Nearest::Volume(volume),
                None => Nearest::NoVolume,
            }
        })
    }
}
