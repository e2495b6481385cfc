import csv
import random

import pytest

from engine.game import Game
from engine.verdicts import LOST, WINNABLE
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import followed_hints, solve
from rig import DATA, LINES, PYRAMID, Board, command, deck, legal, played

RELAXED = kind_named("relaxed-pyramid")


@pytest.mark.parametrize("under, over", [("6H", "7S"), ("7S", "6H")])
def test_a_card_pairs_with_the_last_card_on_it(under, over):
    cards = deck(at15=under, at21=f"{over} KS")
    assert "6H+7S" not in legal(RELAXED, played(RELAXED, cards))
    assert "6H+7S" not in legal(PYRAMID, played(PYRAMID, cards, "KS"))
    assert played(RELAXED, cards, "KS 6H+7S").position.left() == 25
    undone = played(RELAXED, cards, "KS 6H+7S undo")
    assert vars(undone.position) == vars(played(RELAXED, cards, "KS").position)


def test_the_covered_card_is_bright_only_when_it_can_go():
    words = next(line.words for line in LINES if (line.kind, line.deal) == (RELAXED, 1))
    board = Board.at(RELAXED, 1)
    overlapped = 0
    for word in words[:-1]:
        position = board.do(word).game.position
        bright = set(board.table.layout.piles()[-1].free)
        assert len(bright) == len(position.free) + len(list(position.overlaps()))
        overlapped += len(list(position.overlaps()))
    assert overlapped


def test_there_is_a_pass_and_no_score():
    fields = RELAXED.notation.fields(Game(RELAXED.rules, 1).position)
    assert fields == {"pass": 1}
    assert command("solve", "relaxed-pyramid", "--deal", "1").status == 0


def can_shrink(position, left):
    """Whether any line at all takes a pyramid card."""
    if position.left() < left:
        return True
    for move in position.legal_moves():
        position.apply(move)
        found = can_shrink(position, left)
        position.take_back(move)
        if found:
            return True
    return False


def test_stuck_agrees_with_trying_every_move():
    chance = random.Random(1)
    for deal in range(1, 40):
        position = Game(RELAXED.rules, deal).position
        while moves := position.legal_moves():
            if position.pass_number == 3 and len(position.stock) < 9:
                assert position.stuck() != can_shrink(position, position.left())
            position.apply(chance.choice(moves))


def test_verdicts_agree_with_exhaustive_search(size):
    rows = list(csv.DictReader((DATA / "more-verdicts.csv").read_text().splitlines()))
    for row in rows[: size(12, 200)]:
        verdict = solve(RELAXED, Game(RELAXED.rules, int(row["deal"]))).verdict
        assert verdict == (WINNABLE if row["relaxed_pyramid"] == "1" else LOST)


def test_hints_lead_to_the_end_of_any_game():
    assert all(followed_hints(RELAXED, deal).position.stuck() for deal in range(1, 16))
