"""Times the first query on a tree whose files are not in the page cache."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.fixture import Fixture
from bench.measure import build_command, measure_wall_time
from bench.report import Figure, format_duration
from bench.ripgrep import SEARCH_COMMAND, list_searched_files

LIMIT = 1.5


def evict_files(paths: Iterable[Path]) -> None:
    """Drops the contents of `paths` from the page cache. Inodes and directories stay cached."""
    os.sync()  # Dirty pages cannot be dropped.
    for path in paths:
        with path.open("rb", buffering=0) as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def measure_figures(fixture: Fixture) -> Iterator[Figure]:
    root = fixture.root
    sources = list_searched_files(root)
    evict_files(sources)
    ripgrep_seconds = measure_wall_time(SEARCH_COMMAND, root, expected_statuses=(1,))

    search = build_command("search", "--", fixture.workload.generate_queries(1)[0])
    shutil.rmtree(fixture.cache, ignore_errors=True)
    # The first search writes the index cache that the second one reads.
    for state in ("no index", "an index"):
        evict_files([*sources, *(path for path in fixture.cache.rglob("*") if path.is_file())])
        seconds = measure_wall_time(search, root)
        ratio = seconds / ripgrep_seconds
        text = f"{ratio:.2f} ({format_duration(seconds)} to {format_duration(ripgrep_seconds)})"
        row = f"`search` with a cold page cache and {state}, to a cold pass"
        yield Figure(row, text, str(LIMIT), ratio > LIMIT)
    # The last search read no source, and later measurements require a warm page cache.
    measure_wall_time(SEARCH_COMMAND, root, expected_statuses=(1,))
