//! Whose log a file is, as far as its path or the command that printed it tells.

/// Which run of a container wrote a log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
}
