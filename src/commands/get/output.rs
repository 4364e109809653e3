//! The forms in which `get` writes objects, other than its table.

use std::cmp::Ordering;
use std::str::FromStr;

use serde_json::{Value as Json, json};

use super::jsonpath::{Path, Template, plain};
use crate::Error;
use crate::model::{Text, Value, quantity};

pub enum Output {
    Table,
    Wide,
    Name,
    Yaml,
    Json,
    JsonPath(Template),
    /// Each column's heading and path.
    Columns(Vec<(String, Path)>),
}

impl FromStr for Output {
    type Err = Error;

    fn from_str(text: &str) -> Result<Output, Error> {
        let (name, argument) = text.split_once('=').unwrap_or((text, ""));
        match (name.to_ascii_lowercase().as_str(), argument) {
            ("", "") => Ok(Output::Table),
            ("wide", "") => Ok(Output::Wide),
            ("name", "") => Ok(Output::Name),
            ("yaml", "") => Ok(Output::Yaml),
            ("json", "") => Ok(Output::Json),
            ("jsonpath", template) if !template.is_empty() => Ok(Output::JsonPath(Template::new(template)?)),
            ("custom-columns", list) if !list.is_empty() => {
                let mut columns = Vec::new();
                for column in list.split(',') {
                    let wrong =
                        || Error::Usage(format!("`{column}` is no custom column: write one as NODE:.spec.nodeName"));
                    let (heading, path) = column.split_once(':').ok_or_else(wrong)?;
                    columns.push((Text::name(heading).to_string(), Path::new(path)?));
                }
                Ok(Output::Columns(columns))
            }
            _ => Err(Error::Usage(format!(
                "`{text}` is no output format: give wide, name, yaml, json, jsonpath=TEMPLATE or custom-columns=NAME:PATH,..."
            ))),
        }
    }
}

impl Output {
    /// Whether it may show any field.
    pub fn shows_fields(&self) -> bool {
        !matches!(self, Output::Table | Output::Wide | Output::Name)
    }
}

/// One object by itself if that was asked for by name, and otherwise a list.
pub fn document(mut objects: Vec<Json>, is_one: bool) -> Json {
    if is_one && objects.len() == 1 {
        return objects.remove(0);
    }
    let mut list = json!({"apiVersion": "v1", "kind": "List", "metadata": {"resourceVersion": ""}});
    list["items"] = objects.into();
    list
}

/// As kubectl writes it, with four spaces.
pub fn json(document: &Json) -> String {
    let mut text = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(b"    ");
    serde::Serialize::serialize(document, &mut serde_json::Serializer::with_formatter(&mut text, formatter))
        .expect("it writes JSON to memory");
    String::from_utf8_lossy(&text).into_owned() + "\n"
}

pub fn yaml(document: &Json) -> String {
    serde_yaml::to_string(document).expect("any JSON is YAML")
}

pub fn custom_row(columns: &[(String, Path)], object: &Json) -> Vec<String> {
    let mut cells = Vec::new();
    for (_, path) in columns {
        let found: Vec<String> = path.find(object).into_iter().map(plain).collect();
        cells.push(if found.is_empty() { "<none>".to_owned() } else { Text::name(&found.join(",")).to_string() });
    }
    cells
}

/// What `--sort-by` compares. Objects that lack the field come first.
#[derive(PartialEq, PartialOrd)]
pub enum SortKey {
    Absent,
    /// A number, or a quantity such as `10Gi`.
    Amount(f64),
    Text(String),
}

impl SortKey {
    pub fn of(path: &Path, object: &Json) -> SortKey {
        let Some(found) = path.find(object).into_iter().find(|found| !found.is_null()) else { return SortKey::Absent };
        let text = plain(found);
        let amount = quantity::parse(&Value::Str(text.as_str().into())).filter(|amount| amount.is_finite());
        amount.map_or(SortKey::Text(text), SortKey::Amount)
    }

    pub fn order(&self, other: &SortKey) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

#[test]
fn quantities_sort_by_their_amount() {
    let key = |size: Json| SortKey::of(&Path::new(".size").unwrap(), &json!({"size": size}));
    assert!(key(Json::Null) < key("900Mi".into()) && key("900Mi".into()) < key("1Gi".into()));
    assert!(key(9.into()) < key(10.into()));
}
