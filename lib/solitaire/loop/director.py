"""Keeps one mode at a time, and so decides what is in memory. From the bottom up, that is:

    CORE           the loop, the devices, saving, and the font. It is never dropped.
    RULES          of the game in hand
    TABLES_CODE    for the table's words. Its cards are only a picture.
    CONTROLS_CODE  the table's controls, and the game's layout
    CARDS_CODE     which play needs, to move them
    MODE           the menu, a search, a result, a page, or a task with no screen

Each mode says how many of those layers it keeps, and whether the table stays in view.
`end_mode` drops the rest, and nothing else does.
"""

from displayio import Group

from engine.games import GAMES
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    BOOK_WIN,
    HINT,
    MAKE_ROOM,
    PASS_ON,
    SHOW_MENU,
    SHOW_RESULT,
    SHOW_TABLE,
    STALLING,
    Change,
    Open,
    Request,
    Resume,
    Think,
)
from solitaire.controls.session import Session
from solitaire.device.hardware import Hardware
from solitaire.drawing.bitmaps import empty
from solitaire.loop.modules import (
    CARDS_CODE,
    CONTROLS_CODE,
    CORE,
    MODE,
    RULES,
    TABLES_CODE,
    Loader,
)
from solitaire.saving.saver import Saver
from solitaire.screens.screen import Screen  # and with it the bitmaps, first and once

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from engine.position import Position
    from solitaire.screens.showing import Parts
    from solitaire.screens.table import View as Table

# These need the room for Adafruit's libraries, for the looks, or for a table of their own.
_LARGE_PAGES = ("rules", "credits", "statistics", "settings", "showing")


def _take_apart(screen: Screen | None) -> None:
    """The collector takes any stale word on the stack for a reference, and may keep any part."""
    if screen:
        empty(screen.group)
        for name in list(screen.__dict__):
            setattr(screen, name, None)  # deleting it would leave the value in the object's table


