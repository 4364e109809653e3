"""Counts and prints the outcome of each check."""

from dataclasses import dataclass


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0

    def check(self, name: str, holds: bool, detail: object) -> None:
        if holds:
            self.passed += 1
            print(f"ok    {name}", flush=True)
        else:
            self.failed += 1
            print(f"FAIL  {name}: {detail}", flush=True)

    def equal(self, name: str, found: object, expected: object) -> None:
        self.check(name, found == expected, f"expected {expected}, found {found}")
