//! Takes out of a finished report what should not leave with it: always the values of the dump's Secrets, and on
//! request whatever identifies the cluster.
//!
//! Both work on the serialized form, so no field can be missed. Stand-ins are numbered, and not derived from what they
//! replace, so they cannot be guessed back.

mod addresses;
mod cloud;
mod identifiers;
mod names;
mod paths;
mod secrets;
mod stand_ins;
mod texts;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use identifiers::Identifiers;
pub use secrets::SecretMasker;

use super::{Report, Rewrite};
use names::Names;
use paths::Paths;
use stand_ins::StandIns;

/// Fields that programs match on, and that hold nothing from the dump.
const KEPT: [&str; 10] =
    ["rule", "fingerprint", "incident", "severity", "state", "health", "confidence", "role", "group", "kind"];

/// Replaces what identifies a cluster, each thing by the same stand-in wherever it appears.
pub struct Anonymizer {
    paths: Paths,
    names: Names,
    stand_ins: StandIns,
}

impl Anonymizer {
    pub fn new(identifiers: &Identifiers) -> Anonymizer {
        let mut stand_ins = StandIns::default();
        let names = Names::new(identifiers, &mut stand_ins);
        Anonymizer { paths: Paths::new(&identifiers.inputs), names, stand_ins }
    }

    /// Anonymizes free text, of any number of lines.
    pub fn text(&mut self, text: &str) -> String {
        self.field("text", text)
    }

    fn field(&mut self, field: &str, text: &str) -> String {
        let text = self.paths.replace(field, text);
        let text = cloud::replace(&text, &mut self.stand_ins);
        let text = self.names.replace_whole(&text);
        let text = addresses::replace(&text, &mut self.stand_ins);
        self.names.replace_clipped(&text, &mut self.stand_ins)
    }
}

impl Rewrite for Anonymizer {
    fn rewrite<T: Serialize + DeserializeOwned + Send>(&mut self, items: &mut [T]) {
        for item in items {
            texts::rewrite(item, &KEPT, &mut |field, text| Some(self.field(field, text)).filter(|new| new != text));
        }
    }
}

/// A first pass that changes nothing. An account's id is known by its label in one message, and may stand bare in an
/// earlier one.
struct Survey<'a>(&'a mut StandIns);

impl Rewrite for Survey<'_> {
    fn rewrite<T: Serialize + DeserializeOwned + Send>(&mut self, items: &mut [T]) {
        for item in items {
            texts::visit(item, &KEPT, &mut |_, text| cloud::learn(text, self.0));
        }
    }
}

impl Report {
    /// Replaces addresses, host and node names, cluster and cloud identifiers, and the paths of the inputs, each by the
    /// same stand-in wherever it appears.
    pub fn anonymize(&mut self) {
        let mut anonymizer = Anonymizer::new(&self.identifiers);
        self.cluster.id = None;
        self.memory.anonymized = true;
        self.rewrite(&mut Survey(&mut anonymizer.stand_ins));
        self.rewrite(&mut anonymizer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thing_has_one_stand_in() {
        let identifiers = Identifiers { nodes: vec!["ip-192-0-2-7.ec2.internal".into()], ..Identifiers::default() };
        let text = "ip-192-0-2-7 (192.0.2.7) cannot reach db.acme.com; DB.ACME.COM dropped 192.0.2.7";
        assert_eq!(
            Anonymizer::new(&identifiers).text(text),
            "node-1 (240.0.0.1) cannot reach host-1.invalid; host-1.invalid dropped 240.0.0.1"
        );
    }
}
