"""Groups modules into units, so that nothing is loaded twice or before it is needed."""

from dataclasses import dataclass

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.modules import Module

RESIDENT = "resident"
# A module that defines one of these is loaded by name at run time.
ENTRY_NAMES = ("Bar", "Rows", "Rules", "Search", "Solver", "Steps", "Table", "View", "run")
# Memory is fullest at the table, so what that shares may as well stay, and save an import.
FULLEST = "solitaire.screens.table"
# The rest of what is loaded then: the menu, or else a game's solver and what asks for a hint.
ALSO_AT_FULLEST = ("engine.", "solitaire.controls.advice", "solitaire.screens.menu")
# Small, and wanted by nearly every screen.
KEPT = ("solitaire.controls.choice",)


@dataclass(eq=False)
class Unit:
    name: str
    modules: list[Module]  # each after those that it imports
    entry: Module | None = None

    @property
    def counts_at_fullest(self) -> bool:
        """A game's table is loaded then too, but its words are many, and differ in each game."""
        named = (FULLEST, *ALSO_AT_FULLEST)
        return self.name == RESIDENT or self.modules[-1].name.startswith(named)


def ordered(modules: dict[str, Module]) -> list[Module]:
    """Each module after those that it imports, as Python would run them."""
    done: dict[Module, None] = {}

    def add(module: Module, waiting: list[str]) -> None:
        for node in module.imports:
            name = node.module or ""
            if name not in modules:
                raise module.text.refusal(node.lineno, f"there is no module {name}")
            if name in waiting:
                circle = " -> ".join([*waiting[waiting.index(name) :], name])
                raise module.text.refusal(node.lineno, f"imports go in a circle: {circle}")
            if modules[name] not in done:
                add(modules[name], [*waiting, name])
        done[module] = None

    for module in sorted(modules.values(), key=lambda each: (not each.is_script, each.name)):
        add(module, [module.name])
    return list(done)


def group(order: list[Module]) -> list[Unit]:
    """A module that no script and no entry needs is in no unit."""
    scripts = [module for module in order if module.is_script]
    resident = _needed(scripts, order, [])
    rest = [module for module in order if module not in resident]
    entries = [module for module in rest if any(map(module.defines, ENTRY_NAMES))]
    needs = {entry: _needed([entry], rest, entries) for entry in entries}
    groups: dict[tuple[Module, ...], list[Module]] = {}
    for module in rest:
        if users := tuple(entry for entry in entries if module in needs[entry]):
            shared_with_table = len(users) > 1 and FULLEST in [user.name for user in users]
            if shared_with_table or module.name in KEPT:
                resident.add(module)
            else:
                groups.setdefault(users, []).append(module)
    core = [module for module in order if module in resident and not module.is_script]
    units = {RESIDENT: Unit(RESIDENT, core)}
    for users, members in groups.items():
        name = members[-1].name.partition(".")[2].replace(".", "_")
        if name in units:
            raise UserError(f"{members[-1].text.path}: another unit is named {name}; rename it")
        units[name] = Unit(name, members, users[0] if len(users) == 1 else None)
    return list(units.values())


def _needed(roots: list[Module], among: list[Module], stops: list[Module]) -> set[Module]:
    found = set(roots)
    wanted: set[str | None] = set()
    for module in reversed(among):
        if module in found or (module.name in wanted and module not in stops):
            found.add(module)
            wanted.update(node.module for node in module.imports)
    return found
