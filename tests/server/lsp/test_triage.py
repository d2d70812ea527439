"""The requests that act on a whole log, and hit counts after source edits."""

from client import document_params, make_range, wait_until
from fixture import CACHE, ServerTest, get_lens_titles, make_source, search_messages

LOG = [
    "evicting libc.so as hot",
    "released 64 bytes of storage",
    "unrelated text",
    "evicting =1+1 as cold",
]
INVALID_PARAMS = -32602


class LogViewTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.client, self.source = self.serve_cache()
        self.evicting = search_messages(self.client, "evicting")[0]["location"]

    def request_view(self, kind, **params):
        return self.client.request("tracelsp/logView", {"lines": LOG, "kind": kind} | params)

    def test_summary_rows_refer_to_a_statement_and_its_first_line(self):
        view = self.request_view("summary")
        self.assertEqual(view["heading"][0], "2 statements in 4 lines (3 exact, 1 none)")
        self.assertRegex(view["rows"][0]["text"], r"^2 +debug +1-4 +Cache.cpp:4 +evicting")
        targets = [(r["line"], view["statements"][r["statement"]]["line"]) for r in view["rows"]]
        self.assertEqual(targets, [(0, 4), (1, 5)])

    def test_filter_terms_select_lines(self):
        for text, expected in {
            "": [0, 1, 2, 3],
            "level:warn+": [],
            "function:evict": [0, 1, 3],
            "status:none": [2],
            "-status:none COLD": [3],
            "only:Cache.cpp:4": [0, 3],
            'hide:"lib/Cache.cpp:4" hide:Cache.cpp:5': [2],
            '"64 bytes"': [1],
        }.items():
            rows = self.request_view("filter", filter=text)["rows"]
            self.assertEqual([row["line"] for row in rows], expected, text)

    def test_invalid_params_are_rejected(self):
        for params in (
            {"kind": "chart"},
            {"kind": "values"},
            {"kind": "filter", "filter": "status:maybe"},
            {"kind": "filter", "filter": "level:loud"},
        ):
            self.assert_error(
                INVALID_PARAMS, self.client, "tracelsp/logView", params | {"lines": LOG}
            )

    def test_values_have_a_row_for_each_hit(self):
        view = self.request_view("values", statement=self.evicting)
        cells = [row["text"].split() for row in view["rows"]]
        self.assertEqual(cells, [["1", "libc.so", "hot"], ["4", "=1+1", "cold"]])

    def test_step_with_a_statement_skips_other_lines(self):
        params = {"lines": LOG, "direction": 1, "statement": self.evicting}
        self.assertEqual(self.client.request("tracelsp/step", params | {"line": 0})["logLine"], 4)
        self.assertIsNone(self.client.request("tracelsp/step", params | {"line": 3}))

    def test_diff_gives_the_line_of_each_log(self):
        second = self.write("second.log", f"noise\n{LOG[0]}\nnothing left to reclaim\n").as_uri()
        params = {"second": {"uri": second}}
        divergence = self.client.request("tracelsp/diff", params | {"lines": LOG[:2]})
        sides = [divergence[name] for name in ("first", "second")]
        self.assertEqual([(s["line"], s["message"]["line"]) for s in sides], [(1, 5), (2, 6)])
        self.assertIsNone(self.client.request("tracelsp/diff", params | document_params(second)))

    def test_source_hints_count_hits_only_while_a_log_is_open(self):
        def get_hints():
            params = document_params(self.source) | {"range": make_range((0, 0), (99, 0))}
            hints = self.client.request("textDocument/inlayHint", params)
            return [(hint["position"]["line"], hint["label"]) for hint in hints]

        self.assertEqual(get_hints(), [])
        self.client.open(self.root / "run.log", "\n".join(LOG), "log")
        expected = [(3, "2 hits"), (4, "1 hit"), (5, "never printed"), (12, "never printed")]
        wait_until(get_hints, expected)


class EmptyReasonsTest(ServerTest):
    def test_an_unknown_name_has_suggestions(self):
        client, _ = self.serve_cache()
        self.assertEqual(client.request("tracelsp/emptyReasons", {"query": "zzz"}), [])
        (reason,) = client.request("tracelsp/emptyReasons", {"query": "category:cachr"})
        self.assertIn("similar names: cache", reason)

    def test_a_root_without_sources_names_the_skipped_ones(self):
        (self.root / "link.c").symlink_to(self.write("../outside.c", make_source("hello")))
        reasons = self.serve().request("tracelsp/emptyReasons", {})
        self.assertEqual(reasons[0], f"no source file was indexed in {self.root}")
        self.assertRegex(reasons[1], "^link.c: skipped")


class SourceEditTest(ServerTest):
    def test_counts_follow_each_kind_of_edit_in_a_log_of_many_blocks(self):
        client, source = self.serve_cache()
        padding = "0123456789 " * 20 + "\n"
        text = (padding * 1500).join([f"{LOG[0]}\n", "spilling the register\n", f"{LOG[1]}\n"])
        client.open(self.root / "run.log", text, "log")
        for edited, expected in (
            (CACHE, ["3 messages, 2 fired", "1 message, 0 fired"]),
            (
                CACHE + make_source("spilling the register"),
                ["3 messages, 2 fired", "1 message, 0 fired", "1 message, 1 fired"],
            ),
            (
                CACHE.replace("void Cache::evict", "void Cache::remove"),
                ["3 messages, 2 fired", "1 message, 0 fired"],
            ),
            (
                CACHE.replace("bytes of storage", "pages").replace("released", "kept"),
                ["3 messages, 1 fired", "1 message, 0 fired"],
            ),
        ):
            client.change(source, {"text": edited})
            wait_until(lambda: get_lens_titles(client, source), expected)

    def test_a_new_message_competes_for_a_line_with_a_certain_hit(self):
        client, source = self.serve_cache()
        client.open(self.root / "run.log", f"{LOG[1]}\n", "log")
        wait_until(lambda: get_lens_titles(client, source)[0], "3 messages, 1 fired")
        client.change(source, {"text": CACHE + make_source(LOG[1])})
        wait_until(lambda: get_lens_titles(client, source)[0] == "3 messages, 1 fired", False)
