//! The name by which an object is known from one night to the next.

use super::Digest;
use crate::model::{Kind, Ref};
use crate::snapshot::is_generated;

/// The family of pods and of all that owns them, but for jobs. It is one family whatever the owner's kind, because a
/// table or a damaged dump shows a pod's name and not what owns it.
const WORKLOAD: &str = "workload";
/// The family of Jobs, CronJobs and their pods. A migration often has the name of the Deployment that it serves.
const JOB: &str = "job";
/// A CronJob names each Job after its scheduled time, which has at least eight digits when counted in minutes.
const SCHEDULE_DIGITS: usize = 8;

/// An object without what changes each time that it is made again. All the pods of a workload share its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key<'a> {
    /// One of the two families above, or else the object's kind.
    pub family: &'a str,
    pub namespace: Option<&'a str>,
    pub name: &'a str,
}

impl<'a> Key<'a> {
    pub fn of(id: &'a Ref) -> Key<'a> {
        Key::of_object(&id.kind, id.namespace(), &id.name)
    }

    pub fn of_object(kind: &'a str, namespace: Option<&'a str>, name: &'a str) -> Key<'a> {
        let (family, name) = match kind {
            "Pod" => of_pod_name(name),
            "ReplicaSet" => (WORKLOAD, without_template_hash(name)),
            "ReplicationController" => (WORKLOAD, without_number(name, 1)),
            "Job" => (JOB, without_number(without_random_suffix(name), SCHEDULE_DIGITS)),
            "CronJob" => (JOB, name),
            "CertificateSigningRequest" => (kind, without_random_suffix(name)),
            _ if Kind::named(kind).is_workload() => (WORKLOAD, name),
            _ => (kind, name),
        };
        Key { family, namespace, name }
    }

    /// The key of the pods whose outermost owner this is. That may be of any kind, such as an operator's own.
    pub fn of_owner(kind: &'a str, namespace: Option<&'a str>, name: &'a str) -> Key<'a> {
        let key = Key::of_object(kind, namespace, name);
        if key.is_workload() { key } else { Key { family: WORKLOAD, ..key } }
    }

    pub fn is_workload(&self) -> bool {
        self.family == WORKLOAD || self.family == JOB
    }

    pub fn is_job(&self) -> bool {
        self.family == JOB
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&[self.family, self.namespace.unwrap_or_default(), self.name])
    }
}

/// The objects of one kind in one namespace, or with none.
pub fn list(kind: &str, namespace: Option<&str>) -> Digest {
    Digest::of(&["list", kind, namespace.unwrap_or_default()])
}

pub fn namespace(name: &str) -> Digest {
    Key::of_object("Namespace", None, name).digest()
}

/// A heuristic for a pod whose owner is not known: controllers name a pod after its owner, plus five random letters.
fn of_pod_name(name: &str) -> (&'static str, &str) {
    let owner = without_random_suffix(name);
    if owner == name {
        return (WORKLOAD, name);
    }
    let schedule = without_number(owner, SCHEDULE_DIGITS);
    if schedule != owner {
        return (JOB, schedule);
    }
    (WORKLOAD, without_template_hash(owner))
}

fn without_random_suffix(name: &str) -> &str {
    match name.rsplit_once('-') {
        Some((stem, suffix)) if is_generated(suffix, 5..=5) => stem,
        _ => name,
    }
}

fn without_template_hash(name: &str) -> &str {
    match name.rsplit_once('-') {
        Some((stem, hash)) if is_generated(hash, 6..=10) => stem,
        _ => name,
    }
}

fn without_number(name: &str, least_digits: usize) -> &str {
    match name.rsplit_once('-') {
        Some((stem, number)) if number.len() >= least_digits && number.parse::<u64>().is_ok() => stem,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key<'a>(kind: &'a str, name: &'a str) -> Key<'a> {
        Key::of_object(kind, Some("shop"), name)
    }

    #[test]
    fn what_a_controller_makes_goes_by_the_controller() {
        assert_eq!(key("Pod", "web-5d8f7c9b64-x2x4z"), key("Deployment", "web"));
        assert_eq!(key("ReplicaSet", "web-5d8f7c9b64"), key("Deployment", "web"));
        assert_eq!(key("Pod", "agent-b7k9q"), key("DaemonSet", "agent"));
        assert_eq!(key("ReplicationController", "web-12"), key("DeploymentConfig", "web"));
        assert_eq!(key("Pod", "backup-29545920-b7k9q"), key("CronJob", "backup"));
        assert_eq!(key("Job", "backup-29547360"), key("CronJob", "backup"));
        assert_eq!(Key::of_owner("Rollout", Some("shop"), "web"), key("Pod", "web-5d8f7c9b64-x2x4z"));
    }

    #[test]
    fn what_only_shares_a_name_stays_apart() {
        assert_ne!(key("Job", "web"), key("Deployment", "web"));
        assert_ne!(key("Service", "web"), key("Deployment", "web"));
        assert_ne!(key("Deployment", "web-https"), key("Deployment", "web"));
        assert_ne!(key("Pod", "etcd-master-0"), key("Pod", "etcd-master-1"));
    }
}
