//! Draws the conclusions from one fault's trees: where it is, what suffers, how severe it is, and the chain that shows it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::changes::Changes;
use super::forest::{Forest, Reason};
use super::grouping::{Fault, Scope};
use crate::detect::episodes::EpisodeKind;
use crate::detect::rollouts::{self, Rollout};
use crate::detect::{Observation, Origin, listing};
use crate::graph::{self, Agent, Edge, Relation};
use crate::model::{Confidence, Evidence, Kind, Ref, Severity, Text, UNNAMED};
use crate::parse::record;
use crate::rules::spec::Role;
use crate::rules::{Rule, TextSource};
use crate::snapshot::{Snapshot, is_generated};

/// The most links of a chain that are kept. Each further one repeats a path for another caller.
const CHAIN: usize = 20;

pub struct Incident {
    /// Positions among the observations, the lead first, each with why it is here.
    pub members: Vec<(usize, Reason)>,
    pub title: String,
    pub subject: Ref,
    pub affected: Vec<Ref>,
    pub severity: Severity,
    /// Whether the lead names a cause, and is not just a symptom.
    pub explained: bool,
    /// The member in whose words the title says what is wrong, if the lead has none.
    pub lender: Option<usize>,
    /// Its title says more than that something fails.
    pub has_words: bool,
    /// How the fault reaches other workloads, from the cause outwards.
    pub chain: Vec<Step>,
    pub changes: Changes,
    pub rollout: Option<Rollout>,
    /// It came and went during an installation or an upgrade, as such things do.
    pub is_usual: bool,
    /// A position among the episodes.
    pub episode: Option<usize>,
    /// What identifies it from one run to the next.
    pub identity: String,
}

/// One link of a chain.
pub struct Step {
    /// The workload, or other object, that fails first.
    pub cause: Ref,
    /// The one that fails through it.
    pub effect: Ref,
    pub evidence: Evidence,
}

impl Incident {
    pub fn lead(&self) -> usize {
        self.members[0].0
    }

    pub(super) fn of(
        Fault { scope, mut roots, nodes }: Fault,
        trees: &BTreeMap<usize, Vec<usize>>,
        forest: &Forest,
    ) -> Incident {
        roots.sort_by_key(|root| (Reverse(trees[root].len()), forest.precedence(*root)));
        let mut beneath: Vec<usize> = roots.iter().flat_map(|root| &trees[root]).copied().collect();
        beneath.sort_by_key(|at| forest.precedence(*at));
        let mut members = vec![(roots[0], Reason::Lead)];
        members.extend(roots[1..].iter().map(|root| (*root, Reason::SameFault)));
        members.extend(beneath.iter().filter_map(|at| Some((*at, forest.link_of(*at)?.reason.clone()))));

        let (lead, snapshot) = (&forest.observations[roots[0]], forest.graph.snapshot);
        let (subject, identity) = locate(&scope, &roots, forest);
        let is_of_one_workload = matches!(scope, Scope::Workload(..)) || subject.kind != Kind::Node && roots.len() == 1;
        let pod = snapshot.pod(&lead.subject).filter(|_| lead.is_active() && is_of_one_workload);
        let lender = lender(roots[0], &beneath, forest);
        let mut incident = Incident {
            title: String::new(),
            subject,
            affected: affected(&members, forest),
            severity: severity(&members, forest),
            explained: forest.role(roots[0]) == Role::Cause && lead.episode != Some(EpisodeKind::RestartBurst),
            lender,
            has_words: lender.is_some() || !lead.lacks_words(forest.rule(roots[0])),
            chain: chain(&beneath, forest),
            changes: Changes::default(),
            rollout: pod.and_then(|pod| rollouts::of(pod, snapshot)),
            is_usual: forest.usual_in.contains_key(&roots[0]),
            episode: None,
            identity: format!("{} {identity}", forest.rule(roots[0]).id),
            members,
        };
        incident.title = incident.title(&nodes, &beneath, forest);
        incident
    }

