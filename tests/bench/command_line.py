"""Times the command line: each figure is a whole process, from start to exit."""

import shutil
import subprocess
from collections.abc import Iterator

from bench.measure import (
    Command,
    Cost,
    measure_cost,
    combine_costs,
    measure_median_time,
    build_command,
    measure_wall_time,
)
from bench.report import Figure, format_duration, make_unit_figure
from bench.fixture import Fixture

RUN_COUNT = 7
MEMORY_LIMIT = 300


def measure_cold_index(fixture: Fixture) -> Cost:
    shutil.rmtree(fixture.cache, ignore_errors=True)
    return measure_cost(build_command("index"), fixture.root)


def generate_resolve_commands(fixture: Fixture) -> Iterator[Command]:
    """Yields commands that each resolve one line, skipping the lines that have no match."""
    for number, line in enumerate(fixture.workload.generate_lines(RUN_COUNT * 4)):
        log = fixture.cache.with_name(f"line{number}.log")
        log.write_text(line + "\n", encoding="utf-8")
        command = build_command("resolve", log)
        if subprocess.run(command, cwd=fixture.root, capture_output=True).returncode != 1:
            yield command


def measure_targets(fixture: Fixture) -> Iterator[Figure]:
    root, workload = fixture.root, fixture.workload
    yield Figure("Messages", f"{workload.message_count:,}")
    yield Figure("One ripgrep pass", format_duration(fixture.pass_seconds))

    index = combine_costs([measure_cold_index(fixture) for _ in range(3)])
    yield fixture.make_figure("`index` with no cache, writing it", index.seconds, 4)

    searches = [
        build_command("search", "--", query) for query in workload.generate_queries(RUN_COUNT)
    ]
    yield fixture.make_figure("`search` from the shell", measure_median_time(searches, root), 0.5)

    resolves = [command for _, command in zip(range(RUN_COUNT), generate_resolve_commands(fixture))]
    yield fixture.make_figure(
        "`resolve` of one line from the shell", measure_median_time(resolves, root), 0.5
    )

    lint = measure_cost(build_command("lint"), root, expected_statuses=(0, 1))
    yield fixture.make_figure("`lint` with a cache", lint.seconds, 2)

    million = measure_cost(build_command("resolve", workload.get_log_path(1_000_000)), root)
    yield fixture.make_figure("`resolve` of a million varied lines", million.seconds, 12)
    logs = [workload.get_log_path(count) for count in (1_000_000, 999_000)]
    diff_seconds = measure_wall_time(build_command("diff", *logs), root, expected_statuses=(1,))
    yield make_unit_figure(
        "`diff` of two such logs, in `resolve`s of one", diff_seconds / million.seconds, "{:.1f}", 3
    )
    yield make_unit_figure("Peak memory, indexing", index.megabytes, "{:.0f} MB", MEMORY_LIMIT)
    yield make_unit_figure(
        "Peak memory, a million lines", million.megabytes, "{:.0f} MB", MEMORY_LIMIT
    )


def measure_ctags(fixture: Fixture) -> Iterator[Figure]:
    command = ["ctags", "--options=NONE", "-R", "--languages=C,C++", "--sort=no", "-f", "-", "."]
    yield fixture.make_figure(
        "Universal Ctags, for comparison", measure_wall_time(command, fixture.root)
    )


def measure_features(fixture: Fixture) -> Iterator[Figure]:
    workload = fixture.workload
    samples = workload.messages[:3]
    log = workload.get_log_path(100_000)
    rows: dict[str, list[Command]] = {
        "`index` with a cache": [build_command("index")] * 3,
        "`list` of one file": [build_command("list", item["path"]) for item in samples],
        "`list --function`": [
            build_command("list", "--function", item["function"]) for item in samples
        ],
        "`list` of everything": [build_command("list")],
        "`list` of everything, as JSON": [build_command("list", "--format", "json")],
        "`list` of everything, with source lines": [build_command("list", "--format", "opengrok")],
        "`search --regex`": [
            build_command("search", "--regex", item) for item in workload.generate_regexes(3)
        ],
        "`rules`": [build_command("rules")],
    }
    for options in ("", " --values", " --summary", " --format json", " --format quickfix"):
        rows[f"`resolve{options}`, 100,000 lines"] = [
            build_command("resolve", log, *options.split())
        ]
    for row, commands in rows.items():
        yield fixture.make_figure(row, measure_median_time(commands, fixture.root))
