"""A test case with its own temporary tree, home directory and cache directory."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TRACELSP = os.environ["TRACELSP"]


def make_source(text):
    return f'void f() {{ printf("{text}"); }}\n'


class TreeCase(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.home / "tree"
        self.root.mkdir()
        self.cache = self.home / "cache"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "XDG_CACHE_HOME": str(self.cache),
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def start(self, *arguments, **options):
        defaults = {"cwd": self.root, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [TRACELSP, *arguments], env=self.environment, text=True, **(defaults | options)
        )

    def run_tool(self, *arguments, status=0, **options):
        """Returns standard output and standard error."""
        with self.start(*arguments, **options) as process:
            try:
                out, err = process.communicate(timeout=120)
            finally:
                process.kill()
        if status is not None:
            self.assertEqual(process.returncode, status, err)
        return out, err

    def run_json(self, *arguments, **options):
        out, _ = self.run_tool(*arguments, "--format", "json", **options)
        return [json.loads(line) for line in out.split("\n")[:-1]]

    def list_paths(self, *arguments, **options):
        """Returns the paths in which `list` finds a message."""
        messages = self.run_json("list", *arguments, status=None, **options)
        return sorted({message["path"] for message in messages})

    def get_skipped(self, **options):
        [summary] = self.run_json("index", **options)
        return {entry["path"]: entry["reason"] for entry in summary["skipped"]}
