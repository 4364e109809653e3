//! Everything that a dump says about one object.

use std::io::{self, Write};

use bstr::ByteSlice;

use crate::Error;
use crate::model::redact::Place;
use crate::model::{Kind, Ref, Run, Text, Value, format_age};
use crate::parse::log_line;
use crate::render::terminal::{self, BOLD, DIM, RESET, Screen};
use crate::render::words;
use crate::report::Report;
use crate::scan::Window;
use crate::snapshot::Snapshot;

/// Lines shown of each log.
const TAIL: usize = 15;

/// The one object that `KIND/NAME` or `KIND/NAMESPACE/NAME` stands for.
pub fn find(wanted: &str, namespaces: &[String], snapshot: &Snapshot) -> Result<Ref, Error> {
    let (kind, name) = wanted.split_once('/').unwrap_or(("pod", wanted));
    let (namespace, name) = name.split_once('/').map_or((None, name), |(namespace, name)| (Some(namespace), name));
    let known = Kind::by_word(kind).map_or(kind, Kind::as_str);
    let cluster = snapshot.cluster;
    let all = cluster
        .objects
        .iter()
        .map(|object| &object.id)
        .chain(cluster.events.iter().map(|event| &event.object))
        .chain(snapshot.logs.iter().map(|log| &log.subject));
    let within = |id: &Ref| {
        id.namespace().is_none_or(|own| {
            namespace.is_none_or(|wanted| wanted == own)
                && (namespaces.is_empty() || namespaces.iter().any(|wanted| wanted == own))
        })
    };
    let mut of_kind: Vec<&Ref> = all.filter(|id| id.kind.eq_ignore_ascii_case(known) && within(id)).collect();
    of_kind.sort();
    of_kind.dedup();
    let exact = of_kind.iter().any(|id| id.name == name);
    of_kind.retain(|id| if exact { id.name == name } else { id.name.starts_with(name) });
    if of_kind.iter().any(|id| id.is(Kind::named(known))) {
        of_kind.retain(|id| id.is(Kind::named(known)));
    }
    match of_kind[..] {
        [id] => Ok(id.clone()),
        [] => Err(Error::Usage(format!(
            "the input holds no {known} named {name}; `-o csv --table objects` lists what it does hold"
        ))),
        _ => {
            let names: String = of_kind.iter().take(10).map(|id| format!("\n  {id}")).collect();
            Err(Error::Usage(format!("{wanted} could be any of these; give the whole name, or -n:{names}")))
        }
    }
}

pub fn write(
    id: &Ref,
    snapshot: &Snapshot,
    report: &Report,
    window: Window,
    screen: Screen,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (object, pod) = (snapshot.get(id), snapshot.pod(id));
    let health = serde_json::to_value(snapshot.health(id))?;
    let facts = [
        health.as_str().map(Text::new),
        pod.and_then(|pod| pod.status.as_deref()).map(Text::new),
        pod.and_then(|pod| pod.node).map(|node| Text::name(&format!("on {node}"))),
        pod.and_then(|pod| pod.workload.as_ref()).map(|workload| Text::name(&format!("of {workload}"))),
        object.map(|object| {
            Text::name(&format!("{}:{}", words::short_path(&object.source.file.path, report), object.source.line))
        }),
    ];
    writeln!(out, "{BOLD}{id}{RESET}\n{}", facts.iter().flatten().map(Text::as_str).collect::<Vec<_>>().join(" · "))?;
    let mut section = |title: &str, lines: Vec<String>| {
        if lines.is_empty() { Ok(()) } else { writeln!(out, "\n{BOLD}{title}{RESET}\n{}", lines.join("\n").trim_end()) }
    };
    // These lines come from the snapshot and not from the report, so the values of Secrets are still in them.
    let secrets = report.identifiers.secret_masker();
    let masked = |text: &str| secrets.text(&Text::new(text));
    let row = |label: &str, text: &str| screen.paragraph((&format!("  {label}  "), DIM), (&masked(text), ""), 4);
    let when = |time: Option<crate::Time>| time.map_or("-".to_owned(), |time| time.to_string());
    let incidents =
        report.incidents.iter().filter(|incident| incident.subject == *id || incident.affected.contains(id));
    section("Incidents", incidents.take(5).flat_map(|incident| terminal::in_full(incident, report, screen)).collect())?;
    let mut containers = Vec::new();
    for container in pod.iter().flat_map(|pod| &pod.containers) {
        let state = container.state().map_or("no status", |(state, _)| state);
        let parts = [
            Some(state.to_owned()),
            container.reason().map(String::from),
            container.restarts().map(|count| format!("restarts: {count}")),
            container.image().map(String::from),
        ];
        containers
            .extend(row(&Text::name(container.name), &parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")));
        for exit in container.exit().into_iter().chain(container.last_exit()) {
            containers.extend(row(
                &format!("  {}", when(exit.finished())),
                &format!("{}: {}", exit.describe(), exit.meaning().unwrap_or_default()),
            ));
        }
    }
    section("Containers", containers)?;
    section(
        "Conditions",
        object
            .iter()
            .flat_map(|object| object.conditions())
            .flat_map(|condition| row(&when(condition.changed()), &condition.to_string()))
            .collect(),
    )?;
    let status = object.filter(|_| pod.is_none()).map_or(&[][..], |object| object.status().entries());
    let scalars = status.iter().filter(|(_, value)| value.scalar().is_some());
    section(
        "Status",
        scalars
            .flat_map(|(key, value)| {
                row(&Text::new(key), &Place::default().member(key, &Value::Null).show(value).to_string())
            })
            .collect(),
    )?;
    let mut events: Vec<_> =
        snapshot.events_of(id).iter().filter(|event| window.holds(snapshot.clock.time(event.last))).collect();
    events.sort_by_key(|event| std::cmp::Reverse(snapshot.clock.age(event.last)));
    let event_rows = events[events.len().saturating_sub(30)..].iter().flat_map(|event| {
        let time = snapshot
            .clock
            .time(event.last)
            .map(|time| time.to_string())
            .or(snapshot.clock.age(event.last).map(|age| format!("{:>4} ago", format_age(age))));
        row(time.as_deref().unwrap_or("-"), &format!("{} (x{})", event.text(), event.count))
    });
    section("Events", event_rows.collect())?;
    let findings = report.findings.iter().filter(|finding| finding.subject == *id);
    section(
        "Findings",
        findings
            .take(30)
            .flat_map(|finding| row(&finding.rule, &format!("{} (x{})", finding.title, finding.count)))
            .collect(),
    )?;
    let logs = snapshot.logs_of(id);
    for log in logs.iter().filter(|log| {
        log.run == Run::Previous
            || log.run == Run::Current
                && !logs.iter().any(|other| other.container == log.container && other.run == Run::Previous)
    }) {
        let mut lines: Vec<String> = log
            .log
            .tail()
            .take(TAIL)
            .map(|(number, line)| {
                format!("{DIM}{number:>6}{RESET}  {}", masked(&log_line::message(line.as_bytes()).to_str_lossy()))
            })
            .collect();
        lines.reverse();
        section(&format!("End of {}", Text::name(words::short_path(&log.log.file.path, report))), lines)?;
    }
    Ok(())
}
