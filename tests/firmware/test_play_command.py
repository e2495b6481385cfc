"""play --firmware, as a user runs it. What it refuses at once is in tests/tools."""

import pygame
import pytest
from PIL import Image

from pybadge_solitaire.commands import play
from pybadge_solitaire.drive.contents import editable_files, write_files
from pybadge_solitaire.emulator.drive import new_drive
from pybadge_solitaire.emulator.window import FirmwareWindow
from rig import PYRAMID, SAVE, command, files, save_file, saved, sealed, tree


@pytest.fixture
def on_firmware(request, firmware, monkeypatch):
    monkeypatch.setattr(play, "drive_files", files)
    path = request.config.invocation_params.dir / request.config.getoption("--firmware")
    return lambda *arguments: command("play", "--firmware", path, *arguments)


@pytest.fixture
def in_window(on_firmware, monkeypatch):
    """Plays with a function in place of the window's loop, which follows the wall clock."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("pybadge_solitaire.sim.window.require_screen", lambda: None)

    def run(player, *arguments):
        monkeypatch.setattr(FirmwareWindow, "run", player)
        return on_firmware("--scale", 2, *arguments)

    yield run
    pygame.quit()


def pixels(path):
    with Image.open(path) as image:
        return image.convert("RGB").tobytes()


def game_in(state):
    return command("stats", "--state", state, "--json").objects[0]["replay"]


def test_a_script_gives_what_the_simulator_gives(on_firmware, tmp_path):
    def played(run, name):
        script = f"3C+TS B wait:600 AH+QH shot:{tmp_path}/{name}-1.png hold:SELECT:100"
        last = tmp_path / f"{name}-2.png"
        return run("--deal", 1, "--script", script, "--screenshot", last, "--json").objects[0]

    real = played(on_firmware, "real")
    assert real == played(lambda *rest: command("play", *rest), "simulated") | {"text": None}
    assert real["left"] == 50
    assert pixels(tmp_path / "real-2.png") == pixels(tmp_path / "simulated-2.png")
    assert pixels(tmp_path / "real-1.png") != pixels(tmp_path / "real-2.png")


def test_the_state_is_shared_with_the_simulator(on_firmware, tmp_path):
    state = ("--state", tmp_path, "--json", "--script")
    assert command("play", "--deal", 1, *state, "3C+TS").status == 0
    assert on_firmware(*state, "AH+QH").objects[0]["left"] == 48
    assert command("play", *state, "").objects[0]["left"] == 48


def test_the_first_start_screen_is_passed(on_firmware):
    result = on_firmware("--script", "B")
    assert result.status == 0 and "Stock: 23" in result.out and "Presses: 1" in result.out


def test_a_round_is_set_up(on_firmware):
    assert on_firmware("--round", 7, "--script", "", "--json").objects[0]["round"]["number"] == 7


@pytest.mark.parametrize(
    ("script", "cause"),
    [("B tap:KS", "no touch screen"), ("hold:B:100 turn", "no move can follow"), ("KS", "word 1")],
)
def test_a_word_that_cannot_work_is_refused_and_nothing_is_written(
    on_firmware, tmp_path, script, cause
):
    assert on_firmware("--deal", 1, "--state", tmp_path, "--script", script).refused(cause)
    assert not tree(tmp_path)


def test_a_drive_is_run_with_its_edits_and_its_save_and_is_not_changed(on_firmware, tmp_path):
    drive, table = editable_files(), "lib/solitaire/games/pyramid.py"
    drive[table] += b"\nTable.figures = lambda self: ()\n"
    drive[SAVE] = save_file(sealed(saved(PYRAMID, 1, "3C+TS"), 1))
    drive["boot_out.txt"] = b"Adafruit CircuitPython 9.2.7\r\nBoard ID:pybadge\r\nUID:0123\r\n"
    write_files(drive, tmp_path)
    seen = on_firmware("--drive", tmp_path, "--script", "SELECT", "--json").objects[0]
    assert (seen["deal"], seen["left"]) == (1, 52)
    assert on_firmware("--drive", tmp_path, "--script", "turn").refused("not the simulator's")
    assert tree(tmp_path) == drive


def test_a_position_that_edited_rules_may_have_changed_comes_with_a_warning(on_firmware, tmp_path):
    drive = editable_files()
    drive["engine/golf.py"] = drive["engine/golf.py"].replace(b"DEPTH = 5", b"DEPTH = 3")
    write_files(drive, tmp_path)
    result = on_firmware("--drive", tmp_path, "--game", "golf", "--script", "B")
    assert result.status == 0 and "engine/golf.py is edited" in result.err


def test_a_crash_in_an_edit_is_told_by_the_sources_lines(on_firmware, tmp_path):
    drive, table = editable_files(), "lib/solitaire/games/pyramid.py"
    drive[table] += b"Table.describe = lambda *_: 1 // 0\n"
    write_files(drive, tmp_path)
    result = on_firmware("--drive", tmp_path, "--deal", 1, "--script", "RIGHT")
    assert result.status == 1 and not result.out and "ZeroDivisionError" in result.err
    assert f'"{table}", line {len(drive[table].splitlines())}' in result.err
    assert '"lib/solitaire/loop/app.py"' in result.err


@pytest.mark.parametrize(
    ("program", "told"),
    [
        ("import nothing", "ImportError: no module named 'nothing'"),
        (
            "import microcontroller as m\nm.on_next_reset(m.RunMode.SAFE_MODE)\nm.reset()",
            "safe mode",
        ),
    ],
)
def test_a_program_that_cannot_start_fails(on_firmware, tmp_path, program, told):
    (tmp_path / "code.py").write_text(program)
    result = on_firmware("--drive", tmp_path, "--script", "wait:3000")
    assert result.status == 1 and told in result.err


def test_files_that_overflow_the_drives_clusters_are_refused(on_firmware, tmp_path):
    write_files({"code.py": b"", "film.bin": bytes(2_090_000)}, tmp_path)
    assert on_firmware("--drive", tmp_path, "--script", "").refused("2 MB")


def test_the_console_is_found_where_any_symbols_say_that_it_is(firmware):
    new_drive(firmware)
    assert firmware.console_at in firmware.addresses_of("serial_write_substring")


def test_the_window_loses_no_tap_however_short_and_saves_as_it_goes(in_window, tmp_path):
    def player(window, after_frame):
        def wait(seconds):
            for _ in range(10 * seconds):
                assert window.frame(100)
                after_frame()

        wait(9)
        for kind in (pygame.KEYDOWN, pygame.KEYUP) * 3:
            pygame.event.post(pygame.event.Event(kind, key=pygame.K_z))
        wait(3)
        assert game_in(tmp_path).endswith("--deal 1 turn turn turn")
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=pygame.K_BACKSPACE))
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        assert not window.frame(100)

    (tmp_path / SAVE).write_bytes(save_file(sealed(saved(PYRAMID, 1), 1)))
    assert in_window(player, "--state", tmp_path).status == 0
    assert game_in(tmp_path).endswith("--deal 1 turn turn")


def test_without_a_state_the_window_leaves_the_players_games_alone(
    in_window, tmp_path, monkeypatch
):
    def player(window, after_frame):
        assert window.frame(100) and "not saved" in pygame.display.get_caption()[0]

    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    assert in_window(player, "--deal", 1).status == 0
    assert not tree(tmp_path)
