"""The enable commands and breakpoint commands that users paste into a shell or a debugger."""

import shlex
import subprocess
from pathlib import Path

from client import document_params, position_params, wait_until
from fixture import CACHE, ServerTest, find_position, get_lens_titles, make_source

PENDING = "with breakpoint pending on -- break"
SAMPLE = Path(__file__).parents[3] / "docs/sample"


class EnableCommands(ServerTest):
    def get_enable_text(self, body, name="a.cpp"):
        client = self.serve({name: f"void f() {{\n{body}\n}}\n"})
        found = client.request(
            "tracelsp/enable", position_params((self.root / name).as_uri(), 0, 6)
        )
        return found and found["text"]

    def test_scopes(self):
        client, uri = self.serve_cache()
        one = {"text": "-debug-only=cache", "count": 1}
        every = {"text": "-debug-only=cache,cache-stats", "count": 3}
        for needle, scope, expected in [
            ("evicting", None, one),
            ("evicting", "function", every),
            ("Entry", None, every),
            ('\n  LLVM_DEBUG(dbgs() << "released', None, one),
            ("Entry", "message", None),
            ("return", None, None),
        ]:
            params = find_position(uri, CACHE, needle) | {"scope": scope}
            self.assertEqual(client.request("tracelsp/enable", params), expected, (needle, scope))

    def test_selects_the_most_verbose_level(self):
        body = 'elog(DEBUG2, "a b"); elog(DEBUG4, "c d"); elog(DEBUG1, "e f");'
        self.assertEqual(self.get_enable_text(body, "a.c"), "log_min_messages=debug4")

    def test_masks_are_joined(self):
        body = 'drm_dev_dbg(dev, DRM_UT_KMS, "a b"); drm_dev_dbg(dev, DRM_UT_ATOMIC, "c d");'
        self.assertEqual(self.get_enable_text(body, "a.c"), "drm.debug=0x14")

    def test_all_replaces_a_list(self):
        body = '#define G_LOG_DOMAIN "Net"\ng_debug("a b"); g_log(d, G_LOG_LEVEL_DEBUG, "c d");'
        self.assertEqual(self.get_enable_text(body, "a.c"), "G_MESSAGES_DEBUG=all")

    def test_a_category_stays_one_shell_word(self):
        category = "a; touch $(b) `c` 'd'"
        text = self.get_enable_text(
            f'#define DEBUG_TYPE "{category}"\nLLVM_DEBUG(dbgs() << "hello");'
        )
        echoed = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {text}"], cwd=self.root)
        self.assertEqual(echoed.decode(), f"-debug-only={category}\n")

    def test_a_path_cannot_break_out_of_a_query(self):
        body = 'pr_debug("hello there\\n");'
        self.assertIn("plain.c", self.get_enable_text(body, "plain.c"))
        self.assertIsNone(self.get_enable_text(body, "a'; b; '.c"))


