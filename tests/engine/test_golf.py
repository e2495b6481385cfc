"""Golf and TriPeaks: the rules, their words and the solver."""

import csv

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

from engine.game import Game
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import finish, solve
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import card_name
from rig import DATA, deck, legal, played

GOLF, TRIPEAKS = kind_named("golf"), kind_named("tripeaks")
both = pytest.mark.parametrize("kind", [GOLF, TRIPEAKS], ids=lambda kind: kind.name)


@pytest.mark.parametrize("deal", [1, 2, 617, 31999])
def test_golfs_layout_matches_pysol_cards(deal):
    text = PySolGame("golf", deal, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    talon, foundation, *columns = (row.split() for row in text.splitlines())
    position = Game(GOLF.rules, deal).position
    rows = [row.split() for row in GOLF.notation.picture(position).splitlines()[:5]]
    assert [list(column) for column in zip(*rows, strict=True)] == columns
    assert list(map(card_name, position.waste)) == foundation[1:]
    assert list(map(card_name, reversed(position.stock))) == talon[1:]


def test_ace_and_king_meet_only_in_tripeaks():
    assert legal(GOLF, played(GOLF, deck(at28="AS QS 5C 5D 5H 5S 7C KS"))) == {"QS", "turn"}
    peaks = deck(at18="AS QS 5C 5D 5H 5S 7C 7D 7H 7S KS")
    assert legal(TRIPEAKS, played(TRIPEAKS, peaks)) == {"AS", "QS", "turn"}


def test_each_card_of_the_peaks_lies_under_the_two_beside_and_below_it():
    rows = [(3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2)]
    places = [(row, across) for row in range(4) for across in rows[row]]
    position = Game(TRIPEAKS.rules, 1).position
    for place, (row, across) in enumerate(places):
        above = [(row - 1, across - 1), (row - 1, across + 1)]
        assert [places[at] for at in position.BENEATH[place]] == [a for a in above if a in places]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("AS", "ace and king do not meet"),
        ("5C", "not one rank above or below KS"),
        ("AC", "AC is covered"),
        ("KH", "KH is in the stock"),
        ("QS QS", "already on the pile"),
        ("redeal", "no redeal"),
        ("5C+8D", "a card such as 7H"),
        ("turn " * 17, "the stock is empty"),
    ],
)
def test_an_illegal_word_in_golf_has_a_reason(words, reason):
    with pytest.raises(UserError, match=reason):
        played(GOLF, deck(at28="AS QS 5C 5D 5H 5S 7C KS"), words)


def can_win(position):
    """By trying every move."""
    for move in position.legal_moves():
        position.apply(move)
        won = can_win(position)
        position.take_back(move)
        if won:
            return True
    return position.won()


@both
def test_stuck_means_that_no_turn_brings_a_play(kind, size):
    for deal in range(1, size(15, 200)):
        game = Game(kind.rules, deal)
        while game.status() == "playing":
            ahead = game.position_after(len(game.moves))
            while ahead.stock and not ahead.gains():
                ahead.apply(ahead.legal_moves()[0])
            assert game.position.stuck() == (not ahead.gains())
            game.play(game.position.legal_moves()[0])


@both
def test_verdicts_agree_with_exhaustive_search(kind, size):
    with (DATA / "more-verdicts.csv").open() as file:
        rows = {int(row["deal"]): row for row in csv.DictReader(file)}
    for deal in size((1, 2, 4, 5), range(1, 201)):
        row, verdict = rows[deal], solve(kind, Game(kind.rules, deal)).verdict
        assert verdict == ("winnable" if row[kind.name] == "1" else "lost"), row


@both
def test_late_verdicts_with_a_boards_table_agree_with_trying_every_move(kind, size):
    verdicts = set()
    for deal in range(1, size(40, 600)):
        game = Game(kind.rules, deal)
        for move in greedy_play(kind, deal)[1][:-14]:
            game.play(move)
        search = kind.solver(game)
        finish(search.prove(search.PC_LIMIT))
        assert search.verdict == ("winnable" if can_win(game.position) else "lost"), deal
        verdicts.add(search.verdict)
    assert verdicts == {"winnable", "lost"}
