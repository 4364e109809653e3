//! Passwords that a program takes by a flag of one letter, or by their place in a statement.
//!
//! `-p` is a port to one program and a password to another, so these go by the program's name.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::words::{self, is_among};
use super::{Finder, Span, compile, last_groups, prose, values};

pub const FLAGS: Finder = Finder {
    hints: &[
        "mysql",
        "mariadb",
        "-cli",
        "login",
        "sshpass",
        "mongo",
        "curl",
        "etcdctl",
        "ldap",
        "sqlcmd",
        "bcp",
        "cqlsh",
        "ipmitool",
        "htpasswd",
        "smbclient",
        "mosquitto",
        "rabbitmq",
        "zip",
        "7z",
        "influx",
        "cypher-shell",
        "openssl",
        "-u ",
        "--user",
        "--auth",
    ],
    find: find_flags,
};

pub const STATEMENTS: Finder = Finder {
    hints: &[
        "identified ",
        "thin:",
        "sqlplus",
        "pass:",
        "chpasswd",
        "password-stdin",
        "auth-pass",
        "alias set",
        "add_user",
        "change_password",
        "setuser",
        "user ",
        "password for",
        "vault ",
        "from-literal",
        "\" after host",
        "auth ",
    ],
    find: find_statements,
};

/// How many arguments are read after a program's name.
const MOST_ARGUMENTS: usize = 40;

/// How a flag carries its secret.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    /// `-pSECRET`. After a space comes something else, such as a database.
    Attached,
    /// `-p SECRET` or `-pSECRET`.
    Password,
    /// `-u user:SECRET`.
    Login,
    /// The password is the last argument.
    Last,
}

/// The flags by which this program takes a secret.
fn flags_of(program: &str) -> Option<(&'static str, Takes)> {
    let starts = |stems: &[&str]| stems.iter().any(|stem| program.starts_with(stem));
    Some(match program {
        _ if starts(&["mysql", "mariadb", "7z"]) => ("-p", Takes::Attached),
        _ if starts(&["mongo"]) => ("-p", Takes::Password),
        _ if starts(&["ldap"]) => ("-w", Takes::Password),
        "redis-cli" | "valkey-cli" | "keydb-cli" => ("-a", Takes::Password),
        "login" | "sshpass" | "cqlsh" | "rabbitmqadmin" | "cypher-shell" => ("-p", Takes::Password),
        "sqlcmd" | "bcp" | "ipmitool" | "mosquitto_pub" | "mosquitto_sub" | "zip" | "unzip" => ("-P", Takes::Password),
        "influx" => ("-t", Takes::Password),
        "openssl" => ("-k", Takes::Password),
        "curl" | "etcdctl" | "smbclient" => ("-u -U --user --proxy-user", Takes::Login),
        "htpasswd" => ("-b", Takes::Last),
        _ => return None,
    })
}

/// The arguments from here to the end of the command, whether a shell, JSON, Python or YAML wrote them.
fn arguments(text: &str, from: usize) -> Vec<Span> {
    let bytes = text.as_bytes();
    let (mut found, mut at) = (Vec::new(), from);
    // The program's own name may be quoted.
    if matches!(bytes.get(at), Some(b'"' | b'\'')) {
        at += 1;
    }
    while at < bytes.len() && found.len() < MOST_ARGUMENTS {
        let span = match bytes[at] {
            b';' | b'|' | b'&' | b':' => break,
            b'\n' if !text[..at].ends_with('\\') && !text[at..].trim_start().starts_with(['-', '"']) => break,
            b' ' | b'\t' | b'\n' | b'\r' | b',' | b'\\' | b'[' | b']' => {
                at += 1;
                continue;
            }
            quote @ (b'"' | b'\'') => at + 1..at + 1 + values::quoted(&bytes[at + 1..], quote),
            _ => at..text.floor_char_boundary(at + values::bare(&bytes[at..])),
        };
        at = text.ceil_char_boundary(span.end + usize::from(span.start > at || span.is_empty()));
        if &text[span.clone()] != "-" {
            found.push(span);
        }
    }
    found
}

fn find_flags(text: &str, hints: &[usize], spans: &mut Vec<Span>) {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let mut done = 0;
    for &hint in hints {
        if hint < done {
            continue;
        }
        let start = hint - text.as_bytes()[done..hint].iter().rev().take_while(is_in_name).count();
        done = hint + text.as_bytes()[hint..].iter().take_while(is_in_name).count();
        let word = &text[start..done];
        // Whatever the program, what follows the user and a colon is a password, unless it is a group.
        if is_among(word, "-u --user --auth") {
            let from = done + usize::from(text[done..].starts_with('='));
            let password = arguments(text, from).first().and_then(|login| after_user(text, login.clone()));
            spans.extend(password.filter(|span| !words::is_name(&text[span.clone()])));
        } else if let Some((flags, takes)) = flags_of(word) {
            find_in_arguments(text, &arguments(text, done), flags, takes, spans);
        }
    }
}

