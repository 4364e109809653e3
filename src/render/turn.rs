//! Runs that write to one folder take turns, so that it never holds some files of one and some of another.
//!
//! The turn is a lock on a hidden file. The lock goes with its process, so a killed run holds nobody up. A lock on the
//! folder itself would need no file, but NFS does not pass that one on to other machines.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

const LOCK: &str = ".kubopsy.lock";
/// How the name of a file starts and ends until it is complete.
pub const STAGED_PREFIX: &str = ".kubopsy-";
pub const STAGED_SUFFIX: &str = ".tmp";

/// The sole right to write to some folders, until it is dropped.
pub struct Turn {
    locks: Vec<(PathBuf, File)>,
}

pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

impl Turn {
    /// Makes the folders, waits until no other run is at them, and removes what a killed run left there.
    pub fn take(folders: &[&Path]) -> Result<Turn, Error> {
        // Each folder once and all in one order, so that no two runs can wait for each other.
        let mut distinct = BTreeSet::new();
        for folder in folders {
            let real = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
            distinct.insert(real.map_err(|error| Error::unwritten(folder, error))?);
        }
        let mut turn = Turn { locks: Vec::new() };
        for folder in distinct {
            let path = folder.join(LOCK);
            if let Some(file) = lock(&path).map_err(|error| Error::unwritten(&folder, error))? {
                turn.locks.push((path, file));
                remove_leftovers(&folder);
            }
        }
        Ok(turn)
    }
}

/// Gives `None` on a file system that has no locks, where a report without a turn is better than no report.
fn lock(path: &Path) -> io::Result<Option<File>> {
    loop {
        let file = match File::options().append(true).create(true).open(path) {
            // Another user's run made it.
            Err(refusal) if refusal.kind() == io::ErrorKind::PermissionDenied => File::open(path).or(Err(refusal))?,
            opened => opened?,
        };
        match file.lock() {
            Ok(()) if is_still_at(path, &file)? => return Ok(Some(file)),
            // The run before removed the file as it left, and a later one may hold a new file of that name.
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return Ok(None),
        }
    }
}

#[cfg(unix)]
fn is_still_at(path: &Path, file: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let held = file.metadata()?;
    match fs::metadata(path) {
        Ok(named) => Ok((named.dev(), named.ino()) == (held.dev(), held.ino())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

#[cfg(not(unix))]
fn is_still_at(_: &Path, _: &File) -> io::Result<bool> {
    Ok(true)
}

/// Whoever stages a file holds the turn, so any that is there now has no owner. One that cannot be removed does no harm.
fn remove_leftovers(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(STAGED_PREFIX) && name.ends_with(STAGED_SUFFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        // Only where those who wait can tell that the file was removed. If it stays, the next run uses it.
        if cfg!(unix) {
            for (path, _) in &self.locks {
                let _ = fs::remove_file(path);
            }
        }
    }
}
