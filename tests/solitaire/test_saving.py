import json
import struct
import zlib

import pytest

from engine.game import Game
from engine.player import MOST_GAMES, Player
from engine.position import Position
from engine.records import GameRecord, RoundsRecord
from engine.stored import FLAGS_AT, GAMES_SIZE, HEAD_SIZE, KIND_AT
from engine.waiting import StoredGame
from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.filesystem import DIRECTORY_BLOCK, FAT_BLOCK, SECTOR, Entry
from pybadge_solitaire.sim.machine import START_MS, Reload
from rig import (
    ACES_HIGH,
    DATA,
    PYRAMID,
    SAVE,
    Board,
    command,
    every_family,
    every_game_in_full,
    greedy_words,
    line,
    packed,
    save_file,
    saved,
    sealed,
    set_record,
    welcomed,
    wins,
    with_neighbours,
)
from screen_checks import assert_text_fits
from solitaire.device.settings import NEW_DEALS, SAVED_SETTINGS
from solitaire.saving import reading, record


def blocks_a_save(board):
    """Two if the file lies so that each record's second sector starts a new erase block."""
    entry = board.drive.entries.get(SAVE)
    return 2 if entry and entry.sectors[0] % 8 == 7 else 1


def writes(board):
    return board.drive.flash.erases.total() // blocks_a_save(board), board.nvm.flash.erases.total()


def test_everything_comes_back_undo_and_redo_included():
    board = Board().restart()
    board.driver.begin(PYRAMID, 69)
    board.do(line(PYRAMID, 69)).driver.begin(ACES_HIGH, 2)
    before = board.do("QC 3C deal 4C undo").finish_saving().state()
    assert board.restart().state() == before and board.screen == "table"
    assert len(board.choose("Redo").game.moves) == 4
    assert not board.do("undo " * 4).game.moves and board.game.started


def test_a_won_game_stays_on_the_table_and_is_not_counted_again():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-1]).do("A").finish_saving().restart()
    assert board.shows("You won!")
    assert board.choose("New deal").tally()[:2] == [1, 1] and board.player.total == 50


@pytest.mark.parametrize("name", ["format-1.sav", "format-2.sav"])
def test_the_released_formats_still_open(name):
    board = Board({SAVE: (DATA / name).read_bytes()}).restart()
    if name == "format-2.sav":
        assert board.player.cleared == 1
    assert (board.player.total, board.tally(), board.tally(ACES_HIGH)) == (
        -2,
        [2, 1, 0, 0, 1, 50],
        [1, 1, 0, 1, 1, 0],
    )
    assert list(board.settings) == [0, 1, 3, 1, 0, 1, 0] + [1] * MOST_GAMES + [0]
    game = board.game
    assert (game.deal, list(game.moves), list(game.undone)) == (1, [35, 10, 254], [254])
    assert (game.started, game.aided, game.booked) == (True, True, False)


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_well_played_save_of_format_2_opens_whole(saved_again, tmp_path):
    """The JSON is what the release that made the save said of it."""
    board = Board({SAVE: (DATA / "format-2-played.sav").read_bytes()}).restart()
    assert writes(board.do("LEFT wait:2000")) == (0, 0)
    if saved_again:
        board.do("undo wait:400").choose("Redo").finish_saving().restart()
        assert writes(board)[0]
    (tmp_path / SAVE).write_bytes(board.drive.contents(SAVE))
    released = json.loads((DATA / "format-2-played.json").read_text())
    now = command("stats", tmp_path / SAVE, "--json").objects[0]
    for name, figures in released.pop("games").items():
        assert figures.items() <= now["games"][name].items()
    assert all(now[field] == value for field, value in released.items())
    assert list(board.settings[:-1]) == [0, 1, 4, 1, 1, 1, 0] + [0] * MOST_GAMES
    assert len(board.game.undone) == 3
    card, whole = board.player.round, read_round(100, board)
    assert (card.number, card.scores, card.deal_in_hand) == (100, [-52, -52], 0)
    assert (list(card.deals), list(card.bests)) == whole
    assert card.aided == [True, False, True] + [False] * 6
    assert [n for n in range(1, 101) if RoundsRecord(board.player).was_tried(n)] == [37]


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ["format-3-played", "format-4-played"])
def test_a_well_played_save_of_a_later_format_opens_whole(name, saved_again, tmp_path):
    board = Board({SAVE: (DATA / f"{name}.sav").read_bytes()}).restart()
    undone = board.game.undone
    if saved_again:
        board.do("undo wait:400").choose("Redo").finish_saving().restart()
        assert writes(board)[0] and board.game.undone == undone
    (tmp_path / SAVE).write_bytes(board.drive.contents(SAVE))
    released = json.loads((DATA / f"{name}.json").read_text())
    now = command("stats", tmp_path / SAVE, "--json").objects[0]
    assert released.pop("games").items() <= now["games"].items()
    assert released.items() <= now.items() and board.game.moves


