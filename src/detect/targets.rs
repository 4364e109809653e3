//! What an observation's subject failed to reach or use, as paths through the graph.
//!
//! A rule that has `needs` says what sort of thing that is. Where no rule knows a pod's error, the end of its log may
//! still tell of a failed call.

use std::net::IpAddr;

use super::Observation;
use super::checks::deaths;
use super::ending::LoggedError;
use super::failure::{self, Failure};
use crate::graph::address::{self, Address};
use crate::graph::{Agent, Component, Destination, Edge, Graph, Relation};
use crate::model::selector::has_labels;
use crate::model::{Citation, Evidence, Kind, Object, Ref, Text};
use crate::rules::Rule;
use crate::rules::spec::{Need, Role};
use crate::snapshot::{Pod, PodState};
use crate::thresholds::{LONGEST_RELAY, RECENT};

/// The errors of one log that are followed. Later ones repeat them.
const ERRORS: usize = 4;

/// One thing that the subject needs, and that may be why it fails.
#[derive(Clone, Debug)]
pub struct Target {
    /// From the subject to it. Never empty.
    pub path: Vec<Edge>,
    /// How the call failed, if it was one.
    pub failure: Option<Failure>,
}

/// A call that failed.
#[derive(Clone, Debug)]
pub struct FailedCall {
    pub failure: Failure,
    /// `None` if neither the error nor the configuration tells.
    pub to: Option<Destination>,
    pub port: Option<u16>,
    /// The address of a host outside the cluster, if the error gives it.
    pub ip: Option<IpAddr>,
    /// The error.
    pub evidence: Evidence,
    /// Where the destination is named: the error, or a setting.
    named_at: Citation,
}

struct Finder<'g, 's, 'a> {
    graph: &'g Graph<'s, 'a>,
    observation: &'g Observation,
    pod: Option<&'s Pod<'a>>,
}

/// Gives an observation its failed calls and its targets.
pub fn find(observation: &mut Observation, rule: &Rule, graph: &Graph) {
    let finder = Finder { graph, observation, pod: graph.snapshot.pod(&observation.subject) };
    let calls = match rule.spec.needs {
        Some(Need::Service | Need::Dns) => finder.calls_in_evidence(rule.spec.needs == Some(Need::Dns)),
        None if rule.spec.role == Role::Symptom => finder.calls_in_log(),
        _ => Vec::new(),
    };
    let mut targets = finder.written_needs();
    for call in &calls {
        targets.extend(behind(call, &observation.subject, graph, 0));
    }
    match rule.spec.needs {
        Some(need) => targets.extend(finder.by_need(need)),
        None if rule.spec.role == Role::Symptom => targets.extend(finder.by_state()),
        None => {}
    }
    (observation.calls, observation.targets) = (calls, targets);
}

/// Whether an error that a rule took for the API server's is about another host. Rules know the API server's Service by
/// its usual address, the first of a private range, and a company's gateway may have such an address too.
pub fn is_not_the_api_server(observation: &Observation, graph: &Graph) -> bool {
    let Some(evidence) = observation.evidence.first() else { return false };
    let addresses = address::in_text(&evidence.text);
    let is_first_of_a_range = |address: &&Address| address.port == Some(443) && address.host.ends_with(".0.1");
    let Some(dialled) = addresses.iter().find(is_first_of_a_range) else { return false };
    let service = graph.snapshot.find(Kind::Service, Some("default"), "kubernetes");
    if let Some(known) = service.and_then(|service| service.spec().get("clusterIP").str()) {
        return known != dialled.host;
    }
    let is_in_url = |address: &&Address| evidence.text.contains(&format!("://{}", address.host));
    let mut in_urls = addresses.iter().filter(is_in_url);
    in_urls.any(|address| address.host != dialled.host && !address.host.starts_with("kubernetes"))
}

fn one_step(edge: Edge) -> Target {
    Target { path: vec![edge], failure: None }
}

