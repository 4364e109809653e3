//! Stops decompression bombs. Output is weighed against the bytes of the outermost file, so layers cannot multiply.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

use crate::model::Limits;

/// What any stream may expand to, however small it is.
const ALLOWANCE: u64 = 64 << 20;

/// The bytes read from one outermost file, and the bytes that its layers have produced.
#[derive(Default)]
pub struct Meter {
    consumed: Cell<u64>,
    produced: Cell<u64>,
}

impl Meter {
    pub fn outermost<R>(&self, inner: R) -> Counted<'_, R> {
        Counted { inner, meter: self }
    }

    pub fn expanding<R>(&self, inner: R, ratio: u64) -> Expanding<'_, R> {
        Expanding { inner, meter: self, ratio, start: self.consumed.get(), produced: 0 }
    }
}

pub struct Counted<'a, R> {
    inner: R,
    meter: &'a Meter,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.meter.consumed.update(|consumed| consumed + count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }
}

pub struct Expanding<'a, R> {
    inner: R,
    meter: &'a Meter,
    ratio: u64,
    start: u64,
    produced: u64,
}

impl<R: Read> Read for Expanding<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let consumed = self.meter.consumed.get();
        let allowed = |consumed: u64, allowance: u64| consumed.saturating_mul(self.ratio).saturating_add(allowance);
        // The second bound catches many small bombs; it is wider so that one bomb does not cost its neighbours.
        if self.produced > allowed(consumed - self.start, ALLOWANCE)
            || self.meter.produced.get() > allowed(consumed, 16 * ALLOWANCE)
        {
            return Err(Limits::passed(format!("expands more than {} times", self.ratio), "max-expansion"));
        }
        let count = self.inner.read(buffer)?;
        self.produced += count as u64;
        self.meter.produced.update(|produced| produced + count as u64);
        Ok(count)
    }
}
