"""The animation of a new deal. It is apart so that its code need not stay in memory."""

from engine import const
from solitaire.drawing.motion import MOST_FLYING, SLIDE_MS, Motion
from solitaire.drawing.stage import Stage
from solitaire.scene import STOCK, locate

_DEAL_MS = const(70)  # for each four cards


class Deal(Motion):
    """The cards on the stage fly to their places from the stock, four at a time."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        x, y = locate(stage.piles, STOCK)
        for index in range(1, len(stage.piles)):
            for sprite in stage.placed[index] if stage.piles[index].cards else ():
                if sprite is not None:
                    self.flights.append((sprite, x, y, sprite.x, sprite.y))
                    sprite.hidden = True
        self._time = _DEAL_MS if len(self.flights) > MOST_FLYING else SLIDE_MS
        self._began = 0

    def frame(self, age: int) -> bool:
        if age - self._began >= self._time:
            self._began = age
            self._land(MOST_FLYING)
        flying = self.flights[:MOST_FLYING]
        for flight in flying:
            flight[0].hidden = False
        return self.fly(flying, age - self._began, self._time) and bool(flying)

    def close(self) -> None:
        self._land(len(self.flights))

    def _land(self, count: int) -> None:
        for sprite, _, _, x, y in self.flights[:count]:
            sprite.x, sprite.y, sprite.hidden = x, y, False
        del self.flights[:count]
