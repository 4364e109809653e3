//! One side of a unified diff of an object's YAML, as far as the hunks show it.
//!
//! A hunk may start deep inside a field whose parents it does not show. Such lines are put where the schema allows only
//! one place, and otherwise under `unseen` in their section, where rules still find their messages.

use serde_json::{Map, Value as Json, json};

use crate::model::{Form, Limits};
use crate::parse::lines::{filled_lines, indent};
use crate::parse::schema::{self, Holds};
use crate::parse::{Reader, WHOLE, yaml};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    Old,
    #[default]
    New,
}

pub const PATCH_NOTE: &str = "only what the hunks of this diff show was analysed";

const SECTIONS: [(&str, &str); 3] = [("metadata", "Metadata"), ("spec", "Spec"), ("status", "Status")];

pub fn is_patch(text: &str) -> bool {
    let mut lines = filled_lines(text);
    ["--- ", "+++ ", "@@ -"]
        .iter()
        .all(|opening| text.starts_with("--- ") && lines.next().is_some_and(|line| line.text.starts_with(opening)))
}

pub fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    let hidden = if reader.context.side == Side::New { '-' } else { '+' };
    let (mut hunks, mut length) = (Vec::<Vec<&str>>::new(), 0);
    for row in filled_lines(text) {
        match (row.text.chars().next(), hunks.last_mut()) {
            (Some('@'), _) => hunks.push(Vec::new()),
            (_, None) => {}
            _ if is_patch(&text[row.start..]) => break,
            (Some(mark @ (' ' | '+' | '-')), Some(hunk)) => {
                hunk.extend((mark != hidden && row.text.len() > 1).then(|| &row.text[1..]))
            }
            (Some('\\'), _) => {}
            _ => break,
        }
        length = row.end;
    }
    let mut object = Partial { body: json!({}), section: 0, limits: reader.context.limits };
    hunks.iter().for_each(|hunk| object.add(hunk));
    if object.body["kind"].is_null() {
        let template = !object.body["spec"]["template"].is_null() || !object.body["spec"]["replicas"].is_null();
        object.body["kind"] = json!(if template { "Object" } else { "Pod" });
    }
    if hunks.iter().any(|hunk| !hunk.is_empty()) {
        reader.note(PATCH_NOTE.to_owned());
        reader.built(None, &object.body, Form::Api, &text[..length], line);
    }
    length
}

struct Partial<'a> {
    body: Json,
    /// An index into `SECTIONS`: where the last line lay.
    section: usize,
    limits: &'a Limits,
}

impl Partial<'_> {
    /// Takes the hunk run by run: each ends where a line lies further left, or a list gives way to a key.
    fn add(&mut self, mut lines: &[&str]) {
        let mut runs = Vec::new();
        while let Some(first) = lines.first() {
            let is_item = |line: &str| line.trim_start().starts_with("- ");
            let ends = |line: &&str| {
                indent(line) < indent(first)
                    || indent(line) == indent(first)
                        && (indent(line) == 0 && !is_item(line) || is_item(line) != is_item(first) && is_item(first))
            };
            let (run, rest) = lines.split_at(1 + lines[1..].iter().position(ends).unwrap_or(lines.len() - 1));
            runs.extend(self.parse(run).map(|value| (indent(first), value)));
            lines = rest;
        }
        // The hunk may have passed over the line that opens a section.
        let key = runs
            .iter()
            .find(|(indent, value)| *indent == 2 && value.is_object())
            .and_then(|(_, value)| value.as_object()?.keys().next());
        let by_key = key.and_then(|key| {
            (self.section..SECTIONS.len()).find(|section| schema::has_field(SECTIONS[*section].1, key))
        });
        let deep = runs.first().is_some_and(|(indent, _)| *indent > 0);
        self.section = by_key.filter(|_| deep).unwrap_or(self.section);
        runs.into_iter().for_each(|(indent, value)| self.place(indent, value));
    }

    /// A run may start or end in the middle of a folded message.
    fn parse(&self, run: &[&str]) -> Option<Json> {
        let mut lengths = (run.len().saturating_sub(8).max(1)..=run.len()).rev();
        let value = lengths.find_map(|length| yaml::value(&run[..length].join("\n"), 1, &WHOLE, self.limits).ok())?;
        Some(json!(value)).filter(|value| value.is_object() || value.is_array())
    }

    fn place(&mut self, indent: usize, value: Json) {
        let (name, of) = SECTIONS[self.section];
        let addition = match value {
            Json::Object(fields) if indent == 0 => {
                self.section =
                    SECTIONS.iter().rposition(|(name, _)| fields.contains_key(*name)).unwrap_or(self.section);
                Json::Object(fields)
            }
            Json::Object(_) if indent == 2 => json!({name: value}),
            _ => match Some(&value).filter(|_| indent == 2).and_then(|items| only_list_for(of, items)) {
                Some(list) => json!({name: {list: value}}),
                // Deep metadata is labels, annotations or managedFields, and there is no telling which.
                None if value.to_string().contains("\"f:") => return,
                None => json!({name: {"unseen": [value]}}),
            },
        };
        merge(&mut self.body, addition);
    }
}

/// The list of this type whose items may have the keys of the first of these, with app containers before the others.
fn only_list_for(type_name: &str, items: &Json) -> Option<&'static str> {
    let keys: &Map<_, _> = items.get(0)?.as_object()?;
    let fits = |field: &&schema::Field| matches!(field.holds, Holds::List(of) if keys.keys().all(|key| schema::field(of, key).is_some()));
    let mut lists = schema::fields(schema::id(type_name)).iter().filter(fits);
    lists.next().filter(|first| lists.all(|other| other.holds == first.holds)).map(|field| field.name)
}

fn merge(into: &mut Json, addition: Json) {
    match (into, addition) {
        (Json::Object(fields), Json::Object(more)) => {
            more.into_iter().for_each(|(key, value)| merge(fields.entry(key).or_insert(Json::Null), value))
        }
        (Json::Array(items), Json::Array(more)) => items.extend(more),
        (into, addition) => *into = addition,
    }
}
