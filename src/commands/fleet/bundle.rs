//! One bundle of a fleet: analysed once, and skipped for as long as nothing that went into its reports changes.

use std::fs;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Fleet;
use super::clusters::Kinship;
use crate::model::{Severity, State, Text, Time};
use crate::render::json;
use crate::render::turn::Turn;
use crate::report::nights::Night;
use crate::{Input, analyze};

/// Written last, so that a folder with one is complete.
const RECORD: &str = ".bundle.json";
const NIGHT: &str = ".night.json";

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
    /// A later bundle of its cluster is in the fleet.
    pub superseded: bool,
    pub captured_at: Option<Time>,
    /// Whether any of its files was damaged or refused.
    pub incomplete: bool,
    pub incidents: Vec<IncidentRow>,
    /// What it showed to be wrong with the rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Text>,
    #[serde(skip)]
    pub kinship: Kinship,
    /// Where its reports are.
    #[serde(skip)]
    folder: PathBuf,
}

/// An incident, as far as the summary needs it.
#[derive(Serialize, Deserialize)]
pub struct IncidentRow {
    pub rule: Text,
    pub title: Text,
    pub severity: Severity,
    pub state: State,
    pub subject: Text,
    pub fingerprint: Text,
    /// Its rule names a cause, and not only a symptom.
    #[serde(default)]
    pub explained: bool,
    /// It is new since the same cluster's previous bundle. Null if there is none.
    pub new: Option<bool>,
}

#[derive(Serialize, Deserialize)]
struct Record<B, K> {
    stamp: String,
    bundle: B,
    kinship: K,
}

impl Bundle {
    pub fn process(entry: &Path, fleet: &Fleet) -> Bundle {
        let name = entry.file_name().unwrap_or_default();
        let label = Text::name(&name.to_string_lossy());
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
                superseded: false,
                kinship: Kinship::default(),
                folder: fleet.out.join(name),
                captured_at: None,
                incomplete: true,
                incidents: Vec::new(),
                mistakes: Vec::new(),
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
            let record: Record<Bundle, Kinship> = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
            if record.stamp != before || !folder.join("report.json").exists() || !folder.join(NIGHT).exists() {
                return None;
            }
            let (status, kinship, folder) = (Status::Unchanged, record.kinship, folder.to_owned());
            Some(Bundle { name: name.clone(), status, kinship, folder, ..record.bundle })
        };
        if let Some(bundle) = recorded() {
            return Ok(bundle);
        }
        // Another run may be at this bundle, and have finished it by the time that the turn comes.
        let turn = Turn::take(&[folder])?;
        if let Some(bundle) = recorded() {
            return Ok(bundle);
        }
        let mut report = analyze(&[Input::Path(entry.to_owned())], fleet.rules, fleet.options)?;
        if stamp(entry, fleet)? != before {
            return Err("it changed while it was read, so it may still be arriving; the next run tries again".into());
        }
        report.is_in_fleet = true;
        let kinship = Kinship::of(&report);
        if fleet.anonymize {
            report.anonymize();
        }
        let incidents = report.incidents.iter().map(|incident| IncidentRow {
            rule: incident.rule.clone(),
            title: incident.title.clone(),
            severity: incident.severity,
            state: incident.state,
            subject: Text::name(&incident.subject.to_string()),
            fingerprint: incident.fingerprint.clone(),
            explained: incident.explained,
            new: None,
        });
        let (captured_at, incomplete) = (report.captured_at, report.is_incomplete());
        let bundle = Bundle {
            name,
            status: Status::Analyzed,
            error: None,
            cluster: None,
            superseded: false,
            kinship,
            folder: folder.to_owned(),
            captured_at,
            incomplete,
            incidents: incidents.collect(),
            mistakes: report.mistakes.clone(),
        };
        let (night, record) = (Night::of(&report), Record { stamp: before, bundle: &bundle, kinship: &bundle.kinship });
        let mut files = report.folder_files(folder);
        files.push((folder.join(NIGHT), Box::new(|out| Ok(serde_json::to_writer(out, &night)?))));
        files.push((folder.join(RECORD), Box::new(|out| json::write(&record, out))));
        let staged = turn.stage(&files)?;
        drop(files);
        // If this run is killed between two renames, no record must vouch for the mixture.
        if folder.join(RECORD).exists() {
            fs::remove_file(folder.join(RECORD))?;
        }
        staged.commit()?;
        Ok(bundle)
    }

    /// What a comparison needs of it. This is read only for bundles that have another of their cluster beside them.
    pub fn night(&self) -> Option<Night> {
        serde_json::from_slice(&fs::read(self.folder.join(NIGHT)).ok()?).ok()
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
