//! Secrets in addresses: the login before an `@`, and the path of a webhook.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Finder, Span, compile, words};

pub const LOGINS: Finder = Finder { hints: &["@", "%40"], find: find_logins };

pub const WEBHOOKS: Finder =
    Finder { hints: &["hooks.", "hook.", "hook/", "hooks/", "/bot", "hc-ping.", "/integration/"], find: find_webhooks };

/// The most that is read of an address on either side of its `@`.
const LONGEST_PART: usize = 2048;
/// More words than this between a URL and an `@` are a sentence.
const MOST_WORDS: usize = 4;
/// A shorter random word in an address is an id or a version, and too short to guard anything.
const SHORTEST_TOKEN: usize = 10;

fn ends_address(letter: char) -> bool {
    letter.is_whitespace() || letter == '"'
}

fn is_token(word: &str) -> bool {
    word.len() >= SHORTEST_TOKEN && !words::is_name(word)
}

fn find_logins(text: &str, hints: &[usize], spans: &mut Vec<Span>) {
    for &at in hints {
        // An image's digest follows an `@` too.
        let Some(host) = text[at..].strip_prefix('@').filter(|host| !host.starts_with("sha256:")) else { continue };
        let near = &text[text.floor_char_boundary(at.saturating_sub(LONGEST_PART))..at];
        let word = near.rsplit(ends_address).next().unwrap_or_default();
        match word.rsplit_once("://") {
            Some((scheme, login)) => in_url(scheme, login, at - login.len(), spans),
            None => {
                let length = without_scheme(word, host).or_else(|| with_spaces(near));
                spans.extend(length.map(|length| at - length..at));
            }
        }
    }
}

/// `login` is all between `://` and an `@`. Passwords are seldom escaped as they should be, so it may hold any sign.
fn in_url(scheme: &str, login: &str, start: usize, spans: &mut Vec<Span>) {
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    if user.contains(['/', '?', '[']) {
        return;
    }
    // In `https://host:8443/users/a@b` and `smtp://a:b@host:25/?from=c@d`, this `@` is past the host.
    let after_port = password.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let is_web = ["http", "https", "ws", "wss"].iter().any(|web| scheme.ends_with(web));
    let has_port = after_port.len() < password.len() && after_port.starts_with(['/', '?', ',']);
    let in_query =
        password.split_once('?').is_some_and(|(path, query)| query.contains('=') && (has_port || path.contains('@')));
    if has_port && is_web || in_query {
        return;
    }
    // A token may stand as the user, with no password or a word for one.
    if is_token(user) && !user.contains(['@', '%']) && words::is_plain(password) {
        spans.push(start..start + user.len());
    }
    if !words::is_placeholder(password) {
        spans.push(start + login.len() - password.len()..start + login.len());
    }
}

/// The length of the password that ends `word`, in `user:password@tcp(host)` or `user:password@host`.
fn without_scheme(word: &str, host: &str) -> Option<usize> {
    let is_driver = host.starts_with("tcp(") || host.starts_with("unix(") || host.starts_with(['(', '/']);
    let login = if is_driver { word } else { word.rsplit(['=', ',', '(', '[', '{', '\'']).next()? };
    // Oracle's is `user/password@//host`.
    let (user, password) = login.split_once(if host.starts_with("//") { '/' } else { ':' })?;
    if user.is_empty() || words::is_placeholder(password) {
        return None;
    }
    // Without the driver's mark, `image:tag@…` and `mailto:name@…` have this shape too.
    let is_login =
        words::is_name(user) && !user.contains('/') && !password.contains([':', '/']) && !words::is_name(password);
    (is_driver || is_login && host.starts_with(char::is_alphanumeric)).then_some(password.len())
}

/// The length of a password that holds a space or a quote, in a URL that starts some words back.
fn with_spaces(before: &str) -> Option<usize> {
    let (_, login) = before.rsplit_once("://")?;
    let (user, password) = login.split_once(':')?;
    let is_port = password.starts_with(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let is_login =
        !user.contains(['/', ' ', '"', '[', '@']) && !is_port && !password.contains(['/', '@', ':', ',', '\n']);
    (is_login && password.split(' ').count() <= MOST_WORDS).then_some(password.len())
}

/// Whoever knows a webhook's address can post to it. Its secret is the path, from the first random part on.
fn find_webhooks(text: &str, _: &[usize], spans: &mut Vec<Span>) {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        compile(
            r"(?: hooks\.slack\.com/\w+ | webhook\.office\.com/\w+ ) / (?P<whole>[\w@/.~=-]+) | /bot\d+: (?P<bot>[\w-]+)
            | (?: \bhooks?\.[\w.-]+ | \bwebhooks?\.[\w.-]+ | /(?:web)?hooks? | hc-ping\.com | pagerduty\.com/integration )
              / (?P<path>[\w@/.~=-]+)",
        )
    });
    for found in ADDRESS.captures_iter(text.as_bytes()) {
        if let Some(secret) = found.name("whole").or(found.name("bot")) {
            spans.push(secret.range());
        }
        let Some(path) = found.name("path") else { continue };
        let mut start = path.start();
        for part in text[path.range()].split('/') {
            // Go's modules and source files have paths like these.
            if part.contains("@v") || part.ends_with(".go") {
                break;
            }
            if is_token(part) {
                spans.push(start..path.end());
                break;
            }
            start += part.len() + 1;
        }
    }
}
