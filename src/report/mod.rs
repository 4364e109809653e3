//! Builds the [`Report`] from the snapshot, and from what the engine concluded.

mod anonymize;
mod conclusions;
mod errors;
pub mod ignore;
pub mod nights;
mod overview;
pub mod pod_details;
pub mod policy;
mod rewrite;
mod schema;
mod scope;
mod tables;
mod timeline;
mod until;

use std::collections::BTreeSet;

use rayon::prelude::*;

pub use anonymize::{Anonymizer, Identifiers, SecretMasker};
pub use conclusions::Conclusions;
pub use rewrite::Rewrite;
pub use schema::*;

use crate::Options;
use crate::model::{Kind, Ref, Severity, State, Text, Voice};
use crate::snapshot::{Health, Pod, PodState, Snapshot};
use nights::{Memory, Tracer, View};

/// With no `conclusions`, it holds only the containers.
pub fn build(snapshot: &Snapshot, inputs: Vec<Text>, conclusions: Option<Conclusions>, options: &Options) -> Report {
    let (cluster, window) = (snapshot.cluster, options.window());
    let scope = Scope::of(options);
    let in_scope = |id: &Ref| scope.holds(id);
    let mut report = Report {
        schema_version: SCHEMA_VERSION,
        inputs,
        captured_at: cluster.clock.now,
        captured_at_source: cluster.clock.source.as_deref().map(Text::new),
        scope: scope.clone(),
        summary: Summary::default(),
        cluster: overview::cluster(snapshot),
        incidents: Vec::new(),
        episodes: Vec::new(),
        resolved: Vec::new(),
        unobserved: Vec::new(),
        ignored: Vec::new(),
        findings: Vec::new(),
        errors: Vec::new(),
        containers: snapshot
            .pods
            .par_iter()
            .filter(|pod| in_scope(pod.id()))
            .flat_map_iter(tables::containers)
            .collect(),
        conditions: Vec::new(),
        timeline: Vec::new(),
        objects: Vec::new(),
        gaps: cluster
            .gaps
            .iter()
            .cloned()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .chain(overview::lacks(snapshot))
            .collect(),
        notes: cluster.notes.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect(),
        mistakes: Vec::new(),
        files: cluster.files.clone(),
        pod_details: Vec::new(),
        pods_without_details: 0,
        is_in_fleet: false,
        identifiers: Identifiers::default(),
        memory: Memory::default(),
        traces: Vec::new(),
        view: View::default(),
    };
    report.identifiers = Identifiers::of(snapshot, &report);
    let Some(conclusions) = conclusions else { return report };
    let (rows, view) = rayon::join(|| conclusions.rows(snapshot, &scope), || View::of(snapshot, &report));
    conclusions::Rows {
        incidents: report.incidents,
        findings: report.findings,
        episodes: report.episodes,
        mistakes: report.mistakes,
    } = rows;
    let tracer = Tracer::new(snapshot, &view, &scope);
    report.incidents.par_iter_mut().for_each(|incident| incident.trace = tracer.trace(incident));
    report.memory = Memory::of(snapshot, &view);
    report.view = view;
    let objects: Vec<_> = cluster.objects.iter().filter(|object| in_scope(&object.id)).collect();
    // Each of these has stretches that use one thread.
    rayon::scope(|tasks| {
        tasks.spawn(|_| report.errors = errors::rows(snapshot, &report.incidents, &scope));
        report.timeline = timeline::build(snapshot, in_scope);
        extend_in_waves(&mut report.conditions, &objects, |object| tables::conditions(object));
        report.objects = objects.par_iter().map(|object| tables::object(object, snapshot)).collect();
    });
    ignore::apply(&options.ignores, &mut report);
    timeline::join_incidents(&mut report.timeline, &report.incidents);
    report.timeline.retain(|moment| window.holds(Some(moment.time)));
    if !options.makes_no_page {
        (report.pod_details, report.pods_without_details) = pod_details::build(snapshot, &report.incidents, &scope);
    }
    report.store_traces();
    report.summary = summarize(&report, snapshot, &in_scope);
    report
}

