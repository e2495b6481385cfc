"""A player of Pyramid and Relaxed Pyramid."""

from random import Random

from engine.cards import KING, rank
from engine.pyramid import PAIR, REDEAL, ROW, TURN, Rules, cards_of
from pybadge_solitaire.grading.model import Model


class Player(Model[Rules]):
    """Takes the discard that does most for the pyramid, and turns when there is none."""

    SLIP = 0.06

    def __init__(self, position: Rules, chance: Random) -> None:
        super().__init__(position, chance)
        # While only the waste can offer a discard: the ranks that would go from it.
        self._awaited: set[int] = set()

    def choose(self) -> int | None:
        position = self.position
        if position.won():
            return None
        turn = TURN if position.stock else REDEAL if position.can_redeal() else None
        if self._awaited and not self._waste_offers():
            return turn
        gains = position.gains()
        self._awaited = set() if gains else self._partners()
        if not gains or (turn is not None and self.slips()):
            return turn
        move = self.pick(gains)
        return turn if turn is not None and self._squanders(move) else move

    def worth(self, move: int) -> float:
        position, cards = self.position, cards_of(move)
        if len(cards) == 1:  # a king
            return 9
        worth = 0.0
        for place in position.free:
            if position.pyramid[place] in cards:
                worth += 0.5 + 0.1 * ROW[place] + 0.3 * len(position.uncovers(place))
        return worth

    def _partners(self) -> set[int]:
        position = self.position
        return {KING} | {PAIR - rank(position.pyramid[place]) for place in position.free}

    def _waste_offers(self) -> bool:
        """Most turns bring nothing, and this sees so much sooner than `gains`."""
        waste = self.position.waste
        return bool(waste) and (rank(waste[-1]) in self._awaited or self.position.waste_pairs())

    def _squanders(self, move: int) -> bool:
        """Whether it pairs two of the waste that the pyramid may want in a later pass."""
        position, cards = self.position, cards_of(move)
        if len(cards) == 1 or position.pass_number > 1:
            return False
        if not all(card in position.waste for card in cards):
            return False
        return not set(map(rank, cards)).isdisjoint(map(rank, position.pyramid))
