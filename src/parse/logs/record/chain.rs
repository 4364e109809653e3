//! Chains of errors. Each layer of a program wraps the error of the one below, so the cause is at the far end.

use super::trace;

/// The most bytes of a message in a title.
const LONGEST: usize = 160;
/// The most bytes of one word in a message that is too long. Longer ones are URLs and digests.
const LONGEST_WORD: usize = 70;
/// An end shorter than this, such as `EOF` or `context deadline exceeded`, does not say what failed.
const TOO_SHORT: usize = 40;

/// Whether a link has a message, and not only the name of an exception.
pub fn says_something(link: &str) -> bool {
    let text = trace::without_introduction(link);
    match text.split_once(' ') {
        Some((_, message)) => message != "null" && text != "Caused by:",
        None => false,
    }
}

/// Fits a message into a title, by cutting its outer wrappers first.
pub fn shorten(message: &str) -> String {
    let message = trace::without_introduction(message);
    if message.len() <= LONGEST {
        return message.to_owned();
    }
    let words: Vec<String> = message.split_whitespace().map(|word| cut(word, LONGEST_WORD)).collect();
    let message = words.join(" ");
    if message.len() <= LONGEST {
        return message;
    }
    let mut links = links(&message);
    // The name of an exception is no wrapper.
    let is_named = links.len() > 1 && trace::is_exception(links[0]) && links[0].len() <= LONGEST_WORD;
    let name = if is_named { format!("{}: ", links.remove(0)) } else { String::new() };
    let room = LONGEST - name.len();
    let mut end = cut(links.pop().unwrap_or_default(), room);
    while let Some(link) = links.pop() {
        let left = room.saturating_sub(end.len() + ": ".len());
        if link.len() > left && end.len() >= TOO_SHORT {
            return format!("{name}…{end}");
        }
        end = format!("{}: {end}", cut(link, left));
    }
    name + &end
}

/// The parts of `a: b: c`. A colon within braces or brackets is part of some printed value.
fn links(message: &str) -> Vec<&str> {
    let mut links = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (at, letter) in message.char_indices() {
        match letter {
            '{' | '[' => depth += 1,
            '}' | ']' => depth = depth.saturating_sub(1),
            ':' if depth == 0 && message[at..].starts_with(": ") => {
                links.push(&message[start..at]);
                start = at + ": ".len();
            }
            _ => {}
        }
    }
    links.push(&message[start..]);
    links
}

/// Cuts between words where it can, since half of a Secret's value would no longer be known for one.
fn cut(text: &str, longest: usize) -> String {
    if text.len() <= longest {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(longest.saturating_sub('…'.len_utf8()))];
    let end = head.rfind([' ', '/', '?']).unwrap_or(head.len());
    format!("{}…", &head[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrappers_go_first() {
        let short = shorten(&format!("{}open /books/ledger: permission denied", "could not start a layer: ".repeat(9)));
        assert!(short.starts_with('…') && short.ends_with("open /books/ledger: permission denied"), "{short}");
    }

    #[test]
    fn an_end_that_says_little_keeps_what_failed() {
        let short = shorten(&format!("reading the ledger {}: EOF", "of a long year ".repeat(20)));
        assert!(short.starts_with("reading the ledger") && short.ends_with("…: EOF"), "{short}");
    }

    #[test]
    fn a_printed_value_is_no_chain() {
        assert!(shorten(&format!("bad entry {{{}}}", "key: value, ".repeat(20))).starts_with("bad entry"));
    }
}
