"""Measures tracelsp on real trees, and prints Markdown tables."""

import argparse
import functools
import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bench import accuracy, cold_cache, command_line, crash_frames, divergences, freshness, growth
from bench import real_logs, server
from bench.measure import build_command, get_program_path, measure_wall_time
from bench.report import BenchmarkError, Figure, Table, log_progress
from bench.ripgrep import measure_ripgrep_pass
from bench.fixture import Fixture
from bench.trees import SOURCE_PACKAGES, TreeCache
from bench.workload import Workload

TITLES = {
    "targets": "In passes",
    "logs": "A million lines of a real log",
    "features": "Other features, in passes",
    "freshness": "Until the answers are right",
    "cold": "A cold page cache",
    "growth": "Growth",
    "crashes": "Crash reports",
    "accuracy": "Accuracy",
    "diff": "`diff` of real runs",
}
SECTIONS = [*TITLES, "hot-paths"]
DEFAULT_TREES = ["linux", "llvm19", "redis", "samba"]
# The speed limits apply to these; on a small tree a pass is little more than a process start.
LARGE_TREES = ("linux", "llvm19")


@dataclass(frozen=True)
class Step:
    section: str
    measurements: list[Callable[[Fixture], Iterable[Figure]]]
    in_checkout: bool = False


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog="Trees are kept in $TRACELSP_TREES. Growth is measured on the last tree named.",
    )
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--trees", nargs="+", choices=SOURCE_PACKAGES, default=DEFAULT_TREES)
    programs = list(accuracy.PROGRAMS)
    parser.add_argument("--programs", nargs="+", choices=programs, default=programs)
    parser.add_argument("--openssh-log", type=Path, help="repeat this log instead of a new one")
    parser.add_argument("--llvm-log", type=Path, help="likewise, such as `opt -debug` output")
    return parser.parse_args()


def describe_setup() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    versions = [
        subprocess.check_output(command, text=True).splitlines()[0].split(",")[0]
        for command in (
            [str(get_program_path()), "--version"],
            ["rg", "--version"],
            ["ctags", "--version"],
            ["lnav", "-V"],
        )
    ]
    cores = f"{len(os.sched_getaffinity(0))} cores ({models[0] if models else os.uname().machine})"
    return f"{cores}, {memory:.0f} GiB; {', '.join(versions)}.\n"


def plan_steps(name: str, trees: TreeCache, with_growth: bool) -> Iterator[Step]:
    yield Step(
        "targets",
        [command_line.measure_targets, server.measure_targets, command_line.measure_ctags],
    )
    yield Step("features", [command_line.measure_features, server.measure_features])
    if name in LARGE_TREES:
        yield Step(
            "targets", [command_line.measure_targets, server.measure_targets], in_checkout=True
        )
    yield Step("freshness", [freshness.measure_figures], in_checkout=True)
    if name == "linux":
        yield Step("cold", [cold_cache.measure_figures])
    if name == "llvm19":
        yield Step("crashes", [functools.partial(crash_frames.measure_figures, trees)])
    if with_growth:
        yield Step("growth", [growth.measure_figures])


def measure_tree(
    name: str, trees: TreeCache, steps: list[Step], tables: dict[str, Table], cache: Path
) -> None:
    # Trees are created first, so that their disk writes do not overlap a measurement.
    roots = [
        trees.get_checkout(name) if step.in_checkout else trees.get_upstream_tree(name)
        for step in steps
    ]
    with tempfile.TemporaryDirectory(dir=cache.parent) as temporary_directory:
        workload = Workload(roots[0], Path(temporary_directory), trees)
        for step, root in zip(steps, roots):
            os.sync()
            measure_wall_time(build_command("index"), root)
            fixture = Fixture(root, workload, measure_ripgrep_pass(root), cache)
            for measurement in step.measurements:
                for figure in measurement(fixture):
                    tables[step.section].add_figure(
                        f"{name} (git)" if step.in_checkout else name, figure
                    )


def run_benchmarks(options: argparse.Namespace, tables: dict[str, Table], cache: Path) -> None:
    trees = TreeCache(Path(os.environ["TRACELSP_TREES"]).resolve())
    for name in options.trees:
        planned = plan_steps(name, trees, with_growth=name == options.trees[-1])
        if steps := [step for step in planned if step.section in options.sections]:
            measure_tree(name, trees, steps, tables, cache)
    if "logs" in options.sections:
        for figure in itertools.chain(
            real_logs.measure_openssh(trees, cache.parent, options.openssh_log),
            real_logs.measure_llvm(trees, cache.parent, options.llvm_log),
        ):
            tables["logs"].add_figure("Result", figure)
    if "accuracy" in options.sections:
        for name in options.programs:
            log_progress(f"recording a log of {name}")
            program = accuracy.PROGRAMS[name]
            for figure in accuracy.score_recording(program.record_log(trees), program):
                tables["accuracy"].add_figure(name, figure)
    if "diff" in options.sections:
        for figure in divergences.measure_figures(trees):
            tables["diff"].add_figure("Result", figure)


def main() -> int:
    options = parse_arguments()
    tables = {section: Table(title) for section, title in TITLES.items()}
    try:
        with tempfile.TemporaryDirectory(prefix="tracelsp-bench-") as temporary_directory:
            cache = Path(temporary_directory, "cache")
            os.environ["XDG_CACHE_HOME"] = str(cache)
            run_benchmarks(options, tables, cache)
    except BenchmarkError as error:
        log_progress(str(error))
        return 1
    except subprocess.CalledProcessError as error:
        log_progress(f"{error}\n{(error.stderr or b'').decode(errors='replace')}")
        return 1
    finally:
        print(describe_setup())
        print("".join(table.format_markdown() for table in tables.values()), end="", flush=True)
    if "hot-paths" in options.sections:
        print("```", flush=True)
        subprocess.run([get_program_path().with_name("hot_paths")], check=True)
        print("```")
    small_trees = set(SOURCE_PACKAGES) - set(LARGE_TREES)
    failures = [
        failure
        for section, table in tables.items()
        for failure in table.get_exceeded_limits(small_trees if section == "targets" else ())
    ]
    for failure in failures:
        log_progress(f"past its limit: {failure}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
