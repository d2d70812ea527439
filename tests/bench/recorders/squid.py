"""Records Squid's debug log while it proxies requests to an origin server on loopback."""

import contextlib
import http.client
import http.server
import os
import re
import socket
import threading

from bench.measure import wait_until
from bench.recorders.installation import TIMEOUT_SECONDS, install_temporarily
from bench.recorders.recording import Recording, SourceTree, remove_locations
from bench.trees import TreeCache

PACKAGES = ["squid", "squid-common", "squid-langpack"]
LOCATION = re.compile(
    rb"\S+ \S+\| \d+,\d\| (?P<location>(?P<path>\S+?)\((?P<line>\d+)\) (?:operator\S*|\S+): )"
)
# Every URL has a numeric host, so Squid sends no DNS query.
CONFIG = """
http_port 127.0.0.1:{port}
udp_incoming_address 127.0.0.1
dns_nameservers 127.0.0.1
visible_hostname proxy.example
hosts_file none
pinger_enable off
pid_filename none
netdb_filename none
access_log none
cache_log {directory}/cache.log
coredump_dir {directory}
mime_table /dev/null
icon_directory {prefix}/usr/share/squid/icons
error_directory {prefix}/usr/share/squid-langpack/en
unlinkd_program {prefix}/usr/lib/squid/unlinkd
logfile_daemon {prefix}/usr/lib/squid/log_file_daemon
shutdown_lifetime 0 seconds
debug_options ALL,5 24,1 45,1 54,1
acl private urlpath_regex ^/private
http_access deny private
http_access allow localhost
"""
REQUESTS: list[tuple[str, str, dict[str, str]]] = [
    ("GET", "/page", {}),
    ("GET", "/page", {}),
    ("GET", "/page", {"Range": "bytes=2-5"}),
    ("GET", "/page", {"Cache-Control": "max-age=0"}),
    ("POST", "/form", {"Content-Length": "0"}),
    ("GET", "/private", {}),
]


class OriginHandler(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        body = b"a cacheable page\n"
        self.send_response(200)
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *arguments: object) -> None:
        """Suppresses the access log."""


def find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def send_requests(proxy_port: int) -> None:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), OriginHandler) as origin:
        threading.Thread(target=origin.serve_forever, daemon=True).start()
        for method, path, headers in REQUESTS:
            client = http.client.HTTPConnection("127.0.0.1", proxy_port, timeout=TIMEOUT_SECONDS)
            with contextlib.closing(client):
                client.request(method, f"http://127.0.0.1:{origin.server_port}{path}", b"", headers)
                client.getresponse().read()
        origin.shutdown()


def record_log(trees: TreeCache) -> Recording:
    with install_temporarily(trees.apt, PACKAGES) as installation:
        port, directory = find_free_port(), installation.directory
        config = CONFIG.format(port=port, directory=directory, prefix=installation.prefix)
        installation.write_files({"squid.conf": config, "cache.log": ""})
        log_path = directory / "cache.log"
        # The service name keeps its shared memory segments apart from another Squid's.
        command = ["squid", "-N", "-n", f"bench{os.getpid()}", "-f", "squid.conf"]
        with installation.start_process(*command) as process:
            try:
                wait_until(lambda: b"Accepting HTTP" in log_path.read_bytes(), "Squid to listen")
                send_requests(port)
            finally:
                process.terminate()
                process.communicate(timeout=TIMEOUT_SECONDS)
        log = log_path.read_bytes()
    return remove_locations(SourceTree(trees.get_patched_tree(PACKAGES[0])), log, LOCATION)
