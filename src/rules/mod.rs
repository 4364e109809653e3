//! Loading rules. Bad evidence is data, but a bad rule is an error, which names its file, rule and field.

pub mod checks;
mod harmless;
mod lazy;
pub mod literals;
mod mistakes;
mod pattern;
mod prefilter;
mod rule;
mod sequence;
mod source;
pub mod spec;
mod spelling;
mod templates;
pub mod version;

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use rayon::prelude::*;
use serde::de::DeserializeOwned;

pub use harmless::Harmless;
pub use mistakes::Mistakes;
pub use pattern::{Groups, Pattern};
pub use prefilter::Prefilter;
pub use rule::{Fault, Rule, Sort};
pub use sequence::Sequence;
pub use source::{Logs, TextSource};
use spec::{RuleFile, RuleSpec};
pub use spelling::{slip_of, unknown};
pub use templates::{BLANK, Field};

use crate::Error;
use crate::model::{Limits, Severity};
use crate::parse::yaml;

const BUILTIN: &str = include_str!(concat!(env!("OUT_DIR"), "/rules.json"));

/// The rules of one analysis, in the order that breaks ties.
pub struct RuleSet {
    rules: Vec<Rule>,
    harmless: Arc<Harmless>,
}

impl RuleSet {
    /// The built-in rules alone.
    pub fn builtin() -> RuleSet {
        RuleSet::load(true, &[]).expect("a test validates the built-in rules")
    }

    /// The rules in these files and folders, with or without the built-in ones.
    pub fn load(builtin: bool, paths: &[PathBuf]) -> Result<RuleSet, Error> {
        let embedded = |line: &&str| {
            let (file, spec, literals) = serde_json::from_str(line).map_err(|error| Error::file("rules", error))?;
            Ok(Rule::new(spec, file, true, literals))
        };
        let lines: Vec<&str> = BUILTIN.lines().filter(|_| builtin).collect();
        let mut rules = lines.par_iter().map(embedded).collect::<Result<Vec<Rule>, Error>>()?;
        let mut own = Vec::new();
        for path in paths {
            for file in files_in(path).map_err(|error| Error::file(path, error))? {
                let specs = read_yaml::<RuleFile>(&file)?.rules;
                own.extend(
                    specs.into_iter().map(|spec| Rule::new(spec, file.display().to_string(), false, Vec::new())),
                );
            }
        }
        let validated: Vec<_> =
            own.par_iter_mut().map(|rule| rule.validate().map_err(|fault| wrong(rule, fault))).collect();
        validated.into_iter().collect::<Result<(), Error>>()?;
        let mut positions: HashMap<String, usize> =
            rules.iter().enumerate().map(|(position, rule)| (rule.spec.id.clone(), position)).collect();
        for rule in own {
            match *positions.entry(rule.spec.id.clone()).or_insert(rules.len()) {
                position if position == rules.len() => rules.push(rule),
                position if rules[position].builtin => rules[position] = rule,
                position => {
                    return Err(wrong(&rule, ("id", format!("it is also defined in {}", rules[position].file))));
                }
            }
        }
        link(&mut rules, builtin)?;
        Ok(RuleSet { harmless: Harmless::among(&rules).into(), rules })
    }

    /// These rules alone, as if a user had written them.
    pub(crate) fn of(specs: Vec<RuleSpec>) -> Result<RuleSet, Error> {
        let mut rules = Vec::new();
        for spec in specs {
            let mut rule = Rule::new(spec, String::new(), false, Vec::new());
            rule.validate().map_err(|fault| wrong(&rule, fault))?;
            rules.push(rule);
        }
        Ok(RuleSet { harmless: Harmless::among(&rules).into(), rules })
    }

    /// What would keep one of the user's rules from matching as it was meant to, though the rule is valid.
    pub fn mistakes(&self) -> Vec<Error> {
        let own = self.rules.iter().filter(|rule| !rule.builtin);
        own.flat_map(|rule| mistakes::in_text(rule).into_iter().map(|fault| wrong(rule, fault))).collect()
    }

    /// Every rule, as it is written.
    pub fn specs(&self) -> impl Iterator<Item = &RuleSpec> {
        self.rules.iter().map(|rule| &rule.spec)
    }

    /// Gives a rule another severity.
    pub fn set_severity(&mut self, id: &str, severity: Severity) -> Result<(), Error> {
        let position = self.position(id)?;
        (self.rules[position].spec.severity, self.rules[position].pinned) = (severity, true);
        Ok(())
    }

    pub(crate) fn position(&self, id: &str) -> Result<usize, Error> {
        let missing = || Error::Usage(format!("rule {}", unknown(id, self.specs().map(|spec| spec.id.as_str()))));
        self.rules.iter().position(|rule| rule.id == id).ok_or_else(missing)
    }

    pub(crate) fn harmless(&self) -> Arc<Harmless> {
        self.harmless.clone()
    }

