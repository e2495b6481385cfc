"""A round: nine set deals of the game that keeps a score."""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

DEALS = const(9)


class Round:
    """The scorecard. With the number 0, there is no round."""

    def __init__(
        self,
        number: int = 0,
        deals: "Sequence[int]" = (0,) * DEALS,
        bests: "Sequence[int]" = (0,) * DEALS,
    ) -> None:
        self.number = number
        self.deals = deals
        self.bests = bests  # the highest score that each deal allows
        self.scores: list[int] = []  # of the deals that are booked
        self.aided = [False] * DEALS  # a hint counts even if its deal is then left untouched
        self.deal_in_hand = 0  # from 1; 0 while the game in hand is none of the round's
        self.first_attempt = False  # set as the round is finished

    def is_on(self) -> bool:
        """From the start of a round until its last deal is left."""
        return bool(self.number and (len(self.scores) < DEALS or self.deal_in_hand))
