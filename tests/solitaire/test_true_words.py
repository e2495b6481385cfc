"""The screen does not mislead, and each action does what it says."""

import pytest

from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.machine import Reload
from rig import ACES_HIGH, PYRAMID, Board, command, every_game, greedy_words, line, lost_deal
from screen_checks import assert_sprites_show_the_rules, assert_text_fits, card_sprites
from solitaire import deals

KLONDIKE, THREES = kind_named("klondike"), kind_named("klondike-3")


def lost(kind, deal=0, total=0):
    deal = deal or lost_deal(kind)
    return Board.at(kind, deal, greedy_words(kind, deal), total)


@every_game
def test_a_result_can_show_the_table_as_it_lay_and_come_back(kind):
    board = lost(kind)
    before = board.state()
    board.driver.take_choice("Table")
    assert board.do("RIGHT").table.cards.stage.piles == board.table.layout.piles()
    assert board.shows("Ⓑ Back") and not board.shows("Turn") and board.shows(f"#{lost_deal(kind)}")
    assert not board.shows("Next deal")
    assert_sprites_show_the_rules(board)
    assert_text_fits(board)
    assert board.do("B").shows("Ⓐ Table") and board.state() == before
    assert board.do("wait:600 A SELECT").shows("START Menu")


@pytest.mark.parametrize(
    ("game", "deal"),
    [("relaxed-pyramid", 191), ("tripeaks", 274), ("golf", 377), ("klondike-3", 10)],
)
def test_a_game_that_ends_with_stock_unturned_says_why(game, deal):
    board = lost(kind_named(game), deal)
    assert board.game.position.stock and board.shows("The stock cannot help")
    assert_text_fits(board)


def test_a_deal_that_is_dead_at_the_start_offers_no_undo_and_is_free_to_look_at():
    board = Board.at(THREES, 10)
    assert board.shows("Next deal") and not board.shows("Undo")
    board.driver.take_choice("Table")
    assert not board.shows("turns the stock") and not board.do("B").game.started


def test_going_back_says_so_if_it_is_stopped():
    board = Board.at(ACES_HIGH, 530_161, "deal")
    board.driver.choose("Back to a win")
    assert board.do("wait:300 A").shows("Stopped")


def test_a_game_that_ends_with_no_stock_does_not_speak_of_it():
    assert not lost(ACES_HIGH).shows("stock")


def test_a_deal_that_is_dead_at_the_start_is_never_dealt_at_random(monkeypatch):
    monkeypatch.setattr(deals, "random_deal", iter([10, 10, 11]).__next__)
    assert deals.new_game(THREES.rules, THREES.index, 0).deal == 11


@every_game
def test_a_refusal_keeps_what_a_would_do(kind):
    board = next(b for deal in range(1, 9) if (b := Board.at(kind, deal)).message[0] == "Ⓐ")
    prompt = board.message
    assert board.do("SELECT").message == "Nothing to undo" and board.shows(prompt)
    assert_text_fits(board)


def test_the_readout_keeps_off_questions_choices_and_refusals():
    board = Board.at(words=greedy_words(PYRAMID, 1)[:-1])
    board.choose("Settings").choose("Readout").do("START wait:50")
    assert board.shows("free") and not board.shows("Undo")
    assert board.choose("New deal").do("wait:50").shows("► No Yes") and board.shows("free")
    assert board.do(["B", greedy_words(PYRAMID, 1)[-1], "wait:50"]).shows("Ⓐ Next deal")


def test_a_frame_leaves_the_rank_above_it_whole():
    board = Board.at(KLONDIKE, 22, greedy_words(KLONDIKE, 22)[:30])
    checked = 0
    for _ in board.look()["spots"]:
        framed, frames = board.do("RIGHT").image(), board.table.cards.frames
        frames.group.hidden = True
        board.display.refresh()
        bare = board.image()
        frames.group.hidden = False
        board.display.refresh()
        for frame in (frames.solid, frames.dashed):
            above = (frame.x, frame.y - 7, frame.x + 22, frame.y)
            if not frame.hidden and frame.y > 45:
                assert framed.crop(above).tobytes() == bare.crop(above).tobytes()
                checked += 1
    assert checked


def test_with_four_colours_the_suits_that_go_together_look_alike():
    board = Board.at(KLONDIKE, 1).choose("Settings").choose("Suit colours").do("A START")
    inks = {sprite.look % 4: sprite.ink for sprite in card_sprites(board) if sprite.look < 52}
    board.do("turn " * 6)
    inks |= {sprite.look % 4: sprite.ink for sprite in card_sprites(board) if sprite.look < 52}
    is_warm = [inks[suit] >> 16 > 2 * (inks[suit] & 0xFF) for suit in range(4)]
    assert len(set(inks.values())) == 4 and is_warm == [False, True, True, False]


