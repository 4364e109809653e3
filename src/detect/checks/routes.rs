//! An Ingress, Route or HTTPRoute whose Service or port does not exist.

use super::{Seen, listing};
use crate::detect::Observation;
use crate::graph::{Graph, RouteBackend};
use crate::model::{Form, Kind, Object, Value};

pub fn backends(graph: &Graph, seen: &mut Seen) {
    let snapshot = graph.snapshot;
    for kind in [Kind::Ingress, Kind::Route, Kind::named("HTTPRoute"), Kind::named("GRPCRoute")] {
        for route in snapshot.of_kind(kind).iter().filter(|route| route.exists() && !route.is_deleted()) {
            for backend in graph.route_backends(route) {
                seen.extend(fault(route, &backend, graph).map(|observation| ("route-backend", observation)));
            }
        }
    }
}

fn fault(route: &Object, backend: &RouteBackend, graph: &Graph) -> Option<Observation> {
    let (id, port) = (&backend.service, backend.port.scalar());
    // AWS's load balancer controller takes this to mean that the "Service" is an action in an annotation.
    if port.as_deref() == Some("use-annotation") {
        return None;
    }
    let observation = Observation::about(&route.id).with("service", id.name.as_str());
    if graph.snapshot.lacks(Kind::Service, id.namespace(), &id.name) {
        let text = format!("it sends to Service {}, which the dump's list lacks", id.name);
        return Some(observation.citing(route, backend.name, None, text));
    }
    let service = graph.snapshot.get(id).filter(|service| service.form == Form::Api)?;
    let (port, ports) = (port?, service.spec().get("ports").items());
    // An Ingress names a port of the Service. An OpenShift Route names one of its endpoints.
    let number = if route.id.kind == Kind::Route { "targetPort" } else { "port" };
    let may_be_it = |entry: &Value| {
        let is_unknown = port.parse::<u16>().is_ok() && entry.get(number).int().is_none();
        is_unknown || [number, "name"].iter().any(|key| entry.get(key).scalar().as_ref() == Some(&port))
    };
    if ports.is_empty() || ports.iter().any(may_be_it) || !service.spec().get("externalName").is_null() {
        return None;
    }
    let offered = listing(ports.iter().map(|entry| {
        let number = entry.get(number).scalar().unwrap_or_default();
        entry.get("name").str().map_or(number.to_string(), |name| format!("{number} ({name})"))
    }));
    let text = format!("it sends to port {port} of Service {}, which has {offered}", id.name);
    Some(observation.citing(route, backend.port, None, text).with("port", port.as_str()).with("ports", offered))
}
