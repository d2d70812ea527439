"""`list`, `search` and `rules`."""

import os
import pty

from tree_case import TreeCase, make_source

CACHE = """\
#define DEBUG_TYPE "cache"
void Cache::evict() {
  LLVM_DEBUG(dbgs() << "evicting "
                    << E.name() << "\\n");
  LLVM_DEBUG({
    dbgs() << "hot\\n";
    dbgs() << "cold\\n";
  });
}
Cache::~Cache() { errs() << "gone\\n"; }
"""
ROWS = """\
3   LLVM_DEBUG(dbgs() << "evicting "  in evict()
5   LLVM_DEBUG({  in evict()
10 Cache::~Cache() { errs() << "gone\\n"; }  in ~Cache()
"""


class Messages(TreeCase):
    def test_paths_are_relative_to_the_current_directory(self):
        self.write("lib/cache.cpp", CACHE)
        self.write(".git/HEAD", "")
        row = "cache.cpp:3:14: debug: evicting {E.name()}\\n  in Cache::evict()\n"
        self.assertEqual(self.run_tool("search", "evicting")[0], "lib/" + row)
        self.assertEqual(self.run_tool("search", "evicting", ".", cwd=self.root / "lib")[0], row)
        self.assertEqual(self.list_paths("cache.cpp", cwd=self.root / "lib"), ["lib/cache.cpp"])

    def test_assertions_need_an_option(self):
        self.write("a.c", 'void f() { assert(rows > limit && "x"); die("rows exhausted"); }\n')
        for command in (["list"], ["search", "rows"]):
            self.assertNotIn("limit", self.run_tool(*command)[0])
            self.assertIn("limit", self.run_tool(*command, "--assertions")[0])

    def test_filters(self):
        self.write("cache.cpp", CACHE)
        for arguments, lines in [
            (["--level", "print,error"], [10]),
            (["--category", "cache", "--level", "debug"], [3, 6, 7]),
            (["--function", "~Cache()"], [10]),
        ]:
            self.assertEqual([row["line"] for row in self.run_json("list", *arguments)], lines)
        self.run_tool("list", "--function", "absent", status=1)

    def test_opengrok_rows_however_the_file_was_saved(self):
        for content in [
            CACHE,
            "\ufeff" + CACHE.replace("\n", "\r\n").rstrip(),
            CACHE.encode("utf-16"),
        ]:
            self.write("cache.cpp", content)
            self.assertEqual(self.run_tool("list", "--format", "opengrok", "cache.cpp"), (ROWS, ""))

    def test_opengrok_names_each_of_several_files(self):
        self.write("a.cpp", CACHE)
        self.write("b.cpp", CACHE)
        out, _ = self.run_tool("list", "--format", "opengrok")
        self.assertEqual(out, f"a.cpp\n{ROWS}\nb.cpp\n{ROWS}")

    def test_older_styles_of_tracing(self):
        self.write(
            "old.cc",
            "static void Trace(const char* msg, ...) {\n"
            "  if (FLAG_trace_plan) { va_list a; va_start(a, msg); base::OS::VPrint(msg, a); }\n"
            "}\n"
            'void Plan::Run() { Trace("step %d\\n", n); }\n'
            'void shrink() { DEBUG(dbgs() << "SHRINKING " << *V); }\n',
        )
        out, _ = self.run_tool("list", "--format", "opengrok", "old.cc")
        rows = [(row.split()[0], row.split()[-1]) for row in out.splitlines()]
        self.assertEqual(rows, [("4", "Run()"), ("5", "shrink()")])

    def test_a_truncated_list_reports_the_omitted_count(self):
        self.write("a.c", make_source("again") * 120)
        out, err = self.run_tool("search", "again")
        self.assertEqual(out.count("\n"), 100)
        self.assertIn("20 more", err)
        self.assertEqual(len(self.run_json("search", "again", "--limit", "0")), 120)

    def test_search_includes_level_text(self):
        self.write("a.c", 'const char *help = "the kettle has boiled";')
        self.assertEqual([row["level"] for row in self.run_json("search", "kettle")], ["text"])
        self.assertEqual(self.run_tool("search", "kettle", "--level", "print", status=1)[0], "")

    def test_search_accepts_a_leading_negated_term(self):
        self.write("a.c", 'void f() { puts("kettle on"); pr_err("kettle off"); }')
        rows = self.run_json("search", "-level:print kettle")
        self.assertEqual([row["level"] for row in rows], ["error"])

    def test_search_explains_a_term_that_selects_nothing(self):
        self.write("src/a.c", 'void f() { puts("the kettle has boiled"); }')
        self.assertIn("similar names: src", self.run_tool("search", "path:srcc", status=1)[1])
        self.assertIn("the term value:zz", self.run_tool("search", "value:zz", status=1)[1])
        self.assertIn("read as text", self.run_tool("search", "level:eror", status=1)[1])
        self.assertEqual(len(self.run_json("search", "level:all")), 1)

    def test_search_suggests_regex(self):
        self.write("a.c", 'void f() { puts("the kettle has boiled"); }')
        self.assertIn("--regex finds 1 message", self.run_tool("search", "kett.*oil", status=1)[1])
        self.assertEqual(self.run_tool("search", "[teapot", status=1), ("", ""))

    def test_sources_and_names_cannot_inject_escapes(self):
        self.write("a\x1b[2J\n.c", make_source("raw \x1b]0;x\x07 and \\033[2J \u009b"))
        self.write("b.c", make_source("raw"))
        self.write("c\x1b[2J.c", bytes(100))
        for arguments in [["list"], ["list", "--format", "opengrok"], ["index"]]:
            out, err = self.run_tool(*arguments)
            self.assertIn("\\x1b[2J", out)
            self.assertNotRegex(out + err, "[\x1b\x07\x9b]")

    def test_color_on_a_terminal_unless_no_color(self):
        self.write("a.c", make_source("hello"))
        for no_color, colored in [("", True), ("1", False)]:
            self.environment["NO_COLOR"] = no_color
            screen, terminal = pty.openpty()
            self.addCleanup(os.close, screen)
            self.addCleanup(os.close, terminal)
            self.run_tool("list", stdout=terminal)
            self.assertEqual(b"\x1b[" in os.read(screen, 4096), colored)


