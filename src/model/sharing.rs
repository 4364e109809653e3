//! Lets pods share the parts in which they are equal.
//!
//! Pods are most of a large cluster's objects, and replicas have the same containers, tolerations, labels and owner. A
//! part is a list or a map directly within `metadata`, `spec` or `status`.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;

use super::Value;

/// Parts that each thread remembers. A list is sorted by name, so replicas come close together.
const REMEMBERED: usize = 4096;

thread_local! {
    /// By their digests.
    static RECENT: RefCell<HashMap<u64, Value>> = RefCell::default();
}

impl Value {
    /// Replaces each part of this object with an equal one of a recent object, if there is one.
    pub fn share_parts(&mut self) {
        RECENT.with_borrow_mut(|recent| {
            if recent.len() > REMEMBERED {
                recent.clear();
            }
            for (section, fields) in self.entries_mut() {
                for (key, part) in fields.entries_mut() {
                    let (Value::List(_) | Value::Map(_), Some(base)) = (&*part, key.base()) else { continue };
                    // A field is cited by its address, so no part may stand in two places of one object.
                    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
                    (section.as_str(), key.as_str()).hash(&mut hasher);
                    make_relative(part, base, &mut hasher);
                    let known = recent.entry(hasher.finish()).or_insert_with(|| part.clone());
                    if known == part {
                        *part = known.clone();
                    }
                }
            }
        });
    }
}

/// Counts the lines of a part from `base`, and hashes those with its text.
fn make_relative(part: &mut Value, base: u32, hasher: &mut impl Hasher) {
    match part {
        Value::Str(text) => hasher.write(text.as_bytes()),
        Value::Int(number) => number.hash(hasher),
        Value::List(_) => {
            for item in part.items_mut() {
                make_relative(item, base, hasher);
            }
        }
        Value::Map(_) => {
            for (key, inner) in part.entries_mut() {
                key.count_from(base).hash(hasher);
                make_relative(inner, base, hasher);
            }
        }
        Value::Null | Value::Bool(_) | Value::Float(_) => {}
    }
}

#[test]
fn replicas_share_their_containers_and_keep_their_own_lines() {
    let pod = |text: &str, line| {
        let mut pod = crate::parse::yaml::value(text, line, &crate::parse::WHOLE, &Default::default()).unwrap();
        pod.share_parts();
        pod
    };
    let text = "spec:\n  containers:\n  - name: a\n    image: b\n";
    let pods = [pod(text, 1), pod(text, 101), pod(&text.replace("a\n", "a\n\n"), 201)];
    let images = pods.each_ref().map(|pod| pod.at("spec.containers").named("a").get("image"));
    assert!(std::ptr::eq(images[0], images[1]));
    assert_eq!([0, 1, 2].map(|at| pods[at].line_of(images[at])), [Some(4), Some(104), Some(205)]);
}
