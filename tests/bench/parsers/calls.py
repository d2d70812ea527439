"""Lists the calls in Python files with the `ast` module; see ../languages.py for the output."""

import ast
import json
import sys
import warnings
from pathlib import Path


def get_pieces(node: ast.expr) -> list[object]:
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values):
            return [piece for value in values for piece in get_pieces(value)]
        case ast.BinOp(left, ast.Add(), right):
            return get_pieces(left) + get_pieces(right)
        case ast.BinOp(left, ast.Mod()):
            return [["printf", get_pieces(left)]]
        case ast.Call(ast.Attribute(value, "format")):
            return [["braces", get_pieces(value)]]
    return [None]


def get_last_name(node: ast.expr) -> str:
    return str(getattr(node, "attr", getattr(node, "id", "?")))


def print_calls(path: str, node: ast.AST, qualifier: str, function: str) -> None:
    if isinstance(node, ast.Call):
        receiver = get_last_name(node.func.value) if isinstance(node.func, ast.Attribute) else ""
        arguments = [get_pieces(argument) for argument in node.args]
        print(json.dumps(
            [path, node.end_lineno, receiver, get_last_name(node.func), function, arguments]))
    elif isinstance(node, ast.ClassDef):
        qualifier += node.name + "."
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        qualifier, function = "", qualifier + node.name
    for child in ast.iter_child_nodes(node):
        print_calls(path, child, qualifier, function)


def main() -> None:
    warnings.simplefilter("ignore")
    for path in sys.stdin.read().splitlines():
        try:
            module = ast.parse(Path(path).read_bytes())
        except (SyntaxError, ValueError):
            continue
        print_calls(path, module, "", "")


if __name__ == "__main__":
    main()
