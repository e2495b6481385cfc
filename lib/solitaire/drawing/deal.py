"""The animation of a new deal. It is apart so that its code need not stay in memory."""

from engine import const
from solitaire.device.size import WIDTH
from solitaire.drawing.motion import MOST_FLYING, SLIDE_MS, Motion
from solitaire.drawing.stage import Stage
from solitaire.scene import CARD_HEIGHT, NOWHERE, locate, top_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.scene import Spot

_DEAL_MS = const(70)  # for each four cards


class Deal(Motion):
    """The cards on the stage fly to their places four at a time, from any stock."""

    def __init__(self, stage: Stage, stock: "Spot") -> None:
        super().__init__(stage)
        x, y = (WIDTH // 2, -CARD_HEIGHT) if stock == NOWHERE else locate(stage.piles, stock)
        for number, pile in enumerate(stage.piles):
            for sprite in stage.placed[number] if pile.cards and top_of(number) != stock else ():
                if sprite is not None:
                    self.flights.append((sprite, x, y, sprite.x, sprite.y))
                    sprite.hidden = True
        self.time = _DEAL_MS if len(self.flights) > MOST_FLYING else SLIDE_MS
        self._began = 0

    def frame(self, age: int) -> bool:
        if age - self._began >= self.time:
            self._began = age
            self._land(MOST_FLYING)
        flying = self.flights[:MOST_FLYING]
        for flight in flying:
            flight[0].hidden = False
        return self.fly(flying, age - self._began, self.time) and bool(flying)

    def close(self) -> None:
        self._land(len(self.flights))

    def _land(self, count: int) -> None:
        for sprite, _, _, x, y in self.flights[:count]:
            sprite.x, sprite.y, sprite.hidden = x, y, False
        del self.flights[:count]
