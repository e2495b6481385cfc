"""The loop. A step changes the mode, or takes one press, or does a slice of work, and returns."""

import gc

import microcontroller

from engine import const
from solitaire.controls.requests import (
    BOOK_WIN,
    MAKE_ROOM,
    SHOW_MENU,
    SHOW_RESULT,
    Change,
    NewGame,
    Request,
    Resume,
    Switch,
)
from solitaire.controls.session import Session
from solitaire.device.buttons import Buttons
from solitaire.device.effects import Effects
from solitaire.device.hardware import REST_MS, Hardware
from solitaire.device.keys import NONE
from solitaire.device.power import NEVER, Power
from solitaire.device.settings import DEFAULTS
from solitaire.device.ticks import elapsed
from solitaire.loop.director import Director
from solitaire.loop.modules import MODE, Loader
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Line
    from solitaire.screens.screen import Screen

_MOST_FAILURES = const(3)  # in a row; with more, not even the error screen works
_LONGEST_GAME_MS = const(0xFFFF * 1000)  # as many seconds as a record holds


def _advance(steps: "Iterator[None]") -> bool:
    """Run to the next yield. False at the end."""
    for _ in steps:
        return True
    return False


class App:
    failures = 0  # since a press last went well
    _shown_readout: object = None
    _rested = False  # the last step found nothing to do
    _has_garbage = False  # from a press
    _steady = False  # no change to the game is half made
    _moves: "Line | None" = None  # the game's, when last looked at

    def __init__(self) -> None:
        loader = Loader()
        hardware: Hardware = loader.load(MODE, "solitaire.device.wiring", "connect")()
        self.hardware = hardware
        self.now = hardware.ticks()
        settings = bytearray(DEFAULTS)
        self.session = Session(
            settings, Buttons(hardware), Effects(hardware, settings), Power(hardware, settings)
        )
        self.saver = Saver(self.session, hardware)
        self.director = Director(hardware, self.session, self.saver, loader)
        # The request or the error that calls for another mode. It waits for the next step, when
        # nothing of the last mode is on the stack.
        self.loading: Request | Exception | None = Resume()

    def step(self) -> None:
        before, self.now, self._rested = self.now, self.hardware.ticks(), False
        try:
            if self.loading:
                self._end_mode()
                # Here, where the stack is shallowest. Deeper down lie stale words from the last
                # mode, and the collector would take them for references.
                gc.collect()
                self._begin_mode()
            else:
                self._count_time(elapsed(before, self.now))
                self._play()
            screen = self.director.screen
            self.session.buttons.at_table = screen.MOVES_CARDS if screen else False
            self.session.effects.advance(self.now)
        except Exception as error:
            self._steady = False
            self.saver.forget_touches()  # what is in memory may be half changed
            self.failures += 1
            if self.failures > _MOST_FAILURES:
                raise
            self.loading = error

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
        while isinstance(self.loading, Change):  # the player has agreed to it
            self.step()
        self.saver.flush(self.hardware.ticks(), self._steady)
        if self.session.is_quitting and self.saver.file:
            # A reload would close the file, and a power cut just then can ruin the drive.
            microcontroller.reset()

    def start_game(self, kind: int, deal: int = 0) -> None:
        """For a host. With no deal, it goes on with that game if it can."""
        self.saver.pressed = True
        self._obey(NewGame(kind, deal) if deal else Switch(kind))

    def _end_mode(self) -> None:
        assert self.loading
        self._steady = False
        self.director.end_mode(BOOK_WIN if self._must_book_win() else self.loading)

    def _begin_mode(self) -> None:
        request, director, books_win = self.loading, self.director, self._must_book_win()
        assert request
        self.loading = None  # so that an interruption cannot make it happen twice
        if books_win:
            director.begin_mode(BOOK_WIN, self.failures)
            self._pack()
            self.loading = request
        else:
            self.loading = director.begin_mode(request, self.failures)
            if isinstance(request, Change) or request is SHOW_RESULT:  # which may mark its game
                self._pack()
            elif self.saver.pressed and not isinstance(request, Exception):
                self.saver.touch(self.now)  # the table may have been asked for a hint, or an undo
        if request is SHOW_MENU:
            self.saver.claim_drive()
        if self.loading and not director.table:
            self.saver.make_room()
        if not self.loading:
            director.draw()
            self._time_frame()
            self._follow_game()
            self._drop_presses_after_failure()
            self._save()

    def _must_book_win(self) -> bool:
        """Nothing but an error may come before that."""
        if not self.director.table or isinstance(self.loading, Exception):
            return False
        game = self.session.player.game
        return game.position.won() and not game.booked

    def _pack(self) -> None:
        """At once, so that an error in the next mode cannot undo what has just been booked."""
        self.saver.touch(self.now)
        self.saver.pack_if_touched()

    def _drop_presses_after_failure(self) -> None:
        """They were meant for the game, and must not dismiss the error."""
        screen, buttons = self.director.screen, self.session.buttons
        if self.failures and screen and screen.IS_NOTICE and self.hardware.supported:
            while buttons.poll(self.now) != NONE:
                buttons.stop_repeating()

    def _count_time(self, milliseconds: int) -> None:
        """The game's clock runs from its first move, while its table is lit and in play."""
        table = self.director.table
        if table and table is self.director.screen and not self.session.power.is_dark():
            game = self.session.player.game
            if game.clock and game.started and not (table.thinker or table.controls.ended):
                game.clock = min(game.clock + milliseconds, _LONGEST_GAME_MS)

    def _play(self) -> None:
        director, now = self.director, self.now
        screen = director.screen
        assert screen
        if not self.hardware.supported:  # its notice shows, and there are no buttons
            return
        button = self.session.buttons.poll(now)
        if button != NONE:
            self._press(screen, button)
        elif director.search:
            self._search(director.search)
        has_changed = not self.loading and (screen.update(now) or button != NONE)
        if has_changed:
            self._refresh(screen, button)
        self._follow_game()
        if not (has_changed or self.loading or director.search):
            self._rest(screen)
        self._save()

    def _save(self) -> None:
        if self.loading and self._steady:
            self.saver.pack_if_touched()  # nothing is steady while the mode changes
        # A write would keep the next screen waiting.
        if not self.loading and self.saver.poll(self.now, self._steady):
            assert self.saver.opener
            self.saver.opener(self.saver, self.now, self.director.root)

    def _press(self, screen: "Screen", button: int) -> None:
        session = self.session
        self.saver.pressed, self._steady, self._has_garbage = True, False, True
        if session.power.wake(self.now):
            session.buttons.guard(self.now)
            return
        self._obey(screen.press(button, session.buttons.pressed_at))
        self.saver.touch(self.now)
        if not screen.IS_NOTICE:
            self.failures = 0

    def _obey(self, request: Request | None) -> None:
        if request:
            self.session.buttons.guard(self.now)
            self.loading = request
        if isinstance(request, Resume):
            self.failures = min(self.failures, _MOST_FAILURES - 1)

    def _search(self, search: "Iterator[None]") -> None:
        self.session.power.wake(self.now)  # the player is waiting, not away
        self._steady = False
        if not _advance(search):
            self.director.search = None
            self.saver.touch(self.now)  # a hint marks its game

    def _refresh(self, screen: "Screen", button: int) -> None:
        self.hardware.display.refresh()
        screen.shown()
        if button != NONE:
            self._time_frame()

    def _time_frame(self) -> None:
        if self.session.readout:
            self.session.readout.time_frame(elapsed(self.now, self.hardware.ticks()))

    def _follow_game(self) -> None:
        """Save each move, and ask for the mode that the table's state calls for."""
        director = self.director
        screen, table = director.screen, director.table
        if not screen or screen.IS_NOTICE:
            return
        self._steady = True
        moves = self.session.player.game.moves
        if moves is not self._moves:
            self._moves = moves
            if self.saver.pressed:  # until then it is the game that was resumed
                self.saver.touch(self.now)
        if self.loading or not table or screen is not table:
            return
        self.loading = table.wish()
        if self.saver.needs_room and table.is_at_rest():
            self.loading = MAKE_ROOM

    def _rest(self, screen: "Screen") -> None:
        session = self.session
        self._rested = screen.IS_NOTICE or not self.saver.pending()
        session.power.idle(self.now)
        keeps_time = session.effects.playing or session.buttons.may_repeat()
        if keeps_time or screen.next_step_in(self.now) < REST_MS:
            self.hardware.rest(True)
            return
        if self._has_garbage:
            # It takes as long as a rest. Later it would delay a press, and leave the heap in holes.
            self._has_garbage = False
            gc.collect()
        else:
            self.hardware.rest(False)
        if session.readout or self._shown_readout:
            self._update_readout()

    def _update_readout(self) -> None:
        """It lies over the table's usual keys. While the foot has other words, it is at the top."""
        readout, root, table = self.session.readout, self.director.root, self.director.table
        if self._shown_readout and self._shown_readout is not readout:
            root.pop()
            self.hardware.display.refresh()
        if readout and readout is not self._shown_readout:
            root.append(readout.text)
        self._shown_readout = readout
        if readout:
            prompt = table.prompt if table and table is self.director.screen else None
            if readout.update(prompt is not None and not (prompt.loud or prompt.news)):
                self.hardware.display.refresh()
