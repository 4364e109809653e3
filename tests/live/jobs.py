"""The example Jobs, rehearsed: the real Job controller makes the pods, and a local process stands in for each."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import kubelet
from kubectl import Json, Kubectl, wait_for
from manifests import EXAMPLES, NAMESPACE
from tally import Tally


@dataclass(frozen=True)
class Rehearsal:
    kubectl: Kubectl
    binary: Path
    root: Path  # Stands for the container's /.

    def apply(self, manifest: str) -> None:
        self.kubectl.run("apply", "-n", NAMESPACE, f"--filename={EXAMPLES / manifest}")

    def play(self, job: str) -> tuple[str, list[int]]:
        """Runs every pod of the Job, retries included. Returns how the Job ended, and the sorted exit codes."""
        codes: list[int] = []

        def run_pending_pods() -> str:
            for pod in self.kubectl.items("pods", "-n", NAMESPACE, "-l", f"job-name={job}"):
                if pod["status"]["phase"] == "Pending":
                    codes.append(self._run(pod))
                    kubelet.finish(self.kubectl, pod, codes[-1])
            return self._ending(job)

        wait_for(f"Job {job} to end", run_pending_pods)
        return self._ending(job), sorted(codes)

    def _ending(self, job: str) -> str:
        conditions = self.kubectl.object("get", "job", job, "-n", NAMESPACE)["status"].get("conditions", [])
        return next((each["type"] for each in conditions if each["type"] in ("Complete", "Failed")), "")

    def _run(self, pod: Json) -> int:
        container = pod["spec"]["containers"][0]
        args: list[str] = container["args"]
        # A kubelet expands only what the container declares, and it is the Job controller that declares this.
        if any(variable["name"] == "JOB_COMPLETION_INDEX" for variable in container.get("env", [])):
            index = pod["metadata"]["annotations"]["batch.kubernetes.io/job-completion-index"]
            args = [arg.replace("$(JOB_COMPLETION_INDEX)", index) for arg in args]
        mounts = tuple(f"{mount['mountPath']}/" for mount in container["volumeMounts"])
        args = [f"{self.root}{arg}" if arg.startswith(mounts) else arg for arg in args]
        return subprocess.run([self.binary, *args], capture_output=True, timeout=120).returncode


def check_fleet(tally: Tally, rehearsal: Rehearsal, dumps: dict[str, Path]) -> None:
    bundles, summary = rehearsal.root / "dumps/fleet", rehearsal.root / "reports/fleet/fleet.json"
    for form, dump in dumps.items():
        shutil.copytree(dump, bundles / form)
    (bundles / "empty.tar.gz").touch()

    rehearsal.apply("fleet-shards.yaml")
    ending = rehearsal.play("kubopsy-fleet-shards")
    tally.equal("fleet: an unreadable bundle fails its own shard, once", ending, ("Failed", [0, 0, 0, 3]))
    tally.equal("fleet: shards write no summary", summary.exists(), False)

    rehearsal.apply("fleet-summary.yaml")
    tally.equal("fleet: the summary step fails too, once", rehearsal.play("kubopsy-fleet-summary"), ("Failed", [3]))
    statuses = {bundle["name"]: bundle["status"] for bundle in json.loads(summary.read_text())["bundles"]}
    expected = dict.fromkeys(dumps, "unchanged") | {"empty.tar.gz": "failed"}
    tally.equal("fleet: the summary step finds the shards' work done", statuses, expected)


def check_nightly(tally: Tally, rehearsal: Rehearsal, dumps: dict[str, Path]) -> None:
    def night(job: str) -> tuple[str, list[int]]:
        rehearsal.kubectl.run("create", "job", job, "-n", NAMESPACE, "--from=cronjob/kubopsy-nightly")
        return rehearsal.play(job)

    folder, baseline = rehearsal.root / "dumps/nightly", rehearsal.root / "reports/nightly/report.json"
    shutil.copytree(dumps["yaml"], folder)
    rehearsal.apply("nightly.yaml")
    tally.equal("nightly: new incidents fail the Job, with no retry", night("first"), ("Failed", [1]))
    tally.equal("nightly: known incidents do not", night("second"), ("Complete", [0]))

    (folder / "cut.json").write_text((dumps["json"] / "dump.json").read_text()[:5000])
    tally.equal("nightly: a damaged file fails the Job", night("damaged"), ("Failed", [3]))
    (folder / "cut.json").unlink()

    before, dump = baseline.read_bytes(), folder / "dump.yaml"
    dump.write_text(re.sub(r"\d{4}(-\d\d-\d\dT)", r"2020\1", dump.read_text()))
    tally.equal("nightly: a stale dump fails the Job", night("stale"), ("Failed", [2]))
    tally.check("nightly: a stale dump leaves the baseline alone", baseline.read_bytes() == before, "it changed")
