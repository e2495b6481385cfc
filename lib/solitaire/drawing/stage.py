"""Draws piles, and on each change only what differs from the piles before."""

from displayio import TileGrid

from engine import const
from engine.cards import NO_CARD
from solitaire.drawing.sprites import DIM, Sprites
from solitaire.scene import BACK, Pile, shown_cards

_TIGHT = const(10)


def looks_of(pile: Pile) -> bytearray:
    """For each of a pile's places that is in use: what shows there, or NO_CARD."""
    looks = bytearray()
    for card in shown_cards(pile):
        look = BACK if card in pile.face_down else card
        looks.append(look if card == NO_CARD or card in pile.free else look + DIM)
    return looks or bytearray((pile.mark,))


class Stage:
    def __init__(self, width: int, colours: int, piles: list[Pile]) -> None:
        self.sprites = Sprites(width, colours)
        self.group = self.sprites.group
        self.piles = piles[:]
        self.placed: list[list[TileGrid | None]] = [[] for _ in piles]  # each pile's, by place
        for index in range(len(piles)):
            self.draw(index, piles[index])

    def show(self, piles: list[Pile]) -> None:
        shown = self.piles
        for index in range(len(piles)):
            if piles[index] != shown[index]:
                self.draw(index, piles[index])

    def show_one(self, piles: list[Pile]) -> bool:
        """Draw just the last pile that differs, if one does."""
        for index in range(len(piles) - 1, -1, -1):
            if piles[index] != self.piles[index]:
                self.draw(index, piles[index])
                return True
        return False

    def draw(self, index: int, pile: Pile) -> None:
        sprites, placed, xs, ys = self.sprites, self.placed[index], pile.xs, pile.ys
        before, after = looks_of(self.piles[index]) if placed else bytearray(), looks_of(pile)
        moved = xs != self.piles[index].xs or ys != self.piles[index].ys
        for sprite in placed[len(after) :]:
            if sprite is not None:  # a run is cheaper to remove as one area than card by card
                sprites.give_back(sprite, len(placed) - len(after) > 1)
        extra = len(after) - len(before)
        before += bytes((NO_CARD,)) * extra
        placed = placed[: len(after)] + [None] * extra
        last = len(after) - 1
        top = placed[last]
        if top is not None and top.height == 1:
            sprites.give_back(top, extra < -1)
            placed[last], before[last] = None, NO_CARD
        # When a run arrives, all but its last card need only their top halves.
        halves = last if extra < len(after) and xs[0] == xs[-1] else 0
        for place in range(len(after)):
            look = after[place]
            if look == before[place] and not moved:
                continue
            sprite = placed[place]
            if look != before[place]:
                covered = place < halves and before[place + 1] == NO_CARD
                if covered and sprite is not None and ys[place + 1] - ys[place] < _TIGHT:
                    sprites.give_back(sprite)  # a tight fan may yet be folded, card by card
                    sprite = None
                if sprite is None:
                    sprite = placed[place] = sprites.take(look, place < halves)
                elif look == NO_CARD:
                    sprites.give_back(sprite)
                    sprite = placed[place] = None
                else:
                    sprites.paint(sprite, look)
            if sprite is not None:
                sprite.x = xs[place]
                sprite.y = ys[place]
        self.piles[index], self.placed[index] = pile, placed
