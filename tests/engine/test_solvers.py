import csv
import os
import random
from pathlib import Path

import pytest

from engine.game import Game
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.games.solving import board_search, finish, solve
from rig import (
    ACES_HIGH,
    DATA,
    PYRAMID,
    ROOT,
    command,
    every_graded_book,
    every_solver,
    in_book,
    line,
    played,
)

with (DATA / "verdicts.csv").open() as file:
    VERDICTS = list(csv.DictReader(file))
OUTSIDE = Path(os.environ.get("OUTSIDE_DECKS", ROOT.parent / "shared/data"))


def reaches(kind, start, answer, goal):
    position = played(kind, start, answer["moves"]).position
    return not position.free if goal == "clear" else position.won()


@pytest.mark.parametrize("goal", ["win", "clear"])
def test_pyramid_agrees_with_exhaustive_search(goal, size):
    first, last = size((10, 26), (1, 2000))  # the sample has six lost deals, and no slow one
    answers = command("solve", "pyramid", "--deal", f"{first}-{last}", "--goal", goal, "--json")
    for answer, known in zip(answers.objects, VERDICTS[first - 1 : last], strict=True):
        winnable = known[f"pyramid_{goal}"] == "1"
        assert answer["verdict"] == ("winnable" if winnable else "lost"), answer["deal"]
        assert reaches(PYRAMID, answer["deal"], answer, goal) == winnable


def test_a_deal_that_clears_but_cannot_be_won():
    deal = 248
    assert (VERDICTS[deal - 1]["pyramid_win"], VERDICTS[deal - 1]["pyramid_clear"]) == ("0", "1")
    game = Game(PYRAMID.rules, deal)
    assert [solve(PYRAMID, game, goal).verdict for goal in ("win", "clear")] == ["lost", "winnable"]
    search = PYRAMID.solver(game, slots=1 << 16)
    search.limit = search.PC_LIMIT
    finish(search.advise())
    for move in search.line:
        game.play(move)
    assert search.verdict == "lost" and game.position.cleared()


def test_aces_high_finds_every_win_that_takes_all_discards(size):
    limit = size(12_000, ACES_HIGH.solver.PC_LIMIT)
    answers = command(
        "solve", "aces-high", "--deal", f"1-{size(12, 2000)}", "--max-nodes", limit, "--json"
    ).objects
    for answer, known in zip(answers, VERDICTS[: size(12, 2000)], strict=True):
        assert answer["verdict"] == "winnable" or known["aces_high_win"] == "0"
        assert reaches(ACES_HIGH, answer["deal"], answer, "win") == (
            answer["verdict"] == "winnable"
        )
    assert answers[9]["verdict"] == "winnable"  # only by holding a discard back


@pytest.mark.skipif(
    not (OUTSIDE / "outside-decks.txt").exists(),
    reason="the decks of mchung94/pyramid-solver are not in the folder that OUTSIDE_DECKS names",
)
def test_pyramid_agrees_with_another_solver(tmp_path, size):
    decks = (OUTSIDE / "outside-decks.txt").read_text().splitlines()[: size(30, 500)]
    steps = (OUTSIDE / "outside-deck-steps.txt").read_text().split()
    (tmp_path / "decks").write_text("\n".join(decks))
    answers = command(
        "solve", "pyramid", "--decks", tmp_path / "decks", "--goal", "clear", "--json"
    )
    for answer, deck, count in zip(answers.objects, decks, steps[: len(decks)], strict=True):
        assert answer["verdict"] == ("lost" if count == "0" else "winnable")
        if answer["moves"]:
            end = command("replay", "pyramid", "--deck", deck, *answer["moves"], "--json").objects[
                0
            ]
            assert end["score"] + end["left"] in (50, 35, 20)


def can_win(game):
    """By trying every legal move, with no cleverness."""
    seen, waiting = set(), [game.moves]
    trial = Game(type(game.position), game.deal)
    while waiting:
        trial.moves = waiting.pop()
        position = trial.position_after(len(trial.moves))
        key = repr({**vars(position), "discarded": None, "cleared_in": None})
        if position.won():
            return True
        if key not in seen:
            seen.add(key)
            waiting += [trial.moves + bytes([move]) for move in position.legal_moves()]
    return False


