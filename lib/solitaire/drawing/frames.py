"""The two frames round cards. Each is four thin strips, so that moving it sends few pixels."""

from displayio import Bitmap, Group, TileGrid

from engine import const
from solitaire.drawing.bitmaps import palette, read_bitmap
from solitaire.drawing.colours import CLEAR, CURSOR, TARGET, TARGET_GAPS
from solitaire.drawing.geometry import SIDE_HEIGHT, THICKNESS
from solitaire.scene import CARD_HEIGHT, NOWHERE, Pile, is_card, locate, pile_of

# Each style has two tiles of `ends`, its top and its bottom, and one of `sides`.
_SOLID = const(0)
_DASHED = const(1)
_TUCKED = const(2)  # just the top of the dashed frame, for a card tucked under the cursor's


class Frames:
    def __init__(self, width: int) -> None:
        ends = read_bitmap(Bitmap(width + 2, 6 * THICKNESS, 4), f"ends{width}")
        sides = read_bitmap(Bitmap(3 * THICKNESS, SIDE_HEIGHT, 4), "sides")
        inks = palette(CLEAR, TARGET_GAPS, CURSOR, TARGET)
        self.group = Group()
        self.dashed, self.solid = Group(), Group()
        for frame, style in ((self.dashed, _DASHED), (self.solid, _SOLID)):
            for y in (0, CARD_HEIGHT - 1):  # the top stays off the rank of the card above
                frame.append(TileGrid(ends, pixel_shader=inks, tile_height=THICKNESS, x=-1, y=y))
            for x in (-1, width - 1):
                frame.append(
                    TileGrid(sides, pixel_shader=inks, tile_width=THICKNESS, x=x, y=THICKNESS)
                )
            _restyle(frame, style)
            frame.hidden = True
            self.group.append(frame)
        self._style = _DASHED

    def outline(self, piles: list[Pile], spot: int = NOWHERE, target: int = NOWHERE) -> None:
        solid, dashed = self.solid, self.dashed
        pile = None if spot == NOWHERE else piles[pile_of(piles, spot)]
        is_short = pile is not None and pile.is_tucked
        if is_short:  # only the dashed frame has a style that short
            spot, target = NOWHERE, spot
        _put(solid, piles, spot)
        _put(dashed, piles, target)
        if pile and not is_short:
            # Round a card with others fanned on it, the frame stays open, to cut through no rank.
            is_open = is_card(spot) and spot != pile.cards[-1] and pile.xs[0] == pile.xs[-1]
            if solid[1].hidden != is_open:
                solid[1].hidden = is_open
        tucked = dashed.x == solid.x and 0 < solid.y - dashed.y < CARD_HEIGHT
        style = _TUCKED if tucked or is_short else _DASHED
        if target != NOWHERE and style != self._style:
            self._style = style
            _restyle(dashed, style)


def _put(frame: Group, piles: list[Pile], spot: int) -> None:
    if spot != NOWHERE:
        frame.x, frame.y = locate(piles, spot)
    if frame.hidden != (spot == NOWHERE):  # even an unchanged value would be drawn again
        frame.hidden = spot == NOWHERE


def _restyle(frame: Group, style: int) -> None:
    for index, tile in enumerate((2 * style, 2 * style + 1, style, style)):
        strip = frame[index]
        assert isinstance(strip, TileGrid)
        strip[0] = tile
