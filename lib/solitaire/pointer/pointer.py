"""Turns a finger or a mouse into taps, drags and swipes, and those into the app's own presses."""

from engine import const
from solitaire.device.keys import LEFT, NONE, SELECT
from solitaire.device.ticks import elapsed
from solitaire.pointer.areas import NEAR, apart
from solitaire.pointer.asking import NAMES, presses_for
from solitaire.pointer.screens import flicked, swiped, tapped
from solitaire.pointer.table import ASKING, GOING_BACK, MOVING, TableTouch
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

DOUBLE_TAP_MS = const(300)
_WOBBLE = const(3)  # pixels that a finger moves before it is dragging


class _Stroke:
    """From a finger's landing to its lifting."""

    def __init__(self, screen: "Any", point: "Point", is_double: bool) -> None:
        self.screen = screen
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
        # The last tap: where, when, and the screen and the game as it found them.
        self._last: tuple[Point, int, Any, Any] | None = None

    def touch(self, phase: int, x: int, y: int) -> None:
        point, now = (int(x), int(y)), self.app.hardware.ticks()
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

    def ask(self, name: str) -> None:
        if name not in NAMES:
            raise ValueError("a pointer asks only for " + ", ".join(NAMES))
        self._latest = None
        self._queue.append(self._asked(name))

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
                self._let_go()
            return pressed

        buttons.poll = poll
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

    def _game_state(self) -> "Any":
        table = self.app.director.table
        return table and (table.controls.game.moves[:], table.controls.state == ASKING)

    def _asked(self, name: str) -> "Iterator[int]":
        self._let_go()
        self.app.session.power.wake(self.app.now)
        yield from presses_for(name, self.app.director)

    def _down(self, point: "Point", at: int, screen: "Any") -> "Iterator[int]":
        app = self.app
        if self._stroke:  # its lifting was never reported
            self._let_go()
        if app.session.power.wake(app.now) or not screen or screen is not app.director.screen:
            return
        is_double = False
        if self._last:
            where, when, was_showing, state = self._last
            is_soon = elapsed(when, at) < DOUBLE_TAP_MS
            if screen is not was_showing:
                is_soon |= app.session.buttons.ignored(at) != NONE
            is_double = is_soon and apart(where, point) <= NEAR
            if is_double and screen is not was_showing:
                return
            if is_double and state is not None and state != self._game_state():
                return
        touch = self._table()
        if touch:
            table, controls = touch.table, touch.controls
            if controls.state == MOVING and (controls.finishing or controls._queue):
                controls.finishing = False  # as any press does; the cards are not yet still
                return
            while controls.state == MOVING and screen is app.director.screen:
                yield NONE
            if screen is not app.director.screen or table.ended():
                return
            if table.thinking():
                goes_on = controls.task != GOING_BACK and touch.places.spot_at(point) != NOWHERE
                yield LEFT
                if not goes_on or screen is not app.director.screen:
                    return
            if table.motion:  # the deal
                table._land()
                controls.preview()
        self._stroke = _Stroke(screen, point, is_double)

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

    def _tap(self, stroke: _Stroke, at: int) -> "Iterator[int]":
        point, screen, touch = stroke.start, stroke.screen, self._table()
        state = None if touch and touch.repeats(point) else self._game_state()
        self._last = point, at, screen, state
        for button in touch.tap(point, stroke.is_double) if touch else tapped(screen, point):
            if button == SELECT:  # it repeats, too
                self._last = point, at, screen, None
            yield button
            if screen is not self.app.director.screen:
                return
