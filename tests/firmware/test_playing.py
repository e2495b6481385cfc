"""Whole games and every screen. A Twin fails at any pixel that is not the simulator's."""

import pytest

from emulated import INSTALLED, twin
from pybadge_solitaire.bench.plays import short_round, tour
from pybadge_solitaire.emulator.drive import files_in
from pybadge_solitaire.emulator.random_presses import Trial
from pybadge_solitaire.emulator.twin import PartedError
from rig import PYRAMID, SAVE, command, every_game, files, wins


def figures(driver, tmp_path):
    """What `stats` makes of the firmware's own drive."""
    (tmp_path / SAVE).write_bytes(files_in(bytes(driver.board.flash))[SAVE])
    return command("stats", tmp_path / SAVE, "--json").objects[0]


@every_game
def test_a_game_is_won_through_the_buttons_with_every_screen_seen_on_the_way(
    firmware, kind, tmp_path
):
    win = min(wins(kind), key=lambda win: len(win.words))
    driver = twin(firmware).begin(kind, win.deal)
    for word in win.words:
        driver.make(word)
    assert figures(driver, tmp_path)["games"][kind.name]["won"] == 1
    driver.agree_to("Restart")
    for word in win.words[: len(win.words) // 3]:
        driver.make(word)
    assert {"Rules", "Statistics", "Hint"} <= set(tour(driver))


def test_a_round_is_played_to_its_finish(firmware, tmp_path):
    driver = twin(firmware).begin()
    assert "Finish" in list(short_round(driver))
    assert figures(driver, tmp_path)["rounds"]["finished"] == 1


def test_a_screen_that_differs_is_noticed(firmware):
    path = "lib/solitaire/games/pyramid.txt"
    with pytest.raises(PartedError, match="after switching on"):
        twin(firmware, program=files() | {path: files()[path].replace(b"Undo", b"Oops")}).begin(
            PYRAMID
        )


@pytest.mark.parametrize("seed", [2, 3])
def test_random_presses_raise_no_error(firmware, seed, size):
    trial = Trial(firmware, files() | INSTALLED, size(600, 5000), seed=seed)
    trial.board.boot()
    assert trial.survives(), (trial.made, trial.board.console.decode())


@pytest.mark.parametrize("ballast_kb", [45, 90])
def test_running_out_of_memory_is_noticed(firmware, ballast_kb):
    trial = Trial(firmware, files() | INSTALLED, 300, ballast_kb)
    trial.board.boot()
    assert not trial.survives()
