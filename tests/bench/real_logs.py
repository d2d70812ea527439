"""Times `resolve` on real logs that are repeated to a million lines."""

import itertools
import os
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

from bench.measure import build_command, measure_median_time
from bench.recorders.installation import install_temporarily
from bench.report import Figure, format_duration, make_pass_figure
from bench.ripgrep import measure_ripgrep_pass
from bench.run_pairs import opt, ssh
from bench.trees import TreeCache
from bench.workload import SEED

LINE_COUNT = 1_000_000
LINES_PER_PROCESS = 300
RUN_COUNT = 3
NUMBER = re.compile(r"\b\d+\b")
LNAV_QUERY = ";SELECT log_level, count(*) FROM syslog_log GROUP BY 1"


def record_log(program: ModuleType, trees: TreeCache) -> bytes:
    with install_temporarily(trees.apt, program.PACKAGES) as installation:
        pairs = list(program.record_pairs(installation))
    return b"".join(pair.baseline_log + pair.changed_log for pair in pairs)


def repeat_lines(log: bytes) -> Iterator[str]:
    """Yields LINE_COUNT lines of `log`, with each number replaced by one of up to five digits."""
    generator = random.Random(SEED)
    templates = [NUMBER.split(line) for line in log.decode(errors="replace").splitlines()]
    for first, *pieces in itertools.islice(itertools.cycle(templates), LINE_COUNT):
        numbers = (generator.randrange(10 ** generator.randint(1, 5)) for _ in pieces)
        yield first + "".join(f"{number}{piece}" for number, piece in zip(numbers, pieces))


def add_syslog_prefix(lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        seconds = index // 20
        time = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        yield f"Jan  9 {time} host sshd[{1000 + index // LINES_PER_PROCESS}]: {line}"


def write_log(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    os.sync()
    return path


def make_ratio_figure(row: str, seconds: float, peer_seconds: float, limit: float) -> Figure:
    ratio = seconds / peer_seconds
    text = f"{ratio:.2f} ({format_duration(seconds)} to {format_duration(peer_seconds)})"
    return Figure(row, text, str(limit), ratio > limit)


def measure_openssh(trees: TreeCache, directory: Path, log_path: Path | None) -> Iterator[Figure]:
    """`log_path` replaces the log that is recorded by default."""
    tree = trees.get_upstream_tree("openssh")
    log = log_path.read_bytes() if log_path else record_log(ssh, trees)
    path = write_log(directory / "ssh.log", add_syslog_prefix(repeat_lines(log)))
    # lnav writes its configuration to the home directory.
    lnav = ["env", f"HOME={directory}", "lnav", "-n", "-c", LNAV_QUERY, str(path)]
    lnav_seconds = measure_median_time([lnav] * RUN_COUNT, tree)
    seconds = measure_median_time([build_command("resolve", "--summary", path)] * RUN_COUNT, tree)
    yield make_ratio_figure("OpenSSH: `resolve --summary` to lnav", seconds, lnav_seconds, 0.5)


def measure_llvm(trees: TreeCache, directory: Path, log_path: Path | None) -> Iterator[Figure]:
    """`log_path` replaces the log that is recorded by default."""
    tree = trees.get_upstream_tree("llvm19")
    log = log_path.read_bytes() if log_path else record_log(opt, trees)
    command = build_command("resolve", write_log(directory / "llvm.log", repeat_lines(log)))
    seconds = measure_median_time([command] * RUN_COUNT, tree)
    yield make_pass_figure("LLVM: `resolve`, in passes", seconds, measure_ripgrep_pass(tree), 7)
