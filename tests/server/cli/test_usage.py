"""Help and usage errors."""

from tree_case import TreeCase, make_source


class Usage(TreeCase):
    def test_help_has_examples_for_every_command(self):
        overview, _ = self.run_tool("--help")
        for command in ["serve", "index", "list", "search", "rules"]:
            self.assertIn(f"  tracelsp {command}", overview)
            out, _ = self.run_tool(command, "--help")
            self.assertIn(f"Usage: tracelsp {command}", out)

    def test_version(self):
        self.assertRegex(self.run_tool("--version")[0], r"^tracelsp \d+\.\d+\.\d+\n$")

    def test_a_usage_error_prints_one_line_and_exits_2(self):
        self.write("a.c", make_source("hello"))
        (self.home / "elsewhere.c").touch()
        for arguments, cause in [
            ([], "command is missing"),
            (["frob"], "frob"),
            (["--frob"], "--frob"),
            (["list", "--frob"], "--frob"),
            (["list", "--level"], "needs a value"),
            (["list", "--level", "loud"], "loud"),
            (["list", "--format", "xml"], "xml"),
            (["list", "-j", "-1"], "non-negative integer"),
            (["list", "absent.c"], "absent.c"),
            (["list", "../elsewhere.c"], "outside the tree"),
            (["list", "--root", "a.c"], "Not a directory"),
            (["list", "--root", "absent"], "absent"),
            (["index", "--format", "opengrok"], "opengrok"),
            (["index", "extra"], "extra"),
            (["search"], "QUERY"),
            (["search", "hello", "there"], "a query of several words needs quotes"),
            (["search", "x", "--limit", "many"], "many"),
            (["search", "--regex", "(a\n"], "regular expression"),
        ]:
            with self.subTest(arguments):
                out, err = self.run_tool(*arguments, status=2)
                self.assertEqual((out, err.count("\n")), ("", 1), err)
                self.assertIn(cause, err)

    def test_options_are_accepted_in_any_position(self):
        self.write("a.c", make_source("use --force"))
        out, _ = self.run_tool("--root", ".", "search", "-j1", "--limit=1", "--", "--force")
        self.assertIn("use --force", out)
