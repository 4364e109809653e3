//! Puts kubopsy's own command in the place of kubectl's in a remedy, where the dump holds the answer. Its reader often
//! has no cluster to ask.
//!
//! A command that collects what the dump lacks writes to a file, and so is left as it is.

use crate::model::{Form, Kind, Object, Ref, Run};
use crate::snapshot::{OwnedLog, Snapshot, run_of};

/// Flags whose value is the next word.
const WITH_A_VALUE: [&str; 6] = ["-n", "-c", "-l", "-o", "--field-selector", "--sort-by"];

/// The API server keeps this much of the name from which it generates another.
const LONGEST_STEM: usize = 58;

pub fn in_remedy(remedy: &str, snapshot: &Snapshot) -> String {
    let mut parts: Vec<String> = remedy.split('`').map(String::from).collect();
    for command in parts.iter_mut().skip(1).step_by(2) {
        if let Some(own) = in_place_of(command, snapshot) {
            *command = own;
        }
    }
    parts.join("`")
}

struct Command<'c> {
    words: Vec<&'c str>,
    /// The words after the verb that are no flags.
    operands: Vec<&'c str>,
}

impl<'c> Command<'c> {
    fn value(&self, flag: &str) -> Option<&'c str> {
        self.words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1])
    }

    fn is_about(&self, id: &Ref) -> bool {
        self.value("-n").is_none_or(|namespace| id.namespace().is_none_or(|own| own == namespace))
    }
}

pub fn in_place_of(written: &str, snapshot: &Snapshot) -> Option<String> {
    let rest = written.strip_prefix("kubectl ").or(written.strip_prefix("oc "))?;
    let words: Vec<&str> = rest.split_whitespace().collect();
    if words.iter().any(|word| ["|", ">", "--raw"].contains(word)) {
        return None;
    }
    let is_an_operand = |pair: &&[&str]| !pair[1].starts_with('-') && !WITH_A_VALUE.contains(&pair[0]);
    let command = Command { operands: words.windows(2).filter(is_an_operand).map(|pair| pair[1]).collect(), words };
    let same = || format!("kubopsy {} -d DUMP", command.words.join(" "));
    let namespace = command.value("-n").map(|namespace| format!(" -n {namespace}")).unwrap_or_default();
    match (*command.words.first()?, &command.operands[..]) {
        ("get", [kinds]) => {
            kinds.split(',').all(|kind| objects(kind, None, &command, snapshot).next().is_some()).then(same)
        }
        ("get", [kind, name]) => objects(kind, Some(name), &command, snapshot).next().map(|_| same()),
        ("describe", [kinds]) => in_place_of(&format!("kubectl get {kinds}{namespace} -o yaml"), snapshot),
        ("describe", [kind, name]) => {
            let object = objects(kind, Some(name), &command, snapshot).next()?;
            // What people want from the description of a pod is its events.
            let is_enough = object.id.kind != Kind::Pod || !snapshot.events_of(&object.id).is_empty();
            is_enough.then(|| format!("kubopsy show {kind}/{name}{namespace} DUMP"))
        }
        ("logs", _) => has_log(&command, snapshot).then(same),
        ("top", ["pod" | "pods", names @ ..]) => {
            let mut measured = snapshot.cluster.usage.iter().filter(|usage| usage.subject.kind == Kind::Pod);
            let is_by_container = command.words.contains(&"--containers");
            let is_named = |id: &Ref| command.is_about(id) && names.iter().all(|name| id.name == *name);
            measured.any(|usage| is_named(&usage.subject) && (usage.container.is_some() || !is_by_container)).then(same)
        }
        _ => None,
    }
}

/// The whole objects of a kind, in the command's namespace, and of this name if one is given.
fn objects<'s>(
    word: &'s str,
    wanted: Option<&'s str>,
    command: &'s Command,
    snapshot: &'s Snapshot,
) -> impl Iterator<Item = &'s Object> {
    let (name, group) = word.split_once('.').unwrap_or((word, ""));
    let mut candidates: &[Object] = &[];
    if let Some(kind) = Kind::by_word(word) {
        candidates = snapshot.of_kind(kind.clone());
    } else {
        let mut rest = &snapshot.cluster.objects[..];
        while let Some(first) = rest.first().filter(|_| candidates.is_empty()) {
            let of_the_kind = snapshot.of_kind(first.id.kind.clone());
            if Kind::with_plurals(first.id.kind.to_ascii_lowercase()).iter().any(|spelling| spelling == name) {
                candidates = of_the_kind;
            }
            rest = &rest[of_the_kind.len()..];
        }
    }
    // Every incident has a remedy, so a search through all objects would cost their square.
    let has_namespaces = candidates.first().is_some_and(|first| first.id.namespace.is_some());
    let namespace = command.value("-n").filter(|_| has_namespaces);
    if namespace.is_some() {
        candidates = &candidates[run_of(candidates, namespace, |object| object.id.namespace())];
    }
    if let Some(wanted) = wanted
        && candidates.first().map(|first| &first.id.namespace) == candidates.last().map(|last| &last.id.namespace)
    {
        candidates = &candidates[run_of(candidates, wanted, |object| object.id.name.as_str())];
    }
    let is_named = move |object: &&Object| wanted.is_none_or(|wanted| object.id.name == wanted);
    let is_whole = move |object: &&Object| object.form == Form::Api && object.id.group.starts_with(group);
    candidates.iter().filter(is_named).filter(is_whole).filter(|object| command.is_about(&object.id))
}

fn has_log(command: &Command, snapshot: &Snapshot) -> bool {
    let is_wanted = |log: &OwnedLog| {
        command.value("-c").is_none_or(|container| log.container.as_deref() == Some(container))
            && (log.run == Run::Previous || !command.words.contains(&"--previous"))
    };
    let namespace = command.value("-n");
    let has_it = |id: &Ref| snapshot.logs_of(id).iter().any(is_wanted);
    let logs = &snapshot.logs
        [run_of(&snapshot.logs, (&Kind::Pod, namespace), |log| (&log.subject.kind, log.subject.namespace()))];
    match (&command.operands[..], command.value("-l").and_then(|label| label.split_once('='))) {
        ([], Some((key, value))) => {
            let has_label = |id| snapshot.get(id).is_some_and(|pod| pod.labels().get(key).str() == Some(value));
            logs.iter().any(|log| is_wanted(log) && has_label(&log.subject))
        }
        ([object], None) => match object.split_once('/') {
            Some((kind, name)) => {
                let Some(kind) = Kind::by_word(kind) else { return false };
                let owner = Ref::new(kind.clone(), namespace, name);
                // A controller names its pods after itself, less the end of a very long name.
                let stem = &name[..name.floor_char_boundary(LONGEST_STEM)];
                let from = logs[logs.partition_point(|log| log.subject.name.as_str() < stem)..].iter();
                let mut named = from.take_while(|log| log.subject.name.starts_with(stem));
                named.any(|log| is_wanted(log) && snapshot.owners(&log.subject).contains(&owner))
            }
            None => has_it(&Ref::new(Kind::Pod, namespace, object)),
        },
        _ => false,
    }
}
