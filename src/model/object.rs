//! A Kubernetes object, whatever form it was read from.

use std::fmt;
use std::hash::{Hash, Hasher};

use compact_str::CompactString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Key, Kind, Source, Text, Time, Value};

/// The name of an object whose text does not give one.
pub const UNNAMED: &str = "unnamed";
/// The kind of an object of which the dump shows too little to tell.
pub const UNKNOWN_KIND: &str = "Object";

/// Identifies an object. OpenShift has kinds of one name in two groups.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Ref {
    /// Such as `Pod`. A log that belongs to no object is of kind `File`.
    pub kind: Kind,
    /// Absent for cluster-wide objects, and where the dump does not say.
    pub namespace: Option<Text>,
    /// The object's name.
    pub name: Text,
    /// The API group; empty for the core group.
    pub group: Text,
}

impl Ref {
    /// A reference whose group follows from its kind.
    pub(crate) fn new(kind: Kind, namespace: Option<&str>, name: &str) -> Ref {
        Ref::in_group("", kind, namespace, name)
    }

    pub(crate) fn versioned(api_version: Option<&str>, kind: &str, namespace: Option<&str>, name: &str) -> Ref {
        let group = api_version.and_then(|version| version.split_once('/')).map_or("", |(group, _)| group);
        Ref::in_group(group, Kind::named(kind), namespace, name)
    }

    fn in_group(group: &str, kind: Kind, namespace: Option<&str>, name: &str) -> Ref {
        let known = kind.resource().filter(|known| ["", "extensions", known.group].contains(&group));
        Ref {
            kind,
            namespace: namespace.filter(|_| known.is_none_or(|known| known.namespaced)).map(Text::name),
            name: Text::name(name),
            group: Text::name(known.map_or(group, |known| known.group)),
        }
    }

    /// Whether this is the well-known kind of that name, and not a custom resource that shares it.
    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.kind == kind && kind.resource().is_none_or(|known| self.group == known.group)
    }

    pub(crate) fn is_well_known(&self) -> bool {
        self.kind.resource().is_some_and(|known| self.group == known.group)
    }

    pub(crate) fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }
}

/// Few objects share a name and a namespace, and references are looked up more often than anything else.
impl Hash for Ref {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.namespace, &self.name).hash(hasher);
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.namespace {
            Some(namespace) => write!(formatter, "{} {namespace}/{}", self.kind, self.name),
            None => write!(formatter, "{} {}", self.kind, self.name),
        }
    }
}

/// How an object was written down, poorest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// What someone applied. It tells intent, and never proves that the object exists.
    Manifest,
    Table,
    Describe,
    Api,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub id: Ref,
    pub form: Form,
    pub source: Source,
    /// The API's own fields. What only kubectl's text says, such as an age, is under `printed`.
    pub body: Value,
}

impl Object {
    pub fn exists(&self) -> bool {
        self.form != Form::Manifest
    }

    /// Where one of its fields stands. For a field that it lacks, that is where it is named.
    pub fn source_of(&self, field: &Value) -> Source {
        let line = self.body.line_of(field).or_else(|| self.body.line_of(self.metadata().get("name")));
        Source { file: self.source.file.clone(), line: line.unwrap_or(self.source.line) }
    }

    pub fn metadata(&self) -> &Value {
        self.body.get("metadata")
    }

    pub fn spec(&self) -> &Value {
        self.body.get("spec")
    }

    pub fn status(&self) -> &Value {
        self.body.get("status")
    }

    pub fn printed(&self) -> &Value {
        self.body.get("printed")
    }

    pub fn labels(&self) -> &Value {
        self.metadata().get("labels")
    }

    pub fn version(&self) -> Option<i64> {
        self.metadata().get("resourceVersion").int()
    }

    pub fn created(&self) -> Option<Time> {
        self.metadata().get("creationTimestamp").time()
    }

    pub fn phase(&self) -> Option<&str> {
        self.status().get("phase").str()
    }

    /// It is known only from a table whose columns do not say how it stands.
    pub fn is_stateless(&self) -> bool {
        self.form == Form::Table && self.printed().get("stateless").is_true()
    }

    pub fn is_deleted(&self) -> bool {
        self.metadata().get("deletionTimestamp").str().is_some() || self.printed().get("terminating").is_true()
    }

    /// The controller, or else the first owner.
    pub fn owner(&self) -> Option<Ref> {
        let owners = self.metadata().get("ownerReferences").items();
        let owner = owners.iter().find(|owner| owner.get("controller").is_true()).or(owners.first())?;
        let (kind, name) = (owner.get("kind").str()?, owner.get("name").str()?);
        Some(Ref::versioned(owner.get("apiVersion").str(), kind, self.id.namespace(), name))
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition<'_>> {
        self.status().get("conditions").items().iter().filter_map(Condition::new)
    }

    pub fn condition(&self, name: &str) -> Option<Condition<'_>> {
        self.conditions().find(|condition| condition.name == name)
    }

    /// Whether the condition is there and `True`.
    pub fn holds(&self, name: &str) -> bool {
        self.condition(name).is_some_and(|condition| condition.is_true())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Condition<'a> {
    /// Its `type`.
    pub name: &'a str,
    pub status: Option<&'a str>,
    fields: &'a Value,
}

impl<'a> Condition<'a> {
    pub fn new(fields: &'a Value) -> Option<Condition<'a>> {
        let status = fields.get("status");
        let status = status.bool().map(|flag| if flag { "True" } else { "False" }).or(status.str());
        let name = fields.get("type").str();
        (name.is_some() || status.is_some()).then(|| Condition { name: name.unwrap_or_default(), status, fields })
    }

    pub fn is_true(&self) -> bool {
        self.status == Some("True")
    }

    pub fn is_false(&self) -> bool {
        self.status == Some("False")
    }

    pub fn reason(&self) -> Option<&'a str> {
        self.fields.get("reason").str()
    }

    pub fn message(&self) -> Option<&'a str> {
        self.fields.get("message").str()
    }

    /// The field that says most: the message, the reason or the status.
    pub fn words(&self) -> &'a Value {
        self.fields.first_of(&["message", "reason", "status"])
    }

    pub fn changed(&self) -> Option<Time> {
        self.fields.get("lastTransitionTime").time()
    }
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.status.unwrap_or("Unknown"))?;
        self.reason().map_or(Ok(()), |reason| write!(formatter, " {reason}"))?;
        self.message().map_or(Ok(()), |message| write!(formatter, ": {message}"))
    }
}

/// A list of one kind, read to its end. Only such a list lets anything be called absent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    pub kind: Kind,
    /// Where it is known to apply even if it is empty. It also applies to the namespaces of its items.
    pub namespace: Option<Text>,
    /// A collector made it, so no label selector narrowed it.
    pub whole: bool,
    /// The command above it asked for every one, in this context if it named one.
    pub asked: Option<Option<CompactString>>,
    pub source: Source,
}

/// A systemd unit on a node, from `systemctl status`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    pub name: String,
    pub node: Option<String>,
    /// What follows `Active:`.
    pub active: String,
    pub source: Source,
}

/// One value of a Secret. It is kept apart from its object, and only so that it can be masked wherever else it stands.
pub struct SecretValue {
    pub key: Key,
    pub text: CompactString,
    /// It comes from `data`, which the API writes in base64, and not from `stringData`.
    pub encoded: bool,
}
