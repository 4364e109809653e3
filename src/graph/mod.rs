//! What each object needs in order to work, as typed edges, each with the field that shows it.
//!
//! Only failing objects are ever followed, and most of a cluster is not failing. So the graph keeps indexes, each built
//! once and on first use, and gives an object's edges when it is asked for them.

pub mod address;
mod agents;
mod calls;
mod policies;
mod references;
mod services;
#[cfg(test)]
mod tests;
mod uses;

use std::net::IpAddr;
use std::sync::OnceLock;

use foldhash::HashMap;

pub use agents::{Agent, Component};
pub use calls::Destination;
pub use policies::{Block, Direction, Peer};
pub use services::RouteBackend;
pub use uses::{USED_FIELDS, settings_of};

use crate::model::{Citation, Kind, Object, Ref, Value};
use crate::snapshot::{Pod, Snapshot};

/// How one object needs another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// A workload its pods, or a custom resource what it made.
    Owns,
    /// A Service its pods or, while it has none, the workload that should make them.
    Selects,
    /// A pod its claim, or any object what a reference in its spec names.
    Uses,
    /// A Secret the Certificate or ExternalSecret that makes it.
    ProducedBy,
    /// A webhook, an aggregated API or a route its Service.
    ServedBy,
    Calls,
    NeedsAgent(Agent),
}

impl Relation {
    pub fn verb(self) -> &'static str {
        match self {
            Relation::Owns => "owns",
            Relation::Selects => "selects",
            Relation::Uses => "uses",
            Relation::ProducedBy => "is made by",
            Relation::ServedBy => "is served by",
            Relation::Calls => "calls",
            Relation::NeedsAgent(agent) => agent.phrase(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub relation: Relation,
    pub to: Ref,
    /// The field or line that shows it.
    pub source: Citation,
}

impl Edge {
    pub fn new(relation: Relation, to: Ref, shown_in: &Object, field: &Value) -> Edge {
        Edge { relation, to, source: shown_in.source_of(field).citation() }
    }
}

/// "till calls Service orders-db, which selects marlin-0".
pub fn describe(from: &str, path: &[Edge]) -> String {
    let mut text = from.to_owned();
    for (position, edge) in path.iter().enumerate() {
        let verb = edge.relation.verb();
        let joint = if position == 0 { " " } else { ", which " };
        let kind = if edge.to.kind == Kind::Pod { String::new() } else { format!("{} ", edge.to.kind) };
        text.push_str(&format!("{joint}{verb} {kind}{}", edge.to.name));
    }
    text
}

pub struct Graph<'s, 'a> {
    pub snapshot: &'s Snapshot<'a>,
    ips: OnceLock<HashMap<IpAddr, &'a Ref>>,
    pods_by_label: OnceLock<services::PodsByLabel<'s, 'a>>,
    pods_by_node: OnceLock<HashMap<&'a str, Vec<&'s Pod<'a>>>>,
    system: OnceLock<agents::System<'s, 'a>>,
    /// The edges that are written down at their far end: to what an object owns, and to what produces a Secret.
    reversed: OnceLock<HashMap<Ref, Vec<Edge>>>,
}

impl<'s, 'a> Graph<'s, 'a> {
    pub fn new(snapshot: &'s Snapshot<'a>) -> Graph<'s, 'a> {
        let (ips, pods_by_label, pods_by_node, system, reversed) = Default::default();
        Graph { snapshot, ips, pods_by_label, pods_by_node, system, reversed }
    }

    /// What an object other than a pod needs. A pod needs much, so there it is the failure that says which edge to take.
    pub fn edges(&self, id: &Ref) -> Vec<Edge> {
        let mut edges = Vec::new();
        match self.snapshot.get(id).filter(|object| object.exists()) {
            Some(service) if id.is(Kind::Service) => return self.selected_by(service),
            Some(api) if id.kind == Kind::APIService => {
                edges.extend(services::served_by(api, api.spec().get("service")))
            }
            Some(operator) if id.kind == Kind::ClusterOperator => edges = self.operands(operator),
            Some(object) if !id.kind.is_workload() && id.kind != Kind::Pod => {
                edges = self.references(object);
                self.calls_in_spec(object, object.spec(), &mut edges);
                edges.extend(self.named_in_conditions(object));
            }
            _ => {}
        }
        let reversed = self.reversed.get_or_init(|| references::index_reversed(self.snapshot));
        edges.extend(reversed.get(id).into_iter().flatten().cloned());
        edges
    }

    pub fn pods_on(&self, node: &str) -> &[&'s Pod<'a>] {
        let index = self.pods_by_node.get_or_init(|| {
            let mut index: HashMap<&str, Vec<&Pod>> = HashMap::default();
            for pod in &self.snapshot.pods {
                if let Some(node) = pod.node {
                    index.entry(node).or_default().push(pod);
                }
            }
            index
        });
        index.get(node).map_or(&[], Vec::as_slice)
    }
}
