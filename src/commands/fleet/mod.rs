//! Many bundles, each its own cluster, and a summary of which causes hit which.

mod bundle;
mod clusters;
mod summary;
mod view;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, io, thread};

use xxhash_rust::xxh3::xxh3_64;

pub use bundle::{Bundle, Status};
pub use summary::Summary;

use crate::{Error, Options, RuleSet};

/// Bundles in memory at once. Each is itself read on every core, so more would gain little.
const AT_ONCE: usize = 4;

/// Raise this when a bundle's folder gains or changes a file between releases, so that every folder is written anew.
const RECORD_FORMAT: u32 = 3;

pub struct Fleet<'a> {
    out: &'a Path,
    rules: &'a RuleSet,
    options: &'a Options,
    anonymize: bool,
    /// Of all that decides the reports, other than the bundle.
    digest: u64,
}

impl<'a> Fleet<'a> {
    pub fn new(out: &'a Path, rules: &'a RuleSet, options: &'a Options, anonymize: bool) -> Fleet<'a> {
        let specs = serde_json::to_string(&rules.specs().collect::<Vec<_>>()).expect("rules serialize");
        let Options {
            namespaces,
            since,
            until,
            as_of,
            ignores,
            limits,
            progress: _,
            containers_only: _,
            makes_no_page: _,
        } = options;
        let settings = format!(
            "{} {RECORD_FORMAT} {:?} {specs}",
            env!("CARGO_PKG_VERSION"),
            (namespaces, since, until, as_of, ignores, limits, anonymize)
        );
        Fleet { out, rules, options, anonymize, digest: xxh3_64(settings.as_bytes()) }
    }

    /// Brings the reports of each entry of the folder up to date. A shard is an index and a count.
    pub fn run(&self, folder: &Path, shard: Option<(u64, u64)>) -> Result<Vec<Bundle>, Error> {
        let listed = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>());
        let mut entries =
            listed.map_err(|error| Error::file(folder, format!("{error}; fleet takes a folder of bundles")))?;
        let out = fs::create_dir_all(self.out)
            .and_then(|()| fs::canonicalize(self.out))
            .map_err(|error| Error::file(self.out, error))?;
        if fs::canonicalize(folder).is_ok_and(|folder| folder == out) {
            return Err(Error::Usage("--out-dir must be another folder than that of the bundles".into()));
        }
        // Hidden names and these endings are how copies in progress go by.
        let is_bundle = |name: &str| {
            !name.starts_with('.')
                && name != "lost+found"
                && ![".part", ".partial", ".tmp", ".crdownload"].iter().any(|ending| name.ends_with(ending))
        };
        entries.retain(|entry| {
            is_bundle(&entry.file_name().unwrap_or_default().to_string_lossy())
                && !(entry.is_dir() && fs::canonicalize(entry).is_ok_and(|entry| out.starts_with(entry)))
        });
        if entries.is_empty() {
            return Err(Error::file(folder, "this folder holds no bundles"));
        }
        entries.retain(|entry| {
            shard.is_none_or(|(index, count)| {
                xxh3_64(entry.file_name().unwrap_or_default().as_encoded_bytes()) % count == index
            })
        });
        let next = AtomicUsize::new(0);
        let work = || {
            std::iter::from_fn(|| entries.get(next.fetch_add(1, Relaxed)))
                .map(|entry| Bundle::process(entry, self))
                .collect::<Vec<_>>()
        };
        let mut bundles: Vec<Bundle> = thread::scope(|scope| {
            let workers: Vec<_> = (0..rayon::current_num_threads().min(AT_ONCE)).map(|_| scope.spawn(work)).collect();
            workers.into_iter().flat_map(|worker| worker.join().expect("no analysis panics")).collect()
        });
        bundles.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(bundles)
    }
}
