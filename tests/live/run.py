"""Tests kubopsy and its example manifests against a real Kubernetes control plane, started on loopback."""

import argparse
import shutil
import signal
import sys
import tempfile
import traceback
from pathlib import Path

import causes
import dumps
import jobs
import listing
import manifests
import scenario
from control_plane import PROGRAMS, control_plane, held_port
from tally import Tally


def run(tally: Tally, binary: Path, folder: Path, keep: Path | None) -> None:
    with held_port() as log_port, control_plane(folder) as kubectl:
        manifests.check(tally, kubectl, folder)
        scenario.build(kubectl, log_port)
        taken = dumps.take(kubectl, keep or folder / "taken")
        causes.check(tally, binary, taken)
        rehearsal = jobs.Rehearsal(kubectl, binary, folder / "container")
        jobs.check_fleet(tally, rehearsal, taken)
        jobs.check_nightly(tally, rehearsal, taken)
        listing.check(tally, kubectl, binary, folder / "listing")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True, metavar="PATH", help="the kubopsy binary")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the dumps to this new folder, and leave them")
    args = parser.parse_args()
    if missing := [program for program in (args.bin, *PROGRAMS) if not shutil.which(program)]:
        parser.error(f"not found: {', '.join(missing)}; see docs/kubernetes.md")
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} already exists")
    # By default these signals end Python without unwinding, which would leave the control plane running.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)

    tally = Tally()
    try:
        with tempfile.TemporaryDirectory(prefix="kubopsy-live-") as folder:
            run(tally, Path(shutil.which(args.bin) or args.bin).absolute(), Path(folder), args.keep)
    except (Exception, KeyboardInterrupt):
        tally.check("the test runs to its end", False, traceback.format_exc())
    print(f"{tally.passed} passed, {tally.failed} failed")
    return 1 if tally.failed else 0


if __name__ == "__main__":
    sys.exit(main())
