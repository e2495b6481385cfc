"""A script's finger: finds the point that a word names, and taps or drags there."""

import re

from pybadge_solitaire.guest import probe
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import parse_card, tidy
from pybadge_solitaire.sim.machine import Machine
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import DOUBLE_TAP_MS
from solitaire.pointer.echoes import HABIT_MS
from solitaire.pointer.places import Places
from solitaire.pointer.pointer import DOWN, MOVE, UP
from solitaire.scene import NOWHERE

Point = tuple[int, int]

_CONTACT_MS = 20
_MOVES_IN_A_DRAG = 4


def _face(word: str) -> int | None:
    return parse_card(word.partition("@")[0])


def _card(places: Places, word: str) -> int:
    """7H is the one that is face up, and 7H@2 the last in column 2."""
    position, (name, at, column) = places.layout.position, word.partition("@")
    cards = [card for card, face in enumerate(position.faces) if face == _face(word)]
    if at:
        columns = {str(n): each for n, each in enumerate(getattr(position, "columns", ()), 1)}
        cards = [card for card in columns.get(column, ()) if card in cards][-1:]
    if not cards:
        place = f"column {column!r}" if at else "this game"
        raise UserError(f"there is no {tidy(name)} in {place}")
    on_screen = [card for card in cards if places.area(card)[0] < WIDTH]
    seen = [card for card in on_screen if card not in places.pile(card).face_down]
    if len(seen) > 1:
        raise UserError(f"there is more than one {tidy(name)}: add its column, as in {name}@2")
    return (seen or cards)[0]


class Finger:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._last: tuple[str, Point, int] | None = None  # a tap's word, its point and its end

    def tap(self, word: str) -> None:
        """The same card or point again at once is a double tap. Any other tap is deliberate."""
        machine, last, word = self._machine, self._last, word.upper()
        if last and (last[0], last[2]) == (word, machine.clock) and word != "STOCK":
            point = last[1]
        else:
            # A card's name is meant for that card, even where another's partner has just been.
            self._look(DOUBLE_TAP_MS if _face(word) is None else HABIT_MS)
            self._unfold(word)
            point = self.point(word)
        self._tap_at(word, point)

    def _unfold(self, word: str) -> None:
        """Tap the edge of the fold that a card is in, until the card shows."""
        table = self._machine.app.director.table
        if _face(word) is None or table is not self._machine.app.director.screen:
            return
        places = Places(table.controls)
        card = _card(places, word)
        for _ in places.pile(card).cards:
            if not places.is_folded(card):
                return
            cards = places.pile(card).cards
            edges = map(places.middle, reversed(cards[: cards.index(card) + 1]))
            self._tap_at(word, next(point for point in edges if point))
            self._look(DOUBLE_TAP_MS)

    def _tap_at(self, word: str, point: Point) -> None:
        self._touch(DOWN, point)
        self._touch(UP, point)
        self._finish()
        self._last = word, point, self._machine.clock

    def drag(self, words: str) -> None:
        ends = words.split(":")
        if len(ends) != 2:
            raise UserError("drag:AT:AT takes two places, such as drag:7H:8S")
        self._look(DOUBLE_TAP_MS)
        self._unfold(ends[0])
        (x, y), (to_x, to_y) = map(self.point, ends)
        self._touch(DOWN, (x, y))
        for step in range(1, _MOVES_IN_A_DRAG + 1):
            across, down = (step * way // _MOVES_IN_A_DRAG for way in (to_x - x, to_y - y))
            self._touch(MOVE, (x + across, y + down))
        self._touch(UP, (to_x, to_y))
        self._finish()

    def point(self, word: str) -> Point:
        if match := re.fullmatch(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})", word):
            x, y = map(int, match.groups())
            if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
                raise UserError(f"{word} is off the screen: 0,0 to {WIDTH - 1},{HEIGHT - 1}")
            return x, y
        is_stock = word.lower() == "stock"
        if _face(word) is None and not is_stock:
            raise UserError(f"{word!r} is not a card, stock, or a point X,Y")
        director = self._machine.app.director
        if not director.table or director.screen is not director.table:
            raise UserError("a menu, a page or a result is on the screen, not the table")
        places = Places(director.table.controls)
        spot = places.layout.STOCK if is_stock else _card(places, word)
        if spot == NOWHERE:
            raise UserError("this game has no stock")
        point = places.middle(spot)
        if not point:
            is_hidden = spot in places.pile(spot).face_down
            raise UserError(f"{tidy(word)} is {'face down' if is_hidden else 'out of sight'}")
        return point

    def _look(self, pause_ms: int) -> None:
        """Let the screen come to rest, and the last tap be over."""
        machine = self._machine
        machine.settle()
        if self._last:
            machine.run(self._last[2] + pause_ms - machine.clock)
            machine.settle()

    def _touch(self, phase: int, point: Point) -> None:
        self._machine.pointer().touch(phase, *point)
        self._machine.run(_CONTACT_MS)

    def _finish(self) -> None:
        machine = self._machine
        while machine.pointer().busy():
            machine.step()
        machine.settle(probe.LOADING)
