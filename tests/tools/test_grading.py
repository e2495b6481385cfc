"""The model players, the grades that they give, and the command that writes them."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from engine.cards import PACK, shuffled
from engine.game import MOST_MOVES, Game
from pybadge_solitaire.commands import book
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.grading.book_file import pack, unpack
from pybadge_solitaire.grading.ease import Ease, ease, easiest_first, fresh_win_rate, graded
from pybadge_solitaire.grading.model import DefaultPlayer
from pybadge_solitaire.grading.players import model_for
from rig import (
    KINDS,
    PYRAMID,
    command,
    every_game,
    every_graded_book,
    fingerprint_record,
    grades,
    in_book,
)


def klondike_unseen(position):
    columns = zip(position.piles, position.hidden, strict=False)
    return position.piles[11] + [card for pile, hidden in columns for card in pile[:hidden]]


def tripeaks_unseen(position):
    covered = [place for place, count in enumerate(position.covers) if 0 < count < 3]
    return position.stock + [position.deck[place] for place in covered]


FACE_DOWN = {
    "pyramid": lambda position: position.stock,
    "relaxed-pyramid": lambda position: position.stock,
    "aces-high": lambda position: position.deck[PACK - position.hand :],
    "golf": lambda position: position.stock,
    "tripeaks": tripeaks_unseen,
    "klondike": klondike_unseen,
    "klondike-3": klondike_unseen,
}


def of_grade(kind, grade):
    return [deal for deal, each in grades(kind).items() if each == grade]


@pytest.mark.parametrize("name", FACE_DOWN)
def test_shuffling_the_unseen_cards_does_not_change_the_next_choice(name, size):
    kind, chance = kind_named(name), random.Random(1)
    for deal in range(1, size(4, 200)):
        deck, line, unseen = shuffled(deal), [], set(range(PACK))
        position = kind.rules(deck)
        for move in model_for(kind)(position, random.Random(deal)).play():
            line.append(move)
            unseen &= set(FACE_DOWN[name](position))
            swaps = dict(zip(unseen, chance.sample(sorted(unseen), len(unseen)), strict=True))
            other = kind.rules(bytes(swaps.get(card, card) for card in deck))
            again = model_for(kind)(other, random.Random(deal)).play()
            assert [next(again) for _ in line] == line


@every_game
@pytest.mark.parametrize("default", [False, True], ids=["own", "default"])
def test_a_model_makes_only_legal_moves(kind, default, size):
    model = DefaultPlayer if default else model_for(kind)
    for deal in range(1, size(3 if default else 15, 300)):
        game = Game(kind.rules, deal)
        for move in model(Game(kind.rules, deal).position, random.Random(deal)).play():
            game.play(move)
        assert game.moves and (model is DefaultPlayer or len(game.moves) < MOST_MOVES)


def test_a_game_with_no_model_of_its_own_has_the_default():
    assert model_for(replace(PYRAMID, module="countdown")) is DefaultPlayer
    assert DefaultPlayer not in map(model_for, KINDS[:7])


def test_grades_are_thirds_by_wins_and_then_by_cards_left():
    eases = {1: Ease(0, 9), 2: Ease(5, 80), 3: Ease(0, 7), 4: Ease(1, 0), 5: Ease(0, 8)}
    assert graded(eases | {6: Ease(0, 8)}) == {2: 1, 4: 1, 3: 2, 5: 2, 6: 3, 1: 3}


def test_a_book_has_two_bits_a_deal_the_lowest_first():
    some = {1: 1, 2: 2, 4: 3, 32_000: 2}
    assert pack(some) == bytes([0b11_00_10_01, *bytes(7998), 0b10_00_00_00])
    assert unpack(pack(some)) == some


@every_graded_book
def test_a_sample_of_the_grades_is_what_the_model_gives(kind, size):
    counts = [len(of_grade(kind, grade)) for grade in (1, 2, 3)]
    assert max(counts) - min(counts) <= 1
    sample = random.Random(1).sample(sorted(grades(kind)), size(15, 600))
    found = [grades(kind)[deal] for deal in easiest_first({d: ease(kind, d) for d in sample})]
    assert found == sorted(found)


@every_graded_book
def test_on_fresh_seeds_easy_is_won_three_times_as_often_as_hard(kind, size):
    easy, hard = (fresh_win_rate(kind, of_grade(kind, grade), size(300, 5000)) for grade in (1, 3))
    assert easy >= 3 * hard and easy > 0.05


def test_book_writes_the_graded_book_and_leaves_the_rounds_alone(tmp_path, monkeypatch):
    folder = tmp_path / "lib/solitaire/games"
    folder.mkdir(parents=True)
    (folder / "pyramid.rounds").write_bytes(b"as released")
    monkeypatch.setattr(book, "checkout", lambda: tmp_path)
    monkeypatch.setattr(book, "ProcessPoolExecutor", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr(book, "BOOK_DEALS", 12)
    monkeypatch.setattr(book, "FRESH_GAMES", 10)
    result = command("book", "pyramid")
    eases = {deal: ease(PYRAMID, deal) for deal in range(1, 13) if in_book(PYRAMID, deal)}
    assert result.status == 0 and f"{len(eases)} of 12 deals" in result.err
    assert all(f"\n{name}: " in result.err for name in ("Easy", "Medium", "Hard"))
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        "fingerprints.json": fingerprint_record("pyramid.book"),
        "pyramid.book": pack(graded(eases)),
        "pyramid.rounds": b"as released",
    }
