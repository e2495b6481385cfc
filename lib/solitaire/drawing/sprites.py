"""One pool of card sprites. A sprite is four tiles of the sheet, which many cards share."""

from displayio import Group, TileGrid

from engine import const
from engine.cards import suit
from solitaire.drawing.bitmaps import palette, read_bitmap, read_file, sheet
from solitaire.drawing.colours import (
    BACK_BORDER,
    BACK_INK,
    BACK_PATTERN,
    CARD,
    CARD_EDGE,
    CLEAR,
    DIM_BACK_BORDER,
    DIM_BACK_INK,
    DIM_BACK_PATTERN,
    DIM_CARD,
    DIM_EDGE,
    DIM_INK,
    INK,
    MARK,
)
from solitaire.drawing.geometry import TILE_WIDTH, card_left
from solitaire.scene import BACK, EDGES

# A look is a card, BACK or a mark, perhaps + DIM.
DIM = const(64)

_MOST_SPARE = const(2)

# For two, four and paired colours: the inks of clubs, diamonds, hearts and spades.
_SUIT_INKS = (b"\0\1\1\0", b"\2\3\1\0", b"\2\4\1\0")


class Sprites:
    def __init__(self, width: int, colours: int) -> None:
        read_bitmap(sheet, f"tiles{width}")
        self._quarters = read_file(f"tiles{width}.map")  # the four tiles of each look
        # A sprite is a little larger than its card. This puts the card's corner at its x and y.
        self.group = Group(x=-card_left(width), y=-1)
        inks = _SUIT_INKS[colours]
        bright = {ink: palette(CLEAR, CARD_EDGE, CARD, INK + ink) for ink in inks}
        dim = {ink: palette(CLEAR, DIM_EDGE, DIM_CARD, DIM_INK + ink) for ink in inks}
        back = palette(CLEAR, BACK_PATTERN, BACK_BORDER, BACK_INK)
        dim_back = palette(CLEAR, DIM_BACK_PATTERN, DIM_BACK_BORDER, DIM_BACK_INK)
        # By suit, then the back.
        self._bright = [bright[ink] for ink in inks] + [back]
        self._dim = [dim[ink] for ink in inks] + [dim_back]
        self._mark = palette(CLEAR, MARK, CLEAR, CLEAR)
        self._spare: list[TileGrid] = []
        self._just_hidden: list[tuple[TileGrid, Group]] = []

    def take(
        self,
        look: int,
        layer: Group | None = None,
        tucked: bool = False,
        behind: TileGrid | None = None,
    ) -> TileGrid:
        """At the front of a layer, or of them all. If tucked, just its top half, for speed."""
        layer = self.group if layer is None else layer
        if self._spare and not tucked:
            sprite = self._spare.pop()
            sprite.hidden = False
        else:
            shader, rows = self._mark, 1 if tucked else 2
            sprite = TileGrid(
                sheet, pixel_shader=shader, width=2, height=rows, tile_width=TILE_WIDTH
            )
        layer.insert(len(layer) if behind is None else layer.index(behind), sprite)
        self.paint(sprite, look)
        return sprite

    def paint(self, sprite: TileGrid, look: int) -> None:
        face = look % DIM
        quarters, first = self._quarters, face * 4
        sprite[0], sprite[1] = quarters[first], quarters[first + 1]
        if sprite.height == 2:
            sprite[2], sprite[3] = quarters[first + 2], quarters[first + 3]
        palettes = self._dim if look >= DIM else self._bright
        if face < BACK:
            sprite.pixel_shader = palettes[suit(face)]
        else:
            sprite.pixel_shader = palettes[-1] if face in (BACK, EDGES) else self._mark

    def give_back(
        self, sprite: TileGrid, layer: Group | None = None, at_once: bool = False
    ) -> None:
        sprite.hidden = True
        self._just_hidden.append((sprite, self.group if layer is None else layer))
        if at_once:
            self._remove()

    def recycle(self) -> None:
        """Just after a refresh. Sooner, removing two would redraw all that lies between them."""
        while self._just_hidden:
            self._remove()

    def _remove(self) -> None:
        sprite, layer = self._just_hidden.pop()
        layer.pop(layer.index(sprite))
        if len(self._spare) < _MOST_SPARE and sprite.height == 2:
            self._spare.append(sprite)
