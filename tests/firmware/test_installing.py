"""Each way of installing, made by the real commands, and then played on the real firmware."""

import importlib.util
import re
import zipfile
from pathlib import Path

import pytest

from emulated import INSTALLED, holding, installed, save_on, shows_resumed, state_in
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.emulator.board import BROWN_OUT, Board
from pybadge_solitaire.emulator.drive import board_with, files_in, new_drive, with_files
from pybadge_solitaire.emulator.twin import DRIVE_IS_FREE_MS, Twin
from pybadge_solitaire.games.kinds import kind_named
from rig import PYRAMID, ROOT, SAVE, command, sampled, saved, tree

GOLF = kind_named("golf")

also_by_hand = pytest.mark.parametrize("by_hand", [False, sampled(True, taken=False)])


def plays_saves_and_resumes(firmware, image, owners_files, home=""):
    """From the welcome page on. Between them, these screens need every kind of file."""
    board = Board(firmware, image)
    driver = Twin(board, owners_files)
    if home:  # so that the simulator's menu has Quit too
        driver.machine.app.session.home = home
    driver.wait_for_the_drive()
    driver.begin().make("turn")
    driver.choose("Hint")
    driver.choose("Statistics")
    board.cut_power()
    expected = driver.machine.drive.contents(SAVE)
    assert state_in(save_on(board)) == state_in(expected) and not board.count.nvm_erases
    assert shows_resumed(board.boot(), expected)
    assert files_in(bytes(board.flash)) | INSTALLED == files_in(image) | INSTALLED


@pytest.mark.parametrize("options", [[], ["--source"]], ids=["compiled", "source"])
def test_install(firmware, tmp_path, options):
    plays_saves_and_resumes(firmware, installed(firmware, tmp_path, *options), INSTALLED)


def test_the_bundle(firmware, tmp_path):
    assert command("bundle", "--out", tmp_path / "game.zip").status == 0
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        archive.extractall(tmp_path)
    (folder,) = tmp_path.glob(f"*/CircuitPython {firmware.version.split('.')[0]}.x")
    plays_saves_and_resumes(firmware, with_files(new_drive(firmware), tree(folder)), {})


def copied_by_hand(firmware):
    """What the README names: the checkout's own files, and whole libraries, compiled."""
    section = (ROOT / "README.md").read_text().partition("## Copying by hand")[2]
    ours, _, theirs = section.partition("library bundle")[0].partition("CIRCUITPY")
    copied = {}
    for name in re.findall("`(.+?)`", ours):
        found = tree(ROOT / name) if name.endswith("/") else {"": (ROOT / name).read_bytes()}
        copied |= {name + path: data for path, data in found.items() if "__pycache__" not in path}
    for name in re.findall("`(.+?)`", theirs):
        found = tree(Path(importlib.util.find_spec(name).origin).parent)
        modules = {f"lib/{name}/{path}": found[path] for path in found if path.endswith(".py")}
        copied |= compile_modules(modules)
    return with_files(new_drive(firmware), copied)


def test_the_copy_by_hand(firmware):
    plays_saves_and_resumes(firmware, copied_by_hand(firmware), {})


def golf_edited(image, home=""):
    """The files as edited, by their paths within the game's folder."""
    drive, edited = files_in(image), {}
    for path, old, new in (
        ("engine/golf.py", b"DEPTH = 5", b"DEPTH = 3"),
        ("lib/solitaire/games/golf.py", b"} left", b"} to go"),
    ):
        assert old in drive[home + path]
        edited[path] = drive[home + path].replace(old, new)
    return edited


def edits_show(firmware, image, home=""):
    edited = golf_edited(image, home)
    save = {SAVE: holding(saved(GOLF, 999_999))}  # beyond the books, so it has no grade to lose
    image = with_files(image, {home + path: data for path, data in edited.items()} | save)
    driver = Twin(Board(firmware, image), edited | save)
    assert "21 to go" in driver.machine.text()
    assert not shows_resumed(driver.board, save[SAVE])
    driver.wait_for_the_drive()
    driver.make("turn")
    assert state_in(save_on(driver.board)) == state_in(holding(saved(GOLF, 999_999, "turn")))


@also_by_hand
def test_rules_and_a_table_edited_on_the_drive_show(firmware, tmp_path, by_hand):
    image = copied_by_hand(firmware) if by_hand else installed(firmware, tmp_path, "--source")
    edits_show(firmware, image)


