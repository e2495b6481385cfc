import copy
import pickle
import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySol
from pysol_cards.random_base import RandomBase

from engine.game import MOST_MOVES, Game
from engine.klondike_moves import (
    FOUNDATIONS,
    REDEAL,
    STOCK,
    TURN,
    WASTE,
    goes_home,
    moved_card,
    onto,
    to_gap,
    to_home,
)
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.notation.cards import card_name, parse_card
from rig import command, greedy_words, legal, line, played

ONE, THREES = kind_named("klondike"), kind_named("klondike-3")
both = pytest.mark.parametrize("kind", [ONE, THREES], ids=lambda kind: kind.name)


def names(cards):
    return [card_name(card) for card in cards]


@pytest.mark.parametrize("deal", [1, 2, 617, 31_999])
def test_the_layout_is_pysols(deal):
    text = PySol("klondike", deal, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    talon, *columns = text.strip().splitlines()
    position = Game(ONE.rules, deal).position
    assert talon.split()[1:] == names(position.piles[STOCK])[::-1]
    for column, pile, hidden in zip(columns, position.piles, position.hidden, strict=False):
        assert [word.strip("<>") for word in column.split()] == names(pile)
        assert column.count("<") == hidden


def test_threes_turns_three_with_the_last_on_top_and_keeps_the_order():
    stock = names(Game(ONE.rules, 1).position.piles[STOCK])[::-1]
    assert names(played(ONE, 1, "turn").position.piles[WASTE]) == stock[:1] == ["4H"]
    assert names(played(THREES, 1, "turn").position.piles[WASTE]) == stock[:3]
    again = played(THREES, 1, "turn " * 8 + "redeal turn")
    assert names(again.position.piles[WASTE]) == stock[:3]


def by_the_book(position):
    """Every legal move as a word, straight from the rules' text."""
    piles, words = position.piles, set()
    red = lambda card: card & 3 in (1, 2)  # noqa: E731
    movable = [
        (pile[-1], True, False) for pile in piles[FOUNDATIONS:] if pile and pile is not piles[STOCK]
    ]
    for pile, hidden in zip(piles, position.hidden, strict=False):
        movable += [(card, card == pile[-1], card == pile[0]) for card in pile[hidden:]]
    for card, on_top, heads in movable:
        if on_top and len(piles[FOUNDATIONS + card % 4]) == card // 4:
            words.add(card_name(card))
        for number, pile in enumerate(piles[:7], 1):
            fits = pile and pile[-1] // 4 == card // 4 + 1 and red(pile[-1]) != red(card)
            if fits or (not pile and card >= 48 and not heads):
                words.add(f"{card_name(card)}:{number}")
    words |= {"turn"} if piles[STOCK] else {"redeal"} if piles[WASTE] else set()
    return set() if position.won() else words


@both
def test_the_legal_moves_are_the_rules_own(kind):
    chance = random.Random(1)
    for deal in range(1, 13):
        game = Game(kind.rules, deal)
        for _ in range(250):
            assert legal(kind, game) == by_the_book(game.position)
            if moves := game.position.legal_moves():
                game.play(chance.choice(moves[:1] * 2 + moves))
    assert not legal(kind, played(kind, 1, line(kind, 1)))


@both
def test_allows_takes_the_legal_moves_and_no_other_number(kind):
    game = Game(kind.rules, 4)
    for made, move in enumerate(played(kind, 4, line(kind, 4)).moves, 1):
        game.play(move)
        if not made % 10 or game.position.won():
            allowed = filter(game.position.allows, range(-300, 300))
            assert list(allowed) == sorted(game.position.legal_moves())


def test_moves_keep_the_numbers_that_saves_hold():
    seven, king = parse_card("7H"), parse_card("KS")
    eights = parse_card("8C"), parse_card("8S")
    moves = [to_home(seven), *(onto(seven, eight) for eight in eights), to_gap(king, 6)]
    assert moves + [TURN, REDEAL] == [104, 105, 106, 238, 254, 255]
    assert list(map(moved_card, moves)) == [seven, seven, seven, king]
    assert list(map(goes_home, moves)) == [True, False, False, False]


def can_progress(position):
    """By trying everything: can a card turn up, leave the stock for good, or go home afresh?"""

    def measure(each):
        return sum(each.hidden), len(each.piles[STOCK] + each.piles[WASTE]), each.left()

    start, seen, waiting = measure(position), set(), [position]
    while waiting and len(seen) < 400:
        position = waiting.pop()
        if any(now < then for now, then in zip(measure(position), start, strict=True)):
            return True
        if (key := repr(position.piles)) not in seen:
            seen.add(key)
            for move in position.legal_moves():
                waiting.append(pickle.loads(pickle.dumps(position)))  # quicker than deepcopy
                waiting[-1].apply(move)
    return False


@both
def test_stuck_is_never_wrong_and_finds_most_dead_ends(kind, size):
    ends = [
        played(kind, deal, greedy_words(kind, deal)).position for deal in range(1, size(25, 400))
    ]
    lost = [position for position in ends if not position.won()]
    stuck = [position for position in lost if position.stuck()]
    assert len(stuck) > len(lost) / 3 and not any(map(can_progress, stuck))


@both
def test_no_position_on_the_way_to_a_win_is_stuck(kind):
    game = Game(kind.rules, 4)
    for move in played(kind, 4, line(kind, 4)).moves:
        assert not game.position.stuck()
        game.play(move)


@both
def test_at_the_limit_idle_circuits_go_and_undo_still_reaches_the_start(kind):
    game, fresh = played(kind, 1, "AS turn"), Game(kind.rules, 1).position
    while len(game.moves) < MOST_MOVES:
        game.play(TURN if game.position.piles[STOCK] else REDEAL)
    before = copy.deepcopy(game.position.piles)
    assert game.make_room(1) and len(game.moves) < 60 and game.position.piles == before
    assert vars(game.position_after(len(game.moves))) == vars(game.position)
    game.undo(len(game.moves))
    assert vars(game.position) == vars(fresh)


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("QH", "not the next"),
        ("QH:2", "does not go on TS"),
        ("4H", "in the stock"),
        ("JD:1", "face down"),
        ("AS:9", "1 to 7"),
    ],
)
def test_an_illegal_move_says_why(word, cause):
    assert command("replay", "klondike", "--deal", 1, word).refused(cause)


def test_a_card_that_is_home_says_so():
    assert command("replay", "klondike", "--deal", 1, "AS", "AS").refused("already on its")


def test_a_queen_whose_jacks_may_have_to_come_back_is_not_safe():
    position = Game(ONE.rules, 1).position
    for pile in position.piles:
        pile.clear()
    position.hidden = bytearray([0, 1, 0, 0, 0, 0, 0])
    for suit, height in enumerate([11, 8, 11, 11]):
        position.put(list(range(suit, 4 * height, 4)), FOUNDATIONS + suit)
    queen, nine = parse_card("QH"), parse_card("9D")
    position.put([queen], 0)
    position.put([nine, parse_card("TD")], 1)
    assert position.is_next(queen) and not position.is_safe(queen)
    position.piles[1].remove(nine)
    position.put([nine], FOUNDATIONS + 1)
    assert position.is_safe(queen)
