//! Every span of time and count by which the engine decides, each with its reason. Times are in seconds.
//!
//! Limits that only bound memory or the length of a report stay beside the code that they bound.

// Pods and containers

/// What was last seen within this time is still going on. It is three of the kubelet's longest back-offs, so even the
/// slowest crash loop shows within it.
pub const RECENT: i64 = 15 * 60;

// Logs

// Checks

// Links and incidents

/// Two things that are over may miss each other by this much and still be one event. A leader gives up its lease up to
/// 107 seconds after it last reached the API server, with OpenShift's settings, which are the most patient.
pub const TOGETHER: i64 = 120;

/// An effect may be seen this long before the time that its cause is dated to. A node is marked as silent 50 seconds
/// after it stopped, and the clocks of a log and of the API server may differ by some minutes.
pub const LEAD_TIME: i64 = 5 * 60;

/// The most ready servers in a row that a failure is followed through. Each one makes the link less sure.
pub const LONGEST_RELAY: usize = 3;

/// The most edges from a target to its cause. Secret, Certificate, Issuer and the Issuer's Secret take three.
pub const LONGEST_PATH: usize = 4;

/// The fewest workloads that make a burst. Two may end in the same minute by chance.
pub const SMALLEST_BURST: usize = 3;

/// After a restart, programs crash once or twice more while what they need comes up. This is the longest back-off.
pub const AFTERMATH: i64 = 5 * 60;

/// Logs that end within this time of each other ended together. Most servers log a probe at least that often.
pub const SILENT_TOGETHER: i64 = 30;

/// OpenShift's installer gives up about this long after the first control-plane node is up.
pub const LONGEST_INSTALLATION: i64 = 90 * 60;

/// Two messages whose ages fall within one such span are equally fresh: the kubelet repeats an event that often at most.
pub const EQUALLY_FRESH: i64 = 5 * 60;
