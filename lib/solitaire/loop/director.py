"""Keeps one mode at a time, and so decides what is in memory. From the bottom up, that is:

    the core          the loop, the devices, saving, and the font. It is never dropped.
    the game in hand  its rules
    its table's code
    its table         the controls, the words, and the cards as a picture
    the cards' code   which play needs, to move them
    one mode          the menu, a search, a result, a page, or a task with no screen

Each mode says how much of that it keeps. `end_mode` drops the rest, and nothing else does.
"""

from displayio import Group

from engine import const
from engine.games import GAMES
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    BOOK_WIN,
    HINT,
    MAKE_ROOM,
    PASS_ON,
    SEARCH,
    SHOW_MENU,
    SHOW_RESULT,
    SHOW_TABLE,
    Change,
    Open,
    Request,
    Resume,
)
from solitaire.controls.session import Session
from solitaire.device.hardware import Hardware
from solitaire.drawing.bitmaps import empty
from solitaire.loop.modules import (
    CARDS_CODE,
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

# What a mode can keep, besides the layers of code up to TABLES_CODE.
_A_PICTURE = const(8)  # the table, but for the cards' code
_THE_TABLE = const(9)
_MOST_FAMILIES = const(3)
_NAMES = "solitaire.loop.names"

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
        self.is_searching = False  # the mode is a search, even if that has come to its end
        self._keeps, self._module = CORE, ""  # of the mode
        self._families: set[str] = set()  # of the games that have been played
        self._has_names = self._makes_names = False  # see names.py
        self._replaces_all = True  # the next frame has nothing of the last

    def end_mode(self, request: Request | Exception) -> None:
        """Drop all that the request's mode does not keep. The glass keeps its picture meanwhile."""
        keeps, self._module = self._mode_for(request)
        if self.screen is not self.table:
            _take_apart(self.screen)
        self.screen, self.search, self.is_searching = None, None, False
        if keeps < _A_PICTURE:
            _take_apart(self.table)
            self.table = None
        elif self.table and keeps == _A_PICTURE:
            self.table.leave_picture()
        elif self.table and not self.table.cards:
            self.table.clear_picture()
        while len(self._screens) > bool(self.table):
            self._screens.pop()
        if not self.table or not len(self.table.picture):
            self._replaces_all = True
            self._session.effects.stop()  # or a note would sound until the next step
        self._loader.drop_above(CARDS_CODE if keeps == _THE_TABLE else min(keeps, TABLES_CODE))
        self._keeps = keeps
        if keeps == CORE and isinstance(request, Change) and not self._has_names:
            self._families.add(GAMES[self._session.player.kind].module)
            self._families.add(GAMES[request.kind or 0].module)
            if len(self._families) > _MOST_FAMILIES:
                self._makes_names = self._loader.load(MODE, _NAMES, "has_room")()

    def _mode_for(self, request: Request | Exception) -> tuple[int, str]:
        """How much it keeps, and its module."""
        if isinstance(request, Exception):
            return CORE, "solitaire.loop.recovery"
        if isinstance(request, Resume):
            return CORE, "solitaire.loop.startup"
        if isinstance(request, Change):
            is_same_game = request.kind in (None, self._session.player.kind)
            return TABLES_CODE if is_same_game else CORE, "solitaire.loop.dealing"
        if request is MAKE_ROOM:
            return TABLES_CODE, ""
        table = self.table
        at_the_end = _A_PICTURE if table and not table.controls.just_won else _THE_TABLE
        if isinstance(request, Open):
            keeps = RULES if request.screen in _LARGE_PAGES else TABLES_CODE
            module = "solitaire.screens." + request.screen
            return at_the_end if request.screen == "result" else keeps, module
        if table and request is SHOW_MENU:
            return _A_PICTURE, "solitaire.screens.menu"
        if table and request in (HINT, BACK_TO_A_WIN):  # which most often begins a search
            return _A_PICTURE, ""
        if table and request is SEARCH:
            return _A_PICTURE, "solitaire.controls." + table.controls.task
        if request is SHOW_RESULT:
            return at_the_end, "solitaire.controls.outcome"
        return _THE_TABLE, "engine.booking" if request is BOOK_WIN else ""

    def begin_mode(self, request: Request | Exception, failures: int) -> Request | None:
        """After `end_mode`. A task ends at once, with the next request."""
        session, hardware = self._session, self._hardware
        if isinstance(request, Exception):
            return self._load("explain")(request, session, failures)  # type: ignore[no-any-return]
        if isinstance(request, Resume):
            return self._load("start")(hardware, self._saver, session, self._rules, request)  # type: ignore[no-any-return]
        if isinstance(request, Change):
            if self._makes_names:
                self._has_names, self._makes_names = True, False
                self._loader.load(MODE, _NAMES, "make_names")()
            return self._load("change")(hardware, session, self._rules, request)  # type: ignore[no-any-return]
        if request is MAKE_ROOM:
            return SHOW_TABLE
        if self._keeps == _THE_TABLE:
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
        elif request is SEARCH:
            self._search(table)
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
        load, player = self._loader.load, self._session.player
        if not self.table:
            # The game's own file first: if it was edited on the drive, compiling it needs the room.
            layout = load(TABLES_CODE, "solitaire.games." + GAMES[player.kind].module, "Table")
            view = load(TABLES_CODE, "solitaire.screens.table", "View")
            self.table = view(self._session, layout(player))
            self._screens.append(self.table.group)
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

    def _search(self, table: "Table") -> None:
        run, layout, task = self._load("run"), table.layout, table.controls.task
        name = layout.PROGRESS_SOLVER if task == "stalling" else layout.SOLVER
        self.search = run(table.controls, self._solver(name))
        self.screen, self.is_searching = table, True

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
