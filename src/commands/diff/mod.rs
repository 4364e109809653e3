//! What changed between two dumps: first the incidents, then the fields that mean something.

pub mod render;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::analysis::{self, Options};
use crate::model::{Kind, Object, Ref, State, Text, Time};
use crate::parse::Side;
use crate::read::Focus;
use crate::report::nights::Night;
use crate::report::{Anonymizer, Identifiers, Incident, Report, Rewrite, Scope};
use crate::snapshot::{Snapshot, changes};
use crate::{Error, Gap, Input, RuleSet};

#[derive(Serialize)]
pub struct Diff {
    pub old_captured_at: Option<Time>,
    pub new_captured_at: Option<Time>,
    pub scope: Scope,
    /// Why the sides are taken for different clusters, if they are.
    pub different_clusters: Option<&'static str>,
    pub incidents: Incidents,
    pub changes: Vec<Change>,
    pub gaps: Vec<Gap>,
    #[serde(skip)]
    identifiers: Identifiers,
}

#[derive(Default, Serialize)]
pub struct Incidents {
    pub new: Vec<Incident>,
    pub resolved: Vec<Incident>,
    pub persisting: Vec<Incident>,
    /// The newer dump could not have shown these.
    pub unobserved: Vec<Incident>,
    /// Only the newer dump shows these, and its damage could account for that.
    pub unconfirmed: Vec<Incident>,
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub kind: Kind,
    pub namespace: Option<Text>,
    pub name: Text,
    /// The name on the older side, if it is another.
    pub old_name: Option<Text>,
    /// `added`, `removed` or `changed`.
    pub change: Text,
    /// Absent for a whole object.
    pub path: Option<Text>,
    pub old: Json,
    pub new: Json,
    /// Who set the field, where `managedFields` tells.
    pub manager: Option<Text>,
}

/// With no `new`, `old` is a unified diff. With `all`, churn is shown too.
pub fn diff(
    old: &[Input],
    new: Option<&[Input]>,
    rules: &RuleSet,
    options: &Options,
    all: bool,
) -> Result<Diff, Error> {
    let (old_side, new) = new.map_or((Side::Old, old), |new| (Side::New, new));
    let (before, after) = rayon::join(
        || analysis::load(old, rules, options, Focus { diff: Some(old_side), ..Focus::default() }),
        || analysis::load(new, rules, options, Focus { diff: Some(Side::New), ..Focus::default() }),
    );
    let (before, after) = (before?, after?);
    if old_side == Side::Old && !after.notes.iter().any(|note| note.ends_with(crate::parse::PATCH_NOTE)) {
        return Err(Error::Usage(
            "give two dumps to compare, or one unified diff of an object's YAML (diff -u)".into(),
        ));
    }
    let (before, after) = (Snapshot::new(&before), Snapshot::new(&after));
    let (old_report, new_report) =
        (analysis::conclude(&before, old, rules, options)?, analysis::conclude(&after, new, rules, options)?);
    let in_scope = |change: &Change| {
        options.namespaces.is_empty()
            || change
                .namespace
                .as_ref()
                .is_some_and(|own| options.namespaces.iter().any(|wanted| *own == wanted.as_str()))
    };
    let mut changes: Vec<Change> =
        pairs(&before, &after, all).into_par_iter().flat_map_iter(|pair| changes(pair, all)).filter(in_scope).collect();
    // What someone did comes before what followed from it.
    changes.sort_by_key(|change| {
        (change.path.as_ref().is_some_and(|path| path.starts_with("status")), change.kind == Kind::Pod)
    });
    let single_objects = single_pair(&before, &after).is_some();
    let different_clusters =
        if single_objects { None } else { Night::of(&new_report).differs_from(&Night::of(&old_report)) };
    let mut diff = Diff {
        old_captured_at: old_report.captured_at,
        new_captured_at: new_report.captured_at,
        scope: new_report.scope.clone(),
        different_clusters,
        incidents: sort_incidents(&old_report, &new_report, single_objects),
        changes,
        gaps: old_report
            .gaps
            .iter()
            .chain(&new_report.gaps)
            .filter(|gap| gap.kind != crate::GapKind::Missing)
            .cloned()
            .collect(),
        identifiers: old_report.identifiers.union(&new_report.identifiers),
    };
    diff.rewrite(&mut diff.identifiers.secret_masker());
    Ok(diff)
}

impl Diff {
    pub fn anonymize(&mut self) {
        self.rewrite(&mut Anonymizer::new(&self.identifiers));
    }

    fn rewrite(&mut self, rewriter: &mut impl Rewrite) {
        let Incidents { new, resolved, persisting, unobserved, unconfirmed } = &mut self.incidents;
        for incidents in [new, resolved, persisting, unobserved, unconfirmed] {
            rewriter.rewrite(incidents);
        }
        rewriter.rewrite(&mut self.scope.namespaces);
        rewriter.rewrite(&mut self.changes);
        rewriter.rewrite(&mut self.gaps);
    }
}

type Pair<'a> = (Option<&'a Object>, Option<&'a Object>);

