"""Log documents, and what an open log adds to the sources."""

import gzip
import json
import os
import subprocess

from client import document_params, make_range, position_params, wait_until
from fixture import (
    CACHE,
    EVICTING,
    ServerTest,
    find_position,
    get_hover_text,
    get_lens_titles,
    make_source,
)

LOG = """\
12:00:01 evicting libc.so as hot
12:00:01 released 4096 bytes of storage
Zzz qq
12:00:02 evicting libm.so as cold
"""
DUPLICATES = {
    f"{name}.cpp": make_source("giving up on the search", name) for name in ("left", "right")
}


def get_referenced_lines(client, params):
    found = client.request("textDocument/references", params)
    return [location["range"]["start"]["line"] for location in found]


class LogDocuments(ServerTest):
    def setUp(self):
        super().setUp()
        self.client, self.source = self.serve_cache()
        self.log = self.client.open(self.temp_directory / "run.txt", LOG, "log")

    def test_definition(self):
        [found] = self.client.request("textDocument/definition", position_params(self.log, 1, 0))
        self.assertEqual((found["uri"], found["range"]["start"]["line"]), (self.source, 4))
        self.assertIsNone(
            self.client.request("textDocument/definition", position_params(self.log, 2, 0))
        )
        self.assertIsNone(
            self.client.request("textDocument/definition", position_params(self.source, 3, 26))
        )

    def test_hover(self):
        found = self.client.request("textDocument/hover", position_params(self.log, 1, 12))
        self.assertEqual(found["range"], make_range((1, 9), (1, 39)))
        self.assertEqual(
            found["contents"]["value"],
            "```text\nreleased {Bytes} bytes of storage\n```\n"
            f"**debug** in `Cache::evict` · [`lib/Cache.cpp:5`]({self.source}#L5)"
            " · category `cache`\n\nSwitch on with `-debug-only=cache`\n"
            "```text\nBytes = 4096\n```",
        )

    def test_inlay_hints(self):
        params = document_params(self.log) | {"range": make_range((1, 0), (99, 0))}
        hints = self.client.request("textDocument/inlayHint", params)
        self.assertEqual(
            [(*hint["position"].values(), hint["label"]) for hint in hints],
            [(1, 39, "Cache.cpp:5 evict"), (3, 33, "Cache.cpp:4 evict")],
        )

    def test_references(self):
        wait_until(
            lambda: get_referenced_lines(self.client, position_params(self.log, 0, 0)), [0, 3]
        )

    def test_values_stay_text(self):
        log = self.client.open("untitled:1", "evicting ```[a](command:b)\x07 as hot", "Log")
        self.assertRegex(
            get_hover_text(self.client, position_params(log, 0, 0)),
            r"````text\nE.name\(\) += ```\[a\]",
        )
        self.assertNotIn("\x07", get_hover_text(self.client, position_params(log, 0, 0)))

    def test_a_log_on_disk_however_it_was_saved(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            path = self.write(f"../{encoding}.log", LOG.replace("\n", "\r\n").encode(encoding))
            self.assertIn(
                "= 4096\n", get_hover_text(self.client, position_params(path.as_uri(), 1, 0))
            )

    def test_a_lone_cr_ends_a_line_except_in_neovim(self):
        for name, line in [("other", 2), ("Neovim", 1)]:
            client = self.serve(clientInfo={"name": name})
            log = client.open("untitled:1", "1%\r2%\nreleased 7 bytes of storage", "log")
            self.assertIn("Bytes = 7", get_hover_text(client, position_params(log, line, 0)))


class HitsInSources(ServerTest):
    def setUp(self):
        super().setUp()
        self.client, self.source = self.serve_cache()
        self.log = self.client.open(self.temp_directory / "run.log", LOG, "log")
        self.evicting = find_position(self.source, CACHE, "evicting")
        self.expect_lenses("3 messages, 2 fired", "1 message, 0 fired")

    def expect_lenses(self, *titles):
        wait_until(lambda: get_lens_titles(self.client, self.source), list(titles))

    def test_hover_has_the_count_and_the_latest_values(self):
        text = get_hover_text(self.client, self.evicting)
        self.assertIn(f"Fired **2 times**, last at [`run.log:4`]({self.log}#L4)", text)
        self.assertRegex(text, r"E.name\(\) += libm.so")
        self.assertIn(
            "Not in the open log",
            get_hover_text(self.client, find_position(self.source, CACHE, "filling")),
        )

    def test_the_latest_values_of_a_message_of_several_lines(self):
        text = make_source('front edge: " << Front << "\\nrear edge: " << Rear << "')
        source = self.client.open(self.root / "edges.cpp", text)
        self.client.edit(self.log, (4, 0), (4, 0), "front edge: 1\nrear edge: 2\n")
        wait_until(
            lambda: get_hover_text(self.client, position_params(source, 1, 26))[-24:],
            "\nFront = 1\nRear  = 2\n```",
        )

    def test_lists_have_the_counts(self):
        found = self.client.request("tracelsp/functionMessages", self.evicting)
        self.assertEqual([message["fired"] for message in found["messages"]], [2, 1, 0])

    def test_no_references_on_a_printed_variable(self):
        self.assertEqual(get_referenced_lines(self.client, self.evicting), [0, 3])
        self.assertEqual(
            get_referenced_lines(self.client, find_position(self.source, CACHE, "Bytes")), []
        )

    def test_counts_survive_source_edits(self):
        self.client.edit(self.source, (0, 0), (0, 0), make_source("new here"))
        self.assertEqual(
            get_referenced_lines(self.client, position_params(self.source, 6, 26)), [0, 3]
        )

    def test_a_message_that_is_typed_in_is_counted(self):
        self.client.edit(self.log, (2, 0), (2, 6), "warming the upper shelves")
        self.client.edit(self.source, (99, 0), (99, 0), make_source("warming the upper shelves"))
        self.expect_lenses("3 messages, 2 fired", "1 message, 0 fired", "1 message, 1 fired")

    def test_long_lines_keep_their_line_numbers(self):
        client, source = self.serve_cache()
        sizes = [10] * 3000 + [20_000] * 40 + [3_000_000, 10, 700_000, 10]
        text = "".join(f"evicting {'x' * size} as hot\n" for size in sizes)
        log = client.open("untitled:1", text, "log")
        params = find_position(source, CACHE, "evicting")
        wait_until(lambda: get_referenced_lines(client, params), list(range(len(sizes))))
        self.assertIn(
            "Cache::evict", get_hover_text(client, position_params(log, len(sizes) - 3, 0))
        )

    def test_a_log_that_grows_shrinks_and_closes(self):
        self.client.edit(self.log, (4, 0), (4, 0), LOG * 3000)
        self.client.edit(self.log, (99999, 0), (99999, 0), "filling slot number 3\n")
        self.expect_lenses("3 messages, 2 fired", "1 message, 1 fired")
        self.assertIn("**6002 times**", get_hover_text(self.client, self.evicting))
        self.client.edit(self.log, (0, 0), (12000, 0), "")
        wait_until(lambda: get_referenced_lines(self.client, self.evicting), [0, 3])
        self.client.close(self.log)
        self.expect_lenses("3 messages", "1 message")


class AmbiguousLines(ServerTest):
    def test_every_feature_shows_the_ambiguity(self):
        client = self.serve(DUPLICATES)
        log = client.open("untitled:1", "giving up on the search\n", "log")
        self.assertEqual(
            len(client.request("textDocument/definition", position_params(log, 0, 0))), 2
        )
        self.assertRegex(
            get_hover_text(client, position_params(log, 0, 0)), r"(?s)Ambiguous.*left.*right"
        )
        params = document_params(log) | {"range": make_range((0, 0), (1, 0))}
        self.assertRegex(client.request("textDocument/inlayHint", params)[0]["label"], r"^\? ")
        right = (self.root / "right.cpp").as_uri()
        wait_until(lambda: get_lens_titles(client, right), ["1 message, 0 fired, perhaps 1 more"])
        self.assertIn(
            "May have fired 1 time", get_hover_text(client, position_params(right, 1, 26))
        )


class Conditions(ServerTest):
    def test_both_hovers_show_them(self):
        text = 'void f() {\n  if (n > 1)\n    while (more)\n      puts("still going strong");\n}\n'
        client = self.serve()
        source = client.open(self.root / "a.c", text, "c")
        log = client.open("untitled:1", "still going strong\n", "log")
        for params in (find_position(source, text, "still"), position_params(log, 0, 0)):
            self.assertIn("When `n > 1`, `while (more)`", get_hover_text(client, params))


class HitCounts(ServerTest):
    def test_an_unknown_count_is_not_reported_as_zero(self):
        text = make_source('" << Name << "')
        client = self.serve()
        source = client.open(self.root / "a.cpp", text)
        client.open("untitled:1", "anything at all\n", "log")
        params = find_position(source, text, "dbgs")
        wait_until(lambda: "cannot be counted" in get_hover_text(client, params), True)
        [message] = client.request("tracelsp/functionMessages", params)["messages"]
        self.assertIs(message["countable"], False)

    def test_the_editor_and_the_summary_agree(self):
        source = r"""void promote() {
  LLVM_DEBUG({
    dbgs() << "Trying to promote a set of pointers:\n";
    for (Value *Ptr : Pointers)
      dbgs() << "  " << *Ptr << "\n";
  });
  LLVM_DEBUG(dbgs() << "giving up on the search\n");
}
void retry() { LLVM_DEBUG(dbgs() << "giving up on the search\n"); }
"""
        text = "Trying to promote a set of pointers:\n  ptr %a\ngiving up on the search\n" * 3
        client = self.serve({"a.cpp": source})
        client.open("untitled:1", text, "log")
        command = [os.environ["TRACELSP"], "resolve", "--summary", "--format", "json"]
        summary = subprocess.check_output(
            command, input=text, text=True, cwd=self.root, env=self.env
        )
        rows = [json.loads(row) for row in summary.splitlines()]
        expected = {row["line"]: (row["count"], row["unsure"]) for row in rows}
        self.assertEqual(expected[5][0], 3)

        def get_editor_counts():
            params = document_params((self.root / "a.cpp").as_uri())
            return {
                message["line"]: (message["fired"], message["unsure"])
                for function in client.request("tracelsp/fileMessages", params)
                for message in function["messages"]
                if message.get("fired")
            }

        wait_until(get_editor_counts, expected)


class LineRequests(ServerTest):
    def test_resolve_answers_each_line(self):
        client, _ = self.serve_cache()
        lines = ["", "😀 \x1b[1mreleased 7 bytes of storage", "Zzz\nqq\r", "evicting a as hot\n"]
        found = client.request("tracelsp/resolve", {"lines": lines})
        statuses = [(line["logLine"], line["status"]) for line in found]
        self.assertEqual(statuses, [(1, "none"), (2, "exact"), (3, "none"), (4, "exact")])
        [match] = found[1]["matches"]
        self.assertEqual(match["span"], {"start": 7, "end": 34})
        self.assertEqual(match["values"], [{"expr": "Bytes", "value": "7"}])
        self.assertEqual(match["valuesLabel"], "Bytes = 7")
        self.assertEqual(found[3]["matches"][0]["label"], EVICTING)

    def test_resolve_returns_only_the_requested_range(self):
        client, _ = self.serve_cache()
        context = client.capabilities["experimental"]["tracelsp"]
        self.assertGreater(context["linesBefore"], context["linesAfter"])
        for selection, expected in [
            ({"first": 1, "count": 2}, [2, 3]),
            ({"first": 3, "count": 2**32 - 1}, [4]),
            ({"first": 9}, []),
        ]:
            found = client.request("tracelsp/resolve", {"lines": LOG.splitlines()} | selection)
            self.assertEqual([line["logLine"] for line in found], expected)

    def test_a_compressed_log_on_disk(self):
        client, _ = self.serve_cache()
        path = self.write("../run.log.gz", gzip.compress(LOG.encode()))
        params = document_params(path.as_uri()) | {"line": 1, "direction": 0}
        self.assertEqual(client.request("tracelsp/step", params)["text"], LOG.splitlines()[1])

    def test_a_selection_narrows_the_answer_only_if_it_is_a_message(self):
        client, _ = self.serve_cache()
        line = "Jan 9 host: released 7 bytes of storage"
        quoted = "filling slot number nothing left to reclaim"
        for text, selection in [(line, "storage"), (line, "Jan 9"), (quoted, "reclaim")]:
            self.assertEqual(
                client.request("tracelsp/resolve", {"lines": [text], "selection": selection}),
                client.request("tracelsp/resolve", {"lines": [text]}),
            )
        params = {"lines": [quoted], "selection": "nothing left to reclaim"}
        [match] = client.request("tracelsp/resolve", params)[0]["matches"]
        self.assertEqual((match["line"], match["span"]["start"]), (6, 20))

    def test_step(self):
        client, _ = self.serve_cache()
        text = LOG + "\n" * 5000 + "filling slot number 3"
        for log in (
            {"lines": text.split("\n")},
            document_params(client.open("untitled:1", text, "plaintext")),
            document_params(self.write("../out", text).as_uri()),
        ):
            for line, direction, expected in [
                (-1, 1, 0), (1, 1, 3), (3, -1, 1), (2, 0, 2), (3, 1, 5004), (5004, -1, 3),
                (9999, -1, 5004), (0, -1, None), (5004, 1, None), (-1, 0, None),
            ]:  # fmt: skip
                found = client.request(
                    "tracelsp/step", log | {"line": line, "direction": direction}
                )
                self.assertEqual(found and found["logLine"] - 1, expected, (line, direction))

    def test_a_log_may_shrink_while_it_is_read(self):
        client, _ = self.serve_cache()
        text = "filling slot number 3\n" + ("." * 999 + "\n") * 4001
        for _ in range(20):
            path = self.write("../out", text)
            params = document_params(path.as_uri()) | {"line": 0, "direction": 0}
            requests = [client.start("tracelsp/step", params) for _ in range(8)]
            client.response(requests.pop(0))
            os.truncate(path, 22)
            statuses = {client.response(each)["result"]["status"] for each in requests}
            self.assertEqual(statuses, {"exact"})

    def test_a_log_that_cannot_be_read_gets_the_cause(self):
        client = self.serve()
        with (self.temp_directory / "huge").open("wb") as huge:
            huge.truncate(2**31)
        for name, cause in [("gone", "No such file"), ("project", "regular"), ("huge", "1 GiB")]:
            params = document_params((self.temp_directory / name).as_uri()) | {
                "line": 0,
                "direction": 0,
            }
            self.assertIn(cause, self.assert_error(-32803, client, "tracelsp/step", params))