class Director:
    def __init__(self, hardware: Hardware, session: Session, saver: Saver, loader: Loader) -> None:
        self._hardware = hardware
        self._session = session
        self._saver = saver
        self._loader = loader
        self.root = Group()  # the screens, then whatever the loop lays over them
        self._screens = Group()
        self.root.append(self._screens)
        self.table: Table | None = None
        self.screen: Screen | None = None  # the one that takes the presses, if the mode has one
        self.search: Iterator[None] | None = None
        self._keeps, self._module = CORE, ""  # of the mode
        self._replaces_all = True  # the next frame has nothing of the last

    def end_mode(self, request: Request | Exception) -> None:
        """Drop all that the request's mode does not keep. The glass keeps its picture meanwhile."""
        self._keeps, shows_table, self._module = self._mode_for(request)
        if self.screen is not self.table:
            _take_apart(self.screen)
        self.screen = self.search = None
        if not shows_table:
            _take_apart(self.table)
            self.table = None
        elif self.table:
            self._strip(self.table)
        while len(self._screens) > bool(self.table):
            self._screens.pop()
        if not self.table or not len(self.table.picture):
            self._replaces_all = True
            self._session.effects.stop()  # or a note would sound until the next step
        self._loader.drop_above(self._keeps)

    def _strip(self, table: "Table") -> None:
        """Of each part whose code is not kept."""
        table.thinker = None
        if self._keeps < CARDS_CODE:
            table.leave_picture()
        elif not table.cards:
            table.clear_picture()
        if self._keeps < CONTROLS_CODE:
            table.leave_controls()

    def _mode_for(self, request: Request | Exception) -> tuple[int, bool, str]:
        """The highest layer that it keeps, whether it shows the table, and its module."""
        if isinstance(request, Exception):
            return CORE, False, "solitaire.loop.recovery"
        if isinstance(request, Resume):
            return CORE, False, "solitaire.loop.startup"
        if isinstance(request, Change):
            is_same_game = request.kind in (None, self._session.player.kind)
            return CONTROLS_CODE if is_same_game else CORE, False, "solitaire.loop.dealing"
        if request is MAKE_ROOM:
            return CONTROLS_CODE, False, ""
        if isinstance(request, Think):
            return TABLES_CODE, True, "solitaire.controls." + request.task
        controls = self.table and self.table.controls
        at_the_end = CONTROLS_CODE if controls and not controls.just_won else CARDS_CODE
        if isinstance(request, Open):
            module = "solitaire.screens." + request.screen
            if request.screen == "result":
                return at_the_end, True, module
            return RULES if request.screen in _LARGE_PAGES else CONTROLS_CODE, False, module
        if controls and request is SHOW_MENU:
            return CONTROLS_CODE, True, "solitaire.screens.menu"
        if controls and request in (HINT, BACK_TO_A_WIN):  # which most often begins a search
            return CONTROLS_CODE, True, ""
        if request is SHOW_RESULT:
            return at_the_end, True, "solitaire.controls.outcome"
        return CARDS_CODE, True, "engine.booking" if request is BOOK_WIN else ""

    def begin_mode(self, request: Request | Exception, failures: int) -> Request | None:
        """After `end_mode`. A task ends at once, with the next request."""
        session, hardware = self._session, self._hardware
        if isinstance(request, Exception):
            return self._load("explain")(request, session, failures)  # type: ignore[no-any-return]
        if isinstance(request, Resume):
            return self._load("start")(hardware, self._saver, session, self._rules, request)  # type: ignore[no-any-return]
        if isinstance(request, Change):
            return self._load("change")(hardware, session, self._rules, request)  # type: ignore[no-any-return]
        if request is MAKE_ROOM:
            return SHOW_TABLE
        if self._keeps == CARDS_CODE:
            self._lay_table()
        if isinstance(request, Open):
            self._open(request.screen, request.args)
            return None
        table = self.table
        assert table
        if request is SHOW_RESULT:
            return Open("result", self._load("sum_up")(table.controls))
        if request is BOOK_WIN:
            self._load("book")(session.player)
            table.show_figures()
        elif isinstance(request, Think):
            self._search(table, request)
        elif request is SHOW_MENU and not table.cards:
            self._show(self._load("View")(table))
        else:
            return self._play(table, request)
        return None

    def draw(self) -> None:
        """The first frame of a mode."""
        display, screen = self._hardware.display, self.screen
        assert screen
        screen.update(self._hardware.ticks())
        if self._replaces_all:  # send the whole screen once, rather than each layer over the last
            display.root_group = None  # type: ignore[assignment]
            display.root_group = self.root
        display.refresh()
        screen.shown()
        if self._replaces_all:
            self._session.buttons.shown_at = self._hardware.ticks()
        self._replaces_all = False

    def _load(self, name: str) -> "Any":
        return self._loader.load(MODE, self._module, name)

    def _rules(self, kind: int) -> "type[Position]":
        """For a task that takes a game up."""
        return self._loader.load(RULES, "engine." + GAMES[kind].module, GAMES[kind].rules)  # type: ignore[no-any-return]

    def _lay_table(self) -> None:
        """Or as much of it as the last mode did not keep."""
        load, session, player = self._loader.load, self._session, self._session.player
        if not (self.table and self.table.controls):
            # The game's own file first: if it was edited on the drive, compiling it needs the room.
            module = "solitaire.games." + GAMES[player.kind].module
            layout = load(CONTROLS_CODE, module, "Table")(player)
            if not self.table:
                self.table = load(TABLES_CODE, "solitaire.screens.table", "View")(session, layout)
                self._screens.append(self.table.group)
            controls = load(CONTROLS_CODE, "solitaire.controls.controls", "Controls")
            self.table.take_controls(controls(session, layout, self.table.prompt))
        if not self.table.cards:
            self.table.lay_cards(load(CARDS_CODE, "solitaire.screens.cards", "Cards"))

    def _show(self, screen: Screen) -> None:
        self.screen = screen
        self._screens.append(screen.group)

    def _play(self, table: "Table", request: Request) -> Request | None:
        if request is PASS_ON:
            buttons, self._replaces_all = self._session.buttons, True
            request = table.press(buttons.last, buttons.pressed_at) or SHOW_TABLE
        self.screen = table
        if table.obey(request) is SHOW_MENU:
            return SHOW_MENU
        return None if table.cards or table.thinking() else SHOW_TABLE

    def _search(self, table: "Table", wish: Think) -> None:
        table.thinker = thinker = self._load("Task")(self._session, table.prompt, wish)
        self.search = thinker.run(self._solver(wish.solvers[wish.task == STALLING]))
        self.screen = table

    def _solver(self, name: str) -> "Any":
        return self._loader.load(MODE, "engine.solvers." + name, "Solver")

    def _open(self, name: str, args: "tuple[Any, ...]") -> None:
        view = self._load("View")
        if name == "result":
            args = (self.table,) + args
        elif name == "showing":
            kind, _, line, _ = args
            args += (self._parts(kind, bool(line)),)
        self._show(view(self._session, *args))

    def _parts(self, kind: int, has_line: bool) -> "Parts":
        """Any game's rules, table and solver, for as long as the mode lasts."""
        load, game = self._loader.load, GAMES[kind]
        rules = load(MODE, "engine." + game.module, game.rules)
        table = load(MODE, "solitaire.games." + game.module, "Table")
        return rules, table, None if has_line else self._solver(table.SOLVER)
