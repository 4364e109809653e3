//! IP addresses and host names, known by their shape.

use std::borrow::Cow;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::stand_ins::{Sort, StandIns};
use crate::mask::words::is_among;

/// Endings that make a host of any dotted word, even if more follows, as in an event's name or a file's.
const PLAIN_ENDINGS: &str = "com net org io edu gov mil biz internal local localdomain lan corp intra intranet";
/// Endings that are common in hosts, but also in the middle of other names: `web-0.app.log`.
const WORD_ENDINGS: &str = "dev cloud app ai info home private lab test example tech site online xyz";
/// Country codes that are far more often the end of a file's name or a field's.
const OTHER_MEANINGS: &str =
    "py sh md rs so pl pm cc ml mk tf ps ac am gz id is as to do by me my ms mo re sv st sc la ko ts pb";
/// Domains that belong to Kubernetes, its public registries and Go's modules, and say nothing about a customer.
const PUBLIC: &str = "k8s.io kubernetes.io openshift.io x-k8s.io coreos.com docker.io quay.io gcr.io ghcr.io redhat.io \
    github.com golang.org go.uber.org gopkg.in etcd.io opentelemetry.io svc cluster.local invalid";
/// How the names of Java's and .NET's packages start.
const PACKAGE_ROOTS: &str = "java javax jakarta jdk sun scala kotlin com org net io system microsoft";
/// What resolvers and clients write right before the name that they could not find or reach, in lower case.
const BEFORE_A_HOST: [&str; 17] = [
    "lookup",
    "dial tcp",
    "dial udp",
    "enotfound",
    "eai_again",
    "getaddrinfo",
    "unknownhostexception",
    "host",
    "hostname",
    "host name",
    "resolve",
    "resolving",
    "resolve address",
    "nxdomain",
    "server can't find",
    "bad address",
    "host not found in upstream",
];
/// What they write right after it.
const AFTER_A_HOST: [&str; 6] = [
    "name or service not known",
    "temporary failure in name resolution",
    "nodename nor servname",
    "no such host",
    "could not be resolved",
    "nxdomain",
];
/// What parts those words from the name.
const AROUND_A_HOST: [char; 6] = [' ', ':', '=', '"', '\'', '\\'];

static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?xi-u) (?:[a-z0-9][a-z0-9-]*\.)+ [a-z0-9-]*[a-z0-9] | \b(?:ip|ec2)(?:-[0-9]{1,3}){2,4}\b
        | [0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}",
    )
    .expect("the pattern is fixed")
});

/// What may stand within a dotted word that is no host.
static NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\b(?:ip|ec2)(?:-[0-9]{1,3}){2,4}\b").expect("the pattern is fixed")
});

pub fn replace<'t>(text: &'t str, stand_ins: &mut StandIns) -> Cow<'t, str> {
    let mut found: Vec<(Sort, Range<usize>)> = Vec::new();
    let mut at = 0;
    while let Some(shape) = SHAPES.find_at(text, at) {
        let (word, start) = (shape.as_str(), shape.start());
        at = shape.end();
        if let Some(last_colon) = word.rfind(':') {
            // The loopback address and `std::io` start with no network.
            let address = word.strip_suffix(':').filter(|rest| !rest.ends_with(':')).unwrap_or(word);
            if address.parse::<Ipv6Addr>().is_ok_and(|ip| ip.segments()[0] > 0xff || ip.to_ipv4_mapped().is_some())
                && !text[..start].ends_with(char::is_alphanumeric)
                && !starts_with_v4(&text[start + last_colon + 1..])
            {
                found.push((Sort::V6, start..start + address.len()));
            } else {
                // The last group may be the start of something else, as in `::ffff:192.0.2.1`.
                at = start + last_colon + 1;
                if let Some(network) = word.get(..last_colon).filter(|network| is_v6_network(network)) {
                    found.push((Sort::V6, start..start + network.trim_end_matches(':').len()));
                }
            }
        } else if let Some(length) = host_length(&text[..start], word, &text[shape.end()..]) {
            found.push((Sort::Host, start..start + length));
        } else if let Some(label) = dashed_address(word) {
            found.push((Sort::DashedAddress, start..start + label.len()));
        } else {
            for number in NUMBERS.find_iter(word) {
                let span = start + number.start()..start + number.end();
                match number.as_str().parse::<Ipv4Addr>() {
                    Ok(ip) if ip.is_loopback() || ip.is_unspecified() => {}
                    Ok(_) => found.push((Sort::V4, span)),
                    Err(_) if number.as_str().contains('-') => found.push((Sort::DashedAddress, span)),
                    Err(_) => {}
                }
            }
        }
    }
    if found.is_empty() {
        return text.into();
    }
    let (mut replaced, mut from) = (String::with_capacity(text.len()), 0);
    for (sort, span) in found {
        replaced.push_str(&text[from..span.start]);
        from = span.end;
        replaced.push_str(&stand_ins.of(sort, &text[span]));
    }
    (replaced + &text[from..]).into()
}

fn starts_with_v4(text: &str) -> bool {
    let number = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next().unwrap_or_default();
    number.trim_end_matches('.').parse::<Ipv4Addr>().is_ok()
}

/// Whether these groups are a network's own, before an IPv4 address that ends an IPv6 one: `fd00:1::192.0.2.1`.
fn is_v6_network(groups: &str) -> bool {
    groups.ends_with(':') && format!("{groups}:0").parse::<Ipv6Addr>().is_ok_and(|ip| ip.segments()[0] > 0xff)
}

