"""Downloads and extracts Debian packages without root, using a private apt state directory."""

import getpass
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

SYSTEM_CONFIG_DIRECTORY = Path("/etc/apt")


class Apt:
    def __init__(self, state_directory: Path) -> None:
        self._state_directory = state_directory
        self._is_updated = False

    def get_version(self, package: str) -> str:
        """Returns the candidate version of the binary package `package`."""
        self._update_lists()
        command = ["apt-cache", *self._get_options(), "show", "--no-all-versions", package]
        description = subprocess.check_output(command, text=True)
        return str(re.findall(r"^Version: (.*)", description, re.MULTILINE)[0])

    def extract_upstream_source(self, package: str, destination: Path) -> None:
        """Creates `destination` from the upstream tarball of the source package `package`."""
        with tempfile.TemporaryDirectory() as downloads:
            self._run_apt(downloads, "source", "--download-only", "--only-source", package)
            (tarball,) = (p for p in Path(downloads).glob("*.orig.tar.*") if p.suffix != ".asc")
            destination.mkdir()
            options = ["--strip-components=1", "--no-same-owner"]
            subprocess.run(["tar", "-xf", tarball, "-C", destination, *options], check=True)

    def extract_patched_source(self, package: str, destination: Path) -> None:
        """Creates `destination` from the source of the binary package `package`, patched."""
        with tempfile.TemporaryDirectory() as downloads:
            self._run_apt(downloads, "source", "--download-only", package)
            (description,) = Path(downloads).glob("*.dsc")
            command = ["dpkg-source", "--no-copy", "--extract", str(description), str(destination)]
            subprocess.run(command, capture_output=True, check=True)

    def extract_binaries(self, packages: Sequence[str], destination: Path) -> None:
        """Extracts `packages` and their missing dependencies; runs no maintainer script."""
        with tempfile.TemporaryDirectory() as downloads:
            Path(downloads, "partial").mkdir()
            options = ["--download-only", "--reinstall", "--no-install-recommends", "--yes"]
            options += [f"-oDir::Cache::archives={downloads}", "-oDebug::NoLocking=true"]
            self._run_apt(downloads, "install", *options, *packages)
            for archive in Path(downloads).glob("*.deb"):
                subprocess.run(["dpkg-deb", "--extract", archive, destination], check=True)

    def _get_options(self) -> list[str]:
        settings = {
            "Dir::Etc::sourcelist": "/dev/null",
            "Dir::Etc::sourceparts": self._state_directory / "sources",
            "Dir::State::lists": self._state_directory / "lists",
            "Dir::Cache": self._state_directory,
            "APT::Sandbox::User": getpass.getuser(),
        }
        return [f"-o{name}={value}" for name, value in settings.items()]

    def _run_apt(self, directory: str, *arguments: str) -> None:
        self._update_lists()
        command = ["apt-get", "-qq", *self._get_options(), *arguments]
        subprocess.run(command, cwd=directory, stdout=sys.stderr, check=True)

    def _update_lists(self) -> None:
        """Copies the system's source list, in either syntax, with deb-src enabled, once."""
        if self._is_updated:
            return
        self._is_updated = True
        (self._state_directory / "lists/partial").mkdir(parents=True, exist_ok=True)
        sources_directory = self._state_directory / "sources"
        sources_directory.mkdir(exist_ok=True)
        for name, pattern, replacement in (
            ("sources.list", r"^deb (.*)", r"deb \1\ndeb-src \1"),
            ("sources.list.d/debian.sources", r"^Types:.*", "Types: deb deb-src"),
        ):
            path = SYSTEM_CONFIG_DIRECTORY / name
            if path.exists():
                text = re.sub(pattern, replacement, path.read_text(), flags=re.MULTILINE)
                (sources_directory / path.name).write_text(text)
        self._run_apt("/", "update")
