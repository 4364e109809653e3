//! Which logs a question is about, and the short name by which each goes among the others.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Logs;
use crate::Error;
use crate::commands::browse::in_namespaces;
use crate::commands::show;
use crate::commands::shown::Masker;
use crate::graph::Graph;
use crate::model::{Kind, Ref, Run, Text, Voice, plural};
use crate::parse::log_line;
use crate::snapshot::{OwnedLog, Snapshot, is_named_as_a_log};

#[derive(Clone, Copy, PartialEq)]
pub enum Target<'q> {
    Everything,
    Pod(&'q str),
    Other { kind: &'q str, name: &'q str },
}

impl<'q> Target<'q> {
    /// Also gives the namespace in `KIND/NAMESPACE/NAME`.
    pub fn new(object: Option<&'q str>) -> (Target<'q>, Option<&'q str>) {
        let Some(object) = object else { return (Target::Everything, None) };
        let (kind, namespace, name) = show::split(object);
        (
            if Kind::by_word(kind) == Some(&Kind::Pod) { Target::Pod(name) } else { Target::Other { kind, name } },
            namespace,
        )
    }
}

pub struct Source<'s, 'a> {
    pub owned: &'s OwnedLog<'a>,
    /// What stands before each of its lines. A journal's line has its own node there instead.
    pub label: String,
    /// For a node's log, what wrote it.
    pub service: Text,
    /// Another of the chosen logs may hold the same lines.
    pub may_be_stored_twice: bool,
}

impl Source<'_, '_> {
    pub fn is_dated(&self, snapshot: &Snapshot) -> bool {
        snapshot.clock.time(self.owned.log.first_stamp.or_else(|| self.owned.log.last_stamp())).is_some()
    }

    /// It is no container's, so it may be a journal with the lines of several nodes.
    pub fn may_be_a_journal(&self) -> bool {
        may_be_a_journal(self.owned)
    }
}

fn may_be_a_journal(owned: &OwnedLog) -> bool {
    matches!(owned.subject.kind, Kind::Node | Kind::File)
}

/// The logs, and the one node to whose lines any journals among them are to be narrowed.
pub fn choose<'s, 'a>(
    logs: &Logs,
    snapshot: &'s Snapshot<'a>,
    masker: &Masker,
    notes: &mut Vec<String>,
) -> Result<(Vec<Source<'s, 'a>>, Option<Text>), Error> {
    let query = logs.query;
    let targets = match logs.target {
        Target::Everything => Vec::new(),
        Target::Pod(name) => show::find_all("pod", name, &logs.namespaces, snapshot)?,
        Target::Other { kind, name } => vec![show::find(kind, name, &logs.namespaces, snapshot)?],
    };
    let target = targets.first();
    let node = match (&target, &query.node) {
        (Some(node), _) if node.kind == Kind::Node => Some(node.name.clone()),
        (_, Some(name)) => Some(node_named(name, snapshot)?),
        _ => None,
    };
    let owners: Option<HashSet<Ref>> = match logs.target {
        Target::Everything => None,
        Target::Pod(_) => Some(targets.iter().cloned().collect()),
        Target::Other { .. } => target.map(|target| owners_of_logs(target, snapshot)),
    };
    let is_wanted = |owned: &&OwnedLog| {
        let id = &owned.subject;
        let is_on_the_node = |node: &Text| snapshot.node_of(id) == Some(node) || holds_several_nodes(owned);
        let is_targeted = |owners: &HashSet<Ref>| {
            owners.contains(id) || holds_several_nodes(owned) && target.as_ref().is_some_and(|id| id.kind == Kind::Node)
        };
        let is_in_namespace = |wanted: &String| match id.namespace() {
            Some(own) => own == wanted,
            None if id.kind == Kind::File => names_in_path(owned).any(|name| name == wanted),
            None => target.is_some(),
        };
        owners.as_ref().is_none_or(is_targeted)
            && node.as_ref().is_none_or(is_on_the_node)
            && (logs.namespaces.is_empty() || logs.namespaces.iter().any(is_in_namespace))
            && (logs.selection.is_empty()
                || snapshot.pod(id).is_some_and(|pod| logs.selection.admits(pod.object, masker)))
    };
    let readable = snapshot.logs.iter().filter(|owned| is_a_log(owned, snapshot));
    let mut chosen: Vec<&OwnedLog> = readable.filter(is_wanted).collect();
    let whose = match target {
        Some(_) if targets.len() > 1 => format!("of those {}", plural(targets.len(), "pod")),
        Some(target) => format!("of {target}"),
        None if query.selector.is_some() => format!("of a pod with those labels{}", in_namespaces(&logs.namespaces)),
        None => format!("of a container or a node{}", in_namespaces(&logs.namespaces)),
    };
    if chosen.is_empty() {
        return Err(Error::Usage(why_none(&whose, target, snapshot)));
    }
    if let Some(container) = query.container.as_ref().or(query.second_word.as_ref()) {
        keep_container(&mut chosen, container, &whose)?;
    }
    keep_runs(&mut chosen, logs, &whose, notes)?;
    drop_undated_copies(&mut chosen);
    Ok((labelled(chosen), node))
}

