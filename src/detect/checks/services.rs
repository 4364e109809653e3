//! A Service against its pods. Healthy clusters have loose ends, so a mismatch needs a second sign to count.

use compact_str::CompactString;
use foldhash::HashMap;
use rayon::prelude::*;

use super::addresses::Callers;
use super::{Seen, listing, probes, resembles};
use crate::detect::Observation;
use crate::model::selector::{has_labels, show_labels};
use crate::model::{Confidence, Form, Kind, Object, Ref, Value};
use crate::snapshot::{Pod, PodState, Snapshot};

/// The pods of one namespace that a Service could send to, by each of their labels.
struct Backends<'s, 'a> {
    pods: Vec<&'s Pod<'a>>,
    by_label: HashMap<(&'a str, Option<CompactString>), Vec<&'s Pod<'a>>>,
}

impl<'s, 'a> Backends<'s, 'a> {
    fn new(pods: &'s [Pod<'a>]) -> Self {
        let pods: Vec<&Pod> = pods
            .iter()
            .filter(|pod| {
                matches!(pod.state, PodState::Ready | PodState::Starting | PodState::Failing) && !pod.has_failed()
            })
            .collect();
        let mut by_label: HashMap<_, Vec<_>> = HashMap::default();
        for pod in &pods {
            pod.object
                .labels()
                .entries()
                .iter()
                .for_each(|(key, value)| by_label.entry((key.as_str(), value.scalar())).or_default().push(*pod));
        }
        Backends { pods, by_label }
    }

    fn selected(&self, selector: &'a Value) -> Vec<&'s Pod<'a>> {
        let with_label = selector
            .entries()
            .iter()
            .map(|(key, value)| self.by_label.get(&(key.as_str(), value.scalar())).map_or(&[][..], Vec::as_slice));
        with_label
            .min_by_key(|pods| pods.len())
            .unwrap_or_default()
            .iter()
            .copied()
            .filter(|pod| has_labels(pod.object.labels(), selector))
            .collect()
    }
}

pub fn faults(snapshot: &Snapshot, seen: &mut Seen) {
    let by_namespace = snapshot.of_kind(Kind::Service).par_chunk_by(|a, b| a.id.namespace == b.id.namespace);
    seen.par_extend(by_namespace.flat_map_iter(|services| {
        let namespace = services[0].id.namespace();
        let (backends, callers) = (
            Backends::new(snapshot.pods_in(namespace)),
            std::cell::LazyCell::new(|| Callers::new(namespace, snapshot)),
        );
        let services: Vec<&Object> = services
            .iter()
            .filter(|service| {
                service.exists() && service.id.is(Kind::Service) && !selector(service).entries().is_empty()
            })
            .collect();
        let found = services.iter().filter_map(|service| {
            let pods = backends.selected(selector(service));
            let mut observation = if pods.is_empty() {
                unbacked(service, &backends, snapshot)
            } else {
                backed(service, &pods, &services, || callers.names(service), has_endpoints(service, snapshot))
            }?;
            let complaint = callers.complaint(service, snapshot);
            let called = complaint.is_some() || callers.names(service) && observation.subject != service.id;
            observation.evidence.extend(complaint);
            Some(("service-fault", observation.with("called", called)))
        });
        found.collect::<Vec<_>>()
    }));
}

fn selector(service: &Object) -> &Value {
    service.spec().get("selector")
}

fn has_endpoints(service: &Object, snapshot: &Snapshot) -> Option<bool> {
    let endpoints = snapshot.find(Kind::Endpoints, service.id.namespace(), &service.id.name);
    let subsets = endpoints.filter(|endpoints| !endpoints.is_stateless())?.body.get("subsets").items();
    Some(subsets.iter().any(|subset| !subset.get("addresses").items().is_empty()))
}

fn fault(service: &Object, fault: &str, target: &str, detail: &str, evidence: String) -> Observation {
    let port = service.spec().get("ports").items().first().filter(|_| ["port", "protocol"].contains(&fault));
    let field = port.map_or(selector(service), |port| port.get("targetPort"));
    Observation::about(&service.id)
        .citing(service, field, None, evidence)
        .with("fault", fault)
        .with("target", target)
        .with("detail", detail)
}

fn unbacked(service: &Object, backends: &Backends, snapshot: &Snapshot) -> Option<Observation> {
    let namespace = service.id.namespace();
    let labels_unknown =
        backends.pods.iter().any(|pod| pod.object.labels().is_null() && pod.object.form < Form::Describe);
    if has_endpoints(service, snapshot) == Some(true)
        || labels_unknown
        || backends.pods.is_empty() && !snapshot.cluster.is_listed(Kind::Pod, namespace)
    {
        return None;
    }
    let (wanted, shown) = (selector(service), show_labels(selector(service)));
    let workloads = [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::DeploymentConfig]
        .into_iter()
        .flat_map(|kind| snapshot.in_namespace(kind, namespace));
    let mut intended = workloads
        .filter(|workload| workload.exists() && has_labels(workload.spec().at("template.metadata.labels"), wanted));
    let evidence = format!("its selector {shown} matches no pod");
    if let Some(workload) = intended.next() {
        if workload.spec().get("replicas").int() != Some(0) {
            return Some(Observation {
                needs: vec![workload.id.clone()],
                ..fault(service, "unready", &workload.id.name, "", evidence)
            });
        }
        let mut observation = fault(service, "scaled-to-zero", &service.id.name, "", evidence);
        observation
            .evidence
            .insert(0, workload.source_of(workload.spec().get("replicas")).paraphrase(None, "spec.replicas is 0"));
        return Some(Observation { subject: workload.id.clone(), breaks: vec![service.id.clone()], ..observation });
    }
    let Some(near) = backends.pods.iter().take(5000).find(|pod| nearly_matches(service, pod)) else {
        return Some(fault(service, "no-pods", "", &shown, evidence));
    };
    let target = near.workload.as_ref().unwrap_or(near.id());
    let mut observation = fault(service, "selector", &target.name, &shown, evidence);
    observation.evidence.push(
        near.object
            .source_of(near.object.labels())
            .paraphrase(None, format!("pod {} has the labels {}", near.id().name, show_labels(near.object.labels()))),
    );
    Some(observation)
}

