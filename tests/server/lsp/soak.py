#!/usr/bin/env python3
"""Sends the server a long seeded mix of edits, requests and cancellations.

Checks that each request gets one reply, that no edit is lost, and that memory does not grow.

    TRACELSP=build/release/tracelsp tests/server/lsp/soak.py 100000
"""

import argparse
import os
import random
import re
import tempfile
from pathlib import Path

from client import Client, Json, document_params, make_range, position_params

# For each extension: the language id, and a function that prints `{phrase}` and a number.
LANGUAGES = {
    ".cpp": (
        "cpp",
        'void f{number}() {{\n  LLVM_DEBUG(dbgs() << "{phrase} " << N << "\\n");\n'
        '  SAY("done");\n}}\n',
    ),
    # Lint reports both the joined words and the missing argument.
    ".c": ("c", 'void f{number}() {{\n  printf("{phrase} %d times,"\n  "left %d", n);\n}}\n'),
    ".rs": ("rust", 'fn f{number}() {{\n  log::info!("{phrase} {{}}", n);\n}}\n'),
    ".go": ("go", 'func f{number}() {{\n  log.Printf("{phrase} %d", n)\n}}\n'),
    ".py": ("python", 'def f{number}():\n  logging.info("{phrase} %d", n)\n'),
    ".java": ("java", 'class C{number} {{ void f() {{\n  log.info("{phrase} {{}}", n); }}}}\n'),
    ".ts": ("typescript", "function f{number}() {{\n  console.log(`{phrase} ${{n}}`);\n}}\n"),
}
SOURCE_NAMES = [f"file{n}{suffix}" for n, suffix in enumerate([".cpp", ".cpp", *LANGUAGES])]
FRAMES = ["    #0 0x55d4c1 in f1 /build/file0.cpp:3:3", '  File "/srv/file6.py", line 2, in f1']
WORDS = ["evicting", "spilling", "merging", "probing", "slot", "register", "page", "block", "é😀"]
SYNTAX_FRAGMENTS = [
    '"',
    "{",
    "}",
    "(",
    ");",
    "/*",
    "*/",
    "\n",
    "#if 0\n",
    "#endif\n",
    "\\",
    " << ",
    "%",
]
MAX_SOURCE_LINES = 300
MAX_LOG_LINES = 6000
MAX_OPEN_REQUESTS = 16
CANCELLED = -32800
MAX_MEMORY_GROWTH = 1.25


