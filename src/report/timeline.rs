//! Starts, exits, condition transitions and warnings, in one order. Earlier captures of an object add real transitions.

use rayon::prelude::*;

use super::{Incident, Moment, MomentType, extend_in_waves};
use crate::model::{Event, Evidence, Kind, Object, Ref, Source, State, Text, Time, plural};
use crate::snapshot::{Container, Snapshot, health, newest_time};
use crate::thresholds::AROUND_AN_INCIDENT;

fn moment(id: &Ref, source: &Source, time: Time, what: MomentType, trouble: bool, summary: &str) -> Moment {
    let (kind, namespace, name) = (id.kind.clone(), id.namespace.clone(), id.name.clone());
    let file = Text::name(&source.file.path);
    Moment {
        time,
        kind,
        namespace,
        name,
        what,
        summary: summary.into(),
        condition: None,
        from: None,
        to: None,
        trouble,
        file,
        line: source.line,
        incident: None,
        container: None,
    }
}

pub fn build(snapshot: &Snapshot, wanted: impl Fn(&Ref) -> bool + Sync) -> Vec<Moment> {
    let cluster = snapshot.cluster;
    let earlier: foldhash::HashMap<&Ref, &[Object]> =
        cluster.earlier.chunk_by(|a, b| a.id == b.id).map(|states| (&states[0].id, states)).collect();
    let present: Vec<&Object> = cluster.objects.iter().filter(|object| wanted(&object.id)).collect();
    let mut moments = Vec::new();
    extend_in_waves(&mut moments, &present, |object| {
        history(earlier.get(&object.id).copied().unwrap_or_default().iter().chain([*object]))
    });
    let gone = cluster
        .earlier
        .chunk_by(|a, b| a.id == b.id)
        .filter(|states| wanted(&states[0].id) && snapshot.get(&states[0].id).is_none());
    moments.extend(gone.flat_map(|states| history(states.iter())));
    let warnings: Vec<(&Event, Time)> = (cluster.events.par_iter())
        .filter(|event| event.warning && wanted(&event.object))
        .filter_map(|event| Some((event, snapshot.clock.time(event.last)?)))
        .collect();
    moments.reserve(warnings.len() + cluster.objects.len());
    moments.par_extend(warnings.into_par_iter().map(|(event, time)| {
        let repeats = if event.count > 1 { format!(" (x{})", event.count) } else { String::new() };
        moment(&event.object, &event.source, time, MomentType::Warning, true, &(event.text() + &repeats))
    }));
    // Sorting keys and not rows, which are large.
    moments.par_sort_by_cached_key(|moment| moment.time);
    moments
}

/// Gives each sign of trouble to the incident that it is a part of, and adds what changed just before each incident.
pub fn join_incidents(moments: &mut Vec<Moment>, incidents: &[Incident]) {
    // For each object: its incidents, the most important first, each with the container that it is about.
    let mut of_object: foldhash::HashMap<_, Vec<(&Incident, Option<&Text>)>> = Default::default();
    for incident in incidents {
        let members = incident.findings.iter().map(|member| (&member.subject, member.container.as_ref()));
        let owners = incident.affected.iter().chain([&incident.subject]);
        for (id, container) in members.chain(owners.filter(|id| id.kind != Kind::Pod).map(|id| (id, None))) {
            of_object.entry((&id.kind, &id.namespace, &id.name)).or_default().push((incident, container));
        }
    }
    let of_each = |moment: &Moment| {
        let candidates = of_object.get(&(&moment.kind, &moment.namespace, &moment.name))?;
        let fitting = candidates.iter().filter(|(incident, container)| {
            (container.is_none() || moment.container.is_none() || *container == moment.container.as_ref())
                && was_going_on(incident, moment.time)
        });
        // One that names the very container explains its exit better than one about the whole pod.
        let (incident, _) = fitting.min_by_key(|(_, container)| moment.container.is_some() && container.is_none())?;
        Some(incident.fingerprint.clone())
    };
    let found: Vec<Option<Text>> = moments
        .par_iter()
        .map(|moment| if moment.trouble || moment.from.is_some() { of_each(moment) } else { None })
        .collect();
    moments.iter_mut().zip(found).for_each(|(moment, incident)| moment.incident = incident);
    let known = moments.len();
    for incident in incidents {
        moments.extend(incident.changes.iter().filter_map(|change| trigger(change, incident)));
    }
    if moments.len() > known {
        moments.par_sort_by_cached_key(|moment| moment.time);
    }
}

