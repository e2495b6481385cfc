"""What a tap chooses by itself, what a drop is told, and folds."""

import pytest

from awkward import AWKWARD
from engine.cards import rank
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.notation.cards import card_name, parse_card
from pybadge_solitaire.sim.finger import Finger
from rig import PYRAMID, Board, greedy_words, played, wins
from solitaire.pointer.places import Places
from solitaire.pointer.pointer import DOWN, UP

KLONDIKE, FREECELL = map(kind_named, ("klondike", "freecell"))


def on_the_way(kind, deal, made):
    return kind, deal, next(win.words for win in wins(kind) if win.deal == deal)[:made]


FOLDED = on_the_way(KLONDIKE, 2, 109)  # K♦, then Q♠ and J♦ in a fold, then 10♣ to 6♣
ONE_CELL_FULL = on_the_way(FREECELL, 1, 58)  # with 4♦, and the last column is empty


def is_folded(board, word):
    return Places(board.table.controls).is_folded(parse_card(word))


@pytest.mark.parametrize(
    ("kind", "deal", "words", "card"),
    [
        (FREECELL, 2, "", "AS"),
        (KLONDIKE, 9, "", "AD"),
        (KLONDIKE, 28, "turn", "AC"),
    ],
)
def test_a_tap_sends_a_safe_card_home(kind, deal, words, card):
    board = Board.at(kind, deal, words)
    assert len(Places(board.table.controls).ways(parse_card(card))) > 1
    assert board.do(f"tap:{card}").game.moves == played(kind, deal, f"{words} {card}").moves


@pytest.mark.parametrize("is_safe", [True, False])
def test_a_tap_sends_a_higher_card_home_only_if_it_is_no_longer_needed(is_safe):
    kind, deal, words = on_the_way(FREECELL, 1, -1)
    made, card = next(
        (made, card)
        for made in range(len(words))
        for position in [played(kind, deal, words[:made]).position]
        for card in position.homeward()
        if rank(card) > 1 and position.is_safe(card) == is_safe and [] in position.cells
        if position.where[card] < len(position.columns)
        if is_safe or position.to_home(card) not in position.safe_moves()
    )
    board = Board.at(kind, deal, words[:made]).do(f"tap:{card_name(card)}")
    assert len(board.game.moves) == made + is_safe
    assert board.message.startswith("Tap a place") != is_safe


def test_a_tap_on_the_home_that_an_ace_has_just_reached_leaves_it_there():
    board = Board.at(KLONDIKE, 28, "turn").do("tap:AC")
    board.do("tap:{},{}".format(*Finger(board).point("AC")))
    assert len(board.game.moves) == 2 and len(board.do("wait:1500 tap:AC").game.moves) == 3


@pytest.mark.parametrize(
    ("where", "drag", "reason"),
    [
        ((PYRAMID, 198, "turn turn"), "6S:7S", "7♠ goes only with 6♥"),
        ((PYRAMID, 198, "turn turn"), "7S:6S", "7♠ goes only with 6♥"),
        ((PYRAMID, 198, "turn turn"), "6S:6H", "6♠ does not go with 6♥"),
        ((PYRAMID, 198, "turn turn"), "KC:6H", "K♣ cannot go there"),
        (ONE_CELL_FULL, "4D:10,12", "4♦ is in a cell already"),
        (ONE_CELL_FULL, "7H:28,3", "A cell holds only one card"),
        (ONE_CELL_FULL, "7H:10,12", "A cell holds only one card"),
        (ONE_CELL_FULL, "6C:7D", "7♦ is covered"),
        (ONE_CELL_FULL, "6C:KD", "6♣ does not go on 3♦"),
        (ONE_CELL_FULL, "6C:3C", "4♣ must go home first"),
        (ONE_CELL_FULL, "4C:3C", "4♣ is covered"),
        (on_the_way(FREECELL, 2, 17), "9S:105,40", "Only 4 cards can move, not 6"),
        (FOLDED, "5C:KD", "5♣ does not go on 6♣"),
        (FOLDED, "TD:QS", "10♦ does not go on 6♣"),
        (FOLDED, "8H:9D", "8♥ does not go on 6♣"),
        (FOLDED, "7C:8D", "2♣ must go home first"),
        (FOLDED, "6H:AC", "6♥ is home already"),
    ],
)
def test_a_drop_is_told_the_true_reason(where, drag, reason):
    board = Board.at(*where)
    moves = board.game.moves[:]
    assert board.do("drag:" + drag).message == reason and board.game.moves == moves


def test_a_card_that_is_put_back_on_its_own_column_is_told_nothing():
    board = Board.at(*FOLDED).do("drag:6C:KD")
    assert not board.table.controls.prompt.loud and len(board.game.moves) == 109


@pytest.mark.parametrize("down", range(-3, 7))
def test_a_tap_on_a_fold_or_just_beside_it_opens_it_and_moves_nothing(down):
    board = Board.at(*FOLDED)
    x, y, _, _ = Places(board.table.controls).area(parse_card("QS"))
    assert is_folded(board, "QS") and is_folded(board, "JD")
    for _ in range(2):
        board.pointer().touch(DOWN, x + 9, y + down)
        board.pointer().touch(UP, x + 9, y + down)
        board.run(400)
    assert not is_folded(board, "QS") and not is_folded(board, "JD")
    assert (
        len(board.game.moves) == 109 and board.table.cards.stage.piles == board.table.controls.piles
    )


def test_a_script_reaches_a_card_in_a_fold():
    assert Board.at(*FOLDED).do("tap:QS").message == "No K♦ or K♥ is free"


def test_a_tap_on_the_stock_waits_as_b_does_while_a_way_on_is_sought():
    kind, deal, words = AWKWARD[441]
    idle_pass = ["turn"] * -(-len(played(kind, deal, words).position.stock) // 3)
    by_button, by_touch = (Board.at(kind, deal, words + idle_pass) for _ in range(2))
    for board in (by_button, by_touch):
        board.driver.tap("B")
        board.run(600)
        assert board.table.thinking()
    by_button.driver.tap("B")
    for phase in (DOWN, UP):
        by_touch.pointer().touch(phase, 12, 20)
    by_touch.run(40)
    assert by_touch.table.thinking()
    assert by_touch.do([]).game.moves == by_button.do([]).game.moves
    assert by_touch.text() == by_button.text()


def test_with_no_stock_a_touch_ends_the_search_for_a_way_on():
    kind = kind_named("spider-2")
    left_alone, touched = (Board.at(kind, 1, greedy_words(kind, 1)) for _ in range(2))
    for board in (left_alone, touched):
        board.driver.tap("B")
        board.run(200)
    for phase in (DOWN, UP):
        touched.pointer().touch(phase, 80, 5)
    for board in (left_alone, touched):
        board.run(200)
    assert left_alone.table.thinking() and not touched.table.thinking()
