"""Workspace folders, odd paths, changes on disk and the configuration."""

import json
import shutil
import time

from client import make_range, position_params, wait_until
from fixture import ServerTest, get_hover_text, make_source, search_messages, search_uris

SOURCE = make_source("opening the gate for visitors")
# A new server rescans after it adds its watches, and would then detect a change without them.
INITIAL_RESCAN_SECONDS = 1.5


def make_workspace_folders(*paths):
    return [{"uri": path.as_uri(), "name": path.name} for path in paths]


def change_workspace_folders(client, added=(), removed=()):
    event = {"added": make_workspace_folders(*added), "removed": make_workspace_folders(*removed)}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})


class WorkspaceFolders(ServerTest):
    def test_no_root(self):
        client = self.serve(root=None)
        for uri in ("untitled:Untitled-1", "file://", (self.root / "vector").as_uri()):
            client.open(uri, SOURCE)
            self.assertIn("opening the gate", get_hover_text(client, position_params(uri, 1, 26)))
            self.assertEqual(search_uris(client, "gate"), [uri])
            client.close(uri)

    def test_adds_and_removes_roots(self):
        first, second = self.write("a/x.cpp", SOURCE), self.write("b/x.cpp", SOURCE)
        client = self.serve(workspaceFolders=make_workspace_folders(first.parent))
        self.assertEqual(search_uris(client, "gate"), [first.as_uri()])
        change_workspace_folders(client, added=[second.parent])
        self.assertEqual(search_uris(client, "gate"), [first.as_uri(), second.as_uri()])
        [line] = client.request("tracelsp/resolve", {"lines": ["opening the gate for visitors"]})
        self.assertEqual(line["status"], "ambiguous")
        self.assertEqual(line["matches"][0]["alternatives"][0]["location"]["uri"], second.as_uri())
        change_workspace_folders(client, removed=[first.parent])
        self.assertEqual(search_uris(client, "gate"), [second.as_uri()])

    def test_roots_are_ranked_as_one_tree(self):
        first = self.write("a/x.cpp", make_source("visitors for the gate"))
        second = self.write("b/x.cpp", SOURCE)
        client = self.serve(workspaceFolders=make_workspace_folders(first.parent, second.parent))
        roots = [message["root"] for message in search_messages(client, "gate for visitors")]
        self.assertEqual(roots, [str(second.parent), str(first.parent)])

    def test_a_copy_outside_the_roots_causes_no_ambiguity(self):
        client = self.serve({"x.cpp": SOURCE})
        client.open("git:/x.cpp", SOURCE + make_source("locking the cellar door", "lock"))
        lines = ["opening the gate for visitors", "locking the cellar door"]
        found = client.request("tracelsp/resolve", {"lines": lines})
        self.assertEqual(
            [(line["status"], line["matches"][0]["path"]) for line in found],
            [("exact", "x.cpp"), ("exact", "git:/x.cpp")],
        )

    def test_300_roots_under_a_descriptor_limit(self):
        paths = [self.write(f"{number}/x.cpp", SOURCE) for number in range(300)]
        command = ["sh", "-c", 'ulimit -n 256 && exec "$TRACELSP" serve']
        roots = make_workspace_folders(*(path.parent for path in paths))
        client = self.serve(command=command, workspaceFolders=roots)

        def count_messages():
            return len(client.request("tracelsp/search", {"query": "gate", "limit": 0})["messages"])

        self.assertEqual(count_messages(), 300)
        paths[-1].unlink()
        wait_until(count_messages, 299)

    def test_an_overlay_moves_between_roots(self):
        path = self.write("x.cpp", SOURCE)
        client = self.serve(root=None)
        client.open(path, make_source("closing the gate"))
        for change, expected in [("added", "x.cpp"), ("removed", str(path))]:
            change_workspace_folders(client, **{change: [self.root]})
            [found] = search_messages(client, "gate")
            self.assertEqual((found["label"], found["path"]), ("closing the gate\\n", expected))

    def test_nested_and_repeated_roots_are_indexed_once(self):
        path = self.write("inner/x.cpp", SOURCE)
        (self.temp_directory / "link").symlink_to(self.root)
        roots = make_workspace_folders(
            path.parent, self.root, self.root, self.temp_directory / "link"
        )
        client = self.serve(workspaceFolders=roots)
        self.assertEqual(search_uris(client, "gate"), [path.as_uri()])
        change_workspace_folders(client, removed=[self.root, self.temp_directory / "link"])
        self.assertEqual([found["path"] for found in search_messages(client, "gate")], ["x.cpp"])

    def test_a_missing_root(self):
        self.assertEqual(search_messages(self.serve(root=self.temp_directory / "gone"), "gate"), [])

    def test_a_root_behind_a_symlink(self):
        real = self.write("x.cpp", SOURCE)
        link = self.temp_directory / "link"
        link.symlink_to(self.root)
        client = self.serve(root=link)
        self.assertEqual(search_uris(client, "gate"), [(link / "x.cpp").as_uri()])
        for path in (real, link / "x.cpp"):
            uri = client.open(path, make_source("closing the gate"))
            self.assertEqual(search_uris(client, "gate"), [uri])
        client.close(uri)
        self.assertEqual(search_uris(client, "closing"), [real.as_uri()])

    def test_a_retargeted_root_symlink(self):
        self.write("old/x.cpp", SOURCE)
        self.write("new/y.cpp", SOURCE)
        link = self.temp_directory / "current"
        link.symlink_to(self.root / "old")
        client = self.serve(root=link)
        unsaved = client.open(link / "z.cpp", SOURCE)
        link.unlink()
        link.symlink_to(self.root / "new")
        wait_until(lambda: search_uris(client, "gate"), [(link / "y.cpp").as_uri(), unsaved])

    def test_a_header_with_no_extension_hides_no_other_file(self):
        client = self.serve({"vector": SOURCE, "vector.cpp": SOURCE})
        uri = client.open(self.root / "vector")
        paths = [each["path"] for each in search_messages(client, "gate")]
        self.assertEqual(paths, ["vector", "vector.cpp"])
        client.close(uri)
        self.assertEqual([each["path"] for each in search_messages(client, "gate")], ["vector.cpp"])

    def test_special_characters_in_uris(self):
        path = self.write("sp ace%20+é#/[1]@,.cpp", SOURCE)
        client = self.serve(root=path.parent)
        self.assertEqual(search_uris(client, "gate"), [path.as_uri()])
        encoded_uri = f"{self.root.as_uri()}/sp%20ace%2520+%c3%a9%23/%5b1%5d@,.cpp"
        client.open(encoded_uri, SOURCE)
        client.edit(path.as_uri(), (1, 24), (1, 31), "closing")
        self.assertEqual(
            (search_uris(client, "closing"), search_uris(client, "opening")), ([encoded_uri], [])
        )


