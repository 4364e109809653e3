//! `kubopsy logs`: one log as kubectl would print it, or many merged by time.
//!
//! The dump is read first, which tells whose each log is and which values are secret. Then a [`cursor`] walks each
//! chosen log a few lines at a time, and [`merge`] takes the earliest record of them all.

mod cursor;
mod filter;
mod lines;
mod merge;
mod moment;
mod print;
mod sources;

use std::io::{self, Write};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use super::browse;
use super::selection::Selection;
use super::shown::Masker;
use crate::input::Spool;
use crate::model::{Kind, Kinds, When, plural};
use crate::parse::record::Level;
use crate::read::{Focus, KeptLogs};
use crate::snapshot::{Cluster, Snapshot};
use crate::{Error, Input, Options};
use cursor::Cursor;
use filter::{Filter, Pattern};
use print::Printer;
use sources::{Source, Target};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    #[default]
    Text,
    /// An object a line, with its time, owner, level, file and line number
    Json,
}

/// Which lines to print.
#[derive(clap::Args, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[group(id = "logs")]
pub struct Query {
    /// A pod or the start of pods' names, or `deploy/web`, `svc/web`, `node/worker-1` and the like. With none, every log
    #[arg(value_name = "POD | KIND/NAME")]
    pub object: Option<String>,
    /// kubectl takes the container's name here too
    #[arg(hide = true, conflicts_with = "container")]
    #[serde(skip)]
    pub second_word: Option<String>,
    /// Only this container or, of a node's own logs, this service; by default, all
    #[arg(short, long, value_name = "NAME")]
    pub container: Option<String>,
    /// The run before the last restart
    #[arg(short, long)]
    pub previous: bool,
    /// Earlier runs and rotated files too. That is the default with a time bound, or with no object and no labels
    #[arg(long, conflicts_with = "previous")]
    pub all_runs: bool,
    /// Only these namespaces; by default, all of them
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    pub namespace: Vec<String>,
    /// All namespaces, and the nodes' own logs
    #[arg(short = 'A', long)]
    #[serde(skip)]
    pub all_namespaces: bool,
    /// Only pods with these labels, as `app=web,tier!=edge`
    #[arg(short = 'l', long, value_name = "LABELS")]
    pub selector: Option<String>,
    /// Only this node's own logs and those of its pods
    #[arg(long, value_name = "NAME")]
    pub node: Option<String>,
    /// From this time on: `10:05` on the day of the capture, a date and time, or an age such as `15m`. Times are UTC
    #[arg(long, value_name = "WHEN", alias = "since-time")]
    pub since: Option<When>,
    /// Up to this time
    #[arg(long, value_name = "WHEN")]
    pub until: Option<When>,
    /// Only lines that match this regex; start it with `(?i)` for any letter case
    #[arg(long, value_name = "REGEX")]
    pub grep: Option<String>,
    /// With a regex, the whole record around each match, such as its stack trace
    #[arg(long, requires = "grep")]
    pub records: bool,
    /// Only records of this level or worse
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    pub level: Option<Level>,
    /// Only the last lines of each log, after the other filters; -1 for all
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub tail: Option<i64>,
    /// Start each line with its time
    #[arg(long)]
    pub timestamps: bool,
    /// How to write each line
    #[arg(short, long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    pub output: Form,
    /// kubectl needs this to do what is the default here
    #[arg(long, hide = true)]
    #[serde(skip)]
    pub all_containers: bool,
    /// A dump's logs have ended, so there is nothing to wait for
    #[arg(short, long, hide = true)]
    #[serde(skip)]
    pub follow: bool,
}

/// A query that has been checked.
pub struct Logs<'q> {
    query: &'q Query,
    target: Target<'q>,
    namespaces: Vec<String>,
    selection: Selection,
    pattern: Option<Pattern>,
}

