"""Saving on the real firmware: cuts inside erases and page programs, wear, and released saves."""

import functools
import json
import random
import re
import struct
import subprocess

import pytest

from emulated import holding, installed, newest, save_on, shows_resumed, state_in, twin
from engine.player import Player
from engine.waiting import put_away
from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.emulator.board import Board
from pybadge_solitaire.emulator.core import ERASE_BLOCK
from pybadge_solitaire.emulator.drive import files_in, new_drive, with_files
from pybadge_solitaire.emulator.twin import DRIVE_IS_FREE_MS, Twin
from pybadge_solitaire.games.kinds import kind_named
from rig import (
    DATA,
    PYRAMID,
    SAVE,
    command,
    files,
    packed,
    played,
    sampled,
    save_file,
    sealed,
    welcomed,
)
from solitaire.saving.record import FILE_SIZE, SECTOR, SLOT_STEP, SLOTS, slot_at
from spiders import FOUR, long_game

CLUSTER = 1024
# The sectors by which a file can start into an erase block, since clusters start at odd ones.
ALIGNMENTS = (1, 3, 5, 7)
# By the emulator's counter of each, the milliseconds that it takes.
TAKES_MS = {"flash_erases": 45, "flash_programs": 0.6, "nvm_erases": 50, "nvm_programs": 1.5}
GLANCE_MS = 0.05
SAVED_WITHIN_MS = 2000


@functools.cache
def _long_spider():
    player = Player(FOUR.index, played(FOUR, 1, long_game(FOUR, 1020)))
    put_away(player)
    return player.waiting[0]


class Play:
    """A game in which each B turns the stock, so that every save is known beforehand."""

    def __init__(self, sectors=2):
        passes = (["turn"] * 24 + ["redeal"]) * 28
        self.kind, self.words = (PYRAMID, []) if sectors == 2 else (kind_named("klondike"), passes)
        self.waiting = [_long_spider()] if sectors == 8 else []
        assert len(self.body()) == sectors * SECTOR

    def body(self, total=77):
        player = Player(self.kind.index, played(self.kind, 1, self.words))
        player.total, player.waiting = total, self.waiting
        return packed(player, welcomed())

    def used_file(self, next_slot=0):
        """With every slot written, as after long play. Older records have other totals."""
        ages = {(next_slot - SLOT_STEP * (age + 1)) % SLOTS: age for age in range(SLOTS)}
        return save_file(*(sealed(self.body(77 - ages[s]), 99 - ages[s]) for s in range(SLOTS)))

    def turn(self, board):
        self.words.append("turn")
        board.tap("B")

    def turn_and_save(self, board):
        self.turn(board)
        wait_until_saved(board)

    def is_saved_on(self, board):
        return state_in(save_on(board), bytes(board.nvm)) == state_in(holding(self.body()))

    def resume(self, board):
        """Switch on. The game must be whole, and at most its last move may be lost."""
        board.boot()
        if not self.is_saved_on(board):
            self.words = self.words[:-1]
        assert self.is_saved_on(board), "neither the last save nor the one before"
        assert shows_resumed(board, holding(self.body()))


def wait_for_next(board, counter, nth=1):
    """Stop just after that many more operations have begun."""
    wanted, end = getattr(board.count, counter) + nth, board.now + DRIVE_IS_FREE_MS
    while getattr(board.count, counter) < wanted:
        assert board.now < end, f"too few {counter}"
        board.run(GLANCE_MS)


def wait_until_saved(board):
    wait_for_next(board, "flash_erases")
    board.settle()


def cut_inside(board, counter, nth, chance):
    wait_for_next(board, counter, nth)
    board.run(chance.uniform(0.05, 0.8) * TAKES_MS[counter])
    assert board.cut_power()


def mtools(tmp_path, image, tool, *paths):
    """What it prints, and the image afterwards."""
    path = tmp_path / "drive.img"
    path.write_bytes(image)
    result = subprocess.run([tool, "-i", path, *paths], capture_output=True, text=True, check=True)
    return result.stdout, path.read_bytes()


def pieces(tmp_path, image, name=SAVE):
    """Where a file lies in the flash, by the drive's own FAT."""
    sector, per_cluster, reserved, fats, entries, per_fat = struct.unpack_from(
        "<HBHBH3xH", image, 11
    )
    assert sector * per_cluster == CLUSTER
    origin = (reserved + fats * per_fat) * sector + 32 * entries - 2 * CLUSTER
    runs = re.findall(r"<(\d+)-?(\d*)>", mtools(tmp_path, image, "mshowfat", "::" + name)[0])
    return [
        range(origin + int(first) * CLUSTER, origin + (int(last or first) + 1) * CLUSTER)
        for first, last in runs
    ]


