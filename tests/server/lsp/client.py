"""A small LSP client that drives `tracelsp serve` over stdio, for tests and benchmarks.

    with Client(root) as client:
        uri = client.open(root / "a.cpp")
        client.request("textDocument/hover", position_params(uri, 3, 10))

It has no threads: it reads the server's messages only while a call waits for one.
"""

import contextlib
import json
import os
import select
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

Json = Any

TIMEOUT_SECONDS = 60.0

# A subset of the capabilities of VS Code.
FULL_CAPABILITIES: Json = {
    "general": {"markdown": {"parser": "marked"}},
    "window": {"workDoneProgress": True},
    "workspace": {"codeLens": {"refreshSupport": True}, "inlayHint": {"refreshSupport": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "definition": {"dynamicRegistration": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
}


class ResponseError(Exception):
    """The server answered a request with an error."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def document_params(uri: str) -> Json:
    return {"textDocument": {"uri": uri}}


def position_params(uri: str, line: int, character: int) -> Json:
    """The params of a request about a position. Both count from 0."""
    return document_params(uri) | {"position": {"line": line, "character": character}}


def make_range(start: tuple[int, int], end: tuple[int, int]) -> Json:
    return {
        "start": {"line": start[0], "character": start[1]},
        "end": {"line": end[0], "character": end[1]},
    }


def encode_frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


class Client:
    """Starts the server. `with` also initializes it, and shuts it down at the end."""

    def __init__(
        self,
        root: Path | None = None,
        *,
        command: Sequence[str] | None = None,
        env: dict[str, str] | None = None,
        **initialize_params: Json,
    ) -> None:
        self.process = subprocess.Popen(
            command or [os.environ["TRACELSP"], "serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
        )
        assert self.process.stdin and self.process.stdout
        self.input, self._output = self.process.stdin, self.process.stdout
        self.initialize_params: Json = {
            "processId": os.getpid(),
            "rootUri": root.as_uri() if root else None,
            "capabilities": FULL_CAPABILITIES,
        } | initialize_params
        self.capabilities: Json = None
        self.incoming: list[Json] = []  # The server's requests and notifications so far.
        self.responses: list[Json] = []  # Received but not yet consumed.
        self.refused: set[str] = set()  # The server's requests that get an error.
        self._buffer = bytearray()
        self._last_id = 0
        self._version = 0

    def __enter__(self) -> Self:
        self.initialize()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None and (status := self.shut_down()) != 0:
                raise RuntimeError(f"the server exited with {status}")
        finally:
            self.kill()

    def initialize(self) -> None:
        self.capabilities = self.request("initialize", self.initialize_params)["capabilities"]
        self.notify("initialized", {})

    def shut_down(self) -> int:
        """Returns the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(TIMEOUT_SECONDS)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._output.close()
        with contextlib.suppress(BrokenPipeError):
            self.input.close()

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, message: Json) -> None:
        self.write(encode_frame(json.dumps({"jsonrpc": "2.0"} | message).encode()))

    def notify(self, method: str, params: Json = None) -> None:
        self.send({"method": method} | ({} if params is None else {"params": params}))

    def start(self, method: str, params: Json = None) -> int:
        """Sends a request, and returns its id."""
        self._last_id += 1
        self.send(
            {"id": self._last_id, "method": method} | ({} if params is None else {"params": params})
        )
        return self._last_id

    def response(self, request_id: Json) -> Json:
        """Waits for the whole response with this id."""
        while True:
            for index, response in enumerate(self.responses):
                if response["id"] == request_id:
                    return self.responses.pop(index)
            self.receive()

    def request(self, method: str, params: Json = None) -> Json:
        """Returns the result, or raises `ResponseError`."""
        response = self.response(self.start(method, params))
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def wait_for(self, method: str, test: Callable[[Json], bool] = lambda _: True) -> Json:
        """Takes the first request or notification whose params pass `test`, and returns those."""
        while True:
            for index, message in enumerate(self.incoming):
                if message["method"] == method and test(message.get("params")):
                    return self.incoming.pop(index).get("params")
            self.receive()

    def wait_until_indexed(self) -> None:
        self.request("tracelsp/resolve", {"lines": []})

    def receive(self) -> None:
        """Reads one message, and answers it if it is a request."""
        message = json.loads(self._read_body())
        if "method" not in message:
            self.responses.append(message)
            return
        self.incoming.append(message)
        if "id" in message and not self.input.closed:
            error_reply = {"error": {"code": -32601, "message": "refused"}}
            answer = error_reply if message["method"] in self.refused else {"result": None}
            self.send({"id": message["id"]} | answer)

    def _read_body(self) -> bytes:
        while (end := self._buffer.find(b"\r\n\r\n")) < 0:
            self._fill()
        stop = end + 4 + int(self._buffer[:end].removeprefix(b"Content-Length: "))
        while len(self._buffer) < stop:
            self._fill()
        body = bytes(self._buffer[end + 4 : stop])
        del self._buffer[:stop]
        return body

    def _fill(self) -> None:
        if not select.select([self._output], [], [], TIMEOUT_SECONDS)[0]:
            raise TimeoutError("no message from the server within TIMEOUT_SECONDS")
        data = os.read(self._output.fileno(), 1 << 16)
        if not data:
            raise EOFError("the server closed its output")
        self._buffer += data

    def open(self, path: Path | str, text: str | None = None, language: str = "cpp") -> str:
        """Opens a file, or a URI with `text`. Returns the URI."""
        uri = path.as_uri() if isinstance(path, Path) else path
        if text is None:
            text = Path(path).read_bytes().decode(errors="replace")
        item = {"uri": uri, "languageId": language, "version": self._version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return uri

    def change(self, uri: str, *changes: Json) -> None:
        self._version += 1
        params = {"textDocument": {"uri": uri, "version": self._version}, "contentChanges": changes}
        self.notify("textDocument/didChange", params)

    def edit(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        self.change(uri, {"range": make_range(start, end), "text": text})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", document_params(uri))


def wait_until(probe: Callable[[], Json], expected: Json) -> None:
    """Waits until background work makes `probe` return `expected`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS / 3
    while (found := probe()) != expected:
        if time.monotonic() > deadline:
            raise AssertionError(f"expected {expected!r}, but still got {found!r}")
        time.sleep(0.01)
