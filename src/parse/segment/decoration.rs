//! Takes off what terminals, editors, chat programs and web pages add to text. No line is added or removed.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::{memchr, memchr2, memmem};
use regex::bytes::Regex;

use super::bounds::TYPED;
use super::{spread, stamps, wrapping};
use crate::parse::lines::first_line;
use crate::parse::{record, table};

/// Only pastes are decorated, and they are smaller than this.
pub const LARGEST_PASTE: usize = 4 << 20;
const FENCES: [&str; 3] = ["```", "{code}", "{noformat}"];
const FRAME_SIDES: [char; 3] = ['│', '║', '┃'];

pub fn strip_colours(text: &[u8]) -> Cow<'_, [u8]> {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\x1b\[[0-9;?]*[A-Za-z]").expect("the pattern is fixed"));
    if memchr(0x1b, text).is_some() { COLOUR.replace_all(text, &b""[..]) } else { text.into() }
}

/// Without colours and carriage returns.
pub fn without_terminal_codes(text: &str) -> Cow<'_, str> {
    if memchr2(b'\r', 0x1b, text.as_bytes()).is_none() {
        return text.into();
    }
    let plain = strip_colours(text.as_bytes());
    let plain = String::from_utf8_lossy(&plain);
    if plain.contains('\n') { plain.split('\r').collect::<String>() } else { plain.replace('\r', "\n") }.into()
}

/// With `markup`, fences, bold and frames come off too. Within a file of YAML, those would be a ConfigMap's own.
pub fn remove(text: &str, markup: bool) -> Cow<'_, str> {
    let mut text = without_terminal_codes(text);
    if text.len() >= LARGEST_PASTE {
        return text;
    }
    if has_hard_spaces(&text) {
        text = text.replace('\u{a0}', " ").into();
    }
    if markup && let Some(plain) = without_any_markup(&text) {
        text = plain.into();
    }
    if markup && text.len() <= TYPED && has_curly_quotes(&text) {
        text = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").into();
    }
    if markup && let Some(joined) = spread::join(&text) {
        text = joined.into();
    }
    if markup
        && text.len() <= TYPED
        && let Some(joined) = wrapping::unwrap(&text)
    {
        text = joined.into();
    }
    if memmem::find_iter(text.as_bytes(), "\n|\n").nth(2).is_some() {
        text = without_gutter(&text).into();
    }
    text
}

/// Web pages and chat programs keep the spaces of a paste by making them non-breaking.
pub fn has_hard_spaces(text: &str) -> bool {
    memchr::memchr_iter(0xa0, text.as_bytes()).any(|at| text.as_bytes()[..at].ends_with(&[0xc2]))
}

/// Editors and blogs curl the quotes of what is pasted into them. A text that also has straight ones was left alone.
fn has_curly_quotes(text: &str) -> bool {
    memchr(0xe2, text.as_bytes()).is_some() && text.contains(['‘', '“']) && !text.contains(['"', '\''])
}

pub fn has_markup(text: &str) -> bool {
    has_curly_quotes(text)
        || without_any_markup(text).is_some()
        || wrapping::unwrap(text).is_some()
        || spread::join(text).is_some()
}

/// `None` if there is none. Only the lines with a sign of markup are looked at, since a log has very few.
fn without_any_markup(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let is_markup = |at: &usize| match bytes[*at..] {
        [b'*', b'*', ..] | [b'`', b'`', b'`', ..] => true,
        // One star or backtick counts only where it opens a line.
        [b'*' | b'`', ..] => *at == 0 || bytes[*at - 1] == b'\n',
        // The characters that draw boxes.
        _ => matches!(bytes[*at..], [0xe2, 0x94 | 0x95, ..]),
    };
    let mut signs: Vec<usize> = memchr::memchr3_iter(b'`', b'*', 0xe2, bytes).filter(is_markup).collect();
    signs.extend(
        memmem::find_iter(bytes, "{co")
            .filter(|at| matches!(bytes[at + 3..], [b'd', b'e', ..] | [b'l', b'o', b'r', ..])),
    );
    signs.extend(memmem::find_iter(bytes, "{noformat"));
    signs.sort_unstable();
    let (mut plain, mut copied, mut seen, mut in_fence) = (String::new(), 0, 0, false);
    for sign in signs {
        if sign < seen {
            continue;
        }
        let start = memchr::memrchr(b'\n', &bytes[..sign]).map_or(0, |line_break| line_break + 1);
        let line = first_line(&text[start..]);
        seen = start + line.len();
        let bare = without_markup(without_remarks(line, &mut in_fence));
        if bare != line {
            plain.push_str(&text[copied..start]);
            plain.push_str(&bare);
            copied = seen;
        }
    }
    if copied == 0 {
        return None;
    }
    plain.push_str(&text[copied..]);
    // Markup that closes on the last line shows that nothing was cut from it.
    if copied == text.len() {
        plain.push('\n');
    }
    Some(plain)
}

/// In a chat, a sentence may run up to a fence or go on after it. The output is what is kept of such a line.
fn without_remarks<'a>(line: &'a str, in_fence: &mut bool) -> &'a str {
    let Some((fence, (before, after))) = FENCES.iter().find_map(|fence| Some((fence, line.split_once(fence)?))) else {
        return line;
    };
    let is_bare = before.trim_matches([' ', '\t', '>']).is_empty();
    // Markdown lets a closing fence be indented a little, and it would then pass for a line of the document above.
    if *in_fence && ["  ", "   ", " "].contains(&before) && after.trim().is_empty() {
        *in_fence = false;
        return line.trim_start();
    }
    let (inner, closes) = after.split_once(fence).map_or((after, false), |(inner, _)| (inner, true));
    let opens_output = stamps::opens_output(inner) || table::starts(inner);
    // A pair of fences within a line is part of what that line says.
    if !is_bare && (table::starts(before) || *in_fence && !closes && !opens_output) {
        *in_fence = false;
        return before;
    }
    if is_bare || opens_output || after.trim().is_empty() {
        *in_fence = !*in_fence && !closes;
    }
    if opens_output { inner } else { line }
}

