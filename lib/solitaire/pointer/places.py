"""Which card is under a finger, and where it can go. All is read from the piles."""

from engine import const
from engine.cards import ACE, NO_CARD, rank
from solitaire.device.size import HEIGHT
from solitaire.pointer.areas import BESIDE, NEAR, gap
from solitaire.scene import (
    CARD_HEIGHT,
    NOWHERE,
    is_card,
    locate,
    pile_of,
    shown_cards,
    top_of,
)
from solitaire.words import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solitaire.pointer.areas import Area, Point

    Way = tuple[int, int]  # a move, and the spot that the card is put on to make it

_EDGE = const(3)  # pixels: a card that shows no more is too thin to tap


def spot_at(piles: "list[Any]", width: int, x: int, y: int) -> int:
    """The card that is seen at a point, or the empty pile there. Later cards lie over earlier."""
    for number in reversed(range(len(piles))):
        pile = piles[number]
        spots = shown_cards(pile) or (top_of(number),)
        for place in reversed(range(len(spots))):
            inside = 0 <= x - pile.xs[place] < width and 0 <= y - pile.ys[place] < CARD_HEIGHT
            if inside and spots[place] != NO_CARD:
                return int(spots[place])
    return NOWHERE


class Places:
    def __init__(self, controls: "Any") -> None:
        self.controls = controls
        self.layout = controls.layout
        self.width: int = controls.layout.CARD_WIDTH

    def name(self, card: int) -> str:
        return name(self.layout.position.faces[card])

    def spot_at(self, point: "Point") -> int:
        """What is seen there. The whole of the stock is one spot."""
        layout, piles = self.layout, self.controls.piles
        if layout.BOX_IN_FRONT and not gap(layout.BOX, point):
            return NOWHERE
        spot = spot_at(piles, self.width, point[0], point[1])
        if spot != NOWHERE and top_of(pile_of(piles, spot)) == layout.STOCK:
            return int(layout.STOCK)
        return spot

    def spot_near(self, point: "Point") -> int:
        x, y = point
        for across, down in ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)):
            spot = self.spot_at((x + across * BESIDE, y + down * BESIDE))
            if spot != NOWHERE:
                return spot
        return NOWHERE

    def area(self, spot: int) -> "Area":
        """Of a card, or of a whole pile."""
        piles = self.controls.piles
        x, y = locate(piles, spot)
        top = y if is_card(spot) else min(y, piles[pile_of(piles, spot)].ys[0])
        return x, top, self.width, y - top + CARD_HEIGHT

    def ways(self, card: int) -> "list[Way]":
        """Best first. A card that the cursor never visits may still be another's partner."""
        if card == NOWHERE:
            return []
        stops, target = self.controls.cursor.spots, self.layout.target
        lifted = self.layout.lifted
        own = [move for spot, moves in stops for move in moves if lifted(spot, move) == card]
        ways = [(move, self._place(card, move)) for move in own]
        for spot, moves in stops:
            ways += [(m, spot) for m in moves if m not in own and target(spot, m) == card]
        return ways

    def _place(self, card: int, move: int) -> int:
        """The spot that its preview outlines, or else the pile that the card ends up in."""
        place: int = self.layout.target(card, move)
        if place == NOWHERE:
            position = self.layout.position
            position.apply(move)
            place = top_of(pile_of(self.layout.piles(), card))
            position.take_back(move)
        return place

    def run(self, card: int) -> bytes:
        """This card and those that would be picked up with it. Empty if it does not lift."""
        pile = self.pile(card)
        above = bytes(pile.cards[pile.cards.find(bytes((card,))) :])
        if card in pile.face_down:
            return b""
        follows = getattr(self.layout, "follows", None)
        if follows and len(above) > 1 and pile.xs[0] == pile.xs[-1]:
            in_order = all(follows(above[at], above[at - 1]) for at in range(1, len(above)))
            return above if in_order else b""
        return above[:1] if card in pile.free else b""

    def safe_way(self, card: int) -> "Way | None":
        """Home, for a card that is of no more use on the table."""
        position = self.layout.position
        safe = position.safe_moves()
        if hasattr(position, "to_home") and is_card(card) and rank(card) <= ACE + 1:
            safe = [position.to_home(card)]  # even from a waste where that is never offered
        for way in self.ways(card):
            if way[0] in safe:
                return way
        return None

    def best_way(self, card: int) -> "tuple[int, Way] | None":
        """With the card that lifts: this one, or, if it has no move, another of its run."""
        if ways := self.ways(card):
            shown = [way for way in ways if way[0] == self.controls.cursor.move()]  # maybe a hint
            return card, (shown or ways)[0]
        for spot, moves in self.controls.cursor.spots if is_card(card) and self.run(card) else ():
            if moves and self.pile(spot) is self.pile(card):
                return spot, self.ways(spot)[0]
        return None

    def is_folded(self, spot: int) -> bool:
        """Whether it is face up in a column, and only its edge shows."""
        if not is_card(spot):
            return False
        pile = self.pile(spot)
        if spot in pile.face_down or len(pile.xs) != len(pile.cards) or spot == pile.cards[-1]:
            return False
        at = pile.cards.find(bytes((spot,)))
        return bool(pile.xs[at] == pile.xs[at + 1] and pile.ys[at + 1] - pile.ys[at] <= _EDGE)

    def fold_at(self, point: "Point") -> int:
        """The card to reveal, for a tap on a fold, or beside one on a card that has no move."""
        x, y = point
        reach = 0 if self.ways(self.spot_at(point)) else BESIDE
        for down in sorted(range(-reach, reach + 1), key=abs):
            card = self.spot_at((x, y + down))
            if self.is_folded(card):
                return card
        return NOWHERE

    def way_at(self, ways: "list[Way]", point: "Point") -> "Way | None":
        """The one whose place is seen at that very point."""
        spot = self.spot_at(point)
        if spot == NOWHERE:
            return None
        pile = top_of(pile_of(self.controls.piles, spot))
        for way in ways:
            if way[1] in (spot, pile):
                return way
        return None

    def way_near(self, ways: "list[Way]", points: "list[Point]") -> "Way | None":
        """The one whose place is closest to any of the points, if that is a near miss."""
        misses = [
            (self._miss(place, point), index)
            for index, (_, place) in enumerate(ways)
            for point in points
        ]
        return ways[min(misses)[1]] if misses and min(misses)[0] <= NEAR else None

    def _miss(self, place: int, point: "Point") -> int:
        miss = gap(self.area(place), point)
        if is_card(place):
            return miss
        # Any place on a pile's shelf will do for it, and so will the felt below it.
        x, y, width, height = self.area(place)
        shelf = [self.area(top_of(number)) for number in self._shelf(place)]
        felt = x, y + height, width, CARD_HEIGHT if shelf else HEIGHT
        others = shelf + [felt] if self.spot_at(point) == NOWHERE else shelf
        return min(miss, NEAR) if any(not gap(area, point) for area in others) else miss

    def _shelf(self, place: int) -> list[int]:
        """The piles that stand in a row with this one above the rest, as foundations do."""
        piles = self.controls.piles
        number = pile_of(piles, place)
        y = piles[number].ys[0]
        if all(pile.ys[0] < y + CARD_HEIGHT for pile in piles):
            return []

        def joins(left: int) -> bool:
            one, other = piles[left], piles[left + 1]
            return bool(one.ys == other.ys and 0 < other.xs[0] - one.xs[0] <= self.width + 1)

        first = last = number
        while first and joins(first - 1):
            first -= 1
        while last + 1 < len(piles) and joins(last):
            last += 1
        return list(range(first, last + 1))

    def middle(self, spot: int) -> "Point | None":
        """Of what shows of a spot; None if nothing does."""
        if is_card(spot) and spot not in shown_cards(self.pile(spot)):
            return None
        left, top = locate(self.controls.piles, spot)
        rows = [
            [(x, y) for x in range(left, left + self.width) if self.spot_at((x, y)) == spot]
            for y in range(top, top + CARD_HEIGHT)
        ]
        widest = max(len(row) for row in rows)
        rows = [row for row in rows if len(row) == widest]
        return rows[len(rows) // 2][widest // 2] if widest else None

    def pile(self, spot: int) -> "Any":
        return self.controls.piles[pile_of(self.controls.piles, spot)]
