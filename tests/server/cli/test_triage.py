"""The filters, the summary and the CSV table of `resolve`."""

import csv
import os
import pty

from tree_case import TreeCase

CACHE = r"""void evict() {
  pr_debug("evicting entry %s after %d misses\n", name, misses);
  pr_warn("the cache is nearly full\n");
}
void dump(Value &V) { LLVM_DEBUG(dbgs() << "current contents: " << V << "\n"); }
"""
NETWORK = (
    r"""void connect() { pr_err("connection refused by the remote peer after the handshake\n"); }"""
)
LOG = """\
evicting entry =1+1 after -3 misses
the cache is nearly full
Zzz 17 qq
connection refused by the remote peer after the handshake
evicting entry a,"b" after 40 misses
Zzz 0x2f qq
"""


class Triage(TreeCase):
    def setUp(self):
        super().setUp()
        self.write("lib/cache.cpp", CACHE)
        self.write("net/socket.c", NETWORK)
        self.write("run.log", LOG)

    def get_line_numbers(self, *options):
        return [row["logLine"] for row in self.run_json("resolve", "run.log", *options)]

    def get_output(self, *options):
        return self.run_tool("resolve", "run.log", *options)[0].splitlines()

    def test_filters_test_every_statement_of_an_ambiguous_line(self):
        self.write("net/a.c", 'void receive() { pr_err("the queue has overflowed\\n"); }')
        self.write("lib/b.c", 'void submit() { pr_info("the queue has overflowed\\n"); }')
        self.write("run.log", "the queue has overflowed\nZzz qq\n")
        likeliest = self.run_json("resolve", "run.log")[0]["matches"][0]["path"]
        for options, expected in [
            ("--level error", [1]),
            ("--level info", [1]),
            ("--function receive", [1]),
            ("--function submit", [1]),
            ("--only net", [1]),
            ("--only b.c:1", [1]),
            ("--level error --function submit", []),
            ("--hide net", [1, 2]),
            ("--hide lib", [1, 2]),
            ("--hide net --hide lib", [2]),
            (f"--hide {likeliest}:1", [2]),
        ]:
            with self.subTest(options):
                rows = self.run_json("resolve", "run.log", *options.split(), status=None)
                self.assertEqual([row["logLine"] for row in rows], expected)

    def test_a_parent_category_is_not_reported_as_unknown(self):
        source = 'import logging\nlog = logging.getLogger("app.db")\nlog.info("rows were read")\n'
        self.write("main.py", source)
        for category, is_unknown in [("app", False), ("ap", True)]:
            errors = self.run_tool("resolve", "run.log", "--category", category, status=1)[1]
            self.assertEqual("no message has the category" in errors, is_unknown, errors)

    def test_filters(self):
        for options, expected in [
            ("--level warn", [2]),
            ("--level warning+", [2, 4]),
            ("--level debug --level error", [1, 4, 5]),
            ("--function connect --function evict", [1, 2, 4, 5]),
            ("--status none", [3, 6]),
            ("--only net", [4]),
            ("--only ./lib/ --level debug", [1, 5]),
            ("--only cache.cpp:3 --only socket.c", [2, 4]),
            ("--hide cache.cpp:2", [2, 3, 4, 6]),
        ]:
            with self.subTest(options):
                self.assertEqual(self.get_line_numbers(*options.split()), expected)
        self.run_tool("resolve", "run.log", "--only", "ache.cpp", status=1)
        self.assertIn("sure", self.run_tool("resolve", "--status", "sure", status=2)[1])

    def test_repeated_filters_add_up_in_list(self):
        rows = self.run_json("list", "--function", "connect", "--function", "dump")
        self.assertEqual([row["function"] for row in rows], ["dump", "connect"])

    def test_list_tells_printed_messages_from_the_others(self):
        lines = self.run_tool("list", "--log", "run.log", "lib")[0].splitlines()
        self.assertEqual(
            [line.rpartition("  ")[2] for line in lines], ["[2 hits]", "[1 hit]", "[never printed]"]
        )
        rows = self.run_json("list", "--log", "run.log", "--log", "run.log", "lib")
        self.assertEqual([row["count"] for row in rows], [4, 2, 0])
        self.write("empty.log", "")
        self.assertIn("no line", self.run_tool("list", "--log", "empty.log")[1])
        self.assertIn("absent.log", self.run_tool("list", "--log", "absent.log", status=2)[1])

    def test_json_has_the_text_and_the_label(self):
        row = self.run_json("resolve", "run.log")[0]
        self.assertEqual(row["text"], LOG.splitlines()[0])
        self.assertEqual(
            row["matches"][0]["label"], r"evicting entry {name} after {misses} misses\n"
        )

    def test_a_continuation_stays_with_its_line_in_every_chunk(self):
        self.write(
            "run.log",
            ("current contents: {\n" + "  %x = 1\n" * 9 + "the cache is nearly full\n") * 600,
        )
        expected = [number for number in range(1, 6601) if number % 11]
        options = ["--status", "exact", "--level", "debug", "-j3"]
        self.assertEqual(self.get_line_numbers(*options), expected)

    def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(self):
        self.assertEqual(
            list(csv.reader(self.get_output("--only", "cache.cpp:2", "--format", "csv"))),
            [
                ["logLine", "location", "name", "misses"],
                ["1", "lib/cache.cpp:2", "'=1+1", "-3"],
                ["5", "lib/cache.cpp:2", 'a,"b"', "40"],
            ],
        )

    def test_summary_has_levels_lines_values_and_shapes(self):
        self.write(
            "run.log", LOG + "".join(f"evicting entry x after {n} misses\n" for n in range(3))
        )
        lines = self.get_output("--summary", "--values")
        self.assertRegex(lines[0], r"^5  lib/cache.cpp:2 .*  \[debug, lines 1-9\]$")
        self.assertEqual(
            lines[1:3], ["    misses = -3 to 40", '    name = x (3), =1+1 (1), a,"b" (1)']
        )
        self.assertEqual(lines[-2], "2  unresolved: Zzz # qq")
        row = self.run_json("resolve", "run.log", "--summary", "--values")[0]
        self.assertEqual(
            (row["firstLogLine"], row["lastLogLine"], row["values"][0]["max"]), (1, 9, 40)
        )

    def test_summary_suspects_another_version(self):
        self.assertNotIn("another version", "".join(self.get_output("--summary")))
        self.write(
            "run.log", LOG + "connection refused by the distant peer after the handshake\n" * 3
        )
        self.assertIn("another version", "".join(self.get_output("--summary")))

    def test_an_approximate_bare_literal_suggests_no_other_version(self):
        self.write("net/socket.c", NETWORK.replace("pr_err", "remember"))
        line = "connection refused by the distant peer after the handshake\n"
        self.write("run.log", LOG + line * 3)
        output = "".join(self.get_output("--summary"))
        self.assertIn("3 approximate", output)
        self.assertNotIn("another version", output)

    def test_summary_gives_no_decimal_range_for_hexadecimal_values(self):
        names = ["00000010", "00000020", "000001e5", "00000030"]
        self.write("run.log", "".join(f"evicting entry {name} after 1 misses\n" for name in names))
        self.assertIn("name = 00000010 (1)", "".join(self.get_output("--summary", "--values")))

    def test_on_a_terminal_the_location_comes_first(self):
        self.environment["NO_COLOR"] = "1"
        self.write("run.log", "the cache is nearly full\nZzz\n")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.run_tool("resolve", "run.log", stdout=terminal)
        first, second = os.read(screen, 4096).decode().splitlines()
        self.assertRegex(first, r"^cache.cpp:3 +the cache is nearly full$")
        self.assertEqual(second.index("Zzz"), first.index("the cache"))
