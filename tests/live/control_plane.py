"""etcd, the API server, the controller manager and the scheduler, on loopback."""

import json
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from certificates import Authority
from kubectl import Kubectl, environment, wait_for

LOOPBACK = "127.0.0.1"
PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl", "openssl")


@contextmanager
def held_port() -> Iterator[int]:
    """A free port that nothing else can take, and that refuses connections."""
    with socket.socket() as holder:
        holder.bind((LOOPBACK, 0))
        yield holder.getsockname()[1]


@contextmanager
def _process(folder: Path, program: str, *flags: str) -> Iterator[None]:
    log = folder / f"{program}.log"
    with log.open("w") as out:
        process = subprocess.Popen(
            [program, *flags], cwd=folder, env=environment(folder), stdin=subprocess.DEVNULL, stdout=out, stderr=out
        )
    try:
        yield
    finally:
        ended_early = process.poll()
        # The state is thrown away, so a graceful stop would gain nothing.
        process.kill()
        process.wait()
        if ended_early:
            print(f"{program} had exited with {ended_early}:", *log.read_text().splitlines()[-10:], sep="\n")


def _kubeconfig(folder: Path, authority: Authority, port: int, name: str, subject: str) -> Path:
    identity = authority.issue(name, subject)
    cluster = {"server": f"https://{LOOPBACK}:{port}", "certificate-authority": str(authority.certificate)}
    user = {"client-certificate": str(identity.certificate), "client-key": str(identity.key)}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": user}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    path = folder / f"{name}.kubeconfig"
    path.write_text(json.dumps(config))
    return path


@contextmanager
def control_plane(folder: Path) -> Iterator[Kubectl]:
    """Yields an administrator's kubectl, and stops every process that it started on the way out."""
    authority = Authority(folder / "pki")
    server = authority.issue("server", "/CN=kube-apiserver")
    account_key = authority.key("accounts")
    with held_port() as client_port, held_port() as peer_port, held_port() as port:
        client_url, peer_url = f"http://{LOOPBACK}:{client_port}", f"http://{LOOPBACK}:{peer_port}"
        kubectl = Kubectl(_kubeconfig(folder, authority, port, "admin", "/O=system:masters/CN=admin"))
        manager = _kubeconfig(folder, authority, port, "manager", "/CN=system:kube-controller-manager")
        scheduler = _kubeconfig(folder, authority, port, "scheduler", "/CN=system:kube-scheduler")
    no_listener = (f"--bind-address={LOOPBACK}", "--secure-port=0", "--leader-elect=false")
    with ExitStack() as processes:

        def start(program: str, *flags: str) -> None:
            processes.enter_context(_process(folder, program, *flags))

        start(
            "etcd",
            "--data-dir=etcd",
            f"--listen-client-urls={client_url}",
            f"--advertise-client-urls={client_url}",
            f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}",
            f"--initial-cluster=default={peer_url}",
        )
        start(
            "kube-apiserver",
            f"--etcd-servers={client_url}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={port}",
            "--endpoint-reconciler-type=none",  # Endpoints may not hold a loopback address.
            "--kubelet-preferred-address-types=InternalIP",  # Otherwise it looks up each node's name.
            f"--tls-cert-file={server.certificate}",
            f"--tls-private-key-file={server.key}",
            f"--client-ca-file={authority.certificate}",
            "--cert-dir=pki",
            "--anonymous-auth=false",
            "--authorization-mode=Node,RBAC",
            f"--service-account-issuer=https://{LOOPBACK}:{port}",
            f"--service-account-key-file={account_key}",
            f"--service-account-signing-key-file={account_key}",
            "--service-cluster-ip-range=10.96.0.0/24",
            "--allow-privileged",  # So that it is Pod Security that refuses a privileged pod.
        )
        wait_for("the API server", lambda: kubectl.attempt("get", "--raw=/readyz").returncode == 0)
        start(
            "kube-controller-manager",
            *no_listener,
            f"--kubeconfig={manager}",
            "--use-service-account-credentials",
            f"--service-account-private-key-file={account_key}",
            "--flex-volume-plugin-dir=plugins",
            "--node-monitor-grace-period=1h",  # No kubelet sends heartbeats.
        )
        start("kube-scheduler", *no_listener, f"--kubeconfig={scheduler}")
        yield kubectl
