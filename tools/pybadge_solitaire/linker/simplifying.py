"""Rewrites of a syntax tree that leave its meaning alone."""

import ast
import importlib.util


class Simplifier(ast.NodeTransformer):
    """Drops annotations, docstrings and what only a type checker runs, and spells imports out."""

    def __init__(self, package: str) -> None:
        self._package = package
        self.imported: set[str] = set()  # modules, if only for their types

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), self._package)
        self.imported.add(base)
        node.module, node.level = base, 0
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field in {"annotation", "returns"} & set(node._fields):
            setattr(node, field, None)
        blocks = [field for field in ("body", "finalbody") if getattr(node, field, None)]
        super().generic_visit(node)
        for field in blocks:
            if not getattr(node, field) and not isinstance(node, ast.Module):
                setattr(node, field, [ast.copy_location(ast.Pass(), node)])
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        plain = node.value and ast.copy_location(ast.Assign([node.target], node.value), node)
        return plain and self.visit_Assign(plain)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if _is_type_checking(node.targets[0]) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        for_types = _is_type_checking(node.test)
        self.generic_visit(node)
        return node.orelse if for_types else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.copy_location(ast.Constant(False), node) if _is_type_checking(node) else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """As the board's compiler does. Python's versions differ in how they write an f-string."""
        values: list[ast.expr] = []
        method = ast.Attribute(ast.Constant(_template(node, values)), "format", ast.Load())
        return ast.copy_location(ast.Call(method, list(map(self.visit, values)), []), node)


def _is_type_checking(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "TYPE_CHECKING"


def _template(node: ast.expr, values: list[ast.expr]) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(_template(part, values) for part in node.values)
    if isinstance(node, ast.FormattedValue):
        values.append(node.value)
        conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
        layout = ":" + _template(node.format_spec, values) if node.format_spec else ""
        return "{" + conversion + layout + "}"
    return str(ast.literal_eval(node)).replace("{", "{{").replace("}", "}}")
