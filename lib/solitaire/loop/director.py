"""Keeps what is showing: the table with what lies over it, or else another screen."""

from displayio import Group

from solitaire.controls.requests import SHOW_MENU, Change, Open, Request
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
        self.hardware = hardware
        self.session = session
        self.loader = loader
        self.root = Group()  # the screens, then whatever the loop lays over them
        self._screens = Group()
        self.root.append(self._screens)
        self.screen: Screen | None = None  # the one that takes the presses
        self.table: Table | None = None  # the screen, or else under it, or else dropped
        self.menu: Any = None  # the menu's class, kept ready except during a search or a result
        self._drop_menu()
        self.table_of: int | None = None  # the game whose table's code is loaded

    def at_once(self, request: Request) -> Request | None:
        """Do a request that needs only what is showing. What is left to do is returned."""
        table = self.table
        if not table or isinstance(request, (Open, Change)):
            return request
        if self.screen is not table:
            self._screens.pop()
            self.screen = table
            self.loader.drop(RESULT)
        left = table.obey(request)
        if left is not SHOW_MENU:
            return left
        table.update(self.hardware.ticks())
        self._load_menu()
        self.show(self.menu(table))
        return None

    def prepare(self) -> "Iterator[None] | None":
        """Use an idle moment: to show a game's result, or so that Start need not wait for code."""
        table = self.table
        if table and self.screen is table and table.ended():
            return self.ending(table)
        if table and self.screen is table:
            self._load_menu()
        return None

    def _load_menu(self) -> None:
        if not self.menu:
            self.menu = self.loader.load("solitaire.screens.menu", PANEL).View

    def ending(self, table: "Table") -> "Iterator[None]":
        self._drop_menu()
        yield
        outcome = self.loader.load("solitaire.controls.outcome", CHORE).run(table.controls)
        self.loader.drop(CHORE)
        yield
        view = self.loader.load("solitaire.screens.result", RESULT).View
        yield
        result = view(self.session, table, outcome)
        self.show(result)
        yield from result.fill()
        result.update(self.hardware.ticks())
        self.hardware.display.refresh()

    def changing(self, request: Request) -> "Iterator[None]":
        run = self.loader.load("solitaire.loop.changing", CHORE).run
        self.loader.drop(CHORE)
        yield from run(self, request)

    def show(self, screen: Screen) -> None:
        """Over whatever is showing."""
        self.screen = screen
        self._screens.append(screen.group)

    def clear(self, code_too: bool = True) -> None:
        """Free what is showing. The glass keeps its picture until the next refresh."""
        while len(self._screens):
            self._screens.pop()
        self.screen = self.table = None
        self.loader.drop(RESULT)
        self._drop_menu()
        if code_too:
            self.table_of = None
            self.loader.drop(SCREEN)

    def _drop_menu(self) -> None:
        self.menu = None
        self.loader.drop(PANEL)

    def consulting(self, table: "Table") -> "Iterator[None]":
        """Load the game's solver, and put it to the table's controls."""
        self._drop_menu()
        load, layout, task = self.loader.load, table.layout, table.controls.task
        name = layout.PROGRESS_SOLVER if task == "stalling" else layout.SOLVER
        if not name:
            table.controls.refuse("This game has no hints")
            return
        yield
        module = load("engine.solvers." + name, SOLVER)
        yield
        run = load("solitaire.controls." + task, SOLVER).run
        yield
        yield from run(table.controls, module.Solver)
