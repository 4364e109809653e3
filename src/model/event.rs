//! An event, from either API group or from kubectl's text.

use compact_str::CompactString;

use super::{Kind, Ref, Source, Stamp, Text, Value};

#[derive(Clone, Debug)]
pub struct Event {
    /// What it is about.
    pub object: Ref,
    pub object_uid: Option<Text>,
    /// `describe` printed it under its object, and picks those events by that object's uid.
    pub is_described: bool,
    pub container: Option<Text>,
    pub warning: bool,
    pub reason: CompactString,
    pub message: String,
    pub count: u64,
    pub first: Option<Stamp>,
    pub last: Option<Stamp>,
    /// The event's own name, which is the same in both API groups.
    pub name: Option<CompactString>,
    pub source: Source,
    /// All its fields, if they were asked for.
    pub body: Option<Box<Value>>,
}

impl Event {
    pub fn from_api(body: &Value, source: Source) -> Event {
        let field = |core, newer| body.get(core).or(body.get(newer));
        let about = field("involvedObject", "regarding");
        let namespace =
            about.get("namespace").str().or(body.at("metadata.namespace").str()).or(body.get("namespace").str());
        let object = match (about.get("kind").str(), about.get("name").scalar()) {
            (Some(kind), Some(name)) => Ref::versioned(about.get("apiVersion").str(), kind, namespace, &name),
            // Insights keeps only the namespace.
            _ => Ref::new(Kind::Namespace, None, namespace.unwrap_or(super::UNNAMED)),
        };
        let first = field("firstTimestamp", "deprecatedFirstTimestamp").time().or_else(|| body.get("eventTime").time());
        let last = body
            .at("series.lastObservedTime")
            .time()
            .or_else(|| field("lastTimestamp", "deprecatedLastTimestamp").time());
        let count = body.at("series.count").int().or(field("count", "deprecatedCount").int());
        Event {
            object,
            object_uid: about.get("uid").str().map(Text::name),
            is_described: false,
            container: about.get("fieldPath").str().and_then(Event::container_in),
            // Kubernetes has two types, but the API takes any, and some controllers write `Error` or `Info`.
            warning: body
                .get("type")
                .str()
                .is_some_and(|kind| ["warning", "error"].iter().any(|bad| kind.eq_ignore_ascii_case(bad))),
            reason: body.get("reason").scalar().unwrap_or_default(),
            message: field("message", "note").str().unwrap_or_default().trim_end().to_owned(),
            count: count.map_or(1, |count| count.max(1).unsigned_abs()),
            first: first.or(last).map(Stamp::At),
            last: last.or(first).map(Stamp::At),
            name: body.at("metadata.name").scalar(),
            body: None,
            source: Source { line: body.line_of(field("message", "note")).unwrap_or(source.line), ..source },
        }
    }

    /// The container in a field path such as `spec.containers{app}`.
    pub fn container_in(field_path: &str) -> Option<Text> {
        Some(Text::name(field_path.strip_prefix("spec.")?.split_once("ontainers{")?.1.split_once('}')?.0))
    }

    /// "Reason: message", as rules and reports see it.
    pub fn text(&self) -> String {
        [&self.reason, ": ", &self.message].concat()
    }
}
