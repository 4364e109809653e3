//! A NetworkPolicy that blocks a call which is seen to fail. Policies block much on purpose, so it takes both.

use super::Seen;
use crate::detect::Observation;
use crate::detect::calls::FailedCall;
use crate::detect::failure::Failure;
use crate::graph::{Block, Destination, Direction, Graph, Peer};
use crate::model::{Confidence, Kind, Ref};
use crate::snapshot::{Pod, PodState};
use crate::thresholds::LEAD_TIME;

pub fn blocking(observation: &Observation, graph: &Graph, seen: &mut Seen) {
    let Some(caller) = graph.snapshot.pod(&observation.subject) else { return };
    for call in &observation.calls {
        let blocked = match (call.failure, &call.to) {
            (Failure::BadAnswer, _) | (_, Some(Destination::Absent(_) | Destination::Localhost)) => None,
            (Failure::Lookup, _) => blocked_lookup(caller, graph).map(|block| (block, "DNS".to_owned(), Some(53))),
            (_, Some(Destination::Object(callee))) => blocked_call(caller, callee, call.port, graph),
            (_, Some(Destination::Outside(host))) => {
                let port = call.port.map(i64::from);
                graph.block(caller, Peer::Outside(call.ip), port, "TCP").map(|block| (block, host.to_string(), port))
            }
            (_, None) => None,
        };
        let Some((block, callee, port)) = blocked else { continue };
        // Calls that failed before there was any policy fail for another reason.
        if block.since.zip(observation.first).is_none_or(|(made, first)| made.since(first) <= LEAD_TIME) {
            return seen.push(("policy-blocks", report(&block, caller, call, &callee, port, graph)));
        }
    }
}

fn blocked_lookup<'s, 'a>(caller: &'s Pod<'a>, graph: &Graph<'s, 'a>) -> Option<Block<'a>> {
    if !graph.uses_cluster_dns(caller) {
        return None;
    }
    let Some(server) = graph.dns_pods().first() else {
        // OpenShift's DNS pods listen on 5353, and a policy is about the pod's port.
        graph.block(caller, Peer::Unknown, Some(5353), "UDP")?;
        return graph.block(caller, Peer::Unknown, Some(53), "UDP");
    };
    let port = graph.dns_service().and_then(|service| graph.target_port(service, Some(53), server)).or(Some(53));
    // A cache on the node is reached by its address, which only an `ipBlock` can allow.
    let has_cache = caller
        .node
        .is_some_and(|node| graph.pods_on(node).iter().any(|pod| pod.id().name.starts_with("node-local-dns")));
    if has_cache {
        graph.block(caller, Peer::Outside(None), Some(53), "UDP")?;
    }
    graph.block(caller, Peer::Pod(server), port, "UDP")
}

/// A call is blocked if it can get through to none of the pods that are ready for it.
fn blocked_call<'s, 'a>(
    caller: &'s Pod<'a>,
    callee: &Ref,
    port: Option<u16>,
    graph: &Graph<'s, 'a>,
) -> Option<(Block<'a>, String, Option<i64>)> {
    let service = graph.snapshot.get(callee).filter(|_| callee.kind == Kind::Service);
    let servers = service.map_or_else(|| Vec::from_iter(graph.snapshot.pod(callee)), |service| graph.backends(service));
    let mut blocked = None;
    for server in servers.into_iter().filter(|server| server.state == PodState::Ready) {
        let port = service.map_or(port.map(i64::from), |service| graph.target_port(service, port, server));
        blocked = Some((graph.block(caller, Peer::Pod(server), port, "TCP")?, callee.name.to_string(), port));
    }
    blocked
}

fn report(
    block: &Block,
    caller: &Pod,
    call: &FailedCall,
    callee: &str,
    port: Option<i64>,
    graph: &Graph,
) -> Observation {
    let (policy, direction) = (block.policy, block.direction.field());
    let workload = graph.snapshot.workload(caller.id());
    let (isolated, other) =
        if block.direction == Direction::Egress { (&*workload.name, callee) } else { (callee, &*workload.name) };
    let way = if block.direction == Direction::Egress { "to" } else { "from" };
    let on_port = port.map(|port| format!(" on port {port}")).unwrap_or_default();
    let text =
        format!("it selects the pods of {isolated}, and no {direction} rule allows traffic {way} {other}{on_port}");
    // Most plugins drop what a policy forbids. Only a few answer with a refusal.
    let confidence = if call.failure == Failure::Refused { Confidence::Medium } else { Confidence::High };
    Observation { breaks: vec![caller.id().clone()], confidence, ..Observation::about(&policy.id) }
        .citing(policy, policy.spec().first_of(&[direction, "podSelector"]), policy.created(), text)
        .resting_on(call.evidence.clone())
        .with("direction", direction)
        .with("callee", callee)
        .with("port", port)
}
