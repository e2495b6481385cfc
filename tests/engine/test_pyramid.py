import random

import pytest

from engine.game import Game, IllegalMoveError
from engine.pyramid import REDEAL, ROW, TURN, Rules, discard
from pybadge_solitaire.notation.cards import parse_card
from rig import (
    LINES,
    PYRAMID,
    Board,
    deck,
    legal,
    line,
    played,
)

PASS = "turn " * 24


def moves(start, words=""):
    return legal(PYRAMID, played(PYRAMID, start, words))


def test_the_bottom_row_is_free_and_pairs_total_13():
    assert moves(1) == {"AS+QH", "AH+QH", "3C+TS", "turn"}


def test_a_half_covered_card_is_not_available_even_to_the_card_over_it():
    cards = deck(at15="KS 7D", at21="KH 2C 6H 2D 2H 2S 3C")
    assert moves(cards, "KH") == {"turn"}
    game = played(PYRAMID, cards, "KH")
    for first, second in (("KS", "KS"), ("6H", "7D")):
        with pytest.raises(IllegalMoveError):
            game.play(discard(parse_card(first), parse_card(second)))


def test_a_card_is_free_once_both_over_it_have_gone():
    assert "KS" in moves(deck(at15="KS", at21="KH KD"), "KH KD")


def test_the_top_two_waste_cards_pair_but_the_second_pairs_with_nothing_else():
    cards = deck(at21="7S 2C 2D 2H 2S 3C 3D 6H 7D 5C")
    assert moves(cards, "turn") == {"6H+7S", "turn"}
    assert moves(cards, "turn turn") == {"6H+7D", "turn"}
    assert moves(cards, "turn turn turn") == {"turn"}


def test_a_redeal_keeps_the_order_and_leaves_the_waste_empty():
    fresh, again = played(PYRAMID, 1).position, played(PYRAMID, 1, PASS + "redeal").position
    assert (again.stock, again.waste, again.pass_number) == (fresh.stock, [], 2)
    assert "redeal" not in moves(1, "turn " * 23)


def test_three_passes_and_the_last_card_can_still_be_played():
    cards = deck(at21="2C 2D 2H 2S 3C 3D 3H", at51="KS")
    game = played(PYRAMID, cards, "redeal ".join([PASS] * 3))
    assert legal(PYRAMID, game) == {"KS"}
    for move in (TURN, REDEAL):
        with pytest.raises(IllegalMoveError):
            game.play(move)


def test_undoing_turns_and_a_redeal_keeps_the_stock_in_order():
    undone = played(PYRAMID, 1, PASS + "redeal turn undo undo undo").position
    assert vars(undone) == vars(played(PYRAMID, 1, "turn " * 23).position)


@pytest.mark.parametrize("win", LINES, ids=lambda win: f"{win.kind.name}-{win.deal}")
def test_winning_lines(win):
    game = played(win.kind, win.deal, win.words)
    assert (game.status(), game.position.score()) == ("won", win.score)


def test_the_bonus_of_pass_1_stays_when_the_stock_ends_in_pass_3():
    pairs = [
        (f"{low}{suit}", f"{high}{suit}")
        for low, high in zip("A23456", "QJT987", strict=True)
        for suit in "CDHS"
    ]
    clearing, paired = [], iter(pairs[:12])
    for length in range(7, 0, -1):  # each row pairs off by itself, with a king if it is odd
        clearing += ["+".join(next(paired)) for _ in range(length // 2)]
        clearing += ["K" + "CDHS"[length // 2]] * (length % 2)
    rows = "+".join(reversed(clearing)).split("+")
    stock = " ".join(card for pair in pairs[12:] for card in pair)
    game = played(PYRAMID, deck(at0=" ".join(rows), at28=stock), clearing)
    assert game.position.score() == 50 - 24
    for move in ([TURN] * 24 + [REDEAL]) * 2:
        game.play(move)
    while game.status() == "playing":
        game.play(game.position.legal_moves()[0])
    assert (game.position.pass_number, game.position.score()) == (3, 50)


def test_cleared_in_pass_2_with_four_cards_left_scores_31():
    position = played(PYRAMID, 14, line(PYRAMID, 14)).position
    del position.discarded[-4:]
    assert position.score() == 31


def test_one_pyramid_card_and_nine_others_score_minus_10():
    game = Game(Rules, 1)
    while not game.position.stuck():
        game.play(game.position.legal_moves()[0])
    assert game.position.free and game.position.left() == 10
    assert game.position.score() == -10


def test_the_table_offers_no_bonus_at_a_dead_end():
    board = Board.at(PYRAMID, 1)
    assert board.shows("Bonus 50")
    while not board.game.position.stuck():
        board.game.play(board.game.position.legal_moves()[0])
    layout = board.table.layout
    assert "no bonus" in layout.ending()[1]
    assert not any("Bonus" in figure for figure in layout.figures())


@pytest.mark.parametrize("seed", range(20))
def test_free_cards_and_dead_ends_agree_with_working_them_out_slowly(seed):
    chance, game = random.Random(seed), Game(Rules, seed + 1)
    while moves_left := game.position.legal_moves():
        cards = game.position.pyramid
        uncovered = [
            at
            for at in range(28)
            if cards[at] < 52 and all(c > 51 for c in cards[at + ROW[at] + 1 :][:2])
        ]
        assert game.position.free == sorted(
            uncovered, key=lambda at: 2 * at - ROW[at] * (ROW[at] + 2)
        )
        ahead = game.position_after(len(game.moves))
        while ahead.legal_moves() and not ahead.gains():
            ahead.apply(ahead.legal_moves()[0])
        assert game.position.stuck() == (not ahead.gains())
        game.play(chance.choice(moves_left[:1] * 3 + moves_left))
