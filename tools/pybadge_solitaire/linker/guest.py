"""Gives the benchmark's stand-ins names that are built in: a board has none of theirs to hold."""

import ast
import io
import re
import tokenize

from pybadge_solitaire.linker.naming import BUILT_IN_WORDS

_BUILT_IN_GLOBALS = """
    ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis GeneratorExit
    ImportError IndentationError KeyError KeyboardInterrupt LookupError MemoryError NameError
    NoneType NotImplementedError OSError OverflowError RuntimeError SyntaxError TypeError
    ZeroDivisionError all any callable chr classmethod dir divmod eval exec globals hash id
    issubclass iter locals map next ord pow repr round sorted staticmethod sum super tuple
"""
_SEEN_BY_THE_GAME = "guest/graphics.py"
_ONLY_FOR_THE_HOST = ("guest/harness.py", "guest/probe.py")


def with_built_in_names(sources: dict[str, bytes], main: str) -> dict[str, bytes]:
    """`main` is the code that drives them. Private names are each file's own."""
    spelt = set(re.findall(r"\w+", b"".join(sources.values()).decode()))
    free = [word for word in _BUILT_IN_GLOBALS.split() if word not in spelt]
    shared = dict(
        zip(sorted(_internal(sources) - set(re.findall(r"\w+", main))), free, strict=False)
    )
    renamed = {}
    for path, data in sources.items():
        code = data.decode()
        private = dict.fromkeys(re.findall(r"\b_[a-z]\w*", code))
        words = (word for word in BUILT_IN_WORDS if word not in code)
        renamed[path] = _renamed(code, shared | dict(zip(private, words, strict=False))).encode()
    return renamed


def _internal(sources: dict[str, bytes]) -> set[str]:
    """The globals and arguments that only the stand-ins spell."""
    modules = {path.rpartition("/")[2].removesuffix(".py") for path in sources}
    found: set[str] = set()
    kept = {"TYPE_CHECKING"}
    for path, code in sources.items():
        tree = ast.parse(code)
        names = {
            node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }
        for statement in tree.body:
            if isinstance(statement, ast.Assign):
                nodes = (node for target in statement.targets for node in ast.walk(target))
                names |= {node.id for node in nodes if isinstance(node, ast.Name)}
        if path in _ONLY_FOR_THE_HOST:
            names |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        (kept if path == _SEEN_BY_THE_GAME else found).update(names)
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") not in modules:
                kept.add(node.attr)
            elif isinstance(node, ast.keyword) and node.arg:
                kept.add(node.arg)
            elif isinstance(node, ast.ImportFrom) and node.module:
                kept.add(node.module)
            elif isinstance(node, ast.ClassDef):
                kept |= {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
    return {name for name in found - kept if not re.match("_[a-z]", name)}


def _renamed(code: str, names: dict[str, str]) -> str:
    lines = code.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(code).readline))):
        if token.type == tokenize.NAME and token.string in names:
            (row, start), end = token.start, token.end[1]
            lines[row - 1] = lines[row - 1][:start] + names[token.string] + lines[row - 1][end:]
    return "".join(lines)
