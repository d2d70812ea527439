"""The ripgrep search that is the unit of the speed limits. It reads the files that we index."""

import json
import os
import subprocess
from pathlib import Path

from bench.measure import build_command, measure_median_time, measure_wall_time
from bench.report import BenchmarkError

C_EXTENSIONS = (
    "h hh hpp hxx h++ H HPP cuh inc def inl ipp tcc tpp txx icc c m cc cpp cxx c++ C cppm ixx mm cu"
    " CPP CC CXX cxxm ccm c++m hip ino y yy ypp l lpp"
).split()
OTHER_EXTENSIONS = (
    "rs go py pyw java js mjs cjs jsx tsx ts mts cts mes msg td properties po"
).split()
CATALOG_WORDS = ("err", "msg", "message", "diag", "string", "reason", "catalog")
GLOBS = [
    *(f"*.{extension}{suffix}" for extension in C_EXTENSIONS for suffix in ("", ".in")),
    *(f"*.{extension}" for extension in OTHER_EXTENSIONS),
    *("*" + "".join(f"[{c}{c.upper()}]" for c in word) + "*.txt" for word in CATALOG_WORDS),
    "trace-events",
    "Cargo.toml",
]
# A checkout of the benchmark tracks every file, so no ignore rule applies to the index.
BASE_COMMAND = [
    *("rg", "--no-config", "--no-ignore", "--type=indexed"),
    *(f"--type-add=indexed:{glob}" for glob in GLOBS),
]
SEARCH_COMMAND = [*BASE_COMMAND, "-c", "-F", "absent-text", "."]
# The index also reads hidden directories that git tracks.
MAX_FILE_COUNT_ERROR = 0.001


def list_searched_files(tree: Path) -> list[Path]:
    output = subprocess.check_output([*BASE_COMMAND, "--files", "--null", "."], cwd=tree)
    return [tree / os.fsdecode(name) for name in output.split(b"\0")[:-1]]


def check_file_count(tree: Path) -> None:
    """Raises if GLOBS no longer selects the files that the program reads."""
    command = build_command("index", "--no-cache", "--format=json")
    summary = json.loads(subprocess.check_output(command, cwd=tree))
    indexed_count = summary["files"] + sum(
        item["reason"].startswith("binary") for item in summary["skipped"]
    )
    searched_count = len(list_searched_files(tree))
    if abs(searched_count - indexed_count) > MAX_FILE_COUNT_ERROR * indexed_count:
        raise BenchmarkError(
            f"ripgrep reads {searched_count} files of {tree} and tracelsp reads {indexed_count}"
        )


def measure_ripgrep_pass(tree: Path) -> float:
    """Returns the unit of every ratio, in seconds. The first run warms the page cache."""
    check_file_count(tree)
    measure_wall_time(SEARCH_COMMAND, tree, expected_statuses=(1,))
    return measure_median_time([SEARCH_COMMAND] * 7, tree, expected_statuses=(1,))
