"""Changes what is showing. Each change is a generator, so garbage can go between its steps."""

from displayio import Group

from engine.games import GAMES
from solitaire.controls.requests import Change, Open, Refill, Request, ShowMenu
from solitaire.controls.session import Session
from solitaire.device.hardware import Hardware
from solitaire.loop.modules import CHORE, PANEL, RESULT, SCREEN, SOLVER, Loader
from solitaire.screens.screen import Screen  # and with it the bitmaps, first and once

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from solitaire.screens.table import View as Table


class Director:
    def __init__(self, hardware: Hardware, session: Session, loader: Loader) -> None:
        self._hardware = hardware
        self._session = session
        self._loader = loader
        self.root = Group()  # the screens, then whatever the loop lays over them
        self._screens = Group()
        self.root.append(self._screens)
        self.screen: Screen | None = None  # the one that takes the presses
        self.table: Table | None = None  # the screen, or else under it, or else dropped
        self.menu: Any = None  # the menu's class, kept ready except during a search or a result
        self._drop_menu()
        self._table_of: int | None = None  # the game whose table's code is loaded

    def at_once(self, request: Request) -> Request | None:
        """Do a request that needs only what is showing. What is left to do is returned."""
        table = self.table
        if not table or isinstance(request, (Open, Change)):
            return request
        if self.screen is not table:
            self._screens.pop()
            self.screen = table
            self._loader.drop(RESULT)
        left = table.obey(request)
        if not isinstance(left, ShowMenu):
            return left
        table.update(self._hardware.ticks())
        self._load_menu()
        self.screen = self.menu(table.controls)
        self._screens.append(self.screen.group)
        return None

    def prepare(self) -> "Iterator[None] | None":
        """Use an idle moment: to show a game's result, or so that Start need not wait for code."""
        table = self.table
        if table and self.screen is table and table.ended():
            return self._ending(table)
        if table and self.screen is table:
            self._load_menu()
        return None

    def _load_menu(self) -> None:
        if not self.menu:
            self.menu = self._loader.load("solitaire.screens.menu", PANEL).View

    def _ending(self, table: "Table") -> "Iterator[None]":
        self._drop_menu()
        yield
        view = self._loader.load("solitaire.screens.result", RESULT).View
        yield
        self.screen = result = view(self._session, table)
        self._screens.append(result.group)
        result.fill()
        result.update(self._hardware.ticks())
        self._hardware.display.refresh()

    def changing(self, request: Request) -> "Iterator[None]":
        if isinstance(request, Change):
            self.clear(request.kind not in (None, self._table_of))
            yield
            run = self._loader.load("solitaire.loop.dealing", CHORE).run
            request = run(self._session, self._loader, request)
            del run
            self._loader.drop(CHORE)
        if not isinstance(request, Refill):
            yield from self._replacing(request)
        yield
        assert self.screen
        yield from self.screen.fill() or ()
        self.at_once(request)
        self.screen.update(self._hardware.ticks())
        # Send the whole screen once, rather than each changed layer over the last.
        display = self._hardware.display
        display.root_group = None  # type: ignore[assignment]
        display.root_group = self.root
        display.refresh()

    def _replacing(self, request: Request) -> "Iterator[None]":
        """Make the screen that is opened, or else the table."""
        session, load = self._session, self._loader.load
        self.clear(isinstance(request, Open) or session.player.kind != self._table_of)
        yield
        name = request.screen if isinstance(request, Open) else "table"
        view = load("solitaire.screens." + name, SCREEN).View
        yield
        if isinstance(request, Open):
            self.screen = view(session, *request.args)
        else:
            self._table_of = kind = session.player.kind
            layout = load("solitaire.games." + GAMES[kind].module, SCREEN).Table(session.player)
            self.screen = self.table = view(session, layout)
        self._screens.append(self.screen.group)

    def clear(self, code_too: bool = True) -> None:
        """Free what is showing. The glass keeps its picture until the next refresh."""
        while len(self._screens):
            self._screens.pop()
        self.screen = self.table = None
        self._loader.drop(RESULT)
        if code_too:
            self._table_of = None
            self._drop_menu()
            self._loader.drop(SCREEN)

    def _drop_menu(self) -> None:
        self.menu = None
        self._loader.drop(PANEL)

    def consulting(self, table: "Table") -> "Iterator[None]":
        """Load the game's solver, and put it to the table's controls."""
        self._drop_menu()
        load, name = self._loader.load, table.layout.SOLVER
        if not name:
            table.controls.refuse("This game has no hints")
            return
        yield
        module = load("engine.solvers." + name, SOLVER)
        yield
        if table.controls.going_back:
            task = load("solitaire.controls.going_back", SOLVER)
        else:
            task = load("solitaire.controls.advice", SOLVER)
        yield
        yield from task.run(table.controls, module.Solver)