impl Finder<'_, '_, '_> {
    /// An edge that the observation's own evidence shows.
    fn edge(&self, relation: Relation, to: &Ref) -> Option<Edge> {
        Some(Edge { relation, to: to.clone(), source: self.observation.evidence.first()?.citation() })
    }

    /// What its check or its rule names outright.
    fn written_needs(&self) -> Vec<Target> {
        let relation = if self.observation.subject.is(Kind::Service) { Relation::Selects } else { Relation::Uses };
        let named = self.observation.needs.iter().chain(&self.observation.blames);
        // A claim's trouble keeps a pod from starting. It does not make a pod fail that has it mounted.
        let has_started = self.pod.is_some_and(|pod| !pod.is_setting_up());
        let named = named.filter(|id| !has_started || id.kind != Kind::PersistentVolumeClaim);
        named.filter_map(|id| self.edge(relation, id)).map(one_step).collect()
    }

    fn calls_in_evidence(&self, is_lookup: bool) -> Vec<FailedCall> {
        let Some(latest) = self.observation.evidence.last() else { return Vec::new() };
        let failure = if is_lookup { Some(Failure::Lookup) } else { Failure::of(&latest.text) };
        let failure = failure.unwrap_or(Failure::Refused);
        let call =
            failed_call(failure, &latest.text, latest, self.observation.subject.namespace(), self.pod, self.graph);
        if call.to.is_some() {
            return vec![call];
        }
        // The line that matched may be one of a stack trace, with the address on another.
        let mut calls = self.calls_in_log();
        calls.retain(|other| other.to.is_some());
        if calls.is_empty() { self.by_configuration(call) } else { calls }
    }

    fn calls_in_log(&self) -> Vec<FailedCall> {
        let Some(pod) = self.pod else { return Vec::new() };
        let calls = logged_calls(pod, self.observation.container.as_deref(), self.observation.is_active(), self.graph);
        match calls.first() {
            Some(first) if calls.iter().all(|call| call.to.is_none()) => self.by_configuration(first.clone()),
            _ => calls,
        }
    }

    /// An error that names no address may be about any that the container is configured with.
    fn by_configuration(&self, call: FailedCall) -> Vec<FailedCall> {
        let Some(pod) = self.pod else { return vec![call] };
        let mut calls = Vec::new();
        for configured in self.graph.configured_calls(pod, self.observation.container.as_deref()) {
            if call.port.is_none() || configured.port.is_none_or(|port| Some(port) == call.port) {
                let (to, named_at) = (Some(Destination::Object(configured.edge.to)), configured.edge.source);
                calls.push(FailedCall { to, port: configured.port, named_at, ..call.clone() });
            }
        }
        if calls.is_empty() { vec![call] } else { calls }
    }

    fn by_need(&self, need: Need) -> Vec<Target> {
        let (graph, subject) = (self.graph, &self.observation.subject);
        let message = self.observation.evidence.first().map_or("", |evidence| &evidence.text);
        let node = graph.snapshot.node_of(subject);
        let edges = match need {
            Need::Service | Need::Dns => Vec::new(),
            Need::Webhook => return self.webhook(message),
            Need::AggregatedApi if subject.kind == Kind::APIService => {
                let failure = Some(Failure::Refused);
                return graph.edges(subject).into_iter().map(|edge| Target { path: vec![edge], failure }).collect();
            }
            Need::AggregatedApi => {
                // The autoscaler's messages call the three metrics APIs by other names.
                let message = message
                    .replace("resource metrics API", "metrics.k8s.io")
                    .replace(" metrics API", ".metrics.k8s.io");
                Vec::from_iter(graph.aggregated_api(&message).and_then(|api| self.edge(Relation::Calls, &api.id)))
            }
            Need::ApiServer => self.control_plane(Component::ApiServer, Agent::ApiServer),
            Need::Etcd => self.control_plane(Component::Etcd, Agent::Etcd),
            Need::Cni => node.map_or(Vec::new(), |node| graph.node_agents(node, Agent::Cni)),
            Need::CsiDriver => {
                let mut drivers = self.pod.map_or(Vec::new(), |pod| graph.csi_drivers(pod));
                if let Some(driver) = self.observation.value("driver").or(self.observation.value("driver2")) {
                    drivers = vec![driver];
                }
                node.map_or(Vec::new(), |node| {
                    drivers.iter().flat_map(|driver| graph.csi_agents(node, driver)).collect()
                })
            }
        };
        edges.into_iter().map(one_step).collect()
    }

    /// By the webhook's configuration or, in a dump without it, by the URL in the message.
    fn webhook(&self, message: &str) -> Vec<Target> {
        let name = self.observation.value("webhook");
        let by_url = || {
            let call =
                failed_call(Failure::Refused, message, self.observation.evidence.first()?, None, None, self.graph);
            let Some(Destination::Object(service)) = call.to else { return None };
            Some(vec![self.edge(Relation::Calls, &service)?])
        };
        let path = name.and_then(|name| self.graph.webhook(name)).or_else(by_url);
        Vec::from_iter(path.map(|path| Target { path, failure: Some(Failure::Refused) }))
    }

    /// The members of a component, if too few are well for it to work. etcd needs a majority, and the API any one server.
    fn control_plane(&self, component: Component, agent: Agent) -> Vec<Edge> {
        let members = self.graph.control_plane(component);
        let ready = members.iter().filter(|pod| pod.state == PodState::Ready).count();
        let works = if component == Component::Etcd { 2 * ready > members.len() } else { ready > 0 };
        if works && self.observation.is_active() {
            return Vec::new();
        }
        members.iter().filter_map(|pod| self.edge(Relation::NeedsAgent(agent), pod.id())).collect()
    }

    /// What a symptom's subject is waiting for, going by its state alone.
    fn by_state(&self) -> Vec<Target> {
        let subject = &self.observation.subject;
        let edges = match self.pod {
            // The kubelet mounts a pod's volumes and sets up its network before it starts any container.
            Some(pod) if pod.is_setting_up() && !pod.containers.iter().any(|container| container.is_blocked()) => {
                let Some(node) = pod.node else { return Vec::new() };
                let drivers = self.graph.csi_drivers(pod);
                let mut agents: Vec<Edge> =
                    drivers.iter().flat_map(|driver| self.graph.csi_agents(node, driver)).collect();
                if !pod.object.spec().get("hostNetwork").is_true() {
                    agents.extend(self.graph.node_agents(node, Agent::Cni));
                }
                agents
            }
            None if matches!(subject.kind, Kind::Other(_) | Kind::ClusterOperator) => self.graph.edges(subject),
            _ => Vec::new(),
        };
        edges.into_iter().map(one_step).collect()
    }
}

