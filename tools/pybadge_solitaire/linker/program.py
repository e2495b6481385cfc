"""The whole program: what each global name means, and in what order its statements run."""

import ast
import contextlib
from collections.abc import Callable, Iterable

from pybadge_solitaire.linker.modules import LOADER, Module, module_name

Symbol = tuple[Module, str]  # the module that binds it, and its name there
Step = tuple[Module, ast.stmt]  # a statement at the top level

_TABLES, SOLVERS = "solitaire.games.", "engine.solvers."


class Program:
    def __init__(self, sources: dict[str, bytes], scripts: tuple[str, ...]) -> None:
        """The scripts are not linked, but what they import is the core."""
        self.scripts = [Module(path, sources[path]) for path in scripts if path in sources]
        paths = sorted(sources.keys() - set(scripts))
        self.named = {module_name(path): Module(path, sources[path]) for path in paths}
        self.modules = list(self.named.values())
        for module in self.modules:
            module.check()
        self.games = self._game_files()
        nodes = [node for module in self.modules + self.scripts for node in module.nodes]
        self.strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
        self.attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        self.written = {mention.name for module in self.modules for mention in module.mentions}
        self.script_imports = [(s, n) for s in self.scripts for n in s.imports + s.late_imports]
        self.constants: dict[Symbol, int] = {}
        self.steps = self.run(self.modules)
        for module in self.modules:
            for node in module.imports + module.late_imports:
                self.origins(module, node)  # or it is refused
        for module, statement in self.steps:
            for name, expression in module.constants.items():
                if module.bindings[name][0].statement is statement:
                    self._evaluate(module, name, expression)

    def source(self, module: Module, node: ast.ImportFrom) -> Module:
        if node.module not in self.named:
            raise module.refusal(node, f"there is no module {node.module}")
        return self.named[node.module]

    def symbol(self, module: Module, name: str) -> Symbol | None:
        """Followed back through imports. None for a built-in."""
        if name in module.imported:
            return self._origin(module, *module.imported[name])
        return (module, name) if name in module.bindings else None

    def origins(self, module: Module, node: ast.ImportFrom) -> list[Symbol]:
        return [self._origin(module, node, alias.name) for alias in node.names]

    def value(self, module: Module, symbol: Symbol | None) -> int | None:
        """Of a constant that may be inlined there. Each game's file can be edited on the drive."""
        if not symbol or (symbol[0] in self.games and symbol[0] is not module):
            return None
        return self.constants.get(symbol)

    def run(self, starts: Iterable[Module]) -> list[Step]:
        """What importing those does, as source. An import follows the statements that it runs."""
        steps: list[Step] = []
        is_done: dict[Module, bool] = {}

        def load(module: Module) -> None:
            if package := self.named.get(module.name.rpartition(".")[0]):
                load(package)
            if module in is_done:
                return
            is_done[module] = False
            for node in module.statements:
                if isinstance(node, ast.ImportFrom) and node in module.imports:
                    load(source := self.source(module, node))
                    if not is_done[source]:
                        raise module.refusal(node, f"imports go in a circle, through {source.name}")
                steps.append((module, node))
            is_done[module] = True

        for start in starts:
            load(start)
        return steps

    def in_order(self) -> list[Module]:
        """Each after those that it imports."""
        ends = {module: place for place, (module, _) in enumerate(self.steps)}
        return sorted(self.modules, key=lambda module: ends.get(module, -1))

    def reach(self, starts: Iterable[Module], names: Callable[[Module], set[str]]) -> set[Module]:
        """Those modules, the ones that they name, and so on."""
        found, waiting = set[Module](), list(starts)
        while waiting:
            if (module := waiting.pop()) not in found:
                found.add(module)
                waiting += [self.named[name] for name in names(module) & self.named.keys()]
        return found

    def _origin(self, module: Module, node: ast.ImportFrom, name: str) -> Symbol:
        source = self.source(module, node)
        if not (symbol := self.symbol(source, name)):
            reason = f"{source.name} does not define {name}"
        elif name[0] == "_" and name in source.constants:
            reason = f"the board keeps no constant whose name begins like {name}"
        elif any(binding.scope for binding in symbol[0].bindings[symbol[1]]):
            reason = f"a function rebinds {name}, and an import takes a copy: keep it in an object"
        elif symbol[0] is not source and (source in self.games or node in module.late_imports):
            reason = f"import {name} from {symbol[0].name}, which defines it"
        else:
            return symbol
        raise module.refusal(node, reason)

    def _evaluate(self, module: Module, name: str, expression: ast.expr) -> None:
        """A constant that is not made of numbers and other constants stays a variable."""
        used = [node.id for node in ast.walk(expression) if isinstance(node, ast.Name)]
        values = {each: self.value(module, self.symbol(module, each)) for each in used}
        if (module.name, name) == (LOADER, "_LINKED"):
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
                if not name.startswith(SOLVERS):
                    (inside if name in names else outside).update(module.knows)
            names |= {name for name in inside - outside if name.rpartition(".")[0] == "engine"}
        return {module for name, module in self.named.items() if name in names}
