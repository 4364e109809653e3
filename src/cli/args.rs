//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::commands::{get, logs, top};
use crate::model::{Limits, Severity, Time, When, parse_age};
use crate::render::{Format, Table};

const EXAMPLES: &str = "\
Examples:
  kubopsy must-gather.tar.gz                      what is broken, and why
  kubectl get pods,events -A -o yaml | kubopsy -  the same for a live cluster
  kubopsy bundle/ --out-dir out                   Markdown, HTML, JSON and CSV reports
  kubopsy show pod/web-0 bundle/                  one pod's status, events and last log lines
  kubopsy get pods -A -d bundle/                  look around as with kubectl; also logs and top
  kubopsy diff monday/ tuesday/                   what really changed

Exit codes: 0 analysed; 1 --fail-on was reached; 2 could not run; 3 --fail-on was not reached, but some file was not read.";

/// Names the root cause in a Kubernetes dump, with file and line. It needs no cluster and no network.
#[derive(Parser)]
#[command(name = "kubopsy", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub analyze: Analyze,
}

#[derive(Subcommand)]
pub enum Command {
    /// Everything that the dump says about one object
    #[command(visible_alias = "describe")]
    Show(Show),
    /// List objects as kubectl does, or print them whole
    Get {
        #[command(flatten)]
        query: get::Query,
        #[command(flatten)]
        dump: Dump,
    },
    /// Print one log, or many merged by time
    Logs {
        #[command(flatten)]
        query: logs::Query,
        #[command(flatten)]
        dump: Dump,
    },
    /// The usage of pods, nodes or volumes, if the dump holds any
    Top {
        #[command(flatten)]
        query: top::Query,
        #[command(flatten)]
        dump: Dump,
    },
    /// Serve the dump to an assistant, as an MCP server on standard input and output
    Mcp {
        #[command(flatten)]
        dump: Dump,
        #[command(flatten)]
        source: RuleSource,
    },
    /// What changed between two dumps, two objects, or the sides of a unified diff
    Diff {
        /// The older dump, or a unified diff
        old: PathBuf,
        /// The newer dump
        new: Option<PathBuf>,
        /// How to write it
        #[arg(short, long, value_name = "FORMAT", default_value = "summary", ignore_case = true)]
        output: Prose,
        /// Show churn too: uids, versions, times, addresses and generated names
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Analyse each entry of a folder as its own cluster, and summarise them all
    Fleet {
        /// A folder of bundles
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where to keep each bundle's reports, and the summary
        #[arg(long, value_name = "DIR")]
        out_dir: PathBuf,
        /// Take only the Ith of N stable shares, counting from 0, and write no summary
        #[arg(long, value_name = "I/N", value_parser = shard)]
        shard: Option<(u64, u64)>,
        /// Exit 1 if the latest bundle of any cluster has an active incident this severe or worse
        #[arg(long, value_name = "SEVERITY", ignore_case = true)]
        fail_on: Option<Severity>,
        #[command(flatten)]
        common: Common,
    },
    /// List, explain and test the rules
    #[command(subcommand)]
    Rules(Rules),
    /// Print a JSON Schema
    Schema {
        /// Of what
        of: Schema,
    },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Subcommand)]
