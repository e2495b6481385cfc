"""Puts the card sheets together: 52 faces, a back and an empty place, in two widths."""

from PIL import Image, ImageDraw

from pybadge_solitaire.art.drawings import Drawing, bmp
from pybadge_solitaire.notation.cards import RANKS, SUITS
from solitaire.sheet import CARD_HEIGHT, SHEET_HEIGHT, SHEET_WIDTH

CLEAR, EDGE, PAPER, INK = range(4)
COLOURS = {"#": INK, "+": EDGE}
TUCKED = 12  # how much shows of the second waste card
INDEX_BY_WIDTH = {21: "tall", 23: "short"}


def files(pieces: dict[str, Drawing]) -> dict[str, bytes]:
    made = {}
    for width in INDEX_BY_WIDTH:
        tiles = [_face(pieces, width, rank, suit) for rank in RANKS for suit in SUITS]
        tiles += [_back(width), _blank(width, CLEAR)]
        sheet = Image.new("P", (SHEET_WIDTH, SHEET_HEIGHT))
        for index, tile in enumerate(tiles):
            row, column = divmod(index, SHEET_WIDTH // width)
            sheet.paste(tile, (column * width, row * CARD_HEIGHT))
        made[f"cards{width}.bmp"] = bmp(sheet)
        made[f"marks{width}.bmp"] = bmp(_marks(width))
    return made


def _blank(width: int, fill: int) -> Image.Image:
    card = Image.new("P", (width, CARD_HEIGHT))
    ImageDraw.Draw(card).rectangle((0, 0, width - 1, CARD_HEIGHT - 1), fill, EDGE)
    _round_corners(card)
    return card


def _round_corners(image: Image.Image) -> None:
    for x in (0, image.width - 1):
        for y in (0, image.height - 1):
            image.putpixel((x, y), CLEAR)


def _face(pieces: dict[str, Drawing], width: int, rank: str, suit: str) -> Image.Image:
    card = _blank(width, PAPER)
    size = INDEX_BY_WIDTH[width]
    pieces[f"{size}-{rank}"].paint(card, 2, COLOURS)
    small = pieces[f"{size}-{suit}"]
    widest = max(pieces[f"{size}-{other}"].width for other in SUITS)
    small.paint(card, width - 2 - (widest + small.width) // 2, COLOURS)
    body = pieces.get(f"court-{rank}") or pieces[f"pip-{suit}"]
    body.paint(card, (width - body.width) // 2, COLOURS)
    return card


def _back(width: int) -> Image.Image:
    """A lattice of diamonds inside a white border."""
    card = _blank(width, PAPER)
    for y in range(2, CARD_HEIGHT - 2):
        for x in range(2, width - 2):
            across, down = x - width // 2, y - CARD_HEIGHT // 2
            inside = 2 < x < width - 3 and 2 < y < CARD_HEIGHT - 3
            on_lattice = (across + down) % 6 == 3 or (across - down) % 6 == 3
            at_centre = (across + down) % 6 == 0 and (across - down) % 6 == 0
            colour = EDGE if on_lattice else PAPER if at_centre else INK
            card.putpixel((x, y), colour if inside else INK)
    return card


def _marks(width: int) -> Image.Image:
    """Frames a pixel larger than a card: the cursor's solid, its partner's dashed, and its top."""
    frame = Image.new("P", (width + 2, CARD_HEIGHT + 2))
    ImageDraw.Draw(frame).rectangle((0, 0, width + 1, CARD_HEIGHT + 1), None, PAPER, width=2)
    _round_corners(frame)
    marks = Image.new("P", (frame.width * 3, frame.height))
    marks.paste(frame, (0, 0))
    for y in range(frame.height):
        for x in range(frame.width):
            if frame.getpixel((x, y)):
                on_side = 2 <= y < frame.height - 2
                along = abs(y - frame.height // 2) if on_side else abs(x - frame.width // 2)
                marks.putpixel((frame.width + x, y), EDGE if along % 6 in (2, 3) else INK)
    marks.paste(marks.crop((frame.width, 0, 2 * frame.width, TUCKED)), (2 * frame.width, 0))
    return marks
