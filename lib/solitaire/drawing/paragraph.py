"""Words that stay, wrapped to a width."""

from displayio import Group

from solitaire.drawing.font import FONT, LINE_HEIGHT, Font
from solitaire.drawing.text import Text
from solitaire.scene import FLUSH_LEFT, PLAIN


class Paragraph(Group):
    """It has a box for each line: a worn heap has room for those."""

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
        self.text, self.room = text, room
        for row, line in enumerate(font.wrap(text, room)):
            if width := font.measure(line):
                box = Text(
                    (room - width) * align >> 1, row * LINE_HEIGHT, width, tone=tone, font=font
                )
                box.show(line.decode())
                self.append(box)
