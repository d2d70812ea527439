"""Compares the front ends for Rust, Go, Python, Java and TypeScript with each language's own
parser, measures their cold index, and prints a Markdown table.

Each program in `parsers` reads paths from standard input. For each call it prints one JSON array:
path, last line, receiver, callee, enclosing function, and the text of each positional argument. A
text is a list of literals, `null` for a value, and `[style, text]` for a nested format.
"""

import argparse
import collections
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.debian import Apt
from bench.measure import Command, build_command, measure_wall_time
from bench.report import Figure, Table, log_progress, make_pass_figure
from bench.ripgrep import measure_ripgrep_pass
from bench.trees import TreeCache

PARSERS = Path(__file__).with_name("parsers")
MIN_AGREEMENT_PERCENT = 99.5
MAX_INDEX_PASSES = 5
MAX_INDEX_SECONDS = 0.1
VALUE = "\0"

# Each style's fields, as a regular expression, and its escapes.
FORMAT_STYLES: dict[str, tuple[str, dict[str, str]]] = {
    "plain": (r"(?!)", {}),
    "printf": (r"%(\(\w+\)|\d+\$)?[-+#0,]*(\[\d+\])?[\d*]*(\.[\d*]*)?[a-zA-Z]",
               {"%%": "%", "%n": "\n"}),
    "braces": (r"\{[\w.\[\]]*([!:]([^{}]|\{\w*\})*)?\}", {"{{": "{", "}}": "}"}),
    "slf4j": (r"\{\}", {}),
}


@dataclass(frozen=True)
class CallForm:
    callee: str  # A regular expression for `receiver.callee`.
    style: str
    text_index: int = 0
    needs_values: bool = False  # Without values, the format is printed as it is.
    appends_values: bool = False


@dataclass(frozen=True)
class Language:
    source_package: str
    extensions: Sequence[str]
    build_parser: Callable[[Path], Command]
    forms: Sequence[CallForm]


def build_typescript_parser(directory: Path) -> Command:
    subprocess.run(["npm", "install", "--silent", "--prefix", directory, "typescript@6"],
                   check=True)
    script = directory / "calls.mts"
    script.write_text((PARSERS / "calls.mts").read_text())
    return ["node", script]


def build_go_parser(directory: Path) -> Command:
    subprocess.run(["go", "build", "-o", directory / "calls", PARSERS / "calls.go"], check=True)
    return [directory / "calls"]


def build_rust_parser(directory: Path) -> Command:
    subprocess.run(["cp", "--recursive", "--update", PARSERS / "rust", directory], check=True)
    if not (directory / "crates").exists():
        packages = ["librust-syn-dev", "librust-serde-json-dev"]
        Apt(directory / ".packages").extract_binaries(packages, directory / "crates")
    options = ['--config=source.crates-io.replace-with="debian"',
               f'--config=source.debian.directory="{directory}/crates/usr/share/cargo/registry"']
    subprocess.run(["cargo", "build", "--quiet", *options], cwd=directory / "rust", check=True)
    return [directory / "rust/target/debug/calls"]


LANGUAGES = {
    "rust": Language("sccache", ["rs"], build_rust_parser, [
        CallForm(r".*\.(trace|debug|info|warn|error|e?print(ln)?|panic|bail|anyhow)!", "braces"),
        CallForm(r".*\.write(ln)?!", "braces", text_index=1),
        CallForm(r".*\.(expect|context)", "plain"),
    ]),
    "go": Language("prometheus", ["go"], build_go_parser, [
        CallForm(r"errors\.Wrapf", "printf", text_index=1, appends_values=True),
        CallForm(r".+\.(Debug|Info|Warn|Error|Fatal|Print|Log)f", "printf"),
        CallForm(r"fmt\.Fprintf", "printf", text_index=1),
        CallForm(r"errors\.New|\.panic", "plain"),
        CallForm(r"(Debug|Info|Warn|Error)\.Log", "plain", text_index=1),
        CallForm(r"(fmt|log|t)\.(Print|Println|Fatal|Error)", "plain", appends_values=True),
    ]),
    "python": Language("ansible-core", ["py"], lambda _: [sys.executable, PARSERS / "calls.py"], [
        CallForm(r".+\.(debug|info|warning|error|exception|critical)", "printf", needs_values=True),
        CallForm(r"\.print", "plain", appends_values=True),
        CallForm(r".*\.[A-Z]\w*(Error|Exception)", "plain"),
    ]),
    "java": Language("zookeeper", ["java"], lambda _: ["java", PARSERS / "Calls.java"], [
        CallForm(r".+\.(trace|debug|info|warn|error)", "slf4j", needs_values=True),
        CallForm(r".+\.print(ln)?", "plain"),
        CallForm(r".+\.printf", "printf"),
        CallForm(r".*\.[A-Z]\w*(Error|Exception)", "plain"),
    ]),
    "typescript": Language(
        "node-jest", ["ts", "tsx", "js", "jsx", "mjs", "cjs"], build_typescript_parser, [
            CallForm(r"console\.(log|debug|info|warn|error)|\.debug", "printf", needs_values=True,
                     appends_values=True),
            CallForm(r"\.([A-Z]\w*)?Error", "plain"),
        ]),
}


