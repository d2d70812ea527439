"""An empty result comes with its cause on standard error."""

from tree_case import TreeCase, make_source


class EmptyResults(TreeCase):
    def get_warnings(self, *arguments, **options):
        return self.run_tool(*arguments, status=1, **options)[1]

    def test_no_file_was_indexed(self):
        self.write("main.rb", "puts 'hello'\n")
        self.write("run.log", "hello\n")
        for arguments in [["list"], ["search", "hello"], ["resolve", "run.log"]]:
            warnings = self.get_warnings(*arguments)
            self.assertIn("no source file was indexed", warnings)
            self.assertIn("main.rb: skipped, a language that tracelsp does not read", warnings)

    def test_skipped_sources(self):
        self.write("a.c", make_source("here"))
        self.write("../elsewhere/b.c", make_source("absent"))
        (self.root / "linked").symlink_to(self.home / "elsewhere")
        self.write("lib/big.c", "")
        with open(self.root / "lib/big.c", "r+b") as file:
            file.truncate((256 << 20) + 1)
        warnings = self.get_warnings("search", "absent")
        self.assertIn("linked/: skipped, symbolic link", warnings)
        self.assertIn("lib/big.c: skipped, larger than 256 MB", warnings)
        self.assertNotIn("linked", self.get_warnings("search", "absent", "lib"))
        self.assertEqual(self.run_tool("search", "here")[1], "")

    def test_a_source_that_is_not_utf8_is_named(self):
        self.write("sjis.c", (" " * 200 + make_source("成功 表")).encode("shift_jis"))
        self.write("utf8.c", " " * 47 + make_source("成功 表" * 40))
        for _ in ["without a cache", "from the cache"]:
            self.assertIn("sjis.c: not valid UTF-8", self.get_warnings("search", "absent"))
            [summary] = self.run_json("index")
            self.assertEqual((summary["files"], summary["invalidUtf8"]), (2, ["sjis.c"]))

    def test_a_filter_that_names_nothing(self):
        function = 'void Cache::evict() { LLVM_DEBUG(dbgs() << "go"); }'
        self.write("a.cpp", '#define DEBUG_TYPE "licm"\n' + function)
        warnings = self.get_warnings("list", "--function", "evcit")
        self.assertIn("similar names: Cache::evict", warnings)
        warnings = self.get_warnings("search", "go", "--category", "LICM")
        self.assertIn("similar names: licm", warnings)
        self.assertNotIn("similar", self.get_warnings("list", "--function", "unrelated"))
        self.assertNotIn("function", self.get_warnings("search", "absent", "--function", "evict"))

    def test_a_path_a_callee_or_a_location_that_names_nothing(self):
        self.write("lib/Gen/c.c", 'void f() { puts("the table is ready"); }')
        self.write("run.log", "the table is ready\n")
        for arguments, expected in [
            ("search path:Gne", "no message has the path 'Gne'; similar names: Gen"),
            ("search callee:putz", "no message has the callee 'putz'; similar names: puts"),
            (
                "resolve run.log --only Gne/c.c",
                "no message is at 'Gne/c.c'; similar names: Gen/c.c",
            ),
            ("resolve run.log --only c.c:9", "no message is at 'c.c:9'\n"),
        ]:
            with self.subTest(arguments):
                self.assertIn(expected, self.get_warnings(*arguments.split()))
        self.assertNotIn("no message", self.get_warnings("search", "absent path:Ge callee:puts"))

    def test_a_configuration_below_the_root(self):
        self.write(".git/HEAD", "")
        self.write("sub/.tracelsp.json", "{}")
        self.write("sub/src/a.c", make_source("here"))
        _, warnings = self.run_tool("list", cwd=self.root / "sub/src")
        self.assertIn("sub/.tracelsp.json is not read", warnings)
        self.assertEqual(self.run_tool("list")[1], "")
        self.assertEqual(self.run_tool("list", "--root", "..", cwd=self.root / "sub/src")[1], "")
