//! From the word that someone typed to the kinds that it stands for in this dump: `po`, `nodes.longhorn.io`, `all`.

use std::collections::BTreeMap;

use super::browse::in_namespaces;
use crate::Error;
use crate::model::{Kind, Kinds, Object, ReadAs, Ref, Text, Value};
use crate::snapshot::Snapshot;

/// What `get all` lists, in kubectl's order and then oc's.
const ALL: [&str; 15] = [
    "pod",
    "replicationcontroller",
    "service",
    "daemonset",
    "deployment",
    "replicaset",
    "statefulset",
    "horizontalpodautoscaler",
    "cronjob",
    "job",
    "deploymentconfig",
    "buildconfig.build.openshift.io",
    "build.build.openshift.io",
    "imagestream.image.openshift.io",
    "route",
];

/// Short names that no definition gives, since the API server has them built in, or that a dump often lacks the
/// definition for.
const SHORT_NAMES: [(&str, &str); 11] = [
    ("pc", "priorityclass"),
    ("is", "imagestream"),
    ("bc", "buildconfig"),
    ("scc", "securitycontextconstraints"),
    ("mc", "machineconfig"),
    ("csv", "clusterserviceversion"),
    ("sub", "subscription"),
    ("ip", "installplan"),
    ("catsrc", "catalogsource"),
    ("og", "operatorgroup"),
    ("cs", "componentstatus"),
];

/// The paths that a definition is asked for.
pub const DEFINITION_FIELDS: [&str; 3] =
    ["spec.versions.name", "spec.versions.storage", "spec.versions.additionalPrinterColumns"];

/// One kind in one API group.
#[derive(Clone)]
pub struct Resource<'a> {
    pub kind: Kind,
    pub group: Text,
    /// Its CustomResourceDefinition, if the dump has that.
    pub definition: Option<&'a Object>,
    /// It is known only by the name of a file that holds an empty list.
    pub is_an_empty_list: bool,
}

/// What must be read to answer for these words.
pub fn kinds_for<'w>(words: impl IntoIterator<Item = &'w str>) -> Kinds {
    let mut kinds = Kinds::default();
    for word in words.into_iter().flat_map(expand) {
        let known = well_known(word);
        kinds.custom |= known.is_none_or(is_added_on);
        kinds.known.extend(known.cloned());
    }
    kinds
}

fn expand(word: &str) -> Vec<&str> {
    if is_all(word) { ALL.to_vec() } else { vec![word] }
}

pub fn is_all(word: &str) -> bool {
    word.eq_ignore_ascii_case("all")
}

/// OpenShift's kinds are no part of Kubernetes. Their columns may be in a definition, and another cluster may have
/// something else by the same name, as Cluster API has Machines.
fn is_added_on(kind: &Kind) -> bool {
    kind.resource().is_some_and(|resource| resource.group.ends_with(".openshift.io"))
}

/// The name and the group in `deployments.v1.apps`.
fn split(word: &str) -> (&str, &str) {
    let (name, rest) = word.split_once('.').unwrap_or((word, ""));
    let (first, after_first) = rest.split_once('.').unwrap_or((rest, ""));
    let is_a_version = first.strip_prefix('v').is_some_and(|number| number.starts_with(char::is_numeric));
    (name, if is_a_version { after_first } else { rest })
}

fn well_known(word: &str) -> Option<&'static Kind> {
    let (name, group) = split(word);
    Kind::by_word(&format!("{name}.{group}"))
}

