"""Log lines whose text is away from the call, or that only name a location."""

import os
import subprocess

from client import document_params, make_range, position_params, wait_until
from fixture import ServerTest, find_position, get_hover_text

TEXTS = '#pragma once\n#define MSG_FULL "the spool directory is full at %d percent"\n'
SPOOL = """\
#include "texts.h"
void check(int usage) {
  syslog(LOG_ERR, MSG_FULL, usage);
  flush(usage);
}
"""
LOG = "the spool directory is full at 97 percent\n    #1 0x55d0c8a1 in check /build/spool.c:4:3\n"


def run_resolve(test, log, *options):
    command = [os.environ["TRACELSP"], "resolve", *options]
    return subprocess.check_output(command, input=log, text=True, cwd=test.root, env=test.env)


class IndirectLines(ServerTest):
    def setUp(self):
        super().setUp()
        self.client = self.serve({"texts.h": TEXTS, "spool.c": SPOOL})
        self.log = self.client.open("untitled:1", LOG, "log")
        self.texts, self.spool = ((self.root / name).as_uri() for name in ("texts.h", "spool.c"))

    def request_lines(self, method, params):
        locations = self.client.request(f"textDocument/{method}", params)
        return [(each["uri"], each["range"]["start"]["line"] + 1) for each in locations]

    def test_a_log_line_offers_the_statement_and_then_its_text(self):
        params = position_params(self.log, 0, 0)
        self.assertEqual(
            self.request_lines("definition", params), [(self.spool, 3), (self.texts, 2)]
        )
        self.assertIn("Text at [`texts.h:2`]", get_hover_text(self.client, params))
        [match] = self.client.request("tracelsp/resolve", {"lines": LOG.splitlines()})[0]["matches"]
        self.assertEqual(match["textLocation"]["location"]["uri"], self.texts)

    def test_a_text_gives_its_uses(self):
        params = find_position(self.client.open(self.root / "texts.h"), TEXTS, "spool")
        self.assertEqual(self.request_lines("references", params), [(self.spool, 3)])
        self.assertIn("Used at\n- [`spool.c:3`]", get_hover_text(self.client, params))

    def test_a_frame_has_a_definition_a_hover_a_hint_and_a_step(self):
        params = position_params(self.log, 1, 0)
        self.assertEqual(self.request_lines("definition", params), [(self.spool, 4)])
        self.assertRegex(get_hover_text(self.client, params), r"^\*\*Location\*\* in `check`")
        self.assertEqual(self.request_lines("references", params), [])
        log = document_params(self.log)
        hints = self.client.request(
            "textDocument/inlayHint", log | {"range": make_range((1, 0), (2, 0))}
        )
        self.assertEqual([hint["label"] for hint in hints], ["spool.c:4 check"])
        line = self.client.request("tracelsp/step", log | {"line": 0, "direction": 1})
        self.assertEqual((line["status"], line["matches"][0]["label"]), ("location", "check"))
        command = self.client.request("tracelsp/breakpoint", log | {"line": 1, "debugger": "gdb"})
        self.assertEqual((command["text"][-9:], command["certain"]), ("spool.c:4", False))

    def test_the_command_line_shows_both(self):
        self.assertRegex(
            run_resolve(self, LOG, "--format", "quickfix"),
            r"^spool.c:3:3: \[1\] .* \(text at texts.h:2\)\nspool.c:4:\d+: \[2\] .*\(location\)\n$",
        )
        output = run_resolve(self, LOG, "-C0")
        self.assertIn("<- spool.c:3 in check() (text at texts.h:2)\n", output)
        self.assertIn("<- spool.c:4 in check() (location)\n        4 >   flush(usage);\n", output)


class Translations(ServerTest):
    def test_a_translated_line_is_a_hit_of_its_statement(self):
        source = 'void put(void) { printf(_("crate %s does not fit\\n"), crate); }\n'
        catalog = 'msgid "crate %s does not fit\\n"\nmsgstr "für Kiste %s ist kein Platz\\n"\n'
        lines = ["crate pear does not fit", "für Kiste apfel ist kein Platz"]
        client = self.serve({"shelf.c": source, "po/de.po": catalog})
        english, german = (
            line["matches"][0] for line in client.request("tracelsp/resolve", {"lines": lines})
        )
        self.assertEqual((english.get("locale"), german["locale"]), (None, "de"))
        self.assertEqual(german["parts"], english["parts"])

        log = client.open("untitled:1", "\n".join(lines), "log")
        self.assertIn("locale `de`", get_hover_text(client, position_params(log, 1, 0)))
        params = find_position((self.root / "shelf.c").as_uri(), source, "crate")
        wait_until(lambda: "Fired **2 times**" in get_hover_text(client, params), True)
        self.assertIn("crate = apfel", get_hover_text(client, params))
        params = {"lines": lines, "line": 1, "debugger": "gdb"}
        self.assertEqual(client.request("tracelsp/breakpoint", params)["hit"], 2)


class OriginChain(ServerTest):
    def test_the_logger_is_shown_and_counted(self):
        source = """\
static void note(const char *format, ...) {
  char text[99]; va_list values; va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  fprintf(stderr, "spool monitor reports: %s [end of report]\\n", text);
}
void check(int usage) { note("the directory is full at %d percent", usage); }
"""
        text = "spool monitor reports: the directory is full at 97 percent [end of report]\n"
        client = self.serve({"spool.c": source})
        [match] = client.request("tracelsp/resolve", {"lines": [text]})[0]["matches"]
        self.assertEqual((match["line"], [relay["line"] for relay in match["via"]]), (6, [4]))
        log = client.open("untitled:1", text, "log")
        self.assertIn("Via [`spool.c:4`]", get_hover_text(client, position_params(log, 0, 30)))
        output = run_resolve(self, text, "--values", "--explain")
        self.assertIn("    usage = 97\n    via spool.c:4 in note()\n", output)
        self.assertRegex(output, r"\+\d+\.\d\d  total, in bits")
        self.assertRegex(run_resolve(self, text, "--summary"), "1  spool.c:4 .*\n1  spool.c:6 ")
