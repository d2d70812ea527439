"""A language server client that has finished indexing its tree."""

from typing import Self

from server.lsp.client import Client


def make_probe_source(word: str) -> str:
    """Returns a source line with one message that contains `word`."""
    return f'void bench_probe(void) {{ printf("{word} was here\\n"); }}\n'


class Session(Client):
    def __enter__(self) -> Self:
        self.initialize_params["initializationOptions"] = {"documentSymbols": True}
        self.initialize()
        self.wait_until_indexed()
        return self
