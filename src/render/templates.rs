//! minijinja, set up so that text from a dump stays text.

use std::io;

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

/// Escapes what would be markup in Markdown: emphasis, links, HTML, table cells, mentions and issue references.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let inside_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let special = match letter {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '$' | '@' => true,
            '_' => !inside_word,
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            '-' | '+' | '=' => at == 0,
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
    environment.add_filter("plural", crate::model::plural);
    environment.add_filter("utc", |time: Option<&str>| time.map(|time| time.replace('T', " ").replace('Z', "")));
    environment.add_filter("shorten", super::words::shorten);
    environment
}

pub fn render(name: &str, source: &str, context: &impl Serialize) -> io::Result<String> {
    environment(name).render_named_str(name, source, Serde(context)).map_err(io::Error::other)
}
