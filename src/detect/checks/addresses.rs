//! The addresses in containers' environments against the Services that exist.

use std::collections::BTreeSet;

use super::{Seen, listing, resembles};
use crate::detect::Observation;
use crate::detect::ending::Ending;
use crate::model::{Evidence, Kind, Object, Run, Value};
use crate::snapshot::{Pod, PodState, Snapshot};

/// An in-cluster address in a container's environment.
pub struct Address<'s, 'a> {
    pub pod: &'s Pod<'a>,
    container: &'a str,
    variable: &'a str,
    /// The variable's value.
    field: &'a Value,
    pub service: &'a str,
    pub namespace: Option<&'a str>,
    port: Option<i64>,
}

/// The Service, its namespace if given, and the port in `db:5432`, `http://db.shop.svc/x` or, for a variable named so, `db`.
fn parse<'a>(variable: &str, value: &'a str) -> Option<(&'a str, Option<&'a str>, Option<i64>)> {
    let (has_scheme, rest) = value.split_once("://").map_or((false, value), |(_, rest)| (true, rest));
    let authority = if has_scheme { rest.split(['/', '?']).next()?.rsplit('@').next()? } else { rest };
    let (host, port) = authority
        .split_once(':')
        .map_or(Some((authority, None)), |(host, port)| Some((host, Some(port.parse::<u16>().ok()?.into()))))?;
    let says_address = ["HOST", "ADDR", "ADDRESS", "URL", "URI", "ENDPOINT", "SERVER", "SERVICE", "HOSTNAME"]
        .iter()
        .any(|ending| variable.ends_with(ending));
    let labels: Vec<&str> = host.split('.').collect();
    let (service, namespace) = match labels[..] {
        [service] if says_address && (port.is_some() || has_scheme || variable.ends_with("HOST")) => (service, None),
        [service, namespace, "svc", ..] => (service, Some(namespace)),
        _ => return None,
    };
    let is_label = service.starts_with(|first: char| first.is_ascii_lowercase())
        && service.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (is_label && service != "localhost" && !crate::model::secrets::is_secret_name(variable))
        .then_some((service, namespace, port))
}

/// The addresses that the running workloads of one namespace are given.
pub struct Callers<'s, 'a>(pub Vec<Address<'s, 'a>>);

impl<'s, 'a> Callers<'s, 'a> {
    pub fn new(namespace: Option<&str>, snapshot: &'s Snapshot<'a>) -> Self {
        let (mut addresses, mut owners) = (Vec::new(), BTreeSet::new());
        let running =
            snapshot.pods_in(namespace).iter().filter(|pod| pod.state == PodState::Ready || pod.is_troubled());
        for pod in running
            .filter(|pod| owners.insert((pod.object.owner().unwrap_or_else(|| pod.id().clone()), pod.is_troubled())))
        {
            for (container, variable) in pod.containers.iter().flat_map(|container| {
                container.spec.get("env").items().iter().map(|variable| (container.name, variable))
            }) {
                let field = variable.get("value");
                let Some((variable, value)) = variable.get("name").str().zip(field.str()) else {
                    continue;
                };
                let Some((service, given, port)) = parse(variable, value) else { continue };
                addresses.push(Address {
                    pod,
                    container,
                    variable,
                    field,
                    service,
                    namespace: given.or(pod.id().namespace()),
                    port,
                });
            }
        }
        Callers(addresses)
    }

    fn of<'c>(&'c self, service: &'c Object) -> impl Iterator<Item = &'c Address<'s, 'a>> {
        self.0
            .iter()
            .filter(|address| service.id.name == address.service && service.id.namespace() == address.namespace)
    }

    pub fn names(&self, service: &Object) -> bool {
        self.of(service).next().is_some()
    }

    /// An error in which a caller names the Service or its address.
    pub fn complaint(&self, service: &Object, snapshot: &Snapshot) -> Option<Evidence> {
        let words = [Some(&*service.id.name), service.spec().get("clusterIP").str().filter(|ip| *ip != "None")];
        self.of(service)
            .take(10)
            .find_map(|address| words.iter().flatten().find_map(|word| address.complaint(word, snapshot)))
    }
}

impl Address<'_, '_> {
    fn complaint(&self, word: &str, snapshot: &Snapshot) -> Option<Evidence> {
        let mut logs =
            snapshot.logs_of(self.pod.id()).iter().filter(|log| log.run == Run::Current || self.pod.is_troubled());
        logs.find_map(|log| Ending::of(log.log).complains_of(word, snapshot.clock))
    }
}

pub fn faults(snapshot: &Snapshot, seen: &mut Seen) {
    let namespaces = snapshot
        .of_kind(Kind::Service)
        .chunk_by(|a, b| a.id.namespace == b.id.namespace)
        .map(|services| services[0].id.namespace());
    for address in namespaces.flat_map(|namespace| Callers::new(namespace, snapshot).0) {
        let (fault, nearest) = match snapshot.find(Kind::Service, address.namespace, address.service) {
            Some(service) => {
                let ports: Vec<i64> =
                    service.spec().get("ports").items().iter().filter_map(|port| port.get("port").int()).collect();
                let direct = service.spec().get("clusterIP").str().is_none_or(|ip| ip == "None");
                if direct || ports.is_empty() || address.port.is_none_or(|port| ports.contains(&port)) {
                    continue;
                }
                ("port", Some(listing(ports.iter().map(i64::to_string))))
            }
            None if snapshot.cluster.is_listed(Kind::Service, address.namespace) => {
                let services =
                    snapshot.in_namespace(Kind::Service, address.namespace).iter().filter(|service| service.exists());
                (
                    "host",
                    services
                        .take(2000)
                        .map(|service| &*service.id.name)
                        .find(|name| resembles(name, address.service))
                        .map(str::to_owned),
                )
            }
            None => continue,
        };
        let complaint = address.complaint(address.service, snapshot);
        if nearest.is_none() && complaint.is_none() {
            continue;
        }
        let port = address.port.map(|port| format!(":{port}")).unwrap_or_default();
        let text = format!("{} points to {}{port}", address.variable, address.service);
        let mut observation = Observation::about(address.pod.id())
            .within(address.container)
            .citing(address.pod.object, address.field, None, text)
            .with("called", complaint.is_some());
        observation.evidence.extend(complaint);
        let observation = observation
            .with("fault", fault)
            .with("variable", address.variable)
            .with("host", address.service)
            .with("port", address.port)
            .with("nearest", nearest);
        seen.push(("address-fault", observation));
    }
}
