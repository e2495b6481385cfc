"""The whole program: what each global name means, and which statements the board needs."""

import ast

from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.purity import only_defines
from pybadge_solitaire.linker.scopes import Mention
from pybadge_solitaire.linker.units import ENTRY_NAMES, Unit, group, ordered

Symbol = tuple[Module, str]  # the module that binds it, and its name there

_ARITHMETIC = (ast.Constant, ast.Name, ast.Load, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


class Program:
    def __init__(self, modules: dict[str, Module]) -> None:
        self.modules = modules
        order = ordered(modules)
        self.units = group(order)
        self.scripts = [module for module in order if module.is_script]
        self.unit_of = {module: unit for unit in self.units for module in unit.modules}
        self.symbols: dict[Module, dict[str, Symbol]] = {}
        self.constants: dict[Symbol, int] = {}
        self._foreign: dict[tuple[Unit | Module, str], Symbol] = {}
        for module in order:
            self._resolve(module)
            for name, expression in module.constants.items():
                self.constants[module, name] = self._evaluate(module, expression)
        self.pinned = [symbol for unit in self.units for symbol in self._entry_symbols(unit)]
        self.live = self._live_statements()
        self.exported = {
            symbol
            for module in (*self.scripts, *self.unit_of)
            for _, symbol in self.uses(module)
            if symbol and self.unit_of.get(symbol[0]) is not self.unit_of.get(module)
        }
        self.keywords = {word for module in order for word in _keywords(module)}

    def uses(self, module: Module) -> list[tuple[Mention, Symbol | None]]:
        """The globals left in the module once it is linked. A built-in has no symbol."""
        return [
            (mention, symbol)
            for mention in module.globals
            if mention.statement in self.live
            and not (mention.binds and mention.name in module.imported)
            and (symbol := self.symbols[module].get(mention.name)) not in self.constants
        ]

    def _resolve(self, module: Module) -> None:
        symbols = self.symbols[module] = {name: (module, name) for name in module.bindings}
        for name, origin in module.foreign.items():
            # All of a unit's `import os` bind one name.
            key = (self.unit_of.get(module, module), origin)
            symbols[name] = self._foreign.setdefault(key, (module, name))
        for name, (origin, original) in module.imported.items():
            line = getattr(module.bindings[name][0].node, "lineno", 1)
            source = self.modules[origin]
            if original not in source.bindings:
                reason = f"{origin} does not define {original}; import names, not modules"
                raise module.text.refusal(line, reason)
            if any(each.scope.parent for each in source.bindings[original]):
                # An import takes a copy, but merged modules would share the variable.
                raise module.text.refusal(line, f"a function rebinds {original}: do not import it")
            symbols[name] = self.symbols[source][original]

    def _evaluate(self, module: Module, expression: ast.expr) -> int:
        symbols = self.symbols[module].items()
        known = {name: self.constants[each] for name, each in symbols if each in self.constants}
        value = None
        if all(isinstance(node, _ARITHMETIC) for node in ast.walk(expression)):
            code = compile(ast.Expression(expression), module.text.path, "eval")
            try:
                value = eval(code, {"__builtins__": {}}, known)
            except (NameError, ArithmeticError, TypeError, ValueError):
                pass
        if not isinstance(value, int):
            reason = "const() takes an integer, made of numbers and earlier constants"
            raise module.text.refusal(expression.lineno, reason)
        return value

    def _entry_symbols(self, unit: Unit) -> list[Symbol]:
        if not (entry := unit.entry):
            return []
        family = [(entry, "Rules")] if entry.defines("Rules") else []
        for module in unit.modules:
            for node in module.statements:
                if isinstance(node, ast.ClassDef):
                    bases = [self.symbols[module].get(getattr(b, "id", "")) for b in node.bases]
                    if any(base in family for base in bases):
                        family.append((module, node.name))
        return [(entry, name) for name in ENTRY_NAMES if entry.defines(name)] + family[1:]

    def _live_statements(self) -> set[ast.stmt]:
        reaches: dict[ast.stmt, list[Symbol]] = {}
        waiting = [each.statement for module, name in self.pinned for each in module.bindings[name]]
        for module in (*self.scripts, *self.unit_of):
            for mention in module.globals:
                symbol = self.symbols[module].get(mention.name)
                # Binding counts as a use, for `+=` and `del`; an import of ours does not.
                imports = mention.binds and mention.name in module.imported
                if symbol and symbol not in self.constants and not imports:
                    reaches.setdefault(mention.statement, []).append(symbol)
            inlined = {module.bindings[name][0].statement for name in module.constants}
            waiting += [
                statement
                for statement in module.statements
                if statement not in inlined and (module.is_script or not only_defines(statement))
            ]
        live: set[ast.stmt] = set()
        while waiting:
            if (statement := waiting.pop()) not in live:
                live.add(statement)
                for module, name in reaches.get(statement, ()):
                    waiting += [each.statement for each in module.bindings[name]]
        return live


def _keywords(module: Module) -> set[str]:
    words = [keyword.arg for call in module.names.calls for keyword in call.keywords]
    # With `**`, any string could be a keyword.
    return {word for word in words if word} | (module.names.strings if None in words else set())
