//! Columns that only look a field up: those that a CustomResourceDefinition lists, and ours in the same form.

use super::row::Row;
use crate::commands::get::jsonpath::{Path, plain};
use crate::commands::resource::Resource;
use crate::model::{Form, Object, Time, Value};
use crate::snapshot::{Health, Snapshot};

/// A heading and a path. A time is shown as an age if its heading is among [`AGES`].
type Columns = &'static [(&'static str, &'static str)];

const AGE: (&str, &str) = ("AGE", ".metadata.creationTimestamp");
const AGES: [&str; 3] = ["AGE", "SINCE", "STARTED"];
/// What the API server prints for a built-in kind that has no columns of its own.
const CREATED: Columns = &[("CREATED AT", ".metadata.creationTimestamp")];

/// The fields in which most custom resources say how they stand.
const USUAL: Columns = &[("VALUE", ".value"), ("PHASE", ".status.phase"), ("STATE", ".status.state")];

/// Built-in kinds, and OpenShift's for a dump that lacks their definitions.
const KNOWN: [(&str, Columns); 18] = [
    (
        "alert",
        &[
            ("SEVERITY", ".metadata.labels.severity"),
            ("SINCE", ".status.conditions[0].lastTransitionTime"),
            ("MESSAGE", ".status.conditions[0].message"),
        ],
    ),
    ("namespace", &[("STATUS", ".status.phase"), AGE]),
    ("limitrange", CREATED),
    ("role.rbac.authorization.k8s.io", CREATED),
    ("clusterrole.rbac.authorization.k8s.io", CREATED),
    ("customresourcedefinition.apiextensions.k8s.io", CREATED),
    ("lease.coordination.k8s.io", &[("HOLDER", ".spec.holderIdentity"), AGE]),
    ("runtimeclass.node.k8s.io", &[("HANDLER", ".handler"), AGE]),
    (
        "volumeattachment.storage.k8s.io",
        &[
            ("ATTACHER", ".spec.attacher"),
            ("PV", ".spec.source.persistentVolumeName"),
            ("NODE", ".spec.nodeName"),
            ("ATTACHED", ".status.attached"),
            AGE,
        ],
    ),
    (
        "clusterversion.config.openshift.io",
        &[
            ("VERSION", ".status.history[?(@.state=='Completed')].version"),
            ("AVAILABLE", ".status.conditions[?(@.type=='Available')].status"),
            ("PROGRESSING", ".status.conditions[?(@.type=='Progressing')].status"),
            ("SINCE", ".status.conditions[?(@.type=='Progressing')].lastTransitionTime"),
            ("STATUS", ".status.conditions[?(@.type=='Progressing')].message"),
        ],
    ),
    (
        "machineconfigpool.machineconfiguration.openshift.io",
        &[
            ("CONFIG", ".status.configuration.name"),
            ("UPDATED", ".status.conditions[?(@.type=='Updated')].status"),
            ("UPDATING", ".status.conditions[?(@.type=='Updating')].status"),
            ("DEGRADED", ".status.conditions[?(@.type=='Degraded')].status"),
            ("MACHINECOUNT", ".status.machineCount"),
            ("READYMACHINECOUNT", ".status.readyMachineCount"),
            ("UPDATEDMACHINECOUNT", ".status.updatedMachineCount"),
            ("DEGRADEDMACHINECOUNT", ".status.degradedMachineCount"),
            AGE,
        ],
    ),
    (
        "machine.machine.openshift.io",
        &[
            ("PHASE", ".status.phase"),
            ("TYPE", ".metadata.labels['machine.openshift.io/instance-type']"),
            ("REGION", ".metadata.labels['machine.openshift.io/region']"),
            ("ZONE", ".metadata.labels['machine.openshift.io/zone']"),
            AGE,
        ],
    ),
    (
        "machineset.machine.openshift.io",
        &[
            ("DESIRED", ".spec.replicas"),
            ("CURRENT", ".status.replicas"),
            ("READY", ".status.readyReplicas"),
            ("AVAILABLE", ".status.availableReplicas"),
            AGE,
        ],
    ),
    (
        "clusterserviceversion.operators.coreos.com",
        &[
            ("DISPLAY", ".spec.displayName"),
            ("VERSION", ".spec.version"),
            ("REPLACES", ".spec.replaces"),
            ("PHASE", ".status.phase"),
        ],
    ),
    (
        "subscription.operators.coreos.com",
        &[("PACKAGE", ".spec.name"), ("SOURCE", ".spec.source"), ("CHANNEL", ".spec.channel")],
    ),
    (
        "imagestream.image.openshift.io",
        &[("IMAGE REPOSITORY", ".status.dockerImageRepository"), ("TAGS", ".status.tags[*].tag"), AGE],
    ),
    (
        "buildconfig.build.openshift.io",
        &[("TYPE", ".spec.strategy.type"), ("FROM", ".spec.source.type"), ("LATEST", ".status.lastVersion")],
    ),
    (
        "build.build.openshift.io",
        &[
            ("TYPE", ".spec.strategy.type"),
            ("FROM", ".spec.source.type"),
            ("STATUS", ".status.phase"),
            ("STARTED", ".status.startTimestamp"),
        ],
    ),
];

