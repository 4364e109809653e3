//! Objects of any other kind whose status reads as degraded.
//!
//! Controllers pass a failure up to whatever contains the failing object, so one fault shows in several. Each such
//! object is given, as what it needs, the one that it has the failure from.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{Seen, listing};
use crate::detect::Observation;
use crate::detect::status_messages::MESSAGES;
use crate::model::{Condition, Kind, Object, Ref, Text, Value};
use crate::parse::record::{Wording, cause_in};
use crate::snapshot::{Health, Snapshot, health};
use crate::thresholds::DISTINCTIVE_MESSAGE;

struct Failure<'a> {
    object: &'a Object,
    message: &'a str,
    observation: Observation,
}

fn has_own_checks(kind: &Kind) -> bool {
    kind.is_workload()
        || [Kind::Pod, Kind::Node, Kind::PodDisruptionBudget, Kind::ClusterOperator, Kind::EtcdMember].contains(kind)
}

pub fn objects(snapshot: &Snapshot, seen: &mut Seen) {
    let mut failures = Vec::new();
    for object in &snapshot.cluster.objects {
        if !has_own_checks(&object.id.kind) && snapshot.health(&object.id) == Health::Degraded {
            failures.push(failure(object));
        }
    }
    let sources = Sources::new(&failures);
    for mut failure in failures {
        failure.observation.needs = sources.of(&failure);
        seen.push(("object-degraded", failure.observation));
    }
}

fn failure(object: &Object) -> Failure<'_> {
    let observation = Observation::about(&object.id);
    // One condition sums up the others, and its message is often only that something is not ready.
    let telling = |condition: &Condition| Reverse(condition.message().map(|message| Wording::of(message).telling()));
    let all = health::all_conditions(object.status()).into_iter().filter_map(Condition::new);
    let worst = all.filter(health::is_bad).min_by_key(telling);
    let names_a_fault = |found: &Condition| found.message().is_some_and(|message| Wording::of(message).names_a_fault());
    // A step of any name that did not happen, and says why, tells more than a summary that does not.
    let failed_step = object.conditions().find(|found| found.is_false() && names_a_fault(found));
    let condition = match worst {
        Some(worst) if names_a_fault(&worst) => Some(worst),
        _ => failed_step.or(worst).or(object.conditions().find(|found| found.is_false())),
    };
    let (observation, summary, message) = if let Some(condition) = condition {
        let message = condition.message().unwrap_or_default();
        let summary = match condition.reason() {
            Some(reason) => reason.to_owned(),
            None if !message.is_empty() => cause_in(message),
            None => condition.to_string(),
        };
        (observation.citing_condition(object, &condition), summary, message)
    } else {
        let (part, word) = health::failing_part(object.status()).unwrap_or((object.status(), &Value::Null));
        let said = part.first_of(&MESSAGES).or(part.get("reason"));
        let message = said.str().unwrap_or_default();
        // A word such as `Failed` sums up a whole status, but not one entry deep within it.
        let summary = match word.str() {
            Some(word) if message.is_empty() || std::ptr::eq(part, object.status()) => word.to_owned(),
            _ => cause_in(message),
        };
        let text = listing(word.str().into_iter().chain(said.str()));
        (observation.citing(object, said.or(word).or(part), None, text), summary, message)
    };
    // Objects with one title are one incident, and a reason such as `Failed` is too little to have in common.
    let gist = Some(cause_in(message)).filter(|gist| *gist != summary);
    let observation =
        Observation { error: (!message.is_empty()).then(|| Text::new(&cause_in(message))), ..observation };
    Failure {
        object,
        message,
        observation: observation.with("detail", summary).with("gist", gist).with("message", message),
    }
}

/// The degraded objects, by each way in which another can have its failure from them.
#[derive(Default)]
struct Sources<'a> {
    by_owner: HashMap<Ref, Vec<&'a Ref>>,
    by_name: HashMap<(Option<&'a str>, &'a str, &'a str), &'a Ref>,
    by_bare_name: HashMap<&'a str, Vec<&'a Ref>>,
    /// The first that gives each message.
    by_message: HashMap<(Option<&'a str>, &'a str), &'a Ref>,
}

impl<'a> Sources<'a> {
    fn new(failures: &[Failure<'a>]) -> Sources<'a> {
        let mut sources = Sources::default();
        for &Failure { object, message, .. } in failures {
            let id = &object.id;
            if let Some(owner) = object.owner() {
                sources.by_owner.entry(owner).or_default().push(id);
            }
            sources.by_name.insert((id.namespace(), id.kind.as_str(), id.name.as_str()), id);
            sources.by_bare_name.entry(id.name.as_str()).or_default().push(id);
            if message.len() >= DISTINCTIVE_MESSAGE {
                sources.by_message.entry((id.namespace(), message)).or_insert(id);
            }
        }
        sources
    }

    /// What the object owns, or else names by kind and name, or else repeats word for word.
    fn of(&self, failure: &Failure<'a>) -> Vec<Ref> {
        let id = &failure.object.id;
        if let Some(owned) = self.by_owner.get(id) {
            return owned.iter().copied().cloned().collect();
        }
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '-' && letter != '.';
        let words: Vec<&str> = failure.message.split(is_separator).filter(|word| !word.is_empty()).collect();
        let mut needs = Vec::new();
        for pair in words.windows(2) {
            if let Some(&named) = self.by_name.get(&(id.namespace(), pair[0], pair[1].trim_end_matches('.')))
                && named != id
            {
                needs.push(named.clone());
            }
        }
        // A table names what an object uses under the last word of that kind: STORE, for a SecretStore.
        for (column, cell) in failure.object.printed().get("cells").entries() {
            let is_of_that_kind =
                |named: &&&Ref| named.kind != id.kind && named.kind.to_uppercase().ends_with(column.as_str());
            let same_name = cell.str().and_then(|name| self.by_bare_name.get(name));
            needs.extend(same_name.into_iter().flatten().find(is_of_that_kind).map(|named| (*named).clone()));
        }
        // An object that repeats its owner's message is where that came from. Two of one kind fail side by side.
        if needs.is_empty()
            && let Some(&first) = self.by_message.get(&(id.namespace(), failure.message))
            && first.kind != id.kind
            && failure.object.owner().as_ref() != Some(first)
        {
            needs.push(first.clone());
        }
        needs
    }
}

#[test]
fn an_object_needs_what_it_has_its_failure_from() {
    use crate::analysis::{Options, load};
    let widget = |kind, name, metadata, message: &str| {
        let status = format!("status: {{conditions: [{{type: Ready, status: 'False', message: '{message}'}}]}}");
        super::testing::object(kind, name, metadata, &status)
    };
    let long = "the mirror at depot-3 answered with a checksum that does not match";
    let dump = [
        widget("App", "a", "", long),
        widget("App", "b", "", long),
        widget("Chart", "c", "ownerReferences: [{kind: App, name: a}]", long),
        widget("Fleet", "f", "", "waiting for Chart c."),
        widget("Mirror", "m", "", long),
        widget("Other", "o", "", "no such zone"),
    ];
    let input = crate::input::Input::Bytes { name: "dump.yaml".into(), bytes: dump.join("\n---\n").as_bytes().into() };
    let cluster = load(&[input], &crate::rules::RuleSet::builtin(), &Options::default(), Default::default()).unwrap();
    let mut seen = Seen::new();
    objects(&Snapshot::new(&cluster), &mut seen);
    let needs: Vec<String> = seen.iter().map(|(_, found)| listing(found.needs.iter().map(|id| &*id.name))).collect();
    assert_eq!(needs, ["c", "", "", "c", "a", ""]);
}