    /// The lead's title, with what only the whole incident shows. `nodes` are those of a fault that many nodes have.
    fn title(&self, nodes: &[Text], beneath: &[usize], forest: &Forest) -> String {
        let (lead, snapshot) = (&forest.observations[self.lead()], forest.graph.snapshot);
        let mut title = String::from(if lead.confidence == Confidence::Low { "Possibly: " } else { "" });
        if let Some(outage) = beneath.iter().find_map(|at| outage(*at, lead, forest)) {
            title.push_str(&format!("{outage}: "));
        } else if self.subject.kind == Kind::Node
            && self.subject.name != UNNAMED
            && !lead.title.contains(&*self.subject.name)
        {
            title.push_str(&format!("Node {}: ", self.subject.name));
        }
        title.push_str(&lead.title);
        if let Some(words) = own_words(lead, forest.rule(self.lead())).filter(|_| !self.is_usual) {
            title.push_str(&format!(": {words}"));
        }
        if let Some(lender) = self.lender.map(|at| &forest.observations[at]) {
            // A log holds other errors too, so the title claims only that it holds this one.
            title.push_str(if lender.origin == Origin::Log { "; its log says: " } else { ": " });
            title.push_str(lender.error.as_deref().unwrap_or_default());
        }
        if self.rollout.is_some() {
            title.truncate(title.trim_end_matches('.').len());
        }
        if let Some(episode) = forest.usual_in.get(&self.lead()) {
            let is_install = forest.observations[*episode].episode == Some(EpisodeKind::Install);
            title.push_str(if is_install { ", during the installation" } else { ", during the upgrade" });
        }
        if !nodes.is_empty() {
            let others = nodes.iter().filter(|node| **node != self.subject.name).map(|node| node.as_str());
            let is_everywhere = nodes.len() == snapshot.live(Kind::Node).count();
            title.push_str(&format!(
                "; the same on {}",
                if is_everywhere { "every node".into() } else { listing(others) }
            ));
        }
        // A pod that finds no room would have found none with the old image either.
        let has_run = snapshot.pod(&lead.subject).is_some_and(|pod| !pod.is_unscheduled());
        match &self.rollout {
            Some(Rollout { revision, changes, .. }) if has_run && changes.is_empty() => {
                title + &format!(", since the rollout of {revision}")
            }
            Some(Rollout { revision, changes, .. }) if has_run => {
                title + &format!(", since {revision} changed {changes}")
            }
            _ => title,
        }
    }
}

/// The message that a rule matched, where it says more than the rule's title.
fn own_words(lead: &Observation, rule: &Rule) -> Option<String> {
    let is_of_a_message = rule.builtin && rule.pattern().is_some() && !rule.reads(TextSource::Condition);
    if !is_of_a_message || lead.error.is_some() || !lead.is_active() {
        return None;
    }
    let quoted = lead.evidence.first().filter(|quoted| quoted.quoted)?;
    let is_filled_in =
        lead.values.iter().any(|(_, value)| value.as_str().is_some_and(|value| lead.title.contains(value)));
    record::beyond_a_title(
        &lead.whole_message(quoted),
        quoted.matched.as_deref()?,
        &lead.title,
        is_filled_in || !lead.calls.is_empty(),
    )
}

/// A symptom with no words takes those of a message that no rule knows, on the same object.
fn lender(lead: usize, beneath: &[usize], forest: &Forest) -> Option<usize> {
    let symptom = &forest.observations[lead];
    if !symptom.lacks_words(forest.rule(lead)) {
        return None;
    }
    beneath.iter().copied().find(|at| {
        let other = &forest.observations[*at];
        forest.rule(*at).spec.check.as_deref() == Some("unexplained")
            && other.subject == symptom.subject
            && !other.is_guess()
    })
}

/// The subject of a fault, and the part of its identity that its rule does not give.
fn locate(scope: &Scope, roots: &[usize], forest: &Forest) -> (Ref, String) {
    let (lead, snapshot) = (&forest.observations[roots[0]], forest.graph.snapshot);
    let mut subjects = roots.iter().map(|root| &forest.observations[*root].subject);
    let workload = snapshot.workload(&lead.subject);
    let own = if subjects.clone().all(|subject| *subject == lead.subject) { &lead.subject } else { &workload };
    match scope {
        Scope::Object(id) => (id.clone(), stable_name(id)),
        Scope::Nodes => {
            (Ref::new(Kind::Node, None, snapshot.node_of(&lead.subject).unwrap_or_default()), "nodes".into())
        }
        Scope::Episode(_) => (
            lead.subject.clone(),
            format!("{} {:?}", stable_name(&lead.subject), lead.first.map(|time| time.seconds())),
        ),
        Scope::Cluster(title, _) if subjects.any(|subject| snapshot.workload(subject) != workload) => {
            (lead.subject.clone(), title.to_string())
        }
        Scope::Workload(_, Some(container)) => (own.clone(), format!("{} {container}", stable_name(&workload))),
        Scope::Workload(..) | Scope::Cluster(..) => (own.clone(), stable_name(&workload)),
    }
}

/// A reference without the part of its name that changes each time the object is made again.
fn stable_name(id: &Ref) -> String {
    let name = match id.name.rsplit_once('-') {
        Some((stem, suffix)) if matches!(id.kind, Kind::Pod | Kind::Job) && is_generated(suffix, 5..=5) => stem,
        _ => &id.name,
    };
    format!("{}/{}/{name}", id.kind, id.namespace().unwrap_or_default())
}

