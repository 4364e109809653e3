//! Tables whose cells are parted by a sign: those of Markdown and Jira, and what k9s or a spreadsheet saves.
//!
//! Such a table is laid out again in columns, as kubectl would have printed it, and then read like any other.

use crate::parse::lines::first_line;
use crate::parse::{Reader, events, table};

const DELIMITERS: [char; 5] = ['|', '│', ',', ';', '\t'];
/// The widest column that is padded. A wider cell is a message, and costs only its own row the alignment.
const WIDEST: usize = 300;

fn cells(line: &str, delimiter: char) -> Vec<String> {
    if delimiter.is_ascii() && delimiter != '|' {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter as u8).from_reader(line.as_bytes());
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        return record.iter().map(|cell| cell.trim().to_owned()).collect();
    }
    // Jira doubles the bars of a header.
    let line = line.trim().replace("||", "|").replace("\\|", "/");
    let inner = line.strip_prefix(delimiter).unwrap_or(&line);
    let inner = inner.strip_suffix(delimiter).unwrap_or(inner);
    let plain = |cell: &str| {
        let cell = cell.trim().trim_matches(['`', '*']);
        cell.strip_prefix("{{").and_then(|code| code.strip_suffix("}}")).unwrap_or(cell).to_owned()
    };
    inner.split(delimiter).map(plain).collect()
}

/// The delimiter and the columns of a header that kubectl's parsers know.
fn header(line: &str) -> Option<(char, Vec<String>)> {
    // This is asked of every line of a log, and nearly all of them have a digit or a sign that no column's name has.
    if line.len() >= 1000 || line.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b':' | b'=' | b'.')) {
        return None;
    }
    let delimiter = DELIMITERS.into_iter().find(|delimiter| line.contains(*delimiter))?;
    let first_words = line[..line.floor_char_boundary(60)].to_ascii_uppercase();
    if !["NAME", "POD", "TYPE"].iter().any(|column| first_words.contains(column)) {
        return None;
    }
    let columns: Vec<String> = cells(line, delimiter).iter().map(|name| table::column_name(name)).collect();
    let joined = columns.join("  ");
    let has = |name: &str| columns.iter().any(|column| column == name);
    // Any table of a document may have a NAME. It is kubectl's only with one of kubectl's other columns.
    let of_objects = table::is_header(&joined) && ["AGE", "READY", "STATUS"].into_iter().any(has);
    let is_known = of_objects || events::is_header(&joined) && !has("LAST_TRANSITION_TIME");
    (is_known && columns.iter().all(|column| !column.is_empty())).then_some((delimiter, columns))
}

/// The line between the header and the rows of a Markdown table.
fn is_rule(line: &str) -> bool {
    line.chars().all(|letter| "-|:+ ".contains(letter))
}

pub fn starts(text: &str) -> bool {
    let Some((delimiter, columns)) = header(first_line(text)) else { return false };
    // Old versions of kubectl pad with tabs, so there the rows have more cells than the header.
    delimiter != '\t' || text.lines().nth(1).is_some_and(|row| cells(row, delimiter).len() == columns.len())
}

pub(super) fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    let Some((delimiter, columns)) = header(first_line(text)) else { return 0 };
    let mut widths: Vec<usize> = columns.iter().map(String::len).collect();
    let mut rows = vec![columns];
    let mut ends = vec![text.len().min(first_line(text).len() + 1)];
    for source in text[ends[0]..].split_inclusive('\n') {
        let row = if is_rule(source.trim()) { Vec::new() } else { cells(source.trim_end_matches('\n'), delimiter) };
        if !row.is_empty() && (row.len() != widths.len() || header(source.trim_end()).is_some()) {
            break;
        }
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = cell.chars().count().clamp(*width, WIDEST.max(*width));
        }
        rows.push(row);
        ends.push(ends[ends.len() - 1] + source.len());
    }
    let mut aligned = String::new();
    for row in &rows {
        for (cell, width) in row.iter().zip(&widths) {
            aligned.push_str(&format!("{cell:width$}   "));
        }
        aligned.push('\n');
    }
    let parser = if table::is_header(first_line(&aligned)) { table::read } else { events::read };
    let lines_read = aligned[..parser(reader, &aligned, line)].matches('\n').count();
    lines_read.checked_sub(1).map_or(0, |last| ends[last])
}

#[test]
fn a_header_is_kubectls_whatever_parts_its_cells() {
    for line in ["| Name | Ready | Age |", "||NAME||READY||AGE||", "NAME,READY,AGE", "\"Name\";\"Ready\";\"Age\""] {
        assert_eq!(header(line).map(|(_, columns)| columns.join(" ")).as_deref(), Some("NAME READY AGE"), "{line}");
    }
    for line in ["| Name | Description | Default |", "name, then ready, then age"] {
        assert!(header(line).is_none(), "{line}");
    }
}
