//! An offline analyzer of Kubernetes dumps. It names the root cause of what is failing, with file and line.
//!
//! ```
//! use kubopsy::{Input, Options, RuleSet};
//!
//! let table = "NAME    READY   STATUS             RESTARTS   AGE\nweb-0   0/1     ImagePullBackOff   0          9m\n";
//! let input = Input::Bytes { name: "pods.txt".into(), bytes: table.as_bytes().into() };
//! let report = kubopsy::analyze(&[input], &RuleSet::builtin(), &Options::default())?;
//! assert_eq!(&*report.incidents[0].subject.name, "web-0");
//! # Ok::<(), kubopsy::Error>(())
//! ```

#![warn(missing_docs)]

mod analysis;
#[doc(hidden)]
pub mod cli;
mod commands;
mod correlate;
mod detect;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod graph;
mod input;
mod layout;
mod mask;
mod model;
mod parse;
#[cfg(test)]
mod properties;
mod read;
mod render;
mod report;
mod rules;
mod scan;
#[cfg(test)]
mod scenario;
mod snapshot;
mod thresholds;

pub use analysis::{Options, analyze};
pub use detect::episodes::EpisodeKind;
pub use error::Error;
pub use input::Input;
pub use model::{Confidence, Evidence, FileRow, Gap, GapKind, Kind, Limits, ReadAs, Ref, Severity, State, Text, Time};
pub use read::Progress;
pub use render::{Format, Table};
pub use report::ignore::Ignore;
pub use report::nights::Baseline;
pub use report::{
    Cluster, ConditionRow, ContainerRow, Episode, Fact, Finding, Ignored, Incident, Member, Moment, MomentType,
    ObjectRow, Report, Scope, Sighting, Spread, Summary,
};
pub use rules::RuleSet;
pub use snapshot::{ContainerRole, Health};
