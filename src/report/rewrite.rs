//! Passes every part of a report that holds text from the dump through one rewriter.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Report;

/// Changes the text within rows of any type.
pub trait Rewrite {
    fn rewrite<T: Serialize + DeserializeOwned + Send>(&mut self, items: &mut [T]);
}

impl Report {
    pub(crate) fn rewrite(&mut self, rewriter: &mut impl Rewrite) {
        // Naming every field makes a new one a compile error here, and not a leak.
        let Report {
            schema_version: _,
            captured_at: _,
            summary: _,
            identifiers: _,
            inputs,
            captured_at_source,
            cluster,
            incidents,
            ignored,
            findings,
            containers,
            conditions,
            timeline,
            objects,
            gaps,
            notes,
            files,
        } = self;
        rewriter.rewrite(incidents);
        rewriter.rewrite(ignored);
        rewriter.rewrite(findings);
        rewriter.rewrite(containers);
        rewriter.rewrite(conditions);
        rewriter.rewrite(timeline);
        rewriter.rewrite(objects);
        rewriter.rewrite(gaps);
        rewriter.rewrite(notes);
        rewriter.rewrite(inputs);
        rewriter.rewrite(captured_at_source.as_mut_slice());
        rewriter.rewrite(std::slice::from_mut(cluster));
        rewriter.rewrite(files);
    }
}
