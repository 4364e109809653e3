//! Turns text in any form into objects, events and logs.

mod api;
mod crictl;
mod kubectl;
pub mod lines;
mod logs;
mod sections;
mod segment;
mod transcript;
mod usage;

use std::hash::BuildHasher;
use std::io;
use std::sync::Arc;

pub use patch::{PATCH_NOTE, Side};
pub use segment::{LARGEST_PASTE, can_end_here, may_hold_more_than_a_log, strip_colours};
pub use shape::{CELLS, Shape, VERBATIM, WHOLE};
pub use transcript::Transcript;

use crate::layout::{self, Place, Row};
use crate::model::{
    Event, File, Form, Gap, GapKind, Kind, Kinds, Limits, Listing, LogOwner, Object, Ref, SecretValue, Source, Text,
    UNNAMED, Unit, Usage, Value, Voice,
};
use api::fragment;
pub use api::health_files;
use api::json;
pub use api::long_list::first_items;
use api::patch;
use api::reindent;
use api::schema;
use api::shape;
pub use api::yaml;
use command::Command;
use kubectl::command;
use kubectl::describe;
use kubectl::events;
pub use kubectl::kubectl_error;
use kubectl::locate;
use kubectl::table;
use kubectl_error::{Cause, KubectlError};
pub use logs::log_line;
pub use logs::record;
use logs::systemctl;

pub struct Context<'a> {
    pub file: &'a Arc<File>,
    pub place: &'a Place,
    pub shape: &'a Shape,
    /// An object's kind is known only once it is read. So where some kinds are wanted verbatim, `shape` keeps everything,
    /// and objects of any other kind are cut down to this shape afterwards.
    pub verbatim: Option<(&'a Kinds, &'a Shape)>,
    pub limits: &'a Limits,
    /// Which side of a unified diff to read.
    pub side: Side,
    /// The file could not be read beyond this text.
    pub is_cut_short: bool,
}

impl Context<'_> {
    fn expects_objects(&self) -> bool {
        matches!(self.place.row, Row::List | Row::Objects(_))
    }
}

#[derive(Default)]
pub struct Parsed {
    pub objects: Vec<Object>,
    pub events: Vec<Event>,
    pub listings: Vec<Listing>,
    pub units: Vec<Unit>,
    pub usage: Vec<Usage>,
    pub secret_values: Vec<SecretValue>,
    pub gaps: Vec<Gap>,
    pub errors: Vec<KubectlError>,
    /// There was a table or a list, though perhaps an empty one or one of a kind that we do not know.
    pub recognised: bool,
    /// What a reader should know about how the text was understood.
    pub notes: Vec<Text>,
    /// Text that is no object, to be scanned as a log.
    pub loose: Vec<Loose>,
}

pub struct Loose {
    /// Whose it is, if a command said.
    pub owner: Option<LogOwner>,
    pub voice: Voice,
    pub line: usize,
    pub text: String,
    /// `line`, plus the line breaks of the text.
    pub end_line: usize,
}

/// How much had been found at some point.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    objects: usize,
    gaps: usize,
    others: usize,
}

impl Parsed {
    /// How many things the text has given so far, losses included.
    fn mark(&self) -> Mark {
        let others = self.events.len() + self.listings.len() + self.units.len() + self.usage.len();
        Mark { objects: self.objects.len(), gaps: self.gaps.len(), others }
    }

    /// Whether more has been found since than manifests, which only say what someone wants.
    fn tells_state_since(&self, mark: Mark) -> bool {
        let tells_state = |object: &Object| {
            matches!(object.form, Form::Table | Form::Describe) || !object.status().entries().is_empty()
        };
        self.mark().others > mark.others || self.objects[mark.objects..].iter().any(tells_state)
    }

    fn go_back_to(&mut self, mark: Mark) {
        self.objects.truncate(mark.objects);
        self.gaps.truncate(mark.gaps);
    }

    pub fn append(&mut self, other: Parsed) {
        fn join<T>(own: &mut Vec<T>, mut other: Vec<T>) {
            if own.is_empty() { *own = other } else { own.append(&mut other) }
        }
        join(&mut self.objects, other.objects);
        join(&mut self.events, other.events);
        join(&mut self.listings, other.listings);
        join(&mut self.units, other.units);
        join(&mut self.usage, other.usage);
        join(&mut self.secret_values, other.secret_values);
        join(&mut self.gaps, other.gaps);
        join(&mut self.errors, other.errors);
        self.recognised |= other.recognised;
        join(&mut self.notes, other.notes);
        join(&mut self.loose, other.loose);
    }
}

