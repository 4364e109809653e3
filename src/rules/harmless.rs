//! The rules that call a message harmless. Few messages are asked about, so they are not part of the scan.

use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::{Pattern, Rule, TextSource};

#[derive(Default)]
pub struct Harmless {
    patterns: Vec<Pattern>,
    /// Finds every pattern's literals. With it comes the position of the pattern of each.
    literals: OnceLock<(AhoCorasick, Vec<usize>)>,
}

impl Harmless {
    /// It outlives its rule set, as a part of each cluster that is read with that.
    pub(super) fn among(rules: &[Rule]) -> Harmless {
        let harmless = rules.iter().filter(|rule| rule.is_harmless()).filter_map(Rule::pattern);
        Harmless {
            patterns: harmless.map(|pattern| Pattern::new(pattern.spec.clone(), pattern.literals.clone())).collect(),
            literals: OnceLock::new(),
        }
    }

    /// Which logs a rule names makes no difference here.
    pub fn covers(&self, source: TextSource, message: &str) -> bool {
        let (finder, owners) = self.literals.get_or_init(|| self.index());
        let by_literal = finder.find_overlapping_iter(message).map(|found| &self.patterns[owners[found.pattern()]]);
        let mut candidates = by_literal.chain(self.patterns.iter().filter(|pattern| pattern.literals.is_none()));
        let reads =
            |pattern: &Pattern| pattern.sources.contains(&source) || source.logs().is_some() && pattern.reads_logs();
        candidates.any(|pattern| reads(pattern) && pattern.is_match(message.as_bytes()))
    }

    fn index(&self) -> (AhoCorasick, Vec<usize>) {
        let (mut literals, mut owners) = (Vec::new(), Vec::new());
        for (position, pattern) in self.patterns.iter().enumerate() {
            for literal in pattern.literals.iter().flatten() {
                literals.push(literal);
                owners.push(position);
            }
        }
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).kind(Some(AhoCorasickKind::NoncontiguousNFA));
        (builder.build(literals).expect("a regex's literals are few and short"), owners)
    }
}
