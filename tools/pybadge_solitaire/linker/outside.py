"""The attribute names that code outside the program knows, which linking must leave alone."""

import ast
import functools
from collections.abc import Iterable
from pathlib import Path

from pybadge_solitaire import guest

# The data attributes of the board's built-in types, and the methods that a noun could be taken for.
# They are listed, as `dir` would make the build depend on this computer's version of Python.
_BUILT_IN = """
    add append args center clear close copy count decode difference discard encode errno extend
    find flush format get hex index insert intersection items itemsize join keys lower partition
    pop read remove replace reverse seek send sort split start step stop strip tell throw union
    update upper value values write
"""
# Besides the probe's. It runs the linked build to measure the stack.
_READ_BY_THE_SIMULATOR = ("hardware", "nodes", "HINT_LIMIT")


def outside_names(libraries: Iterable[bytes]) -> frozenset[str]:
    """The guest has both the probe, and a stand-in for all of the firmware that we use."""
    guests = [path.read_bytes() for path in Path(guest.__file__).parent.glob("*.py")]
    return frozenset((*_BUILT_IN.split(), *_READ_BY_THE_SIMULATOR)).union(
        *map(_spelt, (*libraries, *guests))
    )


@functools.cache
def _spelt(code: bytes) -> set[str]:
    names: set[str] = set()
    tree = ast.parse(code)
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.keyword) and node.arg:
            names.add(node.arg)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in prose:
            names.update(node.value.split())
        elif isinstance(node, ast.ClassDef):
            targets = [
                t for each in node.body if isinstance(each, ast.Assign) for t in each.targets
            ]
            names.update(target.id for target in targets if isinstance(target, ast.Name))
    return names
