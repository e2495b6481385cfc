import pytest

from engine.spider import parts_of
from pybadge_solitaire.notation.cards import card_name
from rig import LINES, SPIDER_CORNERS, Board, case_name, command, grades, played, sampled
from screen_checks import assert_sprites_show_the_rules, assert_text_fits
from solitaire.games.spider import Table
from solitaire.pointer.places import Places
from solitaire.scene import top_of
from spiders import FOUR, SPIDERS, TWO, lay_out, long_game

BARRED, LONGEST, DEALT_A_SUIT, NO_MOVE, SHUTTLES = SPIDER_CORNERS
READABLE = Table.PITCHES[-1]
KINGS = ["KS"] * 4 + ["KH"] * 4


def at(corner, but=0):
    return Board.at(corner.kind, corner.deal, corner.words[: len(corner.words) - but])


def laid_out(columns, stock=0):
    board = Board.at(TWO)
    position, controls = board.game.position, board.table.controls
    position.faces = board.table.cards.stage.faces = bytes(
        sorted(position.faces, key=lambda f: f // 4 == 1)
    )
    position.done[:] = lay_out(position, columns, stock)
    controls.piles = controls.layout.piles()
    controls.settle()
    return board.do("")


def test_a_offers_its_own_suit_then_another_then_a_gap():
    board = laid_out(["<KS> 7S", "8H", "", "8S", *KINGS[1:7]])
    offers = [board.message] + [board.do("DOWN").message for _ in range(2)]
    assert offers == ["Ⓐ 7♠ on 8♠ ⇅1/3", "Ⓐ 7♠ on 8♥ ⇅2/3", "Ⓐ 7♠ to gap 3 ⇅3/3"]


def test_down_reaches_the_parts_of_a_run():
    board = laid_out(["<KS> 7S 6S 5S", "8S", "6H", *KINGS[1:]])
    assert "7♠ on 8♠" in board.message and "5♠ on 6♥" in board.do("DOWN").message
    assert parts_of(board.do("A").game.moves[-1]) == (1, 0, 2)


@pytest.mark.parametrize(("eight", "warns"), [("8S", True), ("8H", False)])
def test_b_warns_only_of_a_join_of_one_suit(eight, warns):
    board = laid_out(["7S", eight, *KINGS], stock=10).do("B")
    assert board.message.startswith("Join first?") == warns == (not board.game.moves)
    assert not warns or not board.do("wait:600 B").game.position.stock


def test_a_barred_deal_says_why():
    assert at(BARRED).do("B").message == "Fill each gap to deal"
    assert laid_out(["7S", "8H", *KINGS]).do("B").message == "No cards left to deal"


def test_the_table_shows_the_deals_left_and_the_suits_done():
    board = at(DEALT_A_SUIT)
    assert board.table.layout.figures()[1].count("♠") == len(board.game.position.done) // 13 > 0
    assert board.do("SELECT").table.layout.figures()[0] == str(board.game.position.stock // 10)
    assert_sprites_show_the_rules(board)
    assert_text_fits(board)


def test_dead_ends_are_told():
    assert at(NO_MOVE, but=1).do(NO_MOVE.words[-1:]).look()["ended"]
    board = at(SHUTTLES, but=1).do(SHUTTLES.words[-1:]).do("wait:2000")
    assert board.look()["ended"] and board.shows("No move helps")


def rows_in_view(board, card):
    pile = Places(board.table.controls).pile(card)
    place = pile.cards.index(card)
    return min([*pile.ys[place + 1 :], Table.BOX[1]]) - pile.ys[place]


def test_a_column_of_25_in_no_order_can_be_read_whole():
    names = [rank + suit for suit in "SH" for rank in "A3579JK2468TQ"][:25]
    board = laid_out([" ".join(names), "KS", "KH"])
    column, read = board.game.position.columns[0], set()
    while board.table.controls.cursor.spot() not in column:
        board.do("RIGHT")
    for _ in range(board.table.controls.cursor.choices()):
        board.do("UP")
        read |= {card for card in column if rows_in_view(board, card) >= READABLE}
        assert_sprites_show_the_rules(board)
        assert_text_fits(board)
    assert read == set(column)


def test_no_list_of_sprites_needs_a_large_piece_of_the_heap():
    group = Board.at(FOUR, 1, "deal " * 5).table.cards.stage.group
    sizes = [len(group[index]) for index in range(len(group))]
    assert sum(sizes) > 64 >= max(sizes)


def test_the_given_long_column_is_drawn():
    board = at(LONGEST)
    assert max(map(len, board.game.position.columns)) >= 24
    assert_sprites_show_the_rules(board)


def test_a_tap_makes_the_best_move_of_a_card_or_else_of_its_run():
    columns = ["<KS> 7S 6S", "8H", "8S", *KINGS[1:]]
    for word in ("tap:7S", "tap:6S@1"):
        assert parts_of(laid_out(columns).do(word).game.moves[-1]) == (2, 0, 2)
    assert parts_of(laid_out(columns).do("drag:7S:8H").game.moves[-1]) == (2, 0, 1)


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("tap:9H", "9♥ is covered"),
        ("tap:KS@4", "A king needs an empty column"),
        ("tap:8H", "No 9 is free"),
        ("tap:5,15", "That card is face down"),
        ("drag:7S:QS", "7♠ does not go on Q♠"),
        ("drag:7S:stock", "7♠ cannot go there"),
    ],
)
def test_a_touch_that_moves_nothing_says_why(word, reason):
    board = laid_out(["<KS> 9H 7S", "QS", "KH", "KS", "8H", *KINGS[2:7]], stock=10).do(word)
    assert board.message == reason and not board.game.moves


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("tap:7S", "more than one 7S"),
        ("tap:KH", "no KH in this game"),
        ("tap:3S@11", "column '11'"),
    ],
)
def test_a_script_must_say_which_card_it_means(word, cause):
    assert command("play", "--game", "spider-1", "--deal", 1, "--script", word).refused(cause)


