//! Names in a user's rule that nothing in the dump has, while it has one that is spelt nearly so.
//!
//! Custom resources may have any kind and any field, so only a dump can show that such a name is wrong.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::model::{Kind, Value};
use crate::rules::{Mistakes, Rule, RuleSet, slip_of};
use crate::snapshot::Snapshot;

pub fn find(rules: &RuleSet, snapshot: &Snapshot, mistakes: &Mistakes) {
    let objects = &snapshot.cluster.objects;
    let kinds: Vec<&str> =
        objects.chunk_by(|a, b| a.id.kind == b.id.kind).map(|same| same[0].id.kind.as_str()).collect();
    // Many rules ask about the same field.
    let mut slips: HashMap<(&[String], &str), Option<String>> = HashMap::default();
    for rule in rules.all().iter().filter(|rule| !rule.builtin) {
        check_kinds(rule, &kinds, mistakes);
        for (field, path) in rule.paths() {
            let bodies = || objects.iter().filter(|object| rule.is_about(&object.id.kind)).map(|it| &it.body).collect();
            if let Some(problem) = slips.entry((&rule.spec.kinds, path)).or_insert_with(|| slip_in(path, bodies())) {
                mistakes.add(rule, field, problem.clone());
            }
        }
    }
}

fn check_kinds(rule: &Rule, kinds: &[&str], mistakes: &Mistakes) {
    // Another spelling of a well-known kind was told when the rule was loaded.
    for word in rule.spec.kinds.iter().filter(|word| Kind::by_word(word).is_none()) {
        if let Some(meant) = slip_of(word, kinds.iter().copied()).filter(|kind| !kind.eq_ignore_ascii_case(word)) {
            mistakes.add(rule, "kinds", format!("the dump has no `{word}`; did you mean `{meant}`?"));
        }
    }
}

fn slip_in(path: &str, mut values: Vec<&Value>) -> Option<String> {
    // The fields of metadata were checked when the rule was loaded, and the keys within these are anyone's own.
    let is_free = |key: &&str| ["metadata", "data", "labels", "annotations", "matchLabels"].contains(key);
    for key in path.split('.').take_while(|key| !is_free(key)) {
        let maps: Vec<&Value> = values.iter().flat_map(|value| value.items().iter().chain([*value])).collect();
        values = maps.iter().map(|map| map.get(key)).filter(|value| !value.is_null()).collect();
        if values.is_empty() {
            let known: BTreeSet<&str> = maps.iter().flat_map(|map| map.entries()).map(|(name, _)| &**name).collect();
            let meant = slip_of(key, known.into_iter())?;
            return Some(format!("no object has the `{key}` of `object.{path}`; did you mean `{meant}`?"));
        }
    }
    None
}

#[test]
fn a_field_is_a_slip_only_if_no_object_has_it_and_one_has_a_near_one() {
    let body =
        serde_json::json!({"spec": {"containers": [{"image": "a"}], "selector": {"matchLabels": {"tiers": "a"}}}});
    let body = crate::parse::project(&body, &crate::parse::WHOLE);
    assert!(slip_in("spec.containers.imgae", vec![&body]).is_some_and(|problem| problem.contains("`image`")));
    for path in ["spec.containers.image", "spec.priority", "spec.selector.matchLabels.tierz"] {
        assert_eq!(slip_in(path, vec![&body]), None, "{path}");
    }
}
