"""Checks that ten times the input costs about ten times as much."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.measure import Command, Cost, measure_cost, combine_costs, build_command
from bench.open_documents import measure_open_documents
from bench.report import Figure, format_duration
from bench.fixture import Fixture
from bench.trees import copy_with_hard_links

# Linear growth is a ratio of 10; the margin covers noise and CPU cache effects.
LIMIT = 13
FILE_BYTES = 3_000_000
LOG_LINES = 50_000
INDEX = build_command("index", "--no-cache")


def compare_costs(
    row: str, small_run: tuple[Command, Path], large_run: tuple[Command, Path]
) -> Iterator[Figure]:
    small, large = (
        combine_costs([measure_cost(*run) for _ in range(3)]) for run in (small_run, large_run)
    )
    yield from make_growth_figures(row, small, large)


def make_growth_figures(row: str, small: Cost, large: Cost) -> Iterator[Figure]:
    times = f"{format_duration(small.seconds)} to {format_duration(large.seconds)}"
    peaks = f"{small.megabytes:.0f} to {large.megabytes:.0f} MB"
    for metric, ratio, detail in (
        ("time", large.seconds / small.seconds, times),
        ("memory", large.megabytes / small.megabytes, peaks),
    ):
        yield Figure(f"{row}: {metric}", f"{ratio:.1f}× ({detail})", f"{LIMIT}×", ratio > LIMIT)


def concatenate_sources(fixture: Fixture) -> bytes:
    text = b""
    for path in dict.fromkeys(message["path"] for message in fixture.workload.messages):
        text += (fixture.root / path).read_bytes() + b"\n"
        if len(text) >= FILE_BYTES:
            break
    return text


def generate_literal_table(scale: int) -> dict[str, str]:
    rows = "".join(f'  "entry {n} of the table",\n' for n in range(50_000 * scale))
    return {"table.c": f"const char *names[] = {{\n{rows}}};\n"}


def generate_equal_macros(scale: int) -> dict[str, str]:
    files = {}
    for n in range(1_500 * scale):
        files[f"log{n}.h"] = f'#define LOG(format, ...) printf("{n}: " format, __VA_ARGS__)\n'
        files[f"use{n}.c"] = f'#include "log{n}.h"\nvoid f() {{ LOG("the size is %d", size); }}\n'
    return files


def generate_equal_headers(scale: int) -> dict[str, str]:
    """No header is nearer to a use than the others, so each lookup has all as candidates."""
    files = {}
    for n in range(1_500 * scale):
        files[f"lib/{n}/log.h"] = f'#define LOG(format, ...) printf("{n}: " format, __VA_ARGS__)\n'
        include = '#include "log.h"\n' * (n % 2)
        files[f"src/{n}/use.c"] = include + 'void f() { LOG("the size is %d", size); }\n'
    return files


def generate_stream_chain(scale: int) -> dict[str, str]:
    operands = "".join(f' << " value {n} is " << value{n}' for n in range(1_000 * scale))
    return {"chain.cpp": f"void f() {{ std::cerr{operands}; }}\n"}


GENERATED_TREES: dict[str, Callable[[int], dict[str, str]]] = {
    "Ten times the literals of a table": generate_literal_table,
    "Ten times the macros of one name": generate_equal_macros,
    "Ten times the headers of one name": generate_equal_headers,
    "Ten times the values of a chain": generate_stream_chain,
}


def measure_generated_trees() -> Iterator[Figure]:
    for row, generate_files in GENERATED_TREES.items():
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            for directory, scale in ((small, 1), (large, 10)):
                for name, text in generate_files(scale).items():
                    Path(directory, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(directory, name).write_text(text)
            yield from compare_costs(row, (INDEX, Path(small)), (INDEX, Path(large)))


def measure_figures(fixture: Fixture) -> Iterator[Figure]:
    root = fixture.root
    short, long = (
        build_command("resolve", fixture.workload.get_log_path(n * LOG_LINES)) for n in (1, 10)
    )
    yield from compare_costs("Ten times the log", (short, root), (long, root))
    yield from measure_generated_trees()
    yield from make_growth_figures(
        "Ten times the open documents", measure_open_documents(400), measure_open_documents(4000)
    )

    # Hard links require the tree's file system.
    with tempfile.TemporaryDirectory(dir=root.parent, prefix=".growth-") as temporary_directory:
        copies, small, large = (
            Path(temporary_directory, name) for name in ("copies", "small", "large")
        )
        text = concatenate_sources(fixture)
        for directory, times in ((small, 1), (large, 10)):
            directory.mkdir()
            (directory / "all.cpp").write_bytes(text * times)
        yield from compare_costs("Ten times the file", (INDEX, small), (INDEX, large))

        copies.mkdir()
        for number in range(10):
            copy_with_hard_links(root, copies / f"copy{number}")
        yield from compare_costs("Ten copies of the tree", (INDEX, root), (INDEX, copies))
