"""Checks that each named frame of real `llc` crashes resolves to its function's definition."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench.fixture import Fixture
from bench.measure import build_command
from bench.recorders.installation import install_temporarily
from bench.report import BenchmarkError, Figure, log_progress
from bench.trees import TreeCache

GPU_INTRINSIC = "define i32 @f() {\n%v = call i32 @llvm.amdgcn.workitem.id.x()\nret i32 %v\n}"
SCALABLE_REDUCTION = (
    "define i32 @f(<vscale x 4 x i32> %v) {\n"
    "%s = call i32 @llvm.vector.reduce.mul(<vscale x 4 x i32> %v)\nret i32 %s\n}"
)
# The options and the module of each crash. They abort in different passes.
CRASHES = [
    ("-mtriple=x86_64", GPU_INTRINSIC),
    ("-mtriple=x86_64 -global-isel", GPU_INTRINSIC),
    ("-mtriple=aarch64 -mattr=+sve", SCALABLE_REDUCTION),
    ("-mtriple=x86_64", 'define void @f() gc "unknown" {\nret void\n}'),
    ("-mtriple=x86_64-apple-macosx", '@g = global i32 0, section "invalid"'),
]
PROGRAMS = [["llc-19"], ["env", "LLVM_DISABLE_SYMBOLIZATION=1", "llc-19"]]
FRAME = re.compile(r" 0x[0-9a-f]+ (?:(llvm::[\w:]+)\((.*?)\)[ \w]*|(main) )(?:\(/|\+ \d)")
MAX_HEADER_LINES = 12


def record_crashes(trees: TreeCache) -> bytes:
    """Returns each crash twice: with and without llvm-symbolizer, whose frame formats differ."""
    with install_temporarily(trees.apt, ["llvm-19"]) as installation:
        return b"".join(
            installation.run_command(
                *program, *options.split(), stdin=module.encode(), check=False
            )
            for options, module in CRASHES
            for program in PROGRAMS
        )


def find_type_names(parameters: str) -> set[str]:
    return set(re.findall(r"llvm::(\w+)", parameters))


def is_definition(frame: re.Match[str], path: Path, line: int) -> bool:
    """Reads the source, so that the check does not depend on the index's function names."""
    lines = path.read_text(errors="replace").splitlines()[line - 1 : line + MAX_HEADER_LINES]
    header = "".join(lines).partition("{")[0]
    if frame[3]:
        return path.name == "llc.cpp" and " main(" in header
    # The parameter types distinguish overloads.
    name = "::".join(frame[1].removeprefix("llvm::").split("::")[-2:])
    return (
        ";" not in header
        and re.search(rf"\b{name}\(", header) is not None
        and find_type_names(frame[2]) <= set(re.findall(r"\w+", header))
    )


def measure_figures(trees: TreeCache, fixture: Fixture) -> Iterator[Figure]:
    command = build_command("resolve", "--format", "json", "-")
    output = subprocess.check_output(command, input=record_crashes(trees), cwd=fixture.root)
    frame_count = wrong_count = 0
    for result in map(json.loads, output.splitlines()):
        if frame := FRAME.search(result["text"]):
            frame_count += 1
            match = result["matches"][0] if result["status"] == "location" else None
            if not match or not is_definition(frame, fixture.root / match["path"], match["line"]):
                wrong_count += 1
                log_progress(f"not resolved to its definition: {result['text']}")
    if frame_count < len(PROGRAMS) * len(CRASHES):
        raise BenchmarkError(f"the crashes of llc-19 have only {frame_count} named frames")
    text = f"{frame_count - wrong_count} of {frame_count}"
    yield Figure("Named frames of `llc` at their function", text, "0 wrong", wrong_count > 0)
