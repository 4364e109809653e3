//! Finds host names and IP addresses in an error message or a setting.

use std::net::IpAddr;
use std::sync::LazyLock;

use regex::Regex;

/// The bytes of one text that are searched. An address that matters stands near the start of an error or a file.
const SEARCHED: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Address<'t> {
    pub host: &'t str,
    pub port: Option<u16>,
    /// It is written as an address. Any other word counts only if the cluster has a Service of that name.
    pub is_certain: bool,
}

/// Endings of the name of a setting or a field that holds a host: `DB_HOST=db`, `server: db`, `host 'db'`.
const LABELS: [&str; 10] =
    ["host", "hosts", "server", "servers", "addr", "address", "endpoint", "upstream", "url", "brokers"];
/// A logger names its own program in fields of just these names. With a prefix, as in `CART_SERVICE`, they are settings.
const LABELS_WITH_A_PREFIX: [&str; 2] = ["_hostname", "_service"];
/// Resolvers and diallers put the host right after these.
const VERBS: [&str; 6] = ["tcp", "lookup", "resolve", "enotfound", "eai_again", "unknownhostexception"];
/// These come before much else too, so what follows them must be quoted or hold a dot: `server on 'db'`.
const PREPOSITIONS: [&str; 5] = ["at", "on", "to", "name", "for"];
/// What follows these is the caller, and not what was called.
const BEFORE_A_CALLER: [&str; 5] = ["client", "from", "remote_addr", "remoteaddr", "peer"];
/// In "lookup failed" and "dial tcp: lookup db", the word after the verb goes on with the sentence.
const AFTER_A_VERB: [&str; 14] = [
    "address", "error", "failed", "failure", "for", "host", "hostname", "is", "lookup", "name", "not", "of", "tcp",
    "the",
];
/// `main.go:77` has the shape of a host and a port.
const SOURCE_FILES: [&str; 15] =
    ["go", "py", "java", "js", "mjs", "ts", "rb", "rs", "c", "cc", "cpp", "cs", "kt", "scala", "php"];

/// Every word of the text that could be a host, in order.
pub fn in_text(text: &str) -> Vec<Address<'_>> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?-u)(?:\[([0-9a-fA-F:]*::?[0-9a-fA-F]+)\]|([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?))\.?(?::(\d{2,5})\b)?",
        )
        .expect("the pattern is fixed")
    });
    let text = &text[..text.floor_char_boundary(SEARCHED)];
    let named_port = named_port(text);
    let mut addresses = Vec::new();
    let mut from = 0;
    while let Some(word) = WORD.captures_at(text, from) {
        let (whole, Some(host)) = (word.get_match(), word.get(1).or(word.get(2))) else { break };
        let after = &text[whole.end()..];
        // In `ipv4:10.96.0.7`, what looked like a port is the start of the address.
        if word.get(3).is_some() && matches!(after.as_bytes(), [b'.', b'0'..=b'9', ..]) {
            from = host.end();
            continue;
        }
        from = whole.end();
        let (host, before) = (host.as_str(), &text[..whole.start()]);
        let port = word
            .get(3)
            .and_then(|port| port.as_str().parse().ok())
            .or_else(|| port_apart(&text[..whole.start()], after));
        let previous = previous_word(before);
        let is_caller = BEFORE_A_CALLER.contains(&previous.as_str()) || after.starts_with("->");
        if is_caller || AFTER_A_VERB.contains(&host) || !could_be_a_host(host) {
            continue;
        }
        let is_certain =
            port.is_some() || before.ends_with("://") || before.ends_with('@') || is_announced(host, before, &previous);
        addresses.push(Address { host, port: port.or(named_port), is_certain });
    }
    addresses
}

/// Whether the word before a possible host says that it is one.
fn is_announced(host: &str, before: &str, previous: &str) -> bool {
    let is_set_off = before.ends_with(['"', '\'']) || host.contains('.');
    // In "address information" or "server error", the label is only a word of a sentence.
    let is_a_value = is_set_off || before.trim_end().ends_with(['=', ':']) || is_after_a_flag(before);
    let is_label = LABELS.iter().chain(&LABELS_WITH_A_PREFIX).any(|ending| previous.ends_with(ending));
    VERBS.contains(&previous) || is_label && is_a_value || is_set_off && PREPOSITIONS.contains(&previous)
}

