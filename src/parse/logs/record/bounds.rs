//! Where records begin and end in a block of a log, by the looks of each line and the one before it.
//!
//! The parser knows more ways for a record to go on, but must read from the start. These bounds can be found from any
//! line, so a log can be cut between two records without reading it, and each part scanned alone.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use memchr::{memchr, memrchr};

use super::{trace, written};
use crate::parse::log_line;

/// The start of a line, which is enough to tell what it is.
const HEAD: usize = 1000;

/// What a line is, as far as that matters to the one below it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Above {
    Exception,
    JavaFrame,
    /// Any other indented line, as Python's frames are.
    Indented,
    #[default]
    Other,
}

impl Above {
    pub fn of(line: &[u8]) -> Above {
        let line = head(line);
        let text = written(&line);
        if ["at ", "... "].iter().any(|opening| text.trim_start().starts_with(opening)) {
            Above::JavaFrame
        } else if trace::is_indented(text) {
            Above::Indented
        } else if trace::is_exception(text) || opens_with_a_class(text) {
            Above::Exception
        } else {
            Above::Other
        }
    }
}

/// Whether a line belongs to the same record as the one above it. Both are as they are stored.
pub fn continues(above: &[u8], line: &[u8]) -> bool {
    continues_after(|| Above::of(above), line)
}

pub fn continues_after(above: impl FnOnce() -> Above, line: &[u8]) -> bool {
    let message = log_line::message(line);
    if matches!(message, [b'{' | b'0'..=b'9', ..]) || log_line::klog_level(message).is_some() {
        return false;
    }
    let line = head(line);
    let text = written(&line);
    if log_line::starts_with_stamp(text) {
        return false;
    }
    if trace::is_indented(text)
        || trace::is_frame(text)
        || trace::is_inner_exception(text)
        || trace::joins_tracebacks(text)
    {
        return true;
    }
    // A trace goes with the message above it. Right after the end of another trace, it is a failure of its own.
    if text.starts_with(trace::TRACEBACK) {
        return above() != Above::Exception;
    }
    // Python names the exception after its frames, and the JVM before them.
    if trace::is_exception(text) {
        return above() != Above::JavaFrame;
    }
    opens_with_a_class(text) && above() == Above::Indented
}

/// `requests.ReadTimeout: ...` or `SystemExit`. Python's exceptions may have any name, but none is one plain word.
fn opens_with_a_class(text: &str) -> bool {
    let name = text.split_once(": ").map_or(text, |(name, _)| name);
    let class = name.rsplit('.').next().unwrap_or(name);
    let is_compound = class.len() < name.len() || class.bytes().filter(u8::is_ascii_uppercase).count() > 1;
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_')
        && class.starts_with(char::is_uppercase)
        && class.contains(char::is_lowercase)
        && is_compound
}

fn head(line: &[u8]) -> Cow<'_, str> {
    line[..line.len().min(HEAD)].trim_ascii_end().to_str_lossy()
}

/// The line that ends at the line break before `start`.
fn line_above(block: &[u8], start: usize) -> Option<Range<usize>> {
    let end = start.checked_sub(1)?;
    Some(memrchr(b'\n', &block[..end]).map_or(0, |line_break| line_break + 1)..end)
}

/// Where the record that holds this line starts.
pub fn start(block: &[u8], mut line: Range<usize>) -> usize {
    while let Some(above) = line_above(block, line.start)
        && continues(&block[above.clone()], &block[line.clone()])
    {
        line = above;
    }
    line.start
}

/// Where the record that holds this line ends, before its last line break.
pub fn end(block: &[u8], mut line: Range<usize>) -> usize {
    while line.end + 1 < block.len() {
        let start = line.end + 1;
        let below = start..memchr(b'\n', &block[start..]).map_or(block.len(), |length| start + length);
        if !continues(&block[line.clone()], &block[below.clone()]) {
            break;
        }
        line = below;
    }
    line.end
}

/// What the program wrote in these stored lines.
pub fn text(stored: &[u8]) -> Cow<'_, [u8]> {
    if memchr(b'\n', stored).is_none() {
        return log_line::message(stored).into();
    }
    let mut text = bstr::join("\n", stored.lines().map(log_line::message));
    text.truncate(text.trim_ascii_end().len());
    text.into()
}

#[cfg(test)]
mod tests {
    /// The number of lines in each record.
    fn lengths(log: &str) -> Vec<usize> {
        let lines: Vec<&[u8]> = log.lines().map(str::as_bytes).collect();
        lines.chunk_by(|above, line| super::continues(above, line)).map(<[_]>::len).collect()
    }

    #[test]
    fn a_trace_goes_with_its_message() {
        assert_eq!(
            lengths("ERROR sync\na.BException: b\n\tat a.B\nCaused by: a.CError\n\t... 2 more\nINFO up"),
            [5, 1]
        );
        assert_eq!(
            lengths("panic: no ledger\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:9\nstarting"),
            [5, 1]
        );
    }

    #[test]
    fn a_python_exception_may_have_any_name() {
        for last in ["requests.exceptions.ReadTimeout: slow", "SystemExit", "shop.Missing: 7"] {
            assert_eq!(
                lengths(&format!("Traceback (most recent call last):\n  File \"a.py\"\n{last}\nStarting: again")),
                [3, 1]
            );
        }
    }

    #[test]
    fn two_traces_with_nothing_between_are_two_records() {
        assert_eq!(lengths(&"a.BException: b\n\tat a.B\n".repeat(2)), [2, 2]);
        let python = "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 1\n";
        assert_eq!(lengths(&python.repeat(2)), [3, 3]);
        assert_eq!(lengths(&format!("{python}\nDuring handling of the above exception, another\n\n{python}")), [9]);
    }
}
