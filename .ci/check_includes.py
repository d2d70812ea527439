"""Checks that each directory includes only the layers below it (see docs/architecture.md).

Usage: check_includes.py FILE...   with paths relative to the repository's root
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The subdirectories of each key, lowest layer first. A subdirectory may include those before it.
# A directory's own files and its subdirectories may include each other.
LAYERS = {
    "": "index protocol server tests",
    "index": "support model rules frontend store indexer resolve query log lint workspace",
    "index/frontend/c": "scan extract flow",
    "index/frontend/generic": "scan extract flow",
    "index/resolve": "decode location retrieve match rank sequence",
    "server": "render lsp cli",
}
# The only directories outside itself that each key may include, despite that order.
RESTRICTED_LAYERS = {"protocol": ("protocol/", "index/support/")}
INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+/[^"]+)"')


def find_violation(path: Path, included_path: Path) -> str | None:
    """Returns the reason why `path` must not include `included_path`, or None."""
    if not str(included_path).startswith(RESTRICTED_LAYERS.get(path.parts[0], "")):
        return f"{path.parts[0]} must not include {included_path.parent}"
    directory_pairs = zip(path.parent.parts, included_path.parent.parts)
    for depth, (name, included_name) in enumerate(directory_pairs):
        if name == included_name:
            continue
        parent = "/".join(path.parts[:depth])
        if parent not in LAYERS:
            return None
        layers = LAYERS[parent].split()
        for layer in (name, included_name):
            if layer not in layers:
                return f"{Path(parent, layer)} is missing from LAYERS in .ci/check_includes.py"
        if layers.index(included_name) > layers.index(name):
            return f"{Path(parent, name)} must not include {Path(parent, included_name)}"
        return None
    return None


def check_file(path: Path) -> Iterator[str]:
    for line_number, line in enumerate(path.read_text(errors="replace").split("\n"), start=1):
        match = INCLUDE.match(line)
        if match and Path(match[1]).exists() and (reason := find_violation(path, Path(match[1]))):
            yield f"{path}:{line_number}: {reason}"


def main() -> int:
    violations = [violation for name in sys.argv[1:] for violation in check_file(Path(name))]
    for violation in violations:
        print(violation)
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
