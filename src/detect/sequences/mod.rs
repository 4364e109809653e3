//! Runs the rules that have a `sequence`: merges each subject's matches by time, and follows the steps through them.

mod follower;
mod occurrence;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;

use rayon::prelude::*;

use super::{Observation, Origin, activity, logs};
use crate::model::{Evidence, Kind, Ref, State, Text, Time, format_age, plural};
use crate::rules::spec::By;
use crate::rules::{Mistakes, Pattern, Rule, RuleSet, Sequence, TextSource};
use crate::scan::{self, Hit, Scanner, Window};
use crate::snapshot::Snapshot;
use follower::{Chain, Follower};
use occurrence::{Lines, Occurrence, Order, time_of};

/// A finding's subject and container.
type Owner = (Ref, Option<Text>);

/// All the matches of one rule's steps that belong to one owner.
#[derive(Default)]
struct Matches<'a> {
    in_logs: Vec<Lines<'a>>,
    in_messages: Vec<Occurrence>,
}

pub fn find(rules: &RuleSet, snapshot: &Snapshot, window: Window, mistakes: &Mistakes) -> Vec<Observation> {
    let mut groups: BTreeMap<(usize, Owner), Matches> = BTreeMap::new();
    let key = |rule: usize, subject: &Ref, container: &Option<Text>| {
        Some((rule, owner_of(rules[rule].sequence()?.by, subject, container, snapshot)?))
    };
    for (stream, log) in snapshot.logs.iter().enumerate() {
        for batch in &log.log.batches {
            let subject = logs::subject_of(log, batch.host.as_deref(), snapshot);
            if let Some(key) = key(batch.rule, &subject, &log.container) {
                groups.entry(key).or_default().in_logs.push(Lines { batch, log, stream, subject });
            }
        }
    }
    let reads_messages = |pattern: &Pattern| pattern.sources.iter().any(|source| source.logs().is_none());
    let scanner = Scanner::new(rules, |sought| sought.step.is_some() && reads_messages(sought.pattern));
    for (rule, occurrence) in occurrence::in_messages(&scanner, snapshot, mistakes) {
        if let Some(key) = key(rule, &occurrence.subject, &occurrence.container)
            .filter(|_| window.holds(occurrence.is_dated.then_some(occurrence.time)))
        {
            groups.entry(key).or_default().in_messages.push(occurrence);
        }
    }
    let follow = |((position, owner), matches): ((usize, Owner), Matches)| {
        let rule = &rules[position];
        let run = Run { position, rule, sequence: rule.sequence()?, owner, snapshot, mistakes };
        run.follow(matches, window)
            .inspect_err(|error| mistakes.add(rule, "sequence", format!("it could not be run: {error}")))
            .ok()
    };
    groups.into_par_iter().filter_map(follow).flatten_iter().collect()
}

/// `None` if the dump does not say to which container, pod or node a message belongs.
fn owner_of(by: By, subject: &Ref, container: &Option<Text>, snapshot: &Snapshot) -> Option<Owner> {
    match (by, &subject.kind) {
        (By::Cluster, _) => Some((Ref::new(Kind::named("Cluster"), None, "cluster"), None)),
        // A log with no owner is one program's.
        (_, Kind::File) | (By::Pod, Kind::Pod) => Some((subject.clone(), None)),
        (By::Container, Kind::Pod) => {
            let only = || {
                snapshot
                    .pod(subject)
                    .filter(|pod| pod.containers.len() == 1)
                    .map(|pod| Text::name(pod.containers[0].name))
            };
            Some((subject.clone(), container.clone().or_else(only)))
        }
        (By::Node, _) => Some((Ref::new(Kind::Node, None, snapshot.node_of(subject)?), None)),
        (By::Container | By::Pod, _) => None,
    }
}

/// One rule on one owner.
struct Run<'a> {
    position: usize,
    rule: &'a Rule,
    sequence: &'a Sequence,
    owner: Owner,
    snapshot: &'a Snapshot<'a>,
    mistakes: &'a Mistakes,
}