/// Reads everything in `text`, which starts at this line of its file, and moves the transcript on to its end.
pub fn parse(text: &str, line: usize, context: &Context, transcript: &mut Transcript) -> Parsed {
    let mut reader = Reader::new(context, std::mem::take(transcript), None);
    segment::read(&mut reader, text, line);
    *transcript = reader.transcript;
    reader.parsed
}

/// Collects what the parsers find, and fills in what the text leaves to its surroundings.
struct Reader<'a> {
    context: &'a Context<'a>,
    transcript: Transcript,
    /// The time stamps that were taken off the lines in hand.
    stamps: segment::Stamps,
    /// The text in hand has fences or commands.
    is_a_ticket: bool,
    /// It is short enough to have a sentence on any line.
    is_typed: bool,
    /// What a tool last put before the lines of kubectl's output.
    prefix: Option<String>,
    list_kind: Option<Text>,
    /// How much text has been set down as loose.
    loose_bytes: usize,
    parsed: Parsed,
}

impl<'a> Reader<'a> {
    fn new(context: &'a Context<'a>, transcript: Transcript, list_kind: Option<Text>) -> Reader<'a> {
        Reader {
            context,
            transcript,
            stamps: Default::default(),
            is_a_ticket: false,
            is_typed: false,
            prefix: None,
            list_kind,
            loose_bytes: 0,
            parsed: Parsed::default(),
        }
    }

    /// A reader for some items of a list.
    fn fork(&self, kind: Option<&str>) -> Reader<'a> {
        let mut transcript = self.transcript.clone();
        transcript.kinds_read_ahead.clear();
        Reader::new(self.context, transcript, kind.map(Text::name))
    }

    fn command(&self) -> &Command {
        &self.transcript.command
    }

    /// `Pod` for a `PodList`.
    fn item_kind(list: &Value) -> Option<&str> {
        list.get("kind").str()?.strip_suffix("List").filter(|kind| !kind.is_empty())
    }

    fn source(&self, line: usize) -> Source {
        Source { file: self.context.file.clone(), line }
    }

    fn namespace(&self) -> Option<&str> {
        self.command().namespace.as_deref().or(self.context.place.owner.namespace.as_deref())
    }

    /// Someone who shows a table with one failing pod, and then a pod's events or state, shows that pod's.
    fn only_failing_row(&self) -> Option<&Ref> {
        let is_failing = |row: &&Object| {
            let printed = row.printed();
            let is_ready =
                printed.get("status").str() == Some("Running") && printed.get("ready") == printed.get("containers");
            row.form == Form::Table
                && row.id.kind == Kind::Pod
                && !is_ready
                && printed.get("status").str() != Some("Completed")
        };
        let mut failing = self.parsed.objects.iter().filter(|_| self.is_typed).filter(is_failing).map(|row| &row.id);
        let first = failing.next()?;
        failing.all(|other| other == first).then_some(first)
    }

    fn gap(&mut self, kind: GapKind, reason: impl Into<Text>) {
        self.parsed.gaps.push(Gap::new(kind, &self.context.file.path, reason));
    }

    fn failed(&mut self, line: usize, error: &io::Error) {
        let kind = Gap::from_io("", error).kind;
        self.gap(kind, format!("the object at line {line} was not read: {error}"));
    }

    fn note(&mut self, note: String) {
        self.parsed.notes.push(format!("{}: {note}", self.context.file.name()).into());
    }

    fn loose(&mut self, text: &str, line: usize, voice: Voice) {
        self.loose_bytes += text.len();
        let restored = (!self.stamps.is_empty()).then(|| self.stamps.restore(text, line));
        let text = restored.as_deref().unwrap_or(text);
        let owner = if voice == Voice::Program {
            self.transcript.pass_log()
        } else {
            self.transcript.set_apart = true;
            None
        };
        let end_line = line + lines::count_lines(text);
        match self.parsed.loose.last_mut() {
            Some(last) if last.owner.as_ref() == owner && last.voice == voice && line == last.end_line => {
                last.text.push_str(text);
                last.end_line = end_line;
            }
            _ => self.parsed.loose.push(Loose { owner: owner.cloned(), voice, line, text: text.to_owned(), end_line }),
        }
    }

    /// Takes in the parts of a list. One that was read to its end with no loss shows what is absent.
    fn list(&mut self, kind: Option<&str>, parts: Vec<Reader>, ended: bool, line: usize) {
        let mut kinds: Vec<Kind> = kind.or(self.context.place.kind).map(Kind::named).into_iter().collect();
        self.parsed.recognised |= ended;
        let whole = ended && parts.iter().all(|part| part.parsed.gaps.is_empty());
        for kind in std::mem::take(&mut self.transcript.kinds_read_ahead) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        for part in parts {
            part.parsed.note_kinds(&mut kinds);
            self.parsed.append(part.parsed);
        }
        kinds.into_iter().filter(|_| whole).for_each(|kind| self.listed(kind, line));
    }

    fn listed(&mut self, kind: Kind, line: usize) {
        if !self.command().narrowed {
            let (namespace, whole) = (self.namespace().map(Text::new), self.context.place.row == Row::List);
            let asked = self.command().gets.then(|| self.command().context.as_deref().map(Into::into));
            self.parsed.listings.push(Listing { kind, namespace, whole, asked, source: self.source(line) });
        }
    }

    fn documents(&mut self, mut list: Value, line: usize) {
        for item in list.items_mut() {
            self.document(std::mem::take(item), line);
        }
    }

    /// A value from YAML or JSON: an object, a list, or an entry of a watch stream.
    fn document(&mut self, mut body: Value, line: usize) {
        if ["Items", "ObjectMeta", "Spec"].iter().any(|key| !body.get(key).is_null()) {
            return self.gap(
                GapKind::Refused,
                "dumps with Go field names, as kubectl wrote them from 2017 to 2019, are not supported",
            );
        }
        if body.get("kind").str() == Some("Status") {
            return self.refusal(&body);
        }
        if let Some(inner) = body.get_mut("object").filter(|inner| !inner.get("metadata").is_null()) {
            let inner = std::mem::take(inner);
            self.document(inner, line);
            if let Some(object) = self.parsed.objects.last_mut().filter(|_| body.get("type").str() == Some("DELETED")) {
                object.body.fill_from(&project(&serde_json::json!({"printed": {"gone": true}}), &WHOLE));
            }
            return;
        }
        let is_list = body.get("kind").str().is_none_or(|kind| kind.ends_with("List"));
        if matches!(body, Value::List(_))
            || is_list && (body.get("kind").str().is_some() || !body.get("items").is_null())
        {
            let items = body.get_mut("items").map(std::mem::take);
            let mut part = self.fork(Reader::item_kind(&body));
            part.documents(items.unwrap_or(body), line);
            return self.list(part.list_kind.clone().as_deref(), vec![part], true, line);
        }
        if fragment::is_a_condition(&body) {
            return fragment::read(self, &body, "", line);
        }
        let metadata = body.get("metadata");
        let live =
            ["uid", "creationTimestamp", "resourceVersion"].iter().any(|key| metadata.get(key).scalar().is_some())
                || body.get("status").entries().iter().any(|(_, value)| *value != Value::Map(Arc::default()));
        self.object(None, body, if live { Form::Api } else { Form::Manifest }, line);
    }

    /// The API answers a request that failed with a `Status`. Within a log, the request was the program's own.
    fn refusal(&mut self, status: &Value) {
        let Some(said) = status.first_of(&["message", "reason"]).str() else { return };
        if self.transcript.is_within_a_log() {
            return;
        }
        let cause =
            if status.get("reason").str() == Some("NotFound") { Cause::NotFound } else { Cause::of_message(said) };
        self.parsed.errors.push(KubectlError { cause, of_objects: self.command().gets, text: said.into() });
    }

    /// An object that one of our parsers built from this text, in the API's shape.
    fn built(&mut self, kind: Option<&str>, body: &serde_json::Value, form: Form, text: &str, line: usize) {
        let mut body = project(body, self.context.shape);
        if !text.is_empty() {
            locate::assign_lines(&mut body, text, line);
        }
        self.object(kind, body, form, line);
    }

    fn object(&mut self, kind: Option<&str>, mut body: Value, form: Form, line: usize) {
        let metadata = body.get("metadata");
        let by_file = || layout::kind_in(self.context.file.path.as_str()).filter(|_| !metadata.get("name").is_null());
        let given = kind.or(body.get("kind").str()).or(self.list_kind.as_deref()).or(self.context.place.kind);
        let Some(kind) = given.or_else(|| fragment::kind_by_fields(&body)).or_else(by_file) else { return };
        let respelled = || Kind::by_word(kind).map(Kind::as_str).filter(|name| name.eq_ignore_ascii_case(kind));
        let kind = if kind.starts_with(char::is_uppercase) && kind.ends_with(char::is_lowercase) {
            kind
        } else {
            respelled().unwrap_or(kind)
        };
        if kind == "Event" {
            let audit = body.get("apiVersion").str().is_some_and(|version| version.starts_with("audit."));
            if !audit {
                let mut event = Event::from_api(&body, self.source(line));
                if self.context.verbatim.is_some_and(|(kinds, _)| kinds.known.contains(&Kind::Event)) {
                    event.body = Some(Box::new(body));
                }
                self.parsed.events.push(event);
            }
            return;
        }
        if kind == "NodeMetrics" || kind == "PodMetrics" {
            return usage::metrics::read(self, &body, line);
        }
        // Configuration files have a kind too, but neither a name nor a status.
        let name = metadata.get("name").scalar();
        if name.is_none() && form == Form::Manifest {
            return;
        }
        let in_table = || self.only_failing_row().filter(|_| kind == "Pod").map(|id| id.name.as_str());
        let name = name.as_deref().or(self.command().name.as_deref()).or_else(in_table).unwrap_or(UNNAMED);
        let namespace = metadata.get("namespace").scalar();
        let namespace = namespace
            .as_deref()
            .or(self.command().namespace.as_deref())
            .or(self.namespace().filter(|_| form != Form::Api));
        let id = Ref::versioned(body.get("apiVersion").str(), kind, namespace, name);
        let mut shape = self.context.shape;
        if let Some((_, narrower)) = self.context.verbatim.filter(|(kinds, _)| !kinds.holds(&id)) {
            (shape, body) = (narrower, narrower.narrow(&body));
        }
        if id.kind == Kind::Secret {
            api::certificate::note_expiry(&mut body);
            take_secret_values(&mut body, &mut self.parsed.secret_values);
        }
        if id.kind == Kind::ConfigMap && !shape.has_all_data {
            keep_starts_of_files(&mut body);
        }
        if let Some(context) = &self.command().context {
            body.fill_from(&project(&serde_json::json!({"printed": {"context": context}}), &WHOLE));
        }
        if id.kind == Kind::Pod {
            body.share_parts();
        }
        self.parsed.objects.push(Object { id, form, source: self.source(line), body });
    }
}

