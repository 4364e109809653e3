//! A failing probe against the container's ports, its other probes and its start-up time.

use compact_str::CompactString;

use super::{Seen, listing};
use crate::detect::{Observation, activity};
use crate::model::{Confidence, Event, State, Value};
use crate::snapshot::{Container, Pod, PodState, Snapshot};

const PROBES: [(&str, &str, &str); 3] = [
    ("liveness", "livenessProbe", "Liveness probe"),
    ("startup", "startupProbe", "Startup probe"),
    ("readiness", "readinessProbe", "Readiness probe"),
];

/// The kind of a network probe, and its port.
pub fn target(probe: &Value) -> Option<(&'static str, CompactString)> {
    ["httpGet", "grpc", "tcpSocket"]
        .into_iter()
        .find_map(|action| Some((action, probe.get(action).get("port").scalar()?)))
}

pub fn failing(pod: &Pod, snapshot: &Snapshot, seen: &mut Seen) {
    let (unhealthy, killings) =
        (activity::events(pod, "Unhealthy", snapshot), activity::events(pod, "Killing", snapshot));
    if unhealthy.is_empty() && killings.is_empty() || matches!(pod.state, PodState::Leaving | PodState::Finished) {
        return;
    }
    for (probe, key, opening) in PROBES {
        let phrase = format!("failed {probe} probe");
        let kills = || killings.iter().rev().filter(|event| event.message.contains(&phrase));
        let failures = || unhealthy.iter().rev().filter(|event| event.message.contains(opening));
        if !pod.is_detailed()
            && pod.state == PodState::Failing
            && let Some(event) = kills().next().or(failures().next().filter(|_| probe == "readiness"))
        {
            let observation = Observation::about(pod.id())
                .citing_event(event, snapshot.clock)
                .with("detail", failures().next().map(|failure| detail(failure)));
            seen.push((
                "probe-failing",
                observation.with("probe", probe).with("fault", "other").with("kills", probe != "readiness"),
            ));
        }
        // A dump may leave the probes out. Where it gives them, only a container that has this one can fail it.
        let declared = pod.containers.iter().any(|container| !container.spec.get(key).is_null());
        for container in pod
            .containers
            .iter()
            .filter(|container| container.serves() && (!declared || !container.spec.get(key).is_null()))
        {
            let own = |event: &&&Event| is_about(event, pod, container, key);
            let (kill, failure) = (kills().find(own).copied(), failures().find(own).copied());
            if let Some(observation) = judge(pod, container, (probe, key), kill, failure, snapshot) {
                seen.push(("probe-failing", observation));
            }
        }
    }
}

/// `describe` does not say which container an event is about, but the message may give its name or its port.
fn is_about(event: &Event, pod: &Pod, container: &Container, key: &str) -> bool {
    let names = |container: &Container| match event.reason == "Killing" {
        true => {
            event.message.contains(&format!("Container {} failed", container.name))
                || event.message.contains(&format!("//{}:", container.name))
        }
        false => target(container.spec.get(key)).is_some_and(|(_, port)| event.message.contains(&format!(":{port}"))),
    };
    event
        .container
        .as_deref()
        .map_or_else(|| names(container) || !pod.containers.iter().any(names), |name| name == container.name)
}

fn judge(
    pod: &Pod,
    container: &Container,
    (probe, key): (&str, &str),
    kill: Option<&Event>,
    failure: Option<&Event>,
    snapshot: &Snapshot,
) -> Option<Observation> {
    let clock = snapshot.clock;
    // An application that handles SIGTERM exits with any code, but the kill must be about as recent as the death.
    let death = container.death().filter(|death| death.reason() != Some("OOMKilled") && !death.is_lost());
    let signalled = death.is_some_and(|death| matches!(death.code(), Some(0 | 137 | 143)));
    let recent = |event: &&Event| {
        clock
            .age(event.last)
            .zip(clock.since(death.and_then(|death| death.finished())))
            .is_none_or(|(event, death)| event < death + 180)
    };
    let kill = kill.filter(|kill| death.is_some() && (signalled || recent(kill)));
    let (fault, confidence) =
        failure.map_or(("other", Confidence::High), |failure| fault(pod, container, key, failure, kill.is_some()));
    let unready = container.is("running") && container.ready() == Some(false) && !container.is_crashing(clock);
    let state = match (probe, failure) {
        ("readiness", Some(failure))
            if unready && (pod.state == PodState::Failing || fault != "other" && failure.count >= 3) =>
        {
            State::Active
        }
        ("readiness", _) => return None,
        // Back-off can hold a container that is killed young for longer than it ran.
        _ if kill
            .is_some_and(|kill| kill.count >= 2 && clock.firm && clock.age(kill.last).is_some_and(|age| age < 300)) =>
        {
            State::Active
        }
        _ => kill.and(activity::of_death(pod, container, snapshot))?,
    };
    let mut observation = Observation {
        state: Some(state),
        confidence,
        count: kill.or(failure).map_or(1, |event| event.count),
        ..Observation::about(pod.id())
    }
    .within(container.name);
    observation =
        failure.into_iter().chain(kill).fold(observation, |observation, event| observation.citing_event(event, clock));
    let ports = container.spec.get("ports").items().iter().filter_map(|port| port.get("containerPort").scalar());
    Some(
        observation
            .with("probe", probe)
            .with("fault", fault)
            .with("kills", kill.is_some())
            .with("port", target(container.spec.get(key)).map(|(_, port)| port).as_deref())
            .with("ports", listing(ports))
            .with("seconds", budget(container.spec.get(key)))
            .with("detail", failure.map(detail)),
    )
}