class Drive:
    """One whose save file starts `alignment` sectors into a block, between two of the owner's."""

    def __init__(self, firmware, tmp_path, save, alignment, program=None):
        chance = random.Random(0)
        image = with_files(new_drive(firmware), program or files())
        free = pieces(tmp_path, with_files(image, {SAVE: save}))[-1].stop - FILE_SIZE
        notes = chance.randbytes(ERASE_BLOCK + (alignment * SECTOR - free) % ERASE_BLOCK)
        for each in ({"notes.txt": notes}, {SAVE: save}, {"diary.txt": chance.randbytes(9000)}):
            image = with_files(image, each)
        self.image, (self.save,) = image, pieces(tmp_path, image)
        assert self.save.start % ERASE_BLOCK == alignment * SECTOR
        assert pieces(tmp_path, image, "notes.txt")[-1].stop == self.save.start
        assert pieces(tmp_path, image, "diary.txt")[0].start == self.save.stop

    def is_whole(self, board):
        return same_outside(self.save, self.image, board)


def same_outside(save, image, board):
    """Byte for byte: the boot sector, the FAT, every directory and file, and the free space."""
    now = bytes(board.flash)
    return now[: save.start] == image[: save.start] and now[save.stop :] == image[save.stop :]


def erased_blocks(board):
    return {block: erases for block, erases in enumerate(board.erases_of_block) if erases}