class Breakpoints(ServerTest):
    def request_breakpoint(self, client, lines, line, debugger="gdb", **more):
        params = {"lines": lines, "line": line, "debugger": debugger} | more
        return client.request("tracelsp/breakpoint", params)

    def test_counts_the_earlier_hits(self):
        client, _ = self.serve_cache()
        lines = ["filling slot number 1", "evicting a as hot", "Zzz"] * 3
        self.assertEqual(
            self.request_breakpoint(client, lines, 1)["text"], f"{PENDING} lib/Cache.cpp:4"
        )
        found = self.request_breakpoint(client, lines, 6)
        self.assertRegex(found["text"], r"^python .* >= 3\)}\)\('lib/Cache.cpp:12'\)$")
        self.assertEqual((found["hit"], found["certain"], found["message"]["line"]), (3, True, 13))
        self.assertRegex(
            self.request_breakpoint(client, lines, 6, "lldb")["text"],
            r"^script .*'lib/Cache.cpp', False\), 12\).*SetIgnoreCount\(2\)$",
        )
        self.assertIsNone(self.request_breakpoint(client, lines, 2))
        self.assertIsNone(self.request_breakpoint(client, lines, 99))

    def test_a_counter_replaces_the_hit_count(self):
        client = self.serve({"a.c": 'void f() {\n  printf("filling slot number %d", Slot);\n}'})
        for numbers, condition in [
            ((10, 11, 12), "Slot == 12"),
            ((10, 25, 31), None),
            ((1, 0, 1), None),
        ]:
            lines = [f"filling slot number {number}" for number in numbers]
            text = self.request_breakpoint(client, lines, 2)["text"]
            self.assertEqual(text.partition(" if ")[2] or None, condition, text)

    def test_a_long_log_gives_one_count_open_or_not(self):
        client, source = self.serve_cache()
        text = ("evicting a as hot\n" * 5000 + "filling slot number 1\n" * 9000) * 2
        lines = text.split("\n")
        log = client.open("untitled:1", text, "log")
        wait_until(
            lambda: get_lens_titles(client, source), ["3 messages, 1 fired", "1 message, 1 fired"]
        )
        for line, hit in [(4999, 5000), (18999, 10000), (27000, 17001)]:
            params = document_params(log) | {"line": line, "debugger": "gdb"}
            self.assertEqual(client.request("tracelsp/breakpoint", params)["hit"], hit)
            self.assertEqual(self.request_breakpoint(client, lines, line)["hit"], hit)

    def test_a_multiline_message_counts_once_per_hit(self):
        text = make_source('\\nfront edge: " << Front << "\\nrear extremity: " << Rear << "')
        client = self.serve({"a.cpp": text})
        lines = ["", "front edge: 1", "rear extremity: 2", "Zzz"] * 3
        self.assertEqual(
            [self.request_breakpoint(client, lines, line)["hit"] for line in (2, 9, 10)], [1, 3, 3]
        )

    def test_an_approximate_count_is_uncertain(self):
        client = self.serve(
            {"a.cpp": make_source("inserted the newest block ahead of every entry")}
        )
        found = self.request_breakpoint(
            client, ["inserted the latest block ahead of every entry"] * 3, 2
        )
        self.assertEqual((found["status"], found["certain"]), ("approximate", False))
        self.assertEqual(found["hit"], 3)

    def test_statement_selects_a_duplicate(self):
        client = self.serve(
            {f"{name}.cpp": make_source("giving up on the search", name) for name in "ab"}
        )
        lines = ["giving up on the search"] * 2
        [match] = client.request("tracelsp/resolve", {"lines": lines})[1]["matches"]
        found = self.request_breakpoint(
            client, lines, 1, statement=match["alternatives"][0]["location"]
        )
        self.assertIn("b.cpp:2", found["text"])
        self.assertEqual((found["hit"], found["certain"]), (2, False))

    def test_a_hit_of_a_duplicate_is_not_counted(self):
        client = self.serve(root=SAMPLE)
        lines = (SAMPLE / "run.log").read_text().splitlines()
        duplicates = [number for number, line in enumerate(lines) if "dropping the code" in line]
        texts = [self.request_breakpoint(client, lines, line)["text"] for line in duplicates]
        self.assertEqual(texts, [f"{PENDING} cache.c:51", f"{PENDING} cache.c:64"])

    def test_a_path_adds_no_command(self):
        for number, (name, expected) in enumerate(
            [("a\nshell b/x.cpp", "x.cpp"), ("`b`/c d/x.cpp", "c d/x.cpp")]
        ):
            text = f"reached checkpoint {'alpha' if number else 'omega'}"
            client = self.serve({name: make_source(text)})
            self.assertEqual(
                shlex.split(self.request_breakpoint(client, [text], 0, "lldb")["text"])[3], expected
            )
        client = self.serve({'x"\nshell b.cpp': make_source("nobody can name this")})
        params = {"lines": ["nobody can name this"], "line": 0, "debugger": "gdb"}
        self.assert_error(-32803, client, "tracelsp/breakpoint", params)
