"""Which card the player is on, which of its moves A would make, and the two frames that show it."""

from displayio import Bitmap, TileGrid

from engine import const
from solitaire.sheet import CARD_HEIGHT, palette, read_bitmap
from solitaire.table.cards import Cards

NOWHERE = const(-1)

_SOLID = const(0)
_DASHED = const(1)
_TUCKED = const(2)  # just the top of the dashed frame, for a card tucked under the cursor's


class Cursor:
    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        width, height = cards.width + 2, CARD_HEIGHT + 2
        frames = read_bitmap(Bitmap(width * 3, height, 4), f"marks{cards.width}")
        colours = palette(0x062838, 0xFFB400, 0x28E0FF)
        self.partner_frame, self.frame = [
            TileGrid(frames, pixel_shader=colours, tile_width=width, default_tile=tile)
            for tile in (_DASHED, _SOLID)
        ]
        cards.group.append(self.partner_frame)
        cards.group.append(self.frame)
        self.spots: list[tuple[int, list[int]]] = []  # each slot that it can visit, with its moves
        self.index = self.choice = 0
        self._seen: list[int] = []

    def forget(self) -> None:
        """So that a deal always starts with the cursor in the same place."""
        self._seen = []
        self.frame.x = 0

    def slot(self) -> int:
        return self.spots[self.index][0]

    def moves(self) -> list[int]:
        return self.spots[self.index][1] if self.spots else []

    def move(self) -> int | None:
        moves = self.moves()
        return moves[self.choice] if moves else None

    def step(self, by: int) -> None:
        if self.spots:
            self.index = (self.index + by) % len(self.spots)
            self.choice = 0

    def choose(self, by: int) -> None:
        self.choice = (self.choice + by) % max(1, len(self.moves()))

    def rest(self, spots: list[tuple[int, list[int]]], discards: list[int], otherwise: int) -> None:
        """Go to the newest or nearest card that can be discarded; failing that, to a given slot."""
        cards, best = self._cards, 9999
        self.spots, self.index, self.choice = spots, 0, 0
        for index in range(len(spots)):
            slot, moves = spots[index]
            cost = abs(cards.sprites[slot].x - self.frame.x)
            if moves and moves[0] in discards:
                cost += 200 if cards.looks[slot] in self._seen else 0
            else:
                cost += 400 if slot == otherwise else 600
            if cost < best:
                best, self.index = cost, index
        self._seen = [cards.looks[slot] for slot, _ in spots]

    def find(self, move: int) -> bool:
        for index in range(len(self.spots)):
            moves = self.spots[index][1]
            if move in moves:
                self.index, self.choice = index, moves.index(move)
                return True
        return False

    def outline(self, slot: int = NOWHERE, partner: int = NOWHERE) -> None:
        self._put_frame(self.frame, slot)
        self._put_frame(self.partner_frame, partner)
        if partner != NOWHERE:
            dashed, frame = self.partner_frame, self.frame
            tile = _TUCKED if dashed.x == frame.x and dashed.y < frame.y else _DASHED
            if dashed[0] != tile:
                dashed[0] = tile

    def _put_frame(self, frame: TileGrid, slot: int) -> None:
        if slot != NOWHERE:
            card = self._cards.sprites[slot]
            frame.x = card.x - 1
            frame.y = card.y - 1
        if frame.hidden != (slot == NOWHERE):  # even an unchanged value would be drawn again
            frame.hidden = slot == NOWHERE
