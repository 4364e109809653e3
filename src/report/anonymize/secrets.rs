//! Masks the values of the dump's own Secrets throughout a result. They are known only once all of it has been read.

use std::borrow::Cow;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Identifiers, identifiers, texts};
use crate::mask::MASK;
use crate::mask::known::Index;
use crate::report::{Report, Rewrite, overview};
use crate::snapshot::Snapshot;

/// Fields that tell one thing from another, which are never masked.
const IDENTITY: [&str; 13] = [
    "name",
    "namespace",
    "kind",
    "group",
    "pod",
    "container",
    "workload",
    "node",
    "file",
    "rule",
    "fingerprint",
    "incident",
    "old_name",
];

/// Masks the values that a dump's Secrets hold.
pub struct SecretMasker(Option<Index>);

impl SecretMasker {
    /// For a command that shows the dump's own text, and makes no report.
    pub fn of(snapshot: &Snapshot) -> SecretMasker {
        SecretMasker(identifiers::secrets_of(snapshot, &overview::cluster(snapshot)).index())
    }

    /// The text with those values masked.
    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.0.as_ref().and_then(|index| index.mask(text)).map_or(text.into(), Cow::Owned)
    }

    /// Masks them in every text and key of a value.
    pub fn json(&self, value: &mut Json) {
        let Some(index) = &self.0 else { return };
        match value {
            Json::String(text) => *text = index.mask(text).unwrap_or_else(|| std::mem::take(text)),
            Json::Number(number) if index.mask(&number.to_string()).is_some() => *value = MASK.into(),
            Json::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Json::Object(members) => {
                for (key, mut member) in std::mem::take(members) {
                    self.json(&mut member);
                    members.insert(index.mask(&key).unwrap_or(key), member);
                }
            }
            _ => {}
        }
    }
}

impl Rewrite for SecretMasker {
    fn rewrite<T: Serialize + DeserializeOwned + Send>(&mut self, items: &mut [T]) {
        let Some(index) = &self.0 else { return };
        items.par_iter_mut().for_each(|item| texts::rewrite(item, &IDENTITY, &mut |_, text| index.mask(text)));
    }
}

impl Identifiers {
    pub fn secret_masker(&self) -> SecretMasker {
        SecretMasker(self.secrets.index())
    }
}

impl Report {
    /// Masks each value of the dump's Secrets, wherever it stands. It comes last, since it changes titles and evidence.
    pub(crate) fn mask_secrets(&mut self) {
        // Evidence is traced to its input by the path that they share.
        let inputs = std::mem::take(&mut self.inputs);
        self.rewrite(&mut self.identifiers.secret_masker());
        self.inputs = inputs;
    }
}
