//! Ties each log to its pod, container and run, or to its node, by the names in its path.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Snapshot;
use super::pod::Pod;
use crate::model::{Object, Ref, Run, Text, kinds};
use crate::parse::log_line;
use crate::scan::Log;

pub struct OwnedLog<'a> {
    pub log: &'a Log,
    /// A pod, a workload, a node or, failing those, the file itself.
    pub subject: Ref,
    pub container: Option<Text>,
    pub run: Run,
}

/// Every stretch of a path that could be a name: from one separator to another.
fn names_in(path: &str) -> impl Iterator<Item = &str> {
    let words = path.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-' && letter != '.');
    words.flat_map(|word| {
        let cuts: Vec<usize> = word.match_indices(['-', '.']).map(|(at, _)| at).take(24).collect();
        let starts: Vec<usize> = [0].into_iter().chain(cuts.iter().map(|cut| cut + 1)).collect();
        cuts.into_iter().chain([word.len()]).flat_map(move |end| {
            starts.clone().into_iter().filter(move |start| *start < end).map(move |start| &word[start..end])
        })
    })
}

/// Whether a name ends as the names that controllers generate do, in five characters without vowels.
pub fn is_generated(part: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    lengths.contains(&part.len()) && part.bytes().all(|byte| b"bcdfghjklmnpqrstvwxz2456789".contains(&byte))
}

pub fn resolve<'a>(logs: &'a [Log], snapshot: &Snapshot<'a>) -> Vec<OwnedLog<'a>> {
    let mut by_name: HashMap<&str, Vec<&Object>> = HashMap::default();
    if logs.iter().any(|log| log.owner.pod.is_none() || log.owner.namespace.is_none()) {
        let kinds = ["Pod", "Node"].into_iter().chain(kinds::WORKLOADS);
        kinds
            .flat_map(|kind| snapshot.of_kind(kind))
            .for_each(|object| by_name.entry(&object.id.name).or_default().push(object));
    }
    let mut owned: Vec<OwnedLog> = logs.par_iter().filter_map(|log| own(log, &by_name, snapshot)).collect();
    owned.sort_by(|a, b| (&a.subject, &a.log.file, a.log.first_line).cmp(&(&b.subject, &b.log.file, b.log.first_line)));
    owned
}

fn own<'a>(log: &'a Log, by_name: &HashMap<&str, Vec<&Object>>, snapshot: &Snapshot<'a>) -> Option<OwnedLog<'a>> {
    let (owner, path) = (&log.owner, log.file.inner_path());
    let last_line = log.tail().next()?.1;
    let subject = match (&owner.pod, &owner.namespace) {
        (Some(pod), Some(namespace)) => Ref::new("Pod", Some(namespace), pod),
        (Some(pod), None) => by_path(pod, by_name, snapshot).unwrap_or_else(|| Ref::new("Pod", None, pod)),
        _ => match owner.node.as_deref().or(log_line::journal_host(&last_line)) {
            Some(node) => snapshot.node_named(node),
            None => by_path(path, by_name, snapshot).or_else(|| by_itself(log, snapshot))?,
        },
    };
    // Command output that merely lies in a pod's or node's folder is no log.
    let is_log = || {
        ["log", "dmesg", "journal", "messages", "std", "out", "err"].iter().any(|word| path.contains(word))
            || log.last_stamp().is_some()
    };
    if owner.pod.is_none() && !log.file.named && !log.file.name().contains(&*subject.name) && !is_log() {
        return None;
    }
    let pod = snapshot.pod(&subject);
    let mut container =
        owner.container.clone().or_else(|| pod.and_then(|pod| container_in(path, pod)).map(String::from));
    let mut run = owner.run;
    if let Some((pod, name)) = pod.zip(container.as_deref()) {
        let restarts = pod.container(name).and_then(|container| container.restarts());
        // A container's name may itself end in "-previous".
        let longer = format!("{name}-previous");
        match run {
            Run::Previous if pod.container(name).is_none() && pod.container(&longer).is_some() => {
                (container, run) = (Some(longer), Run::Current)
            }
            Run::Numbered(number) if Some(number) == restarts => run = Run::Current,
            Run::Numbered(number) if Some(number + 1) == restarts => run = Run::Previous,
            _ => {}
        }
    }
    Some(OwnedLog { log, subject, container: container.map(Text::from), run })
}

/// The pod, workload or node with the longest name in the path. The namespace in the path settles a tie.
fn by_path(path: &str, by_name: &HashMap<&str, Vec<&Object>>, snapshot: &Snapshot) -> Option<Ref> {
    let named = names_in(path).filter_map(|name| by_name.get(name)).flatten();
    // A short name inside a longer one, as `web` in `web-7d9f-x2x`, is another object's.
    let whole = |object: &&&Object| {
        path.match_indices(&*object.id.name).any(|(at, name)| {
            let mut parts = path[at + name.len()..].strip_prefix('-').unwrap_or_default().split(['-', '.', '/', '_']);
            object.id.kind == "Node"
                || !parts.next().is_some_and(|part| is_generated(part, 5..=10) || part.parse::<u32>().is_ok())
        })
    };
    let in_path = |object: &Object| object.id.namespace().is_some_and(|namespace| path.contains(namespace));
    let found = named.filter(whole).max_by_key(|object| {
        (object.id.kind != "Node", object.id.name.len(), in_path(object), object.id.kind == "Pod")
    })?;
    // `kubectl logs deployment/x` picks one pod, and only if there is no other do we know which.
    let mut pods = snapshot
        .pods_in(found.id.namespace())
        .iter()
        .filter(|pod| found.id.kind != "Pod" && pod.workload.as_ref() == Some(&found.id));
    Some(pods.next().filter(|_| pods.next().is_none()).map_or(&found.id, Pod::id).clone())
}

/// The owner of a log whose path names nothing in the dump.
fn by_itself(log: &Log, snapshot: &Snapshot) -> Option<Ref> {
    let stem = log.file.name().split('.').next().unwrap_or_default();
    let (namespace, name) = stem.split_once('_').map_or((None, stem), |(namespace, name)| (Some(namespace), name));
    if name.rsplit_once('-').is_some_and(|(_, last)| is_generated(last, 5..=5)) {
        return Some(Ref::new("Pod", namespace, name));
    }
    // A log pasted with one failing pod is that pod's.
    let mut failing = snapshot.pods.iter().filter(|pod| pod.is_troubled());
    let only = (log.file.named || snapshot.pods.len() == 1)
        .then(|| failing.next().filter(|_| failing.next().is_none()))
        .flatten();
    Some(only.map_or_else(|| Ref::new("File", None, log.file.name()), |pod| pod.id().clone()))
}

fn container_in<'a>(path: &str, pod: &Pod<'a>) -> Option<&'a str> {
    let after_pod = path.rsplit_once(&*pod.id().name).map_or("", |(_, rest)| rest);
    let named = names_in(after_pod).filter_map(|name| pod.container(name)).max_by_key(|container| container.name.len());
    named.or(pod.containers.first().filter(|_| pod.containers.len() == 1)).map(|container| container.name)
}
