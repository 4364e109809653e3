//! What can stop an analysis. Bad evidence never does: it becomes a gap in the report.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input, rule file, settings file, template or baseline cannot be used.
    #[error("{}: {problem}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// A rule is wrong.
    #[error("{file}: rule `{rule}`, field `{field}`: {problem}")]
    Rule {
        /// The file that defines it.
        file: String,
        /// Its id.
        rule: String,
        /// The field that is wrong.
        field: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// The inputs hold nothing to analyse. The reasons are those of any gaps.
    #[error(
        "found no Kubernetes objects, events or logs in the input{}\nGive a must-gather, a support bundle, or the output of `kubectl get pods,events -A -o yaml`, `describe` or `logs`.",
        .0.iter().map(|reason| format!("\n  {reason}")).collect::<String>()
    )]
    NothingRecognised(Vec<String>),
    /// The inputs are of different clusters, each given with its id.
    #[error("these are different clusters, and are never merged:\n  {}\nUse `kubopsy fleet` on a folder of bundles to analyse each by itself.", .0.join("\n  "))]
    MixedClusters(Vec<String>),
    /// The baseline is of another cluster than the dump, for this reason.
    #[error(
        "the baseline is of another cluster than the dump: {0}.\nGive each cluster its own baseline or, if this one was rebuilt, delete it."
    )]
    OtherCluster(&'static str),
    /// What was asked for does not make sense.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub(crate) fn file(path: impl AsRef<Path>, problem: impl Display) -> Error {
        Error::File { path: path.as_ref().to_owned(), problem: problem.to_string() }
    }

    pub(crate) fn unwritten(path: &Path, error: std::io::Error) -> Error {
        Error::file(path, format!("could not be written: {error}"))
    }
}
