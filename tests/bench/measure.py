"""Measures the wall time, CPU time and peak memory of processes."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.report import BenchmarkError

Command = Sequence[str | Path]
WAIT_TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def get_program_path() -> Path:
    return Path(os.environ["TRACELSP"])


def build_command(subcommand: str, *arguments: str | Path) -> Command:
    """The command's root is its working directory, even if a repository encloses that."""
    return [get_program_path(), subcommand, "--root", ".", *arguments]


def wait_until(predicate: Callable[[], bool], description: str, interval: float = 0.1) -> None:
    deadline = time.monotonic() + WAIT_TIMEOUT_SECONDS
    while not predicate():
        if time.monotonic() > deadline:
            raise BenchmarkError(f"timed out after {WAIT_TIMEOUT_SECONDS} s on: {description}")
        time.sleep(interval)


def measure_wall_time(
    command: Command, directory: Path, expected_statuses: Container[int] = (0,)
) -> float:
    """Runs `command` in `directory` and discards its output."""
    start = time.perf_counter()
    result = subprocess.run(
        command,
        cwd=directory,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    seconds = time.perf_counter() - start
    if result.returncode not in expected_statuses:
        stderr = result.stderr.decode(errors="replace")
        raise BenchmarkError(f"{command} exited with {result.returncode} in {directory}\n{stderr}")
    return seconds


def measure_median_time(
    commands: Sequence[Command], directory: Path, expected_statuses: Container[int] = (0,)
) -> float:
    return statistics.median(
        measure_wall_time(command, directory, expected_statuses) for command in commands
    )


def measure_cost(
    command: Command, directory: Path, expected_statuses: Container[int] = (0,)
) -> Cost:
    # A direct child's peak RSS would include this process's memory; a child of time(1) does not.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed_command = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command]
        seconds = measure_wall_time(timed_command, directory, expected_statuses)
        return Cost(seconds, int(peak.read()) * 1024 / 1e6)


def combine_costs(costs: Sequence[Cost]) -> Cost:
    """Returns the median time and the maximum peak memory of `costs`."""
    seconds = statistics.median(cost.seconds for cost in costs)
    return Cost(seconds, max(cost.megabytes for cost in costs))


def compute_percentile95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def read_peak_megabytes(pid: int) -> float:
    kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return int(kilobytes) * 1024 / 1e6


def read_cpu_seconds(pid: int) -> float:
    """Returns the CPU time of process `pid` and of the children that it has reaped."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(int(ticks) for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")
