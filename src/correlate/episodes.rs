//! Lists what the cluster was doing, and tells each incident which episode it belongs to.

use super::Incident;
use crate::detect::Observation;
use crate::detect::episodes::{self, Episode, EpisodeKind};
use crate::snapshot::Snapshot;

/// The episodes, oldest first.
pub fn assign(incidents: &mut [Incident], observations: &[Observation], snapshot: &Snapshot) -> Vec<Episode> {
    let of_cluster = episodes::of_cluster(snapshot);
    let mut all: Vec<(Episode, Vec<usize>)> = of_cluster.iter().map(|episode| (episode.clone(), Vec::new())).collect();
    for (position, incident) in incidents.iter().enumerate() {
        match of_cluster.iter().position(|episode| is_within(incident, episode, observations)) {
            Some(episode) => all[episode].1.push(position),
            None => all.extend(own_episode(incident, observations).map(|episode| (episode, vec![position]))),
        }
    }
    all.sort_by_key(|(episode, _)| episode.start);
    for (episode, (_, members)) in all.iter().enumerate() {
        for incident in members {
            incidents[*incident].episode = Some(episode);
        }
    }
    all.into_iter().map(|(episode, _)| episode).collect()
}

/// What outlasts an episode stands alone.
fn is_within(incident: &Incident, episode: &Episode, observations: &[Observation]) -> bool {
    let lead = &observations[incident.lead()];
    if lead.episode == Some(episode.kind) {
        return lead.first == Some(episode.start);
    }
    let members = incident.members.iter().map(|(at, _)| &observations[*at]);
    if lead.is_active() {
        let began = members.filter_map(|member| member.first).min();
        return episode.end.is_none() && began.is_some_and(|began| episode.holds(began));
    }
    members.filter_map(|member| member.last).max().is_some_and(|ended| episode.holds(ended))
}

/// The rollout or the burst that the incident is.
fn own_episode(incident: &Incident, observations: &[Observation]) -> Option<Episode> {
    if let Some(rollout) = &incident.rollout {
        let title = format!("The rollout of {} of {}", rollout.revision, rollout.workload.name).into();
        return Some(Episode {
            kind: EpisodeKind::Rollout,
            subject: rollout.workload.clone(),
            title,
            start: rollout.start?,
            end: None,
        });
    }
    if let Some(rollout) = &incident.changes.rollout {
        let title = format!("The rollout of revision {} of {}", rollout.revision, rollout.workload.name).into();
        let subject = rollout.workload.clone();
        return Some(Episode { kind: EpisodeKind::Rollout, subject, title, start: rollout.start, end: None });
    }
    let members = || incident.members.iter().map(|(at, _)| &observations[*at]).filter(|member| !member.is_active());
    let burst = members().filter(|member| member.episode.is_some()).min_by_key(|burst| burst.episode)?;
    let kind = burst.episode?;
    let title = match kind {
        EpisodeKind::NodeRestart => format!("The restart of the containers on {}", burst.subject.name),
        EpisodeKind::RestartBurst => "A burst of restarts".to_owned(),
        _ => "An outage of the control plane".to_owned(),
    };
    let end = members().filter_map(|member| member.last).max();
    Some(Episode { kind, subject: burst.subject.clone(), title: title.into(), start: burst.first?, end })
}
