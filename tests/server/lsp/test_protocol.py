"""The lifecycle, errors, cancellation and progress, as LSP 3.17 and JSON-RPC 2.0 have them."""

import json
import os
import subprocess
import sys

from client import TIMEOUT_SECONDS, document_params, encode_frame, make_range, position_params
from fixture import CACHE, ServerTest, find_position, get_hover_text, make_source, search_messages


def encode_message(**members):
    return encode_frame(json.dumps({"jsonrpc": "2.0"} | members).encode())


def is_cancelled(response):
    return response["error"]["code"] == -32800


class Lifecycle(ServerTest):
    def test_rejects_messages_before_initialize(self):
        client = self.spawn()
        self.assert_error(-32002, client, "shutdown")
        self.assert_error(-32002, client, "no/such")
        client.open("untitled:1", make_source("too early"))
        self.assert_error(-32602, client, "initialize", {"rootUri": 7})
        self.assertEqual(client.incoming, [])
        client.initialize()
        self.assertEqual(search_messages(client, "early"), [])
        self.assert_error(-32600, client, "initialize", client.initialize_params)

    def test_after_shutdown(self):
        client = self.spawn()
        client.initialize()
        self.assertIsNone(client.request("shutdown"))
        self.assert_error(-32600, client, "workspace/symbol", {"query": "a"})
        self.assert_error(-32600, client, "shutdown")
        client.notify("exit")
        self.assertEqual(client.process.wait(TIMEOUT_SECONDS), 0)

    def test_exit_without_shutdown_is_a_failure(self):
        client = self.spawn()
        client.notify("exit")
        self.assertEqual(client.process.wait(TIMEOUT_SECONDS), 1)

    def test_open_requests_are_answered_when_the_input_closes(self):
        self.write("a.cpp", CACHE)
        client = self.spawn()
        client.initialize()
        waiting = client.start("tracelsp/search", {"query": "evicting"})
        quick = client.start(
            "textDocument/codeLens", document_params(client.open("untitled:1", CACHE))
        )
        client.write(b"Content-Length: 99\r\n\r\n{")
        client.input.close()
        self.assertEqual(len(client.response(quick)["result"]), 2)
        # A request that still waits for the index at the exit timeout is cancelled.
        reply = client.response(waiting)
        self.assertTrue(reply["result"]["total"] if "result" in reply else is_cancelled(reply))
        self.assertEqual(client.process.wait(TIMEOUT_SECONDS), 1)

    def test_exits_when_its_output_closes(self):
        client = self.spawn()
        client.process.stdout.close()
        client.start("initialize", client.initialize_params)
        self.assertEqual(client.process.wait(TIMEOUT_SECONDS), 1)

    def test_exits_when_its_parent_dies(self):
        with subprocess.Popen(
            [sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE
        ) as parent:
            client = self.spawn(processId=parent.pid)
            client.initialize()
        self.assertEqual(client.process.wait(TIMEOUT_SECONDS), 1)

    def test_ignores_an_invisible_parent_process(self):
        self.assertEqual(search_messages(self.serve(processId=2**31 - 1), "a"), [])


class Capabilities(ServerTest):
    def test_defaults_do_not_conflict_with_clangd(self):
        client = self.serve()
        self.assertEqual(client.capabilities["positionEncoding"], "utf-16")
        self.assertNotIn("definitionProvider", client.capabilities)
        self.assertNotIn("documentSymbolProvider", client.capabilities)
        self.assertTrue(client.capabilities["workspaceSymbolProvider"])
        [registration] = client.wait_for("client/registerCapability")["registrations"]
        self.assertEqual(registration["method"], "textDocument/definition")
        self.assertEqual(registration["registerOptions"]["documentSelector"], [{"language": "log"}])

    def test_options(self):
        options = {"documentSymbols": True, "workspaceSymbols": False, "changeNotifications": True}
        client = self.serve(initializationOptions=options)
        self.assertIn("documentSymbolProvider", client.capabilities)
        self.assertNotIn("workspaceSymbolProvider", client.capabilities)
        self.assertIsNone(client.wait_for("tracelsp/didChange"))

    def test_sends_no_request_without_capabilities(self):
        client, uri = self.serve_cache(capabilities={}, initializationOptions=[])
        self.assertTrue(client.capabilities["definitionProvider"])
        contents = client.request("textDocument/hover", find_position(uri, CACHE, "evicting"))[
            "contents"
        ]
        self.assertEqual(contents["kind"], "plaintext")
        self.assertNotRegex(contents["value"], "[`*]")
        self.assertEqual(client.incoming, [])

    def test_refreshes_when_indexing_ends(self):
        client = self.serve({"a.cpp": CACHE})
        client.wait_for("workspace/codeLens/refresh")
        client.wait_for("workspace/inlayHint/refresh")

    def serve_before_indexing(self):
        """Indexing starts at the next write, whose messages are handled before it ends."""
        self.write("a.cpp", "".join(make_source(f"step {n}", f"f{n}") for n in range(200)))
        client = self.spawn()
        client.request("initialize", client.initialize_params)
        return client

    def test_indexing_shows_progress(self):
        client = self.serve_before_indexing()
        client.notify("initialized", {})
        token = client.wait_for("window/workDoneProgress/create")["token"]
        self.assertEqual(client.wait_for("$/progress")["value"]["kind"], "begin")
        end = client.wait_for("$/progress", lambda params: params["value"]["kind"] == "end")
        self.assertEqual(end["token"], token)

    def test_no_progress_on_a_refused_token(self):
        client = self.serve_before_indexing()
        client.refused.add("window/workDoneProgress/create")
        client.wait_until_indexed()
        client.wait_for("window/workDoneProgress/create")
        client.shut_down()
        self.assertNotIn("$/progress", [message["method"] for message in client.incoming])

    def test_only_our_own_requests_wait_for_indexing(self):
        client, source = self.serve_before_indexing(), (self.root / "a.cpp").as_uri()
        client.write(
            encode_message(
                id="whole", method="tracelsp/search", params={"query": "step", "workDoneToken": 5}
            )
            + encode_message(id="dropped", method="tracelsp/search", params={"query": "step"})
            + encode_message(method="$/cancelRequest", params={"id": "dropped"})
            + encode_message(
                id="standard", method="textDocument/codeLens", params=document_params(source)
            )
        )
        self.assertEqual(client.response("whole")["result"]["total"], 200)
        self.assertEqual([response["id"] for response in client.responses], ["dropped", "standard"])
        self.assertTrue(is_cancelled(client.response("dropped")))
        for kind in ("begin", "end"):
            progress = client.wait_for("$/progress", lambda params: params["token"] == 5)
            self.assertEqual(progress["value"]["kind"], kind)


class Errors(ServerTest):
    def test_broken_messages(self):
        client = self.serve()
        for data, code in [
            (encode_frame(b"{"), -32700),
            (encode_frame(b""), -32700),
            (encode_frame(b'{"a": \xff}'), -32700),
            (encode_frame(b"[" * 1_000_000 + b"]" * 1_000_000), -32700),
            (b"Content-Length: many\r\n\r\n{}", -32700),
            (encode_frame(b"[]"), -32600),
            (encode_frame(b"7"), -32600),
            (encode_frame(b'{"method": "shutdown"}'), -32600),
            (encode_message(id=1.5, method="shutdown"), -32600),
        ]:
            client.write(data)
            response = client.response(None)
            self.assertEqual(response["error"]["code"], code, data[:40])
            self.assertNotIn("result", response)

    def test_accepts_only_utf8(self):
        client, query = self.serve(), {"query": "a"}
        for charset, key in [("utf-8", "result"), ("latin1", "error"), ('"UTF8"', "result")]:
            header = f"Content-Type: application/vscode-jsonrpc; charset={charset}\r\n".encode()
            client.write(
                header + encode_message(id=charset, method="workspace/symbol", params=query)
            )
            self.assertIn(key, client.response(charset))

    def test_an_edit_that_is_queued_cancels_nothing(self):
        client, uri = self.serve_cache()
        edit = document_params(uri) | {"contentChanges": [{"text": ""}]}
        client.write(
            encode_message(id="before", method="tracelsp/search", params={"query": "evicting"})
            + encode_message(method="textDocument/didChange", params=edit)
            + encode_message(id="after", method="tracelsp/search", params={"query": "evicting"})
        )
        totals = [client.response(each)["result"]["total"] for each in ("before", "after")]
        self.assertEqual(totals, [1, 0])

    def test_unknown_methods(self):
        client = self.serve()
        client.notify("$/unknown")
        client.notify("unknown", [1])
        client.notify("$/cancelRequest", {"id": 99})
        client.notify("shutdown")
        client.send({"id": 99, "result": None})
        self.assert_error(-32601, client, "$/unknown")
        self.assert_error(-32601, client, "textDocument/didOpen", {})
        self.assertEqual(client.responses, [])

    def test_wrong_params(self):
        client, uri = self.serve_cache()
        cases = [
            ("textDocument/hover", position_params(uri, line, 0))
            for line in (-1, 1.9, True, 2**32 + 1, "1")
        ]
        cases += [
            ("textDocument/hover", None),
            ("textDocument/hover", position_params(None, 0, 0)),
            ("textDocument/codeLens", []),
            ("textDocument/inlayHint", document_params(uri)),
            ("workspace/symbol", {"query": None}),
            ("tracelsp/search", {"query": "a", "limit": -1}),
            ("tracelsp/search", {"query": "a", "regex": "yes"}),
            ("tracelsp/search", {"query": "(", "regex": True}),
            ("tracelsp/resolve", {"lines": "a"}),
            ("tracelsp/resolve", {"lines": [1]}),
            ("tracelsp/step", {"lines": [], "line": 0, "direction": 2}),
            ("tracelsp/step", {"line": 0, "direction": 1}),
            ("tracelsp/enable", position_params(uri, 0, 0) | {"scope": "all"}),
            ("tracelsp/breakpoint", {"lines": [], "line": 0, "debugger": "dbx"}),
        ]
        for method, params in cases:
            self.assert_error(-32602, client, method, params)

    def test_no_error_reaches_stderr(self):
        errors = self.temp_directory / "errors"
        command = ["sh", "-c", 'exec "$0" serve 2>"$1"', os.environ["TRACELSP"], errors]
        client = self.serve(command=command)
        client.write(encode_frame(b"{"))
        client.change("file:///closed.c", {"text": ""})
        self.assert_error(-32602, client, "tracelsp/search", {"query": "(", "regex": True})
        self.assertEqual(errors.read_text(), "")

    def test_standard_requests_return_empty_results(self):
        client, opened = self.serve_cache()
        for uri in (opened, (self.root / "gone.c").as_uri(), "file:///gone.log", "file://", "x"):
            far = position_params(uri, 2**32 - 1, 2**32 - 1) | {
                "range": make_range((2**32 - 1, 0), (2**32 - 1, 1))
            }
            for method in ("hover", "definition", "references", "inlayHint"):
                self.assertFalse(client.request(f"textDocument/{method}", far), (uri, method))

    def test_a_malformed_edit_changes_nothing_and_is_logged(self):
        client, uri = self.serve_cache()
        client.change(uri, {"text": ""}, {"range": make_range((0, -1), (0, 0)), "text": ""})
        self.assertIn("character", client.wait_for("window/logMessage")["message"])
        self.assertIn("evicting", get_hover_text(client, find_position(uri, CACHE, "evicting")))
        client.change("file:///closed.c", {"text": ""})
        self.assertIn("not open", client.wait_for("window/logMessage")["message"])

    def test_a_client_may_write_much_before_it_reads(self):
        client, _ = self.serve_cache()
        requests = [client.start("tracelsp/search", {"query": "evicting"}) for _ in range(2000)]
        self.assertEqual({client.response(each)["result"]["total"] for each in requests}, {1})
