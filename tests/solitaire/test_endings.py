import pytest

from pybadge_solitaire.games.kinds import kind_named
from rig import (
    ACES_HIGH,
    DATA,
    PYRAMID,
    Board,
    every_family,
    every_game,
    every_graded_book,
    grades,
    greedy_words,
    in_book,
    line,
    lost_deal,
    wins,
)
from screen_checks import assert_free_cards_are_in_view, assert_text_fits, card_sprites
from solitaire.books import BOOK_DEALS
from solitaire.scene import REDEAL
from solitaire.words import GRADES

ENDINGS = {
    int(deal): (kind_named(game), words)
    for game, deal, _, *words in map(str.split, (DATA / "endings.txt").read_text().splitlines())
}


def ended(deal, total=0):
    kind, words = ENDINGS[deal]
    return Board.at(kind, deal, words[:-1], total).do(words[-1:])


def lost(kind, deal=0):
    deal = deal or lost_deal(kind)
    words = greedy_words(kind, deal)
    return Board.at(kind, deal, words[:-1]).do(words[-1:])


@pytest.mark.parametrize(
    ("deal", "brief", "said"),
    [
        (222, "Score +44", ["Pyramid cleared!", "Bonus 50 - 6 cards = +44", "New total +54"]),
        (53, "Score +31", ["Pyramid cleared!", "Bonus 35 - 4 cards = +31", "New total +41"]),
        (530161, "23 left", ["No moves left", "23 cards left"]),
    ],
)
def test_a_result_says_what_happened_and_how_it_adds_up(deal, brief, said):
    assert_text_fits(ended(deal, total=-2_000_000_000).take("More"))
    board = ended(deal, total=10)
    assert {brief, "Ⓐ Next deal", "More", "SELECT Undo"} <= set(board.text())
    assert set(said) | {"Retry", "Ⓑ Back"} <= set(board.take("More").text())
    assert not board.shows("No pairs left") and board.player.total == 10
    assert_text_fits(board)


def test_clearing_the_pyramid_is_marked_as_it_happens_and_counted_once_booked():
    words = ENDINGS[222][1]
    board = Board.at(deal=222)
    while not board.game.position.cleared():
        assert not board.shows("cleared") and board.shows("Bonus 50")
        board.driver.make(words[len(board.game.moves)])
    assert board.shows("All 28 cleared! Bonus +50") and len(board.app.session.effects._beats) > 4
    assert_text_fits(board)
    board.do([*words[len(board.game.moves) :], "wait:500", "A"])
    assert (board.player.cleared, board.player.total, board.tally()[:2]) == (1, 44, [1, 0])


@every_family
def test_one_press_leaves_a_dead_game_and_books_it_once(kind):
    board = lost(kind)
    score = board.game.position.score() or 0
    assert board.do("wait:500 A").game.deal <= BOOK_DEALS and not board.game.started
    assert (board.player.total, board.tally(kind)[:2]) == (score, [1, 0])


@every_game
def test_a_result_takes_a_only_after_half_a_second_with_no_press(kind):
    board = lost(kind).do("A wait:400 " * 8)
    assert board.game.deal == lost_deal(kind)
    assert board.do("wait:100 RIGHT A RIGHT A").game.deal == lost_deal(kind)
    assert not board.game.moves
    assert board.game.aided and board.tally(kind)[0] == 1


@every_game
def test_select_undoes_from_a_result_and_the_table_comes_back_whole(kind):
    board = lost(kind)
    made, before = (
        len(board.game.moves),
        Board.at(kind, lost_deal(kind), greedy_words(kind, lost_deal(kind))[:-1]),
    )
    assert len(board.do("SELECT").game.moves) == made - 1 and not board.shows("Next deal")
    assert sorted(map(str, card_sprites(board))) == sorted(map(str, card_sprites(before)))
    assert board.shows(f"#{lost_deal(kind)}")


@every_family
def test_a_lost_games_result_leaves_every_card_as_it_lies(kind, size):
    for deal in range(1, size(12, 200)):
        board = Board.at(kind, deal, greedy_words(kind, deal))
        if board.game.position.stuck() and not board.game.position.won():
            assert_free_cards_are_in_view(board)
            assert_text_fits(board)
            assert board.take("More").shows("Go back") == in_book(kind, deal)
            assert_text_fits(board)


@pytest.mark.parametrize(("name", "deal"), [("klondike", 33), ("klondike-3", 150)])
def test_a_dead_end_is_told_at_once_though_a_column_could_be_emptied_for_nothing(name, deal):
    kind = kind_named(name)
    board = Board.at(kind, deal, greedy_words(kind, deal))
    assert board.game.position.gains() and board.shows("Next deal")


def test_giving_up_says_that_the_bonus_on_offer_is_lost():
    board = Board.at(PYRAMID, 5, greedy_words(PYRAMID, 5)[:9])
    board.driver.agree_to("Give up")
    assert board.take("More").shows("cards left, bonus lost: -") and not board.shows("no bonus")
    assert_text_fits(board)


def test_a_move_word_still_turns_the_stock_at_a_dead_end():
    board = Board.at(words=greedy_words(PYRAMID, 1))
    made = len(board.game.moves)
    assert len(board.do("turn turn").game.moves) == made + 2 and board.shows("Next deal")


