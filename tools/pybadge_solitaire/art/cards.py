"""Draws each width's 52 faces, a back, two empty places, and the edges of several backs."""

from PIL import Image, ImageDraw

from pybadge_solitaire.art.drawings import CLEAR, EDGE, INK, PAPER, Drawing
from pybadge_solitaire.notation.cards import RANKS, SUITS
from solitaire.drawing.geometry import TILE_HEIGHT
from solitaire.scene import CARD_HEIGHT
from solitaire.scene import EDGE as SHOWS

COLOURS = {"#": INK, "+": EDGE}
INDEX_BY_WIDTH = {15: "tall", 16: "slim", 19: "small", 21: "tall", 23: "short"}
NARROW = 15  # no room for a suit beside the rank
SLIM = 16  # just room, but none for a court's figure


def looks(pieces: dict[str, Drawing], width: int) -> list[Image.Image]:
    face = _narrow_face if width == NARROW else _face
    faces = [face(pieces, width, rank, suit) for rank in RANKS for suit in SUITS]
    return [*faces, _back(width), _empty(faces), _redeal(pieces, width), _edges(width)]


def _blank(width: int, fill: int) -> Image.Image:
    """Only the paper is rounded: through a cut corner, a speck of the card beneath would show."""
    card = Image.new("P", (width, CARD_HEIGHT), EDGE)
    pen = ImageDraw.Draw(card)
    pen.rectangle((2, 1, width - 3, CARD_HEIGHT - 2), fill)
    pen.rectangle((1, 2, width - 2, CARD_HEIGHT - 3), fill)
    return card


def _face(pieces: dict[str, Drawing], width: int, rank: str, suit: str) -> Image.Image:
    card = _blank(width, PAPER)
    size = INDEX_BY_WIDTH[width]
    pieces[f"{size}-{rank}"].paint(card, 2, COLOURS)
    small = pieces[f"{size}-{suit}"]
    widest = max(pieces[f"{size}-{other}"].width for other in SUITS)
    small.paint(card, width - (1 if width == SLIM else 2) - (widest + small.width) // 2, COLOURS)
    body = pieces.get(f"court-{rank}") or pieces[f"{'ace' if rank == 'A' else 'pip'}-{suit}"]
    if width == SLIM:
        body = pieces[f"slim-pip-{suit}"]
    body.paint(card, (width - body.width) // 2, COLOURS)
    return card


def _narrow_face(pieces: dict[str, Drawing], width: int, rank: str, suit: str) -> Image.Image:
    """The rank has the upper tiles and the suit the lower, so that few are needed."""
    card = _blank(width, PAPER)
    names = [f"{INDEX_BY_WIDTH[width]}-{rank}", f"narrow-{suit}"]
    for name in names + ["narrow-honour"] * (rank in "AJQK"):
        pieces[name].paint(card, (width - pieces[name].width) // 2, COLOURS)
    return card


def _empty(faces: list[Image.Image]) -> Image.Image:
    """Halves of two twos, which cost no tiles: a mark's palette shows nothing but their edge."""
    card, lower = faces[4].copy(), (0, TILE_HEIGHT - 1, faces[5].width, CARD_HEIGHT)
    if card.width == NARROW:  # these twos share their upper half, so that would be a whole face
        lower = (NARROW // 2 + 1, *lower[1:])
    card.paste(faces[5].crop(lower), lower)
    return card


def _redeal(pieces: dict[str, Drawing], width: int) -> Image.Image:
    card, arrow = _blank(width, CLEAR), pieces["narrow-redeal" if width <= SLIM else "redeal"]
    arrow.paint(card, (width - arrow.width) // 2, COLOURS)
    return card


def _edges(width: int) -> Image.Image:
    """Backs that lie an edge apart. Only the top half is ever seen."""
    back, card = _back(width), _back(width)
    for y in range(0, TILE_HEIGHT - 1, SHOWS):
        card.paste(back.crop((0, 0, width, min(SHOWS, TILE_HEIGHT - 1 - y))), (0, y))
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