/// Adds the rows of each item. Collecting them all in one parallel step would hold each twice for a while.
fn extend_in_waves<T: Sync, Rows>(rows: &mut Vec<Rows::Item>, items: &[T], rows_of: impl Fn(&T) -> Rows + Sync)
where
    Rows: IntoIterator<Item: Send>,
{
    const WAVE: usize = 8192;
    /// More than most objects have. Growing a list copies it, and room that is never filled costs no memory.
    const ROWS_EACH: usize = 8;
    rows.reserve(ROWS_EACH * items.len());
    for wave in items.chunks(WAVE) {
        rows.par_extend(wave.par_iter().flat_map_iter(&rows_of));
    }
}

fn summarize(report: &Report, snapshot: &Snapshot, in_scope: &(impl Fn(&Ref) -> bool + Sync)) -> Summary {
    let is_counted = |pod: &&Pod| in_scope(pod.id()) && pod.object.exists();
    let pods = || snapshot.pods.iter().filter(is_counted);
    let active = || report.incidents.iter().filter(|incident| incident.is_alarm(Severity::Warning));
    let declared = Kind::LONG_RUNNING
        .into_iter()
        .flat_map(|kind| snapshot.live(kind))
        .map(|workload| &workload.id)
        .filter(|id| in_scope(id));
    let (affected, workloads): (foldhash::HashSet<&Ref>, foldhash::HashSet<&Ref>) = rayon::join(
        || active().flat_map(|incident| &incident.affected).filter(|id| in_scope(id)).collect(),
        || pods().filter_map(|pod| pod.workload.as_ref()).chain(declared).collect(),
    );
    let namespaces =
        |ids: &mut dyn Iterator<Item = Option<&Text>>| ids.flatten().collect::<foldhash::HashSet<_>>().len();
    let recovered = report.incidents.iter().filter(|incident| incident.state == State::Recovered).count();
    Summary {
        active: active().count(),
        recovered,
        notices: report.incidents.len() - recovered - active().count(),
        pods: pods().count(),
        pods_failing: pods().filter(|pod| pod.state == PodState::Failing).count(),
        pods_restarted: snapshot
            .pods
            .par_iter()
            .filter(is_counted)
            .filter(|pod| {
                pod.containers
                    .iter()
                    .map(|container| container.restarts())
                    .chain([pod.object.printed().get("restarts").int()])
                    .any(|count| count > Some(0))
            })
            .count(),
        nodes: Some(snapshot.live(Kind::Node).count()).filter(|count| *count > 0).unwrap_or(report.cluster.nodes.len()),
        nodes_degraded: snapshot.live(Kind::Node).filter(|node| snapshot.health(&node.id) == Health::Degraded).count(),
        workloads_affected: workloads.intersection(&affected).count(),
        workloads: workloads.len(),
        namespaces: namespaces(
            &mut report
                .objects
                .iter()
                .map(|object| object.namespace.as_ref())
                .chain(affected.iter().map(|id| id.namespace.as_ref())),
        ),
        namespaces_affected: namespaces(&mut affected.iter().map(|id| id.namespace.as_ref())),
        events: snapshot.cluster.events.iter().filter(|event| in_scope(&event.object)).count(),
        logs: snapshot.logs.iter().filter(|log| log.log.voice == Voice::Program && in_scope(&log.subject)).count(),
    }
}

impl Incident {
    /// Whether it is active, and at least this severe.
    pub fn is_alarm(&self, severity: Severity) -> bool {
        self.state == State::Active && self.severity >= severity
    }

    /// Whether only the damage to the dump keeps it from being new. The next whole dump decides.
    pub fn is_held_back(&self) -> bool {
        self.trace.held_back
    }

    /// How many pods suffer from it.
    pub fn pods(&self) -> usize {
        self.affected.iter().filter(|id| id.kind == Kind::Pod).count()
    }
}
