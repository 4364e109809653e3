//! A rule's `title`, `when`, `blames` and `remedy`, and the variables that they may use.

use std::sync::LazyLock;

use minijinja::{Environment, ErrorKind, Value};

use super::spec::RuleSpec;
use super::spelling::unknown;
use super::{Fault, version};

/// The variables that every rule has.
const VARIABLES: [&str; 14] = [
    "kind",
    "namespace",
    "name",
    "health",
    "object",
    "workload",
    "node",
    "pod_status",
    "read_object",
    "read_log",
    "outside",
    "localhost",
    "error",
    "cluster",
];
const OF_A_CONTAINER: [&str; 10] = [
    "container",
    "role",
    "image",
    "ready",
    "restart_count",
    "state",
    "reason",
    "exit_code",
    "last_reason",
    "last_exit_code",
];
const OF_THE_CLUSTER: [&str; 2] = ["kubernetes", "openshift"];

/// What a built-in template prints for a value that the dump does not give. No text from a dump holds a control code.
pub const BLANK: &str = "\u{1}";
/// The steps that one rendering may take: thousands of times what a title needs, and still well under a second.
const FUEL: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Title,
    When,
    Blames,
    Remedy,
}

impl Field {
    const ALL: [Field; 4] = [Field::Title, Field::When, Field::Blames, Field::Remedy];

    pub fn name(self) -> &'static str {
        match self {
            Field::Title => "title",
            Field::When => "when",
            Field::Blames => "blames",
            Field::Remedy => "remedy",
        }
    }

    fn source(self, spec: &RuleSpec) -> Option<String> {
        match self {
            Field::Title => Some(spec.title.clone()),
            Field::When => spec.when.as_ref().map(|when| format!("{{% if {when} %}}true{{% endif %}}")),
            Field::Blames => spec.blames.clone(),
            Field::Remedy => spec.remedy.clone(),
        }
    }
}

#[derive(Default)]
pub struct Templates {
    environment: Environment<'static>,
    /// The dotted names that they use, each with the field that does.
    pub paths: Vec<(Field, String)>,
    /// For each field, the first parts of those names.
    variables: [Vec<String>; Field::ALL.len()],
}

/// An environment shares its filters and tests with its copies.
static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(minijinja::UndefinedBehavior::Chainable);
    environment.add_test("version", is_version);
    environment
});

fn is_version(value: Value, range: &str) -> Result<bool, minijinja::Error> {
    let range = version::Range::parse(range).map_err(|it| minijinja::Error::new(ErrorKind::InvalidOperation, it))?;
    Ok(range.holds(&value.to_string()))
}

impl Templates {
    pub fn new(spec: &RuleSpec, builtin: bool) -> Result<Templates, Fault> {
        let mut environment = ENVIRONMENT.clone();
        environment.set_fuel((!builtin).then_some(FUEL));
        environment.set_formatter(move |out, state, value| match value.is_none() {
            true => Ok(out.write_str(if builtin { BLANK } else { "" })?),
            false => minijinja::escape_formatter(out, state, value),
        });
        let mut paths = Vec::new();
        for field in Field::ALL {
            let Some(source) = field.source(spec) else { continue };
            let hint = if field == Field::When { "; the operators are and, or, not, in, ==, !=, < and >" } else { "" };
            let wrong = |error| (field.name(), format!("{error}{hint}"));
            environment.add_template_owned(field.name(), source).map_err(wrong)?;
            let template = environment.get_template(field.name()).map_err(wrong)?;
            paths.extend(template.undeclared_variables(true).into_iter().map(|path| (field, path)));
        }
        paths.sort();
        let mut variables: [Vec<String>; _] = Default::default();
        for (field, path) in &paths {
            let (names, name) = (&mut variables[*field as usize], root_of(path));
            if !names.iter().any(|known| known == name) && !is_a_function(name) {
                names.push(name.to_owned());
            }
        }
        Ok(Templates { environment, paths, variables })
    }

