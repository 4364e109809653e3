//! `kubopsy get`: the dump's objects, as kubectl would have listed them at the capture.

pub mod columns;
mod events;
mod jsonpath;
pub mod output;

use std::borrow::Cow;
use std::cmp::Reverse;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use super::browse::{self, Answer, in_namespaces, is_within};
use super::resource::{self, DEFINITION_FIELDS, Resource};
use super::selection::Selection;
use super::shown::Masker;
use crate::model::{Form, Kind, Kinds, Object, plural};
use crate::parse::CELLS;
use crate::read::Focus;
use crate::snapshot::{Cluster, Snapshot};
use crate::{Error, Input, Options};
use columns::Layout;
use jsonpath::Path;
use output::{Output, SortKey};

/// What to list.
#[derive(clap::Args, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[group(id = "get")]
pub struct Query {
    /// A kind and any names, as `pods`, `cm etcd-pod`, `deploy,svc`, `pod/web-0` or `all`. With none, the kinds in the dump
    #[arg(value_name = "KIND [NAME]")]
    pub what: Vec<String>,
    /// Only these namespaces; by default, all of them
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    pub namespace: Vec<String>,
    /// All namespaces, with a column for them even if there is only one
    #[arg(short = 'A', long)]
    #[serde(skip)]
    pub all_namespaces: bool,
    /// Only objects with these labels, as `app=web,tier!=edge`
    #[arg(short = 'l', long, value_name = "LABELS")]
    pub selector: Option<String>,
    /// Only objects with these fields, as `spec.nodeName=worker-1`; any field will do
    #[arg(long, value_name = "FIELDS")]
    pub field_selector: Option<String>,
    /// Sort by this JSONPath, as `.metadata.creationTimestamp`
    #[arg(long, value_name = "JSONPATH")]
    pub sort_by: Option<String>,
    /// `wide`, `name`, `yaml`, `json`, `jsonpath=TEMPLATE` or `custom-columns=NAME:PATH,...`
    #[arg(short, long, value_name = "FORMAT")]
    pub output: Option<String>,
    /// Add a column with all labels
    #[arg(long)]
    pub show_labels: bool,
    /// Add a column for each of these labels
    #[arg(short = 'L', long, value_name = "LABEL", value_delimiter = ',')]
    pub label_columns: Vec<String>,
    /// Leave out the row of headings
    #[arg(long)]
    #[serde(skip)]
    pub no_headers: bool,
    /// Keep `metadata.managedFields` in YAML and JSON
    #[arg(long)]
    pub show_managed_fields: bool,
}

/// A query that has been checked.
pub struct Get<'q> {
    query: &'q Query,
    /// Each kind's word, and the names that are wanted of it. With no names, all are.
    wanted: Vec<(&'q str, Vec<&'q str>)>,
    namespaces: &'q [String],
    selection: Selection,
    sort_by: Option<Path>,
    output: Output,
}

/// The objects of one kind that were asked for.
struct Listed<'a> {
    resource: Resource<'a>,
    objects: Vec<Cow<'a, Object>>,
}

fn wanted(words: &[String]) -> Result<Vec<(&str, Vec<&str>)>, Error> {
    let words: Vec<&str> = words.iter().flat_map(|word| word.split_whitespace()).collect();
    let Some((kinds, names)) = words.split_first() else { return Ok(Vec::new()) };
    if words.iter().all(|word| !word.contains('/')) {
        return Ok(kinds.split(',').filter(|kind| !kind.is_empty()).map(|kind| (kind, names.to_vec())).collect());
    }
    let mut wanted: Vec<(&str, Vec<&str>)> = Vec::new();
    for word in &words {
        let Some((kind, name)) = word.split_once('/').filter(|(_, name)| !name.contains('/')) else {
            return Err(Error::Usage(
                "write `get KIND NAME...` or `get KIND/NAME...`, with -n for the namespace and -d for the dump".into(),
            ));
        };
        match wanted.last_mut() {
            Some((last, names)) if *last == kind => names.push(name),
            _ => wanted.push((kind, vec![name])),
        }
    }
    Ok(wanted)
}