@pytest.mark.parametrize(
    "win",
    [sampled(win, taken=win is LINES[-7]) for win in LINES if win.kind in SPIDERS],
    ids=lambda win: f"{win.kind.name}-{win.deal}",
)
def test_every_given_line_wins_by_touch_with_its_points(win):
    board = Board.at(win.kind, win.deal)
    for number, word in enumerate(win.words):
        move, places = win.kind.notation.parse(board.game, word), Places(board.table.controls)
        if word == "deal":
            touch = "tap:stock"
        else:
            length, source, target = parts_of(move)
            card = board.game.position.columns[source][-length]
            name = f"{card_name(board.game.position.faces[card])}@{source + 1}"
            x, y, *_ = places.area(top_of(2 + target))
            is_best = places.ways(card)[0][0] == move
            touch = f"tap:{name}" if is_best else f"drag:{name}:{x + 8},{y + 4}"
        for _ in range(2):  # the stock may warn first
            if len(board.game.moves) == number:
                board.do(touch + " wait:600")
        assert board.game.moves[-1] == move, word
    assert board.game.position.won() and board.game.points() == win.points


def test_a_game_of_1000_moves_is_saved_resumed_and_undone():
    words = long_game(FOUR, 1000)
    board = Board.at(FOUR, 1, words[:-1]).do(words[-1:]).finish_saving().restart()
    assert board.game.moves == played(FOUR, 1, words).moves and len(words) == 1000
    assert len(board.do("SELECT SELECT").game.moves) == 998
    assert_sprites_show_the_rules(board)


@pytest.mark.parametrize("kind", SPIDERS, ids=case_name)
def test_settings_offer_only_the_deals_that_a_game_has(kind):
    board, offered = Board.at(kind).choose("Settings"), set()
    board.driver._point_at("New deals")
    for _ in range(5):
        offered |= {
            text for text in board.do("RIGHT").text() if "Winnable" in text or "Easy" in text
        }
    assert bool(offered) == bool(grades(kind)) and "Easy" not in str(offered)


def test_a_tap_makes_the_move_that_is_shown_as_a_hint_may_be():
    board = laid_out(["<KS> 7S", "8H", "8S", *KINGS[1:]]).do("DOWN")
    assert "7♠ on 8♥" in board.message and parts_of(board.do("tap:7S").game.moves[-1]) == (1, 0, 1)
