//! Walks a folder on every core. Links, pipes and devices are never followed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::Scope;

use super::{Entry, NoText, Sink, archive};
use crate::model::{File, Gap, GapKind};

/// Files a task: enough to make handing it to another thread worthwhile.
const BATCH: usize = 16;

pub fn read<'scope>(scope: &Scope<'scope>, path: &Path, folder: File, sink: impl Sink<'scope>) {
    let top = Arc::new(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
    walk(scope, top, path.to_owned(), File { root: folder.path.len() + 1, ..folder }, sink);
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
                if file.name() != ".git" && sink.enters(&file) {
                    let top = top.clone();
                    scope.spawn(move |scope| walk(scope, top, path, file, sink));
                }
                continue;
            }
            let size = entry.metadata().ok().map(|metadata| metadata.len());
            let entry = sink.entry(file, size);
            if !kind.is_file() {
                pass_over_special(&path, &top, entry, sink);
            } else if size == Some(0) {
                // A third of a must-gather's logs are empty, and asking is cheaper than opening.
                sink.no_text(entry, NoText::Empty);
            } else {
                batch.push((path, entry));
            }
            if batch.len() == BATCH {
                let full = std::mem::take(&mut batch);
                scope.spawn(move |scope| read_all(scope, full));
            }
        }
        Ok(())
    };
    if let Err(error) = list() {
        let gap = Gap::from_io(&folder.path, &error);
        sink.failed(&Arc::new(folder), gap);
    }
    read_all(scope, batch);
}

fn pass_over_special<'scope, S: Sink<'scope>>(path: &Path, top: &Path, entry: Entry<S::Place>, sink: S) {
    let refuse = |reason: &str| sink.failed(&entry.file, Gap::new(GapKind::Refused, &entry.file.path, reason));
    if !sink.wants(&entry.place) {
        return sink.no_text(entry, NoText::Unwanted);
    }
    if !path.is_symlink() {
        return refuse("a pipe, socket or device is read only if you name it");
    }
    match fs::canonicalize(path) {
        Ok(target) if target.starts_with(top) => sink.no_text(entry, NoText::Link),
        Ok(_) => refuse("a link out of the dump is followed only if you name it"),
        Err(_) => sink.no_text(entry, NoText::BrokenLink),
    }
}
