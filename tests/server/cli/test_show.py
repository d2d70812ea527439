"""`show` and `resolve -C`."""

from tree_case import TreeCase

SOURCE = """\
#define DEBUG_TYPE "hoist"
void promote(Loop &L) {
  if (L.isInnermost()) {
    if (!Safe)
      LLVM_DEBUG(dbgs() << "not promoting this loop\\n");
  } else {
    LLVM_DEBUG(dbgs() << "the loop has children\\n");
  }
}
void sink() { LLVM_DEBUG(dbgs() << "not promoting this loop\\n"); }
"""


class Show(TreeCase):
    def setUp(self):
        super().setUp()
        self.write("lib/hoist.cpp", SOURCE)

    def test_text(self):
        self.assertEqual(
            self.run_tool("show", "lib/hoist.cpp:5", "-C1")[0].splitlines(),
            [
                "lib/hoist.cpp:5:18: debug: not promoting this loop\\n  in promote()",
                "        4 |     if (!Safe)",
                '        5 >       LLVM_DEBUG(dbgs() << "not promoting this loop\\n");',
                "        6 |   } else {",
                "    when       L.isInnermost()",
                "    when       !Safe",
                "    category   hoist",
                "    enable     -debug-only=hoist",
                "    duplicate  lib/hoist.cpp:10 in sink()",
            ],
        )

    def test_json_for_any_spelling_of_the_location(self):
        for location in ["lib/hoist.cpp:7", "hoist.cpp:7", f"{self.root}/lib/hoist.cpp:7:16:"]:
            [message] = self.run_json("show", location, "-C", "4000000000")
            self.assertEqual(message["when"], ["!L.isInnermost()"])
            self.assertEqual(message["source"], {"firstLine": 1, "lines": SOURCE.splitlines()})

    def test_errors_name_the_cause(self):
        for location, status, cause in [
            ("lib/hoist.cpp:2", 1, "no message"),
            ("lib/hoist.cpp", 2, "PATH:LINE"),
            ("oist.cpp:5", 2, "no file 'oist.cpp'"),
        ]:
            self.assertIn(cause, self.run_tool("show", location, status=status)[1])

    def test_resolve_with_context(self):
        self.write("run.log", "the loop has children\n")
        lines = self.run_tool("resolve", "run.log", "-C", "0")[0].splitlines()
        self.assertRegex(lines[1], r"^ +7 > +LLVM_DEBUG")
        self.assertEqual(lines[2], "    when       !L.isInnermost()")
        [line] = self.run_json("resolve", "run.log", "-C", "0")
        self.assertEqual(line["matches"][0]["when"], ["!L.isInnermost()"])