class Rules(TreeCase):
    def setUp(self):
        super().setUp()
        self.write(
            "a.c",
            "#define SAY(...) fprintf(stderr, __VA_ARGS__)\n"
            'void f() { SAY("one\\n"); SAY("two\\n"); utter("the kettle has boiled"); }\n',
        )

    def test_a_discovered_wrapper_names_its_definition(self):
        [rule] = self.run_json("rules", "SAY")
        self.assertEqual((rule["origin"], rule["messages"]), ("defined in a.c", 2))
        self.assertEqual(self.run_json("rules")[0], rule)

    def test_a_literal_argument_is_not_reported_as_unmatched(self):
        self.write("b.c", 'void g() { printf("lost %s\\n", why ? why : "for no reason"); }')
        self.assertEqual(self.run_tool("rules", "printf")[1], "")

    def test_the_suggested_rule_is_valid(self):
        _, advice = self.run_tool("rules", "utter", status=1)
        self.assertIn("1 literal at level text", advice)
        self.write(".tracelsp.json", advice[advice.index('{"rules"') :])
        [rule] = self.run_json("rules", "utter")
        self.assertEqual((rule["origin"], rule["messages"]), (".tracelsp.json", 1))

    def test_a_config_error_names_its_line_and_field(self):
        config = '{"rules": [\n{"names": ["utter"], "format": 1, "level": "info"},\n'
        config += '{"names": ["x"], "format": 1, "level": "loud"}]}'
        for content in [config, "\ufeff" + config.replace("\n", "\r\n"), config.encode("utf-16")]:
            self.write(".tracelsp.json", content)
            out, err = self.run_tool("list", "--level", "info")
            self.assertIn("kettle", out)
            self.assertIn(".tracelsp.json:3: rules[1].level: ", err)

    def test_a_configuration_that_cannot_be_read_is_named(self):
        self.write(".tracelsp.json", '{"exclude": []}'.encode("utf-16-le"))
        self.assertIn("UTF-16", self.run_tool("list")[1])
        (self.root / ".tracelsp.json").unlink()
        os.mkfifo(self.root / ".tracelsp.json")
        self.assertIn("regular file", self.run_tool("list")[1])
