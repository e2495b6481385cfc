"""One of our modules, read, and refused if it could tell that it has been merged."""

import ast

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.scopes import Mention, bound_name, mentions
from pybadge_solitaire.linker.simplifying import Simplifier

LOADER = "solitaire.loop.modules"
_KNOW_OF_UNITS = (LOADER, "solitaire.loop.edited")
_SEE_THE_MERGE = {"globals", "locals", "vars", "dir", "eval", "exec", "__import__", "__file__"}
_SEE_THE_MERGE |= {"__name__", "__qualname__", "__module__", "__globals__"}


def module_name(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_ours(name: str | None) -> bool:
    return (name or "").partition(".")[0] in ("engine", "solitaire")


class Module:
    def __init__(self, path: str, code: bytes) -> None:
        self.path, self.name = path, module_name(path)
        try:
            tree = ast.parse(code, path)
        except SyntaxError as error:
            raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
        simplifier = Simplifier(module_name(path.rpartition("/")[0]))
        body: list[ast.stmt] = simplifier.visit(tree).body
        self.knows = simplifier.imported
        self.constants = dict(filter(None, map(_constant, body)))
        self.statements = [node for node in body if not _imports_only_const(node)]
        self.nodes = [node for statement in self.statements for node in ast.walk(statement)]
        self.mentions = [each for statement in self.statements for each in mentions(statement)]
        self.globals = [mention for mention in self.mentions if not mention.owner]
        self.bindings: dict[str, list[Mention]] = {}
        for mention in self.globals:
            if mention.binds:
                self.bindings.setdefault(mention.name, []).append(mention)
        ours = [n for n in self.nodes if isinstance(n, ast.ImportFrom) and is_ours(n.module)]
        self.imports = [node for node in ours if node in self.statements]
        self.late_imports = [node for node in ours if node not in self.statements]
        self.imported = {bound_name(a): (node, a.name) for node in self.imports for a in node.names}

    def refusal(self, node: ast.AST | None, reason: str) -> UserError:
        return UserError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {reason}")

    def check(self) -> None:
        for each in self.mentions:
            if reason := self._fault_of_name(each):
                raise self.refusal(each.node, f"{each.name} {reason}")
        # A type keeps its name, and a stand-in for a firmware's module is none of ours.
        harmless = {n.value for n in self.nodes if isinstance(n, ast.Subscript) and _is_foreign(n)}
        for node in self.nodes:
            if isinstance(node, ast.Import) and any(is_ours(each.name) for each in node.names):
                raise self.refusal(node, "a merged module is no object: write from ... import NAME")
            if _sees_the_merge(node) and node not in harmless and self.name not in _KNOW_OF_UNITS:
                raise self.refusal(node, f"{ast.unparse(node)} changes once modules are merged")

    def _fault_of_name(self, each: Mention) -> str:
        bindings = self.bindings.get(each.name, [])
        if each.name == "*":
            return "hides what it imports: name each thing"
        is_late = any(each.node in node.names for node in self.late_imports)
        if is_late and (not each.owner or isinstance(each.owner.node, ast.ClassDef)):
            return "must be imported at the top level, or within a function"
        if each.owner:
            return ""
        if each.name == "const" and not bindings:
            return "must stand at the top level, as in NAME = const(1)"
        if len(bindings) > 1 and each.binds and each.name in self.constants | self.imported:
            return "is a constant or an import: give this value another name"
        if bindings and not each.scope and each.statement.lineno < bindings[0].statement.lineno:
            return "is read before this module binds it: give one of the two another name"
        return ""


def _sees_the_merge(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Call(ast.Name("type")), "__name__"):
            return False
        case ast.Attribute(ast.Name("sys"), "modules"):
            return True
        case ast.ImportFrom("sys", names):
            return any(each.name == "modules" for each in names)
        case ast.Name(name):
            return name in _SEE_THE_MERGE
        case ast.Attribute(_, name) | ast.Constant(str(name)):
            return name in _SEE_THE_MERGE and name.startswith("__")
    return False


def _is_foreign(node: ast.Subscript) -> bool:
    key = node.slice.value if isinstance(node.slice, ast.Constant) else None
    return isinstance(key, str) and not is_ours(key)


def _constant(node: ast.stmt) -> tuple[str, ast.expr] | None:
    """The parts of `NAME = const(value)`, which becomes `NAME = value`."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
            node.value = value
            return name, value
    return None


def _imports_only_const(node: ast.stmt) -> bool:
    """Take `const` out of an import."""
    if not isinstance(node, ast.ImportFrom):
        return False
    node.names = [alias for alias in node.names if bound_name(alias) != "const"]
    return not node.names
