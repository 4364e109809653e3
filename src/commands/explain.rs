//! `kubopsy rules explain ID --dump PATH`: what a rule matches in a dump, and what becomes of each match.
//!
//! The dump is read a second time with copies of the rule that have lost their conditions. What those find and the
//! report lacks was dropped, and the first condition that objects is why.

use foldhash::HashMap;

use crate::Error;
use crate::analysis::{self, Options};
use crate::detect::{self, Objection, Observation};
use crate::graph::Graph;
use crate::input::Input;
use crate::model::{Evidence, Ref, Text, format_age, plural};
use crate::read::Focus;
use crate::render::{evidence, words};
use crate::report::{Finding, Report, Rewrite, SecretMasker};
use crate::rules::spec::{Match, Role, RuleSpec};
use crate::rules::{Field, Mistakes, Rule, RuleSet, Sort};
use crate::snapshot::Snapshot;

/// The most characters of a variable's value that are shown.
const VALUE: usize = 80;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Fate {
    pub subject: Ref,
    pub container: Option<Text>,
    pub count: u64,
    pub evidence: Option<Evidence>,
    pub is_a_finding: bool,
    pub outcome: Text,
}

/// What a copy of the rule stands for.
#[derive(Clone, Copy, PartialEq)]
enum Probe {
    /// The regex alone.
    Bare,
    WithUnless,
    /// All but `kinds`, `min_count` and `when`.
    Whole,
    Step(usize),
}

fn probes(rule: &Rule) -> Vec<(Probe, RuleSpec)> {
    let mut whole =
        RuleSpec { role: Role::Cause, title: "-".into(), blames: None, remedy: None, needs: None, ..rule.spec.clone() };
    // With no condition, a rule about fields would match every object.
    (whole.kinds, whole.when) = match rule.sort {
        Sort::Fields => (whole.kinds, Some("true".into())),
        _ => (Vec::new(), None),
    };
    let with = |pattern: Match| RuleSpec {
        pattern: Some(Match { min_count: None, ..pattern }),
        sequence: None,
        ..whole.clone()
    };
    match &rule.sort {
        Sort::Match(pattern) => vec![
            (Probe::Bare, with(Match { unless: None, level: None, ..pattern.spec.clone() })),
            (Probe::WithUnless, with(Match { level: None, ..pattern.spec.clone() })),
            (Probe::Whole, with(pattern.spec.clone())),
        ],
        Sort::Sequence(sequence) => {
            let steps =
                sequence.steps.iter().zip(1..).map(|(step, number)| (Probe::Step(number), with(step.spec.clone())));
            steps.chain([(Probe::Whole, whole.clone())]).collect()
        }
        Sort::Fields if rule.templates().asks_about_a_container() => {
            vec![(Probe::Whole, RuleSpec { when: Some("container or true".into()), ..whole })]
        }
        Sort::Check | Sort::Fields => vec![(Probe::Whole, whole)],
    }
}

