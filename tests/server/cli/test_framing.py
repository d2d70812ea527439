"""A prefix or a container's framing changes no answer on a recorded log."""

import html
import json
import random
from pathlib import Path

from tree_case import TreeCase

SAMPLE = Path(__file__).resolve().parents[3] / "docs" / "sample"
PREFIXES = [
    lambda number: f"2026-03-01T10:15:{number % 60:02}.{number:09}Z ",
    lambda number: f"2026-03-01T10:15:{number % 60:02}.{number:09}Z stderr F ",
    lambda number: f"Mar  1 10:15:{number % 60:02} host1 unit[412]: ",
    lambda number: f"[{number:5}.{number * 37:06}] ",
    lambda number: "> ",
]
CONTAINERS = [
    lambda line: line,
    lambda line: line + "\r",
    lambda line: f"\x1b[32m{line}\x1b[0m",
    lambda line: f"web_1  | {line}",
    lambda line: html.escape(line) if line.startswith("2") else line,
    lambda line: json.dumps({"log": line + "\n", "stream": "stderr"}),
    lambda line: json.dumps({"_CMDLINE": "no register is worth evicting for x", "MESSAGE": line}),
    lambda line: json.dumps({"MESSAGE": list(line.encode())}),
    lambda line: f"level=info msg={json.dumps(line)} pid=7",
]


class FramingTest(TreeCase):
    def resolve_lines(self, lines):
        self.write("framed.log", "".join(line + "\n" for line in lines))
        return [
            (result["status"], [(m["path"], m["line"], m["values"]) for m in result["matches"]])
            for result in self.run_json("resolve", "framed.log", "--root", SAMPLE)
        ]

    def test_framing_changes_no_answer(self):
        lines = (SAMPLE / "run.log").read_text().splitlines()
        expected = self.resolve_lines(lines)
        self.assertNotIn("none", [status for status, _ in expected])
        generator = random.Random(1)
        for container in CONTAINERS * 3:
            framed = lines
            for prefix in generator.sample(PREFIXES, generator.randrange(3)):
                framed = [prefix(number) + line for number, line in enumerate(framed)]
            framed = [container(line) for line in framed]
            with self.subTest(first_line=framed[0]):
                self.assertEqual(self.resolve_lines(framed), expected)
