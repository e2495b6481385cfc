"""A short line that wins a Pyramid deal with a given score.

A line is settled by which cards it pairs: making each pair as soon as the rules allow never
hurts, and needs the fewest turns. So it takes the solver's pairs, and then swaps partners for as
long as that shortens the line.
"""

import itertools
from collections.abc import Iterator

from engine.cards import KING, SUITS, card_of, rank
from engine.game import Game
from engine.pyramid import BONUS, REDEAL, TURN, Rules, cards_of, discard
from engine.solvers.pyramid.places import Places
from engine.solvers.pyramid.search import Explorer
from engine.solvers.pyramid.solver import Solver
from engine.verdicts import WINNABLE
from pybadge_solitaire.games.solving import finish

_KINGS = {discard(card_of(KING, suit), card_of(KING, suit)) for suit in range(SUITS)}


def best_line(deal: int, score: int) -> bytes:
    """Empty if no win has that score."""
    game = Game(Rules, deal)
    deck, pairs = game.position.deck, _solved(game, score)
    line = _played(deck, pairs, score)
    while line:
        for swapped in _swaps(pairs):
            if 0 < len(other := _played(deck, swapped, score)) < len(line):
                pairs, line = swapped, other
                break
        else:
            break
    return line


def _solved(game: Game, score: int) -> set[int]:
    """The pairs of a win that clears the pyramid by the pass whose bonus is the score."""
    if score not in BONUS:
        return set()
    search = Solver(game, slots=Solver.PC_SLOTS)
    explorer = Explorer(search, Places(Rules(game.position.deck)))
    finish(explorer.prepare(search.PC_LIMIT))
    finish(explorer.try_both_orders(search.PC_LIMIT, "win", BONUS.index(score) + 1))
    return set(explorer.places.discards(explorer.taken) if explorer.outcome == WINNABLE else ())


def _swaps(pairs: set[int]) -> Iterator[set[int]]:
    """The pairs again, each time with two of one rank having changed partners."""
    for one, other in itertools.combinations(sorted(pairs), 2):
        (low, high), (other_low, other_high) = cards_of(one), cards_of(other)
        if rank(low) == rank(other_low):
            yield pairs - {one, other} | {discard(low, other_high), discard(other_low, high)}


def _played(deck: bytes, pairs: set[int], score: int) -> bytes:
    """The line that turns only when no pair or king can go; empty unless it wins the score."""
    position, line = Rules(deck), bytearray()
    wanted = pairs | _KINGS | {TURN, REDEAL}
    while moves := [move for move in position.legal_moves() if move in wanted]:
        position.apply(moves[0])  # the rules list a turn or a redeal last
        line.append(moves[0])
    return bytes(line) if position.won() and position.score() == score else b""
