"""Input at and past each limit, under a cap on memory and on processor time."""

import os
import resource
import subprocess

from tree_case import TreeCase, make_source

MB = 1 << 20
# Sanitizers reserve terabytes, and are many times slower.
SANITIZED = "TRACELSP_SANITIZER" in os.environ
SOURCE = 'void gate() { printf("opening the gate for %s\\n", visitor); }\n'


def limit_resources(megabytes):
    """The cap on time is far above what linear work needs: it stops only a runaway."""

    def apply():
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MB,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return apply


class Limits(TreeCase):
    def run_capped(self, megabytes, *arguments, **options):
        return self.run_tool(*arguments, "-j1", preexec_fn=limit_resources(megabytes), **options)

    def test_an_amalgamated_source_even_on_one_line(self):
        function = "int f() {" + " total += table[index] * 3;" * 30 + ' puts("summed up"); }'
        size = MB if SANITIZED else 50 * MB
        for separator in ["\n", " "]:
            self.write("all.c", (function + separator) * (size // len(function)) + SOURCE)
            out, _ = self.run_capped(400, "search", "gate")
            self.assertIn("in gate()", out)

    def test_a_source_past_the_limit_is_not_read(self):
        self.write("gate.c", SOURCE)
        self.write("huge.c", make_source("lost"))
        os.truncate(self.root / "huge.c", 4096 * MB)
        self.assertIn("larger than 256 MB:\n  huge.c", self.run_capped(100, "index")[0])

    def test_deep_nesting_and_exponential_macros_affect_no_other_message(self):
        macros = "".join(f"#define M{n + 1}(x) M{n}(x); M{n}(x x)\n" for n in range(60))
        use = 'void f() { M60("a b"); }\n'
        self.write("macros.c", "#define M0(x) puts(x)\n" + macros + use + SOURCE)
        for name, opening, closing in [("calls", 'printf("a b",', ")"), ("blocks", "{", "}")]:
            self.write(f"{name}.c", f"void f() {{ {opening * 10**5}{closing * 10**5}; }}\n{SOURCE}")
        self.assertEqual(self.run_capped(200, "search", "gate")[0].count("in gate()"), 3)

    def test_megabyte_log_lines(self):
        self.write("gate.c", SOURCE)
        shapes = ["x", "the gate ", '"a b",', '"', "\\", '\\"a ', "\x1b[", "é😀 "]
        shapes.append("opening the gate ")
        lines = [shape * (MB // len(shape)) for shape in shapes]
        self.write("run.log", "\n".join([*lines, "opening the gate for me"]))
        out, _ = self.run_capped(400, "resolve", "run.log")
        self.assertEqual(out.count("\n"), len(lines) + 1)
        self.assertTrue(out.endswith("for me  <- gate.c:1 in gate()\n"))

    def test_a_log_far_larger_than_memory(self):
        self.write("gate.c", SOURCE)
        count = 2000 if SANITIZED else 200_000
        script = f"yes 'opening the gate for {'x' * 1000}' | head -n {count}"
        with subprocess.Popen(script, shell=True, stdout=subprocess.PIPE) as log:
            out, _ = self.run_capped(60, "resolve", "--summary", stdin=log.stdout)
        self.assertIn(f"{count} lines: {count} exact", out)

    def test_rejects_an_unterminated_overlong_line(self):
        self.write("gate.c", SOURCE)
        with subprocess.Popen("yes | tr -d '\\n'", shell=True, stdout=subprocess.PIPE) as log:
            _, err = self.run_capped(200, "resolve", stdin=log.stdout, status=2)
        self.assertIn("more than 16 MiB, line 1", err)

    def test_reports_out_of_memory(self):
        if SANITIZED:
            self.skipTest("a sanitizer cannot run under the cap")
        self.write("all.c", SOURCE)
        os.truncate(self.root / "all.c", 200 * MB)
        self.assertEqual(self.run_capped(100, "index", status=2)[1], "tracelsp: out of memory\n")
