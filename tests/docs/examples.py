"""Extracts the examples of a Markdown page, and runs them."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND_AND_OUTPUT = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def find_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def create_example_directory(directory, program):
    """Creates `directory` with docs/sample, where `tracelsp` and `./dev run` start `program`."""
    shutil.copytree(ROOT / "docs/sample", directory / "docs/sample")
    (directory / "bin").mkdir()
    (directory / "bin/tracelsp").symlink_to(program)
    (directory / "dev").write_text(f'#!/bin/sh\nshift\nexec {shlex.quote(str(program))} "$@"\n')
    (directory / "dev").chmod(0o755)
    return directory


def run_shell_command(command, directory, cache_directory):
    """Returns the stdout and stderr of `command`, merged."""
    path = f"{directory}/bin:{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", command],
        cwd=directory,
        env=os.environ | {"PATH": path, "XDG_CACHE_HOME": str(cache_directory)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=3000,
    ).stdout


def check_console_block(test, block, directory, cache_directory):
    """Asserts that each command prints the lines that follow it. A line `...` matches any lines."""
    steps = COMMAND_AND_OUTPUT.findall(block)
    test.assertTrue(steps, f"the block has no command:\n{block}")
    for command, expected in steps:
        actual = run_shell_command(command, directory, cache_directory)
        pattern = r"(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", expected)))
        if not re.fullmatch(pattern, actual):
            test.assertEqual(actual, expected, command)
