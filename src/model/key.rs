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
    line: Line,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) enum Line {
    #[default]
    Unknown,
    /// From 1, in the object's file.
    At(u32),
    /// In a part that objects share: so many lines after the key that holds the part. It wraps if it is before that.
    After(u32),
}

impl Key {
    pub fn as_str(&self) -> &str {
        &self.name
    }

    /// 0 forgets the line.
    pub fn set_line(&mut self, line: usize) {
        self.line = match u32::try_from(line) {
            Ok(0) | Err(_) => Line::Unknown,
            Ok(line) => Line::At(line),
        };
    }

    pub(super) fn line_from(&self, base: u32) -> Option<usize> {
        match self.line {
            Line::Unknown => None,
            Line::At(line) => Some(line as usize),
            Line::After(lines) => Some(base.wrapping_add(lines) as usize),
        }
    }

    /// Its own line, from which the relative lines below it count.
    pub(super) fn base(&self) -> Option<u32> {
        if let Line::At(line) = self.line { Some(line) } else { None }
    }

    pub(super) fn count_from(&mut self, base: u32) -> Line {
        if let Line::At(line) = self.line {
            self.line = Line::After(line.wrapping_sub(base));
        }
        self.line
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
        Key { name, line: Line::Unknown }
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
