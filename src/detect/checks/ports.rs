//! Each port of a Service against the ports that its pods declare.
//!
//! A name must be declared to work. A number need not be, since a container may listen on any port, so a number that
//! is not declared is a fault only with further signs.

use compact_str::CompactString;
use foldhash::HashSet;

use super::services::{Fault, workload_name};
use super::{listing, probes};
use crate::detect::Observation;
use crate::model::{Confidence, Form, Object, Ref, Value};
use crate::snapshot::{Container, Pod, PodState};

/// The most pods of one Service whose ports are read. Replicas are alike, so more would only cost time.
const SAMPLED: usize = 50;

fn protocol(port: &Value) -> &str {
    port.get("protocol").str().unwrap_or("TCP")
}

fn ports_of(service: &Object) -> &[Value] {
    service.spec().get("ports").items()
}

/// Whether a Service's port has a declared port's name or number as its target, in whichever protocol.
fn aims_at(port: &Value, declared: &Value) -> bool {
    let target = port.get("targetPort").or(port.get("port")).scalar();
    declared.get("containerPort").scalar() == target || declared.get("name").scalar() == target
}

fn reaches(port: &Value, declared: &Value) -> bool {
    aims_at(port, declared) && protocol(port) == protocol(declared)
}

/// Whether a port or a Service is named for the monitoring of a program, and not for its work.
fn is_auxiliary(name: &str) -> bool {
    ["metrics", "prometheus", "health", "probe", "liveness", "readiness"].iter().any(|word| name.contains(word))
}

fn declared_ports<'a>(pods: &[&Pod<'a>]) -> Vec<&'a Value> {
    let mut declared = Vec::new();
    for pod in pods.iter().take(SAMPLED) {
        for container in &pod.containers {
            declared.extend(container.spec.get("ports").items());
        }
    }
    declared
}

/// Whether a container's environment or arguments give this port, as in `PORT=8080` or `--listen=:8080`.
pub fn is_configured(container: &Container, port: &str) -> bool {
    let gives_port = |value: &Value| {
        value.scalar().is_some_and(|text| text.split([':', '=', ' ', ',', '/', '\n']).any(|word| word == port))
    };
    container.spec.get("env").items().iter().any(|variable| gives_port(variable.get("value")))
        || container.spec.get("command").items().iter().any(gives_port)
        || container.spec.get("args").items().iter().any(gives_port)
}

/// The pods that some Service reaches on a declared port.
#[derive(Default)]
pub struct Reached<'a>(HashSet<&'a Ref>);

impl<'a> Reached<'a> {
    pub fn add(&mut self, service: &Object, pods: &[&Pod<'a>]) {
        let declared = declared_ports(pods);
        if ports_of(service).iter().any(|port| declared.iter().any(|declared| reaches(port, declared))) {
            self.0.extend(pods.iter().map(|pod| pod.id()));
        }
    }
}

/// The first port of the Service that leads nowhere. `called_ports` gives the port of each address that names it.
pub fn fault(
    service: &Object,
    pods: &[&Pod],
    reached: &Reached,
    has_endpoints: Option<bool>,
    called_ports: &dyn Fn() -> Vec<Option<i64>>,
) -> Option<Observation> {
    // Clients of a headless Service connect to the pods themselves, on any port.
    if service.spec().get("clusterIP").str() == Some("None") || pods[0].containers.is_empty() {
        return None;
    }
    let declared = declared_ports(pods);
    let (working, stray): (Vec<&Value>, Vec<&Value>) =
        ports_of(service).iter().partition(|port| declared.iter().any(|declared| reaches(port, declared)));
    let backend = Backend { service, pods, declared, working, reached, has_endpoints, called_ports };
    for port in stray {
        let Some(target) = port.get("targetPort").scalar() else { continue };
        let verdict = match target.parse::<u16>() {
            Ok(_) => backend.of_number(port, &target),
            Err(_) => backend.of_name(port, &target),
        };
        if let Some((fault, confidence)) = verdict {
            return Some(Observation { confidence, ..backend.observe(port, &target, fault) });
        }
    }
    None
}

/// A Service and what stands behind it.
struct Backend<'b> {
    service: &'b Object,
    pods: &'b [&'b Pod<'b>],
    declared: Vec<&'b Value>,
    /// The Service's ports that reach a declared one.
    working: Vec<&'b Value>,
    reached: &'b Reached<'b>,
    has_endpoints: Option<bool>,
    called_ports: &'b dyn Fn() -> Vec<Option<i64>>,
}

