"""Which files of a tree are read, and what `index` says of the others."""

import ctypes
import os
import time

from tree_case import TreeCase, make_source


def drop_dac_capabilities():
    """Makes file permissions apply to root. For other users, prctl fails harmlessly."""
    drop_bounding_capability, override, read_search = 24, 1, 2
    for capability in (override, read_search):
        ctypes.CDLL(None).prctl(drop_bounding_capability, capability, 0, 0, 0)


class FileSelection(TreeCase):
    def test_skips_special_files(self):
        self.write("good.c", make_source("fine"))
        self.write("binary.c", bytes(range(256)) * 4)
        self.write(".pc/good.c", make_source("stale copy"))
        self.write("folder.c/inner.c", make_source("fine"))
        self.write("huge.c", "")
        os.truncate(self.root / "huge.c", 300 << 20)
        os.mkfifo(self.root / "fifo.c")
        (self.root / "loop").symlink_to(".")
        (self.root / "self.c").symlink_to("self.c")
        (self.root / "twin.c").symlink_to("good.c")
        for _cold_and_warm in range(2):
            self.assertEqual(
                self.get_skipped(),
                {
                    ".pc/": "hidden folder outside a repository",
                    "binary.c": "binary, or UTF-16 without a byte order mark",
                    "fifo.c": "not a regular file",
                    "huge.c": "larger than 256 MB",
                    "loop/": "symbolic link",
                    "self.c": "symbolic link",
                    "twin.c": "symbolic link",
                },
            )
        self.assertEqual(self.list_paths(), ["folder.c/inner.c", "good.c"])
        self.assertEqual(self.list_paths("twin.c"), ["good.c"])
        self.assertIn("Skipped 1, larger than 256 MB:\n  huge.c\n", self.run_tool("index")[0])
        self.assertIn("hidden folder", self.run_tool("list", ".pc/good.c", status=1)[1])

    def test_reads_a_file_once_its_permissions_allow(self):
        for path in ["a.c", "b.c", "shut/c.c"]:
            self.write(path, make_source("fine"))
        for path in ["b.c", "shut"]:
            (self.root / path).chmod(0)
        time.sleep(0.05)
        skipped = self.get_skipped(preexec_fn=drop_dac_capabilities)
        for path in ["b.c", "shut"]:
            (self.root / path).chmod(0o700)
        self.assertEqual(skipped, {"b.c": "unreadable", "shut/": "unreadable"})
        self.assertEqual(self.list_paths(), ["a.c", "b.c", "shut/c.c"])

    def test_special_characters_and_a_symlinked_root(self):
        name = "my dir/100% #1 é.cpp"
        self.write(name, make_source("fine"))
        (self.home / "link").symlink_to(self.root)
        self.assertEqual(self.list_paths("--root", "link", f"link/{name}", cwd=self.home), [name])

    def test_include_and_exclude(self):
        for path in ["src/a.c", "src/gen/b.c", "src/c.inc", "docs/d.c", ".deps/e.c"]:
            self.write(path, make_source("fine"))
        self.write(".tracelsp.json", '{"include": ["src", ".deps"], "exclude": ["gen/", "*.inc"]}')
        self.assertEqual(self.list_paths(), [".deps/e.c", "src/a.c"])
        self.assertEqual(self.list_paths(cwd=self.root / "docs"), [".deps/e.c", "src/a.c"])

    def test_ignore_files_count_only_in_a_repository(self):
        self.write("a.c", make_source("fine"))
        self.write(".gitignore", "/*\n")
        self.assertEqual(self.list_paths(), ["a.c"])

    def test_an_empty_tree(self):
        self.assertIn("0 files", self.run_tool("index", status=1)[0])
