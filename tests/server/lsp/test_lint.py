"""Lint reports as diagnostics, and their quick fixes."""

from client import document_params, make_range
from fixture import ServerTest

SOURCE = """\
void check(int count) {
  printf("\U0001f50c there is no companion"
         "for endpoint %s\\n", password);
}
"""
PUBLISH = "textDocument/publishDiagnostics"


class LintDiagnostics(ServerTest):
    def open_source(self, **params):
        self.client = self.serve({"link.c": SOURCE}, **params)
        self.uri = self.client.open(self.root / "link.c")

    def wait_for_diagnostics(self):
        return self.client.wait_for(PUBLISH, lambda each: each["uri"] == self.uri)["diagnostics"]

    def wait_for_checks(self):
        return [diagnostic["code"] for diagnostic in self.wait_for_diagnostics()]

    def request_fixes(self, line):
        params = {"range": make_range((line, 0), (line, 0)), "context": {"diagnostics": []}}
        return self.client.request("textDocument/codeAction", document_params(self.uri) | params)

    def test_a_quick_fix_removes_its_diagnostic(self):
        self.open_source()
        [diagnostic] = self.wait_for_diagnostics()
        self.assertEqual((diagnostic["severity"], diagnostic["code"]), (2, "joined-words"))
        self.assertEqual(self.request_fixes(0), [])
        [action] = self.request_fixes(1)
        self.assertEqual((action["kind"], action["diagnostics"]), ("quickfix", [diagnostic]))
        [edit] = action["edit"]["changes"][self.uri]
        self.assertEqual(edit, {"range": make_range((1, 34), (1, 34)), "newText": " "})
        self.client.change(self.uri, {"range": edit["range"], "text": edit["newText"]})
        self.assertEqual(self.wait_for_checks(), [])

    def test_diagnostics_follow_edits_the_configuration_and_closing(self):
        self.open_source()
        self.assertEqual(self.wait_for_checks(), ["joined-words"])
        self.client.edit(self.uri, (2, 10), (2, 10), " %d ")
        self.assertEqual(self.wait_for_checks(), ["argument-count"])
        self.client.edit(self.uri, (2, 10), (2, 13), "")
        self.assertEqual(self.wait_for_checks(), [])
        self.write(".tracelsp.json", '{"lint": {"sensitive-value": true}}')
        self.assertEqual(self.wait_for_checks(), ["sensitive-value"])
        self.client.close(self.uri)
        self.assertEqual(self.wait_for_checks(), [])

    def test_the_setting_turns_them_off(self):
        self.open_source(initializationOptions={"lint": False})
        self.assertNotIn("codeActionProvider", self.client.capabilities)
        # The error in the configuration is published by the same step of the event loop.
        self.write(".tracelsp.json", '{"unknown": 1}')
        self.assertNotEqual(self.client.wait_for(PUBLISH)["uri"], self.uri)
        self.client.wait_until_indexed()
        self.assertNotIn(PUBLISH, [message["method"] for message in self.client.incoming])
