//! Turns paths, folders, archives and compressed streams into files of text. Nothing is unpacked to disk.

mod archive;
mod expansion;
mod folder;

use std::io::{self, Read};
use std::path::PathBuf;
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
}

/// Receives what the inputs hold, from any thread.
pub trait Sink<'scope>: Copy + Send + 'scope {
    type Place: Send + Default;

    fn limits(self) -> &'scope Limits;
    /// What its path says about a file, if it is worth opening.
    fn wants(self, file: &File) -> Option<Self::Place>;
    /// `text` is UTF-8, unless the file is binary.
    fn text(self, scope: &Scope<'scope>, entry: Entry<Self::Place>, text: &mut dyn Read) -> io::Result<()>;
    fn gap(self, gap: Gap);
}

/// Feeds every file of the input at this position to the sink.
pub fn read<'scope>(scope: &Scope<'scope>, input: &Input, position: usize, sink: impl Sink<'scope>) {
    let path = input.name();
    let root = path.rfind('/').map_or(0, |slash| slash + 1);
    let file = File { path, root, input: position, named: true };
    // A file that the user names is read, whatever its name.
    let entry = |file: File, size| Entry { place: sink.wants(&file).unwrap_or_default(), file: Arc::new(file), size };
    match input {
        Input::Path(path) if path.is_dir() => folder::read(scope, path, file, sink),
        Input::Path(path) => {
            let size = path.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
            archive::read_file(scope, path, entry(file, size), sink);
        }
        Input::Stdin => archive::read_stream(scope, &mut io::stdin().lock(), entry(file, None), sink),
        Input::Bytes { bytes, .. } => {
            archive::read_stream(scope, &mut &bytes[..], entry(file, Some(bytes.len() as u64)), sink)
        }
    }
}
