//! Why each container died: its last state joined to its log and the pod's conditions.

use super::Seen;
use crate::detect::ending::Ending;
use crate::detect::{Observation, activity};
use crate::model::{Evidence, Run, State, Text, format_age};
use crate::snapshot::{Container, Pod, PodState, Snapshot};

/// The ending of the log of a container's last run or, if it has not died, its present one.
pub fn ending<'a>(pod: &Pod, container: Option<&Container>, snapshot: &'a Snapshot) -> Option<Ending<'a>> {
    let logs = snapshot
        .logs_of(pod.id())
        .iter()
        .filter(|log| log.container.as_ref().zip(container).is_none_or(|(name, container)| *name == container.name));
    let restarted = container.is_some_and(|container| {
        container.is("running") && container.death().is_some() && container.is_crashing(snapshot.clock)
            || container.ready() == Some(true)
    });
    let order: &[Run] = match container {
        Some(container) if container.exit().is_some() => &[Run::Current],
        _ if restarted => &[Run::Previous],
        Some(container) if container.is("running") => &[Run::Current],
        _ => &[Run::Previous, Run::Current],
    };
    order.iter().find_map(|run| logs.clone().find(|log| log.run == *run)).map(|log| Ending::of(log.log))
}

/// Adds a log's last words and repeated errors to an observation, and returns the words, shortened for a title.
pub fn quote_ending(ending: &Ending, observation: &mut Observation, snapshot: &Snapshot) -> Option<String> {
    let words = ending.quote_last_words(snapshot.clock);
    let short = words.as_ref().map(|words| gist(&words.text));
    let quoted: Vec<Evidence> = words
        .or_else(|| ending.quote_last_line(snapshot.clock))
        .into_iter()
        .chain(ending.repeated_errors(snapshot.clock))
        .collect();
    let at = if short.is_some() { 0 } else { observation.evidence.len() };
    observation.evidence.splice(at..at, quoted);
    short
}

/// A log line without its header.
fn gist(line: &str) -> String {
    let field = |key: &str| {
        line.split_once(key).and_then(|(_, rest)| rest.replace("\\\"", "'").split('"').next().map(str::to_owned))
    };
    let fields: Vec<String> = ["msg=\"", "\"msg\":\"", "\"message\":\"", " error=\"", " err=\"", "\"error\":\""]
        .into_iter()
        .filter_map(field)
        .collect();
    let after_klog = line.split_once("] ").filter(|(header, _)| header.contains(".go:")).map(|(_, rest)| rest);
    let undated = line.trim_start_matches(|letter: char| letter.is_ascii_digit() || " -/:.,TZ+".contains(letter));
    let plain = if line.starts_with(|first: char| first.is_ascii_digit()) && line.len() - undated.len() >= 19 {
        undated
    } else {
        line
    };
    let text = after_klog
        .map(str::to_owned)
        .or((line.contains("msg") && !fields.is_empty()).then(|| fields.join(": ")))
        .unwrap_or_else(|| plain.trim().to_owned());
    if text.len() > 160 { format!("{}…", &text[..text.floor_char_boundary(159)]) } else { text }
}

pub fn died(pod: &Pod, snapshot: &Snapshot, seen: &mut Seen) {
    for container in &pod.containers {
        let Some((death, state)) = container.death().zip(activity::of_death(pod, container, snapshot)) else {
            continue;
        };
        let restarts = container.restarts().unwrap_or(0);
        // A container that died in passing, while its pod was evicted, has no story of its own.
        if death.reason() == Some("ContainerStatusUnknown") && state == State::Recovered
            || pod.has_failed() && pod.object.status().get("reason").str().is_some()
        {
            continue;
        }
        let meaning = death.meaning();
        let said = death.message().map(|message| format!(": {message}")).unwrap_or_default();
        let counted = container.restarts().map(|count| format!(", restart count {count}")).unwrap_or_default();
        let text = format!("container {} {}{counted}{said}", container.name, death.describe());
        let mut observation = Observation {
            state: Some(state),
            count: restarts.max(1).unsigned_abs(),
            age: snapshot.clock.since(death.finished()),
            ..Observation::about(pod.id())
        }
        .within(container.name)
        .citing(pod.object, death.telling_field(), death.finished(), text);
        let unready = pod.object.condition("Ready").filter(|ready| ready.is_false() && state == State::Active);
        observation.seen(unready.and_then(|ready| ready.changed()), None);
        let logged = ending(pod, Some(container), snapshot)
            .filter(|_| !death.is_lost())
            .and_then(|ending| quote_ending(&ending, &mut observation, snapshot));
        let last_words = logged.or_else(|| {
            death.message()?.lines().rfind(|line| !line.trim().is_empty()).map(|line| gist(&Text::new(line)))
        });
        if death.reason() == Some("OOMKilled") || !death.failed() {
            // The exit itself is the cause, and the log is only what went before.
            observation.evidence.sort_by_key(|evidence| evidence.quoted);
        }
        let disruption = pod
            .object
            .condition("DisruptionTarget")
            .filter(|condition| condition.is_true())
            .and_then(|condition| condition.reason());
        let observation = observation
            .with("code", death.code())
            .with("why", death.reason())
            .with("meaning", meaning)
            .with("restarts", restarts)
            .with("period", pod.age.filter(|age| *age > 0).map(format_age))
            .with("active", state == State::Active)
            .with("memory_limit", container.spec.at("resources.limits.memory").scalar().as_deref())
            .with("last_words", last_words)
            .with("disruption", disruption);
        seen.push(("container-died", observation));
    }
    if !pod.is_detailed() && pod.state == PodState::Failing && pod.plain_status() == "OOMKilled" {
        let observation =
            Observation::about(pod.id()).citing(pod.object, pod.object.status(), None, "STATUS is OOMKilled");
        seen.push(("container-died", observation.with("why", "OOMKilled").with("code", 137).with("active", true)));
    }
}