pub struct Column {
    heading: String,
    source: Source,
    is_wide: bool,
}

enum Source {
    /// The first value there.
    Field(Path),
    /// Every value there.
    Fields(Path),
    /// The time there, as an age.
    Age(Path),
    /// What the diagnosis makes of the object.
    Health,
    /// Only a pasted table tells.
    Printed,
}

fn ours((heading, path): &(&str, &str)) -> Column {
    let source = match Path::new(path).expect("our own paths are valid") {
        parsed if AGES.contains(heading) => Source::Age(parsed),
        parsed if path.contains("[*]") => Source::Fields(parsed),
        parsed => Source::Field(parsed),
    };
    Column { heading: (*heading).to_owned(), source, is_wide: false }
}

pub fn columns(resource: &Resource, objects: &[&Object], snapshot: &Snapshot) -> Vec<Column> {
    let Some(first) = objects.first() else { return Vec::new() };
    if let Some(columns) = resource.definition.and_then(|definition| of_definition(definition, first)) {
        return columns;
    }
    if let Some((_, columns)) = KNOWN.iter().find(|(kind, _)| *kind == resource.qualified()) {
        return columns.iter().map(ours).collect();
    }
    if objects.iter().all(|object| object.form == Form::Table) {
        let headings = first.printed().get("columns").items().iter().filter_map(Value::str);
        let own = headings.filter(|heading| !["NAMESPACE", "NAME", "LABELS"].contains(heading));
        return own
            .map(|heading| Column { heading: heading.to_owned(), source: Source::Printed, is_wide: false })
            .collect();
    }
    // With no definition its columns are unknown, and a name and an age alone would say little.
    let has = |path: &str| objects.iter().any(|object| object.body.at(&path[1..]).scalar().is_some());
    let mut columns: Vec<Column> = USUAL.iter().filter(|(_, path)| has(path)).map(ours).collect();
    if objects.iter().any(|object| snapshot.health(&object.id) != Health::Unknown) {
        columns.push(Column { heading: "HEALTH".to_owned(), source: Source::Health, is_wide: false });
    }
    columns.push(ours(&AGE));
    columns
}

/// `None` if the dump has only the definition's name.
fn of_definition(definition: &Object, object: &Object) -> Option<Vec<Column>> {
    let spec = definition.spec();
    spec.get("group").str()?;
    let version = object.body.get("apiVersion").str().and_then(|version| version.rsplit('/').next());
    let versions = spec.get("versions").items();
    let served = versions.iter().find(|served| served.get("name").str() == version).or(versions.first());
    // Before apiextensions.k8s.io/v1, the columns could stand once for all versions, and the key was `JSONPath`.
    let listed = served.unwrap_or(spec).get("additionalPrinterColumns").or(spec.get("additionalPrinterColumns"));
    let mut columns = Vec::new();
    for column in listed.items() {
        let path = column.first_of(&["jsonPath", "JSONPath"]).str().and_then(|path| Path::new(path).ok());
        let source = match path {
            Some(path) if column.get("type").str() == Some("date") => Source::Age(path),
            Some(path) => Source::Field(path),
            None => Source::Printed,
        };
        let heading = column.get("name").str().unwrap_or_default().to_uppercase();
        columns.push(Column { heading, source, is_wide: column.get("priority").int() > Some(0) });
    }
    if columns.is_empty() {
        columns.push(ours(&AGE));
    }
    Some(columns)
}

pub fn print(columns: &[Column], row: &mut Row) {
    let object = row.masker.object(row.object);
    for column in columns {
        if column.is_wide && !row.is_wide {
            continue;
        }
        let first = |path: &Path| path.find(&object).into_iter().find(|found| !found.is_null()).map(plain);
        let cell = match &column.source {
            Source::Field(path) => first(path),
            Source::Fields(path) => {
                Some(super::row::first_few(&path.find(&object).into_iter().map(plain).collect::<Vec<_>>()))
            }
            Source::Age(path) => first(path).map(|time| row.since(Time::parse(&time))),
            Source::Health => Some(plain(&serde_json::json!(row.snapshot.health(&row.object.id)))),
            Source::Printed => None,
        };
        row.add(column.heading.clone(), cell.unwrap_or_else(|| row.absent("")));
    }
}

#[test]
fn our_own_columns_are_valid() {
    let columns = KNOWN.iter().flat_map(|(_, columns)| columns.iter().map(ours));
    assert!(columns.into_iter().all(|column| !matches!(column.source, Source::Printed)));
}
