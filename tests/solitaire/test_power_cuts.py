import random
import struct
import zlib

import pytest

from engine.game import MOST_MOVES
from engine.player import Player
from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.filesystem import BLOCK, SECTOR
from pybadge_solitaire.sim.flash import STAGES, PowerCut
from rig import (
    DATA,
    PYRAMID,
    SAVE,
    Board,
    every_game_in_full,
    kind_named,
    line,
    packed,
    played,
    save_file,
    saved,
    sealed,
    welcomed,
    with_neighbours,
)
from solitaire.saving import reading, record

# For each kind of write: the game before it, any presses that lead there, and those that cause it.
WRITES = {
    "move": (saved(words="turn"), "", "B"),
    "win": (saved(deal=69, words=line(PYRAMID, 69)[:-1]), "", "A"),
    "leaving": (saved(words="turn"), "wait:100 START", "DOWN A RIGHT A"),
    "setting": (saved(), "wait:100 START", "UP A UP UP A A"),
}


def outside_the_save(board):
    sectors = board.drive.entry(SAVE).sectors
    data = board.drive.flash.data
    return data[: sectors[0] * SECTOR], data[(sectors[-1] + 1) * SECTOR :][:BLOCK]


def cut(board, stage, script):
    board.supply.stages_left = stage
    with pytest.raises(PowerCut):
        board.do(script + " wait:2000")


@pytest.mark.parametrize("write", WRITES)
def test_a_cut_at_every_stage_in_every_slot_leaves_the_state_before_or_after(write, size):
    body, lead, script = WRITES[write]
    for slot in range(0, record.SLOTS, size(5, 1)):
        old = [sealed(saved(deal=number), number) for number in range(1, 16)]
        save = save_file(*old, sealed(body, 16), first_slot=slot)
        for stage, name in enumerate(STAGES):
            board = with_neighbours(save).restart().do(lead)  # the first menu saves too
            others = outside_the_save(board)
            cut(board, stage, script)
            after = board.state()
            assert after != body
            allowed = {"written": [after], "half written": [body, after]}.get(name, [body])
            assert board.restart().state() in allowed
            assert outside_the_save(board) == others


@every_game_in_full("pyramid", "freecell")
def test_random_cuts_in_random_play_lose_two_seconds_at_most(kind, size):
    chance = random.Random(1)
    board = with_neighbours(save_file(sealed(saved(kind), 1)))
    others, step, history = outside_the_save(board), board.step, []

    def recording():
        try:
            step()
        finally:
            if hasattr(board.app.session, "player"):
                history.append((board.clock, board.state()))

    board.step = recording
    board.power_on().settle()
    for _ in range(size(60, 10_000)):
        # The first write comes at 3.1 s, or a step of a search later: docs/saves.md says what a
        # sooner change can cost.
        board.clock += 5000 if board.app.saver.only_in_nvm else chance.choice((1250, 1250, 5000))
        board.supply.stages_left = chance.randrange(3 * len(STAGES))
        try:
            for _ in range(chance.randrange(1, 40)):
                board.driver.press(chance.choices(BUTTONS, (8, 8, 1, 1, 1, 2, 0, 1))[0])
                board.run(chance.choice((0, 100, 300)))
        except PowerCut:
            pass
        board.supply.stages_left = None
        # A state lasts until the step after it.
        until = [when for when, _ in history[1:]] + [board.clock]
        recent = {
            state
            for (_, state), end in zip(history, until, strict=True)
            if end >= board.clock - 2000
        }
        history.clear()
        board.power_on().settle()
        assert board.state() in recent and outside_the_save(board) == others
    assert board.app.saver.sequence > 30


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("stage", range(len(STAGES)))
def test_a_cut_in_the_fallback_goes_back_no_further_than_the_drive(write, stage):
    body, lead, script = WRITES[write]
    on_drive = saved(deal=7)
    board = with_neighbours(save_file(sealed(on_drive, 1)))
    board.nvm.flash.data[: len(body)] = sealed(body, 2)
    board.plug_in()
    cut(board.restart().do(lead), stage, script)
    after = board.state()
    allowed = {"before": [body], "written": [after], "half written": [on_drive, after]}
    assert board.restart().state() in allowed.get(STAGES[stage], [on_drive])
    assert not board.drive.flash.erases


