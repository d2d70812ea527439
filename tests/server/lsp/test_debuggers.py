"""Pastes breakpoint commands into real gdb and lldb, in a pseudo-terminal."""

import os
import pty
import re
import select
import shutil
import subprocess
import termios
from pathlib import Path

from client import TIMEOUT_SECONDS
from fixture import ServerTest

SAMPLE = Path(__file__).parents[3] / "docs/sample"

SHAPES = r"""#include <dlfcn.h>
#include <stdio.h>
#define LIMIT 3
#define LLVM_DEBUG(...) do { int on = 1; if (on) { __VA_ARGS__; } } while (0)
#define SAY(...) do { int on = 1; if (on) fprintf(stderr, __VA_ARGS__); } while (0)
#define TRACE(...) do { if (verbose) fprintf(stderr, __VA_ARGS__); } while (0)
#define REPORT(n) if (n > 0) fprintf(stderr, "the report is due\n")
static bool verbose;
static void check(int round) {
  verbose = round > 0;
  TRACE("tracing is switched on\n");
  REPORT(round);
  fprintf(stderr, round > 0 ? "the queue is full\n" : "the queue has room\n");
  if (round == 0) return; fprintf(stderr, "past the early return\n");
}
static bool isLate(int round) { return round > 1; }
template <typename T> void visit(T) {
  SAY("visiting one more node\n");
}
int main() {
  void *library = dlopen("./plugin.so", RTLD_NOW);
  for (int round = 0; round < 6; ++round) {
    fprintf(stderr, "starting round number %d\n", round);
    if (round % 2) fprintf(stderr, "this round is odd\n");
    if (round > LIMIT) fprintf(stderr, "over the limit in round %d\n", round);
    LLVM_DEBUG({
      if (round % 3 == 2)
        fprintf(stderr, "every third round\n");
    });
    LLVM_DEBUG({
      fprintf(stderr, "dumping the whole state\n");
      if (isLate(round))
        fprintf(stderr, "the round is late\n");
      for (int item = 0; item < 2; ++item)
        fprintf(stderr, "dumped an item\n");
    });
    LLVM_DEBUG(
        fprintf(stderr,
                "a macro of several lines\n"));
    visit(round);
    visit(1.5);
    ((void (*)())dlsym(library, "runPlugin"))();
  }
  check(0);
  check(1);
}
"""
PLUGIN = r"""#include <stdio.h>
void runPlugin(void) {
  fprintf(stderr, "inside the shared library\n");
}
"""


class DebuggerTerminal:
    """An interactive debugger. The debugged program's standard error goes to `output_path`."""

    def __init__(self, debugger, program, arguments):
        self.debugger, self.arguments = debugger, arguments
        self.output_path = program.parent / "stopped.out"
        self.terminal, device = pty.openpty()
        termios.tcsetwinsize(device, (0, 2000))
        command = {
            "gdb": [
                "gdb",
                "-nx",
                "-q",
                "-iex",
                "set debuginfod enabled off",
                "-ex",
                "set confirm off",
            ],
            "lldb": ["lldb-22", "-x", "--no-use-colors", "-O", "settings set auto-confirm true"],
        }[debugger]
        self.process = subprocess.Popen(
            [*command, program],
            cwd=program.parent,
            stdin=device,
            stdout=device,
            stderr=device,
            env={"PATH": os.environ["PATH"], "TERM": "dumb"},
            start_new_session=True,
        )
        os.close(device)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def paste(self, line, pattern):
        """Types `line`, and returns the output up to the first match of `pattern`."""
        os.write(self.terminal, line.encode() + b"\n")
        output = ""
        while not re.search(pattern, output):
            if not select.select([self.terminal], [], [], TIMEOUT_SECONDS)[0]:
                raise TimeoutError(f"no {pattern!r} after {line!r} in {output!r}")
            output += os.read(self.terminal, 4096).decode(errors="replace")
        return output

    def count_lines_at_stop(self, command):
        """Returns the number of lines printed when `command` stops, or None if it never does."""
        self.output_path.write_text("")
        if self.debugger == "gdb":
            launch = f"run {self.arguments} 2>stopped.out"
            stopped, cleanup = r"Breakpoint [\d.]+, ", ["kill", "delete", "print 6 * 1111111"]
        else:
            launch = f"process launch -i /dev/null -o /dev/null -e stopped.out -- {self.arguments}"
            stopped, cleanup = r"stop reason = breakpoint", [
                "process kill",
                "breakpoint delete",
                "script 6 * 1111111",
            ]
        output = self.paste(f"{command}\n{launch}", stopped + r"|exited (normally|with status = 0)")
        count = self.output_path.read_text().count("\n")
        # The product appears once the debugger has run the preceding commands.
        self.paste("\n".join(cleanup), "6666666")
        return count if re.search(stopped, output) else None