def read_round(number, board):
    line = board.drive.contents("lib/solitaire/games/pyramid.rounds").splitlines()[number - 1]
    return tuple([int(field.split(b":")[part]) for field in line.split()] for part in (0, 1))


class Wide(Position):
    MOVE_BYTES = 2

    def legal_moves(self):
        return [1, 300, 65_535]

    def apply(self, move):
        pass

    take_back = apply

    def won(self):
        return False

    def left(self):
        return 52


def test_a_record_holds_wide_moves_and_sixteen_games():
    player = Player(1, Game(Wide, 5))
    while player.game.make_room(1):
        player.game.play(player.game.position.legal_moves()[len(player.game.moves) % 3])
    player.game.undo(100)
    last = GameRecord(player, MOST_GAMES - 1)
    last.played, last.last_ten = 7, [(True, 0), (False, 52)]
    last.store()
    body = packed(player, welcomed())
    opened = reading.read_player(body, welcomed())
    replay = StoredGame(opened.waiting[0])
    list(replay.replay(lambda kind: Wide))
    assert (replay.game.moves, replay.game.undone) == (player.game.moves, player.game.undone)
    assert len(replay.game.moves) == 1100 and tuple(replay.game.moves[:3]) == (1, 300, 65_535)
    assert vars(GameRecord(opened, 15)) == vars(last)


def test_it_saves_after_a_quiet_quarter_second_and_not_for_the_cursor():
    board = Board.at().do("turn").finish_saving()
    before = writes(board)[0]
    board.driver.press("B")
    board.run(190)
    assert writes(board)[0] == before
    board.run(50)
    assert writes(board)[0] == before + 1
    assert writes(board.do("LEFT wait:500 START B wait:500")) == (before + 1, 0)


def test_it_saves_within_two_seconds_however_busy_the_player():
    board = Board.at().do("B " + "LEFT wait:100 " * 13)
    assert board.clock < 8600 and len(board.restart().game.moves) == 1


def test_a_move_in_the_first_seconds_is_saved_in_time_without_taking_the_drive():
    board = Board.at().power_on()
    board.do("wait:1200 B wait:1950")
    assert not board.drive.writable and len(board.restart().game.moves) == 1


@pytest.mark.parametrize("offset", [300, record.GAMES_AT, 1023])
def test_a_damaged_record_falls_back_to_the_one_before(offset):
    newest = bytearray(sealed(saved(words="turn turn"), 8))
    newest[offset] ^= 1
    board = Board({SAVE: save_file(sealed(saved(words="turn"), 7), newest, first_slot=15)})
    assert len(board.restart().game.moves) == 1
    assert len(board.do("3C+TS").finish_saving().restart().game.position.discarded) == 2