    pub(crate) fn all(&self) -> &[Rule] {
        &self.rules
    }
}

impl std::ops::Index<usize> for RuleSet {
    type Output = Rule;

    fn index(&self, position: usize) -> &Rule {
        &self.rules[position]
    }
}

fn wrong(rule: &Rule, (field, problem): Fault) -> Error {
    Error::Rule { file: rule.file.clone(), rule: rule.spec.id.clone(), field, problem }
}

/// Whether an id is this one, or starts with this `prefix-*`.
pub fn id_matches(pattern: &str, id: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == id, |prefix| id.starts_with(prefix))
}

/// Turns the ids in `replaces` and `explains` into positions. Without the built-in rules, an id may be one of theirs.
fn link(rules: &mut [Rule], strict: bool) -> Result<(), Error> {
    let ids: BTreeMap<String, usize> =
        rules.iter().enumerate().map(|(position, rule)| (rule.spec.id.clone(), position)).collect();
    for (own, rule) in rules.iter_mut().enumerate() {
        let resolve = |field, patterns: &[String]| -> Result<Vec<usize>, Error> {
            let mut positions = Vec::new();
            for pattern in patterns {
                let known = positions.len();
                let from = ids.range(pattern.trim_end_matches('*').to_owned()..);
                positions.extend(from.take_while(|(id, _)| id_matches(pattern, id)).map(|(_, position)| *position));
                if strict && positions.len() == known {
                    return Err(wrong(rule, (field, unknown(pattern, ids.keys().map(String::as_str)))));
                }
            }
            positions.retain(|position| *position != own);
            Ok(positions)
        };
        let explains = rule
            .spec
            .explains
            .iter()
            .map(|link| Ok((link.via, resolve("explains", &link.rules)?)))
            .collect::<Result<_, Error>>()?;
        (rule.replaces, rule.explains) = (resolve("replaces", &rule.spec.replaces)?, explains);
    }
    Ok(())
}

fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    // A mounted ConfigMap holds each file again under a hidden folder.
    for entry in fs::read_dir(path)?
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_name().to_string_lossy().starts_with('.')))
    {
        let entry = entry?;
        let is_yaml = entry
            .path()
            .extension()
            .is_some_and(|suffix| suffix.eq_ignore_ascii_case("yaml") || suffix.eq_ignore_ascii_case("yml"));
        files.extend(if entry.file_type()?.is_dir() {
            files_in(&entry.path()).unwrap_or_default()
        } else {
            is_yaml.then(|| entry.path()).into_iter().collect()
        });
    }
    files.sort();
    if files.is_empty() { Err(io::Error::other("this folder holds no .yaml files")) } else { Ok(files) }
}

/// A file that a person wrote, in whichever Unicode encoding their editor chose.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let read = || {
        let mut bytes = Vec::new();
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(fs::File::open(path)?)
            .read_to_end(&mut bytes)?;
        String::from_utf8(bytes).map_err(|_| io::Error::other("it is not Unicode text: save it as UTF-8"))
    };
    read().map_err(|error| Error::file(path, error))
}

pub fn read_yaml<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let text = read_text(path)?;
    yaml::check(&text, &Limits { max_depth: 500, ..Limits::default() }).map_err(|error| Error::file(path, error))?;
    serde_yaml::from_str(&text).map_err(|error| {
        let line = error.location().and_then(|location| text.lines().nth(location.line() - 1)).unwrap_or_default();
        let hint = match error.to_string() {
            message if message.contains("escape") => "; put a regex in single quotes",
            _ if line.starts_with('\t') => "; YAML is indented with spaces, not tabs",
            _ if line.starts_with("```") => "; take Markdown's fences off the file",
            _ if line.contains(": {{") => "; put a title that starts with {{ in quotes",
            _ if line.contains(['\u{a0}', '“', '‘']) => "; that line has typographic quotes or non-breaking spaces",
            _ => "",
        };
        Error::file(path, format!("{error}{hint}"))
    })
}

#[test]
fn the_builtin_rules_are_valid_and_documented() {
    let mut ids = std::collections::HashSet::new();
    for mut rule in RuleSet::builtin().rules {
        let literals = |rule: &Rule| rule.patterns().iter().map(|it| it.literals.clone()).collect::<Vec<_>>();
        let embedded = literals(&rule);
        assert_eq!(rule.validate(), Ok(()), "{}", rule.id);
        assert_eq!(literals(&rule), embedded);
        assert!(embedded.iter().all(Option::is_some), "{} needs a longer literal", rule.id);
        assert_eq!(mistakes::in_text(&rule), [], "{}", rule.id);
        let RuleSpec { explanation, remedy, examples, .. } = &rule.spec;
        assert!(
            explanation.is_some() && remedy.is_some() && !examples.fires.is_empty() && !examples.quiet.is_empty(),
            "{}",
            rule.id
        );
        assert!(ids.insert(rule.id.clone()), "{} is defined twice", rule.id);
    }
}