pub enum Rules {
    /// The loaded rules
    List {
        /// How to write them; Markdown is the full reference
        #[arg(short, long, value_name = "FORMAT", default_value = "summary", ignore_case = true)]
        output: Prose,
        #[command(flatten)]
        source: RuleSource,
    },
    /// What one rule looks for, and what to do about it
    Explain {
        /// The rule's id
        id: String,
        /// Show what it matches in this dump, and what becomes of each match; repeatable
        #[arg(short, long, value_name = "PATH")]
        dump: Vec<PathBuf>,
        /// The capture time, in place of what the dump says
        #[arg(long, value_name = "TIME", value_parser = time, requires = "dump")]
        as_of: Option<Time>,
        #[command(flatten)]
        source: RuleSource,
    },
    /// Run each rule's examples; exit 1 if any fails
    Test {
        /// Rule files or folders, as for --rules
        paths: Vec<PathBuf>,
        #[command(flatten)]
        source: RuleSource,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Prose {
    Summary,
    #[value(alias = "md")]
    Markdown,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Schema {
    Rules,
    Report,
    Settings,
}

#[derive(Args)]
pub struct Analyze {
    /// Files, folders or archives of one cluster; - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write this report in place of the summary
    #[arg(short, long, value_name = "FORMAT", ignore_case = true, help_heading = "Output")]
    pub output: Option<Format>,
    /// The table to write as CSV [default: findings]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    pub table: Option<Table>,
    /// Render this minijinja template over the JSON report's fields
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "table"], help_heading = "Output")]
    pub template: Option<PathBuf>,
    /// Write report.md, report.html, report.json and the CSV tables here
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out_dir: Option<PathBuf>,
    /// Replace this file, atomically, with what would go to standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub out_file: Option<PathBuf>,
    /// Exit 1 if an active incident is this severe or worse
    #[arg(long, value_name = "SEVERITY", ignore_case = true, help_heading = "Scheduled runs")]
    pub fail_on: Option<Severity>,
    /// Say what is new or resolved since this earlier report.json; --fail-on then counts only what is new
    #[arg(long, value_name = "FILE", help_heading = "Scheduled runs")]
    pub baseline: Option<PathBuf>,
    /// Exit 2 if the dump is older than this, such as 26h, or does not say when it was taken
    #[arg(long, value_name = "AGE", value_parser = age, help_heading = "Scheduled runs")]
    pub max_age: Option<i64>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Show {
    /// Such as pod/web-0, deploy/shop/web or node/worker-1; the start of a name will do
    #[arg(value_name = "KIND/NAME")]
    pub object: String,
    /// The dump [default: $KUBOPSY_DUMP]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The dump, given as for get and logs; repeatable
    #[arg(short, long, value_name = "PATH")]
    pub dump: Vec<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

/// Where `get`, `logs`, `top` and `mcp` look.
#[derive(Args)]
#[command(next_help_heading = "Dump")]
pub struct Dump {
    /// A file, folder or archive; repeatable, and - for standard input [default: $KUBOPSY_DUMP]
    #[arg(short, long, value_name = "PATH")]
    pub dump: Vec<PathBuf>,
    /// The capture time, in place of what the dump says
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub as_of: Option<Time>,
    /// Threads [default: one a core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleSource {
    /// Add the rules in this file or folder; repeatable
    #[arg(long, value_name = "PATH")]
    pub rules: Vec<PathBuf>,
    /// Leave out the built-in rules
    #[arg(long)]
    pub no_builtin_rules: bool,
    /// A settings file: rule paths, severities and ignores
    #[arg(long, value_name = "FILE", visible_alias = "config")]
    pub settings: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Scope")]
pub struct Common {
    /// Report only on this namespace, and on what causes its trouble; repeatable
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    pub namespace: Vec<String>,
    /// Leave out what was over before this: 10:05 on the day of the capture, a date and time, or an age such as 2h. Times are UTC
    #[arg(long, value_name = "WHEN")]
    pub since: Option<When>,
    /// Leave out what began after this
    #[arg(long, value_name = "WHEN")]
    pub until: Option<When>,
    /// The capture time, in place of what the dump says
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub as_of: Option<Time>,
    /// Replace addresses, host names and node names consistently
    #[arg(long)]
    pub anonymize: bool,
    /// Threads [default: one a core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub source: RuleSource,
    #[command(flatten)]
    pub limits: Limits,
}

fn time(text: &str) -> Result<Time, &'static str> {
    Time::parse(text).ok_or("write a time as 2026-03-04, \"2026-03-04 10:42\" or 2026-03-04T10:42:00+02:00")
}

fn age(text: &str) -> Result<i64, &'static str> {
    parse_age(&text.to_ascii_lowercase()).ok_or("write an age as 90m, 26h or 2d")
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parsed = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parsed.filter(|(index, count)| index < count).ok_or("write it as I/N with I from 0 to N-1, such as 0/4")
}
