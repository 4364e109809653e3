//! Every span of time and count by which the engine decides, each with its reason. Times are in seconds.
//!
//! Limits that only bound memory or the length of a report stay beside the code that they bound.

// Pods and containers

/// What was last seen within this time is still going on. It is three of the kubelet's longest back-offs, so even the
/// slowest crash loop shows within it.
pub const RECENT: i64 = 15 * 60;

// Logs

// Checks

/// A scheduler gives its verdict on a new pod within seconds, so one that has none after this is not being looked at.
pub const SCHEDULER_PATIENCE: i64 = 60;

/// A pod's `deletionTimestamp` is the end of its grace period. The kubelet may need this much more to tear it down.
pub const SHUTDOWN_SLACK: i64 = 60;

/// Cloud disks are made in well under this time, so a younger claim that no pod waits for is not yet a fault.
pub const BINDING_PATIENCE: i64 = 60;

/// A running controller removes its finalizer within a few retries.
pub const FINALIZER_PATIENCE: i64 = 60;

/// Stopping containers, detaching disks and emptying a namespace can each take minutes on a healthy cluster.
pub const TEARDOWN_PATIENCE: i64 = 5 * 60;

/// Automatic approvers answer a certificate request within seconds, or once the node's machine is known.
pub const APPROVAL_PATIENCE: i64 = 2 * 60;

/// The kubelet waits at most this long before it restarts a container.
pub const LONGEST_BACK_OFF: i64 = 5 * 60;

/// The longest that a kill may precede the exit that it causes: a generous grace period, and the rounding of ages.
pub const KILL_BEFORE_DEATH: i64 = 3 * 60;

/// A container that ignores SIGTERM lives on for the default grace period of 30 seconds, and a few more to be reaped.
pub const SHUTDOWN_AFTER_KILL: i64 = 35;

/// A readiness probe that has failed this often is past the default `failureThreshold`.
pub const READINESS_FAILURES: u64 = 3;

/// Names of this many letters are rarely a slip apart by chance. Shorter ones are often different words.
pub const DISTINCTIVE_NAME: usize = 8;

/// Two objects that give the same message of this many characters have one fault. Shorter ones, such as "context
/// deadline exceeded", are said of anything.
pub const DISTINCTIVE_MESSAGE: usize = 60;

// Links and incidents

/// Two things that are over may miss each other by this much and still be one event. A leader gives up its lease up to
/// 107 seconds after it last reached the API server, with OpenShift's settings, which are the most patient.
pub const TOGETHER: i64 = 120;
