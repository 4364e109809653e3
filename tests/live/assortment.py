"""An object or two of each kind that the scenario lacks, with the fields that change how kubectl prints them."""

import base64
import subprocess
from pathlib import Path

from kubectl import Json, Kubectl, wait_for

NAMESPACE = "sundry"
RBAC = "rbac.authorization.k8s.io"


def _object(version: str, kind: str, name: str, /, **fields: object) -> Json:
    """The API server ignores the namespace of a kind that has none."""
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": NAMESPACE}, **fields}


def _template(app: str, **pod: object) -> Json:
    containers = [{"name": name, "image": f"registry.example.com/{name}:1"} for name in ("app", "proxy")]
    return {"metadata": {"labels": {"app": app}}, "spec": {"containers": containers, **pod}}


def _workloads() -> list[Json]:
    def selected(app: str, **pod: object) -> Json:
        expression = {"key": "app", "operator": "In", "values": [app, "another"]}
        selector = {"matchLabels": {"app": app}, "matchExpressions": [expression]}
        return {"selector": selector, "template": _template(app, **pod)}

    job = {"template": _template("job", restartPolicy="Never")}
    sidecar = {"name": "mesh", "image": "registry.example.com/mesh:1", "restartPolicy": "Always"}
    gated = {"initContainers": [sidecar], "readinessGates": [{"conditionType": "example.com/warm"}]}
    metrics = [
        {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}}},
        {
            "type": "External",
            "external": {"metric": {"name": "q"}, "target": {"type": "AverageValue", "averageValue": 5}},
        },
        {"type": "Pods", "pods": {"metric": {"name": "rate"}, "target": {"type": "AverageValue", "averageValue": 9}}},
    ]
    target = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "store"}
    schedule = {"schedule": "0 3 1 1 *", "timeZone": "Etc/UTC", "suspend": True, "jobTemplate": {"spec": job}}
    return [
        _object("apps/v1", "StatefulSet", "store", spec=selected("store", **gated)),
        _object("apps/v1", "DaemonSet", "agent", spec=selected("agent", nodeSelector={"pool": "general"})),
        _object(
            "v1", "ReplicationController", "old", spec={"template": _template("old", schedulingGates=[{"name": "a"}])}
        ),
        _object("batch/v1", "Job", "pool", spec={**job, "parallelism": 2}),
        _object("batch/v1", "Job", "held", spec={**job, "suspend": True}),
        _object("batch/v1", "CronJob", "yearly", spec=schedule),
        _object(
            "autoscaling/v2",
            "HorizontalPodAutoscaler",
            "store",
            spec={"scaleTargetRef": target, "maxReplicas": 3, "metrics": metrics},
        ),
        _object(
            "policy/v1",
            "PodDisruptionBudget",
            "store",
            spec={"maxUnavailable": "50%", "selector": {"matchLabels": {"app": "store"}}},
        ),
    ]


def _network() -> list[Json]:
    ports = [{"name": "web", "port": 80}, {"name": "dns", "port": 53, "protocol": "UDP"}]
    backend = {"service": {"name": "front", "port": {"number": 80}}}
    rules = [{"host": f"{name}.example.com"} for name in "abcde"]
    subset = {"addresses": [{"ip": f"192.0.2.{number}"} for number in (1, 2, 3)], "ports": ports}
    ingress = {"ingressClassName": "edge", "rules": rules, "tls": [{"hosts": ["a.example.com"]}]}
    return [
        _object("v1", "Service", "front", spec={"type": "LoadBalancer", "ports": ports}),
        _object("v1", "Service", "nodes", spec={"type": "NodePort", "ports": ports, "externalIPs": ["192.0.2.9"]}),
        _object("v1", "Service", "far", spec={"type": "ExternalName", "externalName": "db.example.com"}),
        _object("v1", "Service", "store", spec={"clusterIP": "None", "selector": {"app": "store"}}),
        _object("v1", "Endpoints", "front", subsets=[subset]),
        _object("networking.k8s.io/v1", "Ingress", "hosts", spec=ingress),
        _object("networking.k8s.io/v1", "Ingress", "any", spec={"defaultBackend": backend}),
        _object("networking.k8s.io/v1", "IngressClass", "edge", spec={"controller": "example.com/edge"}),
        _object("networking.k8s.io/v1", "NetworkPolicy", "all", spec={"podSelector": {}}),
        _object(
            "networking.k8s.io/v1", "NetworkPolicy", "store", spec={"podSelector": {"matchLabels": {"app": "store"}}}
        ),
    ]


