"""Runs Debian programs from a temporary directory, since installing them would start services."""

import contextlib
import os
import pwd
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bench.debian import Apt
from bench.report import BenchmarkError

TIMEOUT_SECONDS = 300


class Installation:
    """`directory` is the programs' working and home directory; `prefix` holds the packages."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.prefix = directory / "packages"
        multiarch = sysconfig.get_config_var("MULTIARCH")
        self.library_directory = self.prefix / "usr/lib" / multiarch
        libraries = [self.library_directory, self.library_directory / "systemd"]
        libraries.append(self.prefix / "lib" / multiarch)
        programs = [self.prefix / name for name in ("usr/bin", "usr/sbin", "bin", "sbin")]
        self.environment: dict[str, str | Path] = {
            "HOME": directory,
            "LC_ALL": "C",
            "LD_LIBRARY_PATH": ":".join(map(str, libraries)),
            "PATH": ":".join([*map(str, programs), "/usr/bin", "/bin"]),
        }
        # Root runs the programs as `nobody`, so that they cannot modify the system.
        self._user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        if self._user:
            os.chown(directory, self._user.pw_uid, self._user.pw_gid)

    def start_process(self, *command: str | Path) -> subprocess.Popen[bytes]:
        """Starts `command` with pipes for stdin and stdout; stderr is merged into stdout."""
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.directory,
            env={name: str(value) for name, value in self.environment.items()},
            user=self._user.pw_uid if self._user else None,
            group=self._user.pw_gid if self._user else None,
            extra_groups=[] if self._user else None,
        )

    def run_command(self, *command: str | Path, stdin: bytes = b"", check: bool = True) -> bytes:
        """Returns the output of `command`. With `check`, a non-zero exit status is an error."""
        with self.start_process(*command) as process:
            try:
                output = process.communicate(stdin, TIMEOUT_SECONDS)[0]
            finally:
                process.kill()
        if check and process.returncode != 0:
            tail = output[-2000:].decode(errors="replace")
            raise BenchmarkError(f"{command[0]} exited with status {process.returncode}:\n{tail}")
        return output

    def write_files(self, contents: Mapping[str, str]) -> None:
        """Creates files, by path relative to `directory`, that the programs may modify."""
        for path, text in contents.items():
            self.run_command("install", "-D", "-m644", "/dev/null", path)
            (self.directory / path).write_text(text)


@contextlib.contextmanager
def install_temporarily(apt: Apt, packages: Sequence[str]) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory(prefix="tracelsp-") as directory:
        installation = Installation(Path(directory))
        apt.extract_binaries(packages, installation.prefix)
        yield installation