@pytest.mark.parametrize(
    ("offset", "value"), [(HEAD_SIZE, 255), (KIND_AT, 15), (FLAGS_AT + 4, 9)], ids=str
)
def test_a_game_that_the_rules_reject_waits_with_a_word_and_the_totals_are_kept(offset, value):
    """By its move, its game or its deal."""
    body = saved(words="turn", total=77)
    body[record.GAMES_AT + offset] = value
    board = Board({SAVE: save_file(sealed(body, 1))}).restart()
    assert board.shows("A game waits") and board.player.total == 77 and not board.game.started
    assert_text_fits(board)
    (kept,) = board.do("A B").finish_saving().restart().player.waiting
    assert kept[offset] == value and board.screen == "table"


@pytest.mark.parametrize("in_nvm", [False, True])
def test_a_newer_format_is_never_overwritten_and_the_player_is_told(in_nvm):
    newer = struct.pack(record.HEADER, record.MAGIC, record.FORMAT + 1, 9) + bytes(498)
    newer += struct.pack("<I", zlib.crc32(newer))
    board = Board({} if in_nvm else {SAVE: save_file(newer)})
    if in_nvm:
        board.nvm.flash.data[:512] = newer
    assert board.restart().shows("newer version")
    assert_text_fits(board)
    assert writes(board.do("A turn wait:70000").finish_saving()) == (0, 0) and board.game.moves


def test_the_drive_has_its_cache_before_a_page_swells_the_heap():
    board = Board.at().do("wait:100 RIGHT")
    assert not board.drive.has_cache
    assert board.do("START").drive.has_cache


def test_a_computer_keeps_its_drive_and_saving_is_rationed():
    board = Board.at()
    board.plug_in()
    board.restart().do("turn wait:400")
    assert board.shows("On USB: saves once a minute")
    board.do("turn wait:2000 " * 20)
    assert writes(board) == (0, 1) and not board.shows("On USB")
    assert writes(board.do("wait:20000")) == (0, 2)
    assert writes(board.choose("Restart").do("RIGHT A wait:400")) == (0, 3)
    assert writes(board.choose("Settings").choose("Sound").do("wait:400")) == (0, 4)
    assert not board.drive.writable and board.restart().player.total == -52


@pytest.mark.parametrize("late_ms", [3400, 4900])
def test_a_computer_that_is_slow_to_appear_still_keeps_its_drive(late_ms):
    board = Board.at().power_on()
    board.computer_appears_at = START_MS + late_ms
    assert not board.do("B wait:3200 B wait:20000").drive.writable
    assert board.runtime.usb_connected and not board.computer_locked_out


@pytest.mark.parametrize("played_on_usb", [False, True])
def test_the_drive_is_never_taken_before_a_press(played_on_usb):
    board = Board()
    if played_on_usb:
        board.plug_in()
        board.restart().begin().do("turn").finish_saving().unplug(ejected=True)
    board.power_on().computer_appears_at = 90_000
    board.run(100_000)
    assert board.runtime.usb_connected and not board.computer_locked_out


def restarted_by_a_computer(board, buttons, gap_ms, last_ms):
    """Runs code.py's own loop, with a press every so often, and a write to the drive at the end."""
    start = board.clock + 1000
    due = [(start + gap_ms * index, button) for index, button in enumerate(buttons)]
    end = due[-1][0] + last_ms

    def world():
        board.clock += 10
        if due and board.clock >= due[0][0]:
            board.set_button(due[0][1], True)
            board.set_button(due.pop(0)[1], False)
        if board.clock > end:
            board.before_ticks = lambda: None
            raise Reload

    board.before_ticks = world
    board.run_as_main()
    board.settle()


@pytest.mark.parametrize("last_ms", [20, 100, 2000])
@pytest.mark.parametrize("on_usb", [True, False])
def test_a_restart_loses_no_move(on_usb, last_ms):
    board = Board.at()
    if on_usb:
        board.plug_in()
    restarted_by_a_computer(board, ["B"] * 6, 1500, last_ms)
    assert len(board.game.moves) == 6


