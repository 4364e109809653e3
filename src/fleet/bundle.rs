//! One bundle of a fleet: analysed once, and skipped for as long as nothing that went into its reports changes.

use std::fs;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Fleet;
use crate::model::{Severity, State, Text, Time};
use crate::render::{files, json};
use crate::{Input, analyze};

/// Written last, so that a folder with one is complete.
const RECORD: &str = ".bundle.json";
const LOCK: &str = ".lock";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Analyzed,
    Unchanged,
    Failed,
}

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub name: Text,
    pub status: Status,
    /// Why it failed.
    pub error: Option<Text>,
    /// A digest that is the same for bundles of one cluster.
    pub cluster: Option<String>,
    pub captured_at: Option<Time>,
    /// Whether any of its files was damaged or refused.
    pub incomplete: bool,
    pub incidents: Vec<Sighting>,
}

/// An incident, as far as the summary needs it.
#[derive(Serialize, Deserialize)]
pub struct Sighting {
    pub rule: Text,
    pub title: Text,
    pub severity: Severity,
    pub state: State,
    pub subject: Text,
    pub fingerprint: Text,
    /// The same cluster's previous bundle lacked it. Null if there is none.
    pub new: Option<bool>,
}

#[derive(Serialize, Deserialize)]
struct Record<B> {
    stamp: String,
    bundle: B,
}

impl Bundle {
    pub fn process(entry: &Path, fleet: &Fleet) -> Bundle {
        let name = entry.file_name().unwrap_or_default();
        let label = Text::new(&name.to_string_lossy());
        Bundle::refresh(entry, &fleet.out.join(name), label.clone(), fleet).unwrap_or_else(|error| {
            let error = error.to_string();
            let error = Text::new(if fleet.anonymize {
                "it could not be read"
            } else {
                error.split("\nGive a").next().unwrap_or_default()
            });
            Bundle {
                name: label,
                status: Status::Failed,
                error: Some(error),
                cluster: None,
                captured_at: None,
                incomplete: true,
                incidents: Vec::new(),
            }
        })
    }

    fn refresh(entry: &Path, folder: &Path, name: Text, fleet: &Fleet) -> Result<Bundle, Box<dyn std::error::Error>> {
        if ["fleet.md", "fleet.html", "fleet.csv", "fleet.json"].contains(&&*name) {
            return Err("its name is that of the summary: rename it".into());
        }
        let before = stamp(entry, fleet)?;
        // A record that this version cannot read is as good as none.
        let recorded = || {
            let record: Record<Bundle> = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
            (record.stamp == before && folder.join("report.json").exists())
                .then_some(Bundle { status: Status::Unchanged, ..record.bundle })
        };
        if let Some(bundle) = recorded() {
            return Ok(bundle);
        }
        fs::create_dir_all(folder)?;
        // Another run may be at this bundle. The lock goes with its process, so a killed run holds nobody up.
        let lock = fs::File::create(folder.join(LOCK))?;
        lock.lock()?;
        if let Some(bundle) = recorded() {
            return Ok(bundle);
        }
        let mut report = analyze(&[Input::Path(entry.to_owned())], fleet.rules, fleet.options)?;
        if stamp(entry, fleet)? != before {
            return Err("it changed while it was read, so it may still be arriving; the next run tries again".into());
        }
        let nodes = Some(&report.cluster.nodes).filter(|nodes| nodes.len() > 1).map(|nodes| format!("{nodes:?}"));
        let cluster = report
            .cluster
            .id
            .as_ref()
            .map(Text::to_string)
            .or(nodes)
            .map(|id| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(id.as_bytes())));
        if fleet.anonymize {
            report.anonymize();
        }
        for left in fs::read_dir(folder)?
            .flatten()
            .filter(|left| left.file_name() == RECORD || left.file_name().to_string_lossy().starts_with(".kubopsy-"))
        {
            fs::remove_file(left.path())?;
        }
        report.write_folder(folder)?;
        let incidents = report.incidents.iter().map(|incident| Sighting {
            rule: incident.rule.clone(),
            title: incident.title.clone(),
            severity: incident.severity,
            state: incident.state,
            subject: incident.subject.to_string().into(),
            fingerprint: incident.fingerprint.clone(),
            new: None,
        });
        let (captured_at, incomplete) = (report.captured_at, report.is_incomplete());
        let bundle = Bundle {
            name,
            status: Status::Analyzed,
            error: None,
            cluster,
            captured_at,
            incomplete,
            incidents: incidents.collect(),
        };
        files::write_all(&[(
            folder.join(RECORD),
            Box::new(|out| json::write(&Record { stamp: before.clone(), bundle: &bundle }, out)),
        )])?;
        Ok(bundle)
    }
}

/// A digest of the rules, the options, the version, and the name, size and time of each file.
fn stamp(entry: &Path, fleet: &Fleet) -> io::Result<String> {
    fn add(path: &Path, metadata: &fs::Metadata, hasher: &mut Xxh3) -> io::Result<()> {
        path.file_name().hash(hasher);
        if !metadata.is_dir() {
            (metadata.len(), metadata.modified()?).hash(hasher);
            return Ok(());
        }
        let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        entries.len().hash(hasher);
        entries.iter().try_for_each(|entry| add(&entry.path(), &entry.metadata()?, hasher))
    }
    let mut hasher = Xxh3::new();
    fleet.digest.hash(&mut hasher);
    add(entry, &fs::metadata(entry)?, &mut hasher)?;
    Ok(format!("{:016x}", hasher.finish()))
}
