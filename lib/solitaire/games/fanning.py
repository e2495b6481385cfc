"""Columns of any length: the cards that do not fit are folded, and open at the cursor."""

from engine import const
from solitaire.controls.layout import Layout
from solitaire.scene import EDGE, NOWHERE, is_card, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.player import Player
    from solitaire.scene import Pile, Spot

_THICKNESS = const(2)  # cards: however many are in a fold, only so many show their edges


def fan(room: int, hidden: int, follows: list[bool], focus: int, pitch: int) -> list[int]:
    """How many pixels show of each covered card in a column: no more than `room` in all.

    `pitch` shows a rank and suit, and the first `hidden` are face down. `follows` says of each card
    whether it is in a run with the one beneath. The insides of runs fold first, as their ranks
    follow from the ends. They fold in pairs, so that the cards on either side differ in colour if
    neighbours do. The place in `focus` never folds, and those furthest from it fold soonest.
    """
    covered = len(follows) - 1
    gaps = [EDGE] * hidden + [pitch] * (covered - hidden)
    pairs, place = [], hidden + 1
    while place + 1 < covered:
        if follows[place] and follows[place + 1] and follows[place + 2]:
            pairs.append((place, place + 1))
            place += 1
        place += 1
    singles = [(place,) for place in range(hidden, covered)]
    for folds in (pairs, singles):
        for _, fold in sorted([(-abs(fold[0] - focus), fold) for fold in folds]):
            if sum(gaps) <= room:
                return gaps
            if focus not in fold:
                _fold(gaps, hidden, fold)
    return gaps


def _fold(gaps: list[int], hidden: int, places: "tuple[int, ...]") -> None:
    for place in places:
        gaps[place] = EDGE
    for place in range(max(places[0], hidden + _THICKNESS), len(gaps)):
        if gaps[place] > EDGE:
            break
        if max(gaps[place - _THICKNESS : place]) <= EDGE:
            gaps[place] = 0


class FannedLayout(Layout):
    COLUMN_TOP: int
    COLUMN_ROOM: int  # how far below that a column's last card may lie
    PITCHES: "tuple[int, ...]" = (9,)  # of a column's cards: the first that fits

    def __init__(self, player: "Player", columns: int) -> None:
        super().__init__(player)
        self.revealed: Spot = NOWHERE
        # As they were last shown. Making them all again would slow an undo.
        self.shown = [self.pile(number) for number in range(columns)]

    if TYPE_CHECKING:

        def pile(self, number: int) -> "Pile":
            """How one of those looks now."""

        def follows(self, card: "Card", under: "Card") -> bool:
            """Whether two cards that are face up make a run."""

    def column(self, cards: "list[Card]", x: int, hidden: int) -> "Pile":
        focus = cards.index(self.revealed) if self.revealed in cards else len(cards) - 1
        ys, face_down = [self.COLUMN_TOP], cards[:hidden]
        for gap in self._gaps(cards, hidden, focus):
            ys.append(ys[-1] + gap)
        return spread(cards, (x,) * len(ys), ys, face_down + cards[-1:], face_down)

    def _gaps(self, cards: "list[Card] | bytes", hidden: int, focus: int) -> list[int]:
        read = len(cards) - hidden - 1
        for pitch in self.PITCHES:
            if EDGE * hidden + pitch * read <= self.COLUMN_ROOM:
                return [EDGE] * hidden + [pitch] * read
        return fan(self.COLUMN_ROOM, hidden, self._runs(cards, hidden), focus, pitch)

    def _runs(self, cards: "list[Card] | bytes", hidden: int) -> list[bool]:
        return [at > hidden and self.follows(cards[at], cards[at - 1]) for at in range(len(cards))]

    def _crowded_column(self, spot: "Spot") -> int:
        """The number of the column that has the card, if it is folded; or else -1."""
        for number, pile in enumerate(self.shown if is_card(spot) else ()):
            if bytes((spot,)) in pile.cards:
                hidden = len(pile.face_down)
                needs = EDGE * hidden + self.PITCHES[-1] * (len(pile.xs) - hidden - 1)
                return number if needs > self.COLUMN_ROOM else -1
        return -1

    def reveal(self, spot: "Spot") -> bool:
        before, self.revealed = self.revealed, spot
        changed = False
        for card in (before, spot) if before != spot else ():
            if (number := self._crowded_column(card)) >= 0:
                pile = self.pile(number)
                changed |= pile != self.shown[number]
                self.shown[number] = pile
        return changed

    def unread(self, spot: "Spot") -> "list[Spot]":
        if (number := self._crowded_column(spot)) < 0:
            return []
        cards, hidden = self.shown[number].cards, len(self.shown[number].face_down)
        follows, focus = self._runs(cards, hidden), len(cards) - 1
        peeks: list[Spot] = []
        gaps = fan(self.COLUMN_ROOM, hidden, follows, focus, self.PITCHES[-1])
        for place in reversed(range(hidden, focus)):
            if gaps[place] <= EDGE and not (follows[place] and follows[place + 1]):
                peeks.insert(0, cards[place])
                gaps = fan(self.COLUMN_ROOM, hidden, follows, place, self.PITCHES[-1])
        return peeks