/// The failed calls that a container's log ends with.
fn logged_calls(pod: &Pod, container: Option<&str>, is_active: bool, graph: &Graph) -> Vec<FailedCall> {
    let (snapshot, mut calls) = (graph.snapshot, Vec::<FailedCall>::new());
    let unready = || pod.containers.iter().find(|container| container.serves() && container.ready() != Some(true));
    let container = container.map_or_else(unready, |name| pod.container(name));
    let Some(ending) = deaths::ending(pod, container, snapshot) else { return calls };
    let has_died = container.is_some_and(|container| !is_active || container.is_crashing(snapshot.clock));
    let was_killed =
        container.and_then(|container| container.death()?.code()).is_some_and(|code| matches!(code, 137 | 143));
    let mut errors = ending.errors(snapshot.clock);
    if has_died && !was_killed {
        errors = fatal_errors(errors);
    } else if is_active {
        errors.retain(|error| snapshot.clock.since(error.evidence.time).is_none_or(|age| age <= RECENT));
    }
    for error in errors {
        let Some(failure) = Failure::of(&error.text) else { continue };
        let call = failed_call(failure, &error.text, &error.evidence, pod.id().namespace(), Some(pod), graph);
        if calls.len() < ERRORS && calls.iter().all(|known| (known.failure, &known.to) != (call.failure, &call.to)) {
            calls.push(call);
        }
    }
    calls
}

/// A program that exits says why. A dependency that it complained of earlier, and lived without, is not the reason.
fn fatal_errors(mut errors: Vec<LoggedError>) -> Vec<LoggedError> {
    let Some(last_words) = errors.iter().position(|error| error.is_last_words) else { return errors };
    let words = &errors[last_words].text;
    let tells_of_a_call = Failure::of(words).is_some() || failure::gives_up(words);
    errors.truncate(last_words + if tells_of_a_call { 2 } else { 1 });
    errors.split_off(last_words)
}

/// Works out which of the addresses in an error is the one that was called.
fn failed_call(
    failure: Failure,
    text: &str,
    evidence: &Evidence,
    namespace: Option<&str>,
    caller: Option<&Pod>,
    graph: &Graph,
) -> FailedCall {
    let mut addresses = address::in_text(text);
    if failure == Failure::Lookup {
        // The only IP address in such an error is the DNS server's.
        addresses.retain(|address| address.host.parse::<IpAddr>().is_err());
    }
    let mut best: Option<(u8, Destination, Option<u16>)> = None;
    for address in &addresses {
        let Some(destination) = graph.resolve(address, namespace) else { continue };
        let doubt = match &destination {
            Destination::Object(id) if caller.is_some_and(|caller| is_itself(id, caller, graph)) => continue,
            Destination::Object(_) if address.is_certain => 0,
            Destination::Absent(_) if failure == Failure::Lookup => 1,
            Destination::Absent(_) => continue,
            Destination::Outside(_) if address.is_certain => 2,
            Destination::Localhost if address.is_certain => 3,
            // A Service's name may be a word like any other, as in "failed to send orders to 10.0.0.9:25".
            Destination::Object(_) if !addresses.iter().any(|other| other.is_certain && other.port.is_some()) => 4,
            _ => continue,
        };
        if best.as_ref().is_none_or(|(least, ..)| doubt < *least) {
            best = Some((doubt, destination, address.port));
        }
    }
    let (to, port) = best.map_or((None, None), |(_, to, port)| (Some(to), port));
    let is_dialled = |address: &&Address| address.is_certain && address.port.is_some();
    // An address that the dump does not know is still not one of those that the pod is configured with by name.
    let port = port.or(addresses.iter().find(is_dialled).and_then(|address| address.port));
    let ip = addresses.iter().filter_map(|address| address.host.parse().ok()).find(|ip| address::is_public(*ip));
    FailedCall { failure, to, port, ip, evidence: evidence.clone(), named_at: evidence.citation() }
}

