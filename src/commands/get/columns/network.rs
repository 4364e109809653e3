//! The columns of Services, and of what leads to them.

use super::row::{NONE, Row, UNSET, first_few, selector, text};
use crate::model::Value;

fn balancer_addresses(row: &Row) -> Vec<String> {
    let entries = row.at("status.loadBalancer.ingress").items();
    let mut addresses: Vec<String> = entries.iter().map(|entry| text(entry.first_of(&["ip", "hostname"]))).collect();
    addresses.sort();
    addresses.dedup();
    addresses
}

pub fn service(row: &mut Row) {
    row.add("TYPE", row.field("spec.type"));
    row.add("CLUSTER-IP", row.field_or("spec.clusterIP", NONE));
    let mut outside = balancer_addresses(row);
    outside.extend(row.at("spec.externalIPs").items().iter().map(text));
    let outside = match row.at("spec.type").str() {
        Some("ExternalName") => row.field("spec.externalName"),
        Some("LoadBalancer") if outside.is_empty() => "<pending>".to_owned(),
        _ => row.or_none(outside.join(",")),
    };
    row.add("EXTERNAL-IP", outside);
    let mut ports = Vec::new();
    for port in row.at("spec.ports").items() {
        let on_nodes = port.get("nodePort").int().map(|number| format!(":{number}")).unwrap_or_default();
        ports.push(format!("{}{on_nodes}/{}", text(port.get("port")), port.get("protocol").str().unwrap_or("TCP")));
    }
    row.add("PORT(S)", row.or_none(ports.join(",")));
    row.add_age();
    row.add_wide("SELECTOR", row.or_none(selector(row.at("spec.selector"))));
}

pub fn endpoints(row: &mut Row) {
    let mut all = Vec::new();
    for subset in row.at("subsets").items() {
        let addresses = || subset.get("addresses").items().iter().map(|address| text(address.get("ip")));
        if subset.get("ports").items().is_empty() {
            all.extend(addresses());
        }
        for port in subset.get("ports").items() {
            let host = |ip: String| if ip.contains(':') { format!("[{ip}]") } else { ip };
            all.extend(addresses().map(|ip| format!("{}:{}", host(ip), text(port.get("port")))));
        }
    }
    row.add("ENDPOINTS", if row.at("subsets").items().is_empty() { row.absent(NONE) } else { first_few(&all) });
    row.add_age();
}

pub fn endpoint_slice(row: &mut Row) {
    let or_unset = |row: &Row, all: Vec<String>| if all.is_empty() { row.absent(UNSET) } else { first_few(&all) };
    let port = |port: &Value| port.first_of(&["port", "name"]).scalar().map_or("*".to_owned(), String::from);
    row.add("ADDRESSTYPE", row.field("addressType"));
    row.add("PORTS", or_unset(row, row.at("ports").items().iter().map(port).collect()));
    let addresses = row.at("endpoints").items().iter().flat_map(|endpoint| endpoint.get("addresses").items());
    row.add("ENDPOINTS", or_unset(row, addresses.map(text).collect()));
    row.add_age();
}

pub fn ingress(row: &mut Row) {
    row.add("CLASS", row.field_or("spec.ingressClassName", NONE));
    let hosts: Vec<String> =
        row.at("spec.rules").items().iter().filter_map(|rule| rule.get("host").str()).map(String::from).collect();
    row.add("HOSTS", if hosts.is_empty() { row.absent("*") } else { first_few(&hosts) });
    row.add("ADDRESS", balancer_addresses(row).join(","));
    row.add("PORTS", if row.at("spec.tls").items().is_empty() { row.absent("80") } else { "80, 443".to_owned() });
    row.add_age();
}

pub fn ingress_class(row: &mut Row) {
    row.add("CONTROLLER", row.field("spec.controller"));
    let parameters = row.at("spec.parameters");
    let group = parameters.get("apiGroup").str().map(|group| format!(".{group}")).unwrap_or_default();
    let reference = parameters.get("kind").str().map(|kind| format!("{kind}{group}/{}", text(parameters.get("name"))));
    row.add("PARAMETERS", row.or_none(reference.unwrap_or_default()));
    row.add_age();
}

pub fn policy(row: &mut Row) {
    row.add("POD-SELECTOR", row.or_none(selector(row.at("spec.podSelector"))));
    row.add_age();
}
