"""Writes the linked program as source text, and the map that leads from its lines to ours."""

import ast
from collections.abc import Iterable, Iterator

from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.modules import Module, targets
from pybadge_solitaire.linker.naming import Namespace, shorten_parameters
from pybadge_solitaire.linker.program import Program, Symbol
from pybadge_solitaire.linker.scopes import bound_name
from pybadge_solitaire.linker.simplifying import PassingStrings
from pybadge_solitaire.linker.units import RESIDENT, Layout, Unit

# A row for each module in each unit: the unit, the row's first line there, the source file, and
# then the source's line for each line of the unit.
LINES = FOLDER + "lines.txt"
# It has a folder for each game's file. First on the path, that makes the file run as source.
PLAIN = FOLDER + "plain/"
_FORWARD = 'globals().update(__import__("{}").__dict__)\n'
# It imports the source by its full path, wherever the program lies. The source then stands in for
# this copy of it. The faces that it imported need not stay.
_RUN_SOURCE = """\
def _drop(modules, path):
    globals().update(__import__(path).__dict__)
    modules[{unit!r}] = modules.pop(path)
    for name in list(modules):
        if name.partition(".")[0] in ("engine", "solitaire"):
            del modules[name]
_drop(__import__("sys").modules, __import__("os").getcwd().rsplit("/", 3)[0] + {path!r})
del _drop
"""


def link(program: Program, libraries: Iterable[bytes] = ()) -> dict[str, bytes]:
    """The linked folder and the scripts, by path. It uses the program up."""
    shorten_parameters(program, map(ast.parse, libraries))
    layout = Layout(program)
    writer = _Writer(layout)
    texts = {unit: writer.unit(unit) for unit in writer.spaces}
    files = {script.path: writer.script(script) for script in program.scripts}
    for module, face in layout.face_of.items():
        in_its_package = FOLDER + module.path.removeprefix("lib/")
        if module not in layout.asked:
            files[in_its_package] = texts.pop(face)
        elif module in program.imported:
            files[in_its_package] = _FORWARD.format(face.name)
        if module in program.games:
            stem = module.path.removesuffix(".py")
            files[f"{PLAIN}{stem}/{face.name}.py"] = _RUN_SOURCE.format(
                unit=face.name, path="/" + stem
            )
    files |= {FOLDER + unit.name + ".py": text or "\n" for unit, text in texts.items()}
    files[LINES] = "".join(writer.rows)
    return {path: files[path].encode() for path in sorted(files) if files[path]}


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.program = layout, layout.program
        units = dict.fromkeys((*layout.unit_of.values(), *layout.face_of.values()))
        self.spaces = {unit: Namespace(self.program, unit) for unit in units}
        self._strings = PassingStrings({node.attr for node in self.program.attributes})
        self.rows: list[str] = []
        for module in self.program.modules:
            for name, (first, *_) in module.bindings.items():
                if name not in module.imported and (home := layout.home(module, first.statement)):
                    self.spaces[home].name((module, name))

    def script(self, module: Module) -> str:
        """It is the owner's to read, so only its imports change."""
        lines = module.code.decode().replace("\r\n", "\n").splitlines(keepends=True)
        for node in (*module.opening, *module.later):
            if isinstance(node, ast.ImportFrom):
                first, last = node.lineno - 1, node.end_lineno or 0
                if lines[first][: node.col_offset].strip() or ";" in lines[last - 1]:
                    raise module.refusal(node, "give this import a line of its own")
                parts = (self._script_import(module, node, alias) for alias in node.names)
                lines[first:last] = ["\n"] * (last - first)
                lines[first] = " " * node.col_offset + "; ".join(parts) + "\n"
        return "".join(lines)

    def _script_import(self, module: Module, node: ast.ImportFrom, alias: ast.alias) -> str:
        symbol = self.program.origin(module, node, alias.name)
        if (value := self.program.value(module, symbol)) is not None:
            return f"{bound_name(alias)} = {value}"
        home = self.layout.home_of(symbol)
        return f"from {home.name} import {_as(self._name(home, symbol), bound_name(alias))}"

    def unit(self, unit: Unit) -> str:
        lines: list[str] = []
        fetched: set[Symbol] = set()
        for module in unit.modules:
            statements = [
                each for each in module.statements if self.layout.home(module, each) is unit
            ]
            wanted = self._respell(unit, module, set(statements))
            offers = unit.offers if module is unit.modules[-1] else {}
            wanted += offers.values()
            own = self._fetch(unit, module, [each for each in wanted if each not in fetched])
            fetched.update(wanted)
            places = [module.opening[0].lineno if module.opening else 1] * len(own)
            for statement in statements:
                if unit.name != RESIDENT:
                    self._strings.visit(statement)
                for line, place in _lines(statement):
                    own.append(line)
                    places.append(place)
            for name, symbol in offers.items():
                if name != self.spaces[unit].names[symbol]:
                    own.append(f"{name} = {self.spaces[unit].names[symbol]}")
                    places.append(1)
            if own:
                row = (unit.name, len(lines) + 1, module.path, *places)
                self.rows.append(" ".join(map(str, row)) + "\n")
            lines += own
        return "".join(line + "\n" for line in lines)

    def _respell(self, unit: Unit, module: Module, statements: set[ast.stmt]) -> list[Symbol]:
        """Give the globals their names in the unit, or their values. Returns those that remain."""
        for node in module.later:
            self._redirect(module, node)
        symbols = []
        for mention in module.globals:
            if mention.statement in statements and (
                symbol := self.program.symbol(module, mention.name)
            ):
                value = self.program.value(module, symbol)
                if value is None or mention.binds:
                    symbols.append(symbol)
                    mention.respell(self._name(unit, symbol))
                else:
                    mention.respell(f"({value})")
        return symbols

    def _redirect(self, module: Module, node: ast.stmt) -> None:
        """An import that runs where it stands asks for the module's face."""
        faces = {name: self.layout.face_of[self.program.named[name]].name for name in targets(node)}
        if isinstance(node, ast.ImportFrom) and node.module in faces:
            for alias in node.names:
                self.program.origin(module, node, alias.name)  # or it is refused
            node.module = faces[node.module]
        elif isinstance(node, ast.Import):
            for alias in (each for each in node.names if each.name in faces):
                if not alias.asname:
                    raise module.refusal(node, f"give it a short name: import {alias.name} as ...")
                alias.name = faces[alias.name]

    def _name(self, unit: Unit, symbol: Symbol) -> str:
        at_home = self.spaces[self.layout.home_of(symbol)].names.get(symbol, "")
        return self.spaces[unit].name(symbol, at_home)

    def _fetch(self, unit: Unit, module: Module, symbols: list[Symbol]) -> list[str]:
        """Imports from the other units, which first do whatever the module's own imports would."""
        acting = self.program.effects[module]
        names: dict[Unit | None, list[str]] = {self.layout.unit_of.get(each): [] for each in acting}
        lines = []
        for symbol in dict.fromkeys(symbols):
            home, here = self.layout.home_of(symbol), self._name(unit, symbol)
            if home is not unit and (value := self.program.value(module, symbol)) is not None:
                lines.append(f"{here} = {value}")
            else:
                names.setdefault(home, []).append(_as(self._name(home, symbol), here))
        for other, each in names.items():
            if other and other is not unit and (each or other.name != RESIDENT):
                lines.append(
                    f"from {other.name} import {', '.join(each)}"
                    if each
                    else f"__import__({other.name!r})"
                )
        return lines