class DiskChanges(ServerTest):
    def test_detects_changes_without_a_notification(self):
        client = self.serve()
        path = self.write("new/x.cpp", SOURCE)
        wait_until(lambda: search_uris(client, "gate"), [path.as_uri()])
        shutil.rmtree(path.parent)
        changes = [{"uri": path.parent.as_uri(), "type": 3}, {"uri": "untitled:1", "type": 1}]
        client.notify("workspace/didChangeWatchedFiles", {"changes": changes})
        wait_until(lambda: search_uris(client, "gate"), [])

    def test_follows_a_root_whose_parent_is_replaced(self):
        self.write("p/src/old.cpp", SOURCE)
        client = self.serve(root=self.root / "p/src")
        time.sleep(INITIAL_RESCAN_SECONDS)
        (self.root / "p").rename(self.root / "p.old")
        path = self.write("p/src/new.cpp", SOURCE)
        wait_until(lambda: search_uris(client, "gate"), [path.as_uri()])

    def test_follows_an_exclude_file_whose_directory_is_created_later(self):
        client = self.serve({".git/HEAD": "ref: refs/heads/main\n", "a.cpp": SOURCE})
        time.sleep(INITIAL_RESCAN_SECONDS)
        self.write(".git/info/exclude", "a.cpp")
        wait_until(lambda: search_uris(client, "gate"), [])

    def test_config_errors_are_diagnostics(self):
        config = self.write(
            ".tracelsp.json", json.dumps({"exclude": ["b.cpp"], "rules": 7}, indent=1)
        )
        client = self.serve({"a.cpp": SOURCE, "b.cpp": SOURCE})
        published = client.wait_for("textDocument/publishDiagnostics")
        [problem] = published["diagnostics"]
        self.assertEqual(
            (published["uri"], problem["range"]["start"]["line"]), (config.as_uri(), 4)
        )
        self.assertRegex(problem["message"], "^rules: ")
        self.assertEqual(len(search_messages(client, "gate")), 1)
        config.unlink()
        self.assertEqual(client.wait_for("textDocument/publishDiagnostics")["diagnostics"], [])
        wait_until(lambda: len(search_messages(client, "gate")), 2)

    def test_config_errors_follow_the_open_document_and_mark_their_field(self):
        def wait_for_ranges():
            published = client.wait_for("textDocument/publishDiagnostics")["diagnostics"]
            return [diagnostic["range"] for diagnostic in published]

        config = self.write(".tracelsp.json", '{"exclude": ["é",], "rules": 7}')
        client = self.serve()
        self.assertEqual(wait_for_ranges(), [make_range((0, 20), (0, 27))])
        rules = '{"rules": [\n{"names": "a", "level": "info"}, {"names": "b", "level": 7}]}'
        uri = client.open(config, rules, language="json")
        self.assertEqual(wait_for_ranges(), [make_range((1, 48), (1, 55))])
        client.edit(uri, (1, 57), (1, 58), '"info"')
        self.assertEqual(wait_for_ranges(), [])
        client.close(uri)
        self.assertEqual(wait_for_ranges(), [make_range((0, 20), (0, 27))])

    def test_removing_a_root_clears_its_diagnostics(self):
        client = self.serve({".tracelsp.json": "{"})
        self.assertTrue(client.wait_for("textDocument/publishDiagnostics")["diagnostics"])
        change_workspace_folders(client, removed=[self.root])
        self.assertEqual(client.wait_for("textDocument/publishDiagnostics")["diagnostics"], [])
