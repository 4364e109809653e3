"""What a kubelet would tell the API server. No container runs."""

import json
from datetime import UTC, datetime
from typing import Literal

from control_plane import LOOPBACK
from kubectl import Json, Kubectl

Fate = Literal["runs", "oom", "bad-tag"]


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def register(kubectl: Kubectl, name: str, port: int, labels: dict[str, str], taints: list[Json]) -> None:
    """The API server asks for this node's logs on the given loopback port."""
    resources = {"cpu": "4", "memory": "16Gi", "pods": "110"}
    times = {"lastHeartbeatTime": _now(), "lastTransitionTime": _now()}
    conditions = [
        ("MemoryPressure", "False", "KubeletHasSufficientMemory"),
        ("DiskPressure", "False", "KubeletHasNoDiskPressure"),
        ("PIDPressure", "False", "KubeletHasSufficientPID"),
        ("Ready", "True", "KubeletReady"),
    ]
    status = {
        "capacity": resources,
        "allocatable": resources,
        "conditions": [{"type": kind, "status": value, "reason": why, **times} for kind, value, why in conditions],
        "addresses": [{"type": "InternalIP", "address": LOOPBACK}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": port}},
        "nodeInfo": {
            **dict.fromkeys(("machineID", "systemUUID", "bootID"), name),
            "architecture": "amd64",
            "operatingSystem": "linux",
            "osImage": "Debian GNU/Linux 12 (bookworm)",
            "kernelVersion": "6.1.0",
            "containerRuntimeVersion": "containerd://2.1.0",
            "kubeletVersion": "v1.34.3",
            "kubeProxyVersion": "",
        },
    }
    metadata = {"name": name, "labels": {"kubernetes.io/hostname": name, **labels}}
    kubectl.create(
        {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": {"taints": taints}, "status": status}
    )


def report(kubectl: Kubectl, pod: Json, fate: Fate, address: str) -> None:
    container, metadata = pod["spec"]["containers"][0], pod["metadata"]
    name, image = container["name"], container["image"]
    match fate:
        case "runs":
            _patch(kubectl, pod, "Running", {"state": {"running": {"startedAt": _now()}}}, address)
        case "oom":
            where = f"{metadata['name']}_{metadata['namespace']}({metadata['uid']})"
            message = f"back-off 40s restarting failed container={name} pod={where}"
            killed = {"exitCode": 137, "reason": "OOMKilled", "startedAt": _now(), "finishedAt": _now()}
            status = {
                "state": {"waiting": {"reason": "CrashLoopBackOff", "message": message}},
                "lastState": {"terminated": killed},
                "restartCount": 3,
            }
            _patch(kubectl, pod, "Running", status, address)
            _warn(kubectl, pod, "BackOff", f"Back-off restarting failed container {name} in pod {where}")
        case "bad-tag":
            waiting = {"reason": "ImagePullBackOff", "message": f'Back-off pulling image "{image}"'}
            _patch(kubectl, pod, "Pending", {"state": {"waiting": waiting}}, address)
            message = (
                f'Failed to pull image "{image}": rpc error: code = NotFound desc = failed to pull and unpack image'
                f' "{image}": failed to resolve reference "{image}": {image}: not found'
            )
            _warn(kubectl, pod, "Failed", message)


def finish(kubectl: Kubectl, pod: Json, code: int) -> None:
    phase, reason = ("Failed", "Error") if code else ("Succeeded", "Completed")
    ended = {"exitCode": code, "reason": reason, "startedAt": _now(), "finishedAt": _now()}
    _patch(kubectl, pod, phase, {"state": {"terminated": ended}}, None)


def _patch(kubectl: Kubectl, pod: Json, phase: str, container_status: Json, address: str | None) -> None:
    container, metadata = pod["spec"]["containers"][0], pod["metadata"]
    ready = "running" in container_status["state"]
    readiness = {"status": "True"} if ready else {"status": "False", "reason": "ContainersNotReady"}
    conditions = [{"type": "Initialized", "status": "True"}]
    conditions += [{"type": kind, **readiness} for kind in ("Ready", "ContainersReady")]
    common = {"name": container["name"], "image": container["image"], "imageID": "", "restartCount": 0}
    status = {
        "phase": phase,
        "startTime": _now(),
        "podIP": address,
        "conditions": [{**condition, "lastTransitionTime": _now()} for condition in conditions],
        "containerStatuses": [{**common, "ready": ready, "started": ready, **container_status}],
    }
    target = ("pod", metadata["name"], "-n", metadata["namespace"], "--subresource=status")
    kubectl.run("patch", *target, "--field-manager=kubelet", "--patch", json.dumps({"status": status}))


def _warn(kubectl: Kubectl, pod: Json, reason: str, message: str) -> None:
    about = {key: pod["metadata"][key] for key in ("name", "namespace", "uid")}
    field = f"spec.containers{{{pod['spec']['containers'][0]['name']}}}"
    kubectl.create(
        {
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"generateName": f"{about['name']}-", "namespace": about["namespace"]},
            "involvedObject": {"apiVersion": "v1", "kind": "Pod", "fieldPath": field, **about},
            "source": {"component": "kubelet", "host": pod["spec"]["nodeName"]},
            "type": "Warning",
            "reason": reason,
            "message": message,
            "count": 1,
            "firstTimestamp": _now(),
            "lastTimestamp": _now(),
        }
    )
