//! Writes files so that a failed run leaves the earlier ones whole: all are written aside, then all are renamed.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use rayon::prelude::*;
use tempfile::NamedTempFile;

use super::turn::{STAGED_PREFIX, STAGED_SUFFIX, Turn, folder_of};
use super::{Format, Table};
use crate::Error;
use crate::report::Report;

pub type Content<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a>;

/// Files that are written, and have yet to take the place of the earlier ones. Dropping them removes them.
pub struct Staged<'a> {
    files: Vec<(NamedTempFile, PathBuf)>,
    _turn: &'a Turn,
}

impl Turn {
    /// The files must be in the folders that this turn is for.
    pub fn stage(&self, files: &[(PathBuf, Content)]) -> Result<Staged<'_>, Error> {
        // The last files take the longest, so they are begun first.
        let staged = files.par_iter().rev().with_max_len(1).map(|(path, content)| match write_aside(path, content) {
            Ok(file) => Ok((file, path.clone())),
            Err(error) => Err(Error::unwritten(path, error)),
        });
        let mut files: Vec<_> = staged.collect::<Result<_, _>>()?;
        files.reverse();
        Ok(Staged { files, _turn: self })
    }
}

impl Staged<'_> {
    /// Renames the files in their order, so that the last one is there only once all the others are.
    pub fn commit(self) -> Result<(), Error> {
        for (file, path) in self.files {
            file.persist(&path).map_err(|failed| Error::unwritten(&path, failed.error))?;
        }
        Ok(())
    }
}

fn write_aside(path: &Path, content: &Content) -> io::Result<NamedTempFile> {
    // Opened as any file is, so that it gets the usual permissions and not a temporary file's.
    let staged = tempfile::Builder::new()
        .prefix(STAGED_PREFIX)
        .suffix(STAGED_SUFFIX)
        .make_in(folder_of(path), |path| std::fs::File::create_new(path))?;
    let mut out = BufWriter::with_capacity(1 << 18, staged.as_file());
    content(&mut out)?;
    out.flush()?;
    drop(out);
    Ok(staged)
}

impl Report {
    /// Writes `report.md`, `report.html`, `report.json` and a CSV file for each table but `files`. It waits for any other
    /// run that is writing to the folder.
    pub fn write_folder(&self, folder: &Path) -> Result<(), Error> {
        Turn::take(&[folder])?.stage(&self.folder_files(folder))?.commit()
    }

    /// `report.json` is the last, because it is the next run's baseline: a run that is killed sooner will be made again.
    pub(crate) fn folder_files(&self, folder: &Path) -> Vec<(PathBuf, Content<'_>)> {
        let mut files: Vec<(PathBuf, Content)> = Vec::new();
        for table in Table::value_variants().iter().filter(|table| **table != Table::Files) {
            let name = format!("{table:?}.csv").to_lowercase();
            files.push((folder.join(name), Box::new(|out| self.write_table(*table, out))));
        }
        for (name, format) in
            [("report.md", Format::Markdown), ("report.html", Format::Html), ("report.json", Format::Json)]
        {
            files.push((folder.join(name), Box::new(move |out| self.write(format, out))));
        }
        files
    }
}
