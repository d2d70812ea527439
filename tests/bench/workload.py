"""Seeded queries and logs, generated from a tree's own messages or cut from real logs."""

import functools
import itertools
import json
import random
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from bench.log_lines import LogGenerator, Message, get_literal_text
from bench.measure import build_command
from bench.recorders import gstreamer, systemd
from bench.report import BenchmarkError
from bench.trees import TreeCache

SEED = 1
SAMPLE_SIZE = 100_000
WORD = re.compile(r"[A-Za-z]{3,}")
MAX_PIECE_WORDS = 4


@functools.cache
def record_real_logs(trees: TreeCache) -> list[list[str]]:
    """Returns the lines of each real log. These programs run without starting a server."""
    return [
        [line.decode(errors="replace") for line in record_log(trees).lines if line.strip()]
        for record_log in (gstreamer.record_log, systemd.record_log)
    ]


def cut_pieces(logs: Sequence[Sequence[str]], count: int) -> list[str]:
    """Returns runs of adjacent words from anywhere in a line, so some have only numbers."""
    generator = random.Random(SEED)
    pieces = []
    for lines in itertools.islice(itertools.cycle(logs), count):
        words = generator.choice(lines).split()
        start = generator.randrange(len(words))
        pieces.append(" ".join(words[start : start + generator.randint(1, MAX_PIECE_WORDS)]))
    return pieces


class Workload:
    def __init__(self, tree: Path, temporary_directory: Path, trees: TreeCache) -> None:
        command = build_command("list", "--format", "json")
        listed = subprocess.check_output(command, cwd=tree).splitlines()
        sample = random.Random(SEED).sample(listed, min(SAMPLE_SIZE, len(listed)))
        self.message_count = len(listed)
        self.messages: list[Message] = [
            message
            for message in map(json.loads, sample)
            if "function" in message and len(WORD.findall(get_literal_text(message))) >= 2
        ]
        if not self.messages:
            raise BenchmarkError(f"no messages were found in {tree}")
        self._temporary_directory = temporary_directory
        self._trees = trees

    def generate_log_pieces(self, count: int) -> list[str]:
        return cut_pieces(record_real_logs(self._trees), count)

    def generate_queries(self, count: int) -> list[str]:
        """Cycles through a word, a word prefix, a phrase and two words in reverse order."""
        choose = random.Random(SEED).choice
        queries = []
        for index, message in enumerate(self.messages[:count]):
            text = get_literal_text(message)
            words = WORD.findall(text)
            phrase = " ".join(text[text.index(words[0]) :].split()[:4])
            kinds = (choose(words), choose(words)[:3], phrase, f"{words[-1]} {words[0]}")
            queries.append(kinds[index % len(kinds)])
        return queries

    def generate_regexes(self, count: int) -> list[str]:
        return [
            ".*".join(WORD.findall(get_literal_text(item))[:2]) for item in self.messages[:count]
        ]

    def generate_lines(self, count: int) -> list[str]:
        """Returns `count` lines generated from the tree's messages."""
        generator = LogGenerator(self.messages, SEED)
        return [max(generator.generate_message_lines(), key=len) for _ in range(count)]

    def get_log_path(self, line_count: int) -> Path:
        path = self._temporary_directory / f"{line_count}.log"
        if not path.exists():
            with path.open("w", encoding="utf-8") as file:
                lines = itertools.islice(
                    LogGenerator(self.messages, SEED).generate_mixed_lines(), line_count
                )
                file.writelines(line + "\n" for line in lines)
        return path
