//! minijinja, set up so that text from a dump stays text.

use std::io;

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

use crate::Report;

/// Escapes what would be markup in Markdown: emphasis, links, HTML, table cells, mentions and issue references.
fn escape_markdown(text: &str) -> String {
    if !text.contains("://") {
        return escape_markup(text, true);
    }
    // An address from a dump must not become a link. As code it stays text, and reads better than with a backslash.
    let word = |(at, word): (usize, &str)| {
        let is_an_address = word.contains("://") && !word.contains(['`', '|', '\\', '<', '>', '[', ']']);
        if is_an_address { format!("`{word}`") } else { escape_markup(word, at == 0) }
    };
    text.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

fn escape_markup(text: &str, may_start_a_line: bool) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let inside_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let special = match letter {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '$' | '@' => true,
            '_' => !inside_word,
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            '-' | '+' | '=' => at == 0 && may_start_a_line,
            _ => false,
        };
        escaped.extend(special.then_some('\\').into_iter().chain([letter]));
    }
    escaped
}

/// A code span that nothing inside can close. Only a table's `|` needs escaping there.
fn code(text: &str, in_table: Option<bool>) -> Value {
    let fence = "`".repeat(1 + text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0));
    let padding = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    let text = if in_table == Some(true) { text.replace('\\', "\\\\").replace('|', "\\|") } else { text.to_owned() };
    Value::from_safe_string(format!("{fence}{padding}{text}{padding}{fence}"))
}

/// A remedy, whose commands stand in backticks.
fn prose(text: &str) -> Value {
    let parts = text.split('`').enumerate().map(|(index, part)| {
        if index % 2 == 1 && !part.is_empty() {
            format!("`{}`", part.replace('|', "\\|"))
        } else {
            escape_markdown(part)
        }
    });
    Value::from_safe_string(parts.collect())
}

/// A rule's link within an HTML attribute. The usual escaping would spell each slash as an entity.
fn address(link: &str) -> Value {
    Value::from_safe_string(minijinja::HtmlEscape(link).to_string().replace("&#x2f;", "/"))
}

/// The name's ending decides the escaping: `.html` and `.md` each get their own, and anything else none.
pub fn environment(name: &str) -> Environment<'static> {
    let mut environment = Environment::new();
    let mut syntax = minijinja::syntax::SyntaxConfig::builder();
    environment.set_syntax(
        syntax
            .trim_blocks(true)
            .lstrip_blocks(true)
            .keep_trailing_newline(true)
            .build()
            .expect("the delimiters are the defaults"),
    );
    environment.set_undefined_behavior(minijinja::UndefinedBehavior::SemiStrict);
    let markdown = name.trim_end_matches(".j2").ends_with(".md");
    environment.set_formatter(move |out, state, value| match value.as_str() {
        _ if value.is_none() => Ok(()),
        Some(text) if markdown && !value.is_safe() => Ok(out.write_str(&escape_markdown(text))?),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment.add_filter("code", code);
    environment.add_filter("prose", prose);
    environment.add_filter("address", address);
    environment.add_filter("plural", crate::model::plural);
    environment.add_filter("utc", |time: Option<&str>| time.map(|time| time.replace('T', " ").replace('Z', "")));
    environment.add_filter("shorten", super::words::shorten);
    environment
}

/// The user's own template. It may take many steps for each row of the report, but is stopped if it never ends.
pub fn render_own(name: &str, source: &str, report: &Report) -> io::Result<String> {
    const STEPS: u64 = 10_000_000;
    const STEPS_A_ROW: u64 = 2_000;
    let rows = report.findings.len()
        + report.containers.len()
        + report.timeline.len()
        + report.conditions.len()
        + report.objects.len();
    let mut environment = environment(name);
    environment.set_fuel(Some(STEPS + STEPS_A_ROW * rows as u64));
    environment.render_named_str(name, source, Serde(report)).map_err(|error| match error.kind() {
        minijinja::ErrorKind::OutOfFuel => io::Error::other(format!("{name} ran too long, and was stopped")),
        _ => io::Error::other(error),
    })
}

pub fn render(name: &str, source: &str, context: &impl Serialize) -> io::Result<String> {
    environment(name).render_named_str(name, source, Serde(context)).map_err(io::Error::other)
}
