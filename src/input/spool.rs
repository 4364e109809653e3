//! Holds lines of logs that are needed again once everything is read, so that memory does not grow with them.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Mutex;

use tempfile::SpooledTempFile;

use crate::model::Extent;

/// Bytes held in memory. Past that, all of it moves to a temporary file that has no name and ends with the process.
const IN_MEMORY: usize = 16 << 20;

#[derive(Debug)]
pub struct Spool(Mutex<Store>);

#[derive(Debug)]
struct Store {
    file: SpooledTempFile,
    /// The first failure to write. It is told when the text is asked for, since the dump itself is not at fault.
    failure: Option<String>,
}

impl Default for Spool {
    fn default() -> Spool {
        Spool(Mutex::new(Store { file: SpooledTempFile::new(IN_MEMORY), failure: None }))
    }
}

impl Spool {
    /// Stores whole lines, of which the first has this number.
    pub fn put(&self, text: &[u8], line: usize) -> Extent {
        let mut store = self.0.lock().expect("no task panics");
        let written = store.file.seek(SeekFrom::End(0)).and_then(|start| store.file.write_all(text).map(|()| start));
        let start = written.unwrap_or_else(|error| {
            store.failure.get_or_insert(error.to_string());
            0
        });
        Extent { line, file: None, bytes: start..start + text.len() as u64 }
    }

    /// Some of an extent's bytes. A file is opened each time, since a dump may have more logs than a process may have open.
    pub fn read(&self, extent: &Extent, bytes: Range<u64>) -> io::Result<Vec<u8>> {
        if let Some(path) = &extent.file {
            return read_range(&mut fs::File::open(path)?, bytes);
        }
        let mut store = self.0.lock().expect("no task panics");
        match &store.failure {
            Some(failure) => Err(io::Error::other(format!(
                "a temporary file could not be written: {failure}; set TMPDIR to a folder with room, or unpack the dump"
            ))),
            None => read_range(&mut store.file, bytes),
        }
    }
}

pub fn read_range(file: &mut (impl Read + Seek), bytes: Range<u64>) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(bytes.start))?;
    let mut text = vec![0; (bytes.end - bytes.start) as usize];
    file.read_exact(&mut text)?;
    Ok(text)
}
