//! The parts of the page that the graph gives: an object's pods, what it needs, and what needs it.

use super::{Page, ancestors};
use crate::commands::browse;
use crate::commands::get::columns::{self, Layout};
use crate::commands::resource::Resource;
use crate::detect::requests;
use crate::graph::{Graph, Relation};
use crate::model::{Kind, Object, Ref, Text, plural, quantity, selector};
use crate::render::terminal::{DIM, RESET};
use crate::snapshot::{Health, Pod, PodState};

/// The most pods that are listed. A node has room for 110 by default, and for 250 in OpenShift.
const PODS: usize = 250;
/// The most neighbours of each sort.
const NEIGHBOURS: usize = 40;

impl<'s, 'a> Page<'s, 'a> {
    pub(super) fn related(&mut self, graph: &Graph<'s, 'a>) {
        let pods = self.pods(graph);
        if self.id.is(Kind::Node) {
            self.allocation(&pods);
        }
        self.list_pods(pods);
        self.needs(graph);
        self.needed_by(graph);
    }

    /// The pods that it runs, owns, selects or contains.
    fn pods(&self, graph: &Graph<'s, 'a>) -> Vec<&'s Pod<'a>> {
        let (id, snapshot) = (self.id, self.snapshot);
        let neighbours = snapshot.pods_in(id.namespace()).iter();
        let selected_by =
            |selector| neighbours.clone().filter(|pod| selector::selects(selector, pod.object.labels())).collect();
        match self.object.filter(|object| object.form == crate::model::Form::Api) {
            _ if id.is(Kind::Node) => graph.pods_on(&id.name).to_vec(),
            _ if id.is(Kind::Namespace) => snapshot.pods_in(Some(&id.name)).iter().collect(),
            _ if id.is(Kind::Service) => self.object.map(|service| graph.backends(service)).unwrap_or_default(),
            Some(policy) if id.is(Kind::NetworkPolicy) => selected_by(policy.spec().get("podSelector")),
            Some(budget) if id.is(Kind::PodDisruptionBudget) && !budget.spec().get("selector").is_null() => {
                selected_by(budget.spec().get("selector"))
            }
            _ if id.kind == Kind::Pod => Vec::new(),
            _ => {
                let candidates = if id.namespace.is_some() { neighbours } else { snapshot.pods.iter() };
                candidates.filter(|pod| ancestors(pod.id(), snapshot).contains(id)).collect()
            }
        }
    }

    fn list_pods(&mut self, mut pods: Vec<&Pod<'a>>) {
        let is_a_service = self.id.is(Kind::Service);
        let has_a_selector = self.object.is_some_and(|object| !object.spec().get("selector").entries().is_empty());
        let title = if is_a_service { "Backends" } else { "Pods" };
        let Some(first) = pods.first() else {
            if is_a_service && has_a_selector {
                self.section(title, vec!["  No running pod in the dump has the labels that it selects.".to_owned()]);
            }
            return;
        };
        let resource = Resource::of(first.id(), self.snapshot);
        pods.sort_by_key(|pod| !pod.is_troubled());
        let objects: Vec<&Object> = pods.iter().take(PODS).map(|pod| pod.object).collect();
        let is_on_a_node = self.id.is(Kind::Node);
        let has_namespace = self.id.namespace.is_none() && !self.id.is(Kind::Namespace);
        let layout = Layout { has_namespace, is_wide: !is_on_a_node, ..Layout::default() };
        let mut rows = columns::rows(&resource, &objects, layout, self.snapshot, &self.masker);
        // The columns after NODE are nearly always empty.
        let width = rows[0].iter().position(|heading| heading == "NODE").map_or(rows[0].len(), |node| node + 1);
        rows.iter_mut().for_each(|row| row.truncate(width));
        let mut lines: Vec<String> = browse::table(&rows).lines().map(|line| format!("  {line}")).collect();
        if pods.len() > PODS {
            lines.push(format!("  {DIM}and {}{RESET}", plural(pods.len() - PODS, "more pod")));
        }
        self.section(title, lines);
    }

