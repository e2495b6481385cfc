"""The cards that the player has already seen."""

from solitaire.buttons import START, A, B
from solitaire.screens.framed import Framed
from solitaire.table.cards import Cards
from solitaire.text import CENTRED, MUTED, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class View(Framed):
    NEEDS_TABLE = True

    def __init__(self, app: "App") -> None:
        table = app.table
        assert table
        caption, looks = table.turned()
        super().__init__(app, "Cards turned", caption)
        if not looks:
            self.add(Text(0, 58, 160, 1, CENTRED, MUTED), "None yet")
            return
        cards = Cards(len(looks), table.CARD_WIDTH)
        cards.colour_suits(table.four_colours())
        self.group.append(cards.group)
        pitch = table.CARD_WIDTH + 1
        columns = 158 // pitch
        drop = min(29, 70 // max(1, (len(looks) - 1) // columns))
        for slot in range(len(looks)):
            row, column = divmod(slot, columns)
            cards.place(slot, (161 - columns * pitch) // 2 + column * pitch, 16 + row * drop)
            cards.put(slot, looks[slot])

    def press(self, button: int) -> None:
        if button == B:
            self.app.open("menu", "Cards turned")
        elif button in (A, START):
            self.app.to_table()
