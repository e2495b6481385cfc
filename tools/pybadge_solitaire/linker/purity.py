"""Tells the statements that only define a name, and so can go if nothing uses it."""

import ast

from pybadge_solitaire.linker.modules import assignment

_PLAIN_DECORATORS = ("staticmethod", "classmethod", "property")


def only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        plain = all(getattr(each, "id", "") in _PLAIN_DECORATORS for each in node.decorator_list)
        return plain and all(map(_is_literal, node.args.defaults + node.args.kw_defaults))
    if isinstance(node, ast.ClassDef):
        plain = not node.decorator_list and not node.keywords and all(map(_is_literal, node.bases))
        return plain and all(only_defines(each) or _is_inert(each) for each in node.body)
    found = assignment(node)
    return found is not None and _is_literal(found[1])


def _is_inert(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr | ast.AnnAssign):
        return node.value is None or isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass)


def _is_literal(node: ast.AST | None) -> bool:
    if isinstance(node, ast.Tuple | ast.List | ast.Set | ast.Dict | ast.BinOp | ast.UnaryOp):
        parts = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
        return all(map(_is_literal, parts))
    return node is None or isinstance(node, ast.Constant | ast.Name)
