"""The whole program: what each global name means, and which modules each one needs."""

import ast
import contextlib

from pybadge_solitaire.linker.modules import Module, module_name, targets
from pybadge_solitaire.linker.scopes import Definition

Symbol = tuple[Module, str]  # the module that binds it, and its name there

_TABLES, _SOLVERS = "solitaire.games.", "engine.solvers."
_LOADER = "solitaire.loop.modules"


class Program:
    def __init__(self, sources: dict[str, bytes], scripts: tuple[str, ...]) -> None:
        known = frozenset(map(module_name, sources))
        self.named = {module_name(p): Module(p, sources[p], known) for p in sorted(sources)}
        self.scripts = [module for module in self.named.values() if module.path in scripts]
        self.games = self._game_files()
        self.constants: dict[Symbol, int] = {}
        self.modules: list[Module] = []  # each after those that it imports
        self.needs: dict[Module, list[Module]] = {}
        # The modules that do more than define things, among those that importing each would run.
        self.effects: dict[Module, list[Module]] = {}
        everything = self.named.values()
        nodes = [node for module in everything for node in module.nodes]
        self.imported = {self.named.get(name) for node in nodes for name in targets(node)}
        self.written = {mention.name for module in everything for mention in module.mentions}
        self.strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
        self.attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        # The names by which code could take something from a module that it holds.
        later = [part for module in everything for node in module.later for part in ast.walk(node)]
        self.spelt = self.strings | {node.attr for node in self.attributes}
        self.spelt |= {part.name for part in later if isinstance(part, ast.alias)}
        for module in (*self.scripts, *everything):
            self._add(module, [])
        self.modules = [module for module in self.modules if module not in self.scripts]
        self.shared = {self.symbol(each, name) for each in everything for name in each.imported}
        # A function's name can be read, unless the program asks only for the names of types.
        readers = [each.value for each in self.attributes if each.attr == "__name__"]
        self.names_functions = "__name__" in self.strings or not all(
            ast.unparse(each).startswith("type(") and isinstance(each, ast.Call) for each in readers
        )

    def symbol(self, module: Module, name: str) -> Symbol | None:
        """Followed back through imports. None for a built-in."""
        if name not in module.imported:
            return (module, name) if name in module.bindings else None
        node, original = module.imported[name]
        return self.origin(module, node, original)

    def origin(self, module: Module, node: ast.ImportFrom, name: str) -> Symbol:
        symbol = self.symbol(self.module(module, node, node.module), name)
        if not symbol:
            raise module.refusal(node, f"{node.module} does not define {name}")
        if name[0] == "_" and name in symbol[0].constants:
            raise module.refusal(node, f"the board keeps no constant whose name begins like {name}")
        if symbol[1] in symbol[0].rebound:
            reason = f"a function rebinds {name}, and an import takes a copy: keep it in an object"
            raise module.refusal(node, reason)
        return symbol

    def module(self, importer: Module, node: ast.AST, name: str | None) -> Module:
        if name not in self.named:
            raise importer.refusal(node, f"there is no module {name}")
        return self.named[name]

    def value(self, module: Module, symbol: Symbol | None) -> int | None:
        """Of a constant that may be inlined there. Each game's file can be edited on the drive."""
        if not symbol or (symbol[0] in self.games and symbol[0] is not module):
            return None
        return self.constants.get(symbol)

    def _add(self, module: Module, waiting: list[Module]) -> None:
        if module in self.needs:
            return
        at_once = [
            statement for statement in module.statements if not isinstance(statement, Definition)
        ]
        for node in (*module.opening, *(each for top in at_once for each in ast.walk(top))):
            for name in targets(node):
                source = self.module(module, node, name)
                if source in (*waiting, module):
                    circle = " -> ".join(each.name for each in (*waiting, module, source))
                    raise module.refusal(node, f"imports go in a circle: {circle}")
                self._add(source, [*waiting, module])
        sources = [self.module(module, node, node.module) for node in module.opening]
        needs = [each for source in sources for each in self.effects[source]]
        self.effects[module] = list(dict.fromkeys(needs + [module] * (not module.is_inert)))
        for name in module.imported:  # even if only for a type: it may be what keeps a class loaded
            symbol = self.symbol(module, name)
            if symbol and self.value(module, symbol) is None:
                needs.append(symbol[0])
        for name, expression in module.constants.items():
            self._evaluate(module, name, expression)
        self.needs[module] = list(dict.fromkeys(needs))
        self.modules.append(module)

    def _evaluate(self, module: Module, name: str, expression: ast.expr) -> None:
        """A constant that is not made of numbers and other constants stays a variable."""
        used = [node.id for node in ast.walk(expression) if isinstance(node, ast.Name)]
        values = {each: self.value(module, self.symbol(module, each)) for each in used}
        if (module.name, name) == (_LOADER, "_LINKED"):
            self.constants[module, name] = 1
        elif None not in values.values():
            with contextlib.suppress(ArithmeticError, TypeError, ValueError):
                if isinstance(value := eval(ast.unparse(expression), values), int):
                    self.constants[module, name] = value

    def _game_files(self) -> set[Module]:
        """The tables, the rules of the same names, and the parts that only those import."""
        tables = [name for name in self.named if name.startswith(_TABLES)]
        names = {*tables, *(name.replace(_TABLES, "engine.") for name in tables)}
        for _ in tables:  # parts have parts
            inside, outside = set[str](), set[str]()
            for name, module in self.named.items():
                if not name.startswith(_SOLVERS):
                    (inside if name in names else outside).update(module.knows)
            names |= {name for name in inside - outside if name.rpartition(".")[0] == "engine"}
        return {module for name, module in self.named.items() if name in names}
