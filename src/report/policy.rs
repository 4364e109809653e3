//! What fails a scheduled run.

use super::Report;
use crate::model::{GapKind, Severity, State, Time};

impl Report {
    /// Whether an active incident is this severe, and new if there is a baseline. With `since`, one that recovered counts too.
    pub fn reaches(&self, severity: Severity, since: Option<Time>) -> bool {
        self.incidents
            .iter()
            .filter(|incident| incident.new != Some(false) && incident.severity >= severity)
            .any(|incident| incident.state == State::Active || since.is_some() && incident.last_seen >= since)
    }

    /// Whether any file was damaged or refused, so that a clean result cannot be trusted.
    pub fn is_incomplete(&self) -> bool {
        self.gaps.iter().any(|gap| gap.kind != GapKind::Missing)
    }
}
