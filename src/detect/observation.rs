//! An observation, and the variables that its rule's templates see.

use compact_str::CompactString;
use minijinja::Value;
use minijinja::value::Serde;

use super::blanks;
use super::calls::FailedCall;
use super::episodes::EpisodeKind;
use super::offers;
use super::targets::Target;
use super::unexplained::telling_of;
use crate::graph::Destination;
use crate::model::redact::redact;
use crate::model::{
    self, Condition, Confidence, Event, Evidence, Kind, Object, Ref, State, Text, Time, UNKNOWN_KIND, UNNAMED,
    format_age,
};
use crate::parse::record;
use crate::rules::spec::Role;
use crate::rules::{BLANK, Rule};
use crate::snapshot::{Clock, Snapshot};

/// What an observation rests on, firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Check,
    Status,
    Event,
    Log,
}

#[derive(Clone, Debug)]
pub struct Observation {
    /// A position in the rule set.
    pub rule: usize,
    pub subject: Ref,
    pub container: Option<Text>,
    /// Captures, or the values of a check.
    pub values: Vec<(CompactString, Value)>,
    pub title: Text,
    /// What its subject says is wrong, in its own words and shortened for a title.
    pub error: Option<Text>,
    /// The rest of a message that runs on past the line that a rule matched. It is unmasked.
    pub sequel: Option<String>,
    pub blames: Option<Ref>,
    /// Objects that the subject is waiting for, beyond those that it owns. Their trouble would account for this.
    pub needs: Vec<Ref>,
    /// Objects besides the subject that this fault keeps from working, or from existing.
    pub breaks: Vec<Ref>,
    /// The calls that it tells of.
    pub calls: Vec<FailedCall>,
    /// What its subject failed to reach or use, likeliest first.
    pub targets: Vec<Target>,
    /// It stands for this sort of episode, and leads what happened within it.
    pub episode: Option<EpisodeKind>,
    pub origin: Origin,
    /// `None` where the state of the object does not bear it out.
    pub state: Option<State>,
    pub confidence: Confidence,
    pub count: u64,
    pub first: Option<Time>,
    pub last: Option<Time>,
    /// Seconds from its last sighting to the capture.
    pub age: Option<i64>,
    pub evidence: Vec<Evidence>,
}

/// An object as templates see it. A title could otherwise print a secret with nothing around it to show that it is one.
pub fn masked(object: &Object) -> Value {
    Serde(redact(&object.body, false)).into()
}

impl Observation {
    /// An active observation with no evidence yet.
    pub fn about(subject: &Ref) -> Observation {
        Observation {
            rule: 0,
            subject: subject.clone(),
            container: None,
            values: Vec::new(),
            title: Text::default(),
            error: None,
            sequel: None,
            blames: None,
            needs: Vec::new(),
            breaks: Vec::new(),
            calls: Vec::new(),
            targets: Vec::new(),
            episode: None,
            origin: Origin::Check,
            state: Some(State::Active),
            confidence: Confidence::High,
            count: 1,
            first: None,
            last: None,
            age: None,
            evidence: Vec::new(),
        }
    }

    pub fn within(self, container: &str) -> Observation {
        Observation { container: Some(Text::name(container)), ..self }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Observation {
        self.values.push((name.into(), value.into()));
        self
    }

    pub fn resting_on(mut self, evidence: Evidence) -> Observation {
        self.seen(evidence.time, evidence.time);
        self.evidence.push(evidence);
        self
    }

    /// Adds what a field of an object amounts to, in our words.
    pub fn citing(
        self,
        object: &Object,
        field: &model::Value,
        time: Option<Time>,
        text: impl Into<Text>,
    ) -> Observation {
        self.resting_on(object.source_of(field).paraphrase(time, text))
    }

    pub fn citing_condition(self, object: &Object, condition: &Condition) -> Observation {
        self.resting_on(object.source_of(condition.words()).quote(condition.changed(), condition.to_string()))
    }

    pub fn citing_event(self, event: &Event, clock: &Clock) -> Observation {
        self.quoting_event(event, event.source.quote(clock.time(event.last), event.text()), clock)
    }

    /// `quoted` is the event's own text, already cut to what matters.
    pub fn quoting_event(mut self, event: &Event, mut quoted: Evidence, clock: &Clock) -> Observation {
        let age = clock.age(event.last);
        if quoted.time.is_none() {
            quoted.note = age.map(|age| format!("{} ago", format_age(age)).into());
        }
        self.age = age.into_iter().chain(self.age).min();
        self.seen(clock.time(event.first), None);
        self.resting_on(quoted)
    }

    pub fn seen(&mut self, first: Option<Time>, last: Option<Time>) {
        self.first = self.first.into_iter().chain(first).min();
        self.last = self.last.max(last);
    }

    /// A capture of its rule, or a value of its check.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| known == name)?.1.as_str()
    }

