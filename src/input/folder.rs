//! Walks a folder on every core. Links, pipes and devices are never followed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::Scope;

use super::{Entry, Sink, archive};
use crate::model::{File, Gap, GapKind};

/// Files a task: enough to make handing it to another thread worthwhile.
const BATCH: usize = 16;

pub fn read<'scope>(scope: &Scope<'scope>, path: &Path, folder: File, sink: impl Sink<'scope>) {
    let top = Arc::new(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
    walk(scope, top, path.to_owned(), File { root: folder.path.len(), named: false, ..folder }, sink);
}

fn walk<'scope, S: Sink<'scope>>(scope: &Scope<'scope>, top: Arc<PathBuf>, path: PathBuf, folder: File, sink: S) {
    let mut batch = Vec::new();
    let read_all = move |scope: &Scope<'scope>, batch: Vec<(PathBuf, Entry<S::Place>)>| {
        batch.into_iter().for_each(|(path, entry)| archive::read_file(scope, &path, entry, sink));
    };
    let mut list = || -> io::Result<()> {
        for entry in fs::read_dir(&path)? {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type()?);
            let file = File { path: [&folder.path, "/", &entry.file_name().to_string_lossy()].concat(), ..folder };
            if kind.is_dir() {
                if file.name() != ".git" {
                    let top = top.clone();
                    scope.spawn(move |scope| walk(scope, top, path, file, sink));
                }
                continue;
            }
            let Some(place) = sink.wants(&file) else { continue };
            if kind.is_file() {
                // A third of a must-gather's logs are empty, and asking is cheaper than opening. An empty list is a gap.
                let size = entry.metadata().ok().map(|metadata| metadata.len());
                batch.extend(
                    (size != Some(0) || file.is_named_as_objects())
                        .then(|| (path, Entry { file: Arc::new(file), place, size })),
                );
                if batch.len() == BATCH {
                    let full = std::mem::take(&mut batch);
                    scope.spawn(move |scope| read_all(scope, full));
                }
            } else if !kind.is_symlink() {
                sink.gap(Gap::new(
                    GapKind::Refused,
                    &file.path,
                    "a pipe, socket or device is read only if you name it",
                ));
            } else if fs::canonicalize(&path).is_ok_and(|target| !target.starts_with(&*top)) {
                // A link within the dump needs no gap: its target is read in its own place.
                sink.gap(Gap::new(
                    GapKind::Refused,
                    &file.path,
                    "a link out of the dump is followed only if you name it",
                ));
            }
        }
        Ok(())
    };
    if let Err(error) = list() {
        sink.gap(Gap::from_io(&folder.path, &error));
    }
    read_all(scope, batch);
}
