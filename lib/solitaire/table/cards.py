"""The card sprites of a table. Each slot has a fixed depth, and is redrawn only when it changes."""

from displayio import Group, Palette, TileGrid

from engine import const
from engine.cards import NO_CARD
from solitaire.sheet import BACK, CARD_HEIGHT, palette, sheet

# A look is a tile of the sheet, perhaps + DIM; or NO_CARD.
DIM = const(64)

_FLYERS = const(4)
_TWO_INKS = (0x101018, 0xD8141E, 0xD8141E, 0x101018)
_FOUR_INKS = (0x00782A, 0x1048E0, 0xD8141E, 0x101018)


def name(card: int) -> str:
    return rank_name(card >> 2) + "♣♦♥♠"[card & 3]


def rank_name(rank: int) -> str:
    return "10" if rank == 9 else "A23456789TJQK"[rank]


class Cards:
    def __init__(self, slots: int, width: int) -> None:
        self.width = width
        self.group = Group()
        self.looks = bytearray([NO_CARD] * (slots + _FLYERS))
        # By suit, then the back and the empty place; then the same six dimmed.
        self._palettes: list[Palette] = [palette(0x3C4650, 0xFFFFFF, 0) for _ in range(4)]
        self._palettes += [palette(0x8CB4FF, 0xFFFFFF, 0x2040B8), palette(0x58A87C)]
        self._palettes += [palette(0x3C4650, 0xB8C0BC, 0) for _ in range(4)]
        self._palettes += [palette(0x243050, 0x4C5864, 0x141C38)]
        self._inks: tuple[int, ...] = ()
        self.sprites = [self._sprite() for _ in self.looks]
        self.first_flyer = slots
        self._flights: list[tuple[int, int, int]] = []  # from x, from y, to slot
        self._awaited: list[int] = []

    def _sprite(self) -> TileGrid:
        sprite = TileGrid(
            sheet, pixel_shader=self._palettes[0], tile_width=self.width, tile_height=CARD_HEIGHT
        )
        sprite.hidden = True
        self.group.append(sprite)
        return sprite

    def colour_suits(self, four: bool) -> None:
        inks = _FOUR_INKS if four else _TWO_INKS
        if inks is not self._inks:
            self._inks = inks
            for suit in range(4):
                self._palettes[suit][3] = self._palettes[suit + 6][3] = inks[suit]

    def place(self, slot: int, x: int, y: int) -> None:
        sprite = self.sprites[slot]
        sprite.x = x
        sprite.y = y

    def put(self, slot: int, look: int) -> None:
        before = self.looks[slot]
        if look == before or slot in self._awaited:
            return
        self.looks[slot] = look
        sprite = self.sprites[slot]
        if look == NO_CARD:
            sprite.hidden = True
            return
        tile = look & DIM - 1
        sprite[0] = tile
        shade = tile & 3 if tile < BACK else tile - BACK + 4
        sprite.pixel_shader = self._palettes[shade + 6 if look & DIM else shade]
        if before == NO_CARD:
            sprite.hidden = False

    def slide(self, card: int, source: int, target: int) -> None:
        """Send a card from one slot to another, which keeps its present look until `land`."""
        start = self.sprites[source]
        self.put(self.first_flyer + len(self._flights), card)
        self._flights.append((start.x, start.y, target))
        self._awaited.append(target)

    def fly(self, percent: int) -> None:
        flyer = self.first_flyer
        for x, y, target in self._flights:
            end = self.sprites[target]
            self.place(flyer, x + (end.x - x) * percent // 100, y + (end.y - y) * percent // 100)
            flyer += 1

    def land(self) -> None:
        self._flights.clear()
        self._awaited.clear()
        for flyer in range(self.first_flyer, len(self.looks)):
            self.put(flyer, NO_CARD)
