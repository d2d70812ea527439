"""Times a running language server: each figure is from sending a request to reading its reply."""

import functools
import random
import shutil
import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.command_line import MEMORY_LIMIT
from bench.log_lines import Message
from bench.measure import compute_percentile95, read_peak_megabytes, wait_until
from bench.report import BenchmarkError, Figure, make_unit_figure
from bench.session import Session, make_probe_source
from bench.fixture import Fixture
from bench.workload import SEED
from server.lsp.client import Json, document_params, make_range, position_params

REQUEST_COUNT = 300
MAX_ROW_SECONDS = 2
OPEN_FILE_COUNT = 30
EDITED_LINES = 10_000
LOG_LINES = 100_000


def measure_latency(session: Session, method: str, requests: Sequence[Json]) -> float:
    """Returns the 95th percentile latency. Raises if every result of `method` is empty."""
    times: list[float] = []
    non_empty_count = 0
    for params in requests:
        start = time.perf_counter()
        result = session.request(method, params)
        times.append(time.perf_counter() - start)
        non_empty_count += bool(result)
        if non_empty_count and len(times) >= 3 and sum(times) > MAX_ROW_SECONDS:
            break
    if not non_empty_count:
        raise BenchmarkError(f"{method} returned an empty result for all {len(requests)} requests")
    return compute_percentile95(times)


def get_uri(fixture: Fixture, message: Message) -> str:
    return Path(fixture.root, message["path"]).as_uri()


def open_sources(session: Session, fixture: Fixture) -> list[Message]:
    """Opens OPEN_FILE_COUNT files and returns the sampled messages in them."""
    messages = fixture.workload.messages
    paths = {message["path"] for message in messages[:OPEN_FILE_COUNT]}
    for path in sorted(paths):
        session.open(fixture.root / path)
    return [message for message in messages if message["path"] in paths][:REQUEST_COUNT]


def get_positions(fixture: Fixture, messages: Sequence[Message]) -> list[Json]:
    return [
        position_params(get_uri(fixture, item), item["line"] - 1, item["column"] - 1)
        for item in messages
    ]


def find_long_source(fixture: Fixture) -> tuple[Path, list[str]]:
    """Returns the file whose length is closest to EDITED_LINES, repeated if shorter."""
    paths: set[Path] = {fixture.root / message["path"] for message in fixture.workload.messages}
    longest = sorted(paths, key=lambda path: (path.stat().st_size, path))[-300:]
    path = min(longest, key=lambda item: abs(item.read_bytes().count(b"\n") - EDITED_LINES))
    lines = path.read_text(errors="replace").split("\n")
    return path, lines * max(1, round(EDITED_LINES / len(lines)))


def measure_edit_latency(session: Session, fixture: Fixture) -> float:
    path, lines = find_long_source(fixture)
    source = session.open(path, "\n".join([*lines, make_probe_source("first")]))
    line = len(lines)
    position = position_params(source, line, make_probe_source("").index("printf"))

    def hover_contains(word: str) -> bool:
        return word in str(session.request("textDocument/hover", position))

    times = []
    for number in range(60):
        word = f"edit{number}"
        start = time.perf_counter()
        session.edit(source, (line, 0), (line + 1, 0), make_probe_source(word))
        wait_until(functools.partial(hover_contains, word), f"hover on {word}", interval=0)
        times.append(time.perf_counter() - start)
    return compute_percentile95(times)


def measure_targets(fixture: Fixture) -> Iterator[Figure]:
    workload = fixture.workload
    # Without a cache, the peak memory includes indexing.
    shutil.rmtree(fixture.cache, ignore_errors=True)
    with Session(fixture.root) as session:
        positions = get_positions(fixture, open_sources(session, fixture))
        searches = [
            {"query": query, "limit": 100} for query in workload.generate_queries(REQUEST_COUNT)
        ]
        lines = [{"lines": [line]} for line in workload.generate_lines(REQUEST_COUNT)]
        rows: list[tuple[str, str, Sequence[Json]]] = [
            ("hover", "textDocument/hover", positions),
            ("function messages", "tracelsp/functionMessages", positions),
            ("search", "tracelsp/search", searches),
            ("resolve of a line", "tracelsp/resolve", lines),
        ]
        for row, method, requests in rows:
            yield fixture.make_figure(
                f"Server: {row}", measure_latency(session, method, requests), 1 / 100
            )
        pieces = [{"query": piece} for piece in workload.generate_log_pieces(REQUEST_COUNT)]
        yield fixture.make_figure(
            "Server: search for pieces of real log lines",
            measure_latency(session, "tracelsp/search", pieces),
            1 / 200,
        )
        edit = measure_edit_latency(session, fixture)
        yield fixture.make_figure(
            "Server: an edit to 10,000 lines, until hover shows it", edit, 1 / 20
        )
        peak = read_peak_megabytes(session.process.pid)
        yield make_unit_figure("Peak memory, indexing and serving", peak, "{:.0f} MB", MEMORY_LIMIT)