/// A server's errors name its own address and its own Service too.
fn is_itself(id: &Ref, caller: &Pod, graph: &Graph) -> bool {
    let selects_caller = |service: &Object| {
        let selector = service.spec().get("selector");
        id.namespace == caller.id().namespace
            && !selector.entries().is_empty()
            && has_labels(caller.object.labels(), selector)
    };
    id == caller.id() || id.kind == Kind::Service && graph.snapshot.get(id).is_some_and(selects_caller)
}

/// All that a failed call could have failed at, likeliest first.
fn behind(call: &FailedCall, caller: &Ref, graph: &Graph, relays: usize) -> Vec<Target> {
    let (snapshot, mut targets) = (graph.snapshot, Vec::new());
    let edge = |relation, to: &Ref| Edge { relation, to: to.clone(), source: call.named_at.clone() };
    let mut add = |path: Vec<Edge>, failure| targets.push(Target { path, failure });
    let (pod, node) = (snapshot.pod(caller), snapshot.node_of(caller));
    let node_agents = |agent| node.map_or(Vec::new(), |node| graph.node_agents(node, agent));
    if let Some(Destination::Absent(service)) = &call.to {
        // No DNS server could have resolved that.
        return vec![Target { path: vec![edge(Relation::Calls, service)], failure: Some(call.failure) }];
    }
    if call.failure == Failure::Lookup && pod.is_none_or(|pod| graph.uses_cluster_dns(pod)) {
        if graph.dns_pods().iter().all(|pod| pod.state != PodState::Ready) {
            for server in graph.dns_pods() {
                add(vec![edge(Relation::NeedsAgent(Agent::Dns), server.id())], None);
            }
        }
        if let Some(service) = graph.dns_service() {
            add(vec![edge(Relation::NeedsAgent(Agent::Dns), &service.id)], Some(Failure::Refused));
        }
        for cache in node_agents(Agent::Dns) {
            add(vec![cache], None);
        }
    }
    let Some(Destination::Object(callee)) = &call.to else { return targets };
    add(vec![edge(Relation::Calls, callee)], Some(call.failure));
    if matches!(call.failure, Failure::BadAnswer | Failure::TimedOut) && relays < LONGEST_RELAY {
        for (step, backend, onward) in relayed_calls(callee, graph) {
            for target in behind(&onward, backend, graph, relays + 1) {
                add([vec![edge(Relation::Calls, callee), step.clone()], target.path].concat(), target.failure);
            }
        }
    }
    if call.failure != Failure::BadAnswer {
        let proxies = if callee.kind == Kind::Service { node_agents(Agent::Proxy) } else { Vec::new() };
        for agent in proxies.into_iter().chain(node_agents(Agent::Cni)) {
            add(vec![agent], None);
        }
    }
    targets
}

/// A server may stay ready while what it needs is down, and pass the failure on. Its own log then tells what it called.
fn relayed_calls<'s>(service: &Ref, graph: &Graph<'s, '_>) -> Vec<(Edge, &'s Ref, FailedCall)> {
    let Some(service) = graph.snapshot.get(service).filter(|service| service.id.is(Kind::Service)) else {
        return Vec::new();
    };
    let has_log = |pod: &&Pod| pod.state == PodState::Ready && !graph.snapshot.logs_of(pod.id()).is_empty();
    let Some(backend) = graph.backends(service).into_iter().find(has_log) else { return Vec::new() };
    let step = Edge::new(Relation::Selects, backend.id().clone(), service, service.spec().get("selector"));
    let calls = logged_calls(backend, None, true, graph);
    calls.into_iter().map(|call| (step.clone(), backend.id(), call)).collect()
}

impl FailedCall {
    /// "db.example.com:5432", for a host that is no object of the cluster.
    pub fn foreign_address(&self) -> Option<Text> {
        let host = match self.to.as_ref()? {
            Destination::Outside(host) => host.as_str(),
            Destination::Localhost => "localhost",
            Destination::Object(_) | Destination::Absent(_) => return None,
        };
        Some(Text::name(&self.port.map_or(host.to_owned(), |port| format!("{host}:{port}"))))
    }
}
