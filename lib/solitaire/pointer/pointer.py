"""Turns a finger or a mouse into taps, drags and swipes, and those into the app's own presses."""

from engine import const
from solitaire.controls.requests import GOING_BACK
from solitaire.controls.states import ASKING, MOVING
from solitaire.device.keys import LEFT, NONE, SELECT, START
from solitaire.device.ticks import DOUBLE_TAP_MS, within
from solitaire.pointer.areas import NEAR, apart
from solitaire.pointer.asking import NAMES, presses_for
from solitaire.pointer.echoes import Tap
from solitaire.pointer.screens import flicked, name_of, sheet_of, swiped, tapped
from solitaire.pointer.table import TableTouch
from solitaire.pointer.wording import BY_TOUCH
from solitaire.scene import NOWHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from solitaire.pointer.areas import Point

# The phases of a touch.
DOWN = const(0)
MOVE = const(1)
UP = const(2)
CANCEL = const(3)

_WOBBLE = const(3)  # pixels that a finger moves before it is dragging


def _can_turn(thinker: "Any") -> bool:
    return any(move in thinker.wish.turns for move in thinker.game.position.legal_moves())


class _Stroke:
    """From a finger's landing to its lifting."""

    def __init__(self, screen: "Any", point: "Point", at: int, is_double: bool) -> None:
        self.screen = screen
        self.landed = at
        self.start = self.anchor = point  # the anchor moves on with each notch of a swipe
        self.is_double = is_double
        self.has_moved = self.has_swiped = False


