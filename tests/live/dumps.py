"""One cluster, dumped by kubectl in each of the forms that people send."""

from pathlib import Path

from kubectl import Kubectl

KINDS = "nodes,deployments,replicasets,pods,services,endpointslices,pvc,pv,storageclasses,quota,serviceaccounts"
COMMANDS = {
    "yaml": ("get", f"{KINDS},events", "-A", "-o", "yaml"),
    "json": ("get", f"{KINDS},events", "-A", "-o", "json"),
    "describe": ("describe", KINDS, "-A"),
    "tables": ("get", f"{KINDS},events", "-A"),
    "wide-tables": ("get", f"{KINDS},events", "-A", "-o", "wide", "--show-labels"),
    "cluster-info-stream": ("cluster-info", "dump", "-A"),
}


def take(kubectl: Kubectl, folder: Path) -> dict[str, Path]:
    """Returns a folder for each form."""
    for form, command in COMMANDS.items():
        (folder / form).mkdir(parents=True, exist_ok=True)
        (folder / form / f"dump.{form if form in ('yaml', 'json') else 'txt'}").write_text(kubectl.run(*command))
    kubectl.run("cluster-info", "dump", "-A", f"--output-directory={folder / 'cluster-info'}")
    return {form: folder / form for form in (*COMMANDS, "cluster-info")}
