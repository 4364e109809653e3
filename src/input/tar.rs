//! The members of a tar stream: plain, sparse and linked ones. A stream that was cut anywhere gives an error.

use std::io::{self, BufRead, BufReader, Read};

use tar::EntryType;

/// The unit in which tar stores everything.
const BLOCK: u64 = 512;

pub enum Member<'a> {
    File {
        content: &'a mut dyn Read,
        size: u64,
    },
    /// Its holes read as NULs, so it may be far larger than the archive.
    Sparse {
        content: &'a mut dyn Read,
        size: u64,
    },
    /// The content is that of the earlier member of this name.
    HardLink(String),
    SymbolicLink,
}

pub fn read(stream: &mut dyn Read, mut each: impl FnMut(&str, Member)) -> io::Result<()> {
    let mut stream = stream.take(u64::MAX);
    let mut end_of_members = 0;
    // Zero blocks are passed over so that the stream is read to its checksum, and joined archives are read whole.
    let mut archive = tar::Archive::new(&mut stream);
    archive.set_ignore_zeros(true);
    for entry in archive.entries()? {
        let mut entry = entry?;
        end_of_members = entry.raw_file_position() + entry.header().entry_size()?.next_multiple_of(BLOCK);
        let (name, size) = (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.size());
        match entry.header().entry_type() {
            EntryType::Regular | EntryType::Continuous => {
                let sparse = PaxSparse::of(&mut entry)?;
                let content = &mut Exact { inner: entry, left: size };
                if sparse.has_map {
                    each(&sparse.name.unwrap_or(name), Member::File { content: &mut after_map(content)?, size });
                } else {
                    each(&sparse.name.unwrap_or(name), Member::File { content, size });
                }
            }
            EntryType::GNUSparse => each(&name, Member::Sparse { content: &mut entry, size }),
            EntryType::Link => {
                let target = entry.link_name_bytes().unwrap_or_default();
                each(&name, Member::HardLink(String::from_utf8_lossy(&target).into_owned()));
            }
            EntryType::Symlink => each(&name, Member::SymbolicLink),
            _ => {}
        }
    }
    // An archive ends in blocks of zeros. Without them, the cut happened to fall between two members.
    if u64::MAX - stream.limit() < end_of_members + BLOCK {
        return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "it stops with no end mark"));
    }
    Ok(())
}

/// Reads a member, and fails if the stream ends before its size is reached.
struct Exact<R> {
    inner: R,
    left: u64,
}

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        if count == 0 && self.left > 0 && !buffer.is_empty() {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the archive is cut short within it"));
        }
        self.left = self.left.saturating_sub(count as u64);
        Ok(count)
    }
}

/// In the POSIX format, a sparse file is stored under a made-up name and without its holes. The holes hold no text, so
/// they are not put back.
#[derive(Default)]
struct PaxSparse {
    name: Option<String>,
    /// The content starts with a map of the holes.
    has_map: bool,
}

impl PaxSparse {
    fn of(entry: &mut tar::Entry<impl Read>) -> io::Result<PaxSparse> {
        let mut sparse = PaxSparse::default();
        for extension in entry.pax_extensions()?.into_iter().flatten().flatten() {
            match extension.key() {
                Ok("GNU.sparse.name") => sparse.name = Some(String::from_utf8_lossy(extension.value_bytes()).into()),
                Ok("GNU.sparse.major") => sparse.has_map = true,
                _ => {}
            }
        }
        Ok(sparse)
    }
}

/// The map is a line with a count, two lines for each stretch of data, and zeros to fill its block.
fn after_map(content: impl Read) -> io::Result<impl Read> {
    let mut content = BufReader::new(content);
    let mut number = || {
        let mut line = String::new();
        (&mut content).take(BLOCK).read_line(&mut line)?;
        line.trim().parse::<u64>().map_err(|_| io::Error::other("the map of a sparse member is broken"))
    };
    for _ in 0..number()?.saturating_mul(2) {
        number()?;
    }
    super::skip_zeros(&mut content)?;
    Ok(content)
}
