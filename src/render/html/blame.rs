//! Which causes to show beside a thing. A cause's number is its rank in the report, from 1.

use foldhash::{HashMap, HashMapExt};

use super::{Key, key, key_of};
use crate::model::Text;
use crate::report::{ContainerRow, Moment, Report};

pub struct Blame<'a> {
    numbers: HashMap<&'a str, usize>,
    objects: HashMap<Key<'a>, Vec<usize>>,
    /// For each pod, the causes of its findings, each with the container that the finding is about.
    findings: HashMap<Key<'a>, Vec<(usize, Option<&'a Text>)>>,
}

impl<'a> Blame<'a> {
    pub fn new(report: &'a Report) -> Blame<'a> {
        // A table that grows is held twice meanwhile.
        let (causes, subjects) = (report.incidents.len(), report.objects.len().min(report.findings.len()));
        let mut blame = Blame {
            numbers: HashMap::with_capacity(causes),
            objects: HashMap::with_capacity(subjects),
            findings: HashMap::with_capacity(subjects),
        };
        for (incident, number) in report.incidents.iter().zip(1..) {
            blame.numbers.entry(&incident.fingerprint).or_insert(number);
            for id in incident.affected.iter().chain([&incident.subject]) {
                let numbers = blame.objects.entry(key_of(id)).or_default();
                if numbers.last() != Some(&number) {
                    numbers.push(number);
                }
            }
            for member in &incident.findings {
                blame.findings.entry(key_of(&member.subject)).or_default().push((number, member.container.as_ref()));
            }
        }
        blame
    }

    pub fn of_fingerprint(&self, fingerprint: &Option<Text>) -> Option<usize> {
        self.numbers.get(fingerprint.as_deref()?).copied()
    }

    pub fn of_moment(&self, moment: &Moment) -> Option<usize> {
        self.of_fingerprint(&moment.incident)
    }

    /// All that affect the object, the most important first.
    pub fn of_object(&self, object: Key<'a>) -> &[usize] {
        self.objects.get(&object).map_or(&[], Vec::as_slice)
    }

    /// A finding about a whole pod says nothing of a container that did well, such as a sidecar.
    pub fn of_container(&self, row: &'a ContainerRow, is_alone: bool) -> Vec<usize> {
        let Some(findings) = self.findings.get(&key("Pod", &row.namespace, &row.pod)) else { return Vec::new() };
        let mut numbers = Vec::new();
        for (number, container) in findings {
            let applies = match container {
                Some(name) => row.container.as_ref().is_none_or(|own| own == *name),
                None => is_alone || !super::pods::is_well(row),
            };
            if applies && numbers.last() != Some(number) {
                numbers.push(*number);
            }
        }
        numbers
    }
}