@pytest.mark.parametrize("in_pieces", [False, True], ids=["missing", "blank, in pieces"])
def test_a_cut_while_the_save_file_is_made_harms_other_files_only_under_the_warning(
    in_pieces, size
):
    ruined = 0
    for stage in range(size(1, 0), 400, size(30 if in_pieces else 3, 1)):
        board = Board({"notes.txt": b"n" if in_pieces else None, "diary.txt": b"Dear diary"})
        if in_pieces:
            del board.drive.entries["notes.txt"]
            board.drive.copy_in({SAVE: save_file()})
        board.restart()
        before = {path: board.drive.contents(path) for path in board.drive.entries if path != SAVE}
        board.supply.stages_left = stage
        at_the_cut = []

        def watching(fails=board.supply.fails, board=board, text=at_the_cut):
            text[:] = board.text()
            return fails()

        board.supply.fails = watching
        try:
            board.do("A A").finish_saving()
            break
        except PowerCut:
            warned = "Keep switched on" in at_the_cut
        if board.drive.ruined or any(board.drive.contents(path) != before[path] for path in before):
            assert warned
            ruined += 1
        else:
            board.restart().driver.begin()
            assert board.do("turn").finish_saving().restart().game.moves
            assert board.drive.entry(SAVE).size == record.FILE_SIZE
    assert ruined and stage > 90


def endless(moves, alignment=5, slot=0, undone=0):
    """Klondike, with the stock turned round and round."""
    game = played(kind_named("klondike"), 1)
    for _ in range(moves + undone):
        game.play(game.position.legal_moves()[-1])
    if undone:
        game.undo(undone)
    body = packed(Player(kind_named("klondike").index, game), welcomed())
    return with_neighbours(save_file(sealed(body, 1), first_slot=slot), alignment)


def one_more_move(board):
    board.game.play(board.game.position.legal_moves()[-1])
    board.app.saver.flush(0, True)


def newest_on_drive(board):
    """Far quicker than a restart, by the same reader."""
    newest = reading.Newest(bytearray(record.LONGEST))
    newest.offer_file(board.drive.open(SAVE, "rb"))
    return newest.record[: record.length(newest.record)]


@pytest.mark.parametrize("alignment", range(8))
@pytest.mark.parametrize("moves", [1, 1000])
def test_at_every_alignment_cuts_are_safe_and_the_flash_lasts(moves, alignment):
    board = endless(moves, alignment).restart().do("B").finish_saving()
    others, flash, saver = outside_the_save(board), board.drive.flash, board.app.saver
    flash.erases.clear()
    for _ in range(record.SLOTS):
        one_more_move(board)
    assert 100_000 * record.SLOTS / max(flash.erases.values()) >= 750_000
    stages = flash.erases.total() // record.SLOTS * len(STAGES)
    for _ in range(record.SLOTS):
        before, intact, sequence = newest_on_drive(board), bytes(flash.data), saver.sequence
        board.game.play(board.game.position.legal_moves()[-1])
        after = sealed(packed(board.player, board.settings), sequence + 1)
        for stage in range(stages):
            board.supply.stages_left = stage
            with pytest.raises(PowerCut):
                saver.flush(0, True)
            assert newest_on_drive(board) in ([after] if stage == stages - 1 else [before, after])
            assert outside_the_save(board) == others
            flash.data[:], saver.sequence = intact, sequence
        saver.flush(0, True)
    assert board.state() == board.restart().state() and len(board.game.moves) == moves + 33


@pytest.mark.parametrize("on_usb", [False, True])
def test_the_longest_game_shows_progress_saves_and_undoes_to_its_start(on_usb):
    board, seen = endless(1000, undone=MOST_MOVES - 1000), set()
    if on_usb:
        board.plug_in()
    board.power_on()
    refresh = board.display.refresh
    board.display.refresh = lambda: (refresh(), seen.update(board.text()))
    board.settle()
    assert {"Resuming your game: 0%", "Resuming your game: 90%"} <= seen
    board.restart().do("SELECT").finish_saving().restart()
    assert (len(board.game.moves), len(board.game.undone)) == (999, MOST_MOVES - 999)
    board.game.undo(999)
    fresh = played(kind_named("klondike"), 1).position
    assert vars(board.game.position) == vars(fresh) and not board.shows("Resuming")


@pytest.mark.parametrize("in_nvm", [False, True])
@pytest.mark.parametrize("alignment", [0, 7])
def test_a_cut_during_the_change_from_format_1_loses_nothing(alignment, in_nvm):
    save = (DATA / "format-1.sav").read_bytes()
    slots = [save[record.slot_at(slot) :][:SECTOR] for slot in range(record.SLOTS)]
    old = max((each for each in slots if each[:4] == b"SOLI"), key=lambda each: each[9:5:-1])
    for stage in range(len(STAGES) * (2 if alignment == 7 else 1)):
        board = with_neighbours(save_file() if in_nvm else save, alignment)
        if in_nvm:
            board.nvm.flash.data[:SECTOR] = old
        before = board.restart().state()
        assert (board.player.total, list(board.game.moves)) == (-2, [35, 10, 254])
        cut(board, stage, "B")
        assert board.state() != before
        assert (board.state(), before).count(board.restart().state()) == 1


def test_the_first_sector_is_sound_and_newer_to_a_reader_of_an_older_format():
    head = sealed(saved(words="turn"), 7)[:SECTOR]
    assert head[:10] == b"SOLI\4\0\7\0\0\0" and head[-4:] == struct.pack(
        "<I", zlib.crc32(head[:-4])
    )
