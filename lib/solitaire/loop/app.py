"""The loop. A step takes one press or does a slice of work, draws what changed, and returns."""

import gc

import microcontroller

from engine import const
from solitaire.controls.requests import REFILL, Change, NewGame, Request, Resume
from solitaire.controls.session import Session
from solitaire.device.buttons import Buttons
from solitaire.device.effects import Effects
from solitaire.device.hardware import REST_MS, Hardware
from solitaire.device.keys import NONE
from solitaire.device.power import NEVER, Power
from solitaire.device.settings import DEFAULTS, READOUT
from solitaire.device.ticks import elapsed
from solitaire.loop.director import Director
from solitaire.loop.modules import CHORE, SOLVER, Loader
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Line
    from solitaire.loop.readout import View as Readout
    from solitaire.screens.screen import Screen

_MOST_FAILURES = const(3)  # in a row; with more, not even the error screen works
_LONGEST_GAME_MS = const(0xFFFF * 1000)  # as many seconds as a record holds


def _advance(steps: "Iterator[None]") -> bool:
    """Run to the next yield. False at the end."""
    for _ in steps:
        return True
    return False


class App:
    readout: "Readout | None" = None
    search: "Iterator[None] | None" = None  # while the table is thinking
    failures = 0  # since a press last went well
    _agreed: Change | None = None  # by the player, but not yet begun
    _untidy = False  # garbage has been made since the last rest
    _rested = False  # the last step found nothing to do
    _steady = False  # no change to the game is half made
    moves: "Line | None" = None  # the game's, when last looked at

    def __init__(self) -> None:
        self.loader = Loader()
        hardware: Hardware = self.loader.load("solitaire.device.wiring", CHORE).connect()
        self.loader.drop(CHORE)
        self.hardware = hardware
        self.now = hardware.ticks()
        settings = bytearray(DEFAULTS)
        self.session = Session(
            settings, Buttons(hardware), Effects(hardware, settings), Power(hardware, settings)
        )
        self.director = Director(hardware, self.session, self.loader)
        self.saver = Saver(self.session, hardware)
        self.loading: Iterator[None] | None = self._restoring(False)  # presses wait until this ends

    def step(self) -> None:
        before, self.now, self._rested = self.now, self.hardware.ticks(), False
        if self.loading or self.search or self._untidy:  # more than idling is under way
            self._steady = False
        try:
            if not self.loading:
                self._count_time(elapsed(before, self.now))
                self._play()
            elif not _advance(self.loading):
                self.loading = None
            self.session.buttons.at_table = self.director.screen is self.director.table
            self.session.effects.advance(self.now)
        except Exception as error:
            self._steady = False
            self.failures += 1
            if self.failures > _MOST_FAILURES:
                raise
            self.loading = self.search = self._agreed = (
                None  # first, as there may be no memory left at all
            )
            self.director.clear(False)
            self.loading = self._recovering(error)

    def next_step_in(self) -> int | None:
        """Milliseconds until a step is needed, or None. Any input needs one at once."""
        screen, session, now = self.director.screen, self.session, self.hardware.ticks()
        is_held = session.buttons.may_repeat()
        if self.loading or is_held or session.effects.playing or not (screen and self._rested):
            return 0
        wait = min(screen.next_step_in(now), session.power.next_step_in(now))
        return None if wait == NEVER else max(0, wait)

    def close(self) -> None:
        """Save on the way out. A restart can come at any moment, even within a move."""
        if self._agreed:
            self.director.clear()
            self.deal(self._agreed)
        self.saver.flush(self.hardware.ticks(), self._steady)
        if self.session.is_quitting and self.saver.file:
            # A reload would close the file, and a power cut just then can ruin the drive.
            microcontroller.reset()

    def start_game(self, kind: int, deal: int = 0) -> None:
        self.saver.pressed = True
        self._stop_search()
        self.obey(NewGame(kind, deal))

    def _count_time(self, milliseconds: int) -> None:
        """The game's clock runs from its first move, while its table is lit and in play."""
        table = self.director.table
        if table and table is self.director.screen and not self.session.power.is_dark():
            game = table.controls.game
            if game.clock and game.started and not table.controls.ended:
                game.clock = min(game.clock + milliseconds, _LONGEST_GAME_MS)

    def _play(self) -> None:
        screen, now = self.director.screen, self.now
        assert screen
        if not self.hardware.supported:  # its notice shows, and there are no buttons
            return
        button = self.session.buttons.poll(now)
        if button != NONE:
            self._press(screen, button)
        elif self.search:
            self.session.power.wake(now)  # the player is waiting, not away
            if not _advance(self.search):
                self._stop_search()
        screen = self.director.screen or screen
        # What is loading draws the next screen itself.
        changed = not self.loading and (screen.update(now) or button != NONE)
        if not screen.IS_NOTICE:
            self._follow_game()
            self._steady = True
        if changed:
            self.hardware.display.refresh()
            screen.shown()
            self._untidy = True
            if button != NONE and self.readout:
                self.readout.time_frame(now)
        elif not (self.search or self.loading):
            self._rest(screen)
        if self.loading and self._steady:
            self.saver.pack_if_touched()  # nothing is steady while code loads
        if self.saver.poll(now, self._steady) and not self.loading:
            self.loading = self._opening_drive()

    def _press(self, screen: "Screen", button: int) -> None:
        session = self.session
        self.saver.pressed, self._steady = True, False
        if session.power.wake(self.now):
            session.buttons.guard(self.now)
            return
        self.obey(screen.press(button, session.buttons.pressed_at))
        self.saver.touch(self.now)
        if not screen.IS_NOTICE:
            self.failures = 0

    def obey(self, request: Request | None) -> None:
        if request is None:
            return
        if request is not REFILL:
            self.session.buttons.guard(self.now)
        request = self.director.at_once(request)
        if isinstance(request, Resume):
            self.failures = min(self.failures, _MOST_FAILURES - 1)
            self.loading = self._restoring(request.set_aside)
        elif isinstance(request, Change):
            self._agreed, self.loading = request, self._dealing(request)
        elif request:
            self.loading = self.director.changing(request)

    def _follow_game(self) -> None:
        """Search while the table is thinking, save each move, and book a win at once."""
        player, table = self.session.player, self.director.table
        if table and table.thinking():
            if not self.search:
                self.saver.claim_drive()
                self.search = self.director.consulting(table)
        elif self.search:
            self._stop_search()
        if player.game.moves is not self.moves:
            self.moves = player.game.moves
            if self.saver.pressed:  # until then it is the game that was resumed
                self.saver.touch(self.now)
            if player.game.position.won() and not player.game.booked:
                self.loader.load("solitaire.loop.winning", CHORE).run(player)
                self.loader.drop(CHORE)

    def _stop_search(self) -> None:
        self.search = None
        self.loader.drop(SOLVER)
        self.saver.touch(self.now)  # a hint marks its game

    def _rest(self, screen: "Screen") -> None:
        session, was_untidy = self.session, self._untidy
        if was_untidy:
            # Left to fill the heap, garbage would scatter what lives until no large piece is free.
            self._untidy = False
            gc.collect()
        else:
            self.loading = self.director.prepare()
            self._rested = screen.IS_NOTICE or not self.saver.pending()
        session.power.idle(self.now)
        if session.settings[READOUT] != bool(self.readout):
            switch = self.loader.load("solitaire.loop.readout", CHORE).switch
            self.loader.drop(CHORE)
            self.readout = switch(self.readout, self.hardware, self.director.root)
        if self.readout and self.readout.update(self.director):
            self.hardware.display.refresh()
        if not (was_untidy or self.loading):
            keeps_time = session.effects.playing or session.buttons.may_repeat()
            self.hardware.rest(keeps_time or screen.next_step_in(self.now) < REST_MS)

    def _dealing(self, change: Change) -> "Iterator[None]":
        self.director.clear(change.kind not in (None, self.director.table_of))
        yield
        gc.collect()
        yield from self.director.changing(self.deal(change))

    def deal(self, change: Change) -> Request:
        self._agreed = None
        run = self.loader.load("solitaire.loop.dealing", CHORE).run
        self.loader.drop(CHORE)
        request: Request = run(self.session, self.loader, change)
        self.saver.touch(self.now)
        self.saver.pack_if_touched()
        return request

    def _restoring(self, set_aside: int) -> "Iterator[None]":
        self.director.clear()
        run = self.loader.load("solitaire.loop.startup", CHORE).run
        request = yield from run(self.hardware, self.saver, self.session, self.loader, set_aside)
        del run
        self.loader.drop(CHORE)
        yield from self.director.changing(request)

    def _recovering(self, error: Exception) -> "Iterator[None]":
        self._stop_search()
        self.saver.forget_touches()  # what is in memory may be half changed
        self.director.clear()
        yield
        run = self.loader.load("solitaire.loop.recovery", CHORE).run
        request = run(error, self.session, self.failures)
        self.loader.drop(CHORE)
        yield from self.director.changing(request)
        while self.hardware.supported and self.session.buttons.poll(self.now) != NONE:
            self.session.buttons.stop_repeating()  # presses meant for the game must not dismiss it

    def _opening_drive(self) -> "Iterator[None]":
        run = self.loader.load("solitaire.loop.first_save", CHORE).run
        self.loader.drop(CHORE)
        yield from run(self.hardware, self.saver, self.director.root)
