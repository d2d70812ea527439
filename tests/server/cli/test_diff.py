"""`tracelsp diff` compares two runs by statement."""

import random
import re

from tree_case import TreeCase

SOURCE = r"""void serve(struct job *job) {
  log_info("accepted a request for %s", job->key);
  if (cached(job))
    log_info("found %s in the cache", job->key);
  else
    log_info("must load %s from the disk", job->key);
  log_info("finished the request with %d rows", job->rows);
}
void start(void) {
  log_info("worker %d has the buffer %p since %s after %d ms", getpid(), buffer, text, delay);
}
void stop(void) { log_info("the server is shutting down"); }
void retry(void) { log_warn("the operation will be attempted again"); }
void repeat(void) { log_warn("the operation will be attempted again"); }
void connect(void) { log_info("the peer is called %s", peer); }
void read_file(void) { log_error("there is no memory left for it"); }
void write_file(void) { log_error("there is no memory left for it"); }
void lock(struct job *job) {
  log_info("about to lock the table %s", job->table);
  if (is_free(job))
    log_info("the lock was granted at once");
  else
    log_info("the lock is held by another session");
  log_info("leaving the lock manager");
}
"""
RETRY = "the operation will be attempted again"
NO_MEMORY = "there is no memory left for it"
STOP = "the server is shutting down"


def make_request(key, is_cached=True, rows=1):
    branch = f"found {key} in the cache" if is_cached else f"must load {key} from the disk"
    return [f"accepted a request for {key}", branch, f"finished the request with {rows} rows"]


def make_lock(table, is_free):
    branch = "was granted at once" if is_free else "is held by another session"
    return [f"about to lock the table {table}", f"the lock {branch}", "leaving the lock manager"]


def interleave(threads, seed, has_ids):
    generator = random.Random(seed)
    ids = generator.sample(range(100, 9999), len(threads))
    order = [index for index, lines in enumerate(threads) for _ in lines]
    generator.shuffle(order)
    iterators = [iter(lines) for lines in threads]
    return [(f"app[{ids[i]}]: " if has_ids else "") + next(iterators[i]) for i in order]


