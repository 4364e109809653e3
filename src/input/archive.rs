//! Peels compression and archives off a stream, knowing each by its content and never by its name.

use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::Scope;

use super::expansion::Meter;
use super::tar::{self, Member};
use super::{Entry, NoText, Sink, gzip};
use crate::model::{File, Gap, GapKind, Limits};

/// Enough to reach the signature of a tar header.
const HEAD: u64 = 512;
const SMALL: u64 = 8 << 10;
const BUFFER: usize = 128 << 10;
const ZIP: &[u8] = b"PK\x03\x04";

/// The entry has a size only if it is a regular file, which can be sought.
pub fn read_file<'scope, S: Sink<'scope>>(scope: &Scope<'scope>, path: &Path, entry: Entry<S::Place>, sink: S) {
    if !sink.wants(&entry.place) {
        return sink.no_text(entry, NoText::Unwanted);
    }
    let (file, meter) = (entry.file.clone(), Meter::default());
    let layers = Layers { scope, sink, meter: &meter, depth: 0 };
    let read = || {
        let mut stream = meter.outermost(fs::File::open(path)?);
        // Most files of a bundle are small enough for one read.
        let head = read_head(&mut stream, entry.size.filter(|size| (1..=SMALL).contains(size)).unwrap_or(HEAD))?;
        if head.starts_with(ZIP) && entry.size.is_some() {
            return layers.deeper()?.zip(BufReader::new(stream), entry);
        }
        // Knowing where it ends saves a read to find out. A pipe, or a file of `/proc`, has no size.
        let rest = entry.size.filter(|size| *size > 0).map_or(u64::MAX, |size| size.saturating_sub(head.len() as u64));
        let is_plain = entry.size > Some(0) && encoding_rs::Encoding::for_bom(&head).is_none();
        layers.peel(&head, &mut stream.take(rest), Entry { on_disk: is_plain.then(|| path.into()), ..entry })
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
    fn report(self, file: &Arc<File>, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.sink.failed(file, Gap::from_io(&file.path, &error));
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
            [] => {
                self.sink.no_text(entry, NoText::Empty);
                Ok(())
            }
            [0x1f, 0x8b, ..] => self.expand(gzip::Members::new(buffered(stream)), entry),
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
                let reason = "7z and RAR archives are not supported: unpack it first";
                self.sink.failed(file, Gap::new(GapKind::Refused, &file.path, reason));
                Ok(())
            }
            _ if head.starts_with(ZIP) => {
                // A zip's index is at its end, so one that cannot be sought is held in memory.
                let (layers, limits, mut bytes) = (self.deeper()?, self.sink.limits(), Vec::new());
                while (&mut stream).take(1 << 24).read_to_end(&mut bytes)? > 0 {
                    limits.check_document(bytes.len())?;
                }
                layers.zip(Cursor::new(bytes), entry)
            }
            _ if head.get(257..262) == Some(b"ustar") => self.deeper()?.tar(&mut stream, entry),
            _ => {
                let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
                self.sink.text(self.scope, entry, &mut text)
            }
        }
    }

    fn expand(self, decoder: impl Read, entry: Entry<S::Place>) -> io::Result<()> {
        let expanding = self.meter.expanding(decoder, self.sink.limits().max_expansion);
        self.deeper()?
            .open(&mut BufReader::with_capacity(BUFFER, expanding), Entry { size: None, on_disk: None, ..entry })
    }

    fn entry_in(self, archive: &File, name: &str, size: u64) -> Entry<S::Place> {
        self.sink.entry(File { path: path_in(archive, name), ..*archive }, Some(size))
    }

    fn member(self, entry: Entry<S::Place>, content: &mut dyn Read) {
        if !self.sink.wants(&entry.place) {
            return self.sink.no_text(entry, NoText::Unwanted);
        }
        let file = entry.file.clone();
        self.report(&file, self.open(content, entry));
    }

    fn tar(self, stream: &mut dyn Read, entry: Entry<S::Place>) -> io::Result<()> {
        let archive = entry.file.clone();
        self.sink.no_text(entry, NoText::Archive);
        tar::read(stream, |name, member| match member {
            Member::File { content, size } => self.member(self.entry_in(&archive, name, size), content),
            Member::Sparse { content, size } => {
                let content = &mut self.meter.expanding(content, self.sink.limits().max_expansion);
                self.member(self.entry_in(&archive, name, size), content);
            }
            Member::HardLink(target) => {
                self.sink.no_text(self.entry_in(&archive, name, 0), NoText::SameAs(path_in(&archive, &target)))
            }
            Member::SymbolicLink => self.sink.no_text(self.entry_in(&archive, name, 0), NoText::Link),
        })
    }

    fn zip(self, mut stream: impl Read + Seek, entry: Entry<S::Place>) -> io::Result<()> {
        let file = entry.file.clone();
        self.sink.no_text(entry, NoText::Archive);
        let Ok(mut archive) = zip::ZipArchive::new(&mut stream) else {
            // Cut short, it has no index; the members before the cut can still be read in order.
            stream.rewind()?;
            while let Some(member) = zip::read::read_zipfile_from_stream(&mut stream)? {
                self.zip_member(member, &file);
            }
            return Err(io::Error::other("its index is missing"));
        };
        for index in 0..archive.len() {
            let error = match archive.by_index(index) {
                Ok(member) => {
                    self.zip_member(member, &file);
                    continue;
                }
                Err(error) => io::Error::other(error),
            };
            let name =
                archive.by_index_raw(index).map(|member| String::from_utf8_lossy(member.name_raw()).into_owned());
            let name = name.unwrap_or_else(|_| format!("member {}", index + 1));
            self.report(&self.entry_in(&file, &name, 0).file, Err(error));
        }
        Ok(())
    }

    fn zip_member(self, member: zip::read::ZipFile<impl Read>, archive: &File) {
        let entry = self.entry_in(archive, &String::from_utf8_lossy(member.name_raw()), member.size());
        if member.is_symlink() {
            self.sink.no_text(entry, NoText::Link);
        } else if member.is_file() {
            self.member(entry, &mut self.meter.expanding(member, self.sink.limits().max_expansion));
        }
    }
}

fn path_in(archive: &File, name: &str) -> String {
    [&archive.path, "!", name.replace('\\', "/").trim_start_matches("./")].concat()
}
