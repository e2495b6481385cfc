"""A game's table in miniature, from rows like "X Y DX DY CARDS".

A letter of CARDS is a red card (r), a black one (b), a back (#), an empty place (-) or a gap (.).
"""

from bitmaptools import blit, fill_region
from displayio import Bitmap, Group, TileGrid

from engine import const
from solitaire.drawing.bitmaps import palette
from solitaire.drawing.colours import BACK_INK, BACK_PATTERN, CARD, FELT, INK, MARK, SHADE

_WIDTH = const(64)
_BAND = const(14)  # the picture is cut into bands this high: a worn heap has only small pieces
_BANDS = const(4)
_CARD_WIDTH = const(9)
_CARD_HEIGHT = const(12)
_LOOKS = b"rb#-"
_COLOURS = (FELT, SHADE, CARD, INK + 1, INK, BACK_INK, BACK_PATTERN, MARK)
# For each look, the rectangles that paint it, in hex: left, top, right, bottom and colour.
_STROKES = (
    b"009c1 118b2 42573 33663 24753",
    b"009c1 118b2 42574 33654 24764 37684",
    b"009c1 118b2 227a5 44586 35676",
    b"118b7 227a0",
)


class Miniature(Group):
    def __init__(self, x: int, y: int) -> None:
        super().__init__(x=x, y=y)
        self._cards = Bitmap(_CARD_WIDTH * len(_LOOKS), _CARD_HEIGHT, 8)
        self._lefts: dict[int, int] = {}  # where each letter's card is in that strip
        for look in range(len(_LOOKS)):
            at = self._lefts[_LOOKS[look]] = look * _CARD_WIDTH
            for stroke in _STROKES[look].split():
                left, top, right, bottom, colour = [int(chr(digit), 16) for digit in stroke]
                fill_region(self._cards, at + left, top, at + right, bottom, colour)
        self._bands = [Bitmap(_WIDTH, _BAND, 8) for _ in range(_BANDS)]
        inks = palette(*_COLOURS)
        for index in range(_BANDS):
            self.append(TileGrid(self._bands[index], pixel_shader=inks, y=index * _BAND))

    def show(self, rows: list[bytes]) -> None:
        for band in self._bands:
            band.fill(0)
        for row in rows:
            words = row.split()
            x, y, dx, dy = [int(word) for word in words[:4]]
            for letter in words[4]:
                if letter in self._lefts:
                    self._draw(self._lefts[letter], x, y)
                x += dx
                y += dy

    def _draw(self, left: int, x: int, y: int) -> None:
        """A card lies in one band, or across two."""
        index, y = divmod(y, _BAND)
        right, cut = left + _CARD_WIDTH, min(_BAND - y, _CARD_HEIGHT)
        blit(self._bands[index], self._cards, x, y, x1=left, y1=0, x2=right, y2=cut)
        if cut < _CARD_HEIGHT:
            blit(
                self._bands[index + 1],
                self._cards,
                x,
                0,
                x1=left,
                y1=cut,
                x2=right,
                y2=_CARD_HEIGHT,
            )
