//! Turns paths, folders, archives and compressed streams into files of text. Nothing is unpacked to disk.

mod archive;
mod expansion;
mod folder;
mod gzip;
pub mod spool;
mod tar;

pub use spool::Spool;

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::Scope;

use crate::model::{File, Gap, Limits};

/// One thing to analyse.
#[derive(Clone, Debug)]
pub enum Input {
    /// A file, a folder or an archive.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// A file or an archive that is already in memory.
    Bytes {
        /// The name to cite in evidence.
        name: String,
        /// The content.
        bytes: Arc<[u8]>,
    },
}

impl Input {
    /// The name by which reports know this input.
    pub fn name(&self) -> String {
        match self {
            Input::Path(path) => {
                let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                if name.len() > 1 { name.trim_end_matches('/').to_owned() } else { name }
            }
            Input::Stdin => "stdin".to_owned(),
            Input::Bytes { name, .. } => name.clone(),
        }
    }
}

pub struct Entry<Place> {
    pub file: Arc<File>,
    pub place: Place,
    /// The length of its content, where that is known.
    pub size: Option<u64>,
    /// Where it can be read again, if it is a plain file whose bytes are its text.
    pub on_disk: Option<Arc<Path>>,
}

/// Why a file gives no text of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum NoText {
    Empty,
    /// The sink did not want it.
    Unwanted,
    /// Its members are handed over one by one.
    Archive,
    /// A symbolic link. Whatever it points to within the dump is read in its own place.
    Link,
    /// A link that points to nothing.
    BrokenLink,
    /// It is a second name for the file at this path.
    SameAs(String),
}

/// Receives what the inputs hold, from any thread. Each file reaches it through `text`, `no_text` or `failed`.
pub trait Sink<'scope>: Copy + Send + 'scope {
    type Place: Send;

    fn limits(self) -> &'scope Limits;
    /// What its path says about a file.
    fn place(self, file: &File) -> Self::Place;
    fn wants(self, place: &Self::Place) -> bool;
    /// Whether any file in this folder could be wanted.
    fn enters(self, folder: &File) -> bool;
    /// `text` is UTF-8, unless the file is binary.
    fn text(self, scope: &Scope<'scope>, entry: Entry<Self::Place>, text: &mut dyn Read) -> io::Result<()>;
    fn no_text(self, entry: Entry<Self::Place>, why: NoText);
    /// The file, or the rest of it, could not be read.
    fn failed(self, file: &Arc<File>, gap: Gap);

    fn entry(self, file: File, size: Option<u64>) -> Entry<Self::Place> {
        Entry { place: self.place(&file), file: Arc::new(file), size, on_disk: None }
    }
}

/// Feeds every file of the input at this position to the sink.
pub fn read<'scope>(scope: &Scope<'scope>, input: &Input, position: usize, sink: impl Sink<'scope>) {
    let path = input.name();
    let root = path.rfind('/').map_or(0, |slash| slash + 1);
    let file = File { path, root, input: position };
    match input {
        Input::Path(path) if path.is_dir() => folder::read(scope, path, file, sink),
        Input::Path(path) => {
            let size = path.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
            archive::read_file(scope, path, sink.entry(file, size), sink);
        }
        Input::Stdin => archive::read_stream(scope, &mut io::stdin().lock(), sink.entry(file, None), sink),
        Input::Bytes { bytes, .. } => {
            archive::read_stream(scope, &mut &bytes[..], sink.entry(file, Some(bytes.len() as u64)), sink)
        }
    }
}

/// Passes over a run of zero bytes, and returns whether anything follows it.
fn skip_zeros(stream: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let held = stream.fill_buf()?;
        let zeros = held.iter().take_while(|byte| **byte == 0).count();
        if zeros == 0 {
            return Ok(!held.is_empty());
        }
        stream.consume(zeros);
    }
}
