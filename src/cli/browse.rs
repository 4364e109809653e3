//! `kubopsy get`, `logs`, `top` and `mcp`.

use std::mem::ManuallyDrop;

use anyhow::{Result, ensure};

use super::args::{Dump, RuleSource};
use super::console::{has_colours, note, print, with_progress};
use super::settings::dump_inputs;
use crate::commands::browse::{self, Answer};
use crate::commands::{get, logs, mcp, top};
use crate::input::Spool;
use crate::model::{Kind, Kinds};
use crate::read::Focus;
use crate::snapshot::{Cluster, Snapshot};
use crate::{Error, Input, Options, analysis};

impl Dump {
    fn resolve(&self) -> Result<(Vec<Input>, Options)> {
        Ok((dump_inputs(&self.dump)?, Options { as_of: self.as_of, limits: self.limits.clone(), ..Options::default() }))
    }
}

/// The process is about to end, which frees memory far faster than dropping it would.
fn snapshot(
    options: &Options,
    load: impl FnOnce() -> Result<Cluster, Error>,
) -> Result<ManuallyDrop<Snapshot<'static>>> {
    let cluster = Box::leak(Box::new(with_progress(&options.progress, load)?));
    Ok(ManuallyDrop::new(Snapshot::new(cluster)))
}

fn tell(answer: Answer) -> Result<()> {
    print(|out| out.write_all(answer.text.as_bytes()))?;
    answer.notes.iter().for_each(|text| note(text));
    ensure!(answer.failures.is_empty(), answer.failures.join("\nerror: "));
    Ok(())
}

pub fn get(query: &get::Query, dump: &Dump) -> Result<()> {
    let get = get::Get::new(query)?;
    let (inputs, options) = dump.resolve()?;
    let snapshot = snapshot(&options, || get.load(&inputs, &options))?;
    tell(get.answer(&snapshot)?)
}

pub fn top(query: &top::Query, dump: &Dump) -> Result<()> {
    let (inputs, options) = dump.resolve()?;
    // PodMetrics and NodeMetrics are no well-known kinds.
    let kinds = Kinds { known: vec![Kind::Pod], custom: true };
    let snapshot = snapshot(&options, || browse::load(&inputs, &options, kinds, Focus::default()))?;
    tell(top::answer(query, &snapshot)?)
}

pub fn logs(query: &logs::Query, dump: &Dump) -> Result<()> {
    let (logs, spool) = (logs::Logs::new(query)?, Spool::default());
    let (inputs, options) = dump.resolve()?;
    let snapshot = snapshot(&options, || logs.load(&inputs, &options, &spool))?;
    let chosen = logs.choose(&snapshot)?;
    chosen.notes.iter().for_each(|text| note(text));
    print(|out| {
        if chosen.write(&spool, &options, has_colours(), out)? == 0 {
            note(&chosen.why_empty());
        }
        Ok(())
    })
}

pub fn mcp(dump: &Dump, source: &RuleSource) -> Result<()> {
    let (inputs, options) = dump.resolve()?;
    ensure!(
        !inputs.iter().any(|input| matches!(input, Input::Stdin)),
        "standard input carries the protocol, so the dump must be a path"
    );
    analysis::check_paths(&inputs)?;
    let (rules, ignores) = source.load()?;
    mcp::serve(mcp::Dump::new(inputs, rules, Options { ignores, makes_no_page: true, ..options }))
}
