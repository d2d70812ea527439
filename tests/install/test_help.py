"""The man page and the shell completions offer exactly what `--help` does."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGING = ROOT / "server/packaging"
PROGRAM = os.environ.get("TRACELSP", ROOT / "build/release/tracelsp")
OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]*")

BASH = """
source "$0"
COMP_WORDS=(tracelsp "$@") COMP_CWORD=$#
_tracelsp tracelsp "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""
# Zsh completes only on a terminal, so this presses Tab in a pseudoterminal and prints each match.
ZSH = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "
  autoload -U compinit; compinit -u -D
  _tracelsp() { source ${(q)0} }; compdef _tracelsp tracelsp
  compadd() {
    if [[ \${@[1,(i)(-|--)]} == *-(O|A|D)\ * ]]; then builtin compadd \"\$@\"; return; fi
    local -a found; builtin compadd -O found \"\$@\"; print -l '' 'match='\${^found}
    builtin compadd \"\$@\"
  }
  finish() { exit }; comppostfuncs=(finish); print REA''DY"
zpty -r shell line '*READY*'
zpty -w -n shell "tracelsp $*"$'\t'
zpty -r shell
"""


def run_command(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout


def complete_in_bash(*words):
    return set(run_command("bash", "-c", BASH, PACKAGING / "tracelsp.bash", *words).split())


def complete_in_fish(*words):
    script = "source $argv[1]; complete --do-complete $argv[2]"
    line = " ".join(("tracelsp", *words))
    rows = run_command("fish", "--no-config", "-c", script, PACKAGING / "tracelsp.fish", line)
    return {row.split("\t")[0] for row in rows.splitlines()}


def complete_in_zsh(*words):
    screen = run_command("zsh", "-f", "-c", ZSH, PACKAGING / "tracelsp.zsh", *words)
    return set(re.findall(r"^match=(\S+)", screen, re.MULTILINE))


def get_help_section(title, *command):
    return re.search(rf"^{title}:(.*?)\n\n", run_command(PROGRAM, *command, "--help"), re.M | re.S)[
        1
    ]


def get_options(*command):
    return set(
        re.findall(r"^  (?:-\w, )?(--\S+)", get_help_section("Options", *command), re.MULTILINE)
    )


class HelpTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.commands = set(re.findall(r"^  (\w+)", get_help_section("Commands"), re.MULTILINE))
        levels = re.search(r"--level \S+ +only ([^;\n]*)", get_help_section("Options", "list"))[1]
        cls.levels = set(re.split(", | or ", levels))

    def check_shell(self, complete):
        self.assertEqual({word for word in complete("") if word[0] != "-"}, self.commands)
        self.assertEqual(complete("--"), {"--help", "--version"})
        self.assertEqual(complete("list", "--level", ""), self.levels)
        for command in self.commands:
            with self.subTest(command):
                self.assertEqual(complete(command, "--"), get_options(command))
                formats = set(get_help_section("Formats", command).strip().split(", "))
                self.assertEqual(complete(command, "--format", ""), formats)

    def test_bash(self):
        self.check_shell(complete_in_bash)
        self.assertEqual(complete_in_bash("list", "--level", "info,fa"), {"info,fatal"})

    def test_fish(self):
        self.check_shell(complete_in_fish)

    def test_zsh(self):
        self.check_shell(complete_in_zsh)

    def test_man_page(self):
        page = (PACKAGING / "tracelsp.1").read_text().replace("\\-", "-")
        self.assertEqual(set(re.findall(r"^\.SS (.*)", page, re.MULTILINE)), self.commands)
        options = get_options().union(*map(get_options, self.commands))
        self.assertEqual(set(OPTION.findall(page)), options)
        for command in self.commands:
            for name in get_help_section("Formats", command).strip().split(", "):
                self.assertIn(name, page)
