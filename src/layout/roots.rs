//! Where each collector's dump starts, and so which table speaks for a file.
//!
//! An archive gives its members in any order, so this is known only once every path has been seen.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::collectors::{BY_HAND, INSIGHTS, KUBELET, MUST_GATHER};
use super::{Marker, Place, Row, Rows, compile, first_match, segments, tables, without_compression};
use crate::model::File;

/// The most files that someone puts together by picking each one.
const HANDFUL: usize = 20;
/// The last segments of a path that may name a log's owner: namespace, workload, pod, container and file.
const TELLING_SEGMENTS: usize = 5;

#[derive(Debug, Default)]
pub struct Roots {
    /// Each root, up to and with its last separator, and the position of its collector.
    collectors: HashMap<String, usize>,
    /// The length of the folder that holds every file.
    top: usize,
    files: usize,
}

impl Roots {
    pub fn recognise<'a>(files: impl Iterator<Item = (&'a File, Option<Marker>)>) -> Roots {
        let mut roots = Roots::default();
        let mut shared: Option<&str> = None;
        for (file, marker) in files {
            roots.files += 1;
            let mut folder = shared.unwrap_or(file.folder());
            while !file.path.starts_with(folder) {
                folder = parent(folder);
            }
            shared = Some(folder);
            let Some(marker) = marker.filter(|marker| tables()[marker.collector].name != KUBELET) else { continue };
            let root = &file.path[..marker.root];
            match roots.collectors.get_mut(root) {
                Some(known) => *known = marker.collector.min(*known),
                None => _ = roots.collectors.insert(root.to_owned(), marker.collector),
            }
        }
        roots.top = shared.map_or(0, str::len);
        roots
    }

    /// The roots above a file, nearest first, each as its length and its collector.
    fn above<'a>(&'a self, file: &'a File) -> impl Iterator<Item = (usize, usize)> + 'a {
        let first = (!self.collectors.is_empty()).then(|| file.folder());
        let folders = std::iter::successors(first, |folder| (!folder.is_empty()).then(|| parent(folder)));
        folders.filter_map(|folder| Some((folder.len(), *self.collectors.get(folder)?)))
    }

    pub fn is_collected(&self, file: &File) -> bool {
        self.above(file).next().is_some()
    }

    /// The place of a file that is no marker: by its collector's table or, outside any, by what people tend to do.
    pub fn place(&self, file: &File) -> Place {
        let path = without_compression(&file.path);
        let found = match self.above(file).next() {
            Some((root, collector)) => {
                let inside: Vec<&str> = segments(&path[root..]).collect();
                first_match(&tables()[collector].others, |pattern| pattern.captures_whole(&inside))
            }
            None => {
                let inside: Vec<&str> = segments(path.get(file.root..).unwrap_or_default()).collect();
                static ROWS: LazyLock<Rows> = LazyLock::new(|| compile(BY_HAND));
                let guess = first_match(&ROWS, |pattern| pattern.captures(&inside));
                guess.map(|place| Place { guessed: true, row: Row::Unknown, ..place })
            }
        };
        found.unwrap_or_else(|| Place::by_name(file))
    }

    /// A must-gather copies the Insights archives of earlier hours. What they hold is history.
    pub fn is_past(&self, file: &File) -> bool {
        let mut names = self.above(file).map(|(_, collector)| tables()[collector].name);
        names.next() == Some(INSIGHTS) && names.next() == Some(MUST_GATHER) && file.path.contains("insights-data/")
    }

    /// Whether someone chose this very file, and so thinks that it bears on the trouble. That is told by where it lies,
    /// and not by the command line, so that naming a file and naming its folder come to the same.
    pub fn is_picked(&self, file: &File) -> bool {
        !self.is_collected(file) && (file.folder().len() == self.top || self.files <= HANDFUL)
    }

    /// Whether the whole dump is a few files that someone put together.
    pub fn is_a_handful(&self) -> bool {
        self.files <= HANDFUL
    }

    /// The part of a path that may say whose log it is. The folders above the dump say nothing about the cluster.
    pub fn telling_part<'a>(&self, file: &'a File) -> &'a str {
        let inside = file.path.get(self.top..).unwrap_or(&file.path);
        let length: usize = segments(inside).take(TELLING_SEGMENTS).map(|segment| segment.len() + 1).sum();
        &inside[inside.len() + 1 - length..]
    }
}

/// The folder above one that ends in its separator; empty at the top.
fn parent(folder: &str) -> &str {
    let without_separator = &folder.as_bytes()[..folder.len().saturating_sub(1)];
    &folder[..memchr::memrchr2(b'/', b'!', without_separator).map_or(0, |separator| separator + 1)]
}

#[cfg(test)]
mod tests {
    use super::super::by_marker;
    use super::*;

    fn roots(paths: &[&str]) -> Roots {
        let files: Vec<File> = paths.iter().map(|path| File::alone(path)).collect();
        Roots::recognise(files.iter().map(|file| (file, by_marker(file).and_then(|place| place.marker))))
    }

    #[test]
    fn a_plain_row_applies_only_within_its_collectors_root() {
        let (inside, outside) = ("a/rke2/pod-manifests/etcd.yaml", "b/rke2/pod-manifests/etcd.yaml");
        let roots = roots(&["a/rke2/kubectl/pods", inside, outside]);
        assert!(matches!(roots.place(&File::alone(inside)).row, Row::Skip(_)));
        assert_eq!(roots.place(&File::alone(outside)).row, Row::Unknown);
    }

    #[test]
    fn an_insights_archive_is_the_past_only_inside_a_must_gather() {
        let nested = "mg/insights-data/insights-operator/old.tar.gz!config/node/a.json";
        assert!(roots(&["mg/namespaces/shop/core/pods.yaml", nested]).is_past(&File::alone(nested)));
        assert!(!roots(&[nested]).is_past(&File::alone(nested)));
    }

    #[test]
    fn the_folders_that_all_files_share_tell_nothing() {
        let log = "/cases/web-0/dump.zip!x/prod/app.log";
        assert_eq!(roots(&["/cases/web-0/dump.zip!x/pods.json", log]).telling_part(&File::alone(log)), "prod/app.log");
    }
}
