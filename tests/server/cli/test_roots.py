"""Several `--root` options, ranked as one tree."""

from tree_case import TreeCase, make_source


class SeveralRoots(TreeCase):
    def setUp(self):
        super().setUp()
        self.write("a/src/main.c", make_source("access denied for the old reason"))
        self.write("a/lib/util.c", make_source("closing the gate"))
        self.write("b/src/main.c", make_source("access denied") + make_source("closing the gate"))
        self.write("b/lib/util.c", make_source("rotating the journal"))
        self.roots = ["--root", "a", "--root", "b"]

    def get_locations(self, *arguments):
        return [row.split(":")[0] for row in self.run_tool(*arguments)[0].splitlines()]

    def test_search_ranks_across_roots(self):
        self.write("a/src/main.c", make_source("denied access"))
        locations = self.get_locations("search", "access denied", *self.roots)
        self.assertEqual(locations, ["b/src/main.c", "a/src/main.c"])

    def test_resolve_names_the_root(self):
        self.write("run.log", "rotating the journal\n" + "\n" * 600 + "closing the gate\n")
        first, *_, last = self.run_json("resolve", "run.log", *self.roots)
        [match] = first["matches"]
        self.assertEqual((match["root"], match["path"]), (str(self.root / "b"), "lib/util.c"))
        [match] = last["matches"]
        roots = {message["root"] for message in [match, *match["alternatives"]]}
        self.assertEqual(roots, {str(self.root / name) for name in "ab"})

    def test_one_root_is_not_named(self):
        self.assertNotIn("root", self.run_json("list", "--root", "a", "--root", "a/")[0])

    def test_a_path_applies_to_its_own_root(self):
        locations = self.get_locations("list", "a/src", "b/lib", *self.roots)
        self.assertEqual(locations, ["a/src/main.c", "b/lib/util.c"])
        locations = self.get_locations("search", "denied", "b/src", *self.roots)
        self.assertEqual(locations, ["b/src/main.c"])

    def test_a_nested_root_is_listed_once(self):
        locations = self.get_locations("list", "--root", "a", "--root", "a/lib")
        self.assertEqual(locations, ["a/src/main.c", "a/lib/util.c"])

    def test_index_reports_each_root(self):
        roots = [summary["root"] for summary in self.run_json("index", *self.roots)]
        self.assertEqual(roots, [str(self.root / name) for name in "ab"])
