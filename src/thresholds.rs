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
