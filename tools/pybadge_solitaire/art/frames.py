"""Draws the frames round cards, a pixel larger but at the top, and cuts them into strips."""

from PIL import Image, ImageDraw

from pybadge_solitaire.art.drawings import EDGE, INK, PAPER, bmp, round_corners
from solitaire.drawing.geometry import SIDE_HEIGHT, THICKNESS
from solitaire.scene import CARD_HEIGHT

TUCKED = 11  # how much shows of the second waste card


def files(width: int) -> dict[str, bytes]:
    styles = _styles(width)
    ends = Image.new("P", (width + 2, 2 * len(styles) * THICKNESS))
    sides = Image.new("P", (len(styles) * THICKNESS, SIDE_HEIGHT))
    for index, frame in enumerate(styles):
        for end, y in enumerate((0, frame.height - THICKNESS)):
            strip = frame.crop((0, y, frame.width, y + THICKNESS))
            ends.paste(strip, (0, (2 * index + end) * THICKNESS))
        side = frame.crop((0, THICKNESS, THICKNESS, THICKNESS + SIDE_HEIGHT))
        sides.paste(side, (index * THICKNESS, 0))
    return {f"ends{width}.bmp": bmp(ends), "sides.bmp": bmp(sides)}


def _styles(width: int) -> list[Image.Image]:
    """The cursor's solid frame, its target's dashed one, and the top of that."""
    solid = Image.new("P", (width + 2, CARD_HEIGHT + 1))
    ImageDraw.Draw(solid).rectangle((0, 0, width + 1, CARD_HEIGHT), None, PAPER, THICKNESS)
    round_corners(solid)
    dashed, tucked = Image.new("P", solid.size), Image.new("P", solid.size)
    for y in range(solid.height):
        for x in range(solid.width):
            if solid.getpixel((x, y)):
                on_side = THICKNESS <= y < solid.height - THICKNESS
                along = abs(y - solid.height // 2) if on_side else abs(x - solid.width // 2)
                dashed.putpixel((x, y), EDGE if along % 6 in (2, 3) else INK)
    tucked.paste(dashed.crop((0, 0, solid.width, TUCKED)))
    return [solid, dashed, tucked]