/// Collectors save the output of many commands, and the diagnosis scans it all. Here only what reads as a log counts.
fn is_a_log(owned: &OwnedLog, snapshot: &Snapshot) -> bool {
    let log = owned.log;
    if log.voice != Voice::Program || log.extents.is_empty() {
        return false;
    }
    let is_a_document = log.file.is_named_as_objects() && log.tail().nth(1).is_none();
    log.owner.pod.is_some()
        || snapshot.cluster.roots.is_a_handful()
        || !is_a_document && (is_named_as_a_log(log.file.name()) || log.has_a_logger())
}

fn names_in_path<'s>(owned: &OwnedLog<'s>) -> impl Iterator<Item = &'s str> {
    owned.log.file.path.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
}

fn why_none(whose: &str, target: Option<&Ref>, snapshot: &Snapshot) -> String {
    let mut text = format!("the dump holds no log {whose}, or only empty ones");
    let pod = target.and_then(|id| snapshot.pod(id)).filter(|pod| pod.is_unscheduled() || pod.is_setting_up());
    if let Some(status) = pod.and_then(|pod| pod.status.as_deref()) {
        text.push_str(&format!(". The pod is {}, and may never have run", Text::new(status)));
    }
    let unowned = snapshot.logs.iter().filter(|owned| owned.subject.kind == Kind::File && is_a_log(owned, snapshot));
    if let count @ 1.. = unowned.count() {
        text.push_str(&format!(
            ". It does not say who wrote {}, which `kubopsy logs` shows with the rest",
            plural(count, "other log")
        ));
    }
    text
}

/// What wrote a node's log, going by its file's name: `kubelet` for `worker-1_logs_kubelet.gz` or `kubelet_service.log`.
fn service(owned: &OwnedLog) -> Text {
    let name = owned.log.file.name().replace(&*owned.subject.name, "");
    let name = if owned.subject.kind == Kind::File { owned.log.file.name() } else { &name };
    let mut words = name.split(['.', '_']).map(|word| word.trim_matches('-'));
    Text::name(words.find(|word| !["", "log", "logs", "gz"].contains(word)).unwrap_or("journal"))
}

/// A container's name, or what stands for one on a node.
fn writer(owned: &OwnedLog) -> Option<Text> {
    owned.container.clone().or_else(|| (owned.subject.kind == Kind::Node).then(|| service(owned)))
}

/// A collector may put the journals of all nodes of one role into one file.
fn holds_several_nodes(owned: &OwnedLog) -> bool {
    let is_a_journal = || owned.log.tail().next().is_some_and(|(_, line)| log_line::journal_host(&line).is_some());
    may_be_a_journal(owned) && owned.log.owner.node.is_none() && is_a_journal()
}

fn node_named(name: &str, snapshot: &Snapshot) -> Result<Text, Error> {
    // A dump may have pods and none of their nodes.
    if snapshot.pods.iter().any(|pod| pod.node == Some(name)) {
        return Ok(Text::name(name));
    }
    Ok(show::find("node", name, &[], snapshot)?.name)
}

/// The object itself, and the pods that it owns or selects.
fn owners_of_logs(target: &Ref, snapshot: &Snapshot) -> HashSet<Ref> {
    let mut owners: HashSet<Ref> = [target.clone()].into_iter().collect();
    if let Some(service) = snapshot.get(target).filter(|_| target.is(Kind::Service)) {
        owners.extend(Graph::new(snapshot).backends(service).iter().map(|pod| pod.id().clone()));
    }
    // A pod whose object is gone may still have left a log.
    for logs in snapshot.logs.chunk_by(|a, b| a.subject == b.subject) {
        let id = &logs[0].subject;
        let is_within = target.is(Kind::Namespace) && id.namespace() == Some(&target.name);
        if is_within || id.namespace == target.namespace && show::ancestors(id, snapshot).contains(target) {
            owners.insert(id.clone());
        }
    }
    owners
}

fn keep_container(chosen: &mut Vec<&OwnedLog>, container: &str, whose: &str) -> Result<(), Error> {
    /// How many other containers are named.
    const NAMED: usize = 20;
    let others: BTreeSet<Text> = chosen.iter().filter_map(|owned| writer(owned)).collect();
    let others: Vec<&str> = others.iter().map(Text::as_str).take(NAMED).collect();
    chosen.retain(|owned| writer(owned).as_deref() == Some(container));
    match (chosen.is_empty(), others.is_empty()) {
        (false, _) => Ok(()),
        (true, true) => {
            Err(Error::Usage(format!("the dump does not say which container wrote the log {whose}; leave out -c")))
        }
        (true, false) => Err(Error::Usage(format!(
            "the dump holds no log {whose} for {container}, or only an empty one. It has logs for {}",
            others.join(", ")
        ))),
    }
}

