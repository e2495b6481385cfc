"""How easy a deal is for the model player, and the grades that follow from that."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine.cards import LAST_DEAL, shuffled
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.grading.players import model_for

GRADING_SEED, FRESH_SEED = 0, 1

_USUAL_PLAYOUTS = 16
# More where wins are rare, and fewer where a game is long.
_PLAYOUTS = {"aces-high": 48, "golf": 48, "klondike": 12, "klondike-3": 12, "freecell": 8}


class Ease(NamedTuple):
    wins: int
    left: int  # cards, in all the playouts together


def ease(kind: Kind, deal: int, seed: int = GRADING_SEED, playouts: int = 0) -> Ease:
    rules, model, deck = kind.rules, model_for(kind), shuffled(deal, kind.rules.PACK)
    chance = Random(seed * LAST_DEAL + deal)
    wins = left = 0
    for _ in range(playouts or _PLAYOUTS.get(kind.name, _USUAL_PLAYOUTS)):
        position = rules(deck)
        for _move in model(position, chance).play():
            pass
        wins += position.won()
        left += position.left()
    return Ease(wins, left)


def easiest_first(eases: Mapping[int, Ease]) -> list[int]:
    return sorted(eases, key=lambda deal: (-eases[deal].wins, eases[deal].left, deal))


def graded(eases: Mapping[int, Ease]) -> dict[int, int]:
    """Each deal's grade, by equal thirds."""
    return {deal: 1 + 3 * place // len(eases) for place, deal in enumerate(easiest_first(eases))}


def fresh_win_rate(kind: Kind, deals: Sequence[int], games: int) -> float:
    """The share won of this many games, spread evenly over the deals, on seeds that graded none."""
    turns = Counter(deals[game * len(deals) // games] for game in range(games))
    return sum(ease(kind, deal, FRESH_SEED, count).wins for deal, count in turns.items()) / games
