"""Which modules are merged, and the check that the merge changes nothing that they do."""

import ast
import itertools
from dataclasses import dataclass, field

from pybadge_solitaire.linker.effects import Effects
from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.program import SOLVERS, Program, Step

CORE = "resident"  # all that code.py imports

# Each row is a unit, and only its first module can be loaded by name. A module that is in no row
# is a unit by itself. Names are within `solitaire`, unless they begin with `engine`.
ROWS = (
    "device.wiring device.display",
    "loop.startup loop.backup loop.edits loop.saved_game saving.reading saving.older",
    "loop.recovery loop.tracing",
    "deals controls.best_line",
    "drawing.stage drawing.sprites drawing.frames",
    "screens.cards drawing.motion",
    "screens.table controls.prompt",
    "controls.controls controls.cursor",
    "drawing.rows controls.choice controls.leaving",
    "screens.menu controls.menu",
    "engine.solvers.search controls.thinking",
    "screens.result controls.ending drawing.cascade",
    "screens.headed drawing.paragraph",
    "screens.games screens.miniature",
    "screens.pages screens.typesetting",
    "screens.rules screens.picture",
)


@dataclass(eq=False)
class Unit:
    name: str
    modules: list[Module]
    steps: list[Step] = field(default_factory=list)  # in the order in which the source runs them


def full_name(name: str) -> str:
    return name if name.startswith("engine.") else "solitaire." + name


def imported(module: Module) -> set[str]:
    return {node.module or "" for node in module.imports}


class Layout:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._acting = Effects(program).acting
        self.unit_of: dict[Module, Unit] = {}
        self.units: list[Unit] = []
        starts = [program.source(script, node) for script, node in program.script_imports]
        self._at_start = {statement for _, statement in program.run(starts)}
        core = [module for module, _ in program.run(starts)]
        for module in program.games.intersection(core):
            raise module.refusal(None, "code that is always loaded must not import a game")
        self._add(starts + core, CORE)
        self.core = self.units[0]
        games = [[module] for module in program.modules if module in program.games]
        listed = [self._listed(tuple(row.split())) for row in ROWS]
        for row in (*games, *listed, *self._solvers(), *([module] for module in program.modules)):
            self._add(row)
        # The other units that each import statement brings in.
        self.needs: dict[ast.stmt, list[Unit]] = {
            node: self._units_imported(m, node) for m in program.modules for node in m.imports
        }
        self._check()

    def users(self, unit: Unit) -> list[Unit]:
        """That unit, and then those that may import it, however indirectly."""
        found = [unit]
        for each in found:
            for module in self.program.modules:
                nodes = module.imports + module.late_imports
                sources = [self.unit_of[self.program.source(module, node)] for node in nodes]
                if each in sources and self.unit_of[module] not in found:
                    found.append(self.unit_of[module])
        return found

    def _listed(self, names: tuple[str, ...]) -> list[Module]:
        return [module for name in names if (module := self.program.named.get(full_name(name)))]

    def _solvers(self) -> list[list[Module]]:
        """A folder's `solver` and `progress` are each a unit, with what only it imports there."""
        rows, program = [], self.program
        for folder in (name for name in program.named if name.startswith(SOLVERS)):
            heads = self._listed((folder + ".solver", folder + ".progress"))
            used = {head: program.reach([head], imported) for head in heads}
            for head in heads:
                own = used[head].difference(*(used[other] for other in heads if other is not head))
                parts = [m for m in program.modules if m in own and m.name.startswith(folder + ".")]
                rows.append([head, *parts])
        return rows

    def _add(self, row: list[Module], name: str = "") -> None:
        modules = [module for module in dict.fromkeys(row) if module not in self.unit_of]
        if modules or name:
            # As in the loader. The board keeps each name for good, and a dotted one is several.
            unit = Unit(name or modules[0].name.partition(".")[2].replace(".", "_"), modules)
            unit.steps = [step for step in self.program.run(modules) if step[0] in modules]
            self.unit_of |= dict.fromkeys(modules, unit)
            self.units.append(unit)

    def _units_imported(self, module: Module, node: ast.ImportFrom) -> list[Unit]:
        """A module that gives only constants, and does nothing, need not be loaded."""
        program = self.program
        source, symbols = program.source(module, node), program.origins(module, node)
        homes = [symbol[0] for symbol in symbols if program.value(module, symbol) is None]
        if source not in homes and self._acts(program.run([source])):
            homes.insert(0, source)
        units = dict.fromkeys(self.unit_of[home] for home in homes)
        return [unit for unit in units if unit is not self.unit_of[module]]

    def _acts(self, steps: list[Step]) -> list[Step]:
        """After the core has run."""
        return [s for s in steps if s[1] in self._acting and s[1] not in self._at_start]

    def _run(self, unit: Unit, is_done: dict[Unit, bool]) -> list[Step]:
        """What importing a unit does."""
        steps, is_done[unit] = [], False
        for step in unit.steps:
            for other in self.needs.get(step[1], ()):
                if other not in is_done:
                    steps += self._run(other, is_done)
                elif not is_done[other]:
                    reason = f"the units {unit.name} and {other.name} would import each other"
                    raise step[0].refusal(step[1], reason + ": change linker/units.py")
            steps.append(step)
        is_done[unit] = True
        return steps

    def _check(self) -> None:
        """Whatever is loaded, the same statements must act, in the same order, as in the source."""
        program = self.program
        for module, statement in self._acts(self.core.steps):
            raise module.refusal(statement, "this acts or holds state, so it cannot join the core")
        entries = [unit.modules[0] for unit in self.units[1:]]
        for module in program.modules:
            if module.name in program.strings and module not in entries and "." in module.name:
                reason = f"it is loaded by name, but is merged into {self.unit_of[module].name}"
                raise module.refusal(None, reason + ": change linker/units.py")
        entries += [program.source(m, node) for m in program.modules for node in m.late_imports]
        for entry in entries:
            in_source = self._acts(program.run([entry]))
            as_built = self._acts(self._run(self.unit_of[entry], {}))
            for plain, built in itertools.zip_longest(in_source, as_built):
                if plain != built:
                    module, statement = built or plain
                    reason = f"this acts or holds state, and loading {entry.name} would not run it"
                    raise module.refusal(
                        statement, f"{reason} as the source does: see docs/build.md"
                    )