impl<'q> Get<'q> {
    pub fn new(query: &'q Query) -> Result<Get<'q>, Error> {
        Ok(Get {
            query,
            wanted: wanted(&query.what)?,
            namespaces: if query.all_namespaces { &[] } else { &query.namespace },
            selection: Selection::new(query.selector.as_deref(), query.field_selector.as_deref())?,
            sort_by: query.sort_by.as_deref().map(Path::new).transpose()?,
            output: query.output.as_deref().unwrap_or_default().parse()?,
        })
    }

    pub fn load(&self, inputs: &[Input], options: &Options) -> Result<Cluster, Error> {
        if self.wanted.is_empty() {
            let no_rules = crate::RuleSet::load(false, &[])?;
            return crate::analysis::load(inputs, &no_rules, options, Focus { skims_logs: true, ..Focus::default() });
        }
        let mut kinds = resource::kinds_for(self.wanted.iter().map(|(word, _)| *word));
        let mut verbatim: Kinds = kinds.clone();
        // Pods and events come by the hundred thousand, and definitions are bulky. Their tables need few fields.
        if !self.output.shows_fields() && self.sort_by.is_none() {
            let needs_whole_events = matches!(self.output, Output::Wide) || !self.selection.is_empty();
            verbatim.known.retain(|kind| match kind {
                Kind::Pod | Kind::CustomResourceDefinition => false,
                Kind::Event => needs_whole_events,
                _ => true,
            });
        }
        let mut fields: Vec<&str> = self.selection.paths().chain([CELLS]).collect();
        if kinds.custom {
            kinds.known.push(Kind::CustomResourceDefinition);
            fields.extend(DEFINITION_FIELDS);
        }
        let focus =
            Focus { fields: &fields, verbatim: (!verbatim.is_empty()).then_some(&verbatim), ..Focus::default() };
        browse::load(inputs, options, kinds, focus)
    }

    pub fn answer(&self, snapshot: &Snapshot) -> Result<Answer, Error> {
        let mut answer = Answer { notes: browse::damage(snapshot.cluster).into_iter().collect(), ..Answer::default() };
        if self.wanted.is_empty() {
            answer.text = self.kinds_in_the_dump(snapshot);
            return Ok(answer);
        }
        let masker = Masker { keeps_managed_fields: self.query.show_managed_fields, ..Masker::new(snapshot) };
        let mut lists = Vec::new();
        for (word, names) in &self.wanted {
            let first = lists.len();
            for resource in resource::resolve(word, snapshot)? {
                let objects = self.select(&resource, names, snapshot, &masker);
                lists.push(Listed { resource, objects });
            }
            self.explain_absences(word, names, &lists[first..], snapshot, &mut answer);
        }
        let has_several_kinds = lists.len() > 1;
        lists.retain(|list| !list.objects.is_empty());
        if lists.is_empty() && !answer.failures.is_empty() {
            return Ok(answer);
        }
        answer.notes.extend(self.caveat(&lists));
        answer.text = self.write(&lists, has_several_kinds, snapshot, &masker);
        Ok(answer)
    }

    fn select<'a>(
        &self,
        resource: &Resource<'a>,
        names: &[&str],
        snapshot: &Snapshot<'a>,
        masker: &Masker,
    ) -> Vec<Cow<'a, Object>> {
        let candidates: Vec<Cow<Object>> = if resource.is(Kind::Event) {
            let mut events: Vec<_> =
                snapshot.cluster.events.iter().filter(|event| is_within(&event.object, self.namespaces)).collect();
            events.sort_by_cached_key(|event| Reverse(snapshot.clock.age(event.last).unwrap_or(i64::MAX)));
            events.into_par_iter().map(|event| Cow::Owned(events::object(event, snapshot.clock))).collect()
        } else {
            resource.objects(snapshot).map(Cow::Borrowed).collect()
        };
        let is_wanted = |object: &Cow<Object>| {
            is_within(&object.id, self.namespaces)
                && (names.is_empty() || names.contains(&&*object.id.name))
                && self.selection.admits(object, masker)
        };
        let selected = candidates.into_par_iter().filter(is_wanted);
        let Some(path) = &self.sort_by else { return selected.collect() };
        let mut keyed: Vec<_> = selected.map(|object| (SortKey::of(path, &masker.object(&object)), object)).collect();
        keyed.sort_by(|(a, _), (b, _)| a.order(b));
        keyed.into_iter().map(|(_, object)| object).collect()
    }

    /// An empty answer is a fact about the cluster only if the dump would have held the objects.
    fn explain_absences<'a>(
        &self,
        word: &str,
        names: &[&str],
        lists: &[Listed<'a>],
        snapshot: &Snapshot<'a>,
        answer: &mut Answer,
    ) {
        let Some(Listed { resource, .. }) = lists.first() else { return };
        let found = || lists.iter().flat_map(|list| &list.objects);
        for name in
            names.iter().filter(|name| self.selection.is_empty() && !found().any(|object| object.id.name == **name))
        {
            answer.failures.push(resource.why_absent(name, self.namespaces, snapshot));
        }
        if found().next().is_some() || !names.is_empty() && self.selection.is_empty() {
            return;
        }
        let kind = if resource::is_all(word) { "workload or Service" } else { &resource.kind };
        let place = in_namespaces(self.namespaces);
        let has_some = lists.iter().any(|list| {
            let events =
                snapshot.cluster.events.iter().map(|event| &event.object).filter(|_| list.resource.is(Kind::Event));
            let mut ids = list.resource.objects(snapshot).map(|object| &object.id).chain(events);
            ids.any(|id| is_within(id, self.namespaces))
        });
        if has_some {
            answer.notes.push(format!("no {kind}{place} in the dump matches"));
        } else if resource.is_listed(self.namespaces, snapshot) {
            answer.notes.push(format!("the cluster had no {kind}{place}: the dump's list of them has none"));
        } else if resource.is_an_empty_list {
            answer.notes.push(format!("the dump's list of {word} is empty"));
        } else if self.namespaces.is_empty() && snapshot.cluster.listed_kinds().any(|listed| *listed == resource.kind) {
            answer.notes.push(format!("there was no {kind} in the namespaces that the dump covers"));
        } else {
            answer.failures.push(format!(
                "the dump holds no {kind}{place}, and no list that would show that the cluster had none"
            ));
        }
    }

    fn caveat(&self, lists: &[Listed]) -> Option<String> {
        let count = |is_counted: fn(Form) -> bool| {
            lists.iter().flat_map(|list| &list.objects).filter(|object| is_counted(object.form)).count()
        };
        let manifests = count(|form| form == Form::Manifest);
        let printed = count(|form| form == Form::Table || form == Form::Describe);
        if manifests > 0 {
            return Some(format!(
                "the dump has only a manifest for {}, which may never have been applied",
                plural(manifests, "object")
            ));
        }
        (printed > 0 && self.output.shows_fields()).then(|| {
            format!(
                "the dump has only a table or a description for {}, so most fields are unknown",
                plural(printed, "object")
            )
        })
    }

    fn write(&self, lists: &[Listed], has_several_kinds: bool, snapshot: &Snapshot, masker: &Masker) -> String {
        let whole = || -> Vec<serde_json::Value> {
            lists.par_iter().flat_map(|list| &list.objects).map(|object| masker.object(object)).collect()
        };
        let document = || output::document(whole(), matches!(&self.wanted[..], [(_, names)] if names.len() == 1));
        let mut text = String::new();
        match &self.output {
            Output::Table | Output::Wide => {
                let tables = lists.iter().map(|list| self.table(list, has_several_kinds, snapshot, masker));
                text = tables.collect::<Vec<_>>().join("\n");
            }
            Output::Name => {
                for Listed { resource, objects } in lists {
                    let kind = resource.qualified();
                    text.extend(objects.iter().map(|object| format!("{kind}/{}\n", object.id.name)));
                }
            }
            Output::Yaml => text = output::yaml(&document()),
            Output::Json => text = output::json(&document()),
            Output::JsonPath(template) => {
                let document = document();
                template.render(&document, &document, &mut text);
            }
            Output::Columns(columns) => {
                let mut rows = Vec::new();
                if !self.query.no_headers {
                    rows.push(columns.iter().map(|(heading, _)| heading.clone()).collect());
                }
                rows.extend(whole().iter().map(|object| output::custom_row(columns, object)));
                text = browse::table(&rows);
            }
        }
        text
    }

    fn table(&self, list: &Listed, has_several_kinds: bool, snapshot: &Snapshot, masker: &Masker) -> String {
        let objects: Vec<&Object> = list.objects.iter().map(|object| &**object).collect();
        // A dump has no current namespace, so the column is left out only where the user has named the one.
        let has_namespaces = objects.iter().any(|object| object.id.namespace.is_some());
        let layout = Layout {
            has_namespace: has_namespaces && self.namespaces.len() != 1,
            has_kind: has_several_kinds,
            is_wide: matches!(self.output, Output::Wide),
            label_columns: &self.query.label_columns,
            has_labels: self.query.show_labels,
        };
        let rows = columns::rows(&list.resource, &objects, layout, snapshot, masker);
        browse::table(&rows[usize::from(self.query.no_headers)..])
    }

    fn kinds_in_the_dump(&self, snapshot: &Snapshot) -> String {
        let mut rows = vec![["KIND", "GROUP", "SHORTNAMES", "OBJECTS"].map(String::from).to_vec()];
        for resource in resource::catalogue(snapshot) {
            let events = snapshot.cluster.events.iter().map(|event| &event.object).filter(|_| resource.is(Kind::Event));
            let ids = resource.objects(snapshot).map(|object| &object.id).chain(events);
            let count = ids
                .filter(|id| self.namespaces.is_empty() || id.namespace.is_some() && is_within(id, self.namespaces))
                .count();
            if count > 0 {
                let short_names = crate::Text::name(&resource.short_names().join(",")).to_string();
                rows.push(vec![resource.kind.to_string(), resource.group.to_string(), short_names, count.to_string()]);
            }
        }
        browse::table(&rows[usize::from(self.query.no_headers)..])
    }
}
