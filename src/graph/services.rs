//! From a Service to its pods, and from webhooks, aggregated APIs and routes to their Services.

use foldhash::HashMap;

use super::{Edge, Graph, Relation};
use crate::model::selector::has_labels;
use crate::model::{Kind, LabelIndex, Object, Ref, Value};
use crate::snapshot::{Pod, PodState};

/// The pods of each namespace that have not ended.
pub(super) type PodsByLabel<'s, 'a> = HashMap<Option<&'a str>, LabelIndex<'a, &'s Pod<'a>>>;

/// A Service that an Ingress, a Route or an HTTPRoute sends to.
pub struct RouteBackend<'a> {
    pub service: Ref,
    /// The field that names it.
    pub name: &'a Value,
    /// A number or a name. It may be null.
    pub port: &'a Value,
}

/// The edge for a `service: {namespace, name}`.
pub(super) fn served_by(object: &Object, service: &Value) -> Option<Edge> {
    let id = Ref::new(Kind::Service, service.get("namespace").str(), service.get("name").str()?);
    Some(Edge::new(Relation::ServedBy, id, object, service.get("name")))
}

impl<'s, 'a> Graph<'s, 'a> {
    /// The pods that a Service selects and that have not ended, ready or not.
    pub fn backends(&self, service: &'a Object) -> Vec<&'s Pod<'a>> {
        let selector = service.spec().get("selector");
        match self.pods_by_label.get_or_init(|| self.index_labels()).get(&service.id.namespace()) {
            // A Service with no selector has its endpoints made for it.
            Some(pods) if !selector.entries().is_empty() => pods.matching(selector),
            _ => Vec::new(),
        }
    }

    fn index_labels(&self) -> PodsByLabel<'s, 'a> {
        let mut index = PodsByLabel::default();
        for pods in self.snapshot.pods.chunk_by(|a, b| a.id().namespace == b.id().namespace) {
            let has_ended = |pod: &Pod| matches!(pod.state, PodState::Finished | PodState::Superseded);
            let live = pods.iter().filter(|pod| pod.object.exists() && !has_ended(pod));
            index.insert(pods[0].id().namespace(), LabelIndex::new(live.map(|pod| (pod.object.labels(), pod))));
        }
        index
    }

    pub(super) fn selected_by(&self, service: &'a Object) -> Vec<Edge> {
        let selector = service.spec().get("selector");
        let source = service.source_of(selector).citation();
        let edge = |to: &Ref| Edge { relation: Relation::Selects, to: to.clone(), source: source.clone() };
        let mut edges: Vec<Edge> = self.backends(service).iter().map(|pod| edge(pod.id())).collect();
        if edges.is_empty() && !selector.entries().is_empty() {
            for kind in Kind::LONG_RUNNING {
                for workload in self.snapshot.in_namespace(kind, service.id.namespace()) {
                    if has_labels(workload.spec().at("template.metadata.labels"), selector) {
                        edges.push(edge(&workload.id));
                    }
                }
            }
        }
        edges
    }

    /// The path from whatever an admission webhook judges to the Service behind it.
    pub fn webhook(&self, name: &str) -> Option<Vec<Edge>> {
        for kind in [Kind::MutatingWebhookConfiguration, Kind::ValidatingWebhookConfiguration] {
            for configuration in self.snapshot.live(kind) {
                let webhook = configuration.body.get("webhooks").named(name);
                if let Some(backend) = served_by(configuration, webhook.at("clientConfig.service")) {
                    let call = Edge::new(Relation::Calls, configuration.id.clone(), configuration, webhook.get("name"));
                    return Some(vec![call, backend]);
                }
            }
        }
        None
    }

    /// The aggregated API whose group a message names. The longest wins, since one group may end with another.
    pub fn aggregated_api(&self, message: &str) -> Option<&'a Object> {
        let group = |api: &'a Object| api.id.name.split_once('.').map_or("", |(_, group)| group);
        // `pods.metrics.k8s.io` is a resource of the group `metrics.k8s.io`, but these two are groups of their own.
        let own_group =
            ["custom.metrics.k8s.io", "external.metrics.k8s.io"].into_iter().find(|own| message.contains(own));
        let is_named = |group: &str| own_group.map_or(!group.is_empty() && message.contains(group), |own| own == group);
        let apis = self.snapshot.live(Kind::APIService);
        // The API server serves the others itself, and they are always available.
        let aggregated = apis.filter(|api| !api.spec().get("service").is_null() || !api.holds("Available"));
        let named = aggregated.filter(|api| is_named(group(api)));
        named.max_by_key(|api| (group(api).len(), !api.holds("Available")))
    }

    /// The Services that a route sends to. Any other object has none.
    pub fn route_backends(&self, route: &'a Object) -> Vec<RouteBackend<'a>> {
        let (spec, mut backends) = (route.spec(), Vec::new());
        let mut add = |reference: &'a Value, name: &'a Value, port: &'a Value| {
            let namespace = reference.get("namespace").str().or(route.id.namespace());
            if let Some(text) = name.str().filter(|_| reference.get("kind").str().is_none_or(|kind| kind == "Service"))
            {
                backends.push(RouteBackend { service: Ref::new(Kind::Service, namespace, text), name, port });
            }
        };
        if route.id.is(Kind::Ingress) {
            let paths = spec.get("rules").items().iter().flat_map(|rule| rule.at("http.paths").items());
            for backend in paths.map(|path| path.get("backend")).chain([spec.first_of(&["defaultBackend", "backend"])])
            {
                // Before networking.k8s.io/v1, the fields were `serviceName` and `servicePort`.
                let port = backend.at("service.port").first_of(&["number", "name"]).or(backend.get("servicePort"));
                add(backend, backend.at("service.name").or(backend.get("serviceName")), port);
            }
        } else if route.id.is(Kind::Route) {
            for backend in [spec.get("to")].into_iter().chain(spec.get("alternateBackends").items()) {
                add(backend, backend.get("name"), spec.at("port.targetPort"));
            }
        } else if route.id.group == "gateway.networking.k8s.io" {
            for backend in spec.get("rules").items().iter().flat_map(|rule| rule.get("backendRefs").items()) {
                add(backend, backend.get("name"), backend.get("port"));
            }
        }
        backends
    }
}
