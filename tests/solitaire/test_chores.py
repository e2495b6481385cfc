"""One press sends the safe cards home, or plays out a certain win."""

import pytest

from awkward import AWKWARD
from engine.cards import is_red, rank, suit
from engine.klondike import REDEAL
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import board_search
from rig import Board, greedy_words, played, wins

ONE, THREES, FREECELL = KINDS = [
    kind_named(name) for name in ("klondike", "klondike-3", "freecell")
]
each = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


def positions(kind):
    """Every position of two wins, with the words that lead to it."""
    for win in wins(kind)[:2]:
        game = played(kind, win.deal)
        for made, word in enumerate(win.words):
            yield game.position, win.deal, win.words[:made]
            game.play(kind.notation.parse(game, word))


def safe_cards(kind, position):
    """Straight from the rule."""
    home = [card for foundation in position.foundations for card in foundation]
    tops = [pile[-1] for pile in position.columns + getattr(position, "cells", []) if pile]
    tops += position.waste[-1:] if kind == ONE else []
    for card in filter(position.is_next, tops):
        lower = [c for c in home if rank(c) == rank(card) - 1 and is_red(c) != is_red(card)]
        twins = [c for c in home if is_red(c) == is_red(card) and suit(c) != suit(card)]
        is_close = kind == FREECELL or rank(card) + 1 - len(twins) <= 3
        if rank(card) < 2 or (len(lower) == 2 and is_close):
            yield card


@each
def test_the_safe_moves_are_all_the_safe_cards_that_can_be_seen(kind):
    longest = 0
    for position, _, _ in positions(kind):
        line, unseen = position.safe_moves(), set(position.face_down())
        for move in line:
            assert move in [position.to_home(c) for c in set(safe_cards(kind, position)) - unseen]
            position.apply(move)
        assert set(safe_cards(kind, position)) <= unseen
        position.rewind(line)
        longest = max(longest, len(line))
    assert longest > 2


@each
def test_one_press_sends_them_all_but_a_word_or_an_undo_is_one_move(kind):
    position, deal, words = next(each for each in positions(kind) if len(each[0].safe_moves()) > 1)
    line, board = position.safe_moves(), Board.at(kind, deal, words)
    assert board.message == f"Ⓐ Send {len(line)} cards home"
    assert list(board.do("A").game.moves[len(words) :]) == line
    assert len(board.do("SELECT").game.moves) == len(words) + len(line) - 1
    board = Board.at(kind, deal, words).do([kind.notation.word(position, line[0])])
    assert len(board.game.moves) == len(words) + 1


@pytest.mark.parametrize("deal", [324, 22])
def test_the_finish_is_offered_as_the_last_card_turns_up(deal):
    game, words = played(ONE, deal), greedy_words(ONE, deal)
    while any(game.position.hidden):
        game.play(ONE.notation.parse(game, words[len(game.moves)]))
    board = Board.at(ONE, deal, words[: len(game.moves)])
    assert game.position.talon() and board.message == "Ⓐ Play out the rest"
    assert board.do("A").game.position.won()


@each
def test_the_finish_is_offered_only_if_it_wins_and_stays_on_offer(kind):
    offers = [
        (deal, words) for p, deal, words in positions(kind) if p.forced_finish(()) and p.left() > 3
    ]
    for deal, words in offers[:: len(offers) // 4]:
        board = Board.at(kind, deal, words)
        assert not board.do("RIGHT").shows("Play out")
        assert any(board.do("RIGHT").shows("Play out") for _ in board.look()["spots"])
        board.driver.make_move(board.game.position.forced_finish(())[0])
        assert board.shows("Play out") and board.do("SELECT").shows("Play out")
        assert board.do("A").game.position.won()


def without_thought(position):
    turns = getattr(position, "stock_moves", list)()
    return [position.to_home(card) for card in position.homeward()] or turns


def wins_by(position, moves_in):
    line = []
    while len(line) < 400 and (moves := moves_in(position)):
        assert position.allows(moves[0])
        line.append(moves[0])
        position.apply(moves[0])
    won = position.won()
    position.rewind(line)
    return won


@each
def test_a_finish_is_offered_exactly_when_playing_it_out_wins(kind, size):
    outcomes = set()
    for deal in [18, 34, *range(1, size(12, 300))]:  # those two end with a turn of the stock
        game = played(kind, deal)
        for move in board_search(kind, deal).line[:-2]:
            game.play(move)
            position = game.position
            if position.face_down():
                continue
            offered = bool(position.forced_finish(()))
            assert offered == wins_by(position, without_thought)
            assert not offered or wins_by(position, kind.rules.finishing_moves)
            outcomes.add(offered)
    assert outcomes == ({True} if kind == ONE else {True, False})


def test_a_press_stops_the_playing_out_and_leaves_it_on_offer():
    deal, words = next((d, w) for p, d, w in positions(ONE) if p.forced_finish(()))
    board = Board.at(ONE, deal, words).do("A wait:300 START B")
    assert board.shows("Play out") and board.do("A").game.position.won()


def test_playing_out_takes_no_redeal_where_cards_from_home_can_save_it():
    board = Board.at(*AWKWARD[681])
    points = board.game.points()
    assert board.message == "Ⓐ Play out the rest" and board.do("A").game.position.won()
    assert REDEAL not in board.game.moves and board.game.points() > points + 400
