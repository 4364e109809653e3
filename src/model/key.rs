//! The name of a field, and the line on which it stands.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Deref;

use arcstr::ArcStr;
use serde::{Serialize, Serializer};

const REMEMBERED: usize = 4096;

thread_local! {
    static RECENT: RefCell<Vec<ArcStr>> = RefCell::new(vec![ArcStr::new(); REMEMBERED]);
}

/// Keys are equal if their names are: the line is no part of what an object says.
#[derive(Clone, Debug, Default)]
pub struct Key {
    name: ArcStr,
    /// From 1, in the object's file; 0 if it is not known.
    line: u32,
}

impl Key {
    pub fn as_str(&self) -> &str {
        &self.name
    }

    pub fn line(&self) -> Option<usize> {
        (self.line > 0).then_some(self.line as usize)
    }

    pub fn set_line(&mut self, line: usize) {
        self.line = line.try_into().unwrap_or(0);
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Key {
        // Keys are most of an object's memory, and a few hundred names are nearly all keys. So those are shared.
        let slot = foldhash::fast::FixedState::default().hash_one(name) as usize % REMEMBERED;
        let name = RECENT.with_borrow_mut(|recent| {
            if recent[slot] != name {
                recent[slot] = name.into();
            }
            recent[slot].clone()
        });
        Key { name, line: 0 }
    }
}

impl Deref for Key {
    type Target = str;

    fn deref(&self) -> &str {
        &self.name
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.name == other.name
    }
}

impl Eq for Key {}

impl PartialEq<str> for Key {
    fn eq(&self, other: &str) -> bool {
        *self.name == *other
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Key) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Key) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}
