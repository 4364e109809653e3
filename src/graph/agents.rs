//! The pods that other pods need without naming them: the control plane, cluster DNS, and the agents of each node.

use super::{Edge, Graph, Relation};
use crate::model::{Kind, Object, Value};
use crate::snapshot::{Pod, PodState};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Agent {
    Dns,
    Cni,
    Csi,
    Proxy,
    ApiServer,
    Etcd,
}

impl Agent {
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Agent::Dns => "resolves names through",
            Agent::Cni => "gets its network from",
            Agent::Csi => "mounts its volumes through",
            Agent::Proxy => "reaches Services through",
            Agent::ApiServer => "needs the API server",
            Agent::Etcd => "needs the etcd member",
        }
    }
}

/// A part of the control plane. Each needs those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Component {
    Etcd,
    ApiServer,
    Controller,
}

impl Component {
    /// A static pod is named after its manifest and its node, in every distribution. An application's own etcd is in
    /// another namespace.
    pub fn of(pod: &Pod) -> Option<Component> {
        let namespace = pod.id().namespace().unwrap_or("kube-system");
        if namespace != "kube-system" && !namespace.starts_with("openshift-") || pod.workload.is_some() {
            return None;
        }
        let name = pod.id().name.trim_start_matches("openshift-");
        let is = |component: &str| name.starts_with(component) && !name.contains("-guard-");
        if is("etcd-") {
            Some(Component::Etcd)
        } else if is("kube-apiserver-") {
            Some(Component::ApiServer)
        } else if is("kube-controller-manager-") || is("kube-scheduler-") {
            Some(Component::Controller)
        } else {
            None
        }
    }
}

/// The DaemonSets of network plugins, for dumps that do not show a pod's volumes.
const CNI_AGENTS: [&str; 15] = [
    "antrea-agent",
    "aws-node",
    "azure-cns",
    "calico-node",
    "canal",
    "cilium",
    "kindnet",
    "kube-flannel-ds",
    "kube-ovn-cni",
    "kube-router",
    "multus",
    "ovnkube-node",
    "rke2-canal",
    "sdn",
    "weave-net",
];

/// The pods that serve the whole cluster.
#[derive(Default)]
pub(super) struct System<'s, 'a> {
    dns_service: Option<&'a Object>,
    dns: Vec<&'s Pod<'a>>,
    control_plane: Vec<(Component, &'s Pod<'a>)>,
}

/// The name of a pod's DaemonSet. A table shows no owner, but the name is the DaemonSet's and five characters.
fn daemon_set<'p>(pod: &'p Pod) -> Option<&'p str> {
    match &pod.workload {
        Some(workload) => (workload.kind == Kind::DaemonSet).then_some(&workload.name),
        None => pod.id().name.rsplit_once('-').map(|(stem, _)| stem),
    }
}

fn host_paths<'a>(pod: &Pod<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    pod.object.spec().get("volumes").items().iter().filter_map(|volume| volume.at("hostPath.path").str())
}

fn is_cni_agent(pod: &Pod) -> bool {
    let Some(name) = daemon_set(pod) else { return false };
    // The runtime reads a plugin's configuration from this folder, so the agent that installs it mounts that.
    CNI_AGENTS.contains(&name) || host_paths(pod).any(|path| path.trim_end_matches('/').ends_with("cni/net.d"))
}

fn is_dns_pod(pod: &Pod) -> bool {
    let is_in_system = pod.id().namespace().is_none_or(|namespace| namespace == "kube-system");
    let is_unlabelled = pod.object.labels().is_null();
    is_in_system
        && (pod.object.labels().get("k8s-app").str() == Some("kube-dns")
            || is_unlabelled && pod.id().name.starts_with("coredns-") && !pod.id().name.contains("autoscaler"))
}

fn is_dns_service(service: &Object) -> bool {
    let serves_dns = |port: &Value| port.get("port").int() == Some(53);
    matches!(service.id.namespace(), Some("kube-system" | "openshift-dns"))
        && service.spec().get("ports").items().iter().any(serves_dns)
        // NodeLocal DNS adds a second Service for the same pods, which only it uses.
        && !service.id.name.ends_with("-upstream")
}

