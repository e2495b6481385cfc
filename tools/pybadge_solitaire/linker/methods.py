"""Finds the methods that the board has no use for. Each would cost memory while its class lives."""

import ast

from pybadge_solitaire.linker.program import Program


def needless_methods(program: Program, outside: frozenset[str]) -> set[ast.stmt]:
    """Those that nothing names, and those of a base class that only say it lacks them."""
    modules = (*program.scripts, *program.unit_of)
    nodes = [node for statement in program.live for node in ast.walk(statement)]
    named = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    named = named.union(outside, *(module.names.strings for module in modules))
    needless: set[ast.stmt] = set()
    for owner in nodes:
        if isinstance(owner, ast.ClassDef):
            others = [each for each in owner.body if not isinstance(each, ast.FunctionDef)]
            methods = [each for each in owner.body if isinstance(each, ast.FunctionDef)]
            in_body = {getattr(node, "id", "") for each in others for node in ast.walk(each)}
            needless |= {
                method
                for method in methods
                if not (method.decorator_list or method.name in in_body or method.name[:2] == "__")
                and (method.name not in named or (_is_abstract(method) and not owner.bases))
            }
    return needless


def _is_abstract(method: ast.FunctionDef) -> bool:
    body = method.body[bool(ast.get_docstring(method)) :]
    return [ast.unparse(statement) for statement in body] == ["raise NotImplementedError"]
