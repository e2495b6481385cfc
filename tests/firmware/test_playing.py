"""Whole games and every screen. A Twin fails at any pixel that is not the simulator's."""

import random

import pytest

from emulated import INSTALLED, holding, save_on, state_in, twin
from pybadge_solitaire.bench.plays import short_round, tour
from pybadge_solitaire.emulator.drive import board_with, files_in
from pybadge_solitaire.emulator.random_presses import Trial
from pybadge_solitaire.emulator.twin import PartedError, Twin
from rig import KINDS, PYRAMID, SAVE, Board, command, every_game, files, played, saved, wins
from spiders import FOUR, long_game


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


def test_a_game_of_1000_moves_is_resumed_saved_and_undone(firmware):
    words = long_game(FOUR, 1000)
    driver = twin(firmware, {SAVE: holding(saved(FOUR, 1, words[:-1]))})
    driver.make(words[-1])
    driver.board.cut_power()
    save = save_on(driver.board)
    assert state_in(save) == state_in(holding(saved(FOUR, 1, words)))
    driver = twin(firmware, {SAVE: save})
    for _ in range(20):
        driver.make("undo")
    driver.choose("Hint")
    assert driver.game()[1].moves == played(FOUR, 1, words[:980]).moves


def test_every_game_is_left_midway_among_power_cuts_and_then_won(firmware, tmp_path, size):
    lines = {kind: min(wins(kind), key=lambda win: len(win.words)) for kind in KINDS[1:]}
    simulated, chance = Board.at(), random.Random(1)
    for kind, win in lines.items():
        simulated.driver.begin(kind, win.deal)
        simulated.do(win.words[: len(win.words) // 2])
    save = simulated.finish_saving().drive.contents(SAVE)
    board, torn = board_with(firmware, files() | {SAVE: save}), 0
    for _ in range(size(6, 30)):
        driver = Twin(board, {SAVE: save_on(board)})  # which checks the game that is resumed
        driver.wait_for_the_drive()
        driver.choose("Switch game")
        for _ in range(chance.randrange(3)):
            driver.press("DOWN")
        while driver.device.look()["items"][driver.device.look()["item"]] in _not_for(driver):
            driver.press("DOWN")
        erases, end = board.count.flash_erases, board.now + 4000
        board.set_button("A", True)
        while board.count.flash_erases == erases:
            assert board.now < end
            board.run(1)
        board.run(chance.uniform(0, 120))
        torn += board.cut_power()
        board.set_button("A", False)
    driver = Twin(board, {SAVE: save_on(board)})
    driver.wait_for_the_drive()
    for kind, win in lines.items():
        driver.begin(kind)
        for word in win.words[len(win.words) // 2 :]:
            driver.make(word)
    games = figures(driver, tmp_path)["games"]
    assert torn and all(
        games[kind.name]["won"] == games[kind.name]["played"] == 1 for kind in lines
    )


def _not_for(driver):
    return PYRAMID.title, driver.game()[0].title


def test_a_round_is_played_to_its_finish(firmware, tmp_path):
    driver = twin(firmware).begin()
    assert "Finish" in list(short_round(driver))
    assert figures(driver, tmp_path)["rounds"]["finished"] == 1


def test_a_screen_that_differs_is_noticed(firmware):
    path = "lib/solitaire/games/pyramid.txt"
    with pytest.raises(PartedError, match="after press 1, A"):
        twin(firmware, program=files() | {path: files()[path].replace(b"Undo", b"Oops")}).begin(
            PYRAMID
        )


@pytest.mark.parametrize("seed", [2, 3])
def test_random_presses_raise_no_error(firmware, seed, size):
    trial = Trial(firmware, files() | INSTALLED, size(600, 5000), seed=seed)
    trial.board.boot()
    assert trial.survives(), (trial.made, trial.board.console.decode())


def test_a_full_heap_leaves_the_drive_its_cache_so_that_no_scratch_sector_wears(firmware):
    trial = Trial(firmware, files() | INSTALLED, 100, ballast_kb=8)
    trial.board.boot()
    assert trial.survives()
    assert trial.board.count.flash_erases > 5 and not trial.board.erases_of_block[-1]


@pytest.mark.parametrize("ballast_kb", [45, 90])
def test_running_out_of_memory_is_noticed(firmware, ballast_kb):
    trial = Trial(firmware, files() | INSTALLED, 300, ballast_kb)
    trial.board.boot()
    assert not trial.survives()
