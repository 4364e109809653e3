//! Every span of time and count by which the engine decides, each with its reason. Times are in seconds.
//!
//! Limits that only bound memory or the length of a report stay beside the code that they bound.

// Pods and containers

/// What was last seen within this time is still going on. It is three of the kubelet's longest back-offs, so even the
/// slowest crash loop shows within it.
pub const RECENT: i64 = 15 * 60;

/// A run shorter than this is a quick crash. The kubelet itself forgets a container's back-off after ten minutes.
pub const SHORT_RUN: i64 = 10 * 60;

/// A container that has run for this long can do its work. Faults of start-up and configuration show far sooner.
pub const LONG_RUN: i64 = 3600;

/// The longest cycle in which a leak is still taken to be filling a container's memory again.
pub const SLOWEST_LEAK: i64 = 24 * 3600;

/// A run must outlast the one before by this much to show that it is different. Crashes are not punctual.
pub const RUN_MARGIN: i64 = 120;

/// Restarts that make a loop of quick crashes. One alone is common while a pod waits for what it needs.
pub const QUICK_LOOP_RESTARTS: i64 = 2;

/// Restarts that make a loop of slow crashes. Fewer may just be the reboots of a pod's lifetime.
pub const SLOW_LOOP_RESTARTS: i64 = 5;

/// Crashes are regular if the average run is at most this many times as long as the last one.
pub const REGULAR_RUNS: i64 = 3;

/// Restarts that make a loop in a row of a table, which does not show how the runs ended.
pub const TABLE_LOOP_RESTARTS: i64 = 3;

/// A table prints ages beyond a few minutes to the minute.
pub const TABLE_ROUNDING: i64 = 60;

/// What a pod may take to become ready, beyond what its probes allow: enough to pull an image and attach a volume.
pub const START_GRACE: i64 = 120;

/// The most that probes can add to that. Some charts allow hours, during which nobody would call the pod well.
pub const LONGEST_START: i64 = 30 * 60;

/// A scheduler decides within seconds, so a pod with no decision after this long has been overlooked.
pub const UNSEEN_BY_SCHEDULER: i64 = 60;

/// A failed pod in a table is history at this age. The row tells when it was made, and not when it failed.
pub const OLD_FAILED_ROW: i64 = 24 * 3600;

/// How long the API server keeps an event by default. With no object to compare it with, one counts for that long.
pub const EVENT_LIFETIME: i64 = 3600;

/// By how much the ages of a pod and of its events may differ because separate commands printed them.
pub const BETWEEN_COMMANDS: i64 = 120;

/// More events than this are a whole cluster's list, which nobody has read, and which always holds some stray warnings.
pub const CHOSEN_EVENTS: usize = 1000;

/// A warning that has come this often is no race at some start, which the next try would have won.
pub const PERSISTENT_EVENT: u64 = 5;

// Logs

/// A message within this many records of a log's end is part of its ending: room for a program to tidy up.
pub const NEAR_RECORDS: usize = 25;

/// So is one within this time of the end, since a graceful shutdown writes hundreds of lines at once.
pub const NEAR_SECONDS: i64 = 10;

/// A fatal record further from the end than this did not end the program.
pub const FATAL_RECORDS: usize = 12;

/// Records that may stand between an error and its outcome, such as a notice of giving up.
pub const OUTCOME_RECORDS: usize = 2;

/// A log that ends with this many lines of waiting is stuck in it. A start that goes well has two or three.
pub const WAITING_LOOP: usize = 5;

/// A program that has logged for this long with no more of an error has got over it. Retries back off to about this.
pub const CALM_AFTER_ERROR: i64 = 5 * 60;

/// An error that was first logged within this time is new. Most dumps are taken within an hour of the trouble.
pub const NEW_ERROR: i64 = 3600;

/// An error is rising if it comes this many times as often as it has over its whole log. Less is within chance.
pub const RISE: f64 = 4.0;

/// A shutdown lasts no longer than this: the default grace period of a pod.
pub const SHUTDOWN: i64 = 30;

/// Trouble with a lease within this time before its end is why it ended. OpenShift's leaders try for 107 seconds.
pub const LEASE_RENEWAL: i64 = 120;

/// By how much a line may seem older than it is, since a node's log may be in any time zone.
pub const ANY_ZONE: i64 = 24 * 3600;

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

/// Clouds give a load balancer its address within a few minutes.
pub const LOAD_BALANCER_PATIENCE: i64 = 10 * 60;

/// A certificate with less time left needs someone to act. Automatic issuers renew one of 90 days with 30 to go.
pub const EXPIRY_NOTICE: i64 = 14 * 24 * 3600;

/// The share of a limit from which usage is reported. By default the kubelet evicts pods once its disk is this full.
pub const NEAR_LIMIT: f64 = 0.9;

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

/// An effect may be seen this long before the time that its cause is dated to. A node is marked as silent 50 seconds
/// after it stopped, and the clocks of a log and of the API server may differ by some minutes.
pub const LEAD_TIME: i64 = 5 * 60;

/// The most ready servers in a row that a failure is followed through. Each one makes the link less sure.
pub const LONGEST_RELAY: usize = 3;

/// The most edges from a target to its cause. Secret, Certificate, Issuer and the Issuer's Secret take three.
pub const LONGEST_PATH: usize = 4;

/// The fewest workloads that make a burst. Two may end in the same minute by chance.
pub const SMALLEST_BURST: usize = 3;

/// The fewest workloads that make a burst if they share neither a node nor an error.
pub const LARGE_BURST: usize = 6;

/// After a restart, programs crash once or twice more while what they need comes up. This is the longest back-off.
pub const AFTERMATH: i64 = 5 * 60;

/// Logs that end within this time of each other ended together. Most servers log a probe at least that often.
pub const SILENT_TOGETHER: i64 = 30;

/// OpenShift's installer gives up about this long after the first control-plane node is up.
pub const LONGEST_INSTALLATION: i64 = 90 * 60;

/// Two messages whose ages fall within one such span are equally fresh: the kubelet repeats an event that often at most.
pub const EQUALLY_FRESH: i64 = 5 * 60;

/// OpenShift's installer waits this long for the first API server, before which no operator can be expected to work.
pub const BOOTSTRAP: i64 = 20 * 60;

/// A change is told as coming just before an incident for this long. It allows for a rollout to reach the pod that
/// fails, and for a probe or a back-off to show the failure.
pub const JUST_BEFORE: i64 = 600;
/// A controller records what it did a moment after doing it, and so may seem to follow the failure that it set off.
pub const JUST_AFTER: i64 = 30;
/// A row of the timeline still belongs to an incident this long before its first sign or after its last. A pod turns
/// unready, is killed and is reported on, all within about that time.
pub const AROUND_AN_INCIDENT: i64 = 120;
