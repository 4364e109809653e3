//! Baselines written by 0.1.0, which have no traces. Their tables tell nearly as much.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::Regex;

use super::baseline::{StoredCluster, Tables};
use super::identity::Marks;
use super::key::Key;
use super::trace::{self, Member, Traced};
use super::{Digest, Identity, Memory, Night, Trace, View};
use crate::model::{Kind, Ref, State};
use crate::report::{Report, Sighting};
use crate::snapshot::Health;

/// What 0.1.0 wrote in place of a node's name, a host or an address.
static STAND_IN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"node-[0-9]+|host-[0-9]+(?:\.invalid)?|240(?:\.[0-9]+){3}").expect("the pattern is fixed")
});
/// What it wrote in place of a name that looked like a key.
const MASK: &str = "***";

pub fn memory(cluster: &StoredCluster, marks: &Marks, view: &View) -> Memory {
    // It dropped the id of an anonymized cluster, and numbered its nodes.
    let is_numbered = |name: &String| name.strip_prefix("node-").is_some_and(|number| number.parse::<u32>().is_ok());
    let anonymized = cluster.id.is_none() && !cluster.nodes.is_empty() && cluster.nodes.iter().all(is_numbered);
    let mut identity = Identity::from_marks(marks);
    let id = cluster.id.as_deref().map(|id| Digest::of(&[id]));
    if cluster.openshift.is_empty() {
        identity.kube_system = id;
    } else {
        identity.openshift = id;
    }
    Memory { version: None, identity, last_whole_capture: view.captured_at.filter(|_| view.is_whole()), anonymized }
}

/// An object whose real name the baseline does not give.
#[derive(Debug)]
pub struct Blurred {
    key: Digest,
    family: String,
    /// The parts of `namespace/name` between those that were replaced.
    pieces: Vec<String>,
}

fn path(key: Key) -> String {
    format!("{}/{}", key.namespace.unwrap_or_default(), key.name)
}

impl Blurred {
    fn of(key: Key, anonymized: bool) -> Option<Blurred> {
        let mut path = path(key);
        if anonymized {
            path = STAND_IN.replace_all(&path, MASK).into_owned();
        }
        let pieces: Vec<String> = path.split(MASK).map(String::from).collect();
        (pieces.len() > 1).then(|| Blurred { key: key.digest(), family: key.family.to_owned(), pieces })
    }

    fn fits(&self, path: &str) -> bool {
        let [first, middle @ .., last] = &self.pieces[..] else { return false };
        let Some(mut rest) = path.strip_prefix(first.as_str()) else { return false };
        for piece in middle {
            let Some((_, after)) = rest.split_once(piece.as_str()) else { return false };
            rest = after;
        }
        rest.ends_with(last.as_str())
    }
}

pub fn trace(incident: &Sighting, tables: &Tables, view: &View, anonymized: bool, blurred: &mut Vec<Blurred>) -> Trace {
    let mut members = Vec::new();
    for id in [&incident.subject].into_iter().chain(&incident.affected) {
        let key = tables.key(&id.kind, id.namespace(), &id.name);
        if incident.state == State::Active {
            blurred.extend(Blurred::of(key, anonymized));
        }
        let health = tables.health.get(&(&*id.kind, id.namespace(), &*id.name)).copied();
        members.push(Member {
            id,
            key,
            health,
            ended: false,
            shown: tables.shown.get(&key.digest()).copied().unwrap_or_default(),
            // What was found in a healthy pod was most likely found in its log.
            logged: view.has_logs && id.kind == Kind::Pod && health == Some(Health::Healthy),
        });
    }
    Trace { objects: trace::fold(members.into_iter(), &incident.subject), ..Trace::default() }
}

/// A heuristic: each blurred name is taken for one of tonight's failing objects whose name fits it. If one node was down
/// and one is, that is no news; if two are, one of them is. Gives `None` if there is nothing to restore.
pub fn restore_names(earlier: &Night, blurred: &[Blurred], report: &Report) -> Option<Night> {
    if blurred.is_empty() {
        return None;
    }
    let known: HashSet<Digest> =
        earlier.sightings.iter().flat_map(|sighting| &sighting.trace.objects).map(|object| object.key).collect();
    let mut failing: HashMap<Digest, &Traced> = HashMap::default();
    let mut unclaimed: HashMap<&str, Vec<(String, &Traced)>> = HashMap::default();
    for incident in report.incidents.iter().filter(|incident| incident.state == State::Active) {
        let traced: HashMap<Digest, &Traced> =
            incident.trace.objects.iter().map(|object| (object.key, object)).collect();
        let ids: Vec<&Ref> = [&incident.subject].into_iter().chain(&incident.affected).collect();
        for key in ids.into_iter().map(Key::of) {
            let Some(object) = traced.get(&key.digest()) else { continue };
            if failing.insert(object.key, object).is_none() && !known.contains(&object.key) {
                unclaimed.entry(key.family).or_default().push((path(key), object));
            }
        }
    }
    let mut real: HashMap<Digest, &Traced> = HashMap::default();
    for name in blurred {
        if failing.contains_key(&name.key) || real.contains_key(&name.key) {
            continue;
        }
        if let Some(candidates) = unclaimed.get_mut(name.family.as_str())
            && let Some(position) = candidates.iter().position(|(path, _)| name.fits(path))
        {
            real.insert(name.key, candidates.remove(position).1);
        }
    }
    let mut restored = earlier.clone();
    for object in restored.sightings.iter_mut().flat_map(|sighting| &mut sighting.trace.objects) {
        if let Some(real) = real.get(&object.key) {
            (object.key, object.list, object.namespace) = (real.key, real.list, real.namespace);
        }
    }
    Some(restored)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blurred(name: &str, anonymized: bool) -> Option<Blurred> {
        Blurred::of(Key::of_object("Pod", Some("kube-system"), name), anonymized)
    }

    #[test]
    fn a_stand_in_fits_any_name_in_its_place() {
        let etcd = blurred("etcd-node-2", true).unwrap();
        assert!(etcd.fits("kube-system/etcd-ip-10-0-1-2.ec2.internal"));
        assert!(!etcd.fits("kube-system/kube-proxy-ip-10-0-1-2") && !etcd.fits("shop/etcd-a"));
    }

    #[test]
    fn a_plain_baseline_means_its_names_but_for_those_it_masked() {
        assert!(blurred("etcd-node-2", false).is_none());
        assert!(blurred("***", false).unwrap().fits("kube-system/sk-recommendations-0"));
    }
}
