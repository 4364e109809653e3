//! Runs a rule's examples through the whole engine.

use rayon::prelude::*;

use super::{explain, miniature};
use crate::analysis::{Options, analyze};
use crate::input::Input;
use crate::report::{Incident, Report};
use crate::rules::spec::Example;
use crate::rules::{Rule, RuleSet, TextSource};

/// A message for each example that does not do as its rule says.
pub fn failures(rules: &RuleSet) -> Vec<String> {
    let of_rule = |rule: &Rule| {
        let mut failures = Vec::new();
        let examples = &rule.spec.examples;
        for (list, should_fire, examples) in [("fires", true, &examples.fires), ("quiet", false, &examples.quiet)] {
            for (example, number) in examples.iter().zip(1..) {
                if let Err(problem) = run(example, should_fire, rule, rules) {
                    let text = if let Example::Line(line) = example { format!(" on {line:?}") } else { String::new() };
                    failures
                        .push(format!("{}: rule `{}`, `{list}` example {number}: {problem}{text}", rule.file, rule.id));
                }
            }
        }
        failures
    };
    rules.all().par_iter().flat_map_iter(of_rule).collect()
}

fn run(example: &Example, should_fire: bool, rule: &Rule, rules: &RuleSet) -> Result<(), String> {
    match example {
        Example::Line(line) => run_lines(&line.lines().collect::<Vec<_>>(), should_fire, rule, rules),
        Example::Repeated { line, times } => {
            run_lines(&line.lines().collect::<Vec<_>>().repeat(usize::from(*times)), should_fire, rule, rules)
        }
        Example::Dump { dump, leads, apart } => {
            let report = report_of(dump, rules)?;
            let fired = report.findings.iter().any(|finding| finding.rule == rule.id && finding.state.is_some());
            match (fired, should_fire) {
                (true, false) => Err("it fired".into()),
                (false, true) => Err(why_not(dump, rule, rules, &report)),
                _ => check_incidents(&report, rule, leads.as_deref(), apart),
            }
        }
    }
}

fn run_lines(lines: &[&str], should_fire: bool, rule: &Rule, rules: &RuleSet) -> Result<(), String> {
    let Some(pattern) = rule.pattern() else {
        return Err("a rule with no `match` needs a `dump` as its example".into());
    };
    let matches = match pattern.reads(TextSource::Record) {
        true => pattern.is_match(lines.join("\n").as_bytes()),
        false => lines.iter().any(|line| pattern.is_match(line.as_bytes())),
    };
    let is_conditional = rule.spec.when.is_some() || pattern.spec.min_count.is_some();
    if !matches || rule.is_harmless() || !should_fire && !is_conditional {
        return match (matches, should_fire) {
            (true, false) => Err("it fired".into()),
            (false, true) if pattern.reads(TextSource::Record) && !pattern.spec.regex.contains("(?s") => {
                Err("it did not fire (`.` crosses a line break only after `(?s)`)".into())
            }
            (false, true) => Err("it did not fire".into()),
            _ => Ok(()),
        };
    }
    let position = rules.position(&rule.id).map_err(|error| error.to_string())?;
    let mut verdict = Ok(());
    for dump in miniature::dumps(lines, pattern, rule) {
        let report = report_of(&dump, rules)?;
        // A line may show a general rule's wording within a message that a more exact rule knows.
        let mut found = report.findings.iter().filter_map(|finding| rules.position(&finding.rule).ok());
        if found.any(|other| other == position || should_fire && rules[other].replaces.contains(&position)) {
            return if should_fire { Ok(()) } else { Err("it fired".into()) };
        }
        if should_fire && verdict.is_ok() {
            verdict = Err(why_not(&dump, rule, rules, &report));
        }
    }
    verdict
}

fn input(dump: &str) -> [Input; 1] {
    [Input::Bytes { name: "example".into(), bytes: dump.as_bytes().into() }]
}

fn report_of(dump: &str, rules: &RuleSet) -> Result<Report, String> {
    analyze(&input(dump), rules, &Options::default()).map_err(|error| error.to_string())
}

fn why_not(dump: &str, rule: &Rule, rules: &RuleSet, report: &Report) -> String {
    let fates = explain::fates(rule, rules, &input(dump), &Options::default(), report).unwrap_or_default();
    let mut outcomes: Vec<&str> = fates.iter().map(|fate| &*fate.outcome).collect();
    if rule.sequence().is_some() {
        outcomes.extend(report.mistakes.iter().map(|mistake| &**mistake));
    }
    outcomes.dedup();
    match outcomes.is_empty() {
        true => "it did not fire".to_owned(),
        false => format!("it did not fire ({})", outcomes.join("; ")),
    }
}

fn check_incidents(report: &Report, rule: &Rule, leads: Option<&str>, apart: &[String]) -> Result<(), String> {
    let first = report.incidents.first().map_or("none", |incident| &incident.rule);
    if let Some(leads) = leads.filter(|leads| *leads != first) {
        return Err(format!("`{leads}` should lead, but `{first}` does"));
    }
    for object in apart {
        let holds =
            |incident: &&Incident| incident.affected.iter().any(|id| format!("{}/{}", id.kind, id.name) == *object);
        let incidents: Vec<&Incident> = report.incidents.iter().filter(holds).collect();
        if incidents.is_empty() {
            return Err(format!("{object} is in no incident"));
        }
        if incidents.iter().flat_map(|incident| &incident.findings).any(|finding| finding.rule == rule.id) {
            return Err(format!("{object} is in the same incident"));
        }
    }
    Ok(())
}
