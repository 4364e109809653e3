//! Prints the earliest record of all the logs, again and again. Each log keeps its own order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};

use foldhash::HashMap;
use rayon::prelude::*;

use super::cursor::{Cursor, FIRST_READ, LARGEST_READ};
use super::moment::Moment;
use super::print::Entry;

/// About how many bytes all cursors hold together.
const MEMORY: usize = 24 << 20;
/// The most lines of one instant that are remembered. A log whose clock stands still may have any number.
const REMEMBERED: usize = 100_000;

/// Knows a line that another copy of its log has already given. A program may well repeat a line within one instant,
/// so each is printed as often as any one copy has it.
#[derive(Default)]
struct Copies {
    latest: Option<Moment>,
    printed: HashMap<u64, usize>,
    seen: HashMap<(u64, usize), usize>,
}

impl Copies {
    fn is_new(&mut self, entry: &Entry, cursor: usize) -> bool {
        let Some(digest) = entry.digest else { return true };
        if entry.time > self.latest || self.seen.len() > REMEMBERED {
            *self = Copies { latest: entry.time, ..Copies::default() };
        }
        let seen = self.seen.entry((digest, cursor)).or_default();
        *seen += 1;
        let printed = self.printed.entry(digest).or_default();
        let is_new = *seen > *printed;
        *printed = (*seen).max(*printed);
        is_new
    }
}

/// Returns the number of lines.
pub fn write(mut cursors: Vec<Cursor>, out: &mut dyn Write) -> io::Result<usize> {
    let share = (MEMORY / cursors.len().max(1)).clamp(FIRST_READ, LARGEST_READ);
    cursors.par_iter_mut().try_for_each(|cursor| cursor.fill(share))?;
    let head = |(at, cursor): (usize, &Cursor)| Some(Reverse((cursor.peek()?.time, at)));
    let mut earliest: BinaryHeap<_> = cursors.iter().enumerate().filter_map(head).collect();
    let (mut copies, mut count) = (Copies::default(), 0);
    while let Some(Reverse((_, at))) = earliest.pop() {
        let (cursor, rival) = (&mut cursors[at], earliest.peek().map(|Reverse((time, _))| *time));
        while let Some(entry) = cursor.peek().copied() {
            if entry.opens_a_record && rival.is_some_and(|rival| entry.time > rival) {
                earliest.push(Reverse((entry.time, at)));
                break;
            }
            let is_new = copies.is_new(&entry, at);
            cursor.take(|text| if is_new { out.write_all(text) } else { Ok(()) })?;
            count += usize::from(is_new);
            if cursor.peek().is_none() {
                cursor.fill(share)?;
            }
        }
    }
    Ok(count)
}
