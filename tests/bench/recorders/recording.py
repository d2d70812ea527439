"""A log without its source locations, and the statement that each removed location named."""

import functools
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".h", ".l", ".y"}
STRING_LITERAL = re.compile(r'"((?:[^"\\\n]|\\.)*)"')
ESCAPE_OR_PLACEHOLDER = re.compile(r"\\.|%[-+ #0-9.*hlzjt]*[A-Za-z]")
WORD = re.compile(r"[A-Za-z]{2,}")


@dataclass(frozen=True, order=True)
class Statement:
    path: str  # Relative to the tree.
    line: int


@dataclass(frozen=True)
class Recording:
    tree: Path
    lines: list[bytes]
    # By log line number, from 1. Omits the lines whose text is not at the printed location.
    statements: dict[int, Statement]


class SourceTree:
    """Maps printed locations to statements by reading the sources, independently of tracelsp."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._paths_by_name: dict[str, list[str]] = defaultdict(list)
        for path in root.rglob("*"):
            relative = path.relative_to(root)
            # dpkg-source keeps the unpatched files in .pc.
            if path.suffix in SOURCE_SUFFIXES and relative.parts[0] != ".pc" and path.is_file():
                self._paths_by_name[path.name].append(str(relative))
        self.read_lines = functools.cache(self._read_lines)

    def get_paths(self) -> list[str]:
        return [path for paths in self._paths_by_name.values() for path in paths]

    def find_paths(self, printed_path: str) -> list[str]:
        """Returns the files whose path ends with `printed_path`, ignoring its `..` components."""
        parts = tuple(part for part in Path(printed_path).parts if part != "..")
        paths = self._paths_by_name.get(parts[-1], [])
        return [path for path in paths if Path(path).parts[-len(parts) :] == parts]

    def find_statement(self, paths: list[str], line: int, text: str) -> Statement | None:
        """Returns the only statement at `line` of `paths` that has a literal word of `text`."""
        words = set(WORD.findall(text))
        candidates = [path for path in paths if words & self._get_literal_words(path, line)]
        return Statement(candidates[0], line) if len(candidates) == 1 else None

    def _read_lines(self, path: str) -> list[str]:
        return (self.root / path).read_text(errors="replace").split("\n")

    def _get_literal_words(self, path: str, line: int) -> set[str]:
        """`line` is the first line of a call, which is what GCC gives for `__LINE__`."""
        source = re.split(r";\s*\\?\n", "\n".join(self.read_lines(path)[line - 1 : line + 30]))[0]
        literals = " ".join(STRING_LITERAL.findall(source))
        return set(WORD.findall(ESCAPE_OR_PLACEHOLDER.sub(" ", literals)))


def remove_locations(
    tree: SourceTree,
    log: bytes,
    pattern: re.Pattern[bytes],
    paths_by_function: dict[str, list[str]] | None = None,
) -> Recording:
    """Removes the group `location` of `pattern` from each line of `log` that it matches.

    `pattern` also has the groups `line` and `path`, or `function` if `paths_by_function` is given.
    """
    lines: list[bytes] = []
    statements: dict[int, Statement] = {}
    for number, line in enumerate(log.removesuffix(b"\n").split(b"\n"), start=1):
        if match := pattern.match(line):
            if paths_by_function is None:
                paths = tree.find_paths(match["path"].decode())
            else:
                paths = paths_by_function.get(match["function"].decode(), [])
            text = line[match.end() :].decode(errors="replace")
            if statement := tree.find_statement(paths, int(match["line"]), text):
                statements[number] = statement
            line = line[: match.start("location")] + line[match.end("location") :]
        lines.append(line)
    return Recording(tree.root, lines, statements)
