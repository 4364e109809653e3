//! Tables whose cells are parted by a sign: those of Markdown and Jira, and what k9s or a spreadsheet saves.
//!
//! Such a table is laid out again in columns, as kubectl would have printed it, and then read like any other.

use crate::model::GapKind;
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
        return record.iter().map(|cell| cell.trim().replace('\t', " ")).collect();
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

/// A header that kubectl's parsers know.
struct Header {
    delimiter: char,
    /// How many cells it has, with those that have no name.
    width: usize,
    /// The named columns in kubectl's order, each with its position in a row.
    columns: Vec<(usize, String)>,
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        // This is asked of every line of a log, and nearly all of them have a digit or a sign that no column's name has.
        if line.len() >= 1000 || line.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b':' | b'=' | b'.')) {
            return None;
        }
        let delimiter = DELIMITERS.into_iter().find(|delimiter| line.contains(*delimiter))?;
        let upper = line.to_ascii_uppercase();
        if !["NAME", "POD", "TYPE"].iter().any(|column| upper.contains(column)) {
            return None;
        }
        let names = cells(line, delimiter);
        let mut columns: Vec<(usize, String)> = names.iter().map(|name| table::column_name(name)).enumerate().collect();
        columns.retain(|(_, name)| !name.is_empty());
        let mut header = Header { delimiter, width: names.len(), columns };
        if events::is_header(&header.joined()) {
            return (!header.has("LAST_TRANSITION_TIME")).then_some(header);
        }
        header.columns.sort_by_key(|(_, name)| (name != "NAMESPACE", name != "NAME"));
        // Any table of a document may have a NAME. It is kubectl's only with one of kubectl's other columns.
        let has_state = ["AGE", "READY", "STATUS"].into_iter().any(|name| header.has(name));
        (has_state && table::is_header(&header.joined())).then_some(header)
    }

    fn has(&self, wanted: &str) -> bool {
        self.columns.iter().any(|(_, name)| name == wanted)
    }

    fn names(&self) -> Vec<String> {
        self.columns.iter().map(|(_, name)| name.clone()).collect()
    }

    fn joined(&self) -> String {
        self.names().join("  ")
    }

    /// The cells of the named columns, if the line has each of them and no more than the header.
    fn row(&self, line: &str) -> Option<Vec<String>> {
        let cells = cells(line.trim_end_matches('\n'), self.delimiter);
        if cells.iter().skip(self.width).any(|extra| !extra.is_empty()) {
            return None;
        }
        self.columns.iter().map(|(position, _)| cells.get(*position).cloned()).collect()
    }

    /// Whether a line that does not fit is a row all the same. Its first cell is one word, and a sentence has a space
    /// after its comma.
    fn is_broken_row(&self, line: &str) -> bool {
        let Some((first, rest)) = line.trim_start_matches(self.delimiter).split_once(self.delimiter) else {
            return false;
        };
        !first.trim().contains(' ') && (line.starts_with(self.delimiter) || !rest.starts_with(' '))
    }
}

/// The line between the header and the rows of a Markdown table.
fn is_rule(line: &str) -> bool {
    line.chars().all(|letter| "-|:+ ".contains(letter))
}

pub fn starts(text: &str) -> bool {
    let Some(header) = Header::of(first_line(text)) else { return false };
    // Old versions of kubectl pad with tabs, so there the rows have more cells than the header.
    header.delimiter != '\t' || text.lines().nth(1).is_some_and(|row| cells(row, '\t').len() == header.width)
}

pub(super) fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    let Some(header) = Header::of(first_line(text)) else { return 0 };
    let mut rows = vec![header.names()];
    let mut widths: Vec<usize> = rows[0].iter().map(String::len).collect();
    let mut ends = vec![text.len().min(first_line(text).len() + 1)];
    for source in text[ends[0]..].split_inclusive('\n') {
        let end = ends[ends.len() - 1] + source.len();
        let row = match header.row(source) {
            _ if is_rule(source.trim()) => Vec::new(),
            _ if Header::of(source.trim_end()).is_some() => break,
            Some(row) => row,
            // A cell with a line break leaves an open quote.
            None if header.is_broken_row(source)
                || source.starts_with('"') && header.row(first_line(&text[end..])).is_some() =>
            {
                reader
                    .gap(GapKind::Damaged, format!("the table's row at line {} was not understood", line + rows.len()));
                Vec::new()
            }
            None => break,
        };
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = cell.chars().count().clamp(*width, WIDEST.max(*width));
        }
        rows.push(row);
        ends.push(end);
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
        assert_eq!(
            Header::of(line).map(|header| header.names().join(" ")).as_deref(),
            Some("NAME READY AGE"),
            "{line}"
        );
    }
    for line in ["| Name | Description | Default |", "name, then ready, then age"] {
        assert!(Header::of(line).is_none(), "{line}");
    }
}
