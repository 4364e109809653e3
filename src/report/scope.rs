//! What `-n`, `--since` and `--until` leave in a report.

use super::Scope;
use crate::Options;
use crate::detect::Finding;
use crate::model::{Ref, Text, Time};
use crate::snapshot::{Snapshot, health};

impl Scope {
    pub(crate) fn of(options: &Options) -> Scope {
        let namespaces = options.namespaces.iter().map(|name| Text::name(name)).collect();
        Scope { namespaces, since: options.since, until: options.until }
    }

    pub(crate) fn holds_namespace(&self, namespace: Option<&str>) -> bool {
        self.namespaces.is_empty() || self.namespaces.iter().any(|wanted| Some(wanted.as_str()) == namespace)
    }

    pub(crate) fn holds(&self, id: &Ref) -> bool {
        self.holds_namespace(if id.kind == "Namespace" { Some(&id.name) } else { id.namespace() })
    }

    /// Drops the findings that lie outside the window, and from the others what was seen after its end.
    pub(crate) fn narrow(&self, findings: &mut Vec<Finding>, snapshot: &Snapshot) {
        if let Some(since) = self.since {
            // What still held at the capture is in any window that it began before the end of.
            findings.retain(|finding| finding.is_active() || finding.last.is_none_or(|last| last >= since));
        }
        if let Some(until) = self.until {
            findings.retain(|finding| onset(finding, snapshot).is_none_or(|onset| onset <= until));
            for finding in findings {
                cut_at(until, finding);
            }
        }
    }
}

/// When a finding began, as far as the dump tells.
fn onset(finding: &Finding, snapshot: &Snapshot) -> Option<Time> {
    let object = snapshot.get(&finding.subject);
    let pod = snapshot.pod(&finding.subject);
    // Nothing is wrong with an object before it exists. A table gives an age in place of a time.
    let age = object.and_then(|object| object.printed().get("age").int());
    let created = match (object.and_then(|object| object.created()), age, snapshot.clock.now) {
        (None, Some(age), Some(now)) => Some(now.plus(-age)),
        (created, _, _) => created,
    };
    if let Some(seen) = finding.first.or(finding.last) {
        // Events and logs may be those of an earlier pod of the same name, so their own times stand.
        return Some(seen);
    }
    // A finding with no time of its own is part of its object's trouble, which began with the first sign that has one.
    let mut signs: Vec<Time> = Vec::new();
    for container in pod.iter().flat_map(|pod| &pod.containers) {
        if finding.container.as_ref().is_none_or(|name| *name == container.name) {
            signs.extend(container.death().and_then(|death| death.finished()));
        }
    }
    for condition in object.iter().flat_map(|object| object.conditions()) {
        if health::is_bad(&condition) || condition.name == "Ready" && !condition.is_true() {
            signs.extend(condition.changed());
        }
    }
    signs.into_iter().min().max(created)
}

fn cut_at(until: Time, finding: &mut Finding) {
    finding.evidence.retain(|item| item.time.is_none_or(|time| time <= until));
    if finding.last > Some(until) {
        // It was seen again later. The last sighting that is known to lie within the window is one of these.
        finding.last = finding.evidence.iter().filter_map(|item| item.time).max().max(finding.first);
    }
}