/// Cluster DNS names a pod by its address: `192-0-2-1.shop.pod.cluster.local`.
fn dashed_address(word: &str) -> Option<&str> {
    let (label, _) = word.split_once('.')?;
    let is_address =
        label.replace('-', ".").parse::<Ipv4Addr>().is_ok() || label.replace('-', ":").parse::<Ipv6Addr>().is_ok();
    is_address.then_some(label)
}

/// Whether the words around a name show it to be a host, whatever its ending.
fn is_a_host_expected(before: &str, after: &str) -> bool {
    if before.ends_with("://") {
        return true;
    }
    let (lead, rest) = (before.trim_end_matches(AROUND_A_HOST), after.trim_start_matches(AROUND_A_HOST));
    let is = |part: Option<&str>, words: &str| part.is_some_and(|part| part.eq_ignore_ascii_case(words));
    BEFORE_A_HOST.iter().any(|words| is(lead.get(lead.len().saturating_sub(words.len())..), words))
        || AFTER_A_HOST.iter().any(|words| is(rest.get(..words.len()), words))
}

/// How much of a dotted word is a host name that should be hidden.
///
/// Nearly every short word is some registry's ending by now, `name` and `java` among them. So only the common endings
/// make a host by themselves, and the others need a place where a host is expected.
fn host_length(before: &str, word: &str, after: &str) -> Option<usize> {
    let is_expected = is_a_host_expected(before, after);
    let first = word.split('.').next()?;
    let mut host = word;
    loop {
        let (rest, ending) = host.rsplit_once('.')?;
        let is_whole = host.len() == word.len();
        let is_host = if is_among(ending, PLAIN_ENDINGS) || is_public(host) {
            true
        } else if is_whole && is_expected {
            ending.starts_with(char::is_alphabetic)
        } else if !is_whole || !ending.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            false
        } else {
            is_among(ending, WORD_ENDINGS) || has_rare_ending(host, ending, before, after)
        };
        if is_host {
            // `java.net.SocketException`, `logger.info(` and `log.Info` are code.
            let is_capitalised = ending.starts_with(char::is_uppercase) && ending.ends_with(char::is_lowercase);
            let is_package = is_among(first, PACKAGE_ROOTS) && !(is_whole && is_among(ending, "com org"));
            let is_code = is_package || is_capitalised || after.starts_with('(');
            return (!is_public(host) && (is_expected || !is_code)).then_some(host.len());
        }
        host = rest;
    }
}

fn has_rare_ending(host: &str, ending: &str, before: &str, after: &str) -> bool {
    let is_registered = psl::suffix(host.to_ascii_lowercase().as_bytes()).is_some_and(|suffix| suffix.is_known());
    if !is_registered {
        return false;
    }
    let labels = host.split('.').count();
    if is_among(ending, OTHER_MEANINGS) {
        // `shop.com.pl` is under a registry's second level, and `main.pl` is a script.
        return host.rsplit('.').nth(1).is_some_and(|second| labels > 2 && is_among(second, "com co org net gov edu"));
    }
    // A source file's line number looks like a port.
    let has_port = after.strip_prefix(':').is_some_and(|port| port.starts_with(|digit: char| digit.is_ascii_digit()));
    ending.len() == 2 || has_port && ending != "java" || before.ends_with('@') && labels > 1 && ending != "target"
}

fn is_public(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    PUBLIC
        .split_ascii_whitespace()
        .any(|public| host.strip_suffix(public).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_and_addresses_are_replaced() {
        for (text, hidden) in [
            ("pay.acme.ro refused", "host-1.invalid refused"),
            ("amqp://mq.acme.bank/x", "amqp://host-1.invalid/x"),
            ("sso.acme.network:443", "host-1.invalid:443"),
            ("logs/a.acme.com.log", "logs/host-1.invalid.log"),
            ("[fd00:1::5]:53 and 192.0.2.1:53", "[2001:db8::1]:53 and 240.0.0.1:53"),
            ("[::ffff:192.0.2.7]:80", "[::ffff:240.0.0.1]:80"),
            ("::ffff:c000:207", "2001:db8::1"),
            ("192-0-2-7.shop.pod.cluster.local", "address-1.shop.pod.cluster.local"),
            ("fd00-1--7.db.shop.svc", "address-1.db.shop.svc"),
            ("UnknownHostException: mq.acme.stage", "UnknownHostException: host-1.invalid"),
            ("Could not resolve host: mq.acme.dc1", "Could not resolve host: host-1.invalid"),
            ("host name \"db.acme.stg\" to", "host name \"host-1.invalid\" to"),
            ("db.acme.stg: Name or service not known", "host-1.invalid: Name or service not known"),
            ("etcd-ip-192-0-2", "etcd-address-1"),
        ] {
            assert_eq!(replace(text, &mut StandIns::default()), hidden);
        }
    }

    #[test]
    fn files_fields_and_code_are_no_hosts() {
        let text = "main.py:12 run.sh Main.java:40 java.net.SocketException org.apache.commons.io.IOUtils System.IO.File \
            metadata.name web-0.app.previous.log log.Info network-online.target golang.org/x/net db.shop.svc:5432 \
            db.shop.svc.cluster.local 127.0.0.1 12:00:00 v1.2.3 std::fmt libc.so.6";
        assert_eq!(replace(text, &mut StandIns::default()), text);
    }
}