def test_a_restart_with_nothing_new_writes_nothing():
    board = Board.at()
    board.plug_in()
    restarted_by_a_computer(board, ["LEFT"], 0, 500)
    assert writes(board) == (0, 0)


def test_a_restart_while_a_win_is_being_booked_books_it_once():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-3])
    board.plug_in()
    board.restart().do("LEFT A wait:400 LEFT A wait:400")

    def half_booked():
        raise Reload

    board.game.position.cleared = lambda: board.game.booked and half_booked()
    with pytest.raises(Reload):
        board.do("A")
    board.app.close()
    assert board.restart().player.total == 50 and board.tally()[:2] == [1, 1]


def test_a_restart_within_a_move_saves_the_position_before_it():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-3])
    board.plug_in()
    board.restart().do("LEFT A wait:400 LEFT A wait:400")
    before, position = board.state(), board.game.position

    def half_made():
        raise Reload

    position.cleared = lambda: position.won() and half_made()
    with pytest.raises(Reload):
        board.do("A")
    board.app.close()
    assert board.restart().state() == before


@pytest.mark.parametrize(("volts", "moves"), [(4.0, 3), (3.5, 1)])
def test_pulling_the_cable_saves_at_once_if_the_battery_reads_well(volts, moves):
    board = Board.at()
    board.plug_in()
    board.restart().do("turn wait:400 turn wait:400 turn")
    board.peripherals.set_battery(volts)
    board.unplug(ejected=False)
    assert len(board.do("wait:10").restart().game.moves) == moves


def test_on_usb_a_hints_mark_is_saved_as_promptly_as_a_result():
    board = Board.at(deal=69)
    board.plug_in()
    board.restart().do("turn wait:400").choose("Hint").do("wait:400")
    assert board.restart().game.aided


def test_a_computer_plugged_in_later_does_not_stop_full_saving():
    board = Board.at().do("turn").finish_saving()
    board.plug_in()
    assert writes(board.do("turn wait:400 turn wait:400")) == (3, 0)


@pytest.mark.parametrize("ejected", [True, False])
def test_unplugging(ejected):
    board = Board.at()
    board.plug_in()
    board.restart().do("turn wait:400")
    board.unplug(ejected)
    board.do("turn wait:6000")
    assert board.drive.writable == ejected and board.shows("Press reset") != ejected
    assert len(board.finish_saving().restart().game.moves) == 2


@every_family
@pytest.mark.parametrize("trouble", ["Drive full", "Low power", "Bad file"])
def test_a_drive_that_cannot_have_a_save_file_says_why_and_plays_on(trouble, kind):
    board = Board({SAVE: bytes(record.FILE_SIZE + 1)} if trouble == "Bad file" else {})
    if trouble == "Drive full":
        board.drive.copy_in({"film.avi": bytes((len(board.drive.free_sectors()) - 100) * SECTOR)})
    board.peripherals.set_battery(3.55 if trouble == "Low power" else 4)
    board.restart().driver.begin(kind, 2)
    assert board.do("A wait:500").shows(f"{trouble}: saves once a minute")
    assert_text_fits(board)
    assert board.finish_saving().restart().game.moves and not writes(board)[0]


def test_a_save_file_is_made_in_one_piece_on_a_drive_with_holes():
    board = Board({f"file{number}": bytes(SECTOR * 20) for number in range(60)})
    for number in range(0, 60, 2):
        del board.drive.entries[f"file{number}"]
    board.restart().begin().do("turn").finish_saving()
    assert board.drive.entry(SAVE).fragments() == 1 and not board.app.saver.trouble


def test_a_short_save_file_is_read_and_made_again():
    board = Board({SAVE: save_file(sealed(saved(total=9), 1))[:9000]}).restart()
    assert board.shows("The save was cut short")
    assert_text_fits(board)
    board.do("turn").finish_saving()
    assert board.drive.entry(SAVE).size == record.FILE_SIZE and board.restart().player.total == 9


