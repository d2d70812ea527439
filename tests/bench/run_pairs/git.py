"""Runs `git merge` and `git rebase` with `GIT_TRACE`, each time in a new repository."""

from collections.abc import Iterator

from bench.recorders.installation import Installation
from bench.run_pairs.run_pair import RunPair, record_pair

PACKAGES = ["git"]
# $1 is a sed command that edits the topic branch, and $2 one that edits the main branch.
SETUP = """
rm -rf repository && git init -qb main repository && cd repository
git config user.name bench && git config user.email bench@localhost
seq 20 >file && git add file && git commit -qm base
git checkout -qb topic && sed -i "$1" file && git commit -qam topic
git checkout -q main && sed -i "$2" file && git commit -qam main
"""


def record_pairs(installation: Installation) -> Iterator[RunPair]:
    def run_git(subcommand: str, topic_edit: str) -> bytes:
        installation.run_command("sh", "-ec", SETUP, "sh", topic_edit, "1s/.*/main/")
        command = ["env", "GIT_TRACE=1", "git", "-C", "repository", subcommand, "topic"]
        return installation.run_command(*command, check=False)

    yield record_pair(
        "a merge conflict",
        lambda is_changed: run_git("merge", "1s/.*/topic/" if is_changed else "20s/.*/topic/"),
        "Merge conflict in",
    )
    yield record_pair(
        "a commit that is already upstream",
        lambda is_changed: run_git("rebase", "1s/.*/main/" if is_changed else "20s/.*/topic/"),
        "skipped previously applied commit",
    )
