"""Draws piles, and on each change only what differs from the piles before."""

from displayio import Group, TileGrid

from engine import const
from engine.cards import NO_CARD, ONE_PACK
from solitaire.drawing.sprites import DIM, Sprites
from solitaire.scene import BACK, EDGE, EDGES, Pile, shown_cards

_TIGHT = const(10)  # pixels between cards
_EDGES_A_SPRITE = const(6)
_PILES_A_LAYER = const(4)  # one list of a hundred sprites is too large a piece for a worn heap


def _looks_of(pile: Pile, faces: bytes) -> bytearray:
    """For each of a pile's places that is in use: what shows there, or NO_CARD."""
    looks = bytearray()
    for card in shown_cards(pile):
        look = card if card == NO_CARD else BACK if card in pile.face_down else faces[card]
        looks.append(look if card == NO_CARD or card in pile.free else look + DIM)
    if len(looks) > 2 and pile.xs[0] == pile.xs[1]:
        _spare_sprites(pile, looks)
    return looks or bytearray((pile.mark,))


def _spare_sprites(column: Pile, looks: bytearray) -> None:
    """A card that cannot be seen needs none, and one will do for the edges of several backs."""
    ys, backs = column.ys, len(column.face_down)
    for place in range(len(looks) - 1):
        gap = ys[place + 1] - ys[place]
        if place < backs and gap == EDGE:
            looks[place] = NO_CARD if place % _EDGES_A_SPRITE else EDGES
        elif not gap:
            looks[place] = NO_CARD


class Stage:
    def __init__(
        self, width: int, colours: int, piles: list[Pile], faces: bytes = ONE_PACK
    ) -> None:
        self.faces = faces  # by card
        self.sprites = Sprites(width, colours)
        self.group = self.sprites.group
        self.piles = piles[:]
        self.placed: list[list[TileGrid | None]] = [[] for _ in piles]  # by pile, then by place
        self._layers: list[Group] = []  # by pile
        for index in range(len(piles)):
            if not index % _PILES_A_LAYER:
                layer = Group()
                self.group.append(layer)
            self._layers.append(layer)
            self.draw(index, piles[index])

    def show(self, piles: list[Pile]) -> None:
        shown = self.piles
        for index in range(len(piles)):
            if piles[index] != shown[index]:
                self.draw(index, piles[index])

    def draw(self, index: int, pile: Pile) -> None:
        """Repaint each place whose look has changed. A new sprite lies just behind the next."""
        was, placed, after = self.piles[index], self.placed[index], _looks_of(pile, self.faces)
        before = _looks_of(was, self.faces) if placed else bytearray()
        has_moved = pile.xs != was.xs or pile.ys != was.ys
        # As a column changes, a covered card needs only its top half, which is quicker to draw.
        covered = len(after) - 1 if placed and pile.xs[0] == pile.xs[-1] else 0
        self._resize(index, before, len(after), pile.is_tucked)
        front = None
        for place in reversed(range(len(after))):
            look = after[place]
            if look != before[place]:
                is_newly_covered = place < covered and before[place + 1] == NO_CARD
                if is_newly_covered and pile.ys[place + 1] - pile.ys[place] < _TIGHT:
                    self._clear(index, place)  # a tight fan may yet be folded, card by card
                self._paint(index, place, look, place < covered or pile.is_tucked, front)
            if (sprite := placed[place]) is not None:
                front = sprite
                if has_moved or look != before[place]:
                    sprite.x, sprite.y = pile.xs[place], pile.ys[place]
        self.piles[index] = pile

    def _resize(self, index: int, looks: bytearray, count: int, is_tucked: bool) -> None:
        """Give a pile's sprites and their looks so many places. The last is whole, or tucked."""
        placed = self.placed[index]
        is_run = len(placed) - count > 1  # which is cheaper to remove as one area than card by card
        for place in range(count, len(placed)):
            self._clear(index, place, is_run)
        placed[count:] = []
        while len(placed) < count:
            placed.append(None)
            looks.append(NO_CARD)
        top = placed[-1]
        if top is not None and top.height == 1 and not is_tucked:
            self._clear(index, count - 1, is_run)
            looks[count - 1] = NO_CARD

    def _paint(
        self, index: int, place: int, look: int, is_covered: bool, front: TileGrid | None
    ) -> None:
        placed = self.placed[index]
        sprite = placed[place]
        if look == NO_CARD:
            self._clear(index, place)
        elif sprite is None:
            placed[place] = self.sprites.take(look, self._layers[index], is_covered, front)
        else:
            self.sprites.paint(sprite, look)

    def _clear(self, index: int, place: int, at_once: bool = False) -> None:
        placed = self.placed[index]
        sprite, placed[place] = placed[place], None
        if sprite is not None:
            self.sprites.give_back(sprite, self._layers[index], at_once)
