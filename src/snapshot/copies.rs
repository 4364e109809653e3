//! Decides which copies of an object are states of one thing, and which of them is the latest.
//!
//! Two copies may share a name and nothing else: one pasted from staging and one from production, say. Where they
//! disagree and nothing orders them, the healthy one must not hide the other.

use std::cmp::Reverse;

use super::clock::newest_time;
use super::{Container, Health, health, printer};
use crate::layout::Roots;
use crate::model::{Form, Kind, Object, Text, Value};

/// Seconds after a restart within which a row that says Running may only have caught the pod between two crashes.
const BETWEEN_CRASHES: i64 = 300;

/// How a copy stands, coarsely enough that the turns of one crash loop all come out the same. Worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outlook {
    Well,
    NotStarted,
    Failing,
}

fn outlook(object: &Object) -> Option<Outlook> {
    if !object.exists() || object.is_stateless() {
        return None;
    }
    if object.id.kind == Kind::Pod {
        return pod_outlook(object);
    }
    // A row of any other kind shows too little to contradict anything.
    let kind = &object.id.kind;
    if !kind.is_workload() && !matches!(kind, Kind::Node | Kind::PersistentVolumeClaim) {
        return None;
    }
    match health::replicas(object) {
        Some((available, wanted)) => Some(if available >= wanted { Outlook::Well } else { Outlook::Failing }),
        None => match health::of(object) {
            Health::Healthy => Some(Outlook::Well),
            Health::Degraded => Some(Outlook::Failing),
            Health::Progressing if *kind == Kind::PersistentVolumeClaim => Some(Outlook::NotStarted),
            _ => None,
        },
    }
}

fn pod_outlook(pod: &Object) -> Option<Outlook> {
    let (containers, printed) = (Container::all(pod), pod.printed());
    let status = printer::pod_status(pod, &containers)?;
    let is_ready = match pod.form {
        Form::Table => printed.get("ready") == printed.get("containers"),
        _ => containers.iter().filter(|container| container.serves()).all(|container| container.ready() != Some(false)),
    };
    match status.trim_start_matches("Init:") {
        "Running" if printed.get("restarted").int().is_some_and(|ago| ago < BETWEEN_CRASHES) => None,
        "Running" if is_ready => Some(Outlook::Well),
        "Completed" | "Succeeded" if printed.get("restarts").int() <= Some(0) => Some(Outlook::Well),
        "Completed" | "Terminating" => None,
        "Pending" | "ContainerCreating" | "PodInitializing" => Some(Outlook::NotStarted),
        status if status.contains("Image") || status.contains("Config") || status.contains('/') => {
            Some(Outlook::NotStarted)
        }
        _ => Some(Outlook::Failing),
    }
}

fn disagree(a: &Object, b: &Object) -> bool {
    matches!((outlook(a), outlook(b)), (Some(a), Some(b)) if a != b)
}

pub fn context(object: &Object) -> Option<&str> {
    object.printed().get("context").str()
}

fn uid(object: &Object) -> Option<&str> {
    object.metadata().get("uid").str()
}

fn in_one_transcript(a: &Object, b: &Object) -> bool {
    a.source.file == b.source.file && context(a) == context(b)
}

/// Whether two copies are known to be of one cluster, so that one of them is the later state or the fuller account.
pub fn are_ordered(a: &Object, b: &Object, roots: &Roots) -> bool {
    let (file, other_file) = (&a.source.file, &b.source.file);
    if uid(a).is_some() && uid(a) == uid(b) {
        return true;
    }
    if context(a) != context(b) && (file == other_file || context(a).is_some() && context(b).is_some()) {
        return false;
    }
    if file == other_file || roots.is_collected(file) && roots.is_collected(other_file) {
        return true;
    }
    if a.form != b.form {
        return file.folder() == other_file.folder();
    }
    if a.version().is_some() && b.version().is_some() && (uid(a).is_none() || uid(b).is_none()) {
        return true;
    }
    // An object that is made again starts after the last sign of the old one. Two that overlap are of two clusters.
    let start = |object: &Object| object.created().or(object.status().get("startTime").time());
    let (older, newer) = if (a.version(), start(a)) <= (b.version(), start(b)) { (a, b) } else { (b, a) };
    let is_same_pod = a.form == Form::Describe && start(a) == start(b);
    start(a).is_some()
        && start(b).is_some()
        && (is_same_pod || a.version() != b.version() && start(newer) > newest_time(older))
}

