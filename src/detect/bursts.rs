//! Many containers that ended together: on one node, or across the cluster when they lost the API server.
//!
//! Unrelated programs do not fail in the same minute by chance, so a burst is one event whatever the exit codes are.

use std::collections::{BTreeMap, BTreeSet};

use super::checks::Seen;
use super::episodes::{self, EpisodeKind};
use super::{Observation, activity, failure};
use crate::graph::{Component, Graph};
use crate::model::{Evidence, Kind, Ref, Run, Source, State, Time, format_age, plural};
use crate::rules::RuleSet;
use crate::rules::spec::Need;
use crate::snapshot::{Container, Exit, Pod, PodState, Snapshot};
use crate::thresholds::{AFTERMATH, LARGE_BURST, SILENT_TOGETHER, SMALLEST_BURST, TOGETHER};

/// The end of a container's run, which it has since got over.
#[derive(Clone, Copy)]
struct Death<'s, 'a> {
    pod: &'s Pod<'a>,
    container: &'s Container<'a>,
    exit: Exit<'a>,
    time: Time,
    /// It is a part of the control plane, or its log says that it lost the API server.
    is_of_control_plane: bool,
    /// It ran out of memory, hit a bug, or lost a server that its log names. Losing the API server does none of these.
    has_its_own_reason: bool,
}

pub fn find(observations: &[Observation], rules: &RuleSet, graph: &Graph, seen: &mut Seen) {
    let deaths = deaths(observations, rules, graph.snapshot);
    let mut by_node: BTreeMap<&str, Vec<Death>> = BTreeMap::new();
    for death in &deaths {
        if let Some(node) = death.pod.node {
            by_node.entry(node).or_default().push(*death);
        }
    }
    let mut restarted_nodes = Vec::new();
    for (node, on_node) in &by_node {
        for wave in waves(on_node).filter(|wave| is_the_nodes(wave, &deaths, graph)) {
            let id = Ref::new(Kind::Node, None, node);
            let mut burst = report(&id, wave, on_node, graph.snapshot).with("place", "node");
            burst.episode = Some(EpisodeKind::NodeRestart);
            burst.needs.push(id.clone());
            burst.evidence.splice(..0, silence(wave, graph.snapshot));
            restarted_nodes.push((id, wave[0].time..=wave[wave.len() - 1].time));
            seen.push(("restart-burst", burst));
        }
    }
    let is_in_a_node_burst = |death: &Death| {
        restarted_nodes.iter().any(|(node, span)| death.pod.node == Some(&node.name) && span.contains(&death.time))
    };
    let rest: Vec<Death> =
        deaths.iter().copied().filter(|death| !is_in_a_node_burst(death) && !death.has_its_own_reason).collect();
    let clients: Vec<Death> = rest.iter().copied().filter(|death| death.is_of_control_plane).collect();
    let mut outages = Vec::new();
    for wave in waves(&clients).filter(|wave| workloads(wave) >= SMALLEST_BURST) {
        outages.push(wave[0].time..=wave[wave.len() - 1].time.plus(AFTERMATH));
        seen.push(("restart-burst", across_the_control_plane(wave, &rest, graph)));
    }
    // With no logs to say why, it takes more to rule out chance. Where restarts never pause, there is no burst at all.
    let is_sudden =
        |wave: &&[Death]| workloads(wave) >= LARGE_BURST && wave[wave.len() - 1].time.since(wave[0].time) <= AFTERMATH;
    for wave in waves(&rest).filter(is_sudden) {
        if !wave.iter().any(|death| outages.iter().any(|outage| outage.contains(&death.time))) {
            let mut burst = report(wave[0].pod.id(), wave, wave, graph.snapshot).with("place", "cluster");
            burst.episode = Some(EpisodeKind::RestartBurst);
            seen.push(("restart-burst", burst));
        }
    }
}

/// Oldest first.
fn deaths<'s, 'a>(observations: &[Observation], rules: &RuleSet, snapshot: &'s Snapshot<'a>) -> Vec<Death<'s, 'a>> {
    let (mut lost_the_api, mut have_a_reason) = (BTreeSet::new(), BTreeSet::new());
    for observation in observations.iter().filter(|observation| observation.state == Some(State::Recovered)) {
        let needs_the_api = matches!(rules[observation.rule].spec.needs, Some(Need::ApiServer | Need::Etcd));
        if needs_the_api || observation.calls.iter().any(|call| call.is_to_the_api) {
            lost_the_api.insert(&observation.subject);
        } else if observation.calls.iter().any(|call| call.to.is_some())
            || observation.value("last_words").is_some_and(failure::is_a_bug)
        {
            have_a_reason.insert(&observation.subject);
        }
    }
    // While a cluster is installed or upgraded, its servers restart in turn, and that episode accounts for it.
    let planned = episodes::of_cluster(snapshot);
    let mut deaths = Vec::new();
    for pod in &snapshot.pods {
        for container in &pod.containers {
            let Some((exit, time)) = container.death().and_then(|exit| Some((exit, exit.finished()?))) else {
                continue;
            };
            if activity::of_death(pod, container, snapshot) == Some(State::Recovered)
                && !pod.has_failed()
                && !planned.iter().any(|episode| episode.holds(time))
            {
                let is_of_control_plane = lost_the_api.contains(pod.id()) || Component::of(pod).is_some();
                let has_a_reason = exit.reason() == Some("OOMKilled") || have_a_reason.contains(pod.id());
                let has_its_own_reason = has_a_reason && !is_of_control_plane;
                deaths.push(Death { pod, container, exit, time, is_of_control_plane, has_its_own_reason });
            }
        }
    }
    deaths.sort_by_key(|death| death.time);
    deaths
}

