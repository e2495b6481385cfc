"""Finds every name in a module, and the scope that it belongs to."""

import ast
from dataclasses import dataclass, field

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"  # None within the module's own
    bound: set[str] = field(default_factory=set)
    declared: dict[str, type] = field(default_factory=dict)  # ast.Global or ast.Nonlocal

    def outermost_function(self) -> "Scope":
        outer = self.parent.outermost_function() if self.parent else self
        return self if isinstance(outer.node, ast.ClassDef) else outer


@dataclass(eq=False)
class Mention:
    name: str
    node: ast.AST
    scope: Scope | None
    statement: ast.stmt  # the top-level one around it
    binds: bool
    early: bool  # read before its own scope has bound it

    @property
    def owner(self) -> Scope | None:
        """None for a global."""
        scope = self.scope
        while scope and scope.declared.get(self.name) is not ast.Global:
            # Only a class's own body sees its names, and there `SIZE = SIZE` reads the global.
            seen = not isinstance(scope.node, ast.ClassDef) or scope is self.scope
            if seen and self.name in scope.bound and self.name not in scope.declared:
                return None if self.early and isinstance(scope.node, ast.ClassDef) else scope
            scope = scope.parent
        return None

    def respell(self, name: str) -> None:
        node = self.node
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [name if each == self.name else each for each in node.names]
        elif name != self.name:
            fields = {ast.Name: "id", ast.arg: "arg", ast.alias: "asname"}
            setattr(node, fields.get(type(node), "name"), name)


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def mentions(statement: ast.stmt) -> list[Mention]:
    found: list[Mention] = []

    def note(name: str, node: ast.AST, scope: Scope | None, binds: bool = True) -> None:
        early = not binds and not (scope and name in scope.bound)
        found.append(Mention(name, node, scope, statement, binds, early))
        if binds and scope:
            scope.bound.add(name)

    def visit(scope: Scope | None, *nodes: ast.AST | None) -> None:
        for node in nodes:
            if isinstance(node, ast.Name):
                note(node.id, node, scope, not isinstance(node.ctx, ast.Load))
            elif isinstance(node, ast.arg | ast.alias):
                note(node.arg if isinstance(node, ast.arg) else bound_name(node), node, scope)
            elif isinstance(node, ast.Global | ast.Nonlocal):
                for name in node.names:
                    note(name, node, scope, False)
                    if scope:
                        scope.declared[name] = type(node)
            elif isinstance(node, ast.Assign):
                visit(scope, node.value, *node.targets)
            elif isinstance(node, ast.NamedExpr):
                visit(scope, node.value)
                outer = scope
                while outer and isinstance(outer.node, Comprehension):
                    outer = outer.parent
                visit(outer, node.target)
            elif isinstance(node, Function | ast.ClassDef | Comprehension):
                outside, inside = _parts(node)
                visit(scope, *outside)
                visit(Scope(node, scope), *inside)
            elif node:
                visit(scope, *ast.iter_child_nodes(node))
            if isinstance(node, Definition | ast.ExceptHandler) and node.name:
                note(node.name, node, scope)

    visit(None, statement)
    return found


def _parts(node: Function | ast.ClassDef | Comprehension) -> tuple[list[ast.AST | None], ...]:
    """Those that run in the scope around a node, and those that run in its own."""
    if isinstance(node, ast.ClassDef):
        return [*node.decorator_list, *node.bases, *node.keywords], [*node.body]
    if isinstance(node, Comprehension):
        first, *rest = node.generators
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        return [first.iter], [first.target, *first.ifs, *rest, *results]
    args = node.args
    return (
        [*args.defaults, *args.kw_defaults, *getattr(node, "decorator_list", ())],
        [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
        + ([node.body] if isinstance(node, ast.Lambda) else [*node.body]),
    )
