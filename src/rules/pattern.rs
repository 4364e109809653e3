//! A rule's `match`, or a step of its `sequence`, ready to run.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::Input;
use regex_automata::util::primitives::NonMaxUsize;

use super::lazy::Lazy;
use super::literals::{self, SHORTEST};
use super::source::TextSource;
use super::spec::Match;
use crate::parse::record;

pub struct Pattern {
    pub spec: Match,
    pub sources: Vec<TextSource>,
    /// One of these is in every match, within one line.
    pub literals: Option<Vec<String>>,
    regex: Lazy,
    unless: Lazy,
    /// The index and the name of each named group.
    captures: OnceLock<Vec<(usize, String)>>,
}

/// Where a match and its groups lie. One is used for many searches, since it allocates.
#[derive(Default)]
pub struct Groups(Vec<Option<NonMaxUsize>>);

impl Groups {
    /// Group 0 is the whole match.
    pub fn get(&self, index: usize) -> Option<Range<usize>> {
        Some((*self.0.get(2 * index)?)?.get()..(*self.0.get(2 * index + 1)?)?.get())
    }

    /// Adds the text of these groups to a key that tells one set of captures from another.
    pub fn add_to_key(&self, key: &mut Vec<u8>, text: &[u8], indexes: impl Iterator<Item = usize>) {
        /// Two captures that agree on this many bytes are one.
        const LONGEST: usize = 2000;
        for index in indexes {
            if let Some(span) = self.get(index) {
                key.extend_from_slice(&text[span.start..span.end.min(span.start + LONGEST)]);
            }
            key.push(0);
        }
    }
}

impl Pattern {
    /// Nothing is checked or compiled yet. That is enough for a built-in rule, whose literals were found by the build.
    pub fn new(spec: Match, literals: Option<Vec<String>>) -> Pattern {
        let sources = spec.sources.iter().filter_map(|name| TextSource::parse(name).ok()).collect();
        let (regex, unless, captures) = Default::default();
        let mut pattern = Pattern { spec, sources, literals: None, regex, unless, captures };
        pattern.set_literals(literals);
        pattern
    }

    /// In a log, the runtime's prefix stands between the lines of a record, so a literal is looked for within one.
    fn set_literals(&mut self, mut literals: Option<Vec<String>>) {
        if self.reads(TextSource::Record) {
            let longest_line = |literal: &String| {
                let line = literal.split('\n').max_by_key(|line| line.len())?;
                (line.len() >= SHORTEST).then(|| line.to_owned())
            };
            literals = literals.and_then(|literals| literals.iter().map(longest_line).collect());
        }
        self.literals = literals;
    }

    /// Works out the literals. An error is the key that is wrong, and what is wrong with it.
    pub fn validate(&mut self) -> Result<(), (&'static str, String)> {
        for name in self.spec.sources.iter().map(String::as_str).chain(self.spec.sources.is_empty().then_some("")) {
            TextSource::parse(name).map_err(|problem| ("in", problem))?;
        }
        if self.reads(TextSource::Record) && self.sources.iter().any(|source| matches!(source, TextSource::Log(_))) {
            return Err(("in", "a record holds its lines, so name `record` or `log`, not both".into()));
        }
        let parsed = literals::parse(&self.spec.regex).map_err(|error| ("regex", error.to_string()))?;
        self.set_literals(literals::required(&parsed));
        // Only a counted repetition can make a regex that parses too large to compile.
        if self.spec.regex.contains('{') {
            self.regex = Lazy::checked(&self.spec.regex).map_err(|error| ("regex", error))?;
        }
        if let Some(unless) = &self.spec.unless {
            self.unless = Lazy::checked(unless).map_err(|error| ("unless", error))?;
        }
        Ok(())
    }

    pub fn reads(&self, source: TextSource) -> bool {
        self.sources.contains(&source)
    }

    pub fn reads_logs(&self) -> bool {
        self.sources.iter().any(|source| source.logs().is_some())
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        self.regex.for_search(&self.spec.regex).is_some_and(|regex| regex.is_match(text)) && !self.rejects(text)
    }

    /// As `is_match`, but it also finds the named groups.
    pub fn is_match_with(&self, text: &[u8], groups: &mut Groups) -> bool {
        if self.named_groups().is_empty() {
            return self.is_match(text);
        }
        self.locate(text, groups) && !self.rejects(text)
    }

    fn rejects(&self, text: &[u8]) -> bool {
        if let Some(unless) = &self.spec.unless
            && self.unless.for_search(unless).is_some_and(|regex| regex.is_match(text))
        {
            return true;
        }
        let Some(least) = self.spec.level else { return false };
        record::declared_level(&String::from_utf8_lossy(text)).is_some_and(|level| level < least)
    }

    /// Finds the match and its named groups, whatever `unless` and `level` say.
    pub fn locate(&self, text: &[u8], groups: &mut Groups) -> bool {
        // Groups are slow to find, so none is asked for beyond the last that has a name.
        let last = self.named_groups().last().map_or(0, |(index, _)| *index);
        groups.0.clear();
        groups.0.resize(2 * (last + 1), None);
        let regex = self.regex.for_search(&self.spec.regex);
        regex.is_some_and(|regex| regex.search_slots(&Input::new(text), &mut groups.0).is_some())
    }

    /// The index and the name of each.
    pub fn named_groups(&self) -> &[(usize, String)] {
        self.captures.get_or_init(|| {
            let may_have_any = self.spec.regex.contains("?P<") || self.spec.regex.contains("?<");
            let Some(regex) = may_have_any.then(|| self.regex.get(&self.spec.regex)).flatten() else {
                return Vec::new();
            };
            regex.group_info().all_names().filter_map(|(_, index, name)| Some((index, name?.to_owned()))).collect()
        })
    }

    pub fn capture_names(&self) -> impl Iterator<Item = &str> {
        self.named_groups().iter().map(|(_, name)| name.as_str())
    }

    pub fn capture_indexes(&self) -> impl Iterator<Item = usize> {
        self.named_groups().iter().map(|(index, _)| *index)
    }
}