    /// `own` has the rule's captures, or the values of its check.
    pub fn validate(&self, spec: &RuleSpec, own: &[&str]) -> Result<(), Fault> {
        let known = || VARIABLES.into_iter().chain(OF_A_CONTAINER).chain(own.iter().copied());
        if !spec.title.contains("{{")
            && let Some(name) = known().find(|name| spec.title.contains(&format!("{{{name}}}")))
        {
            return Err(("title", format!("write `{{{{ {name} }}}}`, with two braces")));
        }
        for (field, path) in &self.paths {
            let name = root_of(path);
            if !known().any(|known| known == name) && !is_a_function(name) {
                return Err((field.name(), unknown(name, known())));
            }
            if let Some(rest) = path.strip_prefix("cluster.").filter(|_| !own.contains(&"cluster"))
                && !OF_THE_CLUSTER.contains(&root_of(rest))
            {
                return Err((field.name(), unknown(root_of(rest), OF_THE_CLUSTER.into_iter())));
            }
        }
        for field in Field::ALL {
            let Some(source) = field.source(spec) else { continue };
            check_versions(&source).map_err(|problem| (field.name(), problem))?;
            if let Err(error) = self.render(field, Value::UNDEFINED)
                && matches!(error.kind(), ErrorKind::UnknownFilter | ErrorKind::UnknownTest)
            {
                return Err((field.name(), describe(&error)));
            }
        }
        Ok(())
    }

    pub fn variables(&self, field: Field) -> &[String] {
        &self.variables[field as usize]
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.variables.iter().flatten().any(|name| name == variable)
    }

    pub fn asks_about_a_container(&self) -> bool {
        self.variables(Field::When).iter().any(|name| OF_A_CONTAINER.contains(&name.as_str()))
    }

    pub fn render(&self, field: Field, variables: Value) -> Result<String, minijinja::Error> {
        self.environment.get_template(field.name())?.render(variables)
    }
}

fn root_of(path: &str) -> &str {
    path.split_once('.').map_or(path, |(root, _)| root)
}

/// Of minijinja's functions, `namespace` and `debug` give way to a variable or a capture of that name.
fn is_a_function(name: &str) -> bool {
    ["range", "dict"].contains(&name)
}

/// A range that is wrong would show only on a dump that gets that far, and `<` on a version never would.
fn check_versions(source: &str) -> Result<(), String> {
    for call in source.split(" version(").skip(1) {
        if let Some(range) = call.trim_start().strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next())
        {
            version::Range::parse(range)?;
        }
    }
    for name in ["cluster.kubernetes", "cluster.openshift"] {
        let compares =
            |after: &str| ["<", ">", "== '", "== \""].iter().any(|start| after.trim_start().starts_with(start));
        if source.split(name).skip(1).any(compares) {
            return Err(format!("`<`, `>` and `==` compare text; write `{name} is version('<4.8.2')`"));
        }
    }
    Ok(())
}

/// What went wrong and, where the mistake is a common one, what to write.
pub fn describe(error: &minijinja::Error) -> String {
    /// Python's methods, and how a template says the same.
    const METHODS: [(&str, &str); 9] = [
        ("startswith", "x is startingwith('a')"),
        ("endswith", "x is endingwith('a')"),
        ("contains", "'a' in x"),
        ("lower", "x | lower"),
        ("upper", "x | upper"),
        ("strip", "x | trim"),
        ("split", "x | split('a')"),
        ("items", "x | items"),
        ("get", "x['a']"),
    ];
    let text = match error.detail() {
        Some(detail) => format!("{}: {detail}", error.kind()),
        None => error.kind().to_string(),
    };
    let is_meant = |(method, _): &&(&str, &str)| text.to_lowercase().split(' ').any(|word| word == *method);
    match METHODS.iter().find(is_meant) {
        Some((_, spelling)) if error.kind() != ErrorKind::InvalidOperation => format!("{text}; write `{spelling}`"),
        _ => text,
    }
}