class Diff(TreeCase):
    def setUp(self):
        super().setUp()
        self.write("server.c", SOURCE)

    def compare(self, first, second, status=1):
        self.write("a.log", "".join(f"10:00:0{n % 7} {line}\n" for n, line in enumerate(first)))
        self.write("b.log", "".join(f"11:30:0{n % 5} {line}\n" for n, line in enumerate(second)))
        return self.run_json("diff", "a.log", "b.log", status=status)

    def get_positions(self, rows):
        return [
            (row["kind"], row["line"], row.get("firstLogLine"), row.get("secondLogLine"))
            for row in rows
        ]

    def test_reports_each_kind_in_order(self):
        first = make_request("a") + make_request("b", rows=2) + [STOP]
        second = make_request("a") + make_request("b", is_cached=False, rows=9)
        rows = self.compare(first, second)
        self.assertEqual(
            self.get_positions(rows),
            [
                ("divergence", 6, 5, 5),
                ("onlyInFirst", 12, 7, None),
                ("onlyInSecond", 6, None, 5),
                ("count", 4, 2, 2),
                ("values", 7, 6, 6),
            ],
        )
        self.assertEqual((rows[0]["first"]["line"], rows[0]["when"]), (4, ["!cached(job)"]))
        self.assertEqual(rows[4]["values"], [{"expr": "job->rows", "first": "2", "second": "9"}])

    def test_an_omitted_statement_is_the_divergence(self):
        rows = self.compare([STOP, *make_request("a")], make_request("a"))
        self.assertEqual(self.get_positions(rows)[0], ("divergence", 12, 1, 1))

    def test_a_run_that_ends_early_diverges_at_its_end(self):
        rows = self.compare(make_request("a") * 2, make_request("a"))
        self.assertEqual(self.get_positions(rows)[0], ("divergence", 2, 4, None))

    def test_swapped_branches_diverge_although_the_counts_are_equal(self):
        first = make_request("a") + make_request("b", is_cached=False)
        second = make_request("a", is_cached=False) + make_request("b")
        self.assertEqual(
            self.get_positions(self.compare(first, second))[0], ("divergence", 6, 2, 2)
        )

    def test_swapped_branches_without_values_follow_the_value_before_them(self):
        first = make_lock("a", True) + make_lock("b", False)
        swapped = make_lock("a", False) + make_lock("b", True)
        self.assertEqual(
            self.get_positions(self.compare(first, swapped)), [("divergence", 23, 2, 2)]
        )
        reordered = make_lock("b", False) + make_lock("a", True)
        self.assertEqual(self.compare(first, reordered, status=0), [])
        rows = self.compare(first + make_lock("c", True), reordered + make_lock("c", False))
        self.assertEqual(self.get_positions(rows)[0], ("divergence", 23, 8, 8))

    def test_interleaved_branches_without_values_are_no_difference(self):
        threads = [make_lock("a", True) + make_lock("c", False), make_lock("b", False)]
        for seed in range(20):
            with self.subTest(seed=seed):
                logs = [interleave(threads, each, has_ids=False) for each in (seed, seed + 100)]
                self.assertEqual(self.compare(*logs, status=0), [])

    def test_stack_frames_are_compared(self):
        def make_crash(address, line):
            return [STOP, f"    #0 {address} in serve /build/server.c:{line}:3"]

        crash = make_crash("0x55d4c1", 3)
        self.assertEqual(self.compare(crash, make_crash("0x7fa0b2", 3), status=0), [])
        self.assertEqual(
            self.get_positions(self.compare([STOP], crash)),
            [("divergence", 3, None, 2), ("onlyInSecond", 3, None, 2)],
        )
        text = self.run_tool("diff", "a.log", "b.log", status=1)[0]
        self.assertIn("b.log:2  server.c:3 in serve()\n", text)
        rows = self.compare(crash, make_crash("0x55d4c1", 7))
        self.assertEqual(self.get_positions(rows)[0], ("divergence", 7, 2, 2))

    def test_volatile_values_are_no_difference(self):
        first = ["worker 71 has the buffer 0x10 since 2027-01-02 10:00:01.5 after 3 ms"]
        second = ["worker 802 has the buffer 0x2f0 since 2027-03-04 11:22:33.25 after 14 ms"]
        for first_peer, second_peer in [
            ("10.0.0.1:40001", "10.0.0.1:51234"),
            ("0x7ffc12345678", "0x55d0aa10bb20"),
            ("2027-01-02T10:00:01.5Z", "2027-03-04T11:22:33.25Z"),
            ("123e4567-e89b-12d3-a456-426614174000", "00000000-abcd-4bcd-8bcd-0123456789ab"),
            ("/tmp/run-AbCdEf/socket", "/tmp/run-xYz123/socket"),
            ("slow (0.25 ms)", "slow (12.5 ms)"),
        ]:
            first.append(f"the peer is called {first_peer}")
            second.append(f"the peer is called {second_peer}")
        self.assertEqual(self.compare(first, second, status=0), [])

    def test_stable_values_are_a_difference(self):
        for first, second in [
            ("10.0.0.1:80", "10.0.0.1:443"),
            ("v1.2", "v1.3"),
            ("0x10", "0x20"),
            ("1073741824", "17179869184"),
            ("0000000a", "8000000f"),
            ("/tmp/x/a", "/tmp/x/b"),
        ]:
            with self.subTest(first):
                rows = self.compare(
                    [f"the peer is called {first}"], [f"the peer is called {second}"]
                )
                self.assertEqual(self.get_positions(rows), [("values", 15, 1, 1)])

    def test_an_expression_is_compared_according_to_its_name_and_its_text(self):
        cases = [
            ("found the adapter %04x", "vendor_id", "8086", "10de", 1),
            ("found the adapter %04x", "request_id", "8086", "10de", 0),
            ("running under user id %d", "owner", "0", "1000", 1),
            ("running under session id %d", "owner", "0", "1000", 0),
            ("sleeping for %d seconds", "pause", "5", "30", 1),
            ("will be retrying in %d ms", "pause", "5", "30", 1),
            ("the download finished in %d seconds", "pause", "5", "30", 0),
            ("the slowest query needed %d ms", "max_elapsed", "5", "30", 0),
            ("the device reported %08x", "flags", "deadbeef", "1234abcd", 1),
            ("the disk can store %llu", "capacity", "1500000000", "1600000000", 1),
            ("the first byte came at %llu", "start", "1500000000", "1600000000", 0),
        ]
        for text, expression, first, second, status in cases:
            with self.subTest(text=text, expression=expression):
                self.write("value.c", f'void f() {{ log_info("{text}", {expression}); }}')
                logs = [[re.sub(r"%\w+", value, text)] for value in (first, second)]
                self.assertEqual(len(self.compare(*logs, status=status)), status)

    def test_an_unsure_match_is_no_difference_but_is_mentioned(self):
        second = ["the server is shutting itself down", "Zzz qq", STOP]
        self.assertEqual(self.compare([STOP], second, status=0), [])
        self.assertIn("2 of 3 in b.log", self.run_tool("diff", "a.log", "b.log")[1])

    def test_ambiguous_lines_differ_if_no_choice_of_statements_makes_them_equal(self):
        self.assertEqual(self.compare([RETRY, NO_MEMORY], [NO_MEMORY, RETRY], status=0), [])
        rows = self.compare([RETRY, STOP], [NO_MEMORY, STOP])
        self.assertEqual(
            [row["kind"] for row in rows], ["divergence", "onlyInFirst", "onlyInSecond"]
        )
        self.assertEqual(
            [rows[0][side]["label"] for side in ("first", "second")], [RETRY, NO_MEMORY]
        )
        self.assertTrue(rows[1]["ambiguous"])
        divergence, count = self.compare([RETRY, STOP], [RETRY, RETRY, STOP])
        self.assertEqual(divergence["secondLogLine"], 2)
        self.assertEqual(
            (count["kind"], count["firstCount"], count["secondCount"]), ("count", 1, 2)
        )

    def test_an_ambiguous_line_is_no_difference_if_an_unresolved_one_has_its_words(self):
        unresolved = "again, Zzz attempted qq be xx will yy operation ww the"
        self.assertEqual(self.compare([unresolved, STOP], [RETRY, STOP], status=0), [])
        self.assertIn("1 of 2 in a.log", self.run_tool("diff", "a.log", "b.log")[1])
        self.compare(["Zzz qq", STOP], [RETRY, STOP], status=1)

    def test_an_ambiguous_line_before_a_divergence_is_its_position(self):
        first = make_request("a")
        row = self.compare(first, [first[0], "the operation will be attempted again", STOP])[0]
        self.assertEqual(self.get_positions([row]), [("divergence", 4, 2, 2)])
        self.assertTrue(row["second"]["ambiguous"])

    def test_interleaving_is_no_difference_and_hides_no_divergence(self):
        def make_threads(missing_key):
            keys = [[f"{name}{n}" for n in range(4)] for name in "xyz"]
            return [
                [line for key in row for line in make_request(key, key != missing_key)]
                for row in keys
            ]

        for seed in range(4):
            for has_ids in (True, False):
                with self.subTest(seed=seed, has_ids=has_ids):
                    first = interleave(make_threads(None), seed, has_ids)
                    equal = interleave(make_threads(None), seed + 100, has_ids)
                    self.assertEqual(self.compare(first, equal, status=0), [])
                    second = interleave(make_threads("y2"), seed + 100, has_ids)
                    row = self.compare(first, second)[0]
                    lines = [first[row["firstLogLine"] - 1], second[row["secondLogLine"] - 1]]
                    self.assertTrue(
                        (all if has_ids else any)("y2" in line for line in lines), lines
                    )

    def test_requests_that_swap_workers_are_no_divergence(self):
        def make_log(workers, is_cached):
            requests = [make_request("a"), make_request("b", is_cached)]
            return [
                f"app[{w}]: {line}" for lines in zip(*requests) for w, line in zip(workers, lines)
            ]

        first = make_log((1, 2), True) + ["app[1]: " + STOP]
        row = self.compare(first, make_log((2, 1), False))[0]
        self.assertEqual(self.get_positions([row]), [("divergence", 6, 4, 4)])

    def test_the_result_does_not_depend_on_chunks(self):
        first = [line for n in range(2000) for line in make_request(f"k{n}")]
        second = first[:5700] + make_request("k1900", is_cached=False, rows=5) + first[5703:]
        rows = self.compare(first, second)
        self.assertEqual(self.get_positions(rows)[0], ("divergence", 6, 5702, 5702))
        self.assertEqual(self.run_json("diff", "-j1", "a.log", "b.log", status=1), rows)

    def test_errors(self):
        self.compare(["Zzz"], ["qq"], status=2)
        self.assertEqual(self.compare([], [], status=0), [])
        self.assertIn("absent.log", self.run_tool("diff", "a.log", "absent.log", status=2)[1])
        self.run_tool("diff", "a.log", status=2)
        self.run_tool("diff", "-", "-", status=2)
