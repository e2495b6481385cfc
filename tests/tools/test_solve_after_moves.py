"""solve, from a position that moves have led to."""

import json

import pytest

from engine.cards import shuffled
from pybadge_solitaire.notation.cards import card_name
from rig import PYRAMID, command, every_solver, greedy_words, lost_deal, played, wins


def solved(*arguments):
    return json.loads(command("solve", *arguments, "--json").out)


@every_solver
def test_the_line_goes_on_from_the_moves_made(kind):
    win = wins(kind)[0]
    made = [*win.words[:-9], "undo"]
    found = solved(kind.name, "--deal", win.deal, *made)
    assert (found["deal"], found["verdict"]) == (win.deal, "winnable")
    assert played(kind, win.deal, made + found["moves"]).status() == "won"
    cards = " ".join(map(card_name, shuffled(win.deal, kind.rules.PACK)))
    assert solved(kind.name, "--deck", cards, " ".join(made)) == found | {"deal": None}


@every_solver
def test_a_won_game_needs_no_moves_and_a_dead_one_is_lost(kind):
    win, dead = wins(kind)[0], lost_deal(kind)
    found = solved(kind.name, "--deal", win.deal, *win.words)
    assert (found["verdict"], found["moves"]) == ("winnable", [])
    found = solved(kind.name, "--deal", dead, *greedy_words(kind, dead))
    assert (found["verdict"], found["moves"]) == ("lost", [])


@pytest.mark.parametrize("goal", ["clear", "score"])
@pytest.mark.parametrize("to_go", [0, 2, 30])
def test_pyramids_other_goals_go_on_from_the_moves_too(goal, to_go):
    win = wins(PYRAMID)[0]
    made = win.words[: len(win.words) - to_go]
    found = solved("pyramid", "--deal", win.deal, "--goal", goal, *made)
    end = played(PYRAMID, win.deal, made + found["moves"]).position
    assert found["verdict"] == "winnable" and end.cleared()
    assert goal == "clear" or found["score"] == end.score() >= win.score


def best_score(position, seen):
    """By trying every move."""
    key = repr(vars(position))
    if key not in seen:
        seen[key] = position.score()
        for move in position.legal_moves():
            position.apply(move)
            seen[key] = max(seen[key], best_score(position, seen))
            position.take_back(move)
    return seen[key]


@pytest.mark.parametrize("deal", range(1, 7))
def test_the_best_score_late_in_a_game_is_what_trying_every_move_gives(deal):
    made = greedy_words(PYRAMID, deal)[:-7]
    found = solved("pyramid", "--deal", deal, "--goal", "score", *made)
    assert found["score"] == best_score(played(PYRAMID, deal, made).position, {})


def test_what_stats_prints_is_solved_by_changing_one_word(tmp_path):
    command("play", "--game", "golf", "--deal", 1, "--state", tmp_path, "--script", "turn turn")
    printed = command("stats", "--state", tmp_path).out.splitlines()[-1]
    pasted = printed.replace("replay", "solve").split()[1:]
    assert command(*pasted) == command("solve", "golf", "--deal", 1, "turn", "turn")
    assert command(*pasted).out != command("solve", "golf", "--deal", 1).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--deal", 1, "3D:cell", "AC"), "move 2 (AC) is illegal: AC is covered"),
        (("--deal", "1-2", "3D:cell"), "need one game"),
        (("--decks", "decks.txt", "3D:cell"), "need one game"),
        (("--deck", "AS 2S 3S"), "--deck"),
    ],
)
def test_moves_that_cannot_be_made_are_refused(arguments, cause):
    assert command("solve", "freecell", *arguments).refused(cause)
