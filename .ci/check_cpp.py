"""Runs clang-tidy on each source alone, and compiles each header alone, on all cores.

Usage: check_cpp.py STAMP_DIRECTORY FILE...

Checks the FILEs and the files that include them. A header that is the first include of a source
is covered by that source. A file that passed is skipped until it, a project header that it
includes, its flags or the clang-tidy configuration change.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Configured by the `lint` preset: Clang, with no unity build.
BUILD_DIRECTORY = ROOT / "build/lint"
CLANG_TIDY = "clang-tidy-22"
INCLUDE = re.compile(r'^\s*#\s*(?:include|embed)\s+["<]([^">]+)', re.MULTILINE)


@dataclass(frozen=True)
class Check:
    path: Path
    compiler_arguments: list[str]

    def get_command(self) -> list[str]:
        compiler, *flags = self.compiler_arguments
        if self.path.suffix == ".h":
            return [compiler, *flags, "-fsyntax-only", "-Werror", "-xc++-header", str(self.path)]
        return [CLANG_TIDY, "--quiet", str(self.path), "--", *flags]


@functools.cache
def get_includes(path: Path) -> list[Path]:
    """Returns the includes of `path`, in order. A system header's path does not exist."""
    names = INCLUDE.findall(path.read_text(errors="replace"))
    return [
        (path.parent / name if (path.parent / name).exists() else ROOT / name) for name in names
    ]


def get_dependencies(path: Path) -> list[Path]:
    """Returns `path`, then every project file that it includes, directly or indirectly."""
    paths = [path]
    for current in paths:
        paths += [p for p in dict.fromkeys(get_includes(current)) if p not in paths and p.is_file()]
    return paths


def create_checks() -> Iterator[Check]:
    """Yields a check for each source, and for each header that no source includes first."""
    arguments_by_source = {}
    for entry in json.loads((BUILD_DIRECTORY / "compile_commands.json").read_text()):
        arguments = shlex.split(entry["command"])
        arguments_by_source[Path(entry["file"])] = arguments[: arguments.index("-o")]
    covered = {header for source in arguments_by_source for header in get_includes(source)[:1]}
    for source, arguments in arguments_by_source.items():
        yield Check(source, arguments)
        for header in get_dependencies(source):
            if header.suffix == ".h" and header not in covered:
                covered.add(header)
                yield Check(header, arguments)


def compute_digest(check: Check, tool_version: str) -> str:
    command = shlex.join(check.get_command()).replace(str(ROOT), "")
    digest = hashlib.sha256((tool_version + command).encode())
    for path in [*get_dependencies(check.path), ROOT / ".clang-tidy"]:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def run_check(check: Check, stamp: Path) -> bool:
    result = subprocess.run(check.get_command(), capture_output=True, text=True, errors="replace")
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    stamp_directory = Path(sys.argv[1])
    stamp_directory.mkdir(parents=True, exist_ok=True)
    selected_paths = {Path(name).resolve() for name in sys.argv[2:]}
    tool_version = subprocess.check_output([CLANG_TIDY, "--version"], text=True).splitlines()[0]

    checks, stamps = [], []
    for check in create_checks():
        stamp = stamp_directory / compute_digest(check, tool_version)
        if selected_paths.intersection(get_dependencies(check.path)) and not stamp.exists():
            checks.append(check)
            stamps.append(stamp)

    print(f"{len(checks)} files to check", file=sys.stderr, flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(run_check, checks, stamps))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
