"""Finds every name in a module, and the scope that it belongs to."""

import ast
from dataclasses import dataclass, field

from pybadge_solitaire.linker.text import Span, Text

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Import = ast.Import | ast.ImportFrom


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    bound: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    declared_nonlocal: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)  # here, or in a scope within
    parameters: list[str] = field(default_factory=list)  # those that a position can fill

    def chain(self) -> "list[Scope]":
        """This scope and those around it, but for the module's."""
        return [self, *self.parent.chain()] if self.parent else []


@dataclass(eq=False)
class Mention:
    name: str
    span: Span
    node: ast.AST
    scope: Scope
    statement: ast.stmt  # the top-level one around it
    binds: bool
    early: bool  # read before its own scope has bound it
    owner: Scope | None = None  # None for a global


def is_type_checking(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "TYPE_CHECKING"


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


class Names(ast.NodeVisitor):
    """Annotations and type-checking blocks are not entered: `erased` cuts them out."""

    def __init__(self, text: Text, statements: list[ast.stmt]) -> None:
        self.mentions: list[Mention] = []
        self.scopes: list[Scope] = []  # each before those within it
        self.imports: list[tuple[Import, Scope]] = []
        self.calls: list[ast.Call] = []
        self.strings: set[str] = set()
        self.erased: dict[Span, str] = {}
        self._text = text
        self._scope = Scope(ast.Module(statements, []), None)
        for self._statement in statements:
            self.visit(self._statement)
        for mention in self.mentions:
            mention.owner = _owner(mention)

    def _note(self, name: str, span: Span, node: ast.AST, binds: bool) -> None:
        scope = self._scope
        early = not binds and name not in scope.bound
        self.mentions.append(Mention(name, span, node, scope, self._statement, binds, early))
        if binds:
            scope.bound.add(name)
        for outer in scope.chain():
            outer.mentioned.add(name)

    def _visit_all(self, *nodes: ast.AST | None) -> None:
        for node in nodes:
            if node:
                self.visit(node)

    def _enter(self, node: ast.AST) -> Scope:
        outer = self._scope
        self._scope = Scope(node, outer)
        self.scopes.append(self._scope)
        return outer

    def _erase(self, annotation: ast.expr | None) -> None:
        if annotation:
            self.erased[self._text.span(annotation)] = "(0)"

    def visit_Name(self, node: ast.Name) -> None:
        span = self._text.word(node, node.id)
        if is_type_checking(node):
            self.erased[span] = "False"
        else:
            self._note(node.id, span, node, not isinstance(node.ctx, ast.Load))

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self.strings.add(node.value)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> None:
        end = self._text.span(node.value)[1]
        if self._text.code[end : end + 8].lstrip().startswith(b"="):
            raise self._text.refusal(node.value.lineno, "{name=} would print a linked name")
        self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        self.calls.append(node)
        self.generic_visit(node)

    def visit_If(self, node: ast.If) -> None:
        if is_type_checking(node.test):
            start, end = self._text.span(node.body[0])[0], self._text.span(node.body[-1])[1]
            self.erased[start, end] = "pass"
            self._visit_all(node.test, *node.orelse)
        else:
            self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        self._visit_all(node.value, *node.targets)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self._erase(node.annotation)
        if node.value or isinstance(self._scope.node, Function):
            self._visit_all(node.value, node.target)
        else:
            self.erased[self._text.span(node)] = "pass"

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        inner = self._scope
        while isinstance(self._scope.node, Comprehension) and self._scope.parent:
            self._scope = self._scope.parent
        self.visit(node.target)
        self._scope = inner

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self._visit_all(node.type)
        if node.name:
            self._note(node.name, self._text.word(node, node.name, r"\bas\s+"), node, True)
        self._visit_all(*node.body)

    def _import(self, node: Import) -> None:
        self.imports.append((node, self._scope))
        for alias in node.names:
            self._note(bound_name(alias), self._text.span(alias), alias, True)

    def _declaration(self, node: ast.Global | ast.Nonlocal) -> None:
        scope = self._scope
        declared = scope.declared_global if type(node) is ast.Global else scope.declared_nonlocal
        declared.update(node.names)
        for name in node.names:
            self._note(name, self._text.word(node, name, r"[\s,]"), node, False)

    def _function(self, node: Function) -> None:
        args = node.args
        self._visit_all(*args.defaults, *args.kw_defaults)
        if not isinstance(node, ast.Lambda):
            self._visit_all(*node.decorator_list)
            self._erase(node.returns)
            self._note(node.name, self._text.word(node, node.name, r"def\s+"), node, True)
        outer = self._enter(node)
        self._scope.parameters = [arg.arg for arg in args.posonlyargs + args.args]
        for arg in (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg):
            if arg:
                self._erase(arg.annotation)
                self._note(arg.arg, self._text.word(arg, arg.arg), arg, True)
        self._visit_all(*([node.body] if isinstance(node, ast.Lambda) else node.body))
        self._scope = outer

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._visit_all(*node.decorator_list, *node.bases, *node.keywords)
        self._note(node.name, self._text.word(node, node.name, r"class\s+"), node, True)
        outer = self._enter(node)
        self._visit_all(*node.body)
        self._scope = outer

    def _comprehension(self, node: Comprehension) -> None:
        first, *rest = node.generators
        self.visit(first.iter)
        outer = self._enter(node)
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        self._visit_all(first.target, *first.ifs, *rest, *results)
        self._scope = outer

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, Function):
            self._function(node)
        elif isinstance(node, Comprehension):
            self._comprehension(node)
        elif isinstance(node, Import):
            self._import(node)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            self._declaration(node)
        else:
            super().visit(node)


def _owner(mention: Mention) -> Scope | None:
    name = mention.name
    for scope in mention.scope.chain():
        is_class = isinstance(scope.node, ast.ClassDef)
        if is_class and scope is not mention.scope:
            continue
        if name in scope.declared_global:
            return None
        if name in scope.bound and name not in scope.declared_nonlocal:
            # In a class, `SIZE = SIZE` reads the global.
            return None if is_class and mention.early else scope
    return None
