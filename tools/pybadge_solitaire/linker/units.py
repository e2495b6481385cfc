"""Gives each statement its unit, so that nothing is loaded twice or before it is needed.

An entry is a module that is loaded by name: it has a unit of its own, with what only it needs.
Any other module keeps a face under its own name, for whoever does ask for it. The face imports what
was merged, and holds the rest: constants, and definitions that the program never uses.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pybadge_solitaire.linker.modules import Module, only_defines, targets
from pybadge_solitaire.linker.program import Program, Symbol

RESIDENT = "resident"
_MANY = 5  # entries
# The firmware would import its own module of such a name, in place of a unit.
_FIRMWARE = "array board collections errno gc io json keypad math os random re select storage time"


@dataclass(eq=False)
class Unit:
    name: str
    modules: list[Module]  # each after those that it imports
    offers: dict[str, Symbol] = field(default_factory=dict)  # to code that loads it by name


def short_name(module: Module) -> str:
    """As in the loader. The board keeps each name for good, and a package's would be three."""
    return module.name.partition(".")[2].replace(".", "_")


def reach(starts: Iterable[Module], onward: Callable[[Module], Iterable[Module]]) -> set[Module]:
    found, waiting = set[Module](), list(starts)
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += onward(module)
    return found


class Layout:
    def __init__(self, program: Program) -> None:
        self.program = program
        later = [(module, node) for module in program.modules for node in module.later]
        self._later = {program.module(m, node, name) for m, node in later for name in targets(node)}
        self.asked = set(filter(self._is_asked_for, program.modules))
        self.unit_of: dict[Module, Unit] = {}
        self._group()
        self.face_of: dict[Module, Unit] = {}
        taken = {RESIDENT, *_FIRMWARE.split()}
        for module in program.modules:
            name = short_name(module) if module in self.asked else module.name
            if name in taken:
                raise module.refusal(ast.Pass(), f"another module is called {name}: rename this")
            taken.add(name)
            unit = self.unit_of.get(module)
            face = self.face_of[module] = (
                unit if unit and unit.name == name else Unit(name, [module])
            )
            face.offers = self._offered(module, face is unit)
        self._used = self._used_statements()

    def home(self, module: Module, statement: ast.stmt) -> Unit | None:
        """None for an entry's constant that is inlined wherever it is used."""
        unit, face = self.unit_of.get(module), self.face_of[module]
        return unit if statement in self._used else None if unit is face else face

    def home_of(self, symbol: Symbol) -> Unit:
        module, name = symbol
        return self.home(module, module.bindings[name][0].statement) or self.face_of[module]

    def _is_asked_for(self, module: Module) -> bool:
        """Whether no module opens by importing it, or strings spell it, whole or in two parts."""
        program = self.program
        package, _, name = module.name.rpartition(".")
        spellings = ({module.name}, {package + ".", name}, {package + ".{}", name})
        return not module.path.endswith("/__init__.py") and (
            module not in program.imported
            or module in self._later | program.games
            or any(map(program.strings.issuperset, spellings))
        )

    def _group(self) -> None:
        program, needs = self.program, self.program.needs
        starts = [need for script in program.scripts for need in needs[script]]
        for script in program.scripts:
            starts += [program.module(script, n, name) for n in script.later for name in targets(n)]
        # Any import from a package runs its __init__, which must not bring an entry in with it.
        starts += [each for each in program.modules if each.path.endswith("/__init__.py")]
        resident = reach(starts, needs.__getitem__)
        for module in resident & program.games:
            raise module.refusal(ast.Pass(), "code that is always loaded must not import a game")
        entries = [module for module in program.modules if module in self.asked - resident]
        stops = resident | self.asked
        wants = {entry: reach([entry], lambda each: set(needs[each]) - stops) for entry in entries}
        # Memory is fullest under the largest entry, so what that shares widely may as well stay.
        sizes = {entry: sum(len(each.nodes) for each in wants[entry]) for entry in entries}
        largest = max(entries, key=sizes.__getitem__, default=None)
        groups: dict[tuple[tuple[Module, ...], bool], list[Module]] = {}
        for module in program.modules:
            users = tuple(entry for entry in entries if module in wants[entry])
            if len(users) >= _MANY and largest in users and resident.issuperset(needs[module]):
                resident.add(module)
            if module in resident:
                groups.setdefault(((), False), []).append(module)
            elif users:  # a game's file can be replaced by its source, so it is merged with nothing
                shared = len(users) > 1 or (users[0] in program.games and module not in users)
                groups.setdefault((users, shared), []).append(module)
        for (users, shared), members in groups.items():
            name = short_name(members[-1]) + "_" * shared if users else RESIDENT
            self.unit_of |= dict.fromkeys(members, Unit(name, members))

    def _offered(self, module: Module, is_entry: bool) -> dict[str, Symbol]:
        """Names cost memory, so an entry offers its imports and private data only if spelt."""
        offers = {}
        for name, bindings in module.bindings.items():
            first = bindings[0].node
            is_shared = module in self.program.games and (module, name) in self.program.shared
            is_private = isinstance(first, ast.Name) and name[0] == "_" and not is_shared
            hidden = isinstance(first, ast.alias) or is_private
            if not is_entry and name in module.rebound:
                if module in self.asked:
                    reason = f"{name} would be only a copy for code that loads this module"
                    raise module.refusal(bindings[-1].node, reason + ": keep it in an object")
            elif name in self.program.spelt or not (is_entry and hidden):
                offers[name] = self.program.symbol(module, name) or (module, name)
        return offers

    def _used_statements(self) -> set[ast.stmt]:
        program = self.program
        reaches: dict[ast.stmt, list[Symbol]] = {}
        used: set[ast.stmt] = set()
        waiting: list[Symbol] = []
        for module in self.unit_of:
            for mention in module.globals:
                symbol = program.symbol(module, mention.name)
                if symbol and program.value(module, symbol) is None:
                    reaches.setdefault(mention.statement, []).append(symbol)
                    if mention.name in module.rebound:
                        used.add(mention.statement)
            used |= {statement for statement in module.statements if not only_defines(statement)}
            if self.face_of[module] is self.unit_of[module]:
                waiting += self.face_of[module].offers.values()
                variables = module.bindings.keys() - module.imported.keys()
                waiting += [(module, n) for n in variables if (module, n) not in program.constants]
        for script in program.scripts:
            for node in (*script.opening, *script.later):
                if isinstance(node, ast.ImportFrom):
                    symbols = [program.origin(script, node, alias.name) for alias in node.names]
                    waiting += [each for each in symbols if program.value(script, each) is None]
        waiting += [symbol for statement in used for symbol in reaches.get(statement, ())]
        while waiting:
            module, name = waiting.pop()
            for statement in {each.statement for each in module.bindings[name]} - used:
                used.add(statement)
                waiting += reaches.get(statement, ())
        return used
