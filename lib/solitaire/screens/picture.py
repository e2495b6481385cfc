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


def _spot(word: str) -> int:
    if word.isdigit():
        return top_of(int(word))
    if word == "##":
        return BACK
    return card_of("A23456789TJQK".index(word[0]), "CDHS".index(word[1].upper()))


def _pile(words: list[str]) -> Pile:
    x, y, dx, dy = [int(word) for word in words[:4]]
    names = words[4:]
    xs = bytes([x + dx * at for at in range(len(names))])
    ys = bytes([y + dy * at for at in range(len(names))])
    cards = [_spot(name) for name in names if name != "--"]
    free = [_spot(name) for name in names if name != "--" and name == name.upper()]
    return spread(cards, xs, ys, free)


def draw_picture(page: Page, lines: list[str], settings: bytearray) -> None:
    _, size, liking = lines[0].split()
    width, colours = int(size), suit_colours(settings, ("2", "4", "2+2").index(liking))
    piles = [_pile(line.split()[1:]) for line in lines if line.startswith("@pile")]
    for line in lines:
        if line.startswith("@say"):
            _, x, y, caption = line.split(None, 3)
            page.paragraph(caption, int(x), int(y))
    page.append(Stage(width, colours, piles).group)
    for line in lines:
        if line.startswith("@move"):
            words = line.split()
            frames = Frames(width)
            frames.outline(piles, _spot(words[1]), _spot(words[2]) if words[2:] else NOWHERE)
            page.append(frames.group)
