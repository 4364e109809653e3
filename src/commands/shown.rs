//! Objects as they may be shown: masked by their structure, by the shapes of secrets, and by the dump's own Secrets.

use serde_json::Value as Json;

use crate::model::redact::Place;
use crate::model::{Object, Text, Value};
use crate::report::SecretMasker;
use crate::snapshot::Snapshot;

pub struct Masker {
    pub secrets: SecretMasker,
    pub keeps_managed_fields: bool,
}

impl Masker {
    pub fn new(snapshot: &Snapshot) -> Masker {
        Masker { secrets: SecretMasker::of(snapshot), keeps_managed_fields: false }
    }

    /// A text on one line.
    pub fn text(&self, raw: &str) -> String {
        self.secrets.text(&Text::new(raw)).into_owned()
    }

    fn show<'a>(&self, place: Place<'a>, value: &'a Value) -> Json {
        let mut shown = place.show(value);
        self.secrets.json(&mut shown);
        shown
    }

    /// The field at a dotted path.
    pub fn field(&self, object: &Object, path: &str) -> Json {
        match path {
            "metadata.name" => return object.id.name.as_str().into(),
            "metadata.namespace" => return object.id.namespace().into(),
            _ => {}
        }
        let (mut place, mut value) = (Place::top(&object.id.kind).in_full(), &object.body);
        for key in path.split('.') {
            (place, value) = (place.member(key, value), value.get(key));
        }
        self.show(place, value)
    }

    /// The whole object, as the API would serve it.
    pub fn object(&self, object: &Object) -> Json {
        let top = Place::top(&object.id.kind).in_full();
        let mut shown = serde_json::Map::new();
        for (key, value) in object.body.entries().iter().filter(|(key, _)| key != "printed" && key != "metadata") {
            shown.insert(Text::new(key).to_string(), self.show(top.member(key, &object.body), value));
        }
        let mut metadata = serde_json::Map::new();
        for (key, value) in object.metadata().entries() {
            if key != "managedFields" || self.keeps_managed_fields {
                let place = top.member("metadata", &object.body).member(key, object.metadata());
                metadata.insert(Text::new(key).to_string(), self.show(place, value));
            }
        }
        metadata.insert("name".into(), object.id.name.as_str().into());
        if let Some(namespace) = object.id.namespace() {
            metadata.insert("namespace".into(), namespace.into());
        }
        shown.insert("metadata".into(), metadata.into());
        // The items of a typed list leave these to the list. Only the core group has never had another version.
        shown.insert("kind".into(), object.id.kind.as_str().into());
        if object.id.is_well_known() && object.id.group.is_empty() {
            shown.entry("apiVersion").or_insert("v1".into());
        }
        shown.into()
    }
}
