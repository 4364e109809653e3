//! What an observation's subject failed to reach or use, as paths through the graph.
//!
//! A rule that has `needs` says what sort of thing that is. Where no rule knows a pod's error, the end of its log may
//! still tell of a failed call.

use super::Observation;
use super::calls::{self, FailedCall};
use super::failure::Failure;
use crate::graph::{Agent, Component, Destination, Edge, Graph, Relation};
use crate::model::{Kind, Ref};
use crate::rules::Rule;
use crate::rules::spec::{Need, Role};
use crate::snapshot::{Pod, PodState};
use crate::thresholds::LONGEST_RELAY;

/// One thing that the subject needs, and that may be why it fails.
#[derive(Clone, Debug)]
pub struct Target {
    /// From the subject to it. Never empty.
    pub path: Vec<Edge>,
    /// How the call failed, if it was one.
    pub failure: Option<Failure>,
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
        Some(Need::Service | Need::Dns) => calls::in_evidence(observation, rule.spec.needs == Some(Need::Dns), graph),
        None if rule.spec.role == Role::Symptom => calls::behind_a_symptom(observation, graph),
        _ => Vec::new(),
    };
    let mut targets = finder.written_needs();
    for call in &calls {
        targets.extend(behind(call, &observation.subject, graph, 0));
    }
    if calls.iter().any(|call| call.is_to_the_api) {
        targets.extend(finder.by_need(Need::ApiServer));
    }
    match rule.spec.needs {
        Some(need) => targets.extend(finder.by_need(need)),
        None if rule.spec.role == Role::Symptom => targets.extend(finder.by_state()),
        None => {}
    }
    (observation.calls, observation.targets) = (calls, targets);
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

    fn by_need(&self, need: Need) -> Vec<Target> {
        let (graph, subject) = (self.graph, &self.observation.subject);
        let message = self.observation.evidence.first().map_or("", |evidence| &evidence.text);
        let node = graph.snapshot.node_of(subject);
        let edges = match need {
            Need::Service | Need::Dns => Vec::new(),
            Need::Reference => graph.edges(subject),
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
            let call = calls::in_text(Failure::Refused, message, self.observation.evidence.first()?, None, self.graph);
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
    let calls = calls::in_log(backend, None, true, graph);
    calls.into_iter().map(|call| (step.clone(), backend.id(), call)).collect()
}
