"""The example manifests, put to the API server under the restricted Pod Security level."""

import subprocess
from pathlib import Path

from kubectl import Kubectl
from tally import Tally

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "kubernetes"
NAMESPACE = "kubopsy"


def check(tally: Tally, kubectl: Kubectl, scratch: Path) -> None:
    def dry_run(manifest: Path) -> subprocess.CompletedProcess[str]:
        strictly = ("--dry-run=server", "--validate=strict", "--warnings-as-errors")
        return kubectl.attempt("apply", "-n", NAMESPACE, *strictly, f"--filename={manifest}")

    # "enforce" judges only pods. It is "warn" that judges the template of a Job or CronJob.
    levels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
    kubectl.create_namespace(NAMESPACE, levels)
    for manifest in sorted(EXAMPLES.glob("*.yaml")):
        done = dry_run(manifest)
        tally.check(f"{manifest.name}: accepted with no warning", done.returncode == 0, done.stderr)
        text = manifest.read_text()
        if "containers:" in text:
            privileged = scratch / manifest.name
            privileged.write_text(text.replace("allowPrivilegeEscalation: false", "privileged: true"))
            done = dry_run(privileged)
            refused = done.returncode != 0 and 'violate PodSecurity "restricted:latest": privileged' in done.stderr
            tally.check(f"{manifest.name}: refused when made privileged", refused, done.stderr or done.stdout)
