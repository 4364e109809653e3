//! Masks whole fields of an object, where their place and not their text shows that they are secret.

use serde_json::Value as Json;

use super::secrets::{self, MASK, is_secret_name};
use super::{Text, Value};

/// Whether what a key holds is hidden whole. A key that only names a Secret is not.
pub fn is_hidden(key: &str) -> bool {
    let refers =
        ["Name", "Ref", "Path", "Seconds", "_FILE", "_PATH", "_NAME"].iter().any(|ending| key.ends_with(ending))
            || key == "key";
    key.ends_with("last-applied-configuration") || is_secret_name(key) && !refers
}

/// The name by which a member of a map goes: for the `value` of a variable, the variable's.
pub fn name_of<'a>(key: &'a str, map: &'a Value) -> &'a str {
    map.get("name").str().filter(|_| key == "value").unwrap_or(key)
}

/// A value that is safe to show. With `hidden`, none of its text is.
pub fn redact(value: &Value, hidden: bool) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(_) | Value::Str(_) if hidden => MASK.into(),
        Value::Int(number) => (*number).into(),
        Value::Str(text) => Text::new(text).as_str().into(),
        Value::List(items) => {
            // An argument is judged as part of its command line, where `-a` or `-p` may mean a password.
            let words: Vec<&str> = items.iter().filter_map(Value::str).collect();
            let secrets = if words.len() == items.len() { secrets::find(&words.join(" ")) } else { Vec::new() };
            let (mut start, mut after_flag) = (0, false);
            let argument = |item: &Value| {
                let word = item.str().unwrap_or_default();
                let overlaps = secrets
                    .get(secrets.partition_point(|secret| secret.end <= start))
                    .is_some_and(|secret| secret.start < start + word.len());
                let hides = after_flag || overlaps && secrets::find(word).is_empty();
                (start, after_flag) =
                    (start + word.len() + 1, word.starts_with('-') && !word.contains('=') && is_hidden(word));
                redact(item, hidden || hides)
            };
            items.iter().map(argument).collect()
        }
        Value::Map(entries) => {
            let member = |(key, inner): &(super::Key, Value)| {
                let hides = inner.entries().is_empty() && inner.items().is_empty() && is_hidden(name_of(key, value));
                (Text::new(key).to_string(), redact(inner, hidden || hides))
            };
            entries.iter().map(member).collect()
        }
    }
}
