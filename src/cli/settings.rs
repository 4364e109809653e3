//! Turns flags and the settings file into rules and options, once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::args::{Common, RuleSource};
use super::warn;
use crate::commands::browse;
use crate::model::{Kinds, Severity, Time, When};
use crate::read::Focus;
use crate::rules::read_yaml;
use crate::{Error, Ignore, Input, Options, RuleSet};

/// Settings for kubopsy.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Rule files or folders, relative to this file.
    rules: Vec<PathBuf>,
    /// Another severity for these rule ids.
    severity: BTreeMap<String, Severity>,
    /// Incidents to set aside.
    ignore: Vec<Ignore>,
}

/// The machine's clock. Only `--max-age` and the expiry of an ignore read it.
pub fn now() -> Time {
    Time::from_seconds(jiff::Timestamp::now().as_second()).expect("the present is a valid time")
}

impl RuleSource {
    /// The rules, and the ignores that have not expired.
    pub fn load(&self) -> Result<(RuleSet, Vec<Ignore>)> {
        let mut settings: Settings =
            self.settings.as_deref().map(read_yaml::<Option<Settings>>).transpose()?.flatten().unwrap_or_default();
        let file = self.settings.as_deref().unwrap_or(Path::new(""));
        let paths: Vec<PathBuf> = settings
            .rules
            .iter()
            .map(|path| file.with_file_name("").join(path))
            .chain(self.rules.iter().cloned())
            .collect();
        let mut rules = RuleSet::load(!self.no_builtin_rules, &paths)?;
        for (id, severity) in &settings.severity {
            rules.set_severity(id, *severity).with_context(|| format!("{}: severity", file.display()))?;
        }
        for (ignore, number) in settings.ignore.iter().zip(1..) {
            let place = format!("{}: ignore {number}", file.display());
            ensure!(
                [&ignore.rule, &ignore.namespace, &ignore.name, &ignore.kind, &ignore.fingerprint]
                    .iter()
                    .any(|it| it.is_some()),
                "{place} would match everything: give a rule, namespace, name, kind or fingerprint"
            );
            ensure!(!ignore.reason.trim().is_empty(), "{place} needs a reason");
            ignore
                .rule
                .iter()
                .filter(|id| !id.ends_with('*'))
                .try_for_each(|id| rules.position(id).map(drop))
                .context(place)?;
        }
        settings.ignore.retain(|ignore| {
            let expired = ignore.expires.filter(|expires| *expires <= now());
            expired
                .inspect(|expired| {
                    warn(&format!("the ignore \"{}\" expired at {expired}, and no longer applies", ignore.reason))
                })
                .is_none()
        });
        Ok((rules, settings.ignore))
    }
}

pub fn inputs(paths: &[PathBuf]) -> Vec<Input> {
    let mut paths = paths.to_vec();
    paths.dedup();
    paths.into_iter().map(|path| if path == Path::new("-") { Input::Stdin } else { Input::Path(path) }).collect()
}

pub const DUMP_VARIABLE: &str = "KUBOPSY_DUMP";

/// These paths or, with none, those in the environment. Several are parted there as in `PATH`.
pub fn dump_inputs(paths: &[PathBuf]) -> Result<Vec<Input>> {
    if !paths.is_empty() {
        return Ok(inputs(paths));
    }
    let named = std::env::var_os(DUMP_VARIABLE).filter(|named| !named.is_empty());
    let named = named.with_context(|| format!("no dump was given: add -d PATH, or set {DUMP_VARIABLE}. To analyse a folder with the name of a command, write it as ./logs"))?;
    // The name of a bundle may hold a time, with colons.
    if Path::new(&named).exists() {
        return Ok(inputs(&[named.into()]));
    }
    Ok(inputs(&std::env::split_paths(&named).collect::<Vec<_>>()))
}

impl Common {
    /// `inputs` are read once more if `--since` or `--until` depends on the capture time, since logs are narrowed as they are scanned.
    pub fn resolve(&self, inputs: &[Input]) -> Result<(RuleSet, Options)> {
        let (rules, ignores) = self.source.load()?;
        rules.mistakes().iter().for_each(|mistake| warn(&mistake.to_string()));
        let mut options = Options {
            namespaces: self.namespace.clone(),
            as_of: self.as_of,
            ignores,
            limits: self.limits.clone(),
            ..Options::default()
        };
        let mut captured = self.as_of;
        let can_be_read_twice = !inputs.is_empty() && !inputs.iter().any(|input| matches!(input, Input::Stdin));
        if captured.is_none()
            && can_be_read_twice
            && self.since.iter().chain(&self.until).any(When::needs_the_capture_time)
        {
            captured = browse::load(inputs, &options, Kinds::default(), Focus::default())?.clock.now;
        }
        [options.since, options.until] =
            When::bounds(self.since.as_ref(), self.until.as_ref(), captured).map_err(Error::Usage)?;
        Ok((rules, options))
    }
}
