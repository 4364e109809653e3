//! `kubopsy rules`.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::args::{Prose, Rules};
use super::console::{print, warn};
use super::settings::inputs;
use crate::commands::{examples, explain};
use crate::model::plural;
use crate::render::{json, templates, words};
use crate::rules::Rule;
use crate::rules::checks::CHECKS;
use crate::{Input, Options, RuleSet, analyze};

pub fn run(command: &Rules) -> Result<u8> {
    let (Rules::List { source, .. } | Rules::Explain { source, .. } | Rules::Test { source, .. }) = command;
    let mut source = source.clone();
    if let Rules::Test { paths, .. } = command {
        source.rules.extend_from_slice(paths);
    }
    let (rules, ignores) = source.load()?;
    let mistakes = rules.mistakes();
    mistakes.iter().for_each(|mistake| warn(&mistake.to_string()));
    match command {
        Rules::List { output: Prose::Json, .. } => print(|out| json::write(&rules.specs().collect::<Vec<_>>(), out))?,
        Rules::List { output: Prose::Markdown, .. } => print(|out| out.write_all(reference(&rules)?.as_bytes()))?,
        Rules::List { .. } => print(|out| {
            rules.specs().try_for_each(|rule| {
                writeln!(out, "{:<38} {:<8} {}", rule.id, rule.severity.name(), outline(&rule.title))
            })
        })?,
        Rules::Explain { id, dump, as_of, .. } if !dump.is_empty() => {
            explain_on(
                &rules[rules.position(id)?],
                &rules,
                dump,
                &Options { ignores, as_of: *as_of, makes_no_page: true, ..Options::default() },
            )?;
        }
        Rules::Explain { id, .. } => {
            let rule = &rules[rules.position(id)?];
            let mut fields = serde_yaml::to_value(&rule.spec)?;
            let mut take = |key| {
                fields
                    .as_mapping_mut()
                    .and_then(|fields| fields.shift_remove(key))
                    .and_then(|text| text.as_str().map(outline))
                    .unwrap_or_default()
            };
            let (explanation, remedy) = (take("explanation"), take("remedy"));
            let text = format!(
                "{}\n\n{explanation}\n\nRemedy: {remedy}\n\n# {}\n{}",
                outline(&rule.spec.title),
                rule.file,
                serde_yaml::to_string(&fields)?
            );
            print(|out| out.write_all(text.as_bytes()))?;
        }
        Rules::Test { .. } => {
            let failures = examples::failures(&rules);
            let count: usize = rules.specs().map(|rule| rule.examples.fires.len() + rule.examples.quiet.len()).sum();
            let bare = rules.specs().filter(|rule| rule.examples.fires.is_empty()).count();
            let untested = if bare > 0 {
                format!("; {} had no example that must fire", plural(bare, "rule"))
            } else {
                String::new()
            };
            print(|out| {
                failures.iter().try_for_each(|failure| writeln!(out, "{failure}"))?;
                writeln!(
                    out,
                    "{} of {count} examples hold, in {}{untested}",
                    count - failures.len(),
                    plural(rules.all().len(), "rule")
                )
            })?;
            return Ok((!failures.is_empty() || !mistakes.is_empty()).into());
        }
    }
    Ok(0)
}

fn explain_on(rule: &Rule, rules: &RuleSet, dump: &[PathBuf], options: &Options) -> Result<()> {
    let mut inputs = inputs(dump);
    // The dump is read twice.
    for input in inputs.iter_mut().filter(|input| matches!(input, Input::Stdin)) {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes)?;
        *input = Input::Bytes { name: input.name().to_string(), bytes: bytes.into() };
    }
    let report = analyze(&inputs, rules, options)?;
    report.mistakes.iter().for_each(|mistake| warn(mistake));
    words::unread(&report).iter().take(2).for_each(|unread| warn(unread));
    let text = explain::tell(&explain::fates(rule, rules, &inputs, options, &report)?, rule, &report);
    print(|out| out.write_all(text.as_bytes()))
}

/// A template as prose: each value by its first name in angle brackets, and the first branch of each condition.
fn outline(template: &str) -> String {
    static TAGS: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"\{%-? el(?:se|if) .*?\{%-? endif -?%\}|\{%.*?%\}|\{\{\W*(\w+).*?\}\}")
            .expect("the pattern is fixed")
    });
    TAGS.replace_all(template, |found: &regex::Captures| {
        found.get(1).map(|name| format!("<{}>", name.as_str())).unwrap_or_default()
    })
    .trim()
    .to_owned()
}

fn reference(rules: &RuleSet) -> std::io::Result<String> {
    let families = rules.all().chunk_by(|a, b| a.file == b.file).map(|family| {
        let name = family[0].file.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '-').trim_end_matches(".yaml").replace('-', " ");
        let rows = family.iter().map(|rule| json!({"id": rule.id, "severity": rule.spec.severity, "role": rule.spec.role, "title": outline(&rule.spec.title), "explanation": rule.spec.explanation}));
        json!({"name": name, "rules": rows.collect::<Vec<_>>()})
    });
    let checks: Vec<_> = CHECKS.iter().map(|check| json!({"name": check.name, "names": check.values.split_whitespace().collect::<Vec<_>>(), "about": check.about})).collect();
    let context = json!({"count": rules.all().len(), "families": families.collect::<Vec<_>>(), "checks": checks});
    templates::render("rules.md", include_str!("../../reports/templates/rules.md"), &context)
}
