//! One row of a table as it is built, and the ways of writing a field in a cell.
//!
//! The API leaves out what is empty or zero. A table, a description or a manifest leaves out much else, so there an
//! absent field is unknown, and is never shown as a zero.

use std::borrow::Cow;

use crate::commands::shown::Masker;
use crate::model::{Form, Object, Time, Value, format_age_as_kubectl};
use crate::snapshot::Snapshot;

pub const UNKNOWN: &str = "<unknown>";
pub const NONE: &str = "<none>";
pub const UNSET: &str = "<unset>";

pub struct Row<'a> {
    pub object: &'a Object,
    pub snapshot: &'a Snapshot<'a>,
    pub masker: &'a Masker,
    pub is_wide: bool,
    /// Each with its heading.
    pub cells: Vec<(Cow<'static, str>, String)>,
}

impl<'a> Row<'a> {
    pub fn new(object: &'a Object, snapshot: &'a Snapshot<'a>, masker: &'a Masker, is_wide: bool) -> Row<'a> {
        Row { object, snapshot, masker, is_wide, cells: Vec::new() }
    }

    /// Names are never masked.
    pub fn add_name(&mut self, heading: &'static str, name: String) {
        self.cells.push((heading.into(), name));
    }

    /// For an object that is known only from a table, what that printed takes the place of `cell`.
    pub fn add(&mut self, heading: impl Into<Cow<'static, str>>, cell: impl AsRef<str>) {
        let heading = heading.into();
        let cell = match self.object.printed().get("cells").get(&heading) {
            Value::Str(printed) if self.object.form <= Form::Describe => printed,
            _ => cell.as_ref(),
        };
        self.cells.push((heading, self.masker.text(cell)));
    }

    pub fn add_wide(&mut self, heading: &'static str, cell: impl AsRef<str>) {
        if self.is_wide {
            self.add(heading, cell);
        }
    }

    pub fn add_age(&mut self) {
        let printed = self.object.printed().get("age").int().map(format_age_as_kubectl);
        let created = self.object.created();
        self.add("AGE", printed.filter(|_| created.is_none()).unwrap_or_else(|| self.since(created)));
    }

    pub fn at(&self, path: &str) -> &'a Value {
        self.object.body.at(path)
    }

    /// What stands for a field that is absent.
    pub fn absent(&self, in_the_api: &'static str) -> String {
        if self.object.form == Form::Api { in_the_api } else { UNKNOWN }.to_owned()
    }

    pub fn field_or(&self, path: &str, in_the_api: &'static str) -> String {
        self.at(path).scalar().map_or_else(|| self.absent(in_the_api), String::from)
    }

    pub fn field(&self, path: &str) -> String {
        self.field_or(path, "")
    }

    pub fn count(&self, path: &str) -> String {
        self.field_or(path, "0")
    }

    /// `2/3`.
    pub fn fraction(&self, part: &str, whole: &str) -> String {
        format!("{}/{}", self.count(part), self.count(whole)).replace(UNKNOWN, "?")
    }

    /// How many items or keys there are at these paths together.
    pub fn length(&self, paths: &[&str]) -> String {
        match paths.iter().map(|path| self.at(path).items().len() + self.at(path).entries().len()).sum::<usize>() {
            0 => self.absent("0"),
            length => length.to_string(),
        }
    }

    pub fn or_none(&self, text: String) -> String {
        if text.is_empty() { self.absent(NONE) } else { text }
    }

    /// The time from then to the capture.
    pub fn since(&self, time: Option<Time>) -> String {
        self.snapshot.clock.since(time).map_or(UNKNOWN.to_owned(), format_age_as_kubectl)
    }
}

pub fn text(value: &Value) -> String {
    value.scalar().unwrap_or_default().into()
}

/// One field of each item, with commas between. An empty path stands for the item itself.
pub fn joined(list: &Value, path: &str) -> String {
    let fields =
        list.items().iter().filter_map(|item| if path.is_empty() { item.scalar() } else { item.at(path).scalar() });
    fields.collect::<Vec<_>>().join(",")
}

/// `a,b,c + 2 more...`.
pub fn first_few(all: &[String]) -> String {
    const SHOWN: usize = 3;
    match all.len().saturating_sub(SHOWN) {
        0 => all.join(","),
        more => format!("{} + {more} more...", all[..SHOWN].join(",")),
    }
}

/// A selector of either sort, as `-l` takes it: a plain map of labels, or one with `matchLabels` and `matchExpressions`.
pub fn selector(selector: &Value) -> String {
    let (labels, expressions) = (selector.get("matchLabels"), selector.get("matchExpressions"));
    let labels = if labels.is_null() && expressions.is_null() { selector } else { labels };
    let mut terms: Vec<(String, String)> =
        labels.entries().iter().map(|(key, value)| (key.to_string(), format!("{key}={}", text(value)))).collect();
    for expression in expressions.items() {
        let key = text(expression.get("key"));
        let mut values: Vec<String> = expression.get("values").items().iter().map(text).collect();
        values.sort();
        let term = match expression.get("operator").str().unwrap_or_default() {
            "Exists" => key.clone(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key} {} ({})", operator.to_lowercase(), values.join(",")),
        };
        terms.push((key, term));
    }
    terms.sort_by(|(a, _), (b, _)| a.cmp(b));
    terms.into_iter().map(|(_, term)| term).collect::<Vec<_>>().join(",")
}
