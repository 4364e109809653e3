//! Runs a rule's templates over an observation: its condition, its title, whom it blames and its remedy.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::unexplained::telling_of;
use super::{Observation, blanks, offers};
use crate::graph::Destination;
use crate::model::redact::redact;
use crate::model::{Evidence, Kind, Object, Ref, Text, UNKNOWN_KIND, UNNAMED};
use crate::parse::record;
use crate::rules::{BLANK, Field, Mistakes, Rule};
use crate::snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objection {
    Kinds,
    MinCount(u64),
    When,
}

/// An object as templates see it. A title could otherwise print a secret with nothing around it to show that it is one.
pub fn masked(object: &Object) -> Value {
    Serde(redact(&object.body, false)).into()
}

impl Observation {
    /// The address of the failed call, if it is outside the cluster or, with `own_pod`, if it is `localhost`.
    fn foreign_address(&self, own_pod: bool) -> Option<Text> {
        let call = self.calls.first()?;
        call.foreign_address().filter(|_| own_pod == (call.to == Some(Destination::Localhost)))
    }

    /// The command that shows the subject or its last log: from the dump if that holds it, and otherwise from the cluster.
    fn command_to_read(&self, wants_log: bool, snapshot: &Snapshot) -> String {
        let subject = &self.subject;
        let is_named = subject.kind != Kind::File && !subject.name.starts_with(UNNAMED);
        let kind = if subject.kind == Kind::File { "pod".into() } else { subject.kind.to_lowercase() };
        let name = if is_named { &*subject.name } else { BLANK };
        let namespace = subject.namespace().map(|namespace| format!(" -n {namespace}")).unwrap_or_default();
        let container = self
            .container
            .as_ref()
            .filter(|name| **name != UNNAMED)
            .map(|name| format!(" -c {name}"))
            .unwrap_or_default();
        let log = format!("kubectl logs {name}{namespace}{container}");
        let (live, otherwise) = match wants_log {
            true => (format!("{log} --previous"), Some(log)),
            false => (format!("kubectl describe {kind} {name}{namespace}"), None),
        };
        let own = |command: &String| offers::in_place_of(command, snapshot);
        own(&live).or_else(|| own(&otherwise?)).unwrap_or(live)
    }

    pub fn remedy(&self, rule: &Rule, snapshot: &Snapshot, mistakes: &Mistakes) -> Option<Text> {
        let remedy = self.words(Field::Remedy, rule, snapshot, mistakes)?;
        Some(if rule.builtin { offers::in_remedy(&remedy, snapshot) } else { remedy }.into())
    }

    /// Renders a text for people. To them, a name that stands in for a missing one is unknown.
    fn words(&self, field: Field, rule: &Rule, snapshot: &Snapshot, mistakes: &Mistakes) -> Option<String> {
        let is_file = self.subject.kind == Kind::File && rule.builtin;
        let mut pairs = self.variables(rule.templates().variables(field), snapshot);
        for (name, value) in &mut pairs {
            let is_a_name = ["name", "workload", "container", "node"].contains(name);
            let is_made_up =
                value.as_str().is_some_and(|name| name.starts_with(UNNAMED) || is_file && *self.subject.name == *name);
            if is_a_name && is_made_up || *name == "detail" && value.as_str() == Some("") {
                *value = Value::from(());
            } else if *name == "kind" && (is_file || rule.builtin && self.subject.kind.as_str() == UNKNOWN_KIND) {
                *value = match (field, is_file) {
                    (Field::Remedy, true) => "Pod".into(),
                    (Field::Remedy, false) => Value::from(()),
                    _ => "The object".into(),
                };
            }
        }
        rule.render(field, Value::from_pairs(pairs), &self.subject, mistakes).map(blanks::leave_out)
    }

