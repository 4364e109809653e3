//! Whose log a file is, as far as its path or the command that printed it tells.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Where some whole lines of a log can be read again.
#[derive(Clone, Debug)]
pub struct Extent {
    /// The number of the first.
    pub line: usize,
    /// The plain file that holds them. If there is none, they are in the spool.
    pub file: Option<Arc<Path>>,
    pub bytes: Range<u64>,
}

/// Which run of a container wrote a log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Run {
    #[default]
    Current,
    Previous,
    /// A kubelet's file, named after the restart count of its run.
    Numbered(i64),
    /// An older part of some run's log, so its end is not the run's end.
    Rotated,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogOwner {
    pub namespace: Option<String>,
    pub pod: Option<String>,
    pub container: Option<String>,
    pub node: Option<String>,
    pub run: Run,
    /// The title under which a tool printed it among all the others, so that nobody chose it.
    pub section: Option<String>,
}

/// Who wrote lines that are no table, document or description. Only a program's can be a container's or a node's log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    #[default]
    Program,
    /// kubectl's own error or warning.
    Kubectl,
    /// Someone telling what they saw or suppose.
    Hearsay,
    /// Someone setting an error aside: "we ruled out ...".
    Denial,
    /// Text that was read as objects. It counts as lines only if its file turns out to be a log that printed them.
    Parsed,
}
