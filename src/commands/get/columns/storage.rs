//! The columns of volumes, claims and their drivers.

use super::row::{Row, UNSET, joined, text};
use crate::model::{Form, Value};

fn access_modes(modes: &Value) -> String {
    const SHORT: [(&str, &str); 4] =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let is_given = |name: &str| modes.items().iter().any(|mode| mode.str() == Some(name));
    SHORT.iter().filter(|(name, _)| is_given(name)).map(|(_, short)| *short).collect::<Vec<_>>().join(",")
}

fn phase(row: &Row) -> String {
    if row.object.is_deleted() { "Terminating".to_owned() } else { row.field("status.phase") }
}

fn add_classes(row: &mut Row) {
    // The annotation is older than the field, and still wins.
    let annotated = row.at("metadata.annotations").get("volume.beta.kubernetes.io/storage-class").str();
    row.add("STORAGECLASS", annotated.map_or_else(|| row.field("spec.storageClassName"), String::from));
    row.add("VOLUMEATTRIBUTESCLASS", row.field_or("spec.volumeAttributesClassName", UNSET));
}

pub fn volume(row: &mut Row) {
    row.add("CAPACITY", row.field("spec.capacity.storage"));
    row.add("ACCESS MODES", access_modes(row.at("spec.accessModes")));
    row.add("RECLAIM POLICY", row.field("spec.persistentVolumeReclaimPolicy"));
    row.add("STATUS", phase(row));
    let claim = row.at("spec.claimRef");
    let name = claim.get("name").str().map(|name| format!("{}/{name}", text(claim.get("namespace"))));
    row.add("CLAIM", name.unwrap_or_default());
    add_classes(row);
    row.add("REASON", row.field("status.reason"));
    row.add_age();
    row.add_wide("VOLUMEMODE", row.field_or("spec.volumeMode", UNSET));
}

pub fn claim(row: &mut Row) {
    row.add("STATUS", phase(row));
    row.add("VOLUME", row.field("spec.volumeName"));
    // A description prints a claim as it prints a volume, and is read alike.
    let granted = row.at(if row.object.form == Form::Api { "status" } else { "spec" });
    row.add("CAPACITY", text(granted.at("capacity.storage")));
    row.add("ACCESS MODES", access_modes(granted.get("accessModes")));
    add_classes(row);
    row.add_age();
    row.add_wide("VOLUMEMODE", row.field_or("spec.volumeMode", UNSET));
}

pub fn class(row: &mut Row) {
    const MARKS: [&str; 2] =
        ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    if MARKS.iter().any(|mark| row.at("metadata.annotations").get(mark).is_true())
        && let Some((_, name)) = row.cells.last_mut()
    {
        name.push_str(" (default)");
    }
    row.add("PROVISIONER", row.field("provisioner"));
    row.add("RECLAIMPOLICY", row.field_or("reclaimPolicy", "Delete"));
    row.add("VOLUMEBINDINGMODE", row.field_or("volumeBindingMode", "Immediate"));
    row.add("ALLOWVOLUMEEXPANSION", row.field_or("allowVolumeExpansion", "false"));
    row.add_age();
}

pub fn csi_node(row: &mut Row) {
    row.add("DRIVERS", row.length(&["spec.drivers"]));
    row.add_age();
}

pub fn csi_driver(row: &mut Row) {
    row.add("ATTACHREQUIRED", row.field_or("spec.attachRequired", "true"));
    row.add("PODINFOONMOUNT", row.field_or("spec.podInfoOnMount", "false"));
    row.add("STORAGECAPACITY", row.field_or("spec.storageCapacity", "false"));
    let requests = row.at("spec.tokenRequests");
    row.add("TOKENREQUESTS", if requests.is_null() { row.absent(UNSET) } else { joined(requests, "audience") });
    row.add("REQUIRESREPUBLISH", row.field_or("spec.requiresRepublish", "false"));
    row.add("MODES", row.or_none(joined(row.at("spec.volumeLifecycleModes"), "")));
    row.add_age();
}
