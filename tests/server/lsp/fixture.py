"""A small project, and a test case that serves trees made for it."""

import os
import tempfile
import unittest
from pathlib import Path

from client import Client, ResponseError, document_params, position_params

CACHE = r"""#define DEBUG_TYPE "cache"

void Cache::evict(Entry &E, bool Hot) {
  LLVM_DEBUG(dbgs() << "evicting " << E.name() << " as " << (Hot ? "hot" : "cold") << "\n");
  LLVM_DEBUG(dbgs() << "released " << Bytes << " bytes of storage\n");
  DEBUG_WITH_TYPE("cache-stats", dbgs() << "nothing left to reclaim\n");
}

int Cache::size() { return Size; }

void Cache::fill() {
  LLVM_DEBUG(
      dbgs() << "filling slot number " << Slot << "\n");
}
"""
EVICTING = "evicting {E.name()} as {hot|cold}\\n"


def make_source(text, function="run"):
    return f'void {function}() {{\n  LLVM_DEBUG(dbgs() << "{text}\\n");\n}}\n'


def find_position(uri, text, needle):
    """Returns the position params of the first occurrence of `needle` in `text`."""
    lines = text[: text.index(needle)].split("\n")
    return position_params(uri, len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def get_hover_text(client, params):
    found = client.request("textDocument/hover", params)
    return found and found["contents"]["value"]


def get_lens_titles(client, uri):
    found = client.request("textDocument/codeLens", document_params(uri))
    return [lens["command"]["title"] for lens in found]


def search_messages(client, query):
    return client.request("tracelsp/search", {"query": query})["messages"]


def search_uris(client, query):
    return [message["location"]["uri"] for message in search_messages(client, query)]


class ServerTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.temp_directory = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.temp_directory / "project"
        self.root.mkdir()
        self.env = os.environ | {"XDG_CACHE_HOME": str(self.temp_directory / "cache")}

    def write(self, name, content):
        path = Path(os.path.normpath(self.root / name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def spawn(self, **params):
        """A server that is not initialized yet."""
        client = Client(params.pop("root", self.root), env=self.env, **params)
        self.addCleanup(client.kill)
        return client

    def serve(self, files=None, **params):
        for name, content in (files or {}).items():
            self.write(name, content)
        client = self.enterContext(self.spawn(**params))
        client.wait_until_indexed()
        return client

    def serve_cache(self, **params):
        client = self.serve({"lib/Cache.cpp": CACHE}, **params)
        return client, client.open(self.root / "lib/Cache.cpp")

    def assert_error(self, code, client, method, params=None):
        with self.assertRaises(ResponseError, msg=f"{method} {params}") as raised:
            client.request(method, params)
        self.assertEqual(raised.exception.code, code, f"{method} {params}")
        return str(raised.exception)