    /// What the scheduler sees: the requests of a node's pods, against what the node has for them.
    fn allocation(&mut self, pods: &[&Pod<'a>]) {
        let Some(node) = self.object else { return };
        let has_ended = |pod: &&&Pod| pod.has_failed() || pod.state == PodState::Finished;
        let running: Vec<&&Pod> = pods.iter().filter(|pod| !has_ended(pod)).collect();
        let mut rows = vec![["RESOURCE", "REQUESTED", "ALLOCATABLE", "SHARE"].map(String::from).to_vec()];
        for (resource, room) in node.status().get("allocatable").entries() {
            let Some(room) = quantity::parse(room).filter(|room| *room > 0.0) else { continue };
            let requested = match resource.as_str() {
                "pods" => running.len() as f64,
                _ => running.iter().fold(0.0, |sum, pod| sum + requests::effective(pod, resource).amount),
            };
            let share = format!("{:.0}%", requested / room * 100.0);
            rows.push(vec![
                Text::new(resource).to_string(),
                quantity::show(resource, requested),
                quantity::show(resource, room),
                share,
            ]);
        }
        if rows.len() > 1 && running.iter().all(|pod| pod.object.form > crate::model::Form::Table) {
            let lines = browse::table(&rows).lines().map(|line| format!("  {line}")).collect();
            self.section("Requests of its pods in the dump", lines);
        }
    }

    /// The object, less a namespace that goes without saying, and whatever is amiss with it.
    fn neighbour(&self, id: &Ref) -> String {
        let name = if id.namespace == self.id.namespace { format!("{} {}", id.kind, id.name) } else { id.to_string() };
        let state = match self.snapshot.health(id) {
            _ if self.snapshot.lacks(id.kind.clone(), id.namespace(), &id.name) && id.is_well_known() => {
                " (does not exist)"
            }
            _ if self.snapshot.get(id).is_none() => " (not in the dump)",
            Health::Degraded => " (degraded)",
            Health::Progressing => " (progressing)",
            _ => "",
        };
        name + state
    }

    fn list_neighbours(&mut self, title: &str, mut rows: Vec<Vec<String>>) {
        let more = rows.len().saturating_sub(NEIGHBOURS);
        rows.truncate(NEIGHBOURS);
        let mut lines: Vec<String> = browse::table(&rows).lines().map(|line| format!("  {line}")).collect();
        lines.extend((more > 0).then(|| format!("  {DIM}and {more} more{RESET}")));
        self.section(title, lines);
    }

    fn needs(&mut self, graph: &Graph<'s, 'a>) {
        let Some(object) = self.object else { return };
        let mut rows = Vec::new();
        for owner in ancestors(self.id, self.snapshot) {
            rows.push(vec!["is owned by".to_owned(), self.neighbour(&owner)]);
        }
        let has_own_section =
            |to: &Ref, relation| to.kind == Kind::Pod && matches!(relation, Relation::Selects | Relation::Owns);
        for edge in graph.needs(object).iter().filter(|edge| !has_own_section(&edge.to, edge.relation)) {
            rows.push(vec![edge.relation.verb().to_owned(), self.neighbour(&edge.to)]);
        }
        self.list_neighbours("Related", rows);
    }

    /// Replicas count as their workload, and so do the ReplicaSets and Jobs between them.
    fn needed_by(&mut self, graph: &Graph<'s, 'a>) {
        let mut rows = Vec::new();
        let mut listed = foldhash::HashSet::default();
        let mut users = graph.needed_by(self.id);
        users.sort_by_key(|(user, _)| user.kind != Kind::Pod);
        for (user, edge) in users.iter().filter(|(_, edge)| edge.relation != Relation::Owns) {
            // An old revision keeps its template, and runs nothing.
            let is_an_old_revision = matches!(user.kind, Kind::ReplicaSet | Kind::ReplicationController)
                && self.snapshot.get(user).is_some_and(|object| object.spec().get("replicas").int() == Some(0));
            let workload = self.snapshot.workload(user);
            if !is_an_old_revision && listed.insert(workload.clone()) {
                let place = self.place(&edge.source.file, edge.source.line);
                rows.push(vec![
                    self.neighbour(&workload),
                    format!("{} it", edge.relation.verb()),
                    format!("{DIM}{place}{RESET}"),
                ]);
            }
        }
        self.list_neighbours(if self.id.is(Kind::Service) { "Callers" } else { "Used by" }, rows);
    }
}
