"""Does a request that replaces what is showing, in steps.

Garbage is collected between them. Made among it, the new screen would lie scattered over the whole
heap, and leave no large piece free.
"""

import gc

from engine.games import GAMES
from solitaire.controls.requests import PASS_ON, REFILL, SHOW_MENU, SHOW_TABLE, Open, Request
from solitaire.loop.modules import SCREEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.loop.director import Director
    from solitaire.screens.showing import Parts


def run(director: "Director", request: Request) -> "Iterator[None]":
    if request not in (REFILL, PASS_ON):
        yield from _replace(director, request)
    yield
    gc.collect()
    assert director.screen
    if request is PASS_ON:  # the table is whole already
        buttons = director.session.buttons
        request = director.screen.press(buttons.last, buttons.pressed_at) or SHOW_TABLE
    else:
        yield from director.screen.fill() or ()
    if request is SHOW_MENU:
        director.screen.update(director.hardware.ticks())
        yield
        gc.collect()
    director.at_once(request)
    director.screen.update(director.hardware.ticks())
    # Send the whole screen once, rather than each changed layer over the last.
    display = director.hardware.display
    display.root_group = None  # type: ignore[assignment]
    display.root_group = director.root
    display.refresh()
    director.session.buttons.shown_at = director.hardware.ticks()


def _replace(director: "Director", request: Request) -> "Iterator[None]":
    """Make the screen that is opened, or else the table."""
    session, load = director.session, director.loader.load
    director.clear(isinstance(request, Open) or session.player.kind != director.table_of)
    yield
    gc.collect()
    name = request.screen if isinstance(request, Open) else "table"
    view = load("solitaire.screens." + name, SCREEN).View
    yield
    gc.collect()
    if isinstance(request, Open):
        args = request.args
        if name == "showing":
            kind, _, line, _ = args
            args += (_parts(director, kind, bool(line)),)
            yield
        director.show(view(session, *args))
    else:
        director.table_of = kind = session.player.kind
        layout = load("solitaire.games." + GAMES[kind].module, SCREEN).Table(session.player)
        director.table = view(session, layout)
        director.show(director.table)


def _parts(director: "Director", kind: int, has_line: bool) -> "Parts":
    """Any game's rules, table and solver, for as long as the screen lasts."""
    load, (_, _, module, name) = director.loader.load, GAMES[kind]
    rules = getattr(load("engine." + module, SCREEN), name)
    table = load("solitaire.games." + module, SCREEN).Table
    return rules, table, None if has_line else load("engine.solvers." + table.SOLVER, SCREEN).Solver
