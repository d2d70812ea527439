"""Resolves the reports that real tools write about a small program that crashes."""

import re
import shutil
import subprocess
import unittest

from tree_case import TreeCase

SOURCES = {
    "main.cpp": """\
#include "store/cache.h"
int main(int, char **argv) {
  store::Cache cache;
  return cache.run(argv[1][0]);
}
""",
    "store/cache.h": """\
namespace store {
struct Cache {
  int run(char mode);
  template <typename Action> int apply(Action action) {
    return action();
  }
};
}
extern "C" int fail_now(char mode);
""",
    "store/cache.cpp": """\
#include "cache.h"
namespace store {
int Cache::run(char mode) {
  return apply([&] { return fail_now(mode); });
}
}
""",
    "abort.c": """\
#include <assert.h>
#include <limits.h>
#include <stdlib.h>
int fail_now(char mode) {
  int *block = malloc(sizeof *block);
  free(block);
  assert(mode != 'a');
  return mode == 'f' ? *block : INT_MAX - 1 + mode;
}
""",
}
# The function of each frame, and the line of its name.
FUNCTIONS = {
    "main.cpp": ("main", 2),
    "store/cache.h": ("store::Cache::apply", 4),
    "store/cache.cpp": ("store::Cache::run", 3),
    "abort.c": ("fail_now", 4),
}
PATHS_BY_NAME = {path.split("/")[-1]: path for path in SOURCES}
INSERTED_LINE_COUNT = 200


def requires(*tools):
    return unittest.skipUnless(all(map(shutil.which, tools)), f"needs {', '.join(tools)}")


@requires("gcc", "g++")
class CrashReports(TreeCase):
    def record(self, flags, mode, runner=()):
        """Builds and runs the program, and returns the lines of its report."""
        for path, text in SOURCES.items():
            self.write(path, text)
        program = str(self.home / "program")
        compile_command = ["gcc", *flags, "-o", program, "main.cpp", "store/cache.cpp", "abort.c"]
        subprocess.run([*compile_command, "-lstdc++"], cwd=self.root, check=True)
        process = subprocess.run(
            [*runner, program, mode],
            cwd=self.home,
            env=self.environment | {"UBSAN_OPTIONS": "print_stacktrace=1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )
        return process.stdout.splitlines()

    def resolve(self, lines):
        log = self.home / "report.log"
        log.write_text("".join(line + "\n" for line in lines))
        return self.run_json("resolve", str(log))

    def check_frames(self, lines, frame_pattern):
        """Checks each frame, before and after lines are inserted at the top of every source."""
        frames = {}
        for index, line in enumerate(lines):
            if re.search(frame_pattern, line):
                reference = re.search(r"(\w+\.(?:c|cpp|h)):(\d+)", line)
                is_ours = reference and reference[1] in PATHS_BY_NAME
                is_ours = is_ours and (reference[1] != "abort.c" or "fail_now" in line)
                frames[index] = (
                    (PATHS_BY_NAME[reference[1]], int(reference[2])) if is_ours else None
                )
        self.assertEqual({frame[0] for frame in frames.values() if frame}, set(SOURCES), lines)

        results = self.resolve(lines)
        for path, text in SOURCES.items():
            self.write(path, "\n" * INSERTED_LINE_COUNT + text)
        shifted_results = self.resolve(lines)
        for index, frame in frames.items():
            with self.subTest(lines[index]):
                if frame is None:
                    self.assertEqual(results[index]["status"], "none")
                    continue
                path, line = frame
                function, name_line = FUNCTIONS[path]
                self.assertEqual(results[index]["status"], "location")
                match = results[index]["matches"][0]
                self.assertEqual(
                    (match["path"], match["line"], match["function"]), (path, line, function)
                )
                # A frame that GCC calls only `operator()` names no function to go by.
                if re.search(r"(in|\d) +operator\(\)", lines[index]):
                    self.assertEqual(shifted_results[index]["status"], "none")
                    continue
                match = shifted_results[index]["matches"][0]
                self.assertEqual(
                    (match["path"], match["line"]), (path, name_line + INSERTED_LINE_COUNT)
                )

    def test_address_sanitizer(self):
        self.check_frames(self.record(["-g", "-fsanitize=address"], "f"), r"^ +#\d+ ")

    def test_undefined_behavior_sanitizer(self):
        lines = self.record(["-g", "-fsanitize=undefined"], "o")
        self.assertIn("runtime error", lines[0])
        match = self.resolve(lines)[0]["matches"][0]
        self.assertEqual((match["path"], match["line"]), ("abort.c", 8))
        self.check_frames(lines, r"^ +#\d+ ")

    @requires("valgrind")
    def test_valgrind(self):
        self.check_frames(self.record(["-gdwarf-4"], "f", ["valgrind", "-q"]), r" (at|by) 0x")

    @requires("gdb")
    def test_gdb(self):
        runner = ["gdb", "-nx", "-batch", "-ex", "run", "-ex", "backtrace", "--args"]
        self.check_frames(self.record(["-g"], "a", runner), r"^#\d+ ")

    @requires("gdb")
    def test_gdb_without_debug_information(self):
        runner = ["gdb", "-nx", "-batch", "-ex", "run", "-ex", "backtrace", "--args"]
        frames = [line for line in self.record([], "a", runner) if line.startswith("#")]
        paths = [match["path"] for result in self.resolve(frames) for match in result["matches"]]
        expected = ["abort.c", "store/cache.cpp", "store/cache.h", "store/cache.cpp", "main.cpp"]
        self.assertEqual(paths, expected, frames)

    def test_failed_assertion(self):
        lines = self.record([], "a")
        match = self.resolve(lines)[0]["matches"][0]
        self.assertEqual((match["path"], match["line"]), ("abort.c", 7))
        self.write("abort.c", "\n" * INSERTED_LINE_COUNT + SOURCES["abort.c"])
        match = self.resolve(lines)[0]["matches"][0]
        self.assertEqual((match["path"], match["function"]), ("abort.c", "fail_now"))