impl Backend<'_> {
    fn has_other_protocol(&self, port: &Value) -> bool {
        self.declared.iter().any(|declared| aims_at(port, declared))
    }

    /// The declared ports that none of the Service's ports reaches: what a wrong port may have been meant for.
    fn unserved(&self) -> impl Iterator<Item = &Value> {
        self.declared.iter().copied().filter(|declared| !self.working.iter().any(|port| reaches(port, declared)))
    }

    fn of_name(&self, port: &Value, name: &str) -> Option<(Fault, Confidence)> {
        // `describe` prints the names of ports only since 1.34, but a name that no pod has leaves no endpoints.
        let knows_names =
            self.pods[0].object.form == Form::Api || self.declared.iter().any(|port| !port.get("name").is_null());
        let lacks_endpoints =
            self.has_endpoints == Some(false) && self.pods.iter().any(|pod| pod.state == PodState::Ready);
        if !knows_names && !lacks_endpoints {
            return None;
        }
        let fault = if self.has_other_protocol(port) { Fault::Protocol } else { Fault::Port };
        if self.working.is_empty() {
            return (self.has_endpoints != Some(true)).then_some((fault, Confidence::High));
        }
        // Charts often list ports for features that are turned off. Beside one that works, this one must be wanted.
        let is_meant = |declared: &Value| {
            declared.get("name").str().is_some_and(|own| strsim::damerau_levenshtein(own, name) <= 1)
                || declared.get("name").str().is_some_and(|own| Some(own) == port.get("name").str())
                || declared.get("containerPort").int() == port.get("port").int()
        };
        // The first port is the main one, so any declared port that nothing leads to may be the one that was meant.
        let is_first = std::ptr::eq(port, &ports_of(self.service)[0]);
        let is_wanted = self.unserved().any(|declared| is_first || is_meant(declared))
            || (self.called_ports)().contains(&port.get("port").int());
        is_wanted.then_some((fault, Confidence::High))
    }

    fn of_number(&self, port: &Value, number: &str) -> Option<(Fault, Confidence)> {
        let pod = self.pods[0];
        if self.has_other_protocol(port) {
            // A server of both TCP and UDP often declares only one, and then another of the Service's ports works.
            return self.working.is_empty().then_some((Fault::Protocol, Confidence::High));
        }
        let probed: Vec<CompactString> =
            pod.containers.iter().filter(|container| container.serves()).flat_map(probes::probed_ports).collect();
        if self.declared.is_empty()
            || probed.iter().any(|probed| probed == number)
            || pod.containers.iter().any(|container| is_configured(container, number))
        {
            return None;
        }
        // `port: 9090, targetPort: 9091`, where the pod declares 9090 and nothing else leads there.
        let passes_its_own =
            self.unserved().any(|declared| declared.get("containerPort").int() == port.get("port").int());
        if !self.working.is_empty() {
            return passes_its_own.then_some((Fault::Port, Confidence::Medium));
        }
        // A probe shows where the pod does listen. If another Service leads there, this one is for something else.
        if probed.is_empty() || self.reached.0.contains(pod.id()) {
            return None;
        }
        let is_main =
            passes_its_own || workload_name(pod) == self.service.id.name.as_str() || !(self.called_ports)().is_empty();
        // Metrics are commonly served on a port that is not declared. And a pod that takes no traffic, and declares
        // only its health port, may have a Service merely because a StatefulSet must name one.
        let is_for_metrics = is_auxiliary(&self.service.id.name) || port.get("name").str().is_some_and(is_auxiliary);
        let takes_traffic = self.unserved().any(|declared| !declared.get("name").str().is_some_and(is_auxiliary));
        (is_main || takes_traffic && !is_for_metrics).then_some((Fault::Port, Confidence::Medium))
    }

    fn observe(&self, port: &Value, target: &str, fault: Fault) -> Observation {
        let is_named = target.parse::<u16>().is_err();
        let mut offered = Vec::new();
        for declared in &self.declared {
            let number =
                format!("{}/{}", declared.get("containerPort").scalar().unwrap_or_default(), protocol(declared));
            offered.push(match declared.get("name").str() {
                Some(name) if is_named => format!("{name} ({number})"),
                _ => number,
            });
        }
        offered.sort();
        offered.dedup();
        let sent = format!("{target}/{}", protocol(port));
        let text =
            format!("it sends to {sent}; the pods of {} declare [{}]", workload_name(self.pods[0]), offered.join(", "));
        let target = if fault == Fault::Protocol { &sent } else { target };
        fault.at(self.service, target, &listing(offered)).citing(self.service, port.get("targetPort"), None, text)
    }
}

#[test]
fn a_port_that_leads_nowhere_needs_a_sign_that_it_is_wanted() {
    use super::testing::{incident, object, ready_pod};
    let declared = "ports: [{name: web, containerPort: 3000}, {name: admin, containerPort: 3001}]";
    let container =
        format!("name: app, {declared}, readinessProbe: {{httpGet: {{port: web}}}}, args: ['--debug=:6060']");
    let pod = ready_pod("orders", &format!("containers: [{{{container}}}]"));
    for (ports, is_fault) in [
        ("{port: 80, targetPort: 3000}", false),
        ("{port: 80, targetPort: 4000}", true),
        ("{port: 80, targetPort: 6060}", false),
        ("{name: metrics, port: 80, targetPort: 4000}", false),
        ("{port: 80, targetPort: web}, {port: 81, targetPort: admn}", true),
        ("{port: 80, targetPort: main}, {port: 81, targetPort: admin}", true),
        ("{port: 80, targetPort: web}, {port: 443, targetPort: webs}", false),
        ("{port: 80, targetPort: web}, {port: 3001, targetPort: 3002}", true),
        ("{port: 80, targetPort: web}, {port: 81, targetPort: 3002}", false),
        ("{port: 80, targetPort: 3000}, {port: 80, targetPort: 3000, protocol: UDP}", false),
    ] {
        let spec = format!("spec: {{clusterIP: 10.0.0.1, selector: {{app: orders}}, ports: [{ports}]}}");
        let said = incident(&[&pod, &object("Service", "front", "", &spec)]);
        assert_eq!(said.starts_with("service-"), is_fault, "{ports}: {said}");
    }
}

#[test]
fn a_pod_that_declares_only_its_health_port_takes_no_traffic() {
    use super::testing::{incident, object, ready_pod};
    let container = "name: app, ports: [{name: health, containerPort: 3000}], livenessProbe: {httpGet: {port: health}}";
    let spec = "spec: {clusterIP: 10.0.0.1, selector: {app: agent}, ports: [{port: 1, targetPort: 1}]}";
    let pod = ready_pod("agent", &format!("containers: [{{{container}}}]"));
    assert_eq!(incident(&[&pod, &object("Service", "placeholder", "", spec)]), "");
}
