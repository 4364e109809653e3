"""The causes that kubopsy must name in each form of dump."""

import json
import re
import subprocess
from pathlib import Path

from kubectl import Json
from scenario import HEALTHY
from tally import Tally

# Each object at fault and its rule. A pod goes by its workload's name.
CAUSES = {
    "Pod/shop/encoder": "unschedulable-cpu",
    "Pod/shop/indexer": "unschedulable-selector",
    "Pod/shop/trainer": "unschedulable-taint",
    "Pod/shop/cache": "oom-killed",
    "Pod/shop/mailer": "pull-not-found",
    "ServiceAccount/shop/audit-reader": "service-account-missing",
    "ResourceQuota/batch/compute": "quota-cpu",
    "StorageClass/fast": "storage-class-missing",
    "Service/shop/checkout": "service-selector-mismatch",
}
# Where a table lacks the evidence, kubopsy must say what the table does show, and not guess.
WIDE_TABLE_CAUSES = CAUSES | {
    # The scheduler's message is the same for these two, and no column holds a node selector.
    "Pod/shop/indexer": "unschedulable-placement",
    "Pod/shop/trainer": "unschedulable-placement",
    # CrashLoopBackOff, without the last state.
    "Pod/shop/cache": "pod-crashing",
    # No column ties a pod to its claim.
    "Pod/shop/ledger": "unschedulable-claim",
}
# Only a wide table has a Service's selector.
TABLE_CAUSES = {subject: rule for subject, rule in WIDE_TABLE_CAUSES.items() if subject != "Service/shop/checkout"}


def check(tally: Tally, binary: Path, dumps: dict[str, Path]) -> None:
    for form, dump in dumps.items():
        done = subprocess.run([binary, dump, "-o", "json"], capture_output=True, text=True, timeout=120)
        tally.check(f"{form}: analysed", done.returncode == 0, done.stderr)
        if done.returncode == 0:
            _check_report(tally, form, json.loads(done.stdout))


def _check_report(tally: Tally, form: str, report: Json) -> None:
    expected = {"tables": TABLE_CAUSES, "wide-tables": WIDE_TABLE_CAUSES}.get(form, CAUSES)
    found: dict[str, list[tuple[str, str]]] = {}
    for incident in report["incidents"]:
        found.setdefault(_name(incident["subject"]), []).append((incident["rule"], incident["state"]))
    for subject, rule in expected.items():
        tally.equal(f"{form}: {rule} on {subject}", found.pop(subject, []), [(rule, "active")])
    tally.equal(f"{form}: no other incident", found, {})

    blamed = [each["subject"] for each in report["incidents"] + report["findings"]]
    blamed += [ref for incident in report["incidents"] for ref in incident["affected"]]
    tally.equal(f"{form}: {HEALTHY} is not blamed", [ref for ref in blamed if ref["name"].startswith(HEALTHY)], [])
    health = [each["health"] for each in report["objects"] if _name(each) == f"Pod/shop/{HEALTHY}"]
    tally.equal(f"{form}: {HEALTHY} is seen, and healthy", health, ["healthy"])
    tally.equal(f"{form}: every file is read", [gap for gap in report["gaps"] if gap["kind"] != "missing"], [])


def _name(ref: Json) -> str:
    name = re.sub(r"-\w+-\w{5}$", "", ref["name"]) if ref["kind"] == "Pod" else ref["name"]
    return "/".join(filter(None, (ref["kind"], ref["namespace"], name)))
