//! Checks depth and aliases before the library sees a document: it stalls on the one and is silent about the other.

use std::collections::HashMap;
use std::io;

use crate::model::Limits;

pub fn check(text: &str, limits: &Limits) -> io::Result<()> {
    if depth(text) > limits.max_depth {
        return Err(limits.too_deep());
    }
    if alias_weight(text) > limits.max_aliases {
        return Err(Limits::passed(
            format!("its aliases stand for more than {} nodes", limits.max_aliases),
            "max-aliases",
        ));
    }
    Ok(())
}

/// The deepest nesting of brackets outside double quotes, or of dashes on one line.
fn depth(text: &str) -> usize {
    let (mut open, mut deepest) = (0usize, 0);
    for line in text.lines() {
        let dashes = line.split_ascii_whitespace().take_while(|word| matches!(*word, "-" | "?")).count();
        let unquoted = line.split('"').step_by(2).flat_map(str::bytes);
        for byte in unquoted {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => continue,
            }
            deepest = deepest.max(open);
        }
        deepest = deepest.max(dashes);
    }
    // Quotes can be made to hide brackets from the count above, but not this many unclosed ones.
    let count = |bytes: [u8; 2]| memchr::memchr2_iter(bytes[0], bytes[1], text.as_bytes()).count();
    deepest.max(count(*b"[{").saturating_sub(count(*b"]}")) / 10)
}

/// An estimate of what the aliases expand to: an anchor weighs one, plus the aliases between it and the next.
fn alias_weight(text: &str) -> u64 {
    let (mut anchors, mut current, mut total) = (HashMap::<&str, u64>::new(), "", 0u64);
    for at in memchr::memchr2_iter(b'&', b'*', text.as_bytes()) {
        let rest = &text[at + 1..];
        let name = &rest[..rest
            .find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_' && letter != '-')
            .unwrap_or(rest.len())];
        if text.as_bytes()[at] == b'&' {
            anchors.insert(name, 1);
            current = name;
        } else if let Some(&weight) = anchors.get(name).filter(|_| !name.is_empty()) {
            total = total.saturating_add(weight);
            anchors
                .entry(current)
                .and_modify(|own| *own = own.saturating_add(if name == current { 0 } else { weight }));
        }
    }
    total
}
