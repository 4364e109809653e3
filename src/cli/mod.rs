//! The program. It is public only so that `main` can call it, and is no part of the library's interface.

mod analyze;
mod args;
mod browse;
mod console;
mod habits;
mod rules;
mod settings;
mod show;

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};

use crate::Input;
use crate::commands::diff;
use crate::commands::fleet::{Fleet, Status, Summary};
use crate::model::{Severity, State, plural};
use crate::render::json;
use args::{Cli, Command, Common, Prose, Schema, Show};
use console::{print, print_styled, warn, with_progress};
use settings::inputs;

/// Does what the command line says, and returns the exit code.
pub fn run() -> Result<u8> {
    let as_plugin = std::env::args_os()
        .next()
        .is_some_and(|program| Path::new(&program).file_stem().is_some_and(|name| name == "kubectl-kubopsy"));
    let command = Cli::command().bin_name(if as_plugin { "kubectl kubopsy" } else { "kubopsy" });
    let cli = Cli::from_arg_matches(&command.get_matches_from(habits::respell(std::env::args_os().collect())))?;
    let jobs = match &cli.command {
        Some(Command::Fleet { common, .. } | Command::Show(Show { common, .. }) | Command::Diff { common, .. }) => {
            common.jobs
        }
        Some(
            Command::Get { dump, .. }
            | Command::Logs { dump, .. }
            | Command::Top { dump, .. }
            | Command::Mcp { dump, .. },
        ) => dump.jobs,
        _ => cli.analyze.common.jobs,
    };
    rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).stack_size(16 << 20).build_global()?;
    // A server mostly waits, and must not keep one of the pool's threads for that.
    if let Some(Command::Mcp { .. }) = cli.command {
        return dispatch(&cli);
    }
    // From outside the pool, each parallel step would cost two threads a sleep and a wake.
    rayon::scope(|_| dispatch(&cli))
}

fn dispatch(cli: &Cli) -> Result<u8> {
    match &cli.command {
        None => return analyze::run(&cli.analyze),
        Some(Command::Rules(command)) => return rules::run(command),
        Some(Command::Fleet { folder, out_dir, shard, fail_on, common }) => {
            return fleet(folder, out_dir, *shard, *fail_on, common);
        }
        Some(Command::Show(args)) => show::run(args)?,
        Some(Command::Get { query, dump }) => browse::get(query, dump)?,
        Some(Command::Logs { query, dump }) => browse::logs(query, dump)?,
        Some(Command::Top { query, dump }) => browse::top(query, dump)?,
        Some(Command::Mcp { dump, source }) => browse::mcp(dump, source)?,
        Some(Command::Diff { old, new, output, all, common }) => diff(old, new.as_deref(), *output, *all, common)?,
        Some(Command::Schema { of }) => {
            let schema = match of {
                Schema::Rules => schemars::schema_for!(crate::rules::spec::RuleFile),
                Schema::Report => schemars::schema_for!(crate::Report),
                Schema::Settings => schemars::schema_for!(settings::Settings),
            };
            print(|out| writeln!(out, "{:#}", schema.as_value()))?;
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "kubopsy", &mut script);
            print(|out| out.write_all(&script))?;
        }
        Some(Command::Man) => print(|out| clap_mangen::Man::new(Cli::command()).render(out))?,
    }
    Ok(0)
}

fn diff(old: &Path, new: Option<&Path>, output: Prose, all: bool, common: &Common) -> Result<()> {
    let (mut older, newer) = (inputs(&[old.to_owned()]), new.map(|new| inputs(&[new.to_owned()])));
    if let [Input::Stdin] = older[..] {
        // A unified diff is read once for each side.
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes)?;
        older = vec![Input::Bytes { name: "stdin".into(), bytes: bytes.into() }];
    }
    let (rules, options) = common.resolve(newer.as_deref().unwrap_or(&older))?;
    let mut result = with_progress(&options.progress, || diff::diff(&older, newer.as_deref(), &rules, &options, all))?;
    if common.anonymize {
        result.anonymize();
    }
    match output {
        Prose::Summary => print_styled(|screen, out| diff::render::summary(&result, screen, out)),
        Prose::Markdown => print(|out| diff::render::markdown(&result, out)),
        Prose::Json => print(|out| json::write(&result, out)),
    }
}

fn fleet(
    folder: &Path,
    out: &Path,
    shard: Option<(u64, u64)>,
    fail_on: Option<Severity>,
    common: &Common,
) -> Result<u8> {
    let (rules, options) = common.resolve(&[])?;
    let summary = Summary::new(with_progress(&options.progress, || {
        Fleet::new(out, &rules, &options, common.anonymize).run(folder, shard)
    })?);
    if shard.is_none() {
        summary.write(out)?;
    }
    summary
        .bundles
        .iter()
        .filter_map(|bundle| Some((&bundle.name, bundle.error.as_ref()?)))
        .for_each(|(name, error)| warn(&format!("{name}: {error}")));
    // A mistake in a rule shows in bundle after bundle, so one of them is enough.
    if let Some(bundle) = summary.bundles.iter().find(|bundle| !bundle.mistakes.is_empty()) {
        bundle.mistakes.iter().for_each(|mistake| warn(&format!("{}: {mistake}", bundle.name)));
    }
    print(|out| {
        let [analyzed, unchanged, failed] =
            [Status::Analyzed, Status::Unchanged, Status::Failed].map(|status| summary.count(status));
        writeln!(
            out,
            "{}: {analyzed} analysed, {unchanged} unchanged, {failed} failed",
            plural(summary.bundles.len(), "bundle")
        )?;
        summary
            .causes
            .iter()
            .filter(|cause| cause.clusters > 0)
            .take(10)
            .try_for_each(|cause| writeln!(out, "{:>5}  {:<8}  {}", cause.clusters, cause.severity.name(), cause.rule))
    })?;
    let reached = |severity| {
        summary
            .current()
            .flat_map(|bundle| &bundle.incidents)
            .any(|incident| incident.state == State::Active && incident.severity >= severity)
    };
    let unread =
        summary.count(Status::Failed) > 0 || fail_on.is_some() && summary.current().any(|bundle| bundle.incomplete);
    Ok(if fail_on.is_some_and(reached) {
        1
    } else if unread {
        3
    } else {
        0
    })
}