def blocks_within(span):
    return set(range(-(-span.start // ERASE_BLOCK), span.stop // ERASE_BLOCK))


def blocks_a_save(alignment, sectors):
    return 1 + ((alignment + sectors) * SECTOR > ERASE_BLOCK)


@pytest.mark.parametrize(
    ("alignment", "slot", "sectors"),
    [
        sampled(*case, taken=case in [(1, 15, 2), (3, 0, 8), (7, 15, 2)])
        for case in [(a, slot, n) for a in ALIGNMENTS for slot in (0, 15) for n in (2, 8)]
    ],
)
def test_cuts_in_the_save_file_cost_one_move_at_most(
    firmware, tmp_path, alignment, slot, sectors, size
):
    """Each start meets what the last cut left. The first cuts are in a slot beside a guard."""
    play, chance = Play(sectors), random.Random(alignment + slot)
    drive = Drive(firmware, tmp_path, play.used_file(slot), alignment)
    board, blocks = Board(firmware, drive.image).boot(), blocks_a_save(alignment, sectors)
    for _ in range(size(1, 3)):
        for is_first_save, counter, nth in (
            (True, "flash_erases", chance.randint(1, 1 + blocks)),
            (True, "flash_programs", chance.randint(1, 2 + 2 * sectors)),
            (False, "flash_erases", blocks),
            (False, "flash_programs", chance.randint(1, 2 * sectors)),
        ):
            board.run(DRIVE_IS_FREE_MS)
            if not is_first_save:
                play.turn_and_save(board)
                assert play.is_saved_on(board)
            play.turn(board)
            cut_inside(board, counter, nth, chance)
            play.resume(board)
            assert drive.is_whole(board)
    assert not board.count.nvm_erases


def test_cuts_in_the_nvm_cost_one_move_at_most(firmware, tmp_path, size):
    """A move in the first seconds cannot wait for the drive."""
    play, chance = Play(), random.Random(1)
    drive = Drive(firmware, tmp_path, play.used_file(), 7)
    board = Board(firmware, drive.image).boot()
    for counter, nth in [("nvm_erases", 1), ("nvm_programs", 1), ("nvm_programs", 2)] * size(1, 8):
        play.turn(board)
        cut_inside(board, counter, nth, chance)
        play.resume(board)
        assert bytes(board.flash) == drive.image
    erases = board.count.nvm_erases
    play.turn(board)
    wait_for_next(board, "nvm_erases")
    board.settle()
    assert not board.cut_power() and board.count.nvm_erases == erases + 1
    assert play.is_saved_on(board) and bytes(board.flash) == drive.image

    play.resume(board)  # the newest record is now in the nvm alone, so that is not risked
    play.turn(board)
    cut_inside(board, "flash_erases", 1, chance)
    play.resume(board)
    assert drive.is_whole(board) and board.count.nvm_erases == erases + 1


CARELESS = """
import os, storage
storage.remount("/", readonly=False)
file = open("/solitaire.sav", "r+b")
file.seek({at})
file.write(bytes(512))
os.sync()
file.close()
"""


@pytest.mark.parametrize(
    ("at", "erase", "is_whole"),
    [(slot_at(0), 1, True), (0, 1, False), (FILE_SIZE - SECTOR, 1, False), (slot_at(0), 2, False)],
    ids=["a slot", "the first guard", "the last guard", "closing the file"],
)
def test_harm_to_the_drive_is_noticed(firmware, tmp_path, at, erase, is_whole):
    drive = Drive(firmware, tmp_path, BLANK, 3, {"code.py": CARELESS.format(at=at).encode()})
    board = Board(firmware, drive.image)
    board.switch_on()
    cut_inside(board, "flash_erases", erase, random.Random(1))
    assert drive.is_whole(board) == is_whole


def test_losing_more_than_one_move_is_noticed(firmware, tmp_path):
    play = Play()
    board = Board(firmware, Drive(firmware, tmp_path, play.used_file(), 1).image).boot()
    play.turn(board)
    play.turn(board)
    board.cut_power()
    with pytest.raises(AssertionError, match="neither"):
        play.resume(board)
    assert not shows_resumed(board, holding(play.body()))


def test_after_install_first_play_touches_neither_the_fat_nor_a_directory(firmware, tmp_path):
    image = installed(firmware, tmp_path / "CIRCUITPY")
    (save,) = pieces(tmp_path, image)
    board = Board(firmware, image)
    driver = Twin(board, {SAVE: BLANK})
    driver.wait_for_the_drive()
    driver.begin().make("turn")
    driver.choose("Hint")
    board.cut_power()
    assert shows_resumed(board.boot(), driver.machine.drive.contents(SAVE))
    assert erased_blocks(board) and set(erased_blocks(board)) <= blocks_within(save)
    assert same_outside(save, image, board)


def with_holes(firmware, tmp_path, save, holes):
    """A computer has deleted some files, and then put the save file in their place."""
    image = with_files(new_drive(firmware), files())
    for number in range(holes):
        image = with_files(image, {f"gone{number}": bytes(5000), f"kept{number}": b"Mine" * 999})
    image = with_files(mtools(tmp_path, image, "mdel", "::gone*")[1], {SAVE: save})
    assert len(pieces(tmp_path, image)) == holes + 1
    return image


@pytest.mark.parametrize("holes", [1, sampled(2, taken=False), 9])
def test_a_blank_file_in_pieces_is_made_again_and_saving_is_then_full(firmware, tmp_path, holes):
    image, play = with_holes(firmware, tmp_path, BLANK, holes), Play()
    board = Board(firmware, image)
    board.nvm[: len(play.body())] = sealed(play.body(), 1)
    board.boot().run(DRIVE_IS_FREE_MS)
    play.turn_and_save(board)
    remade = bytes(board.flash)
    (save,) = pieces(tmp_path, remade)
    assert files_in(remade) | {SAVE: BLANK} == files_in(image)
    play.turn_and_save(board)
    board.cut_power()
    board.boot().run(DRIVE_IS_FREE_MS)
    play.turn_and_save(board)
    assert play.is_saved_on(board) and newest(save_on(board)).sequence == 4
    assert same_outside(save, remade, board) and not board.count.nvm_erases


def test_a_used_file_in_pieces_is_never_written_and_a_cut_goes_back_to_it(firmware, tmp_path):
    play = Play()
    image = with_holes(firmware, tmp_path, play.used_file(), 1)
    board = Board(firmware, image).boot()
    board.run(DRIVE_IS_FREE_MS)
    play.turn(board)
    board.run(SAVED_WITHIN_MS)
    board.cut_power()
    assert shows_resumed(board.boot(), holding(play.body()))
    play.turn(board)
    cut_inside(board, "nvm_erases", 1, random.Random(1))
    assert shows_resumed(board.boot(), save_on(board)) and bytes(board.flash) == image


@pytest.mark.parametrize(
    ("alignment", "sectors"),
    [sampled(a, n, taken=a >= 5 and n != 4) for a in ALIGNMENTS for n in (2, 4, 8)],
)
def test_sixteen_saves_erase_a_block_once_or_where_records_cross_twice(
    firmware, tmp_path, alignment, sectors
):
    play = Play(sectors)
    drive = Drive(firmware, tmp_path, play.used_file(), alignment)
    board, blocks = Board(firmware, drive.image).boot(), blocks_a_save(alignment, sectors)
    board.run(DRIVE_IS_FREE_MS)
    play.turn_and_save(board)
    assert board.count.flash_erases == blocks + 1  # the first blanks its slot beforehand
    board.erases_of_block.cast("B")[:] = bytes(board.erases_of_block.nbytes)
    for _ in range(SLOTS):
        play.turn_and_save(board)
    erases = erased_blocks(board)
    assert (max(erases.values()), sum(erases.values())) == (blocks, blocks * SLOTS)
    assert set(erases) <= blocks_within(drive.save) and play.is_saved_on(board)


@pytest.mark.parametrize("name", sorted(path.name for path in DATA.glob("format-*.sav")))
def test_a_released_save_opens_whole(firmware, tmp_path, name):
    """The firmware writes back all that it read. Any JSON is what its release said of the save."""
    released, said = (DATA / name).read_bytes(), (DATA / name).with_suffix(".json")
    driver = twin(firmware, {SAVE: released})
    assert save_on(driver.board) == released
    driver.press("SELECT")
    driver.choose("Redo")
    again = save_on(driver.board)
    assert newest(again).sequence == newest(released).sequence + 2
    assert state_in(again) == state_in(released)
    if said.exists():
        (tmp_path / SAVE).write_bytes(again)
        then, (now,) = (
            json.loads(said.read_text()),
            command("stats", tmp_path / SAVE, "--json").objects,
        )
        for game, figures in then.pop("games").items():
            assert figures.items() <= now["games"][game].items()
        assert then.items() <= now.items()
