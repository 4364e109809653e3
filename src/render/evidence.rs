//! Evidence as people see it: shortened without losing what a rule matched.

use super::words::shorten;
use crate::model::Evidence;

/// The text in at most this many characters. What matched stays whole, even if it alone is longer than that.
pub fn excerpt(evidence: &Evidence, most: usize) -> String {
    let matched = evidence.matched.as_deref().filter(|matched| !matched.is_empty());
    shorten_around(&evidence.text, matched, most)
}

fn shorten_around(text: &str, matched: Option<&str>, most: usize) -> String {
    let plain = shorten(text, most);
    let Some(matched) = matched.filter(|matched| !plain.contains(matched)) else { return plain };
    let Some((before, after)) = text.split_once(matched) else { return plain };
    let (before_count, after_count) = (before.chars().count(), after.chars().count());
    let room = most.saturating_sub(matched.chars().count());
    // Each side gets half of the room, and whatever the other does not need.
    let after_room = after_count.min(room - before_count.min(room / 2));
    let before_room = before_count.min(room - after_room);
    let mut excerpt = String::new();
    if before_room < before_count {
        excerpt.push('…');
        excerpt.extend(before.chars().skip(before_count + 1 - before_room.max(1)));
    } else {
        excerpt.push_str(before);
    }
    excerpt.push_str(matched);
    if after_room < after_count {
        excerpt.extend(after.chars().take(after_room.saturating_sub(1)));
        excerpt.push('…');
    } else {
        excerpt.push_str(after);
    }
    excerpt
}

/// Our remark, to follow the source and never the text.
pub fn aside(evidence: &Evidence) -> String {
    match &evidence.note {
        Some(note) => format!(" ({note})"),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_match_survives_wherever_it_stands() {
        for (before, after) in [(0, 300), (300, 0), (150, 150), (30, 270), (270, 3)] {
            let text = format!("{}no such host{}", "é".repeat(before), "漢".repeat(after));
            let excerpt = shorten_around(&text, Some("no such host"), 40);
            assert!(excerpt.contains("no such host") && excerpt.chars().count() == 40, "{excerpt}");
        }
    }

    #[test]
    fn a_match_longer_than_the_room_stays_whole() {
        assert_eq!(shorten_around("dial: no such host, retrying", Some("no such host"), 5), "…no such host…");
    }
}