fn affected(members: &[(usize, Reason)], forest: &Forest) -> Vec<Ref> {
    let snapshot = forest.graph.snapshot;
    let mut subjects = BTreeSet::new();
    for (at, _) in members {
        let observation = &forest.observations[*at];
        subjects.insert(&observation.subject);
        // A burst lists the pods that it may account for, and those that it does are members.
        subjects
            .extend(observation.breaks.iter().filter(|id| observation.episode.is_none() && snapshot.get(id).is_some()));
    }
    let mut affected: BTreeSet<Ref> = subjects.iter().flat_map(|id| snapshot.owners(id)).collect();
    affected.extend(subjects.into_iter().cloned());
    affected.into_iter().collect()
}

/// A fault is as severe as the worst that it does.
fn severity(members: &[(usize, Reason)], forest: &Forest) -> Severity {
    let (lead, rule) = (&forest.observations[members[0].0], forest.rule(members[0].0));
    let mut severity = rule.spec.severity;
    if forest.usual_in.contains_key(&members[0].0) && !rule.pinned {
        return Severity::Info;
    }
    if rule.pinned || matches!(lead.episode, Some(EpisodeKind::Install | EpisodeKind::Upgrade)) {
        return severity;
    }
    for (at, _) in members {
        let member = &forest.observations[*at];
        if member.state == lead.state && !member.is_guess() && forest.role(*at) != Role::Suspect {
            severity = severity.max(forest.rule(*at).spec.severity);
        }
    }
    severity
}

/// One link for each workload that fails through another, at the line that names what it failed to reach.
fn chain(beneath: &[usize], forest: &Forest) -> Vec<Step> {
    let mut links = Vec::new();
    let mut told = BTreeSet::new();
    for &at in beneath {
        let observation = &forest.observations[at];
        let Some(Reason::Path(path)) = forest.link_of(at).map(|link| &link.reason) else { continue };
        // A Service or a budget that lacks its pods, or a pod that waits for its own claim, is the fault itself.
        let is_the_fault_itself = matches!(observation.subject.kind, Kind::Service | Kind::PodDisruptionBudget)
            || path.iter().all(|edge| edge.to.kind == Kind::PersistentVolumeClaim);
        let workload = forest.graph.snapshot.workload(&observation.subject);
        if !is_the_fault_itself && told.insert(workload) {
            links.push((depth(at, forest), at, path));
        }
    }
    links.sort_by_key(|(depth, at, _)| (*depth, *at));
    let cite = |(_, at, path): (usize, usize, &Vec<Edge>)| {
        let snapshot = forest.graph.snapshot;
        let workload = |at: usize| snapshot.workload(&forest.observations[at].subject);
        let evidence = path[0].source.paraphrase(None, describe_path(&forest.observations[at], path, snapshot));
        Step { cause: workload(forest.link_of(at).map_or(at, |link| link.parent)), effect: workload(at), evidence }
    };
    links.into_iter().take(CHAIN).map(cite).collect()
}

fn depth(mut at: usize, forest: &Forest) -> usize {
    let mut depth = 0;
    while let Some(link) = forest.link_of(at) {
        (at, depth) = (link.parent, depth + 1);
    }
    depth
}

pub fn describe_path(observation: &Observation, path: &[Edge], snapshot: &Snapshot) -> String {
    let from = snapshot.workload(&observation.subject);
    let is_plain = from.kind == Kind::Pod || from.kind.is_workload();
    graph::describe(&if is_plain { from.name.to_string() } else { format!("{} {}", from.kind, from.name) }, path)
}

/// What the cluster has lost, if the lead's workload is something that others use without calling it by name.
fn outage(at: usize, lead: &Observation, forest: &Forest) -> Option<String> {
    let (effect, link, snapshot) = (&forest.observations[at], forest.link_of(at)?, forest.graph.snapshot);
    let Reason::Path(path) = &link.reason else { return None };
    let provider = &forest.observations[link.parent].subject;
    if snapshot.workload(provider) != snapshot.workload(&lead.subject)
        || provider.kind == Kind::APIService
        || !effect.is_active()
    {
        return None;
    }
    let node = snapshot.node_of(provider).unwrap_or("its node");
    match path[0].relation {
        Relation::NeedsAgent(Agent::Dns) => Some("Cluster DNS is down".to_owned()),
        Relation::NeedsAgent(Agent::Cni) => Some(format!("The CNI agent on {node} is down")),
        Relation::NeedsAgent(Agent::Csi) => Some(format!("The CSI driver on {node} is down")),
        Relation::NeedsAgent(Agent::Proxy) => Some(format!("kube-proxy on {node} is down")),
        Relation::NeedsAgent(Agent::ApiServer) => Some("The API server is down".to_owned()),
        _ if effect.subject.kind == Kind::APIService => Some(format!("Aggregated API {} is down", effect.subject.name)),
        _ => effect.value("webhook").map(|webhook| format!("Admission webhook {webhook} is down")),
    }
}