/// `report` is that of the same inputs. What became a finding comes first.
pub fn fates(
    rule: &Rule,
    rules: &RuleSet,
    inputs: &[Input],
    options: &Options,
    report: &Report,
) -> Result<Vec<Fate>, Error> {
    let (probes, specs): (Vec<Probe>, Vec<RuleSpec>) = probes(rule).into_iter().unzip();
    let copies = RuleSet::of(specs)?;
    let cluster = analysis::load(inputs, &copies, options, Focus { fields: &rule.fields(), ..Focus::default() })?;
    let snapshot = Snapshot::new(&cluster);
    let observations = detect::detect(&copies, &Graph::new(&snapshot), options.window(), &Mistakes::default());
    let mut findings: HashMap<&Ref, Vec<&Finding>> = HashMap::default();
    for finding in &report.findings {
        findings.entry(&finding.subject).or_default().push(finding);
    }
    let mut masker = SecretMasker::of(&snapshot);
    let judge = Judge { rule, rules, report, findings, snapshot: &snapshot, masker: &masker };
    let mut fates = Vec::new();
    for same in observations.chunk_by(|a, b| a.subject == b.subject) {
        for observation in same {
            let is_twin =
                |other: &&Observation| other.container == observation.container && other.values == observation.values;
            let count_in =
                |probe| same.iter().filter(is_twin).find(|it| probes[it.rule] == probe).map_or(0, |it| it.count);
            let rejected =
                |by: &str, left: u64| (false, observation.count.saturating_sub(left), format!("dropped by `{by}`"));
            let (is_a_finding, count, outcome) = match probes[observation.rule] {
                Probe::Bare => rejected("unless", count_in(Probe::WithUnless)),
                Probe::WithUnless => rejected("level", count_in(Probe::Whole)),
                Probe::Step(number) => {
                    (false, observation.count, format!("matches step {number}{}", times_of(observation)))
                }
                Probe::Whole => {
                    let (is_a_finding, outcome) = judge.outcome(observation);
                    (is_a_finding, observation.count, outcome)
                }
            };
            if count > 0 {
                // Where some lines were rejected and some were not, it is not known which sort the quotation is.
                let is_quotable = count == observation.count && !matches!(rule.sort, Sort::Fields);
                let evidence = observation.evidence.first().filter(|_| is_quotable).cloned();
                let (subject, container) = (observation.subject.clone(), observation.container.clone());
                fates.push(Fate { subject, container, count, evidence, is_a_finding, outcome: outcome.into() });
            }
        }
    }
    fates.sort_by_key(|fate| !fate.is_a_finding);
    masker.rewrite(&mut fates);
    Ok(fates)
}

fn times_of(observation: &Observation) -> String {
    match (observation.first, observation.last) {
        (Some(first), Some(last)) if first < last => format!(", from {first} to {last}"),
        (_, Some(last)) => format!(", at {last}"),
        _ => ", with no time".to_owned(),
    }
}

struct Judge<'a> {
    rule: &'a Rule,
    rules: &'a RuleSet,
    report: &'a Report,
    findings: HashMap<&'a Ref, Vec<&'a Finding>>,
    snapshot: &'a Snapshot<'a>,
    masker: &'a SecretMasker,
}

