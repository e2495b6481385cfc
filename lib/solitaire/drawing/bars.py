"""A line of text on paper of its own, which hides what is behind and so is sent only once."""

from displayio import Bitmap, Palette, TileGrid

from engine import const
from solitaire.drawing.font import FONT, Font

BAR_HEIGHT = const(12)
BAR_MARGIN = const(4)


class Bar(TileGrid):
    def __init__(
        self,
        x: int,
        y: int,
        width: int,
        inks: Palette,
        centred: bool = False,
        height: int = BAR_HEIGHT,
    ) -> None:
        canvas = Bitmap(width, height, 4)
        super().__init__(canvas, pixel_shader=inks, x=x, y=y)
        self.centred = centred
        self.text = ""

    def show(self, text: str, font: Font = FONT) -> None:
        canvas = self.bitmap
        assert isinstance(canvas, Bitmap)
        if self.text:
            canvas.fill(0)
        self.text = text
        line = text.replace("\n", "  ").encode()
        x = max(0, canvas.width - font.measure(line) >> 1) if self.centred else BAR_MARGIN
        font.write(canvas, line, x, 1)
