"""What a game must say about its table. The controls and the drawing do the rest."""

from engine.player import Player
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.scene import NOWHERE
from solitaire.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from solitaire.scene import Pile


class Layout:
    CARD_WIDTH = 21  # or 23, whose shorter ranks suit a tight fan
    FOUR_COLOURS = False
    BOX = (0, HEIGHT - 21, WIDTH, 21)  # x, y, width and height of the box for messages and keys
    BOX_IN_FRONT = False  # so that long piles can run on behind it
    MESSAGE_ROWS = 1
    KEY_ROWS = 1  # the box's last rows, just below the message
    BATTERY_AT = (0, 0)  # 12 by 10 pixels that no card or text ever covers
    DEAL_LABEL: "tuple[int, ...]"  # as one of FIGURES, and at least 62 pixels wide
    FIGURES: "tuple[tuple[int, ...], ...]" = ()  # x, y, width, rows, alignment and ink of each
    STOCK_MOVES: "ClassVar[dict[int, str]]" = {}  # what B can do, by name
    CAREFUL_MOVE = -1  # the one that warns before it passes up a gain
    WARNING = ""
    HELD_MOVE = -1  # the one that holding B repeats
    DEAD_END = "No moves left"
    SOLVER: "tuple[str, ...]" = ()  # its modules in engine.solvers; the last has the `Solver`

    def __init__(self, player: Player) -> None:
        self.player = player
        self.position = player.game.position

    def piles(self) -> "list[Pile]":
        """All 52 cards, the stock first. The same piles in the same order every time."""
        raise NotImplementedError

    def figures(self) -> tuple[str, ...]:
        """The words for each of FIGURES."""
        raise NotImplementedError

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        """The spots that the cursor visits, left to right, each with its moves, gains first."""
        raise NotImplementedError

    def resting_spot(self) -> int:
        """Where the cursor goes when no move gains."""
        return NOWHERE

    def stops_turning(self, gains: list[int]) -> bool:
        """Whether a held B should wait here."""
        return bool(gains)

    def target(self, spot: int, move: int) -> int:
        """The other spot that a move's preview outlines."""
        return NOWHERE

    def describe(self, spot: int, move: int | None) -> str:
        """What A would do here, or, with no move, a word about the card."""
        raise NotImplementedError

    def excuse(self, spot: int) -> str:
        """Why A does nothing here; for STOCK, why B does nothing."""
        raise NotImplementedError

    def ending(self) -> tuple[str, str]:
        """For a game that is over: what happened, and how its result is made up."""
        if self.position.won():
            return "You won!", f"In {len(self.player.game.moves)} moves"
        return self.DEAD_END, counted(self.position.left(), "card") + " left"

    def seen(self) -> tuple[str, list[int], list[int]]:
        """A caption, the cards that the player has seen go by, and those to draw bright."""
        raise NotImplementedError
