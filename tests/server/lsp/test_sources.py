"""Hover, lenses, lists and search on sources."""

import os
from operator import itemgetter

from client import document_params, encode_frame, make_range, position_params
from fixture import (
    CACHE,
    EVICTING,
    ServerTest,
    find_position,
    get_hover_text,
    get_lens_titles,
    make_source,
    search_messages,
)


class Hover(ServerTest):
    def test_shows_the_text_and_the_enable_command(self):
        client, uri = self.serve_cache()
        self.assertEqual(
            get_hover_text(client, find_position(uri, CACHE, "evicting")),
            "```text\nevicting {E.name()} as {hot|cold}\n```\n"
            "**debug** in `Cache::evict` · category `cache`\n\n"
            "Switch on with `-debug-only=cache`",
        )

    def test_answers_only_on_a_message(self):
        client, uri = self.serve_cache()
        self.assertIsNone(get_hover_text(client, find_position(uri, CACHE, "Entry")))
        self.assertIsNone(get_hover_text(client, find_position(uri, CACHE, "return")))

    def test_on_the_guard_its_range_holds_the_position(self):
        client, uri = self.serve_cache()
        found = client.request("textDocument/hover", position_params(uri, 11, 4))
        self.assertIn("filling slot", found["contents"]["value"])
        self.assertEqual(found["range"]["start"], {"line": 11, "character": 4})

    def test_lists_duplicates(self):
        client = self.serve({f"{name}.cpp": make_source("giving up", name) for name in "abcdef"})
        text = get_hover_text(client, position_params((self.root / "a.cpp").as_uri(), 1, 26))
        self.assertIn(f"- [`b.cpp:2`]({self.root.as_uri()}/b.cpp#L2) in `b`\n", text)
        self.assertTrue(text.endswith("- and 2 more"), text)

    def test_text_stays_text(self):
        client = self.serve()
        uri = client.open(self.root / "a.cpp", make_source(r"x\n```\n[a](command:b) <b>\x1b[2J"))
        self.assertTrue(
            get_hover_text(client, position_params(uri, 1, 26)).startswith(
                "````text\nx\n```\n[a](command:b) <b>\\x1b[2J\n````\n"
            )
        )


class Lists(ServerTest):
    def test_a_lens_command_lists_the_functions_messages(self):
        client, uri = self.serve_cache()
        self.assertEqual(get_lens_titles(client, uri), ["3 messages", "1 message"])
        command = client.request("textDocument/codeLens", document_params(uri))[0]["command"]
        self.assertEqual(command["command"], "tracelsp.showMessages")
        found = client.request("tracelsp/functionMessages", *command["arguments"])
        self.assertEqual(found["function"], "Cache::evict")
        self.assertEqual(found["range"]["end"], {"line": 6, "character": 1})
        first = found["messages"][0]
        self.assertEqual(
            (first["path"], first["line"], first["label"]), ("lib/Cache.cpp", 4, EVICTING)
        )
        self.assertEqual(first["location"], {"uri": uri, "range": make_range((3, 13), (3, 90))})
        self.assertNotIn("fired", first)

    def test_unopened_sources(self):
        client = self.serve({"a.cpp": CACHE})
        for path in (self.root / "a.cpp", self.write("../outside.cpp", CACHE)):
            uri = path.as_uri()
            self.assertIn("evicting", get_hover_text(client, find_position(uri, CACHE, "evicting")))
            empty_function = client.request(
                "tracelsp/functionMessages", find_position(uri, CACHE, "return")
            )
            self.assertEqual(
                (empty_function["function"], empty_function["messages"]), ("Cache::size", [])
            )
            self.assertIsNone(
                client.request("tracelsp/functionMessages", position_params(uri, 0, 0))
            )
        self.assertEqual(len(search_messages(client, "evicting")), 1)

    def test_a_pipe_named_like_a_source_is_not_read(self):
        client = self.serve()
        os.mkfifo(self.temp_directory / "pipe.c")
        self.assertEqual(get_lens_titles(client, (self.temp_directory / "pipe.c").as_uri()), [])

    def test_file_messages(self):
        client, uri = self.serve_cache()
        groups = client.request("tracelsp/fileMessages", document_params(uri))
        sizes = [(group["function"], len(group["messages"])) for group in groups]
        self.assertEqual(sizes, [("Cache::evict", 3), ("Cache::fill", 1)])

    def test_document_symbols(self):
        client, uri = self.serve_cache()
        evict, _ = client.request("textDocument/documentSymbol", document_params(uri))
        self.assertEqual((evict["name"], evict["children"][0]["name"]), ("Cache::evict", EVICTING))
        client, uri = self.serve_cache(capabilities={})
        flat = client.request("textDocument/documentSymbol", document_params(uri))[0]
        self.assertEqual((flat["name"], flat["containerName"]), (EVICTING, "Cache::evict"))

    def test_a_symbols_selection_lies_in_its_range(self):
        client = self.serve()
        text = CACHE + 'TEST_F(Zip,\n  Big) { pr_info("a b"); }\nvoid cut() { pr_info("c d"'
        uri = client.open(self.root / "a.cpp", text)
        functions = client.request("textDocument/documentSymbol", document_params(uri))
        self.assertEqual(len(functions), 4)
        for symbol in functions + [child for each in functions for child in each["children"]]:
            whole, selection = symbol["range"], symbol["selectionRange"]
            positions = [whole["start"], selection["start"], selection["end"], whole["end"]]
            self.assertEqual(positions, sorted(positions, key=itemgetter("line", "character")))

    def test_no_symbol_has_a_blank_name(self):
        client = self.serve()
        uri = client.open(self.root / "a.c", 'void f() { pr_info("\\n"); pr_info("  "); }')
        [function] = client.request("textDocument/documentSymbol", document_params(uri))
        self.assertEqual([child["name"] for child in function["children"]], ["\\n", '"  "'])

    def test_a_truncated_search_reports_the_total(self):
        client = self.serve(
            {"a.cpp": "".join(make_source(f"step {n}", f"f{n}") for n in range(120))}
        )
        for params, size in [
            ({}, 100),
            ({"limit": 2}, 2),
            ({"limit": 0}, 120),
            ({"regex": True}, 100),
        ]:
            found = client.request("tracelsp/search", {"query": "step"} | params)
            self.assertEqual((len(found["messages"]), found["total"]), (size, 120))
        symbols = client.request("workspace/symbol", {"query": "step"})
        self.assertIn("20 more", symbols[-1]["containerName"])
        self.assertEqual(client.request("workspace/symbol", {"query": ""}), [])


