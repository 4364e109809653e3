//! Secrets that have a shape of their own, and need no name.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use regex::bytes::Regex;

use super::{Finder, Span, compile, last_groups, words};

/// Vendors start their tokens with a fixed prefix so that scanners can find them.
const PREFIXES: &[&str] = &[
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "GOCSPX-",
    "ghp_",
    "gho_",
    "ghs_",
    "ghu_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "glrt-",
    "gldt-",
    "glptt-",
    "glcbt-",
    "glsa_",
    "glc_",
    "xoxa-",
    "xoxb-",
    "xoxp-",
    "xoxr-",
    "xoxs-",
    "xapp-",
    "sha256~",
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "rk_test_",
    "whsec_",
    "hvs.",
    "hvb.",
    "hvr.",
    "npm_",
    "pypi-",
    "hf_",
    "SG.",
    "dop_v1_",
    "doo_v1_",
    "dor_v1_",
    "dckr_pat_",
    "shpat_",
    "shpss_",
    "gsk_",
    "sbp_",
    "dapi",
    "NRAK-",
    "PMAK-",
    "ATATT",
    "tskey-",
    "lin_api_",
    "dp.st.",
    "dp.pt.",
    "sq0atp-",
    "sq0csp-",
    "xkeysib-",
    "sntrys_",
    "AGE-SECRET-KEY-",
    "eyJ",
];
/// Fewer characters after a prefix are too few for a token.
const SHORTEST_BODY: usize = 12;
/// The widths at which PEM and OpenSSH wrap a key.
const KEY_LINE: std::ops::RangeInclusive<usize> = 60..=76;

pub const PREFIXED: Finder = Finder { hints: PREFIXES, find: find_prefixed };
pub const KEYS: Finder = Finder { hints: &["private key", "LS0tLS1CRUdJTi"], find: find_keys };
pub const BASIC_AUTH: Finder = Finder { hints: &["basic "], find: find_basic_auth };
pub const PASSWORD_FILES: Finder = Finder {
    hints: &[
        "$2a$", "$2b$", "$2y$", "$apr1$", "$1$", "$5$", "$6$", "$y$", "$argon2", "$pbkdf2", "{sha}", "{ssha}",
        "sha-256$", ":5432:", ":6432:", ":*:",
    ],
    find: find_password_files,
};

fn find_prefixed(text: &str, hints: &[usize], spans: &mut Vec<Span>) {
    let mut done = 0;
    for &start in hints {
        if start < done || text[..start].ends_with(|letter: char| letter.is_ascii_alphanumeric()) {
            continue;
        }
        let rest = &text[start..];
        let Some(prefix) = PREFIXES.iter().find(|prefix| rest.starts_with(**prefix)) else { continue };
        // A JWT, and a token whose prefix has a dot, is several parts with dots between.
        let has_dots = *prefix == "eyJ" || prefix.contains('.');
        let is_in_token = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte) || has_dots && *byte == b'.';
        let length = rest.bytes().skip(prefix.len()).take_while(is_in_token).count();
        let body = rest[prefix.len()..prefix.len() + length].trim_end_matches('.');
        done = start + prefix.len() + body.len();
        let is_token = match *prefix {
            "AKIA" | "ASIA" => body.len() == 16 && body == body.to_ascii_uppercase(),
            "eyJ" => body.contains('.') && body.len() >= SHORTEST_BODY,
            // A name may start with two letters and a dash by chance. A token's random part is long.
            "sk-" | "hf_" | "npm_" | "pypi-" | "dapi" | "SG." => {
                body.split(['-', '_', '.']).any(|part| part.len() >= SHORTEST_BODY && !words::is_word(part))
            }
            _ => {
                body.len() >= SHORTEST_BODY
                    && (body.contains(char::is_uppercase) || !words::is_plain(body) || !body.contains('-'))
            }
        };
        if is_token {
            spans.push(start..done);
        }
    }
}

fn find_keys(text: &str, _: &[usize], spans: &mut Vec<Span>) {
    // The second is `-----BEGIN` in base64, as a kubeconfig holds its keys.
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        compile(
            r"(?s) BEGIN[A-Z\x20]*\x20PRIVATE\x20KEY(?:\x20BLOCK)?----- (.+?) (?:-----END|$) | (LS0tLS1CRUdJTi[\w+/=]+)",
        )
    });
    spans.extend(last_groups(&KEY, text));
}

/// Whether this is PEM in base64 with nothing but certificates in it, which are public. It starts as a key would.
pub fn is_only_certificates(encoded: &str) -> bool {
    let pem = String::from_utf8(STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).unwrap_or_default())
        .unwrap_or_default();
    let blocks = pem.matches("-----BEGIN ").count();
    blocks > 0 && blocks == pem.matches("-----BEGIN CERTIFICATE-----").count()
}

/// A line from the middle of a PEM block has nothing but base64 to show what it is.
pub fn key_line(line: &str) -> Option<Span> {
    let line = line.trim_end();
    let length = line.bytes().rev().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte)).count();
    let (before, word) = line.split_at(line.len() - length);
    let is_key = KEY_LINE.contains(&length)
        && (before.is_empty() || before.ends_with(' '))
        && word.bytes().filter(u8::is_ascii_uppercase).count() > length / 5
        && word.bytes().any(|byte| byte.is_ascii_digit());
    is_key.then_some(before.len()..line.len())
}

/// "Basic" is a common word. What follows it is a login only if it decodes to one.
fn find_basic_auth(text: &str, hints: &[usize], spans: &mut Vec<Span>) {
    for hint in hints {
        let start = hint + "basic ".len();
        let length =
            text[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)).count();
        let word = &text[start..start + length];
        let login = STANDARD_NO_PAD.decode(word).unwrap_or_default();
        if login.contains(&b':') && login.iter().all(u8::is_ascii_graphic)
            || length >= SHORTEST_BODY && !words::is_name(word)
        {
            spans.push(start..start + length);
        }
    }
}

/// The hashes of htpasswd and shadow, which can be cracked at leisure, and the last field of a line of `.pgpass`.
fn find_password_files(text: &str, _: &[usize], spans: &mut Vec<Span>) {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        compile(
            r#"(?m) (?: \$(?:2[aby]|apr1|[156y]|argon2\w*|pbkdf2[\w-]*)\$ | \{S?SHA\} | SCRAM-SHA-256\$ ) ([\w./$+=,:-]{8,})
            | (?:^|[\s"']) [\w.*-]+ : (?:5432|6432|\*) : [\w*-]+ : [\w.*@-]+ : ([^\s"']+)"#,
        )
    });
    spans.extend(last_groups(&ENTRY, text).filter(|span| !words::is_placeholder(&text[span.clone()])));
}
