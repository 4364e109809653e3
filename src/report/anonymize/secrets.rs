//! Masks the values of the dump's own Secrets throughout a result. They are known only once all of it has been read.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Identifiers, texts};
use crate::mask::known::Index;
use crate::report::{Report, Rewrite};

/// Fields that tell one thing from another, which are never masked.
const IDENTITY: [&str; 12] = [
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
    "old_name",
];

/// Masks the values that a dump's Secrets hold.
pub struct SecretMasker(Option<Index>);

impl SecretMasker {
    /// The text with those values masked.
    pub fn text(&self, text: &str) -> String {
        self.0.as_ref().and_then(|index| index.mask(text)).unwrap_or_else(|| text.to_owned())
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
