"""FreeCell's rules and notation."""

import json
import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySol
from pysol_cards.random_base import RandomBase

from engine.cards import PACK
from engine.freecell import COLUMNS, FIRST_CELL, HOME, moved_card, way_of
from engine.game import Game
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import card_name, parse_card
from rig import LINES, command, legal, played

FREECELL = kind_named("freecell")
RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]


def laid_out(columns, cells=""):
    """A game with only these cards in play."""
    game = Game(FREECELL.rules, 1)
    for pile in game.position.piles:
        pile.clear()
    for pile, names in [*enumerate(columns), *enumerate(cells.split(), FIRST_CELL)]:
        game.position.put(list(map(parse_card, names.split())), pile)
    return game


def wandering(deal, moves):
    """The position before each move of a game that mostly takes gains."""
    chance, position = random.Random(deal), Game(FREECELL.rules, deal).position
    for _ in range(moves):
        yield position
        every, gains = position.legal_moves(), position.gains()
        if not every:
            return
        position.apply(chance.choice(gains if gains and chance.random() < 0.8 else every))


@pytest.mark.parametrize("deal", [1, 2, 617, 11_982, 31_999])
def test_the_layout_is_pysols(deal):
    text = PySol("freecell", deal, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    columns = Game(FREECELL.rules, deal).position.columns
    assert [" ".join(map(card_name, column)) for column in columns] == text.strip().splitlines()


@pytest.mark.parametrize(
    ("free", "gaps", "onto_a_card", "to_a_gap"),
    [(0, 0, 1, 0), (4, 0, 5, 0), (0, 1, 2, 1), (2, 1, 6, 3), (1, 2, 8, 4), (0, 3, 8, 4)],
)
def test_a_run_is_limited_by_the_empty_cells_and_columns(free, gaps, onto_a_card, to_a_gap):
    cells = " ".join(["AC", "AD", "AH", "AS"][free:])
    others = ["2C", "2D", "2S", "3C", "3D", "3H"][gaps:]
    for length in range(1, len(RUN)):
        base, *run = RUN[-length - 1 :]
        words = legal(FREECELL, laid_out([" ".join(["KD", *run]), base, *others], cells))
        assert (f"{run[0]}:2" in words) == (length <= onto_a_card)
        assert (f"{run[0]}:8" in words) == (length <= to_a_gap)


def test_a_card_takes_the_leftmost_empty_cell():
    cells = played(FREECELL, 1, "3D:cell 2C:cell TC:cell AC 2C").position.cells
    assert [list(map(card_name, cell)) for cell in cells] == [["3D"], [], ["TC"], []]


def test_allows_agrees_with_the_legal_moves_and_each_is_taken_back_exactly(size):
    for deal in range(1, size(3, 60)):
        for position in wandering(deal, 40):
            moves, before = position.legal_moves(), repr(vars(position))
            assert sorted(moves) == list(filter(position.allows, range(-16, (PACK + 1) * 16)))
            for move in moves:
                position.apply(move)
                position.take_back(move)
                assert repr(vars(position)) == before


def can_do_more_than_shuffle(position, seen):
    """Whether any moves lead to one that does not just take a run from a card to its twin."""
    seen.add(repr(position.piles))
    for move in position.legal_moves():
        card, way = moved_card(move), way_of(move)
        source = position.piles[position.where[card]]
        beneath = source[: source.index(card)]
        from_a_twin = beneath and position.builds_on(card, beneath[-1])
        if way >= HOME or not position.columns[way] or not from_a_twin:
            return True
        position.apply(move)
        found = repr(position.piles) not in seen and can_do_more_than_shuffle(position, seen)
        position.take_back(move)
        if found:
            return True
    return False


def test_stuck_is_never_wrong(size):
    with_moves = 0
    for deal in range(1, size(40, 1000)):
        for position in wandering(deal, 30):
            assert position.stuck() != can_do_more_than_shuffle(position, set())
            with_moves += position.stuck() and bool(position.legal_moves())
    assert with_moves


def test_a_whole_column_may_go_to_a_gap_but_is_the_last_choice():
    game = laid_out(["9S 8H", "AC AD KD 2C", "AH AS QD 3C"])
    words = FREECELL.notation.word
    ranked = [words(game.position, move) for move in game.position.legal_moves()]
    assert ranked[-5:] == [f"9S:{column + 1}" for column in range(3, COLUMNS)]


@pytest.mark.parametrize(
    ("made", "word", "why"),
    [
        ("", "turn", "a FreeCell move is undo, 7H"),
        ("", "AC", "AC is covered"),
        ("", "6S", "6S is not the next card for its foundation"),
        ("", "6S:2", "6S does not go on 9C"),
        ("", "6S:9", "the columns are 1 to 8"),
        ("", "6S:", "the columns are 1 to 8"),
        ("6S:cell", "6S:cell", "6S is in a cell already"),
        ("6S:cell 9C:cell 2H:cell 6H:cell", "6C:cell", "no cell is empty"),
        ("3D:cell 2C:cell AC", "AC:cell", "its foundation, which gives nothing back"),
    ],
)
def test_a_refusal_says_why(made, word, why):
    assert command("replay", "freecell", "--deal", 1, made, word).refused(why)


def test_a_run_that_is_too_long_is_told_how_many_can_move():
    game = laid_out(["KD 9S 8H 7S", "TH", "2C", "2D", "2S", "3C", "3D", "3H"], "AC AD AH")
    with pytest.raises(UserError, match="that run has 3 cards, and 2 can move"):
        FREECELL.notation.parse(game, "9S:2")


def test_every_known_line_wins_through_replay():
    lines = [line for line in LINES if line.kind == FREECELL]
    for line in lines:
        end = json.loads(
            command("replay", "freecell", "--deal", line.deal, *line.words, "--json").out
        )
        assert (end["status"], end["left"], end["legal"]) == ("won", 0, [])
    assert lines
