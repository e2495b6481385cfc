"""FreeCell's solver: its wins replay and are short, and its losses are true."""

import random
from collections import Counter

import pytest

from engine.cards import rank, suit
from engine.freecell import COLUMNS, Rules, moved_card, way_of
from engine.game import Game
from engine.solvers.freecell.shortening import shorten
from engine.solvers.freecell.solver import Solver
from engine.verdicts import LOST, UNKNOWN, WINNABLE
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import finish, followed_hints, solve
from rig import grades, in_book, played

FREECELL = kind_named("freecell")
OPENING = "3D:cell 2C:cell AC AS QC:cell"  # of deal 1


class BySuit(Rules):
    def builds_on(self, card, top):
        return suit(card) == suit(top) and rank(card) + 1 == rank(top)


class AnySuit(Rules):
    CELLS = 0

    def builds_on(self, card, top):
        return rank(card) + 1 == rank(top)


class OneCell(Rules):
    CELLS = 1


def careless(rules, deal):
    chance, game = random.Random(deal), Game(rules, deal)
    for _ in range(chance.randrange(4, 30)):
        every, gains = game.position.legal_moves(), game.position.gains()
        if every:
            game.play(chance.choice(gains or every))
    return game


def can_win(position, most):
    """By trying every legal move; None if that takes more than `most` positions."""
    seen, made, waiting = set(), [], [position.legal_moves()]
    while waiting and len(seen) < most:
        if position.won():
            return True
        if not waiting[-1]:
            waiting.pop()
            if made:
                position.take_back(made.pop())
            continue
        made.append(waiting[-1].pop(0))
        position.apply(made[-1])
        key = (*sorted(map(bytes, position.columns)), *sorted(map(bytes, position.cells)))
        waiting.append([] if key in seen else position.legal_moves())
        seen.add(key)
    return None if waiting else False


def test_wins_replay_with_no_card_moved_twice_running_and_no_column_to_a_gap(size):
    cell_to_gap_and_back = (72, 117, 421)  # as the search finds them
    for deal in size([*range(1, 13), *cell_to_gap_and_back], range(1, 1001)):
        game = Game(Rules, deal)
        position, last = game.position, None
        for move in solve(FREECELL, game).line:
            card, way = moved_card(move), way_of(move)
            if way < COLUMNS and not position.columns[way]:
                assert position.where[card] >= COLUMNS or position.place(card)
            assert card != last
            game.play(move)
            last = card
        assert position.won() and len(game.moves) < 130


def test_the_first_hint_proves_85_in_100_deals():
    assert len(grades(FREECELL)) >= 0.85 * 32_000


def test_deal_11982_is_lost_and_no_short_search_says_so(size):
    limit, verdict = size((2000, UNKNOWN), (None, LOST))
    assert solve(FREECELL, Game(Rules, 11_982), max_nodes=limit).verdict == verdict


@pytest.mark.parametrize("rules", [Rules, BySuit, AnySuit, OneCell])
def test_verdicts_agree_with_trying_every_move(rules, size):
    verdicts = Counter()
    for deal in range(1, size(14, 300)):
        game = careless(rules, deal)
        search = Solver(game)
        finish(search.advise())
        verdicts[search.verdict] += 1
        if search.verdict == LOST:
            assert can_win(game.position_after(len(game.moves)), 50_000) is False
        for move in search.line:
            game.play(move)
        assert game.position.won() == (search.verdict == WINNABLE)
    assert verdicts[LOST] and (verdicts[WINNABLE] or rules.CELLS < 4)


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("3D:cell 2C:cell AC AS 2C", "3D:cell 2C:cell AC AS 2C"),
        ("3D:cell 2C:cell AC:cell AS AC", "3D:cell 2C:cell AC AS"),
        (f"{OPENING} 6C:6 6C:cell 2C 6C:6", f"{OPENING} 2C 6C:6"),
    ],
)
def test_shortening_leaves_only_the_moves_that_are_needed(long, short):
    position, moves = Game(Rules, 1).position, played(FREECELL, 1, long).moves
    finish(shorten(position, moves))
    assert moves == played(FREECELL, 1, short).moves
    assert position.columns == played(FREECELL, 1, long).position.columns


def test_a_best_guess_brings_cards_home_and_guesses_come_to_an_end():
    deal = next(deal for deal in range(1, 100) if not in_book(FREECELL, deal))
    game = followed_hints(FREECELL, deal)
    assert game.position.left() < 52 and len(game.moves) < 200
