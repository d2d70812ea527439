"""The source trees that are measured, cached between runs."""

import functools
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.debian import Apt
from bench.report import log_progress

SOURCE_PACKAGES = {
    "linux": "linux",
    "llvm19": "llvm-toolchain-19",
    "nodejs": "nodejs",
    "openssh": "openssh",
    "postgres": "postgresql-15",
    "qemu": "qemu",
    "redis": "redis",
    "samba": "samba",
}


def run_git(root: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=root, input=stdin)


def copy_with_hard_links(source: Path, destination: Path) -> None:
    """Writing to a file in `destination` would also modify the file in `source`."""
    subprocess.run(["cp", "--archive", "--link", source, destination], check=True)


class TreeCache:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.apt = Apt(directory / ".packages")

    def get_upstream_tree(self, name: str) -> Path:
        """Returns the upstream release of `name`, without Debian's patches."""
        return self.get_source_package(SOURCE_PACKAGES[name], name)

    def get_source_package(self, package: str, name: str = "") -> Path:
        """Returns the upstream release of the source package `package`, cached as `name`."""
        extract = functools.partial(self.apt.extract_upstream_source, package)
        return self._get_or_create(name or package, extract)

    def get_patched_tree(self, package: str) -> Path:
        """Returns the source that the candidate version of binary `package` was built from."""
        extract = functools.partial(self.apt.extract_patched_source, package)
        return self._get_or_create(f"{package}_{self.apt.get_version(package)}", extract)

    def get_checkout(self, name: str) -> Path:
        """Returns the upstream tree as a git checkout, with no blobs stored, to save disk space."""

        def create_checkout(tree: Path) -> None:
            copy_with_hard_links(self.get_upstream_tree(name), tree)
            run_git(tree, "init", "--quiet")
            # Each new hard link changes the files' ctime.
            run_git(tree, "config", "core.trustctime", "false")
            paths = run_git(tree, "ls-files", "--others", "-z")
            run_git(tree, "update-index", "--add", "--info-only", "-z", "--stdin", stdin=paths)
            tree_id = run_git(tree, "write-tree", "--missing-ok").decode().strip()
            commit_id = run_git(tree, "commit-tree", "--no-gpg-sign", "-m", name, tree_id)
            run_git(tree, "update-ref", "HEAD", commit_id.decode().strip())

        return self._get_or_create(f".checkouts/{name}", create_checkout)

    def _get_or_create(self, name: str, create: Callable[[Path], None]) -> Path:
        """Calls `create` unless `name` is cached. The final rename makes creation atomic."""
        path = self._directory / name
        if not path.exists():
            log_progress(f"creating {path}")
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._directory, prefix=".new-") as staging:
                create(Path(staging, "tree"))
                Path(staging, "tree").rename(path)
        return path