/// All labels but one match, and that one looks like a slip, or the pod's workload has the Service's name.
fn nearly_matches(service: &Object, pod: &Pod) -> bool {
    let labels = pod.object.labels();
    let mut missed =
        selector(service).entries().iter().filter(|(key, value)| labels.get(key).scalar() != value.scalar());
    let (Some((key, value)), None) = (missed.next(), missed.next()) else { return false };
    let value = value.scalar().unwrap_or_default();
    let slip =
        labels.entries().iter().filter_map(|(own_key, own)| Some((own_key, own.scalar()?))).any(|(own_key, own)| {
            own_key == key && (resembles(&own, &value) || own.eq_ignore_ascii_case(&value))
                || own == value && resembles(own_key, key)
        });
    slip || pod.workload.as_ref().unwrap_or(pod.id()).name == service.id.name
}

fn backed(
    service: &Object,
    pods: &[&Pod],
    services: &[&Object],
    is_called: impl Fn() -> bool,
    has_endpoints: Option<bool>,
) -> Option<Observation> {
    let target = pods[0].workload.as_ref().unwrap_or(pods[0].id());
    if pods.iter().all(|pod| pod.state == PodState::Failing && !pod.object.holds("Ready")) {
        let needs: Vec<Ref> = pods.iter().take(20).map(|pod| pod.id().clone()).collect();
        return Some(Observation {
            needs,
            ..fault(
                service,
                "unready",
                &target.name,
                "",
                format!("its selector matches {}, and none is ready", crate::model::plural(pods.len(), "pod")),
            )
        });
    }
    let declared: Vec<&Value> = pods
        .iter()
        .take(50)
        .flat_map(|pod| &pod.containers)
        .flat_map(|container| container.spec.get("ports").items())
        .collect();
    let is_target = |declared: &Value, port: &Value| {
        ["containerPort", "name"]
            .iter()
            .any(|key| declared.get(key).scalar() == port.get("targetPort").or(port.get("port")).scalar())
    };
    let protocol = |port: &Value| port.get("protocol").str().unwrap_or("TCP").to_owned();
    let reaches = |service: &Object| {
        service.spec().get("ports").items().iter().any(|port| {
            declared.iter().any(|declared| is_target(declared, port) && protocol(declared) == protocol(port))
        })
    };
    let port = service.spec().get("ports").items().first()?;
    let wanted = port.get("targetPort").scalar()?;
    let named = wanted.parse::<u16>().is_err();
    // `describe` prints the names of ports only since 1.34, but a name that no pod has leaves no endpoints.
    let names_unknown = pods[0].object.form != Form::Api && declared.iter().all(|port| port.get("name").is_null());
    if named
        && (has_endpoints == Some(true)
            || names_unknown && (has_endpoints.is_none() || pods.iter().all(|pod| pod.state != PodState::Ready)))
    {
        return None;
    }
    let main = || {
        target.name == service.id.name
            || is_called()
            || declared.iter().any(|declared| declared.get("containerPort").int() == port.get("port").int())
    };
    if reaches(service)
        || declared.is_empty() && !named
        || service.spec().get("clusterIP").str() == Some("None")
        || pods[0].containers.is_empty()
    {
        return None;
    }
    let mut numbers: Vec<String> = declared
        .iter()
        .map(|port| format!("{}/{}", port.get("containerPort").scalar().unwrap_or_default(), protocol(port)))
        .collect();
    numbers.sort();
    numbers.dedup();
    let evidence = format!(
        "it sends to {wanted}/{}; the pods of {} declare [{}]",
        protocol(port),
        target.name,
        numbers.join(", ")
    );
    if declared.iter().any(|declared| is_target(declared, port)) {
        return Some(fault(service, "protocol", &format!("{wanted}/{}", protocol(port)), &listing(numbers), evidence));
    }
    // A container may listen on a port that it does not declare: for metrics, say, beside a Service for its main port.
    let mentions = |pod: &&Pod| {
        pod.containers.iter().any(|container| {
            let probed = ["livenessProbe", "readinessProbe"]
                .iter()
                .filter_map(|key| probes::target(container.spec.get(key)))
                .any(|(_, port)| port == wanted);
            probed
                || container.spec.get("env").items().iter().any(|variable| {
                    variable.get("value").scalar().is_some_and(|value| value.rsplit(':').next() == Some(&wanted))
                })
        })
    };
    let served_otherwise =
        || services.iter().any(|other| has_labels(pods[0].object.labels(), selector(other)) && reaches(other));
    let sure = named
        || main()
            && !pods.iter().take(1).any(mentions)
            && !served_otherwise()
            && pods[0].containers.iter().filter(|container| container.serves()).any(|container| {
                ["livenessProbe", "readinessProbe"].iter().any(|key| probes::target(container.spec.get(key)).is_some())
            });
    sure.then(|| Observation {
        confidence: if named { Confidence::High } else { Confidence::Medium },
        ..fault(service, "port", &wanted, &listing(numbers), evidence)
    })
}
