//! Masks whole fields of an object, where their place and not their text shows that they are secret.

use serde_json::Value as Json;

use super::secrets::{MASK, is_secret_name};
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
            let after_flag = |at: usize| {
                at > 0
                    && items[at - 1]
                        .str()
                        .is_some_and(|flag| flag.starts_with('-') && !flag.contains('=') && is_hidden(flag))
            };
            items.iter().enumerate().map(|(at, item)| redact(item, hidden || after_flag(at))).collect()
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
