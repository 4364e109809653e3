//! Ties each log to its pod, container and run, or to its node, by the names in its path.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Snapshot;
use super::pod::Pod;
use crate::model::{Kind, LogOwner, Object, Ref, Run, Text, Voice};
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
    if !logs.is_empty() {
        let kinds = [Kind::Pod, Kind::Node].into_iter().chain(Kind::WORKLOADS);
        kinds
            .flat_map(|kind| snapshot.of_kind(kind))
            .for_each(|object| by_name.entry(&object.id.name).or_default().push(object));
    }
    let mut owned: Vec<OwnedLog> = logs.par_iter().filter_map(|log| own(log, &by_name, snapshot)).collect();
    // Of one pod's logs, those that a command or a collector gave its name come first.
    let order = |owned: &OwnedLog<'a>| (owned.log.owner.pod.is_none(), &owned.log.file, owned.log.first_line);
    owned.par_sort_by(|a, b| (&a.subject, order(a)).cmp(&(&b.subject, order(b))));
    owned
}

type ByName<'a> = HashMap<&'a str, Vec<&'a Object>>;

fn own<'a>(log: &'a Log, by_name: &ByName, snapshot: &Snapshot<'a>) -> Option<OwnedLog<'a>> {
    let last_line = log.tail().next()?.1;
    let path = snapshot.cluster.roots.telling_part(&log.file);
    if log.voice != Voice::Program {
        let subject = Ref::new(Kind::File, None, log.file.name());
        return Some(OwnedLog { log, subject, container: None, run: Run::Current });
    }
    if let Some(node) = helpers_node(log, &last_line, snapshot) {
        return Some(OwnedLog { log, subject: node, container: None, run: Run::Current });
    }
    if let Some((pod, container)) = stream_closed(&last_line).filter(|_| log.owner.pod.is_none()) {
        return Some(OwnedLog { log, subject: pod, container: Some(Text::name(container)), run: log.owner.run });
    }
    let unknown = LogOwner { run: log.owner.run, ..LogOwner::default() };
    let owner = if log.guessed && !is_likely(&log.owner, path, by_name, snapshot) { &unknown } else { &log.owner };
    let subject = match &owner.pod {
        Some(pod) => pod_named(pod, owner.namespace.as_deref(), by_name, snapshot),
        None => {
            let named = by_path(path, by_name, snapshot);
            match owner.node.as_deref().or(log_line::journal_host(&last_line)) {
                // A container may log in a journal's format, under its pod's name.
                Some(node) if named.as_ref().is_none_or(|named| named.kind == Kind::Node) => snapshot.node_named(node),
                Some(node) if owner.node.is_some() => snapshot.node_named(node),
                _ => named.unwrap_or_else(|| by_itself(log, snapshot)),
            }
        }
    };
    // Command output that merely lies in a pod's or node's folder is no log.
    let is_log = || is_named_as_a_log(path) || log.last_stamp().is_some();
    let is_named_after_it = subject.kind != Kind::File && log.file.name().contains(&*subject.name);
    if owner.pod.is_none() && !log.picked && !is_named_after_it && !is_log() {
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
    Some(OwnedLog { log, subject, container: container.as_deref().map(Text::name), run })
}

/// k9s ends a log with `Stream closed EOF for shop/web-0 (app)`.
fn stream_closed(line: &str) -> Option<(Ref, &str)> {
    let opening = line.trim_start().strip_prefix(['S', 's'])?.strip_prefix("tream closed")?;
    let (pod, container) = opening.split_once(" for ")?.1.trim_end().strip_suffix(')')?.split_once(" (")?;
    let (namespace, name) = pod.split_once('/')?;
    Some((Ref::new(Kind::Pod, Some(namespace), name), container))
}

pub fn is_named_as_a_log(path: &str) -> bool {
    let is_telling = |word: &str| {
        ["log", "logs"].iter().any(|ending| word.ends_with(ending))
            || ["dmesg", "journal", "messages", "std"].iter().any(|start| word.starts_with(start))
            || ["out", "output", "err", "error", "errors"].contains(&word)
    };
    path.to_ascii_lowercase().split(|letter: char| !letter.is_ascii_alphabetic()).any(is_telling)
}

/// crust-gather reads a node's journal through a pod of its own on that node, and files it as that pod's log.
fn helpers_node(log: &Log, last_line: &str, snapshot: &Snapshot) -> Option<Ref> {
    let pod = log.owner.pod.as_deref().filter(|_| log.may_be_journal)?;
    let by_host = log_line::journal_host(last_line).map(|host| snapshot.node_named(host));
    // A static pod's name ends with its node's too, but its lines are no journal's.
    let node = by_host.filter(|node| pod.ends_with(&*node.name));
    node.or_else(|| snapshot.find(Kind::Node, None, pod).map(|node| node.id.clone()))
}

/// Whether to believe a folder's name about a log's owner. `logs/1234/dump/` is no pod, and the objects show that.
fn is_likely(guess: &LogOwner, path: &str, by_name: &ByName, snapshot: &Snapshot) -> bool {
    match (&guess.pod, &guess.node) {
        (Some(pod), _) => {
            snapshot.pods.is_empty() || snapshot.pod(&Ref::new(Kind::Pod, guess.namespace.as_deref(), pod)).is_some()
        }
        (_, Some(node)) => {
            snapshot.get(&snapshot.node_named(node)).is_some()
                || snapshot.of_kind(Kind::Node).is_empty() && by_path(path, by_name, snapshot).is_none()
        }
        _ => true,
    }
}

/// The pod that a command or a collector names. `kubectl logs deploy/web` names a workload in its place.
fn pod_named(name: &str, namespace: Option<&str>, by_name: &ByName, snapshot: &Snapshot) -> Ref {
    let given = Ref::new(Kind::Pod, namespace, name);
    if namespace.is_some() && snapshot.pod(&given).is_some() {
        return given;
    }
    let found = by_path(&format!("{}/{name}", namespace.unwrap_or_default()), by_name, snapshot);
    let is_it = |found: &Ref| match namespace {
        Some(_) => found.namespace() == namespace && snapshot.workload(found).name == name,
        None => true,
    };
    found.filter(is_it).unwrap_or(given)
}

/// The pod, workload or node with the longest name in the path. The namespace in the path settles a tie and, failing
/// that, trouble does: people save the logs of the pod that fails.
fn by_path(path: &str, by_name: &ByName, snapshot: &Snapshot) -> Option<Ref> {
    let named = names_in(path).filter_map(|name| by_name.get(name)).flatten();
    // A short name inside a longer one, as `web` in `web-7d9f-x2x`, is another object's.
    let whole = |object: &&&Object| {
        path.match_indices(&*object.id.name).any(|(at, name)| {
            let mut parts = path[at + name.len()..].strip_prefix('-').unwrap_or_default().split(['-', '.', '/', '_']);
            object.id.kind == Kind::Node
                || !parts.next().is_some_and(|part| is_generated(part, 5..=10) || part.parse::<u32>().is_ok())
        })
    };
    // The longest wins, since `prod` is a part of `pre-prod`.
    let namespace_in_path = |object: &Object| {
        object.id.namespace().filter(|namespace| names_in(path).any(|name| name == *namespace)).map(str::len)
    };
    let is_troubled = |object: &Object| snapshot.pod(&object.id).is_some_and(Pod::is_troubled);
    let found = named.filter(whole).max_by_key(|object| {
        let (kind, name) = (&object.id.kind, &object.id.name);
        (*kind != Kind::Node, name.len(), namespace_in_path(object), *kind == Kind::Pod, is_troubled(object))
    })?;
    // `kubectl logs deployment/x` picks one pod, and only if there is no other do we know which.
    let mut pods = snapshot
        .pods_in(found.id.namespace())
        .iter()
        .filter(|pod| found.id.kind != Kind::Pod && pod.workload.as_ref() == Some(&found.id));
    Some(pods.next().filter(|_| pods.next().is_none()).map_or(&found.id, Pod::id).clone())
}

/// The owner of a log whose path names nothing in the dump.
fn by_itself(log: &Log, snapshot: &Snapshot) -> Ref {
    let stem = log.file.name().split('.').next().unwrap_or_default();
    let (namespace, name) = stem.split_once('_').map_or((None, stem), |(namespace, name)| (Some(namespace), name));
    if name.rsplit_once('-').is_some_and(|(_, last)| is_generated(last, 5..=5)) {
        return Ref::new(Kind::Pod, namespace, name);
    }
    // A log pasted with one failing pod is that pod's.
    let mut failing = snapshot.pods.iter().filter(|pod| pod.is_troubled());
    let only =
        (log.picked || snapshot.pods.len() == 1).then(|| failing.next().filter(|_| failing.next().is_none())).flatten();
    only.map_or_else(|| Ref::new(Kind::File, None, log.file.name()), |pod| pod.id().clone())
}

fn container_in<'a>(path: &str, pod: &Pod<'a>) -> Option<&'a str> {
    let after_pod = path.rsplit_once(&*pod.id().name).map_or("", |(_, rest)| rest);
    let named = names_in(after_pod).filter_map(|name| pod.container(name)).max_by_key(|container| container.name.len());
    named.or(pod.containers.first().filter(|_| pod.containers.len() == 1)).map(|container| container.name)
}
