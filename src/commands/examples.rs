//! Runs a rule's examples through the production code.

use crate::analysis::{Options, analyze};
use crate::input::Input;
use crate::rules::RuleSet;
use crate::rules::spec::Example;
use crate::scan::Scanner;

/// A message for each example that does not do as its rule says.
pub fn failures(rules: &RuleSet) -> Vec<String> {
    use rayon::prelude::*;
    let scanner = Scanner::new(rules, |_| true);
    let of_rule = |(position, rule): (usize, &crate::rules::Rule)| {
        let fires = |example: &Example| match example {
            Example::Line(_) if rule.pattern().is_none() => {
                Err("a rule with no `match` needs a `dump` as its example".to_owned())
            }
            Example::Line(line) => {
                let mut matched = false;
                scanner.candidates(line.as_bytes(), |range, ids| {
                    matched |= ids.contains(&position) && rule.is_match(&line.as_bytes()[range])
                });
                Ok(matched)
            }
            Example::Dump { dump } => {
                let input = Input::Bytes { name: "example".into(), bytes: dump.as_bytes().into() };
                let report = analyze(&[input], rules, &Options::default()).map_err(|error| error.to_string())?;
                Ok(report.findings.iter().any(|finding| finding.rule == rule.id && finding.state.is_some()))
            }
        };
        let examples = &rule.spec.examples;
        let cases = examples
            .fires
            .iter()
            .zip(1..)
            .map(|case| ("fires", case))
            .chain(examples.quiet.iter().zip(1..).map(|case| ("quiet", case)));
        let failure = |(list, (example, number)): (&str, (&Example, usize))| {
            let problem = match fires(example) {
                Ok(fired) if fired == (list == "fires") => return None,
                Ok(fired) => (if fired { "it fired" } else { "it did not fire" }).to_owned(),
                Err(problem) => problem,
            };
            let text = if let Example::Line(line) = example { format!(" on {line:?}") } else { String::new() };
            Some(format!("{}: rule `{}`, `{list}` example {number}: {problem}{text}", rule.file, rule.id))
        };
        cases.filter_map(failure).collect::<Vec<_>>()
    };
    rules.all().par_iter().enumerate().flat_map_iter(of_rule).collect()
}
