"""What the tables of Klondike and its family share: columns that fold, and the words for moves."""

from engine import const
from engine.cards import KING, NO_CARD, rank
from engine.columns import of_rank
from solitaire.controls.layout import Layout
from solitaire.device.settings import PAIRED_COLOURS
from solitaire.scene import NOWHERE, is_card, spread
from solitaire.words import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.cards import Card
    from engine.columns import Columns
    from engine.player import Player
    from engine.position import Move
    from solitaire.scene import Pile, Spot

# How many pixels show of a covered card that cannot be read.
_FOLDED = const(2)  # its edge
_SLIVER = const(1)


def fan(
    room: int, count: int, hidden: int, foldable: range, revealed: int, pitch: int
) -> list[int]:
    """How many pixels show of each covered card in a column: no more than `room` in all.

    `pitch` shows a rank and suit. The first `hidden` are face down. The places in `foldable` fold
    if they must, all but the one that is `revealed`. They fold in pairs, so that a fold is thick
    enough to look like one, and the cards on either side of it still differ in colour.
    """
    # The gaps are otherwise fixed: closing them up would redraw a whole column for one card.
    gaps = [_FOLDED] * hidden + [pitch] * (count - hidden - 1)
    for place in foldable:
        if sum(gaps) <= room:
            break
        may_pair = place + 1 in foldable and revealed not in (place, place + 1)
        if may_pair and gaps[place] == pitch:
            gaps[place] = gaps[place + 1] = _FOLDED
    # If that is not enough, the other cards give up a pixel each, in turn.
    for turn in range(len(gaps) * pitch):
        if sum(gaps) <= room:
            break
        place = turn % len(gaps)
        if place != revealed and gaps[place] > (_SLIVER if place < hidden else _FOLDED):
            gaps[place] -= 1
    return gaps


class ColumnsLayout(Layout):
    COLOURS = PAIRED_COLOURS
    COLUMN_TOP: int
    COLUMN_ROOM: int  # how far below that a column's last card may lie
    PITCHES: "tuple[int, ...]" = (9,)  # of a column's cards: the first that fits

    position: "Columns"

    def __init__(self, player: "Player") -> None:
        super().__init__(player)
        self.revealed: Spot = NOWHERE
        # The columns and foundations as last shown. Making them all again would slow an undo.
        count = len(self.position.columns) + len(self.position.foundations)
        self.shown = [self.pile(number) for number in range(count)]

    if TYPE_CHECKING:

        def pile(self, number: int) -> "Pile":
            """How a column or a foundation looks now."""

    def column(self, cards: "list[Card]", x: int, hidden: int, run: int) -> "Pile":
        """A column that ends in a run so long, fanned so that the cursor's card can be read."""
        count, room = len(cards), self.COLUMN_ROOM
        for pitch in self.PITCHES:
            if pitch * (count - 1) <= room:
                break
        inside_run = range(count - run + 1, count - 1)  # whose ranks follow from the run's ends
        revealed = cards.index(self.revealed) if self.revealed in cards else -1
        ys, face_down = [self.COLUMN_TOP], cards[:hidden]
        for gap in fan(room, count, hidden, inside_run, revealed, pitch):
            ys.append(ys[-1] + gap)
        return spread(cards, (x,) * len(ys), ys, face_down + cards[-1:], face_down)

    def reveal(self, spot: "Spot") -> bool:
        before, self.revealed = self.revealed, spot
        changed = False
        for card in (before, spot):
            if before != spot and is_card(card) and self._is_covered(card):
                number = self.position.where[card]
                pile = self.pile(number)
                changed |= pile != self.shown[number]
                self.shown[number] = pile
        return changed

    def _is_covered(self, card: "Card") -> bool:
        position = self.position
        return position.where[card] < len(position.columns) and not position.is_top(card)

    def just_moved(self) -> "Spot":
        card = self.position.last_moved(self.player.game.moves)
        return NOWHERE if card == NO_CARD else card

    def by_card(
        self, moves: "list[Move]", moved_card: "Callable[[Move], Card]"
    ) -> "dict[Card, list[Move]]":
        """Each card's moves, in the order in which A offers them."""
        groups: dict[Card, list[Move]] = {}
        for move in moves:
            groups.setdefault(moved_card(move), []).append(move)
        for card, own in groups.items():
            if len(own) > 1:
                own[:] = self._harmless_first(card, own)
        return groups

    def _harmless_first(self, card: "Card", moves: "list[Move]") -> "list[Move]":
        """A card's moves, ending with any that is unsafe, and any that takes the last one back."""
        position = self.position
        home = position.to_home(card)
        last = [home] if home in moves and not position.is_safe(card) else []
        if card == self.just_moved():
            last += [move for move in moves if move not in last and position.goes_back(move)]
        return [move for move in moves if move not in last] + last

    def describe_move(self, card: "Card", target: int) -> str:
        """The words for a move to a column or a foundation."""
        columns = self.position.columns
        if target >= len(columns):
            return name(card) + " home"
        if columns[target]:
            return f"{name(card)} on {name(columns[target][-1])}"
        return f"{name(card)} to gap {target + 1}"

    def no_place(self, card: "Card") -> str:
        """Names the cards that it could go on: colours would mislead, where there are four."""
        if rank(card) == KING:
            return "A king needs an empty column"
        tops = [name(top) for top in of_rank(rank(card) + 1) if self.position.builds_on(card, top)]
        return "No " + " or ".join(tops) + " is free"