/// Two single objects of one kind are compared with each other, whatever their names.
fn single_pair<'a>(before: &Snapshot<'a>, after: &Snapshot<'a>) -> Option<Pair<'a>> {
    match (&before.cluster.objects[..], &after.cluster.objects[..]) {
        ([old], [new]) if old.id.kind == new.id.kind => Some((Some(old), Some(new))),
        _ => None,
    }
}

fn pairs<'a>(before: &Snapshot<'a>, after: &Snapshot<'a>, all: bool) -> Vec<Pair<'a>> {
    if let Some(pair) = single_pair(before, after) {
        return vec![pair];
    }
    let derived = |object: &Object| match &object.id.kind {
        Kind::Lease | Kind::Endpoints | Kind::EndpointSlice => true,
        Kind::Other(name) => {
            ["ControllerRevision", "APIRequestCount", "PodNetworkConnectivityCheck"].contains(&&**name)
        }
        Kind::ReplicaSet | Kind::ReplicationController => object.owner().is_some(),
        _ => false,
    };
    let of = |snapshot: &Snapshot<'a>| snapshot.cluster.objects.iter().filter(move |object| all || !derived(object));
    let mut replaced: BTreeMap<Ref, Vec<&Object>> = BTreeMap::new();
    let vanished = of(before).filter(|old| after.get(&old.id).is_none());
    vanished.for_each(|old| {
        replaced
            .entry(if old.id.kind == Kind::Pod { before.workload(&old.id) } else { old.id.clone() })
            .or_default()
            .push(old)
    });
    // Only a side that lists the kind, or holds others like it, shows that an object is not there.
    let would_hold = |snapshot: &Snapshot, id: &Ref| {
        snapshot.cluster.is_listed(id.kind.clone(), id.namespace())
            || !snapshot.in_namespace(id.kind.clone(), id.namespace()).is_empty()
    };
    let mut pairs: Vec<Pair> = Vec::new();
    for new in of(after) {
        let old = before.get(&new.id).or_else(|| {
            replaced
                .get_mut(&after.workload(&new.id))
                .filter(|olds| new.id.kind == Kind::Pod && olds.last().is_some_and(|old| old.id.kind == Kind::Pod))?
                .pop()
        });
        pairs.extend((old.is_some() || would_hold(before, &new.id)).then_some((old, Some(new))));
    }
    pairs
        .extend(replaced.into_values().flatten().filter(|old| would_hold(after, &old.id)).map(|old| (Some(old), None)));
    pairs
}

fn changes((old, new): Pair, all: bool) -> Vec<Change> {
    let Some(id) = new.or(old).map(|object| &object.id) else { return Vec::new() };
    let old_name = old.map(|old| old.id.name.clone()).filter(|name| *name != id.name);
    let change = |word: &str, path: Option<String>, old, new, manager: Option<String>| {
        let (kind, namespace, name) = (id.kind.clone(), id.namespace.clone(), id.name.clone());
        Change {
            kind,
            namespace,
            name,
            old_name: old_name.clone(),
            change: word.into(),
            path: path.as_deref().map(Text::name),
            old,
            new,
            manager: manager.map(Text::from),
        }
    };
    let word = |had: bool, has: bool| {
        if had && has {
            "changed"
        } else if has {
            "added"
        } else {
            "removed"
        }
    };
    let Some((old, new)) = old.zip(new) else {
        return vec![change(word(old.is_some(), new.is_some()), None, Json::Null, Json::Null, None)];
    };
    // What a poorer form leaves out has not changed.
    let found = changes::compare(old, new, all).into_iter().filter(|found| {
        let says = |value: &Json| value.as_str().map_or(value.to_string(), String::from).to_lowercase();
        let (was, is) = (says(&found.old), says(&found.new));
        old.form == new.form || was != is && [was, is].iter().all(|text| !["null", ""].contains(&text.as_str()))
    });
    found
        .map(|found| {
            change(
                word(!found.old.is_null(), !found.new.is_null()),
                Some(found.path),
                found.old,
                found.new,
                found.manager,
            )
        })
        .collect()
}

fn sort_incidents(old: &Report, new: &Report, single_objects: bool) -> Incidents {
    let (mut earlier, mut later) = (Night::of(old), Night::of(new));
    if single_objects {
        later.adopt(&mut earlier);
    }
    let comparison = later.follow(&earlier);
    let mut sorted = Incidents::default();
    for (position, incident) in new.incidents.iter().enumerate() {
        let section = match incident.state {
            // Without a time for the older side, what is over may have been over by then.
            State::Recovered if old.captured_at.is_none() || incident.first_seen <= old.captured_at => continue,
            _ if later.sightings[position].trace.held_back => &mut sorted.unconfirmed,
            _ if comparison.new[position] => &mut sorted.new,
            State::Active => &mut sorted.persisting,
            State::Recovered => continue,
        };
        section.push(incident.clone());
    }
    for position in comparison.resolved {
        sorted.resolved.push(old.incidents[position].clone());
    }
    for (position, _) in comparison.unobserved {
        sorted.unobserved.push(old.incidents[position].clone());
    }
    sorted
}
