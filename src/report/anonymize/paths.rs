//! The paths of the inputs, which tell of the user's machine and often name the customer.

use std::borrow::Cow;

use crate::mask::words::is_among;
use crate::model::Text;

/// The endings of files that are read as they are. Such a file's name says what it holds, and is kept.
const TEXT_FILES: &str = "yaml yml json txt log out md csv diff patch";

/// Each input with its stand-in, the longest first.
pub struct Paths(Vec<(Text, String)>);

fn is_text_file(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, TEXT_FILES))
}

impl Paths {
    pub fn new(inputs: &[Text]) -> Paths {
        let mut paths = Vec::new();
        let mut places: Vec<&str> = Vec::new();
        for input in inputs.iter().filter(|input| **input != "stdin" && input.contains(char::is_alphanumeric)) {
            let (place, file) = match input.rfind('/') {
                Some(slash) if is_text_file(input) => input.split_at(slash),
                None if is_text_file(input) => continue,
                _ => (input.as_str(), ""),
            };
            let number = places.iter().position(|known| *known == place).unwrap_or(places.len());
            if number == places.len() {
                places.push(place);
            }
            paths.push((input.clone(), format!("input-{}{file}", number + 1)));
        }
        paths.sort_by_key(|(input, _)| std::cmp::Reverse(input.len()));
        Paths(paths)
    }

    /// `field` is the one that holds the text, and is empty for an item of `inputs`.
    pub fn replace<'t>(&self, field: &str, text: &'t str) -> Cow<'t, str> {
        let is_path = field.is_empty() || field == "file";
        let mut text = Cow::from(text);
        for (input, stand_in) in &self.0 {
            if !text.contains(input.as_str()) {
                continue;
            }
            let (mut replaced, mut from) = (String::new(), 0);
            for (start, _) in text.match_indices(input.as_str()) {
                let end = start + input.len();
                if is_input(input, &text[..start], &text[end..], is_path && start == 0) {
                    replaced.push_str(&text[from..start]);
                    replaced.push_str(stand_in);
                    from = end;
                }
            }
            text = (replaced + &text[from..]).into();
        }
        text
    }
}

/// Whether the input's path, found between these texts, means the input. A folder may be named like a namespace.
fn is_input(input: &str, before: &str, after: &str, opens_path: bool) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    if before.ends_with(is_in_name) || before.ends_with(['/', '.']) || after.starts_with(is_in_name) {
        return false;
    }
    if opens_path && (after.is_empty() || after.starts_with(['/', '!'])) {
        return true;
    }
    let rest = after.split([' ', ':', ',', ')', '\n']).next().unwrap_or_default();
    let is_unmistakable = input.starts_with('/') && input.matches('/').count() > 1 || input.contains('.');
    is_unmistakable || rest.starts_with('!') || rest.starts_with('/') && is_text_file(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_still_starts_with_its_input() {
        let paths = Paths::new(&["/home/ann/acme.tgz".into(), "/home/ann/pods.yaml".into()]);
        assert_eq!(paths.replace("", "/home/ann/acme.tgz"), "input-1");
        assert_eq!(paths.replace("file", "/home/ann/acme.tgz!a/b.log"), "input-1!a/b.log");
        assert_eq!(paths.replace("reason", "see /home/ann/pods.yaml:3"), "see input-2/pods.yaml:3");
    }

    #[test]
    fn a_namespace_that_is_named_like_the_folder_stays() {
        let paths = Paths::new(&["shop".into()]);
        assert_eq!(paths.replace("file", "shop/namespaces/shop/a.log"), "input-1/namespaces/shop/a.log");
        assert_eq!(paths.replace("title", "shop/web-0 in shop/pods.yaml"), "shop/web-0 in input-1/pods.yaml");
        assert_eq!(paths.replace("namespace", "shop"), "shop");
    }
}
