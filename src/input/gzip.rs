//! gzip as `gzip -d` reads it: any number of members, and zeros after them, which tapes and some writers pad with.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

pub struct Members<R> {
    /// `None` after the last one.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Members<R> {
    pub fn new(stream: R) -> Members<R> {
        Members { member: Some(GzDecoder::new(stream)) }
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let more = super::skip_zeros(member.get_mut())?;
            self.member = self.member.take().filter(|_| more).map(|spent| GzDecoder::new(spent.into_inner()));
        }
        Ok(0)
    }
}
