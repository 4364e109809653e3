//! Starts, exits, condition transitions and warnings, in one order. Earlier captures of an object add real transitions.

use rayon::prelude::*;

use super::{Moment, MomentType};
use crate::model::{Kind, Object, Ref, Source, Text, Time, plural};
use crate::snapshot::{Container, Snapshot, health, newest_time};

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
    }
}

pub fn build(snapshot: &Snapshot, wanted: impl Fn(&Ref) -> bool + Sync) -> Vec<Moment> {
    let cluster = snapshot.cluster;
    let earlier: foldhash::HashMap<&Ref, &[Object]> =
        cluster.earlier.chunk_by(|a, b| a.id == b.id).map(|states| (&states[0].id, states)).collect();
    let present = cluster.objects.par_iter().filter(|object| wanted(&object.id));
    let mut moments: Vec<Moment> = present
        .flat_map_iter(|object| history(earlier.get(&object.id).copied().unwrap_or_default().iter().chain([object])))
        .collect();
    let gone = cluster
        .earlier
        .chunk_by(|a, b| a.id == b.id)
        .filter(|states| wanted(&states[0].id) && snapshot.get(&states[0].id).is_none());
    moments.extend(gone.flat_map(|states| history(states.iter())));
    moments.par_extend(cluster.events.par_iter().filter(|event| event.warning && wanted(&event.object)).filter_map(
        |event| {
            let repeats = if event.count > 1 { format!(" (x{})", event.count) } else { String::new() };
            Some(moment(
                &event.object,
                &event.source,
                snapshot.clock.time(event.last)?,
                MomentType::Warning,
                true,
                &(event.text() + &repeats),
            ))
        },
    ));
    // Sorting keys and not rows, which are large.
    moments.par_sort_by_cached_key(|moment| moment.time);
    moments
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
