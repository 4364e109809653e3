//! All that the page can look up, as JSON for its script. `script/data.js` names the fields.
//!
//! A row is an array, and a string is its place in one list, because most strings occur in many rows.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};

use foldhash::HashMap;
use serde::Serialize;
use serde_json::ser::Formatter;

use super::blame::Blame;
use super::marks::Mark;
use super::pods::{self, Pods};
use super::{best, key};
use crate::model::{Evidence, Kind, State, Text, Time, plural};
use crate::render::words;
use crate::report::pod_details::{LogEnd, PodDetails};
use crate::report::{ContainerRow, Incident, Moment, MomentType, Report};
use crate::snapshot::{ContainerRole, Health};

/// The most pods. Kubernetes supports 150,000, and a dump also holds some that have ended.
const PODS: usize = 200_000;
/// The most other objects, causes and moments: a few megabytes of each.
const ROWS: usize = 50_000;

/// A place in the list of strings. 0 is the empty string, which stands for none.
type Word = usize;
type Seconds = Option<i64>;
/// A row's kind, namespace and name come first. A pod has no kind.
type Pod<'a> = (Word, Word, Word, Word, Word, &'a [usize], Vec<Container>);
type Container = (Word, Word, Word, Word, Option<bool>, Option<i64>, Seconds, Vec<Exit>, Word, Vec<usize>);
type Exit = (Option<i64>, Word, Seconds, Seconds);
type Object<'a> = (Word, Word, Word, Word, &'a [usize]);
type Cause<'a> = (Word, Word, Word, &'a str, Word, Word, Word, usize, Seconds, Seconds, Word);
type Happening = (Word, Word, Word, i64, Word, Word, Word, Word, Word, usize, Vec<usize>);

#[derive(Serialize)]
struct Packed<'a> {
    strings: Vec<Cow<'a, str>>,
    pods: Vec<Pod<'a>>,
    objects: Vec<Object<'a>>,
    causes: Vec<Cause<'a>>,
    moments: Vec<Happening>,
    details: Vec<Details<'a>>,
}

#[derive(Serialize)]
struct Details<'a> {
    namespace: &'a str,
    name: &'a str,
    events: Vec<Event<'a>>,
    earlier: usize,
    logs: Vec<Log<'a>>,
}

#[derive(Serialize)]
struct Event<'a> {
    time: Seconds,
    text: &'a str,
    note: &'a Option<Text>,
    source: String,
}

#[derive(Serialize)]
struct Log<'a> {
    container: &'a Option<Text>,
    is_previous: bool,
    file: &'a str,
    lines: &'a [Text],
}

pub struct Data<'a> {
    packed: Packed<'a>,
    /// A sentence for each sort of row that was cut short.
    pub left_out: Vec<String>,
    pub lacks_moments: bool,
}

pub fn pack<'a>(report: &'a Report, pods: &Pods<'a>, blame: &'a Blame<'a>) -> Data<'a> {
    let (pod_rows, pod_count) = best(pods::all(report), PODS, |rows| {
        let cause = blame.of_object(key("Pod", &rows[0].namespace, &rows[0].pod)).first().copied();
        let restarts = rows.iter().filter_map(|row| row.restart_count).max().unwrap_or(0);
        (rows.iter().all(pods::is_well), cause.unwrap_or(usize::MAX), Reverse(restarts))
    });
    let objects = report.objects.iter().filter(|row| row.kind != Kind::Pod);
    let objects = objects.map(|row| (row, blame.of_object(key(&row.kind, &row.namespace, &row.name))));
    let (objects, object_count) = best(objects, ROWS, |(row, causes)| {
        (causes.first().copied().unwrap_or(usize::MAX), row.kind != Kind::Node, row.health != Health::Degraded)
    });
    let moments = report.timeline.iter().filter(|it| it.trouble || it.from.is_some() || it.what == MomentType::Trigger);
    let (mut moments, moment_count) =
        best(moments, ROWS, |moment| (blame.of_moment(moment).unwrap_or(usize::MAX), Reverse(moment.time)));
    moments.sort_by_key(|moment| moment.time);

    let mut packer = Packer { report, blame, places: HashMap::default(), strings: Vec::new() };
    packer.word("");
    let packed = Packed {
        pods: pod_rows.into_iter().map(|rows| packer.pod(rows)).collect(),
        objects: (objects.into_iter())
            .map(|(row, causes)| {
                let (kind, namespace, name) = packer.name(&row.kind, &row.namespace, &row.name);
                (kind, namespace, name, packer.word(health(row.health)), causes)
            })
            .collect(),
        causes: report.incidents.iter().take(ROWS).map(|incident| packer.cause(incident)).collect(),
        moments: moments.into_iter().map(|moment| packer.moment(moment, pods)).collect(),
        details: report.pod_details.iter().map(|pod| details(pod, report)).collect(),
        strings: packer.strings,
    };
    let left_out = [
        left_out(pod_count, PODS, "pod", "containers.csv"),
        left_out(object_count, ROWS, "other object", "objects.csv"),
        left_out(report.incidents.len(), ROWS, "cause", "incidents.csv"),
        left_out(moment_count, ROWS, "moment", "timeline.csv"),
    ];
    Data { packed, left_out: left_out.into_iter().flatten().collect(), lacks_moments: moment_count > ROWS }
}

impl Data<'_> {
    /// Writes JSON that is safe inside a script element.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        self.packed.serialize(&mut serde_json::Serializer::with_formatter(&mut out, WithinScript))?;
        out.flush()
    }
}

/// Only `<` can end a script element or open a comment in it, and in JSON it occurs only within strings.
struct WithinScript;

