//! Turns what the scan of each log counted into observations, now that its owner and the capture time are known.

use rayon::prelude::*;

use super::activity;
use super::dating::{self, Dating};
use super::ending::Ending;
use super::observation::{Observation, Origin};
use crate::model::{Confidence, Evidence, Kind, Ref, Run, Source, Stamp, State, Text};
use crate::rules::{Rule, RuleSet};
use crate::scan::{Excerpt, Hit};
use crate::snapshot::{OwnedLog, Snapshot};
use crate::thresholds::RECENT;

/// What stands for each capture in the observation that holds all the sets that were not kept.
const OTHERS: &str = "(others)";

struct Sighting<'a> {
    observation: Observation,
    log: &'a OwnedLog<'a>,
    hit: &'a Hit<Excerpt>,
}

pub fn find(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Observation> {
    let mut sightings: Vec<Sighting> =
        snapshot.logs.par_iter().flat_map_iter(|log| sightings(log, rules, snapshot)).collect();
    sightings.sort_by(|a, b| {
        super::identity(&a.observation).cmp(&super::identity(&b.observation)).then(b.hit.count.cmp(&a.hit.count))
    });
    let mut observations = Vec::new();
    for same in sightings.chunk_by_mut(|a, b| super::identity(&a.observation) == super::identity(&b.observation)) {
        for at in 0..same.len() {
            let counted = same[at.saturating_sub(100)..at].iter().any(|earlier| is_copy(earlier, &same[at]));
            let observation = Observation {
                count: if counted { 0 } else { same[at].observation.count },
                ..same[at].observation.clone()
            };
            observations.push(observation);
        }
    }
    observations
}

/// Collectors store a log twice, whole or in part, and a container that waits to restart has one log under two names.
fn is_copy(larger: &Sighting, other: &Sighting) -> bool {
    let (a, b) = (larger.hit, other.hit);
    if std::ptr::eq(larger.log, other.log) {
        return false;
    }
    match (a.first.stamp, a.last.stamp, b.first.stamp) {
        (Some(first @ Stamp::At(_)), Some(last), Some(start @ Stamp::At(_)))
        | (Some(first @ Stamp::Yearless(_)), Some(last), Some(start @ Stamp::Yearless(_))) => {
            a.first.text == b.first.text && first == start
                || first < start && start < last
                || a.last.text == b.last.text && Some(last) == b.last.stamp
        }
        _ => {
            let same_end = || larger.log.log.tail().take(5).eq(other.log.log.tail().take(5));
            a.first.text == b.first.text
                && (larger.log.run == other.log.run && larger.log.run != Run::Rotated || same_end())
        }
    }
}

fn reads(rule: &Rule, log: &OwnedLog, subject: &Ref) -> bool {
    rule.sources().any(|source| match source {
        "log" => true,
        "log.node" => subject.kind == Kind::Node || subject.kind == Kind::File,
        "log.container" => subject.kind != Kind::Node,
        "log.previous" => log.run == Run::Previous,
        "log.current" => log.run == Run::Current && subject.kind != Kind::Node,
        _ => false,
    })
}

fn sightings<'a>(log: &'a OwnedLog<'a>, rules: &RuleSet, snapshot: &Snapshot) -> Vec<Sighting<'a>> {
    let (clock, mut found) = (snapshot.clock, Vec::new());
    let ending = std::cell::LazyCell::new(|| Ending::of(log.log));
    for ((position, host), tally) in &log.log.tallies {
        let rule = &rules[*position];
        let subject = host
            .as_deref()
            .filter(|_| matches!(log.subject.kind, Kind::Node | Kind::File) && log.log.owner.node.is_none())
            .map_or(log.subject.clone(), |host| snapshot.node_named(host));
        if !reads(rule, log, &subject) {
            continue;
        }
        let owned = OwnedLog { subject, container: log.container.clone(), ..*log };
        let borne_out = activity::of_log(&owned, snapshot);
        let stateless = snapshot.pod(&owned.subject).is_none();
        for (hit, kept) in tally.sets.values().map(|hit| (hit, true)).chain(tally.rest.iter().map(|hit| (hit, false))) {
            let mut observation = Observation {
                rule: *position,
                container: log.container.clone(),
                origin: Origin::Log,
                count: hit.count,
                ..Observation::about(&owned.subject)
            };
            for ((_, name), capture) in rule.capture_names().zip(&hit.first.captures) {
                observation = observation.with(name, if kept { capture.as_deref() } else { Some(OTHERS) });
            }
            observation.seen(clock.time(hit.first.stamp), clock.time(hit.last.stamp));
            observation.age = clock.age(hit.last.stamp);
            let age = || observation.age.max(ending.seconds_after(hit.last.stamp, clock));
            // A journal goes on while its node is broken, so there it is the time that tells.
            let weight = borne_out.and_then(|state| match owned.subject.kind == Kind::Node {
                true => ending
                    .seconds_after(hit.last.stamp, clock)
                    .map_or(ending.weigh(&hit.last, clock), |seconds| (seconds <= RECENT).then_some(Confidence::High)),
                false => ending
                    .weigh(&hit.last, clock)
                    .filter(|_| !stateless || state == State::Recovered || age() <= Some(RECENT)),
            });
            let anyway = || {
                if log.run == Run::Current || matches!(log.run, Run::Numbered(_)) || age().is_some() {
                    activity::by_recency(age())
                } else {
                    State::Recovered
                }
            };
            let dating = dating::of(&owned, &hit.last, snapshot);
            let trust = activity::of_voice(log.log.voice, &hit.last.text, snapshot);
            let weight = match dating {
                Dating::Past => None,
                Dating::Undated if snapshot.get(&owned.subject).is_none() => None,
                Dating::Undated => weight.min(Some(Confidence::Low)),
                Dating::Present | Dating::LastBoot => weight.min(trust),
            };
            observation.state = borne_out.filter(|_| weight.is_some());
            if observation.state.is_none() && rule.on_healthy() && trust.is_some() {
                observation.state = Some(if dating == Dating::Past { State::Recovered } else { anyway() });
            }
            if dating == Dating::LastBoot {
                observation.state = observation.state.map(|_| State::Recovered);
            }
            observation.confidence = weight.filter(|_| !rule.on_healthy()).unwrap_or_default();
            let quote = |excerpt: &Excerpt| {
                let quoted = Source { file: log.log.file.clone(), line: excerpt.line }
                    .quote(clock.time(excerpt.stamp), Text::clone(&excerpt.text));
                let (before, after) = (excerpt.before.clone(), excerpt.after.clone());
                Evidence { matched: excerpt.matched.clone(), before, after, ..quoted }
            };
            observation.evidence =
                [&hit.first, &hit.last].into_iter().take(hit.count.min(2) as usize).map(quote).collect();
            found.push(Sighting { observation, log, hit });
        }
    }
    found
}