@pytest.mark.parametrize(("kind", "deals"), [(PYRAMID, (1, 2, 4, 5)), (ACES_HIGH, (2, 10, 18, 49))])
def test_verdicts_late_in_careless_games_agree_with_brute_force(kind, deals, size):
    chance, verdicts = random.Random(1), set()
    for deal in deals * size(5, 100):
        game = played(kind, deal, line(kind, deal)[: -chance.randrange(8, 20)])
        for _ in range(chance.randrange(6)):
            if legal := game.position.legal_moves():
                game.play(chance.choice(legal))
        verdict = solve(kind, game).verdict
        assert verdict == ("winnable" if can_win(game) else "lost"), (deal, game.moves)
        verdicts.add(verdict)
    assert verdicts == {"winnable", "lost"}


def any_card_can_go(position):
    """Of FreeCell, where a free cell hides a dead end: by trying every move."""
    seen, paths, left = set(), [[]], position.left()
    for path in paths:
        for move in path:
            position.apply(move)
        columns, moves = tuple(sorted(map(tuple, position.columns))), position.legal_moves()
        has_gone = position.left() < left
        position.rewind(path)
        if has_gone:
            return True
        if columns not in seen:
            seen.add(columns)
            paths += [[*path, move] for move in moves]
    return False


@every_solver
def test_advice_is_legal_and_never_absent_while_progress_can_be_made(kind, size):
    for deal in range(1, size(9, 25)):
        game = Game(kind.rules, deal)
        for move in greedy_play(kind, deal)[1][: -deal * 3]:
            game.play(move)
        while not game.position.stuck():
            search = kind.solver(game)
            finish(search.advise())
            over = 2 if kind.module == "klondike" else 0  # a dear position counts as three
            assert search.nodes <= search.HINT_LIMIT + over
            if not search.line:  # a stock that comes round for ever can hide a dead end
                if kind.module == "spider":  # whose positions are too many to try
                    assert not game.position.stock
                else:
                    assert kind.module == "klondike" or not any_card_can_go(game.position)
                assert search.verdict != "winnable"
                break
            for move in search.line:
                game.play(move)
            assert game.position.won() == (search.verdict == "winnable")


def advised(deal):
    search = PYRAMID.solver(Game(PYRAMID.rules, deal))
    finish(search.advise())
    return search


def test_advice_prefers_an_earlier_pass():
    firsts = (board_search(PYRAMID, deal) for deal in range(1, 99))
    assert any(first.line and advised(first.game.deal).score > first.score for first in firsts)


def test_advice_prefers_a_win_and_knows_the_score_that_it_gives_up():
    search = advised(53)
    assert (search.verdict, search.score, search.given_up) == ("winnable", 20, 31)


def test_advice_without_a_win_is_never_below_plain_play(size):
    for deal in [27, *range(1, size(15, 200))]:
        search, plain = advised(deal), Game(PYRAMID.rules, deal)
        for move in greedy_play(PYRAMID, deal)[1]:
            plain.play(move)
        assert search.verdict == "winnable" or search.score >= plain.position.score(), deal


@every_solver
def test_a_search_that_runs_out_says_unknown(kind):
    answer = command("solve", kind.name, "--deal", 3, "--max-nodes", 5, "--json").objects
    assert answer == [{"deal": 3, "verdict": "unknown", "moves": [], "nodes": 5}]


@every_graded_book
def test_a_sample_of_the_book_is_what_the_solver_gives(kind, size):
    assert (ROOT / f"lib/solitaire/games/{kind.stem}.book").stat().st_size == 8000
    sample = random.Random(1).sample(range(1, 32001), size(16, 800))
    for deal in [*range(1, 9), *range(31993, 32001), *sample]:
        assert in_book(kind, deal) == (board_search(kind, deal).verdict == "winnable")


def test_no_lost_deal_is_in_pyramids_book():
    lost = [int(row["deal"]) for row in VERDICTS if row["pyramid_win"] == "0"]
    assert lost and not any(in_book(PYRAMID, deal) for deal in lost)


@pytest.mark.parametrize("deal", [315, 1011, 1204])
def test_a_pyramid_that_blocks_itself_is_proved_lost_in_few_positions(deal):
    assert solve(PYRAMID, Game(PYRAMID.rules, deal), max_nodes=20_000).verdict == "lost"


def test_with_a_boards_small_table_no_winnable_pyramid_is_called_lost(size):
    for known in VERDICTS[: size(80, 2000)]:
        verdict = board_search(PYRAMID, int(known["deal"])).verdict
        assert verdict != ("lost" if known["pyramid_win"] == "1" else "winnable"), known
