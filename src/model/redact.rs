//! Masks whole fields of an object, where their place and not their text shows that they are secret.

use serde_json::Value as Json;

use super::{Masked, Text, Value};
use crate::mask::names::{self, Holds};
use crate::mask::{self, MASK, words};

/// Whether what a key holds is hidden whole. A key that only names a Secret is not.
pub fn is_hidden(key: &str) -> bool {
    key.ends_with("last-applied-configuration") || names::is_secret_name(key)
}

/// The name by which a member of a map goes: for the `value` of a variable or a header, the variable's.
pub fn name_of<'a>(key: &'a str, map: &'a Value) -> &'a str {
    if !key.eq_ignore_ascii_case("value") {
        return key;
    }
    ["name", "key", "Name", "Key"].iter().find_map(|label| map.get(label).str()).unwrap_or(key)
}

/// A value that is safe to show. With `hidden`, none of its text is.
pub fn redact(value: &Value, hidden: bool) -> Json {
    let place = Place { sealed: hidden, in_secret: value.get("kind").str() == Some("Secret"), ..Place::default() };
    place.show(value)
}

/// Where a value stands in its object, as far as that bears on whether it is secret.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    /// The name that the value goes by.
    key: &'a str,
    /// What the nearest telling key above it holds.
    above: Option<Holds>,
    /// Nothing here is shown, whatever it is.
    sealed: bool,
    /// It is part of a Secret.
    in_secret: bool,
    /// The container that these are the `args` of.
    container: Option<&'a Value>,
    /// Text keeps its lines and its length.
    in_full: bool,
}

impl<'a> Place<'a> {
    /// The top of an object of this kind.
    pub fn top(kind: &str) -> Place<'a> {
        Place { in_secret: kind == "Secret", ..Place::default() }
    }

    /// The same place, for showing an object itself and not a quotation from it.
    pub fn in_full(self) -> Place<'a> {
        Place { in_full: true, ..self }
    }

    /// The place of a member of the map that stands here.
    pub fn member(self, key: &'a str, map: &'a Value) -> Place<'a> {
        let in_secret = self.in_secret || map.get("kind").str() == Some("Secret");
        let holds_data = key == "binaryData" || in_secret && ["data", "stringData"].contains(&key);
        let above = match names::holds(self.key) {
            // Tools keep copies of a Secret in its annotations, in any form.
            _ if in_secret && self.key == "annotations" => Some(Holds::Maybe),
            // A reference to a secret holds names, wherever it stands.
            None if self.key.ends_with("Ref") => None,
            own => own.max(self.above),
        };
        Place {
            key: name_of(key, map),
            above,
            sealed: self.sealed || holds_data || key.ends_with("last-applied-configuration"),
            in_secret,
            container: (key == "args").then_some(map),
            in_full: self.in_full,
        }
    }

    /// Whether a scalar that stands here is hidden whole.
    pub fn hides(self, text: &str) -> bool {
        if self.sealed {
            return true;
        }
        match self.above.or(names::holds(self.key)) {
            Some(holds) => mask::is_secret_below(holds, self.key, text),
            None => false,
        }
    }

    /// The value that stands here, with its secrets masked.
    pub fn show(self, value: &'a Value) -> Json {
        match value {
            Value::Null => Json::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) if self.hides(&number.to_string()) => MASK.into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) if self.hides(&number.to_string()) => MASK.into(),
            Value::Float(number) => (*number).into(),
            Value::Str(text) if self.hides(text) => MASK.into(),
            Value::Str(text) if self.in_full && self.key == "caBundle" && mask::is_only_certificates(text) => {
                text.as_str().into()
            }
            Value::Str(text) if self.in_full => Masked::new(text).lines().collect::<Vec<_>>().join("\n").into(),
            Value::Str(text) => Text::new(text).as_str().into(),
            Value::List(items) => {
                let secret_arguments = self.secret_arguments(items);
                let mut shown = Vec::new();
                for (position, item) in items.iter().enumerate() {
                    shown.push(if secret_arguments.contains(&position) { MASK.into() } else { self.show(item) });
                }
                shown.into()
            }
            Value::Map(entries) => {
                let mut shown = serde_json::Map::new();
                for (key, inner) in entries.iter() {
                    shown.insert(Text::new(key).to_string(), self.member(key, value).show(inner));
                }
                shown.into()
            }
        }
    }

    /// The positions of the items that are secret only as part of their command line, as the one after `-p` may be.
    fn secret_arguments(self, items: &[Value]) -> Vec<usize> {
        let mut line = self.program();
        let mut places = Vec::new();
        for item in items {
            let Some(word) = item.scalar().or_else(|| matches!(item, Value::Str(_)).then(Default::default)) else {
                return Vec::new();
            };
            line.push(' ');
            places.push(line.len()..line.len() + word.len());
            line.push_str(&word);
        }
        let secrets = mask::find(&line);
        let mut positions = Vec::new();
        let mut after_flag = false;
        for (position, place) in places.into_iter().enumerate() {
            let word = &line[place.clone()];
            let next_secret = secrets.get(secrets.partition_point(|secret| secret.end <= place.start));
            let overlaps = next_secret.is_some_and(|secret| secret.start < place.end);
            let is_value = after_flag && !word.starts_with("--") && !words::is_placeholder(word);
            if is_value || overlaps && mask::find(word).is_empty() {
                positions.push(position);
            }
            after_flag = word.starts_with('-') && !word.contains('=') && names::holds(word) >= Some(Holds::Token);
        }
        positions
    }

    /// What runs before a container's `args`: its command or, failing that, the program that its image is named for.
    fn program(self) -> String {
        let Some(container) = self.container else { return String::new() };
        let command: Vec<&str> = container.get("command").items().iter().filter_map(Value::str).collect();
        if !command.is_empty() {
            return command.join(" ");
        }
        let image = container.get("image").str().unwrap_or_default();
        let name = image.rsplit('/').next().unwrap_or_default();
        name.split([':', '@']).next().unwrap_or_default().to_owned()
    }
}
