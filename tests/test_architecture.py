"""The shape of the code, as docs/architecture.md gives it."""

import ast
import graphlib
import re

import pytest

from pybadge_solitaire.drive.contents import imported_names
from pybadge_solitaire.linker.modules import module_name
from rig import KINDS, ROOT

# From the ground up. A floor imports only from itself and those before it.
FLOORS = "device words scene stale books deals rounds drawing controls games screens saving loop"
FLOORS += " pointer"
FLOORS = FLOORS.split()

SOURCES = {
    module_name(path.relative_to(ROOT).as_posix().removeprefix("tools/")): path
    for folder in ("engine", "lib", "tools")
    for path in (ROOT / folder).rglob("*.py")
}


def imports(name):
    """Wherever they stand in the file, those for type checking too."""
    path = SOURCES[name]
    return imported_names(
        path.relative_to(ROOT).as_posix().removeprefix("tools/"), path.read_bytes()
    )


def ours(name):
    """A module's own packages are loaded before it, and so are no dependency."""
    return {
        other for other in imports(name) & SOURCES.keys() if not f"{name}.".startswith(f"{other}.")
    }


def reached(name):
    found, waiting = set(), [name]
    while waiting:
        module = waiting.pop()
        waiting += ours(module) - found
        found |= imports(module)
    return found


def floor(name):
    top, _, rest = name.partition(".")
    if top == "solitaire":
        return FLOORS.index(rest.partition(".")[0]) if rest else -1
    return -2 if top == "engine" else len(FLOORS)


def inside(package):
    return [name for name in SOURCES if name.startswith(f"solitaire.{package}.")]


def test_no_files_import_each_other_in_a_circle():
    order = list(graphlib.TopologicalSorter({name: ours(name) for name in SOURCES}).static_order())
    assert set(order) == set(SOURCES) and "solitaire.screens.table" in ours(
        "solitaire.loop.director"
    )


def test_imports_only_point_down():
    assert not [
        (name, other) for name in SOURCES for other in ours(name) if floor(other) > floor(name)
    ]


@pytest.mark.parametrize("package", ["controls", "games"])
def test_the_controls_and_the_games_never_draw(package):
    for name in inside(package):
        assert not reached(name) & {"displayio", "bitmaptools", "solitaire.drawing"}, name


def test_drawing_knows_no_buttons_and_no_rules():
    for name in inside("drawing"):
        assert not reached(name) & {"solitaire.device.keys", "engine.position"}, name


def test_shared_code_names_no_game_and_no_discard():
    own = {kind.module for kind in KINDS}
    for name, path in SOURCES.items():
        if name.startswith("solitaire.") and not name.startswith("solitaire.games."):
            assert not {other.rpartition(".")[2] for other in imports(name)} & own, name
            assert "discard" not in path.read_text("utf-8").lower(), name


def test_neither_shared_code_nor_the_simulator_spells_a_games_module():
    shared = ("solitaire.", "pybadge_solitaire.sim.", "pybadge_solitaire.guest.")
    shared += ("pybadge_solitaire.linker.", "pybadge_solitaire.web.")
    own = {kind.module for kind in KINDS} | {kind.name for kind in KINDS}
    for name, path in SOURCES.items():
        if name.startswith(shared) and not name.startswith("solitaire.games."):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            strings = [
                n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str
            ]
            assert not {part for each in strings for part in re.split("[./]", each)} & own, name


def test_the_size_of_the_screen_stands_in_one_place():
    def sizes(path):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        return {node.value for node in nodes if isinstance(node, ast.Constant)} & {160, 159, 128}

    board = [name for name in SOURCES if name.startswith("solitaire.")]
    assert [name for name in board if sizes(SOURCES[name])] == ["solitaire.device.size"]


def test_the_manual_lists_every_floor():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    listed = re.findall(r"`(\w+)(?:/|\.py)`", page.partition("## Floors")[2].partition("\n## ")[0])
    assert [name for name in dict.fromkeys(listed) if name in FLOORS] == FLOORS[::-1]
