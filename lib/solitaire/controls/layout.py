"""What a game must say about its table. The controls and the drawing do the rest."""

from collections import namedtuple

from engine.player import Player
from solitaire.device.settings import TWO_COLOURS
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.scene import NOWHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import ClassVar, NamedTuple

    from engine.cards import Card
    from engine.position import Move
    from solitaire.scene import Pile, Spot

    Stops = list[tuple[Spot, list[Move]]]  # each spot that the cursor visits, with its moves

    class Figure(NamedTuple):
        """A place on the table for a few words."""

        x: int
        y: int
        width: int
        rows: int
        align: int
        tone: int

else:
    Figure = namedtuple("Figure", "x y width rows align tone")


class Layout:
    CARD_WIDTH = 21  # or 15; or 23, 19 and 16, whose shorter ranks suit a tight fan
    COLOURS = TWO_COLOURS  # of the suits, as it likes them
    BOX = (0, HEIGHT - 21, WIDTH, 21)  # x, y, width and height of the box for messages and keys
    BOX_IN_FRONT = False  # so that long piles can run on behind it
    MESSAGE_ROWS = 1
    KEY_ROWS = 1  # the box's last rows, just below the message
    BATTERY_AT = (0, 0)  # 12 by 10 pixels that no card or text ever covers
    DEAL_LABEL: Figure  # at least 44 pixels wide, and 62 to have the grade too
    FIGURES: "tuple[Figure, ...]" = ()
    STOCK: "Spot" = NOWHERE  # the top of the stock, in a game that has one
    STOCK_MOVES: "ClassVar[dict[Move, str]]" = {}  # what B can do, by name
    CAREFUL_MOVE: "Move | None" = None  # the one that warns before it passes up a gain
    WARNING = ""
    HELD_MOVE: "Move | None" = None  # the one that holding B repeats
    ONE_TAP = False  # a tap makes a card's best move, where it might ask which
    DEAD_END = "No moves left"
    SOLVER = ""  # the module of engine.solvers that has its `Solver`
    PROGRESS_SOLVER = ""  # and that of a game that can `stall`

    def __init__(self, player: Player) -> None:
        self.player = player
        self.position = player.game.position

    if TYPE_CHECKING:  # every game defines these, so they take no memory here

        def piles(self) -> "list[Pile]":
            """Every card. The same piles in the same order every time."""

        def figures(self) -> tuple[str, ...]:
            """The words for each of FIGURES."""

        def spots(self, legal: "list[Move]") -> "Stops":
            """The spots that the cursor visits, left to right, each with its moves, gains first."""

        def describe(self, spot: "Spot", move: "Move | None") -> str:
            """What A would do here, or, with no move, a word about the card."""

        def excuse(self, spot: "Spot") -> str:
            """Why A does nothing here; for STOCK, why B does nothing."""

    def reveal(self, spot: "Spot") -> bool:
        """Keep the cursor's card in view, where piles fold. True if `piles` has changed."""
        return False

    def unread(self, spot: "Spot") -> "list[Spot]":
        """In a spot's column, from its foot: the cards to reveal so as to read all of it."""
        return []

    def lifted(self, spot: "Spot", move: "Move") -> "Spot":
        """The card that one of a spot's moves picks up."""
        return spot

    def resting_spot(self) -> "Spot":
        """Where the cursor goes when no move gains."""
        return NOWHERE

    def just_moved(self) -> "Spot":
        """In a game whose cards can go to and fro, the last to move: the cursor leaves it."""
        return NOWHERE

    def passed_up(self, gains: "list[Move]") -> "list[Move]":
        """Those that CAREFUL_MOVE warns of."""
        return gains

    def stops_turning(self, gains: "list[Move]") -> bool:
        """Whether a held B should wait here."""
        return bool(gains)

    def stall(self, gains: "list[Move]") -> str:
        """If play has just been seen to go nowhere, a few words that say so."""
        return ""

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        """The other spot that a move's preview outlines."""
        return NOWHERE

    def ending(self) -> tuple[str, str] | None:
        """For a game with words of its own: what happened, and how its result is made up."""
        return None

    def seen(self) -> "tuple[str, Sequence[Card], Sequence[Card]] | None":
        """In a game whose cards go by: a caption, those that have, and those to draw bright."""
        return None