@every_game_in_full("pyramid", "klondike")
def test_wear_allows_ten_thousand_games_where_a_record_lies_in_one_block(kind):
    board, games = with_neighbours(save_file(sealed(saved(), 1)), 0).restart(), 0
    for deal, words in [(1, greedy_words(kind, 1))] + [(w.deal, w.words) for w in wins(kind)[:2]]:
        board.driver.begin(kind, deal)
        for word in words:
            board.do(f"{word} wait:300")
        games += 1
    erases = board.drive.flash.erases
    assert len(erases) == record.SLOTS + blocks_a_save(board) - 1 and writes(board)[1] == 0
    # Four suits take about 160 moves a game, and miss that: docs/saves.md gives their figure.
    assert 100_000 * games / max(erases.values()) >= (9600 if kind.name == "spider-4" else 10_000)


def test_a_save_file_in_two_pieces_is_read_but_not_written():
    board = Board({"a": bytes(40 * SECTOR), "b": b"b"})
    del board.drive.entries["a"]
    board.drive.copy_in({SAVE: save_file(sealed(saved(total=9), 1))})
    assert board.drive.entry(SAVE).fragments() == 2
    assert board.restart().do("turn wait:500").shows("Bad file") and writes(board) == (0, 1)
    assert board.player.total == 9


def with_blank_in_pieces():
    """As a computer leaves it on a drive with holes."""
    board = Board({f"file{number}": bytes([number]) * SECTOR * 20 for number in range(40)})
    for number in range(0, 40, 2):
        del board.drive.entries[f"file{number}"]
    board.drive.copy_in({SAVE: BLANK})
    assert board.drive.entry(SAVE).fragments() > 1
    return board


def rewrites_of_the_tables(board):
    erases = board.drive.flash.erases
    return erases[FAT_BLOCK] + erases[DIRECTORY_BLOCK]


def test_with_installs_blank_file_the_board_never_risks_the_drive():
    board = Board({SAVE: BLANK}).restart().begin().do("turn").finish_saving()
    assert board.app.saver.file and not rewrites_of_the_tables(board)
    assert Board({SAVE: board.drive.contents(SAVE)}).restart().game.moves


def test_a_blank_file_in_pieces_is_made_again_once_and_then_saves_in_full():
    board = with_blank_in_pieces()
    others = {path: board.drive.contents(path) for path in board.drive.entries if path != SAVE}
    board.restart().begin().do("turn").finish_saving()
    assert board.drive.entry(SAVE).fragments() == 1 and not board.app.saver.trouble
    risked = rewrites_of_the_tables(board)
    assert len(board.restart().do("turn").finish_saving().restart().game.moves) == 2
    assert (rewrites_of_the_tables(board), writes(board)[1]) == (risked, 0)
    assert all(board.drive.contents(path) == data for path, data in others.items())


@pytest.mark.parametrize("trouble", ["Drive full", "Low power"])
def test_a_blank_file_in_pieces_waits_for_room_and_a_good_battery(trouble):
    board = with_blank_in_pieces()
    if trouble == "Drive full":
        board.drive.copy_in({"film.avi": bytes((len(board.drive.free_sectors()) - 100) * SECTOR)})
    board.peripherals.set_battery(3.55 if trouble == "Low power" else 4)
    assert board.restart().begin().do("turn wait:500").shows(trouble) and not writes(board)[0]
    board.finish_saving().drive.entries.pop("film.avi", None)
    board.peripherals.set_battery(4)
    board.restart().do("turn").finish_saving()
    assert board.app.saver.file and len(board.restart().game.moves) == 2


def test_a_drive_with_no_room_in_one_piece_is_risked_once_and_not_at_every_start():
    board = with_blank_in_pieces()
    board.drive.copy_in({"film.avi": bytes(len(board.drive.free_sectors()) * SECTOR)})
    for number in range(1, 20, 2):
        sectors = board.drive.entries.pop(f"file{number}").sectors
        board.drive.entries[f"stub{number}"] = Entry(SECTOR, sectors[:1])
    assert board.restart().begin().do("turn wait:500").shows("Bad file")
    risked = rewrites_of_the_tables(board.finish_saving())
    assert risked and board.restart().do("turn wait:500").shows("Bad file")
    assert rewrites_of_the_tables(board) == risked and len(board.restart().game.moves) == 2