impl Judge<'_> {
    /// Whether it became a finding, and the rest in words.
    fn outcome(&self, observation: &Observation) -> (bool, String) {
        let (rule, mistakes) = (self.rule, Mistakes::default());
        let objection = match observation.objection(rule, self.snapshot, &mistakes) {
            Some(Objection::Kinds) => format!("dropped by `kinds`: it is about a {}", observation.subject.kind),
            Some(Objection::MinCount(least)) => format!("dropped by `min_count`, which asks for {least}"),
            Some(Objection::When) => match mistakes.sentences().first() {
                Some(failure) => format!("dropped, since {failure}"),
                None => format!("dropped by `when`{}", self.values_in_when(observation)),
            },
            None if rule.is_harmless() => "harmless, so it makes no finding".to_owned(),
            None => return self.outcome_in_report(observation),
        };
        (false, objection)
    }

    fn values_in_when(&self, observation: &Observation) -> String {
        let templates = self.rule.templates();
        let variables =
            minijinja::Value::from_pairs(observation.variables(templates.variables(Field::When), self.snapshot));
        let mut shown = Vec::new();
        for (_, path) in templates.paths.iter().filter(|(field, _)| *field == Field::When) {
            let value = path.split('.').fold(variables.clone(), |value, key| value.get_attr(key).unwrap_or_default());
            let text = if value.is_undefined() || value.is_none() {
                "none".to_owned()
            } else {
                format!("`{}`", self.masker.text(&value.to_string()))
            };
            shown.push(format!("{path} is {}", words::shorten(&text, VALUE)));
        }
        if shown.is_empty() { String::new() } else { format!(", where {}", shown.join(" and ")) }
    }

    fn outcome_in_report(&self, observation: &Observation) -> (bool, String) {
        let mut named = observation.clone();
        named.name(self.rule, self.snapshot, &Mistakes::default());
        let near = self.findings.get(&observation.subject).map_or(&[][..], Vec::as_slice);
        let near =
            || near.iter().filter(|finding| finding.container.is_none() || finding.container == observation.container);
        let own = near().filter(|finding| finding.rule == self.rule.id);
        if let Some(finding) = own.min_by_key(|finding| finding.title != named.title) {
            return (true, self.outcome_of_finding(finding));
        }
        let outranks = |finding: &&&Finding| {
            let Ok(other) = self.rules.position(&finding.rule).map(|position| &self.rules[position]) else {
                return false;
            };
            let is_replaced = other.replaces.iter().any(|position| self.rules[*position].id == self.rule.id);
            is_replaced || other.spec.check.is_some() && other.spec.check == self.rule.spec.check
        };
        match near().find(outranks) {
            Some(other) => (false, format!("the more exact rule `{}` took its place", other.rule)),
            None => (false, "dropped: the state of its object does not bear it out".to_owned()),
        }
    }

    fn outcome_of_finding(&self, finding: &Finding) -> String {
        let Some(fingerprint) = &finding.incident else {
            return match finding.state {
                None => "a finding in no incident: the state of its object does not bear it out".to_owned(),
                Some(_) => "a finding in no incident: it is a suspect that explains nothing".to_owned(),
            };
        };
        let mut numbered = self.report.incidents.iter().zip(1..);
        let Some((incident, number)) = numbered.find(|(incident, _)| incident.fingerprint == *fingerprint) else {
            return "a finding in an incident that is ignored".to_owned();
        };
        let member = incident.findings.iter().find(|it| it.rule == finding.rule && it.subject == finding.subject);
        match member.filter(|_| incident.rule != finding.rule) {
            Some(member) => {
                format!("in incident {number}, under `{}` ({}): {}", incident.rule, member.link, incident.title)
            }
            None => format!("leads incident {number}: {}", incident.title),
        }
    }
}

/// The text that the command prints.
pub fn tell(fates: &[Fate], rule: &Rule, report: &Report) -> String {
    /// The most matches that are told.
    const TOLD: usize = 50;
    const QUOTATION: usize = 200;
    let summary = &report.summary;
    let read = format!(
        "{}, {} and {}",
        plural(report.objects.len(), "object"),
        plural(summary.events, "event"),
        plural(summary.logs, "log")
    );
    let findings = report.findings.iter().filter(|finding| finding.rule == rule.id).count();
    let mut text = match fates.len() {
        0 => format!("`{}` matches nothing in {read}.\n", rule.id),
        _ => format!("`{}` makes {} in {read}.\n", rule.id, plural(findings, "finding")),
    };
    if let Some(sequence) = rule.sequence().filter(|_| findings == 0 && !fates.is_empty()) {
        let within = format_age(sequence.within);
        text.push_str(&format!(
            "Each step must follow the one before within {within}, with the same `by` and shared captures.\n"
        ));
        if sequence.ends_in_absence {
            text.push_str(
                "The absent step counts only once that time has passed, and only where the dump would show it.\n",
            );
        }
    }
    for fate in fates.iter().take(TOLD) {
        let container = fate.container.as_ref().map(|name| format!(", container {name}")).unwrap_or_default();
        let times = if fate.count > 1 { format!(", {} times", fate.count) } else { String::new() };
        text.push_str(&format!("\n{}{container}{times}\n", fate.subject));
        if let Some(quoted) = &fate.evidence {
            let excerpt = evidence::excerpt(quoted, QUOTATION);
            text.push_str(&format!("  {}:{}: {excerpt}\n", words::short_path(&quoted.file, report), quoted.line));
        }
        text.push_str(&format!("  {}\n", fate.outcome));
    }
    if fates.len() > TOLD {
        text.push_str(&format!("\nAnd {} more.\n", fates.len() - TOLD));
    }
    text
}
