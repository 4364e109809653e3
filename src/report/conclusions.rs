//! Turns the engine's observations, incidents and episodes into the report's rows.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::nights::Trace;
use super::{Episode, Finding, Incident, Member, Report, Scope, Spread};
use crate::correlate::{self, Diagnosis, Reason};
use crate::detect::Observation;
use crate::model::{Evidence, Kind, State, Text};
use crate::rules::spec::Via;
use crate::rules::{Mistakes, RuleSet};
use crate::snapshot::Snapshot;

/// The most quotations for one incident, and the most of those that are its lead's.
const EVIDENCE: usize = 8;
const OF_THE_LEAD: usize = 3;
/// The members among which further quotations are looked for.
const MEMBERS_QUOTED: usize = 500;

/// What the engine made of a snapshot.
pub struct Conclusions<'r> {
    pub rules: &'r RuleSet,
    pub observations: Vec<Observation>,
    pub diagnosis: Diagnosis,
    pub mistakes: Mistakes,
    /// The positions of the observations that `--until` leaves out.
    pub later: foldhash::HashSet<usize>,
}

pub(super) struct Rows {
    pub incidents: Vec<Incident>,
    pub findings: Vec<Finding>,
    pub episodes: Vec<Episode>,
    pub mistakes: Vec<Text>,
}

impl Conclusions<'_> {
    pub(super) fn rows(mut self, snapshot: &Snapshot, scope: &Scope) -> Rows {
        let touches_the_scope = |incident: &correlate::Incident| {
            scope.holds(&incident.subject) || incident.affected.iter().any(|id| scope.holds(id))
        };
        self.diagnosis.incidents.retain(touches_the_scope);
        let incidents: Vec<Incident> =
            self.diagnosis.incidents.par_iter().map(|incident| self.incident(incident, snapshot)).collect();
        let episodes = self.episodes(&incidents, scope);
        let mistakes = self.mistakes.sentences();
        let findings = self.findings(&incidents, scope);
        Rows { incidents, findings, episodes, mistakes }
    }

    fn episodes(&self, incidents: &[Incident], scope: &Scope) -> Vec<Episode> {
        let used: foldhash::HashSet<&Text> =
            incidents.iter().filter_map(|incident| incident.episode.as_ref()).collect();
        let mut rows = Vec::new();
        for (position, episode) in self.diagnosis.episodes.iter().enumerate() {
            let id = episode_id(position);
            let is_in_time = scope.until.is_none_or(|until| episode.start <= until)
                && episode.end.is_none_or(|end| Some(end) >= scope.since);
            if used.contains(&id) || episode.subject.kind == Kind::ClusterVersion && is_in_time {
                let (title, subject) = (episode.title.clone(), episode.subject.clone());
                rows.push(Episode { id, kind: episode.kind, title, subject, start: episode.start, end: episode.end });
            }
        }
        rows
    }

    fn findings(self, incidents: &[Incident], scope: &Scope) -> Vec<Finding> {
        let mut homes: Vec<Option<(&Text, bool)>> = vec![None; self.observations.len()];
        for (incident, row) in self.diagnosis.incidents.iter().zip(incidents) {
            for (at, reason) in &incident.members {
                homes[*at] = Some((&row.fingerprint, matches!(reason, Reason::Lead)));
            }
        }
        let row = |(at, observation): (usize, Observation)| {
            let home = homes[at];
            // A cause outside the namespace stays if it explains trouble inside. An episode in which nothing happened goes.
            let is_kept = scope.holds(&observation.subject) || home.is_some_and(|(_, leads)| leads);
            let rule = &self.rules[observation.rule];
            (is_kept && !self.later.contains(&at) && (home.is_some() || observation.episode.is_none())).then(|| {
                Finding {
                    rule: rule.id.clone(),
                    severity: rule.spec.severity,
                    title: observation.title,
                    state: observation.state,
                    subject: observation.subject,
                    container: observation.container,
                    count: observation.count,
                    first_seen: observation.first,
                    last_seen: observation.last,
                    evidence: observation.evidence,
                    incident: home.map(|(fingerprint, _)| fingerprint.clone()),
                }
            })
        };
        let mut rows: Vec<Finding> = self.observations.into_par_iter().enumerate().filter_map(row).collect();
        rows.par_sort_by_cached_key(|row| Reverse((row.state, row.severity)));
        rows
    }

    fn incident(&self, incident: &correlate::Incident, snapshot: &Snapshot) -> Incident {
        let members = || incident.members.iter().map(|(at, _)| &self.observations[*at]);
        let lead = &self.observations[incident.lead()];
        let rule = &self.rules[lead.rule];
        Incident {
            rule: rule.id.clone(),
            title: incident.title.as_str().into(),
            severity: incident.severity,
            state: lead.state.unwrap_or(State::Active),
            subject: incident.subject.clone(),
            affected: incident.affected.clone(),
            evidence: self.evidence(incident),
            chain: incident.chain.iter().map(|step| step.evidence.clone()).collect(),
            spread: incident
                .chain
                .iter()
                .map(|step| Spread { cause: step.cause.clone(), effect: step.effect.clone() })
                .collect(),
            changes: incident.changes.told.clone(),
            explanation: rule.spec.explanation.as_deref().map(Text::new),
            remedy: remedy(lead.remedy(rule, snapshot, &self.mistakes), incident),
            links: self.links(incident),
            confidence: lead.confidence,
            explained: incident.explained,
            first_seen: members().filter_map(|member| member.first).min(),
            last_seen: members().filter_map(|member| member.last).max(),
            fingerprint: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(incident.identity.as_bytes())).into(),
            episode: incident.episode.map(episode_id),
            new: None,
            findings: incident.members.iter().map(|(at, reason)| self.member(*at, reason, snapshot)).collect(),
            trace: Trace::default(),
        }
    }

    /// A known issue is worth reading of even where it is not the cause.
    fn links(&self, incident: &correlate::Incident) -> Vec<Text> {
        let mut links: Vec<Text> = Vec::new();
        for link in incident.members.iter().flat_map(|(at, _)| &self.rules[self.observations[*at].rule].spec.links) {
            if links.iter().all(|known| **known != **link) {
                links.push(Text::name(link));
            }
        }
        links
    }

    /// The cause in full, then one quotation for each other rule, then for more of the same.
    fn evidence(&self, incident: &correlate::Incident) -> Vec<Evidence> {
        let lead = &self.observations[incident.lead()];
        let lent = incident.lender.and_then(|at| self.observations[at].evidence.first());
        let own = lead.evidence.iter().filter(|quoted| lent.is_none_or(|lent| lent.text != quoted.text));
        let mut evidence: Vec<Evidence> = lent.into_iter().chain(own).take(OF_THE_LEAD).cloned().collect();
        evidence.extend(incident.rollout.as_ref().map(|rollout| rollout.evidence.clone()));
        let mut quoted_rules = vec![lead.rule];
        for only_other_rules in [true, false] {
            for (at, _) in incident.members.iter().take(MEMBERS_QUOTED) {
                let member = &self.observations[*at];
                let Some(quoted) = member.evidence.first().filter(|_| evidence.len() < EVIDENCE) else { continue };
                let is_repeat = only_other_rules && quoted_rules.contains(&member.rule)
                    || evidence.iter().any(|known| known.text == quoted.text);
                if !is_repeat {
                    evidence.push(quoted.clone());
                    quoted_rules.push(member.rule);
                }
            }
        }
        evidence.shrink_to_fit();
        evidence
    }

    fn member(&self, at: usize, reason: &Reason, snapshot: &Snapshot) -> Member {
        let observation = &self.observations[at];
        let link = match reason {
            Reason::Lead => "the cause",
            Reason::SameFault => "the same cause",
            Reason::SameObject | Reason::Rule(Via::Object) => "same object",
            Reason::Rival => "also seen on the same object",
            Reason::Rule(Via::Node) => "it runs on that node",
            Reason::Rule(Via::Namespace) => "the cause governs its namespace",
            Reason::Rule(_) => "it needs that part of the cluster",
            Reason::Path(path) => &correlate::describe_path(observation, path, snapshot),
            Reason::Broken => "the cause applies to it",
            Reason::Replica => "it has no log, and fails as its replica does",
            Reason::Owner => "it owns the failing object",
            Reason::Within => "it happened within that",
        };
        Member {
            rule: self.rules[observation.rule].id.clone(),
            title: observation.title.clone(),
            subject: observation.subject.clone(),
            container: observation.container.clone(),
            count: observation.count,
            link: Text::new(link),
            rival: matches!(reason, Reason::Rival),
        }
    }
}

