//! Finds the secrets in a line of text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// What stands in for a secret.
pub const MASK: &str = "***";

const NAMES: &str = "pass(?:word|wd|phrase)|[_.-]pass|requirepass|masterauth|pwd|secret|token|credentials?|signature\
    |(?:api|access|account|private|secret|client|license|encryption|signing|master|auth|certificate)[_.-]?key(?:[_-]?(?:id|data|base))?";

/// In each pattern, the last group that takes part is the secret. Each is compiled only once its hint is seen.
struct Pattern {
    hints: &'static [&'static str],
    regex: LazyLock<Regex>,
}

fn compile(pattern: &str) -> Regex {
    Regex::new(&format!("(?-u){pattern}")).expect("the pattern is fixed")
}

const NAME_HINTS: &[&str] =
    &["pass", "pwd", "secret", "token", "credential", "signature", "key", "auth\"", "auth\\", "masterauth"];

static PATTERNS: [Pattern; 8] = [
    Pattern {
        hints: &[
            "mysql",
            "mariadb",
            "redis-cli",
            "valkey-cli",
            "curl ",
            "login ",
            "sshpass",
            "mongo",
            "password",
            "identified ",
            "thin:",
            "/bot",
        ],
        regex: LazyLock::new(|| {
            compile(
                r#"(?x) \b(?:mysql|mariadb)[\w-]*\x20(?:[^\s;|&]+\x20+)*?-p["']?([^\s"']+)
                | \b(?:redis|valkey)-cli\x20(?:[^\s;|&]+\x20+)*?-a\x20+["']?([^\s"']+)
                | \b(?:login|sshpass|mongo(?:sh|dump|restore)?)\x20(?:[^\s;|&]+\x20+)*?-p\x20+["']?([^\s"']+)
                | \bcurl\x20(?:[^\s;|&]+\x20+)*?(?:-[a-zA-Z]*u|--user)[\x20=]*["']?[^\s:"']*:([^\s"']+)
                | (?:PASSWORD|(?i:with\x20password|identified\x20by))\x20'([^']+) | (?i:<\w*password>)([^<]+)
                | thin:\w+/([^\s@]+)@ | /bot\d+:([\w-]+)"#,
            )
        }),
    },
    Pattern {
        hints: &["@"],
        regex: LazyLock::new(|| {
            compile(r#"://[^\s/:@"']*:([^\s/"']+|[^\s\d/"'][^\s"'@]*)@|://(\w{20,})@|\w:([^\s:]+)@tcp\("#)
        }),
    },
    Pattern {
        hints: NAME_HINTS,
        regex: LazyLock::new(|| {
            let value = r#"(?:\\*"((?:[^"\\]|\\+[^"\\])+)|'([^']+)|([^\s"'\\&,;{}\[\]]+))"#;
            compile(&format!(r#"(?i)(?:(?:{NAMES}|"auth)\\*["']?\s*(?:=>|[=:])\s*|--[\w-]*(?:{NAMES})\s+){value}"#))
        }),
    },
    Pattern {
        hints: &["bearer ", "basic ", "authorization", "cookie"],
        regex: LazyLock::new(|| {
            compile(
                r#"(?ix) authorization\\*["']?\s*[=:]\s*\[?\\*["']?(?:[a-z]+\x20)?([\w.~+/=-]{8,})
                | \b(?:bearer|basic)\x20([\w.~+/=-]{16,}) | cookie:\x20?([^\s=]+=[^\r\n"]+)"#,
            )
        }),
    },
    Pattern {
        hints: &["sig=", "key="],
        regex: LazyLock::new(|| compile(r#"(?i)(?:[?&]|\\u0026)(?:sig|key)=([^\s&"'\\]+)"#)),
    },
    Pattern { hints: &["eyj"], regex: LazyLock::new(|| compile(r"(eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?)")) },
    Pattern {
        hints: &[
            "akia",
            "asia",
            "ghp_",
            "gho_",
            "ghs_",
            "ghu_",
            "github_pat",
            "glpat-",
            "xox",
            "aiza",
            "sha256~",
            "sk-",
            "k_live",
            "hvs.",
            "hooks.slack",
        ],
        regex: LazyLock::new(|| {
            compile(
                r"(?x) \b((?:AKIA|ASIA)[A-Z0-9]{16} | gh[pous]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,}
                | xox[a-z]-[\w-]{10,} | AIza[\w-]{30,} | sha256~[\w-]{20,} | sk-(?:\w+-){0,2}\w{20}[\w-]* | [sr]k_live_\w{10,}
                | hvs\.[\w-]{20,}) | hooks\.slack\.com/services/([\w/]+)",
            )
        }),
    },
    Pattern {
        hints: &["private key", "ls0tls1crudjti"],
        regex: LazyLock::new(|| {
            compile(r"(?s)BEGIN[A-Z ]* PRIVATE KEY-----(.+?)(?:-----END|$)|(LS0tLS1CRUdJTi[\w+/=]+)")
        }),
    },
];

/// Every hint in one automaton, with the patterns that each stands for as bits.
static HINTS: LazyLock<(aho_corasick::AhoCorasick, Vec<u8>)> = LazyLock::new(|| {
    let all = PATTERNS
        .iter()
        .enumerate()
        .flat_map(|(index, pattern)| pattern.hints.iter().map(move |hint| (hint, 1 << index)));
    let (hints, bits): (Vec<&str>, Vec<u8>) = all.unzip();
    let automaton = aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).prefilter(false).build(hints);
    (automaton.expect("the hints are fixed"), bits)
});

/// Where the secrets are, in order and without overlaps.
pub fn find(line: &str) -> Vec<Range<usize>> {
    let (automaton, bits) = &*HINTS;
    let hinted = automaton.find_overlapping_iter(line).fold(0, |seen, hint| seen | bits[hint.pattern()]);
    let mut spans: Vec<Range<usize>> = key_body(line).into_iter().collect();
    for (_, pattern) in PATTERNS.iter().enumerate().filter(|(index, _)| hinted >> index & 1 == 1) {
        let mut from = 0;
        while let Some(found) = pattern.regex.captures_at(line.as_bytes(), from) {
            let Some(secret) = found.iter().flatten().last() else { break };
            let prose = is_prose(line, found.get_match().start(), secret.range());
            from = if prose { secret.start() } else { secret.end() };
            spans.extend((!prose).then(|| secret.range()));
        }
    }
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    spans
}

/// A line from the middle of a PEM block has nothing but base64 to show what it is.
fn key_body(line: &str) -> Option<Range<usize>> {
    let word = line.trim_end().rsplit(' ').next()?;
    let base64 = (60..=76).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
        && word.bytes().filter(u8::is_ascii_uppercase).count() > word.len() / 5
        && word.bytes().any(|byte| byte.is_ascii_digit());
    let end = line.trim_end().len();
    base64.then(|| end - word.len()..end)
}

/// Go wraps errors as "failed to fetch token: unexpected status", which has the shape of an assignment.
fn is_prose(line: &str, name_start: usize, value: Range<usize>) -> bool {
    const WORDS: &str = "yes no true false null nil none <nil> <none> unauthorized unexpected failed error invalid \
        cannot could unable not open get post context the authentication secret secrets connection timed rpc dial";
    let word = line.get(value.clone()).unwrap_or_default().trim_end_matches([':', ')', '.']);
    line[name_start..].get(..value.start - name_start).is_some_and(|name| name.ends_with(' '))
        && (word.starts_with("--") || WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// Whether a variable, flag or key of this name is likely to hold a secret.
pub fn is_secret_name(name: &str) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| compile(&format!("(?i){NAMES}|^pass$|(?:^|[_.-])(?:key|auth|dsn|salt)$")));
    NAME.is_match(name.as_bytes())
}

#[cfg(test)]
mod tests {
    use crate::model::Text;

    #[test]
    fn secrets_go_and_their_surroundings_stay() {
        for (line, masked) in [
            ("dial mysql://app:p@ss@db:3306/x", "dial mysql://app:***@db:3306/x"),
            ("DB_PASSWORD=hunter2 rejected", "DB_PASSWORD=*** rejected"),
            ("password: hunter", "password: ***"),
            (r#"body {\"api_key\": \"two words\"} sent"#, r#"body {\"api_key\": \"***\"} sent"#),
            ("run --token abcdef.0123456789abcdef --v 2", "run --token *** --v 2"),
            ("Authorization: Basic dXNlcjpwYXNz", "Authorization: Basic ***"),
            ("mysqladmin ping -uroot -phunter2 -h db", "mysqladmin ping -uroot -p*** -h db"),
            ("redis-cli -h r -a hunter2 ping; curl -su me:hunter2 x", "redis-cli -h r -a *** ping; curl -su me:*** x"),
            ("ALTER ROLE a WITH PASSWORD 'two words'", "ALTER ROLE a WITH PASSWORD '***'"),
            ("postgres://u:hunter/2#b@db", "postgres://u:***@db"),
            ("GET /o?sv=1&sig=abc%2F&se=2", "GET /o?sv=1&sig=***&se=2"),
            ("got eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln here", "got *** here"),
            ("-----BEGIN EC PRIVATE KEY-----\nabc\n-----END EC", "-----BEGIN EC PRIVATE KEY-----***-----END EC"),
            ("failed to get token: error password=abc", "failed to get token: error password=***"),
        ] {
            assert_eq!(&*Text::new(line), masked);
        }
    }

    #[test]
    fn errors_about_secrets_stay_readable() {
        for line in [
            "failed to fetch anonymous token: unexpected status: 403 Forbidden",
            "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
            r#"secret "db-login" not found"#,
            "Get https://r.example:5000/v2/app@sha256:01: EOF",
            "pulling r.example/app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
        ] {
            assert_eq!(&*Text::new(line), line);
        }
    }
}
