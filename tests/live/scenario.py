"""A small cluster in which each workload but one is broken in its own way."""

import kubelet
from kubectl import Json, Kubectl, wait_for

HEALTHY = "storefront"
FATES: dict[str, kubelet.Fate] = {HEALTHY: "runs", "checkout": "runs", "cache": "oom", "mailer": "bad-tag"}
# The real scheduler and controllers have a warning to give about each of these.
REFUSED = {
    ("FailedScheduling", "encoder"),
    ("FailedScheduling", "indexer"),
    ("FailedScheduling", "trainer"),
    ("FailedScheduling", "ledger"),
    ("FailedCreate", "auditor"),
    ("FailedCreate", "importer"),
    ("ProvisioningFailed", "ledger"),
}


def _object(kind: str, name: str, spec: Json, namespace: str = "shop") -> Json:
    version = "apps/v1" if kind == "Deployment" else "v1"
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, "spec": spec}


def _deployment(name: str, cpu: str = "100m", namespace: str = "shop", **pod: object) -> Json:
    container = {
        "name": name,
        "image": f"registry.example.com/{name}:1.0",
        "ports": [{"containerPort": 8080}],
        "resources": {"requests": {"cpu": cpu}, "limits": {"memory": "64Mi"}},
    }
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], **pod}}
    return _object("Deployment", name, {"selector": {"matchLabels": {"app": name}}, "template": template}, namespace)


def _service(name: str, app: str) -> Json:
    return _object("Service", name, {"selector": {"app": app}, "ports": [{"port": 80, "targetPort": 8080}]})


def build(kubectl: Kubectl, log_port: int) -> None:
    for name in ("worker-1", "worker-2"):
        kubelet.register(kubectl, name, log_port, {"pool": "general"}, [])
    taint = {"key": "dedicated", "value": "gpu", "effect": "NoSchedule"}
    kubelet.register(kubectl, "gpu-1", log_port, {"pool": "gpu"}, [taint])
    for name in ("shop", "batch"):
        kubectl.create_namespace(name)
    kubectl.create(_object("ResourceQuota", "compute", {"hard": {"requests.cpu": "1"}}, "batch"))
    wait_for("the quota's usage", lambda: kubectl.items("resourcequotas", "-A")[0]["status"].get("used"))
    wait_for(
        "the not-ready taints to go",
        lambda: [each for node in kubectl.items("nodes") for each in node["spec"].get("taints", [])] == [taint],
    )
    claim = {
        "storageClassName": "fast",
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "1Gi"}},
    }
    kubectl.create(
        *(_deployment(name) for name in FATES),
        _service(HEALTHY, HEALTHY),
        _service("checkout", "chekout"),
        _deployment("encoder", cpu="64"),
        _deployment("indexer", nodeSelector={"disk": "nvme"}),
        _deployment("trainer", nodeSelector={"pool": "gpu"}),
        _deployment("auditor", serviceAccountName="audit-reader"),
        _deployment("importer", cpu="2", namespace="batch"),
        _object("PersistentVolumeClaim", "ledger-data", claim),
        _deployment("ledger", volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "ledger-data"}}]),
    )
    wait_for("the scheduler to place pods", lambda: len(_placed(kubectl)) == len(FATES))
    for number, pod in enumerate(_placed(kubectl), start=10):
        kubelet.report(kubectl, pod, FATES[pod["metadata"]["labels"]["app"]], f"192.0.2.{number}")
    wait_for("the controllers' warnings", lambda: _warnings(kubectl) >= REFUSED)
    wait_for("the running workloads to be available", lambda: _available(kubectl) == {HEALTHY, "checkout"})


def _placed(kubectl: Kubectl) -> list[Json]:
    return kubectl.items("pods", "-n", "shop", "--field-selector=spec.nodeName!=")


def _warnings(kubectl: Kubectl) -> set[tuple[str, str]]:
    return {(event["reason"], event["involvedObject"]["name"].split("-")[0]) for event in kubectl.items("events", "-A")}


def _available(kubectl: Kubectl) -> set[str]:
    deployments = kubectl.items("deployments", "-A")
    return {each["metadata"]["name"] for each in deployments if each["status"].get("availableReplicas")}