impl Report {
    pub(crate) fn episode_of(&self, incident: &Incident) -> Option<&Episode> {
        // Ids count upwards, and of two numbers the longer is the greater.
        let id = incident.episode.as_ref()?;
        let position = self.episodes.binary_search_by_key(&(id.len(), id), |episode| (episode.id.len(), &episode.id));
        self.episodes.get(position.ok()?)
    }
}

fn episode_id(position: usize) -> Text {
    Text::name(&format!("episode-{}", position + 1))
}

fn remedy(of_the_rule: Option<Text>, incident: &correlate::Incident) -> Option<Text> {
    if incident.is_usual {
        return Some("Nothing needs doing: it passed once what it needed was up.".into());
    }
    // While the revision before still serves, going back to it is the quickest way out.
    let workload = incident.rollout.as_ref().map(|rollout| &rollout.workload);
    let Some(workload) = workload.filter(|workload| Kind::LONG_RUNNING.contains(&workload.kind)) else {
        return of_the_rule;
    };
    let namespace = workload.namespace().map(|namespace| format!(" -n {namespace}")).unwrap_or_default();
    let tool = if workload.kind == Kind::DeploymentConfig { "oc" } else { "kubectl" };
    // A StatefulSet waits for its failing pod to become ready before it replaces it.
    let then = if workload.kind == Kind::StatefulSet { ", and then delete the failing pod" } else { "" };
    let undo = format!("`{tool} rollout undo {}/{}{namespace}`{then}", workload.kind.to_lowercase(), workload.name);
    Some(
        format!("{} To go back to the revision that still serves, run {undo}.", of_the_rule.unwrap_or_default())
            .trim()
            .into(),
    )
}
