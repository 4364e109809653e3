"""kubectl, tied to one kubeconfig."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def environment(home: Path) -> dict[str, str]:
    """Leaves out the user's proxies, kubeconfig, preferences and caches."""
    return {"PATH": os.environ["PATH"], "HOME": str(home)}


def wait_for(what: str, holds: Callable[[], object], seconds: int = 120) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds}s for {what}")
        time.sleep(0.5)


@dataclass(frozen=True)
class Kubectl:
    kubeconfig: Path

    def attempt(self, *args: str, body: Json | None = None) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["kubectl", f"--kubeconfig={self.kubeconfig}", *args],
            input=json.dumps(body) if body else "",
            env=environment(self.kubeconfig.parent),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def run(self, *args: str, body: Json | None = None) -> str:
        done = self.attempt(*args, body=body)
        if done.returncode:
            raise RuntimeError(f"kubectl {' '.join(args)}: {done.stderr}")
        return done.stdout

    def object(self, *args: str) -> Json:
        found: Json = json.loads(self.run(*args, "--output=json"))
        return found

    def items(self, *args: str) -> list[Json]:
        return list(self.object("get", *args)["items"])

    def create(self, *objects: Json) -> None:
        self.run("create", "--filename=-", body={"apiVersion": "v1", "kind": "List", "items": objects})

    def create_namespace(self, name: str, labels: dict[str, str] | None = None) -> None:
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}})
        wait_for(f"the default ServiceAccount of {name}", lambda: self.items("serviceaccounts", "-n", name))
