//! Where a regex looks: the names in a rule's `in`.

use super::spelling::unknown;

#[derive(Clone, Debug, PartialEq)]
pub enum TextSource {
    /// Each line of these logs.
    Log(Logs),
    /// Each record of any log: a line with its stack trace.
    Record,
    Event,
    Status,
    Condition,
    /// Each value at this dotted path of an object. A key may hold dots itself.
    Field(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Logs {
    All,
    Container,
    Node,
    NodeAlone,
    Previous,
    Current,
}

const NAMES: [(&str, TextSource); 10] = [
    ("log", TextSource::LOG),
    ("log.container", TextSource::Log(Logs::Container)),
    ("log.node", TextSource::Log(Logs::Node)),
    ("log.node.alone", TextSource::Log(Logs::NodeAlone)),
    ("log.previous", TextSource::Log(Logs::Previous)),
    ("log.current", TextSource::Log(Logs::Current)),
    ("record", TextSource::Record),
    ("event", TextSource::Event),
    ("status", TextSource::Status),
    ("condition", TextSource::Condition),
];

impl TextSource {
    pub const LOG: TextSource = TextSource::Log(Logs::All);

    pub fn parse(name: &str) -> Result<TextSource, String> {
        if let Some(path) = name.strip_prefix("object.") {
            return Ok(TextSource::Field(dotted(path)));
        }
        match NAMES.into_iter().find(|(known, _)| *known == name) {
            Some((_, source)) => Ok(source),
            None => Err(unknown(name, NAMES.iter().map(|(known, _)| *known).chain(["object.<path>"]))),
        }
    }

    /// The logs that it reads, by line or by record.
    pub fn logs(&self) -> Option<Logs> {
        match self {
            TextSource::Log(logs) => Some(*logs),
            TextSource::Record => Some(Logs::All),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&str> {
        match self {
            TextSource::Field(path) => Some(path),
            _ => None,
        }
    }
}

/// `a["b.c"][*].d` as `a.b.c.d`. A path goes through every list, and is tried against whole keys, so nothing is lost.
fn dotted(path: &str) -> String {
    let path = path.replace("[*]", "").replace("[]", "").replace("\\.", ".");
    path.replace("[\"", ".").replace("['", ".").replace("\"]", "").replace("']", "")
}

#[test]
fn brackets_hold_a_key_with_dots() {
    assert_eq!(dotted(r#"metadata.annotations["a.b/c"]"#), "metadata.annotations.a.b/c");
    assert_eq!(dotted("spec.containers[*].resources.limits['a.b/gpu']"), "spec.containers.resources.limits.a.b/gpu");
}
