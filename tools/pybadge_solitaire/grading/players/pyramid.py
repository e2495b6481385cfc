"""A player of Pyramid and Relaxed Pyramid."""

from random import Random

from engine.cards import NO_CARD
from engine.pyramid import KING, REDEAL, ROW, TURN, Rules, cards_of, total_13
from pybadge_solitaire.grading.model import Model


class Player(Model[Rules]):
    """Takes the discard that does most for the pyramid, and turns when there is none."""

    SLIP = 0.06

    def __init__(self, position: Rules, chance: Random) -> None:
        super().__init__(position, chance)
        # While only the waste can offer a discard: a bit for each rank that would go from it.
        self._awaited = 0

    def choose(self) -> int | None:
        position = self.position
        if position.won():
            return None
        turn = TURN if position.stock else REDEAL if position.can_redeal() else None
        if self._awaited and not self._waste_offers():
            return turn
        gains = position.gains()
        self._awaited = 0 if gains else self._partners()
        if not gains or (turn is not None and self.slips()):
            return turn
        move = self.pick(gains)
        return turn if turn is not None and self._squanders(move) else move

    def worth(self, move: int) -> float:
        if move >> 4 == KING:
            return 9
        pyramid, worth = self.position.pyramid, 0.0
        for place in self.position.free:
            if pyramid[place] in cards_of(move):
                worth += 0.5 + 0.1 * ROW[place] + 0.3 * self._frees(place)
        return worth

    def _partners(self) -> int:
        ranks = 1 << KING
        for place in self.position.free:
            ranks |= 1 << 11 - (self.position.pyramid[place] >> 2)
        return ranks

    def _waste_offers(self) -> bool:
        """Most turns bring nothing, and this sees so much sooner than `gains`."""
        waste = self.position.waste
        if len(waste) > 1 and total_13(waste[-1], waste[-2]):
            return True
        return bool(waste and self._awaited >> (waste[-1] >> 2) & 1)

    def _frees(self, place: int) -> int:
        """How many cards this one is the last to cover."""
        pyramid, count = self.position.pyramid, 0
        for beside in (place - 1, place + 1):
            if 0 <= beside < 28 and ROW[beside] == ROW[place] and pyramid[beside] == NO_CARD:
                count += 1
        return count

    def _squanders(self, move: int) -> bool:
        """Whether it pairs two of the waste that the pyramid may want in a later pass."""
        position, low = self.position, move >> 4
        if low == KING or position.pass_number > 1:
            return False
        for card in cards_of(move):
            if card not in position.waste:
                return False
        return any(card >> 2 in (low, 11 - low) for card in position.pyramid)