def measure_source_features(session: Session, fixture: Fixture) -> Iterator[Figure]:
    workload = fixture.workload
    open_sources(session, fixture)
    files = [
        document_params(get_uri(fixture, item)) for item in workload.messages[:OPEN_FILE_COUNT]
    ]
    regexes = [{"query": regex, "regex": True} for regex in workload.generate_regexes(20)]
    pasted = [{"query": line} for line in workload.generate_lines(100)]
    terms = [{"query": f"function:{item['function']}"} for item in workload.messages[:20]]
    words = [{"query": query} for query in workload.generate_queries(100)]
    rows: list[tuple[str, str, Sequence[Json]]] = [
        ("code lenses", "textDocument/codeLens", files),
        ("document symbols", "textDocument/documentSymbol", files),
        ("a file's messages", "tracelsp/fileMessages", files),
        ("workspace symbols", "workspace/symbol", words),
        ("search for a regex", "tracelsp/search", regexes),
        ("search for a term alone", "tracelsp/search", terms),
        ("search for a pasted line", "tracelsp/search", pasted),
    ]
    if conditional_messages := [item for item in workload.messages if "enable" in item][
        :OPEN_FILE_COUNT
    ]:
        scoped = [
            item | {"scope": "function"} for item in get_positions(fixture, conditional_messages)
        ]
        rows.append(("how to switch on", "tracelsp/enable", scoped))
    for row, method, requests in rows:
        yield fixture.make_figure(f"Server: {row}", measure_latency(session, method, requests))


def measure_log_features(session: Session, fixture: Fixture) -> Iterator[Figure]:
    path = fixture.workload.get_log_path(LOG_LINES)
    start = time.perf_counter()
    log = session.open(path, language="log")
    # A breakpoint counts the earlier hits of its statement, which resolves the whole log.
    last = session.request(
        "tracelsp/step", document_params(log) | {"line": LOG_LINES, "direction": -1}
    )
    end = document_params(log) | {"line": last["logLine"] - 1, "debugger": "gdb"}
    session.request("tracelsp/breakpoint", end)
    yield fixture.make_figure(
        "Server: open 100,000 log lines, count all", time.perf_counter() - start
    )

    numbers = random.Random(SEED).sample(range(LOG_LINES - 60), 100)
    positions = [position_params(log, number, 0) for number in numbers]
    screens = [
        document_params(log) | {"range": make_range((number, 0), (number + 60, 0))}
        for number in numbers
    ]
    lines = [document_params(log) | {"line": number} for number in numbers]
    in_source = get_positions(fixture, open_sources(session, fixture))
    context = {"context": {"includeDeclaration": False}}
    rows: list[tuple[str, str, Sequence[Json]]] = [
        ("hover in a log", "textDocument/hover", positions),
        ("definition in a log", "textDocument/definition", positions),
        ("inlay hints for 60 lines", "textDocument/inlayHint", screens),
        ("step through a log", "tracelsp/step", [item | {"direction": 1} for item in lines]),
        ("breakpoint", "tracelsp/breakpoint", [item | {"debugger": "gdb"} for item in lines]),
        ("hover with a log open", "textDocument/hover", in_source),
        (
            "references into a log",
            "textDocument/references",
            [item | context for item in in_source],
        ),
    ]
    for row, method, requests in rows:
        yield fixture.make_figure(f"Server: {row}", measure_latency(session, method, requests))


def measure_features(fixture: Fixture) -> Iterator[Figure]:
    starts = []
    for _ in range(3):
        start = time.perf_counter()
        with Session(fixture.root):
            starts.append(time.perf_counter() - start)
    yield fixture.make_figure(
        "Server: start with a cache, until it answers", statistics.median(starts)
    )
    with Session(fixture.root) as session:
        yield from measure_source_features(session, fixture)
        yield from measure_log_features(session, fixture)
