//! From what someone typed to the one object that it stands for.

use crate::Error;
use crate::commands::browse::is_within;
use crate::commands::resource;
use crate::model::{Kind, Ref};
use crate::snapshot::Snapshot;

/// The kind, any namespace and the name in `KIND/NAME` or `KIND/NAMESPACE/NAME`. A name by itself is a pod's.
pub fn split(object: &str) -> (&str, Option<&str>, &str) {
    let (kind, rest) = object.split_once('/').unwrap_or(("pod", object));
    match rest.split_once('/') {
        Some((namespace, name)) => (kind, Some(namespace), name),
        None => (kind, None, rest),
    }
}

pub fn find_typed(object: &str, namespaces: &[String], snapshot: &Snapshot) -> Result<Ref, Error> {
    let (kind, namespace, name) = split(object);
    let own = namespace.map(|namespace| [namespace.to_owned()]);
    find(kind, name, own.as_ref().map_or(namespaces, |own| own), snapshot)
}

/// The start of a name will do. An object counts even if only its events, its log or an earlier state are left.
pub fn find_all(word: &str, name: &str, namespaces: &[String], snapshot: &Snapshot) -> Result<Vec<Ref>, Error> {
    let resources = resource::resolve(word, snapshot);
    let is_of_the_kind = |id: &Ref| match &resources {
        Ok(resources) => resources.iter().any(|resource| resource.includes(id)),
        Err(_) => id.kind.eq_ignore_ascii_case(word),
    };
    let cluster = snapshot.cluster;
    let objects = cluster.objects.iter().chain(&cluster.earlier).map(|object| &object.id);
    let mentioned =
        cluster.events.iter().map(|event| &event.object).chain(snapshot.logs.iter().map(|log| &log.subject));
    let is_a_candidate = |id: &&Ref| id.name.starts_with(name) && is_of_the_kind(id) && is_within(id, namespaces);
    let mut found: Vec<&Ref> = objects.chain(mentioned).filter(is_a_candidate).collect();
    found.sort();
    found.dedup();
    if found.iter().any(|id| id.name == name) {
        found.retain(|id| id.name == name);
    }
    // Pods that are long gone leave events, and would make the start of every pod's name ambiguous.
    if found.iter().any(|id| snapshot.get(id).is_some()) {
        found.retain(|id| snapshot.get(id).is_some());
    }
    if !found.is_empty() {
        return Ok(found.into_iter().cloned().collect());
    }
    if Kind::by_word(word) == Some(&Kind::Node) && snapshot.pods.iter().any(|pod| pod.node == Some(name)) {
        return Ok(vec![Ref::new(Kind::Node, None, name)]);
    }
    if let Some(kind) = Kind::by_word(name).filter(|_| word == "pod") {
        return Err(Error::Usage(format!("name one {kind}, as {name}/NAME; `kubopsy get {name}` lists them")));
    }
    Err(Error::Usage(match resources?.first() {
        Some(resource) => resource.why_absent(name, namespaces, snapshot),
        None => format!("the dump holds no {word} named {name}"),
    }))
}

pub fn find(word: &str, name: &str, namespaces: &[String], snapshot: &Snapshot) -> Result<Ref, Error> {
    /// How many candidates are listed.
    const LISTED: usize = 10;
    let found = find_all(word, name, namespaces, snapshot)?;
    if let [id] = &found[..] {
        return Ok(id.clone());
    }
    let names: String = found.iter().take(LISTED).map(|id| format!("\n  {id}")).collect();
    let more = if found.len() > LISTED { format!("\n  and {} more", found.len() - LISTED) } else { String::new() };
    let hint = if found.iter().all(|id| id.namespace == found[0].namespace) { "" } else { ", or -n" };
    Err(Error::Usage(format!("{word}/{name} could be any of these; give the whole name{hint}:{names}{more}")))
}

/// Its owner, that one's owner and so on, beyond the workload to whatever custom resource made that.
pub fn ancestors(id: &Ref, snapshot: &Snapshot) -> Vec<Ref> {
    /// Owner references may form a loop.
    const MOST: usize = 8;
    let mut owners = snapshot.owners(id);
    while owners.len() < MOST
        && let Some(owner) = snapshot.get(owners.last().unwrap_or(id)).and_then(|object| object.owner())
    {
        // A reference does not say whether its kind has namespaces.
        let global = Ref { namespace: None, ..owner.clone() };
        owners.push(if snapshot.get(&global).is_some() { global } else { owner });
    }
    owners
}
