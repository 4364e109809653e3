//! Values that kubectl prints on one line, back in the API's shape.

use serde_json::{Value as Json, json};

use super::outline::Field;
use crate::parse::lines::split_word;

/// Labels or a selector, from `key=value` parts.
pub fn pairs<'a>(parts: impl IntoIterator<Item = &'a str>) -> Json {
    Json::from_iter(parts.into_iter().filter_map(|part| part.trim().split_once('=')))
}

/// Resources, from the `name: amount` lines beneath a field.
pub fn amounts(field: &Field) -> Json {
    Json::from_iter(field.children.iter().map(|child| (child.key, child.value)))
}

pub fn access_modes(printed: &str) -> Vec<&'static str> {
    let modes =
        [("RWO", "ReadWriteOnce"), ("ROX", "ReadOnlyMany"), ("RWX", "ReadWriteMany"), ("RWOP", "ReadWriteOncePod")];
    modes.iter().filter(|(short, _)| printed.split(',').any(|mode| mode == *short)).map(|(_, mode)| *mode).collect()
}

/// The spec of a claim or a volume.
pub fn storage(
    capacity: Option<&str>,
    modes: Option<Vec<&str>>,
    class: Option<&str>,
    volume: Option<&str>,
    claim: Option<&str>,
) -> Json {
    let claim = claim
        .and_then(|claim| claim.split_once('/'))
        .map(|(namespace, name)| json!({"namespace": namespace, "name": name}));
    json!({"capacity": {"storage": capacity}, "accessModes": modes, "storageClassName": class.unwrap_or_default(), "volumeName": volume, "claimRef": claim})
}

/// A taint or a toleration: `key=value:Effect op=Exists for 300s`.
pub fn taint(printed: &str) -> Json {
    let first = Some(split_word(printed).0).filter(|first| !first.starts_with("op=")).unwrap_or_default();
    let (pair, effect) = first.split_once(':').unwrap_or((first, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    json!({"key": key, "value": value, "effect": effect, "operator": printed.contains("op=Exists").then_some("Exists")})
}

/// `8080/TCP`, `http 80/TCP` or `8080/TCP (http)`. Returns the name, the number and the protocol.
pub fn port(printed: &str) -> (Option<&str>, Option<&str>, Option<&str>) {
    let name = printed
        .split_whitespace()
        .find(|word| !word.contains('/') && *word != "<unset>")
        .map(|name| name.trim_matches(['(', ')']));
    let (number, protocol) = printed.split_whitespace().find_map(|word| word.split_once('/')).unzip();
    (name, number, protocol)
}

/// `http-get http://:8080/health delay=5s timeout=1s period=10s #success=1 #failure=3`.
pub fn probe(printed: &str) -> Json {
    let (action, rest) = split_word(printed);
    let target = split_word(rest).0;
    let (scheme, address) = target.split_once("://").unwrap_or(("", target));
    let (address, path) = address.split_at(address.find('/').unwrap_or(address.len()));
    let (port, rest) = (address.rsplit(':').next(), rest.replace("failureThreshold=", "#failure="));
    let mut probe = match action {
        "http-get" => json!({"httpGet": {"port": port, "path": path, "scheme": scheme.to_uppercase()}}),
        "tcp-socket" => json!({"tcpSocket": {"port": port}}),
        "grpc" => json!({"grpc": {"port": port}}),
        _ => json!({"exec": {}}),
    };
    for (word, field) in [
        ("delay=", "initialDelaySeconds"),
        ("timeout=", "timeoutSeconds"),
        ("period=", "periodSeconds"),
        ("#failure=", "failureThreshold"),
    ] {
        probe[field] =
            json!(rest.rsplit(' ').find_map(|part| part.strip_prefix(word)?.trim_end_matches('s').parse::<i64>().ok()));
    }
    probe
}

/// The number before a word, as in `3 desired | 2 updated`.
pub fn count_of(printed: Option<&str>, word: &str) -> Option<i64> {
    printed?.split_once(word)?.0.split_whitespace().next_back()?.parse().ok()
}