pub fn project(body: &serde_json::Value, shape: &Shape) -> Value {
    shape.read(body, shape::Origin::default(), usize::MAX).unwrap_or_default()
}

/// A few certificate bundles and dashboards are most of a cluster's ConfigMaps. An address is never that far into a file.
fn keep_starts_of_files(config_map: &mut Value) {
    const KEPT: usize = 16 << 10;
    let Some(data) = config_map.get_mut("data") else { return };
    for (_, value) in data.entries_mut() {
        if let Value::Str(text) = value
            && text.len() > KEPT
        {
            *text = text[..text.floor_char_boundary(KEPT)].into();
        }
    }
}

/// Leaves a digest in place of each value of a Secret: enough to tell that one changed.
fn take_secret_values(body: &mut Value, values: &mut Vec<SecretValue>) {
    for field in ["data", "stringData"] {
        let Some(data) = body.get_mut(field) else { continue };
        for (key, value) in data.entries_mut() {
            let text = match std::mem::take(value) {
                Value::Str(text) if text != "null" => text,
                other => other.scalar().unwrap_or_default(),
            };
            *value = Value::Int(foldhash::quality::FixedState::default().hash_one(&text).cast_signed());
            values.push(SecretValue { key: key.clone(), text, encoded: field == "data" });
        }
    }
}
