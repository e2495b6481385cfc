"""A win: the game's cards leap from where they lie, and bounce away."""

from displayio import TileGrid

from engine import const
from engine.cards import NO_CARD, PACK
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.scene import CARD_HEIGHT, locate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.drawing.stage import Stage

_GAP_MS = const(80)
_LIFE_MS = const(900)
_BOUNCE_MS = const(480)


class Cascade:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        # The tops of all the piles first, then the cards beneath them.
        self._cards = [
            pile.cards[-depth]
            for depth in range(1, PACK + 1)
            for pile in stage.piles
            if depth <= len(pile.cards) and pile.cards[-depth] != NO_CARD
        ]
        self._launched = 0
        self._flying: list[tuple[TileGrid, int, int, int]] = []  # its number, and where it lay

    def frame(self, age: int) -> bool:
        """False once it is over."""
        stage, flying = self._stage, self._flying
        while flying and age - flying[0][1] * _GAP_MS >= _LIFE_MS:
            stage.sprites.give_back(flying.pop(0)[0])
        if self._launched < len(self._cards) and self._launched * _GAP_MS <= age:
            card = self._cards[self._launched]
            sprite = stage.sprites.take(stage.faces[card])
            flying.append((sprite, self._launched) + locate(stage.piles, card))
            self._launched += 1
        for sprite, number, x, y in flying:
            time = age - number * _GAP_MS
            leftwards = number * 37 % WIDTH < x  # so, mostly towards the further edge
            sprite.x = x + ((-CARD_HEIGHT if leftwards else WIDTH) - x) * time // _LIFE_MS
            bounces, phase = divmod(time + _BOUNCE_MS // 2, _BOUNCE_MS)
            floor = HEIGHT - CARD_HEIGHT
            height = 40 + number * 23 % 50 if bounces else floor - y
            sprite.y = floor - height * 4 * phase // _BOUNCE_MS * (_BOUNCE_MS - phase) // _BOUNCE_MS
        return bool(flying) or self._launched < len(self._cards)

    def close(self) -> None:
        while self._flying:
            self._stage.sprites.give_back(self._flying.pop()[0])
