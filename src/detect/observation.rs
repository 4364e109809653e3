//! An observation: one fact about one subject.

use compact_str::CompactString;
use minijinja::Value;

use super::calls::FailedCall;
use super::episodes::EpisodeKind;
use super::targets::Target;
use crate::model::{self, Condition, Confidence, Event, Evidence, Object, Ref, State, Text, Time, format_age};
use crate::rules::Rule;
use crate::rules::spec::Role;
use crate::scan::Cutoff;
use crate::snapshot::Clock;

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
    pub cutoff: Cutoff,
    /// Seconds from its last sighting to the capture.
    pub age: Option<i64>,
    pub evidence: Vec<Evidence>,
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
            cutoff: Cutoff::default(),
            age: None,
            evidence: Vec::new(),
        }
    }

    pub fn within(self, container: &str) -> Observation {
        Observation { container: Some(Text::name(container)), ..self }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Observation {
        // Most have one value and one quotation, and a list would make room for four.
        self.values.reserve_exact(1);
        self.values.push((name.into(), value.into()));
        self
    }

    pub fn resting_on(mut self, evidence: Evidence) -> Observation {
        self.seen(evidence.time, evidence.time);
        self.evidence.reserve_exact(1);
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
}
