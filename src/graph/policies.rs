//! Evaluates NetworkPolicies for one connection.
//!
//! A pod that no policy selects is open. Once one does, a connection needs a rule in any of them that allows it. Where
//! the dump lacks a fact, such as a namespace's labels, the rule is taken to allow it, so a block is always certain.

use std::net::IpAddr;

use super::Graph;
use super::calls::ip_in;
use crate::model::selector::selects;
use crate::model::{Form, Key, Kind, Object, Time, Value};
use crate::snapshot::Pod;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Ingress,
    Egress,
}

/// The other end of a connection.
#[derive(Clone, Copy)]
pub enum Peer<'s, 'a> {
    Pod(&'s Pod<'a>),
    /// A host outside the cluster, with its address if that is known.
    Outside(Option<IpAddr>),
    /// Only the port tells.
    Unknown,
}

pub struct Block<'a> {
    pub direction: Direction,
    /// Of the policies that isolate the pod, the one to change.
    pub policy: &'a Object,
    /// When the first of them was made.
    pub since: Option<Time>,
}

impl Direction {
    pub fn field(self) -> &'static str {
        match self {
            Direction::Ingress => "ingress",
            Direction::Egress => "egress",
        }
    }

    fn is_limited_by(self, policy: &Object) -> bool {
        match policy.spec().get("policyTypes").items() {
            [] => self == Direction::Ingress || !policy.spec().get("egress").items().is_empty(),
            types => types.iter().filter_map(Value::str).any(|name| name.eq_ignore_ascii_case(self.field())),
        }
    }
}

/// The port that a connection arrives at, after any Service has translated it.
#[derive(Clone, Copy)]
struct Port<'p> {
    number: Option<i64>,
    protocol: &'p str,
}

