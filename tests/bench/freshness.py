"""Measures how long the server takes to index changes on disk, without client file events."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from bench.measure import read_cpu_seconds, wait_until
from bench.report import Figure, format_duration, make_unit_figure
from bench.session import Session, make_probe_source
from bench.fixture import Fixture
from bench.trees import run_git

LIMIT_SECONDS = 3
IDLE_SECONDS = 5
FILE_COUNT = 500
DIRECTORIES = ("bench-new", "bench-renamed")
WRAPPER = '#define bench_log(...) printf("{} " __VA_ARGS__)\n'


def write_sources(directory: Path, originals: list[Path], word: str) -> None:
    directory.mkdir(exist_ok=True)
    for number, original in enumerate(originals):
        (directory / f"{number}.cpp").write_bytes(
            make_probe_source(word).encode() + original.read_bytes()
        )


def measure_update_delay(
    session: Session, row: str, word: str, count: int, directory: str = DIRECTORIES[0]
) -> Figure:
    """Measures the time until exactly `count` messages contain `word`, in `directory`."""

    def is_updated() -> bool:
        result = session.request("tracelsp/search", {"query": word, "limit": 1})
        inside = all(message["path"].startswith(directory) for message in result["messages"])
        return bool(result["total"] == count and inside)

    start = time.perf_counter()
    wait_until(is_updated, row, interval=0.005)
    seconds = time.perf_counter() - start
    return Figure(row, format_duration(seconds), f"{LIMIT_SECONDS} s", seconds > LIMIT_SECONDS)


def measure_changes(session: Session, fixture: Fixture) -> Iterator[Figure]:
    new, renamed = (fixture.root / name for name in DIRECTORIES)
    originals = [
        fixture.root / message["path"] for message in fixture.workload.messages[:FILE_COUNT]
    ]
    count = len(originals)

    write_sources(new, originals, "quokka")
    yield measure_update_delay(session, f"A new directory of {FILE_COUNT} files", "quokka", count)
    run_git(fixture.root, "add", "--force", new.name)
    write_sources(new, originals[:1], "wombat")
    yield measure_update_delay(session, "One file saved", "wombat", 1)
    write_sources(new, originals, "numbat")
    yield measure_update_delay(session, f"{FILE_COUNT} files saved", "numbat", count)
    run_git(fixture.root, "checkout", "--quiet", "--", new.name)
    yield measure_update_delay(session, f"`git checkout` of {FILE_COUNT} files", "quokka", count)

    (new / "bench_log.h").write_text(WRAPPER.format("bilby"))
    (new / "user.c").write_text('#include "bench_log.h"\nvoid user(void) { bench_log("hi\\n"); }\n')
    yield measure_update_delay(session, "A new wrapper macro and its user", "bilby", 1)
    (new / "bench_log.h").write_text(WRAPPER.format("dunnart"))
    yield measure_update_delay(session, "The wrapper's definition changed", "dunnart", 1)

    new.rename(renamed)
    yield measure_update_delay(session, "The directory renamed", "quokka", count, renamed.name)
    shutil.rmtree(renamed)
    yield measure_update_delay(session, "The directory deleted", "quokka", 0)


def remove_changes(root: Path) -> None:
    run_git(root, "rm", "-rq", "--force", "--cached", "--ignore-unmatch", *DIRECTORIES)
    for name in DIRECTORIES:
        shutil.rmtree(root / name, ignore_errors=True)


def measure_figures(fixture: Fixture) -> Iterator[Figure]:
    """Modifies `fixture.root`, which must be a checkout created by `TreeCache.get_checkout`."""
    remove_changes(fixture.root)
    try:
        with Session(fixture.root) as session:
            yield from measure_changes(session, fixture)
            time.sleep(1)
            before = read_cpu_seconds(session.process.pid)
            time.sleep(IDLE_SECONDS)
            share = (read_cpu_seconds(session.process.pid) - before) / IDLE_SECONDS
            yield make_unit_figure("Idle, share of a core", share, "{:.1%}", 0.02)
    finally:
        remove_changes(fixture.root)
