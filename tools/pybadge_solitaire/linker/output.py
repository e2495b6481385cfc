"""Writes the units as source text, and the two files that lead back to our modules."""

import ast
from collections.abc import Iterator, Sequence

from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.effects import FIRMWARE
from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.naming import Namespace, every_name, shorten_parameters
from pybadge_solitaire.linker.program import SOLVERS, Symbol
from pybadge_solitaire.linker.scopes import bound_name
from pybadge_solitaire.linker.units import Layout, Unit

# A row for each stretch of a module in a unit: the unit, the row's first line there, the source
# file, and then the source's line for each line of the unit.
LINES = FOLDER + "lines.txt"
# A row for each module that an edited game can import: its name, its unit, and then NAME=name for
# each thing that it defines, or NAME=16 for a constant.
NAMES = FOLDER + "names.txt"
_ABOVE_THE_GAMES = (SOLVERS, "solitaire.screens", "solitaire.saving", "solitaire.loop")


def link(layout: Layout, libraries: Sequence[bytes] = ()) -> dict[str, bytes]:
    """The linked folder, by path. It uses the program up."""
    shorten_parameters(layout.program, map(ast.parse, libraries))
    writer = _Writer(layout)
    files = {NAMES: writer.names()}
    for unit in layout.units:
        if (text := writer.text(unit)) or layout.program.games.intersection(unit.modules):
            path = f"{FOLDER}{unit.name}.py"
            if path in files or unit.name in FIRMWARE:
                raise unit.modules[0].refusal(None, f"another module is called {unit.name}")
            files[path] = text
    core, *others = (text for path, text in files.items() if path != NAMES)
    files[FOLDER + "every_name.py"] = every_name(core, [*others, *libraries])
    files[LINES] = "".join(" ".join(map(str, row)) + "\n" for row in writer.rows)
    return {path: files[path].encode() for path in sorted(files)}


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._program = layout, layout.program
        program = layout.program
        self.rows: list[list[object]] = []
        self._offers = {unit: self._offered(unit) for unit in layout.units}
        self._spaces = {unit: Namespace(program, unit, self._offers[unit]) for unit in layout.units}
        # A constant is a variable too, if it is taken from its unit as the program runs.
        self._taken = {symbol for offers in self._offers.values() for symbol in offers.values()}
        for module in program.modules:
            self._taken.update(*(program.origins(module, node) for node in module.late_imports))
        own = [(m, name) for m in program.modules for name in m.bindings if name not in m.imported]
        self._inlined = set(own) & program.constants.keys() - self._taken
        self._home_names = {
            symbol: self._spaces[layout.unit_of[symbol[0]]].name(symbol)
            for symbol in own
            if symbol not in self._inlined
        }

    def _offered(self, unit: Unit) -> dict[str, Symbol]:
        """What the scripts import, what the loader may ask for, and what an edit must define."""
        program = self._program
        if unit is self._layout.core:
            pairs = [(n.names, program.origins(script, n)) for script, n in program.script_imports]
            return {a.name: symbol for pair in pairs for a, symbol in zip(*pair, strict=True)}
        head, wanted = unit.modules[0], set(program.strings)
        if head in program.games:
            imports = [node for m in program.modules for node in m.imports + m.late_imports]
            wanted |= {a.name for node in imports if node.module == head.name for a in node.names}
        names = [name for name in head.bindings if name in wanted]
        return {name: symbol for name in names if (symbol := program.symbol(head, name))}

    def names(self) -> str:
        text = ""
        for _, module in sorted(self._program.named.items()):
            if not module.name.startswith(_ABOVE_THE_GAMES):
                row = [module.name, self._layout.unit_of[module].name]
                for name in (name for name in module.bindings if name not in module.imported):
                    value = int(self._program.constants.get((module, name), 0))
                    row.append(f"{name}={self._home_names.get((module, name), value)}")
                text += " ".join(row) + "\n"
        return text

    def _name(self, unit: Unit, symbol: Symbol) -> str:
        return self._spaces[unit].name(symbol, self._home_names[symbol])

    def text(self, unit: Unit) -> str:
        wanted = {symbol for module in unit.modules for symbol in self._respell(unit, module)}
        wanted |= set(self._offers[unit].values())
        unwritten = {m.bindings[name][0].statement for m, name in self._inlined}
        loaded = {self._layout.core}
        lines: list[str] = []
        for module, statement in unit.steps:
            if isinstance(statement, ast.ImportFrom) and statement in module.imports:
                fetched = self._fetch(unit, module, statement, wanted, loaded)
                own = [(line, statement.lineno) for line in fetched]
            elif statement in unwritten:
                continue
            else:
                own = _lines(statement)
            for line, place in own:
                lines.append(line + "\n")
                if not self.rows or self.rows[-1][:3:2] != [unit.name, module.path]:
                    self.rows.append([unit.name, len(lines), module.path])
                self.rows[-1].append(place)
        return "".join(lines)

    def _respell(self, unit: Unit, module: Module) -> Iterator[Symbol]:
        """Give the globals their names in the unit, or their values. Yields those that remain."""
        program = self._program
        for node in module.late_imports:
            for alias, origin in zip(node.names, program.origins(module, node), strict=True):
                alias.name, alias.asname = self._home_names[origin], bound_name(alias)
            node.module = self._layout.unit_of[program.source(module, node)].name
        for mention in module.globals:
            symbol = program.symbol(module, mention.name)
            if not symbol or mention.statement in module.imports:
                continue
            if (value := program.value(module, symbol)) is not None and not mention.binds:
                mention.respell(f"({value})")
            elif symbol not in self._inlined:
                mention.respell(self._name(unit, symbol))
                yield symbol

    def _fetch(
        self,
        unit: Unit,
        module: Module,
        node: ast.ImportFrom,
        wanted: set[Symbol],
        loaded: set[Unit],
    ) -> Iterator[str]:
        """The lines for an import. It takes from `wanted` what it fetches, and adds to `loaded`."""
        names: dict[Unit, list[str]] = {home: [] for home in self._layout.needs[node]}
        for symbol in self._program.origins(module, node):
            home = self._layout.unit_of[symbol[0]]
            if symbol in wanted and home is not unit:
                wanted.remove(symbol)
                if (value := self._program.value(module, symbol)) is not None:
                    yield f"{self._name(unit, symbol)} = {value}"
                else:
                    names[home].append(f"{self._home_names[symbol]} as {self._name(unit, symbol)}")
        for home, each in names.items():
            if each:
                yield f"from {home.name} import {', '.join(each)}"
            elif home not in loaded:
                yield f"__import__({home.name!r})"
            loaded.add(home)


def _lines(statement: ast.stmt) -> list[tuple[str, int]]:
    """A statement's lines, each with the line of the source on which that part begins."""
    for node in ast.walk(statement):  # the board makes a tuple for `a, b = (c, d)`, but not `c, d`
        match node:
            case ast.Assign([ast.Tuple([_, _, *_]) as left], ast.Tuple([_, _, *_]) as right):
                target, node.value = (ast.Name(ast.unparse(side)[1:-1]) for side in (left, right))
                node.targets = [target]
    lines = [line for line in ast.unparse(statement).split("\n") if line]
    written = ast.parse("\n".join(lines)).body[0]
    places = {
        new.lineno: old.lineno for new, old in zip(*map(_parts, (written, statement)), strict=True)
    }
    found = [statement.lineno]
    for number in range(1, len(lines) + 1):
        found.append(places.get(number, found[-1]))
    return list(zip(lines, found[1:], strict=True))


def _parts(node: ast.AST) -> Iterator[ast.stmt | ast.excepthandler]:
    if isinstance(node, ast.stmt | ast.excepthandler):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _parts(child)
