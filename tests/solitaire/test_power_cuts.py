import random

import pytest

from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.filesystem import BLOCK, SECTOR
from pybadge_solitaire.sim.flash import STAGES, PowerCut
from rig import (
    PYRAMID,
    SAVE,
    Board,
    every_game,
    line,
    save_file,
    saved,
    sealed,
)
from solitaire.saving import record

# For each kind of write: the game before it, and the presses that cause it.
WRITES = {
    "move": (saved(words="turn"), "B"),
    "win": (saved(deal=69, words=line(PYRAMID, 69)[:-1]), "A"),
    "leaving": (saved(words="turn"), "START DOWN A RIGHT A"),
    "setting": (saved(), "START UP UP A A"),
}


def outside_the_save(board):
    sectors = board.drive.entry(SAVE).sectors
    data = board.drive.flash.data
    return data[: sectors[0] * SECTOR], data[(sectors[-1] + 1) * SECTOR :][:BLOCK]


def with_neighbours(save):
    return Board({SAVE: save, "diary.txt": b"Dear diary" * 500})


def cut(board, stage, script):
    board.supply.stages_left = stage
    with pytest.raises(PowerCut):
        board.do(script + " wait:2000")


@pytest.mark.parametrize("write", WRITES)
def test_a_cut_at_every_stage_in_every_slot_leaves_the_state_before_or_after(write):
    body, script = WRITES[write]
    for slot in range(record.SLOTS):
        old = [sealed(saved(deal=number), number) for number in range(1, 16)]
        save = save_file(*old, sealed(body, 16), first_slot=slot)
        for stage, name in enumerate(STAGES):
            board = with_neighbours(save).restart()
            others = outside_the_save(board)
            cut(board, stage, script)
            after = board.state()
            assert after != body
            allowed = {"written": [after], "half written": [body, after]}.get(name, [body])
            assert board.restart().state() in allowed
            assert outside_the_save(board) == others


@every_game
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
    for _ in range(size(60, 10_000)):
        board.power_on().settle()
        # Sooner, the drive is not yet ours; docs/saves.md says what that can cost.
        board.clock += 5000 if board.app.saver.only_in_nvm else chance.choice((1100, 1100, 5000))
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
        assert board.restart().state() in recent
        assert outside_the_save(board) == others
        history.clear()
    assert board.app.saver.sequence > 30


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("stage", range(len(STAGES)))
def test_a_cut_in_the_fallback_goes_back_no_further_than_the_drive(write, stage):
    body, script = WRITES[write]
    on_drive = saved(deal=7)
    board = with_neighbours(save_file(sealed(on_drive, 1)))
    board.nvm.flash.data[:512] = sealed(body, 2)
    board.plug_in()
    cut(board.restart(), stage, script)
    after = board.state()
    allowed = {"before": [body], "written": [after], "half written": [on_drive, after]}
    assert board.restart().state() in allowed.get(STAGES[stage], [on_drive])
    assert not board.drive.flash.erases


def test_a_cut_while_the_save_file_is_made_harms_other_files_only_under_the_warning(size):
    ruined = 0
    for stage in range(0, 200, size(3, 1)):
        board = Board({"diary.txt": b"Dear diary"}).restart()
        before = {path: board.drive.contents(path) for path in board.drive.entries}
        board.supply.stages_left = stage
        at_the_cut = []

        def watching(fails=board.supply.fails, board=board, text=at_the_cut):
            text[:] = board.text()
            return fails()

        board.supply.fails = watching
        try:
            board.do("A").finish_saving()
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
