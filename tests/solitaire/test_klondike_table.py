import itertools

import pytest

from engine.game import MOST_MOVES
from engine.klondike_moves import FOUNDATIONS, STOCK, TURN, WASTE, moved_card
from pybadge_solitaire.games.kinds import kind_named
from rig import Board, greedy_words, line, wins
from screen_checks import assert_sprites_show_the_rules, assert_text_fits, card_sprites
from solitaire.games.fanning import fan
from solitaire.games.klondike import Table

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
            movers = {moved_card(move) for move in position.legal_moves() if move < TURN}
            assert movers <= {spot for spot, _ in cursor.spots}
            sources |= {position.where[card] for card in movers}
            board.do([word])
    assert WASTE in sources and sources & set(range(FOUNDATIONS, STOCK))


def test_threes_shows_the_rank_and_suit_of_three_waste_cards_clear_of_the_foundations():
    board = Board.at(THREES, 1, "turn turn")
    waste = board.game.position.piles[WASTE]
    oldest, middle, top = shown = [s for s in card_sprites(board) if s.look in waste]
    assert [sprite.look for sprite in shown] == waste[-3:]
    assert middle.x - oldest.x >= 21 and top.y - max(oldest.y, middle.y) >= 9
    assert middle.x + middle.width < board.table.layout.pile(FOUNDATIONS).xs[0]
    assert_text_fits(board)


@both
def test_once_every_card_is_face_up_one_press_finishes(kind):
    board, words = Board.at(kind), iter(line(kind, 1))
    while not board.shows("Play out the rest"):
        board.do([next(words)])
    assert board.game.position.left() > 5 and board.do("A").game.status() == "won"


def test_every_column_fits_and_folds_in_pairs_around_the_revealed_card():
    for hidden, run in itertools.product(range(7), range(2, 14)):
        count, follows = hidden + run, [False] * (hidden + 1) + [True] * (run - 1)
        for revealed in range(hidden, count):
            gaps = fan(Table.COLUMN_ROOM, hidden, follows, revealed, 9)
            assert len(gaps) == count - 1 and Table.COLUMN_TOP + sum(gaps) + 10 <= Table.BOX[1]
            assert set(gaps[:hidden]) <= {2} and set(gaps[hidden:]) <= {0, 2, 9}
            assert gaps[hidden] == [*gaps, 9][revealed] == 9
            runs = itertools.groupby(gaps[hidden:], lambda gap: gap < 9)
            folds = [list(fold) for is_folded, fold in runs if is_folded]
            assert not any(len(fold) % 2 or sum(fold) != 4 for fold in folds)
            assert not folds or 2 * hidden + 9 * (run - 1) > Table.COLUMN_ROOM


def test_cards_in_no_order_fold_only_after_runs_and_each_can_be_revealed():
    follows = [False] * 7 + [True] * 12  # seven unordered cards, and a run of twelve on them
    assert set(fan(85, 0, follows, 18, 9)[:7]) == {9}
    for count, room in itertools.product((19, 25, 60), (40, 85)):
        for revealed in range(5, count - 1):
            gaps = fan(room, 5, [False] * count, revealed, 7)
            assert room - 7 < sum(gaps) <= room and gaps[revealed] == 7


@pytest.mark.parametrize(("deal", "made"), [(12, 105), (22, 65)])
def test_the_card_under_the_cursor_shows_in_a_folded_run(deal, made):
    board, layouts = Board.at(ONE, deal, greedy_words(ONE, deal)[:made]), set()
    cursor = board.table.controls.cursor
    for _ in cursor.spots:
        sprites = card_sprites(board.do("RIGHT"))
        layouts.add(tuple(sorted((sprite.x, sprite.y) for sprite in sprites)))
        if cursor.spot() == Table.STOCK:
            continue
        (card,) = [sprite for sprite in sprites if sprite.look == cursor.spot()]
        assert (board.table.cards.frames.solid.x, board.table.cards.frames.solid.y) == (
            card.x,
            card.y,
        )
        assert not any(other.x == card.x and 0 < other.y - card.y < 9 for other in sprites)
    assert len(layouts) > 1


def test_a_card_with_no_place_names_the_two_that_would_take_it():
    board = Board.at(ONE, 2, "turn")
    board.table.controls.cursor.index = 0  # the waste's card
    assert board.do("A").message == "No 7♦ or 7♥ is free"
    assert_text_fits(board)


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
            if m < TURN and FOUNDATIONS <= game.position.where[moved_card(m)] < STOCK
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
    assert position.piles[WASTE][-1] in map(moved_card, position.gains())


@pytest.mark.parametrize("kind", [ONE, kind_named("freecell")], ids=lambda kind: kind.name)
@pytest.mark.parametrize("way_out", ["B", "Redo", "Hint", "Restart"])
def test_the_cards_stay_under_the_menu_of_a_crowded_table(kind, way_out):
    board = Board.at(kind, 37, greedy_words(kind, 37)[:-1]).do("SELECT")
    before = len(card_sprites(board))
    assert before > 25 and len(card_sprites(board.do("START"))) == before
    board.do("B") if way_out == "B" else board.choose(way_out)
    assert board.screen == "table"
    assert_sprites_show_the_rules(board)
