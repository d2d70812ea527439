"""Each installation method runs the README's first example. Requires `./dev package` first."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from examples import ROOT, check_console_block, create_example_directory, find_code_blocks

PACKAGES = ROOT / "build/packages"
PLUGIN = "share/nvim/site/pack/tracelsp/start/tracelsp"


def run_command(*command, **options):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, timeout=3000, **options
    ).stdout


def find_package(suffix):
    """Returns the newest package: build/packages keeps those of earlier versions."""
    return max(PACKAGES.glob(f"tracelsp*{suffix}"), key=lambda path: path.stat().st_mtime)


class InstallTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.temporary_directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check_example(self, directory, readme):
        block = find_code_blocks(readme, "console")[0]
        check_console_block(self, block, directory, self.temporary_directory / "cache")

    def check_program(self, program):
        # With no program interpreter or shared library, the host's glibc version is irrelevant.
        segments = run_command("readelf", "--program-headers", program)
        self.assertIn("LOAD", segments)
        self.assertNotRegex(segments, "INTERP|DYNAMIC")

        directory = create_example_directory(self.temporary_directory / "example", program)
        self.check_example(directory, ROOT / "README.md")

    def check_prefix(self, prefix):
        self.check_program(prefix / "bin/tracelsp")
        page = run_command("man", "--manpath", prefix / "share/man", "tracelsp")
        self.assertIn("tracelsp resolve", page)
        schema = json.loads((prefix / "share/tracelsp/tracelsp.schema.json").read_text())
        self.assertIn("rules", schema["properties"])
        for name in (
            f"{PLUGIN}/lsp/tracelsp.lua",
            f"{PLUGIN}/doc/tags",
            "share/bash-completion/completions/tracelsp",
            "share/fish/vendor_completions.d/tracelsp.fish",
            "share/zsh/vendor-completions/_tracelsp",
            "share/doc/tracelsp/licenses/glibc.txt",
            "share/doc/tracelsp/licenses/libre2.txt",
            "share/doc/tracelsp/licenses/libre2.txt",
        ):
            self.assertTrue((prefix / name).is_file(), name)

    def test_cmake_install(self):
        run_command(
            "cmake",
            "--install",
            ROOT / "build/release",
            "--prefix",
            self.temporary_directory / "opt",
        )
        self.check_prefix(self.temporary_directory / "opt")

    def test_deb(self):
        deb = find_package(".deb")
        run_command("dpkg-deb", "--extract", deb, self.temporary_directory / "system")
        self.check_prefix(self.temporary_directory / "system/usr")
        self.assertEqual(run_command("dpkg-deb", "--field", deb, "Depends").strip(), "")

    def test_rpm(self):
        rpm = find_package(".rpm")
        extract = 'set -o pipefail; rpm2cpio "$0" | cpio --extract --make-directories --quiet'
        run_command("bash", "-c", extract, rpm, cwd=self.temporary_directory)
        self.check_prefix(self.temporary_directory / "usr")
        self.assertNotIn("libc", run_command("rpm", "--query", "--requires", "--package", rpm))

    @unittest.skipUnless(os.geteuid() == 0, "chroot requires root")
    def test_program_runs_without_any_system_library(self):
        root = self.temporary_directory
        run_command("tar", "-xf", find_package(".tar.gz"), "-C", root, "--strip-components=1")
        # Without HOME, the cache directory comes from the user database.
        (root / "etc").mkdir()
        (root / "etc/passwd").write_text("other:x:1:1::/other:\nroot:x:0:0::/home/user:\n")
        (root / "home/user").mkdir(parents=True)
        arguments = ["search", "worth evicting", "--root", "/share/doc/tracelsp/docs/sample"]
        output = run_command(shutil.which("chroot"), root, "/bin/tracelsp", *arguments, env={})
        self.assertIn("regalloc.cpp", output)
        self.assertTrue((root / "home/user/.cache/tracelsp").is_dir())

    def test_tarball(self):
        tarball = find_package(".tar.gz")
        run_command("tar", "-xf", tarball, "-C", self.temporary_directory)
        self.check_prefix(self.temporary_directory / tarball.name.removesuffix(".tar.gz"))

    def test_vsix(self):
        with zipfile.ZipFile(find_package(".vsix")) as vsix:
            (member,) = [entry for entry in vsix.infolist() if entry.filename.endswith("/tracelsp")]
            self.assertIn("extension/dist/licenses/libre2.txt", vsix.namelist())
            program = Path(vsix.extract(member, self.temporary_directory))
        program.chmod(member.external_attr >> 16)
        self.check_program(program)

    @unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
    def test_git_clone(self):
        """Tests the last commit. With a warm ccache the build only links."""
        clone = self.temporary_directory / "clone"
        run_command("git", "-c", "advice.detachedHead=false", "clone", "--quiet", ROOT, clone)
        run_command(clone / "dev", "build", stderr=subprocess.STDOUT)
        self.check_example(clone, clone / "README.md")
        self.assertEqual(run_command("git", "status", "--porcelain", cwd=clone), "")