@pytest.mark.parametrize("item", ["New deal", "Restart", "Switch game", "Deal by number", "Rounds"])
def test_leaving_pyramid_says_that_it_is_a_loss_and_what_it_scores(item):
    board = Board.at(deal=999_999, words="turn").choose(item)
    if board.screen != "table":
        board.do("A")
    assert board.message.endswith("? A loss, score -52")
    assert_text_fits(board)


def test_back_to_a_win_says_when_there_was_nothing_to_take_back():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:3])
    for _ in ("by a search", "by the plan that it left"):
        assert board.choose("Back to a win").shows("Nothing to take back")
        assert len(board.game.moves) == 3 and not board.do("LEFT").shows("Nothing to take")
    assert not lost(PYRAMID, 1).choose("Back to a win").shows("Nothing to take back")


def test_a_reset_on_a_lost_games_result_is_not_undone_by_that_game():
    board = lost(PYRAMID, 1, total=7).choose("Reset score")
    assert board.message == "End game, and reset score?"
    assert board.do("RIGHT A").shows("Back to par") and not board.game.started
    assert board.choose("New deal").player.total == 0 and board.tally()[0] == 1
    board = lost(PYRAMID, 1).choose("Reset stats").do("RIGHT A")
    assert board.choose("New deal").tally()[0] == 0


def test_changing_new_deals_keeps_a_deal_that_was_chosen_by_number():
    board = Board.at(deal=5).choose("Deal by number").do("A")
    assert board.choose("Settings").choose("New deals").do("START").game.deal == 5


def test_b_from_settings_leads_to_the_menu_even_if_the_deal_is_replaced():
    board = Board.at(deal=999_999).choose("Settings").choose("New deals").do("B")
    assert board.screen == "menu" and board.game.deal != 999_999
    assert board.do("B").screen == "table" and not board.game.started


def in_a_round():
    board = Board.at()
    board.driver.begin_round(1)
    return board


def test_new_deal_never_leaves_a_round():
    board = in_a_round().choose("New deal")
    assert board.message == "This deal is the round's next" and board.player.round.deal_in_hand == 1
    board.do("B B").driver.agree_to("New deal")
    assert board.screen == "scorecard" and board.player.round.deal_in_hand == 2


def test_a_opens_the_deal_that_the_scorecard_points_at():
    board = in_a_round().choose("Hint")
    while not board.game.position.won():
        board.do("A")
    board.choose("Rounds").choose("Scorecard")
    assert board.app.director.screen.index == 1 and board.shows("Play deal 2 of 9")
    assert board.do("A").screen == "table" and board.game.deal == board.player.round.deals[1]


@pytest.mark.parametrize("steps", range(1, 9))
def test_a_restart_just_after_yes_keeps_the_booking(steps):
    board = Board.at(words="turn")
    board.plug_in()
    board.restart().do("3C+TS").choose("New deal").do("RIGHT")
    board.set_button("A", True)
    for _ in range(steps):
        board.step()
    board.app.close()
    assert board.restart().player.total == -50 and not board.game.started


def test_a_restart_while_the_result_loads_keeps_the_last_move():
    words = greedy_words(PYRAMID, 1)
    board = Board.at(words=words[:-1])
    board.plug_in()

    def while_loading():
        if board.app.loading:
            board.before_ticks = lambda: None
            board.app.step()
            raise Reload

    board.restart().before_ticks = while_loading
    with pytest.raises(Reload):
        board.do(words[-1:])
    board.app.close()
    assert len(board.restart().game.moves) == len(words)


def test_a_script_makes_a_legal_move_at_a_dead_end():
    script = "AD 6D:7 AD:5"
    (played,) = command(
        "play", "--game", "klondike-3", "--deal", 41, "--script", script, "--json"
    ).objects
    (replayed,) = command("replay", "klondike-3", "--deal", 41, *script.split(), "--json").objects
    assert played["legal"] == replayed["legal"] and played["left"] == replayed["left"] == 52


def test_a_script_past_the_limit_of_moves_gets_one_clear_line():
    board = Board.at(THREES, 41, "AD 6D:7 " + "AD:5 AD " * 599)
    with pytest.raises(UserError, match="at most 1,200 moves"):
        board.do("AD:5")