impl<'s, 'a> Graph<'s, 'a> {
    fn system(&self) -> &System<'s, 'a> {
        self.system.get_or_init(|| {
            let dns_service = self.snapshot.live(Kind::Service).find(|service| is_dns_service(service));
            let mut system = System { dns_service, ..System::default() };
            for pod in self.snapshot.pods.iter().filter(|pod| pod.state != PodState::Superseded) {
                system.dns.extend(is_dns_pod(pod).then_some(pod));
                system.control_plane.extend(Component::of(pod).map(|component| (component, pod)));
            }
            if let Some(service) = dns_service.filter(|_| system.dns.is_empty()) {
                system.dns = self.backends(service);
            }
            system
        })
    }

    pub fn dns_service(&self) -> Option<&'a Object> {
        self.system().dns_service
    }

    pub fn dns_pods(&self) -> &[&'s Pod<'a>] {
        &self.system().dns
    }

    pub fn control_plane(&self, wanted: Component) -> Vec<&'s Pod<'a>> {
        self.system().control_plane.iter().filter(|(component, _)| *component == wanted).map(|(_, pod)| *pod).collect()
    }

    /// With `dnsPolicy: Default` or `None`, or by default on the host's network, a pod asks other servers.
    pub fn uses_cluster_dns(&self, pod: &Pod<'a>) -> bool {
        match pod.spec("dnsPolicy", self.snapshot).str() {
            Some("Default" | "None") => false,
            Some("ClusterFirstWithHostNet") => true,
            _ => !pod.object.spec().get("hostNetwork").is_true(),
        }
    }

    /// The edges to a node's agents of one sort. CSI drivers have [`Graph::csi_agents`].
    pub fn node_agents(&self, node: &str, agent: Agent) -> Vec<Edge> {
        self.agents_on(node, agent, |pod| match agent {
            Agent::Cni => is_cni_agent(pod),
            Agent::Proxy => pod.id().name.starts_with("kube-proxy-"),
            Agent::Dns => daemon_set(pod) == Some("node-local-dns"),
            Agent::Csi | Agent::ApiServer | Agent::Etcd => false,
        })
    }

    /// A driver's agent registers under the driver's name, so that name is in its arguments or in its socket's path.
    pub fn csi_agents(&self, node: &str, driver: &str) -> Vec<Edge> {
        // `ebs` in `ebs.csi.aws.com`, for dumps that show only the pod's name.
        let brand = driver.split('.').find(|label| !["csi", "driver"].contains(label)).unwrap_or(driver);
        self.agents_on(node, Agent::Csi, |pod| {
            let Some(name) = daemon_set(pod) else { return false };
            name.contains("csi") && name.contains(brand)
                || host_paths(pod).any(|path| path.contains(driver))
                || self.settings(pod, None).iter().any(|(_, _, text)| text.contains(driver))
        })
    }

    fn agents_on(&self, node: &str, agent: Agent, is_it: impl Fn(&Pod<'a>) -> bool) -> Vec<Edge> {
        let mut edges = Vec::new();
        // An agent that is well explains nothing, so it need not be recognised.
        for pod in self.pods_on(node).iter().filter(|pod| pod.is_troubled() && is_it(pod)) {
            let field = pod.object.spec().get("nodeName");
            edges.push(Edge::new(Relation::NeedsAgent(agent), pod.id().clone(), pod.object, field));
        }
        edges
    }

    /// The CSI drivers of a pod's volumes.
    pub fn csi_drivers(&self, pod: &Pod<'a>) -> Vec<&'a str> {
        let driver_of_claim = |name: &str| {
            let claim = self.snapshot.find(Kind::PersistentVolumeClaim, pod.id().namespace(), name)?;
            let volume = self.snapshot.find(Kind::PersistentVolume, None, claim.spec().get("volumeName").str()?)?;
            volume.spec().at("csi.driver").str()
        };
        let mut drivers = Vec::new();
        for volume in pod.object.spec().get("volumes").items() {
            drivers.extend(volume.at("csi.driver").str());
            drivers.extend(volume.at("persistentVolumeClaim.claimName").str().and_then(driver_of_claim));
        }
        drivers
    }
}
