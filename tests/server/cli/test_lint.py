"""`tracelsp lint`: each check beside correct statements of the same shape, and its output."""

import json

from tree_case import TreeCase

FAULTY_SOURCE = """\
void check(int count) {
  /* é */ printf("attempt %d of %d failed\\n", count);
  printf("there is no companion"
         "for endpoint %d\\n", count);
}
"""


class LintCase(TreeCase):
    def assert_marked_lines_reported(self, check, source, path="main.cpp"):
        """Expects `check` to report exactly the lines of `source` that have a `// !` comment."""
        self.write(path, source)
        reports = self.run_json("lint", "--checks", check, path, status=None)
        lines = source.split("\n")
        expected = [line for line in lines if "// !" in line]
        self.assertEqual([lines[report["line"] - 1] for report in reports], expected)
        return reports


class EmptyResult(LintCase):
    def test_an_empty_root_is_named(self):
        self.assertIn("no source file was indexed", self.run_tool("lint")[1])

    def test_a_source_in_another_encoding_is_named(self):
        self.write("clean.c", 'void f() { puts("ready"); }')
        self.assertEqual(self.run_tool("lint"), ("", ""))
        source = 'void f() { printf("表"); printf("%d of %d", count); }'
        (self.root / "legacy.c").write_bytes(source.encode("shift_jis"))
        self.assertIn("legacy.c: not valid UTF-8", self.run_tool("lint")[1])


class Checks(LintCase):
    def test_argument_count(self):
        self.write("pair.h", '#define PAIR(p) (p).x, (p).y\n#define POINT_FORMAT "%d,%d"\n')
        source = r"""#include "pair.h"
void log_error(const char *format, ...) { va_list ap; vfprintf(stderr, format, ap); }
#define REPORT(...) log_error("lost %d of %d", __VA_ARGS__)
#define PADDED(format, value) log_error(format, value, 0, 0)
void run(va_list ap) {
  log_error("lost %d of %d", count); // !
  log_error("lost packets", count); // !
  log_error("at " POINT_FORMAT, PAIR(at));
  log_error("at %d,%d", UNKNOWN_PAIR(at));
  log_error("at " UNKNOWN_FORMAT, x, y);
  log_error("custom conversion %V %N", name);
  log_error("width %*d and %.*s", width, count, size, name);
  log_error("size %" PRIu64 " of %d", size); // !
  log_error("size %d", std::tuple_size<int, long>::value, 0 ? Limit<a, b> : 0);
  printf("%2$s has 100%% of %1$d: %m\n", count, name);
  snprintf(buffer, size, row_format, "lost packets:", count);
  log_error("freed %p in %s:%d", pointer LOCATION_ARGUMENTS);
  log_error("a list of %d formats", count, "size=%d", size, NULL);
  PADDED("lost %d packets", count);
  Option<bool> log_error("verbose", description);
  vprintf("lost %d of %d\n", ap);
  printf(count == 1 ? "one file\n" : "%d files\n", count);
  printf(ngettext("one file\n", "%d files\n", count), count);
  printf("read %d bytes\n",
#ifdef WIDE
         wide_count
#else
         narrow, count
#endif
  );
  std::print("read {} of {} bytes\n", count); // !
  std::print("read {0} of {0} {{bytes}}\n", count);
  puts("100%d of the text is literal");
#if 0
  printf("never compiled %d\n");
#endif
}
"""
        reports = self.assert_marked_lines_reported("argument-count", source)
        self.assertEqual(
            reports[0]["message"], "the format consumes 2 arguments, but the call passes 1"
        )

    def test_joined_words(self):
        source = r"""void run() {
  printf("cannot open the" // comment
         " file\n");
  /* // ! */ printf("cannot open the"
         "directory\n");
  /* // ! */ printf("the write failed,"
         "trying again\n");
  /* // ! */ printf("the size is %d"
         "instead of %d\n", size, limit);
  /* // ! */ std::cerr << "no register is"
            << "available\n";
  printf("state: rx=%d,"
         "tx=%d\n", rx, tx);
  printf("the flags are %s%s"
         "enabled\n", first, second);
  printf("struct A {};"
         "struct B {};\n");
  Diag(location, id) << "name"
                     << "another argument";
  printf("it took %d"
         "ms in all\n", duration);
  printf("first line\n"
         "second line\n");
  printf("the columns are a,b,c,"
         "d,e\n");
  printf("lost an inter"
         "rupt again\n");
  printf("the interrupt is masked\n");
  printf("see the file in /usr/"
         "share for more\n");
}
"""
        self.assert_marked_lines_reported("joined-words", source)

    def test_missing_newline(self):
        source = r"""void probe() {
  printk(KERN_ERR "the probe failed with %d", status); // !
  printk(KERN_ERR "the reset failed\n");
  printk(KERN_INFO "the features are");
  printk(KERN_CONT " fast\n");
  syslog(LOG_ERR, "this logger ends the line");
}
void prompt() {
  fprintf(stderr, "the file is missing\n");
  fprintf(stderr, "enter a name: ");
}
void fail() {
  fprintf(stderr, "cannot open the device"); // !
}
"""
        reports = self.assert_marked_lines_reported("missing-newline", source)
        self.assertEqual(reports[0]["fix"], {"line": 2, "column": 44, "insert": "\\n"})

    def test_duplicate_text(self):
        self.write("other.c", 'void f() { syslog(LOG_ERR, "the disk %s is full", path); }\n')
        self.write("tests/disk_test.c", 'void f() { syslog(LOG_ERR, "the disk is slow"); }\n')
        source = r"""void run() {
  syslog(LOG_ERR, "the disk %s is full", name); // !
  syslog(LOG_ERR, "the disk is slow");
  snprintf(buffer, size, "a formatted text");
  snprintf(buffer, size, "a formatted text");
}
"""
        [report] = self.assert_marked_lines_reported("duplicate-text", source)
        self.assertEqual(report["message"], "the same text is printed at other.c:1")

    def test_sensitive_value(self):
        source = r"""void run() {
  printf("logging in with %s\n", user->password); // !
  std::cerr << "using the key " << config.getApiKey().c_str(); // !
  printf("received the token %s\n", token); // !
  printf("unexpected token %s\n", token);
  printf("the password has %zu bytes\n", strlen(password));
  printf("the password is %s\n", redact(password));
  printf("the password is at %p\n", password);
  printf("reading the password file %s\n", password_file);
  snprintf(buffer, size, "connect with password=%s", password);
}
"""
        self.assert_marked_lines_reported("sensitive-value", source)


