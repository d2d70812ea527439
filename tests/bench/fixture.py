"""The tree and workload that one table column is measured on."""

from dataclasses import dataclass
from pathlib import Path

from bench.report import Figure, make_pass_figure
from bench.workload import Workload


@dataclass(frozen=True)
class Fixture:
    root: Path
    workload: Workload
    pass_seconds: float
    cache: Path  # The value of XDG_CACHE_HOME: a temporary directory of this run.

    def make_figure(self, row: str, seconds: float, limit: float | None = None) -> Figure:
        return make_pass_figure(row, seconds, self.pass_seconds, limit)
