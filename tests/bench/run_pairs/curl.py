"""Runs `curl -v` against a server of this process on the loopback interface."""

import http.server
import socket
import threading
from collections.abc import Iterator

from bench.recorders.installation import Installation
from bench.run_pairs.run_pair import RunPair, record_pair

PACKAGES = ["curl", "libcurl4"]


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        self.send_response_only(302 if self.path == "/moved" else 200)
        self.send_header("Date", self.date_time_string())
        self.send_header("Location", "/file")
        self.send_header("Content-Length", "0")
        self.end_headers()


def record_pairs(installation: Installation) -> Iterator[RunPair]:
    def fetch_url(port: int, path: str) -> bytes:
        url = f"http://127.0.0.1:{port}{path}"
        return installation.run_command("curl", "-qsvL", "--trace-time", url, check=False)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server, socket.socket() as reserved:
        # A socket that is bound but not listening refuses connections.
        reserved.bind(("127.0.0.1", 0))
        port, closed_port = server.server_port, reserved.getsockname()[1]
        threading.Thread(target=server.serve_forever).start()
        try:
            yield record_pair(
                "a redirect",
                lambda is_changed: fetch_url(port, "/moved" if is_changed else "/file"),
                "Issue another request to this URL",
            )
            yield record_pair(
                "a closed port",
                lambda is_changed: fetch_url(closed_port if is_changed else port, "/file"),
                "connect to ",
            )
        finally:
            server.shutdown()
