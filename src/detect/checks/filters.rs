//! Reads the scheduler's message, such as `0/3 nodes are available: 1 Too many pods, 2 Insufficient cpu.`
//!
//! Each node reports only the first filter that it fails. So the nodes that came closest to taking the pod are those
//! that report the latest filter, and that filter is the blocker.

/// What keeps a pod off every node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blocker {
    NoNodes,
    Cordon,
    Taint,
    NodeNotReady,
    /// A node selector or a node affinity, where the dump does not tell which.
    Placement,
    Selector,
    Affinity,
    HostPort,
    Pods,
    Cpu,
    Memory,
    /// Any other resource.
    Resource,
    VolumeExclusive,
    VolumeLimit,
    VolumeSpace,
    VolumeZone,
    Claim,
    ClaimMissing,
    Spread,
    PodAffinity,
    AntiAffinity,
    /// The pod that this one replaces has yet to stop.
    Predecessor,
    Devices,
    DeviceClaim,
    Other,
}

impl Blocker {
    /// What rules call it.
    pub fn name(self) -> &'static str {
        match self {
            Blocker::NoNodes => "no-nodes",
            Blocker::Cordon => "cordon",
            Blocker::Taint => "taint",
            Blocker::NodeNotReady => "node-not-ready",
            Blocker::Placement => "placement",
            Blocker::Selector => "selector",
            Blocker::Affinity => "affinity",
            Blocker::HostPort => "host-port",
            Blocker::Pods => "pods",
            Blocker::Cpu => "cpu",
            Blocker::Memory => "memory",
            Blocker::Resource => "resource",
            Blocker::VolumeExclusive => "volume-exclusive",
            Blocker::VolumeLimit => "volume-limit",
            Blocker::VolumeSpace => "volume-space",
            Blocker::VolumeZone => "volume-zone",
            Blocker::Claim => "claim",
            Blocker::ClaimMissing => "claim-missing",
            Blocker::Spread => "spread",
            Blocker::PodAffinity => "pod-affinity",
            Blocker::AntiAffinity => "anti-affinity",
            Blocker::Predecessor => "predecessor",
            Blocker::Devices => "devices",
            Blocker::DeviceClaim => "device-claim",
            Blocker::Other => "other",
        }
    }
}

/// What the scheduler says when no volume that was made by hand suits a claim on a node.
pub const NO_VOLUME_TO_BIND: &str = "persistent volumes to bind";

/// What the scheduler says and the blocker that it means, in the order of its filters.
const FILTERS: &[(&str, Blocker)] = &[
    ("plugin(s) [NodeAffinity]", Blocker::Placement),
    ("no nodes available", Blocker::NoNodes),
    ("were unschedulable", Blocker::Cordon),
    ("taint", Blocker::Taint),
    ("node affinity/selector", Blocker::Placement),
    ("match node selector", Blocker::Placement),
    ("match Pod's node affinity", Blocker::Placement),
    ("free ports", Blocker::HostPort),
    ("Too many pods", Blocker::Resource),
    ("Insufficient ", Blocker::Resource),
    ("ReadWriteOncePod", Blocker::VolumeExclusive),
    ("had no available disk", Blocker::VolumeExclusive),
    ("max volume count", Blocker::VolumeLimit),
    ("enough free storage", Blocker::VolumeSpace),
    ("volume node affinity", Blocker::VolumeZone),
    ("PersistentVolume's node affinity", Blocker::VolumeZone),
    ("available volume zone", Blocker::VolumeZone),
    (NO_VOLUME_TO_BIND, Blocker::Claim),
    ("unbound", Blocker::Claim),
    ("bound to non-existent", Blocker::Claim),
    ("waiting for ephemeral volume", Blocker::Claim),
    ("persistentvolumeclaim \"", Blocker::Claim),
    ("persistentvolume \"", Blocker::Claim),
    ("topology spread", Blocker::Spread),
    ("pod affinity/anti-affinity", Blocker::PodAffinity),
    ("pod affinity rules", Blocker::PodAffinity),
    ("anti-affinity rules", Blocker::AntiAffinity),
    ("cannot allocate all claims", Blocker::Devices),
    ("resourceclaim not available", Blocker::Devices),
    ("resourceclaim in use", Blocker::Devices),
    ("PreBind plugin \"VolumeBinding", Blocker::Claim),
];

/// The message without what follows on preemption, which counts the nodes a second time.
pub fn before_preemption(message: &str) -> &str {
    message.split_once(" preemption:").map_or(message, |(filters, _)| filters)
}

pub fn last_reported(message: &str) -> Blocker {
    for (phrase, blocker) in FILTERS.iter().rev() {
        if message.contains(phrase) {
            return *blocker;
        }
    }
    Blocker::Other
}

