//! What `get`, `logs` and `top` share: reading as much of a dump as the question needs, and the shape of an answer.

use std::io::Write;

use tabwriter::TabWriter;

use crate::model::{GapKind, Kind, Kinds, Ref, plural};
use crate::read::Focus;
use crate::snapshot::Cluster;
use crate::{Error, Input, Options, RuleSet, analysis};

/// Read for every question: Secrets so that their values can be masked, and the others for their heartbeats.
const ALWAYS_READ: [Kind; 3] = [Kind::Secret, Kind::Node, Kind::Lease];

/// Reads the dump with no rules. In a folder, files that cannot hold these kinds stay unopened.
pub fn load(inputs: &[Input], options: &Options, mut kinds: Kinds, focus: Focus) -> Result<Cluster, Error> {
    let rules = RuleSet::load(false, &[])?;
    let focus = Focus { skims_logs: true, ..focus };
    // An archive has to be inflated whole in any case, and standard input cannot be read twice.
    if inputs.iter().all(|input| matches!(input, Input::Path(path) if path.is_dir())) {
        kinds.known.extend(ALWAYS_READ);
        let cluster = analysis::load(inputs, &rules, options, Focus { only: Some(&kinds), ..focus })?;
        // A capture time that no collector recorded is inferred from everything, and must be the diagnosis' own.
        if cluster.clock.recorded || !cluster.has_unopened_files {
            return Ok(cluster);
        }
    }
    analysis::load(inputs, &rules, options, focus)
}

#[derive(Default)]
pub struct Answer {
    pub text: String,
    /// What a reader should know about it. These go to standard error.
    pub notes: Vec<String>,
    /// What was asked for and could not be given.
    pub failures: Vec<String>,
}

/// A warning that some of the files that were opened could not be read.
pub fn damage(cluster: &Cluster) -> Option<String> {
    let damaged = || cluster.gaps.iter().filter(|gap| gap.kind != GapKind::Missing);
    let first = damaged().min()?;
    Some(format!(
        "this may be incomplete, with {} in the dump. The first is {}: {}",
        plural(damaged().count(), "unreadable part"),
        first.file.as_deref().unwrap_or("the input"),
        first.reason
    ))
}

/// Whether `-n` lets an object through. One that has no namespace, or whose namespace is unknown, always passes.
pub fn is_within(id: &Ref, namespaces: &[String]) -> bool {
    namespaces.is_empty() || id.namespace().is_none_or(|own| namespaces.iter().any(|wanted| wanted == own))
}

/// " in the namespace shop", or nothing.
pub fn in_namespaces(namespaces: &[String]) -> String {
    match namespaces {
        [] => String::new(),
        [one] => format!(" in the namespace {one}"),
        several => format!(" in the namespaces {}", several.join(", ")),
    }
}

/// Rows in columns, spaced as kubectl spaces them. No cell may hold a tab or a line break.
pub fn table(rows: &[Vec<String>]) -> String {
    let mut aligned = TabWriter::new(Vec::new()).minwidth(3).padding(3);
    for row in rows {
        writeln!(aligned, "{}", row.join("\t")).expect("it writes to memory");
    }
    let text = aligned.into_inner().expect("it writes to memory");
    String::from_utf8_lossy(&text).lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