class GdbBreakpoints(ServerTest):
    debugger = "gdb"

    def start_debugger(self, program, arguments=""):
        """Records a log of `program`, then starts the server and the debugger."""
        run = subprocess.run(
            [program, *arguments.split()], cwd=self.root, check=True, capture_output=True, text=True
        )
        self.lines = run.stderr.splitlines()
        self.client = self.serve()
        self.session = DebuggerTerminal(self.debugger, program, arguments)
        self.addCleanup(self.session.close)

    def run_to_line(self, line):
        """Returns the response, and the number of lines that were printed at the stop."""
        params = {"lines": self.lines, "line": line, "debugger": self.debugger}
        response = self.client.request("tracelsp/breakpoint", params)
        self.assertNotIn("\n", response["text"])
        return response, self.session.count_lines_at_stop(response["text"])

    def test_each_shape_of_statement(self):
        source = self.write("my src/main #1.cpp", SHAPES)
        plugin = self.write("plugin.c", PLUGIN)
        subprocess.run(["c++", "-g", source, "-o", self.root / "main"], check=True)
        subprocess.run(
            ["cc", "-g", "-shared", "-fPIC", plugin, "-o", self.root / "plugin.so"], check=True
        )
        self.start_debugger(self.root / "main")
        # The text, its occurrence, the lines between the stop and it, and the certainty.
        for text, occurrence, distance, is_certain in [
            ("starting round", 3, 0, True),
            ("is odd", 0, 0, True),
            ("is odd", 2, 0, True),
            ("over the limit", 1, 0, False),
            ("every third", 1, 0, True),
            ("is late", 1, 1, True),
            ("dumped an item", 3, 2, False),
            ("several lines", 2, 0, True),
            ("one more node", 3, 0, True),
            ("shared library", 0, 0, True),
            ("shared library", 4, 0, True),
            ("tracing is switched", 0, 1, False),
            ("report is due", 0, 2, False),
            ("queue is full", 0, 3, False),
            ("early return", 0, 3, False),
        ]:
            with self.subTest(text=text, occurrence=occurrence):
                line = [index for index, each in enumerate(self.lines) if text in each][occurrence]
                response, printed_count = self.run_to_line(line)
                self.assertEqual(
                    (printed_count, response["certain"]),
                    (line - distance, is_certain),
                    response["text"],
                )
                self.assertIn("optimized" if is_certain else "earlier", response["note"])

    def test_each_line_of_the_sample(self):
        shutil.copytree(SAMPLE, self.root, dirs_exist_ok=True)
        build = ["make", "-Bs", "CFLAGS=-g", "CXXFLAGS=-g -std=c++17", "sample"]
        subprocess.run(build, cwd=self.root, check=True)
        self.start_debugger(self.root / "sample", "-v -debug-only=regalloc")
        for line, text in enumerate(self.lines):
            with self.subTest(text):
                response, printed_count = self.run_to_line(line)
                self.assertEqual(printed_count, line, response["text"])


class LldbBreakpoints(GdbBreakpoints):
    debugger = "lldb"
