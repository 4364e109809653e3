//! Joins the lines that a terminal wrapped at its edge, in the middle of any word.
//!
//! Such lines are all exactly as long as the terminal is wide, and none is longer. A log repeats a line at one length
//! too, and a table pads its rows, so several lines that say different things must have it.

use std::collections::BTreeSet;

use crate::mask;
use crate::parse::{command, record, table};

/// Narrower terminals are not used for kubectl.
const NARROWEST: usize = 80;
/// Different lines of the greatest length, each with a loose end below it, that chance does not give.
const ENOUGH: usize = 3;

/// `None` if nothing was wrapped. A blank line stands for each that was joined, so that the others keep their numbers.
pub fn unwrap(text: &str) -> Option<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let width = lines.iter().map(|line| line.len()).max().filter(|width| *width >= NARROWEST)?;
    let is_wrapped =
        |at: usize| lines[at].len() == width && lines.get(at + 1).is_some_and(|next| is_a_loose_end(next, width));
    let letters = |at: usize| lines[at].chars().filter(|letter| letter.is_alphabetic()).collect::<String>();
    let different: BTreeSet<String> = (0..lines.len()).filter(|at| is_wrapped(*at)).map(letters).collect();
    // A sentence or a fence in the same paste may be longer than the terminal was wide.
    let splits_a_secret = |at: usize| {
        let (line, next) = (lines[at], lines.get(at + 1).copied().unwrap_or_default());
        line.len() >= NARROWEST && is_a_loose_end(next, line.len()) && hides_more_if_joined(line, next)
    };
    let mut widths: BTreeSet<usize> =
        (0..lines.len()).filter(|at| splits_a_secret(*at)).map(|at| lines[at].len()).collect();
    if different.len() >= ENOUGH {
        widths.insert(width);
    }
    if widths.is_empty() {
        return None;
    }
    let goes_on = |at: usize| {
        widths.contains(&lines[at].len()) && lines.get(at + 1).is_some_and(|next| is_a_loose_end(next, lines[at].len()))
    };
    let (mut joined, mut owed) = (String::with_capacity(text.len()), 0);
    for (at, line) in lines.iter().enumerate() {
        joined.push_str(line);
        owed += usize::from(at + 1 < lines.len());
        if !goes_on(at) {
            joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut owed)));
        }
    }
    Some(joined)
}

/// One such line is enough, since the second half of a secret cannot be told for one by itself.
fn hides_more_if_joined(line: &str, next: &str) -> bool {
    let hidden_from = |text: &str, start: usize| -> usize {
        mask::find(text).iter().map(|span| span.end.saturating_sub(span.start.max(start))).sum()
    };
    hidden_from(&[line, next].concat(), line.len()) > hidden_from(next, 0)
}

fn is_a_loose_end(line: &str, width: usize) -> bool {
    let is_a_row = line.len() + NARROWEST / 4 > width && table::could_be_row(line);
    let is_indented_or_an_item = line.starts_with("  ") || line.starts_with("- ");
    !line.is_empty() && !is_indented_or_an_item && !is_a_row && !command::is_break(line) && !record::has_a_header(line)
}

#[test]
fn only_lines_that_were_wrapped_are_joined() {
    let wrapped = ["a", "b", "c"].map(|letter| format!("  {}\nend\n", letter.repeat(78))).concat();
    assert_eq!(unwrap(&wrapped), Some(wrapped.replace("\nend\n", "end\n\n")));
    assert_eq!(unwrap(&format!("{}\nend\n", "a".repeat(80)).repeat(9)), None);
}

#[test]
fn one_line_is_joined_if_it_splits_a_secret() {
    let wrapped = |last: &str| format!("{last:>80}\nFjK2R4 was refused\n");
    assert!(unwrap(&wrapped("with password=Zq7")).is_some());
    assert!(unwrap(&format!("{}\n\n{}", "word ".repeat(30), wrapped("with password=Zq7"))).is_some());
    assert_eq!(unwrap(&wrapped("with shelf=Zq7")), None);
}