impl Formatter for WithinScript {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        for (position, part) in fragment.split('<').enumerate() {
            if position > 0 {
                out.write_all(b"\\u003c")?;
            }
            out.write_all(part.as_bytes())?;
        }
        Ok(())
    }
}

fn left_out(count: usize, most: usize, noun: &str, file: &str) -> Option<String> {
    (count > most).then(|| {
        format!("The search covers the {most} of {} that matter most. All are in {file}.", plural(count, noun))
    })
}

struct Packer<'a> {
    report: &'a Report,
    blame: &'a Blame<'a>,
    places: HashMap<Cow<'a, str>, Word>,
    strings: Vec<Cow<'a, str>>,
}

impl<'a> Packer<'a> {
    fn word(&mut self, text: impl Into<Cow<'a, str>>) -> Word {
        *self.places.entry(text.into()).or_insert_with_key(|text| {
            self.strings.push(text.clone());
            self.strings.len() - 1
        })
    }

    fn maybe(&mut self, text: &'a Option<Text>) -> Word {
        text.as_deref().map_or(0, |text| self.word(text))
    }

    fn name(&mut self, kind: &'a str, namespace: &'a Option<Text>, name: &'a str) -> (Word, Word, Word) {
        (self.word(kind), self.maybe(namespace), self.word(name))
    }

    fn pod(&mut self, rows: &'a [ContainerRow]) -> Pod<'a> {
        let first = &rows[0];
        (
            self.maybe(&first.namespace),
            self.word(&*first.pod),
            self.maybe(&first.node),
            self.maybe(&first.workload),
            self.maybe(&first.pod_status),
            self.blame.of_object(key("Pod", &first.namespace, &first.pod)),
            rows.iter().map(|row| self.container(row, rows.len() == 1)).collect(),
        )
    }

    fn container(&mut self, row: &'a ContainerRow, is_alone: bool) -> Container {
        let mut exits = Vec::with_capacity(row.exit_code.iter().chain(&row.last_exit_code).count());
        if row.exit_code.is_some() {
            exits.push((row.exit_code, self.maybe(&row.reason), seconds(row.started_at), seconds(row.finished_at)));
        }
        if row.last_exit_code.is_some() {
            let reason = self.maybe(&row.last_reason);
            exits.push((row.last_exit_code, reason, seconds(row.last_started_at), seconds(row.last_finished_at)));
        }
        // A reason says more than its state. A pod known only from a table has neither.
        let state = row.reason.as_deref().or(row.state.as_deref()).or(row.pod_status.as_deref());
        (
            self.maybe(&row.container),
            self.word(role(row.role)),
            self.maybe(&row.image),
            self.word(state.unwrap_or_default()),
            row.ready,
            row.restart_count,
            seconds(row.started_at),
            exits,
            self.maybe(&row.exit_meaning),
            self.blame.of_container(row, is_alone),
        )
    }

    fn cause(&mut self, incident: &'a Incident) -> Cause<'a> {
        let (kind, namespace, name) =
            self.name(&incident.subject.kind, &incident.subject.namespace, &incident.subject.name);
        (
            kind,
            namespace,
            name,
            &incident.fingerprint,
            self.word(&*incident.title),
            self.word(incident.severity.name()),
            self.word(if incident.state == State::Active { "active" } else { "recovered" }),
            incident.pods(),
            seconds(incident.first_seen),
            seconds(incident.last_seen),
            self.word(&*incident.rule),
        )
    }

    fn moment(&mut self, moment: &'a Moment, pods: &Pods<'a>) -> Happening {
        let (kind, namespace, name) = self.name(&moment.kind, &moment.namespace, &moment.name);
        let (node, owner) = pods.lanes_of(moment, self.blame);
        (
            kind,
            namespace,
            name,
            moment.time.seconds(),
            self.word(Mark::of(moment).map_or("transition", Mark::name)),
            self.word(&*moment.summary),
            self.word(node.unwrap_or_default()),
            owner.map_or(0, |(kind, _, name)| self.word([kind, "/", name].concat())),
            self.word(words::short_path(&moment.file, self.report)),
            moment.line,
            self.blame.of_moment(moment).into_iter().collect(),
        )
    }
}

fn details<'a>(of: &'a PodDetails, report: &Report) -> Details<'a> {
    let event = |event: &'a Evidence| Event {
        time: seconds(event.time),
        text: &event.text,
        note: &event.note,
        source: format!("{}:{}", words::short_path(&event.file, report), event.line),
    };
    let log = |log: &'a LogEnd| Log {
        container: &log.container,
        is_previous: log.is_previous,
        file: words::short_path(&log.file, report),
        lines: &log.lines,
    };
    Details {
        namespace: of.pod.namespace.as_deref().unwrap_or_default(),
        name: &of.pod.name,
        events: of.events.iter().map(event).collect(),
        earlier: of.earlier_events,
        logs: of.logs.iter().map(log).collect(),
    }
}

fn seconds(time: Option<Time>) -> Seconds {
    time.map(Time::seconds)
}

/// An ordinary container's role goes without saying.
fn role(role: Option<ContainerRole>) -> &'static str {
    match role {
        Some(ContainerRole::Init) => "init",
        Some(ContainerRole::Sidecar) => "sidecar",
        Some(ContainerRole::Ephemeral) => "ephemeral",
        Some(ContainerRole::App) | None => "",
    }
}

fn health(health: Health) -> &'static str {
    match health {
        Health::Healthy => "healthy",
        Health::Progressing => "progressing",
        Health::Degraded => "degraded",
        Health::Suspended => "suspended",
        Health::Unknown => "unknown",
    }
}