    /// It is in a log, but a later and different error ended that run.
    pub fn is_guess(&self) -> bool {
        self.origin == Origin::Log && self.confidence == Confidence::Low
    }

    /// Whether its title says more than that something fails: it quotes its subject, or a rule has read its message.
    pub fn has_words(&self) -> bool {
        self.error.is_some() || matches!(self.origin, Origin::Log | Origin::Event)
    }

    /// Whether it says only that something fails. A cause does too if its rule asks for an error that it does not have.
    pub fn lacks_words(&self, rule: &Rule) -> bool {
        !self.has_words() && (rule.spec.role == Role::Symptom || rule.builtin && rule.uses("error"))
    }

    /// An observation about a whole pod is about each of its containers.
    pub fn shares_a_container_with(&self, other: &Observation) -> bool {
        self.container.is_none() || other.container.is_none() || self.container == other.container
    }

    pub fn is_active(&self) -> bool {
        self.state == Some(State::Active)
    }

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

    /// The variables that the rule's templates use.
    fn variables(&self, rule: &Rule, snapshot: &Snapshot) -> Value {
        Value::from_pairs(self.pairs(rule, snapshot))
    }

    pub fn remedy(&self, rule: &Rule, snapshot: &Snapshot) -> Option<Text> {
        let remedy = self.words("remedy", rule, snapshot)?;
        Some(if rule.builtin { offers::in_remedy(&remedy, snapshot) } else { remedy }.into())
    }

    /// Renders a text for people. To them, a name that stands in for a missing one is unknown.
    fn words(&self, field: &str, rule: &Rule, snapshot: &Snapshot) -> Option<String> {
        let is_file = self.subject.kind == Kind::File && rule.builtin;
        let mut pairs = self.pairs(rule, snapshot);
        for (name, value) in &mut pairs {
            let is_a_name = ["name", "workload", "container", "node"].contains(name);
            let is_made_up =
                value.as_str().is_some_and(|name| name.starts_with(UNNAMED) || is_file && *self.subject.name == *name);
            if is_a_name && is_made_up || *name == "detail" && value.as_str() == Some("") {
                *value = Value::from(());
            } else if *name == "kind" && (is_file || rule.builtin && self.subject.kind.as_str() == UNKNOWN_KIND) {
                *value = match (field, is_file) {
                    ("remedy", true) => "Pod".into(),
                    ("remedy", false) => Value::from(()),
                    _ => "The object".into(),
                };
            }
        }
        rule.render(field, &Value::from_pairs(pairs)).map(blanks::leave_out)
    }

    fn pairs<'a>(&self, rule: &'a Rule, snapshot: &Snapshot) -> Vec<(&'a str, Value)> {
        let pod = snapshot.pod(&self.subject);
        let container =
            pod.and_then(|pod| self.container.as_deref().map_or(pod.apps().next(), |name| pod.container(name)));
        let value = |name: &str| -> Option<Value> {
            Some(match name {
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
        rule.variables()
            .iter()
            .filter(|name| !["range", "dict"].contains(&name.as_str()))
            .map(|name| (name.as_str(), own(name).or_else(|| value(name)).unwrap_or(Value::from(()))))
            .collect()
    }

    /// Whether the rule's `kinds` and `when` let this observation through.
    pub fn passes(&self, rule: &Rule, snapshot: &Snapshot) -> bool {
        let holds = || rule.render("when", &self.variables(rule, snapshot)).is_some_and(|text| !text.is_empty());
        (rule.is_about(&self.subject.kind) || self.subject.kind == Kind::File) && (rule.spec.when.is_none() || holds())
    }

    /// Works out the object to blame.
    pub fn blame(&mut self, rule: &Rule, snapshot: &Snapshot) {
        if rule.spec.blames.is_none() {
            return;
        }
        let blamed = rule.render("blames", &self.variables(rule, snapshot)).unwrap_or_default();
        if let Some((kind, name)) = blamed.split_once('/').filter(|(_, name)| !name.is_empty() && !name.contains(BLANK))
        {
            self.blames = Some(Ref::new(Kind::named(kind), self.subject.namespace(), name));
        }
    }

    /// The cause within the message that its rule matched.
    fn error_in_match(&self) -> Option<Text> {
        let quoted = self.evidence.first()?;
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
    pub fn name(&mut self, rule: &Rule, snapshot: &Snapshot) {
        if rule.pattern().is_some() && rule.uses("error") {
            self.error = self.error_in_match();
        }
        let title = self.words("title", rule, snapshot).filter(|title| !title.trim().is_empty());
        self.title = Text::new(title.as_deref().map_or(&rule.id, str::trim));
        self.confidence = self.confidence.min(rule.spec.confidence);
    }
}