class Command(LintCase):
    def setUp(self):
        super().setUp()
        self.write("a b/link.c", FAULTY_SOURCE)
        self.write("clean.c", 'void f() { printf("using %s\\n", password); }\n')

    def list_checks(self, *arguments):
        return [report["check"] for report in self.run_json("lint", *arguments, status=None)]

    def test_text_and_exit_status(self):
        out, _ = self.run_tool("lint", status=1)
        self.assertEqual(
            out,
            "a b/link.c:2:12: warning: the format consumes 2 arguments, but the call passes 1"
            " [argument-count]\n"
            "a b/link.c:3:3: warning: no space between 'companion' and 'for' at the end of line 3"
            " [joined-words]\n",
        )
        self.assertEqual(self.run_tool("lint", "clean.c"), ("", ""))
        self.assertIn("unknown check 'typo'", self.run_tool("lint", "--checks=typo", status=2)[1])
        self.run_tool("lint", "missing.c", status=2)

    def test_crlf_and_a_byte_order_mark_change_nothing(self):
        expected = self.run_json("lint", status=1)
        self.write("a b/link.c", "\ufeff" + FAULTY_SOURCE.replace("\n", "\r\n"))
        self.assertEqual(self.run_json("lint", status=1), expected)

    def test_the_configuration_selects_checks_and_the_option_overrides_it(self):
        self.write(".tracelsp.json", '{"lint": {"joined-words": false, "sensitive-value": true}}')
        self.assertEqual(self.list_checks(), ["argument-count", "sensitive-value"])
        self.assertEqual(self.list_checks("--checks", "joined-words"), ["joined-words"])
        self.write(".tracelsp.json", '{"lint": {"sensitive-values": true}}')
        self.assertIn("sensitive-value", self.run_tool("lint", "clean.c", status=2)[1])

    def test_sarif(self):
        [log] = self.run_tool("lint", "--format", "sarif", status=1)[0].splitlines()
        [run] = json.loads(log)["runs"]
        self.assertEqual(run["originalUriBaseIds"], {"SRCROOT": {"uri": self.root.as_uri() + "/"}})
        count, joined = run["results"]
        self.assertEqual(run["tool"]["driver"]["rules"][joined["ruleIndex"]]["id"], "joined-words")
        self.assertEqual(
            count["locations"][0]["physicalLocation"],
            {
                "artifactLocation": {"uri": "a%20b/link.c", "uriBaseId": "SRCROOT"},
                "region": {"startLine": 2, "startColumn": 11, "endLine": 2, "endColumn": 53},
            },
        )
        [replacement] = joined["fixes"][0]["artifactChanges"][0]["replacements"]
        self.assertEqual(replacement["deletedRegion"]["startColumn"], 32)
        out, _ = self.run_tool("lint", "--format", "sarif", "clean.c")
        self.assertEqual(json.loads(out)["runs"][0]["results"], [])