/// A page that shows code beside line numbers gives a line of `|` between every two.
fn without_gutter(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.trim_end().trim_end_matches(" |").lines() {
        if line.bytes().any(|byte| byte != b'|') {
            plain.push_str(line);
        }
        plain.push('\n');
    }
    plain
}

fn without_markup(line: &str) -> Cow<'_, str> {
    if let Some(command) = frame_border(line) {
        return command.into();
    }
    let line = without_glued_fences(without_frame(line));
    // Slack and Jira make bold with one star.
    let bold = line.strip_prefix('*').and_then(|rest| rest.trim_end().strip_suffix('*'));
    let line = bold.filter(|inner| table::starts(inner) && !inner.contains('*')).unwrap_or(line);
    if line.contains("**") || line.contains("{color") { without_emphasis(line) } else { line.into() }
}

/// A fence on a line of its own stays, since it parts outputs. One that was typed right before or after a row goes.
fn without_glued_fences(mut line: &str) -> &str {
    for fence in FENCES {
        // What follows a fence may be just the name of a language.
        if let Some(rest) = line.strip_prefix(fence).filter(|rest| rest.trim().contains([' ', '\t', ':', '{'])) {
            line = rest;
        }
        if let Some(rest) =
            line.trim_end().strip_suffix(fence).filter(|rest| !rest.trim_matches([' ', '`', '>']).is_empty())
        {
            line = rest;
        }
    }
    // One backtick is often put where a fence was meant.
    if let Some(logged) = line.strip_prefix('`').filter(|rest| !rest.contains('`') && record::has_a_header(rest)) {
        return logged;
    }
    let code_span = line.strip_prefix('`').and_then(|rest| rest.trim_end().strip_suffix('`'));
    code_span.filter(|inner| !inner.is_empty() && !inner.contains('`')).unwrap_or(line)
}

/// Markdown's bold and Jira's colours. `***HIDDEN***` and `src/**/*.go` are neither.
fn without_emphasis(line: &str) -> Cow<'_, str> {
    static EMPHASIS: LazyLock<regex::Regex> = LazyLock::new(|| {
        regex::Regex::new(r"(^|[^*/])\*\*([^*/ ][^*]*)\*\*|\{color(?::[#a-zA-Z0-9]+)?\}").expect("the pattern is fixed")
    });
    EMPHASIS.replace_all(line, "$1$2")
}

fn without_frame(line: &str) -> &str {
    match line.trim().strip_prefix(FRAME_SIDES) {
        Some(inner) => inner.trim_end_matches(FRAME_SIDES),
        None => line,
    }
}

/// What stands for the top or bottom of a frame. k9s writes there what the view shows, as `Pods(shop)[2]` or
/// `Logs(shop/web-0:app)`, which is as good as the command that would print it.
fn frame_border(line: &str) -> Option<String> {
    let is_drawn = |letter: char| ('\u{2500}'..='\u{257f}').contains(&letter);
    let line = line.trim();
    let is_corner = line.starts_with(['┌', '└', '╔', '╚', '╭', '╰', '┏', '┗']);
    let is_divider = line.starts_with('├') && line.chars().all(is_drawn);
    if !is_corner && !is_divider {
        return None;
    }
    let title = line.trim_matches(|letter| is_drawn(letter) || letter == ' ');
    if title.is_empty() {
        return Some(String::new());
    }
    let (view, rest) = title.split_once('(')?;
    let (subject, _) = rest.split_once(')').filter(|_| line.ends_with(is_drawn))?;
    Some(match (view, subject.split_once('/')) {
        ("Logs" | "Previous Logs", Some((namespace, pod))) => {
            let previous = if view == "Logs" { "" } else { " --previous" };
            format!("$ kubectl logs -n {namespace} {}{previous}", pod.replace(':', " "))
        }
        // A screen shows only some rows, as a pipe would.
        (_, None) if subject != "all" => format!("$ kubectl get {view} -n {subject} |"),
        _ => format!("$ kubectl get {view} |"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_the_text_stays() {
        for (decorated, plain) in [
            ("```NAME   READY", "NAME   READY"),
            ("web-0   0/1```", "web-0   0/1"),
            ("{code}web-0   0/1{code}", "web-0   0/1"),
            ("`kubectl get pods`", "kubectl get pods"),
            ("web-0  **Error**  {color:red}3{color}", "web-0  Error  3"),
            ("│ web-0   0/1 │", " web-0   0/1 "),
            ("┌── Logs(shop/web-0:app)[tail] ──┐", "$ kubectl logs -n shop web-0 app"),
            ("└──────┘", ""),
        ] {
            assert_eq!(without_markup(decorated), plain);
        }
    }

    #[test]
    fn a_fenced_line_that_quotes_fences_stays_whole() {
        let text = "```\ncannot parse ```a``` in the reply: disk full\n```\n";
        assert_eq!(remove(text, true), text);
    }

    #[test]
    fn what_only_looks_like_markup_stays() {
        for line in [
            "```yaml",
            "```",
            "podIP: ***HIDDEN***",
            "no file matches src/**/*.go or lib/**/",
            "└─1234 /usr/bin/kubelet",
        ] {
            assert_eq!(without_markup(line), line);
        }
    }
}
