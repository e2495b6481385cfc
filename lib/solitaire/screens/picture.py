"""Draws a picture with the real cards on a rules page, from lines like these:

@cards WIDTH COLOURS      first: the game's width of card, and its colours: 2, 4 or 2+2
@pile X Y DX DY CARDS     6H is a free card, 6h a covered one, ## a back and -- an empty place
@move CARD TARGET         the two frames of a preview; a target may be a pile's number, from 0
@say X Y WORDS            a caption
"""

from engine.cards import card_of
from solitaire.device.settings import suit_colours
from solitaire.drawing.frames import Frames
from solitaire.drawing.stage import Stage
from solitaire.scene import BACK, NOWHERE, Pile, spread, top_of
from solitaire.screens.typesetting import Page


def _face(word: str) -> int:
    return card_of("A23456789TJQK".index(word[0]), "CDHS".index(word[1].upper()))


def _spot(word: str, names: list[str]) -> int:
    return top_of(int(word)) if word.isdigit() else [n.upper() for n in names].index(word.upper())


def _pile(words: list[str], names: list[str]) -> Pile:
    """A card's number is its place in `names`, to which this adds."""
    x, y, dx, dy = [int(word) for word in words[:4]]
    xs = bytes([x + dx * at for at in range(len(words) - 4)])
    ys = bytes([y + dy * at for at in range(len(words) - 4)])
    first = len(names)
    names += [name for name in words[4:] if name != "--"]
    cards = range(first, len(names))
    free = [card for card in cards if names[card] == names[card].upper()]
    return spread(cards, xs, ys, free, [card for card in cards if names[card] == "##"])


def draw_picture(page: Page, lines: list[str], settings: bytearray) -> None:
    _, size, liking = lines[0].split()
    width, colours = int(size), suit_colours(settings, ("2", "4", "2+2").index(liking))
    names: list[str] = []
    piles = [_pile(line.split()[1:], names) for line in lines if line.startswith("@pile")]
    faces = bytes([BACK if name == "##" else _face(name) for name in names])
    for line in lines:
        if line.startswith("@say"):
            _, x, y, caption = line.split(None, 3)
            page.paragraph(caption, int(x), int(y))
    page.append(Stage(width, colours, piles, faces).group)
    for line in lines:
        if line.startswith("@move"):
            spots = [_spot(word, names) for word in line.split()[1:]]
            frames = Frames(width)
            frames.outline(piles, spots[0], spots[1] if spots[1:] else NOWHERE)
            page.append(frames.group)
