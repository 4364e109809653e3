//! Passes every part of a report that holds text from the dump through one rewriter.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Report;
use super::nights::Trace;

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
            memory: _,
            traces: _,
            view: _,
            pods_without_details: _,
            is_in_fleet: _,
            pod_details,
            scope,
            resolved,
            unobserved,
            inputs,
            captured_at_source,
            cluster,
            incidents,
            episodes,
            ignored,
            findings,
            errors,
            containers,
            conditions,
            timeline,
            objects,
            gaps,
            notes,
            mistakes,
            files,
        } = self;
        rewrite_around_traces(rewriter, incidents, |incident| &mut incident.trace);
        rewrite_around_traces(rewriter, unobserved, |sighting| &mut sighting.trace);
        rewriter.rewrite(episodes);
        rewriter.rewrite(resolved);
        rewriter.rewrite(&mut scope.namespaces);
        rewriter.rewrite(ignored);
        rewriter.rewrite(findings);
        rewriter.rewrite(errors);
        rewriter.rewrite(containers);
        rewriter.rewrite(conditions);
        rewriter.rewrite(timeline);
        rewriter.rewrite(objects);
        rewriter.rewrite(gaps);
        rewriter.rewrite(notes);
        rewriter.rewrite(mistakes);
        rewriter.rewrite(inputs);
        rewriter.rewrite(captured_at_source.as_mut_slice());
        rewriter.rewrite(std::slice::from_mut(cluster));
        rewriter.rewrite(files);
        rewriter.rewrite(pod_details);
    }
}

/// A trace holds only digests, which the next night needs exactly as they are.
fn rewrite_around_traces<T: Serialize + DeserializeOwned + Send>(
    rewriter: &mut impl Rewrite,
    items: &mut [T],
    trace_of: fn(&mut T) -> &mut Trace,
) {
    let traces: Vec<Trace> = items.iter_mut().map(|item| std::mem::take(trace_of(item))).collect();
    rewriter.rewrite(items);
    for (item, trace) in items.iter_mut().zip(traces) {
        *trace_of(item) = trace;
    }
}
