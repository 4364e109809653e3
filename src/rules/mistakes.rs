//! Mistakes that leave a rule valid, but keep it from matching what its author meant. They are told, and stop no run.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minijinja::ErrorKind;
use regex_syntax::hir::{Hir, HirKind};

use super::source::TextSource;
use super::spelling::unknown;
use super::templates::{self, Field};
use super::{Fault, Pattern, Rule, literals};
use crate::model::{Kind, Ref, Text};

/// Every field of Kubernetes' ObjectMeta, which is the same for all kinds.
const METADATA: [&str; 15] = [
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// Those that show in the rule alone.
pub fn in_text(rule: &Rule) -> Vec<Fault> {
    let mut mistakes = Vec::new();
    for word in &rule.spec.kinds {
        if let Some(kind) = Kind::by_word(word).filter(|kind| !kind.eq_ignore_ascii_case(word)) {
            mistakes.push(("kinds", format!("`{word}` is no kind; did you mean `{kind}`?")));
        }
    }
    for (field, path) in rule.paths() {
        let within_metadata = path.strip_prefix("metadata.").and_then(|rest| rest.split(['.', '[']).next());
        if let Some(key) = within_metadata.filter(|key| !METADATA.contains(key)) {
            mistakes.push((field, format!("in `object.metadata`, {}", unknown(key, METADATA.into_iter()))));
        }
        if path.contains('[') {
            mistakes
                .push((field, format!("`{path}` has an index; leave it out, since a path goes through every list")));
        }
    }
    for name in rule.patterns().iter().flat_map(Pattern::capture_names) {
        if rule.spec.when.as_deref().is_some_and(|when| is_compared_with_a_number(name, when)) {
            mistakes.push((
                "when",
                format!("the capture `{name}` is text; to compare it with a number, write `{name} | int`"),
            ));
        }
    }
    if let Some(subject) = rule.sequence().and_then(|sequence| sequence.by.kind()).filter(|kind| !rule.is_about(kind)) {
        mistakes.push(("kinds", format!("with this `by`, a finding is about a {subject}, which `kinds` leaves out")));
    }
    let field = if rule.sequence().is_some() { "sequence.steps" } else { "match.regex" };
    for pattern in rule.patterns().iter().filter(|pattern| wants_a_line_break_in_vain(pattern)) {
        let advice = match pattern.spec.regex.ends_with('\n') {
            true => "it ends in a line break, so it never matches; write `|-` or `>-`, not `|` or `>`",
            false => "it needs a line break, but sees one line at a time; use `in: [record]`",
        };
        mistakes.push((field, advice.into()));
    }
    mistakes
}

fn is_compared_with_a_number(name: &str, when: &str) -> bool {
    when.match_indices(name).any(|(at, _)| {
        let is_a_part = when[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.');
        let after = when[at + name.len()..].trim_start();
        let operand = after.trim_start_matches(['<', '>', '=', '!']);
        !is_a_part
            && operand.len() < after.len()
            && operand.trim_start().starts_with(|first: char| first.is_ascii_digit())
    })
}

fn wants_a_line_break_in_vain(pattern: &Pattern) -> bool {
    let sees_several_lines = |source| matches!(source, &TextSource::Record | &TextSource::Field(_));
    let regex = &pattern.spec.regex;
    (regex.contains('\n') || regex.contains("\\n"))
        && !pattern.sources.iter().any(sees_several_lines)
        && literals::parse(regex).is_ok_and(|parsed| needs_a_line_break(&parsed))
}

fn needs_a_line_break(regex: &Hir) -> bool {
    match regex.kind() {
        HirKind::Literal(literal) => literal.0.contains(&b'\n'),
        HirKind::Capture(capture) => needs_a_line_break(&capture.sub),
        HirKind::Repetition(repetition) => repetition.min > 0 && needs_a_line_break(&repetition.sub),
        HirKind::Concat(parts) => parts.iter().any(needs_a_line_break),
        HirKind::Alternation(branches) => branches.iter().all(needs_a_line_break),
        HirKind::Empty | HirKind::Class(_) | HirKind::Look(_) => false,
    }
}

/// Those that show only on a dump. What is told does not depend on the order in which threads come upon them.
#[derive(Default)]
pub struct Mistakes {
    by_rule: Mutex<BTreeMap<Text, OfRule>>,
    has_stopped_any: AtomicBool,
}

#[derive(Default)]
struct OfRule {
    /// For each field, the first problem in the order of the alphabet.
    problems: BTreeMap<&'static str, String>,
    /// One of its templates ran too long, and could again on every object.
    is_stopped: bool,
}

impl Mistakes {
    fn with<T>(&self, action: impl FnOnce(&mut BTreeMap<Text, OfRule>) -> T) -> T {
        action(&mut self.by_rule.lock().expect("no task panics"))
    }

    pub fn add(&self, rule: &Rule, field: &'static str, problem: String) {
        self.with(|by_rule| {
            let problems = &mut by_rule.entry(rule.id.clone()).or_default().problems;
            if problems.get(field).is_none_or(|known| problem < *known) {
                problems.insert(field, problem);
            }
        });
    }

    pub fn add_failure(&self, rule: &Rule, field: Field, subject: &Ref, error: &minijinja::Error) {
        if error.kind() == ErrorKind::OutOfFuel {
            self.with(|by_rule| by_rule.entry(rule.id.clone()).or_default().is_stopped = true);
            self.has_stopped_any.store(true, Relaxed);
        } else {
            self.add(rule, field.name(), format!("it failed on {subject}: {}", templates::describe(error)));
        }
    }

    pub fn has_stopped(&self, rule: &Rule) -> bool {
        self.has_stopped_any.load(Relaxed) && self.with(|by_rule| by_rule.get(&rule.id).is_some_and(|it| it.is_stopped))
    }

    pub fn sentences(&self) -> Vec<Text> {
        let mut sentences = Vec::new();
        self.with(|by_rule| {
            for (id, of_rule) in by_rule {
                if of_rule.is_stopped {
                    sentences.push(format!("rule `{id}`: one of its templates ran too long, so it was stopped").into());
                    continue;
                }
                for (field, problem) in &of_rule.problems {
                    sentences.push(format!("rule `{id}`, field `{field}`: {problem}").into());
                }
            }
        });
        sentences
    }
}

#[test]
fn a_capture_is_no_number_until_it_is_made_one() {
    assert!(is_compared_with_a_number("size", "ready and size >= 100"));
    assert!(!is_compared_with_a_number("size", "size | int > 100 or object.spec.size > 1 or size == '1'"));
}

#[test]
fn a_line_break_that_is_optional_or_ruled_out_is_not_needed() {
    let needs = |regex| needs_a_line_break(&literals::parse(regex).unwrap());
    assert!(needs(r"a\nb") && needs(r"(?:a\n)+|b\r?\n"));
    assert!(!needs(r"a[^\n]*b") && !needs(r"a(?:\n|$)") && !needs(r"a\\nb"));
}
