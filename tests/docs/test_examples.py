"""The examples in the README and in docs/ behave as documented."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from examples import (
    ROOT,
    check_console_block,
    create_example_directory,
    find_code_blocks,
    run_shell_command,
)

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


class ExamplesTest(unittest.TestCase):
    maxDiff = None

    def create_directories(self):
        parent = Path(self.enterContext(tempfile.TemporaryDirectory()))
        program = Path(os.environ["TRACELSP"]).resolve()
        return create_example_directory(parent / "example", program), parent / "cache"

    def test_console_blocks_print_the_documented_output(self):
        blocks = [(page, block) for page in PAGES for block in find_code_blocks(page, "console")]
        self.assertTrue(blocks)
        for page, block in blocks:
            with self.subTest(page=page.name, command=block.splitlines()[0]):
                check_console_block(self, block, *self.create_directories())

    def test_configuration_blocks_load_without_diagnostics(self):
        blocks = find_code_blocks(ROOT / "docs/configuration.md", "json")
        self.assertTrue(blocks)
        for block in blocks:
            with self.subTest(block):
                directory, cache_directory = self.create_directories()
                (directory / ".tracelsp.json").write_text(block)
                output = run_shell_command("tracelsp index", directory, cache_directory)
                self.assertIn("messages", output)
                self.assertNotIn(".tracelsp.json:", output)

    def test_relative_links_name_existing_files(self):
        for page in PAGES:
            text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)", text):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())
