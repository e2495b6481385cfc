import itertools

import pytest

from engine.game import MOST_MOVES
from engine.klondike import FOUNDATIONS, STOCK, TURN, WASTE, card_of
from pybadge_solitaire.games.kinds import kind_named
from rig import Board, line, wins
from screen_checks import assert_text_fits, card_sprites
from solitaire.games.klondike import _fan

ONE, THREES = kind_named("klondike"), kind_named("klondike-3")
both = pytest.mark.parametrize("kind", [ONE, THREES], ids=lambda kind: kind.name)


@both
def test_the_cursor_reaches_every_card_that_can_move_and_never_rests_on_a_shuffle(kind):
    sources = set()
    for win in wins(kind)[:2]:
        board = Board.at(kind, win.deal)
        for word in win.words:
            position, cursor = board.game.position, board.table.controls.cursor
            assert cursor.move() in position.gains() if position.gains() else cursor.move() is None
            movers = {card_of(move) for move in position.legal_moves() if move < TURN}
            assert movers <= {spot for spot, _ in cursor.spots}
            sources |= {position.where[card] for card in movers}
            board.do([word])
    assert WASTE in sources and sources & set(range(FOUNDATIONS, STOCK))


def test_threes_shows_three_waste_cards():
    board = Board.at(THREES, 1, "turn turn")
    waste = board.game.position.piles[WASTE]
    assert [s.look for s in card_sprites(board) if s.look in waste] == waste[-3:]


@both
def test_once_every_card_is_face_up_one_press_finishes(kind):
    board, words = Board.at(kind), iter(line(kind, 1))
    while not board.shows("Play out the rest"):
        board.do([next(words)])
    assert board.game.position.left() > 5 and board.do("A").game.status() == "won"


def test_every_column_fits_with_its_first_and_last_cards_readable():
    for hidden, shown in itertools.product(range(7), range(1, 14)):
        ys = _fan(hidden, hidden + shown)
        gaps = [b - a for a, b in itertools.pairwise(ys)]
        assert len(ys) == hidden + shown and ys[-1] + 10 <= 107 and all(gap > 0 for gap in gaps)
        assert max(gaps[:hidden], default=0) <= 2
        assert shown == 1 or min(gaps[hidden], gaps[-1]) >= 9


def test_a_game_of_1000_moves_saves_resumes_and_undoes_to_its_start():
    board = Board.at(ONE, 1, ("turn " * 24 + "redeal ") * 40).do("AS").finish_saving().power_on()
    seen = set()
    while board.app.loading:
        board.step()
        seen.update(board.text())
    assert any(text.startswith("Resuming") for text in seen) and len(board.game.moves) == 1001
    assert not board.do("hold:SELECT:150000").game.moves


def test_at_the_limit_idle_circuits_are_dropped():
    board = Board.at(ONE, 1, ("turn " * 24 + "redeal ") * 48)
    assert len(board.game.moves) == MOST_MOVES and len(board.do("B").game.moves) == 1


def test_at_the_limit_with_nothing_to_drop_it_offers_undo_or_restart():
    words = line(ONE, 1)
    for made in range(len(words)):  # until a card can go to and fro
        game = Board.at(ONE, 1, words[:made]).game
        there = [
            m
            for m in game.position.legal_moves()
            if m < TURN and FOUNDATIONS <= game.position.where[card_of(m)] < STOCK
        ]
        if there:
            break
    out = ONE.notation.word(game.position, there[0])
    to_and_fro = [out, out[:2]] * MOST_MOVES
    board = Board.at(ONE, 1, (words[:made] + to_and_fro)[:MOST_MOVES])
    assert board.do("B").shows("Too many moves") and board.shows("Undo START Restart")
    assert_text_fits(board)
    seen = board.do("START").look()
    assert seen["items"][seen["item"]] == "Restart"
    assert len(board.do("B SELECT B").game.moves) == MOST_MOVES


def test_a_held_b_passes_a_column_move_and_stops_at_a_waste_card_that_plays():
    board = Board.at(ONE, 2)
    assert board.game.position.gains()
    position = board.do("hold:B:4000").game.position
    assert len(board.game.moves) > 1
    assert position.piles[WASTE][-1] in map(card_of, position.gains())