fn find_in_arguments(text: &str, arguments: &[Span], flags: &str, takes: Takes, spans: &mut Vec<Span>) {
    for (position, argument) in arguments.iter().enumerate() {
        let word = &text[argument.clone()];
        let Some(attached) = flags.split(' ').find_map(|flag| after_flag(word, flag, takes)) else { continue };
        let value = match takes {
            Takes::Last => arguments.last().cloned(),
            _ if attached.starts_with(['"', '\'']) => {
                values::read(text, argument.end - attached.len()).map(|written| written.span)
            }
            _ if !attached.is_empty() => Some(argument.end - attached.len()..argument.end),
            Takes::Attached => None,
            _ => arguments.get(position + 1).cloned(),
        };
        let Some(value) = value else { return };
        let secret = if takes == Takes::Login { after_user(text, value) } else { Some(value) };
        let is_value = |word: &str| !word.starts_with('-') && !words::is_placeholder(word);
        spans.extend(secret.filter(|span| is_value(&text[span.clone()])));
        // A later `-p` belongs to the command that this one runs.
        return;
    }
}

/// What is attached to the flag, if the argument is that flag. Some flags may share their dash with others: `-su`.
fn after_flag<'a>(argument: &'a str, flag: &str, takes: Takes) -> Option<&'a str> {
    let letters = argument.strip_prefix('-')?;
    let is_cluster = letters.bytes().all(|byte| byte.is_ascii_alphabetic()) && flag.len() == 2;
    match takes {
        Takes::Login if is_cluster && letters.ends_with(&flag[1..]) => Some(""),
        Takes::Last => (is_cluster && letters.contains(&flag[1..])).then_some(""),
        _ => {
            let rest = argument.strip_prefix(flag)?;
            (!rest.starts_with('-')).then(|| rest.strip_prefix('=').unwrap_or(rest))
        }
    }
}

/// The password in `user:password`, or in Samba's `user%password`.
fn after_user(text: &str, login: Span) -> Option<Span> {
    let colon = text[login.clone()].find([':', '%'])?;
    Some(login.start + colon + 1..login.end)
}

fn find_statements(text: &str, _: &[usize], spans: &mut Vec<Span>) {
    /// Each pattern is compiled only for text that holds its word: "user" alone is in a great many lines.
    static STATEMENTS: [(&[&str], LazyLock<Regex>); 8] = [
        (
            &["dentified ", "DENTIFIED ", "thin:", "sqlplus"],
            LazyLock::new(|| {
                compile(
                    r#"(?i) identified \x20 (?:with\x20\S+\x20)? by \x20 (?: '([^']+)' | "([^"]+)" )
                    | (?-i:IDENTIFIED\x20BY) \x20 ([^\s;'"]+)
                    | (?: thin: | sqlplus \x20 (?:-\w+\x20)* ) \w+ / ([^\s@]+)"#,
                )
            }),
        ),
        (
            &[" pass:", "chpasswd", "password-stdin", "auth-pass", "alias set", "add_user", "change_password"],
            LazyLock::new(|| {
                compile(
                    r#" -pass\w* \x20 pass: (\S+) | echo \x20 ["']? \w+: ([^\s"'|]+) ["']? \s*\|\s* chpasswd
                    | echo \x20 (?:-n\x20)? ["']? ([^\s"'|]+) ["']? \s*\| [^|\n]* --password-stdin
                    | (?: auth-pass | add_user | change_password | alias\x20set\x20\S+\x20\S+ ) \x20 \S+ \x20 ["']? ([^\s"']+)"#,
                )
            }),
        ),
        (
            &["vault "],
            LazyLock::new(|| compile(r#"vault \x20 (?:login|operator\x20unseal) \x20 ([^\s-][^\s=]{7,}) (?:\s|$)"#)),
        ),
        (&["create secret "], LazyLock::new(|| compile(r#"--from-literal [=\x20] ["']? [\w.-]+ = ["']? ([^\s"']+)"#))),
        // Where a password holds a slash or a hash, Go takes its start for a port and says so.
        (
            &[" after host"],
            LazyLock::new(|| {
                compile(
                    r#"parse \x20 "\w+://[^:/"]*: ([^"@]+) " | invalid \x20 port \x20 ":([^"]+)" \x20 after \x20 host"#,
                )
            }),
        ),
        // Redis takes a user before the password.
        (&["AUTH "], LazyLock::new(|| compile(r"\bAUTH \x20 [a-z]+ \x20 (\S*[0-9]\S*) $"))),
        // A user in the access list of Redis.
        (&[" on "], LazyLock::new(|| compile(r"(?i) user \x20 \S+ \x20 on \x20 (?:\S+\x20)*? >(\S+)"))),
        (
            &["assword for", "ASSWORD FOR"],
            LazyLock::new(|| {
                compile(
                    r#"(?i) password \x20 for \x20 (?:user\x20)? \S+? (?: \x20is:? | : | \x20= ) \x20 ["']? ([^\s"']+)"#,
                )
            }),
        ),
    ];
    for (needles, regex) in &STATEMENTS {
        if !needles.iter().any(|needle| text.contains(needle)) {
            continue;
        }
        for span in last_groups(regex, text) {
            let (value, after) = (&text[span.clone()], &text[span.end..]);
            let goes_on =
                words::is_name(value) && after.starts_with(' ') && prose::words_after(after).any(prose::is_grammar);
            let is_link = value.ends_with(':');
            if !words::is_placeholder(value) && !prose::is_grammar(value) && !goes_on && !is_link {
                spans.push(span);
            }
        }
    }
}