/// The chosen logs, ready to be printed.
pub struct Chosen<'s, 'a> {
    sources: Vec<Source<'s, 'a>>,
    filter: Filter<'s>,
    query: &'s Query,
    snapshot: &'s Snapshot<'a>,
    masker: Masker,
    /// What a reader should know about the choice.
    pub notes: Vec<String>,
}

impl<'q> Logs<'q> {
    pub fn new(query: &'q Query) -> Result<Logs<'q>, Error> {
        let (target, own_namespace) = Target::new(query.object.as_deref());
        let given = if query.all_namespaces { Vec::new() } else { query.namespace.clone() };
        Ok(Logs {
            query,
            target,
            namespaces: own_namespace.map_or(given, |namespace| vec![namespace.to_owned()]),
            selection: Selection::new(query.selector.as_deref(), None)?,
            pattern: query.grep.as_deref().map(Pattern::new).transpose()?,
        })
    }

    pub fn load(&self, inputs: &[Input], options: &Options, spool: &Spool) -> Result<Cluster, Error> {
        let mut kinds = Kinds { known: vec![Kind::Pod], custom: false };
        let mut pod = "";
        match self.target {
            Target::Pod(name) => pod = name,
            Target::Other { kind, .. } => {
                kinds = super::resource::kinds_for([kind, "pod"]);
                kinds.known.extend(Kind::WORKLOADS.into_iter().chain([Kind::CustomResourceDefinition]));
            }
            Target::Everything => {}
        }
        let kept = KeptLogs { spool, namespaces: &self.namespaces, pod };
        browse::load(inputs, options, kinds, Focus { kept_logs: Some(kept), ..Focus::default() })
    }

    pub fn choose<'s, 'a>(&'s self, snapshot: &'s Snapshot<'a>) -> Result<Chosen<'s, 'a>, Error> {
        let query = self.query;
        let bounds =
            When::bounds(query.since.as_ref(), query.until.as_ref(), snapshot.clock.now).map_err(Error::Usage)?;
        let masker = Masker::new(snapshot);
        let mut notes: Vec<String> = browse::damage(snapshot.cluster).into_iter().collect();
        let (sources, node) = sources::choose(self, snapshot, &masker, &mut notes)?;
        let undated = sources.iter().filter(|source| !source.is_dated(snapshot)).count();
        if undated > 0 && bounds != [None, None] {
            notes.push(format!("left out for want of times: {}", plural(undated, "log")));
        } else if undated > 0 && sources.len() > 1 && self.pattern.is_none() {
            notes.push(format!("printed first, for want of times to merge by: {}", plural(undated, "log")));
        }
        let [since, until] = bounds.map(|bound| bound.map(moment::Moment::from));
        let filter = Filter {
            since,
            until,
            node,
            level: query.level,
            pattern: self.pattern.as_ref(),
            keeps_records: query.records,
        };
        Ok(Chosen { sources, filter, query, snapshot, masker, notes })
    }
}

impl Chosen<'_, '_> {
    /// Prints the lines, and returns how many there were.
    pub fn write(&self, spool: &Spool, options: &Options, is_coloured: bool, out: &mut dyn Write) -> io::Result<usize> {
        let printer = Printer {
            snapshot: self.snapshot,
            secrets: &self.masker.secrets,
            filter: &self.filter,
            form: self.query.output,
            has_times: self.query.timestamps,
            has_sources: self.sources.len() > 1,
            is_coloured,
        };
        let longest_line = options.limits.max_line.saturating_mul(1 << 20);
        let mut cursors: Vec<Cursor> =
            self.sources.iter().map(|source| Cursor::new(source, spool, &printer, longest_line)).collect();
        if let Some(Ok(count)) = self.query.tail.map(usize::try_from) {
            cursors.par_iter_mut().try_for_each(|cursor| cursor.go_to_last(count))?;
        }
        merge::write(cursors, out)
    }

    /// What to say if no line was printed.
    pub fn why_empty(&self) -> String {
        format!("no line of {} passes the filters", plural(self.sources.len(), "log"))
    }
}
