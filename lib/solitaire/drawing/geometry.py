"""The shapes of the files in /sprites, which the board reads and `art` writes."""

from engine import const
from solitaire.scene import CARD_HEIGHT

# The card sheet is a row of tiles, each a quarter of a sprite.
TILE_WIDTH = const(12)
TILE_HEIGHT = const(14)
TILES = const(49)

# The strips of a frame.
THICKNESS = const(2)
SIDE_HEIGHT = CARD_HEIGHT - 3


def card_left(width: int) -> int:
    """Where a card starts within its sprite, so that the tiles meet down its middle."""
    return TILE_WIDTH - (width + 1) // 2
