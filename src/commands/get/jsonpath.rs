//! kubectl's dialect of JSONPath. Its paths are rewritten as standard ones, and its templates are run here.

use serde_json::Value as Json;
use serde_json_path::JsonPath;

use crate::Error;

pub struct Path {
    path: JsonPath,
    /// It starts with `$`, so within a `range` it still means the whole document.
    is_absolute: bool,
}

impl Path {
    /// As in a template, or as loosely as `--sort-by` and custom columns allow: `{.a.b}`, `.a.b` or `a.b`.
    pub fn new(written: &str) -> Result<Path, Error> {
        let bare = written.trim().trim_start_matches('{').trim_end_matches('}').trim();
        match JsonPath::parse(&standard(bare)) {
            Ok(path) => Ok(Path { path, is_absolute: bare.starts_with('$') }),
            Err(_) => Err(Error::Usage(format!(
                "`{written}` is no JSONPath: write one as .spec.containers[0].image or .status.conditions[?(@.type==\"Ready\")].status"
            ))),
        }
    }

    pub fn find<'j>(&self, within: &'j Json) -> Vec<&'j Json> {
        self.path.query(within).all()
    }
}

/// kubectl lets a key hold dashes, slashes and escaped dots. The standard wants such a key in brackets.
fn standard(path: &str) -> String {
    let path = path.trim_start_matches(['$', '@']);
    let dotted = if path.starts_with(['.', '[']) { path.to_owned() } else { format!(".{path}") };
    let mut letters = dotted.chars().peekable();
    let (mut rewritten, mut quote) = (String::from("$"), None);
    while let Some(letter) = letters.next() {
        match (letter, quote) {
            ('\\', Some(_)) if letters.peek() == Some(&'.') => {}
            (_, Some(opening)) => {
                rewritten.push(letter);
                quote = (letter != opening).then_some(opening);
            }
            ('"' | '\'', None) => {
                rewritten.push(letter);
                quote = Some(letter);
            }
            // The point of a number in a filter.
            ('.', None) if rewritten.ends_with(char::is_numeric) => rewritten.push('.'),
            ('.', None) => {
                if letters.next_if_eq(&'.').is_some() {
                    rewritten.push_str("..");
                }
                let mut key = String::new();
                while let Some(next) = letters.next_if(|next| !".[]()=!<>, ".contains(*next)) {
                    key.extend(if next == '\\' { letters.next() } else { Some(next) });
                }
                match key.as_str() {
                    "" => {}
                    "*" => rewritten.push_str("[*]"),
                    _ => rewritten.push_str(&format!("[{}]", Json::from(key))),
                }
            }
            // `containers[]` is the first.
            ('[', None) if letters.peek() == Some(&']') => rewritten.push_str("[0"),
            _ => rewritten.push(letter),
        }
    }
    rewritten
}

/// A text as it is, and anything else as JSON.
pub fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

enum Part {
    Text(String),
    Values(Path),
    Range(Path, Template),
}

/// Text with `{.paths}`, `{"quoted text"}` and `{range .items[*]}…{end}`.
pub struct Template(Vec<Part>);

impl Template {
    pub fn new(mut text: &str) -> Result<Template, Error> {
        /// Each level may multiply the work.
        const DEEPEST: usize = 8;
        let wrong = |problem: &str| Error::Usage(format!("the JSONPath template {problem}"));
        let (mut parts, mut open_ranges) = (Vec::new(), Vec::new());
        while let Some((before, rest)) = text.split_once('{') {
            parts.push(Part::Text(before.to_owned()));
            let (action, after) = split_action(rest).ok_or_else(|| wrong("has a `{` that is never closed"))?;
            text = after;
            if let Some(path) = action.strip_prefix("range ") {
                open_ranges.push((Path::new(path)?, std::mem::take(&mut parts)));
                if open_ranges.len() > DEEPEST {
                    return Err(wrong(&format!("has more than {DEEPEST} ranges within each other")));
                }
            } else if action == "end" {
                let (path, outer) = open_ranges.pop().ok_or_else(|| wrong("has an `{end}` with no `{range}`"))?;
                let inner = std::mem::replace(&mut parts, outer);
                parts.push(Part::Range(path, Template(inner)));
            } else if action.starts_with(['"', '\'']) {
                let quoted = format!("\"{}\"", action.get(1..action.len() - 1).unwrap_or_default());
                let unquoted =
                    serde_json::from_str(&quoted).map_err(|_| wrong(&format!("has a bad text: {action}")))?;
                parts.push(Part::Text(unquoted));
            } else {
                parts.push(Part::Values(Path::new(action)?));
            }
        }
        parts.push(Part::Text(text.to_owned()));
        // kubectl forgives a missing `{end}`.
        while let Some((path, outer)) = open_ranges.pop() {
            let inner = std::mem::replace(&mut parts, outer);
            parts.push(Part::Range(path, Template(inner)));
        }
        Ok(Template(parts))
    }

    pub fn render(&self, root: &Json, current: &Json, out: &mut String) {
        for part in &self.0 {
            match part {
                Part::Text(text) => out.push_str(text),
                Part::Values(path) => {
                    let found = path.find(if path.is_absolute { root } else { current });
                    out.push_str(&found.into_iter().map(plain).collect::<Vec<_>>().join(" "));
                }
                Part::Range(path, inner) => {
                    for item in path.find(current) {
                        inner.render(root, item, out);
                    }
                }
            }
        }
    }
}

/// What stands before the `}` that lies outside any quotes, and what follows that.
fn split_action(text: &str) -> Option<(&str, &str)> {
    let (mut quote, mut is_escaped) = (None, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if is_escaped => {}
            '}' if quote.is_none() => return Some((text[..at].trim(), &text[at + 1..])),
            '"' | '\'' if quote.is_none() => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

#[test]
fn kubectls_own_forms_are_understood() {
    let list = serde_json::json!({"kind": "List", "items": [
        {"name": "a", "labels": {"x.io/tier-1": "web"}, "states": [{"type": "Ready", "load": 0.5}, {"type": "Old", "load": 2}]},
        {"name": "b", "labels": {}, "states": []}]});
    for (template, wanted) in [
        ("{.items[*].name}", "a b"),
        ("is {.items[-1:].name}!", "is b!"),
        (r"{.items[0].labels.x\.io/tier-1} {.items[].labels['x\.io/tier-1']}", "web web"),
        (r#"{.items[*].states[?(@.type=="Ready")].load} {..states[?(@.load>1.5)].type}"#, "0.5 Old"),
        (r#"{range .items[*]}{.name}{"\t}"}{$.kind}{'\n'}{end}"#, "a\t}List\nb\t}List\n"),
        ("{.items[1].labels}{.nothing}", "{}"),
    ] {
        let mut out = String::new();
        Template::new(template).unwrap().render(&list, &list, &mut out);
        assert_eq!(out, wanted, "{template}");
    }
    assert!(["{.a", "{end}", "{.a[}", "{\"}"].iter().all(|broken| Template::new(broken).is_err()));
}