class Pointer:
    def __init__(self, app: "Any") -> None:
        self.app = app
        self._queue: list[Iterator[int]] = []  # each yields its presses, or NONE to wait a step
        self._button = NONE  # the next press
        self._stroke: _Stroke | None = None
        self._touch: TableTouch | None = None
        self._latest: list[Point] | None = None  # of a move that is still last in the queue
        self._last: Tap | None = None
        self._last_game: Any = None  # the one that it found
        self._last_ask: tuple[str, int] | None = None  # and when, if nothing has come since
        self._opened_by: Any = None  # the request that brought the screen

    def touch(self, phase: int, x: int, y: int, at: int | None = None) -> None:
        """`at` is when it happened, by the board's ticks, if that was not just now."""
        point, now = (int(x), int(y)), self.app.hardware.ticks() if at is None else at
        self._last_ask = None
        if phase == MOVE and self._latest:
            self._latest[0] = point
            return
        self._latest = [point] if phase == MOVE else None
        if self._latest:
            self._queue.append(self._move(self._latest))
        elif phase == DOWN:
            self._queue.append(self._down(point, now, self.app.director.screen))
        else:
            self._queue.append(self._up(point if phase == UP else None, now))

    def ask(self, name: str, at: int | None = None) -> None:
        if name not in NAMES:
            raise ValueError("a pointer asks only for " + ", ".join(NAMES))
        last, now = self._last_ask, self.app.hardware.ticks() if at is None else at
        if last and last[0] == name != "undo" and within(last[1], now, DOUBLE_TAP_MS):
            return
        self._latest, self._last_ask = None, (name, now)
        self._queue.append(self._asked(name))

    def put_pad_away(self, is_away: bool) -> None:
        """From now on, the screens name touches in place of buttons; or buttons again."""
        wording = self.app.session.wording
        if bool(wording) != is_away:
            wording[:] = list(BY_TOUCH) if is_away else []
            if self.app.director.screen:
                self._queue.append(self._write_again())

    def _write_again(self) -> "Iterator[int]":
        app = self.app
        if app.director.table:
            self._let_go()
            app.director.table.prompt.fresh = True
        if name_of(app.director.screen) == "menu":
            yield START
            yield START
        elif app.director.screen is not app.director.table:
            app.loading = self._opened_by

    def busy(self) -> bool:
        return bool(self._queue)

    def step(self) -> None:
        """The presses that steer to a choice are all made in one step, so that none is seen."""
        app, pressed = self.app, False
        while self._queue and not app.loading:
            if self._touch and self._touch.table is not app.director.table:
                self._touch = None
            if self._button == NONE:
                try:
                    self._button = next(self._queue[0])
                except StopIteration:
                    self._queue.pop(0)
                    continue
            if self._button in (NONE, app.session.buttons.ignored(app.hardware.ticks())):
                break  # one that is guarded against waits, as this was no double tap
            button, self._button, pressed = self._button, NONE, True
            self._step_app(button)
        if not pressed:
            self._step_app(NONE)

    def _step_app(self, button: int) -> None:
        """For this step the keys are read through here, with our press ahead of theirs."""
        buttons = self.app.session.buttons
        read_keys = buttons.poll

        def poll(now: int) -> int:
            pressed: int = read_keys(now) if button == NONE else buttons._press(button, now, now)
            if button != NONE:
                buttons.stop_repeating()
            elif pressed != NONE:
                self._last = self._last_ask = None
                self._let_go()
            return pressed

        buttons.poll, self._opened_by = poll, self.app.loading or self._opened_by
        try:
            self.app.step()
        finally:
            del buttons.poll

    def _let_go(self) -> None:
        self._stroke = None
        if self._touch and self._touch.table is self.app.director.table:
            self._touch.let_go()

    def _table(self) -> TableTouch | None:
        """If the table is what takes the presses."""
        director = self.app.director
        if not director.table or director.screen is not director.table:
            return None
        self._touch = self._touch or TableTouch(self.app)
        return self._touch

    def _asked(self, name: str) -> "Iterator[int]":
        self._last = None
        self._let_go()
        self.app.session.power.wake(self.app.now)
        yield from presses_for(name, self.app.director)

    def _down(self, point: "Point", at: int, screen: "Any") -> "Iterator[int]":
        app, last = self.app, self._last
        if self._stroke:  # its lifting was never reported
            self._let_go()
        if not screen or screen is not app.director.screen:
            return
        was_dark, touch = app.session.power.wake(app.now), self._table()
        is_double = last is not None and last.is_doubled(point, at, touch is not None)
        if last and screen is not last.screen:
            is_unread = app.session.buttons.ignored(at) != NONE and apart(last.point, point) <= NEAR
            is_new_deal = touch is not None and app.session.player.game is not self._last_game
            if is_double or is_unread or (is_new_deal and last.is_recent(at)):
                return
        if last and is_double and last.is_spent:
            return
        self._stroke = stroke = _Stroke(screen, point, at, is_double)
        if touch and not was_dark:
            yield from self._still(touch, point)
        if was_dark or not self._live_stroke():
            self._stroke = None
            self._note(stroke, at)

    def _still(self, touch: TableTouch, point: "Point") -> "Iterator[int]":
        """Bring the table to rest. If that is all that the touch can have meant, it ends here."""
        table, controls, director = touch.table, touch.controls, self.app.director
        if controls and controls.state == MOVING and (controls.finishing or controls._queue):
            controls.finishing, self._stroke = False, None  # as any press does
            return
        while controls and controls.state == MOVING and table is director.screen:
            yield NONE
        if table is director.screen and table.thinker and not table.thinker.wish.stall:
            goes_back = table.thinker.wish.task == GOING_BACK
            yield LEFT
            if goes_back or table is not director.screen or touch.places.spot_at(point) == NOWHERE:
                self._stroke = None
        elif table is director.screen and table.thinker and not _can_turn(table.thinker):
            yield LEFT
        while table is director.screen and table.thinker:  # it may be a turn, which would wait
            yield NONE
        if table is not director.screen or table.ended():
            self._stroke = None
        if self._live_stroke() and table.motion:  # the deal
            table.cards.land()
            table.controls.preview()

    def _live_stroke(self) -> _Stroke | None:
        if self._stroke and self._stroke.screen is not self.app.director.screen:
            self._stroke = None
        return self._stroke

    def _move(self, latest: "list[Point]") -> "Iterator[int]":
        if self._latest is latest:
            self._latest = None
        stroke, touch, point = self._live_stroke(), self._table(), latest[0]
        if not stroke:
            return
        self.app.session.power.wake(self.app.now)
        if not stroke.has_moved and apart(stroke.start, point) > _WOBBLE:
            stroke.has_moved = True
            if touch:
                touch.pick_up(stroke.start)
        if touch and touch.held != NOWHERE:
            touch.overlay.carry(point[0] - stroke.start[0], point[1] - stroke.start[1])
            self.app.hardware.display.refresh()
        elif not touch and (presses := swiped(stroke.screen, stroke.anchor, point)):
            stroke.anchor, stroke.has_swiped = (stroke.start[0], point[1]), True
            yield from presses

    def _up(self, point: "Point | None", at: int) -> "Iterator[int]":
        if point:
            yield from self._move([point])
        stroke, touch = self._live_stroke(), self._table()
        self._stroke = None
        if not stroke:
            return
        is_tap = point is not None and apart(stroke.start, point) < NEAR and not stroke.has_swiped
        if touch and touch.held != NOWHERE:
            if is_tap and point and touch.places.spot_near(point) in (touch.held, NOWHERE):
                touch.let_go()
            else:
                self._last = None
                yield from touch.drop(point)
                return
        if is_tap:
            yield from self._tap(stroke, at)
        elif point and touch and touch.controls.state != ASKING:
            if touch.places.spot_at(stroke.start) != NOWHERE:  # a pull at what does not lift
                yield from self._tap(stroke, at)
        elif point and not touch:
            yield from flicked(stroke.screen, stroke.start, point)

    def _note(self, stroke: _Stroke, at: int) -> Tap:
        player = getattr(self.app.session, "player", None)  # a notice may come before there is one
        self._last = Tap(stroke.screen, stroke.start, stroke.landed, at)
        self._last_game = player and player.game
        return self._last

    def _tap(self, stroke: _Stroke, at: int) -> "Iterator[int]":
        point, screen, touch, last = stroke.start, stroke.screen, self._table(), self._last
        tap = self._note(stroke, at)
        if last and last.is_completed(point, stroke.landed):
            return
        if not touch:
            tap.is_spent, before = False, sheet_of(screen)
            for button in tapped(screen, point):
                yield button
                if screen is not self.app.director.screen:
                    return
            if sheet_of(screen) is not before:
                tap.screen = None  # as good as another
            return
        game = touch.controls.game
        before, made, button = touch.under(point), game.moves[:], NONE
        repeats, tap.has_turned = touch.repeats(point), touch.turns(point)
        for button in touch.tap(point, stroke.is_double):
            yield button
        counts_again = repeats or button == SELECT  # however quickly
        has_moved = game.moves != made
        has_changed = has_moved or not touch.controls or touch.under(point) != before
        tap.is_spent = has_changed and not counts_again
        tap.has_played = has_moved and not tap.has_turned
        tap.unasked = touch.unasked if has_moved else None
