"""One of our modules, read, and refused if linking could change what it does."""

import ast

from pybadge_solitaire.linker.scopes import Import, Mention, Names, bound_name, is_type_checking
from pybadge_solitaire.linker.text import Text

OWN_PACKAGES = ("engine", "solitaire")


def module_name(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def assignment(statement: ast.AST) -> tuple[str, ast.expr] | None:
    """The parts of `NAME = value`."""
    if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        if len(targets) == 1 and isinstance(targets[0], ast.Name):
            return targets[0].id, statement.value
    return None


class Module:
    """A script is a file that the firmware runs by name: it is neither merged nor renamed."""

    def __init__(self, path: str, code: bytes, is_script: bool) -> None:
        self.name = module_name(path)
        self.is_script = is_script
        self.text = Text(path, code)
        self.body = self.text.parse().body
        self.statements = [statement for statement in self.body if not _vanishes(statement)]
        self.names = Names(self.text, self.statements)
        self.globals = [mention for mention in self.names.mentions if not mention.owner]
        self.bindings: dict[str, list[Mention]] = {}
        for mention in self.globals:
            if mention.binds:
                self.bindings.setdefault(mention.name, []).append(mention)
        self.imports: list[ast.ImportFrom] = []  # of our own modules
        self.imported: dict[str, tuple[str, str]] = {}  # the module, and the name there
        self.foreign: dict[str, str] = {}  # what a plain import of another's module bound
        self.constants: dict[str, ast.expr] = {}
        self._check_layout()
        for node, scope in self.names.imports:
            self._read_import(node, in_function=bool(scope.parent))
        self._read_constants()

    def defines(self, name: str) -> bool:
        return any(not isinstance(each.node, ast.alias) for each in self.bindings.get(name, ()))

    def _check_layout(self) -> None:
        if self.statements and self.text.path.endswith("/__init__.py") and self.name != "engine":
            raise self.text.refusal(self.statements[0].lineno, "a package holds only a docstring")
        for before, after in zip(self.body, self.body[1:], strict=False):
            if before.end_lineno == after.lineno:
                raise self.text.refusal(after.lineno, "give each statement its own line")

    def _read_import(self, node: Import, in_function: bool) -> None:
        refusal = self.text.refusal
        if isinstance(node, ast.Import):
            if any(_is_ours(alias.name) for alias in node.names):
                raise refusal(node.lineno, "import our modules only as `from a.b import NAME`")
        elif node.level or node.names[0].name == "*":
            raise refusal(node.lineno, "an import must give the module and each name in full")
        elif _is_ours(node.module or ""):
            if in_function or not (self.is_script or node in self.statements):
                raise refusal(node.lineno, "import our modules only at the top level")
            self.imports.append(node)
            for alias in node.names:
                name = bound_name(alias)
                self._bound_once(name)
                self.imported[name] = (node.module or "", alias.name)
            return
        if node in self.statements:
            for alias in node.names:
                if len(self.bindings[name := bound_name(alias)]) == 1:
                    dotted = "." in alias.name and not alias.asname
                    origin = getattr(node, "module", "")
                    self.foreign[name] = f"{name}.*" if dotted else f"{origin}:{alias.name}"

    def _read_constants(self) -> None:
        calls = [call for call in self.names.calls if getattr(call.func, "id", "") == "const"]
        values = {found[1]: found[0] for found in map(assignment, self.statements) if found}
        for call in calls:
            if call not in values or len(call.args) != 1:
                raise self.text.refusal(call.lineno, "write `NAME = const(n)` at the top level")
            self._bound_once(values[call])
            self.constants[values[call]] = call.args[0]

    def _bound_once(self, name: str) -> None:
        if len(self.bindings[name]) > 1:
            line = getattr(self.bindings[name][1].node, "lineno", 1)
            raise self.text.refusal(line, f"{name} is an import or a constant: do not rebind it")


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] in OWN_PACKAGES


def _vanishes(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return is_type_checking(statement.test) and not statement.orelse
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    if found := assignment(statement):
        return found[0] == "TYPE_CHECKING"
    return isinstance(statement, ast.AnnAssign) and not statement.value
