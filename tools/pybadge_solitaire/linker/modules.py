"""One of our modules, read, and refused if merging could change what it does."""

import ast

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.scopes import Mention, bound_name, mentions
from pybadge_solitaire.linker.simplifying import Simplifier

_SEE_THE_MERGE = ("globals", "locals", "vars", "eval", "exec", "__name__", "__file__")
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "property")
_BUILDERS = ("namedtuple", "bytes", "bytearray", "len", "ord", "min", "max")


def module_name(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def targets(node: ast.AST) -> list[str]:
    """Those of our modules that a statement imports."""
    names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    names += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
    return [name for name in names if name.partition(".")[0] in ("engine", "solitaire")]


def only_defines(node: ast.AST) -> bool:
    """Whether running a statement does nothing but bind a name."""
    if isinstance(node, ast.FunctionDef):
        plain = all(getattr(each, "id", "") in _PLAIN_DECORATORS for each in node.decorator_list)
        return plain and all(map(_is_literal, node.args.defaults + node.args.kw_defaults))
    if isinstance(node, ast.ClassDef):
        plain = not node.decorator_list and not node.keywords and all(map(_is_literal, node.bases))
        return plain and all(map(only_defines, node.body))
    if isinstance(node, ast.Assign):
        return _is_literal(node.value) and all(isinstance(each, ast.Name) for each in node.targets)
    if isinstance(node, ast.Import | ast.ImportFrom):  # the firmware's modules are there already
        return not targets(node) and "adafruit_" not in ast.unparse(node)
    return isinstance(node, ast.Pass)


def _is_literal(node: ast.AST | None) -> bool:
    """Whether an expression only builds a value."""
    for part in ast.walk(node) if node else ():
        if isinstance(part, ast.Call) and getattr(part.func, "id", "") not in _BUILDERS:
            return False
        if isinstance(part, ast.Attribute | ast.Subscript | ast.comprehension | ast.Starred):
            return False
    return True


class Module:
    def __init__(self, path: str, code: bytes, known: frozenset[str]) -> None:
        """`known` names all our modules."""
        self.path, self.name, self.code = path, module_name(path), code
        try:
            tree = ast.parse(code, path)
        except SyntaxError as error:
            raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
        simplifier = Simplifier(module_name(path.rpartition("/")[0]), known)
        body = simplifier.visit(tree).body
        self.knows = simplifier.imported
        self.constants = {found[0]: found[1] for found in map(_constant, body) if found}
        self.statements = [node for node in body if not _imports_only_const(node)]
        self.nodes = [node for statement in self.statements for node in ast.walk(statement)]
        self.mentions = [each for statement in self.statements for each in mentions(statement)]
        self.globals = [mention for mention in self.mentions if not mention.owner]
        self.bindings: dict[str, list[Mention]] = {}
        for mention in self.globals:
            if mention.binds:
                self.bindings.setdefault(mention.name, []).append(mention)
        self.rebound = {each.name for each in self.globals if each.binds and each.scope}

        # Imports that open the file are merged away. The others run where they stand.
        self.opening: list[ast.ImportFrom] = []
        for node in self.statements:
            if isinstance(node, ast.ImportFrom) and targets(node):
                self.opening.append(node)
            elif not (only_defines(node) or isinstance(node, ast.Import | ast.ImportFrom)):
                break
        self.statements = [node for node in self.statements if node not in self.opening]
        self.later = [
            node
            for node in self.nodes
            if isinstance(node, ast.stmt) and targets(node) and node not in self.opening
        ]
        self.imported = {
            bound_name(alias): (node, alias.name) for node in self.opening for alias in node.names
        }
        self.is_inert = all(map(only_defines, self.statements))
        self._check()
        self.globals = [each for each in self.globals if each.statement not in self.opening]

    def refusal(self, node: ast.AST, reason: str) -> UserError:
        return UserError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {reason}")

    def _check(self) -> None:
        is_script = "/" not in self.path
        for each in self.globals:
            bindings = self.bindings.get(each.name, [])
            if each.name in _SEE_THE_MERGE and not bindings and not is_script:
                reason = "would see other modules too, once they are merged: do without it"
            elif each.name == "*":
                reason = "hides what it imports: name each thing"
            elif each.name == "const" and not bindings:
                reason = "must stand at the top level, as in NAME = const(1)"
            elif len(bindings) > 1 and each.binds and each.name in self.constants | self.imported:
                reason = "is a constant or an import: give this value another name"
            elif bindings and not each.scope and _line(each) < _line(bindings[0]):
                reason = "is read before this module binds it: give one of the two another name"
            else:
                continue
            raise self.refusal(each.node, f"{each.name} {reason}")
        if self.path.endswith("/__init__.py") and not self.is_inert:
            raise self.refusal(self.statements[0], "a package may only define things")
        whole = {
            bound_name(a) for node in self.later if isinstance(node, ast.Import) for a in node.names
        }
        for node in self.nodes:
            changes = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
            if changes and ast.unparse(node).rpartition(".")[0] in whole:
                raise self.refusal(node, "a merged module cannot be changed: use an object")


def _line(mention: Mention) -> int:
    return mention.statement.lineno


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