def expand_format(text: str, style: str) -> str:
    """Returns `text` with `VALUE` for each field."""
    field, escapes = FORMAT_STYLES[style]
    pattern = "|".join([*(re.escape(escape) for escape in escapes), field])
    return re.sub(pattern, lambda match: escapes.get(match[0], VALUE), text)


def join_pieces(pieces: Sequence[Any]) -> str:
    return "".join(
        VALUE if piece is None
        else piece if isinstance(piece, str)
        else expand_format(join_pieces(piece[1]), piece[0])
        for piece in pieces
    )


def find_expected_text(
    language: Language, callee: str, arguments: Sequence[Any]
) -> re.Pattern[str] | None:
    """Returns what the message of a call must match, if its text has a space and three letters.

    A value matches any text, because tracelsp substitutes the constants that it knows.
    """
    form = next((form for form in language.forms if re.fullmatch(form.callee, callee)), None)
    if form is None or len(arguments) <= form.text_index:
        return None
    has_values = len(arguments) > form.text_index + 1
    style = "plain" if form.needs_values and not has_values else form.style
    text = expand_format(join_pieces(arguments[form.text_index]), style)
    if " " not in text or len(re.findall("[a-zA-Z]", text)) < 3:
        return None
    pattern = ".+".join(map(re.escape, re.split(VALUE + "+", text)))
    return re.compile(pattern + (".*" if form.appends_values else "\n?"), re.DOTALL)


def read_json_lines(command: Command, tree: Path, stdin: str = "") -> Iterator[Any]:
    output = subprocess.check_output(command, cwd=tree, input=stdin.encode())
    return map(json.loads, output.splitlines())


def compare_calls(language: Language, parser: Command, tree: Path) -> tuple[int, list[str]]:
    """Returns the number of calls that agree, and a description of each difference."""
    messages = collections.defaultdict(list)
    command = build_command("list", "--no-cache", "--format", "json")
    for message in read_json_lines(command, tree):
        if any(re.search("[a-zA-Z]", part.get("text", "")) for part in message["parts"]):
            messages[message["path"], message["endLine"], message.get("callee")].append(message)
    globs = [f"--glob=*.{extension}" for extension in language.extensions]
    paths = subprocess.check_output(["rg", "--no-config", "--files", *globs], cwd=tree, text=True)

    agreed_count = 0
    differences = []
    calls = set()
    for path, line, receiver, callee, function, arguments in read_json_lines(parser, tree, paths):
        calls.add((path, line, callee))
        expected = find_expected_text(language, f"{receiver}.{callee}", arguments)
        if expected is None:
            continue
        actual = [
            (message.get("function", ""),
             "".join(part.get("text", VALUE) for part in message["parts"]))
            for message in messages.get((path, line, callee), [])
        ]
        if any(name == function and expected.fullmatch(text) for name, text in actual):
            agreed_count += 1
        else:
            differences.append(f"{path}:{line}: {function} {expected.pattern!r}, not {actual}")
    parsed_paths = {path for path, _, _ in calls}
    differences += [
        f"{path}:{line}: no call of {callee}"
        for path, line, callee in messages
        if path in parsed_paths and (path, line, callee) not in calls
    ]
    return agreed_count, differences


def measure_cold_index(tree: Path) -> Figure:
    pass_seconds = measure_ripgrep_pass(tree)
    samples = []
    for _ in range(7):
        with tempfile.TemporaryDirectory() as cache:
            command = ["env", f"XDG_CACHE_HOME={cache}", *build_command("index")]
            samples.append(measure_wall_time(command, tree))
    seconds = sorted(samples)[len(samples) // 2]
    figure = make_pass_figure("Cold index, in passes", seconds, pass_seconds, MAX_INDEX_PASSES)
    return Figure(figure.row, figure.text, f"{figure.limit} or 100 ms",
                  figure.exceeds_limit and seconds > MAX_INDEX_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench languages", description=__doc__)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES))
    parser.add_argument("--tree", type=Path, help="use this tree instead of each language's own")
    options = parser.parse_args()
    cache_directory = Path(os.environ["TRACELSP_TREES"]).resolve()
    trees = TreeCache(cache_directory)
    table = Table("Languages")
    is_accurate = True
    for name in options.languages:
        language = LANGUAGES[name]
        tree = options.tree or trees.get_source_package(language.source_package)
        column = f"{name} ({tree.name})"
        parser_directory = cache_directory / ".parsers"
        parser_directory.mkdir(parents=True, exist_ok=True)
        agreed_count, differences = compare_calls(
            language, language.build_parser(parser_directory), tree)
        for difference in differences:
            log_progress(difference)
        total_count = agreed_count + len(differences)
        percent = 100 * agreed_count / max(total_count, 1)
        is_accurate &= percent >= MIN_AGREEMENT_PERCENT
        table.add_figure(column, Figure(
            "Calls that differ", f"{100 - percent:.2f}% ({len(differences)} of {total_count})",
            f"{100 - MIN_AGREEMENT_PERCENT}%", percent < MIN_AGREEMENT_PERCENT))
        table.add_figure(column, measure_cold_index(tree))
    print(table.format_markdown(), end="")
    return 0 if is_accurate else 1


if __name__ == "__main__":
    sys.exit(main())