    /// The value of each of these variables.
    pub fn variables<'a>(&self, names: &'a [String], snapshot: &Snapshot) -> Vec<(&'a str, Value)> {
        let pod = snapshot.pod(&self.subject);
        let container =
            pod.and_then(|pod| self.container.as_deref().map_or(pod.apps().next(), |name| pod.container(name)));
        let value = |name: &str| -> Option<Value> {
            Some(match name {
                "cluster" => {
                    let versions = snapshot.versions();
                    context! { kubernetes => versions.kubernetes.as_deref(), openshift => versions.openshift.as_deref() }
                }
                "kind" => self.subject.kind.as_str().into(),
                "namespace" => self.subject.namespace()?.into(),
                "name" => self.subject.name.as_str().into(),
                "health" => Serde(snapshot.health(&self.subject)).into(),
                "object" => masked(snapshot.get(&self.subject)?),
                "workload" => snapshot.workload(&self.subject).name.as_str().into(),
                "node" => snapshot.node_of(&self.subject)?.into(),
                "read_object" => self.command_to_read(false, snapshot).into(),
                "read_log" => self.command_to_read(true, snapshot).into(),
                "outside" => self.foreign_address(false)?.as_str().into(),
                "localhost" => self.foreign_address(true)?.as_str().into(),
                "error" => self.error.as_deref()?.into(),
                "pod_status" => pod?.status.as_deref()?.into(),
                "container" => self.container.as_deref().or(container.map(|container| container.name))?.into(),
                "role" => Serde(container?.role).into(),
                "image" => container?.image()?.into(),
                "ready" => container?.ready()?.into(),
                "restart_count" => container?.restarts()?.into(),
                "state" => container?.state()?.0.into(),
                "reason" => container?.reason()?.into(),
                "exit_code" => container?.exit()?.code()?.into(),
                "last_reason" => container?.last_exit()?.reason()?.into(),
                "last_exit_code" => container?.last_exit()?.code()?.into(),
                _ => return None,
            })
        };
        let own = |name: &str| {
            self.values.iter().find(|(known, value)| known == name && !value.is_none()).map(|(_, value)| value.clone())
        };
        names.iter().map(|name| (name.as_str(), own(name).or_else(|| value(name)).unwrap_or(Value::from(())))).collect()
    }

    fn render(&self, field: Field, rule: &Rule, snapshot: &Snapshot, mistakes: &Mistakes) -> Option<String> {
        let variables = self.variables(rule.templates().variables(field), snapshot);
        rule.render(field, Value::from_pairs(variables), &self.subject, mistakes)
    }

    /// Which of the rule's own conditions, if any, keeps this from being a finding.
    pub fn objection(&self, rule: &Rule, snapshot: &Snapshot, mistakes: &Mistakes) -> Option<Objection> {
        if !rule.is_about(&self.subject.kind) && self.subject.kind != Kind::File {
            return Some(Objection::Kinds);
        }
        if let Some(least) =
            rule.pattern().and_then(|pattern| pattern.spec.min_count).filter(|least| self.count < *least)
        {
            return Some(Objection::MinCount(least));
        }
        let holds = || self.render(Field::When, rule, snapshot, mistakes).is_some_and(|text| !text.is_empty());
        (rule.spec.when.is_some() && !holds()).then_some(Objection::When)
    }

    /// Works out the object to blame.
    pub fn blame(&mut self, rule: &Rule, snapshot: &Snapshot, mistakes: &Mistakes) {
        if rule.spec.blames.is_none() {
            return;
        }
        let blamed = self.render(Field::Blames, rule, snapshot, mistakes).unwrap_or_default();
        if let Some((kind, name)) = blamed.split_once('/').filter(|(_, name)| !name.is_empty() && !name.contains(BLANK))
        {
            self.blames = Some(Ref::new(Kind::named(kind), self.subject.namespace(), name));
        }
    }

    /// The cause within the message that its rule matched.
    fn error_in_match(&self, rule: &Rule) -> Option<Text> {
        let last_step = rule.sequence().map_or(0, |sequence| sequence.present_steps().len() - 1);
        let quoted = self.evidence.get(last_step)?;
        let cause = record::cause_after(&self.whole_message(quoted), quoted.matched.as_deref()?);
        (telling_of(&cause) > record::Telling::Outcome && quoted.text.contains(": ")).then(|| cause.into())
    }

    /// A quotation with its sequel. That must be masked with it, since a secret is known by what stands before it.
    pub fn whole_message(&self, quoted: &Evidence) -> Text {
        match &self.sequel {
            Some(sequel) => Text::new(&format!("{} {sequel}", quoted.text)),
            None => quoted.text.clone(),
        }
    }

    /// Works out the title.
    pub fn name(&mut self, rule: &Rule, snapshot: &Snapshot, mistakes: &Mistakes) {
        if !rule.patterns().is_empty() && rule.uses("error") {
            self.error = self.error_in_match(rule);
        }
        let title = self.words(Field::Title, rule, snapshot, mistakes).filter(|title| !title.trim().is_empty());
        self.title = Text::new(title.as_deref().map_or(&rule.id, str::trim));
        self.confidence = self.confidence.min(rule.spec.confidence);
    }
}
