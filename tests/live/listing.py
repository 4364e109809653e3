"""Holds `kubopsy get` against kubectl, for every kind that the API server lists and in each output form."""

import json
import re
import subprocess
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import assortment
from kubectl import Kubectl
from tally import Tally

# kubopsy prints only names and ages for these, which say nothing about a fault.
WITHOUT_COLUMNS = {
    "flowschemas.flowcontrol.apiserver.k8s.io",
    "prioritylevelconfigurations.flowcontrol.apiserver.k8s.io",
    "ipaddresses.networking.k8s.io",
    "servicecidrs.networking.k8s.io",
}
# The first is never stored. The second is the core group's events under another name.
LEFT_OUT = {"componentstatuses", "events.events.k8s.io"}
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
QUERIES = (
    ("pods", "-n", "shop", "--show-labels"),
    ("po", "-A", "-L", "app,pod-template-hash", "--no-headers"),
    ("pods", "-A", "-l", "app in (cache,mailer),!tier"),
    ("pods", "-A", "--field-selector", "status.phase!=Running,spec.nodeName="),
    ("all", "-n", "shop"),
    ("deploy,svc", "-A", "-o", "name"),
    ("wd", "-n", "sundry", "-o", "wide"),
    ("pv", "--sort-by", ".spec.capacity.storage"),
    ("deployments.v1.apps", "cache", "mailer", "-n", "shop"),
    ("node/gpu-1", "ns/shop", "-o", "name"),
    ("nodes", "-o", "custom-columns=N:.metadata.name,TAINTS:.spec.taints[*].key,IP:.status.addresses[0].address"),
    (
        "nodes",
        "-o",
        r'jsonpath={range .items[*]}{.metadata.labels.kubernetes\.io/hostname}{"\t"}{.spec.taints}{"\n"}{end}',
    ),
    ("pods", "-n", "shop", "-o", 'jsonpath={.items[*].status.conditions[?(@.type=="PodScheduled")].status}'),
)
AGE = re.compile(r"(?<![\w./-])(?:(\d+)m)?(?:(\d+)s)?(?<=[ms])(?![\w./-])")
# The dump and the table are taken one after the other.
AGE_SLACK = 3
# Controllers change their objects meanwhile, so a difference counts only if it lasts.
TRIES = 3


def _same_table(ours: str, theirs: str, is_ordered: bool = True) -> bool:
    def parts(table: str) -> list[tuple[list[str], list[int]]]:
        rows = [
            (AGE.sub("AGE", line).split(), [int(m or 0) * 60 + int(s or 0) for m, s in AGE.findall(line)])
            for line in table.splitlines()
        ]
        return rows if is_ordered else sorted(rows)

    own, other = parts(ours), parts(theirs)
    return len(own) == len(other) and all(
        words == other_words and all(abs(a - b) <= AGE_SLACK for a, b in zip(ages, other_ages, strict=True))
        for (words, ages), (other_words, other_ages) in zip(own, other, strict=True)
    )


def _same_objects(ours: str, theirs: str) -> bool:
    own, other = json.loads(ours)["items"], json.loads(theirs)["items"]
    for annotations in (item["metadata"].get("annotations", {}) for item in other):
        if LAST_APPLIED in annotations:
            annotations[LAST_APPLIED] = "***"
    return bool(own == other)


def _compare(
    kubectl: Kubectl, binary: Path, dump: Path, kinds: str, query: tuple[str, ...], is_same: Callable[[str, str], bool]
) -> str:
    """Returns both answers if they differ."""
    for _ in range(TRIES):
        dump.write_text(kubectl.run("get", kinds, "-A", "-o", "yaml", "--show-managed-fields"))
        theirs, now = kubectl.run("get", *query), datetime.now(UTC).isoformat(timespec="seconds")
        command = [str(binary), "get", *query, "--dump", str(dump), "--as-of", now]
        ours = subprocess.run(command, capture_output=True, text=True, timeout=60)
        if not ours.returncode and is_same(ours.stdout, theirs):
            return ""
        time.sleep(1)
    return f"kubopsy printed\n{ours.stdout}{ours.stderr}and kubectl\n{theirs}"


def check(tally: Tally, kubectl: Kubectl, binary: Path, folder: Path) -> None:
    folder.mkdir()
    assortment.create(kubectl, folder)
    compare = partial(_compare, kubectl, binary, folder / "dump.yaml")
    listable = kubectl.run("api-resources", "--verbs=list", "-o", "name").split()
    for kind in (kind for kind in listable if kind not in LEFT_OUT and kubectl.items(kind, "-A")):
        # kubopsy puts events in the order of time.
        same_table = partial(_same_table, is_ordered=kind != "events")
        forms: dict[tuple[str, ...], Callable[[str, str], bool]] = {("-o", "name"): same_table}
        if kind not in WITHOUT_COLUMNS:
            forms |= {(): same_table, ("-o", "wide"): same_table}
        # The values of a Secret are masked, and so is a signing request, whose encoding is that of a private key.
        if kind not in ("secrets", "events", "certificatesigningrequests.certificates.k8s.io"):
            forms[("-o", "json")] = _same_objects
        for form, is_same in forms.items():
            difference = compare(f"{kind},crd" if kind.startswith("widgets") else kind, (kind, "-A", *form), is_same)
            tally.check(f"get {kind} {' '.join(form)}", not difference, difference)
    for query in QUERIES:
        difference = compare("all,nodes,namespaces,pv,crd,widgets", query, _same_table)
        tally.check(f"get {' '.join(query)}", not difference, difference)
