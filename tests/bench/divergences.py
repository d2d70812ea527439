"""Checks `tracelsp diff` on pairs of real runs."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.measure import build_command
from bench.recorders.installation import install_temporarily
from bench.report import BenchmarkError, Figure, log_progress, make_unit_figure
from bench.run_pairs import curl, git, opt, postgres, ssh
from bench.run_pairs.run_pair import RunPair
from bench.trees import TreeCache

PROGRAMS = {"curl": curl, "git": git, "ssh": ssh, "postgres": postgres, "opt": opt}
MAX_WRONG_DIVERGENCES = 1

Row = dict[str, Any]


def run_diff(tree: Path, first_log: bytes, second_log: bytes) -> list[Row]:
    with tempfile.TemporaryDirectory() as directory:
        paths = [Path(directory, "first.log"), Path(directory, "second.log")]
        for path, log in zip(paths, (first_log, second_log)):
            path.write_bytes(log)
        command = build_command("diff", "--format", "json", "-C0", *paths)
        result = subprocess.run(command, cwd=tree, capture_output=True)
    if result.returncode not in (0, 1):
        raise BenchmarkError(f"diff failed in {tree}: {result.stderr.decode(errors='replace')}")
    return [json.loads(line) for line in result.stdout.splitlines()]


def is_expected_divergence(row: Row, pair: RunPair) -> bool:
    """Returns true if one side of `row` is the first line at which only one log has the text."""
    logs = [log.split(b"\n") for log in (pair.baseline_log, pair.changed_log)]
    text = pair.expected_text
    line_numbers = [[n for n, line in enumerate(log, 1) if text.encode() in line] for log in logs]
    shared_count = min(map(len, line_numbers))
    return any(
        numbers[shared_count:][:1] == [row.get(f"{side}LogLine")] and text in row[side]["label"]
        for side, numbers in zip(("first", "second"), line_numbers)
    )


def score_pair(tree: Path, pair: RunPair) -> tuple[bool, list[Row]]:
    """Returns whether the first divergence is the expected one, and the rows for equal runs."""
    rows = run_diff(tree, pair.baseline_log, pair.changed_log)
    is_correct = any(
        row["kind"] == "divergence" and is_expected_divergence(row, pair) for row in rows
    )
    return is_correct, run_diff(tree, pair.baseline_log, pair.repeated_log)


def measure_figures(trees: TreeCache) -> Iterator[Figure]:
    wrong_count = 0
    equal_run_rows: list[Row] = []
    for name, program in PROGRAMS.items():
        log_progress(f"recording runs of {name}")
        tree = trees.get_patched_tree(program.PACKAGES[0])
        with install_temporarily(trees.apt, program.PACKAGES) as installation:
            pairs = list(program.record_pairs(installation))
        for pair in pairs:
            is_correct, rows = score_pair(tree, pair)
            wrong_count += not is_correct
            equal_run_rows += rows
            yield Figure(f"{name}, {pair.name}", "right" if is_correct else "wrong")
    yield make_unit_figure("Wrong first divergences", wrong_count, "{}", MAX_WRONG_DIVERGENCES)
    false_count = sum(row["kind"] == "divergence" for row in equal_run_rows)
    yield Figure("Divergences between equal runs", str(false_count), "0", false_count > 0)
    yield Figure("Other differences between equal runs", str(len(equal_run_rows) - false_count))
