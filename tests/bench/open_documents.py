"""Measures what a server spends on many open documents."""

import tempfile
from pathlib import Path

from bench.measure import Cost, read_cpu_seconds, read_peak_megabytes
from bench.session import Session, make_probe_source
from server.lsp.client import document_params


def measure_open_documents(document_count: int) -> Cost:
    """Returns the server's cost of opening, querying and closing `document_count` sources."""
    with tempfile.TemporaryDirectory() as directory, Session(Path(directory)) as session:
        pid = session.process.pid
        start_seconds = read_cpu_seconds(pid)
        uris = [
            session.open(Path(directory, f"file{number}.c"), make_probe_source(f"entry {number}"))
            for number in range(document_count)
        ]
        for uri in uris:
            session.request("textDocument/codeLens", document_params(uri))
        for uri in uris:
            session.close(uri)
        session.request("tracelsp/search", {"query": "entry"})
        return Cost(read_cpu_seconds(pid) - start_seconds, read_peak_megabytes(pid))
