//! Finds what a selector selects, without trying it on everything.

use compact_str::CompactString;
use foldhash::HashMap;

use super::Value;
use super::selector::has_labels;

/// Things that have labels, by each of their labels.
pub struct LabelIndex<'a, T> {
    all: Vec<(&'a Value, T)>,
    positions: HashMap<(&'a str, Option<CompactString>), Vec<usize>>,
}

impl<'a, T: Copy> LabelIndex<'a, T> {
    /// Takes each thing after its labels.
    pub fn new(labelled: impl IntoIterator<Item = (&'a Value, T)>) -> Self {
        let all: Vec<(&Value, T)> = labelled.into_iter().collect();
        let mut positions: HashMap<_, Vec<usize>> = HashMap::default();
        for (position, (labels, _)) in all.iter().enumerate() {
            for (key, value) in labels.entries() {
                positions.entry((key.as_str(), value.scalar())).or_default().push(position);
            }
        }
        LabelIndex { all, positions }
    }

    /// All that has this label.
    pub fn with_label(&self, key: &'a str, value: &Value) -> impl Iterator<Item = T> {
        let positions = self.positions.get(&(key, value.scalar())).map_or(&[][..], Vec::as_slice);
        positions.iter().map(|position| self.all[*position].1)
    }

    /// All that has every one of these labels. Only what has the rarest of them is tried.
    pub fn matching(&self, wanted: &'a Value) -> Vec<T> {
        let mut rarest: Option<&[usize]> = None;
        for (key, value) in wanted.entries() {
            let Some(positions) = self.positions.get(&(key.as_str(), value.scalar())) else {
                return Vec::new();
            };
            if rarest.is_none_or(|rarest| positions.len() < rarest.len()) {
                rarest = Some(positions);
            }
        }
        let Some(rarest) = rarest else {
            return self.all.iter().map(|(_, thing)| *thing).collect();
        };
        let mut found = Vec::new();
        for &position in rarest {
            let (labels, thing) = self.all[position];
            if has_labels(labels, wanted) {
                found.push(thing);
            }
        }
        found
    }
}
