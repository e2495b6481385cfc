"""The loop. A step takes one press or does a slice of work, draws what changed, and returns."""

import gc

from solitaire.controls.requests import CONSULT, DEAL, REFILL, RESUME, WAIT
from solitaire.controls.session import Session
from solitaire.device.buttons import Buttons
from solitaire.device.effects import Effects
from solitaire.device.hardware import Hardware
from solitaire.device.keys import NONE, SELECT
from solitaire.device.power import Power
from solitaire.loop.director import Director
from solitaire.loop.modules import CHORE, SOLVER, Loader
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.controls.requests import Request
    from solitaire.loop.readout import View as Readout


def _advance(steps: "Iterator[None]") -> bool:
    """Run to the next yield. False at the end."""
    for _ in steps:
        return True
    return False


class App:
    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.now = hardware.ticks()
        self.session = session = Session()
        self.loader = Loader()
        self.director = Director(hardware, session, self.loader)
        self.saver = Saver(session, hardware)
        self.readout: Readout | None = None
        self._untidy = False  # garbage has been made since the last rest
        self._steady = False  # no change to the game is half made
        self.failures = 0  # since a press last went well
        if hardware.supported:
            self.buttons = Buttons(hardware)
            self.effects = Effects(hardware, session.settings)
            self.power = Power(hardware, session.settings)
        self.search: Iterator[None] | None = None  # any press stops this
        self.loading: Iterator[None] | None = self._starting()  # presses wait until this ends

    def step(self) -> None:
        self.now = self.hardware.ticks()
        if self.loading or self.search or self._untidy:  # more than idling is under way
            self._steady = False
        try:
            if self.loading:
                if not _advance(self.loading):
                    self.loading = None
            elif self.hardware.supported:
                self._play()
            if self.hardware.supported and self.effects.playing:
                self.effects.advance(self.now)
        except Exception as error:
            self._steady = False
            self.failures += 1
            if self.failures > 3:  # not even the error screen works: leave it to the console
                raise
            self.loading = self.search = None  # first, as there may be no memory left at all
            self.director.clear(False)
            self.loading = self._recovering(error)

    def close(self) -> None:
        """Save on the way out. A restart can come at any moment, even within a move."""
        self.saver.flush(self.hardware.ticks(), self._steady)

    def start_game(self, kind: int, deal: int = 0) -> None:
        self.saver.pressed = True
        self._stop_search()
        self._obey((DEAL, kind, deal))

    def _play(self) -> None:
        screen, session, now = self.director.screen, self.session, self.now
        assert screen
        button = self.buttons.poll(now)
        if button != NONE:
            self.saver.pressed, self._steady = True, False
            session.repeats = not self.power.wake(now)
            if session.repeats:
                request = screen.press(button, self.buttons.pressed_at)
                if request != (WAIT,):
                    self._stop_search()
                    self._obey(request)
                if not self.director.table:  # the brightness may have been set
                    self.power.light_up()
                session.changed = True
                if not screen.IS_NOTICE:
                    self.failures = 0
            if not session.repeats:
                self.buttons.stop_repeating()
        elif self.search:
            self.power.wake(now)  # the player is waiting, not away
            if not _advance(self.search):
                self._stop_search()
        screen = self.director.screen or screen
        # What is loading draws the next screen itself.
        changed = not self.loading and (screen.update(now) or button != NONE)
        self._steady = not screen.IS_NOTICE
        if changed:
            self.hardware.display.refresh()
            screen.shown()
            self._untidy = True
            if button != NONE and self.readout:
                self.readout.time_frame(now)
        elif not (self.search or self.loading):
            self._rest()
        if session.request:
            request, session.request = session.request, None
            self._obey(request)
        if session.cue:
            self.effects.play(session.cue)
            session.cue = None
        if session.changed:
            session.changed = False
            self.saver.touch(now)
        if self.saver.poll(now, self._steady) and not self.loading:
            self.loading = self._opening_drive()

    def _rest(self) -> None:
        if self._untidy:
            # Left to fill the heap, garbage would scatter what lives until no large piece is free.
            self._untidy = False
            gc.collect()
        else:
            self.loading = self.director.prepare()
        self.power.idle(self.now)
        self.session.battery_low = self.power.low
        if self.session.shows_readout != bool(self.readout):
            self._switch_readout()
        if self.readout and self.readout.update():
            self.hardware.display.refresh()
        self.hardware.rest()

    def _switch_readout(self) -> None:
        if self.readout:
            self.readout = None
            self.director.root.pop()
            self.hardware.display.refresh()
        else:
            readout = self.loader.load("solitaire.loop.readout", CHORE).View(self.hardware)
            self.loader.drop(CHORE)
            self.director.root.append(readout.group)
            self.readout = readout

    def _obey(self, request: "Request | None") -> None:
        if request:
            self.session.repeats = request[0] == REFILL
            request = self.director.at_once(request)
        if not request:
            return
        if request[0] == CONSULT:
            self.search = self.director.consulting(request[1])
        elif request[0] == RESUME:
            self.failures = min(self.failures, 2)
            self.loading = self._restoring(request[1])
        else:
            self.loading = self.director.changing(request)

    def _stop_search(self) -> None:
        self.search = None
        self.loader.drop(SOLVER)

    def _starting(self) -> "Iterator[None]":
        # There is only ever one of each, so the code that made them can go.
        for made in (App, Buttons, Director, Effects, Hardware, Loader, Power, Saver, Session):
            made.__init__ = None  # type: ignore[assignment, method-assign]
        App._starting = Hardware._start_speaker = None  # type: ignore[assignment, method-assign]
        if self.hardware.supported and self.buttons.poll(self.now) == SELECT:
            self.session.shows_readout = True
            self.buttons.stop_repeating()
        yield from self._restoring(False)

    def _restoring(self, set_aside: bool) -> "Iterator[None]":
        self.director.clear()
        run = self.loader.load("solitaire.loop.startup", CHORE).run
        request = yield from run(self.hardware, self.saver, self.session, self.loader, set_aside)
        del run
        self.loader.drop(CHORE)
        if self.hardware.supported:
            self.power.light_up()
            self.session.battery_low = self.power.low
        yield from self.director.changing(request)

    def _recovering(self, error: Exception) -> "Iterator[None]":
        self.saver.forget_touches()  # what is in memory may be half changed
        self.session.changed, self.session.request = False, None
        self._stop_search()
        self.director.clear()
        yield
        run = self.loader.load("solitaire.loop.recovery", CHORE).run
        request = run(error, self.session, self.failures > 1)
        self.loader.drop(CHORE)
        yield from self.director.changing(request)
        while self.hardware.supported and self.buttons.poll(self.now) != NONE:
            self.buttons.stop_repeating()  # presses meant for the game must not dismiss it

    def _opening_drive(self) -> "Iterator[None]":
        run = self.loader.load("solitaire.loop.first_save", CHORE).run
        self.loader.drop(CHORE)
        yield from run(self.hardware, self.saver, self.director.root)
