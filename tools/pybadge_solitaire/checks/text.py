"""Whether the words on a simulated screen fit, judged without the program's own drawing code."""

from collections.abc import Iterator
from typing import Any

from pybadge_solitaire.checks.problem import require
from pybadge_solitaire.sim.machine import Machine
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.geometry import TILE_HEIGHT, TILE_WIDTH
from solitaire.scene import CARD_HEIGHT

Box = tuple[int, int, int, int]  # left, top, right and bottom

_PAGE_BOTTOM = HEIGHT - 12
_LINE_HEIGHT = 10


def check_text(machine: Machine) -> None:
    """Nothing is clipped or missing from the font, and no text lies on a card."""
    fonts = machine.interpreter.modules["solitaire.drawing.font"]
    cards, director = _cards(machine), machine.app.director
    layout = getattr(director.table or director.screen, "layout", None)
    _check_page(machine, fonts.FONT, cards)
    for box in machine.display.texts():
        if type(box).__name__ == "GridLayout" or not box.text.strip():
            continue
        left, right, bottom = _paragraph_extent(box) if hasattr(box, "room") else _box_extent(box)
        if getattr(box, "is_bar", False):  # it has its own paper, so it may lie over cards
            continue
        left, right, bottom = box.x + left, box.x + right - 1, box.y + bottom
        require(right <= WIDTH and bottom <= HEIGHT, f"{box.text!r} runs off the screen")
        if layout and layout.BOX_IN_FRONT and box.y >= layout.BOX[1]:
            continue  # long piles run on behind the box
        for x1, y1, x2, y2 in cards:
            is_clear = right <= x1 or x2 <= left or bottom <= y1 or y2 <= box.y
            require(is_clear, f"{box.text!r} lies on a card")


def _box_extent(box: Any) -> tuple[int, int, int]:
    """The left, right and bottom of its ink, which must be the whole of its text."""
    _check_letters(box.font, box.text)
    lines, (left, right, bottom) = box.lines(box.text), box.inked
    require(len(lines) <= box.bitmap.height // _LINE_HEIGHT, f"{box.text!r} has too many lines")
    require(
        left + max(map(box.font.measure, lines)) <= box.bitmap.width, f"{box.text!r} is too wide"
    )
    return left, right, bottom


def _paragraph_extent(paragraph: Any) -> tuple[int, int, int]:
    text, boxes = paragraph.text, list(paragraph)
    _check_letters(boxes[0].font, text)
    require(max(box.tile_width for box in boxes) <= paragraph.room, f"{text!r} is too wide")
    bottom = boxes[-1].y + _LINE_HEIGHT
    require(paragraph.y + bottom <= _PAGE_BOTTOM, f"{text!r} has too many lines")
    return min(box.x for box in boxes), max(box.x + box.tile_width for box in boxes), bottom


def _cards(machine: Machine) -> list[Box]:
    layers = machine.display.layers()
    pools = [layer for layer in layers if not hasattr(layer, "bitmap") and layer.y == -1]
    if not pools:
        return []
    width = 2 * (TILE_WIDTH + pools[0].x) - 1  # the pool's group is offset to centre its cards
    return [
        (layer.x, layer.y, layer.x + width, layer.y + min(CARD_HEIGHT, layer.height * TILE_HEIGHT))
        for layer in layers
        if hasattr(layer, "bitmap")
        and (layer.tile_width, layer.tile_height) == (TILE_WIDTH, TILE_HEIGHT)
    ]


def _check_letters(font: Any, text: str) -> None:
    for char in text.replace("\n", ""):
        require(font.measure(char.encode()), f"the font has no {char!r}, in {text!r}")


def _lines(group: Any, left: int = 0, top: int = 0) -> Iterator[tuple[Any, Box]]:
    """Those that the libraries have set, each with its place on the screen."""
    for layer in group:
        x, y = left + layer.x, top + layer.y
        if type(layer).__name__ == "Line":
            yield layer, (x, y, x + layer.width - 1, y + layer.height)
        elif hasattr(layer, "_layers"):
            yield from _lines(layer, x, y)


def _check_page(machine: Machine, font: Any, cards: list[Box]) -> None:
    """Each line is on the page, clear of cards and other lines, and has every letter."""
    taken = list(cards)
    for line, box in _lines(machine.display.root_group):
        (left, top, right, bottom), text = box, line.text
        is_on_page = left >= 0 and right <= WIDTH and top >= 0 and bottom <= _PAGE_BOTTOM
        require(is_on_page, f"{text!r} runs off the page")
        _check_letters(font, text)
        require(line.width == font.measure(text.encode()), f"{text!r} is not set whole")
        for x1, y1, x2, y2 in taken:
            is_clear = right < x1 or x2 < left or bottom <= y1 or y2 <= top
            require(is_clear, f"{text!r} lies on a card or another line")
        taken.append(box)
