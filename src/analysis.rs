//! The whole pipeline, stage by stage: read the inputs, merge them into one snapshot, work out what needs what, observe
//! what fails, link effects to their causes, and build the report.

use std::sync::Arc;

use crate::graph::{Graph, USED_FIELDS};
use crate::input::Input;
use crate::model::{Kind, Limits, Stamp, Text, Time};
use crate::read::{self, Focus, Progress, Settings};
use crate::report::ignore::Ignore;
use crate::report::{self, Conclusions, Report, Scope};
use crate::rules::{Mistakes, RuleSet};
use crate::scan::Window;
use crate::snapshot::{Cluster, Snapshot};
use crate::{Error, correlate, detect};

/// How to analyse. The default is the whole dump, as of its own capture time.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Report only on these namespaces, and on what causes their trouble.
    pub namespaces: Vec<String>,
    /// Leave out what was over before this time.
    pub since: Option<Time>,
    /// Leave out what began after this time.
    pub until: Option<Time>,
    /// The capture time, in place of what the dump says.
    pub as_of: Option<Time>,
    /// Incidents to set aside.
    pub ignores: Vec<Ignore>,
    /// Bounds on what one file may cost.
    pub limits: Limits,
    /// Counts what has been read.
    pub progress: Arc<Progress>,
    /// Only the containers table is wanted, so there is no need to diagnose.
    pub(crate) containers_only: bool,
    /// No HTML will be written, so there is no need for what only that shows.
    pub(crate) makes_no_page: bool,
}

impl Options {
    pub(crate) fn window(&self) -> Window {
        Window { since: self.since, until: self.until, captured: self.as_of }
    }
}

/// Analyses the inputs as one cluster, on rayon's current thread pool.
pub fn analyze(inputs: &[Input], rules: &RuleSet, options: &Options) -> Result<Report, Error> {
    let cluster = load(inputs, rules, options, Focus::default())?;
    conclude(&Snapshot::new(&cluster), inputs, rules, options)
}

pub(crate) fn check_paths(inputs: &[Input]) -> Result<(), Error> {
    for input in inputs {
        if let Input::Path(path) = input {
            std::fs::metadata(path)
                .map_err(|error| Error::file(path, format!("{error}; check the path, or give - for standard input")))?;
        }
    }
    Ok(())
}

pub(crate) fn load(inputs: &[Input], rules: &RuleSet, options: &Options, focus: Focus) -> Result<Cluster, Error> {
    check_paths(inputs)?;
    let follows_edges = rules.all().iter().flat_map(|rule| &rule.explains).any(|(via, _)| via.is_an_edge());
    let fields = [focus.fields, if follows_edges { &USED_FIELDS } else { &[] }].concat();
    let focus = Focus { fields: &fields, ..focus };
    let read = |window| {
        let settings = Settings { rules, limits: &options.limits, window, focus, progress: &options.progress };
        Cluster::new(read::read(inputs, &settings), options.as_of, rules.harmless())
    };
    let cluster = read(options.window())?;
    if focus.skims_logs || !may_have_wrong_years(&cluster, options.window()) {
        return Ok(cluster);
    }
    if inputs.iter().any(|input| matches!(input, Input::Stdin)) {
        let problem = "some lines have no year, and --since or --until is months from the capture: give --as-of too";
        return Err(Error::Usage(problem.to_owned()));
    }
    let captured = cluster.clock.now;
    drop(cluster);
    read(Window { captured, ..options.window() })
}

/// Lines with no year were dated by a bound, since the capture time was not known yet. That holds only near the capture.
fn may_have_wrong_years(cluster: &Cluster, window: Window) -> bool {
    /// A line gets the year that puts it within six months of the bound, and may itself be some months old.
    const NEAR: i64 = 90 * 86_400;
    let (None, Some(bound), Some(now)) = (window.captured, window.since.or(window.until), cluster.clock.now) else {
        return false;
    };
    now.since(bound).abs() > NEAR && cluster.logs.iter().any(|log| matches!(log.last_stamp(), Some(Stamp::Yearless(_))))
}

fn diagnose<'r>(snapshot: &Snapshot, rules: &'r RuleSet, options: &Options) -> Conclusions<'r> {
    let graph = Graph::new(snapshot);
    let mistakes = Mistakes::default();
    let mut observations = detect::detect(rules, &graph, options.window(), &mistakes);
    Scope::of(options).drop_what_was_over(&mut observations);
    let diagnosis = correlate::correlate(&observations, rules, &graph);
    let mut conclusions = Conclusions { rules, observations, diagnosis, mistakes, later: Default::default() };
    if let Some(until) = options.until {
        conclusions.end_at(until, snapshot);
    }
    conclusions
}

pub(crate) fn conclude(
    snapshot: &Snapshot,
    inputs: &[Input],
    rules: &RuleSet,
    options: &Options,
) -> Result<Report, Error> {
    let conclusions = (!options.containers_only).then(|| diagnose(snapshot, rules, options));
    let names = inputs.iter().map(|input| Text::name(&input.name())).collect();
    let mut report = report::build(snapshot, names, conclusions, options);
    let cluster = snapshot.cluster;
    // Any text can be scanned as a log. It counts as one if it has an owner, times, levels or a match.
    let is_log = snapshot.logs.iter().any(|log| {
        log.subject.kind != Kind::File
            || log.log.has_a_logger()
            || !log.log.tallies.is_empty()
            || !log.log.batches.is_empty()
    });
    if cluster.objects.is_empty()
        && cluster.events.is_empty()
        && cluster.units.is_empty()
        && cluster.usage.is_empty()
        && !cluster.has_lists()
        && !is_log
        && report.findings.is_empty()
    {
        return Err(Error::NothingRecognised(why_unread(&report)));
    }
    let known = |wanted: &&String| {
        cluster
            .objects
            .iter()
            .map(|object| &object.id)
            .chain(cluster.events.iter().map(|event| &event.object))
            .chain(snapshot.logs.iter().map(|log| &log.subject))
            .any(|id| id.namespace() == Some(wanted) || id.kind == Kind::Namespace && id.name == wanted.as_str())
    };
    match options.namespaces.iter().find(|wanted| !known(wanted)) {
        Some(wanted) => Err(Error::Usage(format!("the input holds nothing in the namespace `{wanted}`; check -n"))),
        None => {
            report.mask_secrets();
            Ok(report)
        }
    }
}

/// What is wrong with the first few files: their damage or, failing that, why they were skipped.
fn why_unread(report: &Report) -> Vec<String> {
    const SHOWN: usize = 5;
    let mut reasons: Vec<(&Text, &Text)> =
        report.gaps.iter().filter_map(|gap| Some((gap.file.as_ref()?, &gap.reason))).collect();
    if reasons.is_empty() {
        reasons.extend(report.files.iter().filter_map(|row| Some((&row.file, row.reason.as_ref()?))));
    }
    reasons.iter().take(SHOWN).map(|(file, reason)| format!("{file}: {reason}")).collect()
}