/// Seconds from the container's start to the failure that kills it.
fn budget(probe: &Value) -> i64 {
    let number = |key, default| probe.get(key).int().unwrap_or(default).clamp(0, 1 << 20);
    number("initialDelaySeconds", 0) + number("periodSeconds", 10) * number("failureThreshold", 3)
}

fn is_unanswered(message: &str) -> bool {
    ["connection refused", "failed to connect"].iter().any(|phrase| message.contains(phrase))
}

fn fault(pod: &Pod, container: &Container, key: &str, failure: &Event, kills: bool) -> (&'static str, Confidence) {
    const WRONG_PROTOCOL: [&str; 5] = [
        "malformed HTTP",
        "HTTP response to HTTPS client",
        "not look like a TLS handshake",
        "implement the grpc health",
        "HTTP request to an HTTPS",
    ];
    let (probe, message) = (container.spec.get(key), &failure.message);
    if WRONG_PROTOCOL.iter().any(|phrase| message.contains(phrase)) {
        return ("protocol", Confidence::High);
    }
    let Some((action, port)) = target(probe) else { return ("other", Confidence::High) };
    let others: Vec<_> = PROBES
        .iter()
        .filter(|(_, other, _)| *other != key)
        .filter_map(|(_, other, _)| target(container.spec.get(other)))
        .collect();
    let has_port = |container: &Container| {
        container.spec.get("ports").items().iter().any(|declared| {
            ["containerPort", "name"].iter().any(|key| declared.get(key).scalar().as_ref() == Some(&port))
        })
    };
    // Many containers listen on ports that they do not declare, and then all their probes agree.
    let stray = !container.spec.get("ports").items().is_empty()
        && !pod.containers.iter().any(has_port)
        && others.iter().all(|(_, other)| *other != port);
    let speaks_other = others.iter().any(|(other, same)| *same == port && *other == "httpGet" && action == "grpc");
    let killed_young = container
        .death()
        .and_then(|death| death.ran())
        .is_some_and(|ran| ran <= budget(probe) + probe.get("periodSeconds").int().unwrap_or(10).min(600) + 35);
    match () {
        _ if stray && (is_unanswered(message) || message.contains("invalid syntax")) => ("port", Confidence::Medium),
        _ if speaks_other => ("protocol", Confidence::Medium),
        _ if kills
            && killed_young
            && is_unanswered(message)
            && (key == "startupProbe" || container.spec.get("startupProbe").is_null()) =>
        {
            ("timing", Confidence::Medium)
        }
        _ => ("other", Confidence::High),
    }
}

/// How the probe fails, in a few words.
fn detail(failure: &Event) -> String {
    let said = failure
        .message
        .split_once("probe failed:")
        .or(failure.message.split_once("probe errored"))
        .map_or("", |(_, said)| said.trim());
    match said.split_once("statuscode: ") {
        Some((_, code)) => format!("it answers HTTP {}", crate::parse::lines::split_word(code).0),
        None if is_unanswered(said) => "nothing listens on its port".to_owned(),
        None if ["Timeout", "deadline exceeded", "timed out", "timeout", "did not complete"]
            .iter()
            .any(|phrase| said.contains(phrase)) =>
        {
            "it times out".to_owned()
        }
        None => {
            let line = crate::model::Text::new(said.lines().next_back().unwrap_or("it gives no output"));
            line[..line.floor_char_boundary(100)].to_owned()
        }
    }
}
