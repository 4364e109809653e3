//! The rules that call a message harmless. Few messages are asked about, so they are not part of the scan.

use std::sync::OnceLock;

use super::{Pattern, Prefilter, Rule, TextSource};

#[derive(Default)]
pub struct Harmless {
    patterns: Vec<Pattern>,
    /// Finds every pattern's literals, and gives the position of the pattern.
    literals: OnceLock<Prefilter>,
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
        let mut found = Vec::new();
        self.literals.get_or_init(|| self.index()).find(message.as_bytes(), &mut found);
        let by_literal = found.iter().map(|(_, position)| &self.patterns[*position]);
        let mut candidates = by_literal.chain(self.patterns.iter().filter(|pattern| pattern.literals.is_none()));
        let reads =
            |pattern: &Pattern| pattern.sources.contains(&source) || source.logs().is_some() && pattern.reads_logs();
        candidates.any(|pattern| reads(pattern) && pattern.is_match(message.as_bytes()))
    }

    fn index(&self) -> Prefilter {
        let mut literals = Vec::new();
        for (position, pattern) in self.patterns.iter().enumerate() {
            literals.extend(pattern.literals.iter().flatten().map(|literal| (literal.as_str(), position)));
        }
        Prefilter::new(literals.into_iter())
    }
}
