//! Runs many regexes over text at once: literals find the candidates, and the rule's own regex confirms each.

mod errors;
mod excerpt;
mod log;
mod matches;
mod quote;
mod steps;
mod tail;
mod tally;

use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memrchr};
use regex_automata::{Input, meta::Regex};
use regex_syntax::hir::Hir;

pub use errors::{LATEST, Shape, digest_of};
pub use excerpt::Excerpt;
pub use log::{Log, LogScan, Window};
pub use quote::{Quoted, quote};
pub use steps::Batch;
pub use tally::{Cutoff, Hit, Located, Tally};

use crate::input::Spool;
use crate::rules::{Pattern, Prefilter, RuleSet, TextSource, literals};

/// Up to this many rules with no literal may each get a pass of their own.
const OWN_PASSES: usize = 6;
/// More than that share passes, as many as keep the automaton small.
const SHARED_PASS: usize = 100;

/// A rule's `match`, or one step of its `sequence`.
#[derive(Clone, Copy)]
pub struct Sought<'r> {
    /// A position in the rule set.
    pub rule: usize,
    pub step: Option<usize>,
    pub pattern: &'r Pattern,
}

pub struct Scanner<'r> {
    pub rules: &'r RuleSet,
    /// What the ids of candidates are positions in.
    pub sought: Vec<Sought<'r>>,
    prefilter: Prefilter,
    /// For the patterns with no literal: what finds their candidates, or `None` if every line is one.
    passes: Vec<(Option<Regex>, Vec<usize>)>,
    /// Holds the lines that match steps.
    spool: Arc<Spool>,
}

impl<'r> Scanner<'r> {
    pub fn of_logs(rules: &'r RuleSet) -> Scanner<'r> {
        Scanner::new(rules, |sought| sought.pattern.reads_logs())
    }

    pub fn new(rules: &'r RuleSet, wanted: impl Fn(&Sought) -> bool) -> Scanner<'r> {
        let mut sought = Vec::new();
        for (position, rule) in rules.all().iter().enumerate().filter(|(_, rule)| !rule.is_harmless()) {
            for (step, pattern) in rule.patterns().iter().enumerate() {
                sought.push(Sought { rule: position, step: rule.sequence().map(|_| step), pattern });
            }
        }
        sought.retain(wanted);
        let literals_of = |id: usize| sought[id].pattern.literals.iter().flatten().map(move |it| (it.as_str(), id));
        let prefilter = Prefilter::new((0..sought.len()).flat_map(literals_of));
        // A match in a record may span lines, so no search within lines finds it.
        let (of_records, bare): (Vec<usize>, Vec<usize>) = (0..sought.len())
            .filter(|id| sought[*id].pattern.literals.is_none())
            .partition(|id| sought[*id].pattern.reads(TextSource::Record));
        let pass = |ids: &[usize]| {
            let relaxed = |id: &usize| Some(literals::relaxed(&literals::parse(&sought[*id].pattern.spec.regex).ok()?));
            let any = ids.iter().map(relaxed).collect::<Option<Vec<_>>>().map(Hir::alternation);
            let mut builder = Regex::builder();
            builder.configure(Regex::config().utf8_empty(false));
            (any.and_then(|any| builder.build_from_hir(&any).ok()), ids.to_vec())
        };
        // A pass of its own pays only where the engine has some short text to search for.
        let (mut passes, slow): (Vec<_>, Vec<_>) = bare
            .chunks(1)
            .take(OWN_PASSES)
            .map(pass)
            .partition(|(regex, _)| regex.as_ref().is_none_or(Regex::is_accelerated));
        let shared: Vec<usize> =
            slow.into_iter().flat_map(|(_, ids)| ids).chain(bare.into_iter().skip(OWN_PASSES)).collect();
        passes.extend(shared.chunks(SHARED_PASS).map(pass));
        if !of_records.is_empty() {
            passes.push((None, of_records));
        }
        Scanner { rules, sought, prefilter, passes, spool: Arc::default() }
    }

    /// Calls back, in order, with each line and the ids of the patterns that might match it.
    pub fn candidates(&self, text: &[u8], mut each: impl FnMut(Range<usize>, &[usize])) {
        let line_end = |at: usize| memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
        let mut found = Vec::new();
        self.prefilter.find(text, &mut found);
        for (pass, (regex, _)) in self.passes.iter().enumerate() {
            let mut from = 0;
            while from < text.len()
                && let Some(at) = regex
                    .as_ref()
                    .map_or(Some(from), |regex| regex.find(Input::new(text).range(from..)).map(|found| found.start()))
            {
                found.extend((at < text.len()).then_some((at, self.sought.len() + pass)));
                from = line_end(at) + 1;
            }
        }
        if !self.passes.is_empty() {
            found.sort();
        }
        let (mut rest, mut ids) = (&found[..], Vec::new());
        while let Some(&(at, _)) = rest.first() {
            let line = memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1)..line_end(at);
            let (here, later) = rest.split_at(rest.iter().position(|(at, _)| *at > line.end).unwrap_or(rest.len()));
            ids.clear();
            for (_, id) in here {
                ids.extend(
                    id.checked_sub(self.sought.len()).map_or(std::slice::from_ref(id), |pass| &self.passes[pass].1),
                );
            }
            ids.sort_unstable();
            ids.dedup();
            each(line, &ids);
            rest = later;
        }
    }
}
