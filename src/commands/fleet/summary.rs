//! Which causes hit which bundles, and what is new since each cluster's previous bundle.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::{Bundle, Status, clusters};
use crate::Error;
use crate::model::{Severity, State, Text};
use crate::render::files::Content;
use crate::render::turn::Turn;
use crate::render::{json, templates, write_rows};

#[derive(Serialize)]
pub struct Summary {
    schema_version: u32,
    pub bundles: Vec<Bundle>,
    pub causes: Vec<Cause>,
}

/// A rule that leads an active incident somewhere.
#[derive(Serialize)]
pub struct Cause {
    pub rule: Text,
    pub severity: Severity,
    /// As it reads in the first bundle.
    pub title: Text,
    pub bundles: BTreeSet<Text>,
    /// How many clusters have it in their latest bundle.
    pub clusters: usize,
    /// The bundles in which it is new.
    pub new_in: BTreeSet<Text>,
}

impl Summary {
    pub fn new(mut bundles: Vec<Bundle>) -> Summary {
        clusters::relate(&mut bundles);
        let mut causes: BTreeMap<&Text, Cause> = BTreeMap::new();
        for bundle in &bundles {
            for incident in bundle.incidents.iter().filter(|incident| incident.state == State::Active) {
                let cause = causes.entry(&incident.rule).or_insert_with(|| Cause {
                    rule: incident.rule.clone(),
                    severity: incident.severity,
                    title: incident.title.clone(),
                    bundles: BTreeSet::new(),
                    clusters: 0,
                    new_in: BTreeSet::new(),
                });
                cause.severity = cause.severity.max(incident.severity);
                if cause.bundles.insert(bundle.name.clone()) && !bundle.superseded {
                    cause.clusters += 1;
                }
                if incident.new == Some(true) {
                    cause.new_in.insert(bundle.name.clone());
                }
            }
        }
        let mut causes: Vec<Cause> = causes.into_values().collect();
        causes.sort_by_key(|cause| {
            Reverse((cause.severity > Severity::Info, cause.clusters, cause.bundles.len(), cause.severity))
        });
        Summary { schema_version: crate::report::SCHEMA_VERSION, bundles, causes }
    }

    /// The latest bundle of each cluster.
    pub fn current(&self) -> impl Iterator<Item = &Bundle> {
        self.bundles.iter().filter(|bundle| !bundle.superseded)
    }

    pub fn count(&self, status: Status) -> usize {
        self.bundles.iter().filter(|bundle| bundle.status == status).count()
    }

    pub fn write(&self, out: &Path) -> Result<(), Error> {
        let mut view = super::view::of(self);
        view["style"] = json!(include_str!("../../../reports/templates/page.css"));
        view["script"] = json!(include_str!("../../../reports/templates/page.js"));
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
                "bundle status error captured_at rule title severity state subject fingerprint new superseded",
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
                        bundle.superseded,
                    )
                },
            )
        };
        let files = [
            page("fleet.md", include_str!("../../../reports/templates/fleet.md")),
            page(
                "fleet.html",
                concat!(
                    include_str!("../../../reports/templates/head.html"),
                    include_str!("../../../reports/templates/fleet.html")
                ),
            ),
            (out.join("fleet.csv"), Box::new(table)),
            (out.join("fleet.json"), Box::new(|out| json::write(self, out))),
        ];
        Turn::take(&[out])?.stage(&files)?.commit()
    }
}
