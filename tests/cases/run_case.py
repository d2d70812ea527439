"""Runs .case files against the program in $TRACELSP. docs/development.md has their format.

Usage: run_case.py FILE.case...
"""

import functools
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SECTION_HEADER = re.compile(r"^-- (.+) --\n", re.MULTILINE)
CONTROL_CHARACTERS = {"<CR>": "\r", "<ESC>": "\x1b"}


def get_qualified_path(message):
    return (
        f"{Path(message['root']).name}/{message['path']}" if "root" in message else message["path"]
    )


def select_at(messages, locations):
    """Returns the `messages` whose lines include one of the `|`-separated PATH:LINE locations."""
    expected = [location.rsplit(":", 1) for location in locations.split("|")]
    return [
        message
        for message in messages
        for path, line in expected
        if get_qualified_path(message) == path
        and message["line"] <= int(line) <= message["endLine"]
    ]


def assert_location(messages, locations):
    actual = [f"{get_qualified_path(message)}:{message['line']}" for message in messages]
    assert select_at(messages, locations), actual


def assert_contains(actual, options):
    assert any(option in actual for option in options.split("|")), actual


class Case:
    """Each check_KEYWORD method takes the rest of an expectation and raises AssertionError."""

    def __init__(self, path, directory):
        _description, *fields = SECTION_HEADER.split(path.read_bytes().decode())
        sections = dict(zip(fields[::2], fields[1::2]))
        self.expectations = sections.pop("expect").splitlines()
        self._directory = directory
        self._root_options = [f"--root={root}" for root in sections.pop("roots", ".").split()]
        self._log = sections.pop("log", "")
        for name, character in CONTROL_CHARACTERS.items():
            self._log = self._log.replace(name, character)
        for name, text in sections.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(text.encode())

    @functools.cache
    def run_command(self, command, *arguments):
        program = Path(os.environ["TRACELSP"]).resolve()
        process = subprocess.run(
            [program, command, *self._root_options, "--no-cache", "--format=json", *arguments],
            cwd=self._directory,
            input=self._log.encode() if command == "resolve" else b"",
            capture_output=True,
            timeout=300,
        )
        assert process.returncode in (0, 1), f"exit status {process.returncode}: {process.stderr}"
        return [json.loads(row) for row in process.stdout.splitlines()]

    def check_expectation(self, expectation):
        keyword, rest = expectation.split(" ", 1)
        if keyword.isdigit():
            self.check_log_line(int(keyword), *rest.split(" ", 1))
        else:
            getattr(self, f"check_{keyword}")(rest)

    def check_log_line(self, line_number, keyword, expected):
        results = self.run_command("resolve")
        assert line_number <= len(results), f"{len(results)} results"
        status, matches = results[line_number - 1]["status"], results[line_number - 1]["matches"]
        values = [value for match in matches for value in match.get("values", [])]
        match keyword:
            case "status":
                assert_contains([status], expected)
            case "value":
                assert_contains([f"{item['expr']} = {item['value']}" for item in values], expected)
            case "first":
                assert_location(matches[:1], expected)
            case "offers":
                alternatives = matches[0].get("alternatives", []) if matches else []
                assert_location(matches[:1] + alternatives, expected)
            case "names":
                relays = [message for match in matches for message in match.get("via", [])]
                sources = [value["from"] for value in values if "from" in value]
                assert_location(matches + relays + sources, expected)
            case _:
                raise ValueError(f"unknown keyword: {keyword}")

    def check_list(self, rest):
        location, field, _equals, expected = rest.split(" ", 3)
        actual = []
        for message in select_at(self.run_command("list", "--level=all"), location):
            text = "".join(part.get("text", "{}") for part in message["parts"]).rstrip("\n")
            actual.append((message | {"text": text}).get(field))
        assert_contains(actual, expected)

    def check_unlisted(self, location):
        messages = select_at(self.run_command("list"), location)
        assert not messages, messages

    def check_when(self, rest):
        location, expected = rest.split(" ", 1)
        messages = self.run_command("show", location)
        assert_contains(
            [item for message in messages for item in message.get("when", [])], expected
        )

    def check_search(self, rest):
        query, location = rest.rsplit(" -> ", 1)
        assert_location(self.run_command("search", "--", query)[:1], location)

    def check_lint(self, rest):
        location, expected = rest.split(" ")
        checks = [report["check"] for report in select_at(self.run_command("lint"), location)]
        assert_contains(checks or ["none"], expected)


def find_failures(path):
    with tempfile.TemporaryDirectory() as directory:
        case = Case(path, Path(directory))
        if not case.expectations:
            yield "the expect section is empty"
        for expectation in case.expectations:
            try:
                case.check_expectation(expectation)
            except AssertionError as error:
                yield f"expected: {expectation}\n  actual: {error}"


if __name__ == "__main__":
    failures = [f"{name}: {text}" for name in sys.argv[1:] for text in find_failures(Path(name))]
    sys.exit("\n".join(failures) or None)
