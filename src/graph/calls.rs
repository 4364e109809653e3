//! What lies behind an address, and the addresses that a pod is configured with.

use std::net::IpAddr;

use foldhash::HashMap;

use super::address::{self, Address};
use super::{Edge, Graph, Relation};
use crate::model::{Kind, Object, Ref, Text, Value};
use crate::snapshot::{Pod, PodState, Snapshot};

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// A Service or a pod of the dump.
    Object(Ref),
    /// A Service that the dump would hold, and does not.
    Absent(Ref),
    /// A host outside the cluster.
    Outside(Text),
    /// The caller's own pod.
    Localhost,
}

/// An address in a pod's environment, arguments or ConfigMaps.
pub struct Call {
    pub edge: Edge,
    pub port: Option<u16>,
}

pub(super) fn index_ips<'a>(snapshot: &Snapshot<'a>) -> HashMap<IpAddr, &'a Ref> {
    let mut owners = HashMap::default();
    for pod in &snapshot.pods {
        // A pod that has ended keeps its address in its status, though another may have it by now.
        let has_own_address = !pod.object.spec().get("hostNetwork").is_true()
            && !matches!(pod.state, PodState::Finished | PodState::Superseded);
        if has_own_address && let Some(ip) = ip_in(pod.object.status().get("podIP")) {
            owners.insert(ip, pod.id());
        }
    }
    for service in snapshot.live(Kind::Service) {
        let spec = service.spec();
        for field in spec.get("clusterIPs").items().iter().chain([spec.get("clusterIP")]) {
            owners.extend(ip_in(field).map(|ip| (ip, &service.id)));
        }
    }
    owners
}

pub(super) fn ip_in(field: &Value) -> Option<IpAddr> {
    field.str()?.parse().ok()
}