fn was_going_on(incident: &Incident, time: Time) -> bool {
    let has_begun = incident.first_seen.is_none_or(|first| first.since(time) <= AROUND_AN_INCIDENT);
    let is_over = incident.state == State::Recovered
        && incident.last_seen.is_none_or(|last| time.since(last) > AROUND_AN_INCIDENT);
    has_begun && !is_over
}

fn trigger(change: &Evidence, incident: &Incident) -> Option<Moment> {
    let Ref { kind, namespace, name, .. } = incident.subject.clone();
    Some(Moment {
        time: change.time?,
        kind,
        namespace,
        name,
        what: MomentType::Trigger,
        summary: change.text.clone(),
        condition: None,
        from: None,
        to: None,
        trouble: false,
        file: change.file.clone(),
        line: change.line,
        incident: Some(incident.fingerprint.clone()),
        container: None,
    })
}

/// The moments that the states of one object show, each once.
fn history<'a>(states: impl Iterator<Item = &'a Object>) -> Vec<Moment> {
    let (mut moments, mut before) = (Vec::new(), None::<&Object>);
    for object in states {
        // An object made again under the same name has no history in common with the old one.
        let previous =
            before.replace(object).filter(|previous| previous.metadata().get("uid") == object.metadata().get("uid"));
        let at = |time, what, trouble, summary: &str| moment(&object.id, &object.source, time, what, trouble, summary);
        if object.id.kind == Kind::Pod {
            let old = previous.map(Container::all).unwrap_or_default();
            for container in Container::all(object) {
                let old = old.iter().find(|old| (old.role, old.name) == (container.role, container.name));
                let (known, restarts) =
                    (old.map(runs).unwrap_or_default(), container.restarts().zip(old.and_then(Container::restarts)));
                let fresh = runs(&container).into_iter().filter(|run| !known.contains(run));
                let at = |time, what, trouble, summary: &str| Moment {
                    container: Some(Text::name(container.name)),
                    ..at(time, what, trouble, summary)
                };
                moments.extend(fresh.map(|(time, what, trouble, summary)| at(time, what, trouble, &summary)));
                if let Some(((now, then), time)) = restarts.filter(|(now, then)| now > then).zip(newest_time(object)) {
                    let times = plural(now.abs_diff(then) as usize, "time");
                    moments.push(at(
                        time,
                        MomentType::Change,
                        true,
                        &format!("container {} restarted {times} between captures", container.name),
                    ));
                }
            }
        }
        for condition in object.conditions() {
            let old = previous.and_then(|previous| previous.condition(condition.name));
            let Some(time) = condition.changed().filter(|_| {
                old.is_none_or(|old| (old.status, old.changed()) != (condition.status, condition.changed()))
            }) else {
                continue;
            };
            let (from, to) = (old.and_then(|old| old.status), condition.status.unwrap_or("Unknown"));
            let flapped = from == Some(to);
            let change = match from {
                _ if flapped => [condition.name, " flapped: it left ", to, " and came back"].concat(),
                Some(from) => [condition.name, " went from ", from, " to ", to].concat(),
                None => [condition.name, " became ", to].concat(),
            };
            let summary = condition.reason().map_or(change.clone(), |reason| [&change, " (", reason, ")"].concat());
            let ends_well = condition.reason() == Some("PodCompleted");
            let trouble = flapped
                || !ends_well
                    && (health::is_bad(&condition)
                        || condition.name == "Ready" && !condition.is_true()
                        || condition.name == "PodScheduled" && condition.is_false());
            let (condition, from) = (Some(condition.name.into()), from.filter(|_| !flapped).map(Text::new));
            moments.push(Moment {
                condition,
                from,
                to: Some(to.into()),
                ..at(time, MomentType::Condition, trouble, &summary)
            });
        }
    }
    moments
}

fn runs(container: &Container) -> Vec<(Time, MomentType, bool, String)> {
    let started = |time| (time, MomentType::Start, false, ["container ", container.name, " started"].concat());
    let mut moments = Vec::new();
    for (exit, restarted) in
        container.last_exit().map(|exit| (exit, true)).into_iter().chain(container.exit().map(|exit| (exit, false)))
    {
        moments.extend(exit.started().map(started));
        moments.extend(exit.finished().map(|time| {
            (
                time,
                MomentType::Exit,
                restarted || exit.failed(),
                format!("container {} {}", container.name, exit.describe()),
            )
        }));
    }
    moments.extend(container.started().filter(|_| container.is("running")).map(started));
    moments
}