/// A question about one object is about its present run, as with kubectl. A question about a time is about any run.
fn keep_runs(chosen: &mut Vec<&OwnedLog>, logs: &Logs, whose: &str, notes: &mut Vec<String>) -> Result<(), Error> {
    let query = logs.query;
    if query.previous {
        chosen.retain(|owned| owned.run == Run::Previous);
        if chosen.is_empty() {
            return Err(Error::Usage(format!("the dump holds no log of a previous run {whose}")));
        }
        return Ok(());
    }
    let is_broad = logs.target == Target::Everything && query.selector.is_none();
    if is_broad || query.all_runs || query.since.is_some() || query.until.is_some() {
        return Ok(());
    }
    let earlier = chosen.iter().filter(|owned| owned.run != Run::Current).count();
    if earlier == chosen.len() {
        notes.push(format!("the dump has nothing of the present run {whose}, so this is what it has of earlier ones"));
    } else if earlier > 0 {
        chosen.retain(|owned| owned.run == Run::Current);
        notes.push(format!(
            "the dump also has {} of earlier runs or rotated files: use -p or --all-runs",
            plural(earlier, "log")
        ));
    }
    Ok(())
}

/// Copies of a log are told apart line by line, by their times. With no times, two logs of one run that end alike are
/// taken for copies, and the dated or longer one stays.
fn drop_undated_copies(chosen: &mut Vec<&OwnedLog>) {
    /// The last lines that are compared.
    const COMPARED: usize = 5;
    let ending = |owned: &OwnedLog| -> Vec<Vec<u8>> {
        owned.log.tail().take(COMPARED).map(|(_, line)| log_line::message(line.as_bytes()).to_vec()).collect()
    };
    let is_dated = |owned: &OwnedLog| owned.log.last_stamp().is_some();
    let size =
        |owned: &OwnedLog| owned.log.extents.iter().map(|extent| extent.bytes.end - extent.bytes.start).sum::<u64>();
    let mut kept: Vec<&OwnedLog> = Vec::new();
    let mut positions = HashMap::default();
    for owned in chosen.drain(..) {
        let position =
            *positions.entry((&owned.subject, &owned.container, owned.run, ending(owned))).or_insert(kept.len());
        match kept.get_mut(position) {
            Some(first) if !is_dated(first) || !is_dated(owned) => {
                if (is_dated(owned), size(owned)) > (is_dated(first), size(first)) {
                    *first = owned;
                }
            }
            _ => kept.push(owned),
        }
    }
    // Of two records at one time, that of the earlier run comes first.
    kept.sort_by_key(|owned| (&owned.subject, &owned.container, std::cmp::Reverse(owned.run)));
    *chosen = kept;
}

/// A label is the pod's name, with its namespace and its container only where another log needs telling apart.
fn labelled<'s, 'a>(chosen: Vec<&'s OwnedLog<'a>>) -> Vec<Source<'s, 'a>> {
    let groups: Vec<&[&OwnedLog]> = chosen.chunk_by(|a, b| a.subject == b.subject).collect();
    let mut namesakes: HashMap<&Text, usize> = HashMap::default();
    for group in &groups {
        *namesakes.entry(&group[0].subject.name).or_default() += 1;
    }
    let mut sources = Vec::new();
    for group in &groups {
        let subject = &group[0].subject;
        let has_several_containers = group.iter().any(|owned| owned.container != group[0].container);
        for copies in group.chunk_by(|a, b| a.container == b.container) {
            for owned in copies {
                let mut parts: Vec<&str> = Vec::new();
                parts.extend(subject.namespace().filter(|_| namesakes[&subject.name] > 1));
                let folder = Text::name(owned.log.file.folder().get(owned.log.file.root..).unwrap_or_default());
                if subject.kind == Kind::File && group.len() > 1 && !folder.is_empty() {
                    parts.push(folder.trim_end_matches('/'));
                }
                if groups.len() > 1 || owned.container.is_none() {
                    parts.push(&subject.name);
                }
                parts.extend(owned.container.as_deref().filter(|_| has_several_containers || groups.len() == 1));
                let run = if owned.run == Run::Previous { "(previous)" } else { "" };
                let may_be_stored_twice = copies.len() > 1 || may_be_a_journal(owned);
                sources.push(Source {
                    owned,
                    label: parts.join("/") + run,
                    service: service(owned),
                    may_be_stored_twice,
                });
            }
        }
    }
    sources
}
