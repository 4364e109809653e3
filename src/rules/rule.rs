//! A rule ready to run. Regexes and templates are compiled on first use, since most rules never match.

use std::sync::OnceLock;

use minijinja::Value;

use super::checks::CHECKS;
use super::mistakes::Mistakes;
use super::pattern::Pattern;
use super::sequence::Sequence;
use super::source::TextSource;
use super::spec::{Role, RuleSpec, Via};
use super::spelling::unknown;
use super::templates::{Field, Templates};
use crate::model::{self, Ref, Text, UNKNOWN_KIND};

pub struct Rule {
    pub spec: RuleSpec,
    pub id: Text,
    /// The file that defines it.
    pub file: String,
    pub builtin: bool,
    /// The user set its severity, so its symptoms do not raise that of its incidents.
    pub pinned: bool,
    pub sort: Sort,
    /// Positions in the rule set.
    pub replaces: Vec<usize>,
    pub explains: Vec<(Via, Vec<usize>)>,
    templates: OnceLock<Templates>,
}

/// How a rule comes by its findings.
pub enum Sort {
    Match(Box<Pattern>),
    Sequence(Sequence),
    Check,
    /// It has only `when`, which is tried on every object.
    Fields,
}

/// The field that is wrong, and what is wrong with it.
pub type Fault = (&'static str, String);

impl Rule {
    /// `literals` has those of each of its regexes, where they are known already.
    pub fn new(spec: RuleSpec, file: String, builtin: bool, mut literals: Vec<Option<Vec<String>>>) -> Rule {
        let sort = match (&spec.pattern, &spec.sequence, &spec.check) {
            (Some(pattern), _, _) => Sort::Match(Pattern::new(pattern.clone(), literals.pop().flatten()).into()),
            (_, Some(sequence), _) => Sort::Sequence(Sequence::new(sequence, literals)),
            (_, _, Some(_)) => Sort::Check,
            _ => Sort::Fields,
        };
        let (replaces, explains, templates) = Default::default();
        Rule { id: Text::new(&spec.id), spec, file, builtin, pinned: false, sort, replaces, explains, templates }
    }

    /// Finds whatever would go wrong later, and works out the literals.
    pub fn validate(&mut self) -> Result<(), Fault> {
        let spec = &self.spec;
        if spec.id.is_empty() || !spec.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte)) {
            return Err(("id", "use only letters, digits, dashes, dots and underscores".into()));
        }
        let given = [spec.pattern.is_some(), spec.sequence.is_some(), spec.check.is_some()];
        if given.into_iter().filter(|is_given| *is_given).count() > 1 {
            let field = if spec.check.is_some() { "check" } else { "sequence" };
            return Err((field, "a rule has only one of `match`, `sequence` and `check`".into()));
        }
        if let Some(link) = spec.links.iter().find(|link| !is_a_web_address(link)) {
            return Err(("links", format!("`{link}` is not an http or https address with no spaces or quotes")));
        }
        if self.is_harmless() && (self.sequence().is_some() || self.reads(TextSource::Record)) {
            return Err(("role", "a harmless rule is about single messages, so it has no sequence or record".into()));
        }
        let own: Vec<&str> = match (&mut self.sort, &spec.sequence) {
            (Sort::Match(pattern), _) => {
                pattern.validate().map_err(|(key, problem)| (field_of_match(key), problem))?;
                pattern.capture_names().collect()
            }
            (Sort::Sequence(sequence), Some(written)) => {
                sequence.validate(written)?;
                sequence.present_steps().iter().flat_map(Pattern::capture_names).collect()
            }
            (Sort::Check, _) => values_of_check(spec.check.as_deref().unwrap_or_default())?,
            _ if spec.when.is_none() => {
                return Err(("match", "a rule needs `match`, `sequence`, `check` or `when`".into()));
            }
            _ => Vec::new(),
        };
        let templates = Templates::new(spec, self.builtin)?;
        templates.validate(spec, &own)?;
        self.templates = templates.into();
        Ok(())
    }

    /// Its `match`.
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.sort {
            Sort::Match(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn sequence(&self) -> Option<&Sequence> {
        match &self.sort {
            Sort::Sequence(sequence) => Some(sequence),
            _ => None,
        }
    }

    /// Its `match`, or the steps of its `sequence`.
    pub fn patterns(&self) -> &[Pattern] {
        match &self.sort {
            Sort::Match(pattern) => std::slice::from_ref(pattern),
            Sort::Sequence(sequence) => &sequence.steps,
            Sort::Check | Sort::Fields => &[],
        }
    }

    pub fn reads(&self, source: TextSource) -> bool {
        self.pattern().is_some_and(|pattern| pattern.reads(source))
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.templates().uses(variable)
    }

    pub fn is_harmless(&self) -> bool {
        self.spec.role == Role::Harmless
    }

    pub fn is_about(&self, kind: &str) -> bool {
        // A message tells what it is about, where the name of a condition could be any kind's.
        let may_be_any = kind == UNKNOWN_KIND && self.pattern().is_some() && !self.reads(TextSource::Condition);
        may_be_any || self.spec.kinds.is_empty() || self.spec.kinds.iter().any(|known| known.eq_ignore_ascii_case(kind))
    }

    pub fn on_healthy(&self) -> bool {
        self.spec.on_healthy.unwrap_or(!self.builtin)
    }

    pub fn templates(&self) -> &Templates {
        self.templates.get_or_init(|| Templates::new(&self.spec, self.builtin).unwrap_or_default())
    }

    /// The dotted paths into objects that it reads, each with the field of the rule that names it. "" is all of one.
    pub fn paths(&self) -> Vec<(&'static str, &str)> {
        let sources = self.pattern().into_iter().flat_map(|pattern| &pattern.sources);
        let mut paths: Vec<_> = sources.filter_map(|source| Some(("match.in", source.path()?))).collect();
        // Compiling the templates of every built-in rule would slow each start.
        let texts =
            [Some(&self.spec.title), self.spec.when.as_ref(), self.spec.blames.as_ref(), self.spec.remedy.as_ref()];
        if self.builtin && !texts.into_iter().flatten().any(|text| text.contains("object.")) {
            return paths;
        }
        for (field, path) in &self.templates().paths {
            let within = if path == "object" { Some("") } else { path.strip_prefix("object.") };
            paths.extend(within.map(|path| (field.name(), path)));
        }
        paths
    }

    /// The fields of objects that must be kept for this rule.
    pub fn fields(&self) -> Vec<&str> {
        self.paths().into_iter().map(|(_, path)| path).collect()
    }

    /// The first of the fields that it asks about which this object has, for evidence to cite.
    pub fn first_field_in<'v>(&self, body: &'v model::Value) -> &'v model::Value {
        let mut paths = self.fields();
        paths.sort_unstable();
        let mut fields = paths.into_iter().map(|path| body.at(path));
        fields.find(|field| !field.is_null()).unwrap_or(body.at("metadata.name"))
    }

    /// `None` if the rule has no such field, or if that fails on this subject.
    pub fn render(&self, field: Field, variables: Value, subject: &Ref, mistakes: &Mistakes) -> Option<String> {
        if mistakes.has_stopped(self) {
            return None;
        }
        match self.templates().render(field, variables) {
            Ok(text) => Some(text),
            Err(error) if error.kind() == minijinja::ErrorKind::TemplateNotFound => None,
            Err(error) => {
                mistakes.add_failure(self, field, subject, &error);
                None
            }
        }
    }
}

fn field_of_match(key: &str) -> &'static str {
    match key {
        "in" => "match.in",
        "unless" => "match.unless",
        _ => "match.regex",
    }
}

fn values_of_check(name: &str) -> Result<Vec<&'static str>, Fault> {
    match CHECKS.iter().find(|check| check.name == name) {
        Some(check) => Ok(check.values.split(' ').collect()),
        None => Err(("check", unknown(name, CHECKS.iter().map(|check| check.name)))),
    }
}

/// Reports make a live link of it, so it must not run a script, or end the markup around it.
fn is_a_web_address(link: &str) -> bool {
    let is_unsafe = |letter: char| letter.is_whitespace() || letter.is_control() || "<>\"`|\\".contains(letter);
    (link.starts_with("https://") || link.starts_with("http://")) && !link.contains(is_unsafe)
}