fn is_after_a_flag(before: &str) -> bool {
    before.trim_end().rsplit(' ').next().is_some_and(|word| word.starts_with('-'))
}

/// The port in curl's `db port 5432`, and in `nc -z db 5432`.
fn port_apart(before: &str, after: &str) -> Option<u16> {
    let is_netcat = before.trim_end().rsplit(' ').take(4).any(|word| word == "nc");
    let digits = after.strip_prefix(" port ").or(after.strip_prefix(' ').filter(|_| is_netcat))?;
    digits.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// The port in `port 5432`, `port=5432` or `"port":5432`.
fn named_port(text: &str) -> Option<u16> {
    static PORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)\bport["'=: ]{1,3}(\d{2,5})\b"#).expect("the pattern is fixed"));
    PORT.captures(text)?[1].parse().ok()
}

fn previous_word(before: &str) -> String {
    let before = before.trim_end_matches(['"', '\'', '\\', '=', ':', ' ', '(', '[']);
    let start = before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_').len();
    before[start..].to_ascii_lowercase()
}

fn could_be_a_host(word: &str) -> bool {
    if word.parse::<IpAddr>().is_ok() {
        return true;
    }
    let is_dns_name = word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'));
    let ending = word.rsplit('.').next().unwrap_or(word);
    is_dns_name && ending.starts_with(char::is_alphabetic) && !(word.contains('.') && SOURCE_FILES.contains(&ending))
}

/// Whether an address belongs to the internet. A private one may be anything: a pod that is gone, or a database nearby.
pub fn is_public(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            // Shared address space and the former class E are common pod ranges, and GKE's Services use the third.
            let is_used_inside = matches!(ip.octets(), [100, 64..=127, ..] | [240..=255, ..] | [34, 118, 224..=239, _]);
            !(ip.is_private() || ip.is_link_local() || ip.is_unspecified() || is_used_inside)
        }
        // Pods get global IPv6 addresses too.
        IpAddr::V6(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn certain(text: &str) -> Vec<String> {
        let found = in_text(text).into_iter().filter(|address| address.is_certain);
        found.map(|address| format!("{}:{}", address.host, address.port.unwrap_or(0))).collect()
    }

    #[test]
    fn an_address_is_known_by_its_port_its_scheme_or_the_word_before_it() {
        for (text, address) in [
            ("dial tcp 10.96.0.7:5432: connect: connection refused", "10.96.0.7:5432"),
            ("dial tcp [fd00::7]:5432: i/o timeout", "fd00::7:5432"),
            ("Get \"http://ledger/health\": EOF", "ledger:0"),
            ("DSN=postgres://***@ledger.shop.svc/books", "ledger.shop.svc:0"),
            ("HTTPConnectionPool(host='ledger', port=8080)", "ledger:8080"),
            ("UNAVAILABLE: ipv4:10.96.0.7:50051: no route", "10.96.0.7:50051"),
            ("until nc -z ledger 80; do sleep 2; done", "ledger:80"),
            ("Server=tcp:ledger,1433", "ledger:0"),
            ("--cache-addr=memo", "memo:0"),
            ("java.net.UnknownHostException: ledger", "ledger:0"),
        ] {
            assert_eq!(certain(text), [address], "{text}");
        }
    }

    #[test]
    fn callers_times_and_source_files_are_no_addresses() {
        assert_eq!(certain("read tcp 10.1.0.4:4000->10.96.0.7:80: reset"), ["10.96.0.7:80"]);
        assert_eq!(certain(r#"{"hostname":"web-0","service":"web","msg":"lookup failed"}"#), [""; 0]);
        assert_eq!(certain("failed to lookup address information: Try again"), [""; 0]);
        assert_eq!(certain("dial tcp: lookup ledger: no such host"), ["ledger:0"]);
        assert_eq!(certain("10:42:07 main.go:77 client: 10.1.0.4:4000 failed to send orders"), [""; 0]);
    }
}
