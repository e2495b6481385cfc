"""Text that never changes, as a small bitmap for each line: a worn heap has room for those."""

from displayio import Bitmap, Group, TileGrid

from solitaire.drawing.font import FONT, LINE_HEIGHT, Font
from solitaire.drawing.text import INKS
from solitaire.scene import FLUSH_LEFT, PLAIN


class Paragraph(Group):
    def __init__(
        self,
        text: str,
        x: int,
        y: int,
        room: int,
        align: int = FLUSH_LEFT,
        tone: int = PLAIN,
        font: Font = FONT,
    ) -> None:
        super().__init__(x=x, y=y)
        self.text = text
        self.room = room
        self.bold = font is not FONT
        for row, line in enumerate(font.wrap(text, room)):
            width = font.measure(line)
            if width:
                canvas = Bitmap(width, LINE_HEIGHT, 4)
                font.write(canvas, line, 0, 0)
                left = (room - width) * align >> 1
                self.append(TileGrid(canvas, pixel_shader=INKS[tone], x=left, y=row * LINE_HEIGHT))
