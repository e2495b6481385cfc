"""Writes the linked program as source text."""

import ast

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.attributes import attribute_edits
from pybadge_solitaire.linker.methods import needless_methods
from pybadge_solitaire.linker.modules import Module, assignment
from pybadge_solitaire.linker.naming import global_names, parameter_names
from pybadge_solitaire.linker.program import Program, Symbol
from pybadge_solitaire.linker.scopes import Mention, bound_name
from pybadge_solitaire.linker.searching import (
    FOLDER,
    FOLDER_FIRST,
    ON_THE_BOARD,
    with_libraries_sought_as_usual,
)
from pybadge_solitaire.linker.strings import with_passing_strings
from pybadge_solitaire.linker.text import Span
from pybadge_solitaire.linker.units import Unit

LOADER = "lib/solitaire/loop/modules.py"


def link(
    sources: dict[str, bytes], scripts: tuple[str, ...], outside: frozenset[str]
) -> dict[str, bytes]:
    """From our modules and scripts by path, to the units and the scripts."""
    modules = [Module(path, sources[path], path in scripts) for path in sorted(sources)]
    writer = _Writer(Program({module.name: module for module in modules}), outside)
    files = {script.text.path: writer.script(script) for script in writer.program.scripts}
    for unit in sorted(writer.program.units, key=lambda unit: unit.name):
        if unit.entry or any(symbol in writer.program.exported for symbol in writer.own(unit)):
            files[FOLDER + unit.name + ".py"] = writer.unit(unit)
    return files


class _Writer:
    def __init__(self, program: Program, outside: frozenset[str]) -> None:
        self.program = program
        self._names = {unit: global_names(program, unit) for unit in program.units}
        self._attributes = attribute_edits(program, outside)
        self._needless = needless_methods(program, outside)

    def own(self, unit: Unit) -> list[Symbol]:
        return [symbol for symbol in self._names[unit] if symbol[0] in unit.modules]

    def script(self, module: Module) -> bytes:
        edits = self._cuts(module)
        if ast.get_docstring(ast.Module(module.body, [])) is not None:
            del edits[module.text.span(module.body[0])]
        used = {mention.name for mention, _ in self.program.uses(module)}
        symbols = self.program.symbols[module]
        first = FOLDER_FIRST + "; "
        for node in module.imports:
            names = [bound_name(alias) for alias in node.names]
            wanted = [(symbols[name], name) for name in names if name in used]
            nothing = "" if node in module.statements else "pass"
            edits[module.text.span(node)] = first + self._imports(wanted) if wanted else nothing
            if wanted and node in module.statements:
                first = ""
        return module.text.edited(edits)

    def unit(self, unit: Unit) -> bytes:
        program, names = self.program, self._names[unit]
        missing = [symbol for symbol in names if symbol[0] not in unit.modules]
        seen: set[str] = set()
        parts = []
        for module in unit.modules:
            edits = self._renamings(module, names) | self._attributes[module] | self._cuts(module)
            symbols = program.symbols[module]
            for node in module.imports:
                # The first import from a unit fetches all that any module here wants of it.
                origins = [symbols[bound_name(alias)][0] for alias in node.names]
                units = {program.unit_of[origin] for origin in origins}
                wanted = [symbol for symbol in missing if program.unit_of[symbol[0]] in units]
                missing = [symbol for symbol in missing if symbol not in wanted]
                edits[module.text.span(node)] = self._imports([(s, names[s]) for s in wanted])
            for statement in module.statements:
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    bound = {bound_name(alias) for alias in statement.names}
                    if bound <= module.foreign.keys():
                        if ast.dump(statement) in seen:
                            edits[module.text.span(statement)] = ""
                        seen.add(ast.dump(statement))
            if module.text.path == LOADER:
                edits[module.text.span(_linked_value(module))] = f"({ON_THE_BOARD})"
            parts.append(module.text.edited(edits))
        code = b"".join(parts)
        if not unit.counts_at_fullest:
            code = with_passing_strings(unit.name, code)
        return with_libraries_sought_as_usual(unit.name, code)

    def _cuts(self, module: Module) -> dict[Span, str]:
        """Annotations, dead statements and methods, and the names of constants."""
        edits = dict(module.names.erased)
        for mention in module.globals:
            symbol = self.program.symbols[module].get(mention.name)
            if symbol in self.program.constants and isinstance(mention.node, ast.Name):
                edits[mention.span] = f"({self.program.constants[symbol]})"
        for node in (node for statement in module.body for node in ast.walk(statement)):
            if node in self._needless and not module.is_script:
                edits[module.text.span(node)] = "pass"
        dead = [statement for statement in module.body if statement not in self.program.live]
        return edits | {module.text.span(statement): "" for statement in dead}

    def _renamings(self, module: Module, names: dict[Symbol, str]) -> dict[Span, str]:
        parameters = parameter_names(module, self.program.keywords, set(names.values()))
        renamed = [(m, parameters.get((m.owner, m.name))) for m in module.names.mentions]
        renamed += [(m, names[symbol]) for m, symbol in self.program.uses(module) if symbol]
        return {m.span: _spelling(m, new) for m, new in renamed if new and new != m.name}

    def _imports(self, wanted: list[tuple[Symbol, str]]) -> str:
        by_unit: dict[str, list[str]] = {}
        for symbol, here in wanted:
            unit = self.program.unit_of[symbol[0]]
            there = self._names[unit][symbol]
            by_unit.setdefault(unit.name, []).append(
                here if here == there else f"{there} as {here}"
            )
        return "; ".join(f"from {unit} import {', '.join(by_unit[unit])}" for unit in by_unit)


def _spelling(mention: Mention, name: str) -> str:
    if not isinstance(mention.node, ast.alias):
        return name
    return f"{mention.node.name} as {name}"


def _linked_value(loader: Module) -> ast.expr:
    for found in map(assignment, loader.statements):
        if found and found[0] == "LINKED":
            return found[1]
    raise UserError(f"{LOADER} must have a top-level LINKED = ")
