"""A state folder has one simulator, and a script writes all of its files or none."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from rig import ROOT, command, save_file, saved, sealed, tree

WINDOW = """
import sys
from pybadge_solitaire import cli
from pybadge_solitaire.sim import window
window.require_screen = lambda: None
window.Window.run = lambda *_: (print("open", flush=True), sys.stdin.read())
cli.main(["play", "--state", sys.argv[1]])
"""


def test_a_second_simulator_is_refused_until_the_first_is_killed(tmp_path):
    play = ("play", "--state", tmp_path, "--json", "--script")
    assert command(*play, "3C+TS", "--deal", 1).status == 0
    dummy = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with subprocess.Popen(
        [sys.executable, "-c", WINDOW, tmp_path],
        cwd=ROOT / "tools",
        env=os.environ | dummy,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as first:
        assert first.stdout.readline().strip() == b"open"
        assert command(*play, "AH+QH").refused("another simulator", str(tmp_path))
        assert command("stats", "--state", tmp_path, "--json").objects[0]["replay"].endswith("TS")
        first.kill()
    assert command(*play, "").objects[0]["left"] == 50


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("last", ["link.png", "/dev/full"])
def test_a_script_whose_last_picture_fails_writes_nothing(last, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("link.png").symlink_to("gone/last.png")
    Path("first.png").write_bytes(b"mine")
    script = f"3C+TS shot:first.png shot:{last}"
    result = command("play", "--deal", 1, "--state", "new/state", "--script", script)
    assert result.refused(last), result.err
    assert tree(tmp_path) == {"first.png": b"mine"} and not Path("new").exists()


def test_storing_waits_for_a_reader_as_windows_needs(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def busy(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", busy)
    assert command("play", "--state", tmp_path, "--script", "").status == 0


def test_a_backup_in_the_state_folder_is_offered(tmp_path):
    (tmp_path / "restore.sav").write_bytes(save_file(sealed(saved(total=-50), 1)))
    (played,) = command("play", "--state", tmp_path, "--script", "RIGHT A", "--json").objects
    assert played["total"] == -50


def test_notices_on_a_new_board_are_printed_and_the_game_asked_for_starts(tmp_path):
    (tmp_path / "solitaire-themes.txt").write_text("[Mine]\ncloth = #50307\n")
    (tmp_path / "restore.sav").write_bytes(b"no save")
    start = ("--game", "freecell", "--deal", 1, "--script", "3D:cell", "--json")
    result = command("play", "--state", tmp_path, *start)
    (played,) = result.objects
    assert (played["game"], played["deal"]) == ("freecell", 1)
    assert "Warning: A look is not used: solitaire-themes.txt, line 2" in result.err
    assert "Warning: Backup not used" in result.err


def test_stats_names_a_save_that_is_not_there(tmp_path):
    assert command("stats", tmp_path / "gone.sav").refused("there is no", "gone.sav")


@pytest.mark.parametrize("file", [b"", save_file()], ids=["empty", "blank"])
def test_stats_reads_the_nvm_beside_a_file_with_no_save_but_not_one_cut_short(file, tmp_path):
    (tmp_path / "nvm.bin").write_bytes(sealed(saved(total=7), 2))
    (tmp_path / "solitaire.sav").write_bytes(file)
    assert command("stats", "--state", tmp_path, "--json").objects[0]["total"] == 7
    (tmp_path / "solitaire.sav").write_bytes(save_file(sealed(saved(), 1))[:20_000])
    assert command("stats", "--state", tmp_path).refused("solitaire.sav is cut short")
