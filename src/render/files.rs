//! Writes files so that a failed run leaves the earlier ones whole: all are written aside, then all are renamed.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use rayon::prelude::*;

use super::{Format, Table};
use crate::Error;
use crate::report::Report;

pub type Content<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a>;

pub fn write_all(files: &[(PathBuf, Content)]) -> Result<(), Error> {
    let stage = |(path, content): &(PathBuf, Content)| {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Opened as any file is, so that it gets the usual permissions and not a temporary file's.
        let staged = tempfile::Builder::new()
            .prefix(".kubopsy-")
            .suffix(".tmp")
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        let mut out = BufWriter::with_capacity(1 << 18, staged.as_file());
        content(&mut out)?;
        out.flush()?;
        drop(out);
        Ok(staged)
    };
    let unwritten = |path: &Path, error: io::Error| Error::file(path, format!("could not be written: {error}"));
    let staged: Vec<_> = files
        .par_iter()
        .with_max_len(1)
        .map(|file| stage(file).map_err(|error| unwritten(&file.0, error)))
        .collect::<Result<_, _>>()?;
    staged.into_par_iter().zip(files).try_for_each(|(staged, (path, _))| {
        staged.persist(path).map(drop).map_err(|failed| unwritten(path, failed.error))
    })
}

impl Report {
    /// Writes `report.md`, `report.html`, `report.json` and a CSV file for each table but `files`.
    pub fn write_folder(&self, folder: &Path) -> Result<(), Error> {
        let formats = [("report.json", Format::Json), ("report.html", Format::Html), ("report.md", Format::Markdown)];
        let reports = formats.map(|(name, format)| -> (PathBuf, Content) {
            (folder.join(name), Box::new(move |out| self.write(format, out)))
        });
        let tables =
            Table::value_variants().iter().filter(|table| **table != Table::Files).map(|table| -> (PathBuf, Content) {
                (folder.join(format!("{table:?}.csv").to_lowercase()), Box::new(|out| self.write_table(*table, out)))
            });
        write_all(&reports.into_iter().chain(tables).collect::<Vec<_>>())
    }
}