def test_it_saves_in_time_while_screens_keep_changing():
    board = Board.at().do("turn").finish_saving()
    for button in ["B"] + ["START", "B"] * 15:
        board.set_button(button, True)
        board.set_button(button, False)
    board.run(200)
    board.clock += 1500
    board.run(100)
    assert len(board.peripherals.events) and len(board.restart().game.moves) == 2


@pytest.mark.parametrize(
    ("total", "words"), [(2**31 - 9, line(PYRAMID, 69)[:-1]), (9 - 2**31, "turn")]
)
def test_counters_stop_at_their_limits(total, words):
    board = Board({SAVE: save_file(sealed(saved(deal=69, words=words, total=total), 2**32 - 2))})
    most = [2**32 - 1] * 3 + [2**16 - 1] * 2 + [50]
    set_record(board.restart().player, PYRAMID, *most)
    board.do("A") if total > 0 else board.choose("New deal").do("RIGHT A")
    board.finish_saving().restart()
    assert board.player.total == (2**31 - 1 if total > 0 else -(2**31))
    assert board.tally() == (most if total > 0 else [*most[:3], 0, *most[4:]])
    assert_text_fits(board)
    assert_text_fits(board.choose("Statistics"))
    board.driver.press("START")
    board.driver.begin(PYRAMID, 2)
    for made in range(1, 4):  # the record's own number goes on past its limit
        assert len(board.do("turn").finish_saving().restart().game.moves) == made


def test_a_win_just_after_the_cable_is_pulled_is_saved_at_once():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-1])
    board.plug_in()
    board.restart().do("wait:400").unplug(ejected=True)
    assert board.do("wait:100 A wait:1000").restart().player.total == 50


def test_moves_that_were_packed_are_saved_while_the_error_screen_shows():
    board = Board.at()
    board.plug_in()
    board.restart().do("turn wait:400 " * 3).crashes_are_fatal = False
    board.break_next_press()
    board.do("LEFT").unplug(ejected=False)
    assert len(board.do("wait:50").restart().game.moves) == 3


def test_a_restart_within_an_idle_step_keeps_the_last_move():
    board = Board.at()
    board.plug_in()
    board.restart().do("turn wait:400 turn wait:30")

    def reload(now):
        raise Reload

    board.app.session.buttons.poll = reload
    with pytest.raises(Reload):
        board.step()
    board.app.close()
    assert len(board.restart().game.moves) == 2


def test_on_usb_a_round_is_saved_as_promptly_as_a_result():
    board = Board.at()
    board.plug_in()
    board.restart().do("turn wait:400").player.round.aided[8] = True
    assert board.do("LEFT wait:400").restart().player.round.aided[8]


def test_an_error_half_way_through_packing_loses_nothing():
    class FailsOnce(list):
        def __len__(self):
            board.player.round.scores = []
            raise MemoryError

    board = Board.at(total=12)
    board.plug_in()
    board.restart().do("turn wait:400 turn wait:400").crashes_are_fatal = False
    board.driver.get_ready("B")
    board.player.round.scores = FailsOnce()
    Driver.tap(board.driver, "B")
    assert board.do("wait:400").shows("MemoryError")
    board.do("A").finish_saving().restart()
    assert (board.player.total, len(board.game.moves)) == (12, 3)


def test_the_games_just_fill_the_record_and_the_record_its_slot():
    assert record.GAMES_AT + GAMES_SIZE == record.LONGEST == record.STRIDE
    assert record.LEDGER_AT + SAVED_SETTINGS <= 42 and SAVED_SETTINGS - NEW_DEALS == MOST_GAMES
