"""Scores `tracelsp resolve` on real logs from which the source locations were removed."""

import json
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bench.log_lines import Message
from bench.measure import build_command
from bench.recorders import gstreamer, libvirt, postgres, squid, systemd
from bench.recorders.recording import Recording, Statement
from bench.report import BenchmarkError, Figure
from bench.trees import TreeCache


@dataclass(frozen=True)
class Program:
    """The thresholds are percentages."""

    record_log: Callable[[TreeCache], Recording]
    min_correct_by_statement: float
    min_offered: float
    min_exact: float
    max_wrong_exact: float


PROGRAMS = {
    "gstreamer": Program(gstreamer.record_log, 95, 99, 90, 0.5),
    "libvirt": Program(libvirt.record_log, 58, 98, 33, 2),
    "postgres": Program(postgres.record_log, 75, 99, 75, 0.5),
    "squid": Program(squid.record_log, 92, 97, 77, 1),
    "systemd": Program(systemd.record_log, 85, 97, 70, 2.5),
}


def is_statement(message: Message, statement: Statement) -> bool:
    """A macro that encloses the message prints its own line, which is `guardLine`."""
    first_line = message.get("guardLine", message["line"])
    is_in_range = first_line <= statement.line <= message["endLine"]
    return bool(is_in_range and message["path"] == statement.path)


def make_percent_figure(row: str, share: float, minimum: float = 0, maximum: float = 100) -> Figure:
    percent = 100 * share
    return Figure(row, f"{percent:.1f}%", exceeds_limit=not minimum <= percent <= maximum)


def score_recording(recording: Recording, program: Program) -> Iterator[Figure]:
    if not recording.statements:
        raise BenchmarkError(f"the log has no location in {recording.tree}")
    command = build_command("resolve", "--format", "json", "-")
    output = subprocess.check_output(command, input=b"\n".join(recording.lines), cwd=recording.tree)
    results = {result["logLine"]: result for result in map(json.loads, output.splitlines())}

    outcomes: dict[Statement, list[bool]] = defaultdict(list)
    offered_count = exact_count = wrong_exact_count = 0
    for line_number, statement in recording.statements.items():
        result = results[line_number]
        first = result["matches"][:1]
        choices = [choice for match in first for choice in (match, *match.get("alternatives", []))]
        is_correct = any(is_statement(match, statement) for match in first)
        outcomes[statement].append(is_correct)
        offered_count += any(is_statement(choice, statement) for choice in choices)
        exact_count += result["status"] == "exact"
        wrong_exact_count += result["status"] == "exact" and not is_correct

    line_count = len(recording.statements)
    by_line = sum(map(sum, outcomes.values())) / line_count
    by_statement = statistics.fmean(map(statistics.fmean, outcomes.values()))
    wrong_exact = wrong_exact_count / max(exact_count, 1)
    yield Figure("Lines in the log", f"{len(recording.lines):,}")
    yield Figure("Lines scored", f"{line_count:,}")
    yield Figure("Distinct statements", f"{len(outcomes):,}")
    yield make_percent_figure("First answer right, by line", by_line)
    yield make_percent_figure(
        "First answer right, by statement", by_statement, program.min_correct_by_statement
    )
    yield make_percent_figure(
        "The right one is offered", offered_count / line_count, program.min_offered
    )
    yield make_percent_figure("Lines called `exact`", exact_count / line_count, program.min_exact)
    yield make_percent_figure("Of those, wrong", wrong_exact, maximum=program.max_wrong_exact)