LAUNCHER = """
import supervisor
supervisor.set_next_code_file("/{}/code.py")
supervisor.reload()
"""
MAGENTA_UNTIL_A_PRESS = """
import board, displayio, keypad, time, vectorio
colours, group = displayio.Palette(1), displayio.Group()
colours[0] = 0xFF00FF
group.append(vectorio.Rectangle(pixel_shader=colours, width=160, height=128))
board.DISPLAY.root_group = group
keys = keypad.ShiftRegisterKeys(
    clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT, latch=board.BUTTON_LATCH,
    key_count=8, value_when_pressed=True,
)
while not keys.events.get():
    time.sleep(0.05)
"""
LONGEST_FOLDER = "my games/cards/solitaire"  # that --source takes


def under_a_launcher(firmware, tmp_path, folder, *options, first=""):
    launcher = {"code.py": (first + LAUNCHER.format(folder)).encode()}
    return installed(firmware, tmp_path, "--folder", folder, *options, owners_files=launcher)


def launch(board):
    assert [colour for _, colour in board.image().getcolors()] == [(255, 0, 255)]
    board.tap("A")
    board.run(1000)
    board.settle()
    return board


def test_a_folder_under_a_launcher(firmware, tmp_path):
    image = under_a_launcher(firmware, tmp_path, "apps/solitaire")
    plays_saves_and_resumes(firmware, image, INSTALLED, "/apps/solitaire")


def test_a_launcher_that_leaves_the_ram_in_two_pieces(firmware, tmp_path):
    """The firmware keeps the next file's name just above the launcher's heap."""
    first = "held = bytearray(60_000)"
    image = under_a_launcher(firmware, tmp_path, "apps/solitaire", first=first)
    plays_saves_and_resumes(firmware, image, INSTALLED, "/apps/solitaire")


def test_edits_show_in_a_folder_with_the_longest_path(firmware, tmp_path):
    image = under_a_launcher(firmware, tmp_path, LONGEST_FOLDER, "--source")
    edits_show(firmware, image, LONGEST_FOLDER + "/")


DIRECTORY_BLOCKS = 5  # the boot sector, the FAT and the root directory end at sector 38


@pytest.mark.parametrize("options", [[], sampled(["--source"], taken=False)])
def test_quit_saves_and_returns_to_the_launcher_and_the_game_resumes(firmware, tmp_path, options):
    image = under_a_launcher(
        firmware, tmp_path, "apps/solitaire", *options, first=MAGENTA_UNTIL_A_PRESS
    )
    image = with_files(image, {SAVE: holding(saved())})
    board, words = launch(Board(firmware, image).boot()), []
    for wait_ms in (0, DRIVE_IS_FREE_MS, 0):  # to the nvm, to the file, and to the nvm again
        board.run(wait_ms)
        for button in ("B", "START", "UP", "A"):  # Quit is the menu's last item
            board.tap(button)
            board.settle()
        words.append("turn")
        board.run(4500)
        expected = holding(saved(PYRAMID, 1, words))
        assert state_in(save_on(board), bytes(board.nvm)) == state_in(expected)
        assert shows_resumed(launch(board), expected)
    assert not any(board.erases_of_block[:DIRECTORY_BLOCKS])
    board.cut_power()
    assert shows_resumed(launch(board.boot()), expected)
    assert files_in(bytes(board.flash)) | INSTALLED == files_in(image) | INSTALLED


FLAT = "\nBattery flat: charge it.\nSolitaire then starts\nby itself."


def after_a_brown_out(board):
    board.battery_millivolts.value = 3400
    board.switch_on(BROWN_OUT)
    board.run(9000)
    return board


def safe_mode_saying(firmware, words):
    script = f"import time\nprint({words!r})\ntime.sleep(60)\n".encode()
    return after_a_brown_out(board_with(firmware, {"safemode.py": script})).image()


@also_by_hand
def test_after_a_brown_out_it_waits_for_five_seconds_of_good_battery(firmware, tmp_path, by_hand):
    the_words, no_words = safe_mode_saying(firmware, FLAT), safe_mode_saying(firmware, "")
    save = holding(saved(words="turn", total=77))
    image = copied_by_hand(firmware) if by_hand else installed(firmware, tmp_path)
    image = with_files(image, {SAVE: save})
    board = after_a_brown_out(Board(firmware, image))
    assert board.image() == the_words != no_words
    for millivolts, milliseconds in ((3700, 4000), (3400, 500), (3700, 4900)):
        board.battery_millivolts.value = millivolts
        board.run(milliseconds)
        assert not board.count.resets
    board.run(3500)
    board.settle()
    assert board.count.resets == 1 and shows_resumed(board, save)
    assert bytes(board.flash) == image
