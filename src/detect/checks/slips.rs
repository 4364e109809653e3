//! Finds the names that a misspelt name may have been meant as.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::resembles;

/// The most names that one name is compared with. It bounds the time, and only generated names come near it.
const COMPARED: usize = 1000;

/// Names, each with the first thing that had it.
///
/// `db-1` is no slip of `db-2`, so only names with the same digits need to be compared.
pub struct Names<T>(HashMap<String, BTreeMap<String, T>>);

fn digits(name: &str) -> String {
    name.chars().filter(char::is_ascii_digit).collect()
}

impl<T: Copy> Names<T> {
    pub fn new() -> Self {
        Names(HashMap::default())
    }

    pub fn insert(&mut self, name: &str, thing: T) {
        self.0.entry(digits(name)).or_default().entry(name.to_owned()).or_insert(thing);
    }

    /// The things whose name is this one but for a slip, or but for its case.
    pub fn near(&self, name: &str) -> Vec<T> {
        let mut found = Vec::new();
        for (known, thing) in self.0.get(&digits(name)).into_iter().flatten().take(COMPARED) {
            if resembles(known, name) || known.eq_ignore_ascii_case(name) {
                found.push(*thing);
            }
        }
        found
    }
}

#[test]
fn a_slip_keeps_its_digits() {
    let mut names = Names::new();
    names.insert("orders-1", 1);
    names.insert("orders-2", 2);
    assert_eq!([names.near("odrers-2"), names.near("orders-3")], [vec![2], vec![]]);
}
