"""Prints figures beside their targets, and remembers whether any was missed."""

import os
import platform
import statistics
import sys
from collections.abc import Sequence


class Report:
    def __init__(self, title: str) -> None:
        self.missed = False
        print(f"{title} ({platform.machine()}, {os.cpu_count()} cores, Python {sys.version[:4]})")

    def figure(self, label: str, value: float, unit: str = "", note: str = "") -> None:
        digits = 0 if value >= 1000 or value == int(value) else 3 if value < 1 else 2
        print(f"  {label:<58}{value:>12,.{digits}f} {unit:<8}{note}".rstrip(), flush=True)

    def at_least(self, label: str, value: float, target: float, unit: str = "") -> None:
        self._judge(label, value, unit, f"at least {target:g}", met=value >= target)

    def at_most(self, label: str, value: float, target: float, unit: str = "") -> None:
        self._judge(label, value, unit, f"at most {target:g}", met=value <= target)

    def _judge(self, label: str, value: float, unit: str, target: str, *, met: bool) -> None:
        self.missed |= not met
        self.figure(label, value, unit, f"{'met' if met else 'MISSED'}: {target}")

    def finish(self) -> None:
        sys.exit(int(self.missed))


def p99(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[98]
