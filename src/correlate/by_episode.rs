//! Folds what came and went during a burst of restarts, an installation or an upgrade into one incident.

use foldhash::HashMap;

use super::forest::{Forest, Reason};
use super::timing;
use crate::detect::episodes::EpisodeKind;
use crate::detect::{Observation, Origin};
use crate::model::{Kind, Ref, Severity, State};
use crate::rules::spec::Role;
use crate::thresholds::{AFTERMATH, BOOTSTRAP, RECENT, SMALLEST_BURST, TOGETHER};

fn of_kind(forest: &Forest, kind: EpisodeKind) -> Vec<usize> {
    forest.live().filter(|at| forest.observations[*at].episode == Some(kind)).collect()
}

pub fn link_bursts(forest: &mut Forest) {
    let observations = forest.observations;
    let kinds = [EpisodeKind::NodeRestart, EpisodeKind::ControlPlaneOutage, EpisodeKind::RestartBurst];
    let bursts = kinds.map(|kind| of_kind(forest, kind)).concat();
    if bursts.is_empty() {
        return;
    }
    let mut by_subject: HashMap<&Ref, Vec<usize>> = HashMap::default();
    for at in forest.live() {
        by_subject.entry(&observations[at].subject).or_default().push(at);
    }
    let on = |id| by_subject.get(id).into_iter().flatten().copied();
    for burst in bursts {
        // `needs` runs from the lowest layer up, so the first cause that is found is what went first.
        let cause = observations[burst].needs.iter().flat_map(on).find(|cause| set_off(forest, *cause, burst));
        if let Some(cause) = cause {
            forest.link(burst, cause, Reason::Within);
        }
        let mut members: Vec<usize> = observations[burst].breaks.iter().flat_map(on).collect();
        members.retain(|member| forest.link_of(*member).is_none() && belongs(forest, *member, burst));
        // If paths already lead nearly all of them to one server that restarted, that is the better account.
        if cause.is_some() || members.len() >= SMALLEST_BURST {
            for member in members {
                forest.link(member, burst, Reason::Within);
            }
        }
    }
}

/// Whether a fault of a node or of the control plane set the burst off.
fn set_off(forest: &Forest, at: usize, burst: usize) -> bool {
    let (cause, burst_itself) = (&forest.observations[at], &forest.observations[burst]);
    let is_a_restart = at != burst && cause.episode == Some(EpisodeKind::NodeRestart);
    if !is_a_restart
        && (cause.episode.is_some() || forest.role(at) != Role::Cause || forest.is_open(at) || !forest.is_trouble(at))
    {
        return false;
    }
    let (Some(first), Some(last), Some(start), Some(end)) =
        (cause.first, cause.last, burst_itself.first, burst_itself.last)
    else {
        return timing::coincided(cause, burst_itself);
    };
    // A node reports its reboot only once it is up again.
    let may_follow_by = if cause.subject.kind == Kind::Node && !is_a_restart { RECENT } else { TOGETHER };
    start.since(last) <= AFTERMATH && first.since(end) <= may_follow_by
}

/// A node takes its containers down whatever they are doing. Losing the API server does not make one run out of memory.
fn belongs(forest: &Forest, at: usize, burst: usize) -> bool {
    let (member, burst) = (&forest.observations[at], &forest.observations[burst]);
    let is_in_time = match (member.last, burst.first, burst.last) {
        (Some(time), Some(start), Some(end)) => start.since(time) <= AFTERMATH && time.since(end) <= AFTERMATH,
        _ => true,
    };
    let is_of_a_node = burst.episode == Some(EpisodeKind::NodeRestart);
    member.state == Some(State::Recovered)
        && member.episode.is_none()
        && is_in_time
        && (is_of_a_node || forest.is_open(at))
}

/// What no rule names a cause for is told as a part of the installation or upgrade. What has a cause stays an incident,
/// though only a notice.
pub fn link_installations(forest: &mut Forest) {
    for episode in [of_kind(forest, EpisodeKind::Install), of_kind(forest, EpisodeKind::Upgrade)].concat() {
        for root in forest.roots() {
            if !is_usual(forest, root, &forest.observations[episode]) {
                continue;
            }
            if forest.role(root) == Role::Symptom || forest.observations[root].is_active() {
                forest.link(root, episode, Reason::Within);
            } else {
                forest.usual_in.insert(root, episode);
            }
        }
    }
}

/// During an installation, everything starts before what it needs. During an upgrade, nodes and servers restart in turn.
fn is_usual(forest: &Forest, at: usize, episode: &Observation) -> bool {
    let observation = &forest.observations[at];
    let is_install = episode.episode == Some(EpisodeKind::Install);
    if forest.role(at) == Role::Suspect || observation.episode.is_some() || !forest.rule(at).builtin {
        return false;
    }
    if observation.is_active() {
        return episode.is_active() && is_still_coming_up(forest, at, episode);
    }
    let Some(ended) = observation.last else { return false };
    let is_within = Some(ended) <= episode.last && (is_install || episode.first <= Some(ended));
    let is_expected = is_install || forest.is_open(at) || forest.rule(at).spec.severity <= Severity::Warning;
    is_within && is_expected && forest.rule(at).spec.severity < Severity::Critical
}

/// An operator that is not available yet is the installation itself. A pod that fails may be what holds it up, except in
/// the first minutes, when the platform's own programs all complain of each other in their logs.
fn is_still_coming_up(forest: &Forest, at: usize, installation: &Observation) -> bool {
    let observation = &forest.observations[at];
    match observation.subject.kind {
        Kind::ClusterOperator | Kind::ClusterVersion | Kind::PodDisruptionBudget => {
            forest.is_open(at) || !forest.is_trouble(at)
        }
        Kind::Pod => {
            let is_early =
                forest.graph.snapshot.clock.since(installation.first).is_some_and(|lasted| lasted <= BOOTSTRAP);
            let is_of_the_platform = observation.subject.namespace().is_some_and(|name| name.starts_with("openshift-"));
            is_early && is_of_the_platform && (forest.is_open(at) || observation.origin == Origin::Log)
        }
        _ => false,
    }
}
