"""What the tables of Klondike and its family share: the order of moves, and their words."""

from engine.cards import KING, NO_CARD, rank
from engine.columns import of_rank
from solitaire.device.settings import PAIRED_COLOURS
from solitaire.games.fanning import FannedLayout
from solitaire.scene import NOWHERE
from solitaire.words import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.cards import Card
    from engine.columns import Columns
    from engine.player import Player
    from engine.position import Move
    from solitaire.scene import Spot


class ColumnsLayout(FannedLayout):
    COLOURS = PAIRED_COLOURS

    position: "Columns"

    def __init__(self, player: "Player") -> None:
        position: Any = player.game.position
        super().__init__(player, len(position.columns) + len(position.foundations))

    def follows(self, card: "Card", under: "Card") -> bool:
        return self.position.builds_on(card, under)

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
