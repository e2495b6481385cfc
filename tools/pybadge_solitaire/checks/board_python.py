"""Finds, without running it, Python that a computer has and the board lacks.

It knows a value's type only from a literal, a call of the type, an annotation, or an assignment of
one of those. What it misses may still show on the 32-bit interpreter.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pybadge_solitaire.drive.contents import LIBRARIES, Files

_MODULES = {"typing", "enum", "dataclasses", "abc", "itertools", "functools", "copy", "__future__"}
_MEMBERS = {"random.shuffle", "struct.Struct"}
_STR_METHODS = {"ljust", "rjust", "zfill", "title"}
_BYTEARRAY_METHODS = {"pop", "insert", "remove", "clear", "reverse", "copy"}
_UNSTEPPED = {"bytearray", "bytes", "str", "tuple"}
_TYPES = _UNSTEPPED | {"list", "dict", "set"}
_LITERALS = {ast.List: "list", ast.ListComp: "list", ast.Tuple: "tuple", ast.JoinedStr: "str"}

Types = Mapping[str, set[str]]  # all that each variable or .attribute is given


def lacking(files: Files) -> list[str]:
    """A line for each find in our own files: the file, the line, and what the board lacks."""
    trees, found = {}, []
    for path, code in files.items():
        if path.endswith(".py") and not path.startswith(LIBRARIES):
            try:
                trees[path] = ast.parse(code, path)
            except SyntaxError as error:
                found.append((path, error.lineno or 1, error.msg))
    given = {path: _attributes(tree) for path, tree in trees.items()}
    anywhere: dict[str, set[str]] = defaultdict(set)
    for attributes in given.values():
        for name, types in attributes.items():
            anywhere[name] |= types
    for path, tree in trees.items():
        for line, what in _in_scope(tree, anywhere | given[path]):
            found.append((path, line, f"the board lacks {what}"))
    return [f"{path}, line {line}: {words}" for path, line, words in sorted(set(found))]


def _attributes(tree: ast.AST) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for scope in ast.walk(tree):
        if isinstance(scope, ast.FunctionDef):
            for name, types in _given(_running(scope), {}).items():
                if name.startswith("."):
                    found.setdefault(name, set()).update(types)
    return found


def _in_scope(scope: ast.AST, outer: Types) -> Iterator[tuple[int, str]]:
    nodes = list(_running(scope))
    types = {**outer, **_given(nodes, outer)}
    for node in nodes:
        if what := _syntax(node) or _imported(node) or _called(node, types) or _used(node, types):
            yield getattr(node, "lineno", 1), what
        if isinstance(node, ast.FunctionDef):
            yield from _in_scope(node, types)


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside it, but for functions' insides and what is only for type checking."""
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and _name(node.test) == "TYPE_CHECKING":
        children = node.orelse
    for child in children:
        yield child
        if not isinstance(child, ast.FunctionDef):
            yield from _running(child)


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return "." + node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _given(nodes: Iterable[ast.AST], outer: Types) -> dict[str, set[str]]:
    types: dict[str, set[str]] = {}

    def assign(target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                assign(*pair)
        elif name := _name(target):
            kind = _type(value, outer, types)
            types.setdefault(name, set()).update([kind] if kind else [])

    for node in nodes:
        if isinstance(node, ast.arg):
            types[node.arg] = {_annotated(node.annotation)}
        elif isinstance(node, ast.AnnAssign) and _name(node.target):
            types.setdefault(_name(node.target), set()).add(_annotated(node.annotation))
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                assign(target, node.value)
    return types


def _annotated(annotation: ast.expr | None) -> str:
    return ast.unparse(annotation).strip("'").partition("[")[0] if annotation else ""


def _type(node: ast.expr, outer: Types, inner: Types | None = None) -> str:
    """The name of its type, or "" if that is in doubt."""
    if isinstance(node, ast.Constant):
        return "" if node.value is None else type(node.value).__name__
    if isinstance(node, ast.Call):
        return _name(node.func) if _name(node.func) in _TYPES else ""
    if isinstance(node, ast.BinOp):
        return _type(node.left, outer, inner)
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        return _type(node.value, outer, inner)
    types = (inner or {}).get(_name(node)) or outer.get(_name(node), set())
    return min(types) if len(types) == 1 else _LITERALS.get(type(node), "")


def _syntax(node: ast.AST) -> str:
    if isinstance(node, ast.Match):
        return "match"
    if isinstance(node, ast.FunctionDef | ast.Lambda) and node.args.posonlyargs:
        return "positional-only parameters"
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
        if is_read and any(isinstance(each, ast.Starred) for each in node.elts):
            return "* inside a list, tuple or set"
    if isinstance(node, ast.Dict) and None in node.keys:
        return "** inside a dictionary"
    if isinstance(node, ast.FormattedValue):
        is_nested = any(isinstance(each, ast.JoinedStr) for each in ast.walk(node.value))
        return "nested f-strings" if is_nested else ""
    return ""


def _imported(node: ast.AST) -> str:
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)]
    elif isinstance(node, ast.Attribute):
        names = [f"{_name(node.value)}.{node.attr}"]
    return next((name for name in names if name in _MODULES or name in _MEMBERS), "")


def _called(node: ast.AST, types: Types) -> str:
    if not isinstance(node, ast.Call):
        return ""
    if _name(node.func) == "next" and len(node.args) > 1:
        return "next() with a default"
    if _name(node.func) == "zip" and node.keywords:
        return "zip(strict=)"
    if isinstance(node.func, ast.Attribute):
        method, owner = node.func.attr, _type(node.func.value, types)
        if method in _STR_METHODS:
            return f"str.{method}"
        if owner == "bytearray" and method in _BYTEARRAY_METHODS:
            return f"bytearray.{method}"
        if owner == "bytearray" and method == "index" and not _is_bytes(node.args[:1], types):
            return "bytearray.index of a number"
    return ""


def _used(node: ast.AST, types: Types) -> str:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        in_bytearray = _type(node.comparators[0], types) == "bytearray"
        if in_bytearray and not _is_bytes([node.left], types):
            return "`in` for a number and a bytearray"
    if isinstance(node, ast.Subscript):
        owner = _type(node.value, types)
        if owner == "bytearray" and isinstance(node.ctx, ast.Del):
            return "del on a bytearray"
        is_stepped = isinstance(node.slice, ast.Slice) and node.slice.step
        if is_stepped and (owner in _UNSTEPPED or not isinstance(node.ctx, ast.Load)):
            return "stepped slices, except to read a list"
    return ""


def _is_bytes(nodes: list[ast.expr], types: Types) -> bool:
    return all(_type(node, types) in ("bytes", "bytearray") for node in nodes)