impl Run<'_> {
    fn follow(&self, matches: Matches, window: Window) -> io::Result<Vec<Observation>> {
        if self.sequence.ends_in_absence && !self.could_show_the_absent_step() {
            return Ok(Vec::new());
        }
        let last_logged =
            matches.in_logs.iter().filter_map(|lines| time_of(lines.log.log.last_stamp(), self.snapshot)).max();
        let mut follower = Follower::new(self.sequence);
        // A batch is read once to learn when it begins, and again when the merge has come that far.
        let mut due: BTreeMap<Order, Occurrence> = matches.in_messages.into_iter().map(|it| (it.order(), it)).collect();
        for (start, lines) in self.schedule(&matches.in_logs)? {
            while let Some(next) = due.first_entry().filter(|next| *next.key() < start) {
                follower.add(next.remove());
            }
            due.extend(lines.read(self.sequence, self.snapshot)?.0.into_iter().map(|it| (it.order(), it)));
        }
        due.into_values().for_each(|occurrence| follower.add(occurrence));
        let end = self.snapshot.clock.now.max(last_logged);
        let found = follower.finish(end.map(|end| window.until.map_or(end, |until| until.min(end))));
        Ok(found.hits().map(|(hit, has_captures)| self.observe(hit, has_captures, end)).collect())
    }

    /// The batches, each with its first occurrence, in that order.
    fn schedule<'l>(&self, batches: &'l [Lines<'l>]) -> io::Result<Vec<(Order, &'l Lines<'l>)>> {
        let look = |lines: &'l Lines| {
            let (occurrences, undated) = lines.read(self.sequence, self.snapshot)?;
            Ok((occurrences.iter().map(Occurrence::order).min().map(|start| (start, lines)), undated))
        };
        let looks: Vec<_> = batches.par_iter().map(look).collect::<io::Result<_>>()?;
        let undated: usize = looks.iter().map(|(_, undated)| undated).sum();
        if undated > 0 && !self.rule.builtin {
            let (subject, lines) = (&self.owner.0, plural(undated, "matching line"));
            let problem = format!("{subject} has {lines} with no time; collect logs with `kubectl logs --timestamps`");
            self.mistakes.add(self.rule, "sequence", problem);
        }
        // The line that must not follow may be one of those.
        if undated > 0 && self.sequence.ends_in_absence {
            return Ok(Vec::new());
        }
        let mut schedule: Vec<_> = looks.into_iter().filter_map(|(start, _)| start).collect();
        schedule.sort_by_key(|(start, _)| *start);
        Ok(schedule)
    }

    /// That something did not follow is known only from a dump that holds the place where it would be.
    fn could_show_the_absent_step(&self) -> bool {
        let (snapshot, (subject, container)) = (self.snapshot, &self.owner);
        let step = &self.sequence.steps[self.sequence.steps.len() - 1];
        let is_wide = matches!(self.sequence.by, By::Node | By::Cluster);
        let has_log = || {
            let candidates = if is_wide { &snapshot.logs[..] } else { snapshot.logs_of(subject) };
            candidates.iter().any(|log| {
                let hosts = log.log.batches.iter().map(|batch| batch.host.as_deref());
                let mut subjects = hosts.chain([None]).map(|host| logs::subject_of(log, host, snapshot));
                subjects.any(|of_log| {
                    let owner = owner_of(self.sequence.by, &of_log, &log.container, snapshot);
                    owner.is_some_and(|owner| (&owner.0, &owner.1) == (subject, container))
                        && logs::reads(step, log, &of_log, snapshot)
                })
            })
        };
        step.sources.iter().any(|source| match source {
            TextSource::Event => !snapshot.cluster.events.is_empty(),
            TextSource::Condition | TextSource::Status => {
                self.sequence.by == By::Cluster || snapshot.get(subject).is_some()
            }
            _ => has_log(),
        })
    }

    fn observe(&self, hit: &Hit<Chain>, has_captures: bool, end: Option<Time>) -> Observation {
        let (subject, container) = self.owner.clone();
        let last = &hit.last.steps[hit.last.steps.len() - 1];
        let ended = hit.last.end().plus(if self.sequence.ends_in_absence { self.sequence.within } else { 0 });
        let age = end.map(|end| end.since(ended));
        let mut observation = Observation {
            rule: self.position,
            container,
            origin: last.origin.max(Origin::Event),
            state: self.state(age),
            count: hit.count,
            age,
            ..Observation::about(&subject)
        };
        let known = |occurrence: &Occurrence| occurrence.is_dated.then_some(occurrence.time);
        observation.seen(known(&hit.first.steps[0]), known(last));
        for (occurrence, pattern) in hit.last.steps.iter().zip(&self.sequence.steps) {
            let quoted = scan::quote(pattern, &occurrence.text);
            for (name, capture) in pattern.capture_names().zip(&quoted.captures) {
                if observation.values.iter().all(|(known, _)| known != name) {
                    observation =
                        observation.with(name, if has_captures { capture.as_deref() } else { Some(logs::OTHERS) });
                }
            }
            let mut evidence = occurrence.source.quote(known(occurrence), quoted.text);
            evidence.line += quoted.lines_above;
            let note = Some(format!("step {}", occurrence.step + 1).into());
            observation.evidence.push(Evidence { matched: quoted.matched, before: quoted.above, note, ..evidence });
        }
        if self.sequence.ends_in_absence {
            let (number, within) = (self.sequence.steps.len(), format_age(self.sequence.within));
            observation
                .evidence
                .push(last.source.paraphrase(None, format!("step {number} did not follow within {within}")));
        }
        observation
    }

    fn state(&self, age: Option<i64>) -> Option<State> {
        if self.rule.on_healthy() {
            return Some(activity::by_recency(age));
        }
        // Something that ended long ago is not why its subject fails now.
        activity::of_status(&self.owner.0, self.snapshot).filter(|_| activity::by_recency(age) == State::Active)
    }
}