class Soak:
    def __init__(self, client: Client, root: Path, seed: int) -> None:
        self.client = client
        self.root = root
        self.random = random.Random(seed)
        self.texts: dict[str, list[str]] = {}  # The lines of each open document.
        self.sources = [(root / name).as_uri() for name in SOURCE_NAMES]
        self.log = (root / "run.log").as_uri()
        for name in SOURCE_NAMES:
            (root / name).write_text(self.make_source(name))
        (root / "run.log").write_text(self.make_log_text(50))
        self.other_log = root / "other.log"
        self.other_log.write_text(self.make_log_text(50))
        self.pending: dict[int, str] = {}  # The method of each open request.
        self.cancelled: set[int] = set()
        self.replies = 0

    def make_phrase(self) -> str:
        return " ".join(self.random.sample(WORDS, 3))

    def make_function(self, uri: str) -> str:
        template = LANGUAGES[Path(uri).suffix][1]
        return template.format(number=self.random.randrange(99), phrase=self.make_phrase())

    def make_source(self, uri: str) -> str:
        header = '#include "say.h"\n' if uri.endswith(".cpp") else ""
        return header + "".join(self.make_function(uri) for _ in range(30))

    def make_log_line(self, number: int) -> str:
        if self.random.randrange(20) == 0:
            return self.random.choice(FRAMES)
        return f"[12:00] {self.make_phrase()} {number}"

    def make_log_text(self, line_count: int) -> str:
        return "".join(f"{self.make_log_line(number)}\n" for number in range(line_count))

    def toggle_document(self) -> None:
        uri = self.random.choice([*self.sources, self.log])
        if self.texts.pop(uri, None):
            self.client.close(uri)
            return
        text = self.make_log_text(4000) if uri == self.log else self.make_source(uri)
        self.client.open(uri, text, "log" if uri == self.log else LANGUAGES[Path(uri).suffix][0])
        self.texts[uri] = text.split("\n")

    def edit(self) -> None:
        if not self.texts:
            return
        uri, lines = self.random.choice(list(self.texts.items()))
        first = last = len(lines) - 1 if uri == self.log else self.random.randrange(len(lines))
        if len(lines) > (MAX_LOG_LINES if uri == self.log else MAX_SOURCE_LINES):
            first, last = 0, len(lines) // 2
        choices = (
            [self.make_log_text(5)]
            if uri == self.log
            else [self.make_function(uri), *SYNTAX_FRAGMENTS]
        )
        text = self.random.choice(choices)
        self.client.edit(uri, (first, 0), (last, 0), text)
        lines[first : last + 1] = (text + lines[last]).split("\n")

    def modify_disk(self) -> None:
        path = self.root / self.random.choice(SOURCE_NAMES)
        action = self.random.randrange(4)
        if action == 0:
            path.unlink(missing_ok=True)
        elif action == 1:
            (self.root / "say.h").write_text(f'#define SAY(m) printf("{self.make_phrase()}: " m)\n')
        else:
            path.write_text(self.make_source(path.name))

    def make_requests(self) -> list[tuple[str, Json]]:
        uri = self.random.choice([*self.sources, self.log, self.log])
        line = self.random.randrange(len(self.texts.get(uri, "-")) + 1)
        here = position_params(uri, line, self.random.randrange(40))
        lines = {"lines": self.make_log_text(4).split("\n"), "line": 2}
        # Some requests read the whole log while it is edited and its hits are counted.
        whole_log = document_params(self.log) if self.random.randrange(8) == 0 else lines
        statement = {"uri": self.sources[0], "range": make_range((2, 13), (2, 13))}
        first_c_lines = document_params(self.sources[3]) | {"range": make_range((0, 0), (40, 0))}
        return [
            ("textDocument/hover", here),
            ("textDocument/definition", here),
            ("textDocument/references", here),
            ("textDocument/codeLens", here),
            ("textDocument/documentSymbol", here),
            ("textDocument/inlayHint", here | {"range": make_range((line, 0), (line + 40, 0))}),
            ("workspace/symbol", {"query": self.random.choice(WORDS)}),
            ("tracelsp/functionMessages", here),
            ("tracelsp/fileMessages", here),
            ("tracelsp/enable", here),
            ("tracelsp/search", {"query": self.make_phrase(), "regex": line % 2 == 0, "limit": 9}),
            ("tracelsp/resolve", lines),
            ("tracelsp/step", lines | {"direction": self.random.choice([-1, 1])}),
            ("tracelsp/step", lines | {"direction": 1, "statement": statement}),
            ("tracelsp/logView", whole_log | {"kind": "summary"}),
            ("tracelsp/logView", whole_log | {"kind": "filter", "filter": "hide:file0.cpp"}),
            ("tracelsp/logView", whole_log | {"kind": "values", "statement": statement}),
            ("tracelsp/diff", whole_log | {"second": {"uri": self.other_log.as_uri()}}),
            ("tracelsp/emptyReasons", {"query": f"function:f{line}"}),
            ("textDocument/codeAction", here | {"range": make_range((line, 0), (line + 9, 0))}),
            ("textDocument/codeAction", first_c_lines),
            ("tracelsp/breakpoint", lines | {"debugger": "gdb"}),
        ]

    def request(self) -> None:
        method, params = self.random.choice(self.make_requests())
        self.pending[self.client.start(method, params)] = method

    def cancel(self) -> None:
        if self.pending:
            self.cancelled.add(request := self.random.choice(sorted(self.pending)))
            self.client.notify("$/cancelRequest", {"id": request})

    def collect(self, max_pending: int) -> None:
        while len(self.pending) > max_pending or self.client.responses:
            if not self.client.responses:
                self.client.receive()
                continue
            response = self.client.responses.pop()
            assert response["id"] in self.pending, f"a reply to no open request: {response}"
            method = self.pending.pop(response["id"])
            if error := response.get("error"):
                is_cancelled = response["id"] in self.cancelled and error["code"] == CANCELLED
                is_other_language = (
                    method == "tracelsp/breakpoint" and "only for C" in error["message"]
                )
                assert is_cancelled or is_other_language, response
            self.cancelled.discard(response["id"])
            self.replies += 1
        log_messages = [
            each for each in self.client.incoming if each["method"] == "window/logMessage"
        ]
        assert not log_messages, log_messages
        self.client.incoming.clear()

    def check_inputs(self) -> None:
        """Fails if the generated sources and logs do not exercise the features under test."""
        self.client.wait_until_indexed()
        for uri in self.sources:
            assert self.get_literal_messages(uri), f"{uri} has no message"
        requests = dict(self.make_requests())
        for method in ["tracelsp/diff", "tracelsp/logView", "textDocument/codeAction"]:
            assert self.client.request(method, requests[method]), f"{method} has no result"

    def check_texts(self) -> None:
        """Sending a source's whole text must change none of its messages."""
        for uri in self.texts.keys() - {self.log}:
            edited = self.get_literal_messages(uri)
            self.client.change(uri, {"text": "\n".join(self.texts[uri])})
            assert edited == self.get_literal_messages(uri), f"an edit to {uri} was lost"

    def get_literal_messages(self, uri: str) -> list[Json]:
        groups = self.client.request("tracelsp/fileMessages", document_params(uri))
        messages = [message for group in groups for message in group["messages"]]
        # The other messages of a C++ source depend on `say.h`, which changes on disk.
        return [
            (each["location"], each["label"])
            for each in messages
            if each.get("callee") == "dbgs" or not uri.endswith(".cpp")
        ]

    def get_resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024

    def run(self, count: int) -> list[float]:
        """Returns the memory in use after each tenth."""
        actions = [self.edit, self.request, self.cancel, self.toggle_document, self.modify_disk]
        self.check_inputs()
        for _ in range(len(SOURCE_NAMES)):
            self.toggle_document()
        memory = []
        for _ in range(10):
            for action in self.random.choices(actions, [40, 48, 10, 1, 1], k=count // 10):
                action()
                self.collect(max_pending=MAX_OPEN_REQUESTS)
            self.collect(max_pending=0)
            self.check_texts()
            memory.append(self.get_resident_megabytes())
        return memory


def soak(count: int, seed: int = 1) -> tuple[int, list[float]]:
    """Returns the number of replies, and the memory in use after each tenth."""
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryDirectory() as cache:
        client = Client(Path(root), env=os.environ | {"XDG_CACHE_HOME": cache})
        run = Soak(client, Path(root), seed)
        with client:
            memory = run.run(count)
        assert not client.responses, f"replies to no open request: {client.responses}"
        return run.replies, memory


def main() -> None:
    parser = argparse.ArgumentParser(description="Soak-test the server at $TRACELSP.")
    parser.add_argument("count", type=int, nargs="?", default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sanitized", action="store_true", help="do not check memory growth")
    arguments = parser.parse_args()
    replies, memory = soak(arguments.count, arguments.seed)
    print(f"{arguments.count} operations, {replies} replies")
    print("MB after each tenth:", *(f"{megabytes:.1f}" for megabytes in memory))
    if not arguments.sanitized and max(memory[5:]) > MAX_MEMORY_GROWTH * max(memory[:5]):
        raise SystemExit("memory grew by more than MAX_MEMORY_GROWTH")


if __name__ == "__main__":
    main()
