//! Which causes hit which bundles, and what is new since each cluster's previous bundle.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::{Bundle, Status};
use crate::Error;
use crate::model::{Severity, State, Text};
use crate::render::files::{self, Content};
use crate::render::{json, templates, write_rows};
use crate::report::policy::is_new;

#[derive(Serialize)]
pub struct Summary {
    schema_version: u32,
    pub bundles: Vec<Bundle>,
    pub causes: Vec<Cause>,
    /// Positions of the bundles that a later one of the same cluster follows.
    #[serde(skip)]
    outdated: BTreeSet<usize>,
}

/// A rule that leads an active incident somewhere.
#[derive(Serialize)]
pub struct Cause {
    pub rule: Text,
    pub severity: Severity,
    /// As it reads in the first bundle.
    pub title: Text,
    pub bundles: BTreeSet<Text>,
    /// The bundles in which it is new.
    pub new_in: BTreeSet<Text>,
}

impl Summary {
    pub fn new(mut bundles: Vec<Bundle>) -> Summary {
        let mut order: Vec<usize> = (0..bundles.len()).filter(|at| bundles[*at].cluster.is_some()).collect();
        order.sort_by_key(|at| (&bundles[*at].cluster, bundles[*at].captured_at));
        let mut outdated = BTreeSet::new();
        for pair in order.windows(2) {
            let Ok([previous, bundle]) = bundles.get_disjoint_mut([pair[0], pair[1]]) else { continue };
            if previous.cluster == bundle.cluster {
                let known = previous.incidents.iter().map(|known| (&*known.fingerprint, known.state, known.severity));
                let is_new = is_new(known);
                bundle.incidents.iter_mut().for_each(|incident| {
                    incident.new = Some(is_new(&incident.fingerprint, incident.state, incident.severity))
                });
                outdated.insert(pair[0]);
            }
        }
        let mut causes: BTreeMap<&Text, Cause> = BTreeMap::new();
        for (bundle, incident) in bundles
            .iter()
            .flat_map(|bundle| bundle.incidents.iter().map(move |incident| (bundle, incident)))
            .filter(|(_, incident)| incident.state == State::Active)
        {
            let first = || Cause {
                rule: incident.rule.clone(),
                severity: incident.severity,
                title: incident.title.clone(),
                bundles: BTreeSet::new(),
                new_in: BTreeSet::new(),
            };
            let cause = causes.entry(&incident.rule).or_insert_with(first);
            cause.severity = cause.severity.max(incident.severity);
            cause.bundles.insert(bundle.name.clone());
            cause.new_in.extend((incident.new == Some(true)).then(|| bundle.name.clone()));
        }
        let mut causes: Vec<Cause> = causes.into_values().collect();
        causes.sort_by_key(|cause| Reverse((cause.severity > Severity::Info, cause.bundles.len(), cause.severity)));
        Summary { schema_version: crate::report::SCHEMA_VERSION, bundles, causes, outdated }
    }

    /// The latest bundle of each cluster.
    pub fn current(&self) -> impl Iterator<Item = &Bundle> {
        self.bundles.iter().enumerate().filter(|(at, _)| !self.outdated.contains(at)).map(|(_, bundle)| bundle)
    }

    pub fn count(&self, status: Status) -> usize {
        self.bundles.iter().filter(|bundle| bundle.status == status).count()
    }

    pub fn write(&self, out: &Path) -> Result<(), Error> {
        let row = |bundle: &Bundle| {
            let active = || {
                bundle
                    .incidents
                    .iter()
                    .filter(|incident| incident.state == State::Active && incident.severity > Severity::Info)
            };
            let link: String = bundle
                .name
                .bytes()
                .map(|byte| {
                    if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
                        char::from(byte).to_string()
                    } else {
                        format!("%{byte:02X}")
                    }
                })
                .collect();
            json!({"name": bundle.name, "link": link, "error": bundle.error, "captured_at": bundle.captured_at, "incomplete": bundle.incomplete, "active": active().count(),
                "new": active().filter(|incident| incident.new == Some(true)).count(), "first": active().next().map(|incident| &incident.title)})
        };
        let bundles: Vec<_> = self.bundles.iter().map(row).collect();
        let links: BTreeMap<_, _> =
            self.bundles.iter().zip(&bundles).map(|(it, row)| (&it.name, &row["link"])).collect();
        let view = json!({"bundles": bundles, "links": links, "causes": self.causes, "failed": self.count(Status::Failed),
            "style": include_str!("../../reports/templates/page.css"), "script": include_str!("../../reports/templates/page.js")});
        let page = |name: &'static str, source: &'static str| -> (PathBuf, Content) {
            let view = &view;
            (out.join(name), Box::new(move |out| out.write_all(templates::render(name, source, view)?.as_bytes())))
        };
        // A bundle with no incident still has a row.
        let rows: Vec<_> = self
            .bundles
            .iter()
            .flat_map(|bundle| (0..bundle.incidents.len().max(1)).map(move |at| (bundle, bundle.incidents.get(at))))
            .collect();
        let table = |out: &mut dyn std::io::Write| {
            write_rows(
                "bundle status error captured_at rule title severity state subject fingerprint new",
                &rows,
                out,
                |(bundle, incident)| {
                    let what = (
                        incident.map(|it| &it.rule),
                        incident.map(|it| &it.title),
                        incident.map(|it| it.severity),
                        incident.map(|it| it.state),
                    );
                    (
                        &bundle.name,
                        bundle.status,
                        &bundle.error,
                        bundle.captured_at,
                        what,
                        incident.map(|it| &it.subject),
                        incident.map(|it| &it.fingerprint),
                        incident.and_then(|it| it.new),
                    )
                },
            )
        };
        files::write_all(&[
            page("fleet.md", include_str!("../../reports/templates/fleet.md")),
            page(
                "fleet.html",
                concat!(
                    include_str!("../../reports/templates/head.html"),
                    include_str!("../../reports/templates/fleet.html")
                ),
            ),
            (out.join("fleet.csv"), Box::new(table)),
            (out.join("fleet.json"), Box::new(|out| json::write(self, out))),
        ])
    }
}
