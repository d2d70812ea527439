"""Drives `tracelsp resolve` as a filter."""

import bz2
import gzip
import json
import lzma
import os
import select
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = r"""void evict(void) {
  fprintf(stderr, "evicting %s after %d misses\n", name, misses);
  fprintf(stderr, "joined the parts %s%s\n", left, right);
}
void load(void) { fprintf(stderr, "request timed out badly\n"); }
void store(void) { fprintf(stderr, "request timed out badly\n"); }
"""
EVICTING = b"09:26:53 evicting libc.so after 4 misses"
LOG = EVICTING + b"\nsomething else\n" + EVICTING + b"\nrequest timed out badly\n"


class ResolveTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "cache.c").write_text(SOURCE)
        self.command = [os.environ["TRACELSP"], "resolve", "--no-cache", "--root", self.root]

    def run_on(self, log, *options):
        return subprocess.run(
            [*self.command, *options], input=log, cwd=self.root, capture_output=True, check=False
        )

    def resolve_lines(self, log, *options):
        done = self.run_on(log, *options)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout.decode().splitlines()

    def get_error(self, log, *options):
        done = self.run_on(log, *options)
        self.assertEqual(done.returncode, 2)
        return done.stderr.decode()

    def test_text_keeps_each_line(self):
        self.assertEqual(
            self.resolve_lines(LOG)[1:],
            [
                "something else",
                "09:26:53 evicting libc.so after 4 misses  <- cache.c:2 in evict()",
                "request timed out badly  <- cache.c:5 in load() (ambiguous: or cache.c:6)",
            ],
        )

    def test_values(self):
        lines = self.resolve_lines(EVICTING + b"\njoined the parts ab", "--values")
        self.assertEqual(lines[1:3], ["    name = libc.so", "    misses = 4"])
        self.assertEqual(lines[4:], ["    {left}{right} = ab  (uncertain)"])

    def test_json_has_an_object_for_every_line(self):
        answers = [json.loads(line) for line in self.resolve_lines(LOG + b"\n", "--format", "json")]
        self.assertEqual(
            [(answer["logLine"], answer["status"]) for answer in answers],
            [(1, "exact"), (2, "none"), (3, "exact"), (4, "ambiguous"), (5, "none")],
        )
        self.assertEqual(answers[0]["matches"][0]["values"][0]["value"], "libc.so")

    def test_quickfix(self):
        self.assertEqual(
            self.resolve_lines(LOG, "--format", "quickfix")[1:],
            [
                "cache.c:2:3: [3] 09:26:53 evicting libc.so after 4 misses",
                "cache.c:5:19: [4] request timed out badly  (ambiguous)",
            ],
        )

    def test_summary(self):
        self.assertEqual(
            self.resolve_lines(LOG, "--summary"),
            [
                r"2  cache.c:2 in evict(): evicting {name} after {misses} misses\n"
                "  [print, lines 1-3]",
                r"1  cache.c:5 in load(): request timed out badly\n  (1 unsure)"
                "  [print, line 4]",
                "1  unresolved: something else",
                "4 lines: 2 exact, 1 ambiguous, 1 none",
            ],
        )
        first = json.loads(self.resolve_lines(LOG, "--summary", "--format", "json")[0])
        self.assertEqual((first["line"], first["count"], first["unsure"]), (2, 2, 0))

    def test_status_is_1_if_nothing_resolves(self):
        self.assertEqual(self.run_on(b"something else\n").returncode, 1)
        self.assertEqual(self.run_on(b"").returncode, 1)
        self.assertEqual(self.run_on(gzip.compress(b"")).returncode, 1)

    def test_bom_crlf_and_color_codes_change_nothing(self):
        for log in (
            b"\xef\xbb\xbf" + LOG,
            LOG.replace(b"\n", b"\r\n"),
            LOG.rstrip(),
            LOG.replace(b"evicting", b"\x1b[1;31mevicting\x1b[0m"),
        ):
            self.assertEqual(
                self.resolve_lines(log, "--values"), self.resolve_lines(LOG, "--values")
            )

    def test_control_characters_are_escaped(self):
        log = b"\x1b]0;title\x07evicting a\x08\x9b\xff after 1 misses"
        self.assertEqual(
            self.resolve_lines(log, "--values")[:2],
            [
                r"evicting a\x08\x9b\xff after 1 misses  <- cache.c:2 in evict()",
                r"    name = a\x08\x9b\xff",
            ],
        )

    def test_compression_and_encoding_change_nothing(self):
        def compress_with(program):
            return lambda data: subprocess.check_output([program, "-c"], input=data)

        text = LOG + b"".join(b"padding %d\n" % (number**7) for number in range(20000)) + LOG
        expected = self.resolve_lines(text, "--summary")
        converters = {
            "gzip": gzip.compress,
            "concatenated gzip": lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:]),
            "bzip2": bz2.compress,
            "xz": lzma.compress,
            "zstd": compress_with("zstd"),
            "lz4": compress_with("lz4"),
            "UTF-16": lambda data: data.decode().encode("utf-16"),
            "compressed UTF-16": lambda data: gzip.compress(data.decode().encode("utf-16")),
            "CR": lambda data: data.replace(b"\n", b"\r"),
            "copytruncate": lambda data: bytes(17 << 20) + data,
        }
        for name, convert in converters.items():
            with self.subTest(name):
                self.assertEqual(self.resolve_lines(convert(text), "--summary"), expected)

    def test_a_truncated_archive_is_an_error(self):
        for compressor in (gzip, bz2, lzma):
            self.assertIn("cannot decompress", self.get_error(compressor.compress(LOG * 99)[:-20]))

    def test_several_logs(self):
        (self.root / "a.log").write_bytes(EVICTING)
        (self.root / "b.log.gz").write_bytes(gzip.compress(LOG))
        logs = ["a.log", "b.log.gz"]
        rows = [json.loads(row) for row in self.resolve_lines(b"", *logs, "--format", "json")]
        positions = [(row["logPath"], row["logLine"]) for row in rows[:3]]
        self.assertEqual(positions, [("a.log", 1), ("b.log.gz", 1), ("b.log.gz", 2)])
        self.assertEqual(self.resolve_lines(b"", *logs)[2], "b.log.gz:something else")
        self.assertIn("[a.log:1]", self.resolve_lines(b"", *logs, "--format", "quickfix")[0])
        self.assertRegex(self.resolve_lines(b"", *logs, "--summary")[0], "^3  cache.c:2")

    def test_an_unreadable_log_does_not_hide_the_others(self):
        done = self.run_on(LOG, "absent.log", "-", "--summary")
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"absent.log", done.stderr)
        self.assertIn(b"4 lines", done.stdout)

    def test_json_has_the_text_without_color_codes(self):
        [row] = self.resolve_lines(b"\x1b[1m" + EVICTING + b"\x1b[0m\r\n", "--format", "json")
        self.assertEqual(json.loads(row)["text"], EVICTING.decode())
        self.assertNotIn("logPath", json.loads(row))

    def test_an_interrupt_prints_the_summary_so_far(self):
        with subprocess.Popen(
            [*self.command, "--summary"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.root,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            # This exceeds the pipe's capacity, so it returns only once the log is being read.
            process.stdin.write(LOG + (b"." * 999 + b"\n") * 2000)
            process.stdin.flush()
            process.send_signal(signal.SIGINT)
            self.assertIn(b"2  cache.c:2 in evict()", process.stdout.read())
            self.assertEqual(process.wait(), -signal.SIGINT)

    def test_unreadable_logs_name_the_cause(self):
        for encoding in ("utf-32", "utf-16-le", "utf-16-be"):
            self.assertIn("iconv -f UTF-", self.get_error(LOG.decode().encode(encoding)))
        self.assertIn("cannot open 'absent.log'", self.get_error(b"", "absent.log"))
        self.assertIn("Is a directory", self.get_error(b"", "."))

    def test_an_overlong_line_is_refused_after_those_before_it(self):
        done = self.run_on(LOG + b"x" * (17 << 20))
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"more than 16 MiB, line 5", done.stderr)
        self.assertEqual(done.stdout, self.run_on(LOG).stdout)

    def test_a_line_is_answered_while_the_program_still_runs(self):
        with subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self.root, bufsize=0
        ) as process:
            for _ in range(2):
                process.stdin.write(EVICTING + b"\n")
                self.assertIn(b"<- cache.c:2", process.stdout.readline())

    def test_slow_input_does_not_delay_earlier_lines(self):
        with subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self.root, bufsize=0
        ) as process:
            process.stdin.write(b"started\n")
            process.stdout.readline()
            process.stdin.write(b"burst\n" * 40 + EVICTING + b"\n")
            # The input never pauses for the timeout, and never supplies the full context.
            shown = b""
            for _ in range(30):
                process.stdin.write(b"drop\n")
                time.sleep(0.06)
                if select.select([process.stdout], [], [], 0)[0]:
                    shown += process.stdout.read(4096)
                if b"<- cache.c:2" in shown:
                    break
            self.assertIn(b"<- cache.c:2", shown)

    def test_a_long_log_is_the_same_on_any_number_of_threads(self):
        (self.root / "long.log").write_bytes(LOG * 20000)
        expected = self.resolve_lines(LOG) * 20000
        for threads in ("1", "3"):
            self.assertTrue(self.resolve_lines(b"", "long.log", "-j", threads) == expected)
