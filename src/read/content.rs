//! What the first bytes of a file show it to be, where that is not text to parse.

use bstr::ByteSlice;

use super::Reading;
use crate::input::NoText;
use crate::layout::{self, Row};
use crate::model::{Kind, Text, Time};
use crate::parse::kubectl_error::Cause;

/// The bytes that are looked at.
const HEAD: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text,
    /// Text that opens as YAML or JSON does, whether or not it is Kubernetes'.
    Document,
    /// What `kubectl get -o name` prints.
    Names,
    /// A program's log of JSON lines or a chart's template, which may well be named after a kind.
    Unrelated,
    /// HTML or XML, such as a login page that was saved in place of a download. It is read as text all the same.
    WebPage,
    Binary,
    /// It has no byte order mark to say so.
    Utf16,
    AuditLog,
    CaptureTime(Time),
    /// What a collector wrote on failing to get something.
    CollectorError(Cause, Text),
    NoText(NoText),
    /// It could not be opened.
    Unread,
}

impl Content {
    /// `start` has already lost any run of NULs before its text.
    pub fn of(reading: &Reading, start: &[u8]) -> Content {
        let head = &start[..start.len().min(HEAD)];
        let row = reading.place.as_ref().map_or(Row::Unknown, |place| place.row);
        if start.trim_ascii().is_empty() || row == Row::Failure && matches!(start.trim_ascii(), b"null" | b"[]" | b"{}")
        {
            return Content::NoText(NoText::Empty);
        }
        if is_utf16(head) {
            return Content::Utf16;
        }
        // A program may log any bytes, and the lines after them still count.
        if reading.place.as_ref().is_some_and(|place| place.is_log()) {
            return Content::Text;
        }
        if is_binary(head) {
            return Content::Binary;
        }
        if row == Row::Failure {
            let words = head.to_str_lossy().split_whitespace().collect::<Vec<_>>().join(" ");
            return Content::CollectorError(Cause::of_message(&words), words.into());
        }
        if let Some(time) = layout::recorded_time(&reading.file.path, start) {
            return Content::CaptureTime(time);
        }
        if head.starts_with(br#"{"kind":"Event","apiVersion":"audit.k8s.io"#) {
            return Content::AuditLog;
        }
        let opening = head.trim_ascii_start();
        let opens_with =
            |tag: &&str| opening.get(..tag.len()).is_some_and(|own| own.eq_ignore_ascii_case(tag.as_bytes()));
        if ["<!doctype", "<html", "<?xml", "<head", "<a href"].iter().any(opens_with) {
            return Content::WebPage;
        }
        if lists_names(start) {
            return Content::Names;
        }
        if is_a_json_log(start) || opening.starts_with(b"{{") {
            return Content::Unrelated;
        }
        if opens_as_a_document(start) { Content::Document } else { Content::Text }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Content::Text | Content::Document | Content::Names | Content::Unrelated | Content::WebPage)
    }
}

/// Whether the text has the words of a pod's status or of a table of pods, in whatever wrapping: HTML, a chat's export,
/// or comments.
pub fn shows_pods(start: &[u8]) -> bool {
    const LOOKED_AT: usize = 32 << 10;
    let start = &start[..start.len().min(LOOKED_AT)];
    let has_all = |words: &[&str]| words.iter().all(|word| start.contains_str(word));
    has_all(&["containerStatuses", "restartCount", "apiVersion"]) || has_all(&[" RESTARTS ", "READY", "STATUS", "0/"])
}

fn lists_names(start: &[u8]) -> bool {
    let is_name = |line: &[u8]| {
        let Some((kind, name)) = line.split_once_str("/") else { return false };
        !name.contains(&b' ') && kind.to_str().is_ok_and(|kind| Kind::by_word(kind).is_some())
    };
    start.trim_ascii().lines().all(is_name)
}

/// A server that refuses a request answers in JSON too, but with one value, or with the same one at each try.
fn is_a_json_log(start: &[u8]) -> bool {
    if !start.starts_with(b"{\"") {
        return false;
    }
    let is_entry = |line: &[u8]| {
        let is_an_answer = ["{\"error", "{\"kind\"", "{\"apiVersion\""].iter().any(|key| line.starts_with_str(key));
        line.starts_with(b"{\"") && line.ends_with(b"}") && !is_an_answer
    };
    let mut lines = start.lines();
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    first != second && is_entry(first) && is_entry(second)
}

/// Comments alone are a document too. `error: ...` and `bash: kubectl: command not found` are not.
fn opens_as_a_document(start: &[u8]) -> bool {
    let mut lines = start.lines().map(ByteSlice::trim).filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    let Some(first) = lines.next() else { return true };
    if matches!(first[0], b'{' | b'[' | b'-') || first == b"null" || first.ends_with(b":") {
        return true;
    }
    let Some((key, value)) = first.split_once_str(": ") else { return false };
    !key.contains(&b' ') && !key.eq_ignore_ascii_case(b"error") && (!value.contains_str(": ") || lines.next().is_some())
}

/// In UTF-16, every other byte of ASCII text is a NUL.
fn is_utf16(head: &[u8]) -> bool {
    const TELLING: usize = 16;
    let is_letter = |pair: &[u8]| pair[1] == 0 && (pair[0].is_ascii_graphic() || pair[0].is_ascii_whitespace());
    head.len() >= TELLING && head[..TELLING].chunks(2).all(is_letter)
}

/// A crash leaves a run of NULs in a text file. Binary data has many, or other control characters too.
fn is_binary(head: &[u8]) -> bool {
    let runs = head.chunk_by(|a, b| a == b).filter(|run| run[0] == 0).count();
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26)).count();
    runs > 2 || runs > 0 && controls > 0 || controls > HEAD / 32
}

#[test]
fn a_shells_complaint_is_no_document() {
    assert!(opens_as_a_document(b"# values\nreplicas: 2\n"));
    assert!(!opens_as_a_document(b"sh: kubectl: not found\n"));
    assert!(!opens_as_a_document(b"Please sign in\n"));
}

#[test]
fn a_hole_in_text_is_not_binary_data() {
    assert!(!is_binary(b"one line\n\0\0\0\0another\n"));
    assert!(is_binary(b"\x7fELF\x02\x01\x01\0\0\0"));
    assert!(is_utf16(b"k\0i\0n\0d\0:\0 \0P\0o\0d\0"));
}