def test_a_record_is_named():
    board = Board.at(words="turn")
    board.driver.begin(PYRAMID, 222)
    board.game.aided = False  # as if it had been dealt at random
    assert board.do(ENDINGS[222][1]).take("More").shows("New total -8") and not board.shows("Best")
    for deal, is_fewest in ((53, True), (27, False)):
        board.driver.begin(PYRAMID, deal)
        board.game.aided = False
        assert board.do(ENDINGS[deal][1]).take("More").shows("Fewest left so far") == is_fewest
        assert not board.shows("Best")
    board.driver.begin(PYRAMID, 69)
    board.game.aided = False
    assert board.do(line(PYRAMID, 69)).shows("Best score!")


@every_family
@pytest.mark.parametrize("skip", [None, "A", "B", "LEFT", "SELECT", "START"])
def test_a_win_has_a_banner_and_a_cascade_of_its_cards_that_any_button_skips(kind, skip):
    win = wins(kind)[0]
    board = Board.at(kind, win.deal, win.words[:-1])
    board.driver.make(win.words[-1])
    board.run(1500)
    assert board.shows("You won!") and not board.shows("Next deal")
    if skip:
        board.driver.press(skip)
    else:
        seen = set()
        while board.busy:
            board.run(40)
            seen |= {sprite.look for sprite in card_sprites(board)}
        assert len(seen) > (40 if len(kind.rules.PACK) == 52 else 12)  # or else, whole suits
    assert board.shows("Next deal") and not board.busy and board.game.deal == win.deal
    assert board.finish_saving().restart().shows("Next deal")


def test_with_animation_off_a_win_goes_straight_to_its_result():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-1])
    board.choose("Settings").choose("Animation").do("START A wait:100")
    assert board.shows("You won!") and board.shows("Next deal")


@every_graded_book
def test_winnable_deals_replace_only_an_untouched_deal_are_marked_and_unaided(kind):
    board = Board.at(kind, lost_deal(kind))
    assert not any(map(board.shows, GRADES[1:]))
    board.choose("Settings").choose("New deals").do("START")
    assert in_book(kind, board.game.deal) and not board.game.aided
    assert any(board.shows(f"{board.game.deal} {grade}") for grade in GRADES[1:])
    board = Board.at(kind, lost_deal(kind), greedy_words(kind, lost_deal(kind))[:1])
    assert board.choose("Settings").choose("New deals").do("START").game.deal == lost_deal(kind)


@every_graded_book
@pytest.mark.parametrize("grade", [1, 2, 3])
def test_new_deals_are_of_the_grade_that_is_set_and_the_table_shows_it(kind, grade):
    board = Board.at(kind).choose("Settings").choose("New deals").do("RIGHT " * grade)
    assert board.shows(f"◄ {GRADES[grade]} ►")
    assert_text_fits(board)
    board.do("START").finish_saving().restart()
    for _ in range(3):
        assert grades(kind)[board.game.deal] == grade
        assert board.shows(f"{board.game.deal} {GRADES[grade]}")
        assert_text_fits(board)
        board.choose("New deal")


@every_graded_book
def test_the_longest_grade_fits_beside_the_longest_deal(kind):
    board = Board.at(kind, next(n for n in range(30_000, 32_000) if grades(kind).get(n) == 2))
    assert board.shows("Medium")
    assert_text_fits(board)
    *figures, label = board.table.figures
    for figure in figures:
        if figure.y == label.y and figure.x < label.x:
            assert label.x + label.inked[0] - (figure.x + figure.inked[1]) >= 2, figure.text


def test_new_deals_come_from_the_range_of_the_books():
    assert all(Board(seed=seed).restart().begin().game.deal <= BOOK_DEALS for seed in range(8))


def test_pyramid_opens_on_what_is_at_stake_and_shows_when_it_can_be_redealt():
    board = Board.at()
    assert {"52 left", "Bonus 50"} <= set(board.text()) and not board.shows("-52")
    board = Board.at(words="turn " * 24)
    assert "24" in board.text() and REDEAL in [sprite.look for sprite in card_sprites(board)]
    assert board.do("redeal").shows("Bonus 35")


def test_aces_high_labels_its_counts_and_its_pages_give_the_odds():
    board = Board.at(ACES_HIGH, 2)
    assert {"Hand", "Out", "48", "0"} <= set(board.text())
    assert board.choose("Rules").do("LEFT").shows("Wins are rare") and board.shows("Aces Up")
    assert "unless you change that" in " ".join(board.text())


@every_game
def test_rules_pictures_use_the_real_cards(kind):
    board, pictures = Board.at(kind).choose("Rules"), 0
    for _ in range(8):
        pictures += len(card_sprites(board.do("RIGHT"))) > 3
        assert_text_fits(board)
    assert pictures >= 2


def test_going_back_says_when_the_win_scores_less_than_the_result_did():
    assert ended(53).take("Go back").shows("Scores +20, giving up +31")


def test_stopping_the_way_back_leaves_it_chosen():
    board = lost(PYRAMID, 1).take("More").do("LEFT A A")
    assert board.shows("Ⓐ Go back") and board.do("wait:600 A").game.deal == 1


def test_the_results_choice_is_kept_across_another_screen():
    assert lost(PYRAMID, 1).take("More").do("LEFT").choose("Rules").do("START").shows("Ⓐ Go back")


def test_a_result_beside_the_cards_spares_the_labels():
    assert {"Hand", "Out", "#530161"} <= set(ended(530161).text())
