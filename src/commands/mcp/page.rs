//! Cuts an answer into pages, and stops its writer once the wanted page is full.

use std::io::{self, Write};

use bstr::ByteSlice;

/// Bytes of a page: about 6,000 tokens, well below where clients cut a tool's answer off.
const LENGTH: usize = 20_000;

pub struct Pager {
    /// From 1.
    wanted: usize,
    /// The number of the page that `text` starts.
    current: usize,
    text: Vec<u8>,
    is_full: bool,
}

impl Pager {
    pub fn new(wanted: usize) -> Pager {
        Pager { wanted, current: 1, text: Vec::new(), is_full: false }
    }

    /// The page, with a last line that says whether there is more.
    pub fn finish(self) -> String {
        if self.current < self.wanted {
            return format!("There is no page {}. The last is {}.", self.wanted, self.current);
        }
        let mut text = self.text.to_str_lossy().into_owned();
        if self.is_full {
            text.push_str(&format!(
                "\n[There is more. Ask again with page={}, or narrow the question.]",
                self.wanted + 1
            ));
        }
        text
    }
}

/// A page ends with a line or, within a very long one, between two characters.
fn end_of_page(text: &[u8]) -> usize {
    let starts_a_character = |at: &usize| text[*at] & 0xc0 != 0x80;
    text[..LENGTH].rfind_byte(b'\n').map(|end| end + 1).or((1..=LENGTH).rfind(starts_a_character)).unwrap_or(LENGTH)
}

impl Write for Pager {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_full {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let taken = bytes.len().min(LENGTH);
        self.text.extend_from_slice(&bytes[..taken]);
        while self.text.len() > LENGTH {
            let end = end_of_page(&self.text);
            if self.current == self.wanted {
                self.text.truncate(end);
                self.is_full = true;
            } else {
                self.text.drain(..end);
                self.current += 1;
            }
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_pages_add_up_to_the_text() {
    let text = format!("{}{}\n{}", "short\n".repeat(5000), "é".repeat(LENGTH), "end\n".repeat(9));
    let mut joined = String::new();
    for number in 1.. {
        let mut pager = Pager::new(number);
        let _ = pager.write_all(text.as_bytes());
        let page = pager.finish();
        assert!(page.len() < LENGTH + 100);
        let Some((start, _)) = page.split_once("\n[There is more") else {
            joined.push_str(&page);
            break;
        };
        joined.push_str(start);
    }
    assert_eq!(joined, text);
}
