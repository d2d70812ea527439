"""Results stay correct after SIGKILL, a full disk, a closed pipe and concurrent processes."""

import random
import resource
import time

from tree_case import TreeCase, make_source

FILES = 100
MESSAGES_IN_FILE = 100


class Faults(TreeCase):
    def setUp(self):
        super().setUp()
        for number in range(FILES):
            self.edit(number, "first")

    def edit(self, number, word):
        self.write(f"d{number % 7}/{number}.c", make_source(f"{word} {number}") * MESSAGES_IN_FILE)

    def assert_cache_is_consistent(self):
        self.assertEqual(self.run_tool("list"), self.run_tool("list", "--no-cache"))

    def test_a_closed_pipe_is_no_error(self):
        with self.start("list") as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), ("", 0))

    def test_a_full_disk_for_the_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            _, err = self.run_tool("search", "first", stdout=full, status=2)
        self.assertEqual(err, "tracelsp: cannot write the output: No space left on device\n")

    def test_a_full_disk_for_the_cache_loses_nothing(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        for word in ["cold", "warm"]:
            self.edit(0, word)
            out, err = self.run_tool("search", word, preexec_fn=limit_file_size)
            self.assertEqual((out.count("\n"), err), (MESSAGES_IN_FILE, ""))
            self.assertIn("was not written", self.run_tool("index", preexec_fn=limit_file_size)[1])
            self.assertEqual(list(self.cache.rglob("draft")), [])
            self.assert_cache_is_consistent()

    def test_works_without_a_cache_directory(self):
        self.cache.touch()
        self.assert_cache_is_consistent()

    def test_the_cache_is_never_in_the_tree(self):
        before = sorted(self.root.rglob("*"))
        self.run_tool("index", "--no-cache")
        self.assertFalse(self.cache.exists())
        for value in ["", "relative"]:
            self.environment["XDG_CACHE_HOME"] = value
            [summary] = self.run_json("index")
            self.assertTrue(summary["cache"].startswith(f"{self.home}/.cache/tracelsp/"))
        self.assertEqual(sorted(self.root.rglob("*")), before)

    def test_a_kill_at_any_moment(self):
        rng = random.Random(3)
        started = time.monotonic()
        self.run_tool("index")
        duration = time.monotonic() - started
        for round_number in range(15):
            for number in rng.sample(range(FILES), rng.choice([1, FILES])):
                self.edit(number, f"round{round_number}")
            with self.start("index") as process:
                time.sleep(duration * rng.random())
                process.kill()
            self.assert_cache_is_consistent()

    def test_several_processes_on_one_tree(self):
        for number in range(5):
            self.edit(number, "second")
            processes = [self.start("search", "second", "--limit", "0") for _ in range(4)]
            for process in processes:
                out, err = process.communicate()
                self.assertEqual((out.count("\n"), err), ((number + 1) * MESSAGES_IN_FILE, ""))
        self.assert_cache_is_consistent()
