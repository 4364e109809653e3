//! `kubopsy top`: what was in use at the capture, from whichever measurements the dump holds.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::browse::{self, Answer, in_namespaces, is_within};
use super::selection::Selection;
use super::shown::Masker;
use crate::Error;
use crate::model::{Kind, Ref, Resource, Text, Usage, quantity};
use crate::snapshot::{PodState, Snapshot};

const MEBIBYTE: f64 = 1024.0 * 1024.0;

/// What to measure.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Of {
    #[value(alias = "pod", alias = "po")]
    Pods,
    #[value(alias = "node", alias = "no")]
    Nodes,
    /// Claims, and the filesystems of nodes
    #[value(alias = "volume", alias = "pvc")]
    Volumes,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Cpu,
    Memory,
}

/// Whose usage to list.
#[derive(clap::Args, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[group(id = "top")]
pub struct Query {
    /// What to list
    #[arg(ignore_case = true)]
    pub of: Of,
    /// Only the one of this name
    pub name: Option<String>,
    /// Only these namespaces; by default, all of them
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    #[serde(default)]
    pub namespace: Vec<String>,
    /// All namespaces
    #[arg(short = 'A', long)]
    #[serde(skip)]
    pub all_namespaces: bool,
    /// Only objects with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    pub selector: Option<String>,
    /// A row for each container of a pod
    #[arg(long)]
    #[serde(default)]
    pub containers: bool,
    /// Put the largest first
    #[arg(long, value_name = "RESOURCE", ignore_case = true)]
    pub sort_by: Option<Order>,
    /// Leave out the row of headings
    #[arg(long)]
    #[serde(skip)]
    pub no_headers: bool,
}

/// What one row is about, and its measurements.
struct Measured<'a> {
    subject: &'a Ref,
    /// A container or a filesystem.
    part: Option<&'a Text>,
    usage: Vec<&'a Usage>,
}

impl Measured<'_> {
    /// A measurement of the whole if there is one, and otherwise the sum of its containers'.
    fn used(&self, resource: Resource) -> Option<f64> {
        let own = || self.usage.iter().filter(|usage| usage.resource == resource);
        let whole = own().find(|usage| usage.container.is_none()).map(|usage| usage.used);
        whole.or(own().map(|usage| usage.used).reduce(|a, b| a + b))
    }

    fn share(&self, resource: Resource, snapshot: &Snapshot) -> String {
        let given = self.usage.iter().find(|usage| usage.resource == resource).and_then(|usage| usage.share);
        let allocatable = snapshot
            .get(self.subject)
            .and_then(|node| quantity::parse(node.status().get("allocatable").get(resource.name())));
        let computed =
            self.used(resource).zip(allocatable).map(|(used, all)| used / all).filter(|share| share.is_finite());
        // A share that was read as a whole percentage must not come back one less.
        given.or(computed).map_or("<unknown>".to_owned(), |share| format!("{}%", (share * 100.0 + 1e-6).floor()))
    }

    fn amount(&self, resource: Resource) -> String {
        match (self.used(resource), resource) {
            (None, _) => "<unknown>".to_owned(),
            (Some(cores), Resource::Cpu) => format!("{}m", (cores * 1000.0 - 1e-6).ceil().abs()),
            (Some(bytes), Resource::Memory) => format!("{}Mi", (bytes / MEBIBYTE).floor()),
            (Some(bytes), _) => quantity::show("storage", bytes),
        }
    }
}

