"""A player of Aces High."""

from engine.aces_high import DEAL, Rules, beats, piles_of
from engine.cards import ACE, rank
from pybadge_solitaire.grading.model import Model


class Player(Model[Rules]):
    """Takes its discards, and fills a gap with an ace or so as to uncover a discard."""

    def choose(self) -> int | None:
        position = self.position
        gains, fills = position.gains(), position.fills()
        if gains and not (position.hand and not fills and self.slips()):
            return self.pick(gains)
        if fills:
            return self.pick(fills)
        return DEAL if position.hand else None

    def worth(self, move: int) -> float:
        piles = self.position.piles
        source, target = piles_of(move)
        pile = piles[source]
        if source == target:
            # The lowest first, while the card that beats it is still there.
            return -rank(pile[-1])
        worth = 0.8 if rank(pile[-1]) == ACE else 0.02 * rank(pile[-1])
        for other in piles:
            if other and (beats(other[-1], pile[-2]) or beats(pile[-2], other[-1])):
                worth += 0.9
        return worth
