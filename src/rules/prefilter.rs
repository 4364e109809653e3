//! Finds any of thousands of literals in one pass, ignoring ASCII case.
//!
//! The text is probed at every fourth byte. A literal of 11 bytes must then cover one whole 8-byte probe, and one of 7
//! bytes a 4-byte probe, so four probes of each literal are enough to never miss it.

use foldhash::{HashMap, HashSet};

use super::literals::SHORTEST;

const STRIDE: usize = 4;
/// The table has this many bits of index, and so stays near the processor.
const BITS: u32 = 14;
const LOWER: u64 = u64::from_le_bytes([0x20; 8]);

/// Text like that of most logs. Probes are taken from the part of a literal that looks least like it.
const COMMON: &str = "failed to get error kubernetes.io/ openshift-cluster-operator controller namespace=\"kube-system\" containers \
    level=info msg=\" status condition: message reason request response connection resource object version image volume node \
    server service starting successfully waiting for the not found with certificate config.go:] time pod update create event \
    apiserver network sync secret configmap reconcile manager deployment type name false true http:// from cache storage";

struct Probe {
    literal: usize,
    /// Where in the literal the probe starts.
    offset: usize,
    /// The start of the literal, as [`short`] gives it. It turns most candidates away with no look at the literal.
    opening: u64,
}

pub struct Prefilter {
    /// A filter with a word for the first four bytes of a probe, and in it a bit for all eight.
    table: Box<[u32; 1 << BITS]>,
    probes: HashMap<u64, Vec<Probe>>,
    /// Each with the ids of those who want it.
    literals: Vec<(String, Vec<usize>)>,
}

#[inline]
fn word(bytes: &[u8]) -> u64 {
    if let Some(whole) = bytes.first_chunk() {
        return u64::from_le_bytes(*whole) | LOWER;
    }
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word) | LOWER
}

/// A short probe has a zero upper half, which a long one never has.
fn short(word: u64) -> u64 {
    word & u64::from(u32::MAX)
}

/// The word and the bit of a probe. The lower half of a product depends only on the lower half of its factors.
fn place(probe: u64) -> (usize, u32) {
    let hash = probe.wrapping_mul(0x9e37_79b9_85eb_ca6b);
    ((hash as u32 >> (32 - BITS)) as usize, (hash >> 59) as u32)
}

impl Prefilter {
    /// Each literal is in lower case, has at least [`SHORTEST`] bytes, and comes with an id to report.
    pub fn new<'a>(wanted: impl Iterator<Item = (&'a str, usize)>) -> Prefilter {
        let mut ids: HashMap<&str, Vec<usize>> = HashMap::default();
        wanted.for_each(|(literal, id)| ids.entry(literal).or_default().push(id));
        let common: HashSet<&[u8]> = COMMON.as_bytes().windows(4).collect();
        let table = vec![0; 1 << BITS].try_into().expect("the sizes agree");
        let mut prefilter = Prefilter { table, probes: HashMap::default(), literals: Vec::new() };
        for (literal, ids) in ids {
            let bytes = literal.as_bytes();
            let span = if bytes.len() >= 8 + STRIDE - 1 { 8 + STRIDE - 1 } else { SHORTEST };
            let usual: Vec<bool> = bytes.windows(4).map(|gram| common.contains(gram)).collect();
            let start = (0..=bytes.len() - span)
                .min_by_key(|start| usual[*start..start + span - 3].iter().filter(|usual| **usual).count())
                .unwrap_or(0);
            for offset in start..start + STRIDE {
                let probe = if span == SHORTEST { short(word(&bytes[offset..])) } else { word(&bytes[offset..]) };
                let (slot, bit) = place(probe);
                prefilter.table[slot] |= if span == SHORTEST { u32::MAX } else { 1 << bit };
                let (literal, opening) = (prefilter.literals.len(), short(word(bytes)));
                prefilter.probes.entry(probe).or_default().push(Probe { literal, offset, opening });
            }
            prefilter.literals.push((literal.to_owned(), ids));
        }
        prefilter
    }

    /// Adds a position within each occurrence, with each id that wants it, in the order of the text.
    pub fn find(&self, text: &[u8], found: &mut Vec<(usize, usize)>) {
        let might_match = |word: u64| {
            let (slot, bit) = place(word);
            self.table[slot] >> bit & 1 == 1
        };
        let mut at = 0;
        // Sixteen probes with no branch between them.
        while let Some(block) = text[at..].first_chunk::<68>() {
            let mut hits = (0..16)
                .rev()
                .fold(0u32, |hits, index| hits * 2 + u32::from(might_match(word(&block[index * STRIDE..][..8]))));
            while hits != 0 {
                self.confirm(text, at + hits.trailing_zeros() as usize * STRIDE, found);
                hits &= hits - 1;
            }
            at += 64;
        }
        (at..text.len())
            .step_by(STRIDE)
            .filter(|at| might_match(word(&text[*at..])))
            .for_each(|at| self.confirm(text, at, found));
    }

    fn confirm(&self, text: &[u8], at: usize, found: &mut Vec<(usize, usize)>) {
        let long = word(&text[at..]);
        let shorts = (self.table[place(long).0] == u32::MAX).then(|| self.probes.get(&short(long))).flatten();
        for probe in self.probes.get(&long).into_iter().chain(shorts).flatten() {
            let Some(start) = at.checked_sub(probe.offset) else { continue };
            if short(word(&text[start..])) != probe.opening {
                continue;
            }
            let (literal, ids) = &self.literals[probe.literal];
            let candidate = text.get(start..start + literal.len());
            if candidate.is_some_and(|candidate| candidate.eq_ignore_ascii_case(literal.as_bytes())) {
                found.extend(ids.iter().map(|id| (at, *id)));
            }
        }
    }
}
