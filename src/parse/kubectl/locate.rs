//! Finds the line of each field of an object that was rebuilt from text, so that evidence can cite it.
//!
//! `describe` prints `restartCount` as `Restart Count:`, and keeps a field below its parent. So each key is looked for
//! by its letters, from its parent's line on. A key that is not found keeps no line, and its parent's is cited.

use crate::model::Value;

/// Lines after a parent within which its field is looked for. It bounds the cost in a very long description.
const REACH: usize = 400;

/// What `describe` calls the fields whose label is not their key.
const LABELS: [(&str, &str); 9] = [
    ("containerStatuses", "Containers"),
    ("initContainerStatuses", "InitContainers"),
    ("phase", "Status"),
    ("env", "Environment"),
    ("nodeName", "Node"),
    ("nodeSelector", "NodeSelectors"),
    ("storageClassName", "StorageClass"),
    ("serviceAccountName", "ServiceAccount"),
    ("ports", "Port"),
];

/// `text` starts at this line of its file.
pub fn assign_lines(body: &mut Value, text: &str, line: usize) {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches([' ', '\t', '-', '+', '"'])).collect();
    Text { lines, first: line }.assign(body, 0);
}

struct Text<'a> {
    lines: Vec<&'a str>,
    first: usize,
}

impl Text<'_> {
    fn find(&self, from: usize, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        (from..self.lines.len().min(from + REACH)).find(|index| is_wanted(self.lines[*index]))
    }

    fn find_label(&self, key: &str, from: usize) -> Option<usize> {
        let printed = LABELS.iter().find(|(known, _)| *known == key).map(|(_, label)| *label);
        let by_key = self.find(from, |line| has_label(line, key));
        by_key.or_else(|| self.find(from, |line| printed.is_some_and(|label| has_label(line, label))))
    }

    fn assign(&self, value: &mut Value, from: usize) {
        match value {
            Value::Map(_) => {
                for (key, inner) in value.entries_mut() {
                    // In `describe`, `Status:` is the phase, and the other fields of the status stand beside it.
                    let is_section = from == 0 && ["metadata", "spec", "status", "printed"].contains(&key.as_str());
                    let found = if is_section { None } else { self.find_label(key, from) };
                    if let Some(index) = found {
                        key.set_line(self.first + index);
                    }
                    self.assign(inner, found.unwrap_or(from));
                }
            }
            Value::List(_) => {
                let mut from = from;
                for item in value.items_mut() {
                    from = self.assign_item(item, from);
                }
            }
            _ => {}
        }
    }

    /// An item is a block under its name, a row that starts with its type, or fields with labels of their own.
    /// Returns where to look for the next one.
    fn assign_item(&self, item: &mut Value, from: usize) -> usize {
        let name = item.get("name").or(item.get("type")).str().unwrap_or_default();
        let starts_with_name = |line: &str| line.strip_prefix(name).is_some_and(|rest| rest.starts_with([':', ' ']));
        let Some(index) = self.find(from, starts_with_name).filter(|_| !name.is_empty()) else {
            self.assign(item, from);
            return item.last_line().map_or(from, |line| line + 1 - self.first);
        };
        let is_block = self.lines[index].trim_end().ends_with(':');
        if is_block {
            self.assign(item, index);
        }
        for (key, _) in item.entries_mut().iter_mut().filter(|(key, _)| !is_block || key == "name") {
            key.set_line(self.first + index);
        }
        from
    }
}

/// Whether a line starts with this key and a colon, whatever its case and spacing.
fn has_label(line: &str, key: &str) -> bool {
    let mut letters = line.bytes().filter(|byte| !matches!(byte, b' ' | b'-' | b'"'));
    key.bytes().all(|wanted| letters.next().is_some_and(|letter| letter.eq_ignore_ascii_case(&wanted)))
        && letters.next() == Some(b':')
}

#[test]
fn a_field_is_found_below_its_own_container() {
    let text =
        "Name: web\nContainers:\n  a:\n    Restart Count: 0\n  b:\n    Restart Count: 4\nConditions:\n  Ready  False\n";
    let mut body = crate::parse::project(
        &serde_json::json!({"status": {"conditions": [{"type": "Ready", "status": "False"}],
            "containerStatuses": [{"name": "a", "restartCount": 0}, {"name": "b", "restartCount": 4}]}}),
        &crate::parse::WHOLE,
    );
    assign_lines(&mut body, text, 11);
    assert_eq!(body.line_of(body.at("status.containerStatuses").named("b").get("restartCount")), Some(16));
    assert_eq!(body.line_of(body.at("status.conditions").items()[0].get("status")), Some(18));
}