impl<'s, 'a> Graph<'s, 'a> {
    /// The policy that stops a connection, at either end. With no `port`, only a rule's peers are judged.
    pub fn block(&self, from: &'s Pod<'a>, to: Peer<'s, 'a>, port: Option<i64>, protocol: &str) -> Option<Block<'a>> {
        let port = Port { number: port, protocol };
        if let Some(block) = self.block_at(from, Direction::Egress, to, to, port) {
            return Some(block);
        }
        // Plugins differ in how they treat traffic from a node's own address.
        match to {
            Peer::Pod(server) if !is_on_host_network(from) => {
                self.block_at(server, Direction::Ingress, Peer::Pod(from), to, port)
            }
            _ => None,
        }
    }

    fn block_at(&self, pod: &Pod, direction: Direction, peer: Peer, server: Peer, port: Port) -> Option<Block<'a>> {
        if is_on_host_network(pod) || pod.object.form < Form::Describe {
            return None;
        }
        // A description's rules are not read, and a manifest may never have been applied.
        let mut isolating = Vec::new();
        for policy in self.snapshot.in_namespace(Kind::NetworkPolicy, pod.id().namespace()) {
            if !policy.id.is(Kind::NetworkPolicy) || !policy.exists() {
                continue;
            }
            if policy.form != Form::Api {
                return None;
            }
            if direction.is_limited_by(policy) && selects(policy.spec().get("podSelector"), pod.object.labels()) {
                isolating.push(policy);
            }
        }
        let mut nearest: Option<(bool, Option<Time>, &Object)> = None;
        for policy in &isolating {
            let mut nearly_allows = false;
            for rule in policy.spec().get(direction.field()).items() {
                let peers = rule.first_of(&["to", "from"]).items();
                let allows_peer = peers.is_empty() || peers.iter().any(|written| self.is_peer(written, policy, peer));
                let allows_port = allows_port(rule.get("ports").items(), port, server);
                if allows_peer && allows_port {
                    return None;
                }
                nearly_allows |=
                    allows_peer && !peers.is_empty() || allows_port && !rule.get("ports").items().is_empty();
            }
            // A rule that has the peer or the port right was meant to allow this. Failing that, the last change did it.
            if nearest.is_none_or(|(nearly, made, _)| (nearly_allows, policy.created()) > (nearly, made)) {
                nearest = Some((nearly_allows, policy.created(), policy));
            }
        }
        let since = isolating.iter().filter_map(|policy| policy.created()).min();
        Some(Block { direction, policy: nearest?.2, since })
    }

    /// Whether an entry of `from` or `to` could stand for the peer.
    fn is_peer(&self, written: &Value, policy: &Object, peer: Peer) -> bool {
        let block = written.get("ipBlock");
        let pod = match peer {
            Peer::Unknown => return true,
            Peer::Outside(ip) => return !block.is_null() && ip.is_none_or(|ip| is_in_block(ip, block)),
            Peer::Pod(pod) => pod,
        };
        if !block.is_null() {
            return ip_in(pod.object.status().get("podIP")).is_none_or(|ip| is_in_block(ip, block));
        }
        let in_namespace = match written.get("namespaceSelector") {
            Value::Null => pod.id().namespace == policy.id.namespace,
            selector => self.may_select_namespace(selector, pod.id().namespace().unwrap_or_default()),
        };
        in_namespace && (pod.object.form < Form::Describe || selects(written.get("podSelector"), pod.object.labels()))
    }

    fn may_select_namespace(&self, selector: &Value, name: &str) -> bool {
        /// The API server gives every namespace this label.
        const NAME: &str = "kubernetes.io/metadata.name";
        let namespace = self.snapshot.find(Kind::Namespace, None, name);
        if let Some(namespace) = namespace.filter(|namespace| namespace.form >= Form::Describe) {
            return selects(selector, namespace.labels());
        }
        let expressions = selector.get("matchExpressions").items();
        let asks_only_the_name = selector.get("matchLabels").entries().iter().all(|(key, _)| key == NAME)
            && expressions.iter().all(|wanted| wanted.get("key").str() == Some(NAME));
        !asks_only_the_name || selects(selector, &Value::Map([(Key::from(NAME), Value::Str(name.into()))].into()))
    }

    /// The port of a pod that a Service's port leads to. With no port given, a Service's only one is meant.
    pub fn target_port(&self, service: &Object, port: Option<u16>, pod: &Pod) -> Option<i64> {
        let ports = service.spec().get("ports").items();
        let entry = match (port, ports) {
            (None, [only]) => only,
            _ => ports.iter().find(|entry| entry.get("port").int() == port.map(i64::from))?,
        };
        let target = entry.first_of(&["targetPort", "port"]);
        target.int().or_else(|| named_port(pod, target.str()?))
    }
}

fn is_on_host_network(pod: &Pod) -> bool {
    pod.object.spec().get("hostNetwork").is_true()
}

fn named_port(pod: &Pod, name: &str) -> Option<i64> {
    pod.containers.iter().find_map(|container| container.spec.get("ports").named(name).get("containerPort").int())
}

fn allows_port(written: &[Value], port: Port, server: Peer) -> bool {
    let Some(number) = port.number else { return true };
    let allows = |entry: &Value| {
        let first = match (entry.get("port"), server) {
            (Value::Null, _) => return true,
            (written, _) if written.int().is_some() => written.int(),
            (name, Peer::Pod(pod)) => name.str().and_then(|name| named_port(pod, name)),
            (_, Peer::Unknown) => return true,
            (_, Peer::Outside(_)) => None,
        };
        first.is_some_and(|first| (first..=entry.get("endPort").int().unwrap_or(first)).contains(&number))
    };
    let has_protocol = |entry: &&Value| entry.get("protocol").str().unwrap_or("TCP") == port.protocol;
    written.is_empty() || written.iter().filter(has_protocol).any(allows)
}

fn is_in_block(ip: IpAddr, block: &Value) -> bool {
    let holds = |cidr: &Value| {
        let network = cidr.str().and_then(|cidr| cidr.parse::<ipnet::IpNet>().ok());
        network.is_some_and(|network| network.contains(&ip))
    };
    holds(block.get("cidr")) && !block.get("except").items().iter().any(holds)
}
