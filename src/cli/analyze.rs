//! `kubopsy PATH...`: the main job.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::args::Analyze;
use super::console::{print, print_styled, warn, with_progress};
use super::settings::{inputs, now};
use crate::model::format_age;
use crate::read::Focus;
use crate::render::files::Content;
use crate::render::turn::{Turn, folder_of};
use crate::render::{Format, Table, templates, terminal, words};
use crate::rules::read_text;
use crate::snapshot::Snapshot;
use crate::{Baseline, Input, Options, Report, RuleSet, analysis};

pub fn run(args: &Analyze) -> Result<u8> {
    let format = args.output.unwrap_or(if args.table.is_some() { Format::Csv } else { Format::Summary });
    ensure!(args.table.is_none() || format == Format::Csv, "--table goes with -o csv");
    let inputs = inputs(&args.paths);
    let (rules, mut options) = args.common.resolve(&inputs)?;
    let needs_diagnosis = args.out_dir.is_some() || args.fail_on.is_some() || args.baseline.is_some();
    options.containers_only = args.table == Some(Table::Containers) && !needs_diagnosis;
    options.makes_no_page = args.out_dir.is_none() && format != Format::Html;
    let template =
        args.template.as_deref().map(|path| anyhow::Ok((path.to_string_lossy(), read_text(path)?))).transpose()?;
    let mut report = with_progress(&options.progress, || analyze(&inputs, &rules, &options))?;
    args.max_age.map(|most| check_age(&report, most)).transpose()?;
    // The baseline is read and replaced in one turn, so that of two overlapping runs only one alerts.
    let folders: Vec<&Path> =
        args.out_dir.as_deref().into_iter().chain(args.out_file.as_deref().map(folder_of)).collect();
    let turn = Turn::take(&folders)?;
    if let Some(path) = &args.baseline {
        let mut baseline = read_baseline(path)?;
        if args.common.anonymize {
            baseline.withhold_plain_names();
        }
        baseline.compare(&mut report).with_context(|| path.display().to_string())?;
    }
    if args.common.anonymize {
        report.anonymize();
    }
    let rendered = template
        .map(|(name, source)| templates::render_own(&name, &source, &report))
        .transpose()
        .context("the template failed")?;
    write(&report, format, rendered.as_deref(), args, turn)?;
    report.mistakes.iter().for_each(|mistake| warn(mistake));
    // These outputs have no place for gaps.
    if report.is_incomplete() && (format == Format::Csv || rendered.is_some()) {
        words::unread(&report).iter().take(2).for_each(|unread| warn(unread));
    }
    let code = match args.fail_on {
        Some(severity) if report.reaches(severity, options.since) => 1,
        Some(_) if report.is_incomplete() => 3,
        _ => 0,
    };

    std::mem::forget((report, rules));
    Ok(code)
}

fn analyze(inputs: &[Input], rules: &RuleSet, options: &Options) -> Result<Report, crate::Error> {
    /// With this many objects and events, the memory that they leave to the renderers is worth the time to drop them.
    const LARGE: usize = 50_000;
    let cluster = analysis::load(inputs, rules, options, Focus::default())?;
    let snapshot = Snapshot::new(&cluster);
    let report = analysis::conclude(&snapshot, inputs, rules, options);
    if cluster.objects.len() + cluster.events.len() < LARGE || options.makes_no_page {
        // The process is about to end, which frees memory far faster.
        std::mem::forget(snapshot);
        std::mem::forget(cluster);
    }
    report
}

/// Writes the files and standard output. `rendered` is the result of the user's template.
fn write(report: &Report, format: Format, rendered: Option<&str>, args: &Analyze, turn: Turn) -> Result<()> {
    let content = |out: &mut dyn Write| match (rendered, args.table) {
        (Some(text), _) => out.write_all(text.as_bytes()),
        (None, Some(table)) => report.write_table(table, out),
        (None, None) => report.write(format, out),
    };
    let show = || match args.out_file {
        Some(_) => Ok(()),
        None if format == Format::Summary && rendered.is_none() => {
            print_styled(|screen, out| terminal::summary(report, screen, out))
        }
        None => print(content),
    };
    let mut files: Vec<(PathBuf, Content)> = Vec::new();
    if let Some(path) = &args.out_file {
        files.push((path.clone(), Box::new(content)));
    }
    if let Some(folder) = &args.out_dir {
        files.extend(report.folder_files(folder));
    }
    let staged = turn.stage(&files)?;
    if args.baseline.is_some() {
        // A run that replaced its baseline and then failed to print would have swallowed the alert.
        show()?;
        return Ok(staged.commit()?);
    }
    staged.commit()?;
    // A pager may keep the output waiting for long.
    drop(turn);
    show()
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    if !path.exists() {
        warn(&format!("the baseline {} does not exist, so every incident counts as new", path.display()));
        return Ok(Baseline::default());
    }
    serde_json::from_str(&read_text(path)?).with_context(|| {
        format!("{} is not a JSON report of kubopsy; give one from -o json or --out-dir", path.display())
    })
}

fn check_age(report: &Report, most: i64) -> Result<()> {
    let Some(captured) = report.captured_at else {
        bail!("the dump does not say when it was taken, so --max-age cannot vouch for it; give --as-of")
    };
    let age = now().since(captured);
    ensure!(
        age <= most,
        "the dump is stale: it was taken at {captured}, {} ago, and --max-age is {}",
        format_age(age),
        format_age(most)
    );
    Ok(())
}