/// The kinds that a word stands for. There are several for a category, or where groups share a name.
pub fn resolve<'a>(word: &str, snapshot: &Snapshot<'a>) -> Result<Vec<Resource<'a>>, Error> {
    if is_all(word) {
        return Ok(ALL.iter().flat_map(|word| resolve(word, snapshot).unwrap_or_default()).collect());
    }
    let known = well_known(word).map(|kind| Resource::of(&Ref::new(kind.clone(), None, ""), snapshot));
    if let Some(known) = known.clone().filter(|known| !is_added_on(&known.kind) || known.has_objects(snapshot)) {
        return Ok(vec![known]);
    }
    let word = word.to_ascii_lowercase();
    let (name, group) = split(&word);
    let name_in_full = SHORT_NAMES.iter().find(|(short, _)| *short == name).map_or(name, |(_, full)| full);
    let all = catalogue(snapshot);
    let is_in_group = |own: &str| {
        group.is_empty() || own == group || own.strip_prefix(group).is_some_and(|rest| rest.starts_with('.'))
    };
    let named = |name: &str| -> Vec<Resource<'a>> {
        let is_named = |resource: &&Resource| resource.words().iter().any(|word| word == name);
        // A table's row gives no group.
        let could_be_in_group = |resource: &&Resource| resource.group.is_empty() || is_in_group(&resource.group);
        let candidates = all.iter().filter(|resource| group.is_empty() || !resource.is_well_known());
        candidates.filter(is_named).filter(could_be_in_group).cloned().collect()
    };
    let mut found = named(name);
    if found.is_empty() {
        found = named(name_in_full);
    }
    if found.iter().any(|resource| resource.has_objects(snapshot)) {
        found.retain(|resource| resource.has_objects(snapshot));
    } else if let Some(known) = known {
        return Ok(vec![known]);
    }
    if found.is_empty() && has_an_empty_list(name, group, snapshot) {
        let (kind, group) = (Kind::Other(Text::name(name)), Text::name(group));
        return Ok(vec![Resource { kind, group, definition: None, is_an_empty_list: true }]);
    }
    if found.is_empty() {
        let words = all.iter().flat_map(Resource::words);
        let nearest = words.min_by_key(|word| strsim::osa_distance(word, name));
        let nearest =
            nearest.filter(|nearest| nearest != name && strsim::osa_distance(nearest, name) <= name.len() / 3);
        let hint = nearest.map(|nearest| format!(" Did you mean `{nearest}`?")).unwrap_or_default();
        return Err(Error::Usage(format!(
            "the dump holds no kind called `{word}`, though the cluster may have it.{hint} `kubopsy get` lists what it holds"
        )));
    }
    Ok(found)
}

/// Collectors name a list's file after the plural of its kind, in a folder named after its group. An empty list may have
/// nothing else to say what it is of.
fn has_an_empty_list(plural: &str, group: &str, snapshot: &Snapshot) -> bool {
    let is_it = |path: &str| {
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        name.split('.').next() == Some(plural) && folder.contains(group)
    };
    let cluster = snapshot.cluster;
    cluster.files.iter().any(|row| row.read_as == ReadAs::Objects && is_it(&row.file))
        && !cluster.objects.iter().any(|object| is_it(&object.source.file.path))
}

/// Every kind that the dump has objects of, a list of, or a definition for.
pub fn catalogue<'a>(snapshot: &Snapshot<'a>) -> Vec<Resource<'a>> {
    let mut definitions: BTreeMap<(Kind, Text), Option<&Object>> = BTreeMap::new();
    for object in &snapshot.cluster.objects {
        definitions.entry((object.id.kind.clone(), object.id.group.clone())).or_default();
    }
    if !snapshot.cluster.events.is_empty() {
        definitions.insert((Kind::Event, Text::default()), None);
    }
    for definition in snapshot.of_kind(Kind::CustomResourceDefinition) {
        let spec = definition.spec();
        if let (Some(kind), Some(group)) = (spec.at("names.kind").str(), spec.get("group").str()) {
            definitions.insert((Kind::named(kind), Text::name(group)), Some(definition));
        }
    }
    for kind in snapshot.cluster.listed_kinds() {
        let next = definitions.range((kind.clone(), Text::default())..).next();
        if next.is_none_or(|((next, _), _)| next != kind) {
            definitions.insert((kind.clone(), Ref::new(kind.clone(), None, "").group), None);
        }
    }
    definitions
        .into_iter()
        .map(|((kind, group), definition)| Resource { kind, group, definition, is_an_empty_list: false })
        .collect()
}

