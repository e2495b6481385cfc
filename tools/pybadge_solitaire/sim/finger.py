"""A script's finger: finds the point that a word names, and taps or drags there."""

import re

from pybadge_solitaire.guest import probe
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import card_name, parse_card
from pybadge_solitaire.sim.machine import Machine
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import DOUBLE_TAP_MS
from solitaire.pointer.echoes import HABIT_MS
from solitaire.pointer.places import Places
from solitaire.pointer.pointer import DOWN, MOVE, UP
from solitaire.scene import NOWHERE, pile_of

Point = tuple[int, int]

_CONTACT_MS = 20
_MOVES_IN_A_DRAG = 4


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
            card = parse_card(word)
            self._look(DOUBLE_TAP_MS if card is None else HABIT_MS)
            self._unfold(word)
            point = self.point(word)
        self._tap_at(word, point)

    def _unfold(self, word: str) -> None:
        """Tap the edge of the fold that a card is in, until the card shows."""
        card, table = parse_card(word), self._machine.app.director.table
        if card is None or table is not self._machine.app.director.screen:
            return
        places = Places(table.controls)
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
        card = parse_card(word)
        if card is None and word.lower() != "stock":
            raise UserError(f"{word!r} is not a card, stock, or a point X,Y")
        director = self._machine.app.director
        if not director.table or director.screen is not director.table:
            raise UserError("a menu, a page or a result is on the screen, not the table")
        controls = director.table.controls
        spot = controls.layout.STOCK if card is None else card
        if spot == NOWHERE:
            raise UserError("this game has no stock")
        point = Places(controls).middle(spot)
        if card is not None and not point:
            is_hidden = card in controls.piles[pile_of(controls.piles, card)].face_down
            raise UserError(f"{card_name(card)} is {'face down' if is_hidden else 'out of sight'}")
        assert point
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