fn waves<'d, 's, 'a>(deaths: &'d [Death<'s, 'a>]) -> impl Iterator<Item = &'d [Death<'s, 'a>]> {
    deaths.chunk_by(|earlier, later| later.time.since(earlier.time) <= TOGETHER)
}

/// Replicas of one program may well fail together for a reason of their own, so they count once.
fn workloads(deaths: &[Death]) -> usize {
    let owners = deaths.iter().map(|death| death.pod.workload.as_ref().unwrap_or(death.pod.id()));
    owners.collect::<BTreeSet<_>>().len()
}

/// Whether a wave on one node has its cause in that node. `all` are the deaths on every node.
fn is_the_nodes(wave: &[Death], all: &[Death], graph: &Graph) -> bool {
    let count =
        |is_counted: &dyn Fn(&Death) -> bool| workloads(&wave.iter().copied().filter(is_counted).collect::<Vec<_>>());
    if count(&|death| death.exit.is_lost()) >= SMALLEST_BURST {
        return true;
    }
    // Losing the API server ends its clients wherever they run. If nothing ended elsewhere, only this node lost it.
    let (start, end) = (wave[0].time.plus(-TOGETHER), wave[wave.len() - 1].time.plus(TOGETHER));
    let meanwhile = all.partition_point(|death| death.time <= end) - all.partition_point(|death| death.time < start);
    let on_node = graph.pods_on(wave[0].pod.node.unwrap_or_default());
    let is_alone = meanwhile == wave.len() && on_node.len() < graph.snapshot.pods.len();
    if is_alone && count(&|death| Component::of(death.pod).is_none()) >= SMALLEST_BURST {
        return true;
    }
    // A restart takes every pod with it. Those that have restarted again since no longer show it, so half is enough.
    let were_there =
        on_node.iter().filter(|pod| pod.state != PodState::Finished && pod.object.created() <= Some(wave[0].time));
    let pods: BTreeSet<&Ref> = wave.iter().map(|death| death.pod.id()).collect();
    count(&|death| !death.is_of_control_plane) >= SMALLEST_BURST && 2 * pods.len() >= were_there.count()
}

/// Programs that are stopped write as they shut down. If their logs all break off at once, the machine stopped.
fn silence(wave: &[Death], snapshot: &Snapshot) -> Option<Evidence> {
    let mut ends = Vec::new();
    for death in wave {
        let logs = snapshot.logs_of(death.pod.id()).iter();
        for log in logs.filter(|log| log.run == Run::Previous && log.container.as_deref() == Some(death.container.name))
        {
            ends.extend(snapshot.clock.time(log.log.last_stamp()).map(|end| (end, log.log)));
        }
    }
    let (latest, log) = *ends.iter().max_by_key(|(end, _)| *end)?;
    let together = ends.iter().filter(|(end, _)| latest.since(*end) <= SILENT_TOGETHER).count();
    let before_the_exits = wave[0].time.since(latest);
    if together < SMALLEST_BURST || before_the_exits <= SILENT_TOGETHER {
        return None;
    }
    let source = Source { file: log.file.clone(), line: log.tail().next()?.0 };
    let silent_for = format_age(before_the_exits);
    let text = format!(
        "the logs of {together} containers fall silent together, {silent_for} before their exits were recorded"
    );
    Some(source.paraphrase(Some(latest), text))
}

/// It is led by the lowest part of the control plane that ended too. A managed cluster shows none.
fn across_the_control_plane(wave: &[Death], all: &[Death], graph: &Graph) -> Observation {
    let servers = wave.iter().filter_map(|death| Some((Component::of(death.pod)?, death)));
    let first =
        servers.filter(|(component, _)| *component != Component::Controller).min_by_key(|(component, _)| *component);
    let api = Ref::new(Kind::Service, Some("default"), "kubernetes");
    let mut burst = report(first.map_or(&api, |(_, death)| death.pod.id()), wave, all, graph.snapshot);
    burst.episode = Some(EpisodeKind::ControlPlaneOutage);
    burst.evidence.splice(..0, first.map(|(_, death)| exit_of(death)));
    for component in [Component::Etcd, Component::ApiServer] {
        for pod in graph.control_plane(component) {
            burst.needs.extend(pod.node.map(|node| Ref::new(Kind::Node, None, node)));
            burst.needs.push(pod.id().clone());
        }
    }
    let first = first.map(|(component, _)| if component == Component::Etcd { "etcd" } else { "The API server" });
    burst.with("place", "control-plane").with("first", first)
}

fn exit_of(death: &Death) -> Evidence {
    let text = format!("container {} of {} {}", death.container.name, death.pod.id().name, death.exit.describe());
    death.pod.object.source_of(death.exit.telling_field()).paraphrase(Some(death.time), text)
}

/// Those `nearby` that ended during the wave, or just after it while they waited for the others, belong to it too.
fn report(subject: &Ref, wave: &[Death], nearby: &[Death], snapshot: &Snapshot) -> Observation {
    let (start, end) = (wave[0].time, wave[wave.len() - 1].time);
    let from = nearby.partition_point(|death| death.time < start);
    let members = &nearby[from..nearby.partition_point(|death| death.time.since(end) <= AFTERMATH)];
    let pods: BTreeSet<&Ref> = members.iter().map(|death| death.pod.id()).collect();
    let burst = Observation {
        state: Some(State::Recovered),
        breaks: pods.into_iter().cloned().collect(),
        count: members.len() as u64,
        age: snapshot.clock.since(Some(end)),
        ..Observation::about(subject)
    };
    burst
        .resting_on(exit_of(&wave[0]))
        .resting_on(exit_of(&wave[wave.len() - 1]))
        .with("containers", plural(members.len(), "container"))
        .with("lost", wave.iter().any(|death| death.exit.is_lost()))
        .with("start", start.to_string())
}
