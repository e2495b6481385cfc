"""The loop. A step takes one press or does a slice of work, draws what changed, and returns."""

import gc

from displayio import Group

from engine.games import GAMES
from engine.player import Player
from solitaire.buttons import NONE, Buttons
from solitaire.deals import random_deal, winnable_deal
from solitaire.effects import Effects
from solitaire.hardware import Hardware
from solitaire.modules import forget, load, new_game
from solitaire.power import Power
from solitaire.saving.saver import Saver
from solitaire.screen import Screen
from solitaire.settings import DEFAULTS, WINNABLE_ONLY
from solitaire.ticks import advance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from solitaire.readout import Readout
    from solitaire.table.table import Table


class App:
    player: Player  # from the save, once start-up has read it

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.now = hardware.ticks()
        self.settings = bytearray(DEFAULTS)
        self.root = Group()
        self.screen: Screen | None = None
        self.table: Table | None = None  # kept under the menu, dropped for the larger screens
        self.readout: Readout | None = None
        self.failures = 0  # since a press last went well
        if hardware.supported:
            self.buttons = Buttons(hardware)
            self.effects = Effects(hardware, self.settings)
            self.power = Power(hardware, self.settings)
            self.saver = Saver(self)
        # Loading is spread over steps, so that garbage can be collected between them.
        # Presses wait in the keypad's queue until it ends.
        self.loading: Iterator[None] | None = self._run("startup")

    def step(self) -> None:
        self.now = self.hardware.ticks()
        try:
            loading = self.loading
            if loading:
                if not advance(loading) and self.loading is loading:
                    self.loading = None
            elif self.hardware.supported:
                self._play()
            if self.hardware.supported and self.effects.playing:
                self.effects.advance(self.now)
        except Exception as error:
            self.failures += 1
            if self.failures > 3:  # not even the error screen works: leave it to the console
                raise
            self.loading = self._run("recovery", error)

    def _play(self) -> None:
        screen, now = self.screen, self.now
        assert screen
        button = self.buttons.poll(now)
        if button != NONE:
            if self.power.wake(now):
                self.buttons.stop_repeating()
            else:
                screen.press(button)
                self.saver.touch()
                if not screen.IS_NOTICE:
                    self.failures = 0
        if self.loading:
            pass  # it draws the next screen itself
        elif button != NONE or screen.task:
            if screen.task and not advance(screen.task):
                screen.task = None
            self.hardware.display.refresh()
            if button != NONE and self.readout:
                self.readout.time_frame()
        else:
            self.power.idle(now)
            if screen.idle() | bool(self.readout and self.readout.update()):
                self.hardware.display.refresh()
            self.hardware.rest()
        if not screen.IS_NOTICE:
            self.saver.poll(now)

    def open(self, name: str, *args: object) -> None:
        """Show one of solitaire.screens."""
        self.loading = self.opening(name, *args)

    def opening(self, name: str, *args: object) -> "Iterator[None]":
        yield from self._clear()
        view = load("solitaire.screens." + name).View
        yield
        if view.NEEDS_TABLE:
            yield from self._load_table()
        screen = view(self, *args)
        yield
        screen.fill()
        self._show(screen)

    def to_table(self, then: "Callable[[Table], object] | None" = None) -> None:
        self.loading = self.laying_table(then)

    def laying_table(self, then: "Callable[[Table], object] | None" = None) -> "Iterator[None]":
        yield from self._clear()
        yield from self._load_table()
        table = self.table
        assert table
        table.resume()
        if then:
            then(table)
        if table.task and not advance(table.task):  # its first frame is part of this one
            table.task = None
        self._show(table)

    def _load_table(self) -> "Iterator[None]":
        if not self.table:
            load("solitaire.table.table")  # first, to keep the chain of imports short
            view = load("solitaire.games." + GAMES[self.player.kind][0]).View
            yield
            self.table = view(self)
            yield

    def start_game(self, kind: int, deal: int = 0) -> None:
        """Leave the game in hand, at its cost, for a deal that was asked for, or else a new one."""
        if not deal and self.settings[WINNABLE_ONLY]:
            deal = winnable_deal(kind)
        game = new_game(kind, deal or random_deal())
        game.aided = bool(deal)
        if kind != self.player.kind:
            self.drop_table()
            forget("engine." + GAMES[self.player.kind][0])
        self.player.start(kind, game)
        self.saver.touch()
        no_book = self.settings[WINNABLE_ONLY] and not deal
        self.to_table(lambda table: table.deal_out("No book: a random deal" if no_book else ""))

    def drop_table(self) -> None:
        self.table = None
        forget("solitaire.games", "solitaire.table", "engine.solvers")

    def _clear(self) -> "Iterator[None]":
        """Free what is showing. The glass keeps its picture until the next refresh."""
        if self.screen:
            self.root.pop(0)
            self.screen = None
        forget("solitaire.screens", "solitaire.table.question", "adafruit_")
        yield
        gc.collect()

    def _show(self, screen: Screen) -> None:
        self.screen = screen
        self.root.insert(0, screen.group)
        self.redraw()
        if self.hardware.supported:
            self.buttons.stop_repeating()

    def redraw(self) -> None:
        """Send the whole screen once, rather than each changed layer over the last."""
        display = self.hardware.display
        display.root_group = None
        display.root_group = self.root
        display.refresh()

    def _run(self, name: str, *args: object) -> "Iterator[None]":
        """Load a module of solitaire for the one job that its `run` does."""
        yield from load("solitaire." + name).run(self, *args)
        forget("solitaire." + name)