pub struct Folded {
    /// The object that keeps the name.
    pub latest: Object,
    /// Others of that name, each named after where it came from.
    pub namesakes: Vec<Object>,
    pub note: Option<Text>,
}

/// Makes one object of the copies, which come in the order of their files and lines. Earlier states go to `earlier`.
pub fn fold(mut copies: Vec<Object>, earlier: &mut Vec<Object>, roots: &Roots) -> Option<Folded> {
    if copies.iter().all(|copy| copy.form == Form::Api && uid(copy).is_some() && uid(copy) == uid(&copies[0])) {
        return Some(Folded { latest: merge(copies, earlier)?, namesakes: Vec::new(), note: None });
    }
    drop_overtaken(&mut copies);
    let mut families: Vec<Vec<Object>> = Vec::new();
    copies.sort_by_cached_key(|copy| Reverse(outlook(copy)));
    for copy in copies {
        match families.iter_mut().find(|family| are_ordered(&family[0], &copy, roots) || !disagree(&family[0], &copy)) {
            Some(family) => family.push(copy),
            None => families.push(vec![copy]),
        }
    }
    let mut merged: Vec<Object> = families.into_iter().filter_map(|family| merge(family, earlier)).collect();
    merged.sort_by_cached_key(|object| Reverse(outlook(object)));
    let mut merged = merged.into_iter();
    let latest = merged.next()?;
    let mut folded = Folded { latest, namesakes: Vec::new(), note: None };
    for mut other in merged {
        let (kept, apart) = (origin(&folded.latest, &other), origin(&other, &folded.latest));
        let mut note =
            format!("{} is in another state in {apart} than in {kept}, and nothing tells which is later", other.id);
        // A row and a description from two folders are more likely one object at two moments than two objects.
        if other.form == folded.latest.form || context(&other) != context(&folded.latest) {
            other.id.name = Text::name(&format!("{}@{apart}", other.id.name));
            note.push_str(&format!("; that of {apart} goes by {}", other.id.name));
            folded.namesakes.push(other);
        } else {
            note.push_str("; the worse one is reported");
        }
        folded.note = Some(note.into());
    }
    Some(folded)
}

/// What tells where a copy came from: its context, or the first part of its path that the other's lacks.
fn origin(object: &Object, other: &Object) -> String {
    let (path, other_path) = (&object.source.file.path, &other.source.file.path);
    let mut parts = path.split(['/', '!']).zip(other_path.split(['/', '!']));
    let own_part = parts.find(|(own, other)| own != other).map(|(own, _)| own);
    context(object).or(own_part).unwrap_or("the current context").to_owned()
}

/// In a transcript the later output wins, even a mere row over a description, if it says something else.
fn drop_overtaken(copies: &mut Vec<Object>) {
    copies
        .sort_by(|a, b| (&a.source.file, context(a), a.source.line).cmp(&(&b.source.file, context(b), b.source.line)));
    let mut kept = Vec::with_capacity(copies.len());
    for outputs in copies.chunk_by(in_one_transcript) {
        let last = outputs.iter().rposition(Object::exists).unwrap_or(0);
        for (at, copy) in outputs.iter().enumerate() {
            let by_version = copy.version().is_some() && outputs[last].version().is_some();
            kept.push(at >= last || by_version || !disagree(copy, &outputs[last]));
        }
    }
    let mut kept = kept.into_iter();
    copies.retain(|_| kept.next().unwrap_or(true));
}

/// The richest and newest copy, with its blanks filled from poorer forms. Older versions go to `earlier`.
fn merge(mut copies: Vec<Object>, earlier: &mut Vec<Object>) -> Option<Object> {
    if copies.len() > 1 {
        copies.sort_by_cached_key(|copy| {
            let newest = copy.version().is_none().then(|| newest_time(copy));
            (
                copy.form,
                !copy.is_stateless(),
                copy.version(),
                newest,
                Reverse(copy.source.file.clone()),
                copy.source.line,
            )
        });
    }
    let mut latest = copies.pop()?;
    for poorer in copies.iter().rev().filter(|copy| copy.form < latest.form || latest.form == Form::Table) {
        if poorer.is_stateless() {
            continue;
        }
        let blanks = poorer.body.entries().iter().filter(|(key, _)| key != "status" || latest.form != Form::Api);
        let mut blanks = Value::Map(blanks.cloned().collect());
        blanks.forget_lines();
        latest.body.fill_from(&blanks);
    }
    copies.retain(|copy| copy.version().is_some() && copy.version() < latest.version());
    copies.dedup_by_key(|copy| copy.version());
    earlier.append(&mut copies);
    Some(latest)
}
