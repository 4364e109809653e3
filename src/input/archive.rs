//! Peels compression and archives off a stream, knowing each by its content and never by its name.

use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::Scope;

use super::expansion::Meter;
use super::{Entry, Sink};
use crate::model::{File, Gap, GapKind, Limits};

/// Enough to reach the signature of a tar header.
const HEAD: u64 = 512;
const SMALL: u64 = 8 << 10;
const BUFFER: usize = 128 << 10;
const ZIP: &[u8] = b"PK\x03\x04";

/// The entry has a size only if it is a regular file, which can be sought.
pub fn read_file<'scope, S: Sink<'scope>>(scope: &Scope<'scope>, path: &Path, entry: Entry<S::Place>, sink: S) {
    let (file, meter) = (entry.file.clone(), Meter::default());
    let layers = Layers { scope, sink, meter: &meter, depth: 0 };
    let read = || {
        let mut stream = meter.outermost(fs::File::open(path)?);
        // Most files of a bundle are small enough for one read.
        let head = read_head(&mut stream, entry.size.filter(|size| (1..=SMALL).contains(size)).unwrap_or(HEAD))?;
        if head.starts_with(ZIP) && entry.size.is_some() {
            return layers.deeper()?.zip(BufReader::new(stream), &file);
        }
        // Knowing where it ends saves a read to find out. A pipe, or a file of `/proc`, has no size.
        let rest = entry.size.filter(|size| *size > 0).map_or(u64::MAX, |size| size.saturating_sub(head.len() as u64));
        layers.peel(&head, &mut stream.take(rest), entry)
    };
    layers.report(&file, read());
}

pub fn read_stream<'scope, S: Sink<'scope>>(
    scope: &Scope<'scope>,
    stream: &mut dyn Read,
    entry: Entry<S::Place>,
    sink: S,
) {
    let (file, meter) = (entry.file.clone(), Meter::default());
    let layers = Layers { scope, sink, meter: &meter, depth: 0 };
    layers.report(&file, layers.open(&mut meter.outermost(stream), entry));
}

fn read_head(stream: &mut dyn Read, length: u64) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(length as usize);
    stream.take(length).read_to_end(&mut head)?;
    Ok(head)
}

#[derive(Clone, Copy)]
struct Layers<'a, 'scope, S> {
    scope: &'a Scope<'scope>,
    sink: S,
    meter: &'a Meter,
    depth: usize,
}

impl<'scope, S: Sink<'scope>> Layers<'_, 'scope, S> {
    fn report(self, file: &File, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.sink.gap(Gap::from_io(&file.path, &error));
        }
    }

    fn deeper(self) -> io::Result<Self> {
        let most = self.sink.limits().max_nesting;
        if self.depth >= most {
            return Err(Limits::passed(format!("packed more than {most} layers deep"), "max-nesting"));
        }
        Ok(Layers { depth: self.depth + 1, ..self })
    }

    fn open(self, stream: &mut dyn Read, entry: Entry<S::Place>) -> io::Result<()> {
        let head = read_head(stream, HEAD)?;
        self.peel(&head, stream, entry)
    }

    fn peel(self, head: &[u8], rest: &mut dyn Read, entry: Entry<S::Place>) -> io::Result<()> {
        let (mut stream, file) = (head.chain(rest), &entry.file);
        let buffered = |stream| BufReader::with_capacity(BUFFER, stream);
        match head {
            [] if !file.is_named_as_objects() => Ok(()),
            [0x1f, 0x8b, ..] => self.expand(flate2::bufread::MultiGzDecoder::new(buffered(stream)), entry),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => {
                self.expand(liblzma::bufread::XzDecoder::new_multi_decoder(buffered(stream)), entry)
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                self.expand(zstd::Decoder::new(stream)?, entry)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                self.expand(bzip2::bufread::MultiBzDecoder::new(buffered(stream)), entry)
            }
            [b'7', b'z', 0xbc, 0xaf, ..] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
                self.sink.gap(Gap::new(
                    GapKind::Refused,
                    &file.path,
                    "7z and RAR archives are not supported: unpack it first",
                ));
                Ok(())
            }
            _ if head.starts_with(ZIP) => {
                // A zip's index is at its end, so one that cannot be sought is held in memory.
                let (layers, limits, mut bytes) = (self.deeper()?, self.sink.limits(), Vec::new());
                while (&mut stream).take(1 << 24).read_to_end(&mut bytes)? > 0 {
                    limits.check_document(bytes.len())?;
                }
                layers.zip(Cursor::new(bytes), file)
            }
            _ if head.get(257..262) == Some(b"ustar") => self.deeper()?.tar(&mut stream, file),
            _ => {
                let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
                self.sink.text(self.scope, entry, &mut text)
            }
        }
    }

    fn expand(self, decoder: impl Read, entry: Entry<S::Place>) -> io::Result<()> {
        let expanding = self.meter.expanding(decoder, self.sink.limits().max_expansion);
        self.deeper()?.open(&mut BufReader::with_capacity(BUFFER, expanding), Entry { size: None, ..entry })
    }

    fn member(self, archive: &File, name: &str, content: &mut dyn Read, size: u64) {
        let name = name.replace('\\', "/");
        let path = [&archive.path, "!", name.trim_start_matches("./")].concat();
        let file = Arc::new(File { path, named: false, ..*archive });
        if let Some(place) = self.sink.wants(&file) {
            self.report(&file, self.open(content, Entry { file: file.clone(), place, size: Some(size) }));
        }
    }

    fn tar(self, stream: &mut dyn Read, file: &File) -> io::Result<()> {
        // Zero blocks are passed over so that the stream is read to its checksum, and joined archives are read whole.
        let mut archive = tar::Archive::new(stream);
        archive.set_ignore_zeros(true);
        for entry in archive.entries()? {
            let mut entry = entry?;
            if matches!(entry.header().entry_type(), tar::EntryType::Regular | tar::EntryType::Continuous) {
                let (name, size) = (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.size());
                self.member(file, &name, &mut entry, size);
            }
        }
        Ok(())
    }

    fn zip(self, mut stream: impl Read + Seek, file: &File) -> io::Result<()> {
        let Ok(mut archive) = zip::ZipArchive::new(&mut stream) else {
            // Cut short, it has no index; the members before the cut can still be read in order.
            stream.rewind()?;
            while let Some(member) = zip::read::read_zipfile_from_stream(&mut stream)? {
                self.zip_member(member, file);
            }
            return Err(io::Error::other("its index is missing"));
        };
        for index in 0..archive.len() {
            match archive.by_index(index) {
                Ok(member) => self.zip_member(member, file),
                Err(error) => self.report(file, Err(io::Error::other(format!("member {}: {error}", index + 1)))),
            }
        }
        Ok(())
    }

    fn zip_member(self, member: zip::read::ZipFile<impl Read>, archive: &File) {
        if member.is_file() {
            let (name, size) = (String::from_utf8_lossy(member.name_raw()).into_owned(), member.size());
            self.member(archive, &name, &mut self.meter.expanding(member, self.sink.limits().max_expansion), size);
        }
    }
}
