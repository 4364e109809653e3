//! What a pod's spec names, and the other way round: who names a given object.

use rayon::prelude::*;

use super::{Edge, Graph, Relation};
use crate::model::{Kind, Object, Ref, Value};
use crate::snapshot::Pod;

/// Paths that [`Graph::needs`] follows, and that the diagnosis does not read.
pub const USED_FIELDS: [&str; 4] = [
    "spec.volumes.projected",
    "spec.imagePullSecrets",
    "spec.template.spec.volumes.projected",
    "spec.template.spec.imagePullSecrets",
];

/// The Secrets and ConfigMaps that a pod's spec mounts or takes variables from, each as the fields that name it.
pub fn settings_of(spec: &Value) -> Vec<(Kind, &Value)> {
    let mut references = Vec::new();
    let mut add = |secret, config_map| references.extend([(Kind::Secret, secret), (Kind::ConfigMap, config_map)]);
    for volume in spec.get("volumes").items() {
        add(volume.get("secret"), volume.get("configMap"));
    }
    for container in ["initContainers", "containers"].into_iter().flat_map(|list| spec.get(list).items()) {
        for source in container.get("envFrom").items() {
            add(source.get("secretRef"), source.get("configMapRef"));
        }
        for variable in container.get("env").items() {
            add(variable.at("valueFrom.secretKeyRef"), variable.at("valueFrom.configMapKeyRef"));
        }
    }
    references
}

fn used_by_spec(object: &Object, spec: &Value) -> Vec<Edge> {
    let mut references = settings_of(spec);
    for volume in spec.get("volumes").items() {
        references.push((Kind::PersistentVolumeClaim, volume.get("persistentVolumeClaim")));
        for source in volume.at("projected.sources").items() {
            references.extend([(Kind::Secret, source.get("secret")), (Kind::ConfigMap, source.get("configMap"))]);
        }
    }
    references.extend(spec.get("imagePullSecrets").items().iter().map(|secret| (Kind::Secret, secret)));
    references.push((Kind::ServiceAccount, spec));
    let mut edges = Vec::new();
    for (kind, fields) in references {
        let field = fields.first_of(&["name", "secretName", "claimName", "serviceAccountName"]);
        if let Some(name) = field.str() {
            edges.push(Edge::new(Relation::Uses, Ref::new(kind, object.id.namespace(), name), object, field));
        }
    }
    edges
}

impl<'s, 'a> Graph<'s, 'a> {
    /// Every edge that an object's own fields show, whether or not anything fails.
    pub fn needs(&self, object: &'a Object) -> Vec<Edge> {
        let spec = object.spec();
        let template = spec.at("template.spec").or(spec.at("jobTemplate.spec.template.spec"));
        let mut edges = match self.snapshot.pod(&object.id) {
            Some(pod) => self.needs_of_pod(pod),
            None if object.id.is_well_known() && !template.is_null() => used_by_spec(object, template),
            None => self.edges(&object.id),
        };
        for backend in self.route_backends(object) {
            edges.push(Edge::new(Relation::ServedBy, backend.service, object, backend.name));
        }
        for webhook in object.body.get("webhooks").items() {
            edges.extend(super::services::served_by(object, webhook.at("clientConfig.service")));
        }
        let mut seen = foldhash::HashSet::default();
        edges.retain(|edge| seen.insert(edge.to.clone()));
        edges
    }

    fn needs_of_pod(&self, pod: &Pod<'a>) -> Vec<Edge> {
        let mut edges = used_by_spec(pod.object, pod.object.spec());
        edges.extend(self.configured_calls(pod, None).into_iter().map(|call| call.edge));
        edges
    }

    /// The objects that need this one, each with its edge.
    pub fn needed_by(&self, id: &Ref) -> Vec<(&'a Ref, Edge)> {
        // A pod reaches into another namespace only through a Service, and pods are most of the work.
        let could_need = |object: &&Object| {
            let is_local = object.id.kind == Kind::Pod && id.kind != Kind::Service;
            object.exists() && object.id != *id && (!is_local || object.id.namespace == id.namespace)
        };
        let edge_to_it =
            |object: &'a Object| Some((&object.id, self.needs(object).into_iter().find(|edge| edge.to == *id)?));
        self.snapshot.cluster.objects.par_iter().filter(could_need).filter_map(edge_to_it).collect()
    }
}
