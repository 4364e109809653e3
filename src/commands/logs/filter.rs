//! Which lines are wanted.

use regex::bytes::{Regex, RegexBuilder};

use super::lines::Line;
use super::moment::Moment;
use crate::Error;
use crate::model::Text;
use crate::parse::record::Level;
use crate::rules::literals;

/// A regex is tried on lines as they are shown. On the stored lines, it could be used to spell out a secret.
pub struct Pattern {
    regex: Regex,
    /// Text that every match holds. Masking adds only asterisks, so a stored line without it need not be masked at all.
    required: Option<Regex>,
}

impl Pattern {
    pub fn new(pattern: &str) -> Result<Pattern, Error> {
        let regex = RegexBuilder::new(pattern).unicode(literals::is_unicode(pattern)).build();
        let regex = regex.map_err(|error| Error::Usage(format!("--grep is no regex: {error}")))?;
        let texts = literals::parse(pattern).ok().and_then(|parsed| literals::required_of_any_length(&parsed));
        let texts = texts.filter(|texts| texts.iter().all(|text| text.is_ascii() && !text.contains('*')));
        let any = texts.map(|texts| texts.iter().map(|text| regex::escape(text)).collect::<Vec<_>>().join("|"));
        Ok(Pattern { regex, required: any.and_then(|any| Regex::new(&format!("(?i-u){any}")).ok()) })
    }

    pub fn could_match(&self, stored: impl AsRef<[u8]>) -> bool {
        self.required.as_ref().is_none_or(|required| required.is_match(stored.as_ref()))
    }

    pub fn matches(&self, shown: &str) -> bool {
        self.regex.is_match(shown.as_bytes())
    }
}

pub struct Filter<'q> {
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    /// Of a journal, only this node's lines.
    pub node: Option<Text>,
    pub level: Option<Level>,
    pub pattern: Option<&'q Pattern>,
    /// A match brings its whole record along.
    pub keeps_records: bool,
}

impl Filter<'_> {
    /// Whether the lines that pass may lie far apart.
    pub fn is_a_search(&self) -> bool {
        self.pattern.is_some() || self.level.is_some()
    }

    pub fn is_in_time(&self, line: &Line) -> bool {
        match line.time {
            Some(time) => self.since.is_none_or(|since| time >= since) && self.until.is_none_or(|until| time <= until),
            None => self.since.is_none() && self.until.is_none(),
        }
    }

    /// A quick look, which turns most passages away before they are masked.
    pub fn could_pass(&self, passage: &[Line]) -> bool {
        passage.iter().any(|line| self.is_in_time(line))
            && self.pattern.is_none_or(|pattern| passage.iter().any(|line| pattern.could_match(line.message)))
    }
}
