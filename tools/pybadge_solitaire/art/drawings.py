"""Reads drawings made of characters, and writes them as the BMP files that the board loads."""

import io
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from pybadge_solitaire.host.errors import UserError

CLEAR, EDGE, PAPER, INK = range(4)


@dataclass
class Drawing:
    top: int
    rows: list[str]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def paint(self, image: Image.Image, left: int, colours: dict[str, int]) -> None:
        for y, row in enumerate(self.rows, self.top):
            for x, mark in enumerate(row, left):
                if mark in colours:
                    image.putpixel((x, y), colours[mark])


def read_drawings(path: Path) -> dict[str, Drawing]:
    drawings: dict[str, Drawing] = {}
    block: list[Drawing] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        words = line.split()
        if not words or line.startswith(";"):
            continue
        if line.startswith("@") and words[0][1:].isdecimal():
            block = [Drawing(int(words[0][1:]), []) for _ in words[1:]]
            drawings.update(zip(words[1:], block, strict=True))
            continue
        if len(words) != len(block):
            raise UserError(f"{path}, line {number}: {len(words)} rows for {len(block)} drawings")
        for drawing, row in zip(block, words, strict=True):
            drawing.rows.append(row)
            if len(row) != drawing.width or set(row) - set(".#+o"):
                raise UserError(f"{path}, line {number}: {row} is not {drawing.width} of . # + o")
    return drawings


def round_corners(image: Image.Image) -> None:
    for x in (0, image.width - 1):
        for y in (0, image.height - 1):
            image.putpixel((x, y), CLEAR)


def bmp(image: Image.Image) -> bytes:
    """A byte a pixel. The palette is for looking at the file; the board brings its own."""
    image.putpalette([20, 100, 60, 70, 80, 90, 255, 255, 255, 200, 30, 40])
    data = io.BytesIO()
    image.save(data, "BMP")
    return data.getvalue()
