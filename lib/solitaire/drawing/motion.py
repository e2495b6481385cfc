"""Animations. Each draws the frame for its age, and can be closed at any moment."""

from displayio import TileGrid

from engine import const
from solitaire.device.size import WIDTH
from solitaire.drawing.stage import Stage
from solitaire.scene import BACK, CARD_HEIGHT, NOWHERE, Pile, locate, pile_of, top_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.scene import Spot

_MOST_FLYING = const(4)
_SLIDE_MS = const(110)
_DEAL_MS = const(70)  # for each four cards


class Motion:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.flights: list[tuple[TileGrid, int, int, int, int]] = []  # from x and y, to x and y

    def frame(self, age: int) -> bool:
        """False once it is over."""
        return self._fly(self.flights, age, _SLIDE_MS)

    def _fly(self, flights: list[tuple[TileGrid, int, int, int, int]], age: int, time: int) -> bool:
        percent = 30 + 70 * age // time  # the first frame is already well on its way
        if percent < 100:
            for sprite, x, y, to_x, to_y in flights:
                sprite.x = x + (to_x - x) * percent // 100
                sprite.y = y + (to_y - y) * percent // 100
        return percent < 100

    def close(self) -> None:
        for flight in self.flights:
            self._stage.sprites.give_back(flight[0])


class Slide(Motion):
    """Cards that have changed piles leave the old at once. The stage then shows them arrived."""

    def __init__(self, stage: Stage, piles: list[Pile]) -> None:
        super().__init__(stage)
        before = stage.piles[:]
        changed = [index for index in range(len(piles)) if piles[index] != before[index]]
        arrivals = []
        for index in changed:
            had, pile = before[index].cards, piles[index]
            new = [card for card in pile.cards[-_MOST_FLYING:] if card not in had]
            if len(pile.cards) > len(had):
                # Cards that go from one place to one place fly as one.
                arrivals += new[-1:] if len(new) > 2 and len(pile.xs) == 1 else new
            else:
                stage.draw(index, pile)
        for card in arrivals:
            hidden = card in piles[pile_of(piles, card)].face_down
            sprite = stage.sprites.take(BACK if hidden else stage.faces[card])
            self.flights.append((sprite,) + locate(before, card) + locate(piles, card))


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
        self._time = _DEAL_MS if len(self.flights) > _MOST_FLYING else _SLIDE_MS
        self._began = 0

    def frame(self, age: int) -> bool:
        if age - self._began >= self._time:
            self._began = age
            self._land(_MOST_FLYING)
        flying = self.flights[:_MOST_FLYING]
        for flight in flying:
            flight[0].hidden = False
        return self._fly(flying, age - self._began, self._time) and bool(flying)

    def close(self) -> None:
        self._land(len(self.flights))

    def _land(self, count: int) -> None:
        for sprite, _, _, x, y in self.flights[:count]:
            sprite.x, sprite.y, sprite.hidden = x, y, False
        del self.flights[:count]
