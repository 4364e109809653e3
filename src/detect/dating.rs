//! Whether a line of a node's log belongs to the present. A journal spans boots, and a quiet kernel's last line may be
//! a month old, so being near the end of such a log proves little.

use crate::model::{Kind, Run};
use crate::parse::log_line;
use crate::scan::Excerpt;
use crate::snapshot::{OwnedLog, Snapshot};
use crate::thresholds::RECENT;

/// Seconds by which a line may seem older than it is, since a node's log may be in any time zone.
const ANY_ZONE: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dating {
    /// Nothing shows it to be old.
    Present,
    /// The node has started again since.
    LastBoot,
    Past,
    /// A kernel's line that has only the seconds since boot, in a bundle that saves the buffer whatever it holds.
    Undated,
}

pub fn of(log: &OwnedLog, line: &Excerpt, snapshot: &Snapshot) -> Dating {
    if !matches!(log.subject.kind, Kind::Node | Kind::File) {
        return Dating::Present;
    }
    if line.line < log.log.last_boot || log.subject.kind == Kind::Node && log.run == Run::Previous {
        return Dating::LastBoot;
    }
    // A node that is down stopped writing when it went down, and its last lines say why.
    let ready = snapshot.get(&log.subject).and_then(|node| node.condition("Ready"));
    let went_down = ready.filter(|ready| !ready.is_true()).and_then(|ready| ready.changed());
    if let (Some(present), Some(written)) = (went_down.or(snapshot.clock.now), snapshot.clock.time(line.stamp)) {
        return if present.since(written) > ANY_ZONE { Dating::Past } else { Dating::Present };
    }
    let Some(uptime) = log_line::uptime(&line.text) else { return Dating::Present };
    let latest = log.log.tail().find_map(|(_, last)| log_line::uptime(&last));
    match latest {
        Some(latest) if latest.saturating_sub(uptime) > RECENT => Dating::Past,
        _ if log.log.picked => Dating::Present,
        _ => Dating::Undated,
    }
}
