//! The rows of the containers, conditions and objects tables.

use super::{ConditionRow, ContainerRow, ObjectRow};
use crate::model::{Object, Text};
use crate::snapshot::{Pod, Snapshot};

pub fn containers(pod: &Pod) -> Vec<ContainerRow> {
    let text = |raw: Option<&str>| raw.map(Text::new);
    let workload = pod.workload.as_ref().map(|id| Text::name(&[&id.kind, "/", &id.name].concat()));
    let node = pod.node.map(Text::name);
    let of_pod = || ContainerRow {
        namespace: pod.id().namespace.clone(),
        pod: pod.id().name.clone(),
        workload: workload.clone(),
        node: node.clone(),
        pod_status: text(pod.status.as_deref()),
        ..ContainerRow::default()
    };
    let printed = |key| pod.object.printed().get(key).int();
    if pod.containers.is_empty() || pod.object.form == crate::model::Form::Table {
        let ready = printed("ready").zip(printed("containers")).map(|(ready, all)| ready == all);
        return vec![ContainerRow { ready, restart_count: printed("restarts"), ..of_pod() }];
    }
    let rows = pod.containers.iter().map(|container| {
        let (exit, last) = (container.exit(), container.last_exit());
        ContainerRow {
            container: Some(Text::name(container.name)),
            role: Some(container.role),
            image: text(container.image()),
            ready: container.ready(),
            restart_count: container.restarts(),
            state: text(container.state().map(|(name, _)| name)),
            reason: text(container.reason()),
            exit_code: exit.and_then(|exit| exit.code()),
            started_at: container.started(),
            finished_at: exit.and_then(|exit| exit.finished()),
            last_reason: text(last.and_then(|last| last.reason())),
            last_exit_code: last.and_then(|last| last.code()),
            last_started_at: last.and_then(|last| last.started()),
            last_finished_at: last.and_then(|last| last.finished()),
            exit_meaning: exit.or(last).and_then(|exit| exit.meaning()).map(Text::from),
            ..of_pod()
        }
    });
    rows.collect()
}

pub fn conditions(object: &Object) -> impl Iterator<Item = ConditionRow> {
    object.conditions().map(|condition| ConditionRow {
        kind: object.id.kind.clone(),
        namespace: object.id.namespace.clone(),
        name: object.id.name.clone(),
        condition: condition.name.into(),
        status: condition.status.map(Text::new),
        reason: condition.reason().map(Text::new),
        message: condition.message().map(Text::new),
        last_transition_time: condition.changed(),
    })
}

pub fn object(object: &Object, snapshot: &Snapshot) -> ObjectRow {
    let id = object.id.clone();
    ObjectRow { health: snapshot.health(&id), group: id.group, kind: id.kind, namespace: id.namespace, name: id.name }
}