pub fn answer(query: &Query, snapshot: &Snapshot) -> Result<Answer, Error> {
    let namespaces = if query.all_namespaces { &[] } else { &query.namespace[..] };
    let (selection, masker) = (Selection::new(query.selector.as_deref(), None)?, Masker::new(snapshot));
    let mut rows = measured(query, &snapshot.cluster.usage);
    if rows.is_empty() {
        let source = match query.of {
            Of::Volumes => "the output of `df`, or a kubelet's /stats/summary",
            _ if query.containers => {
                "the output of `kubectl top pods --containers`, PodMetrics, or a kubelet's /stats/summary"
            }
            _ => "the output of `kubectl top`, metrics.k8s.io objects, or a kubelet's /stats/summary",
        };
        return Err(Error::Usage(format!(
            "the dump holds no such usage, which comes from {source}. `kubopsy show node/NAME` tells what pods request"
        )));
    }
    rows.retain(|row| {
        let has_labels =
            selection.is_empty() || snapshot.get(row.subject).is_some_and(|object| selection.admits(object, &masker));
        let is_in_scope = is_within(row.subject, namespaces);
        has_labels && is_in_scope && query.name.as_ref().is_none_or(|name| row.subject.name == name.as_str())
    });
    if rows.is_empty() {
        return Err(Error::Usage(format!(
            "the dump holds usage, but none for what was asked{}",
            in_namespaces(namespaces)
        )));
    }
    if let Some(order) = query.sort_by {
        let resource = if order == Order::Cpu { Resource::Cpu } else { Resource::Memory };
        rows.sort_by(|a, b| b.used(resource).unwrap_or(0.0).total_cmp(&a.used(resource).unwrap_or(0.0)));
    }
    let has_namespace = namespaces.len() != 1 && rows.iter().any(|row| row.subject.namespace.is_some());
    let mut table = Vec::new();
    for row in &rows {
        let (headings, cells): (Vec<String>, _) = cells(row, query, has_namespace, snapshot)
            .into_iter()
            .map(|(heading, cell)| (heading.to_owned(), cell))
            .unzip();
        if table.is_empty() && !query.no_headers {
            table.push(headings);
        }
        table.push(cells);
    }
    let mut notes: Vec<String> = browse::damage(snapshot.cluster).into_iter().collect();
    let running =
        snapshot.pods.iter().filter(|pod| pod.state == PodState::Ready && is_within(pod.id(), namespaces)).count();
    if query.of == Of::Pods && !query.containers && query.name.is_none() && selection.is_empty() && rows.len() < running
    {
        notes.push(format!("the dump has the usage of only {} of {running} ready pods", rows.len()));
    }
    Ok(Answer { text: browse::table(&table), notes, failures: Vec::new() })
}

fn measured<'a>(query: &Query, all: &'a [Usage]) -> Vec<Measured<'a>> {
    let mut rows: BTreeMap<(&Ref, Option<&Text>), Vec<&Usage>> = BTreeMap::new();
    for usage in all {
        let is_compute = matches!(usage.resource, Resource::Cpu | Resource::Memory);
        let part = match query.of {
            Of::Volumes if matches!(usage.resource, Resource::Disk | Resource::Inodes) => usage.part.as_ref(),
            Of::Nodes if is_compute && usage.subject.kind == Kind::Node => None,
            Of::Pods if !is_compute || usage.subject.kind != Kind::Pod => continue,
            Of::Pods if !query.containers => None,
            Of::Pods if usage.container.is_some() => usage.container.as_ref(),
            _ => continue,
        };
        // One thing may have been measured twice, and adding those up would double it. The later stands.
        let measurements = rows.entry((&usage.subject, part)).or_default();
        measurements.retain(|earlier| earlier.resource != usage.resource || earlier.container != usage.container);
        measurements.push(usage);
    }
    rows.into_iter().map(|((subject, part), usage)| Measured { subject, part, usage }).collect()
}

fn cells(row: &Measured, query: &Query, has_namespace: bool, snapshot: &Snapshot) -> Vec<(&'static str, String)> {
    let (name, part) = (row.subject.name.to_string(), row.part.map(Text::to_string).unwrap_or_default());
    let (cpu, memory) = (("CPU(cores)", row.amount(Resource::Cpu)), ("MEMORY(bytes)", row.amount(Resource::Memory)));
    let share = |heading, resource| (heading, row.share(resource, snapshot));
    let mut cells = Vec::new();
    if has_namespace {
        cells.push(("NAMESPACE", row.subject.namespace().unwrap_or_default().to_owned()));
    }
    match query.of {
        Of::Pods if query.containers => cells.extend([("POD", name), ("NAME", part), cpu, memory]),
        Of::Pods => cells.extend([("NAME", name), cpu, memory]),
        Of::Nodes => {
            cells.extend([
                ("NAME", name),
                cpu,
                share("CPU(%)", Resource::Cpu),
                memory,
                share("MEMORY(%)", Resource::Memory),
            ]);
        }
        Of::Volumes => cells.extend([
            ("NAME", format!("{}/{name}", row.subject.kind.to_lowercase())),
            ("FILESYSTEM", part),
            ("USED", row.amount(Resource::Disk)),
            share("USED(%)", Resource::Disk),
            share("INODES(%)", Resource::Inodes),
        ]),
    }
    cells
}
