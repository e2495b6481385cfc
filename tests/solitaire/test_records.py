"""Points on the table, the clock, and the records of unaided wins."""

import pytest

from engine.records import GameRecord
from pybadge_solitaire.games.kinds import kind_named
from rig import DATA, KINDS, PYRAMID, SAVE, Board, command, every_game, line, set_record, wins
from screen_checks import assert_text_fits

KLONDIKE, TRIPEAKS = kind_named("klondike"), kind_named("tripeaks")


def about_to_win(kind, seconds=100):
    win = wins(kind)[0]
    board = Board.at(kind, win.deal, win.words[:-1]).do("wait:10")
    board.game.clock = seconds * 1000 - 900
    return board, win.words


@pytest.mark.parametrize(
    ("game", "words", "shown"),
    [
        ("klondike", "AS AH", "30 points"),
        ("klondike-3", "AS AH turn", "30 pt"),
        ("tripeaks", "3C 4C", "3 pt"),
    ],
)
def test_the_table_shows_the_points_and_undo_gives_them_back(game, words, shown):
    board = Board.at(kind_named(game)).do(words)
    assert shown in board.text()
    assert_text_fits(board)
    assert shown not in board.do("undo undo").text()


@every_game
def test_a_win_shows_its_moves_and_time_and_sets_the_first_records(kind):
    board, words = about_to_win(kind)
    assert board.do(words[-1:]).shows(f"In {len(words)} moves and 1:40")
    assert not board.shows("New record")
    assert_text_fits(board)
    record = GameRecord(board.finish_saving().restart().player, kind.index)
    assert (record.fewest_moves, record.best_seconds) == (len(words), 100)
    assert record.most_points == (board.game.points() or 0)
    text = board.choose("Statistics").text() + board.do("RIGHT").text()
    assert all(words in " ".join(text) for words in ("Fewest moves", "Best time", "1:40"))


def test_the_result_explains_the_points_and_names_each_record_that_falls():
    board, words = about_to_win(TRIPEAKS)
    set_record(board.player, TRIPEAKS, 1, 1, 1, fewest_moves=99, best_seconds=101, most_points=1)
    earned, lost = board.do(words[-1:]).game.position.points(board.game.moves)
    assert board.shows(f"{earned - lost} points ({earned} less {lost})")
    assert board.shows("New record: moves, time, points")
    assert_text_fits(board)


@pytest.mark.parametrize("aided", [False, True])
def test_a_worse_or_aided_win_leaves_the_records(aided):
    board, words = about_to_win(TRIPEAKS)
    bests = (99, 101, 1) if aided else (30, 99, 999)
    names = ("fewest_moves", "best_seconds", "most_points")
    set_record(board.player, TRIPEAKS, 1, 1, 1, **dict(zip(names, bests, strict=True)))
    board.game.aided = aided
    assert not board.do(words[-1:]).shows("New record")
    assert tuple(getattr(GameRecord(board.player, TRIPEAKS.index), name) for name in names) == bests


def seconds_in(board, script):
    before = board.game.clock
    return round((board.do(script).game.clock - before) / 1000)


def test_the_clock_runs_only_while_the_table_is_lit_and_in_play():
    board = Board.at(PYRAMID, 69)
    assert seconds_in(board, "wait:3000") == 0  # no card has moved
    assert seconds_in(board, "B wait:3000") == 3
    assert seconds_in(board, "START wait:3000 UP A wait:3000 START") == 0
    assert seconds_in(board, "LEFT wait:400000") == 300  # and then the screen is dark
    board = Board.at(PYRAMID, 69, line(PYRAMID, 69)[:-1]).do("A")
    assert seconds_in(board, "wait:3000") == 0


def test_the_clock_survives_power_off_but_causes_no_save_and_no_drawing():
    board = Board.at().do("B wait:20000 B").finish_saving()
    writes, image = board.drive.flash.erases.total(), board.image()
    assert board.do("wait:9000").image() is image
    assert board.do("LEFT wait:9000").drive.flash.erases.total() == writes
    assert board.restart().game.clock // 1000 == 20


@pytest.mark.parametrize("name", ["format-1.sav", "format-2.sav"])
def test_an_older_save_has_no_records_and_its_game_no_time(name):
    board = Board({SAVE: (DATA / name).read_bytes()}).restart()
    assert board.game.started and seconds_in(board, "wait:2000") == 0 == board.game.clock
    (shown,) = command("stats", DATA / name, "--json").objects
    for kind in KINDS:
        row = shown["games"][kind.name]
        assert row["fewest_moves"] is row["best_seconds"] is row["most_points"] is None


def test_a_win_with_no_time_sets_no_record_of_time(tmp_path):
    board, words = about_to_win(KLONDIKE)
    board.game.clock = 0
    assert f"In {len(words)} moves" in board.do(words[-1:]).finish_saving().text()
    (tmp_path / SAVE).write_bytes(board.drive.contents(SAVE))
    row = command("stats", tmp_path / SAVE, "--json").objects[0]["games"]["klondike"]
    assert (row["fewest_moves"], row["best_seconds"]) == (len(words), None)
    assert row["most_points"] == board.game.points()


@pytest.mark.parametrize("clock", [9_900, 9_950, 9_990])
def test_the_clock_stops_at_the_winning_move_so_the_result_gives_the_recorded_time(clock):
    board, words = about_to_win(PYRAMID)
    board.game.clock = clock
    best = GameRecord(board.do(words[-1:]).player, PYRAMID.index).best_seconds
    assert board.shows(f"moves and 0:{best}")
