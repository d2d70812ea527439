"""Two runs that differ in one input, and the statement at which they are expected to diverge."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class RunPair:
    name: str
    baseline_log: bytes
    repeated_log: bytes  # A second run with the baseline's input.
    changed_log: bytes
    # Model-labelled from the raw logs: literal text of the first statement that only one run
    # executes at that point. It occurs in the log line and in the statement's source.
    expected_text: str


def record_pair(name: str, run: Callable[[bool], bytes], expected_text: str) -> RunPair:
    """`run(is_changed)` returns the log of one run."""
    return RunPair(name, run(False), run(False), run(True), expected_text)