def _as(there: str, here: str) -> str:
    return here if here == there else f"{there} as {here}"


def _lines(statement: ast.stmt) -> list[tuple[str, int]]:
    """A statement's lines, each with the line of the source on which that part begins."""
    lines = [line for line in ast.unparse(statement).split("\n") if line]
    written = ast.parse("\n".join(lines)).body[0]
    places = {
        new.lineno: old.lineno for new, old in zip(*map(_parts, (written, statement)), strict=True)
    }
    found = [statement.lineno]
    for number in range(1, len(lines) + 1):
        found.append(places.get(number, found[-1]))
    for part in _parts(written):
        if isinstance(part, ast.Assign):
            lines[part.lineno - 1] = _unbracketed(lines[part.lineno - 1], part)
    return list(zip(lines, found[1:], strict=True))


def _unbracketed(line: str, assignment: ast.Assign) -> str:
    """The board makes a tuple for `a, b = (c, d)`, but none for `a, b = c, d`."""
    text = bytearray(line.encode())
    for side in reversed([*assignment.targets, assignment.value]):
        start, end = side.col_offset, side.end_col_offset or 0
        # By itself, a tuple is always written in brackets.
        if (
            isinstance(side, ast.Tuple)
            and side.elts
            and text[start:end] == ast.unparse(side).encode()
        ):
            del text[end - 1], text[start]
    return text.decode()


def _parts(node: ast.AST) -> Iterator[ast.stmt | ast.excepthandler]:
    if isinstance(node, ast.stmt | ast.excepthandler):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _parts(child)