def _storage() -> list[Json]:
    def volume(name: str, size: str) -> Json:
        source = {"csi": {"driver": "disk.example.com", "volumeHandle": name}, "storageClassName": "slow"}
        modes = ["ReadWriteMany", "ReadWriteOnce"]
        return _object(
            "v1", "PersistentVolume", name, spec={"capacity": {"storage": size}, "accessModes": modes, **source}
        )

    group = "storage.k8s.io/v1"
    default_class = _object(group, "StorageClass", "slow", provisioner="disk.example.com", allowVolumeExpansion=True)
    default_class["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}
    claim = {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "2Gi"}},
        "storageClassName": "slow",
    }
    attachment = {"attacher": "disk.example.com", "nodeName": "worker-1", "source": {"persistentVolumeName": "large"}}
    return [
        default_class,
        volume("large", "10Gi"),
        volume("small", "900Mi"),
        _object("v1", "PersistentVolumeClaim", "data", spec=claim),
        _object(group, "CSIDriver", "disk.example.com", spec={"podInfoOnMount": True}),
        _object(group, "CSINode", "worker-1", spec={"drivers": [{"name": "disk.example.com", "nodeID": "one"}]}),
        _object(group, "VolumeAttachment", "large", spec=attachment),
    ]


def _settings(folder: Path) -> list[Json]:
    command = ["openssl", "req", "-new", "-newkey", "ed25519", "-nodes", "-subj", "/CN=reader", "-keyout"]
    request = subprocess.run([*command, folder / "reader.key"], capture_output=True, check=True).stdout
    signing = {
        "request": base64.b64encode(request).decode(),
        "signerName": "example.com/signer",
        "usages": ["client auth"],
        "expirationSeconds": 86400,
    }
    subjects = [
        {"kind": "User", "name": "a"},
        {"kind": "User", "name": "b"},
        {"kind": "ServiceAccount", "name": "default", "namespace": NAMESPACE},
    ]
    hard = {"pods": "50", "limits.example.com/dongle": "0", "count/jobs.batch": "9"}
    return [
        _object("v1", "Secret", "login", stringData={"password": "otter5canoe", "user": "reader"}),
        _object("v1", "ConfigMap", "files", data={"app.ini": "[a]\n\tb = 1\n", "on": "yes", "port": "80", "empty": ""}),
        _object(
            "v1", "LimitRange", "sizes", spec={"limits": [{"type": "PersistentVolumeClaim", "max": {"storage": "9Gi"}}]}
        ),
        _object("v1", "ResourceQuota", "counts", spec={"hard": hard}),
        _object(
            f"{RBAC}/v1",
            "RoleBinding",
            "view",
            roleRef={"apiGroup": RBAC, "kind": "ClusterRole", "name": "view"},
            subjects=subjects,
        ),
        _object("node.k8s.io/v1", "RuntimeClass", "boxed", handler="boxed"),
        _object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "idle"),
        _object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "idle"),
        _object("certificates.k8s.io/v1", "CertificateSigningRequest", "reader", spec=signing),
    ]


def _definition() -> Json:
    columns = [
        {"name": "Ready", "type": "string", "jsonPath": '.status.conditions[?(@.type=="Ready")].status'},
        {"name": "Teeth", "type": "integer", "jsonPath": ".spec.teeth"},
        {"name": "Gear Ratio", "type": "number", "jsonPath": ".spec.ratio", "priority": 1},
        {"name": "Maker", "type": "string", "jsonPath": r".spec.marks.example\.com/maker"},
        {"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
    ]
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    version = {"name": "v1", "served": True, "storage": True, "schema": schema, "additionalPrinterColumns": columns}
    names = {"kind": "Widget", "plural": "widgets", "shortNames": ["wd"]}
    spec = {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]}
    return _object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", spec=spec)


def create(kubectl: Kubectl, folder: Path) -> None:
    kubectl.create_namespace(NAMESPACE)
    kubectl.create(*_workloads(), *_network(), *_storage(), *_settings(folder), _definition())
    kubectl.run("wait", "--for=condition=Established", "crd/widgets.example.com")
    spec = {"teeth": 12, "ratio": 0.75, "marks": {"example.com/maker": "acme"}}
    status = {"conditions": [{"type": "Ready", "status": "False"}]}
    kubectl.create(
        _object("example.com/v1", "Widget", "cog", spec=spec, status=status),
        _object("example.com/v1", "Widget", "blank"),
    )
    kubectl.run("cordon", "gpu-1")
    wait_for("the claim to be bound", lambda: kubectl.items("pvc", "-n", NAMESPACE)[0]["status"]["phase"] == "Bound")
