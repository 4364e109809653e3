//! `-l` and `--field-selector`, as kubectl writes them.
//!
//! Both compare with what would be shown and not with what is stored, or a secret could be guessed at through them.

use serde_json::{Value as Json, json};

use super::shown::Masker;
use crate::Error;
use crate::model::{Object, selector};
use crate::parse::{WHOLE, project};

/// Parts at the commas that stand outside brackets.
fn terms(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_a_parting = move |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    text.split(is_a_parting).map(str::trim).filter(|term| !term.is_empty())
}

/// One term of a label selector, as the API writes it in `matchExpressions`.
fn requirement(term: &str) -> Option<Json> {
    let is_a_word = |word: &str| word.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    let written = |key: &str, operator: &str, values: Vec<&str>| {
        let is_valid = !key.is_empty() && is_a_word(key) && values.iter().all(|value| is_a_word(value));
        is_valid.then(|| json!({"key": key, "operator": operator, "values": values}))
    };
    if let Some((before, list)) = term.split_once('(') {
        let values = list.strip_suffix(')')?.split(',').map(str::trim).collect();
        return match before.split_whitespace().collect::<Vec<_>>()[..] {
            [key, "in"] => written(key, "In", values),
            [key, "notin"] => written(key, "NotIn", values),
            _ => None,
        };
    }
    for (sign, operator) in [("!=", "NotIn"), ("==", "In"), ("=", "In"), (">", "Gt"), ("<", "Lt")] {
        if let Some((key, value)) = term.split_once(sign) {
            return written(key.trim(), operator, vec![value.trim()]);
        }
    }
    match term.strip_prefix('!') {
        Some(key) => written(key.trim(), "DoesNotExist", Vec::new()),
        None => written(term, "Exists", Vec::new()),
    }
}

struct FieldTerm {
    path: String,
    is_negated: bool,
    value: String,
}

#[derive(Default)]
pub struct Selection {
    /// A selector in the API's form; `None` if labels do not matter.
    labels: Option<crate::model::Value>,
    fields: Vec<FieldTerm>,
}

impl Selection {
    pub fn new(labels: Option<&str>, fields: Option<&str>) -> Result<Selection, Error> {
        let mut selection = Selection::default();
        let mut requirements = Vec::new();
        for term in terms(labels.unwrap_or_default()) {
            let wrong =
                || format!("`{term}` is no label selector: write app=web, app!=web, 'app in (a,b)', app or '!app'");
            requirements.push(requirement(term).ok_or_else(|| Error::Usage(wrong()))?);
        }
        if !requirements.is_empty() {
            selection.labels = Some(project(&json!({"matchExpressions": requirements}), &WHOLE));
        }
        for term in terms(fields.unwrap_or_default()) {
            let wrong =
                || format!("`{term}` is no field selector: write spec.nodeName=worker-1 or status.phase!=Running");
            let (path, value) = term.split_once('=').ok_or_else(|| Error::Usage(wrong()))?;
            selection.fields.push(FieldTerm {
                path: path.trim_end_matches('!').trim().trim_start_matches('.').to_owned(),
                is_negated: path.ends_with('!'),
                value: value.trim_start_matches('=').trim().to_owned(),
            });
        }
        Ok(selection)
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_none() && self.fields.is_empty()
    }

    /// The fields that it looks at.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|term| term.path.as_str())
    }

    pub fn admits(&self, object: &Object, masker: &Masker) -> bool {
        if let Some(wanted) = &self.labels
            && !selector::selects(wanted, &project(&masker.field(object, "metadata.labels"), &WHOLE))
        {
            return false;
        }
        self.fields.iter().all(|term| {
            let is_equal = match masker.field(object, &term.path) {
                Json::String(text) => text == term.value,
                // The API leaves out what is empty, false or zero.
                Json::Null => ["", "false", "0"].contains(&term.value.as_str()),
                other => term.value.parse::<Json>().is_ok_and(|wanted| wanted == other),
            };
            is_equal != term.is_negated
        })
    }
}

#[test]
fn each_form_of_a_label_selector_is_read() {
    let labels = project(&json!({"app": "web", "rank": "3", "edge": ""}), &WHOLE);
    let selects = |text| selector::selects(&Selection::new(Some(text), None).unwrap().labels.unwrap(), &labels);
    for text in ["app=web", "app == web, rank>2", "app in (db, web),!tier", "tier!=x", "edge=", "edge", "a notin (b)"] {
        assert!(selects(text), "{text}");
    }
    for text in ["app=db", "tier", "!app", "app notin (web)", "app="] {
        assert!(!selects(text), "{text}");
    }
    assert!(Selection::new(Some("app: web"), None).is_err());
}
