"""Rounds, through the buttons."""

import functools

import pytest

from engine.game import Game
from engine.records import RoundsRecord
from pybadge_solitaire.bench.plays import greedy_play, short_round
from pybadge_solitaire.games.solving import solve
from rig import ACES_HIGH, KINDS, PYRAMID, SAVE, Board, command, every_game, files, greedy_words
from screen_checks import assert_text_fits
from solitaire.rounds import ROUNDS

FILE = "lib/solitaire/games/pyramid.rounds"


def shipped(number):
    fields = files(source=True)[FILE].decode().splitlines()[number - 1].split()
    return [int(field[:5]) for field in fields], [int(field[6:]) for field in fields]


@functools.cache
def best_line(deal):
    return solve(PYRAMID, Game(PYRAMID.rules, deal), "score").line


def in_round(number=1):
    board = Board.at()
    board.driver.begin_round(number)
    return board


def cut(board):
    return board.finish_saving().restart()


def leave_deals(board, count, script="turn"):
    for _ in range(count):
        board.do(script).choose("New deal").do("RIGHT A")
        assert_text_fits(board)
    return board


def test_a_whole_round_with_power_cuts_reaches_the_best_possible_card(tmp_path):
    deals, bests = shipped(1)
    board = Board.at().choose("Rounds").choose("Next round")
    for place, deal in enumerate(deals):
        assert board.game.deal == deal and board.shows(f"Deal {place + 1} of 9")
        assert board.shows(("Easy", "Medium", "Hard")[place // 3])
        moves = best_line(deal)
        board.driver.play(moves[:20])
        cut(board).driver.play(moves[20:])
        if place % 2:
            cut(board)
        assert board.do("wait:600").shows("The best possible") and not board.shows("Retry")
        assert_text_fits(board)
        board.do("wait:600 A")
        assert_text_fits(board)
        if place < 8:
            assert board.screen == "scorecard" and board.shows(f"+{sum(bests[: place + 1])}")
            cut(board) if place % 3 == 0 else board.do("A")
    assert all(map(board.shows, (f"+{sum(bests)}", "A perfect round!", "Your best round!")))
    assert board.do("A").shows(" ".join("✓" * 9)) and not board.shows("aided")
    assert cut(board).player.total == sum(bests) and board.tally()[:3] == [9, 9, 9]
    assert board.choose("Statistics").do("LEFT").shows(f"1 +{sum(bests)} in round 1")
    (tmp_path / SAVE).write_bytes(board.drive.contents(SAVE))
    rounds = command("stats", tmp_path / SAVE, "--json").objects[0]["rounds"]
    assert rounds == {"finished": 1, "best": {"number": 1, "score": sum(bests)}}


def test_someone_who_never_opens_rounds_sees_only_its_menu_item():
    board = Board.at().choose("Statistics")
    assert not any(board.do("RIGHT").shows("Round") for _ in range(9))
    assert "round" not in command("play", "--script", "", "--json").objects[0]


def test_the_next_round_is_the_first_not_played_and_any_can_be_chosen():
    board = leave_deals(in_round(1), 9).do("B").choose("Rounds")
    assert board.do("DOWN LEFT").message == "Played before"
    assert board.do("LEFT A").game.deal == shipped(ROUNDS)[0][0] and not board.game.aided
    board.driver.agree_to("Rounds", "Give up")
    assert board.choose("Rounds").choose("Next round").game.deal == shipped(2)[0][0]


def test_with_every_round_played_one_can_still_be_chosen():
    board = Board.at()
    record = RoundsRecord(board.player)
    for number in range(1, ROUNDS + 1):
        record.mark_tried(number)
    record.store()
    assert board.choose("Rounds").look()["items"] == ["By number"]
    assert board.do("A").shows("Deal 1 of 9")


def test_a_deal_of_a_round_cannot_be_restarted_or_retried():
    board = in_round().do("turn")
    assert board.choose("Restart").message == "No restart within a round"
    board.do("START undo").driver.play(greedy_play(PYRAMID, board.game.deal)[1])
    assert board.do("wait:600").shows("Scorecard") and not board.shows("Retry")
    assert board.game.position.won() or not board.take("More").shows("Retry")


@pytest.mark.parametrize("aid", ["turn undo turn", "START A wait:8000 LEFT turn"])
def test_an_undo_or_a_hint_marks_a_deal_aided_and_bars_a_record(aid):
    board = leave_deals(leave_deals(in_round(), 1, aid), 1)
    assert board.player.round.aided == [True] + [False] * 8 and board.shows("aided")
    assert leave_deals(board, 7).shows("Aided, so it sets no record")
    assert board.do("B").choose("Statistics").do("LEFT").shows("1 None yet")


def test_a_hint_is_remembered_when_an_untouched_deal_is_left():
    board = in_round().choose("Hint").choose("Switch game").do("DOWN A")
    assert board.shows("The round waits") and not board.game.aided
    cut(board).choose("Switch game").choose("Pyramid")
    assert board.choose("Rounds").choose("Continue").game.aided


@every_game
def test_a_round_waits_while_other_games_are_played(kind):
    board = in_round().do("turn").choose("Deal by number").do("A")
    assert board.message.endswith("A loss, score -52")
    board.do("RIGHT A").driver.begin(kind, 2)
    cut(board.do(greedy_words(kind, 2)[:1])).driver.begin(PYRAMID)
    board.choose("Rounds").choose("Give up")
    assert_text_fits(board)
    board.do("A").choose("Rounds").choose("Continue")
    assert_text_fits(board)
    board.driver.agree_to()
    assert board.game.deal == shipped(1)[0][1] and board.player.round.scores == [-52]
    assert sum(board.tally(each)[0] for each in KINDS) == 1 + (kind == PYRAMID)


def test_leaving_the_last_deal_for_another_game_still_ends_on_the_finish():
    board = leave_deals(in_round(), 8).do("turn").choose("Switch game").do("DOWN A RIGHT A")
    assert board.shows("Round 1 finished") and board.shows("-468")
    assert board.do("B").player.kind == ACES_HIGH.index and board.screen == "table"


def test_giving_up_asks_and_spends_the_first_attempt_only_once_play_began():
    board = in_round().choose("Rounds").choose("Give up")
    assert board.message == "Give up round 1?" and board.do("A").player.round.is_on()
    board.driver.agree_to("Rounds", "Give up")
    assert board.shows("Total 0") and not cut(board).player.round.is_on()
    assert board.game.deal != shipped(1)[0][0]
    board.choose("Rounds").choose("Next round").do("turn").driver.agree_to("Rounds", "Give up")
    assert len(board.game.moves) == 1 and board.player.total == 0
    board.driver.begin_round(1)
    assert leave_deals(board, 9).shows("Played before, so it sets no record")


def test_only_a_higher_first_attempt_becomes_the_record_and_a_reset_clears_it():
    board = leave_deals(in_round(1), 9).do("B")
    board.driver.begin_round(2)
    assert leave_deals(board, 9).shows("Your best is -468")
    board.do("B").driver.begin_round(3)
    moves = best_line(board.game.deal)
    board.driver.play(moves[:30])
    assert leave_deals(leave_deals(board, 1, ""), 8).shows("Your best so far")
    board.do("B").choose("Reset stats").do("RIGHT A").choose("Rounds")
    assert not board.shows("Your best") and board.choose("Next round").shows("Round 4")


def test_afterwards_any_of_the_nine_plays_on_its_own():
    board = leave_deals(in_round(), 9).do("A UP UP A")
    assert board.game.deal == shipped(1)[0][7] and board.game.aided and board.shows("Total -468")
    board.do("turn").choose("Restart").do("RIGHT A")
    assert board.player.round.scores == [-52] * 9


def test_the_next_deal_cannot_be_practised_by_its_number():
    assert in_round().choose("Deal by number").do("A").shows("Deal 1 of 9")


def test_a_change_of_setting_keeps_the_deal_of_a_round():
    board = in_round().choose("Settings").choose("New deals").do("START")
    assert board.game.deal == shipped(1)[0][0]


def test_a_deal_that_is_set_aside_after_errors_comes_back_as_it_was():
    board = in_round().do("turn").finish_saving()
    board.crashes_are_fatal = False
    for _ in range(2):
        board.break_next_press()
        board.do("LEFT A")
    assert cut(board).player.kind == ACES_HIGH.index
    assert board.choose("Switch game").choose("Pyramid").shows("The round waits in the menu")
    assert board.choose("Rounds").choose("Continue").game.deal == shipped(1)[0][0]
    assert board.shows("Deal 1 of 9") and len(board.game.moves) == 1 and not board.player.total


@pytest.mark.parametrize("contents", [None, b"", b"nonsense " * 9])
def test_a_missing_or_damaged_file_of_rounds_is_named(contents):
    board = Board({FILE: contents}).restart().begin().choose("Rounds").do("A")
    assert "No file of rounds" in board.message
    assert_text_fits(board)


def test_every_screen_of_a_round_fits_without_animation():
    board = Board.at().choose("Settings").choose("Animation").do("START")
    seen = set()
    for name in short_round(board.driver):
        assert_text_fits(board)
        seen.add(board.screen)
        for _ in range(3 * (name == "Rounds")):
            assert_text_fits(board.do("DOWN"))
        board.do("UP " * 3 * (name == "Rounds"))
    assert seen == {"rounds", "table", "scorecard", "finish"}


def test_play_starts_resumes_and_replaces_a_round(tmp_path):
    def play(*arguments):
        return command("play", "--state", tmp_path, "--json", *arguments).objects[0]

    deals, bests = shipped(73)
    first = play("--round", 73, "--script", "turn START DOWN A RIGHT A turn")
    card = {"number": 73, "deals": deals, "scores": [-52], "best": bests, "aided": [False]}
    assert first["round"] == card and first["deal"] == deals[1]
    assert play("--round", 73, "--script", "")["round"] == card
    assert play("--game", "golf", "--script", "")["round"]["scores"] == [-52, -52]
    assert play("--round", 2, "--script", "")["round"]["number"] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("101", "1 to 100"), ("0", "above 0"), ("1 --deal 4", "--deal"), ("1 --game golf", "--game")],
)
def test_play_refuses_a_bad_round(arguments, cause):
    assert command("play", "--script", "", "--round", *arguments.split()).refused(cause)


@pytest.mark.parametrize("turns", [1, 3, 25])
def test_go_back_says_when_it_took_nothing_back(turns):
    board = in_round().do("turn " * min(turns, 24) + "redeal" * (turns > 24))
    board.driver.agree_to("Give up")
    board.driver.take_choice("Go back")
    board.settle()
    assert board.shows("Nothing to take back") and len(board.game.moves) == turns
