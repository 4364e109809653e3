//! Lines under a table's header that do not fit its columns: rows that were cut, marked or written on.
//!
//! The row that someone touched is usually the one that matters. It is read as far as it goes, or else becomes a gap.

use super::table::{Header, fraction, loose_cells};

/// A cell without the signs of bold, italics or code around it.
pub fn unmarked(cell: &str) -> &str {
    // `***HIDDEN***` is a collector's redaction.
    if cell.starts_with("***") { cell } else { cell.trim_matches(['*', '_', '`']) }
}

/// The words of a line, after any bullet or arrow that points at it.
fn words(line: &str) -> Vec<&str> {
    let is_pointer = |word: &&str| !word.contains(char::is_alphanumeric);
    loose_cells(line).into_iter().skip_while(is_pointer).map(unmarked).collect()
}

/// The cells of a pod's row, if it shows at least the status. `is_unended` says that no line break follows it.
///
/// A name, a fraction, a capitalised word and a number come in that order in hardly any sentence.
pub fn salvage<'a>(header: &Header, line: &'a str, is_unended: bool) -> Option<Vec<&'a str>> {
    let (ready, status) = (header.position("READY")?, header.position("STATUS")?);
    let mut cells = words(line);
    fraction(cells.get(ready)?)?;
    if !cells.get(status)?.starts_with(char::is_uppercase) {
        return None;
    }
    match cells.get(status + 1) {
        // The status itself may be cut.
        None if is_unended => return None,
        Some(restarts) if restarts.starts_with(char::is_alphabetic) => return None,
        _ => {}
    }
    // What follows the age may be a remark, and would be taken for an address and a node.
    cells.truncate(header.position("AGE").unwrap_or(status) + 1);
    Some(cells)
}

/// Whether a line right below a row is one too, though it cannot be read.
pub fn looks_like_one(header: &Header, line: &str, is_unended: bool) -> bool {
    let cells = words(line);
    let Some(first) = cells.first() else { return false };
    if header.position("READY").is_some() && fraction(first).is_some() && line.starts_with(' ') {
        // The name is blank.
        return cells.get(1).is_some_and(|status| status.starts_with(char::is_uppercase));
    }
    let is_name = first.starts_with(char::is_alphanumeric)
        && first.chars().all(|letter| letter.is_alphanumeric() || "-./".contains(letter));
    if !is_name {
        return false;
    }
    let Some(second) = cells.get(1) else {
        // A last word with a dash is the start of a name, where one without may be "thanks".
        return is_unended && first.contains('-');
    };
    let start = second.as_ptr().addr() - line.as_ptr().addr();
    let is_aligned = header.second_start() == Some(start) && line[..start].ends_with("  ");
    let count = header.position("READY").and_then(|ready| cells.get(ready..));
    let is_counted = match count {
        Some([ready]) => fraction(ready).is_some(),
        Some([ready, next, ..]) => fraction(ready).is_some() && !next.starts_with(char::is_lowercase),
        _ => false,
    };
    is_aligned || is_counted
}