impl<'a> Resource<'a> {
    /// The kind of this object.
    pub fn of(id: &Ref, snapshot: &Snapshot<'a>) -> Resource<'a> {
        let defines_it = |definition: &&Object| {
            let spec = definition.spec();
            spec.get("group").str() == Some(&id.group) && spec.at("names.kind").str() == Some(&id.kind)
        };
        let definition = snapshot.of_kind(Kind::CustomResourceDefinition).iter().find(defines_it);
        Resource { kind: id.kind.clone(), group: id.group.clone(), definition, is_an_empty_list: false }
    }

    pub fn includes(&self, id: &Ref) -> bool {
        id.kind == self.kind && id.group == self.group
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kind == kind && self.is_well_known()
    }

    pub fn is_well_known(&self) -> bool {
        self.kind.resource().is_some_and(|known| self.group == known.group)
    }

    /// In the order of their namespaces and names.
    pub fn objects(&self, snapshot: &Snapshot<'a>) -> impl Iterator<Item = &'a Object> {
        snapshot.of_kind(self.kind.clone()).iter().filter(|object| object.id.group == self.group)
    }

    fn has_objects(&self, snapshot: &Snapshot<'a>) -> bool {
        self.objects(snapshot).next().is_some()
    }

    /// `deployment.apps`, as kubectl puts it before a name.
    pub fn qualified(&self) -> String {
        let kind = self.kind.to_ascii_lowercase();
        if self.group.is_empty() { kind } else { format!("{kind}.{}", self.group) }
    }

    fn names(&self, list: &str) -> impl Iterator<Item = &'a str> {
        let names = self.definition.map_or(&[][..], |definition| definition.spec().get("names").get(list).items());
        names.iter().filter_map(Value::str)
    }

    pub fn short_names(&self) -> Vec<&'a str> {
        let mut names: Vec<&str> = self.names("shortNames").collect();
        if names.is_empty() && self.is_well_known() {
            names.extend(self.kind.resource().map(|known| known.short_name).filter(|name| !name.is_empty()));
        } else if names.is_empty() {
            let usual = SHORT_NAMES.iter().filter(|(_, kind)| self.kind.eq_ignore_ascii_case(kind));
            names.extend(usual.map(|(short, _)| *short));
        }
        names
    }

    /// All that it answers to.
    fn words(&self) -> Vec<String> {
        let mut words = Kind::with_plurals(self.kind.to_ascii_lowercase()).to_vec();
        words.extend(self.names("shortNames").chain(self.names("categories")).map(String::from));
        if let Some(definition) = self.definition {
            let names = definition.spec().get("names");
            words.extend(["plural", "singular"].iter().filter_map(|key| names.get(key).str()).map(String::from));
        }
        words
    }

    /// Whether the dump has a list that would hold every one of them in these namespaces.
    pub fn is_listed(&self, namespaces: &[String], snapshot: &Snapshot) -> bool {
        let is_listed_in = |namespace| snapshot.cluster.is_listed(self.kind.clone(), namespace);
        match namespaces {
            [] => is_listed_in(None),
            _ => namespaces.iter().all(|namespace| is_listed_in(Some(namespace))),
        }
    }

    /// Why no object of this name was found: the cluster had none, or the dump cannot tell.
    pub fn why_absent(&self, name: &str, namespaces: &[String], snapshot: &Snapshot<'a>) -> String {
        /// How many other objects are suggested.
        const SUGGESTED: usize = 5;
        let (kind, place) = (&self.kind, in_namespaces(namespaces));
        let was_seen = |id: &Ref| self.includes(id) && id.name == name && super::browse::is_within(id, namespaces);
        let cluster = snapshot.cluster;
        let mut text = if self.is_listed(namespaces, snapshot) {
            format!("the cluster had no {kind} {name}{place}: the dump lists them, and it is not among them")
        } else if self.has_objects(snapshot) {
            format!(
                "the dump holds no {kind} {name}{place}. It has no whole list of them, so the cluster may have had it"
            )
        } else {
            format!("the dump holds no {kind} at all, so it does not tell whether the cluster had {name}")
        };
        if cluster.earlier.iter().any(|object| was_seen(&object.id)) {
            text.push_str(". An earlier part of the dump has it, and `kubopsy show` tells what is known");
        }
        let is_alike = |id: &&Ref| id.name.starts_with(name) || strsim::osa_distance(&id.name, name) <= name.len() / 5;
        for id in self.objects(snapshot).map(|object| &object.id).filter(is_alike).take(SUGGESTED) {
            text.push_str(&format!("\n  there is {id}"));
        }
        text
    }
}

#[test]
fn a_version_between_a_name_and_its_group_is_passed_over() {
    assert_eq!([split("deployments.v1.apps"), split("pods.v1")], [("deployments", "apps"), ("pods", "")]);
    assert_eq!(split("backups.velero.io"), ("backups", "velero.io"));
}
