//! Whether a document that ends its file is whole.
//!
//! YAML has no closing bracket, so an object without its last fields would pass for a whole one. But kubectl writes keys
//! in alphabetical order, which puts the status last, and it ends with a line break.

use crate::model::{Form, GapKind, Value};
use crate::parse::Reader;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// More text comes after the document.
    Followed,
    Last,
    /// The file is known to have broken off within it.
    Cut,
}

/// For each kind, a field that the cluster always fills in, and that comes after those that tell of a fault.
const LATE_FIELDS: [(&str, &str); 8] = [
    ("Pod", "status.phase"),
    ("Node", "status.nodeInfo"),
    ("PersistentVolumeClaim", "status.phase"),
    ("Deployment", "status"),
    ("StatefulSet", "status"),
    ("DaemonSet", "status"),
    ("ReplicaSet", "status"),
    ("Job", "status"),
];

/// Takes in the object that ends the text, with a gap if it is cut short.
pub fn read_last(reader: &mut Reader, mut body: Value, text: &str, line: usize) {
    let Some(field) = missing_field(&body, text) else { return reader.document(body, line) };
    // A paste may lack its last line break, and may be an excerpt. A saved object with its uid is seldom either.
    let is_saved = reader.context.file.is_named_as_objects() && body.at("metadata.uid").str().is_some();
    let ends_within_a_line = !text.ends_with('\n');
    if ends_within_a_line || is_saved && body.get("kind").str() == Some("Pod") {
        reader.gap(GapKind::Damaged, format!("the object at line {line} is cut short: it ends before its {field}"));
    }
    if !(is_saved && ends_within_a_line) {
        return reader.document(body, line);
    }
    // Half a status misleads: a container whose present state is lost seems to have recovered.
    if let Some(status) = body.get_mut("status") {
        *status = Value::Null;
    }
    reader.object(None, body, Form::Manifest, line);
}

/// The field that an object from a cluster should have and lacks, unless someone marked an omission.
fn missing_field(body: &Value, text: &str) -> Option<&'static str> {
    let (_, field) = LATE_FIELDS.iter().find(|(kind, _)| body.get("kind").str() == Some(kind))?;
    let is_live = ["uid", "creationTimestamp"].iter().any(|key| body.get("metadata").get(key).str().is_some());
    if !is_live || !body.at(field).is_null() {
        return None;
    }
    let is_omission =
        |line: &str| matches!(line.trim_matches([' ', '#', '-', '[', ']', '(', ')', '<', '>']), "..." | "…" | "snip");
    (!text.lines().any(is_omission)).then_some(field)
}
