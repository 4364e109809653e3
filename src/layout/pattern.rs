//! Matches the end of a path against a pattern such as `pods/{pod}/*/{container}.log`.
//!
//! `{name}` and `*` stand for part of one path segment. A regex would do, but costs more than reading the file.

#[derive(Default)]
pub struct Captures<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Captures<'a> {
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }
}

pub struct Pattern {
    /// The last segment comes first.
    segments: Vec<&'static str>,
}

impl Pattern {
    pub fn new(pattern: &'static str) -> Pattern {
        Pattern { segments: pattern.rsplit('/').collect() }
    }

    /// The number of segments that it matches.
    pub fn depth(&self) -> usize {
        self.segments.len()
    }

    /// Matches a path from its start. A last segment of `**` stands for all that follows.
    pub fn captures_whole<'a>(&self, segments: &[&'a str]) -> Option<Captures<'a>> {
        let deeper = segments.len().checked_sub(self.depth())?;
        if deeper > 0 && self.segments[0] != "**" {
            return None;
        }
        self.captures(&segments[deeper..])
    }

    /// Matches the end of a path. `segments` are those of the path, last first.
    pub fn captures<'a>(&self, segments: &[&'a str]) -> Option<Captures<'a>> {
        let pairs = || self.segments.iter().zip(segments);
        let could_match = |(pattern, text): (&&str, &&str)| match (pattern.as_bytes(), text.as_bytes()) {
            ([b'{' | b'*', .., b'}' | b'*'] | [b'*'], _) => true,
            ([b'{' | b'*', .., last], text) => text.last() == Some(last),
            (pattern, text) => pattern.first() == text.first(),
        };
        if segments.len() < self.segments.len() || !pairs().all(could_match) {
            return None;
        }
        let mut captures = Captures::default();
        pairs().all(|(pattern, text)| matches(pattern, text, &mut captures)).then_some(captures)
    }
}

/// Wildcards take as much as they can. A name never holds `_`, which Kubernetes forbids and collectors rely on.
fn matches<'a>(pattern: &'static str, text: &'a str, captures: &mut Captures<'a>) -> bool {
    let Some(start) = pattern.bytes().position(|byte| byte == b'{' || byte == b'*') else { return pattern == text };
    let Some(text) = text.strip_prefix(&pattern[..start]).filter(|text| text.len() < 1024) else { return false };
    let (name, rest) = match pattern[start..].strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((name, rest)) => (Some(name), rest),
        None => (None, &pattern[start + 1..]),
    };
    let lengths = if name.is_some() { 1..=text.find('_').unwrap_or(text.len()) } else { 0..=text.len() };
    let next = rest.as_bytes().first();
    let length =
        lengths.rev().find(|length| text.as_bytes().get(*length) == next && matches(rest, &text[*length..], captures));
    captures.0.extend(name.zip(length.map(|length| &text[..length])));
    length.is_some()
}
