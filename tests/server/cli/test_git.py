"""The files that are read in a checkout, compared with `git ls-files`."""

import os
import pwd
import random
import shutil
import subprocess

from tree_case import TreeCase, make_source

DIRECTORIES = ["", "", "a/", "b/", "a/b/", "a/b/c/", "a-1/", "b/a/", ".d/", "x y/"]
NAMES = ["a.c", "b.c", "ab.h", "a1.c", "#a.c", "!b.c", "[a].c", "x y.c", "é.c"]
GLOBS = r"""a b c .d a-1 * ** *.c *.h a* *b* ?.c a?.* [ab].c [!a]* [a-c] a[[:digit:]].c \#a.c \!b.c
    \[a].c [[]* x\ y x?y* é.c [a *.[ch] []a]* a[-1]* [^b].c""".replace(
    "\\ ", "\0"
).split()


def make_random_pattern(rng):
    glob = "/".join(rng.choices(GLOBS, k=rng.choice([1, 1, 1, 2, 2, 3]))).replace("\0", "\\ ")
    start = rng.choice(["", "", "!"]) + rng.choice(["", "", "/", "**/"])
    return start + glob + rng.choice(["", "", "", "/", "/**", " ", "\r"])


class Git(TreeCase):
    def git(self, *arguments, directory="."):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return subprocess.run(
            ["git", *identity, "-c", "protocol.file.allow=always", *arguments],
            cwd=self.root / directory,
            env=self.environment,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    def list_git_sources(self):
        listed = self.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return sorted(path for path in listed.split("\0") if path.endswith((".c", ".h")))

    def test_random_patterns(self):
        rng = random.Random(11)
        paths = sorted({directory + name for directory in DIRECTORIES for name in NAMES})
        for path in paths:
            self.write(path, make_source("here"))
        files = [".git/info/exclude", "../.config/git/ignore"]
        files += [directory + ".gitignore" for directory in DIRECTORIES[1:6]]
        for hashing in ["sha1", "sha256"]:
            shutil.rmtree(self.root / ".git", ignore_errors=True)
            self.git("init", "--object-format", hashing)
            for _ in range(50):
                (self.root / ".git/index").unlink(missing_ok=True)
                self.git("--literal-pathspecs", "add", "-f", *rng.sample(paths, 3))
                self.git("add", "-f", ".d/a.c")  # A hidden directory needs a tracked file.
                self.git("--literal-pathspecs", "add", "-fN", *rng.sample(paths, 1))
                form = rng.choice(["--index-version=3", "--index-version=4", "--split-index"])
                self.git("update-index", form)
                rules = {
                    file: "\n".join(make_random_pattern(rng) for _ in range(rng.randrange(5)))
                    for file in files
                }
                for file, text in rules.items():
                    self.write(file, text)
                self.assertEqual(self.list_paths(), self.list_git_sources(), rules)

    def commit_project(self):
        self.git("init")
        for path in ["src/a.c", "src/a.gen.c", "src/tags/kept.c"]:
            self.write(path, make_source("here"))
        self.write(".gitignore", "*.gen.c\ntags\nbuild/\n")
        self.git("add", ".")
        self.git("add", "-f", "src/tags/kept.c")
        self.git("commit", "-m", "Start")

    def test_a_root_inside_a_checkout(self):
        self.commit_project()
        self.write("src/tags/untracked.c", make_source("here"))
        self.write("build/b.gen.c", make_source("here"))
        self.assertEqual(self.list_paths("--root", "src"), ["a.c", "tags/kept.c"])
        self.assertEqual(self.list_paths("--root", "build"), ["b.gen.c"])
        self.assertEqual(self.get_skipped()["build/"], "ignored by git")
        _, err = self.run_tool("search", "absent", cwd=self.root / "build", status=1)
        self.assertIn("skips the current directory (ignored by git)", err)

    def test_a_worktree(self):
        self.commit_project()
        self.git("worktree", "add", "../other")
        self.write(".git/info/exclude", "mine.c")
        self.write("../other/mine.c", make_source("here"))
        self.assertEqual(
            self.list_paths(cwd=self.home / "other/src"), ["src/a.c", "src/tags/kept.c"]
        )

    def test_a_submodule_has_rules_of_its_own(self):
        self.commit_project()
        self.git("submodule", "add", str(self.root), "sub")
        self.write(".gitignore", "a.c\nsub\n")
        self.write("sub/a.c", make_source("here"))
        self.write("sub/b.gen.c", make_source("here"))
        self.assertEqual(self.list_paths("sub"), ["sub/a.c", "sub/src/a.c", "sub/src/tags/kept.c"])

    def test_the_excludes_file_that_the_configuration_names(self):
        self.commit_project()
        self.write("mine.c", make_source("here"))
        self.write("../my ignores", "mine.c")
        self.write("../more", '[Core]\n\texcludesFile = "~/my ignores" ; mine\n')
        for section in ["include", 'includeIf "gitdir:~/tree/"', 'includeIf "gitdir:~/other/"']:
            self.write("../.gitconfig", f"[{section}]\n\tpath = more\n")
            self.assertEqual(self.list_paths(), self.list_git_sources())

    def test_nothing_is_run_and_git_is_not_needed(self):
        self.commit_project()
        self.git("config", "core.fsmonitor", f"touch {self.home}/ran")
        self.git("config", "include.path", "config")
        self.environment["PATH"] = ""
        self.assertEqual(self.list_paths(), ["src/a.c", "src/tags/kept.c"])
        self.assertFalse((self.home / "ran").exists())

    def test_a_damaged_git_index(self):
        self.commit_project()
        whole = (self.root / ".git/index").read_bytes()
        for size in range(0, len(whole), 23):
            self.write(".git/index", whole[:size] + b"\xff" * (size % 2 * 90))
            self.assertIn("src/a.c", self.list_paths())

    def check_like_git(self, is_ignored):
        """Checks that `mine.c` is ignored or not, and that git agrees."""
        self.assertEqual("mine.c" not in self.list_git_sources(), is_ignored)
        self.assertEqual(self.list_paths(), self.list_git_sources())

    def create_ignorable_file(self):
        self.commit_project()
        self.write("mine.c", make_source("here"))
        self.write("../ignores", "mine.c")
        self.write("../more", "[core]\nexcludesFile = ~/ignores\n")
        self.check_like_git(False)

    def test_configuration_syntax(self):
        self.create_ignorable_file()
        user = pwd.getpwuid(os.getuid())
        ignores = os.path.relpath(self.home / "ignores", os.path.realpath(user.pw_dir))
        self.git("checkout", "-b", "topic/one")
        for text, is_ignored in [
            ('[includeIf "gitdir:./tree/"]\npath = more', True),
            ('[includeIf "gitdir:./other/"]\npath = more', False),
            ('[includeIf "gitdir/i:TRE[E]E/"]\npath = more', False),
            ('[includeIf "gitdir/i:TREE/"]\npath = more', True),
            ('[includeIf "gitdir:tre[a-z]/"] path = more', True),
            ('[includeIf "onbranch:topic/"]\npath = more', True),
            ("[core]\nexcludesFile = ~/ign\\\nores", True),
            ("[core]\nother = a \\\nexcludesFile = ~/ignores", False),
            ('[core "sub"]\nexcludesFile = ~/ignores', False),
            (f"[core]\nexcludesFile = ~{user.pw_name}/{ignores}", os.path.isdir(user.pw_dir)),
        ]:
            with self.subTest(text):
                self.write("../.gitconfig", text + "\n")
                self.check_like_git(is_ignored)

    def test_worktree_configuration(self):
        self.create_ignorable_file()
        self.write(".git/config.worktree", "[core]\nexcludesFile = ~/ignores\n")
        self.check_like_git(False)
        self.git("config", "extensions.worktreeConfig", "true")
        self.check_like_git(True)

    def test_configuration_in_the_environment(self):
        self.create_ignorable_file()
        self.environment["GIT_CONFIG_COUNT"] = "1"
        self.environment["GIT_CONFIG_KEY_0"] = "Core.ExcludesFile"
        self.environment["GIT_CONFIG_VALUE_0"] = "~/ignores"
        self.check_like_git(True)

    def test_ignore_case(self):
        self.create_ignorable_file()
        self.write("src/Kept.c", make_source("here"))
        self.git("add", "src/Kept.c")
        self.write(".gitignore", "/MINE.*\nKEPT.c\n")
        self.check_like_git(False)
        self.git("config", "core.ignoreCase", "true")
        self.check_like_git(True)

    def test_entries_deleted_from_a_split_index(self):
        self.commit_project()
        paths = [f"build/{number:03}.c" for number in range(400)]
        for path in paths:
            self.write(path, make_source("here"))
        self.git("config", "splitIndex.maxPercentChange", "100")
        self.git("add", "-f", *paths)
        self.git("update-index", "--split-index")
        self.git("rm", "--cached", paths[3], *paths[130:330], paths[-1])
        self.assertEqual(self.list_paths(), self.list_git_sources())

    def test_an_empty_git_directory_is_no_repository(self):
        (self.root / ".git").mkdir()
        self.write(".gitignore", "a.c")
        self.write("a.c", make_source("here"))
        self.write("sub/b.c", make_source("here"))
        self.assertEqual(self.list_paths(), ["a.c", "sub/b.c"])
        self.assertEqual(self.list_paths(cwd=self.root / "sub"), ["b.c"])

    def test_copies_inside_the_checkout_are_skipped(self):
        self.commit_project()
        self.git("worktree", "add", "copies/fix")
        self.write(".ccls-cache/@tree/src@a.c", make_source("here"))
        self.write(".ci/check.c", make_source("here"))
        self.git("add", ".ci")
        self.assertEqual(self.list_paths(), [".ci/check.c", "src/a.c", "src/tags/kept.c"])
        skipped = self.get_skipped()
        self.assertEqual(skipped["copies/fix/"], "another worktree of this repository")
        self.assertEqual(skipped[".ccls-cache/"], "hidden directory with no tracked file")
        worktree_paths = self.list_paths(cwd=self.root / "copies/fix")
        self.assertEqual(worktree_paths, ["src/a.c", "src/tags/kept.c"])

    def test_clones_inside_the_checkout_are_skipped(self):
        self.commit_project()
        self.git("clone", ".", "copies/outdated")
        for path in ["src/a.c", "src/tags/kept.c"]:
            self.write(path, make_source("changed"))
        self.git("commit", "--all", "--message", "Change every source")
        shutil.copytree(self.root, self.home / "backup", ignore=shutil.ignore_patterns("copies"))
        (self.home / "backup").rename(self.root / "backup")
        self.assertEqual(self.list_paths(), ["src/a.c", "src/tags/kept.c"])
        for path in ["copies/outdated/", "backup/"]:
            self.assertEqual(self.get_skipped()[path], "another clone of this repository")
        self.assertIn("src/a.c", self.list_paths(cwd=self.root / "backup"))
        self.write(".tracelsp.json", '{"include": ["backup"]}')
        self.assertIn("backup/src/a.c", self.list_paths())

    def test_a_submodule_and_an_unrelated_repository_with_equal_paths_are_read(self):
        self.commit_project()
        self.git("clone", ".", "../upstream")
        self.git("submodule", "add", str(self.home / "upstream"), "previous")
        self.git("init", "unrelated")
        self.write("unrelated/src/a.c", make_source("another project"))
        self.git("add", ".", directory="unrelated")
        self.assertLessEqual({"previous/src/a.c", "unrelated/src/a.c"}, set(self.list_paths()))

    def test_the_worktrees_of_a_bare_repository_are_read(self):
        self.commit_project()
        self.git("clone", "--bare", ".", "../bare/.git")
        self.git("worktree", "add", "work", directory="../bare")
        self.assertIn("work/src/a.c", self.list_paths(cwd=self.home / "bare"))
