//! What the cluster was doing: being installed or upgraded, or rolling a Deployment out.
//!
//! A node's restart and an outage of the control plane are episodes too, but only their bursts show them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Observation;
use super::checks::Seen;
use crate::model::{Evidence, Kind, Object, Ref, State, Text, Time, format_age};
use crate::snapshot::Snapshot;
use crate::thresholds::LONGEST_INSTALLATION;

/// What a cluster was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EpisodeKind {
    /// It was being installed.
    Install,
    /// It was being upgraded.
    Upgrade,
    /// A workload was being replaced by a new revision.
    Rollout,
    /// A node restarted or stalled, with all its pods.
    NodeRestart,
    /// The API server or etcd did not answer.
    ControlPlaneOutage,
    /// Many containers on several nodes ended together, and nothing shows why.
    RestartBurst,
}

#[derive(Clone, Debug)]
pub struct Episode {
    pub kind: EpisodeKind,
    pub subject: Ref,
    pub title: Text,
    pub start: Time,
    /// `None` while it goes on.
    pub end: Option<Time>,
}

impl Episode {
    pub fn holds(&self, time: Time) -> bool {
        // A cluster has no time before its installation, though its first pods start before that is recorded.
        (self.start <= time || self.kind == EpisodeKind::Install) && self.end.is_none_or(|end| time <= end)
    }
}

/// OpenShift keeps a history of its versions, newest first. The last entry is the installation.
fn of_cluster_version(version: &Object) -> Vec<(Episode, Evidence)> {
    let history = version.status().get("history").items();
    let mut episodes = Vec::new();
    for (position, entry) in history.iter().enumerate().rev() {
        let Some(start) = entry.get("startedTime").time() else { continue };
        let (end, release) =
            (entry.get("completionTime").time(), entry.get("version").str().unwrap_or("a new version"));
        let (kind, title) = match position + 1 == history.len() {
            true => (EpisodeKind::Install, format!("The installation of {release}")),
            false => (EpisodeKind::Upgrade, format!("The upgrade to {release}")),
        };
        let ending = end.map_or("has not ended".to_owned(), |end| format!("ended at {end}"));
        let text = format!("{} began at {start} and {ending}", title.replacen('T', "t", 1));
        let evidence = version.source_of(entry.get("startedTime")).paraphrase(Some(start), text);
        episodes.push((Episode { kind, subject: version.id.clone(), title: title.into(), start, end }, evidence));
    }
    episodes
}

pub fn of_cluster(snapshot: &Snapshot) -> Vec<Episode> {
    snapshot.live(Kind::ClusterVersion).flat_map(of_cluster_version).map(|(episode, _)| episode).collect()
}

/// An observation for each installation or upgrade, to lead what is usual during one.
pub fn observe(snapshot: &Snapshot, seen: &mut Seen) {
    for (episode, evidence) in snapshot.live(Kind::ClusterVersion).flat_map(of_cluster_version) {
        let lasted = episode.end.or(snapshot.clock.now).map(|end| end.since(episode.start));
        let is_installing = episode.kind == EpisodeKind::Install && episode.end.is_none();
        let state = if is_installing { State::Active } else { State::Recovered };
        let mut observation =
            Observation { state: Some(state), episode: Some(episode.kind), ..Observation::about(&episode.subject) }
                .resting_on(evidence)
                .with("episode", if episode.kind == EpisodeKind::Install { "install" } else { "upgrade" })
                .with("what", episode.title.as_str())
                .with("lasted", lasted.map(format_age))
                .with("active", is_installing)
                .with("overdue", lasted > Some(LONGEST_INSTALLATION));
        observation.seen(None, episode.end.or(snapshot.clock.now));
        seen.push(("episode", observation));
    }
}
