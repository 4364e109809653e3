//! Finds facts: matches of rules in text, and what checks see by comparing objects.

mod bearing;
mod checks;
mod dating;
mod ending;
mod finding;
mod logs;
mod messages;

use rayon::prelude::*;

pub use finding::{Finding, Origin};

use crate::model::{Ref, Text};
use crate::rules::RuleSet;
use crate::rules::spec::Role;
use crate::scan::Window;
use crate::snapshot::Snapshot;

/// The most quotations for one finding.
const EVIDENCE: usize = 5;

/// What makes two findings one.
fn identity(finding: &Finding) -> (&Ref, usize, &Option<Text>, &[(compact_str::CompactString, minijinja::Value)]) {
    (&finding.subject, finding.rule, &finding.container, &finding.values)
}

/// The findings, in the order of their subjects.
pub fn detect(rules: &RuleSet, snapshot: &Snapshot, window: Window) -> Vec<Finding> {
    let (mut all, (in_logs, by_checks)) = rayon::join(
        || messages::find(rules, snapshot, window),
        || rayon::join(|| logs::find(rules, snapshot), || checks::find(rules, snapshot)),
    );
    all.extend(in_logs.into_iter().chain(by_checks).chain(by_conditions(rules, snapshot)));
    // The best borne out comes first, and so gives the evidence.
    all.par_sort_by(|a, b| {
        identity(a)
            .cmp(&identity(b))
            .then_with(|| (b.state, b.confidence, a.origin).cmp(&(a.state, a.confidence, b.origin)))
    });
    let by_subject = all.par_chunk_by(|a, b| a.subject == b.subject);
    by_subject
        .flat_map_iter(|same| {
            let mut findings: Vec<Finding> = same.chunk_by(|a, b| identity(a) == identity(b)).map(merge).collect();
            findings.retain(|finding| {
                let rule = &rules[finding.rule];
                let enough =
                    rule.pattern().and_then(|pattern| pattern.min_count).is_none_or(|least| finding.count >= least);
                let noise = rule.builtin && finding.state.is_none() && rule.spec.role != Role::Cause;
                enough && !noise && (finding.origin == Origin::Check || finding.passes(rule, snapshot))
            });
            let replaced = |general: &Finding| {
                findings.iter().any(|specific| {
                    let together = specific.container == general.container
                        || specific.container.is_none()
                        || general.container.is_none();
                    rules[specific.rule].replaces.contains(&general.rule)
                        && together
                        && specific.state >= general.state
                        && rules[general.rule].builtin
                })
            };
            let kept: Vec<bool> = findings.iter().map(|finding| !replaced(finding)).collect();
            findings.into_iter().zip(kept).filter(|(_, kept)| *kept).map(|(mut finding, _)| {
                finding.name(&rules[finding.rule], snapshot);
                finding
            })
        })
        .collect()
}

/// Sightings add up within one kind of source. Across them, they are one failure seen twice.
fn merge(same: &[Finding]) -> Finding {
    let mut merged = same[0].clone();
    for other in &same[1..] {
        if other.state == merged.state {
            merged.seen(other.first, other.last);
            merged.age = merged.age.into_iter().chain(other.age).min();
        }
        for quoted in other.evidence.iter().filter(|_| other.count > 0) {
            if merged.evidence.len() < EVIDENCE
                && merged.evidence.iter().all(|known| (&known.text, known.time) != (&quoted.text, quoted.time))
            {
                merged.evidence.push(quoted.clone());
            }
        }
    }
    let total = |origin| {
        same.iter()
            .filter(|finding| finding.origin == origin)
            .fold(0, |total: u64, finding| total.saturating_add(finding.count))
    };
    merged.count = [Origin::Check, Origin::Event, Origin::Log].into_iter().map(total).fold(1, u64::max);
    merged
}

/// The findings of rules that have only `when`.
fn by_conditions(rules: &RuleSet, snapshot: &Snapshot) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (position, rule) in
        rules.all().iter().enumerate().filter(|(_, rule)| rule.pattern().is_none() && rule.spec.check.is_none())
    {
        let objects: Vec<_> = snapshot.cluster.objects.iter().filter(|object| rule.is_about(&object.id.kind)).collect();
        let per_container = !objects.is_empty() && rule.is_per_container();
        findings.par_extend(objects.into_par_iter().flat_map_iter(|object| {
            let state =
                bearing::of_status(&object.id, snapshot).or(rule.on_healthy().then_some(crate::model::State::Active));
            let whole = Finding { rule: position, state, ..Finding::about(&object.id) };
            let containers = snapshot.pod(&object.id).into_iter().flat_map(|pod| &pod.containers);
            let candidates = if per_container {
                containers.map(|container| whole.clone().within(container.name)).collect()
            } else {
                vec![whole]
            };
            let evidence = || format!("{} holds", rule.spec.when.as_deref().unwrap_or_default());
            candidates
                .into_iter()
                .filter(|finding| finding.passes(rule, snapshot))
                .map(move |finding| finding.citing(object, rule.first_field_in(&object.body), None, evidence()))
        }));
    }
    findings
}
