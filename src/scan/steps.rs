//! The lines that match steps of sequences. They can be put in order only once every log is read and the capture time is
//! known, and there may be any number of them, so they wait in a spool.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use compact_str::CompactString;
use serde::Deserialize;

use crate::input::Spool;
use crate::model::Extent;

/// Bytes. While logs are merged by time, about one batch of each is in memory.
const BATCH: usize = 8 << 10;

#[derive(Deserialize)]
pub struct StepMatch<'a> {
    pub step: usize,
    pub line: usize,
    /// The start of the stored line that has its time: its own, or the first of its record.
    pub head: Cow<'a, str>,
    /// What the regex saw. It is unmasked.
    pub text: Cow<'a, str>,
}

/// Some matches of one rule's steps, in one log.
#[derive(Clone, Debug)]
pub struct Batch {
    pub rule: usize,
    /// The host of a journal's lines.
    pub host: Option<CompactString>,
    spool: Arc<Spool>,
    extent: Extent,
}

impl Batch {
    pub(super) fn store(
        rule: usize,
        host: &Option<CompactString>,
        matches: &[StepMatch],
        spool: &Arc<Spool>,
    ) -> Vec<Batch> {
        let (mut batches, mut bytes) = (Vec::new(), Vec::new());
        for (at, found) in matches.iter().enumerate() {
            serde_json::to_writer(&mut bytes, &(found.step, found.line, &found.head, &found.text))
                .expect("text can be written to memory");
            if bytes.len() >= BATCH || at + 1 == matches.len() {
                batches.push(Batch {
                    rule,
                    host: host.clone(),
                    spool: spool.clone(),
                    extent: spool.put(&bytes, found.line),
                });
                bytes.clear();
            }
        }
        batches
    }

    pub fn read(&self) -> io::Result<Vec<StepMatch<'static>>> {
        let bytes = self.spool.read(&self.extent, self.extent.bytes.clone())?;
        Ok(serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<_, _>>()?)
    }
}
