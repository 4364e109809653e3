//! How much of a resource the scheduler must find for a pod.

use crate::model::{Value, quantity};
use crate::snapshot::{ContainerRole, Pod};

/// A pod's effective request for one resource.
pub struct Request<'a> {
    pub amount: f64,
    /// The init container that sets it, by needing more than all the others together.
    pub init_container: Option<&'a str>,
}

/// Containers that run together add up. An init container runs alone but for the sidecars that started before it.
/// A request on the pod itself takes the place of its containers', and the runtime's overhead comes on top.
pub fn effective<'a>(pod: &Pod<'a>, resource: &str) -> Request<'a> {
    let amount_in = |amounts: &Value| quantity::parse(amounts.get(resource));
    let (mut sidecars, mut apps) = (0.0, 0.0);
    let mut request = Request { amount: 0.0, init_container: None };
    for container in &pod.containers {
        let amount = amount_in(container.spec.at("resources.requests")).unwrap_or(0.0);
        match container.role {
            ContainerRole::Sidecar => sidecars += amount,
            ContainerRole::App => apps += amount,
            ContainerRole::Init if sidecars + amount > request.amount => {
                request = Request { amount: sidecars + amount, init_container: Some(container.name) };
            }
            ContainerRole::Init | ContainerRole::Ephemeral => {}
        }
    }
    if sidecars + apps >= request.amount {
        request = Request { amount: sidecars + apps, init_container: None };
    }
    if let Some(amount) = amount_in(pod.object.spec().at("resources.requests")) {
        request = Request { amount, init_container: None };
    }
    request.amount += amount_in(pod.object.spec().get("overhead")).unwrap_or(0.0);
    request
}

#[test]
fn the_request_is_that_of_the_hungriest_moment() {
    use super::testing::{assert_says, refused_pod};
    let app = "containers: [{name: app, resources: {requests: {cpu: 500m}}}]";
    let sidecar = "{name: mesh, restartPolicy: Always, resources: {requests: {cpu: 1}}}";
    let init = "{name: seed, resources: {requests: {cpu: 3}}}";
    for (spec, wanted) in [
        (format!("initContainers: [{sidecar}]"), "cpu: 1500m |"),
        (format!("initContainers: [{sidecar}, {init}]"), "cpu: 4 for init container seed"),
        (format!("initContainers: [{init}, {sidecar}]"), "cpu: 3 for init container seed"),
        ("overhead: {cpu: 250m}".to_owned(), "cpu: 750m |"),
        ("resources: {requests: {cpu: 6}}".to_owned(), "cpu: 6 |"),
    ] {
        assert_says(&[&refused_pod(&format!("{app}, {spec}"), "0/1 nodes are available: 1 Insufficient cpu.")], wanted);
    }
}