/// How many nodes the scheduler tried.
pub fn node_count(message: &str) -> Option<usize> {
    let (start, _) = message.split_once(" nodes are available")?;
    start.rsplit_once('/')?.1.parse().ok()
}

fn quoted_after<'a>(message: &'a str, opening: &str) -> Option<(&'a str, &'a str)> {
    message.split_once(opening)?.1.strip_prefix(" \"")?.split_once('"')
}

/// The PersistentVolumeClaim that the scheduler did not find.
pub fn missing_claim(message: &str) -> Option<&str> {
    let (name, rest) = quoted_after(message, "persistentvolumeclaim")?;
    rest.starts_with(" not found").then_some(name)
}

/// The ResourceClaim that the scheduler did not find.
pub fn missing_device_claim(message: &str) -> Option<&str> {
    if let Some((name, _)) = quoted_after(message, "could not find ResourceClaim") {
        return name.rsplit('/').next();
    }
    let (name, rest) = quoted_after(message, "resourceclaim.resource.k8s.io")?;
    rest.starts_with(" not found").then_some(name)
}

/// A reason and the nodes that gave it: `3 Insufficient cpu` or, before 1.9, `Insufficient cpu (3)`.
fn counted(reason: &str) -> (&str, usize) {
    if let Some((count, rest)) = reason.split_once(' ')
        && let Ok(count) = count.parse()
    {
        return (rest, count);
    }
    if let Some((rest, count)) = reason.rsplit_once(" (")
        && let Ok(count) = count.trim_end_matches([')', '.']).parse()
    {
        return (rest, count);
    }
    (reason, 0)
}

/// The resources that keep a pod out, the one to blame first. `pods` stands for a node's limit of pods.
///
/// Unlike other filters, this one reports all that a node lacks. A resource that every candidate lacks is the blocker
/// by itself, and then a device comes first, since no eviction adds one. Where each is lacking on only some nodes, it
/// takes them together, and a device comes last: the nodes that have it are short of something else.
pub fn short_resources(message: &str) -> Vec<&str> {
    let mut short: Vec<(&str, usize)> = Vec::new();
    let mut excluded_earlier = 0usize;
    for reason in message.split(", ").flat_map(|part| part.split(": ")) {
        let (reason, nodes) = counted(reason.trim());
        if let Some((_, rest)) = reason.split_once("Insufficient ") {
            short.push((rest.split(' ').next().unwrap_or(rest).trim_end_matches(['.', ',']), nodes));
        } else if reason.contains("Too many pods") {
            short.push(("pods", nodes));
        } else {
            excluded_earlier = excluded_earlier.saturating_add(nodes);
        }
    }
    let most = short.iter().map(|(_, nodes)| *nodes).max().unwrap_or(0);
    let candidates = node_count(message).map_or(most, |total| total.saturating_sub(excluded_earlier));
    let is_device = |resource: &str| resource.contains('/');
    if most >= candidates {
        short.retain(|(_, nodes)| *nodes == most);
        short.sort_by_key(|(resource, _)| (!is_device(resource), *resource));
    } else {
        short.sort_by_key(|(resource, nodes)| (is_device(resource), std::cmp::Reverse(*nodes), *resource));
    }
    short.into_iter().map(|(resource, _)| resource).collect()
}

#[test]
fn what_every_candidate_lacks_is_to_blame() {
    for (reasons, wanted) in [
        ("2 Insufficient cpu, 4 Insufficient acme.io/fpga.", &["acme.io/fpga"][..]),
        ("1 Insufficient cpu, 3 Insufficient acme.io/fpga.", &["cpu", "acme.io/fpga"]),
        ("1 Insufficient cpu, 1 node(s) had untolerated taint {a: b}, 3 Insufficient memory.", &["memory"]),
        ("1 Insufficient cpu, 4 Too many pods. no new claims to deallocate,", &["pods"]),
        ("4 Insufficient cpu, 4 Insufficient memory.", &["cpu", "memory"]),
    ] {
        assert_eq!(short_resources(&format!("0/4 nodes are available: {reasons}")), wanted, "{reasons}");
    }
    assert_eq!(short_resources("No nodes match: Insufficient cpu (1), Insufficient memory (2)."), ["memory"]);
}

#[test]
fn only_a_claim_is_a_missing_claim() {
    assert_eq!(missing_claim("persistentvolumeclaim \"data\" not found."), Some("data"));
    assert_eq!(missing_claim("persistentvolumeclaim \"data\" is being deleted."), None);
    assert_eq!(missing_claim("node \"n1\" not found"), None);
    assert_eq!(missing_device_claim("could not find ResourceClaim \"shop/card\""), Some("card"));
}
