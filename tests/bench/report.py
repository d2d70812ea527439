"""Collects figures and prints them as Markdown tables."""

import sys
from collections.abc import Container
from dataclasses import dataclass


class BenchmarkError(Exception):
    """A measurement is invalid, for example because the program failed or timed out."""


@dataclass(frozen=True)
class Figure:
    row: str
    text: str
    limit: str = ""
    exceeds_limit: bool = False


def log_progress(text: str) -> None:
    print(f"bench: {text}", file=sys.stderr, flush=True)


def format_duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def format_passes(passes: float) -> str:
    if passes < 0.1:
        return f"1/{1 / passes:.0f}"
    return f"{passes:.2g}" if passes < 10 else f"{passes:.0f}"


def make_pass_figure(
    row: str, seconds: float, pass_seconds: float, limit: float | None = None
) -> Figure:
    passes = seconds / pass_seconds
    text = f"{format_passes(passes)} ({format_duration(seconds)})"
    return Figure(row, text, format_passes(limit), passes > limit) if limit else Figure(row, text)


def make_unit_figure(row: str, value: float, template: str, limit: float | None = None) -> Figure:
    """`template` is a format string such as `{:.0f} MB`."""
    text = template.format(value)
    return Figure(row, text, template.format(limit), value > limit) if limit else Figure(row, text)


class Table:
    def __init__(self, title: str) -> None:
        self._title = title
        self._rows: dict[str, dict[str, Figure]] = {}

    def add_figure(self, column: str, figure: Figure) -> None:
        log_progress(f"{column}: {figure.row}: {figure.text}")
        self._rows.setdefault(figure.row, {})[column] = figure

    def get_exceeded_limits(self, ignored_columns: Container[str]) -> list[str]:
        return [
            f"{column}: {figure.row}: {figure.text}"
            for row in self._rows.values()
            for column, figure in row.items()
            if figure.exceeds_limit and column not in ignored_columns
        ]

    def format_markdown(self) -> str:
        """Returns "" for an empty table. A figure that exceeds its limit is bold."""
        if not self._rows:
            return ""
        columns = list(dict.fromkeys(column for row in self._rows.values() for column in row))
        limits = {name: next(iter(row.values())).limit for name, row in self._rows.items()}
        lines = [[self._title, "At most", *columns], ["---"] * (len(columns) + 2)]
        for name, row in self._rows.items():
            cells = {
                key: f"**{item.text}**" if item.exceeds_limit else item.text
                for key, item in row.items()
            }
            lines.append([name, limits[name], *(cells.get(column, "") for column in columns)])
        if not any(limits.values()):
            lines = [[line[0], *line[2:]] for line in lines]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n"
