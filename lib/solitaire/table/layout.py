"""What a game must say about its table. Preview and Table build on it, and do the rest."""

from engine import const
from engine.game import Game
from engine.position import Position
from solitaire.screen import Screen
from solitaire.settings import SUIT_COLOURS
from solitaire.sheet import read_bitmap, sheet
from solitaire.table.cards import Cards
from solitaire.table.cursor import NOWHERE
from solitaire.text import LINE_HEIGHT, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from solitaire.app import App

# Every table has these two slots. A game numbers its own from FIRST_SLOT, back to front.
STOCK = const(0)
DISCARDS = const(1)
FIRST_SLOT = const(2)


class Layout(Screen):
    CARD_WIDTH = 21  # or 23, whose shorter ranks suit a tight fan
    FOUR_COLOURS = False
    SLOTS = FIRST_SLOT  # how many in all
    BOX = (0, 107, 160, 21)  # x, y, width and height of the box for messages and keys
    KEY_ROWS = 1  # the box's last rows; the message has the others
    BATTERY_AT = (0, 0)  # 12 by 10 pixels that no card or text ever covers
    STOCK_MOVES: "ClassVar[dict[int, str]]" = {}  # what B can do, by name
    CAREFUL_MOVE = -1  # the one that warns before it passes up a discard
    HELD_MOVE = -1  # the one that holding B repeats
    DEAD_END = "No moves left"

    def __init__(self, app: "App") -> None:
        super().__init__(app, self.BOX)
        read_bitmap(sheet, f"cards{self.CARD_WIDTH}")
        self.cards = Cards(self.SLOTS, self.CARD_WIDTH)
        x, y, width, height = self.BOX
        rows = height // LINE_HEIGHT - self.KEY_ROWS
        self.message = self.add(Text(x + 2, y + height % LINE_HEIGHT, width - 2, rows))
        self.keys = self.add(
            Text(x + 2, y + height - LINE_HEIGHT * self.KEY_ROWS, width - 2, self.KEY_ROWS)
        )
        self.battery = self.add(Text(self.BATTERY_AT[0], self.BATTERY_AT[1], 12))
        self.lay_out()
        self.group.append(self.cards.group)

    @property
    def game(self) -> Game:
        return self.app.player.game

    @property
    def position(self) -> Position:
        return self.app.player.game.position

    def four_colours(self) -> bool:
        setting = self.app.settings[SUIT_COLOURS]
        return setting == 2 if setting else self.FOUR_COLOURS

    def lay_out(self) -> None:
        """Place the slots and add the game's own texts."""
        raise NotImplementedError

    def draw_cards(self) -> None:
        """Put every slot's look. Those that have not changed cost next to nothing."""
        raise NotImplementedError

    def draw_figures(self) -> None:
        """Bring the game's own texts up to date."""
        raise NotImplementedError

    def spots(self) -> list[tuple[int, list[int]]]:
        """The slots that the cursor visits, left to right, each with its moves, discards first."""
        raise NotImplementedError

    def resting_slot(self) -> int:
        """Where the cursor goes when nothing can be discarded."""
        return NOWHERE

    def partner(self, slot: int, move: int) -> int:
        """The other slot that a move's preview outlines."""
        return NOWHERE

    def describe(self, slot: int, move: int | None) -> str:
        """What A would do here, or, with no move, a word about the card."""
        raise NotImplementedError

    def excuse(self, slot: int) -> str:
        """Why A does nothing here; for STOCK, why B does nothing."""
        raise NotImplementedError

    def launch(self, move: int) -> None:
        """Start the slides of a move that is about to be made."""

    def turned(self) -> tuple[str, list[int]]:
        """A caption, and the looks of the cards that the player has seen go by."""
        return "Discarded so far", self.position.discarded