impl<'a> Graph<'_, 'a> {
    /// What a pod of this namespace reaches at an address; `None` if the dump does not tell.
    pub fn resolve(&self, address: &Address, namespace: Option<&str>) -> Option<Destination> {
        if let Ok(ip) = address.host.parse::<IpAddr>() {
            return self.resolve_ip(ip);
        }
        if address.host == "localhost" {
            return Some(Destination::Localhost);
        }
        let mut labels: Vec<&str> = address.host.split('.').collect();
        let svc = labels.iter().skip(2).position(|label| *label == "svc");
        if let Some(position) = svc {
            labels.truncate(position + 2);
        }
        if let Some(found) = self.resolve_name(&labels, namespace) {
            return Some(found);
        }
        let absent = |namespace: Option<&str>, name: &str| {
            let lacks = self.snapshot.lacks(Kind::Service, namespace, name);
            lacks.then(|| Destination::Absent(Ref::new(Kind::Service, namespace, name)))
        };
        match labels[..] {
            [.., service, namespace] if svc.is_some() => absent(Some(namespace), service),
            _ if !address.is_certain => None,
            [service] => absent(namespace, service),
            [service, namespace] if self.is_namespace(namespace) => absent(Some(namespace), service),
            [.., "cluster", "local"] => None,
            // Two labels may be a Service and a namespace that the dump leaves out.
            [_, _] if !psl::suffix(address.host.as_bytes()).is_some_and(|suffix| suffix.is_known()) => None,
            _ => Some(Destination::Outside(Text::name(address.host))),
        }
    }

    fn resolve_ip(&self, ip: IpAddr) -> Option<Destination> {
        if ip.is_loopback() {
            return Some(Destination::Localhost);
        }
        match self.ips.get_or_init(|| index_ips(self.snapshot)).get(&ip) {
            Some(owner) => Some(Destination::Object((*owner).clone())),
            None => address::is_public(ip).then(|| Destination::Outside(Text::name(&ip.to_string()))),
        }
    }

    /// The names that a pod's search path completes: `db`, `db.shop`, and `db-0.db` for one pod behind a headless Service.
    fn resolve_name(&self, labels: &[&str], own_namespace: Option<&str>) -> Option<Destination> {
        let service = |namespace, name| {
            let service = self.snapshot.find(Kind::Service, namespace, name)?;
            Some(match service.spec().get("externalName").str() {
                Some(alias) if !alias.contains(".svc") => Destination::Outside(Text::name(alias)),
                _ => Destination::Object(service.id.clone()),
            })
        };
        let pod =
            |namespace, name| Some(Destination::Object(self.snapshot.find(Kind::Pod, namespace, name)?.id.clone()));
        match *labels {
            [name] => service(own_namespace, name),
            [first, second] => service(Some(second), first).or_else(|| {
                let headless = service(own_namespace, second)?;
                pod(own_namespace, first).or(Some(headless))
            }),
            [name, headless, namespace] => {
                let headless = service(Some(namespace), headless)?;
                pod(Some(namespace), name).or(Some(headless))
            }
            _ => None,
        }
    }

    fn is_namespace(&self, name: &str) -> bool {
        self.snapshot.find(Kind::Namespace, None, name).is_some() || !self.snapshot.pods_in(Some(name)).is_empty()
    }

    /// The Services and pods that a container, or any of the pod's, is configured to call.
    pub fn configured_calls(&self, pod: &Pod<'a>, container: Option<&str>) -> Vec<Call> {
        let mut calls: Vec<Call> = Vec::new();
        for (holder, field, text) in self.settings(pod, container) {
            for address in address::in_text(&text) {
                if !address.is_certain {
                    continue;
                }
                if let Some(Destination::Object(to)) = self.resolve(&address, pod.id().namespace())
                    && calls.iter().all(|known| known.edge.to != to)
                {
                    calls.push(Call { edge: Edge::new(Relation::Calls, to, holder, field), port: address.port });
                }
            }
        }
        calls
    }

    /// The Services that URLs in a custom resource's spec point to, such as a secret store's server.
    pub(super) fn calls_in_spec(&self, object: &'a Object, value: &'a Value, edges: &mut Vec<Edge>) {
        for inner in value.items().iter().chain(value.entries().iter().map(|(_, inner)| inner)) {
            self.calls_in_spec(object, inner, edges);
        }
        let Some((_, rest)) = value.str().and_then(|text| text.split_once("://")) else { return };
        let addresses = address::in_text(rest.split('/').next().unwrap_or_default());
        if let Some(Destination::Object(to)) =
            addresses.last().and_then(|last| self.resolve(last, object.id.namespace()))
        {
            edges.push(Edge::new(Relation::Calls, to, object, value));
        }
    }

    /// Each variable, argument and ConfigMap entry that a container is given, as text, with where it stands.
    pub(super) fn settings(&self, pod: &Pod<'a>, container: Option<&str>) -> Vec<(&'a Object, &'a Value, String)> {
        let mut settings = Vec::new();
        let mut config_maps: Vec<(&Value, Option<&str>)> = Vec::new();
        for own in pod.containers.iter().filter(|own| container.is_none_or(|name| name == own.name)) {
            for variable in own.spec.get("env").items() {
                if let Some((name, value)) = variable.get("name").str().zip(variable.get("value").str()) {
                    settings.push((pod.object, variable.get("value"), format!("{name}={value}")));
                }
                let source = variable.at("valueFrom.configMapKeyRef");
                config_maps.push((source, source.get("key").str()));
            }
            for list in [own.spec.get("command"), own.spec.get("args")] {
                let words: Vec<&str> = list.items().iter().filter_map(Value::str).collect();
                settings.push((pod.object, list, words.join(" ")));
            }
            config_maps.extend(own.spec.get("envFrom").items().iter().map(|source| (source.get("configMapRef"), None)));
        }
        config_maps
            .extend(pod.object.spec().get("volumes").items().iter().map(|volume| (volume.get("configMap"), None)));
        for (reference, only_key) in config_maps {
            let Some(name) = reference.get("name").str() else { continue };
            let Some(config_map) = self.snapshot.find(Kind::ConfigMap, pod.id().namespace(), name) else { continue };
            for (key, value) in config_map.body.get("data").entries() {
                if let Some(text) = value.str().filter(|_| only_key.is_none_or(|only| key == only)) {
                    settings.push((config_map, value, format!("{}={text}", key.as_str())));
                }
            }
        }
        settings
    }
}