class Edits(ServerTest):
    def test_apply_immediately_and_revert_on_close(self):
        client, uri = self.serve_cache()
        client.change(
            uri,
            {"range": make_range((0, 0), (0, 0)), "text": "\n"},
            {"range": make_range((4, 24), (4, 32)), "text": "dropping"},
        )
        self.assertIn("dropping {E.name()}", get_hover_text(client, position_params(uri, 4, 26)))
        self.assertEqual(search_messages(client, "evicting"), [])
        client.close(uri)
        self.assertEqual([found["line"] for found in search_messages(client, "evicting")], [4])

    def test_out_of_range_means_the_end(self):
        client, uri = self.serve_cache()
        client.edit(uri, (500, 0), (600, 9), make_source("appended"))
        self.assertEqual([found["line"] for found in search_messages(client, "appended")], [16])

    def test_columns_count_utf16(self):
        client = self.serve({"a.c": 'void f() {\n\t/* 😀é */ pr_err("no memory\\n");\n}'})
        [found] = search_messages(client, "memory")
        self.assertEqual(found["location"]["range"], make_range((1, 11), (1, 32)))

    def test_line_ends_and_a_byte_order_mark_move_nothing(self):
        clean = 'void f() { pr_err("first light\\n");\n  pr_err("second light\\n");\n}\n'
        variants = [clean, clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), "\ufeff" + clean]
        client = self.serve({f"{n}.c": text for n, text in enumerate(variants)})
        for query, start in [("first", (0, 11)), ("second", (1, 2))]:
            starts = [
                found["location"]["range"]["start"] for found in search_messages(client, query)
            ]
            self.assertEqual(starts, [make_range(start, start)["start"]] * len(variants))

    def test_invalid_unicode_is_replaced(self):
        client = self.serve({"disk.cpp": make_source("caf\xe9 on disk").encode("latin-1")})
        client.open(self.root / "half.cpp", make_source("half \ud83d emoji"))
        client.write(
            encode_frame(
                b'{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":'
                b'{"uri":"untitled:1","languageId":"c","version":1,'
                b'"text":"void f() { pr_err(\\"raw \xe9 byte\\"); }"}}}'
            )
        )
        for query, text in [
            ("disk", "caf� on disk\n"),
            ("emoji", "half � emoji\n"),
            ("raw", "raw � byte"),
        ]:
            self.assertEqual(search_messages(client, query)[0]["parts"], [{"text": text}])
