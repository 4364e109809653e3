//! The fields of an object that survive projection.
//!
//! Every accessor is total: a field that is absent or of an odd type reads as nothing, so it costs only itself.

use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use serde::{Serialize, Serializer};

use super::{Key, Time};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    /// Only in an object that is kept verbatim. Elsewhere a fraction is text, as a quantity is.
    Float(f64),
    Str(CompactString),
    List(Arc<[Value]>),
    Map(Arc<[(Key, Value)]>),
}

static NULL: Value = Value::Null;

impl Value {
    #[inline]
    pub fn get(&self, key: &str) -> &Value {
        self.entries().iter().find(|(name, _)| name.len() == key.len() && name == key).map_or(&NULL, |(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let position = self.entries().iter().position(|(name, _)| name == key)?;
        Some(&mut self.entries_mut()[position].1)
    }

    /// The value at a dotted path of map keys.
    pub fn at(&self, path: &str) -> &Value {
        let (mut value, mut rest) = (self, path);
        while let Some(dot) = rest.bytes().position(|byte| byte == b'.') {
            (value, rest) = (value.get(&rest[..dot]), &rest[dot + 1..]);
        }
        value.get(rest)
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    /// This value, or `other` if it is absent.
    pub fn or<'a>(&'a self, other: &'a Value) -> &'a Value {
        if self.is_null() { other } else { self }
    }

    /// The first of these members that says something.
    pub fn first_of(&self, keys: &[&str]) -> &Value {
        let says_something =
            |member: &&Value| member.scalar().is_some() || !member.items().is_empty() || !member.entries().is_empty();
        keys.iter().map(|key| self.get(key)).find(says_something).unwrap_or(&NULL)
    }

    /// A string with something in it. support-bundle-kit writes "null" for an empty one.
    pub fn str(&self) -> Option<&str> {
        match self {
            Value::Str(text) if !text.is_empty() && text != "null" => Some(text),
            _ => None,
        }
    }

    /// Any scalar as text: YAML that lost its quotes turns names into numbers.
    pub fn scalar(&self) -> Option<CompactString> {
        match self {
            Value::Bool(flag) => Some(flag.to_compact_string()),
            Value::Int(number) => Some(number.to_compact_string()),
            Value::Float(number) => Some(number.to_compact_string()),
            _ => self.str().map(CompactString::from),
        }
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(*number),
            // A tool that holds every number as a float writes `4.0`.
            Value::Float(number) if number.fract() == 0.0 => Some(*number as i64),
            Value::Str(text) => text.strip_suffix(".0").unwrap_or(text).parse().ok(),
            _ => None,
        }
    }

    pub fn bool(&self) -> Option<bool> {
        match self {
            Value::Bool(flag) => Some(*flag),
            Value::Str(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Value::Str(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        self.bool() == Some(true)
    }

    pub fn time(&self) -> Option<Time> {
        Time::parse(self.str()?)
    }

    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

    pub fn entries(&self) -> &[(Key, Value)] {
        if let Value::Map(entries) = self { entries } else { &[] }
    }

    pub fn items_mut(&mut self) -> &mut [Value] {
        if let Value::List(items) = self { Arc::make_mut(items) } else { &mut [] }
    }

    pub fn entries_mut(&mut self) -> &mut [(Key, Value)] {
        if let Value::Map(entries) = self { Arc::make_mut(entries) } else { &mut [] }
    }

    /// The list item whose `name` is this.
    pub fn named(&self, name: &str) -> &Value {
        self.items().iter().find(|item| item.get("name").str() == Some(name)).unwrap_or(&NULL)
    }

    /// The line of a value that lies within this one: that of its key or, failing that, of the nearest key above it.
    pub fn line_of(&self, wanted: &Value) -> Option<usize> {
        self.search(wanted, 0).flatten()
    }

    /// `None` if the value is not here, and `Some(None)` if it is but no key so far has a line. Relative lines count
    /// from `base`.
    fn search(&self, wanted: &Value, base: u32) -> Option<Option<usize>> {
        for item in self.items() {
            if std::ptr::eq(item, wanted) {
                return Some(item.entries().iter().find_map(|(key, _)| key.line_from(base)));
            }
            if let Some(line) = item.search(wanted, base) {
                return Some(line);
            }
        }
        for (key, inner) in self.entries() {
            if std::ptr::eq(inner, wanted) {
                return Some(key.line_from(base));
            }
            if let Some(line) = inner.search(wanted, key.base().unwrap_or(base)) {
                return Some(line.or(key.line_from(base)));
            }
        }
        None
    }

    /// The last line that any of its own keys stands on. It must not be within a shared part.
    pub fn last_line(&self) -> Option<usize> {
        self.entries().iter().filter_map(|(key, _)| key.line_from(0)).max()
    }

    /// For a value that is about to join an object from another file.
    pub fn forget_lines(&mut self) {
        self.items_mut().iter_mut().for_each(Value::forget_lines);
        for (key, inner) in self.entries_mut() {
            key.set_line(0);
            inner.forget_lines();
        }
    }

    /// Takes from `poorer` what this value leaves unknown. An empty map or list is known, and stays.
    pub fn fill_from(&mut self, poorer: &Value) {
        match (&mut *self, poorer) {
            (Value::Null, _) => *self = poorer.clone(),
            (Value::Map(entries), Value::Map(others)) if !entries.is_empty() => {
                let mut merged = entries.to_vec();
                for (key, other) in others.iter() {
                    match merged.iter_mut().find(|(name, _)| name == key) {
                        Some((_, own)) if !is_whole(key) || own.is_null() => own.fill_from(other),
                        Some(_) => {}
                        None => merged.push((key.clone(), other.clone())),
                    }
                }
                *entries = merged.into();
            }
            (Value::List(items), Value::List(_)) => {
                for item in Arc::make_mut(items) {
                    let other = item.get("name").str().map_or(&NULL, |name| poorer.named(name));
                    item.fill_from(other);
                }
            }
            _ => {}
        }
    }
}

/// Fields that mean something only as a whole: mixing two versions would invent a third.
fn is_whole(key: &str) -> bool {
    matches!(key, "labels" | "selector" | "nodeSelector" | "state" | "lastState" | "env" | "conditions")
        || key.ends_with("Probe")
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_none(),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Float(number) => serializer.serialize_f64(*number),
            Value::Str(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items.iter()),
            Value::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}
